"""The script that starts Python, for those who build a page."""

import re
from pathlib import Path

START_UP = Path(__file__).with_name("python.js")


def standalone(worker: Path) -> str:
    """A worker's script with python.js in place of its import, for a worker that can fetch none."""
    own = re.sub(r'^import .* from ".*/python\.js";$', "", worker.read_text("utf-8"), flags=re.M)
    return START_UP.read_text("utf-8") + own
