"""What a teacher has dropped on the page: what each file is, and which hack the work is for."""

import re
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.notebook import read_cells, title_of
from gravitykit.files.text import read_text
from gravitykit.grading.handout import NAME_CELL
from gravitykit.grading.lessons import lesson_in
from gravitykit.grading.sheet import read_sheet
from gravitykit.grading.submissions import LARGEST_FILE, Submission

LESSONS = "lessons"  # in place of a hack's name, for the progress grid
TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
ENOUGH_TO_TELL = 40  # notebooks
# A handout's name cell, with a name between its quotes.
SIGNED = re.compile(r"NAME *= *\W*\w[^#]{0,200}" + re.escape(NAME_CELL[NAME_CELL.index("#") :]))


class Dropped(NamedTuple):
    """The files of one drop, by what they are."""

    hacks: list[Path]  # a teacher's edition
    sheets: list[Path]  # an earlier grades.csv
    gradebooks: list[Path]
    download: Path | None  # the school system's zip
    loose: list[Path]  # students' own files and zips


def sort_out(folder: Path) -> Dropped:
    """Go by what is in each file. Everything inside a dropped folder is students' work."""
    top = sorted(path for path in folder.iterdir() if path.is_file())
    notebooks = [path for path in top if path.suffix.lower() == ".ipynb"]
    # One among many is a student who has found the answers, and must not become the hack.
    hacks = [path for path in notebooks if len(notebooks) == 1 and is_teachers(path)]
    tables = [path for path in top if path.suffix.lower() in TABLES]
    sheets = [path for path in tables if is_sheet(path)]
    zips = [path for path in top if path.suffix.lower() == ".zip"]
    download = zips[0] if len(zips) == 1 and not is_one_students(zips[0]) else None
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    loose = [path for path in files if path not in [*hacks, *tables, download]]
    return Dropped(hacks, sheets, [each for each in tables if each not in sheets], download, loose)


def is_teachers(path: Path) -> bool:
    """Has it a hack's markers? A handout with a name filled in is a student's, even with them."""
    with suppress(ValueError, OSError):
        text = read_text(path, LARGEST_FILE)
        return bool(re.search(r"(?i)BEGIN (SOLUTION|HIDDEN)", text)) and not SIGNED.search(text)
    return False


def is_sheet(path: Path) -> bool:
    with suppress(ValueError, OSError):
        lines, _ = read_sheet(path)
        return bool(lines) and bool({"file", "page"} & lines[0].keys())
    return False


def is_one_students(path: Path) -> bool:
    """Is this the zip that "Download all my work" makes?"""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return ".gravitykit/work.json" in archive.namelist()
    return False


def hack_for(submissions: list[Submission], titles: dict[str, str]) -> str:
    """The hack whose title most of these notebooks carry, LESSONS, or "" if there is no telling.

    Only the title counts: a private variant may well keep the names of the hack it was made from.
    """
    votes: Counter[str] = Counter()
    notebooks = [each for each in submissions if ".ipynb" in each.file.lower()]
    for each in notebooks[:: len(notebooks) // ENOUGH_TO_TELL + 1]:
        with suppress(ValueError):
            cells = read_cells(each.read(), each.file)
            otherwise = LESSONS if lesson_in(each.file, cells) else ""
            votes[titles.get(title_of(cells), otherwise)] += bool(title_of(cells))
    return next((name for name, count in votes.items() if 2 * count > votes.total()), "")
