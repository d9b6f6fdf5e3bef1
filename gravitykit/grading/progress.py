"""Who is stuck where in the lessons. It is used as `Grading` is: `jobs`, `keep`, then `finish`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gravitykit.course.answers import FILE, chosen, texts_in, texts_in_file
from gravitykit.course.carried import carried_by
from gravitykit.course.class_file import course_in
from gravitykit.course.ladder.taken import RUNGS, help_in
from gravitykit.course.notebook import cells_of, parse_notebook
from gravitykit.course.questions import Question
from gravitykit.course.syllabus import Course
from gravitykit.files.text import decode
from gravitykit.grading.handout import Json
from gravitykit.grading.lessons import (
    Lesson,
    Standing,
    as_examined,
    as_saved,
    better,
    job_for,
    lesson_in,
    lesson_of,
    lessons,
)
from gravitykit.grading.names import SITE_ZIP, label_of, name_in, same_name
from gravitykit.grading.pages import TEMPLATES
from gravitykit.grading.results import fingerprint
from gravitykit.grading.sheet import table_bytes
from gravitykit.grading.store import Store, library, update
from gravitykit.grading.submissions import Submission

NOBODY = re.compile(r"(?i)(my.)?lessons?|notebooks|submissions|drive|exercises")  # folders' names


class Column(NamedTuple):
    """An exercise, or a question that `ask` puts."""

    lesson: str  # its label
    name: str
    question: str = ""

    @property
    def title(self) -> str:
        return f"{self.lesson}: {self.name}{'?' * bool(self.question)}"


@dataclass(eq=False)
class Learner:
    name: str
    id: str = ""
    standings: dict[Column, Standing] = field(default_factory=dict)
    lessons: set[str] = field(default_factory=set)  # the labels of those that they handed in
    helped: dict[Column, str] = field(default_factory=dict)  # the most that they took: see RUNGS
    stored: list[Json] = field(default_factory=list)  # the answers in each file, oldest first

    def note(self, lesson: Lesson, standings: dict[str, Standing]) -> None:
        for name, standing in standings.items():
            column = Column(lesson.label, name)
            self.standings[column] = better(self.standings.get(column), standing)

    def read_stored(self, lessons: list[Lesson]) -> None:
        """Note each first answer, and the help that was taken."""
        taken = help_in({key: "" for texts in self.stored for key in texts})
        for lesson in lessons:
            for question in lesson.questions:
                choices = filter(None, (chosen(question, texts) for texts in self.stored))
                if first := next(choices, None):
                    standing = Standing(first.right, first.misconception)
                    self.standings[column_of(lesson, question)] = standing
                    self.lessons.add(lesson.label)
            for name in lesson.checks:
                if rung := taken.get((lesson.name, name)):
                    self.helped[Column(lesson.label, name)] = rung
                    self.lessons.add(lesson.label)

    @property
    def done(self) -> int:
        return sum(each.is_right for column, each in self.standings.items() if not column.question)

    @property
    def stuck_on(self) -> list[Column]:
        """The exercises that they have tried, and have not got right."""
        wrong = [column for column, each in self.standings.items() if not each.is_right]
        return [column for column in wrong if not column.question]


class Progress:
    """Reads a class's lesson notebooks, loose or in the zips that the site gives students."""

    def __init__(
        self,
        submissions: list[Submission],
        folder: Path,
        seconds: float = 10,
        later: Sequence[list[Submission]] = (),
        course: Course | None = None,
    ) -> None:
        """`later` downloads add to the first, even where their files have the same names."""
        self.folder, self.store = folder, Store(folder, seconds)
        self.course = course or course_in()
        self.lessons = list(lessons(self.course))
        self.listed = {lesson.name for lesson in self.lessons}
        self.learners: list[Learner] = []
        self.unread: list[str] = []
        self.checked: list[tuple[Learner, Lesson, str]] = []  # and the key of the result
        self.waiting: dict[str, Json] = {}
        for download in [submissions, *later]:
            self._read_all(download)
        for learner in self.learners:
            learner.read_stored(self.lessons)
        if not self.learners:
            raise ValueError(" ".join(["No lesson notebook was found.", *self.unread[:3]]))

    def _read_all(self, submissions: list[Submission]) -> None:
        self.files = {each.file: each for each in submissions}
        self.homes = {home_of(file) for file in self.files if file.lower().endswith(".ipynb")}
        for each in sorted(submissions, key=lambda each: label_of(each.file).order):
            try:
                self._read(each)
            except ValueError as error:
                self.unread.append(f"{each.file}: {error}")

    def _read(self, submission: Submission) -> None:
        file = submission.file
        if label_of(file).original == FILE.name:
            if texts := texts_in_file(decode(submission.read()).text):
                self._learner(file).stored.append(texts)
        elif file.lower().endswith(".zip"):  # any whole one has been opened
            raise ValueError("The zip is damaged, empty or too big. Ask for it again.")
        elif ".ipynb" in file.lower():
            notebook = parse_notebook(decode(submission.read()).text)
            cells = cells_of(notebook)
            if lesson := self._lesson(file, notebook):
                learner = self._learner(file)
                learner.lessons.add(lesson.label)
                learner.note(lesson, as_saved(lesson, cells))
                learner.stored.append(texts_in(notebook))
                engine = self.files.get(str(PurePosixPath(file).with_name("my_engine.py")))
                files = {"my_engine.py": engine.read()} if engine else {}
                if job := job_for(lesson, cells, files, self.store.seconds):
                    key = fingerprint(library(), job)
                    self.checked.append((learner, lesson, key))
                    self.waiting |= {} if self.store.is_done(key) else {key: job}
            elif not submission.among:  # The site's zips hold hacks and games too.
                raise ValueError("This is not one of the lessons.")

    def _lesson(self, file: str, notebook: Json) -> Lesson | None:
        """A teacher's own lesson that the course does not list is known from students' copies."""
        carried = carried_by(notebook)
        if not carried or carried.lesson in self.listed:
            return lesson_in(file, notebook, self.lessons)
        # Their code is not the blank, and their edition may have more in it than a classmate's.
        lesson = whole = lesson_of(notebook)._replace(blank="")
        if earlier := lesson_in(file, notebook, self.lessons):
            questions = {each.name: each for each in earlier.questions + lesson.questions}
            checks = earlier.checks | lesson.checks
            whole = earlier._replace(checks=checks, questions=[*questions.values()])
            self.lessons.remove(earlier)
        self.lessons.append(whole)
        return lesson

    def _learner(self, file: str) -> Learner:
        label, name = label_of(file), self._name(file)
        for learner in self.learners:
            if label.id == learner.id if label.id and learner.id else same_name(name, learner.name):
                return learner
        self.learners.append(Learner(name, label.id))
        return self.learners[-1]

    def _name(self, file: str) -> str:
        """The school system's name, or the one typed on the site, or the file's or its folder's."""
        label, typed = label_of(file), self.files[file].name_on_site
        if label.system:
            return typed if same_name(typed, label.name) else label.name
        titles = [text for each in self.lessons for text in (each.name, each.title)]
        titles += [re.sub(r"^\d\w-", "", each.name) for each in self.lessons]
        in_name = name_in(re.sub(r" \((older|other tab)[ \d]*\)", "", file), [*titles, FILE.stem])
        is_clear = " - " in PurePosixPath(file).name or SITE_ZIP.search(file) or len(self.homes) < 2
        return typed or (in_name if is_clear else "") or home_of(file) or in_name or "No name"

    def jobs(self) -> Iterator[tuple[str, Json]]:
        """A key and a job for each notebook with work in it that has no saved ✓."""
        return iter(list(self.waiting.items()))

    def keep(self, key: str, result: Json) -> None:
        self.store.keep(key, result)
        self.waiting.pop(key, None)

    def finish(self) -> list[Learner]:
        """Write progress.html and progress.csv, with the results so far."""
        for learner, lesson, key in self.checked:
            if result := self.store.get(key):
                learner.note(lesson, as_examined(result))
        learners = sorted(self.learners, key=lambda each: each.name.casefold())
        begun = [
            each for each in self.lessons if any(each.label in one.lessons for one in learners)
        ]
        sections = [(lesson, columns_of(lesson)) for lesson in begun]
        columns = [column for _, section in sections for column in section]
        for learner in learners:  # in the order of the course
            learner.standings = {c: learner.standings[c] for c in columns if c in learner.standings}
        page = TEMPLATES.get_template("progress.html").render(
            learners=learners,
            sections=[section for section in sections if section[1]],
            stuck=by_mistake(learners, [column for column in columns if not column.question]),
            beliefs=by_mistake(learners, [column for column in columns if column.question]),
            helped=by_help(learners, columns),
            unread=self.unread,
        )
        self.folder.mkdir(parents=True, exist_ok=True)
        update(self.folder / "progress.html", page)
        header = ["student", "exercises_done", "stuck_on", *(column.title for column in columns)]
        table = [[*header, "help_taken"], *(line_of(learner, columns) for learner in learners)]
        update(self.folder / "progress.csv", table_bytes(table))
        self.store.forget_all_but(key for *_, key in self.checked)
        return learners


def home_of(file: str) -> str:
    """The nearest folder or zip whose name may be a student's."""
    names = [re.sub(r"(?i)\.zip$", "", part) for part in PurePosixPath(file).parts[:-1]]
    return next((name for name in reversed(names) if not NOBODY.fullmatch(name)), "")


def column_of(lesson: Lesson, question: Question) -> Column:
    return Column(lesson.label, question.name.rpartition("/")[2], question.text)


def columns_of(lesson: Lesson) -> list[Column]:
    exercises = [Column(lesson.label, name) for name in lesson.checks]
    return exercises + [column_of(lesson, question) for question in lesson.questions]


def line_of(learner: Learner, columns: list[Column]) -> list[str]:
    def cell(standing: Standing | None) -> str:
        if standing is None:
            return ""
        return "right" if standing.is_right else f"wrong: {standing.mistake}".strip(": ")

    stuck = "; ".join(column.title for column in learner.stuck_on)
    helped = "; ".join(f"{column.title} ({rung})" for column, rung in learner.helped.items())
    cells = [cell(learner.standings.get(column)) for column in columns]
    return [learner.name, str(learner.done), stuck, *cells, helped]


def by_help(
    learners: list[Learner], columns: list[Column]
) -> list[tuple[Column, str, list[Learner]]]:
    """Each rung of the ladder at each exercise, with those who went just that far."""
    groups = [
        (column, rung, [each for each in learners if each.helped.get(column) == rung])
        for column in columns
        for rung in RUNGS
    ]
    return [group for group in groups if group[2]]


def by_mistake(
    learners: list[Learner], columns: list[Column]
) -> list[tuple[Column, str, list[Learner]]]:
    """Each mistake at each place, with those who made it: the commonest first."""
    groups: dict[tuple[Column, str], list[Learner]] = defaultdict(list)
    for column in columns:
        for learner in learners:
            if (standing := learner.standings.get(column)) and not standing.is_right:
                groups[column, standing.mistake or "wrong answer"].append(learner)
    return sorted(((*key, group) for key, group in groups.items()), key=lambda each: -len(each[2]))
