"""The teacher's Canvas gradebook export or Moodle grading worksheet: its students and cells."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from gravitykit.files.tables import LARGEST_TABLE, number, read_table
from gravitykit.files.text import read_bytes
from gravitykit.grading.hack import Hack
from gravitykit.grading.names import Person, name_words, same_name, simple

# Canvas's own columns; any other is an assignment.
WHO = re.compile(
    r"(?i)(student|(last|first) ?name|id|sis \w+ id|integration id|root account|section)"
)
TOTALS = re.compile(r"(?i)^(notes|)$|\b(current|final|override) (score|points|grade)\b")
WHAT_TO_EXPORT = (
    "Give Canvas's gradebook export (with the columns Student and ID) or Moodle's grading "
    "worksheet (Identifier and Grade, in English), as CSV or .xlsx."
)


class WhichColumn(ValueError):
    """Only the teacher can say which of these `titles` is for the hack."""

    def __init__(self, question: str, titles: list[str]) -> None:
        listed = ", ".join(f'"{title}"' for title in titles)
        super().__init__(f"{question} Add --column and one of these: {listed}")
        self.titles = titles


@dataclass(eq=False)
class Student:
    """One line of the gradebook. Changing `cells` changes the table."""

    id: str
    name: str
    group: str
    is_locked: bool
    cells: list[str]


class Gradebook:
    """Read at once, so that a wrong file is refused before any grading."""

    def __init__(self, data: bytes, name: str) -> None:
        table = read_table(data, name, system_of)
        if table is None:
            raise ValueError(f"{name} has no header row that gravitykit knows. {WHAT_TO_EXPORT}")
        self.name, self.table = name, table
        self.titles = [" ".join(title.split()) for title in table.rows[table.top]]
        self.header = [simple(title) for title in self.titles]
        self.system = system_of(self.titles)
        self.columns: dict[str, int] = {}  # the places of "comment", and of "grade" once chosen
        if "feedbackcomments" in self.header and self.system == "Moodle":
            self.columns["comment"] = self.header.index("feedbackcomments")
        everyone = map(self._student, table.rows[table.top + 1 :])
        self.students = [each for each in everyone if each.id]  # "Points Possible" has none
        self.people = [Person(each.name, self.system, each.id) for each in self.students]
        if not self.students:
            raise ValueError(f"{name} lists no students. {WHAT_TO_EXPORT}")
        for each in self.students:
            if any(cell.strip() for cell in each.cells[len(self.header) :]):
                raise ValueError(
                    f"In {name}, the row that starts {each.cells[0]!r} has more cells than the "
                    "header. Export the file again."
                )

    def for_hack(self, hack: Hack, column: str | None = None) -> "Gradebook":
        """Choose the column to fill: the one with this title, or else the hack's."""
        self.columns["grade"] = self._grade_column(hack, column)
        return self

    @property
    def title(self) -> str:
        return self.titles[self.columns["grade"]]

    def _grade_column(self, hack: Hack, asked: str | None) -> int:
        titles = self.titles
        if self.system == "Moodle" and asked is None:
            return self.header.index("grade")
        columns = [n for n, t in enumerate(titles) if not (WHO.fullmatch(t) or TOTALS.search(t))]
        wanted = {simple(asked)} if asked else {simple(hack.name), simple(hack.title)}
        bare = {n: simple(re.sub(r"\(\d+\)$", "", titles[n])) for n in columns}  # without its id
        exact = [n for n in columns if wanted & {bare[n], self.header[n]}]
        partial = [n for n in columns if any(name and name in self.header[n] for name in wanted)]
        chosen = exact or partial or ([] if asked else columns)
        if len(chosen) == 1:
            return chosen[0]
        if not columns:
            raise ValueError(f"{self.name} has no assignment. Make it in Canvas, and export again.")
        question = f"Which column of {self.name} is for {hack.name}?"
        raise WhichColumn(question, [titles[n] for n in chosen or columns])

    def _cell(self, cells: list[str], *titles: str) -> str:
        places = [self.header.index(title) for title in titles if title in self.header]
        return " ".join(cells[place].strip() for place in places if place < len(cells)).strip()

    def _student(self, cells: list[str]) -> Student:
        # The number in "Participant 12", or in an ID that a spreadsheet made into 1,234.00.
        text = self._cell(cells, "identifier" if self.system == "Moodle" else "id")
        id_ = re.sub(r"[.,]0{1,2}$|\D", "", text).lstrip("0")
        name = self._cell(cells, "student", "fullname") or self._cell(
            cells, "lastname", "firstname"
        )
        name = name or self._cell(cells, "identifier") or f"ID {id_}"
        is_locked = self._cell(cells, "gradecanbechanged").casefold() == "no"
        return Student(id_, name, self._cell(cells, "group"), is_locked, cells)

    def get(self, student: Student, what: str) -> str:
        """A student's "grade" or "comment"."""
        place = self.columns[what]
        return "".join(student.cells[place : place + 1]).strip()

    def set(self, student: Student, what: str, text: str) -> None:
        student.cells += [""] * (self.columns[what] + 1 - len(student.cells))
        student.cells[self.columns[what]] = text

    def named(self, name: str) -> list[Student]:
        return [each for each in self.students if same_name(each.name, name)]

    def numbered(self, person: Person) -> list[Student]:
        """The student with this system's own number, or all of a Moodle group."""
        if members := [each for each in self.students if same_name(each.group, person.name)]:
            return members
        numbered = [each for each in self.students if each.id == person.id]
        if self.system == "Canvas" or person.is_anonymous:
            return numbered
        # Moodle labels a group's work with the group's number, which may also be a student's.
        words = {*name_words(person.name), "participant"}
        return [each for each in numbered if words & set(name_words(each.name))]

    @property
    def groups(self) -> list[Person]:
        return [Person(name) for name in {each.group for each in self.students} if name]

    @property
    def out_of(self) -> float | None:
        """What the assignment is worth, if the export says."""
        possible = [cells for cells in self.table.rows if "pointspossible" in map(simple, cells)]
        stated = "".join(possible[0][self.columns["grade"] :][:1]) if possible else ""
        return number(stated or self._cell(self.students[0].cells, "maximumgrade"))

    @property
    def has_decimal_commas(self) -> bool:
        below = self.table.rows[self.table.top + 1 :]
        return any(re.fullmatch(r"\d+,\d\d?", cell.strip()) for cells in below for cell in cells)

    def warnings(self, hack: Hack) -> list[str]:
        warnings = []
        if self.out_of not in (None, hack.total_out_of):
            warnings.append(
                f"The column is out of {self.out_of:g}, and the hack of "
                f"{hack.total_out_of:g}. Marks are points, and are not scaled."
            )
        if "scale" in self.header:
            warnings.append("This assignment is graded on a scale. Set it to points in Moodle.")
        usual = ",;" if self.system == "Canvas" else ","
        if (
            self.table.top
            or self.table.separator not in usual
            or "utf-8" not in self.table.encoding
        ):
            warnings.append(
                f"The copy is saved as the original was. {self.system} expects CSV UTF-8, with "
                "commas and with the header as its first row."
            )
        return warnings

    @property
    def kept_columns(self) -> list[int]:
        """Canvas would put every other assignment back as it was exported, so those are dropped."""
        return [
            place
            for place, title in enumerate(self.titles)
            if self.system == "Moodle" or WHO.fullmatch(title) or place == self.columns["grade"]
        ]

    def to_bytes(self) -> bytes:
        """The table to import, saved the way it came."""
        kept = self.kept_columns
        rows = [[cells[n] for n in kept if n < len(cells)] for cells in self.table.rows]
        return replace(self.table, rows=rows).to_bytes()


def read_gradebook(path: Path) -> Gradebook:
    if not path.is_file():
        raise ValueError(f"There is no gradebook file called {path}.")
    return Gradebook(read_bytes(path, LARGEST_TABLE), path.name)


def system_of(header: list[str]) -> str:
    titles = {simple(title) for title in header}
    if {"identifier", "grade"} <= titles:
        return "Moodle"
    return "Canvas" if "id" in titles and titles & {"student", "lastname"} else ""
