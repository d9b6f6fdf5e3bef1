"""Lesson 5, measure it. Any fair way to use all the measurements passes; using one does not."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from gravitykit.course.checking.exercise import Exercise, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number
from gravitykit.course.checking.values import show

from .scenes import level_line, sampled

Values = NDArray[np.float64]

FIT_TOLERANCE = 0.025  # fair methods differ by less, and any one measurement by more
ONE_DROP = (
    "That is what just one of the measurements gives, with all of its error. Every one must count."
)
WHOLE_FIT = (
    "That is two numbers: the line's slope, then its intercept. You want one, made from the "
    "slope alone."
)


def slope(x: Values, y: Values) -> float:
    return float(np.polyfit(x, y, 1)[0])


def fit_gravity(times: Values, heights: Values) -> float:
    return 2 * slope(times**2, heights)


def residuals(times: Values, heights: Values, gravity: float) -> Values:
    return heights - gravity * times**2 / 2


def fit_restitution(heights: Values, rebounds: Values) -> float:
    return math.sqrt(slope(heights, rebounds))


def fit_each_drop(heights: Values, rebounds: Values) -> Values:
    """From the line through the origin and each drop by itself."""
    drops = zip(heights, rebounds, strict=True)
    return np.array([fit_restitution(np.array([0, h]), np.array([0, r])) for h, r in drops])


def true_gravity(measured: float, to_rule: float, to_ball: float) -> float:
    return measured / (to_rule / to_ball)


def draw_true_gravity(gravity: float, measured: float, to_rule: float, to_ball: float) -> Picture:
    """From the side. The true fall in one second ends on the camera's line of sight."""
    seen = (to_rule, -measured / 2)
    scene = Picture.graph("distance from the camera (m)", "fall in 1 s (m)").point((0, 0), "camera")
    far = max(to_ball / to_rule, 1)
    scene = scene.path([(0, 0), (far * seen[0], far * seen[1])]).point(seen, "on the rule")
    return scene.arrow((0, -gravity / 2), "the ball", start=(to_ball, 0))


def tennis_verdict(low: float, high: float) -> str:
    if low >= 135 and high <= 147:
        return "pass"
    return "fail" if high < 135 or low > 147 else "unsure"


def scattered(x: list[float], y: list[float], error: float) -> tuple[Values, Values]:
    """Each measurement twice: too big by the fraction `error`, and too small by it."""
    return np.repeat(x, 2), np.outer(y, [1 + error, 1 - error]).ravel().round(3)


def random_falls(dice: Random) -> tuple[Values, Values]:
    gravity, times = number(dice, 1.5, 25), sorted(dice.sample([0.5, 0.75, 1, 1.5, 2, 3], 3))
    return scattered(times, [gravity * time**2 / 2 for time in times], 0.03)


def random_rebounds(dice: Random) -> tuple[Values, Values]:
    share, heights = number(dice, 0.125, 0.875), sorted(dice.sample([0.5, 1, 1.5, 2, 3], 3))
    return scattered(heights, [share * height for height in heights], 0.04)


def draw_gravity(gravity: float, times: Values, heights: Values) -> Picture:
    graph = Picture.graph("time (s)", "height of the drop (m)")
    graph = graph.points(zip(times, heights, strict=True), "measured")
    return graph.path(sampled(lambda t: gravity * t * t / 2, max(times)), f"g = {gravity:.3g}")


def draw_residuals(misses: Values, times: Values, *_: object) -> Picture:
    picture = Picture.graph("time (s)", "residual (m)").path(level_line(0, max(times)), "the model")
    for time, miss in zip(times, misses, strict=True):
        picture = picture.arrow((0, miss), start=(time, 0))
    return picture.note("above the model is a drop that went further")


def draw_restitution(restitution: float, heights: Values, rebounds: Values) -> Picture:
    graph = Picture.graph("drop (m)", "rebound (m)")
    graph = graph.points(zip(heights, rebounds, strict=True), "measured")
    end = (max(heights), restitution**2 * max(heights))
    return graph.path([(0, 0), end], f"e = {restitution:.3g}")


def draw_tennis_verdict(verdict: str, low: float, high: float) -> Picture:
    scene = Picture.line("rebound (cm)").arrow(147 - 135, "allowed", start=135)
    return scene.arrow(high - low, "low to high", start=low).note(show(verdict))


EXERCISES = [
    Exercise(
        "fit_gravity",
        fit_gravity,
        [
            (np.array([1.0, 2.0, 3.0]), np.array([5.0, 20.0, 45.0])),
            scattered([0.2, 0.4, 0.6], [0.196, 0.785, 1.766], 0.05),
            scattered([0.5, 1.0, 2.0], [0.2025, 0.81, 3.24], -0.05),
        ],
        random_case=random_falls,
        tolerance=FIT_TOLERANCE,
        mistakes=[
            Mistake(
                "forgot the half",
                lambda t, h: slope(t**2, h),
                "That is the slope of the line. Compare h = slope × t² with h = ½gt².",
            ),
            Mistake(
                "halved the slope",
                lambda t, h: slope(t**2, h) / 2,
                "That is a quarter of g. The line's slope is half of g already, so it needs "
                "doubling.",
            ),
            *(
                Mistake(
                    "did not square the times",
                    lambda t, h, factor=factor: factor * slope(t, h),
                    "That comes from the slope of height against time, which is a curve. Against "
                    "time squared, it is a straight line.",
                )
                for factor in (1, 2)
            ),
            Mistake(
                "x and y swapped",
                lambda t, h: 2 * slope(h, t**2),
                "That comes from a slope that is upside down. The squared times go across, as "
                "x, and the heights go up, as y.",
            ),
            Mistake("slope and intercept", lambda t, h: 2 * np.polyfit(t**2, h, 1), WHOLE_FIT),
            Mistake(
                "one answer for each drop",
                lambda t, h: 2 * h / t**2,
                "That is a value of g from each mark. Boil them down to one number.",
            ),
            *(
                Mistake("used one drop", lambda t, h, n=n: 2 * h[n] / t[n] ** 2, ONE_DROP)
                for n in (0, -1)
            ),
        ],
        hint="Fit a line with `times**2` across, so first in `np.polyfit`, and `heights` up. "
        "Its slope is item `[0]` of the result, and is ½g, so double it.",
        picture=draw_gravity,
    ),
    Exercise(
        "residuals",
        residuals,
        [
            (np.array([1.0, 2.0, 3.0]), np.array([5.5, 19.0, 45.0]), 10),
            (np.array([0.5, 1.0, 1.5, 2.0]), np.array([0.21, 0.8, 1.85, 3.2]), 1.62),
        ],
        random_case=lambda dice: (*random_falls(dice), number(dice, 1.5, 25)),
        mistakes=[
            Mistake(
                "model minus measured",
                lambda t, h, g: -residuals(t, h, g),
                "The wrong way round. A dot above the curve should have a positive residual.",
            ),
            Mistake(
                "lost the signs",
                lambda t, h, g: abs(residuals(t, h, g)),
                "Keep the signs. They say which side of the curve each dot is on.",
            ),
            Mistake(
                "only the model",
                lambda t, h, g: g * t**2 / 2,
                "Those are the heights that the model predicts. How far off is each one?",
            ),
            Mistake(
                "forgot the half",
                lambda t, h, g: h - g * t**2,
                "Your model falls twice too far. It should fall ½gt².",
            ),
            Mistake(
                "did not square the times",
                lambda t, h, g: h - g * t / 2,
                "Your model falls at a steady speed. In ½gt², the time is squared.",
            ),
        ],
        hint="One number for each mark: the measured height, minus ½gt².",
        picture=draw_residuals,
    ),
    Exercise(
        "true_gravity",
        true_gravity,
        [(20, 4, 2), (10.9, 3, 2.7), (9.81, 3, 3), (8, 2, 2.5)],
        random_case=lambda dice: (number(dice, 7, 13), number(dice, 2, 5), number(dice, 2, 5)),
        mistakes=[
            Mistake(
                "corrected the wrong way",
                lambda g, rule, ball: g * rule / ball,
                "A ball that is nearer than the rule looks too fast already. "
                "Should the true g be bigger than the measured one, or smaller?",
            ),
            Mistake(
                "squared the distances",
                lambda g, rule, ball: g * (ball / rule) ** 2,
                "Yours changes g by the square of the ratio of the distances. Twice the height "
                "gives just twice the g, so the ratio counts once.",
            ),
            Mistake(
                "took away the gap",
                lambda g, rule, ball: g - (rule - ball),
                "Metres cannot be taken from m/s². How many times as far away is the rule?",
            ),
            Mistake(
                "left it as it was",
                lambda g, rule, ball: g,
                "That is right only if the ball and the rule are equally far from the camera.",
            ),
        ],
        hint="With the rule at 4 m and the ball at 2 m, every fall looks twice as long as it "
        "is. So divide the measured g by the rule's distance over the ball's.",
        picture=draw_true_gravity,
    ),
    Exercise(
        "fit_restitution",
        fit_restitution,
        [
            (np.array([1.0, 2.0, 4.0]), np.array([0.64, 1.28, 2.56])),
            scattered([0.5, 1.0, 2.0], [0.15, 0.3, 0.6], 0.08),
            scattered([0.25, 1.0, 2.0], [0.2, 0.8, 1.6], -0.08),
        ],
        random_case=random_rebounds,
        tolerance=FIT_TOLERANCE,
        mistakes=[
            Mistake(
                "height ratio used as speed ratio",
                slope,
                "That is the fraction of the height that comes back. "
                "Restitution is the fraction of the speed: remember lesson 4.",
            ),
            Mistake(
                "squared in place of the root",
                lambda h, r: slope(h, r) ** 2,
                "That is the ratio of heights, squared. From heights to speeds, you need its "
                "square root.",
            ),
            Mistake(
                "x and y swapped",
                lambda h, r: math.sqrt(slope(r, h)),
                "Over 1: your ball would gain speed. The drop heights are x, and the rebounds y.",
            ),
            Mistake(
                "one answer for each drop",
                fit_each_drop,
                "That is a restitution from each drop. Boil them down to one number.",
            ),
            *(
                Mistake("used one drop", lambda h, r, n=n: fit_each_drop(h, r)[n], ONE_DROP)
                for n in (0, -1)
            ),
        ],
        hint="The slope of `rebounds` against `heights` is a ratio of heights, and is item "
        "`[0]` of what `np.polyfit` gives. Its square root is the ratio of speeds.",
        picture=draw_restitution,
    ),
    Exercise(
        "tennis_verdict",
        tennis_verdict,
        [
            (138, 144),
            (110, 120),
            (150, 160),
            (133, 139),
            (145, 151),
            (130, 136),
            (120, 160),
            (135.5, 146.5),
            (147.5, 149),
            (131, 134.5),
            (135, 140),
            (140, 147),
            (130, 135),
            (147, 150),
        ],
        random_case=lambda dice: (low := number(dice, 125, 150), low + number(dice, 1, 12)),
        mistakes=[
            Mistake(
                "ignored the uncertainty",
                lambda low, high: "pass" if 135 <= (low + high) / 2 <= 147 else "fail",
                "Your verdicts go by the middle of the range alone. The true value might be "
                "anywhere in it.",
            ),
            Mistake(
                "failed a doubtful ball",
                lambda low, high: tennis_verdict(low, high).replace("unsure", "fail"),
                "Part of this range is allowed, so the ball may be fine. You cannot tell yet.",
            ),
            Mistake(
                "passed a doubtful ball",
                lambda low, high: tennis_verdict(low, high).replace("unsure", "pass"),
                "Part of this range is not allowed, so the ball may be bad. You cannot tell yet.",
            ),
            Mistake(
                "missed a range that covers the rule",
                lambda low, high: ["fail", "unsure", "pass"][
                    (135 <= low <= 147) + (135 <= high <= 147)
                ],
                "Both ends are outside the rule, but on opposite sides. What lies between them?",
            ),
            Mistake(
                "forgot too bouncy",
                lambda low, high: "unsure" if low > 147 else tennis_verdict(low, high),
                "A ball can also fail by being too bouncy.",
            ),
            Mistake(
                "capital letters",
                lambda low, high: tennis_verdict(low, high).title(),
                "The right word, but write it in small letters.",
            ),
            Oversight(
                "left out the limits",
                lambda low, high: tennis_verdict(low - 0.01, high + 0.01),
                "Yours goes wrong only where the range ends exactly on 135 or 147. "
                "Both of those heights are allowed.",
                when=lambda low, high: {low, high} & {135, 147},
            ),
        ],
        hint='It is "pass" only if both ends are within 135 to 147, and "fail" only if the whole '
        'range is below or above that. Anything else is "unsure".',
        picture=draw_tennis_verdict,
    ),
]
