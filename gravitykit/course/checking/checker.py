"""`check`: judge a student's function by what it does, and name the mistake if there is one."""

from __future__ import annotations  # Shift-Tab then shows the types as briefly as they are written

import inspect
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gravitykit.course.carried import not_carried
from gravitykit.course.checking import illustration
from gravitykit.course.checking.catalogue import declared, find, for_any_case
from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.diagnosis import GENERAL_HINT, diagnose, evidence
from gravitykit.course.checking.exercise import Exercise, Function
from gravitykit.course.checking.general_hints import parameters
from gravitykit.course.checking.given.answer import Answer
from gravitykit.course.checking.recording.recorder import Recorder
from gravitykit.course.checking.values import kind
from gravitykit.course.checking.verdict import NOT_WRITTEN, Verdict
from gravitykit.course.checking.working.explanation import (
    is_known,
    method_of,
    remark_on,
    working_of,
)
from gravitykit.safety.errors import suggest

PATIENCE = 2.0  # seconds of the processor's time for one case, or more if the reference is slow


def check(
    function: Function | float | None,
    exercise: str | Exercise | Answer | None = None,
    *,
    cases: Sequence[Any] | None = None,
) -> Verdict:
    """Try your function on many cases, and get a ✓, or a ✗ with a hint.

        check(move)               # only its name, with no brackets after it
        check(my_try, "move")     # if yours has another name

    exercise: the name of one in the course, or an Exercise. By default, the function's own name.
        To check a number in place of a function, give `numbers.answer(...)`: see `given`.
    cases: tuples of arguments to try in place of the exercise's own, as in a hidden test.

    The verdict shows itself when it is the last line of a cell. It also counts as True or False,
    and has `passed`, `mistake` and `hint`.
    """
    if isinstance(exercise, Answer):
        return exercise.verdict_on(function)
    if not callable(function):
        return not_a_function(function)
    name = getattr(function, "__name__", "function")
    found = exercise if isinstance(exercise, Exercise) else find(str(exercise or name))
    if found is None:
        return unknown_exercise(str(exercise or name))
    name = name if name.isidentifier() else found.name
    if cases is not None:
        if (found := for_any_case(found)) is None:
            hint = f"Here, this check knows only its own cases. Leave `cases` out: `check({name})`."
            return Verdict(name, False, "unknown cases", hint)
        found = replace(found, cases=cases, random_case=None)
    if not takes_the_arguments(function, found.reference):
        hint = f"The first line must be `def {name}({', '.join(parameters(found.reference))}):`."
        return Verdict(name, False, "wrong arguments", hint)
    # Other cases are a hidden test's, of which no more is shown than the one that failed.
    recorder = Recorder(function, secret=own_functions(found)) if cases is None else None
    return verdict_on(function, name, Comparison(found, PATIENCE), recorder)


def own_functions(exercise: Exercise) -> list[Any]:
    """A teacher's exercise may share a notebook with the student's code."""
    mistakes = [mistake.function for mistake in exercise.mistakes]
    return [exercise.reference, exercise.judge, exercise.measure, *mistakes]


def verdict_on(
    function: Function, name: str, comparison: Comparison, recorder: Recorder | None
) -> Verdict:
    """Run every case, and explain the first that fails."""
    trials = comparison.run(function, recorder)
    failed = comparison.failures(trials)
    if not failed:
        praise = comparison.exercise.success
        pictures = illustration.of_the_curve(comparison, function, passed=True)
        return Verdict(name, True, hint=praise, pictures=pictures)
    first = failed[0]
    pictures = illustration.of_a_failure(comparison, function, trials[first], first)
    mistake, hint = diagnose(comparison, function, trials, failed)
    if mistake == NOT_WRITTEN:
        stopped = fault.detail if (fault := trials[first].fault) else ""
        return Verdict(name, False, mistake, hint, [("Stopped", stopped)] if stopped else ())
    rows = evidence(comparison, name, trials[first], first)
    remark = remark_on(comparison, trials, failed, mistake)
    if remark and remark.slip and not is_known(comparison.exercise, mistake):
        mistake, hint = remark.slip  # They know the physics, so it need not be explained again.
    elif remark and hint == GENERAL_HINT:
        hint, remark = remark.sentence, remark._replace(sentence="")
    elif remark:
        hint = hint.removesuffix(GENERAL_HINT).strip()
    working = working_of(comparison, trials[first], remark)
    if recorder and (
        method := method_of(comparison.exercise, trials[first], mistake, hint, remark)
    ):
        working["method"] = method
    return Verdict(name, False, mistake, hint, rows, pictures, working)


def not_a_function(value: Any) -> Verdict:
    """`check(move(...))` or `check("move")` in place of `check(move)`."""
    if isinstance(value, str) and find(value):
        hint = f"Leave out the quotes: `check({value})`."
    else:
        hint = (
            f"`check` was given {kind(value)}, but it needs the function itself. "
            "Write only its name, with no brackets after it: `check(move)`, not `check(move(...))`."
        )
    return Verdict("This check", False, "not a function", hint)


def unknown_exercise(name: str) -> Verdict:
    """A name that matches no exercise."""
    if "/" in name:
        return Verdict(name, False, "misspelt name", not_carried(name))
    advice = suggest(name, declared(), most_listed=0) or (
        'Keep the name that the lesson gives, or name the exercise: `check(mine, "move")`.'
    )
    return Verdict(name, False, "misspelt name", f"No exercise is called `{name}`. {advice}")


def takes_the_arguments(function: Function, reference: Function) -> bool:
    """Can `function` be called in the way the reference is?"""
    wanted = inspect.signature(reference).parameters.values()
    needed = [p for p in wanted if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD]
    try:
        inspect.signature(function).bind(*needed)
    except TypeError:
        return False
    except ValueError:  # built in, like `max`, and does not say
        pass
    return True
