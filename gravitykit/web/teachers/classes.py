"""What the browser keeps of one class: all that was dropped for it, and its grades folders."""

import json
import re
import shutil
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from gravitykit.files.saving import save
from gravitykit.grading.submissions import Submission, collect

LESSONS = "lessons"  # in place of a hack's name or title, for the progress grid
# What a parcel can be: a class's zip, students' own files, a gradebook export, or a grades.csv.
DOWNLOAD, FILES, GRADEBOOK, SHEET = "download", "files", "gradebook", "sheet"
WORK = (DOWNLOAD, FILES)


@dataclass
class About:
    """What would be the arguments of `gravitykit grade`, and what tells a class from the others."""

    hack: str = ""  # a shipped hack's name, an own hack's file name, or LESSONS
    column: str | None = None
    seconds: float = 10
    name: str = ""  # the teacher's for it
    students: str = ""  # a few of them
    seemed: str = ""  # the title that its first notebooks had
    is_unfinished: bool = False  # was its last grading stopped?


class Parcel(NamedTuple):
    """Files that were dropped together for one class, in a folder such as drops/7-download."""

    folder: Path

    @property
    def number(self) -> int:
        return int(self.folder.name.partition("-")[0])

    @property
    def kind(self) -> str:
        return self.folder.name.partition("-")[2]

    @property
    def path(self) -> Path:
        """What to read."""
        return self.folder if self.kind == FILES else next(self.folder.iterdir())

    def submissions(self) -> AbstractContextManager[list[Submission]]:
        return collect(self.path, [])


class Class:
    """One class's work on one assignment."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.number, self.path = folder, folder.name, folder / "about.json"
        self.typing = folder / "typed.json"  # what version 1 had not yet put in its reports
        self.about = About(**json.loads(self.path.read_bytes())) if self.path.exists() else About()

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.path, json.dumps(asdict(self.about)))

    def parcels(self, *kinds: str) -> list[Parcel]:
        """In the order in which they were dropped. With no `kinds`, all of them."""
        found = [Parcel(folder) for folder in self.folder.glob("drops/*")]
        found = [each for each in found if each.kind in kinds or not kinds]
        return sorted(found, key=lambda each: each.number)

    def add(self, number: int, kind: str, paths: list[Path]) -> None:
        """Move files in. A `number` is never used twice, since the ledger knows a parcel by it."""
        for path in paths:
            move(path, self.folder / "drops" / f"{number}-{kind}" / path.name)
        if kind == GRADEBOOK:
            self.about.column = None
        self.save()

    @property
    def label(self) -> str:
        about, parcels = self.about, self.parcels()
        first = [path.name for each in parcels[:1] for path in each.folder.iterdir()]
        whose = about.name or about.students or min(first, default="")
        return f"{self.number}. {about.hack or 'no hack yet'}: {whose}"

    @property
    def reports(self) -> Path:
        """One for each hack, so that choosing the wrong one loses no marks."""
        return self.folder / f"{self.about.hack}-grades"

    @property
    def copy_name(self) -> str:
        """For a grades.csv that is downloaded unasked, and must be found again among others."""
        about = self.about
        words = f"grades {about.hack.removesuffix('.ipynb')} {about.name or 'class ' + self.number}"
        return dated_name(words)


def dated_name(words: str) -> str:
    """For a spreadsheet that is downloaded."""
    return re.sub(r'[\s/\\:*?"<>|]+', "-", f"{words} {date.today()}.csv")


def move(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, target, shutil.copyfile)
