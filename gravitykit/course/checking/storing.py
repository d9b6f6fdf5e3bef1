"""Writes the files that `stored.py` reads. After changing anything in exercises/answers/, run

python -m gravitykit.course.checking.storing
"""

from contextlib import suppress
from functools import wraps
from numbers import Real
from typing import Any

import tomlkit

from gravitykit.course.checking.catalogue import hack_tables
from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.general_hints import parameters, wrong_versions
from gravitykit.course.checking.stored import NAMED, PLAIN, Case
from gravitykit.course.checking.trial import Fault, Trial
from gravitykit.course.checking.values import bare
from gravitykit.folders import course_folder
from gravitykit.physics.vector import Vec

HEADING = "# Written by gravitykit/course/checking/storing.py. Do not change it by hand.\n"
PATIENCE = 60  # seconds


def stored_text(exercise: Exercise, home: str) -> str:
    """All that students need of an exercise: its cases, its words, and what each answer gave."""
    comparison, fixed = Comparison(exercise, PATIENCE), len(exercise.cases)
    table: dict[str, Any] = {"home": home, "parameters": parameters(exercise.reference)}
    table |= {name: getattr(exercise, name) for name in PLAIN}
    for name in NAMED:
        if function := getattr(exercise, name):
            table[name] = f"{function.__module__.rpartition('.')[2]}.{function.__name__}"
    table["cases"] = written(comparison.cases[:fixed], digits=17)
    table["random_cases"] = written(comparison.cases[fixed:], digits=17)
    curve = comparison.curve(exercise.reference)
    table["right"] = {
        "values": written([*map(outcome, comparison.right)]),
        "calls": written(calls_of(comparison)),
        "curve": written(curve and curve["right"]),
    }
    table["mistake"] = [
        {
            "name": mistake.name,
            "hint": mistake.hint,
            "values": written(
                [outcome(comparison.attempt(mistake.function, case)) for case in comparison.cases]
            ),
        }
        for mistake in exercise.mistakes
    ]
    return HEADING + tomlkit.dumps(table)


def outcome(trial: Trial) -> Any:
    """What is compared. Of a fault, that is its kind and not the line of code that it quotes."""
    if trial.fault:
        return Fault(trial.fault.name, "", "", trial.fault.cause)
    is_finding = type(trial.value) is tuple and isinstance(trial.value[0], str)
    return trial.value[0] if is_finding else trial.value


def calls_of(comparison: Comparison) -> list[tuple[Case, Any]]:
    """What the general hints will ask of the reference, where its results are numbers or Vecs."""
    calls, reference = {}, comparison.exercise.reference

    @wraps(reference)
    def noting(*arguments: Any, **keywords: Any) -> Any:
        result = reference(*arguments, **keywords)
        if isinstance(result, Real | Vec):
            calls[(*arguments, *keywords.values())] = result
        return result

    for trial in [] if comparison.exercise.judge else comparison.right:
        for given, _ in trial.calls:
            for mistake in wrong_versions(noting):
                with suppress(Exception):  # a mistake that makes no sense for this exercise
                    mistake.function(*given)
    return list(calls.items())


def written(value: Any, digits: int = 10) -> str:
    """A value as Python that `stored.literal` can read.

    >>> written([(1 / 3,), Vec(0.5, 2), {"a": None}], digits=3)
    "[(0.333,), Vec(0.5, 2), {'a': None}]"
    """
    value = bare(value)
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k!r}: {written(v, digits)}" for k, v in value.items()) + "}"
    if not isinstance(value, tuple | list):
        return repr(value)
    items = ", ".join(written(item, digits) for item in value)
    if isinstance(value, Vec | Fault):
        return f"{type(value).__name__}({items})"
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def main() -> None:
    folder = course_folder("exercises") / "checks"
    for path in folder.glob("*.toml"):
        path.unlink()
    for home, exercises in hack_tables().items():
        for exercise in exercises:
            text = stored_text(exercise, home)
            (folder / f"{exercise.name}.toml").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
