"""Examining work on a hack that uses `given`. The student's name alone decides their numbers."""

import ast
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from gravitykit.course.checking.given.answer import Answer
from gravitykit.course.checking.given.drawing import letters_of, shown, strangers
from gravitykit.course.checking.given.numbers import EXAMPLE, Numbers
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.plan import Plan
from gravitykit.grading.prose import typed_name
from gravitykit.grading.results import NO_NAME, Result

STRANGERS = 20_000  # made-up students, who show how often answers fit someone else by chance


class Guess(NamedTuple):
    """What a student gave for one number."""

    answer: Answer
    got: float | None

    @property
    def is_wrong(self) -> bool:
        return self.got is not None and not self.answer.is_near(self.got, self.answer.right)


class OwnNumbers:
    """Keeps the true numbers among a student's variables, whatever their code does."""

    def __init__(self, plan: Plan) -> None:
        setting = plan.hack.setting
        self.name = name_in(plan) if setting else ""
        self.true = setting.numbers(self.name or EXAMPLE)
        self.changed: set[str] = set()  # the variables that their code gave other numbers

    def put_back(self, variables: dict[str, Any]) -> None:
        for variable, true in self.true.items():
            theirs = variables.get(variable, true)
            is_numbers = type(theirs) is Numbers
            is_unsigned = is_numbers and not theirs._name  # as it was handed out
            if not (is_unsigned or (is_numbers and theirs._values == true._values)):
                self.changed.add(variable)
            # A new one each time, so that no answer of a test is left in it.
            variables[variable] = Numbers(true._name, true._ranges)

    def note_in(self, result: Result, guesses: dict[str, Guess]) -> None:
        """Add what the teacher should know, and what `classmates.py` compares."""
        if not (self.true and result.marks):
            return
        values = [each for numbers in self.true.values() for each in numbers._values.items()]
        listed = ", ".join(f"{label} = {shown(value)}" for label, value in values)
        result.code = result.code and f"# Given: {listed}\n\n{result.code}"
        result.drawn_for = self.name
        result.guesses = [guess_as_data(label, guess) for label, guess in guesses.items()]
        if self.changed:
            result.doubt = (
                f"Its code gives `{min(self.changed)}` other values than the name draws. It was "
                f"marked on the true ones: {listed}."
            )
        if result.is_attempt and not self.name and result.status == "graded":
            result.status = NO_NAME
            result.notes.append(
                "NAME is blank, so this was marked on the example numbers, which anyone can use."
            )


def failure_of_given(hack: Hack) -> str:
    """Why the teacher's own call of `given` does not run, if it does not."""
    try:
        hack.setting.numbers(EXAMPLE)
    except Exception as error:
        return f"Its call of `given` fails: {error}"
    return ""


def name_in(plan: Plan) -> str:
    """The first name that the student's code gives to NAME."""
    for statement in (each for each in plan.own if "NAME" in each.binds):
        value = getattr(statement.tree.body[0], "value", None)
        name = str(value.value) if isinstance(value, ast.Constant) else typed_name(plan.cells)
        if letters_of(name):
            return name
    return ""


def guess_as_data(label: str, guess: Guess) -> Json:
    facts = {"right": guess.answer.right, "got": guess.got, "is_wrong": guess.is_wrong}
    return {"label": label, "name": guess.answer.name} | facts


def rounds_to(got: float, exact: float) -> bool:
    """Is `got` the exact number, to as many figures as it has, and to three at least?

    >>> rounds_to(12.3, 12.34), rounds_to(12.31, 12.34), rounds_to(12.0, 12.34)
    (True, False, False)
    """
    if not (got and exact) or abs(got - exact) > 0.006 * abs(exact):
        return False
    figures = len(f"{abs(got):.9e}".partition("e")[0].replace(".", "").rstrip("0"))
    last_place = 10.0 ** (math.floor(math.log10(abs(got))) + 1 - max(3, figures))
    return abs(got - exact) <= 0.51 * last_place


def chances_of(guesses: Sequence[Guess]) -> list[float]:
    """How often a stranger's numbers fit at least one of the wrong guesses, two, and so on.

    This is counted and not multiplied out, since one answer often follows from another.
    """
    wrong = [each for each in guesses if each.is_wrong]
    ranges = {label: ends for each in wrong for label, ends in each.answer.ranges.items()}
    counts = [0] * len(wrong)
    for values in strangers(ranges, STRANGERS if wrong else 0):
        with suppress(ArithmeticError, ValueError):
            fitting = sum(rounds_to(got or 0, answer.right_for(values)) for answer, got in wrong)
            for place in range(fitting):
                counts[place] += 1
    return [count / STRANGERS for count in counts]
