"""Saying which part of a result is wrong, when the rest of it is right."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any

from gravitykit.course.checking.values import bare, is_row, show

Same = Callable[[Any, Any], bool]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]


def wrong_parts(got: Any, expected: Any, names: Sequence[str], same: Same) -> tuple[str, list[int]]:
    """For a Vec or a few values: a sentence, and the numbers of the wrong ones, unless all are.

    >>> wrong_parts((5, 0), (5, 2), ["position", "velocity"], lambda a, b: a == b)
    ('Here the position is right, but the velocity is not.', [1])
    """
    got = bare(got)
    if not (isinstance(expected, tuple) and is_row(got) and len(got) == len(expected)):
        return "", []
    if len(names) != len(expected):
        names = getattr(expected, "_fields", [f"{which} value" for which in ORDINALS])
    wrong = [number for number, part in enumerate(expected) if not same(got[number], part)]
    if len(wrong) in (0, len(expected)) or len(names) < len(expected):
        return "", []
    bad = the([names[number] for number in wrong])
    if len(expected) - len(wrong) > 2:
        return f"Here {bad} wrong, and the rest is right.", wrong
    good = the([names[number] for number in range(len(expected)) if number not in wrong])
    return f"Here {good} right, but {bad} not.", wrong


def the(names: list[str]) -> str:
    """The subject and verb of a sentence, such as "the x and the y are"."""
    *others, last = [f"the {name}" for name in names]
    return f"{', '.join(others)} and {last} are" if others else f"{last} is"


def wrong_items(got: Any, expected: Any, same: Same) -> str:
    """For a list, a set or a dictionary: a sentence about the first thing that is wrong in it.

    >>> wrong_items([1, 2], [1, 2, 3], lambda a, b: a == b)
    'Yours leaves out 3.'
    """
    got, expected = bare(got), bare(expected)
    if isinstance(got, Mapping) and isinstance(expected, Mapping):
        if got.keys() != expected.keys():
            return missing_or_extra(list(got), list(expected), same)
        keys = [key for key in expected if not same(got[key], expected[key])]
        return f"The value for {show(keys[0])} is wrong." if keys else ""
    if isinstance(got, Set) and isinstance(expected, Set):
        return missing_or_extra(sorted(got, key=repr), sorted(expected, key=repr), same)
    if not (is_row(got) and isinstance(expected, list)):
        return ""
    if any(is_row(item) and same(got, item) for item in expected):
        return "Yours is one item on its own, and not a list that holds it."
    if len(got) != len(expected):
        count = f"Yours has a length of {len(got)}, not {len(expected)}."
        return missing_or_extra(got, expected, same) or count
    wrong = [number for number, item in enumerate(expected) if not same(got[number], item)]
    if len(wrong) in (0, len(expected)):
        return ""
    mine, right = show(got[wrong[0]]), show(expected[wrong[0]])
    return f"The first wrong item is number {wrong[0]}, counting from 0: {mine}, not {right}."


def missing_or_extra(got: Sequence[Any], expected: Sequence[Any], same: Same) -> str:
    """A sentence about one item that only one of the two has."""
    for item in expected[:100]:
        if not any(same(mine, item) for mine in got):
            return f"Yours leaves out {show(item)}."
    for mine in list(got)[:100]:
        if not any(same(mine, item) for item in expected):
            return f"Yours has {show(mine)}, which does not belong."
    return ""
