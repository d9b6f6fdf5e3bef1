"""The game that a notebook is showing, and the cells that its kernel has run."""

import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from gravitykit.course.notebook import named_notebook
from gravitykit.view.live.played import IN_NOTEBOOK, Played


def shell() -> Any:
    """IPython, if this is a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def cells_run(notebook: Path, saved: list[str]) -> list[str]:
    """The cells that this kernel has run, oldest first; none if it is another notebook's."""
    run = [cell.rstrip() for cell in shell().history_manager.input_hist_raw[1:]] if shell() else []
    own = named_notebook().name
    if own.endswith(".ipynb") and Path(own).exists():  # It is out of date after a renaming.
        return run if notebook.samefile(own) else []
    return run if set(run) & set(saved) - {""} else []


def game_on_screen(run: list[str], saved: list[str], game_cell: int) -> Played | None:
    """The game that was started last, unless it is from above `game_cell`, the last game's."""
    above, passed = saved[: max(game_cell, 0)], list[str]()
    started = {played.cell: played for played in IN_NOTEBOOK}
    for number, cell in reversed(list(enumerate(run, 1))):
        if game_cell >= 0 and cell == saved[game_cell]:
            return started.get(number)
        if number in started:
            # An older version of a cell from above is from above too.
            if cell not in above and not get_close_matches(cell, passed, cutoff=0.8):
                return started[number]
            passed.append(cell)
    return None
