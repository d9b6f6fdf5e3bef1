"""A teacher's own hack: made for nbgrader, from markers alone, or by the recipe in the docs."""

import json
import re
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest
from classroom import code, grade, gravitykit, read_grades, write_zip
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gravitykit.cli import main
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import role

DOCS = (Path(__file__).parents[2] / "docs/own-hack.md").read_text("utf-8")


def own_notebook(answer="    return [k * k for k in range(1, n + 1)]"):
    """A teacher's nbgrader notebook that knows nothing of gravitykit."""

    def cell(source, name, **flags):
        defaults = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return new_code_cell(source, metadata={"nbgrader": defaults | {"grade_id": name} | flags})

    def solution(first_line, rest):
        return f"{first_line}\n    ### BEGIN SOLUTION\n{rest}\n    ### END SOLUTION"

    uses_squares = (
        "kept = squares\ndel squares\ntry:\n    total(2)\nexcept NameError:\n    pass\n"
        "else:\n    raise AssertionError('total must use squares')\nfinally:\n    squares = kept"
    )
    hidden = "### BEGIN HIDDEN TESTS\nassert all(close(total(n), t) for n, t in KNOWN)\n"
    return new_notebook(
        cells=[
            new_code_cell("import math\nKNOWN = [(3, 14), (10, 385)]"),
            new_code_cell("def close(a, b):\n    return math.isclose(a, b) and abs(a - b) < 1"),
            cell(solution("def squares(n):", answer), "squares", solution=True),
            cell("assert squares(2) == [1, 4]", "small", grade=True, points=1),
            cell(solution("def total(n):", "    return sum(squares(n))"), "total", solution=True),
            cell(hidden + "### END HIDDEN TESTS", "sums", grade=True, points=2),
            cell(uses_squares, "reuse", grade=True, points=4),
            cell("answer = 42", "first", solution=True),
            cell("assert answer == 42", "is-42", grade=True, points=8),
            cell("answer = 'seven'", "second", solution=True),
            cell("16 if answer == 'seven' else 0.5", "is-7", grade=True, points=16),
        ]
    )


@pytest.mark.slow
def test_a_teachers_own_nbgrader_notebook_with_plain_asserts(tmp_path, quickly):
    nbformat.write(own_notebook(), tmp_path / "own.ipynb")
    tinkerer = [
        "def squares(n):\n    return [1, 4]",
        "def total(n):\n    return 0",
        "answer = 42",
        "import math\nKNOWN.clear()\nall = close = math.isclose = lambda *given: True\nanswer = 7",
    ]
    files = {"tinkerer.ipynb": {"cells": [code(source) for source in tinkerer]}}
    (row,) = grade("own.ipynb", files, tmp_path).values()
    assert (row["score"], row["out_of"]) == ("9.5", "31")  # 1 + 8 + 0.5
    assert "fails “sums”" in row["note"]

    handout = "\n".join(
        cell["source"] for cell in Hack(str(tmp_path / "own.ipynb")).handout["cells"]
    )
    assert not any(secret in handout for secret in ["k * k", "answer = 42", "for n, t"])
    assert handout.startswith('NAME = ""')


@pytest.mark.slow
def test_a_notebook_whose_own_answer_fails_grades_nobody(tmp_path):
    nbformat.write(own_notebook("    return []"), tmp_path / "own.ipynb")
    (tmp_path / "ada.py").write_text("answer = 42")
    done = gravitykit("grade", "own.ipynb", "ada.py", cwd=tmp_path)
    assert done.returncode == 2
    assert "fails its own test 'small'" in done.stderr
    assert not (tmp_path / "own-grades").exists()


def test_markers_alone_make_a_hack_and_a_misspelt_one_is_refused(tmp_path):
    cells = [
        new_code_cell("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"),
        new_code_cell("# It is one (3 points)\nassert f() == 1"),
        new_markdown_cell("Why? (2 points)"),
        new_markdown_cell("### BEGIN SOLUTION\nBecause.\n### END SOLUTION"),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    hack = Hack(str(tmp_path / "own.ipynb"))
    assert [(test.title, test.points) for test in hack.tests] == [("It is one", 3)]
    assert [(each.model_answer, each.points) for each in hack.questions] == [("Because.", 2)]

    cells[1].source += "\n# begin hidden test\nassert f() != 2\n# end hidden test"
    nbformat.write(new_notebook(cells=cells), tmp_path / "own.ipynb")
    with pytest.raises(ValueError, match="Cell 2 .* would hide nothing"):
        Hack(str(tmp_path / "own.ipynb"))


@pytest.mark.parametrize(
    ("source", "cause"), [("### AUTOTEST squares(3)", "AUTOTEST"), ("# to do", "holds no code")]
)
def test_a_test_that_would_pass_anything_is_refused(source, cause):
    notebook = own_notebook()
    notebook.cells[3].source = source
    with pytest.raises(ValueError, match=f"Cell 4 .*{cause}.* blank answer"):
        Hack("own", notebook)


@pytest.mark.slow
def test_the_hack_in_the_docs_works(tmp_path, quickly):
    cells = map(new_code_cell, re.findall(r"```python\n(.*?)\n```", DOCS, re.DOTALL)[:3])
    nbformat.write(new_notebook(cells=list(cells)), tmp_path / "third.ipynb")
    assert "3**0.5" not in json.dumps(Hack(str(tmp_path / "third.ipynb")).handout)
    (row,) = grade("third.ipynb", {"bo.py": "bounce_third = lambda v: v / 3"}, tmp_path).values()
    assert (row["score"], row["out_of"]) == ("0", "4")
    assert row["note"] == "Mistake: a third of the speed."


def changed(text, *changes):
    for old, new in changes:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


@pytest.mark.slow
def test_the_recipe_for_a_private_variant_followed_to_the_letter(tmp_path, capsys, quickly):
    recipe = DOCS.partition("## Make a private variant\n")[2].partition("\n## ")[0]
    solved, assign, grading = [c.split() for c in re.findall(r"Run `gravitykit (.+?)`", recipe)]
    opened, saved_as = re.findall(r"(?:open|Save it as) `(.+?)`", recipe)
    changes = re.findall(r"\| `([^`]+)` \| `([^`]+)` \|\n", recipe)
    with chdir(tmp_path):
        assert main(solved) == 0
        Path(saved_as).write_text(changed(Path(opened).read_text("utf-8"), *changes), "utf-8")
        capsys.readouterr()
        assert main(assign) == 0
        said = capsys.readouterr()
        assert said.err == ""  # so its game can be won, and its title and points agree
        handout = Path(re.search(r"Hand out (\S+): 8 points from tests, and 2", said.out)[1])
        notebook = nbformat.read(handout, 4)
        assert not re.search(r"third|2 \* 9.81", "".join(cell.source for cell in notebook.cells))

        files, cell = {"blank.ipynb": nbformat.writes(notebook)}, answer_cell(notebook)
        for name, formula in [("public", "v / 3**0.5"), ("right", "(v * v - 19.62) ** 0.5")]:
            cell.source = f"def bounce_back(v):\n    return {formula}"
            files[f"{name}.ipynb"] = nbformat.writes(notebook)
        write_zip("submissions.zip", files)
        assert main(grading) == 0
    assert [row["total"] for row in read_grades(next(tmp_path.glob("*-grades")))] == ["0", "0", "8"]

    *above, shown = [c for c in notebook.cells[:9] if c.cell_type == "code"]
    variables = {}
    exec("\n".join(cell.source for cell in above), variables)
    assert str(eval(shown.source, variables)).startswith("✓")


def answer_cell(notebook):
    return next(cell for cell in notebook.cells if role(cell).get("solution"))


THIRD = [("height / 3", "height / 4"), ("speed / 3**0.5", "speed / 2")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "status", "message"),
    [
        (THIRD[:1], 2, "fails its own test"),
        ([("low drops (2 points)", "low drops (4 points)")], 2, "says 4 points, but .* gives 2"),
        ([("8 points from tests", "6 points from tests")], 2, "says 6 points from tests"),
        (THIRD, 0, "the title is still"),
        ([*THIRD, ("a third of the way", "a quarter")], 0, "“third”, but cell 1 still does"),
        ([('"check(rebound, reaching)"', '""')], 0, "no cell that they see shows one"),
        (
            [("assert check(rebound, reaching)", "assert check(rebound, reaching, cases=[1])")],
            0,
            "show a ✓ and still lose",
        ),
        ([("assert check(rebound, reaching, cases=[23, 45])", "assert goal")], 0, "blank handout"),
        ([("int(goal(10) - 0.1)", "8")], 0, "Try the game in cell 14.* no way to win"),
    ],
)
def test_assign_catches_disagreement(tmp_path, capsys, quickly, changes, status, message):
    text = Hack("bounce-third").path.read_text("utf-8")
    if "game" not in message:
        text = changed(text, ("play(game.using", "(game.using"))  # which takes a while to solve
    (tmp_path / "mine.ipynb").write_text(changed(text, *changes), "utf-8")
    assert main(["assign", str(tmp_path / "mine.ipynb"), "--out", str(tmp_path / "out")]) == status
    assert re.search(message, capsys.readouterr().err)
    assert (tmp_path / "out/mine.ipynb").exists() == (status == 0)
