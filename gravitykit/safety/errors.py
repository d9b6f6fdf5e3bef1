"""The errors that are written for a beginner to read, and the one "did you mean"."""

import difflib
from collections.abc import Iterable


class PlainError(Exception):
    """An error whose message says all there is to know."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message without the library's own lines."""
        return [f"{type(self).__name__}: {self}"]


class LevelError(PlainError, ValueError):
    """A mistake in a map or a level file. The message says where it is and how to mend it."""


class StageError(PlainError, RuntimeError):
    """The game cannot go on with what a stage gave it. It never falls back to its own version."""


class StateError(StageError, ValueError):
    """Something that a state cannot hold. The message says what to give it instead."""


def quoted(value: object, most: int = 60) -> str:
    """A value for a message. A long one is cut between words, and ends in "...".

    >>> quoted(["spring", "ladder", "door"], 24)
    "['spring', 'ladder', ..."
    """
    text = repr(value)
    if len(text) <= most:
        return text
    if text.startswith(f"{type(value).__name__}("):
        return f"{type(value).__name__}(...)"
    words, space, _ = text[: most - 3].rpartition(" ")
    return f"{words}{space}..." if words else f"{text[: most - 3]}..."


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` is a slip for, in any letter case, or None if none is like it."""
    spellings = {choice.lower(): choice for choice in choices}
    found = difflib.get_close_matches(word[:100].lower(), spellings, n=1)
    return spellings[found[0]] if found else None


def suggest(word: str, choices: Iterable[str], most_listed: int = 30) -> str:
    """A sentence that offers the nearest right spelling, or else lists them if they are few."""
    choices = list(choices)
    if meant := nearest(word, choices):
        return f"Did you mean {meant!r}?"
    return f"The choices are: {', '.join(choices)}." if 0 < len(choices) <= most_listed else ""
