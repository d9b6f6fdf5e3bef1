"""Who is stuck where in the lessons. It is used as `Grading` is: `jobs`, `keep`, then `finish`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gravitykit.course.answers import FILE, answers_in, answers_in_file
from gravitykit.course.class_file import course_in
from gravitykit.course.notebook import cells_of, parse_notebook
from gravitykit.course.questions import Choice, catalogue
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
    lessons,
)
from gravitykit.grading.names import SITE_ZIP, label_of, name_in, same_name
from gravitykit.grading.pages import TEMPLATES
from gravitykit.grading.results import fingerprint
from gravitykit.grading.sheet import table_bytes
from gravitykit.grading.store import Store, library, update
from gravitykit.grading.submissions import Submission

NOBODY = re.compile(r"(?i)(my.)?lessons?|notebooks|submissions|drive|exercises")  # folders' names
SITE_RECORD = ".gravitykit/work.json"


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

    def note(self, lesson: Lesson, standings: dict[str, Standing]) -> None:
        for name, standing in standings.items():
            column = Column(lesson.label, name)
            self.standings[column] = better(self.standings.get(column), standing)

    def answered(self, answers: dict[str, Choice], course: Course) -> None:
        """Only a first answer counts."""
        for name, question in catalogue().items() if answers else []:
            if (choice := answers.get(name)) and (lesson := course.lesson(question.lesson)):
                column = Column(lesson.label, name, question.text)
                self.standings.setdefault(column, Standing(choice.right, choice.misconception))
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
        self.lessons = lessons(self.course)
        self.learners: list[Learner] = []
        self.unread: list[str] = []
        self.checked: list[tuple[Learner, Lesson, str]] = []  # and the key of the result
        self.waiting: dict[str, Json] = {}
        for download in [submissions, *later]:
            self._read_all(download)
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
            if answers := answers_in_file(decode(submission.read()).text):
                self._learner(file).answered(answers, self.course)
        elif file.lower().endswith(".zip"):  # any whole one has been opened
            raise ValueError("The zip is damaged, empty or too big. Ask for it again.")
        elif ".ipynb" in file.lower():
            notebook = parse_notebook(decode(submission.read()).text)
            cells = cells_of(notebook)
            if lesson := lesson_in(file, cells, self.course):
                learner = self._learner(file)
                learner.lessons.add(lesson.label)
                learner.note(lesson, as_saved(lesson, cells))
                learner.answered(answers_in(notebook), self.course)
                engine = self.files.get(str(PurePosixPath(file).with_name("my_engine.py")))
                files = {"my_engine.py": engine.read()} if engine else {}
                if job := job_for(lesson, cells, files, self.store.seconds):
                    key = fingerprint(library(), job)
                    self.checked.append((learner, lesson, key))
                    self.waiting |= {} if self.store.is_done(key) else {key: job}
            elif not self._site_records(file):  # A zip from the site holds hacks and games too.
                raise ValueError("This is not one of the lessons. For your own, give --course.")

    def _learner(self, file: str) -> Learner:
        label, name = label_of(file), self._name(file)
        for learner in self.learners:
            if label.id == learner.id if label.id and learner.id else same_name(name, learner.name):
                return learner
        self.learners.append(Learner(name, label.id))
        return self.learners[-1]

    def _site_records(self, file: str) -> list[Submission]:
        paths = [str(folder / SITE_RECORD) for folder in PurePosixPath(file).parents]
        return [self.files[path] for path in paths if path in self.files]

    def _name(self, file: str) -> str:
        """The school system's name, or the one typed on the site, or the file's or its folder's."""
        label, typed = label_of(file), ""
        for record in self._site_records(file):
            with suppress(KeyError, ValueError, TypeError):
                typed = typed or " ".join(str(json.loads(record.read())["name"]).split())[:100]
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
            unread=self.unread,
        )
        self.folder.mkdir(parents=True, exist_ok=True)
        update(self.folder / "progress.html", page)
        header = ["student", "exercises_done", "stuck_on", *(column.title for column in columns)]
        table = [header, *(line_of(learner, columns) for learner in learners)]
        update(self.folder / "progress.csv", table_bytes(table))
        self.store.forget_all_but(key for *_, key in self.checked)
        return learners


def home_of(file: str) -> str:
    """The nearest folder or zip whose name may be a student's."""
    names = [re.sub(r"(?i)\.zip$", "", part) for part in PurePosixPath(file).parts[:-1]]
    return next((name for name in reversed(names) if not NOBODY.fullmatch(name)), "")


def columns_of(lesson: Lesson) -> list[Column]:
    asked = [each for each in catalogue().values() if each.lesson == lesson.name]
    exercises = [Column(lesson.label, name) for name in lesson.checks]
    return exercises + [Column(lesson.label, each.name, each.text) for each in asked]


def line_of(learner: Learner, columns: list[Column]) -> list[str]:
    def cell(standing: Standing | None) -> str:
        if standing is None:
            return ""
        return "right" if standing.is_right else f"wrong: {standing.mistake}".strip(": ")

    stuck = "; ".join(column.title for column in learner.stuck_on)
    return [learner.name, str(learner.done), stuck, *map(cell, map(learner.standings.get, columns))]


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
