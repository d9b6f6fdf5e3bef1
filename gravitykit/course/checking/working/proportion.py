"""Comparing how two formulas grow. Most of the course's are products of powers, as ½gt² is."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any

POWERS = [-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0]
MOST_ARGUMENTS = 4
WORDS = {1: "twice", 2: "four times", 3: "eight times", -1: "half", -2: "a quarter of"}


def powers(cases: Sequence[Sequence[Any]], results: Sequence[Any]) -> list[float] | None:
    """The constant and each argument's power, if every result is their product.

    >>> cases = [(1, 2), (3, 1), (2, 5), (4, 4), (7, 3), (0, 1)]
    >>> powers(cases, [0.5 * g * t**2 for g, t in cases])
    [0.5, 1.0, 2.0]
    """
    numbers = [each for row in (*cases, results) for each in row]
    if not all(isinstance(each, int | float) and abs(each) < 1e30 for each in numbers):
        return None
    pairs = sorted(zip(cases, results, strict=True), key=lambda pair: min(pair[0], default=0) <= 0)
    if not 0 < len(cases[0]) <= MOST_ARGUMENTS or len(pairs) < len(cases[0]) + 3:
        return None
    fits = []
    for guess in product(POWERS, repeat=len(cases[0])):
        with suppress(ValueError, ArithmeticError):  # such as a root of a negative number
            constant = pairs[0][1] / math.prod(map(math.pow, pairs[0][0], guess))
            if all(
                math.isclose(constant * math.prod(map(math.pow, case, guess)), result, rel_tol=1e-6)
                for case, result in pairs
            ):
                fits.append([constant, *guess])
    return fits[0] if len(fits) == 1 else None


def out_of_proportion(
    names: Sequence[str], cases: Sequence[Sequence[Any]], yours: Sequence[Any], right: Sequence[Any]
) -> str:
    """How the student's formula grows otherwise than the right one, or "" if that is not simple."""
    if not (wanted := powers(cases, right)) or not (got := powers(cases, yours)):
        return ""
    wrong = [
        f"Twice the `{name}` should give {effect(should)}, but yours gives {effect(does)}."
        for name, should, does in zip(names, wanted[1:], got[1:], strict=False)
        if should != does
    ]
    times = f"In every case tried, yours is {got[0] / wanted[0]:.4g} times the right answer."
    return " ".join(wrong[:2]) or f"{times} Look at the numbers in your formula."


def effect(power: float) -> str:
    """What doubling an argument does.

    >>> effect(2), effect(-0.5)
    ('four times the answer', 'the answer divided by √2')
    """
    if abs(power) == 0.5:
        return "√2 times the answer" if power > 0 else "the answer divided by √2"
    if power == 0:
        return "the same answer"
    return f"{WORDS.get(int(power)) if power in WORDS else f'{2**power:.3g} times'} the answer"


def always_off_by(yours: Sequence[Any], right: Sequence[Any]) -> str:
    """One factor or one amount that separates every result from the right one.

    >>> always_off_by([1000, 0, 2500, 4000], [1, 0, 2.5, 4])
    'In every case tried, yours is 1000 times the right answer.'
    >>> always_off_by([0, 1, 4], [1, 2, 5])
    'In every case tried, yours is 1 too low.'
    """
    are_numbers = all(type(each) in (int, float) and abs(each) < 1e100 for each in [*yours, *right])
    if not are_numbers or len(set(right)) < 3:
        return ""
    pairs = list(zip(yours, right, strict=True))
    mine, wanted = max(pairs, key=lambda pair: abs(pair[1]))
    factor, gap = mine / wanted, mine - wanted
    start = "In every case tried, yours is"
    if all(math.isclose(one - other, gap, rel_tol=1e-6) for one, other in pairs):
        return f"{start} {abs(gap):.6g} too {'high' if gap > 0 else 'low'}."
    is_new = factor > 0 and round(factor, 6) not in (0.5, 2)  # Those have hints of their own.
    if is_new and all(math.isclose(one, other * factor, rel_tol=1e-6) for one, other in pairs):
        if factor > 1:
            return f"{start} {factor:.6g} times the right answer."
        return f"{start} the right answer divided by {1 / factor:.6g}."
    return ""
