"""The questions that `ask` puts. Each lesson declares its own in lessons/questions/NN.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.class_file import shipped_course
from gravitykit.folders import course_folder


class Choice(NamedTuple):
    """A possible answer, and what to say to a student who gives it."""

    text: str
    reply: str
    misconception: str = ""  # the belief behind a wrong choice, for the teacher

    @property
    def right(self) -> bool:
        return not self.misconception


class Question(NamedTuple):
    name: str
    lesson: str  # its name
    text: str
    choices: tuple[Choice, ...]


def tables() -> list[Path]:
    return sorted((course_folder("lessons") / "questions").glob("*.toml"))


@cache
def questions_in(table: Path) -> list[Question]:
    named = (name for name in shipped_course().names if name.startswith(f"{table.stem}-"))
    lesson = next(named, table.stem)
    return [
        Question(q["name"], lesson, q["text"], tuple(Choice(**c) for c in q["choice"]))
        for q in tomllib.loads(table.read_text("utf-8"))["question"]
    ]


def catalogue() -> dict[str, Question]:
    """Every question by its name, in the order of the course."""
    return {question.name: question for table in tables() for question in questions_in(table)}


def find(name: str) -> Question | None:
    """The question with this name. Only its own lesson's table is parsed."""
    likely = [table for table in tables() if name in table.read_text("utf-8")]
    return next((q for table in likely for q in questions_in(table) if q.name == name), None)
