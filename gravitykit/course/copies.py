"""The student's copy of a notebook: the teacher's edition without its answers or outputs."""

import copy
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.course.class_file import IN_A_FOLDER, as_copy, course_in
from gravitykit.course.editions import STAMP, edition_of, stamped
from gravitykit.course.links import end_with, next_line, relink, titles_of, unlink_absent
from gravitykit.course.notebook import read_notebook
from gravitykit.course.syllabus import Course, Entry
from gravitykit.files.saving import save, save_new
from gravitykit.folders import course_folder

# Forgiving, because a marker that went unnoticed would hand the answer out.
MARKER = re.compile(
    r"\s*(?:#+|=+|<!--)\s*(BEGIN|END)\s+(SOLUTION|HIDDEN\sTESTS)S?\b", re.IGNORECASE
)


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
        notebook = student_copy(notebook)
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


def student_copy(notebook: Any) -> Any:
    """A new notebook with stubs for solutions, and no hidden tests or outputs."""
    notebook = copy.deepcopy(notebook)
    notebook["metadata"].pop("widgets", None)
    exercise = "An exercise"
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"], cell["execution_count"] = [], None
            cell["source"] = without_answers(cell["source"], exercise)
        else:
            headings = re.findall(r"^#+ +(Exercise \d+)", cell["source"], re.MULTILINE)
            exercise = headings[-1] if headings else exercise
            cell["source"] = without_answers(cell["source"], None)
    return notebook


def without_answers(source: str, exercise: str | None) -> str:
    """One cell with its marked regions replaced. `exercise` is None for a cell of prose."""
    kept: list[str] = []
    region = None  # the kind of marked region we are in
    for line in source.split("\n"):
        marker = MARKER.match(line.upper())
        if not marker:
            if region is None:
                kept.append(line)
        elif marker[1] == "BEGIN" and region is None:
            region = marker[2]
            if region == "SOLUTION":
                kept += stub(line, kept, exercise)
        elif marker[1] == "END" and region == marker[2]:
            region = None
        else:
            raise ValueError(f"The marker {line.strip()!r} has no partner in its cell.")
    if region:
        raise ValueError(f"A cell has BEGIN {region} but no END {region}.")
    return "\n".join(kept)


def stub(marker: str, lines_above: list[str], exercise: str | None) -> list[str]:
    """The lines that stand in for one solution."""
    if exercise is None:
        return ["*Your answer here.*"]
    indent = marker[: len(marker) - len(marker.lstrip())]
    openings = [line for line in lines_above if re.match(r"\w", line)]
    function = re.match(r"(?:def|class) (\w+)", openings[-1]) if indent and openings else None
    if function is None:  # a raise outside a function would stop Run All
        return [f"{indent}# Your answer goes here."] + [f"{indent}pass"] * bool(indent)
    return [
        f"{indent}# Replace the next line with your answer.",
        f'{indent}raise NotImplementedError("{exercise} comes first: write {function[1]}.")',
    ]
