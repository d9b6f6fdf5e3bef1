"""Runs a student's program in a page's worker, and joins its last game to the page."""

import io
import json
import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from gravitykit.safety.explaining import explain
from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.live.hosts import without_widgets
from gravitykit.web.sharing.inside import stand_ins

PATIENCE = 60  # seconds for the program to reach its game


class Host:
    """`send(json, buffers)` takes a message to the page."""

    def __init__(self, folder: str, send: Callable[[str, list[bytes]], object]) -> None:
        self.folder, self.send = Path(folder), send
        self.runner: Any = None

    async def start(self) -> str:
        """Run the program. Return what went wrong, or "" if its game is ready."""
        stand_ins.install()
        (own := self.folder / "game").mkdir(exist_ok=True)
        os.chdir(own)
        sys.path.insert(0, str(own))
        os.environ["MPLBACKEND"] = "agg"  # A worker has no page to show a graph on.
        program = self.folder / "game.py"
        code = compile(program.read_text("utf-8"), program, "exec")
        names = vars(stand_ins.module("__main__", __file__=str(own / program.name)))
        try:
            with without_widgets() as runners, redirect_stdout(io.StringIO()) as printed:
                within(PATIENCE, lambda: exec(code, names))
        except (Exception, EndlessLoop, SystemExit) as error:
            return explain(error)
        if not runners:
            return f"The program ended before it came to a game.\n{printed.getvalue()[-500:]}"
        self.runner = runners[-1]
        self.runner.send = lambda message, buffers: self.send(json.dumps(message), list(buffers))
        return ""

    def receive(self, message: str) -> None:
        """Hand the game a message from the page."""
        self.runner.receive(json.loads(message))
