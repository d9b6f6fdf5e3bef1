"""What an exercise is: a right answer, some cases, and the wrong answers we know about."""

from __future__ import annotations  # Shift-Tab then shows the types as briefly as they are written

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

Function = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that you expect, for an Exercise's `mistakes`.

    name: a few words, by which a teacher's summary counts it across a class.
    function: the wrong answer. It matches a student's that gives the same result on every case.
    hint: what that student is told. Put code in `backticks`.

        Mistake("no square", lambda mass, speed: mass * speed / 2, "Is a square missing?")
    """

    name: str
    function: Function
    hint: str


@dataclass(frozen=True)
class Oversight(Mistake):
    """Matches any answer that is wrong only where `when(*case)` is true, as `function` is."""

    when: Function


@dataclass(frozen=True)
class Exercise:
    """An exercise of your own, for `check(function, exercise)`.

        Exercise("double", lambda x: 2 * x, [1, 0, -2.5])

    name: what it is called.
    reference: a right answer. Students are shown its parameter names.
    cases: tuples of arguments, easiest first. Anything but a plain tuple is one argument.

    The rest may be left out.
    random_case: `random_case(dice)` makes up one more case, from a seeded `random.Random`.
        20 of them are tried after `cases`, and they are the same each time.
    mistakes: the wrong answers that you expect, each a Mistake.
    tolerance, margin: how far off a number may be, as a fraction of the right one (1e-6) and
        as an amount in its own units (1e-9). Either is enough.
    hint, success: shown for a wrong answer that is not recognised, and for a right one.
    parts: for a function that returns several values, a (name, hint) for each. Where only some
        are wrong, they are named, and their hints take the place of `hint`.
    measure: `measure(function, *case)` gives the value to compare, in place of the function's
        own result. `label.format(*case)` tells the student what that value is.
    judge: for work with many right answers. `judge(function, *case)` returns None if all is
        well, a sentence saying what went wrong, or that sentence and one of the `mistakes`.
        After those may come what it saw and what it wanted, for `picture` to draw.
    picture: `picture(answer, *case)` gives a Picture of one answer. The case that fails is drawn
        with the student's answer over the right one.
    curve: `curve(function)` gives x and y values to plot, and `axes` labels them.
    """

    name: str
    reference: Function
    cases: Sequence[Any]
    _: KW_ONLY
    random_case: Function | None = None
    mistakes: Sequence[Mistake] = ()
    tolerance: float = 1e-6
    margin: float = 1e-9
    hint: str = ""
    success: str = ""
    parts: Sequence[tuple[str, str]] = ()
    measure: Function | None = None
    label: str = ""
    judge: Function | None = None
    picture: Function | None = None
    curve: Function | None = None
    axes: tuple[str, str] = ("time (s)", "height (m)")

    def __post_init__(self) -> None:
        if not callable(self.reference):
            raise TypeError(f"The reference of {self.name!r} must be a function.")
        if len(self.cases) == 0:
            raise ValueError(f"{self.name!r} needs at least one case, or anything would pass.")
        if self.measure and self.judge:
            raise ValueError(f"Give {self.name!r} a measure or a judge, not both.")
