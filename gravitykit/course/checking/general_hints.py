"""Mistakes that anyone can make in any exercise, recognised from what a function returned."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.values import bare, each_number, fresh, is_row, kind, same
from gravitykit.physics.vector import Vec

Calls = Sequence[tuple[tuple[Any, ...], Any]]  # (arguments, result)

SCALED = {
    -1: ("wrong sign", "The size is right, but the sign is not. Which way is positive here?"),
    2: ("forgot the half", "That is twice the right answer, so it needs halving."),
    0.5: ("half too small", "That is half the right answer, so it needs doubling."),
}


def common_mistake(reference: Function, calls: Calls) -> tuple[str, str] | None:
    """The name and hint of a mistake that explains all these calls, if there is one."""

    def explains(wrong: Function) -> bool:
        try:
            return all(same(got, wrong(*fresh(given)), 1e-6, 1e-9) for given, got in calls)
        except Exception:  # a mistake that makes no sense for this exercise
            return False

    if explains(reference):
        return None
    for mistake in wrong_versions(reference):
        if explains(mistake.function):
            return mistake.name, mistake.hint
    return None


def wrong_versions(reference: Function) -> Iterator[Mistake]:
    """Wrong versions of the reference, one for each common mistake."""

    def then(change: Callable[[Any], Any]) -> Function:
        return lambda *given: change(reference(*given))

    def each(change: Function, amount: float) -> Function:
        return then(lambda result: each_number(lambda number: change(number, amount), result))

    yield Mistake(
        "swapped results",
        then(lambda result: result[::-1]),
        "The values are right, but they come back in the wrong order.",
    )
    for factor, (name, hint) in SCALED.items():
        yield Mistake(name, each(lambda number, by: number * by, factor), hint)
    for index, which in enumerate(["first", "second"]):
        hint = f"The {which} value has the wrong sign. Which way is positive here?"
        yield Mistake("wrong sign", then(negating(index)), hint)
    if "dt" in (names := parameters(reference)):
        yield Mistake(
            "forgot dt",
            lambda *given: reference(**dict(zip(names, given, strict=False)) | {"dt": 1}),
            "Your answer is the one for a step of 1 s, whatever `dt` is.",
        )
    for digits in range(6):
        hint = (
            "That is the right answer, rounded. Keep every digit, or the small errors would add up."
        )
        yield Mistake("rounded", each(round, digits), hint)


def negating(index: int) -> Callable[[Any], Any]:
    """A function that flips the sign of one of several results."""
    return lambda result: [-item if n == index else item for n, item in enumerate(result)]


def wrong_kind(exercise: Exercise, calls: Calls) -> tuple[str, str] | None:
    """One number where two are due, text for a number, a tuple for a Vec, and so on."""
    for given, got in calls:
        expected = exercise.reference(*fresh(given))
        if got is not None and expected is not None and not alike(got, expected):
            hint = f"This needs to return {kind(expected)}. Yours returned {kind(got)}."
            return "wrong kind of result", f"{hint} {how_to_give(exercise, got, expected)}".strip()
    return None


def how_to_give(exercise: Exercise, got: Any, expected: Any) -> str:
    """The usual way from one kind of result to the other, if there is one."""
    if type(expected) is tuple and type(got) in (tuple, list) and len(got) == len(expected):
        got, expected = next(pair for pair in zip(got, expected, strict=True) if not alike(*pair))
    elif type(expected) is tuple and 1 < len(expected) <= 4 and isinstance(got, Real | Vec):
        names = [name for name, _ in exercise.parts]
        which = f"the {' and then the '.join(names)}" if names else "them"
        return f"Put {which} after one `return`, with a comma between."
    if callable(got):
        return "Return a value. If you mean to call a function, put round brackets after its name."
    if isinstance(expected, Vec) and is_row(got) and len(got) == 2:
        return "Write `Vec(x, y)`, not `(x, y)`."
    if isinstance(expected, Vec) and isinstance(got, Real):
        return "A number has no direction. Add or scale whole Vecs, or make one with `Vec(x, y)`."
    if isinstance(got, list) and len(got) == 1 and alike(got[0], expected):
        return "Square brackets make a list, so return what is inside them."
    if isinstance(expected, str) and type(got) is tuple:
        return "Commas keep things apart, in a tuple. To join pieces of text into one, use `+`."
    if isinstance(expected, str) and isinstance(got, list):
        return '`"".join(pieces)` makes one text of a list. `"\\n".join` makes it lines.'
    for name in getattr(got, "_fields", ()):
        if not isinstance(got, Vec) and same(getattr(got, name), expected, 1e-6, 1e-9):
            return f"You need only its `.{name}`."
    if isinstance(got, str) and isinstance(expected, Real):
        return "Return the value itself, with no quotes, words or units."
    return ""


def alike(got: Any, expected: Any) -> bool:
    """Are these the same sort of thing, whatever the numbers in them?"""
    if type(expected) is tuple and len(expected) <= 4 and is_row(bare(got)):
        return len(got) == len(expected) and all(map(alike, got, expected))
    if kind(expected) in ("a list", "an array", "a tuple"):
        return is_row(bare(got))
    return kind(got) == kind(expected)


def always_the_same(reference: Function, calls: Calls) -> tuple[str, str] | None:
    """An answer that was worked out once and typed in."""
    if not calls:
        return None
    first_given, first = calls[0]
    expected = reference(*fresh(first_given))
    should_vary = any(not same(reference(*fresh(given)), expected, 0, 0) for given, _ in calls)
    if should_vary and all(same(got, first, 0, 0) for _, got in calls):
        hint = "Yours gave the same answer in every case tried, but the right answer varies."
        return "always the same answer", hint
    return None


def nearly_right(pairs: Sequence[tuple[Any, Any]]) -> tuple[str, str] | None:
    """Each (got, expected) is close, as when a constant has been typed in short."""
    if len(pairs) > 1 and all(same(got, expected, 0.005, 1e-9) for got, expected in pairs):
        hint = (
            "In every case tried, yours is within half a percent, but it must be closer "
            "still. Use the exercise's own numbers and formula, with all their digits."
        )
        return "nearly right", hint
    return None


def parameters(function: Function) -> list[str]:
    """The names of a function's parameters; none if it is built in and does not say."""
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:
        return []
