"""The columns of a file from a video tracker, a data logger or a spreadsheet."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from gravitykit.files.column_titles import METRES, SECONDS, Title, plain_unit, read_title
from gravitykit.files.tables import Row, number, read_table
from gravitykit.files.text import ReadError, read_bytes
from gravitykit.files.workbooks import is_workbook, sheets_in

MOST_BYTES = 10_000_000
MOST_COLUMNS = 1000
MOST_CELLS = 5_000_000
WITH_UNIT = re.compile(r"(.*\d)\s*([^\W\d]+)")
PROJECTS = {
    ".trk .trz": "Tracker",
    ".cmbl .gambl .ambl .qmbl .vmbl": "Vernier",
    ".cap .spklab .ds": "PASCO",
    ".phyphox": "phyphox",
}


class Column(NamedTuple):
    title: Title
    place: int  # counted from 1
    cells: list[str]


class Block(NamedTuple):
    """One header and the rows under it. A file may hold several, one below another."""

    name: str
    first_line: int  # the line of the file that its columns' first cells are on
    columns: list[Column]


def read_blocks(path: Path) -> list[Block]:
    """Every table of readings in a text file, a workbook, or a zip such as phyphox exports."""
    for suffixes, program in PROJECTS.items():
        if path.suffix.lower() in suffixes.split():
            raise ReadError(
                f"{path.name} is {program}'s own kind of file. Open it there, and export the "
                "data as CSV or text."
            )
    data = read_bytes(path, MOST_BYTES)
    if path.suffix.lower() == ".zip":
        blocks = [
            block._replace(name=Path(name).stem)
            for name, member in _unzipped(data, path.name)
            for block in _blocks(_rows(member, name), name)
        ]
    elif is_workbook(data):
        blocks = [
            block._replace(name=title)
            for title, rows in sheets_in(data, path.name).items()
            if any(map(_is_readings, rows))
            for block in _blocks([[cell.strip() for cell in row] for row in rows], path.name)
        ]
    else:
        blocks = list(_blocks(_rows(data, path.name), path.name))
    return _refusing_none(blocks, path.name)


def blocks_in_text(text: str, name: str) -> list[Block]:
    """The same for a table that is typed in a notebook."""
    lines = [line.strip(" ") for line in text.strip().splitlines()]
    return _refusing_none(list(_blocks(_rows("\n".join(lines).encode(), name), name)), name)


def _refusing_none(blocks: list[Block], name: str) -> list[Block]:
    if not blocks:
        raise ReadError(
            f"{name} has no table of numbers. It needs a row of titles, such as "
            '"time (s), height (m)", and then a row for each reading. Write times as plain '
            "seconds: 61.5, not 1:01.5."
        )
    return blocks


def _unzipped(data: bytes, name: str) -> list[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [
                member
                for member in archive.infolist()
                if member.filename.lower().endswith((".csv", ".tsv", ".txt"))
                and not {"meta", "__MACOSX"} & set(Path(member.filename).parts)
            ]
            if sum(member.file_size for member in members) > MOST_BYTES:
                raise ReadError(f"{name} is too big: the limit is {MOST_BYTES:,} bytes, unzipped.")
            return [(member.filename, archive.read(member)) for member in members]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise ReadError(f"{name} cannot be unzipped. Export it again.") from None


def _rows(data: bytes, name: str) -> list[Row]:
    if table := read_table(data, name, _is_readings):
        return [[cell.strip() for cell in row] for row in table.rows]
    table = read_table(data, name, _is_readings, separators=" ")
    # Spaces also come between a title and its unit, so put those together again.
    return [re.findall(r"\S+(?: \(\S+\))?", " ".join(row)) for row in table.rows] if table else []


def reading(cell: str) -> tuple[float | None, str]:
    """A cell's number, and the unit if one was typed after it.

    >>> reading("1,5 cm"), reading("2"), reading("2 balls")
    ((1.5, 'cm'), (2.0, ''), (None, ''))
    """
    typed = cell[-1:].isalpha() and WITH_UNIT.fullmatch(cell[:50])
    if typed and ((unit := plain_unit(typed[2])) in SECONDS or unit in METRES):
        return number(typed[1]), unit
    return number(cell), ""


def is_reading(cell: str) -> bool:
    return reading(cell)[0] is not None


def _is_readings(row: Row) -> bool:
    """Two numbers or more, and no cell that the wrong separator has left holding two."""
    pieces = [cell.split() for cell in row if not is_reading(cell)]
    return len(row) - len(pieces) >= 2 and not any(
        len(words) > 1 and None not in map(number, words) for words in pieces
    )


def _has_number(row: Row) -> bool:
    return any(map(is_reading, row))


def _header_score(row: Row) -> int:
    """How many quantities this row names, or 0 if it does not name a time and something else."""
    if _has_number(row) or sum(map(bool, row)) < 2:
        return 0
    quantities = [read_title(cell).quantity for cell in row[:MOST_COLUMNS]]
    return sum(map(bool, quantities)) if "t" in quantities else 0


def _headers(rows: list[Row]) -> list[int]:
    """The places of the header rows. Of several with no readings between, the best is taken."""
    headers, best, best_score = [], 0, 0
    for place, row in enumerate(rows):
        if (score := _header_score(row)) > best_score:
            best, best_score = place, score
        elif best_score and _is_readings(row):
            headers.append(best)
            best_score = 0
    return headers


def _blocks(rows: list[Row], name: str) -> Iterator[Block]:
    if not rows:
        return
    width = max(map(len, rows))
    if width > MOST_COLUMNS or width * len(rows) > MOST_CELLS:
        raise ReadError(
            f"{name} is too big: the limit is {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells."
        )
    rows = [row + [""] * (width - len(row)) for row in [[], *rows]]  # now rows[n] is line n
    headers = _headers(rows) or [_above_the_readings(rows)]
    for top, end in pairwise([*headers, len(rows)]):
        yield _block(rows, top, end, name)


def _above_the_readings(rows: list[Row]) -> int:
    """The header, when no title is a known one. With no header at all, the empty row 0."""
    first = next((place for place, row in enumerate(rows) if _is_readings(row)), 0)
    titled = [place for place in range(first) if sum(map(bool, rows[place])) > 1]
    if len(titled) > 1 and _is_units(rows[titled[-1]]):
        titled.pop()
    return titled[-1] if titled else 0


def _is_units(row: Row) -> bool:
    return any(plain_unit(cell) in SECONDS for cell in row)


def _block(rows: list[Row], top: int, end: int, name: str) -> Block:
    header = rows[top]
    first = next((place for place in range(top + 1, end) if _has_number(rows[place])), end)
    units = next(filter(_is_units, reversed(rows[top + 1 : first])), [""] * len(header))
    above = rows[top - 1] if top and not _has_number(rows[top - 1]) else [""] * len(header)
    # Runs side by side may be named in the row above, each over its first column.
    names = [cell for cell in above if cell]
    columns, name_above = [], ""
    titles = [read_title(text, unit) for text, unit in zip(header, units, strict=True)]
    positions = [title.quantity for title in titles if title.quantity in ("x", "y")]
    are_runs = len(set(names)) > 1 and len(set(positions)) < len(positions)
    for place, title in enumerate(titles):
        cells = [row[place] for row in rows[first:end]]
        name_above = above[place] or name_above
        if any(cells):
            run = title.run or name_above * are_runs
            columns.append(Column(title._replace(run=run), place + 1, cells))
    _refuse_split_numbers(columns, name)
    return Block(names[0] if names else "", first, columns)


def _refuse_split_numbers(columns: list[Column], name: str) -> None:
    """With commas as both separator and decimal mark, rows are longer than their header."""
    titled = [column for column in columns if column.title.text]
    spare = [column for column in columns if titled and column.place > titled[-1].place]
    has_fractions = any(re.search(r"\d[.,]\d", cell) for each in titled for cell in each.cells)
    if not has_fractions and any(_has_number(column.cells) for column in spare):
        raise ReadError(
            f"{name} has more numbers in a row than it has titles. If commas both part the "
            "columns and mark the decimals, export it again with tabs or semicolons."
        )
