"""One grading of one class into one folder: everything but the running of students' code.

with collect(download, []) as submissions:
    grading = Grading(hack, submissions, folder)
    for key, job in grading.jobs():
        grading.keep(key, examine(job))  # each in a Python of its own
report = grading.finish()
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.notebook import read_cells
from gravitykit.grading import register
from gravitykit.grading.bundles import Bundle, bundles
from gravitykit.grading.filling import Filling
from gravitykit.grading.gradebook import Gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.handing_back import feedback_zip
from gravitykit.grading.handout import Json
from gravitykit.grading.names import label_of
from gravitykit.grading.pages import Pages, update
from gravitykit.grading.record import Record, read_gradebook, set_aside
from gravitykit.grading.results import Result, fingerprint, make_job
from gravitykit.grading.rows import Memory, Row
from gravitykit.grading.sheet import write_sheet
from gravitykit.grading.store import HIDDEN, Store, library
from gravitykit.grading.submissions import Submission


class Report(NamedTuple):
    """What a grading came to. The first row is row 2 of grades.csv."""

    rows: list[Row]
    remarks: list[str]  # about the folder's files
    gradebook: Path | None  # the filled copy
    entries: list[str]  # about the gradebook


class Grading:
    """`download` names where the submissions came from. `export` is a gradebook to fill."""

    def __init__(
        self,
        hack: Hack,
        submissions: list[Submission],
        folder: Path,
        *,
        download: str = "",
        export: Path | None = None,
        column: str | None = None,
        seconds: float = 10,
    ) -> None:
        self.hack, self.folder, self.download = hack, folder, download
        self.store = Store(folder, seconds)
        self.pages = Pages(hack, folder, self.store.folder)
        # A table that cannot be read is refused now, and not after the whole class has been run.
        self.book = self._gradebook(Record(folder, hack), export, column)
        companions = hack.companions()
        sources = [(cell["source"], cell["metadata"].get("nbgrader")) for cell in hack.cells]
        self.version = fingerprint(library(), sources, list(companions), *companions.values())
        self.bundles = [(self._key(each), each) for each in bundles(submissions, hack)]
        self.waiting = {key: each for key, each in self.bundles if not self.store.is_done(key)}

    def _key(self, bundle: Bundle) -> str:
        helpers, kind = bundle.helpers(), Path(bundle.main.file).suffix.lower()
        try:
            data = bundle.main.read()
        except ValueError as error:
            data = str(error).encode()
        return fingerprint(self.version, kind, data, list(helpers), *helpers.values())

    def _gradebook(
        self, record: Record, export: Path | None, column: str | None
    ) -> Gradebook | None:
        """The export that is given, or else last time's: its filled copy must not go stale."""
        copy, kept = record.filled_copy(), self.folder / HIDDEN / "export.csv"
        if export and not (copy and export.exists() and export.samefile(copy)):
            return read_gradebook(export, self.hack, column)
        if not copy:
            return None
        book = (
            read_gradebook(kept, self.hack)
            if kept.exists()
            else read_gradebook(copy, self.hack, column)
        )
        book.name = copy.name
        return book

    def jobs(self) -> Iterator[tuple[str, Json]]:
        """A key and a job for each file that has no result yet. Each is read as it is asked for."""
        for key, bundle in list(self.waiting.items()):
            try:
                cells = read_cells(bundle.main.read(), bundle.main.file, self.hack.wanted)
            except ValueError as error:
                self.keep(key, asdict(Result("unreadable", [str(error)])))
            else:
                yield key, make_job(self.hack, cells, bundle.helpers(), self.store.seconds)

    def keep(self, key: str, result: Json) -> None:
        """Take what the examiner gave for the job with this key."""
        self.store.keep(key, result)
        self.waiting.pop(key, None)

    def finish(self, typed: dict[str, dict[str, str]] | None = None) -> Report:
        """Write every report, with the results so far. It may be called again and again.

        `typed` is for marking on a screen: by a row's file, what to put in the teacher's columns.
        "status" may be set to "ok" there, and "student" to another name.
        """
        for each in (self.store.folder, self.folder / "feedback"):
            each.mkdir(parents=True, exist_ok=True)
        record, book = (
            Record(self.folder, self.hack),
            deepcopy(self.book, {id(self.hack): self.hack}),
        )
        record.type_in(typed or {})
        rows, remarks = self._rows(record, book), self._other_sheets()
        filling = self._fill(book, rows, record, remarks) if book else None

        # What was typed goes into the record first, so that a full disk can lose none of it.
        sheet = write_sheet(rows)
        remarks += [set_aside(record.sheet)] if record.sheet_has_more else []
        record.save([row.memory for row in rows])
        update(record.sheet, sheet)

        for row in rows:
            if row.memory.key or not (self.folder / row.page).exists():
                self.pages.feedback(row)
        self._remove_stale(rows)
        packed, left_out = feedback_zip(rows, self.pages, filling)
        update(self.folder / "feedback.zip", packed)
        entries = filling.lines if filling else []
        self.pages.summary(rows, remarks + left_out, entries)
        copy = self.folder / record.entered.file if filling else None
        return Report(rows, remarks + left_out, copy, entries)

    def _rows(self, record: Record, book: Gradebook | None) -> list[Row]:
        rows = []
        for key, (main, extras) in self.bundles:
            result = self.store.get(key) or Result(notes=["Grading was stopped before this file."])
            names = [label_of(each.file).original for each in extras]
            memory = Memory(main.file, "", key, self.download, names, result.content or key)
            rows.append(Row(self.hack, memory, result))
        register.name_rows(rows, book)
        register.apply_renaming(rows, record.memories)
        rows = [row for group in register.by_student(rows) for row in register.current(group)]
        left = register.carry_on(rows, record.memories)
        earlier = [
            self._earlier_row(each, record) for each in left if self._stays(each, record, rows)
        ]
        register.settle_duplicates(rows)
        for row in earlier:
            if any(register.same_student(row.memory, each.memory) for each in rows):
                row.rival, row.counts = "replaced", False
        register.settle_duplicates([row for row in earlier if row.counts])
        return sorted(rows + earlier, key=lambda row: (row.student.casefold(), not row.counts))

    def _stays(self, memory: Memory, record: Record, rows: list[Row]) -> bool:
        """Does a row outlive its file? It does if it was typed in, or came in another download."""
        is_listed = any(memory is each for each in record.listed)
        is_here = any(register.same_student(memory, row.memory) for row in rows)
        is_here |= any(memory.file == bundle.main.file for _, bundle in self.bundles)
        return memory.has_typing or (is_listed and memory.download != self.download and not is_here)

    def _earlier_row(self, memory: Memory, record: Record) -> Row:
        row = Row(self.hack, memory, self.store.get(memory.key) or record.result_in_table(memory))
        row.remarks += ["From an earlier download."] if memory.key else []
        return row

    def _fill(
        self, book: Gradebook, rows: list[Row], record: Record, remarks: list[str]
    ) -> Filling:
        """Write the filled copy, in place of the one before."""
        old = record.filled_copy()
        path = self.folder / f"{Path(book.name).stem.removesuffix('-filled')}-filled.csv"
        title = book.titles[book.columns["grade"]]
        copy = None
        with suppress(ValueError):  # It was for another column.
            copy = read_gradebook(old, self.hack, title) if old else None
        export = book.to_bytes()
        filling = Filling(book, rows, copy, record.entered)
        if old and (copy is None or filling.would_lose(copy)):
            remarks.append(set_aside(old))
        update(self.folder / HIDDEN / "export.csv", export)
        record.save(record.memories)  # so that our marks never look typed, whichever save fails
        update(path, book.to_bytes())
        record.entered.file, record.entered.before = path.name, {}
        if old and not old.samefile(
            path
        ):  # All that it held is carried over; it must not be imported.
            old.unlink()
        return filling

    def _other_sheets(self) -> list[str]:
        """A spreadsheet may save under another ending without saying so."""
        return [
            f"{path.name} is not read. To use the marks in it, save it as grades.csv (CSV UTF-8)."
            for path in self.folder.glob("grades.*")
            if path.suffix in (".xlsx", ".xls", ".ods", ".numbers", ".tsv", ".txt")
        ]

    def _remove_stale(self, rows: list[Row]) -> None:
        pages = {Path(row.page).name for row in rows}
        for path in (self.folder / "feedback").glob("*-" + "[0-9a-f]" * 8 + ".html"):
            if path.name not in pages:
                path.unlink(missing_ok=True)
        keys = [key for key, _ in self.bundles] + [row.memory.key for row in rows]
        curves = [fingerprint(row.result.curve) for row in rows]
        self.store.forget_all_but([*keys, *curves, self.version])
