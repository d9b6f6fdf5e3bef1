"""The grading of the open class: jobs out, results in, and the reports."""

from collections.abc import Iterator

from gravitykit.grading.gradebook import WhichColumn, read_gradebook
from gravitykit.grading.grades import Grading
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.progress import Progress
from gravitykit.grading.proofreading import own_answer_job
from gravitykit.grading.results import Result
from gravitykit.grading.rows import points
from gravitykit.grading.submissions import Submission
from gravitykit.grading.vetting import vetted
from gravitykit.web.teachers import views
from gravitykit.web.teachers.classes import Class

HANDED = ["feedback.zip", "grades.csv"]

Typed = dict[str, dict[str, str]]  # by a row's id, and then by column


class HackWork:
    """What `gravitykit grade` does."""

    def __init__(self, kept: Class, hack: Hack, submissions: list[Submission]) -> None:
        self.kept, self.hack, about = kept, hack, kept.about
        self.said: list[str] = []
        self.columns: list[str] = []  # to choose from
        self.has_typing = False
        self.grading = Grading(hack, kept.reports, seconds=about.seconds, on_screen=True)
        try:  # A wrong gradebook does not hold up the grading.
            if kept.gradebook:
                book = read_gradebook(kept.gradebook)
                self.grading.take(self.grading.plan(book=book, column=about.column))
        except WhichColumn as question:
            self.columns = question.titles
        except ValueError as error:
            about.gradebook = ""
            self.said.append(str(error))
            kept.save()
        downloaded = [each for each in submissions if not (kept.loose / each.file).exists()]
        loose = {each.file: [each] for each in submissions if each not in downloaded}
        for source, files in ({about.fingerprint: downloaded} | loose).items():
            if source not in self.grading.ledger.state.sources:
                self.grading.take(self.grading.plan(files, source, is_confirmed=True))
        if kept.sheet.exists():
            self.grading.take(self.grading.plan(table=kept.sheet))
            kept.sheet.unlink()
            self.said.append("The marks in your grades.csv were taken in.")

    @property
    def waiting(self) -> int:
        return len(self.grading.waiting)

    def rehearsal(self) -> dict[str, Json]:
        seconds = self.kept.about.seconds
        return {} if self.hack.is_shipped else {"answer": own_answer_job(self.hack, seconds)}

    def jobs(self) -> Iterator[tuple[str, Json]]:
        return self.grading.jobs()

    def keep(self, key: str, text: str) -> Json:
        work, examined = self.grading.waiting[key], vetted(text, self.hack)
        try:  # Drawn now, while the others are being examined.
            if examined["curve"]:
                self.grading.store.folder.mkdir(parents=True, exist_ok=True)
                self.grading.pages.picture(examined["curve"])
        except Exception:  # matplotlib has many ways to refuse a curve that was tampered with.
            examined["curve"] = None
        self.grading.keep(key, examined)
        result = Result.from_json(examined)
        score = f"{points(result.score)} of {self.hack.out_of:g}" if result.marks else ""
        name = work.signed or work.student.name
        return {"cells": [name, score, result.status], "waiting": self.waiting}

    def finish(self, typed: Typed) -> Json:
        report = self.grading.finish(typed)
        self.has_typing = any(any(row.typed.values()) for row in report.rows)
        earlier = sorted(path.name for path in self.kept.reports.glob("*-earlier-*.csv"))
        said, self.said = self.said + report.remarks, []
        return {
            "hack": views.hack_view(self.hack),
            "rows": [views.row_view(row) for row in report.rows],
            "page": "summary.html",
            "files": [*([report.gradebook.name] if report.gradebook else []), *HANDED, *earlier],
            "columns": self.columns,
            "entries": report.entries,
            "steps": report.steps,
            "said": said,
        }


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
