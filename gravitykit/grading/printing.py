"""What the commands print: commands that run as they are shown, and names that stay names."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def command(*words: object) -> str:
    """A gravitykit command as it can be typed here, where it may not be on the PATH."""
    script = shutil.which("gravitykit", path=str(Path(sys.executable).parent))
    program = [script] if script else [sys.executable, "-m", "gravitykit"]
    if script and script == shutil.which("gravitykit"):
        program = ["gravitykit"]
    elif Path.cwd() in Path(program[0]).parents[1:]:
        program[0] = os.path.relpath(program[0])
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*program, *map(str, words)])


def say(*lines: str) -> None:
    """Print text that holds students' names, which cannot carry commands to the terminal."""
    for line in lines:
        print("".join(letter if letter.isprintable() else " " for letter in line))
