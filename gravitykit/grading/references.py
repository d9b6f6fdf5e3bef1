"""What a hack's tests compare an answer with, when they use the course's own exercises.

Those exercises hold values for their visible cases alone (see course/checking/stored.py). On a
hidden case, the right answer is whatever the answer in the teacher's notebook gives.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gravitykit.course.checking.catalogue import find, plain
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.stored import Stored
from gravitykit.course.statements import behind
from gravitykit.grading.hack import Hack


def exercises_of(
    hack: Hack, imported: dict[str, Any]
) -> tuple[list[Exercise], dict[str, Exercise]]:
    """The course's exercises that the tests use, and by name the form of each for hidden cases."""
    used, for_hidden_cases = [], {}
    for function, name in dict.fromkeys(checks_in(hack)):
        if exercise := find(name):
            used.append(exercise)
            is_stored = isinstance(exercise.reference, Stored) and not exercise.judge
            if is_stored and function in hack.answers:
                reference = teachers_answer(hack, function, imported)
                for_hidden_cases[plain(name)] = replace(exercise, reference=reference)
    return used, for_hidden_cases


def checks_in(hack: Hack) -> Iterator[tuple[str, str]]:
    """The function, if it has a name, and the exercise of each `check` in the tests."""
    for node in (node for each in hack.testing if each.is_check for node in ast.walk(each.tree)):
        match node:
            case ast.Call(ast.Name("check" | "keep"), [first, *rest], keywords):
                function = first.id if isinstance(first, ast.Name) else ""
                named = rest + [each.value for each in keywords if each.arg == "exercise"]
                yield function, str(getattr(named[0], "value", "")) if named else function


def teachers_answer(hack: Hack, name: str, imported: dict[str, Any]) -> Any:
    """The teacher's function, among variables of its own that no student's code shares."""
    variables = dict(imported)
    in_order = sorted(hack.given + hack.solved, key=lambda each: (each.cell, each.line))
    above_tests = [each for each in in_order if each.cell < hack.tests[-1].cell]
    for each in behind([name], above_tests):
        exec(compile(each.source, "<answer>", "exec", optimize=0), variables)
    return variables[name]
