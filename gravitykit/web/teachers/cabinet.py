"""All that is kept for one teacher: classes, own hacks, and the way back from a drop."""

import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from gravitykit.files.saving import save
from gravitykit.web.teachers import earlier
from gravitykit.web.teachers.classes import LESSONS, Class
from gravitykit.web.teachers.hacks import Hacks


@dataclass
class Diary:
    """What is remembered, apart from the classes and hacks."""

    open: str = ""  # the number of a class
    parcels: int = 0  # how many there have ever been
    last_drop: str = ""  # what it was, if it can be undone
    parcels_before: int = 0  # that drop


class Cabinet:
    def __init__(self, folder: Path) -> None:
        self.folder, self.diary_path = folder, folder / "diary.json"
        self.hacks, self.hacks_before = Hacks(folder / "hacks"), folder / "hacks-before"
        is_kept = self.diary_path.exists()
        self.diary = Diary(**json.loads(self.diary_path.read_bytes())) if is_kept else Diary()

    def _save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.diary_path, json.dumps(asdict(self.diary)))

    def classes(self) -> list[Class]:
        folders = [path.parent for path in self.folder.glob("classes/*/about.json")]
        return [Class(each) for each in sorted(folders, key=lambda each: int(each.name))]

    def numbered(self, number: str) -> Class:
        return Class(self.folder / "classes" / number)

    def new_class(self) -> Class:
        used = [int(each.number) for each in self.classes()]
        return self.numbered(str(max(used, default=0) + 1))

    def new_parcel(self) -> int:
        self.diary.parcels += 1
        self._save()
        return self.diary.parcels

    def note_open(self, kept: Class) -> None:
        self.diary.open = kept.number
        self._save()

    def forget(self, kept: Class) -> None:
        shutil.rmtree(kept.folder)
        self._close_last_drop()  # Its description may name a student.

    def adopt(self, folder: Path) -> list[Class]:
        """Take in all that version 1 kept."""
        self._close_last_drop()
        adopted = earlier.adopt(folder, self.hacks, self.new_class, self.new_parcel)
        if adopted:
            self.note_open(adopted[-1])
        return adopted

    def begin_drop(self, what: str) -> None:
        """Note how things stand, for `undo_drop`."""
        self._close_last_drop()
        self.diary.last_drop, self.diary.parcels_before = what, self.diary.parcels
        self._save()
        if self.hacks.folder.exists():
            shutil.copytree(self.hacks.folder, self.hacks_before)

    def undo_drop(self) -> None:
        """A class's ledger follows when it is next opened."""
        shutil.rmtree(self.hacks.folder, ignore_errors=True)
        if self.hacks_before.exists():
            self.hacks_before.rename(self.hacks.folder)
        self.hacks = Hacks(self.hacks.folder)
        for kept in self.classes():
            for parcel in kept.parcels():
                if parcel.number > self.diary.parcels_before:
                    shutil.rmtree(parcel.folder)
            if not kept.parcels():
                shutil.rmtree(kept.folder)
            elif kept.about.hack not in (LESSONS, *dict(self.hacks.listing())):
                kept.about.hack = self.hacks.titles().get(kept.about.seemed, "")
                kept.save()
        self._close_last_drop()

    def _close_last_drop(self) -> None:
        shutil.rmtree(self.hacks_before, ignore_errors=True)
        self.diary.last_drop = ""
        self._save()
