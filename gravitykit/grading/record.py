"""What a grades folder holds from earlier gradings: our record, and the teacher's typing."""

import itertools
import json
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from gravitykit.course.checking.verdict import Verdict
from gravitykit.files.saving import save
from gravitykit.files.tables import number
from gravitykit.files.text import read_bytes
from gravitykit.grading.filling import Entered
from gravitykit.grading.gradebook import LARGEST_GRADEBOOK, Gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.pages import update
from gravitykit.grading.results import Mark, Result
from gravitykit.grading.rows import Memory, page_code
from gravitykit.grading.sheet import Line, read_sheet, take_in, take_line
from gravitykit.grading.store import HIDDEN

VERSION = 1


class Record:
    """Read afresh just before each writing, since the teacher may have saved in the meantime."""

    def __init__(self, folder: Path, hack: Hack) -> None:
        self.folder, self.hack = folder, hack
        self.path, self.sheet = folder / HIDDEN / "record.json", folder / "grades.csv"
        self.memories: list[Memory] = []
        self.entered, about = Entered(), [hack.name, hack.title]
        with suppress(
            FileNotFoundError, ValueError, TypeError, KeyError
        ):  # the table has the marks
            kept = json.loads(self.path.read_bytes())
            self.memories = [Memory(**each) for each in kept["rows"]]
            self.entered, about = Entered(**kept["gradebook"]), kept["hack"]
        self.listed = list(self.memories)  # those that the teacher has not deleted from the table
        self.lines: list[Line] = []
        self.sheet_has_more = False
        if self.sheet.exists() and self.sheet.stat().st_size:
            self._read_sheet()
        if not {hack.name, hack.title} & set(about):
            if any(each.has_typing for each in self.memories):
                raise ValueError(f"{folder} holds your marks for {about[0]}. Choose another --out.")
            self.memories, self.listed, self.entered = [], [], Entered()

    def _read_sheet(self) -> None:
        self.lines, has_title = read_sheet(read_bytes(self.sheet, LARGEST_GRADEBOOK))
        if not self.memories and self.lines and "page" not in self.lines[0]:
            self.memories = [
                self._from_six_columns(line) for line in self.lines if line.get("file")
            ]
            has_title = True  # so that it is kept as it was, too
        self.listed, has_more = take_in(self.lines, self.memories, self.hack)
        self.sheet_has_more = has_title or has_more

    def _from_six_columns(self, line: Line) -> Memory:
        """A row of a table that has no record. Its page tells whether the score was typed over."""
        wrote = {column: [text] for column, text in line.items() if column in ("score", "note")}
        for page in self.folder.glob(f"feedback/*-{page_code(line['file'])}.html"):
            shown = re.search(r'class="score">([\d.]+)', page.read_text("utf-8", "replace"))
            ours, theirs = number(shown[1] if shown else ""), number(line.get("score", ""))
            if ours is None or theirs is None or abs(ours - theirs) > 0.005:  # a page rounds
                wrote["score"] = [shown[1] if shown else ""]
        student = line.get("student", "")
        return Memory(line["file"], student, wrote=wrote | {"student": [student]})

    def type_in(self, typed: dict[str, Line]) -> None:
        """Take marks as if they had been typed in the table, in the rows for these files."""
        for memory in self.memories:
            if memory.file in typed:
                take_line(memory, typed[memory.file], self.hack)

    def result_in_table(self, memory: Memory) -> Result:
        """All that is known of a row whose file and result are not here."""
        if not memory.file:
            return Result("no file")
        line = next((each for each in self.lines if each.get("file") == memory.file), {})
        score = number(memory.wrote.get("score", [""])[-1])
        marks = [Mark("All tests", score, score, Verdict("", True))] if score is not None else []
        return Result(line.get("status", "not graded"), [line.get("note", "")], marks)

    def filled_copy(self) -> Path | None:
        """The gradebook that was filled last time."""
        copies = [self.folder / self.entered.file] if self.entered.file else []
        copies = [path for path in copies if path.exists()] or [*self.folder.glob("*-filled.csv")]
        return max(copies, key=lambda path: path.stat().st_mtime, default=None)

    def save(self, memories: list[Memory]) -> None:
        rows, about = [asdict(each) for each in memories], [self.hack.name, self.hack.title]
        record = {
            "version": VERSION,
            "hack": about,
            "rows": rows,
            "gradebook": asdict(self.entered),
        }
        update(self.path, json.dumps(record, indent=1))


def read_gradebook(path: Path, hack: Hack, column: str | None = None) -> Gradebook:
    if not path.is_file():
        raise ValueError(f"There is no gradebook file called {path}.")
    return Gradebook(read_bytes(path, LARGEST_GRADEBOOK), path.name, hack, column)


def set_aside(path: Path) -> str:
    """Keep a copy of a table that holds something which the new one will not. Say where."""
    names = (path.with_stem(f"{path.stem}-earlier-{n}") for n in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    save(kept, path.read_bytes())
    return f"The earlier {path.name} is kept as {kept.name}."
