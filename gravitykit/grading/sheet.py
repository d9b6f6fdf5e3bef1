"""grades.csv as a file: writing its rows, and reading them however they have been saved."""

import csv
import io
import re
from itertools import zip_longest
from pathlib import Path

from gravitykit.files.tables import LARGEST_TABLE, number, read_table
from gravitykit.files.text import read_bytes
from gravitykit.grading.ledger import Ledger, Line
from gravitykit.grading.results import fingerprint
from gravitykit.grading.rows import TEACHERS, Row, points

COLUMNS = ["student", "score", "out_of", "status", "note", "file", *TEACHERS, "total", "page"]
COLUMNS += ["id", "code"]


def cells_of(row: Row) -> Line:
    ours = {
        "student": row.name,
        "score": points(row.result.score),
        "out_of": points(row.hack.out_of),
        "status": row.status,
        "note": " ".join([*row.notes, row.advice]),
        "file": row.file,
        "total": points(row.total),
        "page": row.page,
        "id": row.student.number,
    }
    return row.typed | {column: " ".join(text.split()) for column, text in ours.items()}


def lines_for(rows: list[Row], ledger: Ledger) -> list[Line]:
    """Each row with a code, under which the ledger knows just what it held."""
    lines, state = [], ledger.state
    for row in rows:
        cells, code = cells_of(row), state.codes.get(row.id, "")
        was_typed_in = ("grades.csv", code) in state.seen
        if not code or state.editions[code].cells != cells or was_typed_in:
            edition = fingerprint(cells, len(ledger.entries))[:8]
            code = f"{row.hack.name} {row.work.content}:{edition}"
            ledger.add("wrote", code=code, student=row.student, work=row.id, cells=cells)
        lines.append(cells | {"code": code})
    return lines


def sheet_bytes(lines: list[Line]) -> bytes:
    """The table, with any columns of the teacher's own at its right."""
    columns = [*dict.fromkeys([*COLUMNS, *(column for line in lines for column in line)])]
    return table_bytes([columns, *([line.get(each, "") for each in columns] for line in lines)])


def table_bytes(table: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([inert(cell) for cell in cells] for cells in table)
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the byte-order mark


def inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula, even one that splits rows at semicolons.

    >>> inert("=1+1"), inert("a;@b"), inert("Jo-Ann"), inert("-1")
    ("'=1+1", "a;'@b", 'Jo-Ann', '-1')
    """
    if number(text) is not None:
        return text
    return re.sub(r"(^|[;\r\n\t])(?=[ \"]*[=+\-@])", r"\1'", text)


def as_typed(text: str) -> str:
    """The opposite of `inert`."""
    return re.sub(r"(^|[;\n\t])'(?=[ \"]*[=+\-@])", r"\1", re.sub(r"\r\n?", "\n", text)).strip()


def read_sheet(path: Path) -> tuple[list[Line], bool]:
    """The table's rows, and whether it holds anything else, such as a title."""

    def is_header(cells: list[str]) -> bool:
        titles = set(map(column_name, cells))
        return len(titles & set(COLUMNS)) > 1 and bool(titles & {"student", "file", "page"})

    table = read_table(read_bytes(path, LARGEST_TABLE), path.name, is_header)
    if table is None:
        raise ValueError(
            f"{path.name} has lost its header row (student, score and so on), so your marks "
            "cannot be read. Put that row back, or move the file away to start again."
        )
    header = [column_name(title) for title in table.rows[table.top]]
    lines, has_more = [], any("".join(cells).strip() for cells in table.rows[: table.top])
    for cells in table.rows[table.top + 1 :]:
        line: Line = {}
        for place, (title, cell) in enumerate(zip_longest(header, cells, fillvalue=""), start=1):
            if title and title not in line:
                line[title] = as_typed(cell)
            elif cell.strip():
                line[f"column {place}"] = as_typed(cell)
        lines += [line] if any(line.values()) and not is_header(cells) else []
    return lines, has_more


def column_name(title: str) -> str:
    ours = "_".join(title.casefold().split())
    return ours if ours in COLUMNS else as_typed(title)
