"""`check` refuses each lesson's answers with any one small slip in them, unless it is harmless."""

import tomllib
from pathlib import Path
from random import Random

import pytest
from notebooks import LESSONS
from slips import answers, slips

from gravitykit import check
from gravitykit.course.checking.catalogue import find
from gravitykit.course.checking.comparison import Comparison

ANSWERS = [
    pytest.param(answer, id=f"{path.stem[:2]}-{answer.name}")
    for path in LESSONS
    for answer in answers(path)
    if find(answer.exercise)
]
HARMLESS = tomllib.loads(Path(__file__).with_name("harmless_slips.toml").read_text("utf-8"))


def fails_a_case(comparison, function):
    """A quick no, without the work of choosing a hint."""
    pairs = zip(comparison.cases, comparison.right, strict=True)
    return not all(comparison.agree(comparison.attempt(function, c), right) for c, right in pairs)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # numpy, about a slip that divides by zero
@pytest.mark.parametrize("answer", ANSWERS)
def test_no_slip_passes(answer):
    assert check(answer.make(), answer.exercise)
    comparison = Comparison(find(answer.exercise), patience=0.2)
    excused = HARMLESS.get(answer.name, {})
    passed = [
        line
        for line, source in slips(answer.source)
        if not any(words in line for words in excused)
        and not fails_a_case(comparison, answer.make(source))
        and check(answer.make(source), answer.exercise)
    ]
    assert not passed, f"Add a case, or a reason in harmless_slips.toml, for each of: {passed}"


@pytest.mark.slow
@pytest.mark.parametrize("answer", [a for a in ANSWERS if find(a.values[0].exercise).random_case])
def test_an_answer_agrees_with_the_reference_on_random_cases_that_it_has_not_met(answer):
    dice = Random(2)
    cases = [find(answer.exercise).random_case(dice) for _ in range(100)]
    verdict = check(answer.make(), answer.exercise, cases=cases)
    assert verdict, verdict


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_answers_of_every_lesson_are_found(path):
    assert list(answers(path)) or "BEGIN SOLUTION" not in path.read_text("utf-8")


def test_each_kind_of_slip_is_made():
    source = """def f(points):
    total = 1 + 1
    ### BEGIN SOLUTION
    for p in points:
        if p.x < 0:
            total += max(p)
    return total"""
    assert {line for line, _ in slips(source)} == {
        "if p.y < 0:",
        "if p.x <= 0:",
        "if p.x > 0:",
        "total -= max(p)",
        "total += min(p)",
        "indented: return total",
    }
