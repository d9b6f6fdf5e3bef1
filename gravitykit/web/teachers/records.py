"""What each class's grading came to, kept so that a whole term can be shown with nothing run."""

import json
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import NamedTuple

from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.ledger import Ledger
from gravitykit.grading.lessons import Lesson
from gravitykit.grading.names import UNNAMED, Person, first_name_first, people_in
from gravitykit.grading.progress import Learner, column_of
from gravitykit.grading.results import STOPS, UNATTEMPTED
from gravitykit.grading.rows import Row
from gravitykit.grading.store import update
from gravitykit.web.teachers.classes import DOWNLOAD, Class
from gravitykit.web.teachers.hacks import bare

FORMAT = 1  # A record in any other is made afresh, from the class's own files.
# These say that something went wrong, and not what the student believes.
NO_BELIEF = {"", "wrong answer", "syntax error", "misspelt name", "wrong arguments", "endless loop"}
NO_BELIEF |= {"not a function", "unknown cases", *UNATTEMPTED, *STOPS.values()}


class Piece(NamedTuple):
    """A hack or a lesson."""

    name: str
    title: str
    out_of: float  # points, or a lesson's exercises
    is_hack: bool


@dataclass
class Cell:
    """One student on one piece."""

    mark: float | None
    to_do: str = ""  # for the teacher: why the mark is not final
    is_stuck: bool = False  # has a lesson an exercise that is tried, but not right?
    was_helped: bool = False  # did they take more help than the hints?
    is_late: bool = False  # as the school's system says
    absent_on: str = ""  # the last day on which the class's download came without this
    note: str = ""
    held: list[str] = field(default_factory=list)  # misconceptions
    shed: list[str] = field(default_factory=list)  # those that a question offered in vain


@dataclass
class Line:
    """One student in one class."""

    name: str
    id: str = ""  # the same in any two lines only if they are one student
    cells: dict[str, Cell] = field(default_factory=dict)  # by the piece's name


@dataclass
class Record:
    pieces: list[Piece]
    lines: list[Line]
    roster: list[Line] = field(default_factory=list)  # from the gradebook
    partners: list[Line] = field(default_factory=list)  # who are named in another's file
    unplaced: int = 0  # files with no clear owner

    def save(self, kept: Class) -> None:
        update(kept.folder / "record.json", json.dumps([made_of(kept), asdict(self)]))


def made_of(kept: Class) -> list[object]:
    """Undoing a drop changes a class without opening it, and its record is then out of date."""
    return [FORMAT, kept.about.hack, *(each.folder.name for each in kept.parcels())]


def record_of(kept: Class) -> Record | None:
    """None if the class must be opened first, as must any that an earlier version kept."""

    def line(name: str, id: str, cells: dict[str, Json]) -> Line:
        return Line(name, id, {piece: Cell(**cell) for piece, cell in cells.items()})

    with suppress(OSError, ValueError, TypeError, KeyError):
        sources, facts = json.loads((kept.folder / "record.json").read_bytes())
        if sources == made_of(kept):
            lists = [[line(**e) for e in facts[key]] for key in ("lines", "roster", "partners")]
            pieces = [Piece(*each) for each in facts["pieces"]]
            return Record(pieces, lists[0], lists[1], lists[2], facts["unplaced"])
    return None


def id_of(person: Person, kept: Class) -> str:
    """Canvas gives a student one number for good. Moodle gives another for each assignment."""
    if not person.is_numbered:
        return ""
    return person.number if person.system == "Canvas" else f"{person.number} in {kept.number}"


def beliefs(mistakes: list[str]) -> list[str]:
    """
    >>> beliefs(["heavier falls faster", "wrong answer", "NameError", "fails “Test 2”"])
    ['heavier falls faster']
    """
    named = [each for each in mistakes if each not in NO_BELIEF]
    return [each for each in dict.fromkeys(named) if not re.search(r"“|Error$|Exception$", each)]


def hack_record(kept: Class, hack: Hack, rows: list[Row], ledger: Ledger) -> Record:
    piece = Piece(bare(kept.about.hack), hack.title, hack.total_out_of, is_hack=True)
    roster = [Line(first_name_first(each.name), id_of(each, kept)) for each in ledger.state.roster]
    record = Record([piece], [], roster)
    for row in (row for row in rows if row.counts):
        if row.work.question or row.student.system == UNNAMED or row.student.is_anonymous:
            record.unplaced += 1
            continue
        to_do = "to look at" if row.needs_a_look else "to mark" if row.awaits_marking else ""
        to_do = "not graded" if row.hold == "not graded" else to_do
        mistakes = [verdict.mistake for verdict in row.result.problems]
        cell = Cell(row.total, to_do, is_late=row.label.late, held=beliefs(mistakes))
        cell.absent_on, cell.note = absent_on(row, ledger), "; ".join(mistakes)
        cells = {piece.name: cell} if row.file or row.total is not None else {}
        if row.student.is_numbered or len(people_in(row.name)) == 1:
            record.lines.append(Line(row.name, id_of(row.student, kept), cells))
        record.partners += [Line(name, "", cells) for name in row.partners]
    return record


def absent_on(row: Row, ledger: Ledger) -> str:
    """No file says when it was handed in. Canvas alone says whether that was late."""
    drops = [work.drop for work in ledger.state.works.values() if work.student == row.student]
    if row.label.system == "Canvas" or not drops:
        return ""
    times = [
        entry["at"]
        for entry in ledger.entries
        if entry["kind"] == "dropped" and entry["in"] < min(drops)
        if (source := entry["facts"]["source"]) in ledger.state.sources
        if source.endswith(DOWNLOAD)
    ]
    return str(datetime.fromisoformat(times[-1]).astimezone().date()) if times else ""


def lesson_record(
    kept: Class, lessons: list[Lesson], learners: list[Learner], people: dict[str, Person]
) -> Record:
    """`people` are those whom a school's system names, by their labels' ids."""
    begun = [each for each in lessons if any(each.label in one.lessons for one in learners)]
    lines = [
        Line(
            learner.name,
            id_of(people[learner.id], kept) if learner.id in people else "",
            {e.name: lesson_cell(learner, e) for e in begun if e.label in learner.lessons},
        )
        for learner in learners
    ]
    return Record([Piece(e.name, e.title, len(e.checks), is_hack=False) for e in begun], lines)


def lesson_cell(learner: Learner, lesson: Lesson) -> Cell:
    own = {c: each for c, each in learner.standings.items() if c.lesson == lesson.label}
    done = sum(each.is_right for column, each in own.items() if not column.question)
    stuck = [column.name for column in learner.stuck_on if column in own]
    cell = Cell(done, is_stuck=bool(stuck), note=f"Stuck on {', '.join(stuck)}" * bool(stuck))
    cell.held = beliefs([each.mistake for each in own.values() if not each.is_right])
    cell.was_helped = any(column.lesson == lesson.label for column in learner.helped)
    is_shed: dict[str, bool] = {}
    for question in lesson.questions:  # in the order that they are asked
        if standing := own.get(column_of(lesson, question)):
            offered = [choice.misconception for choice in question.choices if not choice.right]
            is_shed |= dict.fromkeys(offered if standing.is_right else [], True)
            is_shed[standing.mistake] = False
    cell.shed = [name for name in is_shed if is_shed[name]]
    return cell
