"""Runs a student's program in a page's worker, and joins its last game to the page."""

import json
import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from gravitykit.safety.explaining import explain
from gravitykit.web.sharing.inside.program import FAILURES, FILE, program_in


class Host:
    """`send(json, buffers)` takes a message to the page."""

    def __init__(self, folder: str, send: Callable[[str, list[bytes]], object]) -> None:
        self.folder, self.send = Path(folder), send
        self.runner: Any = None
        self.lasting = (
            ExitStack()
        )  # The game needs its folder and the stand-ins while it is played.

    async def start(self) -> str:
        """Run the program. Return what went wrong, or "" if its game is ready."""
        (self.folder / "game").mkdir(exist_ok=True)
        os.environ["MPLBACKEND"] = "agg"  # A worker has no page to show a graph on.
        program = self.lasting.enter_context(program_in(self.folder / "game"))
        try:
            program.run((self.folder / FILE).read_text("utf-8"))
        except FAILURES as error:
            return explain(error)
        if not program.runners:
            return program.no_game()
        self.runner = program.runners[-1]
        self.runner.send = lambda message, buffers: self.send(json.dumps(message), list(buffers))
        return ""

    def receive(self, message: str) -> None:
        """Hand the game a message from the page."""
        self.runner.receive(json.loads(message))
