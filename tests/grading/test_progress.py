"""`gravitykit progress`: who is stuck where, and on which misconception."""

import copy
import io
import json
from contextlib import chdir
from unittest.mock import patch

import pytest
from classroom import as_bytes, filled, read_csv, write_zip
from notebooks import read_notebook

from gravitykit.cli import main
from gravitykit.course.answers import MIME
from gravitykit.course.class_file import shipped_course
from gravitykit.course.copies import student_copy
from gravitykit.course.questions import find
from gravitykit.folders import course_folder
from gravitykit.grading.lessons import lessons

pytestmark = pytest.mark.usefixtures("quickly")

SOLVED = read_notebook(course_folder("lessons") / "01-falling.ipynb")
QUESTION = find("top-of-the-jump")
WRONG = next(choice for choice in QUESTION.choices if not choice.right)
NO_HALF = (
    "def move(position, velocity, acceleration, dt):\n"
    "    return position + velocity * dt + acceleration * dt**2, velocity + acceleration * dt"
)


def lesson(move=None, choice=None):
    """A student's copy of lesson 1, with no saved checks."""
    notebook = student_copy(SOLVED)
    for cell in notebook.cells:
        if move and "def move(" in cell.source and "NotImplemented" in cell.source:
            cell.source = move
        if choice and QUESTION.name in cell.source and cell.cell_type == "code":
            cell.outputs = [{"data": {MIME: {"question": QUESTION.name, "choice": choice.text}}}]
    return notebook


def progress(files, folder):
    write_zip(folder / "class.zip", files)
    with chdir(folder):
        assert main(["progress", "class.zip"]) == 0
    return {row["student"]: row for row in read_csv(folder / "progress/progress.csv")}


def test_every_lesson_has_exercises_to_report():
    assert all(each.checks for each in lessons(shipped_course()))


@pytest.mark.slow
def test_who_is_stuck_where_and_on_what(tmp_path):
    unsaved = copy.deepcopy(SOLVED)
    for cell in unsaved.cells:
        cell.outputs = []
    files = {
        "Ada/my-lessons/01-falling.ipynb": unsaved,
        "<b>Bo/01-falling.ipynb": lesson(NO_HALF, WRONG),
        "Cy/renamed.ipynb": lesson(),
        "Cy/02-game-loop.ipynb": b"{",
        "Di/01-falling.ipynb": lesson("def move(position\n    return 1"),
    }
    rows = progress(files, tmp_path)
    assert [(row["exercises_done"], row["stuck_on"]) for row in rows.values()] == [
        ("0", "1: move"),
        ("3", ""),
        ("0", ""),
        ("0", "1: move"),
    ]
    assert "½" in rows["<b>Bo"]["1: move"] or "half" in rows["<b>Bo"]["1: move"]
    assert rows["<b>Bo"]["1: top-of-the-jump?"] == f"wrong: {WRONG.misconception}"
    assert (rows["Cy"]["1: move"], rows["Di"]["1: move"]) == ("", "wrong: syntax error")
    page = (tmp_path / "progress/progress.html").read_text("utf-8")
    assert "&lt;b&gt;Bo" in page and "<b>Bo" not in page and "02-game-loop.ipynb: The" in page


def test_saved_ticks_and_untouched_copies_need_nothing_run(tmp_path):
    blank = {
        f"Bo - {each.name}": student_copy(read_notebook(each))
        for each in course_folder("lessons").glob("[0-9]*.ipynb")
    }
    with patch("gravitykit.grading.pool.examine_all", side_effect=AssertionError):
        rows = progress({"Ada Sample - 01-falling.ipynb": SOLVED} | blank, tmp_path)
    assert [row["exercises_done"] for row in rows.values()] == ["3", "0"]
    assert list(rows) == ["Ada Sample", "Bo"]


def test_the_zips_from_the_site_loose_or_through_canvas(tmp_path):
    def from_site(name, notebook):
        answers = {"version": 1, "answers": {QUESTION.name: WRONG.text}}
        files = {"01-falling.ipynb": notebook, "01-falling (older).ipynb": lesson()}
        files |= {"bounce-half.ipynb": filled(), "my_answers.json": answers}
        files[".gravitykit/work.json"] = json.dumps({"version": 1, "name": name})
        return write_zip(io.BytesIO(), {k: as_bytes(v) for k, v in files.items()}).getvalue()

    files = {
        "gravitykit-work-Ada Sample-2026-10-01.zip": from_site("Ada Sample", lesson(NO_HALF)),
        "gravitykit-work-Ada Sample-2026-10-08.zip": from_site("Ada Sample", SOLVED),
        "renamed.zip": from_site("Bo Sample", lesson()),
        "samplecy_3_73_gravitykit-work-2026-10-08.zip": from_site("Cy Sample", SOLVED),
    }
    rows = progress(files, tmp_path)
    done = {name: row["exercises_done"] for name, row in rows.items()}
    assert done == {"Ada Sample": "3", "Bo Sample": "0", "Cy Sample": "3"}
    assert all(row["1: top-of-the-jump?"].startswith("wrong") for row in rows.values())
    assert "Not read" not in (tmp_path / "progress/progress.html").read_text("utf-8")


def test_a_download_with_no_lesson_is_refused(tmp_path, capsys):
    write_zip(tmp_path / "class.zip", {"a.ipynb": filled()})
    assert main(["progress", str(tmp_path / "class.zip"), "--out", str(tmp_path / "out")]) == 2
    assert "not one of the lessons" in capsys.readouterr().err and not (tmp_path / "out").exists()
