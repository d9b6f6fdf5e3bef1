"""Each student's own numbers, and answers that are numbers."""

import hashlib
import json
import math
import re
import statistics
import unicodedata

import numpy as np
import pytest
from site_python import run_on_site

from gravitykit import Mistake, check, given
from gravitykit.course.checking.given.setting import Setting
from gravitykit.course.copies import student_copy

RANGES = {"g": (2.0, 25.0), "height": (3.0, 12.0)}
NAMES = [
    "Ada Sample",
    "Zoë Müller",
    "Yılmaz İpek",
    "Νίκος Δ",
    "王 小明",
    "रीमा शर्मा",
    "𮯰 Li",
    "Bo 🪾",
]


def pair(name):
    numbers = given(name, **RANGES)
    return numbers.g, numbers.height


def test_a_name_draws_by_the_recipe_in_the_docs():
    fraction = int(hashlib.sha256(b"adasample g").hexdigest()[:12], 16) / 16**12
    assert pair("Ada Sample")[0] == float(f"{2 + 23 * fraction:.3g}")


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "Ada Sample",
            " ada  SAMPLE ",
            "AdaSample",
            "Sample, Ada",
            "Ada\xa0Sample\u200b",
            "Ａda Sample.",
        ],
        ["Zoë O'Neil-Díaz", unicodedata.normalize("NFD", "ZOË O’NEIL DÍAZ"), "Zoe Oʼneil Diaz"],
        ["Yılmaz İpek", "YILMAZ İPEK", "yilmaz ipek"],
        ["Νίκος Weiß", "ΝΙΚΟΣ WEISS"],
        ["王 小明", "王小明", "王\u3000小明"],
        ["김민준", unicodedata.normalize("NFD", "김 민준")],
    ],
)
def test_how_a_name_is_typed_makes_no_difference(spellings):
    assert len({*map(pair, spellings)}) == 1


def test_other_names_get_other_numbers():
    names = ["Amy Lee", "May Lee", "राम शर्मा", "रीमा शर्मा", "Cy Fox", "Cy Fox 2"]
    assert len({*map(pair, names)}) == len(names)


def test_draws_fill_their_range_evenly_with_three_figures():
    gs, heights = zip(*(pair(f"Student {n}") for n in range(2000)), strict=True)
    assert 2 <= min(gs) < 2.1 and 24.9 <= max(gs) <= 25
    assert all(g == float(f"{g:.3g}") for g in gs)
    assert statistics.mean(gs) == pytest.approx(13.5, abs=0.5)
    assert statistics.stdev(gs) == pytest.approx(23 / 12**0.5, abs=0.3)
    assert abs(statistics.correlation(gs, heights)) < 0.07


def test_rounding_stays_in_the_range_and_one_more_number_changes_no_other():
    assert {given(f"S{n}", x=(1.004, 1.026)).x for n in range(99)} == {1.01, 1.02}
    assert given("Ada", mass=(1, 2), **RANGES).g == pair("Ada")[0]


@pytest.mark.slow
def test_the_sites_python_draws_the_same(tmp_path):
    code = f"from gravitykit import given\nfor name in {NAMES!a}: given(name, **{RANGES})"
    values = re.findall(r"= (\S+)", run_on_site(code, tmp_path))
    assert [*map(float, values)] == [value for name in NAMES for value in pair(name)]


@pytest.mark.parametrize("blank", ["", "  ", "???"])
def test_a_blank_name_is_asked_for_and_earns_no_tick(blank, capsys):
    numbers = given(blank, **RANGES)
    said = capsys.readouterr().out
    assert "Type your full name" in said and not re.search(r"\d", said)
    verdict = check(numbers.g, numbers.answer("x", lambda g: g))
    assert not verdict and "Type your full name" in verdict.hint


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (lambda: given(None, g=(1, 2)), "between quotes"),
        (lambda: given("Ada"), "a name and a range"),
        (lambda: given("Ada", g=9.81), "lowest and highest"),
        (lambda: given("Ada", g=(1, math.inf)), "lowest and highest"),
        (lambda: given("Ada", g=(1.001, 1.002)), "no number of three figures"),
        (lambda: setattr(given("Ada", **RANGES), "g", 9.81), "cannot be changed"),
        (lambda: given("Ada", **RANGES).hieght, "Did you mean 'height'"),
        (lambda: given("Ada", **RANGES).answer("x", 3.2), "a function of the given numbers"),
        (lambda: given("Ada", **RANGES).answer("x", lambda h: h), "lambda g, height"),
        (lambda: given("Ada", **RANGES).answer("x", lambda g: (g - 3) ** 0.5), "could get g = 2,"),
        (lambda: given("Ada", **RANGES).answer("x", sealed="abc"), "has been changed"),
    ],
)
def test_a_mistake_is_named(wrong, said):
    with pytest.raises((ValueError, AttributeError), match=said):
        wrong()


def along_a_slope():
    """On a slope of 30°, with g = 3.70 m/s², a sledge speeds up at 1.85 m/s²."""
    numbers = given("Ada", g=(3.7, 3.7), angle=(30, 30))
    cosine = Mistake("cosine", lambda g, angle: g * math.cos(math.radians(angle)), "Which side?")
    return numbers.answer(
        "a", lambda g, angle: g * math.sin(math.radians(angle)), "m/s²", mistakes=[cosine]
    )


@pytest.mark.parametrize(
    ("got", "mistake"),
    [
        *[(right, "") for right in (1.85, 1.84, 1.868, np.float32(1.85), np.array(1.85))],
        (1.87, "wrong answer"),
        (1.8, "rounded"),
        (3.2, "cosine"),
        *[(slip, "a factor of 2") for slip in (3.7, 0.925, 2.62, 1.31)],
        *[(slip, "wrong units") for slip in (185, 0.0185, 1850)],
        (-1.85, "wrong sign"),
        (3.7 * math.sin(30), "degrees and radians"),
        (4.9, "Earth's gravity"),
        (None, "not written yet"),
        ((1, 85), "comma in a number"),
        ("1.85 m/s²", "text for a number"),
        (math.nan, "not a number"),
        *[(odd, "wrong kind of result") for odd in (True, [1.85], 1j, math.sin, 10**400)],
    ],
)
def test_a_number_is_judged_and_no_verdict_tells_the_answer(got, mistake):
    verdict = check(got, along_a_slope())
    assert (verdict.passed, verdict.mistake) == (not mistake, mistake)
    assert not re.search(r"1\.8|twice|half|too (big|small|high|low)", verdict.hint)
    assert [label for label, _ in verdict.evidence] in ([], ["Got"])


def test_an_angle_in_radians_is_recognised():
    answer = given("Ada", rise=(1, 1)).answer("aim", lambda rise: 45 * rise, "°")
    assert check(0.785, answer).mistake == "degrees and radians"


def notebook(*sources):
    cells = [{"cell_type": "code", "source": each, "metadata": {}} for each in sources]
    return {"cells": cells, "metadata": {}}


SET_UP = (
    "from math import sqrt\nfrom gravitykit import check, given\n"
    'NAME = "Ms Teacher"\nTOP = 12\nnumbers = given(NAME, g=(2, 25), height=(3, TOP))'
)
SOLUTION = "### BEGIN SOLUTION\nspeed = sqrt(2 * numbers.g * numbers.height)\n### END SOLUTION"
ANSWER = 'numbers.answer(\n    "speed", lambda g, height: sqrt(2 * g * height), "m/s"\n)'
HIDDEN = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS\n"
SHOWN = 'verdict = check(speed, numbers.answer("speed"))'


@pytest.mark.parametrize(
    "test",
    [
        f"verdict = check(speed, {ANSWER})",
        "def v(g, height):\n    return sqrt(2 * g * height)\n\n\n"
        "same = lambda g, height: v(g, height)\n"
        'verdict = check(speed, numbers.answer("speed", same, "m/s"))',
        HIDDEN.format(f"assert check(speed, {ANSWER})") + SHOWN,
        HIDDEN.format("def v(g, height):\n    return sqrt(2 * g * height)")
        + 'verdict = check(speed, numbers.answer("speed", v, unit="m/s"))',
    ],
)
def test_a_students_copy_checks_a_number_and_shows_neither_formula_nor_name(test):
    solved = notebook(SET_UP, SOLUTION, test)
    copy = student_copy(solved)
    assert not re.search(r"2 \*|Teacher", json.dumps(copy))
    first, place, last = (cell["source"] for cell in copy["cells"])
    assert place == "speed = None  # Replace None with your answer, in m/s."
    right = math.sqrt(2 * math.prod(pair("Bo Li")))
    for typed, mistake in [(None, "not written yet"), (round(right, 2), ""), (1, "wrong answer")]:
        variables = {}
        exec(first.replace('""', '"Bo Li"') + f"\nsqrt = 0\nspeed = {typed}\n{last}", variables)
        assert variables["verdict"].mistake == mistake
    (key,) = Setting(solved["cells"]).answers("LI, BO")
    assert (key.name, key.right, key.unit) == ("speed", pytest.approx(right), "m/s")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('check(speed, numbers.answer("speed", lambda: numbers.g))', "anyone's numbers"),
        ('h = numbers.height\ncheck(speed, numbers.answer("speed", lambda g: h))', "anyone's"),
        (SHOWN, "no formula yet"),
        ("check(speed, numbers.answer(lambda g: g))", "in quotes"),
        ('more = given("Ada", x=(1, 2))', r"given\(NAME"),
        ("numbers = given(NAME, x=(1, 2))", "only once"),
    ],
)
def test_a_notebook_that_no_grader_could_follow_is_refused(source, said):
    with pytest.raises(ValueError, match=said):
        student_copy(notebook(SET_UP, SOLUTION, source))


@pytest.mark.parametrize(
    ("source", "is_ours"),
    [
        ("import gravitykit as kit\nnumbers = kit.given(NAME, g=(1, 2))", True),
        ("from gravitykit import given as own\nnumbers = own(NAME, g=(1, 2))", True),
        ("from gravitykit import *\nnumbers = given(NAME, g=(1, 2))", True),
        ("from gravitykit import check\nfrom hypothesis import given\ngiven(1)", False),
        ("from gravitykit import *\ndef given(x): return x\ngiven(1)", False),
    ],
)
def test_given_is_known_by_where_it_comes_from(source, is_ours):
    assert bool(Setting(notebook(source)["cells"])) is is_ours
