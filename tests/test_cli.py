"""The command line, and the student's copy that it writes."""

import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from notebooks import read_notebook

import gravitykit
from gravitykit.cli import main
from gravitykit.course import lab
from gravitykit.course.copies import student_copy
from gravitykit.folders import course_folder


def copy_of(*cells):
    return [cell.source for cell in student_copy(new_notebook(cells=list(cells))).cells]


def test_a_solution_becomes_a_stub_that_names_its_exercise():
    answer = "def twice(x):\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION"
    _, code = copy_of(new_markdown_cell("### Exercise 3: double it"), new_code_cell(answer))
    names = {}
    exec(code, names)
    with pytest.raises(NotImplementedError, match="Exercise 3 comes first: write twice"):
        names["twice"](1)


def test_answers_outside_functions_and_hidden_tests_are_removed():
    cells = copy_of(
        new_code_cell("### BEGIN SOLUTION\nsecret = 1\n### END SOLUTION"),
        new_code_cell("for n in [1]:\n    ### BEGIN SOLUTION\n    secret\n    ### END SOLUTION"),
        new_code_cell("shown = 1\n### BEGIN HIDDEN TESTS\nassert secret\n### END HIDDEN TESTS"),
        new_markdown_cell("Why?\n### BEGIN SOLUTION\nA secret.\n### END SOLUTION"),
    )
    assert "secret" not in "".join(cells)
    exec("\n".join(cells[:3]), {})
    assert cells[3] == "Why?\n*Your answer here.*"


@pytest.mark.parametrize(
    "marker", ["# {} solution", "###{}  SOLUTION ###\r", "### {}\xa0Solutions"]
)
def test_a_marker_works_however_it_is_typed(marker):
    lines = ["def f():", "\t" + marker.format("BEGIN"), "\tsecret", "\t" + marker.format("End")]
    [code] = copy_of(new_code_cell("\n".join(lines)))
    assert "secret" not in code
    assert "\traise NotImplementedError" in code


@pytest.mark.parametrize(
    "source",
    ["### BEGIN SOLUTION\nx", "x\n### END SOLUTION", "### BEGIN SOLUTION\n### END HIDDEN TESTS"],
)
def test_an_unpaired_marker_is_refused_rather_than_leaking_the_answer(source):
    with pytest.raises(ValueError, match="SOLUTION|HIDDEN TEST"):
        copy_of(new_code_cell(source))


def test_lessons_adds_what_is_missing_and_never_overwrites(tmp_path, capsys):
    folder = tmp_path / "mes leçons" / "period 3"
    folder.mkdir(parents=True)
    (folder / "00-start-here.ipynb").write_text("my work")
    assert main(["lessons", str(folder)]) == 0
    course = sorted(path.name for path in course_folder("lessons").glob("*.ipynb"))
    assert sorted(path.name for path in folder.iterdir()) == course
    assert (folder / "00-start-here.ipynb").read_text() == "my work"
    assert "comes first" in str(read_notebook(folder / "01-falling.ipynb"))
    assert f"Added {len(course) - 1} lessons" in capsys.readouterr().out


def test_a_bad_folder_gets_a_message_and_exit_2(tmp_path, capsys):
    (tmp_path / "taken").write_text("")
    assert main(["lessons", str(tmp_path / "taken")]) == 2
    assert "is a file" in capsys.readouterr().err


def test_the_teachers_edition_is_not_mistaken_for_a_students_copy(capsys):
    assert main(["lessons", str(course_folder("lessons"))]) == 2
    assert "answers" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("lab", "my-lessons", ""),
        ("lab --port 9000", "my-lessons", "--port 9000"),
        ("lab mine --port 9000 --no-browser", "mine", "--port 9000 --no-browser"),
        ("lab --no-browser mine", "mine", "--no-browser"),
    ],
)
def test_lab_tells_its_folder_from_jupyterlabs_flags(words, folder, flags, tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "open_lab", lambda path, flags: opened.append((path.name, flags)))
    assert main(words.split()) == 0
    assert opened == [(folder, flags.split())]
    assert (tmp_path / folder / "00-start-here.ipynb").exists()


def test_a_users_setting_replaces_ours(tmp_path):
    arguments = lab.lab_arguments(tmp_path, ["--LabApp.default_url=/lab"])
    assert [word for word in arguments if "default_url" in word] == ["--LabApp.default_url=/lab"]


def test_version_and_help(capsys):
    command = [sys.executable, "-m", "gravitykit", "--version"]
    assert subprocess.check_output(command, text=True).split()[1] == gravitykit.__version__
    assert main([]) == 0
    assert "examples:" in capsys.readouterr().out
