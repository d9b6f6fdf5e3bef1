"""Entering the marks in a gradebook, around whatever the teacher has typed there.

The ledger knows each cell by a student's id and "grade" or "comment". It keeps what the teacher
"typed" there, all that we "ever" entered, and what the filled "csv" or "xlsx" may hold untouched.
"""

import re
from collections import defaultdict
from html import escape, unescape

from gravitykit.files.tables import number
from gravitykit.grading.gradebook import Gradebook, Student
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.ledger import Ledger
from gravitykit.grading.names import people_in, simple
from gravitykit.grading.rows import STANDING, Row, is_same, mark_in, points
from gravitykit.grading.typed import is_spoilt_copy

EMPTY = ("", "-")
ANONYMOUS = (
    "Canvas hides who is who while an assignment is graded anonymously, and exports N/A. "
    "Turn that off and download both files again: your marks carry over."
)


def take_filled(ledger: Ledger, copy: Gradebook, kind: str, export: Gradebook | None) -> None:
    """Put in the ledger each cell of a filled copy that is not as we left it."""
    exported = {each.id: each for each in export.students} if export else {}
    for student, what in ((each, what) for each in copy.students for what in copy.columns):
        key, text = f"{student.id} {what}", copy.get(student, what)
        cell = ledger.state.cells.get(key, {})
        came = [export.get(exported[student.id], what)] if export and student.id in exported else []
        untouched = cell.get(kind, ["", cell.get("typed", ""), *came, *cell.get("ever", [])])
        if not any(is_same(text, each) or is_spoilt_copy(text, each) for each in untouched):
            ledger.add("cell", key=key, typed="" if text in EMPTY else text, **{kind: [text]})


class Filling:
    """Fills `book` from the rows."""

    def __init__(self, book: Gradebook, rows: list[Row], ledger: Ledger, hack: Hack) -> None:
        self.book, self.ledger, self.hack = book, ledger, hack
        self.lines: list[str] = []  # for the teacher: each mark that was not entered, and why
        self.claims = self._claims([row for row in rows if row.counts])
        self.commas, self.count = book.has_decimal_commas, 0
        for student in book.students:
            self._fill(student)
        absent = [each.name for each in book.students if each not in self.claims]
        if absent and ANONYMOUS not in self.lines:
            self.lines.append(f"No submission from: {'; '.join(absent)}.")
        done = f'Entered {self.count} of {len(book.students)} marks under "{book.title}".'
        self.lines = [done, *dict.fromkeys(self.lines), *book.warnings(hack)]

    def students_of(self, row: Row) -> list[Student]:
        return [student for student, rows in self.claims.items() if row in rows]

    def would_lose(self, copy: Gradebook) -> bool:
        """Does the earlier copy hold a column or a student that the new one will not?"""
        columns = {self.book.header[place] for place in self.book.kept_columns}
        students = {each.id for each in self.book.students}
        return bool({*copy.header} - columns) or any(e.id not in students for e in copy.students)

    def note_cells(self, *, is_saved: bool) -> None:
        """Until the new copy is saved, the old one may still be what is there."""
        for student, what in ((e, what) for e in self.book.students for what in self.book.columns):
            key, text = f"{student.id} {what}", self.book.get(student, what)
            before = self.ledger.state.cells.get(key, {}).get("csv", [])
            may_hold = [text] if is_saved else [*dict.fromkeys([*before, text])]
            if may_hold != before:
                self.ledger.add("cell", key=key, csv=may_hold)

    def _claims(self, rows: list[Row]) -> dict[Student, list[Row]]:
        """Whose mark each row is. A student's own file comes before one that names them."""
        own: dict[Student, list[Row]] = defaultdict(list)
        shared: dict[Student, list[Row]] = defaultdict(list)
        for row in rows:
            if row.student.id.startswith("anon_"):
                self.lines.append(ANONYMOUS)
                continue
            if row.work.question:
                self.lines.append(f"No mark is entered for {row.file}. {row.work.question}")
                continue
            names = [(shared, name) for name in row.partners]
            if row.student.system == self.book.system:
                for student in (students := self.book.numbered(row.student)):
                    own[student].append(row)
                if not students:
                    self._unmatched(row, row.name, 0)
            elif len(people_in(row.name)) == 1:
                names.append((own, row.name))
            for claims, name in names:
                if len(students := self.book.named(name)) == 1:
                    claims[students[0]].append(row)
                else:
                    self._unmatched(row, name, len(students))
        for student, (row, *_) in shared.items():
            if student not in own and row.label.system:
                self.lines.append(f"{student.name} is named as a partner in {row.file}.")
        return {**shared, **own}

    def _unmatched(self, row: Row, name: str, count: int) -> None:
        reason = f"matches {count} rows" if count else "is not in the gradebook"
        group = " (for a group's work, export the worksheet with its Group column)"
        hint = group if row.label.system == "Moodle" and "group" not in self.book.header else ""
        self.lines.append(f"{name} ({row.file or 'your own row'}) {reason}{hint}.")

    def _known(self, student: Student, what: str) -> Json:
        return self.ledger.state.cells.get(f"{student.id} {what}", {})

    def _fill(self, student: Student) -> None:
        rows, typed = self.claims.get(student, []), self._known(student, "grade").get("typed")
        if typed and len(rows) == 1 and len(self.students_of(rows[0])) == 1:
            rows[0].in_gradebook = mark_in(typed, self.hack.total_out_of)
        problem = self._problem(student, rows) if rows else ""
        if rows and not problem:
            mark = points(rows[0].sheet_total)
            self._enter(student, "grade", mark.replace(".", ",") if self.commas else mark)
            if "comment" in self.book.columns:
                self._comment(student, rows[0])
        if typed:
            self.lines.append(f"{student.name} keeps the {typed} that you typed in the copy.")
        elif problem:
            self.lines.append(f"{student.name} {problem}.")
        self.count += bool(typed or (rows and not problem))
        for what in self.book.columns:
            if text := self._known(student, what).get("typed"):
                self.book.set(student, what, text)

    def _problem(self, student: Student, rows: list[Row]) -> str:
        """Why this student's mark cannot be entered, if it cannot."""
        totals = [points(row.sheet_total) for row in rows if not row.hold]
        rows.sort(key=lambda row: bool(row.hold))
        old = self.book.get(student, "grade")
        if old.upper() == "N/A":
            return "has N/A: Canvas has not assigned them this, or it is being graded anonymously"
        if len(set(totals)) > 1:
            return (
                f"is in {len(totals)} files, worth {' and '.join(totals)}: type the one that counts"
            )
        if not totals:
            return f"has no mark yet ({rows[0].hold})"
        # It may be ours, and imported earlier: from here, or from another computer.
        ours = [*self._known(student, "grade").get("ever", []), points(rows[0].result.score)]
        is_ours = number(old) is not None and any(is_same(old, e) for e in [*ours, totals[0]])
        if not (old in EMPTY or is_ours):
            return f"already has {old}, which was kept (the total here is {totals[0]})"
        return f"has a locked grade (the total here is {totals[0]})" if student.is_locked else ""

    def _comment(self, student: Student, row: Row) -> None:
        old, ours = (
            self.book.get(student, "comment"),
            self._known(student, "comment").get("ever", []),
        )
        if old in EMPTY or any(simple(old) in as_exported(each) for each in ours):
            hints = [f"To look at: {e.mistake}. {e.hint}".strip() for e in row.result.problems]
            text = " ".join([row.standing, *hints, row.comment]).strip()
            self._enter(student, "comment", escape(text, quote=False).replace("\n", "<br>"))
            return
        if STANDING.search(old):  # The teacher has added to ours, and its marks must still be true.
            self.book.set(student, "comment", escape(STANDING.sub(row.standing, old), quote=False))
        self.lines.append(f"{student.name} already has a comment, which was kept.")

    def _enter(self, student: Student, what: str, text: str) -> None:
        if not is_same(self.book.get(student, what), text):
            self.book.set(student, what, text)
        if text not in (ever := self._known(student, what).get("ever", [])):
            self.ledger.add("cell", key=f"{student.id} {what}", ever=[*ever, text])


def as_exported(comment: str) -> set[str]:
    """The letters of a comment that may come back from Moodle, which decodes it and strips tags.

    >>> {"ise1", "ise"} <= as_exported("Is<br>e &lt;1?")
    True
    """
    decoded = unescape(comment)
    stripped = [re.sub(tag, "", decoded) for tag in ("<br>", r"<(?!\s)[^>]*>?", "<[^>]*>?")]
    return {*map(simple, [comment, *stripped])}
