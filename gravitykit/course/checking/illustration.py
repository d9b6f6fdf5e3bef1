"""Choosing the pictures for a verdict."""

import warnings
from contextlib import suppress

from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.exercise import Function
from gravitykit.course.checking.pictures.overlay import Overlay, overlay, two_curves
from gravitykit.course.checking.trial import Trial


def of_a_failure(
    comparison: Comparison, function: Function, trial: Trial, number: int
) -> list[Overlay]:
    """The case that failed, and then the exercise's curve: each only if it shows a difference."""
    if trial.fault:
        return []
    case = of_the_case(comparison, trial, number)
    return ([case] if case else []) + of_the_curve(comparison, function, passed=False)


def of_the_case(comparison: Comparison, trial: Trial, number: int) -> Overlay | None:
    """Drawn from results that the check already has, so no more of the student's code is run."""
    exercise, case, right = comparison.exercise, comparison.cases[number], comparison.right[number]
    if exercise.picture is None:
        return None
    if not exercise.judge:
        answer, expected = trial.value, right.value
    elif isinstance(trial.value, tuple) and len(trial.value) == 4:  # The judge chose what to draw.
        answer, expected = trial.value[2:]
    elif len(right.calls) == 1:
        answer, expected = trial.last_result, right.last_result
    else:
        return None
    try:
        wanted = exercise.picture(expected, *case)
        overlay(wanted, wanted)
    except Exception as error:  # The exercise's fault, which must not cost the student their hint.
        warnings.warn(f"The picture of {exercise.name} cannot be drawn: {error!r}", stacklevel=1)
        return None
    with suppress(Exception):  # An answer of the wrong kind has no picture, and the hint says why.
        return overlay(exercise.picture(answer, *case), wanted)
    return None


def of_the_curve(comparison: Comparison, function: Function, *, passed: bool) -> list[Overlay]:
    """A right answer has one too, for the page that a grader hands back."""
    with suppress(ValueError, TypeError):  # not x and y values
        if curve := comparison.curve(function):
            return [*filter(None, [two_curves(**curve, even_if_alike=passed)])]
    return []
