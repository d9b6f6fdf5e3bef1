"""A result from the sandbox was made beside a student's code, which could have written anything.

It may lie about that student's mark. It may not spoil the reports of the rest of the class.
"""

import json
from dataclasses import asdict
from types import NoneType
from typing import Any

from gravitykit.course.checking.pictures.svg import image_tag
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.results import Result

LONGEST_RESULT = 2_000_000  # characters
MOST_GUESSES = 500
NUMBER = (int, float)
VERDICT = {
    "exercise": str,
    "passed": bool,
    "mistake": str,
    "hint": str,
    "evidence": [[str]],
    "pictures": list,
    "working": dict,
}
MARK = {"title": str, "points": NUMBER, "earned": NUMBER, "verdict": VERDICT}
GUESS = {"label": str, "name": str, "right": NUMBER, "got": (*NUMBER, NoneType), "is_wrong": bool}
# Any other field of a result has the type of its default.
RESULT = {name: type(value) for name, value in asdict(Result()).items()} | {
    "notes": [str],
    "marks": [MARK],
    "curve": object,
    "guesses": [GUESS],
    "chances": [NUMBER],
}


def vetted(text: str, hack: Hack) -> Json:
    """The result in this JSON, or one without a mark if no examiner could have given it."""
    try:
        result: Any = json.loads(text) if len(text) <= LONGEST_RESULT else None
    except (ValueError, RecursionError):
        result = None
    if not (has_shape(result, RESULT) and fits(result, hack)):
        return interfered()
    return dict(result) | ({} if can_be_drawn(result["curve"]) else {"curve": None})


def can_be_drawn(picture: Any) -> bool:
    """Drawing lets through nothing but numbers and escaped text, so that is the whole test."""
    try:
        return bool(image_tag(picture)) and isinstance(picture["mistake"], str)
    except Exception:
        return False


def interfered() -> Json:
    return not_graded("Its code interfered with the grader, so read it yourself.")


def not_graded(why: str) -> Json:
    return asdict(Result("not graded", [why]))


def fits(result: Json, hack: Hack) -> bool:
    """Has it a possible mark for each test, or none at all?"""
    marks, guesses = result["marks"], result["guesses"]
    numbers = [guess[key] or 0 for guess in guesses for key in ("right", "got")]
    return (
        [mark["points"] for mark in marks] in ([], [test.points for test in hack.tests])
        and all(0 <= mark["earned"] <= mark["points"] for mark in marks)
        and all(len(row) == 2 for mark in marks for row in mark["verdict"]["evidence"])
        and len(guesses) <= MOST_GUESSES
        and all(abs(number) < 1e300 for number in numbers + result["chances"])
    )


def has_shape(value: Any, shape: Any) -> bool:
    """
    >>> has_shape({"a": ["x", "y"]}, {"a": [str]}), has_shape({"a": ["x", 1]}, {"a": [str]})
    (True, False)
    """
    if isinstance(shape, dict):
        is_alike = isinstance(value, dict) and value.keys() == shape.keys()
        return is_alike and all(has_shape(value[key], shape[key]) for key in shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(has_shape(each, shape[0]) for each in value)
    return isinstance(value, shape)
