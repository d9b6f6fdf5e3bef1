"""The curves that a fall can follow, and least squares, which finds the closest of each kind."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Model = Callable[[Values], Values]  # from its numbers to its predictions

LEAST_DRAG = 1e-8  # s²/m²: a terminal velocity of 10 km/s stands for none


def students_t(spare_readings: int) -> float:
    """How many standard errors make a 95% range. It is more than 1.96 when readings are few.

    This is the series for Student's t in powers of 1/n, which is good to 0.2% from n = 3.
    """
    terms = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
    return sum(term / spare_readings**power for power, term in enumerate(terms))


def inverse_of(columns: Values) -> Values:
    """Row n says how much each reading counts towards the best amount of column n."""
    sizes = np.linalg.norm(columns, axis=0).clip(min=1e-100)
    return np.asarray(np.linalg.pinv(columns / sizes) / sizes[:, None])


def least_squares(columns: Values, values: Values) -> tuple[Values, Values, Values]:
    """The amounts of `columns` that add up closest to `values`; the residuals; and the
    95% uncertainty of each amount."""
    inverse = inverse_of(columns)
    amounts = inverse @ values
    residuals = values - columns @ amounts
    spare = max(len(values) - len(amounts), 1)
    errors = np.sqrt(residuals @ residuals / spare * np.sum(inverse**2, axis=1))
    return amounts, residuals, students_t(spare) * errors


def slopes_of(predict: Model, numbers: Values, nudges: Values) -> Values:
    """A column for each of a model's numbers: how its predictions change with that one."""
    here = predict(numbers)
    return np.column_stack([(predict(numbers + n) - here) / n.sum() for n in np.diag(nudges)])


def improved(
    predict: Model, numbers: Values, nudges: Values, least: Values, values: Values
) -> tuple[Values, Values]:
    """The numbers that predict `values` best, with none below `least`, and their uncertainties.

    From a rough guess, each round solves for a small correction. The last number is the drag.
    """

    def misfit(numbers: Values) -> float:
        return float(np.sum((values - predict(numbers)) ** 2))

    for _ in range(100):
        columns, misses = slopes_of(predict, numbers, nudges), values - predict(numbers)
        correction, _, uncertainties = least_squares(columns, misses)
        if numbers[-1] == least[-1] and correction[-1] < 0:  # There is no less drag than none.
            correction = np.append(least_squares(columns[:, :-1], misses)[0], 0)
        # A whole correction may overshoot, so halve it until it helps.
        tries = (np.maximum(numbers + correction / 2**n, least) for n in range(12))
        to_beat = misfit(numbers) * (1 - 1e-6)
        if (better := next((each for each in tries if misfit(each) < to_beat), None)) is None:
            break
        numbers = better
    return numbers, uncertainties


@dataclass(frozen=True, eq=False)
class Parabola:
    """y = y₀ + v₀·t + ½·a·t², where t counts from `start` (s)."""

    start: float
    numbers: Values  # y₀ (m), v₀ (m/s) and a (m/s²)
    uncertainty: float = 0.0  # of a

    def slopes(self, times: Values) -> Values:
        """A column for each of the numbers: how the curve changes with it."""
        t = times - self.start
        return np.column_stack([np.ones_like(t), t, t**2 / 2])

    def at(self, times: Values) -> Values:
        return self.slopes(times) @ self.numbers

    @property
    def acceleration(self) -> float:
        return float(self.numbers[2])

    @property
    def gravity(self) -> float:
        return abs(self.acceleration)

    @property
    def top(self) -> float:
        """The time (s) at which it stands still."""
        _, velocity, acceleration = self.numbers
        return float(self.start - velocity / acceleration) if acceleration else -math.inf


def fit_parabola(times: Values, positions: Values) -> Parabola:
    start = float(times[0])
    numbers, _, uncertainties = least_squares(Parabola(start, np.zeros(3)).slopes(times), positions)
    return Parabola(start, numbers, float(uncertainties[2]))


@dataclass(frozen=True, eq=False)
class DragCurve:
    """A straight fall from `start` (s), with drag that goes with speed²."""

    start: float
    numbers: Values  # as `fallen` takes them
    gravity: float  # m/s²
    way_down: float  # 1 if down is positive, or else -1
    uncertainty: float = 0.0  # of the drag

    def slopes(self, times: Values) -> Values:
        predict = partial(fallen, times - self.start, gravity=self.gravity)
        return slopes_of(predict, self.numbers, drag_nudges(self.numbers))

    def at(self, times: Values) -> Values:
        return self.way_down * fallen(times - self.start, self.numbers, self.gravity)

    @property
    def top(self) -> float:
        """The time (s) at which it stands still."""
        terminal = float(self.numbers[2]) ** -0.5
        share = self.numbers[1] / terminal
        if share >= 1:
            return -math.inf
        phase = math.atan(share) if share < 0 else math.atanh(share)
        return float(self.start - phase * terminal / self.gravity)


def fallen(t: Values, numbers: Values, gravity: float) -> Values:
    """How far down (m) a body is after `t` (s), if drag goes with speed².

    `numbers` are where it starts (m), its velocity then (m/s, down is positive), and the drag,
    as 1 / terminal velocity². In that form, no drag is 0 and not infinity.
    """
    start, velocity, drag = numbers
    terminal = drag**-0.5
    length, phase, share = terminal**2 / gravity, gravity * t / terminal, velocity / terminal
    if velocity < 0:  # Thrown up: until the top, drag and gravity pull the same way.
        top = math.atan(-share)
        rising = np.minimum(phase, top)
        start = start - length * np.log1p(-2 * np.sin(rising / 2) ** 2 - share * np.sin(rising))
        phase, share = phase - rising, 0
    # length · ln(cosh(phase) + share · sinh(phase)), arranged so that it cannot overflow
    return np.asarray(start + length * (phase + np.log1p((1 - share) / 2 * np.expm1(-2 * phase))))


def drag_nudges(numbers: Values) -> Values:
    return np.array([1e-6, 1e-6, 1e-6 * (numbers[2] + 0.01)])


def fit_drag_curve(times: Values, positions: Values, gravity: float) -> DragCurve:
    start = float(times[0])
    t = times - start
    late = t >= min(t[-1] * 2 / 3, np.unique(t)[-2])
    late_velocity = np.polyfit(t[late], positions[late], 1)[0]
    way_down = math.copysign(1, late_velocity)
    depths = way_down * positions
    guess = np.array([depths[0], 0, np.clip(abs(late_velocity), 0.01, 1000) ** -2])
    least = np.array([-np.inf, -np.inf, LEAST_DRAG])
    predict = partial(fallen, t, gravity=gravity)
    numbers, uncertainties = improved(predict, guess, drag_nudges(guess), least, depths)
    return DragCurve(start, numbers, gravity, way_down, float(uncertainties[2]))


def bounced(t: Values, numbers: Values) -> Values:
    """How far down (m) a ball is after `t` (s), if it bounces once.

    `numbers` are where it starts and its velocity then, the time of the impact, the restitution,
    gravity and the drag. With no drag in it, a table-tennis ball would seem far less bouncy.
    """
    start, velocity, impact, restitution, gravity, drag = numbers
    down = partial(fallen, numbers=np.array([start, velocity, drag]), gravity=gravity)
    moment = 1e-3 * max(abs(impact), 1e-6)
    just_before, floor, just_after = down(impact + np.array([-moment, 0, moment]))
    leaving = -restitution * (just_after - just_before) / (2 * moment)
    up = fallen((t - impact).clip(min=0), np.array([floor, leaving, drag]), gravity)
    return np.where(t > impact, up, down(t))


@dataclass(frozen=True, eq=False)
class Bounce:
    """A fall from `start` (s), and the flight after it."""

    start: float
    numbers: Values  # as `bounced` takes them
    way_down: float  # 1 if down is positive, or else -1
    nudges: Values
    uncertainties: Values

    def slopes(self, times: Values) -> Values:
        return slopes_of(partial(bounced, times - self.start), self.numbers, self.nudges)

    def at(self, times: Values) -> Values:
        return self.way_down * bounced(times - self.start, self.numbers)

    @property
    def impact(self) -> float:
        return self.start + float(self.numbers[2])

    @property
    def restitution(self) -> float:
        return float(self.numbers[3])

    @property
    def uncertainty(self) -> float:
        return float(self.uncertainties[3])

    @property
    def gravity(self) -> float:
        return float(self.numbers[4])

    @property
    def top(self) -> float:
        """The time (s) at which it stood still, before it fell."""
        return self.start - float(self.numbers[1]) / self.gravity


def fit_bounce(times: Values, positions: Values, fall: Parabola, impact: float) -> Bounce:
    """`fall` and `impact` (s) are rough guesses at the way down, and at when it ends."""
    start, way_down = float(times[0]), math.copysign(1, fall.acceleration)
    depth, gravity = way_down * fall.at(times[:1])[0], fall.gravity
    seconds, height = float(np.ptp(times)), float(np.ptp(positions))
    # The usual size of each number, so that any units will do.
    speed = height / seconds
    sizes = np.array([height, speed, seconds, 1, speed / seconds, speed**-2])
    least = np.array([-np.inf, -np.inf, seconds / 100, 0, gravity / 10, LEAST_DRAG * sizes[-1]])
    guess = np.array([depth, gravity * (start - fall.top), impact - start, 0.6, gravity, 0])
    predict, nudges = partial(bounced, times - start), 1e-5 * sizes
    numbers, uncertainties = improved(
        predict, np.maximum(guess, least), nudges, least, way_down * positions
    )
    return Bounce(start, numbers, way_down, nudges, uncertainties)


Curve = Parabola | DragCurve | Bounce


def has_pattern(curve: Curve, times: Values, positions: Values) -> bool:
    """Whether neighbours miss the same way, or one more bend would clearly fit better."""
    residuals = positions - curve.at(times)
    if np.std(residuals) < 1e-5 * np.ptp(positions):  # worked out, not measured
        return False
    alike = residuals[1:] @ residuals[:-1] / (residuals @ residuals)
    columns, from_middle = curve.slopes(times), 2 * (times - times[0]) / np.ptp(times) - 1
    bends = [least_squares(np.c_[columns, from_middle**n], residuals) for n in (3, 4)]
    return bool(
        alike > 3 / math.sqrt(len(times))
        or any(abs(amounts[-1]) > 2 * doubts[-1] for amounts, _, doubts in bends)
    )
