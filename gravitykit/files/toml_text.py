"""The TOML of a level file, as people really type and paste it."""

import re
import textwrap
import tomllib
from typing import Any

from gravitykit.files.maps import MOST_BYTES
from gravitykit.safety.errors import LevelError

TEXT_OR_COMMENT = re.compile(
    r"""'''.*?(?:'{3,5}|\Z)|"{3}(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)"""
    r"""|'[^'\n]*'?|"(?:[^"\\\n]|\\.)*"?|#[^\n]*""",
    re.DOTALL,
)
# Reading a.b.c... takes memory in proportion to the square of its length.
LONG_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){12}")


def as_typed(text: str) -> str:
    """A level's text without what it picked up in being copied from a page."""
    text = text.lstrip("\ufeff").replace("\xa0", " ")  # pages put in spaces that TOML refuses
    text = re.sub(r"(?m)^[ \t]*```\w*[ \t]*(?=\r?$)", "", text)  # code fences
    return textwrap.dedent(text)


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise LevelError(f"This level is too big: the limit is {MOST_BYTES:,} characters.")
    text = as_typed(text)
    if LONG_KEY.search(TEXT_OR_COMMENT.sub("text", text)):
        raise LevelError("A key has too many dots in it. A map goes between map = ''' and '''.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        tip = " Use straight quotes, not curly ones." if set(text) & set("“”‘’") else ""
        raise LevelError(f"This is not valid TOML: {error}.{tip}") from None


def check_margin(text: str) -> None:
    """Refuse a map whose spaces may be empty cells, since shapes are placed from its corner.

    A map that has dots for its empty cells, or closing quotes in line with it, is only indented.
    """
    *rows, before_quotes = text.replace("\r", "").split("\n")
    indents = [len(row) - len(row.lstrip(" ")) for row in [*rows, before_quotes] if row.strip()]
    has_left_margin = min(indents, default=0) > 0 and before_quotes != " " * min(indents)
    has_bottom_margin = bool(rows) and rows[-1].isspace() and not before_quotes.strip()
    if (has_left_margin or has_bottom_margin) and "." not in text:
        raise LevelError(
            "The map has a margin of spaces, so it is unclear where its bottom-left corner is, "
            "and zones and planets are placed from there. Type a dot for each empty cell."
        )
