"""The student's copy of a notebook: the teacher's edition without its answers or outputs."""

import copy
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.course.editions import STAMP, edition_of, stamped
from gravitykit.course.notebook import read_notebook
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


def copy_lessons(folder: Path) -> Copies:
    """Put a student's copy of each lesson in `folder`, but never in place of someone's work."""
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder to keep the lessons in.")
    if folder.resolve() == course_folder("lessons"):
        raise ValueError(f"{folder} is the teacher's edition, with answers. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    done = Copies([], [], [])
    for lesson in sorted(course_folder("lessons").glob("*.ipynb")):
        path, fresh = folder / lesson.name, stamped(student_copy(read_notebook(lesson)))
        if write_new(fresh, path):
            done.added.append(path)
            continue
        edition, holds_work = edition_of(path)
        if edition in (None, fresh["metadata"][STAMP]):
            continue
        if holds_work or not os.access(path, os.W_OK):
            done.outdated.append(path)
        else:
            save(path, as_text(fresh))
            done.updated.append(path)
    return done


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
