"""Reading a notebook, for every part of gravitykit. A script counts as a notebook of one cell."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.files.text import ReadError, decode, read_text

Json = dict[str, Any]

MOST_BYTES = 100_000_000  # of a notebook, with all its outputs
MOST_CODE = 500_000  # characters
NOT_A_NOTEBOOK = "This is not a notebook or a Python file. Ask for the .ipynb file."
SHOWN_VERDICT = re.compile(r"([✓✗○]) (\S+) is (?:right|not right yet|not written yet)\.")


class NotebookCell(NamedTuple):
    """One cell, as plain data. Only its source can earn a mark."""

    is_code: bool
    source: str
    labels: Sequence[str] = ()  # its ids, which tell which cell of the handout it is
    ran: int | None = None  # the number beside it, which says when it was last run
    verdicts: Sequence[dict[str, Any]] = ()  # what `check` last showed under it


def read_cells(data: bytes, name: str, answers: Sequence[str] = ()) -> list[NotebookCell]:
    """Read a file by what is in it, whatever it is called. Raises ValueError with a reason."""
    if not data.strip():
        raise ValueError("The file is empty.")
    text = decode(data).text.replace("\r\n", "\n").replace("\r", "\n")
    defines = answers and re.search(rf"(?m)^\s*(def +)?({'|'.join(answers)}) *[(=]", text)
    if text.lstrip().startswith("{") and ('"cells"' in text or ".ipynb" in name.lower()):
        cells = cells_of(parse_notebook(text))
    elif not text or "\0" in text or text.lstrip().startswith(("<", "%PDF", "{\\rtf")):
        raise ValueError(NOT_A_NOTEBOOK)
    elif name.lower().endswith(".py") or defines:
        cells = [NotebookCell(True, text)]
    else:
        raise ValueError(NOT_A_NOTEBOOK)
    if sum(len(cell.source) for cell in cells if cell.is_code) > MOST_CODE:
        raise ValueError(f"The file has more than {MOST_CODE:,} characters of code.")
    return cells


def read_notebook(path: Path) -> Json:
    """The notebook in a file, as `parse_notebook` gives it. Raises ReadError with a reason."""
    text = read_text(path, MOST_BYTES)
    try:
        return parse_notebook(text)
    except ValueError:
        raise ReadError(
            f"{path.name} is not a Jupyter notebook, or not a whole notebook."
        ) from None


def named_notebook() -> Path:
    """The notebook that this kernel was started for, if Jupyter said. It may since be renamed."""
    return Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)


def parse_notebook(text: str) -> Json:
    """A notebook in which each cell has a type, metadata, and its source as one text.

    This reads plain JSON, since nbformat is missing from a browser, and refuses a notebook whose
    metadata an editor has stripped.
    """
    try:
        notebook = json.loads(text, strict=False)
        cells = [tidy_cell(cell) for cell in notebook["cells"]]
        return {**notebook, "metadata": as_table(notebook.get("metadata")), "cells": cells}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError("The notebook is damaged or cut short. Ask for it again.") from None


def tidy_cell(cell: Json) -> Json:
    # JSON can hold half of an emoji, which no file can.
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    return cell | {
        "cell_type": cell.get("cell_type", "raw"),
        "metadata": as_table(cell.get("metadata")),
        "source": source.replace("\r\n", "\n"),
    }


def as_table(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def cells_of(notebook: Json) -> list[NotebookCell]:
    """What matters in each cell of a notebook that has been read."""
    return [cell_of(cell) for cell in notebook["cells"]]


def cell_of(cell: Json) -> NotebookCell:
    ids = [cell.get("id"), inside(cell, "metadata", "nbgrader", "grade_id")]
    count, outputs = cell.get("execution_count"), cell.get("outputs")
    return NotebookCell(
        cell["cell_type"] == "code",
        cell["source"],
        [label for label in ids if label and isinstance(label, str)],
        count if isinstance(count, int) else None,
        [*filter(None, map(verdict_in, outputs))] if isinstance(outputs, list) else [],
    )


def verdict_in(output: Any) -> dict[str, Any] | None:
    """The function, mark and mistake that one saved output shows. Old copies name no mistake."""
    with suppress(TypeError):
        if shown := SHOWN_VERDICT.match("".join(inside(output, "data", "text/plain"))):
            mistake = inside(output, "metadata", "gravitykit", "mistake")
            return {"name": shown[2], "mark": shown[1], "mistake": str(mistake or "")[:200]}
    return None


def inside(value: Any, *keys: str) -> Any:
    """`value[key][key]`, or None if a damaged notebook has no such thing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def title_of(cells: list[NotebookCell]) -> str:
    """The first main heading."""
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    heading = re.search(r"(?m)^# +(.+)", text)
    return heading[1].strip()[:200] if heading else ""
