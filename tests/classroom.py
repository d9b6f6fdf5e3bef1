"""Made-up submissions, and the grade command as a teacher runs it."""

import copy
import csv
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from contextlib import chdir
from functools import cache
from unittest.mock import patch

from gravitykit.cli import main
from gravitykit.course.notebook import read_cells
from gravitykit.grading.borrowing import flagged
from gravitykit.grading.examiner import examine
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import code_cell as code
from gravitykit.grading.handout import role
from gravitykit.grading.results import Result, make_job

GRAVITYKIT = [sys.executable, "-m", "gravitykit"]
UNCONFINED = ["--no-sandbox"] * (sys.platform == "win32")  # or the page for teachers would open
RIGHT = "def bounce_half(speed):\n    return speed / 2**0.5"
HALF_SPEED = "def bounce_half(speed):\n    return speed / 2"


@cache
def bounce_half():
    return Hack("bounce-half")


def text(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


def filled(answer=RIGHT, *, before=(), after=(), below=(), name="", why=None):
    """The handout with an answer, and cells of the student's own round it and at the end."""
    notebook = copy.deepcopy(bounce_half().handout)
    cells = []
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace('NAME = ""', f"NAME = {name!r}")
        if role(cell).get("solution") and cell["cell_type"] == "code":
            cell["source"] = cell["source"] if answer is None else answer
            cells += [*map(code, before), cell, *map(code, after)]
        else:
            cell["source"] = why if why and role(cell).get("solution") else cell["source"]
            cells.append(cell)
    return {**notebook, "cells": [*cells, *map(code, below)]}


def as_bytes(content):
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    return text.encode() if isinstance(text, str) else text


def write_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return path


def gravitykit(*words, cwd, **options):
    command = [*GRAVITYKIT, *map(str, words)]
    return subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, errors="replace", **options
    )


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_grades(folder):
    return read_csv(folder / "grades.csv")


def saved(rows, separator=",", encoding="utf-8", line_end="\n"):
    """A table as a spreadsheet saves it."""
    table = io.StringIO()
    csv.writer(table, delimiter=separator, lineterminator=line_end).writerows(rows)
    return table.getvalue().encode(encoding, "replace")


def examine_here(job):
    """The examiner with no process round it, through JSON both ways as in a browser."""
    with tempfile.TemporaryDirectory() as desk, chdir(desk):
        return json.loads(json.dumps(examine(json.loads(json.dumps(job)))))


def examined(content, hack=None, name="mine.ipynb"):
    hack = hack or bounce_half()
    cells = read_cells(as_bytes(content), name, hack.wanted)
    job = make_job(hack, cells, {}, 10)
    return Result.from_json(flagged(examine_here(job), job))


def without_processes():
    """Makes the commands quick, for well-behaved submissions."""

    def examine_all(jobs, done, sandbox=True):
        for key, job in jobs:
            done(key, examine_here(job))

    return patch("gravitykit.grading.pool.examine_all", examine_all)


def grade(hack, files, folder, *flags, download="class.zip"):
    """Grade these files from a zip. Return the rows of grades.csv, by file name."""
    write_zip(folder / download, files)
    with chdir(folder):
        assert main(["grade", hack, download, "--out", "out", *flags, *UNCONFINED]) == 0
    return {row["file"]: row for row in read_grades(folder / "out")}


def workbook(**sheets):
    """Tables as a spreadsheet saves them in an .xlsx file, where a number is a number."""
    from openpyxl import Workbook

    book, data = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            cells = map(str, row)
            sheet.append(
                [float(e) if e.replace(".", "", 1).isdigit() else e or None for e in cells]
            )
    book.save(data)
    return data.getvalue()
