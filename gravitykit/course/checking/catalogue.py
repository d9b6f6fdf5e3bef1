"""Finding an exercise by name. Each module of checks lists its own in `EXERCISES`."""

import importlib
import re
from functools import cache
from pathlib import Path

from gravitykit.course.checking.exercise import Exercise
from gravitykit.folders import check_folders

DECLARATION = re.compile(r'\bExercise\(\s*"([^"]+)"')


def plain(name: str) -> str:
    """A name without the differences that do not matter.

    >>> plain("Own_Platformer")
    'own-platformer'
    """
    return name.strip().lower().replace("_", "-")


def table_files() -> list[Path]:
    return [path for folder in check_folders() for path in sorted(folder.glob("[!_]*.py"))]


@cache
def declared() -> dict[str, str]:
    """Each exercise's name, and its module's. They are read, not run: some need numpy or a maze."""
    texts = {path.stem: path.read_text("utf-8") for path in table_files()}
    return {name: module for module, text in texts.items() for name in DECLARATION.findall(text)}


def table(module: str) -> list[Exercise]:
    """The exercises of one module, which is loaded now if it has not been."""
    return getattr(importlib.import_module(f"gravitykit.course.checks.{module}"), "EXERCISES", [])


@cache
def find(name: str) -> Exercise | None:
    """The exercise with this name, if there is one. Only its own table is loaded."""
    modules = [module for known, module in declared().items() if plain(known) == plain(name)]
    exercises = (exercise for module in modules for exercise in table(module))
    return next((exercise for exercise in exercises if plain(exercise.name) == plain(name)), None)


def by_module() -> dict[str, list[Exercise]]:
    """Every table, all loaded."""
    return {path.stem: table(path.stem) for path in table_files()}


def catalogue() -> dict[str, Exercise]:
    """Every exercise, by its plain name."""
    return {plain(exercise.name): exercise for group in by_module().values() for exercise in group}
