"""Putting the teacher's typing in the ledger: from grades.csv, another table, or the screen."""

import re
import unicodedata
from collections import Counter
from dataclasses import asdict

from gravitykit.course.checking.verdict import Verdict
from gravitykit.files.tables import number
from gravitykit.grading.handout import Json
from gravitykit.grading.ledger import EARLIER, Edition, Ledger, Line, Work
from gravitykit.grading.names import (
    UNNAMED,
    Person,
    called,
    exact_words,
    label_of,
    same_name,
    simple,
)
from gravitykit.grading.results import Mark, Result, fingerprint
from gravitykit.grading.rows import ALL_TESTS, NO_NOTEBOOK, TEACHERS, is_same, points
from gravitykit.grading.sheet import COLUMNS

SUMMING = re.compile(r"(?i)(class |grand )?(totals?|sum|average|avg|mean|median|max|min)\W*")
# Statuses that say nothing against a score, or that this ledger will work out for itself.
SETTLED_HERE = ("graded", "ok", "resubmitted", "duplicate", "replaced", "bad mark", "whose?")
CODE = re.compile(r"(?P<hack>.+) (?P<content>\w*):\w+")
NUMBER = re.compile(r"(?i)(?:.*\()?(?:canvas |moodle |participant )?(\d+)\)?")  # or Ada (Canvas 12)


def type_in(ledger: Ledger, student: Person, work: str, cells: Line) -> None:
    """Take cells that were typed in the row for this student and work."""
    for column, text in cells.items():
        if is_teachers(column):
            ledger.add("typed", student=student, work=work, column=column, text=text)
    handed_in, status = ledger.state.works.get(work), simple(cells.get("status", ""))
    if exact_words(name := cells.get("student") or cells.get("id", "")):
        rename(ledger, student, handed_in, name)
    elif handed_in and handed_in.question and status == "ok":
        owner = handed_in.choices[0] if handed_in.has_two_names else handed_in.student
        give(ledger, handed_in, ledger.state.one_for(owner))
        return  # That says whose it is. It does not accept the score.
    if handed_in and status == "remove":
        ledger.add("changed", id=work, is_removed=True)
    elif "status" in cells:
        ledger.add(
            "typed", student=student, work=work, column="status", text="ok" * (status == "ok")
        )


def is_teachers(column: str) -> bool:
    return column in TEACHERS or column not in COLUMNS


def rename(ledger: Ledger, student: Person, work: Work | None, name: str) -> None:
    found = meant_by(name, ledger, work)
    if not work:  # It is a row of the teacher's own.
        ledger.add("known_as", student=student, now=found[0] if len(found) == 1 else Person(name))
    elif len(found) > 1:
        question, unsure = f"{len(found)} students are called {name}.", (name, UNNAMED, work.id)
        ledger.add("changed", id=work.id, student=unsure, question=question, choices=found)
    elif found or not NUMBER.fullmatch(name):  # An unknown number is nobody's name.
        give(ledger, work, found[0] if found else Person(name))


def give(ledger: Ledger, work: Work, student: Person) -> None:
    ledger.add("changed", id=work.id, student=student, question="", has_two_names=False)


def meant_by(text: str, ledger: Ledger, work: Work | None = None) -> list[Person]:
    """Whom the teacher may mean by a name, a number, or one of the choices that a row offers."""
    state, choices = ledger.state, work.choices if work and work.question else []
    people, typed = state.people + choices, NUMBER.fullmatch(text)
    found = [each for each in choices if str(each) == text]
    found = found or [each for each in people if typed and each.is_numbered and each.id == typed[1]]
    return [*dict.fromkeys(map(state.one_for, found or called(text, people)))]


def person_in(line: Line) -> Person:
    """Whose row this says that it is."""
    name, label = line.get("student", ""), label_of(line.get("file", ""))
    if len(parts := line.get("id", "").split()) == 2:
        return Person(name, *parts)
    is_as_filed = "id" not in line and label.system and (not name or same_name(name, label.name))
    return label.person if is_as_filed else Person(name)


def student_in(line: Line, ledger: Ledger) -> Person:
    """The same, as the ledger knows them."""
    person = person_in(line)
    found = [ledger.state.one_for(person)] if person.system else meant_by(person.name, ledger)
    return found[0] if len(found) == 1 else person


def content_in(line: Line) -> str:
    code = CODE.fullmatch(line.get("code", ""))
    return code["content"] if code else ""


def hack_in(lines: list[Line]) -> str:
    """The name of the hack that a table is for. One from before version 2 does not say."""
    codes = (CODE.fullmatch(line.get("code", "")) for line in lines)
    return next((code["hack"] for code in codes if code), "")


def told_by(line: Line) -> Json:
    """The result of a file that is known only from its row."""
    score = number(line.get("score", ""))
    note = "Its notebook is not here, so the score is the one in grades.csv."
    if score is None:
        return asdict(Result(NO_NOTEBOOK))
    is_held = line.get("status", "") not in ("", *SETTLED_HERE) and not line.get("total", "0")
    marks = [Mark(ALL_TESTS, score, score, Verdict("", True))]
    return asdict(Result(line["status"] if is_held else NO_NOTEBOOK, [note], marks))


class Reading:
    """Takes in one table, by comparing each row with the edition that it was written from.

    So a table may be sorted, left open for a week, or read twice. `table` is its name in the
    grades folder, or "" for one from elsewhere.
    """

    def __init__(self, ledger: Ledger, lines: list[Line], table: str) -> None:
        self.ledger, self.table = ledger, table
        self.remarks: list[str] = []
        self.has_more = False  # than the ledger can hold, such as a sum under the rows
        codes = [self._code_of(line) for line in lines]
        counts = Counter(codes)
        for line, code in zip(lines, codes, strict=True):
            written = ledger.state.editions[code].cells if code else {}
            if code and counts[code] > 1 and is_changed(line, written, "student"):
                # A row was copied, to make one for somebody else.
                self._take_stranger({e: line[e] for e in line if is_teachers(e) or e == "student"})
            elif code:
                self._take_changes(line, code)
            else:
                self._take_stranger(line)

    def _code_of(self, line: Line) -> str:
        """The edition that a line was written from. The teacher may have deleted that column."""
        editions = self.ledger.state.editions
        if line.get("code") in editions:
            written = editions[line["code"]].cells
            if any(line.get(each) and is_changed(line, written, each) for each in ("file", "page")):
                raise ValueError(
                    f"In {self.table or 'that table'}, the row for {line.get('student')} has "
                    "a file or page that is not its own. Were only some columns sorted? Undo "
                    "that, or delete the table: all that was read before is kept."
                )
            return line["code"]
        keys = [each for each in ("page", "file", "student") if line.get(each)]
        if "code" in line or not keys:  # It was added, perhaps before the last reading.
            return fingerprint(line) if fingerprint(line) in editions else ""
        found = [code for code, e in editions.items() if e.cells.get(keys[0]) == line[keys[0]]]
        if len({editions[code].student for code in found}) > 1:
            found = [c for c in found if not is_changed(line, editions[c].cells, "student")]
        if len({editions[code].student for code in found}) != 1:
            return ""

        def changes(code: str) -> int:
            ours = ("score", "status", "note", "total")
            return sum(is_changed(line, editions[code].cells, column) for column in ours)

        return min(reversed(found), key=changes)

    def _take_changes(self, line: Line, code: str) -> None:
        state = self.ledger.state
        student, work, written = state.editions[code]
        seen = state.seen.get((self.table, code), written)
        changed = {column: line[column] for column in line if is_changed(line, seen, column)}
        changed.pop("code", None)
        # A workbook is never written over, so it is as the teacher last left it.
        if not (self.table.endswith(".xlsx") or (self.table and code in state.on_disk)):
            for column in [each for each in changed if not is_changed(line, written, each)]:
                self.remarks.append(
                    f"{self.table} was saved from an older copy, so {written['student']} keeps "
                    f"“{seen.get(column)}” under {column}. Open it again to change that."
                )
                del changed[column]
        if changed:
            is_remark = simple(changed.get("status", "")) not in ("", "ok", "remove")
            self.has_more |= bool(changed.get("note") or changed.get("out_of") or is_remark)
            cells = with_override(changed, line, seen)
            self._type(student, work, cells, written.get("student", ""))
            if self.table:
                self.ledger.add("read", table=self.table, code=code, cells=seen | changed)

    def _type(self, student: Person, work: str, cells: Line, name: str) -> None:
        before = {e.column: e.text for e in self.ledger.state.typings if e.student == student}
        for column in [] if self.table else filter(is_teachers, cells):
            if before.get(column) and not is_same(before[column], cells[column]):
                was, now = before[column], cells[column]
                self.remarks.append(f"{name}: {column} was “{was}”, and is now “{now}”.")
        type_in(self.ledger, student, work, cells)

    def _take_stranger(self, line: Line) -> None:
        """A row that this ledger did not write: the teacher's own, or one from another computer."""
        name, has_file = line.get("student", ""), "." in line.get("file", "")
        cells = {column: text for column, text in line.items() if text and is_teachers(column)}
        if not has_file:
            if mark := line.get("override") or line.get("total") or line.get("score"):
                cells["override"] = mark
            if not (exact_words(name) and cells.keys() & {*TEACHERS}) or SUMMING.fullmatch(name):
                self.has_more = True
                return
        student = student_in(line, self.ledger)
        theirs = [each.id for each in self.ledger.state.works.values() if each.student == student]
        work = self._work_in(line, student) if has_file else "".join(theirs[-1:])
        cells |= {"status": "ok"} if line.get("status", "").casefold() == "ok" else {}
        self._type(student, EARLIER if line.get("status") == "resubmitted" else work, cells, name)
        score, total = number(line.get("score", "")) or 0, number(line.get("total", ""))
        sums = (None, score, round(score + (number(line.get("written", "")) or 0), 6))
        if has_file and total not in sums and "override" not in cells:
            self.has_more = True
            self.remarks.append(
                f"{name}'s total of {total:g} is not score plus written, so it was not taken. "
                "If you mean it, type it as an override."
            )
        if self.table:  # so that it is not taken again
            code = line.get("code") or fingerprint(line)
            self.ledger.add("wrote", **Edition(student, work, line)._asdict(), code=code)
            self.ledger.add("read", table=self.table, code=code, cells=line)

    def _work_in(self, line: Line, student: Person) -> str:
        """The id of the file that a stranger's row is about. One that is not here is noted."""
        works, file, content = self.ledger.state.works.values(), line["file"], content_in(line)
        named = [w for w in works if w.file == file and content in ("", w.content)]
        theirs = [work for work in works if work.student == student]
        if found := [w for w in theirs if w in named or w.content == content != ""]:
            return found[0].id
        if len(named) == 1 and named[0].copy:
            work, is_alike = named[0], same_name(named[0].student.name, student.name)
            # A file's name alone is no proof, unless a school system gave it.
            if is_alike or work.label.system or (content and work.student.system == UNNAMED):
                is_answered = line.get("status") not in ("whose?", "two names")
                if is_answered and (work.question or not is_alike):  # by the teacher, over there
                    give(self.ledger, work, student)
                return work.id
        if any(work.copy for work in theirs):
            return EARLIER
        id = fingerprint(file, content, student)[:12]
        self.ledger.add(
            "handed", id=id, student=student, file=file, content=content, told=told_by(line)
        )
        return id


def with_override(changed: Line, line: Line, seen: Line) -> Line:
    """A mark that is typed over the score or the total is meant as an override."""
    score, written = number(line.get("score", "")), number(line.get("written", "")) or 0
    # A teacher may add up the total, or give it a formula. That sets nothing by hand.
    is_the_sum = number(line.get("total", "")) == (score or 0) + written
    is_the_sum &= bool(seen.get("total")) and not seen.get("override")
    over = {}
    if changed.get("total") and (not is_the_sum or changed.get("score")):
        over["override"] = changed["total"]
    elif changed.get("score"):
        is_part = score is not None and score <= (number(seen.get("out_of", "")) or 0)
        over["override"] = points((score or 0) + written) if is_part else changed["score"]
    return over | changed if changed.get("override") else changed | over


def is_changed(line: Line, before: Line, column: str) -> bool:
    if column not in line:
        return False
    text, original = (unicodedata.normalize("NFC", e.get(column, "")) for e in (line, before))
    return not (is_same(text, original) or is_spoilt_copy(text, original))


def is_spoilt_copy(text: str, original: str) -> bool:
    """Is this the original, saved in an encoding that lacks some of its letters?

    >>> is_spoilt_copy("Lukasz ???", "Łukasz Яна"), is_spoilt_copy("Анна", "Иван")
    (True, False)
    """

    def fits(new: str, old: str) -> bool:
        is_plainer = old > "ÿ" and unicodedata.name(old, "").startswith("LATIN") and new.isascii()
        return new == old or is_plainer or (new == "?" and not old.isascii())

    doubled = re.sub("[\U00010000-\U0010ffff]", "??", original)  # as Excel spoils an emoji
    copies = [each for each in (original, doubled) if len(each) == len(text)]
    return any(all(map(fits, text, each)) for each in copies)
