"""Telling the teacher what a student's code tried that it may not do.

Python announces such steps to a hook, which refuses them in plain words and keeps a list. The hook
is no wall: compiled code goes round it, and then meets the sandbox, which makes no note.
"""

import os
import re
import sys
from types import FrameType
from typing import Any

from gravitykit.grading.handout import Json
from gravitykit.grading.sandbox.places import Places

COMMANDS = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "os.forkpty"}
PYTHONS = (sys.executable, repr(sys.executable)[1:-1])
NETWORK = {"socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"}
# Each event that is about files: what it would do, and which of its details are paths.
FILES = {
    **dict.fromkeys(["os.remove", "os.rmdir", "shutil.rmtree"], ("delete", [0])),
    **dict.fromkeys(["os.chmod", "os.chown", "os.truncate", "os.utime"], ("change", [0])),
    **dict.fromkeys(["os.listdir", "os.scandir"], ("look in", [0])),
    "open": ("read", [0]),
    "os.mkdir": ("write", [0]),
    "os.rename": ("move", [0, 1]),
    "os.link": ("change", [0, 1]),
}
WATCHED = {*COMMANDS, *NETWORK, *FILES, "subprocess.Popen"}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
MOST_NOTED, LONGEST_NAME = 3, 60


class Refusals:
    """Watches this process for the rest of its life. With no `places`, only for commands."""

    def __init__(self, job: Json, places: Places | None) -> None:
        self.desk, self.tried = os.path.realpath(os.getcwd()), list[str]()
        self.places = places
        teachers = "".join(cell["source"] for cell in job["hack"]["notebook"]["cells"])
        uses_commands = r"import .*subprocess|from subprocess|os\.(system|popen)"
        self.allows_commands = bool(re.search(uses_commands, teachers))
        sys.addaudithook(self.hear)

    def hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event not in WATCHED:
            return
        is_command = not self.allows_commands and starts_a_command(event, details)
        if what := "run a command" if is_command else self.trespass(event, details):
            is_students = self.is_students(sys._getframe(1))
            if is_students and what not in self.tried and len(self.tried) < MOST_NOTED:
                self.tried.append(what)
            if is_students or is_command:
                raise PermissionError(f"Code may not {what} while work is graded.")

    def trespass(self, event: str, details: tuple[Any, ...]) -> str:
        """What this event would do outside the student's own folder, if anything."""
        if self.places is None:
            return ""
        if event not in FILES:
            return "use the network" if event in NETWORK else ""
        verb, numbers = FILES[event]
        verb = "write" if event == "open" and details[2] & WRITING else verb
        readable, listable = self.places
        seen = {"read": readable, "look in": readable + listable}
        for given in (details[number] for number in numbers):
            if not isinstance(given, str | bytes | os.PathLike):
                continue
            path = os.path.realpath(os.fsdecode(given))
            # To look for a file that is not there, or to make a folder that is, comes to nothing.
            is_there = os.path.exists(path)
            if (verb in seen and not is_there) or (event == "os.mkdir" and is_there):
                continue
            if not any(is_within(path, it) for it in [self.desk, os.devnull, *seen.get(verb, [])]):
                # Only its name: the student may be shown this, and the path is the teacher's.
                return f"{verb} “{os.path.basename(path)[:LONGEST_NAME] or path}”"
        return ""

    def is_students(self, frame: FrameType | None) -> bool:
        """Did their code ask for this? A package that is being imported looks around by itself."""
        while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
            if frame.f_code.co_filename.startswith(("<cell", self.desk)):
                return True
            frame = frame.f_back
        return False

    def noted_in(self, result: Json) -> Json:
        """The result, with a word to the teacher if anything was refused."""
        note = f"Its code tried to {', and to '.join(self.tried)}. That was refused."
        return result | {"doubt": f"{note} {result['doubt']}".strip()} if self.tried else result


def starts_a_command(event: str, details: tuple[Any, ...]) -> bool:
    """A shell command is no less one for being written in Python. Only Python may be started."""
    if event != "subprocess.Popen" and event not in COMMANDS:
        return False
    words = str(details[1]) if len(details) > 1 else ""
    is_python = event != "os.system" and words.lstrip("[('\"").startswith(PYTHONS)
    return not is_python or bool(re.search(r"-m\W+(pip|conda)\b", words))


def is_within(path: str, place: str) -> bool:
    return path == place or path.startswith(place.rstrip(os.sep) + os.sep)
