"""A course: which lessons, in what order, and which hacks. class_file.py reads one from its file.

A lesson or a hack is known by its name, which is its file's name without `.ipynb`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True)
class Entry:
    """One lesson or hack."""

    name: str
    path: Path  # of the solved edition, which a student's computer may not have
    is_own: bool = False  # a teacher's, and not one that comes with gravitykit
    needs: tuple[str, ...] = ()  # the lessons that should come first
    keeps: tuple[str, ...] = ()  # the functions that a lesson adds to my_engine.py
    teaser: str = ""  # what follows a link to it: "where the floor pushes back"
    is_optional: bool = False
    due: date | None = None

    @property
    def file(self) -> str:
        """What a student's copy is called."""
        return f"{self.name}.ipynb"

    @property
    def label(self) -> str:
        """What follows the word "lesson": 4 for our 04-bouncing, and a teacher's own by name."""
        number = None if self.is_own else re.match(r"0?(\d\w*)-", self.name)
        return number[1] if number else self.name


class Track(NamedTuple):
    """One way through a course."""

    name: str
    summary: str
    lessons: tuple[str, ...]  # in the order to take them


class Part(NamedTuple):
    """A run of lessons on one subject."""

    name: str
    lessons: tuple[str, ...]


@dataclass(frozen=True)
class Course:
    title: str
    lessons: tuple[Entry, ...]
    hacks: tuple[Entry, ...] = ()
    tracks: tuple[Track, ...] = ()
    parts: tuple[Part, ...] = ()
    left_out: tuple[Entry, ...] = ()  # our lessons that it does not have
    is_shipped: bool = False

    @property
    def names(self) -> list[str]:
        """Of its lessons, in order."""
        return [lesson.name for lesson in self.lessons]

    @property
    def known(self) -> tuple[Entry, ...]:
        """Every lesson that a student may have worked in: a teacher can drop one in mid-term."""
        return self.lessons + self.left_out

    @property
    def first(self) -> Entry:
        """Where a student starts."""
        needed = [lesson for lesson in self.lessons if not lesson.is_optional]
        return (*needed, *self.lessons, *self.hacks)[0]

    def lesson(self, name: str) -> Entry | None:
        return next((lesson for lesson in self.known if lesson.name == name), None)

    def last_needed(self, hack: Entry) -> str | None:
        """The lesson that a hack should follow, if the course has any that it needs."""
        return next((name for name in reversed(self.names) if name in hack.needs), None)

    def needs_of(self, entry: Entry) -> Iterator[str]:
        """The lessons that it needs and, for any that is left out, those that that one needs."""
        for name in entry.needs:
            yield name
            if name not in self.names and (lesson := self.lesson(name)):
                yield from self.needs_of(lesson)

    def warnings(self) -> list[str]:
        """What is out of order, or needs a lesson that is left out. Such a course still works."""
        found, names = [], self.names
        for place, entry in enumerate(self.lessons + self.hacks):
            needs = dict.fromkeys(self.needs_of(entry))
            if later := [name for name in needs if name in names[place + 1 :]]:
                found.append(f"{entry.name} comes before {' and '.join(later)}, which it needs.")
            if absent := [name for name in entry.needs if name not in names]:
                found.append(f"{entry.name} builds on {' and '.join(absent)}, which you left out.")
        return found
