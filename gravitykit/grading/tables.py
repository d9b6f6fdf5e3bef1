"""The tables in a grades folder: taking in what was typed in them, and writing them again."""

from contextlib import suppress
from pathlib import Path

from gravitykit.grading.belonging import fit_of_work, senders_in
from gravitykit.grading.filling import Filling, take_filled
from gravitykit.grading.gradebook import Gradebook, read_gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.ledger import Ledger
from gravitykit.grading.results import fingerprint
from gravitykit.grading.rows import Row
from gravitykit.grading.sheet import lines_for, read_sheet, sheet_bytes
from gravitykit.grading.store import HIDDEN, set_aside, update
from gravitykit.grading.typed import Reading, hack_in

SHEETS = ("grades.csv", "grades.xlsx")


class Tables:
    """grades.csv and the filled gradebook. `remarks` on them are for the teacher."""

    def __init__(self, hack: Hack, folder: Path, ledger: Ledger) -> None:
        self.hack, self.folder, self.ledger = hack, folder, ledger
        self.remarks: list[str] = []
        self.to_set_aside: set[Path] = set()
        self.ignored: dict[Path, bytes] = {}
        if self.ledger.damaged:
            self._after_damage()
        # A table that cannot be read is refused now, and not after the whole class has been run.
        self.take_typing()
        self._claim_folder()

    def _after_damage(self) -> None:
        names = " and ".join(path.name for path in self.ledger.damaged)
        if self.ledger.state.works:
            self.remarks.append(f"{names} was damaged. Its spare was used, and nothing is lost.")
        else:
            self.remarks.append(f"{names}: damaged. Your marks were read from grades.csv instead.")
            # There is no telling any more which of a filled gradebook's marks were ours.
            self.ignored = {path: path.read_bytes() for path in self.folder.glob("*-filled.*")}
            self.to_set_aside |= {self.folder / "grades.csv", *self.ignored}

    def _claim_folder(self) -> None:
        """Choosing the wrong hack at first costs nothing, as long as no marks were typed."""
        state, ours = self.ledger.state, [self.hack.name, self.hack.title]
        if state.hack and not set(state.hack) & set(ours):
            if any(each.text for each in state.typings) or any(
                cell.get("typed") for cell in state.cells.values()
            ):
                raise ValueError(
                    f"{self.folder} holds your marks for {state.hack[0]}. Choose another --out."
                )
            self.ledger.start_again()
            self.ignored = {path: path.read_bytes() for path in self._paths()}
        if self.ledger.state.hack != ours:
            self.ledger.add("about", hack=ours)

    def _paths(self) -> list[Path]:
        """The files that the teacher may have typed in, as they were saved."""
        filled = self._filled_copy()
        paths = [self.folder / name for name in SHEETS]
        paths += [filled, filled.with_suffix(".xlsx")] if filled else []
        paths = [path for path in paths if path.exists() and path.stat().st_size]
        paths = [path for path in paths if self.ignored.get(path) != path.read_bytes()]
        return sorted(paths, key=lambda path: path.stat().st_mtime)

    def take_typing(self) -> None:
        for path in self._paths():
            if path.name in SHEETS:
                self._take_sheet(path)
                continue
            try:
                copy = self.with_column(read_gradebook(path))
            except ValueError as error:
                self.remarks.append(str(error))
                self.to_set_aside.add(path)
            else:
                take_filled(self.ledger, copy, path.suffix[1:], self.gradebook())

    def _take_sheet(self, path: Path) -> None:
        state, (lines, has_title) = self.ledger.state, read_sheet(path)
        foreign = [line for line in lines if line.get("code", "") not in ("", *state.editions)]
        if hack_in(foreign) not in ("", self.hack.name, *state.hack):
            raise ValueError(f"{path} holds marks for {hack_in(foreign)}. Move it away.")
        if not fit_of_work(senders_in(foreign), state).is_likely:
            raise ValueError(f"{path} seems to be another class's. Move it away.")
        reading = Reading(self.ledger, lines, path.name)
        self.remarks += reading.remarks
        if (has_title or reading.has_more) and path.suffix == ".csv":
            self.to_set_aside.add(path)

    def keep_export(self, book: Gradebook) -> Json:
        data = book.to_bytes()
        path = self.folder / HIDDEN / "exports" / f"{fingerprint(data)}.csv"
        update(path, data)
        name = f"{Path(book.name).stem.removesuffix('-filled')}-filled.csv"
        return {
            "name": name,
            "copy": path.relative_to(self.folder).as_posix(),
            "column": book.title,
        }

    def with_column(self, book: Gradebook, column: str | None = None) -> Gradebook:
        """The column that was chosen once need not be chosen again."""
        before = self.ledger.state.export.get("column")
        return book.for_hack(self.hack, column or (before if before in book.titles else None))

    def gradebook(self) -> Gradebook | None:
        """The latest export. It is filled at every grading, so that its copy never goes stale."""
        export = self.ledger.state.export
        with suppress(ValueError, KeyError):
            book = read_gradebook(self.folder / export["copy"])
            book.name = export["name"]
            return self.with_column(book)
        return None

    def _filled_copy(self) -> Path | None:
        """Where the gradebook was last filled."""
        state = self.ledger.state
        name = state.filled_as or state.export.get("name")
        return self.folder / name if name else None

    def save(self, rows: list[Row], filling: Filling | None) -> Path | None:
        """The ledger is saved before each table and after, so that any save may fail."""
        ledger, old = self.ledger, self._filled_copy()
        filled = self.folder / filling.book.name if filling else None
        if filling:
            filling.note_cells(is_saved=False)
            with suppress(ValueError):
                if old and filling.would_lose(read_gradebook(old)):
                    self.to_set_aside.add(old)
        lines = lines_for(rows, ledger)
        ledger.save()
        self.remarks += [set_aside(path) for path in sorted(self.to_set_aside) if path.exists()]
        self.to_set_aside.clear()
        try:
            update(self.folder / "grades.csv", sheet_bytes(lines))
            codes, before = {line["code"] for line in lines}, ledger.state.on_disk
            if codes != before:
                ledger.add("saved", codes=sorted(codes - before), gone=sorted(before - codes))
            if filling and filled:
                update(filled, filling.book.to_bytes())
                filling.note_cells(is_saved=True)
                if ledger.state.filled_as != filled.name:
                    ledger.add("filled", name=filled.name)
            if old and old.exists() and not (filled and old.samefile(filled)):
                old.unlink()  # All that it held is carried over, and it must not be imported.
        finally:
            ledger.save()
        return filled

    def unread(self) -> list[str]:
        """A spreadsheet may save under another ending without saying so."""
        return [
            f"{path.name} is not read. To use the marks in it, save it as CSV or .xlsx."
            for path in self.folder.glob("grades.*")
            if path.suffix in (".xls", ".ods", ".numbers", ".tsv", ".txt")
        ]
