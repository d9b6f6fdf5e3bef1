"""`given`: a student's own numbers, and the right answers that follow from them."""

from __future__ import annotations  # Shift-Tab then shows the types as briefly as they are written

import base64
import itertools
import zlib
from collections.abc import Sequence
from typing import Any

from gravitykit.course.checking.exercise import Function, Mistake
from gravitykit.course.checking.given.answer import ASK_FOR_NAME, Answer, takes
from gravitykit.course.checking.given.drawing import (
    Ranges,
    Values,
    checked_range,
    corners,
    drawn,
    letters_of,
    shown,
    strangers,
)
from gravitykit.safety.errors import PlainError, suggest

EXAMPLE = "Ada Sample"  # made up. Her numbers keep a notebook running until it has a name.
MOST_CORNERS, STRANGERS = 256, 50  # sets of numbers that a teacher's formula is tried on


class GivenError(PlainError, ValueError):
    """A mistake in a call of `given`, or in the formula of an answer."""


def given(name: str, /, **ranges: tuple[float, float]) -> Numbers:
    """Show and return this student's own numbers, each to three figures.

        numbers = given(NAME, g=(2.0, 25.0), height=(3.0, 12.0))
        numbers.g

    Each is drawn from the name, between its lowest and highest value. Spaces, capitals, accents
    and punctuation in the name make no difference. A blank name is asked for.
    """
    numbers = Numbers(name, ranges)
    print(numbers)
    return numbers


class Numbers:
    """One student's numbers, which cannot be changed. Our own names begin with _, to leave room."""

    _name: str
    _ranges: Ranges
    _values: Values
    _answers: dict[str, Answer]

    def __init__(self, name: str, ranges: Ranges) -> None:
        if not isinstance(name, str):
            raise GivenError('A name goes between quotes, as in NAME = "Ada Sample".')
        if not ranges or "answer" in ranges or any(label[0] == "_" for label in ranges):
            raise GivenError(
                "Give each number a name and a range, as in given(NAME, g=(2.0, 25.0)). "
                "It cannot be called answer, or begin with _."
            )
        try:
            ranges = {label: checked_range(label, ends) for label, ends in ranges.items()}
        except ValueError as error:
            raise GivenError(str(error)) from None
        name = " ".join(name.split()) if letters_of(name) else ""
        values = drawn(name or EXAMPLE, ranges)
        vars(self).update(values, _name=name, _ranges=ranges, _values=values, _answers={})

    def __getattr__(self, label: str) -> float:
        advice = suggest(label, vars(self).get("_values", []))
        raise AttributeError(f"You have no number called {label}. {advice}")

    def __setattr__(self, label: str, value: object) -> None:
        raise GivenError(f"Your numbers come from your name, so {label} cannot be changed.")

    def __repr__(self) -> str:
        if not self._name:
            return ASK_FOR_NAME
        lines = [f"  {label} = {shown(value)}" for label, value in self._values.items()]
        return "\n".join([f"The numbers for {self._name}:", *lines])

    def answer(
        self,
        name: str,
        formula: Function | None = None,
        unit: str = "",
        *,
        mistakes: Sequence[Mistake] = (),
        tolerance: float = 0.01,
        margin: float = 0,
        hint: str = "",
        success: str = "",
        sealed: str = "",
    ) -> Answer:
        """The right answer for these numbers, to check a student's number against.

            check(weight, numbers.answer("weight", lambda mass, g: mass * g, "N"))

        formula: takes any of the numbers, by their names. In a handout it is `sealed`.
            Without one, this is the answer that was last given this name.
        mistakes: the wrong answers that you expect, each a Mistake with such a formula.
        tolerance, margin: how far off a number may be, as a fraction of the right one (1%) and
            as an amount in its own units. Either is enough.
        hint, success: shown for a wrong answer that is not recognised, and for a right one.
        """
        if sealed:
            return self._unsealed(sealed)
        if not isinstance(name, str):
            raise GivenError('Begin with what it is called, as in numbers.answer("speed", ...).')
        if formula is None and name in self._answers:
            return self._answers[name]
        own = self._values, self._ranges, bool(self._name)
        answer = Answer(name, formula, unit, mistakes, tolerance, margin, hint, success, *own)
        if formula is not None:
            refuse_unworkable(answer)
            self._answers[name] = answer
        return answer

    def _unsealed(self, sealed: str) -> Answer:
        try:
            code = zlib.decompress(base64.b64decode(sealed)).decode()
        except (ValueError, zlib.error):
            raise GivenError(
                "This cell has been changed. Undo that, or copy it from a fresh handout."
            ) from None
        return self._answer_in(code)

    def _answer_in(self, code: str) -> Answer:
        """Run what `Setting.code_of` wrote, among variables that no student's code shares."""
        variables: dict[str, Any] = {"_numbers": self}
        exec(compile(code, "<answer>", "exec"), variables)
        answer: Answer = variables["_answer"]
        return answer


def seal(code: str) -> str:
    """Code in a form that cannot be read at a glance. It is an envelope, and not a lock."""
    return base64.b64encode(zlib.compress(code.encode(), 9)).decode()


def refuse_unworkable(answer: Answer) -> None:
    """Tell the teacher now of a formula that would fail for some student."""
    ranges, example = answer.ranges, f"lambda {', '.join(answer.ranges)}: ..."
    for formula in [answer.formula, *(mistake.function for mistake in answer.mistakes)]:
        if not callable(formula) or not set(takes(formula)) <= ranges.keys():
            raise GivenError(
                f"Each formula for {answer.name} must be a function of the given numbers, and of "
                f"nothing else, as in {example}"
            )
    for values in [*itertools.islice(corners(ranges), MOST_CORNERS), *strangers(ranges, STRANGERS)]:
        try:
            answer.right_for(values)
        except (ArithmeticError, ValueError) as error:
            case = ", ".join(f"{label} = {value:g}" for label, value in values.items())
            raise GivenError(
                f"A student could get {case}, and then {answer.name} has no answer: {error}. "
                "Narrow the ranges."
            ) from None
