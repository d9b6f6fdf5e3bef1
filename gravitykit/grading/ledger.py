"""The ledger of one class on one hack: who handed in what, and what the teacher typed for whom.

It is a list of entries that only grows. `State` is what they come to, and grades.csv, the filled
gradebook and the pages are views of that. Each kind of entry is a method of `State`.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from gravitykit.grading.handout import Json
from gravitykit.grading.names import UNNAMED, Label, Person, label_of
from gravitykit.grading.store import HIDDEN, set_aside, update

VERSION = 2  # 1 was record.json, which earlier.py reads
COPIES = ("ledger.json", "ledger-spare.json")
EARLIER = "earlier"  # in place of a work's id, for marks that were given to a file that is gone

Line = dict[str, str]  # one row of grades.csv, by column


@dataclass(frozen=True)
class Work:
    """One file that was handed in."""

    id: str
    student: Person
    file: str = ""
    drop: int = 0  # higher for a download that was given to us later
    source: str = ""  # the download that it first came in
    content: str = ""  # a fingerprint of its cells, which saving it again does not change
    copy: str = ""  # the name under which its cells are kept
    told: Json | None = None  # its result, if there are no cells to run
    signed: str = ""  # what is in its name cell
    name_on_site: str = ""  # if it came among all of a student's work
    written: list[str] = field(default_factory=list)
    own_part: str = ""  # a fingerprint of what the student added, if that is enough to compare
    extras: list[str] = field(default_factory=list)
    question: str = ""  # why it is not sure whose this is
    choices: list[Person] = field(default_factory=list)  # whose it may be
    has_two_names: bool = False  # is it filed as its first choice's, and signed by another?
    is_removed: bool = False

    @property
    def label(self) -> Label:
        return label_of(self.file)


class Typing(NamedTuple):
    """One cell that the teacher typed for a student, while looking at one of their files."""

    student: Person
    work: str
    column: str
    text: str


class Edition(NamedTuple):
    """One row as it went into grades.csv. Whatever comes back changed, the teacher typed."""

    student: Person
    work: str
    cells: Line


class State:
    """What a ledger's entries come to."""

    def __init__(self) -> None:
        self.hack: list[str] = []  # its name and title
        self.sources: list[str] = []  # of each drop
        self.works: dict[str, Work] = {}
        self.typings: list[Typing] = []
        self.editions: dict[str, Edition] = {}  # by the code in the row's last cell
        self.codes: dict[str, str] = {}  # of each row's latest edition, by its work
        self.on_disk: set[str] = set()  # the codes in the last table that was saved
        self.seen: dict[tuple[str, str], Line] = {}  # rows as last read, by table and code
        self.export: Json = {}  # the gradebook's "name", "copy" and "column"
        self.roster: list[Person] = []
        self.filled_as = ""  # the name of its filled copy
        self.cells: dict[str, Json] = {}  # of the filled gradebook: see filling.py

    def about(self, hack: list[str]) -> None:
        self.hack = hack

    def dropped(self, source: str) -> None:
        self.sources.append(source)

    def handed(self, id: str, student: Person, **facts: Any) -> None:
        self.works[id] = Work(id, student, **facts)

    def changed(self, id: str, **facts: Any) -> None:
        """A file has come again, or the teacher has said whose it is."""
        if id in self.works:
            self.works[id] = work = replace(self.works[id], **facts)
            if "student" in facts:  # What they typed beside this very file goes with it.
                moved = [e._replace(student=work.student) for e in self.typings if e.work == id]
                self.typings = [each for each in self.typings if each.work != id] + moved

    def known_as(self, student: Person, now: Person) -> None:
        """A student who had only a name has turned out to have a number, or another name."""
        for id, work in self.works.items():
            self.works[id] = replace(work, student=now) if work.student == student else work
        self.typings = [
            e._replace(student=now) if e.student == student else e for e in self.typings
        ]
        for code, edition in self.editions.items():
            if edition.student == student:
                self.editions[code] = edition._replace(student=now)

    def typed(self, student: Person, work: str, column: str, text: str) -> None:
        owner = self.works[work].student if work in self.works else student
        self.typings.append(Typing(owner, work, column, text))

    def wrote(self, code: str, student: Person, work: str, cells: Line) -> None:
        self.editions[code], self.codes[work] = Edition(student, work, cells), code

    def saved(self, codes: list[str], gone: list[str]) -> None:
        self.on_disk = self.on_disk.difference(gone).union(codes)

    def read(self, table: str, code: str, cells: Line) -> None:
        self.seen[table, code] = cells

    def gradebook(self, roster: list[Person], **export: str) -> None:
        self.roster, self.export = roster, export

    def filled(self, name: str) -> None:
        self.filled_as = name

    def cell(self, key: str, **facts: Any) -> None:
        self.cells[key] = self.cells.get(key, {}) | facts

    @property
    def students(self) -> list[Person]:
        """Everyone who has a row."""
        everyone = [work.student for work in self.works.values() if not work.is_removed]
        latest = {(each.student, each.column): each.text for each in self.typings}
        everyone += [who for (who, column), text in latest.items() if text and column != "status"]
        return [*dict.fromkeys(everyone)]

    @property
    def people(self) -> list[Person]:
        """Everyone who is known to be in the class. One student may be here under two spellings."""
        return [each for each in self.students if each.system != UNNAMED] + self.roster

    def one_for(self, person: Person) -> Person:
        """This student, as the ledger already spells them."""
        return next(filter(person.is_same, self.students + self.roster), person)


class Ledger:
    """Kept twice in a grades folder, so that one damaged file loses nothing."""

    def __init__(self, folder: Path) -> None:
        self.paths = [folder / HIDDEN / name for name in COPIES]
        copies = {path: entries_in(path) for path in self.paths if path.exists()}
        self.damaged = [path for path, entries in copies.items() if entries is None]
        self.entries: list[Json] = max(filter(None, copies.values()), key=len, default=[])
        self.drop = 0  # the drop that new entries are part of, and would be undone with
        self._replay()

    def _replay(self) -> None:
        undone = {drop for each in self.entries if each["kind"] == "undo" for drop in each["drops"]}
        self.state = State()
        for entry in self.entries:
            if entry["kind"] != "undo" and entry["in"] not in undone:
                self._apply(entry)

    def _apply(self, entry: Json) -> None:
        facts = dict(entry["facts"])
        for key in facts.keys() & {"student", "now"}:
            facts[key] = Person(*facts[key])
        for key in facts.keys() & {"choices", "roster"}:
            facts[key] = [Person(*each) for each in facts[key]]
        getattr(self.state, entry["kind"])(**facts)

    def add(self, kind: str, **facts: Any) -> None:
        self.entries.append({"kind": kind, "at": now(), "in": self.drop, "facts": facts})
        self._apply(self.entries[-1])

    def undo(self, source: str) -> None:
        """Go on as if nothing had come from this source. What was typed since stays."""
        dropped = [each for each in self.entries if each["kind"] == "dropped"]
        drops = [each["in"] for each in dropped if each["facts"]["source"] == source]
        self.entries.append({"kind": "undo", "at": now(), "drops": drops})
        self._replay()

    def start_again(self) -> None:
        self.entries = []
        self._replay()

    def save(self) -> None:
        while self.damaged:
            set_aside(self.damaged[-1])
            self.damaged.pop()
        text = json.dumps({"version": VERSION, "entries": self.entries})
        for path in self.paths:
            update(path, text)


def entries_in(path: Path) -> list[Json] | None:
    """None if the file is damaged."""
    version, entries = VERSION, None
    with suppress(ValueError, TypeError, KeyError):
        kept = json.loads(path.read_bytes())
        version, entries = int(kept["version"]), list(kept["entries"])
    if version > VERSION:
        raise ValueError(f"A newer gravitykit wrote {path.parents[1]}. Upgrade this one.")
    return entries


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
