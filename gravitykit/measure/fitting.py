"""Fitting a model to readings, and then asking whether to believe it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gravitykit.measure import doubts
from gravitykit.measure.curves import (
    Bounce,
    DragCurve,
    Parabola,
    Values,
    fit_bounce,
    fit_drag_curve,
    fit_parabola,
    least_squares,
)
from gravitykit.measure.fits import Fit, FitError, tilt_of, turned
from gravitykit.measure.flights import Flight, Places, Recording

FEWEST_READINGS = 6  # three are used up by the three numbers that are fitted
SLIGHT = 0.003  # of the height of a fall: real films miss a perfect curve by about this much
SLIGHT_FOR_PAPER = 0.02


class Readings(NamedTuple):
    t: Values  # s
    x: Values | None  # m
    y: Values  # m
    name: str
    has_unit: bool

    def only(self, kept: Places) -> "Readings":
        x = None if self.x is None else self.x[kept]
        return self._replace(t=self.t[kept], x=x, y=self.y[kept])

    @property
    def is_enough(self) -> bool:
        return len(np.unique(self.t)) >= FEWEST_READINGS

    def recording(self) -> Recording:
        """Of y, unless nearly all of the motion is in x, as in a film that lies on its side."""
        if not self.is_enough:
            raise FitError(
                f"A fit needs readings at {FEWEST_READINGS} different times or more, "
                f"and this has {len(np.unique(self.t))}."
            )
        y = self.x if self.x is not None and np.ptp(self.y) < np.ptp(self.x) / 10 else self.y
        if np.ptp(y) == 0:
            raise FitError("The position never changes, so there is no motion to fit.")
        if not (1e-6 < np.ptp(self.t) < 1e6 and 1e-9 < np.ptp(y) < 1e9):
            raise FitError("These readings are too big or too small to be in seconds and metres.")
        return Recording(self.t, y)


def the_fall(readings: Readings, gravity: float) -> Places:
    fall = readings.recording().the_fall(gravity)
    if fall is None or not readings.only(fall.kept).is_enough:
        raise FitError(
            f"No clean fall of {FEWEST_READINGS} readings or more was found in {readings.name}. "
            "Look at motion.plot(), and choose one with motion.between(start, end)."
        )
    return fall.kept


def fit(model: str, readings: Readings, gravity: float) -> Fit:
    """`gravity` (m/s²) is taken as known for "drag", and is what the others should find."""
    recording = readings.recording()
    fall = recording.the_fall(gravity)
    if model == "bounce":
        return with_doubts(bounce_fit(readings, recording, fall), readings, gravity)
    whole = plain_fit(model, readings, gravity)
    # In the wrong unit no fall through air looks clean, so that is asked about first.
    if model == "drag" and (size := doubts.about_size(recording, readings.has_unit)):
        return replace(whole, doubts=(size,), _is_spoilt=True)
    if fall is None or len(fall.kept) == len(readings.t):
        return with_doubts(whole, readings, gravity)
    return with_an_offer(whole, model, readings, recording, fall, gravity)


def plain_fit(model: str, readings: Readings, gravity: float) -> Fit:
    t, x, y, name, _ = readings
    tilt = 0.0
    if x is not None:
        tilt = 0.0 if model == "drag" else tilt_of(t, x, y)
        x, y = turned(x, y, tilt)
    curve = fit_drag_curve(t, y, gravity) if model == "drag" else fit_parabola(t, y)
    return Fit(t, y, curve, name, None if x is None else fit_parabola(t, x).at(t), tilt)


def bounce_fit(readings: Readings, recording: Recording, fall: Flight | None) -> Fit:
    both = recording.with_its_bounce(fall) if fall else None
    if not (fall and both and isinstance(both.curve, Bounce)):
        raise FitError(
            f"No bounce was found in {readings.name}. It needs the whole way down, and at least "
            "5 readings after the floor. Look at motion.plot(), and follow the ball for longer."
        )
    t, x, y, name, _ = readings.only(both.kept)
    if x is None:
        return Fit(t, y, both.curve, name)
    impact = both.curve.impact
    is_before = t <= impact
    tilt = tilt_of(t[is_before], x[is_before], y[is_before])
    x, y = turned(x, y, tilt)
    curve = fit_bounce(t, y, fit_parabola(t[is_before], y[is_before]), impact)
    # Sideways it has one steady speed before the floor, and another after it.
    lines = np.column_stack([np.ones_like(t), t - impact, np.abs(t - impact)])
    return Fit(t, y, curve, name, x - least_squares(lines, x)[1], tilt)


def with_an_offer(
    whole: Fit, model: str, readings: Readings, recording: Recording, fall: Flight, gravity: float
) -> Fit:
    """Say what else the readings hold, and what the fall alone would give."""
    events = " ".join(doubts.what_else_happens(recording, fall))
    said = [f"Do not trust this: the readings are not one clean fall. {events}"]
    clean = readings.only(fall.kept)
    if clean.is_enough:
        part = with_doubts(plain_fit(model, clean, gravity), clean, gravity)
        said.append(
            f"The fall alone, from {clean.t[0]:.3f} s to {clean.t[-1]:.3f} s, gives: "
            f'{part._result()}. For that, use motion.one_fall().fit("{model}"), or choose '
            "a part yourself with motion.between(start, end)."
        )
        said += part.doubts
    else:
        said.append("Look at motion.plot(), and choose the fall with motion.between(start, end).")
    return replace(whole, doubts=tuple(said), _is_spoilt=True)


def with_doubts(fit: Fit, readings: Readings, gravity: float) -> Fit:
    """For readings that are of one motion: is the model right, and are the scale and the clock?"""
    curve, height = fit._curve, float(np.ptp(fit._measured))
    if isinstance(curve, DragCurve):
        scale = doubts.about_sinking(fit.high, readings.x, readings.y)
    else:
        spread = curve.uncertainties[4] if isinstance(curve, Bounce) else curve.uncertainty
        scale = doubts.about_gravity(fit.gravity - spread, fit.gravity + spread, gravity)

    slight = height * (SLIGHT_FOR_PAPER if isinstance(curve, DragCurve) else SLIGHT)
    pattern, is_spoilt = "", False
    if isinstance(curve, Parabola) and (scale or fit.has_pattern) and is_drag(fit, gravity):
        pattern, scale = (
            'Air drag is slowing it, so this is less than g. Use motion.fit("drag").',
            "",
        )
    elif isinstance(curve, DragCurve) and fit.has_pattern and (other := not_drag(fit, gravity)):
        pattern, is_spoilt = f"A steady acceleration fits better than drag does. {other}", True
    elif fit.has_pattern and fit.scatter < slight:
        pattern = (
            "The residuals make a slight pattern, as a lens, a wobble or a little drag does. "
            "So the answer may be out by more than its ±."
        )
    elif fit.has_pattern:
        is_spoilt = True
        pattern = (
            "The residuals make a pattern, so do not trust this. Either the model is wrong, "
            "or some readings are not of the fall: cut those off with between(start, end)."
        )
    return replace(fit, doubts=tuple(filter(None, [pattern, scale])), _is_spoilt=is_spoilt)


def is_drag(fit: Fit, gravity: float) -> bool:
    """Whether drag explains readings clearly better than this steady acceleration does."""
    t, y = fit.t, fit._measured
    return Fit(t, y, fit_drag_curve(t, y, gravity), "").scatter < 0.6 * fit.scatter


def not_drag(fit: Fit, gravity: float) -> str:
    """Drag cannot make up for a wrong scale or clock. This says which, if either is wrong."""
    plain = Fit(fit.t, fit._measured, fit_parabola(fit.t, fit._measured), "")
    if plain.scatter > 0.6 * fit.scatter:
        return ""
    doubt = doubts.about_gravity(plain.low, plain.high, gravity)
    return f"It gives {plain._result()}. {doubt}".strip()
