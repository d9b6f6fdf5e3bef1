"""The grading of the open class: jobs out, results in, and the reports."""

import json
import shutil
from collections.abc import Iterator
from contextlib import ExitStack

from gravitykit.grading.gradebook import WhichColumn, read_gradebook
from gravitykit.grading.grades import Grading
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.names import first_few, label_of
from gravitykit.grading.progress import Progress
from gravitykit.grading.proofreading import own_answer_job
from gravitykit.grading.results import Result
from gravitykit.grading.rows import points
from gravitykit.grading.sheet import read_sheet
from gravitykit.grading.typed import hack_in
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers import views
from gravitykit.web.teachers.classes import GRADEBOOK, SHEET, WORK, Class, Parcel
from gravitykit.web.teachers.hacks import Hacks, is_called
from gravitykit.web.teachers.records import hack_record, lesson_record

HANDED = ["feedback.zip", "grades.csv"]

Typed = dict[str, dict[str, str]]  # by a row's id, and then by column


class HackWork:
    """What `gravitykit grade` does. It brings the ledger into step with the class's parcels."""

    def __init__(self, kept: Class, hacks: Hacks) -> None:
        self.kept, self.hacks, self.hack = kept, hacks, hacks.get(kept.about.hack)
        self.said: list[str] = []
        self.columns: list[str] = []  # to choose from
        self.grading = Grading(self.hack, kept.reports, seconds=kept.about.seconds, on_screen=True)
        parcels = {each.folder.name: each for each in kept.parcels()}
        entered = set(self.grading.ledger.state.sources)
        for source in entered - parcels.keys():
            self.grading.undo(source)
        for parcel in (each for source, each in parcels.items() if source not in entered):
            try:
                self._enter(parcel)
            except WhichColumn as question:
                if parcel == kept.parcels(GRADEBOOK)[-1]:
                    self.columns = question.titles
            except ValueError as error:
                if parcel.kind in WORK:
                    raise
                self.said.append(str(error))  # A wrong table does not hold up the grading.
                shutil.rmtree(parcel.folder)

    def _enter(self, parcel: Parcel) -> None:
        grading, source = self.grading, parcel.folder.name
        if parcel.kind == GRADEBOOK:
            book = read_gradebook(parcel.path)
            drop = grading.plan(source=source, book=book, column=self.kept.about.column)
        elif parcel.kind == SHEET:
            named = hack_in(read_sheet(parcel.path)[0])
            if self.hacks.called(named) and not is_called(self.kept.about.hack, named):
                return  # The teacher has since chosen another hack, and these are not its marks.
            drop = grading.plan(source=source, table=parcel.path)
        else:
            with parcel.submissions() as files:  # filing.py was sure of their class, or it asked
                drop = grading.plan(files, source, is_confirmed=True)
        grading.take(drop)

    @property
    def waiting(self) -> int:
        return len(self.grading.waiting)

    @property
    def has_typing(self) -> bool:
        return bool(self.grading.ledger.state.typings)

    def rehearsal(self) -> dict[str, Json]:
        seconds = self.kept.about.seconds
        return {} if self.hack.is_shipped else {"answer": own_answer_job(self.hack, seconds)}

    def jobs(self) -> Iterator[tuple[str, Json]]:
        return self.grading.jobs()

    def keep(self, key: str, text: str) -> Json:
        work, examined = self.grading.waiting[key], vetted(text, self.hack)
        self.grading.keep(key, examined)
        result = Result.from_json(examined)
        score = f"{points(result.score)} of {self.hack.out_of:g}" if result.marks else ""
        name = work.signed or work.student.name
        return {"cells": [name, score, result.status], "waiting": self.waiting}

    def finish(self, typed: Typed) -> Json:
        if self.kept.typing.exists():
            self.grading.type_in(json.loads(self.kept.typing.read_bytes()))
        report = self.grading.finish(typed)
        self.kept.typing.unlink(missing_ok=True)
        self.kept.about.students = first_few([row.name for row in report.rows], 2)
        hack_record(self.kept, self.hack, report.rows, self.grading.ledger).save(self.kept)
        earlier = sorted(path.name for path in self.kept.reports.glob("*-earlier-*.csv"))
        said, self.said = self.said + report.remarks, []
        return {
            "hack": views.hack_view(self.hack),
            "rows": [views.row_view(row) for row in report.rows],
            "pages": {"summary": "summary.html", "reteach": "reteach.html"},
            "files": [*([report.gradebook.name] if report.gradebook else []), *HANDED, *earlier],
            "columns": self.columns,
            "entries": report.entries,
            "steps": report.steps,
            "said": said,
        }


class LessonWork:
    """What `gravitykit progress` does, with all that was dropped for the class."""

    has_typing = False

    def __init__(self, kept: Class, opened: ExitStack) -> None:
        self.kept = kept
        first, *later = [opened.enter_context(each.submissions()) for each in kept.parcels(*WORK)]
        self.progress = Progress(first, kept.reports, kept.about.seconds, later)
        labels = [label_of(each.file) for files in [first, *later] for each in files]
        self.people = {label.id: label.person for label in labels if label.system}

    @property
    def waiting(self) -> int:
        return len(self.progress.waiting)

    def rehearsal(self) -> dict[str, Json]:
        return {}

    def jobs(self) -> Iterator[tuple[str, Json]]:
        return self.progress.jobs()

    def keep(self, key: str, text: str) -> Json:
        self.progress.keep(key, vetted(text, Hack(**self.progress.waiting[key]["hack"])))
        learner, lesson, _ = next(each for each in self.progress.checked if each[-1] == key)
        return {"cells": [learner.name, lesson.title], "waiting": self.waiting}

    def finish(self, typed: Typed) -> Json:
        learners = self.progress.finish()
        self.kept.about.students = first_few([each.name for each in learners], 2)
        lesson_record(self.kept, self.progress.lessons, learners, self.people).save(self.kept)
        return {"pages": {"summary": "progress.html"}, "files": ["progress.html", "progress.csv"]}
