"""The browser's half of a running game, for a notebook and for a page with no Jupyter alike."""

from pathlib import Path

SCRIPTS = (
    "feedback.js",
    "speaker.js",
    "devices.js",
    "input.js",
    "calls.js",
    "painter.js",
    "panels.js",
    "game.js",
)


def read(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def script(*more: str) -> str:
    """JavaScript that defines `mountGame`, which is in game.js, and then `more` of these files."""
    return "\n".join(map(read, (*SCRIPTS, *more)))


def style() -> str:
    return read("game.css") + read("panels.css")
