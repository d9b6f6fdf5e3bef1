"""What `check` says to the things that students really do."""

import dataclasses
import json
import math
import sys

import numpy as np
import pytest

from gravitykit import Exercise, Mistake, Vec, check, ready, show_source
from gravitykit.course.checking import checker
from gravitykit.course.checking.sketch import Sketch
from gravitykit.course.checking.verdict import Verdict


def glide(position, velocity, dt):
    return position + velocity * dt, velocity


GLIDE = Exercise("glide", glide, [(1, 3, 0.25), (-2, 0.7, 1 / 3)])


def printing(position, velocity, dt):
    print(position + velocity * dt, velocity)


def unwritten(position, velocity, dt):
    raise NotImplementedError("Exercise 2 comes first: write glide.")


def reordered(velocity, position, dt):
    return position + velocity * dt, velocity


def misspelling(position, velocity, dt):
    return position + velocty * dt, velocity  # noqa: F821


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (unwritten, "not written yet"),
        (printing, "print for return"),
        (lambda p, v, dt: None, "no return"),
        (glide(1, 2, 3), "not a function"),
        (None, "not a function"),
        (lambda p, v: (p + v, v), "wrong arguments"),
        (lambda p, v, a, dt: (p + v, v), "wrong arguments"),
        (reordered, "arguments in the wrong order"),
        (lambda p, v, dt: (v, p + v * dt), "swapped results"),
        (lambda p, v, dt: (-p - v * dt, -v), "wrong sign"),
        (lambda p, v, dt: (p + v * dt, -v), "wrong sign"),
        (lambda p, v, dt: (p + v, v), "forgot dt"),
        (lambda p, v, dt: (2 * (p + v * dt), 2 * v), "forgot the half"),
        (lambda p, v, dt: (round(p + v * dt, 2), v), "rounded"),
        (lambda p, v, dt: p + v * dt, "wrong kind of result"),
        (lambda p, v, dt: (str(p + v * dt), v), "wrong kind of result"),
        (lambda p, v, dt: ((-1.0) ** 0.5, v), "wrong kind of result"),
        (lambda p, v, dt: (1.75, 3), "always the same answer"),
        (lambda p, v, dt: (math.nan, v), "not a number"),
        (lambda p, v, dt: np.array([math.inf, v]), "not a number"),
        (lambda p, v, dt: (p + v * dt ^ 2, v), "^ for a power"),
        (lambda p, v, dt: (p + v(dt), v), "missing *"),
        (lambda p, v, dt: sys.exit(), "SystemExit"),
        (lambda p, v, dt: float(input()), "asked for input"),
        (misspelling, "NameError"),
        (lambda p, v, dt: math.sqrt(-dt), "root of a negative number"),
        (lambda p, v, dt: Vec(p, v) ** 2, "treated a Vec as a number"),
        (lambda p, v, dt: (p + 7 * v * dt, v), "wrong answer"),
    ],
)
def test_any_exercise_recognises_the_common_mistakes(function, mistake):
    verdict = check(function, GLIDE)
    assert not verdict
    assert verdict.mistake == mistake
    assert "Traceback" not in str(verdict)


@pytest.mark.parametrize(
    "move",
    [
        lambda p, v, a, dt: (p + (v + (v + a * dt)) / 2 * dt, v + a * dt),
        lambda p, v, a, dt: [p + dt * (v + dt * a / 2), v + dt * a],
        lambda p, v, a, dt, note="": (p + v * dt + np.float64(0.5) * a * dt**2, v + a * dt),
        lambda p, v, a, dt: print("debugging") or (p + v * dt + 1 / 2 * a * dt**2, v + a * dt),
    ],
)
def test_any_right_method_passes(move, capsys):
    assert check(move, "move")
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (Vec(1, 0), Vec(1 + 1e-9, 1e-12), (1, 0)),
        ((1, [2, 3]), [1.0, np.array([2, 3])], (1, [2, 3, 4])),
        (np.eye(2), [[1, 0], [0, 1]], np.ones((2, 2))),
        ({(0, 1), (2, 3)}, frozenset([(2, 3), (0, 1)]), {(0, 1)}),
        ({"a": 0.3}, {"a": 0.1 + 0.2}, {"b": 0.3}),
        (None, None, []),
        (True, np.True_, False),
        ("left", "left", "right"),
        (1.0, np.float32(1), np.array([1.0, 1.0])),
    ],
)
def test_results_of_every_kind_are_compared(expected, right, wrong):
    exercise = Exercise("constant", lambda: expected, [()])
    assert check(lambda: right, exercise)
    assert not check(lambda: wrong, exercise)


def test_a_failure_shows_the_call_what_came_back_and_what_was_expected():
    def move(position, velocity, acceleration, dt):
        print("dt is", dt)
        return position + velocity * dt, velocity + acceleration * dt

    verdict = check(move)
    assert dict(verdict.evidence) == {
        "Tried": "move(position=20, velocity=-4, acceleration=-10, dt=0.5)",
        "Got": "(18, -9)",
        "Expected": "(16.75, -9)",
        "Printed": "dt is 0.5",
    }
    times, heights = zip(*verdict.pictures[-1]["right"][0]["points"], strict=True)
    assert heights == pytest.approx([10 * t - 5 * t * t for t in times], abs=1e-9)
    assert verdict.pictures[-1]["yours"][0]["points"][-1] == pytest.approx([2, 2])  # ½·g·t·dt high
    assert str(Verdict(**json.loads(json.dumps(dataclasses.asdict(verdict))))) == str(verdict)


def test_the_first_failure_is_shown_even_if_a_later_case_raises():
    verdict = check(lambda p, v, dt: (math.sqrt(p), v), GLIDE)
    assert dict(verdict.evidence)["Got"] == "(1, 3)"


def test_an_exception_is_told_by_the_students_line():
    assert "return position + velocty * dt" in str(check(misspelling, GLIDE))


def test_an_endless_loop_is_stopped_even_if_it_prints(monkeypatch):
    def spin(position, velocity, dt):
        while True:
            print("again")

    monkeypatch.setattr(checker, "PATIENCE", 0.1)
    verdict = check(spin, GLIDE)
    assert verdict.mistake == "endless loop"
    assert len(str(verdict)) < 1000


def test_a_misspelt_name_gets_the_nearest():
    def fall_tiem(height, gravity):
        return 0

    assert "Did you mean 'fall_time'?" in check(fall_tiem).hint
    assert "quotes" in check("move").hint


def test_a_students_text_stays_text():
    assert "<script>" not in check(lambda p, v, dt: "<script>", GLIDE).html()


def test_a_function_cannot_spoil_the_cases():
    exercise = Exercise("total", lambda numbers: sum(numbers), [[1, 2], [3]])
    assert check(lambda numbers: sum(numbers.pop() for _ in list(numbers)), exercise)
    assert exercise.cases == [[1, 2], [3]]


def test_a_measure_allows_whatever_behaves_well_enough():
    exercise = Exercise(
        "half",
        lambda speed: speed * 0.5**0.5,
        [2, 8],
        measure=lambda f, height: f(math.sqrt(20 * height)) ** 2 / 20,
        label="Rebound from {0} m",
        tolerance=0.05,
    )
    assert check(lambda speed: 0.7 * speed, exercise)
    verdict = check(lambda speed: speed / 2, exercise, cases=[12])
    assert dict(verdict.evidence) == {
        "Measured": "Rebound from 12 m",
        "Got": "3",
        "Expected": "6",
    }
    assert check(lambda speed: "fast", exercise).mistake == "wrong kind of result"


def test_a_judge_can_watch_a_drawing_and_name_the_mistake():
    blank = Mistake("drew nothing", lambda canvas, x: None, "Draw something.")

    def judge(draw, x):
        canvas = Sketch()
        draw(canvas, x)
        if not canvas.calls:
            return "The canvas stayed blank.", blank
        return None if canvas.calls[0].arguments["x"] == x else "It is in the wrong place."

    exercise = Exercise("dot", lambda canvas, x: canvas.fill_rect(x, 0, 5), [3, 9], judge=judge)
    assert check(lambda canvas, x: canvas.fill_circle(y=1, x=x, radius=2), exercise)
    assert check(blank.function, exercise).hint == "Draw something."
    assert "wrong place" in str(check(lambda canvas, x: canvas.fill_rect(3, 0, 5), exercise))
    assert "fillRect" in str(check(lambda canvas, x: canvas.fillRect(x, 0, 5), exercise))


def test_a_broken_declaration_is_the_teachers_error_not_the_students():
    with pytest.raises(ValueError, match="at least one case"):
        Exercise("empty", glide, [])
    with pytest.raises(ValueError, match="reference of short fails"):
        check(glide, Exercise("short", glide, [(1, 2)]))


def test_ready_names_the_exercise_that_comes_first(capsys):
    def uses_it():
        return [unwritten(0, 0, dt) for dt in (1, 2)]

    assert ready(glide, math.sqrt)
    assert capsys.readouterr().out == ""
    for function in (unwritten, uses_it):
        assert not ready(glide, function)
        assert capsys.readouterr().out.startswith("Exercise 2 comes first: write glide.\n")


def test_ready_copes_with_a_stub_line_left_in(capsys):
    def answer_above(x):
        return x
        raise NotImplementedError("Exercise 1 comes first: write it.")

    def answer_below(x):
        raise NotImplementedError("Exercise 1 comes first: write it.")
        return x

    assert ready(answer_above)
    assert not ready(answer_below)
    assert "Delete" in capsys.readouterr().out


def test_show_source_finds_a_name_or_the_nearest(capsys):
    show_source("Vec.length")
    assert "math.hypot" in capsys.readouterr().out
    show_source("Level.start")  # a cached property
    assert "def start" in capsys.readouterr().out
    with pytest.raises(ValueError, match="Did you mean 'jump_speed'"):
        show_source("jumpspeed")
