"""my_engine.py itself: reading it, running it, and saying where it is broken."""

import linecache
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any

from gravitykit.files.text import read_text
from gravitykit.safety.errors import PlainError

FILE = Path("my_engine.py")  # a notebook's kernel works in the notebook's folder
MOST_BYTES = 500_000
HEADING = '''"""My engine: the functions that I wrote, and that my games run on.

keep() puts a function here, and mine() fetches them. I can edit this file too.
"""
'''


class KeepError(PlainError):
    """A function cannot be kept, or my_engine.py cannot be read. The message says what to do."""


def read() -> str:
    """The file's text, which is valid Python. With no file, it is only the heading."""
    text = migrated(read_text(FILE, MOST_BYTES)) if FILE.exists() else HEADING
    try:
        compile(text, FILE.name, "exec")
    except SyntaxError as error:
        raise broken(error.lineno or 1, error.text or "", error.msg) from None
    return text


def migrated(text: str) -> str:
    """Version 1 of `keep` imported what a function borrowed from folders that have since moved."""
    old = r"(?m)^from gravitykit\.school\.(?:course\.)?(checks|keeping)\."
    return re.sub(old, r"from gravitykit.course.\1.", text)


def check_size(text: str) -> None:
    """Refuse to make a file that `read` would refuse."""
    if len(text.encode()) > MOST_BYTES:
        raise KeepError(
            f"That would take {FILE} past its limit of {MOST_BYTES:,} bytes, so nothing was kept. "
            f"Delete what you no longer need from {FILE}, or put big data in a file of its own."
        )


def run(text: str) -> dict[str, Any]:
    """All that the text defines. An import would go on giving yesterday's version."""
    module = sys.modules[FILE.stem] = ModuleType(FILE.stem)  # dataclasses look for it there
    module.__file__ = place = str(FILE.resolve())
    lines = text.splitlines(keepends=True)
    linecache.cache[place] = (len(text), None, lines, place)  # errors quote the code that ran
    try:
        exec(compile(text, place, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == place]
        line = frames[-1].lineno or 1
        raise broken(line, lines[line - 1], f"{type(error).__name__}: {error}") from None
    return vars(module)


def broken(line: int, code: str, reason: str) -> KeepError:
    quoted = f"\n    {code.strip()[:200]}" if code.strip() else ""
    return KeepError(
        f"{FILE}, line {line}: {reason}{quoted}\n"
        f"Open {FILE} from the file list, mend that line, and save. Then run this cell again."
    )
