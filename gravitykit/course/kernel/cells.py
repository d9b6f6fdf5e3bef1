"""Finding the cell that makes a name. A kernel sees only what is run, so we read the saved file."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.course.names import names_in
from gravitykit.course.notebook import named_notebook, read_notebook
from gravitykit.safety.errors import nearest

LONGEST_QUOTE = 50  # characters of a cell's first line
RUN_ABOVE = "Run ▸ Run All Above Selected Cell"


class CodeCell(NamedTuple):
    """One cell of code, as it was saved or run."""

    source: str
    id: str | None = None  # the site's kernel is not told it
    heading: str = ""  # the last one above it

    def is_same_as(self, other: "CodeCell") -> bool:
        return self.id == other.id if self.id and other.id else self.source == other.source

    def description(self) -> str:
        """How a student can tell it from the others. Until it has run, it has no number."""
        first = self.source.partition("\n")[0].replace("`", "'")
        first = first if len(first) <= LONGEST_QUOTE else first[:LONGEST_QUOTE] + "…"
        return f"that starts `{first}`" + (f", under “{self.heading}”" if self.heading else "")


def code_cells(path: Path) -> list[CodeCell]:
    """The code in a saved notebook; none if it cannot be read."""
    found, heading = [], ""
    with suppress(ValueError):
        for cell in read_notebook(path)["cells"]:
            source = cell["source"].strip()
            if cell["cell_type"] == "code":
                found.append(CodeCell(source, cell.get("id"), heading))
            elif cell["cell_type"] == "markdown":
                prose = re.sub(r"(?s)```.*?```", "", source)
                heading = [heading, *re.findall(r"(?m)^#+ +(.+)", prose)][-1].strip()
    return found


class Session:
    """The cells that a kernel has run, by which it knows its notebook and its place there."""

    def __init__(self, as_python: Callable[[str], str]) -> None:
        self.as_python = as_python  # turns magics into calls
        self.folder = Path.cwd()
        self.history: list[CodeCell] = []

    def note(self, run: Any) -> None:
        """IPython calls this before each cell."""
        self.history.append(CodeCell(run.raw_cell.strip(), run.cell_id))

    def where_to_get(self, name: str) -> str:
        """A sentence that says which cell makes `name`, or "" if no other cell does."""
        cells, here = self.notebook()
        makers = [n for n, cell in enumerate(cells) if n != here and self.makes(cell, name)]
        if not makers:
            return ""
        if here is None:  # a new cell, which has not been saved yet
            return (
                f"`{name}` comes from another cell: run the one {cells[makers[0]].description()}."
            )
        above = [cells[n] for n in makers if n < here]
        if not above:
            if self.makes(self.history[-1], name):
                return ""
            return f"`{name}` is not made until a later cell, {cells[makers[0]].description()}."
        cell = above[-1]
        if any(cell.is_same_as(run) for run in self.history):
            return (
                f"`{name}` comes from the cell above {cell.description()}, which ran without "
                "making it, so see what that cell said, and run it again."
            )
        return (
            f"`{name}` comes from a cell above: run the one {cell.description()}, "
            f"or choose {RUN_ABOVE}."
        )

    def makes(self, cell: CodeCell, name: str) -> bool:
        """Does running this cell give `name` a meaning, or is it meant to?"""
        if name not in cell.source:
            return False
        try:
            return name in names_in(self.as_python(cell.source)).defines
        except SyntaxError:
            return bool(re.search(rf"(?m)^(def {name}\b|{name} *=)", cell.source))

    def notebook(self) -> tuple[list[CodeCell], int | None]:
        """The cells of the notebook that is being run, and the number of the running one."""
        if not self.history:
            return [], None
        running, cells = self.history[-1], code_cells(self.file())
        places = (n for n, cell in enumerate(cells) if cell.is_same_as(running))
        return cells, next(places, None if running.id else like(running, cells))

    def file(self) -> Path:
        """The notebook that is being run, once a cell has been. It may never have been saved."""
        running, named = self.history[-1], self.folder / named_notebook()
        saved = {named: code_cells(named)}
        if not any(map(running.is_same_as, saved[named])):  # It was renamed, or never named.
            saved |= {path: code_cells(path) for path in self.newest_first()}
        # The named notebook wins a tie, and then the one that was saved last.
        best = max(saved, key=lambda path: self.cells_run(saved[path]))
        if saved[best]:
            return best
        return next((path for path in saved if like(running, saved[path]) is not None), named)

    def cells_run(self, cells: list[CodeCell]) -> int:
        """How many of these have been run in this kernel."""
        return sum(any(map(cell.is_same_as, self.history)) for cell in cells)

    def newest_first(self) -> Iterator[Path]:
        with suppress(OSError):
            yield from sorted(self.folder.glob("*.ipynb"), key=lambda path: -path.stat().st_mtime)


def like(running: CodeCell, cells: list[CodeCell]) -> int | None:
    """The number of the saved cell that the running one is an edit of, if one is much like it."""
    starts = [cell.source[:100] for cell in cells]
    found = nearest(running.source, starts)
    return None if found is None else starts.index(found)
