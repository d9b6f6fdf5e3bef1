"""What must hold for every lesson, in the teacher's edition and in a student's copy."""

import ast
import re

import pytest
from nbclient import NotebookClient
from notebooks import LESSONS, read_notebook, text_of

import gravitykit
from gravitykit.course.copies import student_copy
from gravitykit.course.questions import catalogue

SOLUTION = re.compile(r"### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", re.DOTALL)

pytestmark = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def verdicts(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    return [data["text/plain"] for data in shown if "kit-verdict" in data.get("text/html", "")]


@pytest.mark.slow
def test_an_untouched_copy_runs_with_no_traceback_and_no_check_passes(path, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    teacher = read_notebook(path)
    student = student_copy(teacher)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(student, timeout=120, resources=resources, store_widget_state=False).execute()

    outputs = [output for cell in student.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert [verdict for verdict in verdicts(student) if verdict.startswith("✓")] == []
    unwritten = [verdict for verdict in verdicts(student) if verdict.startswith("○")]
    passed = [verdict for verdict in verdicts(teacher) if verdict.startswith("✓")]
    assert len(unwritten) >= len(passed) > 0


def test_no_solution_is_left_in_a_students_copy(path):
    teacher = read_notebook(path)
    student = student_copy(teacher)
    everything = " ".join(f"{text_of(student, 'code')} {text_of(student, 'markdown')}".split())
    solutions = SOLUTION.findall(text_of(teacher, "code"))
    assert solutions
    assert [answer for answer in solutions if " ".join(answer.split()) in everything] == []
    assert not any(cell.get("outputs") for cell in student.cells)


def test_only_public_names_are_used(path):
    for node in ast.walk(ast.parse(text_of(read_notebook(path), "code"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gravitykit"):
            assert node.module == "gravitykit"
            assert {alias.name for alias in node.names} <= set(gravitykit.__all__)
        elif isinstance(node, ast.Import):
            assert not any(alias.name.startswith("gravitykit.") for alias in node.names)


def test_links_work_in_a_students_folder(path):
    notebook = read_notebook(path)
    links = re.findall(r"\]\((?!https?:|attachment:|#)([^)#]+)", text_of(notebook, "markdown"))
    assert set(links) <= {lesson.name for lesson in LESSONS}


def test_every_picture_has_alt_text(path):
    notebook = read_notebook(path)
    assert "![](" not in text_of(notebook, "markdown")
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                assert output.metadata.get("image/png", {}).get("alt"), cell.source


def test_it_asks_two_to_four_questions_which_are_its_own(path):
    asked = re.findall(r'^ask\("(.+)"\)$', text_of(read_notebook(path), "code"), re.MULTILINE)
    declared = [name for name, each in catalogue().items() if each.lesson == path.stem]
    assert sorted(asked) == sorted(declared) and 2 <= len(asked) <= 4


def test_the_answer_to_every_other_prediction_is_folded_away(path):
    prose = text_of(read_notebook(path), "markdown")
    for after in prose.split("**Predict.**")[1:]:
        assert re.search(r"<summary>(?!Hint)", after.split("\n## ")[0]), after[:100]


def test_it_ends_with_three_lines_to_remember(path):
    ending = "\n".join(cell.source for cell in read_notebook(path).cells[-2:])
    assert len(re.findall(r"^- ", ending.split("## Remember")[1], re.MULTILINE)) == 3


def test_its_games_run_on_what_has_been_kept(path):
    code = text_of(read_notebook(path), "code")
    assert "mine(" in code or path.name.startswith(("0a", "0b", "00"))  # before any `keep`
