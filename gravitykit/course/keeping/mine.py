"""`mine`: fetch what `keep` has kept."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, overload

from gravitykit.course.class_file import course_in
from gravitykit.course.keeping import engine_file
from gravitykit.course.keeping.engine_file import KeepError
from gravitykit.course.keeping.parts import MAZE, STAGES, Function
from gravitykit.course.keeping.stand_ins import stand_in
from gravitykit.safety.errors import suggest


@overload
def mine() -> dict[str, Function]: ...
@overload
def mine(name: str) -> Function: ...
def mine(name: str | None = None) -> dict[str, Function] | Function:
    """The stages that you have kept in my_engine.py, by name.

    Run a game on them with `Game(level).using(**mine())` or `play(stages=mine())`.
    The library does the rest, and a line says so if you have skipped any.

    With a name, as in `move = mine("move")`, you get that one function: yours if you
    have kept it, or else the library's.
    """
    kept = own_functions(engine_file.run(engine_file.read()))
    if name is not None:
        return one(name, kept)
    stages = {name: kept[name] for name in STAGES if name in kept}
    if not stages:
        print("You have kept no stage yet, so this runs on the library's.")
    elif missing := skipped(stages):
        print(standing_in(missing))
    return stages


def own_functions(names: dict[str, Any]) -> dict[str, Function]:
    """What the file defines, and does not just borrow from the library."""
    own = {}
    for name, value in names.items():
        if callable(value) and not getattr(value, "__module__", "").startswith("gravitykit"):
            own[name] = value
            with suppress(AttributeError, TypeError):  # `limit_fall = min` cannot be marked
                value.kept = True  # so that a maze passes over a platformer's stages
    return own


def one(name: str, kept: dict[str, Function]) -> Function:
    if not isinstance(name, str):
        raise KeepError('Give mine a name in quotes, as in mine("move"), or nothing at all.')
    if name in kept:
        return kept[name]
    function = stand_in(name)
    if function is None:
        raise KeepError(f"You have kept nothing called {name!r}. {suggest(name, [*kept, *STAGES])}")
    print(standing_in([name]))
    return function


def skipped(stages: dict[str, Function]) -> list[str]:
    """The stages of lessons before this one, or before the furthest with something kept."""
    lessons = course_in().lessons
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    # A copy, such as "04-bouncing (new edition)", starts with its lesson's name.
    named = [place for place, lesson in enumerate(lessons) if notebook.startswith(lesson.name)]
    this = max(named, key=lambda place: len(lessons[place].name), default=0)
    begun = [place for place, lesson in enumerate(lessons) if stages.keys() & lesson.keeps]
    earlier = [name for lesson in lessons[: max([this, *begun])] for name in lesson.keeps]
    # The physics track goes round the maze lessons.
    mazes_matter = MAZE.keys() & {*stages, *(lessons[this - 1].keeps if this else ())}
    wanted = [name for name in earlier if name in STAGES and (name not in MAZE or mazes_matter)]
    return [name for name in wanted if name not in stages]


def standing_in(names: list[str]) -> str:
    taught = {name: lesson.label for lesson in course_in().lessons for name in lesson.keeps}
    listed = [f"{name} (lesson {taught[name]})" if name in taught else name for name in names]
    return f"The library stands in for what you have not kept: {', '.join(listed)}."
