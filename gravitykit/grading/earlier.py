"""Opening a grades folder, which an earlier version may have written."""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from gravitykit.files.tables import number
from gravitykit.grading.gradebook import read_gradebook
from gravitykit.grading.handout import Json
from gravitykit.grading.intake import CONTENT_DIGITS
from gravitykit.grading.ledger import EARLIER, Ledger, Line
from gravitykit.grading.names import UNNAMED, Person, label_of
from gravitykit.grading.results import Result, fingerprint
from gravitykit.grading.rows import is_same, page_code
from gravitykit.grading.sheet import read_sheet
from gravitykit.grading.store import HIDDEN
from gravitykit.grading.typed import is_spoilt_copy, meant_by, student_in, told_by


def open_ledger(folder: Path) -> Ledger:
    """A folder's ledger, or the one that its older files come to. Nothing is written."""
    ledger, sheet, record = Ledger(folder), folder / "grades.csv", folder / HIDDEN / "record.json"
    if ledger.entries:
        return ledger
    lines = read_sheet(sheet)[0] if sheet.exists() and sheet.stat().st_size else []
    copies = sorted(folder.glob("*-filled.csv"), key=lambda path: path.stat().st_mtime)
    if copies:
        from_gradebook(ledger, copies[-1], folder)
    if record.exists() and not ledger.damaged:
        try:
            from_record(ledger, json.loads(record.read_bytes()), lines, folder)
        except (ValueError, TypeError, KeyError):
            ledger.damaged.append(record)
    elif lines and not lines[0].keys() & {"page", "written", "code"}:
        from_six_columns(ledger, lines, folder)
    if ledger.state.editions:
        ledger.add("saved", codes=[*ledger.state.editions], gone=[])
    return ledger


def from_gradebook(ledger: Ledger, filled: Path, folder: Path) -> None:
    """Version 1.0.0 kept no export, so its filled copy has to do until the next one is given."""
    with suppress(ValueError):
        copy = f"{HIDDEN}/export.csv" if (folder / HIDDEN / "export.csv").exists() else filled.name
        people = read_gradebook(folder / copy).people
        ledger.add("gradebook", roster=people, name=filled.name, copy=copy, column="")
        ledger.add("filled", name=filled.name)


def from_six_columns(ledger: Ledger, lines: list[Line], folder: Path) -> None:
    """Version 1.0.0 kept only the table. Each page tells whether its score was typed over."""
    for line in (line for line in lines if line.get("file")):
        cells = dict(line)
        for page in folder.glob(f"feedback/*-{page_code(line['file'])}.html"):
            shown = re.search(r'class="score">([\d.]+)', page.read_text("utf-8", "replace"))
            ours, theirs = number(shown[1] if shown else ""), number(line.get("score", ""))
            if ours is None or theirs is None or abs(ours - theirs) > 0.005:  # a page rounds
                cells["score"] = shown[1] if shown else ""
        id, student = fingerprint(line)[:CONTENT_DIGITS], student_in(line, ledger)
        ledger.add("handed", id=id, student=student, file=line["file"], told=told_by(cells))
        ours_only = {c: cells.get(c, "") for c in ("student", "score", "out_of", "status", "file")}
        ledger.add("wrote", code=id, student=student, work=id, cells=ours_only)
        if student.is_numbered:
            ours_then = [cells.get("score", "")]
            ledger.add("cell", key=f"{student.id} grade", ever=ours_then, csv=["", *ours_then])


def from_record(ledger: Ledger, record: Json, lines: list[Line], folder: Path) -> None:
    """Record 1 kept a row for each file, with what was typed in it and all that it had shown."""
    ledger.add("about", hack=record["hack"])
    for row in record["rows"]:
        id, student = from_row(ledger, row, folder)
        page = page_code(row["file"] or row["student"])
        line = next((each for each in lines if page in each.get("page", "")), None)
        line = line or next((e for e in lines if e.get("file", "") == row["file"] != ""), {})
        cells = {c: line[c] for c in ("out_of", "page", "status") if c in line} | row["typed"]
        if row["accepted"] or cells.get("status", "").casefold() == "ok":
            cells["status"] = "ok" if row["accepted"] == row["content"] else ""
        for column, shown in row["wrote"].items():
            text = line.get(column, "")
            ours = [each for each in shown if is_same(text, each) or is_spoilt_copy(text, each)]
            cells[column] = (ours or shown)[-1]
        ledger.add("wrote", code=id, student=student, work=id, cells=cells | {"file": row["file"]})
    entered = record["gradebook"]
    for key, last in entered["last"].items():
        may_hold = [last, entered["before"].get(key, last)]
        ledger.add("cell", key=key, ever=entered["ever"].get(key, []), csv=may_hold)


def from_row(ledger: Ledger, row: Json, folder: Path) -> tuple[str, Person]:
    """Enter one row's file and typing. Return its id, and whose it is."""
    label, content = label_of(row["file"]), row["content"][:CONTENT_DIGITS]
    id, result = fingerprint(row["file"], content, row["student"])[:CONTENT_DIGITS], {}
    with suppress(OSError, ValueError, KeyError):
        kept = folder / HIDDEN / "results" / f"{row['key']}.json"
        result = json.loads(kept.read_bytes())["result"]
    found = meant_by(row["student"], ledger)
    student = found[0] if len(found) == 1 else Person(row["student"])
    if label.system and not row["renamed"]:
        student = ledger.state.one_for(label.person)
    elif row["file"] and not (
        found or row["renamed"] or result.get("typed_name") or " " in student.name
    ):
        student = Person(student.name, UNNAMED, id)  # It was only the file's name.
    facts: Json = {"signed": result.get("typed_name", ""), "written": result.get("written", [])}
    if row["has_two_names"] and row["accepted"] != row["content"]:
        question = f"The file is {row['student']}'s, but is signed {facts['signed']}."
        facts |= {"question": question, "choices": [student], "has_two_names": True}
        student = Person(row["student"], UNNAMED, id)
    if row["file"]:
        told = {name: result.get(name, usual) for name, usual in asdict(Result()).items()}
        if not result:
            told = told_by({"score": row["wrote"].get("score", [""])[-1]})
        is_run = result.get("content")  # An unreadable file's content was not its fingerprint.
        facts |= {"file": row["file"], "content": content if is_run else "", "told": told}
        ledger.add(
            "handed", id=id, student=student, source=row["download"], extras=row["extras"], **facts
        )
    seen = id if row["marked"] in ("", row["content"]) else EARLIER
    for column, text in row["typed"].items():
        ledger.add("typed", student=student, work=seen, column=column, text=text)
    if row["accepted"] and row["accepted"] == row["content"]:
        ledger.add("typed", student=student, work=id, column="status", text="ok")
    return id, student
