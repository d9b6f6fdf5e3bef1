"""All that the page can ask of Python. Nothing here runs a student's code, or a teacher's.

assets/office-worker.js calls `Office.answer`, and keeps the office's folder in a locker.
"""

import json
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from gravitykit.grading.handout import Json
from gravitykit.grading.proofreading import refuse_failing
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers.cabinet import Cabinet
from gravitykit.web.teachers.class_files import ClassFiles
from gravitykit.web.teachers.classes import GRADEBOOK, LESSONS, SHEET, WORK
from gravitykit.web.teachers.drop import Drop
from gravitykit.web.teachers.dropped import contents_of, sheets_to_choose
from gravitykit.web.teachers.filing import NEW
from gravitykit.web.teachers.hacks import Hacks, lesson_template
from gravitykit.web.teachers.records import record_of
from gravitykit.web.teachers.terms import Terms
from gravitykit.web.teachers.work import HackWork, LessonWork, Typed


class Office:
    """Keeps everything in `folder`. Dropped files arrive in `tray`. The site is at `address`."""

    def __init__(self, folder: Path, tray: Path, address: str = "/") -> None:
        self.cabinet, self.tray = Cabinet(folder), tray
        self.class_files = ClassFiles(folder / "class-files", address)
        self.terms = Terms(self.cabinet.classes, self.class_files)
        self.opened = ExitStack()
        self.said: list[str] = []  # for the teacher, with the next view
        self.drop: Drop | None = None  # of what is in the tray, once it is planned
        self.work: HackWork | LessonWork | None = None
        self.jobs: Iterator[tuple[str, Json]] = iter([])
        self.current = self.cabinet.new_class()

    @property
    def hacks(self) -> Hacks:
        return self.cabinet.hacks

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

    def open_class(self, number: str | None = None) -> None:
        """Turn to a kept class, by default the last one that was open. NEW is an empty one."""
        kept = {each.number: each for each in self.cabinet.classes()}
        if number == NEW or not kept:
            self.current = self.cabinet.new_class()
        else:
            self.current = kept.get(number or self.cabinet.diary.open) or [*kept.values()][-1]
            self.cabinet.note_open(self.current)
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
        self.cabinet.forget(self.current)
        self.open_class()

    def adopt(self) -> list[str]:
        """Take in the folder of version 1 from the tray. Return its classes that have marks."""
        adopted = self.cabinet.adopt(self.tray)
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
        self.drop = Drop(self.tray, self.cabinet, self.current, self.said)
        return [
            {"what": each.what, "to": each.to, "doubt": each.doubt, "choices": each.choices}
            for each in self.drop.parts
        ]

    def take(self, destinations: list[str]) -> list[str]:
        """File the tray, with a destination for each part. Return the classes to be graded."""
        drop, self.drop = self.drop, None
        if not (drop and drop.what):
            return []
        self.opened.close()
        numbers = drop.take(destinations, bool(self.work and not self.work.has_typing))
        self.empty_tray()
        return numbers

    def undo(self) -> None:
        """Take the last drop out again."""
        self.opened.close()
        self.said.append(f"Taken out again: {self.cabinet.diary.last_drop}.")
        self.cabinet.undo_drop()
        self.open_class()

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
        said = self.said + (report or {}).pop("said", [])
        self.said.clear()
        hack, books = here.about.hack, here.parcels(GRADEBOOK)
        return {
            "number": here.number,
            "classes": [
                {"number": each.number, "label": each.label, "copy": each.copy_name}
                for each in self.cabinet.classes()
            ],
            "hacks": [(name, f"{title} ({name})") for name, title in self.hacks.listing()],
            "about": asdict(here.about),
            "gradebook": books[-1].path.name if books else "",
            "isKept": here.path.exists(),
            "needsHack": not hack and bool(here.parcels(*WORK)),
            "lacks": hack if hack in self.hacks.course and not self.hacks.find(hack) else "",
            "lastDrop": self.cabinet.diary.last_drop,
            "waiting": work.waiting if work else 0,
            "report": report,
            "said": [*map(self._plain, said)],
        }

    def path_of(self, report: str, number: str | None = None) -> str:
        """Where one of a class's reports is. By default it is the open class's."""
        return str(self.cabinet.numbered(number or self.current.number).reports / report)

    # The term, and class files

    def unrecorded(self) -> list[str]:
        """The classes to open and view, before their terms are whole."""
        return [
            each.number
            for each in self.cabinet.classes()
            if each.parcels(*WORK, SHEET) and not record_of(each)
            if each.about.hack == LESSONS or self.hacks.find(each.about.hack)
        ]

    def term(self, number: str) -> Json:
        return self.terms.view(number or self.current.number)

    def choose_for_term(self, number: str, choices: Json) -> None:
        self.terms.choose(number, choices)
        if self.current.path.exists():
            self.current.about.name = self.cabinet.numbered(self.current.number).about.name

    def term_sheet(self, number: str) -> Json:
        return self.terms.sheet(number)

    def take_class_file(self, name: str) -> str:
        return self.class_files.take(self.tray / name)

    def class_form(self, key: str | None) -> Json:
        return self.class_files.form(key or self.class_files.here, self.hacks.course)

    def class_draft(self, key: str, choices: Json) -> Json:
        return self.class_files.draft(key, choices)
