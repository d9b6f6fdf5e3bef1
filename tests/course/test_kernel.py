"""Errors in the course's own kernels, and nowhere else."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from notebooks import LESSONS

from gravitykit.course.kernel.cells import Session, code_cells

pytestmark = pytest.mark.slow

EXTENSION = ["--ext=gravitykit.school.kernel"]
# A cell, the line that is quoted, and some words of the sentence.
ERRORS = [
    ("def half(x):\n    return x / 0\nhalf(1)", "return x / 0", "divide by is zero"),
    ("def move(x)\n    return x", "def move(x)", "expected a `:`"),
    ("def f(x):\n    return (x + 1", "return (x + 1", "never closed"),
    ("heights = [1, 2\n\n", "heights = [1, 2", "never closed"),
    ("def f(x):\n    # to do", "", "four spaces further in"),
    ('def f(x):\n    """Half of x.\n    return x / 2', "Half of x", "quote"),
    ("if True:\nx = 1", "x = 1", "four spaces further in"),
    ("rows = [(2,00, 154, 1,08)]", "rows = [(2,00, 154, 1,08)]", "a point, not a comma"),
    ("height = 2\nhieght + 1", "hieght + 1", "Did you mean 'height'?"),
    ("math.sqrt(2)", "math.sqrt(2)", "`import math`"),
    ("'5' + 1", "'5' + 1", "in quotes is text"),
    ("import json\njson.loads('<b>$1 $2')", "json.loads('<b>$1 $2')", "reason given below"),
    ("from gravitykit import Level\nLevel.parse('##')", "Level.parse('##')", "P"),
    ("from gravitykit import Vec\nVec(1, 2).lenght()", "Vec(1, 2).lenght()", "mean 'length'?"),
    ("raise NotImplementedError('Exercise 2 comes first.')", "raise Not", "Exercise 2 comes"),
    ("def build(n):\n    raise ValueError('Too tall.')\nbuild(200)", "build(200)", "Too tall."),
    ("def deep():\n    deep()\ndeep()", "deep()", "keeps calling itself"),
]


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """The cells of ERRORS, run in one kernel."""
    notebook = new_notebook(cells=[new_code_cell(source) for source, _, _ in ERRORS])
    run(notebook, tmp_path_factory.mktemp("errors"), allow_errors=True)
    return notebook.cells


def run(notebook, folder, **options):
    client = NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options)
    client.extra_arguments = list(EXTENSION)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
        client.execute()


@pytest.mark.parametrize("number", range(len(ERRORS)))
def test_an_error_shows_the_students_line_and_a_sentence_and_is_still_an_error(ran, number):
    _, line, words = ERRORS[number]
    box, error = ran[number].outputs
    _, quoted, *_, sentence = box.data["text/plain"].splitlines()
    assert line in quoted and words in sentence
    shown, folded = box.data["text/html"].split("<details")
    assert error.output_type == "error" and error.ename in folded
    assert "Traceback" not in shown + "".join(error.traceback) and "<b>" not in shown + folded


def test_a_fresh_kernel_says_which_cell_to_run_and_run_all_stops(tmp_path):
    cells = [new_markdown_cell("## Tools"), new_code_cell("import math"), new_code_cell("math.pi")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "lesson.ipynb")
    notebook = new_notebook(cells=[cells[2], new_code_cell("print('after')")])
    with pytest.raises(CellExecutionError, match="NameError"):
        run(notebook, tmp_path)
    said = notebook.cells[0].outputs[0].data["text/plain"]
    assert "a cell above: run the one that starts `import math`, under “Tools”" in said
    assert notebook.cells[1].outputs == []


def test_importing_gravitykit_changes_nothing_about_errors(tmp_path):
    code = "import sys; from gravitykit import check; print(sys.excepthook); check(max, 'pit'); x"
    script = f"from IPython import InteractiveShell as S; S.instance().run_cell({code!r})"
    quiet = os.environ | {"IPYTHONDIR": str(tmp_path)}
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=quiet)
    assert "Traceback" in said.stdout and "does not know" not in said.stdout


@pytest.fixture
def session(tmp_path, monkeypatch):
    """A kernel's view of a folder that holds two notebooks, and some files that are not."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    lesson = ["g = 10", "def fall(t):\n    h = g * t\n    return h", "g = 1.6", "print(fall(2), g)"]
    lesson += ["def broken(:\n    pass", "broken()", "late = 1"]
    for name, sources in [("lesson", lesson), ("other", ["g = 24.8", "2 * g"])]:
        cells = [new_code_cell(source, id=f"{name}-{n}") for n, source in enumerate(sources)]
        nbformat.write(new_notebook(cells=cells), f"{name}.ipynb")
    for number, junk in enumerate(["", "[1]", '{"cells": [3]}', '{"cells": [{"source": 1}]}']):
        (tmp_path / f"junk{number}.ipynb").write_text(junk)
    return Session(lambda source: source)


def after(session, *cells):
    for source, identity in cells:
        session.note(SimpleNamespace(raw_cell=source, cell_id=identity))
    return session.where_to_get


@pytest.mark.parametrize(
    "cell",
    [("print(fall(2), g)", None), ("print(fall(3), g)", None), ("all_new(g)", "lesson-3")],
    ids=["on the site", "edited on the site", "rewritten in Lab"],
)
def test_the_nearest_cell_above_is_named(session, cell):
    where = after(session, cell)
    assert "a cell above: run the one that starts `g = 1.6`" in where("g")
    assert "`def fall(t):`" in where("fall")
    assert "not made until a later cell" in where("late")
    assert where("h") == where("nothing") == ""


def test_each_notebook_is_told_of_its_own_cells(session):
    assert "`g = 24.8`" in after(session, ("2 * g", None))("g")


def test_a_cell_that_ran_and_failed_is_not_said_to_be_waiting(session):
    where = after(session, ("def broken(:\n    pass", "lesson-4"), ("broken()", "lesson-5"))
    assert "ran without making it" in where("broken")


def test_a_cell_that_is_not_saved_yet_is_not_told_above_or_below(session, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/somewhere/other.ipynb")
    assert "another cell: run the one that starts `g = 24.8`" in after(session, ("g", "new"))("g")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_lesson_can_say_where_its_imports_are(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("JPY_SESSION_NAME", str(path))
    first, *_, last = code_cells(path)
    name = re.search(r"from gravitykit import \(?\s*(\w+)", first.source)[1]
    assert "a cell above: run the one" in after(Session(str), (last.source, last.id))(name)
