"""All that the page can ask of Python. Nothing here runs a student's code, or a teacher's.

assets/office-worker.js calls `Office.answer`, and keeps the office's folder in a locker.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

from gravitykit.files.saving import save
from gravitykit.grading.handout import Json
from gravitykit.grading.proofreading import refuse_failing
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers import earlier
from gravitykit.web.teachers.class_files import ClassFiles
from gravitykit.web.teachers.classes import GRADEBOOK, LESSONS, SHEET, WORK, Class
from gravitykit.web.teachers.dropped import (
    contents_of,
    item_for,
    sheets_to_choose,
    teachers_editions,
)
from gravitykit.web.teachers.filing import NEW, WITH, Filing, Part
from gravitykit.web.teachers.hacks import Hacks, lesson_template
from gravitykit.web.teachers.records import record_of
from gravitykit.web.teachers.terms import Terms
from gravitykit.web.teachers.work import HackWork, LessonWork, Typed


@dataclass
class Diary:
    """What the office remembers, apart from its classes and hacks."""

    open: str = ""  # the number of a class
    parcels: int = 0  # how many there have ever been
    last_drop: str = ""  # what it was, if it can be undone
    parcels_before: int = 0  # that drop


class Office:
    """Keeps everything in `folder`. Dropped files arrive in `tray`. The site is at `address`."""

    def __init__(self, folder: Path, tray: Path, address: str = "/") -> None:
        self.folder, self.tray, self.diary_path = folder, tray, folder / "diary.json"
        self.hacks, self.hacks_before = Hacks(folder / "hacks"), folder / "hacks-before"
        self.class_files = ClassFiles(folder / "class-files", address)
        self.terms = Terms(self._classes, self.class_files)
        is_kept = self.diary_path.exists()
        self.diary = Diary(**json.loads(self.diary_path.read_bytes())) if is_kept else Diary()
        self.opened = ExitStack()
        self.said: list[str] = []  # for the teacher, with the next view
        self.parts: list[Part] = []  # of what is in the tray
        self.work: HackWork | LessonWork | None = None
        self.jobs: Iterator[tuple[str, Json]] = iter([])
        self.current = self._new_class()

    def answer(self, request: str, arguments: str) -> str:
        """Call a method, with JSON both ways. Bad input gives {"problem": a sentence}."""
        try:
            return json.dumps({"value": getattr(self, request)(*json.loads(arguments))})
        except (ValueError, OSError) as error:
            return json.dumps({"problem": self._plain(str(error))})

    def _plain(self, text: str) -> str:
        """The folders in here mean nothing to the teacher."""
        for folder in (self.tray, self.hacks.folder, self.current.reports, self.current.folder):
            text = text.replace(f"{folder}/", "")
        return re.sub(r"drops/\d+-\w+/", "", text)

    # Classes

    def _classes(self) -> list[Class]:
        folders = [path.parent for path in self.folder.glob("classes/*/about.json")]
        return [Class(each) for each in sorted(folders, key=lambda each: int(each.name))]

    def _new_class(self) -> Class:
        used = [int(each.number) for each in self._classes()]
        return Class(self.folder / "classes" / str(max(used, default=0) + 1))

    def _new_parcel(self) -> int:
        self.diary.parcels += 1
        self._save()
        return self.diary.parcels

    def _save(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.diary_path, json.dumps(asdict(self.diary)))

    def open_class(self, number: str | None = None) -> None:
        """Turn to a kept class, by default the last one that was open. NEW is an empty one."""
        kept = {each.number: each for each in self._classes()}
        if number == NEW or not kept:
            self.current = self._new_class()
        else:
            self.current = kept.get(number or self.diary.open) or [*kept.values()][-1]
            self.diary.open = self.current.number
            self._save()
        self.opened.close()
        self.work, here = None, self.current
        if here.about.hack == LESSONS and here.parcels(*WORK):
            self.work = LessonWork(here, self.opened)
        elif self.hacks.find(here.about.hack):
            self.work = HackWork(here, self.hacks)

    def choose(self, choices: Json) -> None:
        """Set the class's "hack", "column", "seconds" or "name"."""
        vars(self.current.about).update(choices)
        if self.current.path.exists():  # Otherwise they are for the class that is about to start.
            self.current.save()
            self.open_class(self.current.number)

    def forget_class(self) -> None:
        self.opened.close()
        shutil.rmtree(self.current.folder)
        self._close_last_drop()  # Its description may name a student.
        self.open_class()

    def adopt(self) -> list[str]:
        """Take in the folder of version 1 from the tray. Return its classes that have marks."""
        self._close_last_drop()
        adopted = earlier.adopt(self.tray, self.hacks, self._new_class, self._new_parcel)
        self.diary.open = adopted[-1].number if adopted else self.diary.open
        self._save()
        self.empty_tray()
        return [each.number for each in adopted if (each.reports / "grades.csv").exists()]

    # Drops

    def empty_tray(self) -> None:
        shutil.rmtree(self.tray, ignore_errors=True)

    def workbooks(self) -> list[tuple[str, list[str]]]:
        """Each workbook in the tray that has several sheets to choose from, with their titles."""
        found = [(path.name, [*sheets_to_choose(path)]) for path in contents_of(self.tray)]
        return [(name, titles) for name, titles in found if titles]

    def choose_sheets(self, chosen: list[tuple[str, str]]) -> None:
        """Of each of these workbooks, keep the sheet with this title. The rest are not stored."""
        for name, title in chosen:
            path = self.tray / name
            path.write_bytes(sheets_to_choose(path)[title].to_bytes())  # Tables go by their bytes.

    def plan(self) -> list[Json]:
        """Say where each part of what is in the tray would go, and move nothing."""
        editions = teachers_editions(self.tray, self.hacks)
        teachers = editions + self.hacks.companions_in(self.tray, editions)
        items = []
        for path in (each for each in contents_of(self.tray) if each not in teachers):
            try:
                items.append(item_for(path))
            except ValueError as error:  # One wrong file does not hold up the rest.
                self.said.append(self._plain(f"{error} It was left out."))
        # With "Another class" open, the teacher has already said that it is none of these.
        classes = self._classes() if self.current.path.exists() else []
        self.parts = Filing(items, classes, self.hacks, self.current.number).parts
        return [
            {"what": each.what, "to": each.to, "doubt": each.doubt, "choices": each.choices}
            for each in self.parts
        ]

    def take(self, destinations: list[str]) -> list[str]:
        """File the tray, with a destination for each part. Return the classes to be graded."""
        editions = teachers_editions(self.tray, self.hacks)
        companions = self.hacks.companions_in(self.tray, editions)
        names = [each.name for each in editions + companions] + [each.what for each in self.parts]
        if not names:
            return []
        self._close_last_drop()
        self.diary.last_drop, self.diary.parcels_before = ", ".join(names), self.diary.parcels
        self._save()
        self.opened.close()
        if self.hacks.folder.exists():
            shutil.copytree(self.hacks.folder, self.hacks_before)
        numbers: list[str] = []
        changed = self._take_hacks(editions, companions)
        for part, to in zip(self.parts, destinations, strict=True):
            to = numbers[int(to.removeprefix(WITH))] if to.startswith(WITH) else to
            numbers.append(self._file(part, to))
        self.empty_tray()
        return [*dict.fromkeys(changed + numbers)]

    def _take_hacks(self, editions: list[Path], companions: list[Path]) -> list[str]:
        """Return the numbers of the classes that were waiting for these, or that use them."""
        in_use = [each.about.hack for each in self._classes()]
        own = [self.hacks.take(path, in_use) for path in editions]
        self.hacks.take_companions(companions)
        self.said += [
            f"{name} is a solved hack. It is locked up with your classes." for name in own
        ]
        if not (own or companions):
            return []
        numbers = []
        for kept in self._classes():
            is_open = kept.number == self.current.number
            kept = self.current if is_open else kept
            is_unmarked = is_open and self.work and not self.work.has_typing
            found = self.hacks.titles().get(kept.about.seemed)
            if found in own and (is_unmarked or not kept.about.hack):
                kept.about.hack = found or ""
                kept.save()
            hack = self.hacks.find(kept.about.hack)
            if is_open or (hack and hack.path and hack.path.name in own):
                numbers.append(kept.number)
        return sorted(numbers, key=self.current.number.__eq__)

    def _file(self, part: Part, to: str) -> str:
        kept = self._new_class() if to == NEW else Class(self.folder / "classes" / to)
        if kept.number == self.current.number:
            kept = self.current  # with whatever the teacher has chosen for it
        about = kept.about
        where = f"starts class {kept.number}" if to == NEW else f"goes to “{kept.label}”"
        self.said.append(f"{part.what} {where}.")
        if part.kind in WORK:
            about.seemed = about.seemed or part.title
            found = LESSONS if part.title == LESSONS else self.hacks.titles().get(part.title, "")
            about.hack = about.hack or found
        elif part.kind == SHEET:
            about.hack = about.hack or self.hacks.called(part.title)
        kept.add(self._new_parcel(), part.kind, [each.path for each in part.items])
        return kept.number

    def undo(self) -> None:
        """Take the last drop out again. A class's ledger follows when it is next opened."""
        self.opened.close()
        shutil.rmtree(self.hacks.folder, ignore_errors=True)
        if self.hacks_before.exists():
            self.hacks_before.rename(self.hacks.folder)
        self.hacks = Hacks(self.hacks.folder)
        for kept in self._classes():
            for parcel in kept.parcels():
                if parcel.number > self.diary.parcels_before:
                    shutil.rmtree(parcel.folder)
            if not kept.parcels():
                shutil.rmtree(kept.folder)
            elif kept.about.hack not in (LESSONS, *dict(self.hacks.listing())):
                kept.about.hack = self.hacks.titles().get(kept.about.seemed, "")
                kept.save()
        self.said.append(f"Taken out again: {self.diary.last_drop}.")
        self._close_last_drop()
        self.open_class()

    def _close_last_drop(self) -> None:
        shutil.rmtree(self.hacks_before, ignore_errors=True)
        self.diary.last_drop = ""
        self._save()

    # Grading

    def start(self, is_asked: bool = True) -> int:
        """Get ready to give out jobs, and return how many there are.

        A grading that was stopped, or that crashed the tab, goes on only when the teacher asks.
        """
        if not (self.work and self.work.waiting) or (
            self.current.about.is_unfinished and not is_asked
        ):
            return 0
        self.current.about.is_unfinished = True
        self.current.save()
        self.jobs = self.work.jobs()
        return self.work.waiting

    def next_job(self) -> tuple[str, Json] | None:
        return next(self.jobs, None)

    def keep(self, key: str, result: str) -> Json:
        """Take a job's result from the sandbox. Return a line about it for the page."""
        assert self.work
        return self.work.keep(key, result)

    def rehearsal(self) -> dict[str, Json]:
        """The jobs to run before a class is graded on the teacher's own hack."""
        return self.work.rehearsal() if self.work else {}

    def judge_rehearsal(self, results: dict[str, str]) -> None:
        assert isinstance(self.work, HackWork)
        refuse_failing(self.work.hack, vetted(results["answer"], self.work.hack))

    def proofs(self, name: str) -> dict[str, Json]:
        return self.hacks.proofs(name)

    def handout(self, name: str, results: dict[str, str]) -> Json:
        return self.hacks.handout(name, results)

    def template(self) -> Json:
        return self.hacks.template()

    def lesson_template(self) -> Json:
        return lesson_template()

    def view(self, typed: dict[str, Typed]) -> Json:
        """Take what was typed, by class; write the reports; and say all that the page shows."""
        here, work, report = self.current, self.work, None
        if work:
            report = work.finish(typed.get(here.number, {}))
            here.about.is_unfinished &= bool(work.waiting)
            here.save()
            self.terms.note_site(here)
        said, self.said = self.said + (report or {}).pop("said", []), []
        hack, books = here.about.hack, here.parcels(GRADEBOOK)
        return {
            "number": here.number,
            "classes": [
                {"number": each.number, "label": each.label, "copy": each.copy_name}
                for each in self._classes()
            ],
            "hacks": [(name, f"{title} ({name})") for name, title in self.hacks.listing()],
            "about": asdict(here.about),
            "gradebook": books[-1].path.name if books else "",
            "isKept": here.path.exists(),
            "needsHack": not hack and bool(here.parcels(*WORK)),
            "lacks": hack if hack in self.hacks.course and not self.hacks.find(hack) else "",
            "lastDrop": self.diary.last_drop,
            "waiting": work.waiting if work else 0,
            "report": report,
            "said": [*map(self._plain, said)],
        }

    def path_of(self, report: str, number: str | None = None) -> str:
        """Where one of a class's reports is. By default it is the open class's."""
        return str(
            Class(self.folder / "classes" / (number or self.current.number)).reports / report
        )

    # The term, and class files

    def unrecorded(self) -> list[str]:
        """The classes to open and view, before their terms are whole."""
        return [
            each.number
            for each in self._classes()
            if each.parcels(*WORK, SHEET) and not record_of(each)
            if each.about.hack == LESSONS or self.hacks.find(each.about.hack)
        ]

    def term(self, number: str) -> Json:
        return self.terms.view(number or self.current.number)

    def choose_for_term(self, number: str, choices: Json) -> None:
        self.terms.choose(number, choices)
        if self.current.path.exists():
            self.current.about.name = Class(self.current.folder).about.name

    def term_sheet(self, number: str) -> Json:
        return self.terms.sheet(number)

    def take_class_file(self, name: str) -> str:
        return self.class_files.take(self.tray / name)

    def class_form(self, key: str | None) -> Json:
        return self.class_files.form(key or self.class_files.here, self.hacks.course)

    def class_draft(self, key: str, choices: Json) -> Json:
        return self.class_files.draft(key, choices)
