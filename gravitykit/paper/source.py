"""A lesson or a hack, with each cell as it was solved and as a student gets it."""

from dataclasses import dataclass
from pathlib import Path

from gravitykit.course.class_file import shipped_course
from gravitykit.course.copies import lesson_copy
from gravitykit.course.editions import STAMP
from gravitykit.course.markers import MARKER
from gravitykit.course.notebook import Json, cells_of, read_notebook, title_of
from gravitykit.course.own_lesson import take_out
from gravitykit.course.questions import Question, asked_in
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import role, without_answers
from gravitykit.grading.proofreading import leaks
from gravitykit.safety.errors import suggest


@dataclass(frozen=True)
class Source:
    path: Path
    title: str
    solved: list[Json]
    blank: list[Json]  # the same cells, without their answers
    questions: dict[str, Question]  # by the name that `ask` is given


def locate(typed: str) -> Path:
    """One of ours by its name or number, or else a file. So a student's copy is never guessed."""
    course, path = shipped_course(), Path(typed).expanduser()
    name = typed.strip().lower().replace("_", "-")
    for entry in course.lessons + course.hacks:
        if name in (entry.name, entry.label, entry.label.zfill(2)):
            return entry.path
    for candidate in (path, Path(f"{path}.ipynb")):
        if candidate.is_file():
            return candidate
    names = [entry.name for entry in course.lessons + course.hacks]
    advice = suggest(path.stem, names, most_listed=0) or "Try a lesson's number, such as 4."
    raise ValueError(f"There is no lesson, hack or notebook called {typed}. {advice}")


def read_source(path: Path) -> Source:
    """Raises ValueError for a notebook in which the answers cannot be told from the rest."""
    notebook = read_notebook(path)
    if STAMP in notebook["metadata"] and not markers_in(notebook):
        raise ValueError(
            f"{path.name} is a student's copy, so any answers in it would be printed. "
            "Give the solved notebook, or just the name of one of ours."
        )
    return of_hack(Hack(path.stem, notebook, path)) if is_hack(notebook) else of_lesson(path)


def of_lesson(path: Path) -> Source:
    notebook = read_notebook(path)
    questions = asked_in(lesson_copy(notebook, path.stem))
    return source_of(take_out(notebook, path.stem).notebook, path, questions)


def of_hack(hack: Hack) -> Source:
    if found := leaks(hack):
        raise ValueError(f"{hack.name} would put an answer on paper. {found[0]}")
    return source_of(hack.notebook, hack.path or Path(hack.name), asked_in(hack.handout))


def source_of(solved: Json, path: Path, questions: list[Question]) -> Source:
    blank = without_answers(solved)
    title = title_of(cells_of(blank)) or path.stem
    return Source(path, title, solved["cells"], blank["cells"], {q.name: q for q in questions})


def is_hack(notebook: Json) -> bool:
    is_graded = any(role(cell).get("grade") for cell in notebook["cells"])
    return is_graded or any(kind.startswith("HIDDEN") for kind in markers_in(notebook))


def markers_in(notebook: Json) -> set[str]:
    lines = (line for cell in notebook["cells"] for line in cell["source"].upper().split("\n"))
    return {marker[2] for marker in map(MARKER.match, lines) if marker}
