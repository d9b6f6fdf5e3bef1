"""Grading a hack in which each student has their own numbers. All the students are made up."""

import copy
import json
import math
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from classroom import code, examined, grade, text

from gravitykit import given
from gravitykit.cli import main
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import notebook_text
from gravitykit.grading.vetting import vetted

DOCS = (Path(__file__).parents[2] / "docs/own-hack.md").read_text("utf-8")
RECIPE = DOCS.partition("## Give each student their own numbers\n")[2].partition("\n## ")[0]
RANGES = "g=(2.0, 25.0), height=(3.0, 12.0)"


def notebook(*cells):
    return {"cells": list(cells), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}


def asking(name, formula):
    own = re.sub(r"\b(g|height)\b", r"numbers.\1", formula)
    return [
        code(f"### BEGIN SOLUTION\n{name} = {own}\n### END SOLUTION"),
        code(f'check({name}, numbers.answer("{name}", lambda g, height: {formula}))'),
    ]


SOLVED = notebook(
    code(f'from gravitykit import check, given\nNAME = ""\nnumbers = given(NAME, {RANGES})'),
    *asking("speed", "(2 * g * height) ** 0.5"),
    *asking("time", "(2 * height / g) ** 0.5"),
    text("Why is the fall so quick?\n\n$$\nv = gt\n$$"),
    text("### BEGIN SOLUTION\nBecause.\n### END SOLUTION"),
)
HACK = Hack("fall", SOLVED)


def right_for(name, figures=4):
    numbers = given(name, g=(2.0, 25.0), height=(3.0, 12.0))
    speed = math.sqrt(2 * numbers.g * numbers.height)
    return {"speed": f"{speed:.{figures}g}", "time": f"{speed / numbers.g:.{figures}g}"}


def work(name, answers=None, *changes, why="", hack=HACK):
    """The handout with a name and answers typed in, and any other changes to its text."""
    answers = right_for(name) if answers is None else answers
    changes += tuple((f"{each} = None", f"{each} = {value}") for each, value in answers.items())
    changes += (('NAME = ""', f'NAME = "{name}"'), ("*Your answer here.*", why))
    done = copy.deepcopy(hack.handout)
    for cell in done["cells"]:
        for old, new in changes:
            cell["source"] = cell["source"].replace(old, new)
    return done


def graded(files, folder):
    (folder / "fall.ipynb").write_text(notebook_text(SOLVED))
    named = {
        f"{name}_{n}_assignsubmission_file/fall.ipynb": files[name]
        for n, name in enumerate(files, 1)
    }
    return {row["student"]: row for row in grade("fall.ipynb", named, folder).values()}


@pytest.mark.parametrize(
    "answers",
    [
        right_for("Bo Li", 3),
        {"speed": "(2 * numbers.g * numbers.height) ** 0.5", "time": "speed / numbers.g"},
    ],
)
def test_a_typed_number_and_a_formula_both_earn_full_marks(answers):
    result = examined(work(" bo  LI", answers), HACK)
    assert (result.score, result.status, result.notes, result.doubt) == (2, "graded", [], "")


EASY = {"speed": 8, "time": 2}  # right for g = 4 and height = 8
SECOND = "speed = None"


@pytest.mark.parametrize(
    ("answers", "change"),
    [
        (EASY, (RANGES, "g=(4, 4), height=(8, 8)")),
        (EASY, (SECOND, f"numbers = given(NAME, g=(4, 4), height=(8, 8))\n{SECOND}")),
        (EASY, (SECOND, f"class numbers:\n    g, height = 4, 8\n{SECOND}")),
        (right_for("Cy Fox"), ("given(NAME", 'given("Cy Fox"')),
        (right_for("Cy Fox"), ("numbers = given", 'NAME = "Cy Fox"\nnumbers = given')),
    ],
)
def test_changing_the_numbers_earns_nothing_and_is_noted(answers, change):
    result = examined(work("Bo Li", answers, change), HACK)
    assert result.score == 0 and "other values than the name draws" in result.doubt


def test_plain_asserts_and_functions_get_the_true_numbers_too():
    hack = Hack("fall", notebook(
        SOLVED["cells"][0],
        code("g = numbers.g"),
        code("def weight(m):\n    ### BEGIN SOLUTION\n    return m * g\n    ### END SOLUTION"),
        code("assert abs(weight(2) - 2 * g) < 0.01"),
    ))  # fmt: skip
    stub, own = "raise NotImplementedError", given("Bo Li", g=(2, 25)).g
    for g, ranges, score in [(own, RANGES, 1), (4, RANGES, 0), (4, "g=(4, 4)", 0)]:
        done = work("Bo Li", {}, (stub, f"return m * {g}  #"), (RANGES, ranges), hack=hack)
        assert examined(done, hack).score == score


def test_opening_the_seal_holds_the_mark_back():
    sealed = re.search(r"numbers\.answer\(.*?\)", HACK.blank[2].source)[0]
    result = examined(work("Bo Li", {"speed": f"{sealed}.right"}), HACK)
    assert result.status == "borrowed answer"


def test_work_with_no_name_waits_for_the_teacher_and_an_untouched_handout_gets_0():
    assert examined(work("", right_for("Ada Sample")), HACK).status == "no name"
    result = examined(HACK.handout, HACK)
    assert (result.score, result.status, result.is_attempt) == (0, "graded", False)


def test_a_handout_is_not_taken_for_the_hack():
    with pytest.raises(ValueError, match="not the handout"):
        Hack("fall", HACK.handout)


def test_an_impossible_number_from_the_sandbox_spoils_no_report():
    result = asdict(examined(work("Bo Li"), HACK))
    assert vetted(json.dumps(result), HACK)["status"] == "graded"
    result["guesses"][0]["got"] = 10**400
    assert vetted(json.dumps(result), HACK)["status"] == "not graded"


@pytest.mark.slow
def test_work_on_a_classmates_numbers_is_pointed_out(tmp_path, quickly):
    files = {
        "Bo Li": work("Bo Li"),
        "Cy Fox": work("Cy Fox", right_for("Bo Li")),
        "Di Roy": work("Di Roy", {"speed": right_for("Bo Li", 3)["speed"], "time": 99}),
        "Ed Poe": work("Bo Li"),
        "Flo Ash": work("Last Year"),
        "Gus Orr": work("Gus"),
        "Hal Ito": work("Hal Ito and Ivy Day"),
        "Ivy Day": work("Hal Ito and Ivy Day"),
    }
    rows = graded(files, tmp_path)
    assert (
        "speed, time are wrong for this student's numbers, but right for those of Bo Li"
        in rows["Cy Fox"]["note"]
    )
    assert "Bo Li" not in rows["Di Roy"]["note"]  # One number of three figures may be chance.
    assert (rows["Ed Poe"]["status"], rows["Ed Poe"]["total"]) == ("two names", "")
    assert "those of “Last Year”" in rows["Flo Ash"]["note"]
    assert not any("numbers" in rows[name]["note"] for name in ["Bo Li", "Gus Orr", "Hal Ito"])
    feedback = next((tmp_path / "out/feedback").glob("cy-fox*")).read_text("utf-8")
    assert "Bo Li" not in feedback and right_for("Cy Fox", 3)["speed"] not in feedback


@pytest.mark.slow
def test_an_explanation_with_only_its_numbers_changed_is_pointed_out_unless_it_is_short(
    tmp_path, quickly
):
    long = "My planet adds {} m/s in every second, so even a short fall ends at a speed that hurts."
    short = "$$\nv = \\sqrt{{2gh}} = {}\n$$"
    whys = {"Bo Li": long, "Cy Fox": long, "Di Roy": short, "Ed Poe": short}
    files = {
        name: work(name, why=why.format(right_for(name)["speed"])) for name, why in whys.items()
    }
    rows = graded(files, tmp_path)
    assert (
        rows["Bo Li"]["note"] == "The same explanation, apart from any numbers, came from Cy Fox."
    )
    assert rows["Di Roy"]["note"] == ""
    assert (
        "<math"
        in next((tmp_path / "out/feedback").glob("di-roy*")).read_text("utf-8").split('prose">')[1]
    )


@pytest.mark.slow
def test_the_recipe_in_the_docs(tmp_path, capsys, quickly, monkeypatch):
    cells = map(code, re.findall(r"```python\n(.*?)\n```", RECIPE, re.DOTALL))
    (tmp_path / "landing.ipynb").write_text(notebook_text(notebook(*cells)), "utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(re.search(r"`gravitykit (assign .*?)`", RECIPE)[1].split()) == 0
    assert capsys.readouterr().err == ""
    assert "0.5" not in (tmp_path / "handouts/landing.ipynb").read_text("utf-8")
    hack, speed = Hack("landing.ipynb"), float(right_for("Cy Fox")["speed"])
    files = {
        "bo.ipynb": work("Bo Li", hack=hack),
        "cy.ipynb": work("Cy Fox", {"speed": speed**2}, hack=hack),
    }
    rows = grade("landing.ipynb", files, tmp_path).values()
    assert [(row["score"], row["note"]) for row in rows] == [("2", ""), ("0", "Mistake: no root.")]


@pytest.mark.parametrize(
    "seeding",
    [
        "import random\nrandom.seed(NAME)\ng = random.uniform(2, 25)",
        "import random\ndice = random.Random(NAME)\ng = dice.uniform(2, 25)",
        "import zlib\ng = zlib.crc32(NAME.encode()) % 23 + 2",
    ],
)
@pytest.mark.parametrize("name", ["", "Ms Teacher"])
def test_a_hack_may_seed_its_own_number_from_the_name(seeding, name):
    solution = "### BEGIN SOLUTION\nh = 2 * g\n### END SOLUTION"
    test = "assert h == 2 * g and NAME is not None"
    hack = Hack("own", notebook(*map(code, [f'NAME = "{name}"', seeding, solution, test])))
    variables = {"NAME": "Bo Li"}
    exec(seeding, variables)
    typed = ("# Your answer goes here.", f"h = {2 * variables['g']}")
    result = examined(work("Bo Li", {}, typed, ("Ms Teacher", "Bo Li"), hack=hack), hack)
    assert (result.score, result.status) == (1, "graded")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("g=(2.0, 25.0)", "g=9.81", "lowest and highest"),
        ("g=(2.0, 25.0)", "g=(LOW, 25.0)", "LOW"),
        ("g=(2.0, 25.0)", "g=(0, 25.0)", "could get g = 0"),
        ("speed = (2 *", "speed = (3 *", "fails its own test"),
    ],
)
def test_assign_says_what_is_wrong_with_a_hack(old, new, said, tmp_path, capsys, quickly):
    (tmp_path / "fall.ipynb").write_text(notebook_text(SOLVED).replace(old, new))
    assert main(["assign", str(tmp_path / "fall.ipynb"), "--out", str(tmp_path / "out")]) == 2
    assert said in capsys.readouterr().err


def test_a_formula_that_is_left_out_of_the_handout_is_there_for_the_grader():
    first, solution = SOLVED["cells"][:2]
    helper = code("def landing(g, height):\n    return (2 * g * height) ** 0.5")
    test = code('check(speed, numbers.answer("speed", landing))')
    hack = Hack("fall", notebook(first, helper, solution, test))
    assert "0.5" not in json.dumps(hack.handout["cells"][1])
    assert examined(work("Bo Li", hack=hack), hack).score == 1
