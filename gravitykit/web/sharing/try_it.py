"""The button that plays a shared page under its cell, for a computer that opens no download."""

from pathlib import Path
from typing import Any

import anywidget

from gravitykit.view.live.still import LeavesStill, captioned

SCRIPT = Path(__file__).parent / "web/try-it.js"


class TryIt(LeavesStill, anywidget.AnyWidget):  # type: ignore[misc]
    """The page goes to the browser only when asked for, so it is never saved in the notebook."""

    _esm = SCRIPT.read_text("utf-8")

    def __init__(self, page: str, picture: bytes) -> None:
        super().__init__()
        self._page, self._picture = page, picture
        self.on_msg(self._hear)

    def _hear(self, *_: Any) -> None:
        self.send({"type": "page"}, [self._page.encode()])

    def _still(self) -> bytes:
        return captioned(self._picture or None)

    def __repr__(self) -> str:
        return "A button that plays the page here."
