"""Finding an exercise by name.

A lesson's module lists its own in `EXERCISES`. A hack's are each in a file: see stored.py.
"""

import importlib
import re
from functools import cache
from pathlib import Path

from gravitykit.course.carried import own_exercise
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.stored import Stored, read_exercise
from gravitykit.folders import check_folders, course_folder

DECLARATION = re.compile(r'\bExercise\(\s*"([^"]+)"')


def plain(name: str) -> str:
    """A name without the differences that do not matter.

    >>> plain("Own_Platformer")
    'own-platformer'
    """
    return name.strip().lower().replace("_", "-")


def files(pattern: str) -> list[Path]:
    return [path for folder in check_folders() for path in sorted(folder.glob(pattern))]


@cache
def declared() -> dict[str, Path]:
    """Each exercise's name, and its file. They are read, not run: some need numpy or a maze."""
    texts = {path: path.read_text("utf-8") for path in files("[!_]*.py")}
    found = {name: path for path, text in texts.items() for name in DECLARATION.findall(text)}
    return found | {path.stem: path for path in files("*.toml")}


def table(module: str) -> list[Exercise]:
    """The exercises of one module, which is loaded now if it has not been."""
    return getattr(importlib.import_module(f"gravitykit.course.checks.{module}"), "EXERCISES", [])


def find(name: str) -> Exercise | None:
    """The exercise with this name, if there is one. Only its own file is loaded."""
    if "/" in name:  # a teacher's own, which the student's copy of the lesson carries
        own: Exercise | None = own_exercise(name)
        return own
    known = next((each for each in declared() if plain(each) == plain(name)), None)
    return load(known) if known else None


@cache
def load(name: str) -> Exercise:
    path = declared()[name]
    if path.suffix == ".toml":
        return read_exercise(path)
    return next(exercise for exercise in table(path.stem) if exercise.name == name)


def for_any_case(exercise: Exercise) -> Exercise | None:
    """The exercise in a form that can judge other cases than its own, if this Python has one."""
    if exercise.judge or not isinstance(exercise.reference, Stored):
        return exercise
    try:
        return next(each for each in table(exercise.reference.home) if each.name == exercise.name)
    except (ImportError, PermissionError):
        return None


def hack_tables() -> dict[str, list[Exercise]]:
    """The hacks' exercises with their answers, by module."""
    paths = sorted((course_folder("exercises") / "answers").glob("[!_]*.py"))
    return {path.stem: table(path.stem) for path in paths}


def by_module() -> dict[str, list[Exercise]]:
    """Every table, all loaded."""
    return {path.stem: table(path.stem) for path in files("[!_]*.py")} | hack_tables()
