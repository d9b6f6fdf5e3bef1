"""Every exercise about space or motion draws the student's mistake, whatever they answer."""

import json
import math
from xml.etree import ElementTree

import numpy as np
import pytest

from gravitykit import Vec, check
from gravitykit.course.checking.catalogue import by_module, find
from gravitykit.course.checking.checker import PATIENCE
from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.illustration import of_the_case
from gravitykit.course.checking.pictures.overlay import in_words
from gravitykit.course.checking.pictures.svg import svg
from gravitykit.course.checking.trial import Trial

pytestmark = pytest.mark.filterwarnings("error:The picture of")

# A new exercise needs a `picture`, or a place here.
NOT_DRAWN = {
    "counts ticks or events": ["spend_time", "is_due", "window", "count-hops", "win_rate"],
    "keeps a record": ["update_keys", "pick_up_key", "open_door", "next_mood", "clean_run"],
    "adds up or lists scores": ["total_worth", "scoreboard"],
    "reads a key and a gauge": ["is_firing"],
    "gives a mass": ["mass-needed"],
    "has no one right answer to draw": ["my_rule", "loses-height"],
}
EXERCISES = [exercise for group in by_module().values() for exercise in group]
DRAWN = [pytest.param(each, id=each.name) for each in EXERCISES if each.picture]
ODD_ANSWERS = [
    *[None, math.nan, math.inf, 1e308, -1e308, 10**400, 5e-324, 0, True, 1j, "", "<b>\0", b"x"],
    *[(), (1,), (1, 2, 3), ("a", "b"), [None, None], [[]], {}, {1: 2}, object(), range(10**5)],
    *[Vec(0, 0), Vec(1e308, -1e308), (Vec(1e200, 0), Vec(0, 1e-200)), [(10**9, -(10**9))]],
    *[np.zeros((2, 2)), np.array([]), np.array([1e300, -1e300, 0])],
]


def test_each_exercise_is_drawn_or_has_a_reason():
    excused = sorted(name for names in NOT_DRAWN.values() for name in names)
    assert sorted(each.name for each in EXERCISES if not (each.picture or each.curve)) == excused


@pytest.mark.slow
@pytest.mark.parametrize("exercise", DRAWN)
def test_known_mistakes_are_drawn(exercise):
    comparison, pictures = Comparison(exercise, PATIENCE), []
    for mistake in exercise.mistakes:
        trials = comparison.run(mistake.function)
        first = comparison.failures(trials)[0]
        if not trials[first].fault:
            pictures.append(of_the_case(comparison, trials[first], first))
    assert any(pictures)
    for picture in filter(None, pictures):
        assert json.loads(json.dumps(picture, allow_nan=False)) == picture
        assert ElementTree.fromstring(svg(picture)).tag.endswith("svg")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # numpy's, about the huge numbers
@pytest.mark.parametrize("exercise", DRAWN)
def test_an_odd_answer_is_drawn_properly_or_not_at_all(exercise):
    comparison = Comparison(exercise, PATIENCE)
    comparison.cases, comparison.right = comparison.cases[:1], comparison.right[:1]
    for odd in ODD_ANSWERS:
        trial = Trial("A judge's sentence." if exercise.judge else odd, last_result=odd)
        if exercise.name == "bounce-level":  # Its judge always chooses what to draw.
            trial = comparison.attempt(lambda odd=odd: odd, comparison.cases[0])
        if not trial.fault and (picture := of_the_case(comparison, trial, 0)):
            image = svg(json.loads(json.dumps(picture, allow_nan=False)))
            assert len(image) < 500_000 and ElementTree.fromstring(image) is not None, odd
            assert in_words(picture)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["move", "bounce", "travel", "find_path", "pit", "bounce-half"])
def test_an_odd_answer_still_gets_its_verdict(name):
    for odd in ODD_ANSWERS:
        verdict = check(lambda *_, odd=odd: odd, name)
        assert not verdict and verdict.hint in str(verdict) and "not right yet" in verdict.html()


def test_travel_shows_both_boxes_on_the_cases_tiles():
    """Half a box is 0.375 m, so on a floor at 1 m its centre stops at 1.375 m."""
    (picture,) = check(lambda start, shift, tiles: (start + shift, False), "travel").pictures
    words = in_words(picture)
    assert "# in (1, 0)" in words
    assert "Yours: a box 0.75 by 0.75, centred on (1.5, 1.2) m; hit is False." in words
    assert "Right: a box 0.75 by 0.75, centred on (1.5, 1.375) m; hit is True." in words


def test_a_whole_step_is_drawn_in_the_run_that_went_wrong():
    """The shaft's wall is at x = 5 m, and a fall of 0.5 s at 30 m/s² from 7.5 m ends at 3.75 m."""
    exercise = find("own-platformer")
    (sticky,) = [each for each in exercise.mistakes if each.name == "sticks to walls"]
    (picture,) = check(sticky.function, exercise).pictures
    assert "centred on (4.625, 3.75) m" in in_words(picture).partition("Right:")[2]


@pytest.mark.parametrize("level", ["no map", "P.E\n###", "#P#E\n#B##"])
def test_the_level_hack_never_draws_its_own_answer(level):
    (with_its_answer,) = [each for each in EXERCISES if each.name == "bounce-level"]
    verdict = check(lambda: level, with_its_answer)
    assert not verdict and not verdict.pictures
