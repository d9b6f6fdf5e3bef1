"""The grading of the open class: jobs out, results in, and the reports."""

from collections.abc import Iterator

from gravitykit.grading.gradebook import WhichColumn
from gravitykit.grading.grades import Grading, Report
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.names import label_of
from gravitykit.grading.progress import Progress
from gravitykit.grading.proofreading import own_answer_job
from gravitykit.grading.record import read_gradebook, set_aside
from gravitykit.grading.results import Result
from gravitykit.grading.rows import TEACHERS, points
from gravitykit.grading.submissions import Submission
from gravitykit.web.teachers import views
from gravitykit.web.teachers.classes import Class, move
from gravitykit.web.teachers.vetting import vetted

HANDED = ["feedback.zip", "grades.csv"]

Typed = dict[str, dict[str, str]]  # by a row's file, and then by column


class HackWork:
    """What `gravitykit grade` does."""

    def __init__(self, kept: Class, hack: Hack, submissions: list[Submission]) -> None:
        self.kept, self.hack, about = kept, hack, kept.about
        self.said: list[str] = []
        self.columns: list[str] = []  # to choose from
        self.has_typing = False
        export = kept.gradebook
        try:  # A wrong gradebook does not hold up the grading.
            if export:
                read_gradebook(export, hack, about.column)
        except WhichColumn as question:
            export, self.columns = None, question.titles
        except ValueError as error:
            export, about.gradebook = None, ""
            self.said.append(str(error))
            kept.save()
        self.grading = Grading(
            hack,
            submissions,
            kept.reports,
            download=about.fingerprint,
            export=export,
            column=about.column,
            seconds=about.seconds,
        )

    @property
    def waiting(self) -> int:
        return len(self.grading.waiting)

    def rehearsal(self) -> dict[str, Json]:
        seconds = self.kept.about.seconds
        return {} if self.hack.is_shipped else {"answer": own_answer_job(self.hack, seconds)}

    def jobs(self) -> Iterator[tuple[str, Json]]:
        return self.grading.jobs()

    def keep(self, key: str, text: str) -> Json:
        file, examined = self.grading.waiting[key].main.file, vetted(text, self.hack)
        try:  # Drawn now, while the others are being examined.
            if examined["curve"]:
                self.grading.store.folder.mkdir(parents=True, exist_ok=True)
                self.grading.pages.picture(examined["curve"])
        except Exception:  # matplotlib has many ways to refuse a curve that was tampered with.
            examined["curve"] = None
        self.grading.keep(key, examined)
        result = Result.from_json(examined)
        score = f"{points(result.score)} of {self.hack.out_of:g}" if result.marks else ""
        name = result.typed_name or label_of(file).name or file
        return {"cells": [name, score, result.status], "waiting": self.waiting}

    def finish(self, typed: Typed) -> Json:
        report = self.grading.finish(typed)
        if self.kept.sheet.exists():
            report = self._take_sheet(report)
        self.has_typing = any(row.memory.has_typing for row in report.rows)
        earlier = sorted(path.name for path in self.kept.reports.glob("*-earlier-*.csv"))
        said, self.said = self.said + report.remarks, []
        return {
            "hack": views.hack_view(self.hack),
            "rows": [views.row_view(row) for row in report.rows],
            "page": "summary.html",
            "files": [*([report.gradebook.name] if report.gradebook else []), *HANDED, *earlier],
            "columns": self.columns,
            "entries": report.entries,
            "said": said,
        }

    def _take_sheet(self, before: Report) -> Report:
        """A dropped grades.csv may be older than the marks here, so its empty cells erase none."""
        sheet = self.kept.reports / "grades.csv"
        old = sheet.read_bytes()
        move(self.kept.sheet, sheet)
        rows = {row.file: row for row in self.grading.finish().rows}
        again: Typed = {}
        changed = []
        for row in (row for row in before.rows if row.file in rows):
            ours, theirs = row.memory.typed, rows[row.file].memory.typed
            both = [column for column in TEACHERS if ours.get(column) and theirs.get(column)]
            changed += [row.name] if any(ours[each] != theirs[each] for each in both) else []
            again[row.file] = {each: ours[each] for each in ours if not theirs.get(each)}
            again[row.file] |= {"status": "ok"} if row.is_accepted else {}
        report = self.grading.finish(again)
        self.said.append("The marks in your grades.csv were taken in.")
        if changed:
            new = sheet.read_bytes()
            sheet.write_bytes(old)
            self.said.append(f"They replace yours for {'; '.join(changed)}. {set_aside(sheet)}")
            sheet.write_bytes(new)
        return report


class LessonWork:
    """What `gravitykit progress` does."""

    has_typing = False

    def __init__(self, kept: Class, submissions: list[Submission]) -> None:
        self.progress = Progress(submissions, kept.reports, kept.about.seconds)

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
        self.progress.finish()
        return {"page": "progress.html", "files": ["progress.html", "progress.csv"]}
