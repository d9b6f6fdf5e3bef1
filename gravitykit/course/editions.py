"""Telling whether a student has changed their copy of a lesson, and which edition it was."""

import hashlib
import json
from pathlib import Path
from typing import Any

from gravitykit.course.carried import KEY
from gravitykit.course.notebook import inside, read_notebook

STAMP = "gravitykit_edition"  # in a copy's metadata: the fingerprint that it had when it was made
NEXT = "gravitykit_next"  # in the metadata of the closing cell: the line that we put in it

# Version 1.0.0 did not stamp its copies. These are their fingerprints, by lesson.
UNSTAMPED: dict[str, str] = {
    "00": "292da8396e714cbd",
    "01": "05f08777049e71c9",
    "02": "f3651baa106800e5",
    "03": "abe4faf1f60f0869",
    "04": "125b3a4bf13a451e",
    "05": "f05f9641276aea3f",
    "06": "2039a0d95326db39",
    "07": "70f9931d8494eb6c",
    "08": "3cac16d65c5d26b3",
    "09": "5d0c7a8e6f36f54b",
    "10": "5042c7081d637d15",
    "11": "7d128a62a74fb4f9",
    "12": "aad8573f899af5c7",
    "13": "04858cd86826cf24",
    "14": "25097c3ba9c625ab",
    "15": "1984eba41961b985",
}


def is_next_cell(cell: Any) -> bool:
    """Is this our closing link, untouched? It changes with the class, within an edition."""
    return bool(cell.get("metadata", {}).get(NEXT) == cell["source"])


def fingerprint(notebook: Any) -> str:
    """A short hash of all that is typed in a notebook. Running and saving leave it alone."""
    cells = [(c["cell_type"], c["source"]) for c in notebook["cells"] if not is_next_cell(c)]
    typed = [cell for cell in cells if cell[1].strip()]  # running the last cell adds an empty one
    if carried := inside(notebook, "metadata", KEY):  # A mended hint makes a new edition too.
        typed.append((KEY, carried["packed"]))
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]


def stamped(notebook: Any) -> Any:
    notebook["metadata"][STAMP] = fingerprint(notebook)
    return notebook


def edition_of(path: Path) -> tuple[str | None, bool]:
    """The fingerprint that a copy began with, and whether it holds any work. None if unknown."""
    from gravitykit.course.answers import texts_in

    try:
        notebook = read_notebook(path)
        first = notebook["metadata"].get(STAMP) or UNSTAMPED.get(path.name[:2])
        return first, fingerprint(notebook) != first or bool(texts_in(notebook))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None, True
