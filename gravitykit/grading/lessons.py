"""How far one student has got in one lesson: what its checks showed, and what they answered."""

import json
import re
from functools import cache
from typing import NamedTuple

from gravitykit.course.carried import KEY, carried_by, packed
from gravitykit.course.copies import lesson_copy
from gravitykit.course.names import names_in
from gravitykit.course.notebook import NotebookCell, cells_of, read_notebook, title_of
from gravitykit.course.questions import Question, asked_in
from gravitykit.course.statements import behind, split
from gravitykit.course.syllabus import Course
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json, code_cell
from gravitykit.grading.results import UNATTEMPTED, Result, make_job


class Lesson(NamedTuple):
    name: str  # its file's, without .ipynb
    label: str  # what follows the word "lesson"
    title: str
    checks: dict[str, str]  # each function that a student writes, and the line that checks it
    blank: str  # its code, as it is handed out
    questions: list[Question]
    files: dict[str, bytes]  # what its checks need beside them


class Standing(NamedTuple):
    """How one exercise or question went."""

    is_right: bool
    mistake: str = ""


@cache
def lessons(course: Course) -> list[Lesson]:
    """The course's lessons in order, and then those of ours that it leaves out."""
    found = []
    for entry in course.known:
        notebook = read_notebook(entry.path)
        # The page for teachers has only outlines, which are students' copies already.
        copy = notebook if carried_by(notebook) else lesson_copy(notebook, entry.name)
        found.append(lesson_of(copy, entry.label))
    return found


def lesson_of(copy: Json, label: str = "") -> Lesson:
    """The lesson that a student's copy says it is."""
    cells, carried = cells_of(copy), carried_by(copy)
    assert carried
    checks = {name: str(answer["check"]) for name, answer in carried.answers.items()}
    blank = plain("\n".join(cell.source for cell in cells if cell.is_code))
    carrier = json.dumps({"cells": [], "metadata": {KEY: packed(carried)}}).encode()
    files = {"lesson.ipynb": carrier} if carried.exercises else {}
    name = carried.lesson
    return Lesson(
        name, label or name, title_of(cells) or name, checks, blank, asked_in(copy), files
    )


def plain(code: str) -> str:
    """Code without the wording of its stubs."""
    return re.sub(r"NotImplementedError\(.*", "", code)


def lesson_in(file: str, notebook: Json, known: list[Lesson]) -> Lesson | None:
    """Which lesson a notebook is: the one that it says, or else by its title or its file's name."""
    if carried := carried_by(notebook):
        return next((each for each in known if each.name == carried.lesson), None)
    titled = [each for each in known if each.title == title_of(cells_of(notebook))]
    named = [each for each in titled or known if each.name.lower() in file.lower()]
    return max(named or titled[:1], key=lambda each: len(each.name), default=None)


def as_saved(lesson: Lesson, cells: list[NotebookCell]) -> dict[str, Standing]:
    """What the student's own checks last showed. A ✓ stands, whatever they tried afterwards."""
    standings: dict[str, Standing] = {}
    for cell in sorted(cells, key=lambda cell: cell.ran or 0):
        for verdict in cell.verdicts:
            name, is_right = verdict["name"], verdict["mark"] == "✓"
            if name in lesson.checks and verdict["mark"] != "○":
                standings[name] = better(
                    standings.get(name), Standing(is_right, verdict["mistake"])
                )
    return standings


def better(earlier: Standing | None, later: Standing) -> Standing:
    return earlier if earlier and earlier.is_right else later


def job_for(
    lesson: Lesson, cells: list[NotebookCell], files: dict[str, bytes], seconds: float
) -> Json | None:
    """A job to check what they have written but have no ✓ for. Only the code behind it is run."""
    passed = {name for name, standing in as_saved(lesson, cells).items() if standing.is_right}
    if passed == lesson.checks.keys():
        return None
    code = [each for n, cell in enumerate(cells) if cell.is_code for each in split(cell.source, n)]
    own = [each for each in code if not (each.is_stub or plain(each.source) in lesson.blank)]
    spoilt = [each for each in own if each.error]
    names = [
        name
        for name in lesson.checks
        if name not in passed
        and any(name in each.binds or each.source.startswith(f"def {name}") for each in own)
    ]
    if not names:
        return None
    used = {word for name in names for word in names_in(lesson.checks[name]).uses}
    needed = {*behind(used, code), *spoilt}
    kept = [NotebookCell(True, each.source) for each in code if each in needed or each.is_import]
    sources = ["from gravitykit import check, keep"]
    sources += [f"### BEGIN SOLUTION\ndef {name}(): return 0\n### END SOLUTION" for name in names]
    sources += [f"# {name}\nassert {lesson.checks[name]}" for name in names]
    hack = Hack(lesson.name, {"cells": [*map(code_cell, sources)], "metadata": {}})
    return make_job(hack, kept, files | lesson.files, seconds)


def as_examined(result: Result) -> dict[str, Standing]:
    attempts = [mark for mark in result.marks if mark.verdict.mistake not in UNATTEMPTED]
    return {m.title: Standing(m.passed, "" if m.passed else m.verdict.mistake) for m in attempts}
