"""The student's copy of a notebook: the teacher's edition without its answers or outputs."""

import copy
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.course.carried import KEY, Carried, carried_by, packed
from gravitykit.course.checking.given.sealing import seal_answers
from gravitykit.course.checking.given.setting import Setting
from gravitykit.course.class_file import IN_A_FOLDER, as_copy, course_in
from gravitykit.course.editions import STAMP, edition_of, stamped
from gravitykit.course.ladder.answer import answers_in, checks_in
from gravitykit.course.links import end_with, next_line, relink, titles_of, unlink_absent
from gravitykit.course.markers import refuse_misspelt, without_answers
from gravitykit.course.notebook import Json, read_notebook
from gravitykit.course.own_lesson import take_out
from gravitykit.course.syllabus import Course, Entry
from gravitykit.files.saving import save, save_new
from gravitykit.folders import course_folder


class Copies(NamedTuple):
    """What `copy_lessons` did."""

    added: list[Path]
    updated: list[Path]  # older editions that the student had never changed
    outdated: list[Path]  # older editions with work in them, which were left alone


def copy_lessons(folder: Path, course: Course | None = None) -> Copies:
    """Put a student's copy of each lesson in `folder`, but never in place of someone's work.

    The folder remembers its course, and with none given it stays with that one.
    """
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder to keep the lessons in.")
    solved = [entry.path for entry in course.lessons + course.hacks] if course else []
    if folder.resolve() in [course_folder("lessons"), *(path.resolve().parent for path in solved)]:
        raise ValueError(f"{folder} is the teacher's edition, with answers. Name another folder.")
    is_remembered, course = course is None, course or course_in(folder)
    titles = titles_of(course)
    # A folder's memory does not say where a teacher's own solved notebooks are.
    lessons = [each for each in course.lessons if not (is_remembered and each.is_own)]
    fresh = {each.file: edition_for(each, course, titles) for each in lessons}
    folder.mkdir(parents=True, exist_ok=True)
    if course.is_shipped:
        (folder / IN_A_FOLDER).unlink(missing_ok=True)
    elif not is_remembered:
        save(folder / IN_A_FOLDER, as_copy(course))
    done = Copies([], [], [])
    for file, notebook in fresh.items():
        hand_out(notebook, folder / file, done)
    return done


def edition_for(lesson: Entry, course: Course, titles: dict[str, str]) -> Any:
    """The student's copy of a lesson, with the links of this course."""
    notebook = read_notebook(lesson.path)
    try:
        notebook = lesson_copy(notebook, lesson.name)
    except ValueError as error:
        raise ValueError(f"{lesson.file}: {error}") from None
    end_with(notebook, next_line(course, lesson.name, titles))
    unlink_absent(notebook, course)
    return stamped(notebook)


def hand_out(fresh: Any, path: Path, done: Copies) -> None:
    """Write a stamped notebook where there is no work, and note in `done` what came of it."""
    if write_new(fresh, path):
        done.added.append(path)
        return
    edition, holds_work = edition_of(path)
    if edition is None:
        return
    is_writable = os.access(path, os.W_OK)
    if edition != fresh["metadata"][STAMP]:
        if is_writable and not holds_work:
            save(path, as_text(fresh))
            done.updated.append(path)
            return
        done.outdated.append(path)
    theirs = read_notebook(path)
    if is_writable and relink(theirs, fresh):
        save(path, json.dumps(theirs, indent=1, ensure_ascii=False) + "\n")


def write_new(notebook: Any, path: Path) -> bool:
    """Write a notebook, unless that file exists: it may hold someone's work."""
    return save_new(path, as_text(notebook))


def as_text(notebook: Any) -> str:
    """A notebook's file, laid out as Jupyter saves it."""
    import nbformat  # Slow to import, and missing from a browser, where handouts are made too.

    return str(nbformat.writes(nbformat.from_dict(notebook))) + "\n"  # type: ignore[no-untyped-call]


def lesson_copy(solved: Json, name: str) -> Json:
    """A student's copy of a lesson, which carries what the ladder, `check` and `ask` will need."""
    if carried_by(solved):
        raise ValueError("This is a student's copy. Give the solved notebook instead.")
    taken = take_out(solved, name)
    notebook = student_copy(taken.notebook)
    answers = answers_in(code_in(taken.notebook), checks_in(code_in(notebook)))
    plain = {name: answer._asdict() for name, answer in answers.items()}
    notebook["metadata"][KEY] = packed(Carried(name, plain, taken.exercises, taken.questions))
    pairs = zip(notebook["cells"], solved["cells"], strict=True)
    notebook["cells"] = [cell for cell, before in pairs if cell["source"] or not before["source"]]
    return dict(notebook)


def code_in(notebook: Json) -> list[str]:
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def student_copy(notebook: Any) -> Any:
    """A new notebook with stubs for solutions, and no hidden tests or outputs."""
    notebook = copy.deepcopy(notebook)
    notebook["metadata"].pop("widgets", None)
    exercise, setting = "An exercise", Setting(notebook["cells"])
    for number, cell in enumerate(notebook["cells"], start=1):
        refuse_misspelt(cell["source"], number)
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
            cell["source"] = without_answers(cell["source"], exercise)
        else:
            headings = re.findall(r"^#+ +(Exercise \d+)", cell["source"], re.MULTILINE)
            exercise = headings[-1] if headings else exercise
            cell["source"] = without_answers(cell["source"], None)
    seal_answers(notebook["cells"], setting)
    return notebook
