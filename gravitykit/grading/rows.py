"""One row of grades.csv: a file, what it earned, and what the teacher has typed beside it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

from gravitykit.files.tables import number
from gravitykit.grading.hack import Hack
from gravitykit.grading.names import Label, label_of, name_words, people_in, same_name
from gravitykit.grading.results import NO_ANSWER, STOPS, Result

TEACHERS = ("written", "override", "comment")
# What the teacher can do about each status that keeps a mark out of the gradebook.
ADVICE = {
    "two names": "Type the right name under student, or ok under status.",
    "duplicate": "Type ok under status in the row that counts.",
    "altered test": "Type ok under status to accept the score, or type an override.",
    NO_ANSWER: "Ask for the right file, or type ok under status to give 0.",
    **dict.fromkeys(STOPS, "Type ok under status to accept the score, or type an override."),
}


@dataclass
class Memory:
    """What is kept about a row from one grading to the next."""

    file: str = ""
    student: str = ""
    key: str = ""  # of its result
    download: str = ""  # where it came from
    extras: list[str] = field(default_factory=list)
    content: str = ""  # as in its result
    partners: list[str] = field(default_factory=list)  # the others in its name cell
    has_two_names: bool = False  # is it one student's file, with another's name in it?
    typed: dict[str, str] = field(default_factory=dict)  # by column: TEACHERS, and any they add
    marked: str = ""  # the content that the teacher saw when they last typed a mark
    accepted: str = ""  # the content that they typed "ok" for
    renamed: str = ""  # the student's name, if they corrected it
    wrote: dict[str, list[str]] = field(default_factory=dict)  # all that our own columns have held

    def rename(self, name: str) -> None:
        self.student = self.renamed = name
        self.has_two_names = False
        self.partners = people_in(name) if len(people_in(name)) > 1 else []

    @property
    def has_marks(self) -> bool:
        return any(self.typed.get(column, "").strip() for column in TEACHERS)

    @property
    def has_typing(self) -> bool:
        return any(text.strip() for text in self.typed.values())


@dataclass(eq=False)
class Row:
    """Everything that a table or a page says of a row is worked out here."""

    hack: Hack
    memory: Memory
    result: Result
    rival: str = ""  # "duplicate" or "replaced", if the student has another row
    remarks: list[str] = field(default_factory=list)
    counts: bool = True  # False for all but one of a student's rows
    in_gradebook: float | None = None  # a mark that the teacher typed in the filled gradebook

    @property
    def file(self) -> str:
        return self.memory.file

    @property
    def student(self) -> str:
        return self.memory.student

    @cached_property
    def label(self) -> Label:
        return label_of(self.file)

    @property
    def name(self) -> str:
        """For the pages: "Ada Sample" where Canvas says "sampleada", if the two agree."""
        typed = self.result.typed_name
        return typed if same_name(typed, self.student) else self.student

    @property
    def page(self) -> str:
        """Safe on every system, different for every file, and the same at every grading."""
        name = "-".join(name_words(self.student))[:50] or "student"
        return f"feedback/{name}-{page_code(self.file or self.student)}.html"

    @property
    def comment(self) -> str:
        return self.memory.typed.get("comment", "").strip()

    @property
    def written(self) -> float | None:
        return mark_in(self.memory.typed.get("written", ""), self.hack.written_out_of)

    @property
    def override(self) -> float | None:
        return mark_in(self.memory.typed.get("override", ""), self.hack.total_out_of)

    @property
    def bad_marks(self) -> list[str]:
        """A sentence on each mark that is no number, or is out of range."""
        limits = {"written": self.hack.written_out_of, "override": self.hack.total_out_of}
        return [
            f"{column} is “{text}”, but must be a number from 0 to {most:g}."
            for column, most in limits.items()
            if (text := self.memory.typed.get(column, "").strip()) and mark_in(text, most) is None
        ]

    @property
    def is_accepted(self) -> bool:
        return bool(self.memory.accepted) and self.memory.accepted == self.memory.content

    @property
    def is_resubmitted(self) -> bool:
        """Has the work changed since the teacher marked it?"""
        changed = self.memory.marked != self.memory.content and self.result.status != "not graded"
        return self.memory.has_marks and changed and not self.is_accepted

    @property
    def hold(self) -> str:
        """The status that keeps this row's mark out of the gradebook, if there is one."""
        if self.bad_marks:
            return "bad mark"
        if self.rival:
            return self.rival
        if self.override is not None:
            return ""
        if self.result.score is None:
            return self.result.status
        if self.is_accepted:
            return ""
        if self.memory.has_two_names:
            return "two names"
        # If a scratch cell was stopped and every test passed, there is nothing to be unsure of.
        is_harmless = self.result.status in STOPS and not self.result.problems
        return "" if is_harmless or self.result.status == "graded" else self.result.status

    @property
    def status(self) -> str:
        usual = "ok" if self.is_accepted else self.result.status
        return self.hold or ("resubmitted" if self.is_resubmitted else usual)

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
        return any(self.result.written) and self.written is None and not self.is_set_by_hand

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
        return tests + written * bool(self.hack.questions)

    @property
    def disagrees(self) -> bool:
        """Has the teacher typed one mark here, and another in the gradebook?"""
        typed_here = self.written is not None or self.override is not None
        return typed_here and self.in_gradebook not in (None, self.sheet_total)

    @property
    def needs_a_look(self) -> bool:
        doubtful = bool(self.result.doubt) and not (self.is_accepted or self.is_set_by_hand)
        held = self.hold not in ("", "replaced") and self.in_gradebook is None
        return held or bool(self.bad_marks) or self.is_resubmitted or self.disagrees or doubtful

    @property
    def notes(self) -> list[str]:
        """All that the teacher should know of this row, the most pressing first."""
        notes = [*self.bad_marks, *self.remarks]
        if self.memory.has_two_names:
            notes.append(f"The file is {self.student}'s, but is signed {self.result.typed_name}.")
        if self.is_resubmitted:
            notes.append(
                "Handed in again since you marked it. Your marks were kept: "
                "look again, and change them or type ok under status."
            )
        if self.in_gradebook is not None:
            clash = ", though this row gives another. Clear one of them" * self.disagrees
            notes.append(f"The total is the {self.in_gradebook:g} typed in the gradebook{clash}.")
        if self.override is not None and self.written is not None:
            notes.append("The override is the whole mark, so written is not added to it.")
        notes += ["Late."] * self.label.late
        if (
            partners := [name for name in self.memory.partners if name not in self.student]
        ) and not self.label.is_anonymous:
            notes.append(f"With {', '.join(partners)}.")
        if extras := self.memory.extras:
            more = f", and {len(extras) - 5} more" if len(extras) > 5 else ""
            notes.append(f"Also handed in: {', '.join(extras[:5])}{more}.")
        return [
            *filter(None, [*notes, *self.result.notes, self.result.doubt, ADVICE.get(self.hold)])
        ]


def page_code(file: str) -> str:
    return f"{crc32(file.encode()):08x}"


def mark_in(text: str, most: float) -> float | None:
    """A mark from 0 to `most`, or None.

    >>> [mark_in(text, 2) for text in ["1,5", "2/2", "1/3", "3", "-1", "good", ""]]
    [1.5, 2.0, None, None, None, None, None]
    """
    mark = number(re.sub(rf" */ *{most:g} *$", "", text))
    return mark if mark is not None and 0 <= mark <= most else None


def points(mark: float | None) -> str:
    """A mark as a table shows it."""
    return "" if mark is None else f"{mark:g}"
