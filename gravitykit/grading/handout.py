"""The roles of a teacher's cells, in nbgrader's terms, and the copy that students get."""

import copy
import json
import re
from typing import Any

from gravitykit.course.copies import student_copy
from gravitykit.course.markers import refuse_misspelt, solution_lines

NAME_CELL = 'NAME = ""  # Type your full name between the quotes.'
NAME_LINE = re.compile(
    r"^[ \t#*_]*(?:NAME *=|(?i:(?:student|your|my|full)[_ ]?name *=|(?:\w+ )?name[*_]*:))(.*)",
    re.MULTILINE,
)
MARK_SCHEME = re.compile(r"^.*BEGIN MARK SCHEME(?s:.*?)END MARK SCHEME.*\n?", re.MULTILINE)
POINTS = re.compile(r"\((\d+(?:\.\d+)?) points?\b")

Json = dict[str, Any]


def role(cell: Json) -> Json:
    """A cell's nbgrader metadata."""
    return dict(cell["metadata"].get("nbgrader", {}))


def prose_above(cells: list[Json], number: int) -> str:
    """The nearest Markdown above a cell that is no answer."""
    markdown = [cell for cell in cells[:number] if cell["cell_type"] == "markdown"]
    return next((c["source"] for c in reversed(markdown) if not role(c).get("solution")), "")


def give_role(cell: Json, name: str, *, solution: bool, points: float | None) -> None:
    """Make a cell a solution, a test (with points), or a written question (both)."""
    marks = {"grade": False} if points is None else {"grade": True, "points": points}
    flags = {"solution": solution, "locked": not solution, "task": False}
    cell["metadata"]["nbgrader"] = {"schema_version": 3, "grade_id": name} | marks | flags


def infer_roles(cells: list[Json]) -> None:
    """Give roles to cells that have only markers. `(3 points)` sets points.

    In a notebook made for nbgrader, its metadata alone says which cells are tests.
    """
    if any(role(cell).get("grade") for cell in cells):
        return
    for number, cell in enumerate(cells):
        source, is_code = cell["source"], cell["cell_type"] == "code"
        solution = bool(solution_lines(source))
        checks = re.search(r"^(assert\b|check\(|#+ *BEGIN HIDDEN TESTS)", source, re.MULTILINE)
        test = is_code and bool(checks) and not solution
        if (solution or test) and not role(cell).get("solution"):
            stated = POINTS.search(source if test else prose_above(cells, number))
            points = None if solution and is_code else float(stated[1]) if stated else 1
            give_role(cell, f"cell-{number + 1}", solution=solution, points=points)


def without_answers(solved: Json) -> Json:
    """The student's copy, cell for cell. As in nbgrader, a solution with no markers is emptied."""
    notebook = copy.deepcopy(solved)
    for number, cell in enumerate(notebook["cells"], start=1):
        refuse_misspelt(cell["source"], number)  # before the cell may be emptied
        cell["source"] = MARK_SCHEME.sub("", cell["source"])
        if role(cell).get("solution"):
            cell.pop("attachments", None)
            if not solution_lines(cell["source"]):
                cell["source"] = "### BEGIN SOLUTION\n### END SOLUTION"
    return dict(student_copy(notebook))


def with_name_cell(notebook: Json) -> Json:
    """The notebook with a place for the student's name, if it had none."""
    if any(NAME_LINE.search(cell["source"]) for cell in notebook["cells"]):
        return notebook
    has_ids = notebook.get("nbformat_minor", 0) >= 5
    name = code_cell(NAME_CELL) | ({"id": "your-name"} if has_ids else {})
    return notebook | {"cells": [name, *notebook["cells"]]}


def code_cell(source: str) -> Json:
    empty: Json = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source} | empty


def notebook_text(notebook: Json) -> str:
    """A notebook as Jupyter saves it."""
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    return (
        json.dumps(notebook | {"cells": cells}, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    )
