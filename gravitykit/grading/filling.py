"""Entering the marks in a gradebook, around whatever the teacher has typed there."""

from collections import defaultdict
from dataclasses import dataclass, field
from html import escape

from gravitykit.files.tables import number
from gravitykit.grading.gradebook import Gradebook, Student
from gravitykit.grading.names import people_in, simple
from gravitykit.grading.rows import Row, mark_in, points
from gravitykit.grading.sheet import is_same

EMPTY = ("", "-")
ANONYMOUS = (
    "Canvas hides who is who while an assignment is graded anonymously, and exports N/A. "
    "Turn that off and download both files again: your marks carry over."
)


@dataclass
class Entered:
    """What is kept about the filled copy. Each key is a student's id, and "grade" or "comment"."""

    file: str = ""
    last: dict[str, str] = field(default_factory=dict)  # as we filled it, before any typing
    before: dict[str, str] = field(default_factory=dict)  # the same, until that copy is replaced
    ever: dict[str, list[str]] = field(default_factory=dict)  # all that we have entered


class Filling:
    """Fills `book`. `copy` is the filled copy from last time, which may have been typed in."""

    def __init__(
        self, book: Gradebook, rows: list[Row], copy: Gradebook | None, entered: Entered
    ) -> None:
        self.book, self.entered = book, entered
        self.lines: list[str] = []  # for the teacher: each mark that was not entered, and why
        self.claims = self._claims([row for row in rows if row.counts])
        self.typed = self._typed_in(copy) if copy else {}
        entered.before = entered.before or dict(entered.last)
        self.commas, self.count = book.has_decimal_commas, 0
        for student in book.students:
            self._fill(student)
        absent = [each.name for each in book.students if each not in self.claims]
        if absent and ANONYMOUS not in self.lines:
            self.lines.append(f"No submission from: {'; '.join(absent)}.")
        title = book.titles[book.columns["grade"]]
        done = f'Entered {self.count} of {len(book.students)} marks under "{title}".'
        self.lines = [done, *dict.fromkeys(self.lines), *book.warnings()]

    def students_of(self, row: Row) -> list[Student]:
        return [student for student, rows in self.claims.items() if row in rows]

    def would_lose(self, copy: Gradebook) -> bool:
        """Does the earlier copy hold a column or a student that the new one will not?"""
        columns = {self.book.header[place] for place in self.book.kept_columns}
        students = {each.id for each in self.book.students}
        return bool({*copy.header} - columns) or any(e.id not in students for e in copy.students)

    def _claims(self, rows: list[Row]) -> dict[Student, list[Row]]:
        """Whose mark each row is. A student's own file comes before one that names them."""
        own: dict[Student, list[Row]] = defaultdict(list)
        shared: dict[Student, list[Row]] = defaultdict(list)
        for row in rows:
            label, names, partners = row.label, [row.student], row.memory.partners
            if label.id.startswith("anon_"):
                self.lines.append(ANONYMOUS)
                continue
            if label.system == self.book.system and not row.memory.renamed:
                names = []
                for student in (students := self.book.labelled(label)):
                    own[student].append(row)
                if not students:
                    self._unmatched(row, row.student, 0)
            elif len(people_in(row.student)) > 1:
                names = []
            for claims, name in [*((own, n) for n in names), *((shared, n) for n in partners)]:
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

    def _typed_in(self, copy: Gradebook) -> dict[str, str]:
        """The cells of the earlier copy that are not as we left them."""
        today, typed = {each.id: each for each in self.book.students}, {}
        for student in (each for each in copy.students if each.id in today):
            for what in copy.columns.keys() & self.book.columns.keys():
                key, text = f"{student.id} {what}", copy.get(student, what)
                ours = [self.entered.last.get(key, self.book.get(today[student.id], what))]
                ours += [self.entered.before.get(key, "")]
                if not self.entered.last:  # a copy that kept no record holds the tests' scores
                    ours += self._scores_of(today[student.id])
                if text not in EMPTY and not any(is_same(text, each) for each in ours):
                    typed[key] = text
        return typed

    def _scores_of(self, student: Student) -> list[str]:
        rows = self.claims.get(student, [])
        earlier = [score for row in rows for score in row.memory.wrote.get("score", [])]
        return earlier + [points(row.result.score) for row in rows]

    def _fill(self, student: Student) -> None:
        rows = self.claims.get(student, [])
        typed = self.typed.get(f"{student.id} grade")
        if typed and len(rows) == 1 and len(self.students_of(rows[0])) == 1:
            rows[0].in_gradebook = mark_in(typed, self.book.hack.total_out_of)
        problem = self._problem(student, rows) if rows else ""
        if rows and not problem:
            mark = points(rows[0].sheet_total)
            self._enter(student, "grade", mark.replace(".", ",") if self.commas else mark)
            comment = escape(summary_of(rows[0]), quote=False).replace("\n", "<br>")
            if "comment" in self.book.columns and not self._enter(student, "comment", comment):
                self.lines.append(f"{student.name} already has a comment, which was kept.")
        if typed:
            self.lines.append(f"{student.name} keeps the {typed} that you typed in the copy.")
        elif problem:
            self.lines.append(f"{student.name} {problem}.")
        self.count += bool(typed or (rows and not problem))
        for what in self.book.columns:
            key = f"{student.id} {what}"
            self.entered.last[key] = self.book.get(student, what)
            if key in self.typed:
                self.book.set(student, what, self.typed[key])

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
        if not (self._is_ours(student, "grade") or is_same(old, totals[0])):
            return f"already has {old}, which was kept (the total here is {totals[0]})"
        return f"has a locked grade (the total here is {totals[0]})" if student.is_locked else ""

    def _is_ours(self, student: Student, what: str) -> bool:
        """Is the export's cell empty, or something of ours that was imported earlier?"""
        old, ours = self.book.get(student, what), self.entered.ever.get(f"{student.id} {what}", [])
        if what == "comment":
            return old in EMPTY or simple(old) in map(simple, ours)
        is_mark = number(old) is not None
        return (
            old in EMPTY
            or is_mark
            and any(is_same(old, e) for e in ours + self._scores_of(student))
        )

    def _enter(self, student: Student, what: str, text: str) -> bool:
        if not self._is_ours(student, what):
            return False
        if not is_same(self.book.get(student, what), text):
            self.book.set(student, what, text)
        ever = self.entered.ever.setdefault(f"{student.id} {what}", [])
        ever += [] if text in ever else [text]
        return True


def summary_of(row: Row) -> str:
    """A student's feedback in a few sentences."""
    hints = [f"To look at: {each.mistake}. {each.hint}".strip() for each in row.result.problems]
    return " ".join([row.standing, *hints, row.comment]).strip()
