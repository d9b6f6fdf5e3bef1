"""One row of grades.csv: a student, their file, what it earned, and what the teacher typed."""

import re
import unicodedata
from dataclasses import dataclass, field
from zlib import crc32

from gravitykit.files.tables import number
from gravitykit.grading.borrowing import BORROWED
from gravitykit.grading.hack import Hack
from gravitykit.grading.ledger import Work
from gravitykit.grading.names import Label, Person, could_be, first_few, name_words, people_in
from gravitykit.grading.results import NO_ANSWER, NO_NAME, STOPS, Result

TEACHERS = ("written", "override", "comment")
NO_NOTEBOOK = "no notebook"  # the status of a score that came from a table
ALL_TESTS = "All tests, from grades.csv"  # and the title of its one mark
# How `Row.standing` gives a mark.
STANDING = re.compile(
    r"Your teacher set this mark\.|Tests: [\d.]+ of [\d.]+\.( Explanation: [\d.]+ of [\d.]+\."
    r"| Your explanation is not marked yet, and is worth up to [\d.]+ more\.)?"
)
# What to type in grades.csv about each status.
ADVICE = {
    "two names": "Type the right name under student, or ok under status for the first.",
    "whose?": "Type the right name under student, or ok under status if it is somebody new.",
    "duplicate": "Type ok under status in the row that counts, or another name under student.",
    "resubmitted": "Change them, or type ok under status.",
    NO_ANSWER: "Ask for the right file, or type ok under status to give 0.",
    **dict.fromkeys(
        [BORROWED, "altered test", NO_NAME, *STOPS],
        "Type ok under status to accept the score, or type an override.",
    ),
}


@dataclass(eq=False)
class Row:
    """Everything that a table or a page says of a row is worked out here."""

    hack: Hack
    name: str
    work: Work  # with no file, for a student who has only the teacher's marks
    result: Result
    typed: dict[str, str]  # by column: TEACHERS, and any that they add
    is_accepted: bool = False  # has the teacher typed ok for this work?
    is_resubmitted: bool = False  # has the work changed since they marked it?
    rival: str = ""  # "duplicate" or "replaced", if the student has another row
    counts: bool = True  # False for all but one of a student's rows
    remarks: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # to look at, though the mark stands
    in_gradebook: float | None = None  # a mark that the teacher typed in the filled gradebook

    @property
    def id(self) -> str:
        return self.work.id

    @property
    def student(self) -> Person:
        return self.work.student

    @property
    def file(self) -> str:
        return self.work.file

    @property
    def label(self) -> Label:
        return self.work.label

    @property
    def written_answers(self) -> list[str]:
        """One for each question, or none if this is not a notebook for this hack."""
        is_whole = len(self.work.written) == len(self.hack.questions)
        return self.work.written if is_whole and self.result.status != "wrong file" else []

    @property
    def has_tests(self) -> bool:
        """Is it known how each test went? A score that came from a table does not say."""
        return bool(self.result.marks) and self.result.marks[0].title != ALL_TESTS

    @property
    def partners(self) -> list[str]:
        """The names on shared work, apart from the one that a school system filed it under."""
        if not self.student.is_numbered and len(names := people_in(self.student.name)) > 1:
            return names
        names = people_in(self.work.signed)
        others = [name for name in names if not could_be(name, self.name)]
        is_shared = len(names) > 1 and (self.label.system or len(others) < len(names))
        return others if is_shared else []

    @property
    def page(self) -> str:
        """Safe on every system, different for every row, and the same at every grading."""
        name = "-".join(name_words(self.name))[:50] or "student"
        return f"feedback/{name}-{page_code(self.id)}.html"

    @property
    def comment(self) -> str:
        return self.typed.get("comment", "").strip()

    @property
    def written(self) -> float | None:
        return mark_in(self.typed.get("written", ""), self.hack.written_out_of)

    @property
    def override(self) -> float | None:
        return mark_in(self.typed.get("override", ""), self.hack.total_out_of)

    @property
    def bad_marks(self) -> list[str]:
        """A sentence on each mark that is no number, or is out of range."""
        limits = {"written": self.hack.written_out_of, "override": self.hack.total_out_of}
        return [
            f"{column} is “{text}”, but must be a number from 0 to {most:g}."
            for column, most in limits.items()
            if (text := self.typed.get(column, "").strip()) and mark_in(text, most) is None
        ]

    @property
    def hold(self) -> str:
        """The status that leaves this row without a total, if there is one."""
        if self.bad_marks:
            return "bad mark"
        if self.rival:
            return self.rival
        if self.work.has_two_names:
            return "two names"
        if self.override is not None:
            return ""
        if self.result.score is None:
            return self.result.status
        # If a scratch cell was stopped and every test passed, there is nothing to be unsure of.
        is_harmless = self.result.status in STOPS and not self.result.problems
        is_sound = self.result.status in ("graded", NO_NOTEBOOK)
        return "" if self.is_accepted or is_harmless or is_sound else self.result.status

    @property
    def status(self) -> str:
        if self.hold or self.work.question:
            return self.hold or "whose?"
        usual = "ok" if self.is_accepted else self.result.status
        return "resubmitted" if self.is_resubmitted else usual

    @property
    def sheet_total(self) -> float | None:
        """The mark that this row's own cells come to."""
        if self.hold or self.override is not None:
            return None if self.hold else self.override
        return round((self.result.score or 0) + (self.written or 0), 6)

    @property
    def total(self) -> float | None:
        return self.sheet_total if self.in_gradebook is None else self.in_gradebook

    @property
    def is_set_by_hand(self) -> bool:
        return self.override is not None or self.in_gradebook is not None

    @property
    def awaits_marking(self) -> bool:
        """Is there a written answer that has no mark yet?"""
        return any(self.written_answers) and self.written is None and not self.is_set_by_hand

    @property
    def shown_out_of(self) -> float:
        """Until their written answer is marked, a student sees what the tests are out of."""
        return self.hack.out_of if self.awaits_marking else self.hack.total_out_of

    @property
    def standing(self) -> str:
        """How the mark is made up, or why there is none, in words for the student."""
        if not self.counts:
            return "It is not the one that counts: you handed in another."
        if self.total is None:
            return "It has no mark yet: your teacher has to look at it first."
        if self.is_set_by_hand:
            return "Your teacher set this mark."
        tests = f"Tests: {points(self.result.score)} of {self.hack.out_of:g}."
        if self.awaits_marking:
            more = self.hack.written_out_of
            return f"{tests} Your explanation is not marked yet, and is worth up to {more:g} more."
        written = f" Explanation: {self.written or 0:g} of {self.hack.written_out_of:g}."
        is_known = self.has_tests or self.written is not None
        return tests + written * (bool(self.hack.questions) and is_known)

    @property
    def disagrees(self) -> bool:
        """Has the teacher typed one mark here, and another in the gradebook?"""
        typed_here = self.written is not None or self.override is not None
        return typed_here and self.in_gradebook not in (None, self.sheet_total)

    @property
    def needs_a_look(self) -> bool:
        is_settled = self.is_accepted or self.is_set_by_hand
        doubtful = bool(self.result.doubt or self.doubts) and not is_settled
        held = self.hold not in ("", "replaced") and self.in_gradebook is None
        asks = bool(self.bad_marks or self.work.question)
        return held or asks or self.is_resubmitted or self.disagrees or doubtful

    @property
    def notes(self) -> list[str]:
        """All that the teacher should know of this row, the most pressing first."""
        notes = [*self.bad_marks, self.work.question]
        if self.work.question and self.work.choices:
            notes.append(f"Is it {' or '.join(map(str, self.work.choices))}?")
        notes += [*self.remarks, *self.doubts]
        if self.is_resubmitted:
            notes.append("Handed in again since you marked it. Your marks were kept: look again.")
        if self.in_gradebook is not None:
            clash = ", though this row gives another. Clear one of them" * self.disagrees
            notes.append(f"The total is the {self.in_gradebook:g} typed in the gradebook{clash}.")
        if self.override is not None and self.written is not None:
            notes.append("The override is the whole mark, so written is not added to it.")
        notes += ["Late."] * self.label.late
        partners = [name for name in self.partners if name not in self.name]
        if partners and not self.student.is_anonymous:
            notes.append(f"With {', '.join(partners)}.")
        if extras := self.work.extras:
            notes.append(f"Also handed in: {first_few(extras, 5)}.")
        return [*filter(None, [*notes, *self.result.notes, self.result.doubt])]

    @property
    def advice(self) -> str:
        return ADVICE.get(self.status, "")


def are_partners(one: Row, other: Row) -> bool:
    pairs = [(one, other), (other, one)]
    return any(could_be(name, second.name) for first, second in pairs for name in first.partners)


def page_code(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def mark_in(text: str, most: float) -> float | None:
    """A mark from 0 to `most`, or None.

    >>> [mark_in(text, 2) for text in ["1,5", "2/2", "1/3", "3", "-1", "good", "", "１．５"]]
    [1.5, 2.0, None, None, None, None, None, 1.5]
    """
    mark = number(re.sub(rf" */ *{most:g} *$", "", unicodedata.normalize("NFKC", text)))
    return mark if mark is not None and 0 <= mark <= most else None


def points(mark: float | None) -> str:
    """A mark as a table shows it."""
    return "" if mark is None else f"{mark:g}"


def is_same(one: str, other: str) -> bool:
    """The same text, or the same number however it is written."""
    return one == other or (number(one) is not None and number(one) == number(other))
