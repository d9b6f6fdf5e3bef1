"""The scripts that check the browser and start Python, for those who build a page."""

import re
from pathlib import Path
from typing import Literal

START_UP = Path(__file__).with_name("python.js")


def standalone(worker: Path) -> str:
    """A worker's script with python.js in place of its import, for a worker that can fetch none."""
    own = re.sub(r'^import .* from ".*/python\.js";$', "", worker.read_text("utf-8"), flags=re.M)
    return START_UP.read_text("utf-8") + own


def browser_check(page: Literal["course", "game"]) -> str:
    """The HTML that goes first in a page, to tell a browser that is too old. A game needs less."""
    script = START_UP.with_name("too-old.js").read_text("utf-8")
    return f'<script data-check="{page}">{script}</script>'
