"""Exercises that are judged by stored values, so that their answers need not be handed out.

A hack is marked, and students can read every file that their Python can. So its exercises, with
their right and wrong answers, stay in exercises/answers/. What students get is a file for each in
exercises/checks/, with what those answers gave on the visible cases. `storing.py` writes them.
"""

import importlib
import inspect
import tomllib
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.trial import Fault, Trial
from gravitykit.course.checking.values import same
from gravitykit.physics.vector import Vec

Case = tuple[Any, ...]

PLAIN = ["tolerance", "margin", "hint", "success", "label", "axes"]  # of an Exercise's fields
NAMED = ["measure", "judge", "picture", "curve"]  # its functions, as "module.function"


class NotStored(LookupError):
    """Nobody wrote down what the function gives for these arguments."""


class Stored:
    """Stands for a function, of which only some results are known.

    values: for each of the `cases`, what the exercise compares, or a Fault.
    calls: (arguments, result) of the function itself, for the general hints.
    home: the module of exercises/answers/ that has the function.
    """

    def __init__(
        self,
        cases: Sequence[Case],
        values: Sequence[Any],
        *,
        parameters: Sequence[str] = (),
        calls: Sequence[tuple[Case, Any]] = (),
        curve: Any = None,
        home: str = "",
    ) -> None:
        self.cases, self.values, self.calls = cases, values, calls
        self.curve, self.home = curve, home
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        self.__signature__ = inspect.Signature([inspect.Parameter(n, kind) for n in parameters])

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        given = self.__signature__.bind(*arguments, **keywords).args
        for known, result in self.calls:
            if same(given, known, 1e-7, 1e-9):
                return result
        raise NotStored(given)

    def trial(self, case: Case) -> Trial:
        """What happened when the function met this case."""
        if case not in self.cases:
            return Trial(fault=Fault("not stored", ""))
        value = self.values[self.cases.index(case)]
        return Trial(fault=value) if isinstance(value, Fault) else Trial(value, last_result=value)


def read_exercise(path: Path) -> Exercise:
    """The exercise in a file that `storing.py` wrote."""
    table = tomllib.loads(path.read_text("utf-8"))
    fixed, drawn, right = literal(table["cases"]), literal(table["random_cases"]), table["right"]
    reference = Stored(
        fixed + drawn,
        literal(right["values"]),
        parameters=table["parameters"],
        calls=literal(right["calls"]),
        curve=literal(right["curve"]),
        home=table["home"],
    )
    mistakes = [
        Mistake(each["name"], Stored(fixed + drawn, literal(each["values"])), each["hint"])
        for each in table.get("mistake", [])
    ]
    fields = {name: table[name] for name in PLAIN}
    for name in (name for name in NAMED if name in table):
        module, function = table[name].split(".")
        fields[name] = vars(importlib.import_module(f"gravitykit.course.checks.{module}"))[function]
    in_turn = cycle(drawn)  # Each check draws them all.
    random_case = (lambda dice: next(in_turn)) if drawn else None
    return Exercise(
        path.stem, reference, fixed, random_case=random_case, mistakes=mistakes, **fields
    )


def literal(text: str) -> Any:
    """Values are stored as Python writes them, since TOML has no tuple, Vec or None."""
    return eval(text, {"__builtins__": {}, "Vec": Vec, "Fault": Fault})
