"""Judging an answer that is a number. No verdict says what the right one is, or which way it is."""

import inspect
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from numbers import Real
from typing import Any

from gravitykit.course.checking.exercise import Function, Mistake
from gravitykit.course.checking.given.drawing import Ranges, Values
from gravitykit.course.checking.values import bare, kind, show
from gravitykit.course.checking.verdict import NOT_WRITTEN, Verdict

ASK_FOR_NAME = (
    'Type your full name between the quotes of NAME = "", then choose Run ▸ Run All Cells. '
    "Your own numbers come from it."
)
GENERAL_HINT = "Write the equation in letters first. Then put in your own numbers, with units."
ANGLE = re.compile(r"(?i)angle|degrees|theta|tilt")
GRAVITY, EARTH = ("g", "gravity"), (9.81, 10)
# A mistake's name, its hint, and what it multiplies or divides an answer by. Each hint covers
# several factors, both ways, so that it does not tell a student what to type next.
SLIPS = [
    (
        "a factor of 2",
        "Look for a 2 or a ½ that is missing or extra, perhaps inside a root or a square.",
        [2, math.sqrt(2), 4],
    ),
    (
        "wrong units",
        "Look at your units. Is a length in centimetres, a mass in grams, or a power of ten lost?",
        [10, 100, 1000, 1e4, 1e6],
    ),
]
DEGREES = (
    "degrees and radians",
    "Is an angle in degrees where radians are needed, or the reverse?",
)


@dataclass(frozen=True, repr=False)
class Answer:
    """A right answer for anyone's numbers, and one student's. Make it with `numbers.answer`."""

    name: str
    formula: Function | None  # None in a copy that nbgrader made, which has no hidden lines
    unit: str
    mistakes: Sequence[Mistake]
    tolerance: float
    margin: float
    hint: str
    success: str
    values: Values
    ranges: Ranges
    is_named: bool

    def __repr__(self) -> str:
        return f"<the answer for {self.name}>"

    @property
    def right(self) -> float:
        return self.right_for(self.values)

    def right_for(self, values: Values) -> float:
        assert self.formula
        return worked_out(self.formula, values)

    def is_near(self, number: float, target: float) -> bool:
        return abs(number - target) <= max(self.tolerance * abs(target), self.margin)

    def verdict_on(self, got: Any) -> Verdict:
        if got is None or got is ...:
            hint = "Put your number in its cell, run that cell, then check again."
            return Verdict(self.name, False, NOT_WRITTEN, hint if self.is_named else ASK_FOR_NAME)
        if not self.is_named:
            return Verdict(self.name, False, "no name", ASK_FOR_NAME)
        number = as_number(got)
        if number is None:
            return Verdict(self.name, False, *not_a_number(got), [("Got", show(got))])
        if self.formula is None:
            hint = "This copy cannot check it. It will be checked when your work is graded."
            return Verdict(self.name, False, NOT_WRITTEN, hint)
        if self.is_near(number, self.right):
            return Verdict(self.name, True, hint=self.success)
        rows = [("Got", f"{show(number)} {self.unit}".strip())]
        return Verdict(self.name, False, *self.diagnosis(number), rows)

    def diagnosis(self, number: float) -> tuple[str, str]:
        """The name of the mistake, and its hint. The more particular explanation wins."""
        if number == float(f"{self.right:.2g}"):
            return "rounded", "Give three figures, and round only at the very end."
        for wrong, name, hint in self.wrong_answers():
            if self.is_near(number, wrong):
                return name, hint
        return "wrong answer", self.hint or GENERAL_HINT

    def wrong_answers(self) -> Iterator[tuple[float, str, str]]:
        """What each mistake that we know of would give, with its name and its hint."""
        for mistake in self.mistakes:
            with suppress(ArithmeticError, ValueError):  # With these numbers it gives nothing.
                yield worked_out(mistake.function, self.values), mistake.name, mistake.hint
        for change, name, hint in misreadings(self.values):
            with suppress(ArithmeticError, ValueError):
                yield self.right_for(self.values | change), name, hint
        yield -self.right, "wrong sign", "Look at your signs. Which way is positive here?"
        is_angle = re.search(r"(?i)°|deg|rad", self.unit) or ANGLE.search(self.name)
        for name, hint, factors in SLIPS + [(*DEGREES, [math.degrees(1)])] * bool(is_angle):
            for factor in factors:
                yield self.right * factor, name, hint
                yield self.right / factor, name, hint


def misreadings(values: Values) -> Iterator[tuple[Values, str, str]]:
    """Numbers that a student may have used in place of their own."""
    angles = {label: math.degrees(value) for label, value in values.items() if ANGLE.search(label)}
    if angles:  # The sine of 30, taken as radians, is the sine of 1719°.
        yield angles, *DEGREES
    for label in values.keys() & GRAVITY:
        for earth in EARTH:
            yield {label: earth}, "Earth's gravity", f"Did you use your own `{label}`, or Earth's?"


@cache
def takes(formula: Function) -> list[str]:
    """The names of the numbers that a formula needs."""
    return list(inspect.signature(formula).parameters)


def worked_out(formula: Function, values: Values) -> float:
    """What a formula gives for these numbers. Raises ValueError if that is no number."""
    result = formula(**{label: values[label] for label in takes(formula)})
    if (number := as_number(result)) is None:
        raise ValueError(f"it gives {show(result)}")
    return number


def as_number(value: Any) -> float | None:
    """
    >>> [as_number(each) for each in (3, "3", True, math.nan, 10**400)]
    [3.0, None, None, None, None]
    """
    value = bare(value)
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return None
    with suppress(OverflowError):
        return float(value) if abs(float(value)) < 1e300 else None
    return None


def not_a_number(got: Any) -> tuple[str, str]:
    """The name and hint of a mistake that leaves no number to compare."""
    if type(got) is tuple and all(type(part) is int for part in got):
        return "comma in a number", "Write a number with a point and no commas, such as `1234.5`."
    if isinstance(got, str):
        return "text for a number", "Write only the number, with no quotes and no unit."
    if isinstance(got, float):
        return "not a number", "Look for a division by zero, or the root of a negative number."
    return "wrong kind of result", f"This needs to be a number. Yours is {kind(got)}."
