"""Choosing what to tell a student whose answer is wrong. A hint is true, or it is not given."""

from contextlib import suppress
from typing import Any

from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.differences import wrong_items, wrong_parts
from gravitykit.course.checking.exercise import Function, Mistake, Oversight
from gravitykit.course.checking.general_hints import (
    alike,
    always_the_same,
    common_mistake,
    nearly_right,
    parameters,
    wrong_kind,
)
from gravitykit.course.checking.stored import NotStored, Stored
from gravitykit.course.checking.trial import UNUSABLE, Trial
from gravitykit.course.checking.values import brief, show
from gravitykit.course.checking.verdict import NOT_WRITTEN

GENERAL_HINT = "Work through this case by hand, and compare each step with your code."


def diagnose(
    comparison: Comparison, function: Function, trials: list[Trial], failed: list[int]
) -> tuple[str, str]:
    """The name of the mistake, and its hint. The more particular explanation wins."""
    exercise, shown = comparison.exercise, trials[failed[0]]
    if exercise.judge and isinstance(shown.value, tuple):
        return shown.value[1].name, shown.value[1].hint
    if not (shown.fault and shown.fault.name == NOT_WRITTEN):
        for mistake in exercise.mistakes:
            if matches(comparison, mistake, trials, failed):
                return mistake.name, mistake.hint
    if shown.fault and (exercise.judge or shown.fault.name != UNUSABLE):
        return shown.fault.name, shown.fault.hint
    if exercise.judge:
        return "wrong answer", exercise.hint or GENERAL_HINT
    expected = comparison.right[failed[0]].value
    with suppress(NotStored):
        if found := general_mistake(comparison, function, trials, shown, expected):
            return found
    if shown.fault:
        return shown.fault.name, shown.fault.hint
    return "wrong answer", where_it_differs(comparison, shown.value, expected)


def matches(
    comparison: Comparison, mistake: Mistake, trials: list[Trial], failed: list[int]
) -> bool:
    """Does a known wrong answer do just what the student's did?"""
    cases = comparison.cases
    if isinstance(mistake, Oversight):
        all_tried = len(trials) == len(cases)
        return all_tried and all(mistake.when(*cases[n]) and not trials[n].fault for n in failed)
    numbers = list(range(len(trials)))
    if isinstance(wrong := mistake.function, Stored):  # It may not have met the random cases.
        fixed = len(comparison.exercise.cases)
        numbers = [n for n in numbers if n < fixed or cases[n] in wrong.cases]
    failures_first = sorted(numbers, key=lambda n: n not in failed)
    return all(
        comparison.agree(trials[n], comparison.attempt(mistake.function, cases[n]))
        for n in failures_first
    )


def general_mistake(
    comparison: Comparison, function: Function, trials: list[Trial], shown: Trial, expected: Any
) -> tuple[str, str] | None:
    """A mistake that anyone can make in any exercise, if the trials bear one out."""
    reference = comparison.exercise.reference
    calls = [call for trial in trials for call in trial.calls]
    if found := wrong_order(comparison, function) or common_mistake(reference, calls):
        return found
    # A measure may take a list for a set. Then the kind of the result is not what is wrong.
    if (shown.fault or not alike(shown.value, expected)) and (
        found := wrong_kind(comparison.exercise, shown.calls)
    ):
        return found
    if len(trials) < len(comparison.cases) or any(trial.fault for trial in trials):
        return None  # the rest speak of every answer, and some are missing
    pairs = [
        (mine.value, right.value) for mine, right in zip(trials, comparison.right, strict=True)
    ]
    has_every_call = all(len(trial.calls) == trial.count for trial in trials)
    return (always_the_same(reference, calls) if has_every_call else None) or nearly_right(pairs)


def wrong_order(comparison: Comparison, function: Function) -> tuple[str, str] | None:
    """The function is right, if each argument goes to the parameter that has its name."""
    names, theirs = parameters(comparison.exercise.reference), parameters(function)
    if names == theirs or sorted(names) != sorted(theirs):
        return None
    by_name = comparison.run(lambda *given: function(**dict(zip(names, given, strict=False))))
    hint = f"The arguments arrive in this order: `({', '.join(names)})`."
    return None if comparison.failures(by_name) else ("arguments in the wrong order", hint)


def where_it_differs(comparison: Comparison, got: Any, expected: Any) -> str:
    """Name the part that is wrong, and give the exercise's advice about that part alone."""
    exercise = comparison.exercise
    names = [name for name, _ in exercise.parts]
    sentence, wrong = wrong_parts(got, expected, names, comparison.close_enough)
    if wrong and len(names) == len(expected):
        advice = " ".join(dict.fromkeys(exercise.parts[number][1] for number in wrong))
    else:
        advice = exercise.hint
    advice = advice.strip() or exercise.hint
    sentence = sentence or wrong_items(got, expected, comparison.close_enough)
    return f"{sentence} {advice or GENERAL_HINT}".strip()


def evidence(comparison: Comparison, name: str, trial: Trial, number: int) -> list[tuple[str, str]]:
    """The rows that show a student one failure."""
    exercise, case = comparison.exercise, comparison.cases[number]
    expected = show(comparison.right[number].value)
    rows = [("Tried", call(name, exercise.reference, trial.last_call or ()))]
    if trial.fault:
        rows.append(("Stopped" if trial.inside else "Got", trial.fault.detail))
        if not (exercise.judge or exercise.measure):
            rows.append(("Expected", expected))
    elif exercise.judge:
        rows = [("Saw", trial.value[0] if isinstance(trial.value, tuple) else trial.value)]
    else:
        if exercise.measure:
            label = exercise.label.format(*case) or "The case " + ", ".join(map(brief, case))
            rows = [("Measured", label)]
        rows += [("Got", show(trial.value)), ("Expected", expected)]
    return [row for row in [*rows, ("Printed", trial.printed)] if row[1]]


def call(name: str, reference: Function, arguments: tuple[Any, ...]) -> str:
    """A call as a student could type it."""
    names = [f"{parameter}=" for parameter in parameters(reference)]
    names = names if len(names) >= len(arguments) else [""] * len(arguments)
    given = [label + brief(value) for label, value in zip(names, arguments, strict=False)]
    return f"{name}({', '.join(given)})"
