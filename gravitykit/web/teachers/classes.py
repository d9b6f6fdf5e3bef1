"""What the browser keeps of one class: a folder with its files, and its grades folders."""

import json
import shutil
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

from gravitykit.files.saving import save
from gravitykit.grading.results import fingerprint
from gravitykit.grading.submissions import Submission, collect


@dataclass
class About:
    """What would be the arguments of `gravitykit grade`."""

    hack: str = ""  # a shipped hack's name, an own hack's file name, or LESSONS
    seemed: str = ""  # the hack that its notebooks' titles named, if any
    download: str = ""  # the name of the latest zip
    fingerprint: str = ""  # of that zip
    gradebook: str = ""
    column: str | None = None
    seconds: float = 10


class Class:
    """One class's work on one assignment."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "about.json"
        self.zip, self.loose = folder / "download.zip", folder / "loose"
        self.sheet = folder / "dropped-grades.csv"  # until there are rows to put its marks in
        self.about = About(**json.loads(self.path.read_bytes())) if self.path.exists() else About()

    def save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.path, json.dumps(asdict(self.about)))

    @property
    def has_work(self) -> bool:
        return self.zip.exists() or self.loose.exists()

    @property
    def contents(self) -> str:
        count = sum(path.is_file() for path in self.loose.rglob("*"))
        loose = f"{count} file{'s' * (count > 1)}" if count else ""
        return " and ".join(filter(None, [self.about.download, loose]))

    @property
    def label(self) -> str:
        return f"{self.folder.name}. {self.about.hack or 'no hack yet'}: {self.contents}"

    @property
    def gradebook(self) -> Path | None:
        return self.folder / "gradebook" / self.about.gradebook if self.about.gradebook else None

    @property
    def reports(self) -> Path:
        """One for each hack, so that choosing the wrong one loses no marks."""
        return self.folder / f"{self.about.hack}-grades"

    def submissions(self, opened: ExitStack) -> list[Submission]:
        """The latest zip, and every file that was dropped by itself."""
        places = [path for path in (self.zip, self.loose) if path.exists()]
        found = [each for path in places for each in opened.enter_context(collect(path, []))]
        return list({each.file: each for each in found}.values())

    def take_download(self, path: Path) -> None:
        """Zips all have one name, so each is known by its contents: the earlier rows then stay."""
        self.about.download = path.name
        self.about.fingerprint = fingerprint(path.read_bytes())
        move(path, self.zip)

    def take_loose(self, path: Path, name: Path) -> None:
        """Two students may send files of the same name, so one never replaces another."""
        target, number = self.loose / name, 1
        while target.exists() and target.read_bytes() != path.read_bytes():
            number += 1
            target = self.loose / name.with_stem(f"{name.stem} ({number})")
        move(path, target)

    def take_gradebook(self, path: Path) -> None:
        self.about.gradebook, self.about.column = path.name, None
        move(path, self.folder / "gradebook" / path.name)


def move(path: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(path, target, shutil.copyfile)
