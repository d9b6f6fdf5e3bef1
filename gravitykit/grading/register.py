"""The class as the ledger has it: which file of each student's counts, and their rows."""

from collections import defaultdict
from collections.abc import Callable

from gravitykit.grading.classmates import point_out_numbers
from gravitykit.grading.hack import Hack
from gravitykit.grading.ledger import State, Typing, Work
from gravitykit.grading.names import Person, could_be, first_few, first_name_first, same_name
from gravitykit.grading.prose import LONG_WORDING, wording_of
from gravitykit.grading.results import Result, fingerprint
from gravitykit.grading.rows import TEACHERS, Row, are_partners, points


def rows_of(state: State, hack: Hack, result_of: Callable[[Work], Result]) -> list[Row]:
    works: dict[Person, dict[str, Result]] = defaultdict(dict)
    for work in state.works.values():
        if not work.is_removed:
            works[work.student][work.id] = result_of(work)
    rows = [row for who in state.students for row in student_rows(who, works[who], state, hack)]
    counted = [row for row in rows if row.counts]
    point_out_copies(counted)
    point_out_numbers(counted if hack.setting else [])
    return sorted(rows, key=lambda row: (row.name.casefold(), not row.counts))


def student_rows(
    student: Person, results: dict[str, Result], state: State, hack: Hack
) -> list[Row]:
    """One row, or one for each file if there is no telling which is the latest."""
    works = [state.works[id] for id in results]
    counting = latest(works, results) if works else [Work(fingerprint(student)[:12], student)]
    rows = []
    for work in counting:
        rivals = {each.id for each in counting} - {work.id}
        typings = [e for e in state.typings if e.student == student and e.work not in rivals]
        result = results.get(work.id, Result("no file"))
        rows.append(row_for(work, result, typings, state, hack))
    for other in works:
        if (other.content, other.copy) not in [(work.content, work.copy) for work in counting]:
            result, is_later = results[other.id], other.drop > counting[0].drop
            when = "later " if is_later else "earlier " * (rank(other) < rank(counting[0]))
            worth = f"scoring {points(result.score)}" if result.marks else result.status
            note = f"Counted in place of the {when}file {other.label.original} ({worth})."
            # Only a gradebook shows that a loose file is not from a namesake with no upload.
            by_name_alone = other.label.system and not (counting[0].label.system or state.roster)
            (rows[0].doubts if is_later or by_name_alone else rows[0].remarks).append(note)
    if len(rows) > 1:
        settle_duplicates(rows)
    return rows


def rank(work: Work) -> tuple[int, int]:
    return work.drop, work.label.order


def latest(works: list[Work], results: dict[str, Result]) -> list[Work]:
    """The latest real attempt. A school system's own order comes before the order of downloads."""
    tried = [w for w in works if results[w.id].is_attempt or results[w.id].status == "not graded"]
    tried = tried or [work for work in works if results[work.id].marks] or works
    last = max(work.label.order for work in tried)
    tried = [work for work in tried if work.label.order in (0, last)]
    tried = [work for work in tried if work.drop == max(each.drop for each in tried)]
    answers = {(results[w.id].code, results[w.id].score, *w.written): w for w in reversed(tried)}
    return [work for work in tried if work in answers.values()]


def row_for(work: Work, result: Result, typings: list[Typing], state: State, hack: Hack) -> Row:
    def is_about_this(typing: Typing) -> bool:
        seen = state.works.get(typing.work)
        is_alike = seen is not None and seen.content == work.content != ""
        return typing.work == work.id or is_alike or not work.file

    typed = {each.column: each.text for each in typings if each.column != "status"}
    statuses = [each.text for each in typings if each.column == "status" and is_about_this(each)]
    row = Row(hack, name_of(work, state), work, result, typed, statuses[-1:] == ["ok"])
    if any(typed.get(column) for column in TEACHERS):
        # A new comment does not say that the old mark still holds.
        marks = ("written", "override")
        columns = marks if any(map(typed.get, marks)) else TEACHERS
        was_seen = any(is_about_this(each) for each in typings if each.column in columns)
        row.is_resubmitted = not (was_seen or row.is_accepted or result.status == "not graded")
    return row


def name_of(work: Work, state: State) -> str:
    """ "Ada Sample" where Canvas says "sampleada": from the gradebook, or else the name cell."""
    student = work.student
    listed = [each.name for each in state.roster if each.is_same(student)]
    # A group's work comes under the group's name, and Canvas drops letters that it cannot spell.
    if listed and (could_be(listed[0], student.name) or not listed[0].isascii()):
        return first_name_first(listed[0])
    is_spelt_better = student.is_numbered and same_name(work.signed, student.name)
    return work.signed if is_spelt_better and student.system == "Canvas" else student.name


def settle_duplicates(rows: list[Row]) -> None:
    """The teacher chooses between a student's rows by typing in one."""
    marked = [row for row in rows if row.written is not None or row.override is not None]
    chosen = [row for row in rows if row.is_accepted] or [r for r in marked if not r.is_resubmitted]
    best = max(chosen or rows, key=lambda row: row.result.score or 0)
    for row in rows:
        row.counts = row is best
        if len(chosen) != 1:
            row.rival = "duplicate"
            row.remarks.insert(0, f"Duplicate: one of {len(rows)} files from this student.")
        elif not row.counts:
            row.rival = "replaced"
            row.remarks.insert(0, f"{best.label.original} counts in its place.")


def point_out_copies(rows: list[Row]) -> None:
    """Say who handed in the same code and words, unless they say that they worked together."""
    alike: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.work.own_part and row.result.is_attempt:
            alike[row.work.own_part].append(row)
    for group in alike.values():
        for row in group:
            others = [each for each in group if each is not row and not are_partners(row, each)]
            if names := [each.name for each in others]:
                what = "Identical work"
                if row.hack.setting and len(wording_of(row.work.written)) >= LONG_WORDING:
                    what = "The same explanation, apart from any numbers,"
                row.doubts.append(f"{what} came from {first_few(names, 5)}.")
