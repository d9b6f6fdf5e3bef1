"""What the examiner is given and what it gives back. Both travel as plain JSON."""

import base64
import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any

from gravitykit.course.checking.pictures.overlay import two_curves
from gravitykit.course.checking.verdict import NOT_WRITTEN, Verdict
from gravitykit.course.notebook import NotebookCell
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json

NO_ANSWER = "no answer"
NO_NAME = "no name"
UNATTEMPTED = (NOT_WRITTEN, NO_ANSWER)
MOST_MEMORY = 1_000_000_000  # bytes, for one submission and all it starts
# `check` stops an endless loop itself, and a slow answer that it passes must keep its ✓.
CHECKS_PATIENCE = 3  # times the time limit
MOST_STOPS = 12  # for one submission
STOPS = {
    "timeout": "ran too long",
    "memory": f"used over {MOST_MEMORY // 10**9} GB of memory",
    "crashed": "made Python crash",
}


def make_job(
    hack: Hack, cells: list[NotebookCell], files: dict[str, bytes], seconds: float
) -> Json:
    """Everything that `examine` needs. `files` are the student's, to put beside their notebook."""
    sources = [{**cell, "outputs": [], "attachments": {}} for cell in hack.cells]
    companions = hack.companions()
    return {
        "hack": {"name": hack.name, "notebook": {"cells": sources, "metadata": {}}},
        "cells": [cell._asdict() for cell in cells],
        "files": {
            name: base64.b64encode(data).decode() for name, data in (files | companions).items()
        },
        "companions": list(companions),  # which of the files are the teacher's
        "seconds": seconds,  # for one statement or test
        "stops": {},  # the steps at which earlier tries were killed: name -> one of STOPS
    }


@dataclass(frozen=True)
class Mark:
    """The points from one test, and the verdict that explains them."""

    title: str
    points: float
    earned: float
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.earned >= self.points


@dataclass
class Result:
    """What one file earned. Without marks there is no score, which is not a score of 0."""

    status: str = "not graded"
    notes: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    curve: Json | None = None  # a picture of theirs over the right one, and its "mistake"
    code: str = ""
    doubt: str = ""  # something for the teacher to see, which does not hold the mark back
    # For a hack that uses `given`: see own_numbers.py.
    drawn_for: str = ""  # the name that its numbers came from
    guesses: list[Json] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: Json) -> "Result":
        marks = [Mark(**mark | {"verdict": verdict_in(mark)}) for mark in data["marks"]]
        return replace(cls(**data), marks=marks, curve=picture_in(data))

    @property
    def score(self) -> float | None:
        return round(sum(mark.earned for mark in self.marks), 6) if self.marks else None

    @property
    def is_attempt(self) -> bool:
        """Did the student try this hack in this file?"""
        return any(mark.verdict.mistake not in UNATTEMPTED for mark in self.marks)

    @property
    def problems(self) -> list[Verdict]:
        """One failed verdict for each function: the first that names its mistake."""
        failed = [mark.verdict for mark in self.marks if not mark.passed]
        first: dict[str, Verdict] = {}
        for verdict in sorted(failed, key=lambda verdict: verdict.mistake == "wrong answer"):
            first.setdefault(verdict.exercise or verdict.mistake, verdict)
        return list({verdict.mistake: verdict for verdict in first.values()}.values())


def verdict_in(mark: Json) -> Verdict:
    """Up to version 2.0.0 a stored verdict had a "curve", which was always None."""
    return Verdict(**{name: value for name, value in mark["verdict"].items() if name != "curve"})


def picture_in(result: Json) -> Json | None:
    """Up to version 2.0.0 the picture was stored as the x and y values of two curves."""
    old = result.get("curve")
    if not old or "frame" in old:
        return old
    picture = two_curves(old["axes"], old["yours"], old["right"], even_if_alike=True)
    return picture and picture | {"mistake": old.get("mistake", "")}


def fingerprint(*parts: Any) -> str:
    """A short name for some bytes or plain data, which changes whenever they do."""
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else json.dumps(part).encode())
    return digest.hexdigest()[:24]
