"""Making up cases, since a few fixed ones let wrong rules through.

The numbers are short enough to work with by hand. Eighths are also exact in binary, so right
answers cannot disagree about which side of a boundary one lies on.
"""

from random import Random

from gravitykit.course.checking.exercise import Function
from gravitykit.physics.vector import Vec

DIRECTIONS = [(1, 0), (0, 1), (0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.96, 0.28)]


def number(dice: Random, low: float, high: float) -> float:
    """A whole number of eighths, from `low` to `high`."""
    return dice.randint(round(8 * low), round(8 * high)) / 8


def numbers(*ranges: tuple[float, float]) -> Function:
    """A `random_case` for a function of numbers, given the (low, high) of each."""
    return lambda dice: tuple(number(dice, low, high) for low, high in ranges)


def vector(dice: Random, most: float = 12) -> Vec:
    """A Vec whose parts are no bigger than `most`. It is never zero."""
    return Vec(number(dice, -most, most), dice.choice([-1, 1]) * number(dice, 0.125, most))


def direction(dice: Random) -> Vec:
    """A Vec of length 1."""
    return Vec(*(part * dice.choice([-1, 1]) for part in dice.choice(DIRECTIONS)))
