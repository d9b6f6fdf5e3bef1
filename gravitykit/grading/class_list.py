"""A class's names: a plain list, a spreadsheet, or a gradebook's export."""

import csv
from pathlib import Path

from gravitykit.files.tables import SEPARATORS, read_table
from gravitykit.files.text import decode, read_bytes
from gravitykit.files.workbooks import is_workbook
from gravitykit.grading.names import first_name_first, simple

LARGEST_FILE, MOST_NAMES, LONGEST_NAME = 5_000_000, 500, 100  # bytes, students, characters
WHOLE = ("fullname", "studentname", "student", "name", "names", "students", "pupil")
FIRST, LAST = ("firstname", "givenname", "forename"), ("lastname", "surname", "familyname")
# Rows that Canvas adds, and those that end a mark book.
NOT_STUDENTS = ("pointspossible", "teststudent", "total", "average", "classaverage", "mean")
ADVICE = "Put one name on each line, or give the column of names the heading Name."


def read_names(path: Path) -> list[str]:
    return names_listed(read_bytes(path, LARGEST_FILE), path.name)


def names_listed(data: bytes, source: str) -> list[str]:
    """Each name as a student would type it, in the list's order. Raises ValueError."""
    if table := read_table(data, source, name_columns):
        header, rows = table.rows[table.top], table.rows[table.top + 1 :]
        if len(header) == 1:  # Then the comma of "Sample, Ada" separates nothing.
            lines = [table.separator.join(row) for row in rows]
            typed = [name_on(e, source) if set(e) & set(SEPARATORS) else e for e in lines]
        else:
            columns = name_columns(header)
            typed = [" ".join(row[n] for n in columns if n < len(row)) for row in rows]
    elif is_workbook(data):
        raise ValueError(f"{source} has no column of names. Give that column the heading Name.")
    else:
        typed = [name_on(line, source) for line in decode(data).text.splitlines()]
    names = [first_name_first(" ".join(name.replace("\0", "").split())) for name in typed]
    names = [name for name in names if simple(name) and simple(name) not in NOT_STUDENTS]
    if not 0 < len(names) <= MOST_NAMES:
        raise ValueError(f"There are {len(names)} names in {source}. It needs 1 to {MOST_NAMES}.")
    return names


def name_columns(header: list[str]) -> list[int]:
    """The places of the first and last names, or else of the whole name. Empty if it has none."""
    titles = [simple(title) for title in header]
    first, last, whole = (
        [titles.index(title) for title in group if title in titles][:1]
        for group in (FIRST, LAST, WHOLE)
    )
    return (first or whole) + last if last and (first or "name" in titles) else whole


def name_on(line: str, source: str) -> str:
    """A line of a list with no heading, which must be a name and nothing more."""
    if len(line) <= LONGEST_NAME and "\0" not in line:
        parts = [cell.strip() for cell in next(csv.reader([line.strip(" \t;|")]), [])]
        name = ", ".join(filter(None, parts))
        if name.count(",") <= 1 and not any(c.isdigit() or c in "\t;|@:" for c in name):
            return name
    raise ValueError(f"In {source}, {line[:60]!r} is not just a name. {ADVICE}")
