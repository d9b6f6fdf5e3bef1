"""Comparing how two formulas grow. Most of the course's are products of powers, as ½gt² is."""

import math
from collections.abc import Sequence
from typing import Any

WORDS = {1: "twice", 2: "four times", 3: "eight times", -1: "half", -2: "a quarter of"}


def powers(cases: Sequence[Sequence[Any]], results: Sequence[Any]) -> list[float] | None:
    """The constant and each argument's power, if every result is their product.

    >>> cases = [(1, 2), (3, 1), (2, 5), (4, 4), (7, 3), (0, 1)]
    >>> powers(cases, [0.5 * g * t**2 for g, t in cases])
    [0.5, 1.0, 2.0]
    """
    import numpy as np

    rows = [(*case, result) for case, result in zip(cases, results, strict=True)]
    if not all(isinstance(each, int | float) and abs(each) < 1e300 for row in rows for each in row):
        return None
    positive = np.array([row for row in rows if min(row) > 0], dtype=float)
    if len(positive) < len(rows[0]) + 2:
        return None
    logs = np.log(positive)
    known = np.column_stack([np.ones(len(logs)), logs[:, :-1]])
    (constant, *fitted), _, rank, _ = np.linalg.lstsq(known, logs[:, -1], rcond=None)
    found = [float(f"{math.exp(constant):.9g}"), *(round(2 * float(n)) / 2 for n in fitted)]
    try:
        products = [found[0] * math.prod(map(math.pow, case, found[1:])) for case in cases]
    except (ValueError, OverflowError):
        return None
    fits = np.allclose(products, [row[-1] for row in rows], rtol=1e-6, atol=1e-12)
    return found if fits and rank == len(found) else None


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
