"""What a student's copy of a lesson carries in its metadata, out of sight.

So one file is the whole lesson, however it reaches the student. It is packed only so that nobody
reads an answer by accident: a student who digs can find it, as they can the course's own checks.
"""

import base64
import json
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.course.notebook import Json, inside, named_notebook, read_notebook

KEY = "gravitykit_lesson"


class Carried(NamedTuple):
    """Each table is by name. Only a teacher's own lesson has exercises and questions here."""

    lesson: str  # its name, which stays the same when the file is renamed
    answers: dict[str, Json]  # for the ladder: see ladder/answer.py
    exercises: dict[str, str]  # code that sets EXERCISE
    questions: dict[str, Json]  # as in lessons/questions/


def packed(carried: Carried) -> Json:
    """The value for KEY in a notebook's metadata."""
    text = json.dumps(carried._asdict())
    return {"version": 1, "packed": base64.b64encode(text.encode()).decode()}


def carried_by(notebook: Json) -> Carried | None:
    """None for a hack, and for any other notebook that is not a student's copy of a lesson."""
    with suppress(TypeError, ValueError):
        return Carried(**json.loads(base64.b64decode(inside(notebook, "metadata", KEY, "packed"))))
    return None


def copies_of(full_name: str) -> Iterator[Carried]:
    """The copies in this folder of the lesson in "lesson/name", with the running one first."""
    lesson, slash, _ = full_name.partition("/")
    likely = [named_notebook(), Path(f"{lesson}.ipynb")]
    for path in dict.fromkeys([*likely, *sorted(Path().glob("*.ipynb"))]) if slash else []:
        with suppress(ValueError):
            if (carried := carried_by(read_notebook(path))) and carried.lesson == lesson:
                yield carried


def own_exercise(full_name: str) -> Any:
    """The Exercise that "my-springs/spring_force" stands for, or None.

    It is made afresh, away from the student's variables. Only their NAME is passed in, for `given`.
    """
    for carried in copies_of(full_name):
        if code := carried.exercises.get(full_name):
            made = {"NAME": getattr(sys.modules["__main__"], "NAME", "")}
            file = f"<the check of {full_name}>"
            linecache.cache[file] = (0, None, code.splitlines(keepends=True), file)
            exec(compile(code, file, "exec"), made)
            return made["EXERCISE"]
    return None


def not_carried(full_name: str) -> str:
    """What to say when no notebook here carries it."""
    lesson = full_name.partition("/")[0]
    return (
        f"`{full_name}` belongs to the lesson {lesson}.ipynb, and no copy of it in this folder has "
        "it. Put the notebook that your teacher gave you here, and leave that name as it was."
    )
