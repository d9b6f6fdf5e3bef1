"""One class on one hack, in one folder: everything but the running of students' code.

grading = Grading(hack, folder)
with collect(download, []) as submissions:
    drop = grading.plan(submissions, "monday.zip")  # says where each file would go
grading.take(drop)
for key, job in grading.jobs():
    grading.keep(key, examine(job))  # each in a Python of its own
report = grading.finish()
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.notebook import NotebookCell
from gravitykit.grading import intake
from gravitykit.grading.belonging import fit_of_work, senders_of
from gravitykit.grading.borrowing import flagged
from gravitykit.grading.bundles import bundles
from gravitykit.grading.earlier import open_ledger
from gravitykit.grading.filling import Filling
from gravitykit.grading.gradebook import Gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.handing_back import feedback_zip, steps_for
from gravitykit.grading.handout import Json
from gravitykit.grading.intake import Arrival, Intake
from gravitykit.grading.ledger import Line, Work
from gravitykit.grading.names import Person
from gravitykit.grading.pages import Pages
from gravitykit.grading.register import rows_of
from gravitykit.grading.results import Result, fingerprint, make_job
from gravitykit.grading.rows import Row
from gravitykit.grading.sheet import read_sheet
from gravitykit.grading.store import HIDDEN, Store, library, update
from gravitykit.grading.submissions import Submission
from gravitykit.grading.tables import Tables
from gravitykit.grading.typed import Reading, type_in


class Drop(NamedTuple):
    """What the teacher has given us at one time, and where it would go."""

    source: str
    arrivals: list[Arrival]
    links: dict[Person, Person]  # students who now have a number
    book: Gradebook | None
    lines: list[Line]  # of a grades.csv from elsewhere


class Report(NamedTuple):
    """What a grading came to. The first row is row 2 of grades.csv."""

    rows: list[Row]
    remarks: list[str]  # about the folder's files
    gradebook: Path | None  # the filled copy
    entries: list[str]  # about the gradebook
    steps: list[str]  # for handing back, in the order that works


class Grading:
    """`on_screen` is for the teachers' page, where nobody opens the folder's files."""

    def __init__(
        self, hack: Hack, folder: Path, *, seconds: float = 10, on_screen: bool = False
    ) -> None:
        self.hack, self.folder, self.copies = hack, folder, folder / HIDDEN / "copies"
        self.store = Store(folder, seconds)
        self.under_way: dict[str, Json] = {}  # the jobs that are being examined
        self.pages = Pages(hack, folder, on_screen)
        companions = hack.companions()
        sources = [(cell["source"], cell["metadata"].get("nbgrader")) for cell in hack.cells]
        self.version = fingerprint(library(), sources, list(companions), *companions.values())
        self.ledger = open_ledger(folder)
        self.tables = Tables(hack, folder, self.ledger)
        self._find_waiting()

    def plan(
        self,
        submissions: Sequence[Submission] = (),
        source: str = "",
        *,
        book: Gradebook | None = None,
        column: str | None = None,
        table: Path | None = None,
        is_confirmed: bool = False,
    ) -> Drop:
        """Say where each file would go, and change nothing.

        `source` names where they came from. `book` is a gradebook to fill, and `table` a grades.csv
        to take marks from. `is_confirmed` means that the teacher has said that this is their class.
        """
        state, files = self.ledger.state, list(submissions)
        if book:
            self.tables.with_column(book, column)
        listing = book or self.tables.gradebook()
        roster = listing.people + listing.groups if listing else []
        is_sure = is_confirmed or not state.works or fit_of_work(senders_of(files), state).is_likely
        read = [intake.read(bundle, self.hack, source) for bundle in bundles(files, self.hack)]
        placing = Intake(self.hack, state, read, roster, may_be_strangers=not is_sure)
        lines = read_sheet(table)[0] if table else []
        return Drop(source, placing.arrivals, placing.links, book, lines)

    def would_run(self, drop: Drop) -> bool:
        """Would there be any job, once this drop was taken?"""
        keys = [self.key_of(each.work) for each in drop.arrivals if each.cells]
        return bool(self.waiting) or not all(map(self.store.is_done, keys))

    def take(self, drop: Drop) -> None:
        """Enter a drop in the ledger. What it holds is saved first, so the download can go."""
        ledger, book = self.ledger, drop.book
        for work, cells, _ in drop.arrivals:
            if cells:
                update(self.copies / f"{work.copy}.json", cells)
        export = self.tables.keep_export(book) if book else None
        ledger.drop = len(ledger.entries) + 1
        ledger.add("dropped", source=drop.source)
        if book and export and export != ledger.state.export:
            ledger.add("gradebook", roster=book.people, **export)
        for student, now in drop.links.items():
            ledger.add("known_as", student=student, now=now)
        for work, _, is_new in drop.arrivals:
            facts = asdict(work) | {"drop": ledger.drop}
            if is_new:
                ledger.add("handed", **facts)
            elif work != ledger.state.works[work.id]:
                ledger.add("changed", id=work.id, **{e: facts[e] for e in intake.FROM_THE_FILE})
        try:
            self.tables.remarks += Reading(ledger, drop.lines, "").remarks
        finally:
            ledger.drop = 0
        ledger.save()
        self._find_waiting()

    def undo(self, source: str) -> None:
        """Take back all that came from this source. What was typed since stays."""
        self.ledger.undo(source)
        self.ledger.save()
        self._find_waiting()

    def key_of(self, work: Work) -> str:
        """The name of a file's result, which changes with all that it depends on."""
        return fingerprint(self.version, work.copy)

    def _find_waiting(self) -> None:
        works = [w for w in self.ledger.state.works.values() if w.copy and not w.is_removed]
        keys = {self.key_of(work): work for work in works}
        self.waiting = {key: work for key, work in keys.items() if not self.store.is_done(key)}

    def jobs(self) -> Iterator[tuple[str, Json]]:
        """A key and a job for each file that has no result yet. Each is read as it is asked for."""
        for key, work in list(self.waiting.items()):
            try:
                kept = json.loads((self.copies / f"{work.copy}.json").read_bytes())
            except (OSError, ValueError):
                self.keep(key, asdict(Result(notes=["Our copy is lost. Grade this file again."])))
            else:
                cells = [NotebookCell(**cell) for cell in kept["cells"]]
                helpers = {name: text.encode() for name, text in kept["helpers"].items()}
                self.under_way[key] = make_job(self.hack, cells, helpers, self.store.seconds)
                yield key, self.under_way[key]

    def keep(self, key: str, result: Json) -> None:
        """Take what the examiner gave for the job with this key."""
        job = self.under_way.pop(key, None)
        self.store.keep(key, flagged(result, job) if job else result)
        self.waiting.pop(key, None)

    def result_of(self, work: Work) -> Result:
        if work.told:
            known = work.told.keys() & asdict(Result()).keys()
            return Result.from_json({name: work.told[name] for name in known})
        stopped = Result(notes=["Grading was stopped before this file."])
        return self.store.get(self.key_of(work)) or stopped

    def rows(self) -> list[Row]:
        """The class as it stands. Nothing is written."""
        return rows_of(self.ledger.state, self.hack, self.result_of)

    def type_in(self, typed: dict[str, Line]) -> None:
        """Take marks from the screen: by a row's id, the cells as if typed in grades.csv."""
        rows = self.rows() if typed else []
        for key, cells in typed.items():
            found = [row.work for row in rows if row.id == key]
            found = found or [work for work in self.ledger.state.works.values() if work.id == key]
            found = found or [row.work for row in rows if row.file == key]
            if len(found) == 1:
                type_in(self.ledger, found[0].student, found[0].id, cells)

    def finish(self, typed: dict[str, Line] | None = None) -> Report:
        """Write every report, with the results so far. It may be called again and again."""
        self.tables.take_typing()  # The teacher may have saved in the meantime.
        self.type_in(typed or {})
        rows, book, ledger = self.rows(), self.tables.gradebook(), self.ledger
        filling = Filling(book, rows, ledger, self.hack) if book else None
        filled = self.tables.save(rows, filling)

        self.store.folder.mkdir(parents=True, exist_ok=True)
        for row in rows:
            self.pages.feedback(row)
        packed, left_out = feedback_zip(rows, self.pages, filling)
        update(self.folder / "feedback.zip", packed)
        remarks = [*dict.fromkeys(self.tables.remarks + self.tables.unread() + left_out)]
        entries, steps = filling.lines if filling else [], steps_for(rows, book)
        self.pages.summary(rows, remarks, entries, steps)
        self._remove_stale(rows)
        self.tables.remarks = []
        return Report(rows, remarks, filled, entries, steps)

    def _remove_stale(self, rows: list[Row]) -> None:
        pages = {Path(row.page).name for row in rows}
        for path in (self.folder / "feedback").glob("*-" + "[0-9a-f]" * 8 + ".html"):
            if path.name not in pages:
                path.unlink(missing_ok=True)
        kept = {work.copy for work in self.ledger.state.works.values()}
        for path in self.copies.glob("*.json"):
            if path.stem not in kept:  # Its drop was undone.
                path.unlink()
        keys = map(self.key_of, self.ledger.state.works.values())
        self.store.forget_all_but(keys)
