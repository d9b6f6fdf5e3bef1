"""Reading and writing a class file. lessons/course.toml is one, and a teacher's chooses from it."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path

from gravitykit.course.class_text import DATE_ADVICE, ClassText, Place, value_at
from gravitykit.course.syllabus import Course, Entry, Part, Track
from gravitykit.files.text import ReadError
from gravitykit.folders import course_folder
from gravitykit.safety.errors import nearest, suggest

SHIPPED = course_folder("lessons") / "course.toml"
# Copies of a teacher's file, which sit beside the students' editions of their notebooks.
IN_A_FOLDER = ".class.toml"
ON_A_SITE = SHIPPED.with_name("class.toml")


@cache
def shipped_course() -> Course:
    return Reader(SHIPPED, None).course()


def read_course(path: Path | str | None) -> Course:
    """A teacher's class, or ours for None or "all". Raises ReadError, with the mistake's line."""
    if path is None or str(path) == "all" or Path(path).resolve() == SHIPPED:
        return shipped_course()
    if not (path := Path(path)).is_file():
        near = suggest(path.name, [each.name for each in path.parent.glob("*.toml*")], 0)
        raise ReadError(f"There is no class file called {path}. {near}".strip())
    return Reader(path, shipped_course(), has_notebooks=True).course()


def course_in(folder: Path = Path()) -> Course:
    """The course that a student's folder follows: its own, or this site's, or else ours."""
    for copy in (folder / IN_A_FOLDER, ON_A_SITE):
        if copy.is_file():
            return read_copy(copy)
    return shipped_course()


def read_copy(path: Path) -> Course:
    """A class file that is away from the teacher's own notebooks."""
    return Reader(path, shipped_course()).course()


def typed_as(entry: Entry, home: Path | None = None) -> str:
    """How a class file in `home` names it. With no `home`, a teacher's own has no folder."""
    if not entry.is_own:
        return entry.name
    return Path(os.path.relpath(entry.path, home)).as_posix() if home else entry.file


def as_copy(course: Course, home: Path | None = None) -> str:
    """The text of a class file. It says only what our own does not."""

    def text(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)  # which is TOML too

    def changes(entry: Entry) -> list[str]:
        ours = shipped_course().lessons + shipped_course().hacks
        usual = next((e for e in ours if e.name == entry.name), Entry(entry.name, entry.path))
        keys = {"needs": "needs", "keeps": "keeps", "teaser": "teaser", "optional": "is_optional"}
        values = {key: getattr(entry, field) for key, field in keys.items()}
        return [f"{k} = {text(v)}" for k, v in values.items() if v != getattr(usual, keys[k])]

    lines = [f"title = {text(course.title)}", "lessons = ["]
    lines += [*(f"    {text(typed_as(each, home))}," for each in course.lessons), "]"]
    for hack in course.hacks:
        lines += ["", "[[hack]]", f"name = {text(typed_as(hack, home))}", *changes(hack)]
        lines += [f"due = {hack.due}"] if hack.due else []
    for lesson in filter(changes, course.lessons):
        lines += ["", f"[about.{text(lesson.name)}]", *changes(lesson)]
    for track in course.tracks:
        lines += ["", "[[track]]", *(f"{k} = {text(v)}" for k, v in track._asdict().items())]
    return "\n".join(lines) + "\n"


class Reader:
    """Makes a Course of one file. `base` is what it chooses from, or None if it is ours."""

    def __init__(self, path: Path, base: Course | None, has_notebooks: bool = False) -> None:
        self.text, self.folder = ClassText(path), path.resolve().parent
        self.base, self.has_notebooks = base, has_notebooks

    def course(self) -> Course:
        text, base = self.text, self.base or Course("", ())
        text.allow((), ["title", "lessons", "hack", "about", "track", "part"])
        hack_places = text.tables("hack", ["name", "due", "needs"])
        if "lessons" not in text.values:
            text.refuse((), 'it needs a line such as lessons = ["00-start-here", "01-falling"]')
        places = text.each(("lessons",))
        lessons = [self.entry(place, "lesson") for place in places]
        names = {lesson.name for lesson in lessons}
        left_out = [lesson for lesson in base.lessons if lesson.name not in names]
        lessons = self.described(lessons, left_out)
        hacks = [self.hack(place, lessons + left_out) for place in hack_places]
        self.refuse_twins(lessons + hacks, places + [(*place, "name") for place in hack_places])
        if not lessons + hacks:
            text.refuse(("lessons",), "there is no lesson and no hack. Name at least one.")
        return Course(
            " ".join(text.get(("title",), str, "").split()) or base.title,
            tuple(lessons),
            tuple(hacks),
            self.tracks(lessons),
            self.parts(lessons),
            tuple(left_out),
            is_shipped=self.base is None,
        )

    def entry(self, place: Place, kind: str) -> Entry:
        """The lesson or hack that is named there: one of ours, or else a notebook's path."""
        typed = self.word(place)
        if self.base is None:
            folder = course_folder("lessons" if kind == "lesson" else "exercises")
            return Entry(typed, folder / f"{typed}.ipynb")
        ours = self.base.lessons if kind == "lesson" else self.base.hacks
        if entry := called(typed, ours):
            return entry
        file = typed if typed.lower().endswith(".ipynb") else f"{typed}.ipynb"
        path = self.folder / Path(file.replace("\\", "/")).expanduser()
        if not (is_file(path) if self.has_notebooks else file == typed):
            self.text.refuse(place, self.why_missing(typed, path, kind, ours))
        original = next((each for each in ours if each.name == path.stem), None)
        if self.has_notebooks and original and original.path == path.resolve():
            return original
        # A teacher's edited copy of one of ours needs and keeps what ours does.
        return replace(original or Entry(path.stem, path), path=path, is_own=True)

    def word(self, place: Place) -> str:
        value = value_at(self.text.values, place)
        return str(value) if type(value) is int else str(self.text.get(place, str)).strip()

    def why_missing(self, typed: str, path: Path, kind: str, ours: Sequence[Entry]) -> str:
        assert self.base
        if called(typed, self.base.hacks):
            return f'{typed} is a hack. Put it under a line [[hack]], as name = "{typed}"'
        if called(typed, self.base.lessons):
            return f"{typed} is a lesson, so it goes in the list of lessons."
        beside = [each.name for each in self.folder.glob("*.ipynb")]
        meant = nearest(path.stem, [each.name for each in ours])
        if not typed.lower().endswith(".ipynb"):
            advice = suggest(typed, [*(each.name for each in ours), *beside], most_listed=50)
            return f"there is no {kind} called {typed!r}. {advice} Your own ends in .ipynb."
        if near := nearest(path.stem, [Path(file).stem for file in beside]):
            advice = f"Did you mean '{near}.ipynb'?"
        elif meant:
            advice = f'For the {kind} that comes with gravitykit, write just "{meant}".'
        else:
            advice = f"Put it beside {self.text.path.name}, and give just its name."
        return f"there is no file {path}. {advice}"

    def refuse_twins(self, entries: list[Entry], places: list[Place]) -> None:
        """A student has them all in one folder, perhaps on a disk that ignores letter case."""
        seen = set()
        for entry, place in zip(entries, places, strict=True):
            if entry.name.casefold() in seen:
                self.text.refuse(place, f"{entry.name} is there twice. Delete or rename one.")
            seen.add(entry.name.casefold())

    def lesson_at(self, place: Place, lessons: Sequence[Entry], typed: str = "") -> str:
        """The name of the one of these that is meant there."""
        typed = typed or self.word(place)
        if lesson := called(re.sub(r"(?i).*/|\.ipynb$", "", typed), lessons):
            return lesson.name
        advice = suggest(typed, [each.name for each in lessons])
        self.text.refuse(place, f"this course has no lesson called {typed!r}. {advice}")

    def lessons_at(self, place: Place, lessons: Sequence[Entry]) -> tuple[str, ...]:
        return tuple(self.lesson_at(each, lessons) for each in self.text.each(place))

    def with_needs(self, entry: Entry, place: Place, known: list[Entry]) -> Entry:
        if "needs" not in self.text.get(place, dict):
            return entry
        return replace(entry, needs=self.lessons_at((*place, "needs"), known))

    def described(self, lessons: list[Entry], left_out: list[Entry]) -> list[Entry]:
        """The lessons, with what each table [about.NAME] says."""
        text, known = self.text, lessons + left_out
        for key in text.get(("about",), dict, {}):
            text.allow(place := ("about", key), ["needs", "keeps", "teaser", "optional"])
            number = [each.name for each in known].index(self.lesson_at(place, known, key))
            lesson = self.with_needs(known[number], place, known)
            keeps = tuple(text.get(each, str) for each in text.each((*place, "keeps")))
            known[number] = replace(
                lesson,
                keeps=keeps or lesson.keeps,
                teaser=text.get((*place, "teaser"), str, lesson.teaser),
                is_optional=text.get((*place, "optional"), bool, lesson.is_optional),
            )
        return known[: len(lessons)]

    def hack(self, place: Place, known: list[Entry]) -> Entry:
        due = value_at(self.text.values, (*place, "due"))
        if due is not None and type(due) is not date:  # nor a time of day, which nothing shows
            self.text.refuse((*place, "due"), DATE_ADVICE)
        return replace(self.with_needs(self.entry((*place, "name"), "hack"), place, known), due=due)

    def tracks(self, lessons: list[Entry]) -> tuple[Track, ...]:
        return tuple(
            Track(
                self.text.get((*place, "name"), str),
                self.text.get((*place, "summary"), str, ""),
                self.lessons_at((*place, "lessons"), lessons),
            )
            for place in self.text.tables("track", ["name", "summary", "lessons"])
        )

    def parts(self, lessons: list[Entry]) -> tuple[Part, ...]:
        """Each runs from its first lesson up to the next part's."""
        names, places = [each.name for each in lessons], self.text.tables("part", ["name", "first"])
        starts = [names.index(self.lesson_at((*place, "first"), lessons)) for place in places]
        return tuple(
            Part(self.text.get((*place, "name"), str), tuple(names[start:end]))
            for place, start, end in zip(places, starts, [*starts[1:], None], strict=False)
        )


def called(typed: str, entries: Sequence[Entry]) -> Entry | None:
    """The one with this name, or this number, in any letter case."""

    def plain(name: str) -> str:
        return re.sub(r"^0(?=\d)", "", name.lower().replace("_", "-"))

    return next((e for e in entries if plain(typed) in (plain(e.name), plain(e.label))), None)


def is_file(path: Path) -> bool:
    """In just this letter case, or a class that works on a laptop would fail to publish."""
    try:
        return path.is_file() and path.name in [each.name for each in path.parent.iterdir()]
    except OSError:
        return False
