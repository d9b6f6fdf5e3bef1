"""An upgrade brings newer lessons, and takes nobody's work."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from notebooks import read_notebook

from gravitykit.cli import main
from gravitykit.course import copies
from gravitykit.course.asking import answered
from gravitykit.course.copies import copy_lessons, student_copy
from gravitykit.course.editions import edition_of
from gravitykit.course.questions import find
from gravitykit.course.syllabus import Course, Entry

RELEASED = zipfile.Path(Path(__file__).parents[1] / "release" / "6368c36.zip") / "lessons"
FALLING = "01-falling.ipynb"


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """A course of one lesson, copied to a student. Calling this rewrites the teacher's edition."""
    lesson = read_notebook(copies.course_folder("lessons") / FALLING)
    (teacher := tmp_path / "teacher").mkdir()
    course = Course("", (Entry("01-falling", teacher / FALLING),), is_shipped=True)
    monkeypatch.setattr(copies, "course_in", lambda folder: course)
    monkeypatch.chdir(tmp_path)

    def upgrade():
        lesson.cells[0].source += "\nNewer."
        nbformat.write(lesson, teacher / FALLING)

    upgrade()
    copy_lessons(Path("mine"))
    return upgrade


def only_ran_it(notebook):
    notebook["cells"][1]["execution_count"] = 1
    notebook["metadata"]["language_info"]["version"] = "3.14"
    notebook["cells"].append(nbformat.v4.new_code_cell())


def typed(notebook):
    notebook["cells"][1]["source"].append("  # mine")


def answered_a_question(notebook):
    question = find("top-of-the-jump")
    notebook["cells"][1]["outputs"] = [{"data": answered(question, question.choices[0])}]


@pytest.mark.parametrize("did", [only_ran_it, typed, answered_a_question])
def test_only_a_copy_with_no_work_in_it_is_replaced(upgrade, did, capsys):
    path = Path("mine", FALLING)
    notebook = json.loads(path.read_bytes())
    did(notebook)
    path.write_text(theirs := json.dumps(notebook))
    assert copy_lessons(path.parent) == ([], [], []) and path.read_text("utf-8") == theirs

    upgrade()
    assert main(["lessons", "mine"]) == 0
    is_work = did is not only_ran_it
    assert (path.read_text("utf-8") == theirs) == is_work
    assert ("rename yours" in capsys.readouterr().out) == is_work
    if is_work:
        path.rename("mine/01-falling-old.ipynb")
        copy_lessons(path.parent)
    assert path.read_text("utf-8").count("Newer.") == 2


@pytest.mark.slow
def test_copies_made_by_the_last_release_are_recognised(tmp_path):
    for lesson in RELEASED.iterdir():
        old = student_copy(nbformat.reads(lesson.read_text("utf-8"), as_version=4))
        old.cells[0].source += " Mine." * (lesson.name == FALLING)
        nbformat.write(old, tmp_path / lesson.name)
    done = copy_lessons(tmp_path)
    assert done.outdated == [tmp_path / FALLING] and "Mine." in done.outdated[0].read_text("utf-8")
    assert len(done.updated) == 15 and not any(edition_of(path)[1] for path in done.updated)
