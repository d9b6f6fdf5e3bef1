"""What a teacher has dropped: what each file is, what it is for, and whom it is from."""

import re
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gravitykit.course.carried import carried_by
from gravitykit.course.checking.given.sealing import NAME
from gravitykit.course.class_file import course_in
from gravitykit.course.notebook import cells_of, parse_notebook, title_of
from gravitykit.files.tables import Table, WhichSheet
from gravitykit.files.text import decode, read_text
from gravitykit.grading.belonging import Sender, senders_in, senders_of
from gravitykit.grading.class_list import read_names
from gravitykit.grading.gradebook import read_gradebook
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import NAME_CELL
from gravitykit.grading.lessons import lesson_in, lessons
from gravitykit.grading.names import (
    FULL_NAME,
    SITE_ZIP,
    UNNAMED,
    Person,
    folder_of,
    label_of,
    name_in,
)
from gravitykit.grading.sheet import read_sheet
from gravitykit.grading.submissions import CLUTTER, LARGEST_FILE, SITE_RECORD, Submission, collect
from gravitykit.grading.typed import hack_in
from gravitykit.web.teachers.classes import DOWNLOAD, FILES, GRADEBOOK, LESSONS, SHEET
from gravitykit.web.teachers.hacks import Hacks

TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
ENOUGH_TO_TELL = 40  # notebooks
SAMPLE_NAME = "Ada Sample"  # in the course's solved hacks
PASTE_IT = " To see who has handed in nothing, paste its names into The term, under Class list."
# A handout's name cell, with a name between its quotes.
SIGNED = re.compile(r"NAME *= *\W*\w[^#]{0,200}" + re.escape(NAME_CELL[NAME_CELL.index("#") :]))


@dataclass
class Item:
    """One file or folder."""

    path: Path
    kind: str
    title: str = ""  # that most of its notebooks have, or LESSONS; for a sheet, its hack's name

    @cached_property
    def senders(self) -> list[Sender]:
        if self.kind == GRADEBOOK:
            return [*map(Sender, read_gradebook(self.path).people)]
        if self.kind == SHEET:
            return senders_in(read_sheet(self.path)[0])
        with collect(self.path, []) as files:
            if self.title != LESSONS:
                return senders_of(files)
            # Lessons have no name cell, so a student is known by what is round their notebooks.
            inside = f"{self.path.name}/" * (self.kind == FILES)
            notebooks = [each for each in files if ".ipynb" in each.file.lower()]
            learners = {learner_of(inside + e.file, e.name_on_site) for e in notebooks}
            return [*map(Sender, learners)]

    @property
    def is_many_students(self) -> bool:
        """Partners who share one notebook are not."""
        who = {e.content if e.person.system == UNNAMED else e.person for e in self.senders}
        return len(who) > 1 and (self.path.is_dir() or self.path.suffix.lower() == ".zip")


def learner_of(file: str, typed: str) -> Person:
    label = label_of(file)
    name = typed or (name_in(file, []) if SITE_ZIP.search(file) else folder_of(file))
    return label.person if label.system else Person(name, "" if name else UNNAMED)


def contents_of(tray: Path) -> list[Path]:
    return sorted(path for path in tray.iterdir() if not CLUTTER.search(path.name))


def teachers_editions(tray: Path, hacks: Hacks) -> list[Path]:
    """One among other notebooks is a student who has found the answers, and is no hack."""
    notebooks = [path for path in contents_of(tray) if path.suffix.lower() == ".ipynb"]
    return notebooks if all(is_teachers(each, hacks) for each in notebooks) else []


def is_teachers(path: Path, hacks: Hacks) -> bool:
    """Has it a hack's markers? A handout with a student's name is theirs, even with them."""
    with suppress(ValueError, OSError):
        text = read_text(path, LARGEST_FILE)
        if re.search(r"(?i)BEGIN (SOLUTION|HIDDEN)", text) and not label_of(path.name).system:
            return not SIGNED.search(text) or has_trial_name(Hack(str(path)), hacks)
    return False


def has_trial_name(hack: Hack, hacks: Hacks) -> bool:
    """A solved hack with each student's own numbers needs some name, to draw numbers from.

    A known hack with another name in it is from a student who has found the answers.
    """
    if not any(each.has_formula for each in hack.setting.askings):
        return False
    known = hacks.titles().get(hack.title)
    before = names_typed_in(hacks.own[known]) if known in hacks.own else set()
    return not known or names_typed_in(hack) <= before | {SAMPLE_NAME}


def names_typed_in(hack: Hack) -> set[str]:
    return {found["name"] for cell in hack.cells for found in NAME.finditer(cell["source"])}


def sheets_to_choose(path: Path) -> dict[str, Table]:
    """The sheets of a workbook, by title, if several of them hold marks or a gradebook."""
    if path.is_file() and path.suffix.lower() in TABLES:
        for read in (read_sheet, read_gradebook):
            try:
                read(path)
            except WhichSheet as several:
                return several.tables
            except ValueError:
                continue  # `item_for` says what is wrong with it, if it is neither.
    return {}


def item_for(path: Path) -> Item:
    """Go by what is in it. All that is inside a folder is students' work."""
    if path.is_file() and path.suffix.lower() in TABLES:
        with suppress(ValueError):
            lines, _ = read_sheet(path)
            if lines and {"file", "page"} & lines[0].keys():
                return Item(path, SHEET, hack_in(lines))
        try:
            read_gradebook(path)  # which says what is wrong with any other table
        except ValueError as error:
            raise ValueError(f"{error}{PASTE_IT * bool(names_in(path))}") from None
        return Item(path, GRADEBOOK)
    if is_class_list(path):
        raise ValueError(f"{path.name} is a list of names.{PASTE_IT}")
    is_download = path.is_file() and path.suffix.lower() == ".zip" and not is_from_the_site(path)
    with collect(path, []) as files:
        is_all_work = any(each.among for each in files)
        return Item(path, DOWNLOAD if is_download else FILES, title_for(files, is_all_work))


def names_in(path: Path) -> list[str]:
    with suppress(ValueError):
        return read_names(path)
    return []


def is_class_list(path: Path) -> bool:
    """A text file may as well be a student's answer, so each line must look like a full name."""
    is_text = path.is_file() and path.suffix.lower() == ".txt" and not label_of(path.name).system
    names = names_in(path) if is_text else []
    are_full = all(FULL_NAME.fullmatch(e) and e.split()[-1][0].isupper() for e in names)
    return len(names) > 1 and are_full


def is_from_the_site(path: Path) -> bool:
    """Is this the zip of all of one student's work?"""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return SITE_RECORD in archive.namelist()
    return False


def title_for(submissions: list[Submission], is_all_work: bool) -> str:
    """The title that most of these notebooks carry, LESSONS, or "" if there is no telling.

    Only the title counts: a private variant may well keep the names of the hack it was made from.
    All of a student's work has their hacks in it too, which may well outnumber their lessons.
    """
    votes: Counter[str] = Counter()
    notebooks = [each for each in submissions if ".ipynb" in each.file.lower()]
    for each in notebooks[:: len(notebooks) // ENOUGH_TO_TELL + 1]:
        with suppress(ValueError):
            notebook = parse_notebook(decode(each.read()).text)
            is_lesson = carried_by(notebook) or lesson_in(each.file, notebook, lessons(course_in()))
            votes[LESSONS if is_lesson else title_of(cells_of(notebook))] += 1
    del votes[""]
    otherwise = LESSONS if is_all_work and votes[LESSONS] else ""
    return next((title for title, count in votes.items() if 2 * count > votes.total()), otherwise)
