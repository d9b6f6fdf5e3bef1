"""The term at a glance: one group's hacks and lessons in one table, and as a spreadsheet."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from gravitykit.course.class_file import shipped_course
from gravitykit.course.syllabus import Course
from gravitykit.grading.handout import Json
from gravitykit.grading.rows import points
from gravitykit.grading.sheet import table_bytes
from gravitykit.web.teachers.groups import Group, Student, doubts
from gravitykit.web.teachers.hacks import bare
from gravitykit.web.teachers.records import Piece

MISSING, LATE, MAYBE_LATE = "missing", "late", "late?"


class Column(NamedTuple):
    piece: Piece
    label: str
    due: date | None
    number: str  # of the class that holds its work; "" if none has been dropped

    @property
    def name(self) -> str:
        return self.piece.name

    @property
    def where(self) -> str:
        is_numbered = not self.piece.is_hack and self.label != self.piece.title
        return f"lesson {self.label}" if is_numbered else self.label


class Term:
    """`course` gives the order and the due dates. Without one, there is only what was dropped."""

    def __init__(self, group: Group, course: Course | None, today: date) -> None:
        self.group, self.today, self.course = group, today, course or shipped_course()
        self.students = group.students()
        set_hacks = {bare(each.name): each for each in course.hacks} if course else {}
        pieces = {name: (Piece(name, name, 0, is_hack=True), "") for name in set_hacks}
        for kept in group.classes:
            pieces |= {each.name: (each, kept.number) for each in group.records[kept].pieces}
        self.columns = []
        for name, (piece, number) in pieces.items():
            lesson, hack = self.course.lesson(name), set_hacks.get(name)
            label = lesson.label if lesson and not lesson.is_own else name
            if not piece.is_hack and label == name:  # A teacher's own lesson has no number.
                is_unique = [each.title for each, _ in pieces.values()].count(piece.title) == 1
                label = piece.title if is_unique else name
            self.columns.append(Column(piece, label, hack.due if hack else None, number))
        self.columns.sort(key=self._when_taught)
        hacks = [each for each in self.columns if each.piece.is_hack]
        self.hacks = sorted(hacks, key=lambda each: each.due or date.max)
        self.lessons = [each for each in self.columns if not each.piece.is_hack]

    def _when_taught(self, column: Column) -> tuple[int, bool]:
        """A hack follows the lesson that it needs. What the course does not have comes last."""
        name, names = column.name, [each.name for each in self.course.known]
        for hack in self.course.hacks + shipped_course().hacks:
            if hack.name == name:
                name = self.course.last_needed(hack) or ""
        return names.index(name) if name in names else len(names), column.piece.is_hack

    def state(self, student: Student, hack: Column) -> str:
        """Nothing is missing until it is due, and the class's work on it has been dropped."""
        cell = student.cells.get(hack.name)
        if cell is None:
            return MISSING if hack.number and (not hack.due or hack.due < self.today) else ""
        if cell.is_late:
            return LATE
        return MAYBE_LATE if hack.due and cell.absent_on > str(hack.due) else ""

    def persisting(self, student: Student) -> dict[str, list[str]]:
        """Each misconception that they showed in two places and still hold, with those places."""
        places = defaultdict(list)
        is_held: dict[str, bool] = {}
        for column in self.columns:
            if cell := student.cells.get(column.name):
                for name in cell.held:
                    places[name].append(column.where)
                is_held |= dict.fromkeys(cell.held, True) | dict.fromkeys(cell.shed, False)
        return {name: where for name, where in places.items() if where[1:] and is_held[name]}

    def view(self) -> Json:
        """For term.js. It is all plain text."""
        holders = defaultdict(list)
        places: dict[str, list[str]] = defaultdict(list)
        for student in self.students:
            for name, where in self.persisting(student).items():
                holders[name].append(student.name)
                places[name] += where
        shown = self.hacks + self.lessons
        return {
            "columns": [self._heading(each) for each in shown],
            "students": [
                {
                    "key": student.keys[0],
                    "name": student.name,
                    "cells": [self._cell(student, each) for each in shown],
                    "persisting": list(self.persisting(student)),
                }
                for student in self.students
            ],
            "persisting": [
                {
                    "belief": name,
                    "names": holders[name],
                    "where": [each.where for each in self.columns if each.where in places[name]],
                }
                for name in sorted(holders, key=lambda name: -len(holders[name]))
            ],
            "doubts": [
                {"key": one.keys[0], "others": [each.keys[0] for each in others]}
                for one, others in doubts(self.students, self.group.links)
            ],
            "hasLinks": bool(self.group.links),
            "notes": [
                f"In “{kept.label}”, {record.unplaced} of the files have no clear owner. "
                "Someone who is shown as missing may have handed in."
                for kept, record in self.group.records.items()
                if record.unplaced
            ],
        }

    def _heading(self, column: Column) -> Json:
        cells = [each.cells[column.name] for each in self.students if column.name in each.cells]
        marks = [cell.mark for cell in cells if cell.mark is not None]
        return {
            "label": column.label,
            "title": column.piece.title,
            "isHack": column.piece.is_hack,
            "outOf": points(column.piece.out_of),
            "due": str(column.due or ""),
            "number": column.number,
            "handedIn": len(cells),
            "mean": points(round(sum(marks) / len(marks), 1)) if marks else "",
        }

    def _cell(self, student: Student, column: Column) -> Json:
        state = self.state(student, column) if column.piece.is_hack else ""
        if not (cell := student.cells.get(column.name)):
            return {"mark": "", "state": state}
        if not column.piece.is_hack:
            state = "stuck" if cell.is_stuck else "done" * (cell.mark == column.piece.out_of)
        facts = {"toDo": cell.to_do, "wasHelped": cell.was_helped, "note": cell.note}
        return {"mark": points(cell.mark), "state": state} | facts

    def spreadsheet(self) -> bytes:
        """Marks are plain numbers, so that they can be summed, and "2/3" cannot become a date."""
        shown = self.hacks + self.lessons
        header = ["student", *map(title_of, shown)]
        header += ["missing", "late", "not final", "stuck in lesson", "took more help in lesson"]
        header += ["misconceptions that persist"]
        return table_bytes([header, *(self._line(each, shown) for each in self.students)])

    def _line(self, student: Student, shown: list[Column]) -> list[str]:
        cells = [(column.label, self._cell(student, column)) for column in shown]
        lists = [
            [label for label, cell in cells if cell["state"] == MISSING],
            [
                label + " (perhaps)" * (cell["state"] == MAYBE_LATE)
                for label, cell in cells
                if cell["state"] in (LATE, MAYBE_LATE)
            ],
            [f"{label} ({cell['toDo']})" for label, cell in cells if cell.get("toDo")],
            [label for label, cell in cells if cell["state"] == "stuck"],
            [label for label, cell in cells if cell.get("wasHelped")],
            [f"{name} ({', '.join(where)})" for name, where in self.persisting(student).items()],
        ]
        marks = [MISSING if cell["state"] == MISSING else cell["mark"] for _, cell in cells]
        return [student.name, *marks, *("; ".join(each) for each in lists)]


def title_of(column: Column) -> str:
    facts = [f"out of {column.piece.out_of:g}"] * bool(column.number)
    facts += [f"due {column.due}"] * bool(column.due)
    return f"{column.where} ({', '.join(facts)})" if facts else column.where
