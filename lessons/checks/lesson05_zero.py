"""Lesson 5's restitution, by a fit that knows that no drop gives no bounce.

Older copies of the lesson teach a line with an intercept, which `fit_restitution` still accepts.
"""

import math

import numpy as np

from gravitykit.course.checking.exercise import Exercise, Mistake

from .lesson05 import (
    FIT_TOLERANCE,
    ONE_DROP,
    Values,
    draw_restitution,
    fit_each_drop,
    random_rebounds,
    scattered,
    slope,
)


def fit_restitution(heights: Values, rebounds: Values) -> float:
    return math.sqrt(rebounds.sum() / heights.sum())


EXERCISES = [
    Exercise(
        "restitution-through-zero",
        fit_restitution,
        [
            (np.array([1.0, 2.0, 4.0]), np.array([0.64, 1.28, 2.56])),
            scattered([0.5, 1.0, 2.0], [0.15, 0.3, 0.6], 0.08),
            scattered([0.25, 1.0, 2.0], [0.2, 0.8, 1.6], -0.08),
            (np.array([0.5, 0.75, 1.0]), np.array([0.42, 0.67, 0.93])),
        ],
        random_case=random_rebounds,
        tolerance=FIT_TOLERANCE,
        mistakes=[
            Mistake(
                "height ratio used as speed ratio",
                lambda h, r: fit_restitution(h, r) ** 2,
                "That is the fraction of the height that comes back. "
                "Restitution is the fraction of the speed: remember lesson 4.",
            ),
            Mistake(
                "squared in place of the root",
                lambda h, r: fit_restitution(h, r) ** 4,
                "That is the ratio of heights, squared. From heights to speeds, you need its "
                "square root.",
            ),
            Mistake(
                "drop and rebound swapped",
                lambda h, r: fit_restitution(r, h),
                "Over 1: your ball would gain speed. Which of the two totals is the bigger?",
            ),
            Mistake(
                "a line that misses zero",
                lambda h, r: math.sqrt(slope(h, r)),
                "That comes from a best line that need not go through (0, 0), so its slope can "
                "be far from the fraction that comes back. Compare the two totals.",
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
        hint="Divide the sum of the rebounds by the sum of the heights, and take the square root.",
        picture=draw_restitution,
    ),
]
