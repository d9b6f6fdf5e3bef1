"""Every exercise that the course declares keeps the promises of `check`."""

import subprocess
import sys
from collections import Counter

import pytest

from gravitykit import check
from gravitykit.course.checking.catalogue import by_module, declared, plain

DECLARED = [(module, exercise) for module, group in by_module().items() for exercise in group]
EXERCISES = [pytest.param(e, id=f"{module}-{e.name}") for module, e in DECLARED]
MISTAKES = [
    pytest.param(e, mistake, id=f"{module}-{e.name}-{mistake.name}")
    for module, e in DECLARED
    for mistake in e.mistakes
]


def test_no_two_exercises_share_a_name():
    names = Counter(plain(exercise.name) for _, exercise in DECLARED)
    assert [name for name, count in names.items() if count > 1] == []


def test_each_exercise_can_be_found_without_loading_its_table():
    """So write `Exercise("name", ...)`, with the name itself in quotes."""
    assert declared().keys() == {exercise.name for _, exercise in DECLARED}


def test_a_check_loads_only_its_own_table():
    code = "import sys, gravitykit as g; g.check(max, 'pit'); g.check(max); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if ".checks." in name] == ["gravitykit.course.checks.lesson00"]
    assert "numpy" not in loaded


def test_results_are_compared_on_random_cases_too():
    every_case_is_listed = {"heading", "wall_shape"}
    compared = [exercise for _, exercise in DECLARED if not exercise.judge]
    assert {each.name for each in compared if not each.random_case} <= every_case_is_listed


@pytest.mark.parametrize("exercise", EXERCISES)
def test_the_reference_passes(exercise):
    verdict = check(exercise.reference, exercise.name)
    assert verdict, verdict
    assert bool(verdict.pictures) == bool(exercise.curve)


@pytest.mark.slow
@pytest.mark.parametrize(("exercise", "mistake"), MISTAKES)
def test_a_known_wrong_answer_gets_its_own_hint(exercise, mistake):
    verdict = check(mistake.function, exercise.name)  # for a hack, by its stored values
    assert not verdict
    assert (verdict.mistake, verdict.hint) == (mistake.name, mistake.hint)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_hard_coded_answer_fails(exercise):
    answers = []

    def first_answer_every_time(*arguments, **keywords):
        if not answers:
            answers.append(exercise.reference(*arguments, **keywords))
        return answers[0]

    if not exercise.reference.__code__.co_argcount:
        pytest.skip("with no arguments, the answer is meant to be the same every time")
    assert not check(first_answer_every_time, exercise)
