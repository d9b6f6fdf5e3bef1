"""The program that the pool starts for each job. They talk in lines of JSON.

It reads a job and the places that it may read, or null for no sandbox. It writes {"step": ...}
before each step and {"result": ...} or {"error": ...} at the end. After each line it waits for one
back, so that the pool always knows which step to blame.
"""

import json
import os

from gravitykit.grading.examiner import examine
from gravitykit.grading.handout import Json
from gravitykit.grading.sandbox.places import Places
from gravitykit.grading.sandbox.refusals import Refusals
from gravitykit.grading.sandbox.walls import shut_in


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

    job, allowed = json.loads(orders.readline())
    places = Places(*allowed) if allowed else None
    try:
        if places:
            shut_in(places)
        refusals = Refusals(job, places)
        report({"result": refusals.noted_in(examine(job, lambda step: report({"step": step})))})
    except OSError as error:  # such as a full disk, which is no fault of the student's
        report({"error": f"{error.strerror or error}."})
