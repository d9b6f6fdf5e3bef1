"""Which kept classes are one group of students, and which of their lines are one student."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from gravitykit.grading.names import could_be, first_few, name_words, same_name
from gravitykit.grading.store import update
from gravitykit.web.teachers.classes import Class
from gravitykit.web.teachers.records import Cell, Line, Record, record_of

CANVAS = "Canvas "  # how the ids begin that hold from one assignment to the next


@dataclass(eq=False)
class Student:
    name: str
    keys: list[str] = field(default_factory=list)  # of each of their lines
    names: set[str] = field(default_factory=set)
    lists: set[str] = field(default_factory=set)  # that they are in; nobody is in one twice
    cells: dict[str, Cell] = field(default_factory=dict)

    @property
    def canvas(self) -> set[str]:
        return {key for key in self.keys if key.startswith(CANVAS)}

    def take(self, other: "Student") -> None:
        if len(other.name.split()) > len(self.name.split()):  # Canvas writes "sampleada"
            self.name = other.name
        self.keys += [key for key in other.keys if key not in self.keys]
        self.names |= other.names
        self.lists |= other.lists
        for piece, cell in other.cells.items():
            self.cells[piece] = better(self.cells.get(piece), cell)

    def may_be(self, other: "Student") -> bool:
        """Does nothing show that these are two people?"""
        is_numbered_apart = self.canvas and other.canvas and self.canvas != other.canvas
        return not (self.lists & other.lists or is_numbered_apart)


def better(first: Cell | None, second: Cell) -> Cell:
    """Of one student's work on one piece, that was dropped as two classes."""
    if first is None:
        return second
    worse, best = sorted([first, second], key=lambda cell: cell.mark or 0)
    if worse.mark in (None, best.mark):
        return best
    return replace(best, note=f"{best.note} The better of two: the other is {worse.mark:g}.")


@dataclass
class Group:
    """One group of students, with all of its work. Its name is the one that its classes have."""

    name: str = ""
    records: dict[Class, Record] = field(default_factory=dict)

    @property
    def classes(self) -> list[Class]:
        return sorted(self.records, key=lambda each: int(each.number))

    @property
    def lines(self) -> list[Line]:
        return [line for each in self.records.values() for line in each.roster + each.lines]

    @property
    def label(self) -> str:
        most = max((each.lines for each in self.records.values()), key=len)
        return self.name or first_few([line.name for line in most], 2) or self.classes[0].label

    def choice(self, what: str) -> Any:
        """What the teacher chose for it. Each of its classes remembers, the first one best."""
        chosen = (choices_of(each) for each in self.classes)
        return next((each[what] for each in chosen if what in each), None)

    def choose(self, **choices: Any) -> None:
        for kept in self.classes:
            choose_for(kept, **choices)

    @property
    def links(self) -> dict[str, str]:
        """Students' keys, and whom the teacher says that they are: another's key, or ""."""
        return {k: v for each in self.classes for k, v in choices_of(each).get("links", {}).items()}

    @property
    def listed(self) -> list[str]:
        """The names in the teacher's class list, which stands in for a gradebook's."""
        return list(self.choice("listed") or [])

    def students(self) -> list[Student]:
        """Matched by number or by whole name. Anything less is left to the teacher."""
        students: list[Student] = []
        for name in self.listed:
            place(Line(name), "class list", students)
        for kind in ("roster", "lines", "partners"):
            for kept in self.classes:
                for line in getattr(self.records[kept], kind):
                    place(line, f"{kind} {kept.number}", students)
        for key, other in self.links.items():
            one, two = (next((s for s in students if k in s.keys), None) for k in (key, other))
            if one and two and one is not two:
                two.take(one)
                students.remove(one)
        return sorted(students, key=lambda each: name_words(each.name))


def place(line: Line, where: str, students: list[Student]) -> None:
    """Add a line to the one student whose it must be, or else to a new one."""
    is_partner = where.startswith("partners")
    key = line.id or f"{' '.join(name_words(line.name))} in {where}"
    new = Student(line.name, [key], {line.name}, set() if is_partner else {where}, {**line.cells})
    named = (e for e in students if any(same_name(line.name, name) for name in e.names))
    found = [each for each in students if key in each.keys] or [*filter(new.may_be, named)]
    if len(found) != 1:
        students.append(new)
        return
    if is_partner:  # Their own file comes before one that names them.
        new.cells = {name: e for name, e in new.cells.items() if name not in found[0].cells}
    found[0].take(new)


def doubts(students: list[Student], settled: dict[str, str]) -> list[tuple[Student, list[Student]]]:
    """Each student who may be another under a shorter name, or a namesake, and who they may be."""

    def fullness(student: Student) -> tuple[int, int, str]:
        return len(student.name.split()), len(student.lists), student.keys[0]

    found = []
    for one in (each for each in students if not settled.keys() & each.keys):
        fuller = [each for each in students if fullness(each) > fullness(one) and each.may_be(one)]
        if alike := [each for each in fuller if could_be(each.name, one.name)]:
            found.append((one, alike))
    return found


def groups_of(classes: list[Class]) -> list[Group]:
    """Classes of one name go together. One with none goes where most of its students are.

    A class that has not been graded yet is in none.
    """
    records = {each: record for each in classes if (record := record_of(each))}
    groups: list[Group] = []
    for kept in sorted(records, key=lambda each: not each.about.name):
        alone = Group(kept.about.name, {kept: records[kept]})
        if home := named(alone.name, groups) if alone.name else knowing(alone, groups):
            home.records |= alone.records
        else:
            groups.append(alone)
    return groups


def named(name: str, groups: list[Group]) -> Group | None:
    def plain(text: str) -> str:
        return "".join(text.casefold().split())

    return next((each for each in groups if plain(each.name) == plain(name)), None)


def knowing(new: Group, groups: list[Group]) -> Group | None:
    """The one group that shares most of its students with this, if there is just one."""

    def is_alike(one: Line, other: Line) -> bool:
        if one.id.startswith(CANVAS) and other.id.startswith(CANVAS):
            return one.id == other.id
        return could_be(one.name, other.name)

    def distinct(group: Group) -> list[Line]:
        return [
            *{line.id if CANVAS in line.id else line.name: line for line in group.lines}.values()
        ]

    ours, shared = distinct(new), []
    for group in groups:
        theirs = distinct(group)
        known = sum(any(is_alike(line, each) for each in theirs) for line in ours)
        shared.append(known if 2 * known > min(len(ours), len(theirs)) else 0)
    most = max(shared, default=0)
    return groups[shared.index(most)] if most and shared.count(most) == 1 else None


def choices_of(kept: Class) -> dict[str, Any]:
    """Not in about.json, which an earlier version on the same host must still be able to read."""
    with suppress(OSError, ValueError):
        return dict(json.loads((kept.folder / "term.json").read_bytes()))
    return {}


def choose_for(kept: Class, **choices: Any) -> None:
    update(kept.folder / "term.json", json.dumps(choices_of(kept) | choices))
