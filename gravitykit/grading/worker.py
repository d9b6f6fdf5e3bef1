"""The program that the pool starts for each job. They talk in lines of JSON.

It reads a job, and writes {"step": ...} before each step and {"result": ...} or {"error": ...} at
the end. After each line it waits for one back, so that the pool always knows which step to blame.
"""

import json
import os
import re
import sys
from typing import Any

from gravitykit.grading.examiner import examine
from gravitykit.grading.handout import Json

COMMANDS = {"os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "os.forkpty"}
PYTHONS = (sys.executable, repr(sys.executable)[1:-1])


def refuse_commands(event: str, details: tuple[Any, ...]) -> None:
    """A shell command is no less one for being written in Python. Only Python may be started."""
    if event == "subprocess.Popen" or event in COMMANDS:
        words = str(details[1]) if len(details) > 1 else ""
        is_python = event != "os.system" and words.lstrip("[('\"").startswith(PYTHONS)
        if not is_python or re.search(r"-m\W+(pip|conda)\b", words):
            raise PermissionError("Commands are not run while work is graded.")


def main() -> None:
    # The student's code gets no keyboard or screen, so nothing that it prints can reach the pool.
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    encode, leave = json.JSONEncoder(default=float).encode, os._exit

    def report(message: Json) -> None:
        reports.write(encode(message).encode() + b"\n")
        reports.flush()
        if not orders.readline():
            leave(1)

    job = json.loads(orders.readline())
    teachers_code = "".join(cell["source"] for cell in job["hack"]["notebook"]["cells"])
    if not re.search(r"import .*subprocess|from subprocess|os\.(system|popen)", teachers_code):
        sys.addaudithook(refuse_commands)
    try:
        report({"result": examine(job, lambda step: report({"step": step}))})
    except OSError as error:  # such as a full disk, which is no fault of the student's
        report({"error": f"{error.strerror}."})
