"""All that the page can ask of Python. Nothing here runs a student's code, or a teacher's.

assets/office-worker.js calls `Office.answer`, and keeps the office's folder in the browser.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from gravitykit.grading.handout import Json
from gravitykit.grading.proofreading import refuse_failing
from gravitykit.grading.submissions import collect
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers.classes import Class, move
from gravitykit.web.teachers.dropped import LESSONS, Dropped, hack_for, sort_out
from gravitykit.web.teachers.hacks import Hacks
from gravitykit.web.teachers.work import HackWork, LessonWork


class Office:
    """Keeps everything in `folder`. Dropped files arrive in `tray`."""

    def __init__(self, folder: Path, tray: Path) -> None:
        self.folder, self.tray = folder, tray
        self.hacks = Hacks(folder / "hacks")
        self.opened = ExitStack()
        self.said: list[str] = []  # for the teacher, with the next view
        self.work: HackWork | LessonWork | None = None
        self.jobs: Iterator[tuple[str, Json]] = iter([])
        self.last = folder / "open.txt"
        self.current = Class(folder / "classes" / "1")

    def answer(self, request: str, arguments: str) -> str:
        """Call a method, with JSON both ways. Bad input gives {"problem": a sentence}."""
        try:
            return json.dumps({"value": getattr(self, request)(*json.loads(arguments))})
        except (ValueError, OSError) as error:
            return json.dumps({"problem": self._plain(error)})

    def _plain(self, error: Exception) -> str:
        """The folders in here mean nothing to the teacher."""
        text = str(error)
        for folder in (self.tray, self.hacks.folder, self.current.folder):
            text = text.replace(f"{folder}/", "")
        return text.replace(str(self.tray), "what you dropped")

    def _classes(self) -> list[Class]:
        folders = [path.parent for path in self.folder.glob("classes/*/about.json")]
        return [Class(each) for each in sorted(folders, key=lambda each: int(each.name))]

    def open_class(self, number: str | None = None) -> None:
        """Turn to a kept class, by default the last one that was open. "new" is an empty one."""
        if number == "new":
            used = [int(each.folder.name) for each in self._classes() if each.has_work]
            number = str(max(used, default=0) + 1)
        number = number or (self.last.read_text() if self.last.exists() else "1")
        self.current = Class(self.folder / "classes" / number)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.last.write_text(number)
        self._set_to_work()

    def choose(self, choices: Json) -> None:
        """Set the class's "hack", "column", "seconds" or "gradebook"."""
        vars(self.current.about).update(choices)
        self.current.save()
        self._set_to_work()

    def _set_to_work(self) -> None:
        self.opened.close()
        self.work, about = None, self.current.about
        if about.hack == LESSONS and self.current.has_work:
            self.work = LessonWork(self.current, self.current.submissions(self.opened))
        elif about.hack and self.current.has_work:
            submissions = self.current.submissions(self.opened)
            self.work = HackWork(self.current, self.hacks.get(about.hack), submissions)

    def take(self) -> None:
        """File what is in the tray."""
        try:
            self._take(sort_out(self.tray))
        finally:
            shutil.rmtree(self.tray)
            self.current.save()
            self._set_to_work()

    def _take(self, dropped: Dropped) -> None:
        own = [self.hacks.take(path) for path in dropped.hacks]
        self.said += [f"{name} is your own hack. It stays in this browser." for name in own]
        self.hacks.take_companions(self.tray)
        download, loose = dropped.download, [path for path in dropped.loose if path.exists()]
        if download or loose:
            with collect(download or self.tray, [*dropped.sheets, *dropped.gradebooks]) as work:
                self._make_room(hack_for(work, self.hacks.titles()), is_download=bool(download))
        self.opened.close()
        here = self.current
        if download:
            here.take_download(download)
        for path in loose:
            here.take_loose(path, path.relative_to(self.tray))
        for path in filter(Path.exists, dropped.gradebooks):
            here.take_gradebook(path)
        for path in filter(Path.exists, dropped.sheets):
            move(path, here.sheet)
        if own and here.has_work and not (self.work and self.work.has_typing):
            found = hack_for(here.submissions(self.opened), self.hacks.titles())
            here.about.hack = found or here.about.hack or own[0]

    def _make_room(self, found: str, *, is_download: bool) -> None:
        """Work that seems to be for the hack `found` joins the open class, if it belongs there."""
        about = self.current.about
        if self.current.has_work and is_download:
            if found in (about.hack, about.seemed):
                self.said.append("It was added to the open class. All of your marks were kept.")
            else:
                self.open_class("new")
                self.said.append("That is other work, so it was put in a class of its own.")
        if not self.current.has_work:
            self.current.about.seemed = found
        self.current.about.hack = self.current.about.hack or found

    def start(self) -> int:
        """Get ready to give out jobs. Return how many there are."""
        self.jobs = self.work.jobs() if self.work else iter([])
        return self.work.waiting if self.work else 0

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

    def view(self, typed: dict[str, dict[str, str]]) -> Json:
        """Take the teacher's marks, write the reports, and say all that the page shows."""
        here = self.current
        report = self.work.finish(typed) if self.work else None
        said, self.said = self.said, []
        return {
            "number": here.folder.name,
            "classes": [
                (each.folder.name, each.label) for each in self._classes() if each.has_work
            ],
            "hacks": self.hacks.listing(),
            "about": asdict(here.about),
            "work": here.contents,
            "waiting": self.work.waiting if self.work else 0,
            "report": report,
            "said": said,
        }

    def path_of(self, report: str) -> str:
        """Where one of the open class's reports is."""
        return str(self.current.reports / report)
