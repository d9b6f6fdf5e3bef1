"""A model fitted to a motion: its answer, with a 95% range, and any reasons to doubt it."""

import math
from dataclasses import dataclass

import numpy as np

from gravitykit.game.bodies import Actor
from gravitykit.game.tile import Tile
from gravitykit.measure import pieces
from gravitykit.measure.curves import (
    LEAST_DRAG,
    Bounce,
    Curve,
    DragCurve,
    Parabola,
    Values,
    fit_parabola,
    has_pattern,
)
from gravitykit.safety.errors import PlainError

NO_FIT = "no terminal velocity fits"


class FitError(PlainError, ValueError):
    """These readings cannot be fitted. The message says why."""


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model that has been fitted to a motion.

    gravity (m/s²), terminal_velocity (m/s), restitution: None if the model has no such thing.
    low, high: the range that holds the true value of what was asked for in 95% of experiments,
        if the model is right and the errors are random. `uncertainty` is half of its width.
    t: the time (s) of each reading that was used.
    residuals: measured minus predicted (m), for each of those. `scatter` is their usual size.
    has_pattern: whether the residuals are too orderly to be chance, so the model is wrong.
    doubts: a sentence for each reason not to trust it.
    tilt: the degrees by which the acceleration leans from the y axis.
    """

    t: Values
    _measured: Values  # along the acceleration, if that leans
    _curve: Curve
    _name: str
    _across: Values | None = None  # the model's sideways positions (m), if x was measured
    tilt: float = 0.0
    doubts: tuple[str, ...] = ()
    _is_spoilt: bool = False  # by a doubt so great that the number means nothing

    @property
    def gravity(self) -> float:
        return self._curve.gravity

    @property
    def terminal_velocity(self) -> float | None:
        return speed_for(self._curve.numbers[2]) if isinstance(self._curve, DragCurve) else None

    @property
    def restitution(self) -> float | None:
        return self._curve.restitution if isinstance(self._curve, Bounce) else None

    def _limit(self, side: int) -> float:
        curve = self._curve
        if isinstance(curve, DragCurve):
            return speed_for(curve.numbers[2] - side * curve.uncertainty)
        best = self.gravity if self.restitution is None else self.restitution
        return best + side * curve.uncertainty

    @property
    def low(self) -> float:
        return self._limit(-1)

    @property
    def high(self) -> float:
        return self._limit(1)

    @property
    def uncertainty(self) -> float:
        return math.inf if self.high == math.inf else (self.high - self.low) / 2

    @property
    def residuals(self) -> Values:
        return self._measured - self._curve.at(self.t)

    @property
    def scatter(self) -> float:
        spare = len(self.t) - self._curve.slopes(self.t[:1]).shape[1]
        return math.sqrt(self.residuals @ self.residuals / spare)

    @property
    def has_pattern(self) -> bool:
        return has_pattern(self._curve, self.t, self._measured)

    def at(self, times: Values) -> tuple[Values | None, Values]:
        """The model's x and y (m) at these times (s). x is None if it was not measured."""
        times = np.atleast_1d(np.asarray(times, float))
        along = self._curve.at(times)
        if self._across is None:
            return None, along
        return turned(np.interp(times, self.t, self._across), along, -self.tilt)

    def from_the_top(self) -> tuple[Values, Values]:
        """For each reading: the time (s) since the ball stood still, and how far it fell (m)."""
        top = self._curve.top
        if not isinstance(self._curve, Parabola) or not math.isfinite(top):
            raise FitError('from_the_top needs a fit of "gravity" to something that speeds up.')
        way_down = math.copysign(1, self._curve.acceleration)
        return self.t - top, way_down * (self._measured - self._curve.at(np.array([top])))

    # For a game

    def ball(self) -> Actor:
        """A ball that bounces as yours did: `Level.parse(map, tiles={"O": fit.ball()})`."""
        return pieces.ball(self._for_a_game("ball", "bounce", self.restitution))

    def bounce_block(self) -> Tile:
        """A block that throws you back as the floor threw your ball."""
        return pieces.bounce_block(self._for_a_game("bounce block", "bounce", self.restitution))

    def parachute(self) -> Tile:
        """A parachute to walk through. Hold jump while you fall, to sink at the measured speed."""
        speed = self._for_a_game("parachute", "drag", self.terminal_velocity)
        if self._has_too_little_drag():
            raise FitError(f"There is {self._result()}. Drop something lighter, such as paper.")
        return pieces.parachute(speed)

    def _for_a_game(self, thing: str, model: str, value: float | None) -> float:
        if value is None:
            raise FitError(
                f'A {thing} is made from motion.fit("{model}"). All things share one g, so give '
                "that to the game itself: Game(level, gravity=fit.gravity)."
            )
        if self._is_spoilt:
            raise FitError(f"This fit would make a wrong {thing}. {self.doubts[0]}")
        return value

    # For a reader

    def _has_too_little_drag(self) -> bool:
        speed = self.terminal_velocity
        return speed is not None and (self.high > 1.5 * speed or self.high == math.inf)

    def _result(self) -> str:
        if isinstance(curve := self._curve, Bounce):
            return (
                f"restitution = {plus_or_minus(curve.restitution, curve.uncertainty)}, "
                f"and g = {plus_or_minus(self.gravity, curve.uncertainties[4])} m/s²"
            )
        if self.terminal_velocity is None:
            return f"g = {plus_or_minus(self.gravity, self.uncertainty)} m/s²"
        if not self._has_too_little_drag():
            speed = plus_or_minus(self.terminal_velocity, self.uncertainty)
            return f"terminal velocity = {speed} m/s"
        if self._is_spoilt:
            return NO_FIT
        return f"too little drag to measure: terminal velocity is over {self.low:.3g} m/s"

    def __repr__(self) -> str:
        result = self._result() + " (95%)" * (self._result() != NO_FIT)
        lines = [f"{result}. Readings miss by about {1000 * self.scatter:.1f} mm."]
        if abs(self.tilt) >= 1 and not self._is_spoilt:
            lines.append(
                f"It speeds up at {abs(self.tilt):.0f}° to the y axis, as with a tilted camera or "
                "a ramp. That has been allowed for."
            )
        return "\n".join([*lines, *self.doubts])

    def plot(self) -> None:
        """Draw the readings and the model, with the residuals below, in a new pyplot figure."""
        import matplotlib.pyplot as plt

        _, (above, below) = plt.subplots(
            2, sharex=True, figsize=(6, 3.8), height_ratios=(2, 1), layout="constrained"
        )
        model = {Parabola: "steady acceleration", DragCurve: "gravity and drag", Bounce: "a bounce"}
        above.plot(self.t, self._measured, "o", color="#006ba4", markersize=4, label="measured")
        above.plot(self.t, self._curve.at(self.t), color="#c85200", label=model[type(self._curve)])
        above.set_ylabel("position (m)")
        title = f"{self._name}\n{self._result()}" + " (in doubt)" * bool(self.doubts)
        above.set_title(title, fontsize=10, parse_math=False)
        above.legend()
        below.axhline(0, color="#c85200")
        below.plot(self.t, 1000 * self.residuals, "o", color="#006ba4", markersize=4)
        below.set(xlabel="time (s)", ylabel="residual (mm)")


def speed_for(drag: float) -> float:
    """The terminal velocity (m/s), from 1 / terminal velocity²."""
    return float(drag**-0.5) if drag > LEAST_DRAG else math.inf


def plus_or_minus(value: float, uncertainty: float) -> str:
    """Two digits of the uncertainty, and the value to the same place.

    >>> plus_or_minus(9.7861, 0.1234)
    '9.79 ± 0.12'
    """
    places = min(max(1 - math.floor(math.log10(max(uncertainty, 1e-9))), 0), 4)
    return f"{value:.{places}f} ± {uncertainty:.{places}f}"


def turned(x: Values, y: Values, degrees: float) -> tuple[Values, Values]:
    """These points, turned counter-clockwise round (0, 0)."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return cos * x - sin * y, sin * x + cos * y


def tilt_of(t: Values, x: Values, y: Values) -> float:
    """The degrees to turn the readings by, so that they speed up along y alone.

    It is 0 if the sideways acceleration may be chance, or is not steady, as when a wall is hit.
    """
    across, along = fit_parabola(t, x), fit_parabola(t, y)
    wobble = max(np.std(y - along.at(t)), np.hypot(np.ptp(x), np.ptp(y)) / 1000)
    if abs(across.acceleration) <= across.uncertainty or np.std(x - across.at(t)) > 4 * wobble:
        return 0.0
    degrees = math.degrees(math.atan2(across.acceleration, along.acceleration))
    return round((degrees + 90) % 180 - 90, 6)
