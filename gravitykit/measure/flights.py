"""Finding the free flights in a recording, among the waiting, the bounces and the bad readings.

A flight starts as a few fast readings. A curve is fitted to them, and the flight grows for as long
as that curve predicts the readings on either side. Nothing here needs the scale to be right, or
up to be positive, except for drag.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gravitykit.measure.curves import (
    Bounce,
    Curve,
    DragCurve,
    Values,
    fit_bounce,
    fit_drag_curve,
    fit_parabola,
    inverse_of,
)

Places = NDArray[np.intp]  # of readings, in order
Fitter = Callable[[Values, Values], Curve]

SEED = 5  # readings that a flight starts from
LONGEST_GAP = 3  # bad readings in a row that a flight can have inside it
MOST_FLIGHTS = 8
MOST_SEEDS = 2000
# How far a reading may always be from its curve, as a share of the height of the motion.
BENT = 0.0055  # A lens bends a path by a little, however finely it is measured.
FLUTTER = 0.035  # Paper wobbles as it sinks.


@dataclass(frozen=True, eq=False)
class Flight:
    kept: Places
    curve: Curve

    @property
    def strays(self) -> Places:
        """The readings in the middle of it that are not of it."""
        return np.setdiff1d(np.arange(self.kept[0], self.kept[-1]), self.kept)


class Recording:
    """Times (s), in order, and positions (m)."""

    def __init__(self, t: Values, y: Values, least_allowed: float = BENT) -> None:
        self.t, self.y = t, y
        self.steady = without_spikes(y)
        self.height = float(np.ptp(self.steady)) or float(np.ptp(y))
        noise, count = noise_in(t, y, self.steady)
        # From a few readings the noise is itself uncertain, so more is allowed.
        self.allowed = max(noise * (4.5 + 60 / count), least_allowed * self.height)

    def the_fall(self, gravity: float) -> Flight | None:
        """The longest and fastest flight, with or without drag under `gravity` (m/s²)."""
        fall = self.smooth_fall(gravity)
        height = float(np.ptp(self.y[fall.kept])) if fall else 0
        if height > 0.85 * self.height:
            return fall
        paper = Recording(self.t, self.y, FLUTTER).fall_through_air(gravity)
        if paper and self.is_sinking(paper) and np.ptp(self.y[paper.kept]) > 1.15 * height:
            return paper
        return fall

    def fall_through_air(self, gravity: float) -> Flight | None:
        flights = self.flights(partial(fit_drag_curve, gravity=gravity))
        return max(flights, key=self.size_of, default=None)

    def is_sinking(self, flight: Flight) -> bool:
        """Whether most of a flight is at nearly its terminal velocity."""
        assert isinstance(flight.curve, DragCurve)
        speed = np.ptp(self.y[flight.kept]) / np.ptp(self.t[flight.kept])
        return bool(0.7 < speed * flight.curve.numbers[2] ** 0.5 < 1.2)

    def smooth_fall(self, gravity: float) -> Flight | None:
        plain = max(self.flights(fit_parabola), key=self.size_of, default=None)
        if plain and len(plain.kept) == len(self.t):
            return plain
        in_air = self.fall_through_air(gravity)
        if not (plain and in_air):
            return plain or in_air
        overlap = len(np.intersect1d(plain.kept, in_air.kept))
        is_more_of_it = overlap > len(plain.kept) / 2 and len(in_air.kept) > len(plain.kept)
        return in_air if is_more_of_it or self.size_of(in_air) > self.size_of(plain) else plain

    def size_of(self, flight: Flight) -> float:
        """Its height times its top speed: a drop beats its own bounces, and the hand's lift."""
        t = np.linspace(self.t[flight.kept[0]], self.t[flight.kept[-1]], 20)
        y = flight.curve.at(t)
        return float(np.ptp(y) * np.abs(np.diff(y) / np.diff(t)).max())

    def flights(self, fit: Fitter) -> list[Flight]:
        """Every stretch that one curve of this kind explains, from the fastest on."""
        everything = np.arange(len(self.t))
        whole = Flight(everything, fit(self.t, self.y))
        if self.agrees(whole, everything).all():
            return [self.after_release(whole, fit)]
        found: list[Flight] = []
        is_taken = np.zeros(len(self.t), bool)
        tries = 0
        for seed in self.seeds():
            if is_taken[seed].any() or not self.is_smooth(seed):
                continue
            flight = self.grown(seed, fit)
            is_taken[seed] = True
            if flight:
                is_taken[flight.kept] = True
                found.append(self.inside_its_ends(self.after_release(flight, fit), fit))
            if (tries := tries + 1) == MOST_FLIGHTS:
                break
        return found

    def seeds(self) -> Iterator[Places]:
        """Short runs of readings, with those that move farthest first."""
        # With many readings a second, it takes more of them to move by more than the noise.
        length = SEED
        while 4 * length < len(self.t) and self.moved_in(length).max() < self.height / 8:
            length *= 2
        moved = self.moved_in(length)
        for first in np.argsort(-moved, kind="stable")[:MOST_SEEDS]:
            if moved[first] > self.allowed:
                yield np.arange(first, first + length)

    def moved_in(self, length: int) -> Values:
        return np.asarray(np.ptp(sliding_window_view(self.steady, length), axis=1))

    def is_smooth(self, seed: Places) -> bool:
        t, y = self.t[seed], self.y[seed]
        if len(np.unique(t)) < SEED:
            return False
        return bool(np.std(y - fit_parabola(t, y).at(t)) < self.allowed / 4)

    def agrees(self, flight: Flight, places: Places) -> NDArray[np.bool_]:
        """Whether each of these readings is as near to the flight's curve as chance would be."""
        t, curve = self.t[places], flight.curve
        with np.errstate(all="ignore"):  # Drag, run backwards, soon gives speeds past any number.
            inverse, slopes = inverse_of(curve.slopes(self.t[flight.kept])), curve.slopes(t)
            # The curve leans towards its own readings, and is less sure the farther it is taken.
            lean = np.sum(slopes @ (inverse @ inverse.T) * slopes, axis=1)
            spread = np.where(np.isin(places, flight.kept), 1 - lean, 1 + lean).clip(0.05, 9)
            return np.asarray(np.abs(self.y[places] - curve.at(t)) < self.allowed * spread**0.5)

    def grown(self, seed: Places, fit: Fitter, earliest: int = 0) -> Flight | None:
        kept, tried = seed, set[bytes]()
        while (key := kept.tobytes()) not in tried and len(tried) < 60:
            tried.add(key)
            flight = Flight(kept, fit(self.t[kept], self.y[kept]))
            reach = max(len(kept) // 3, LONGEST_GAP + 1)
            near = np.arange(max(kept[0] - reach, earliest), min(kept[-1] + reach + 1, len(self.t)))
            agreed = near[self.agrees(flight, near)]
            stretches = np.split(agreed, np.flatnonzero(np.diff(agreed) > LONGEST_GAP + 1) + 1)
            kept = max(stretches, key=lambda each: np.isin(each, flight.kept).sum())
            if len(np.unique(self.t[kept])) < SEED:
                return None
        return flight

    def after_release(self, flight: Flight, fit: Fitter) -> Flight:
        """Without the last moments in the hand, which lie close to the top of the curve."""
        t, y, later = self.t[flight.kept], self.y[flight.kept], flight
        for _ in range(3):  # Each cut moves the top a little.
            kept = flight.kept[t > later.curve.top]
            if len(np.unique(self.t[kept])) <= SEED or len(kept) == len(t):
                return flight
            later = Flight(kept, fit(self.t[kept], self.y[kept]))
        if later.curve.top == -math.inf:
            return flight
        if_held = np.sum((y - later.curve.at(np.maximum(t, later.curve.top))) ** 2)
        if_thrown = np.sum((y - flight.curve.at(t)) ** 2)
        # It takes more proof if nothing else shows that the recording starts too soon.
        proof = (self.allowed / 1.5) ** 2 * (1 if flight.kept[0] == 0 else -1)
        return later if if_held + proof < if_thrown else flight

    def inside_its_ends(self, flight: Flight, fit: Fitter) -> Flight:
        """A reading next to a landing or a throw may be a little off, so leave it out if we can."""
        kept = flight.kept
        if len(kept) < 10:
            return flight
        kept = kept[int(kept[0] > 0) : len(kept) - int(kept[-1] < len(self.t) - 1)]
        return Flight(kept, fit(self.t[kept], self.y[kept]))

    def with_its_bounce(self, fall: Flight) -> Flight | None:
        """A fall together with the flight after it, or None if it does not bounce."""
        last = fall.kept[-1]
        after = np.arange(last + 1, min(last + 1 + max(7, len(fall.kept) // 5), len(self.t)))
        way_in = fit_parabola(self.t[fall.kept], self.y[fall.kept])
        depths = math.copysign(1, way_in.acceleration) * self.steady[last:]
        if len(after) < SEED or (np.maximum.accumulate(depths) - depths).max() < self.allowed:
            return None
        impact = float(self.t[last + np.argmax(depths[: len(after)])])
        fit = partial(fit_bounce, fall=way_in, impact=impact)
        after = after[np.abs(self.y - self.steady)[after] < self.height / 5]  # none that is wild
        both = self.grown(np.append(fall.kept, after), fit, earliest=fall.kept[0])
        if not (both and isinstance(both.curve, Bounce)):
            return None
        is_after = self.t[both.kept] > both.curve.impact
        if min(is_after.sum(), (~is_after).sum()) < SEED or both.curve.restitution < 0.05:
            return None
        return self.inside_its_ends(both, fit)


def without_spikes(y: Values) -> Values:
    """The middle one of each five readings, which one or two wild ones cannot move far."""
    return np.asarray(np.median(sliding_window_view(np.pad(y, 2, "edge"), 5), axis=1))


def noise_in(t: Values, y: Values, steady: Values) -> tuple[float, int]:
    """The random error (m) of a moving reading, and how many samples of it there are.

    Any three readings lie on a parabola, so a fourth shows the error. The middle size of these is
    taken, which a bounce or a wild reading hardly changes.
    """
    _, firsts = np.unique(t, return_index=True)
    times, positions = sliding_window_view(t[firsts], 4), sliding_window_view(y[firsts], 4)
    gaps = times[:, :, None] - times[:, None, :] + np.eye(4)
    weights = 1 / gaps.prod(axis=2)  # With these, the four of any parabola add up to 0.
    errors = np.abs((weights * positions).sum(axis=1)) / np.linalg.norm(weights, axis=1)
    # A ball at rest is sharp, and is measured better than one that moves.
    moved = np.ptp(sliding_window_view(steady[firsts], 4), axis=1)
    errors = errors[moved >= moved.max() / 10]
    return float(np.median(errors)) / 0.6745, len(errors)  # half of errors are under 0.6745 σ
