"""The questions that `ask` puts. Ours are in lessons/questions/, a teacher's in their lesson."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.carried import carried_by, copies_of, not_carried
from gravitykit.course.class_file import shipped_course
from gravitykit.course.notebook import Json
from gravitykit.folders import course_folder
from gravitykit.safety.errors import suggest

ASKING = re.compile(r"""(?m)^[^#\n]*\bask\(\s*["']([^"'\n]+)["']\s*,?\s*\)""")


class Choice(NamedTuple):
    """One possible answer to a Question.

    text: what the student can choose.
    reply: what they are told if they do.
    misconception: the belief behind a wrong choice, for the teacher. The right one has none.
    """

    text: str
    reply: str
    misconception: str = ""

    @property
    def right(self) -> bool:
        return not self.misconception


@dataclass(frozen=True)
class Question:
    """A question of your own, for `ask`.

        Question("heavy", "Which rock lands first?", [
            Choice("The heavy one", "It is also harder to move.", "heavier falls faster"),
            Choice("They land together", "The mass cancels."),
        ])

    name: what its column is called in `gravitykit progress`.
    text: the question. Put code in `backticks`.
    choices: two or more, of which just one has no misconception.
    """

    name: str
    text: str
    choices: Sequence[Choice]
    lesson: str = field(default="", kw_only=True)  # its name

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise ValueError(f"The question {self.name!r} {fault}")

    def _fault(self) -> str:
        choices = self.choices
        if not isinstance(choices, list | tuple) or not all(type(c) is Choice for c in choices):
            return 'needs a list of choices, each like Choice("its words", "your reply").'
        words = [self.name, self.text, *(w for each in choices for w in (each.text, each.reply))]
        if not all(isinstance(each, str) and each.strip() for each in words):
            return "needs words in quotes for its name and text, and for each choice and reply."
        if not all(isinstance(each.misconception, str) for each in choices):
            return "needs words in quotes for each misconception."
        if len({each.text.strip() for each in choices}) < max(2, len(choices)):
            return "needs two or more choices, with no two the same."
        if (count := sum(each.right for each in choices)) != 1:
            return (
                f"has {count or 'no'} right choices. Give every wrong choice a misconception, "
                "and the right one none."
            )
        return ""


def question_from(table: Json, lesson: str) -> Question:
    """The question in one table of a file in lessons/questions/."""
    choices = tuple(Choice(**each) for each in table["choice"])
    return Question(table["name"], table["text"], choices, lesson=lesson)


def as_table(question: Question) -> Json:
    choices = [choice._asdict() for choice in question.choices]
    return {"name": question.name, "text": question.text, "choice": choices}


def tables() -> list[Path]:
    return sorted((course_folder("lessons") / "questions").glob("*.toml"))


@cache
def questions_in(table: Path) -> list[Question]:
    named = (name for name in shipped_course().names if name.startswith(f"{table.stem}-"))
    lesson = next(named, table.stem)
    return [question_from(q, lesson) for q in tomllib.loads(table.read_text("utf-8"))["question"]]


def catalogue() -> dict[str, Question]:
    """Every question of ours by its name, in the order of the course."""
    return {question.name: question for table in tables() for question in questions_in(table)}


def find(name: str) -> Question | None:
    """The question with this name. Only its own lesson's table is parsed."""
    for carried in copies_of(name):
        if name in carried.questions:
            return question_from(carried.questions[name], carried.lesson)
    likely = [table for table in tables() if name in table.read_text("utf-8")]
    return next((q for table in likely for q in questions_in(table) if q.name == name), None)


def no_such_question(name: str) -> str:
    if "/" in name:
        return not_carried(name)
    return f"There is no question called {name!r}. {suggest(name, catalogue())}".strip()


def names_asked(notebook: Json) -> list[str]:
    """The name in each `ask("name")`."""
    code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    return [name for source in code for name in ASKING.findall(source)]


def asked_in(student_copy: Json) -> list[Question]:
    """The questions that a student's copy of a lesson puts: ours, and a teacher's own."""
    carried = carried_by(student_copy)
    own = carried.questions if carried else {}
    known = catalogue() | {name: question_from(own[name], name.rpartition("/")[0]) for name in own}
    names = dict.fromkeys([*names_asked(student_copy), *own])
    return [known[name] for name in names if name in known]
