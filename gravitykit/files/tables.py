"""Tables saved by a spreadsheet, a gradebook or a data logger."""

import csv
import io
import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from gravitykit.files.text import ReadError, decode
from gravitykit.files.workbooks import is_workbook, sheets_in

# The comma comes last, as it is also the decimal mark in many files that use the others.
SEPARATORS = "\t;|,"
HEADER_WITHIN = 200  # rows
LARGEST_TABLE = 20_000_000  # bytes
PLAIN_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)?")
# 1,234.5 or 1.234,5 or 1 234,5: with two kinds of mark, the last is the decimal one.
GROUPED_NUMBER = re.compile(
    r"[-+]?[0-9]{1,3}(?P<gap>[.,'\s])[0-9]{3}((?P=gap)[0-9]{3})*"
    r"((?!(?P=gap))[.,][0-9]+)?"
)
# The true minus sign, and what a Chinese or Japanese keyboard types.
AS_ASCII = str.maketrans("\N{MINUS SIGN}－＋．，０１２３４５６７８９", "--+.,0123456789")
LONGEST_NUMBER = 50  # characters

Row = list[str]


@dataclass
class Table:
    """Every row as it was saved, title rows and empty ones too, and how it was saved."""

    rows: list[Row]
    top: int  # the header's place in `rows`
    separator: str
    encoding: str  # as Python names it: utf_8, utf_8_sig, utf_16, cp1252
    line_end: str

    def to_bytes(self) -> bytes:
        """The rows as they are now, saved the way that the file came."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self.line_end)
        writer.writerows(self.rows)
        return text.getvalue().encode(self.encoding, errors="replace")


class WhichSheet(ReadError):
    """Only its owner can say which of a workbook's `tables` counts. They are by sheet."""

    def __init__(self, name: str, tables: dict[str, Table]) -> None:
        super().__init__(
            f"{name} has such a table on {len(tables)} sheets: {', '.join(tables)}. Which one "
            "counts? Hide the others, or save that one alone as CSV."
        )
        self.tables = tables


def read_table(
    data: bytes, name: str, is_header: Callable[[Row], object], separators: str = SEPARATORS
) -> Table | None:
    """Split a file with the first separator that gives a header row, or None if none does.

    `name` is what to call the file in a message.

    >>> table = read_table(b"Drop 1\\nt;y\\n0,1;1,95\\n", "drop.csv", lambda row: "t" in row)
    >>> table.rows[table.top:]
    [['t', 'y'], ['0,1', '1,95']]
    """
    if is_workbook(data):
        return _in_workbook(data, name, is_header)
    text, encoding = decode(data)
    for separator in separators:
        rows = _split(text, separator)
        if (top := _top(rows, is_header)) is not None:
            return Table(rows, top, separator, encoding, "\r\n" if "\r" in text else "\n")
    return None


def _top(rows: list[Row], is_header: Callable[[Row], object]) -> int | None:
    return next((top for top, row in enumerate(rows[:HEADER_WITHIN]) if is_header(row)), None)


def _in_workbook(data: bytes, name: str, is_header: Callable[[Row], object]) -> Table | None:
    """The one sheet that has such a header. It would be saved again as plain CSV."""
    tables = {}
    for title, rows in sheets_in(data, name).items():
        if (top := _top(rows, is_header)) is not None:
            whole = [row + [""] * (len(rows[top]) - len(row)) for row in rows]
            tables[title] = Table(whole, top, ",", "utf-8", "\r\n")
    if len(tables) > 1:
        raise WhichSheet(name, tables)
    return next(iter(tables.values()), None)


def _split(text: str, separator: str) -> list[Row]:
    spaced = separator == " " or f'{separator} "' in text  # as typed by a person: a, "b, c"
    lines = io.StringIO(text, newline="")
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=spaced))
    except csv.Error:
        return []


def number(cell: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma. None for anything else.

    >>> [number(cell) for cell in ["1.5", " 1,5", "-1,5E-2", "1,234.5", "EX", "", "NaN"]]
    [1.5, 1.5, -0.015, 1234.5, None, None, None]
    """
    text = cell.strip().translate(AS_ASCII)
    if len(text) > LONGEST_NUMBER:
        return None
    if not PLAIN_NUMBER.fullmatch(text):
        if not (grouped := GROUPED_NUMBER.fullmatch(text)):
            return None
        text = text.replace(grouped["gap"], "")
    value = float(text.replace(",", "."))
    return value if math.isfinite(value) else None
