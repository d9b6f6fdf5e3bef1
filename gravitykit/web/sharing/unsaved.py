"""Noticing that a notebook has changed since it was saved, since `share` can read only the file."""

import ast
import sys
from contextlib import suppress
from pathlib import Path

from gravitykit.course.names import names_in
from gravitykit.web.sharing.names import walk
from gravitykit.web.sharing.reading import ShareError, code_cells, parse_cell

STARTS_A_GAME = {"play", "loop"}


def cells_run() -> list[str]:
    """The cells that this kernel has run, oldest first. Outside a notebook there are none."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return list(shell.history_manager.input_hist_raw) if shell else []


def subjects(code: list[ast.stmt]) -> set[str]:
    """The names that some code sets, with "play" or "loop" if it calls one."""
    imports = ast.Import | ast.ImportFrom
    own = [statement for statement in code if not isinstance(statement, imports)]
    mentioned = {node.id for node in walk(own) if isinstance(node, ast.Name)}
    return {name for each in own for name in names_in(each).defines} | mentioned & STARTS_A_GAME


def is_behind(notebook: Path, game: str, run: list[str]) -> bool:
    """Whether some part of the game was last run from a cell that the saved notebook lacks."""
    saved = {cell.strip() for cell in code_cells(notebook)} - {""}
    run = [cell.strip() for cell in run]
    if saved.isdisjoint(run):  # This kernel belongs to another notebook.
        return False
    unseen = subjects(ast.parse(game).body)
    for cell in reversed(run):
        with suppress(ShareError):
            last_set_here = subjects(parse_cell(cell, "A cell")) & unseen
            if last_set_here and cell not in saved:
                return True
            unseen -= last_set_here
    return False
