"""The notebook's host for a runner. It only carries messages: see page/notebook.js."""

from os import PathLike
from pathlib import Path
from typing import Any

import traitlets
from ipywidgets import Widget

from gravitykit.view.live import page
from gravitykit.view.live.element import Element
from gravitykit.view.live.looping import Looping
from gravitykit.view.live.recording import Motion
from gravitykit.view.live.run import Message
from gravitykit.view.live.runner import Runner
from gravitykit.view.live.still import LeavesStill, captioned


class GameWidget(LeavesStill, Element):  # type: ignore[misc]
    """A game in a notebook. See `state`, and for `play` also `trace` and `save_gif`."""

    _esm = page.script("instruments.js", "notebook.js")
    _css = page.style()
    _needs_still = traitlets.Bool().tag(sync=True)  # Only a browser can paint a loop.

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        super().__init__(_needs_still=isinstance(runner.run, Looping))
        runner.send = self.send
        self.on_msg(self._hear)

    def _hear(self, _: Widget, message: Message, buffers: list[memoryview]) -> None:
        if message["type"] == "still":
            self._replace_still(captioned(bytes(buffers[0])))
        else:
            self._runner.receive(message)

    @property
    def state(self) -> Any:
        """The state that is showing."""
        return self._runner.state

    @state.setter
    def state(self, state: Any) -> None:
        self._runner.run.state = state

    @property
    def trace(self) -> Motion:
        """The last two minutes of the run, as numpy arrays `t`, `x`, `y`, `vx` and `vy`."""
        trace: Motion = self._runner.trace
        return trace

    def save_gif(self, path: str | PathLike[str] = "run.gif") -> Path:
        """Save the run's last 30 s as a GIF and return where. A taken name gets a number added."""
        return Path(self._runner.save_gif(path))

    def focus(self) -> None:
        """Give the game the keyboard, as a click on it would."""
        self._runner.focus()

    def close(self) -> None:
        """Stop the game and take it off the page."""
        self._runner.close()
        self.layout.close()
        super().close()

    def _still(self) -> bytes:
        runner, made = self._runner, []
        runner.attempt(lambda: made.append(captioned(runner.run.still())))
        return made[0] if made else captioned(None)

    def __repr__(self) -> str:
        return self._runner.console.error or "A game. Run this cell in Jupyter to play it."


def close_all(widget: Widget) -> None:
    """Close a widget and all that it is made of; ipywidgets keeps each alive until then."""
    parts = (getattr(widget, name, None) for name in ("layout", "style"))
    for part in (*getattr(widget, "children", ()), *parts):
        if isinstance(part, Widget):
            close_all(part)
    widget.close()
