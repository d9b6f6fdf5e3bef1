"""A hint is true or it is not given, and whatever a check passes, the game runs on."""

import math
from itertools import pairwise

import numpy as np
import pytest

from gravitykit import Chase, Controls, Exercise, Game, Level, Maze, Mistake, Tile, Vec, check


def latch_that_never_asks(held, inside):
    return inside[0] if held is None else held


def shift_by_a_loop(camera_x, distance, width):
    shift = camera_x / distance
    while shift >= width:
        shift -= width
    return shift


def spend_by_a_loop(saved, dt):
    ticks = 0
    while saved > dt:
        ticks, saved = ticks + 1, saved - dt
    return ticks, saved


def steer_with_elif(velocity, controls, has_gravity):
    if not has_gravity:
        return Vec(controls.right - controls.left, controls.up - controls.down).unit() * 7
    return Vec(-7 if controls.left else 7 if controls.right else 0, velocity.y)


def average_that_gives_up(directions, last):
    total = Vec(0, 0)
    for direction in directions:
        total += direction
        if total.length() < 0.001:
            return last
    return total.unit()


def umpire(low, high):
    return "pass" if low > 135 and high < 147 else "fail" if high < 135 or low > 147 else "unsure"


def flips_by_angle(downs):
    return sum(abs(a.angle() - b.angle()) > 90 for a, b in pairwise(downs))


def rough_vector(degrees):
    return Vec(math.cos(degrees * 3.14 / 180), math.sin(degrees * 3.14 / 180))


def falls(p, v, a, dt):
    return p + v * dt + a * dt * dt / 2


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("latch", latch_that_never_asks, "you still hold on"),
        ("latch", lambda h, i: (min(i) if h is None else h) if i else None, "Take the first"),
        ("latch", lambda h, i: (max(i) if h is None else h) if i else None, "Take the first"),
        ("move", lambda p, v, a, dt: (falls(p, v, a, dt), a * dt), "only what is gained"),
        ("move", lambda p, v, a, dt: (falls(p, v, a, dt), v * 3), "but the velocity is not"),
        ("move", lambda p, v, a, dt: (p * 3, v + a * dt), "but the position is not"),
        ("count_flips", flips_by_angle, "350° to 10°"),
        (
            "rebound_all",
            lambda y, v, e: np.where(y < 0 and v < 0, -e * v, v),
            "`(a < 0) & (b < 0)`",
        ),
        ("rebound_all", lambda y, v, e: np.where(y < 0 & v < 0, -e * v, v), "needs brackets"),
        ("to_vector", rough_vector, "π has too few digits"),
        ("to_angle", lambda v: math.atan2(v.y, v.x) * 180 / 3.14 % 360, "π has too few digits"),
        ("jump_speed", lambda g, h: 1.41 * math.sqrt(g * h), "within half a percent"),
        ("fall_time", eval("lambda h, g: math.sqrt(2 * h / g)", {}), "`import math`"),
        ("fall_time", eval("lambda height, g: (2 * hieght / g) ** 0.5", {}), "mean 'height'"),
        ("average_direction", average_that_gives_up, "total of them all"),
        ("quarter_turn", lambda d: Vec.from_angle(d.angle() + 90), "keeps the length"),
        ("quarter_turn", lambda d: Vec(-d.y, d.x + 1), "the x is right, but the y is not"),
        ("tennis_verdict", umpire, "exactly on 135 or 147"),
        ("correct_corner", lambda x, gap, t: gap if abs(x - gap) <= t else x, "exactly the thresh"),
        ("spend_time", spend_by_a_loop, "last tick exactly"),
        ("layer_shift", lambda x, distance, width: x // distance % width, "keep its decimals"),
        ("layer_shift", shift_by_a_loop, "`camera_x` is negative"),
        ("steer", steer_with_elif, "two opposite keys"),
        ("read_map", lambda rows: {(0, 0): "#"} if rows[0] else {}, "same answer in every case"),
        (
            "still_visible",
            lambda blocks: [b for b in blocks if b[2] < 0],
            "(4, -3, -9), which does not",
        ),
        ("pit", lambda gap: "#####" + len(gap) * "X" + "#####", "Python stopped at that line"),
        ("find_path", lambda maze, start, goal: [start], "and end with"),
    ],
)
def test_a_wrong_answer_gets_a_hint_about_what_is_wrong(exercise, answer, words):
    verdict = check(answer, exercise)
    assert not verdict and words in str(verdict), verdict


def test_a_wrong_velocity_gets_no_hint_about_distance():
    assert "distance" not in check(lambda p, v, a, dt: (falls(p, v, a, dt), v * 3), "move").hint


def test_always_the_same_is_not_said_of_a_function_that_raised():
    assert check(lambda x: 5 if x < 3 else 1 / 0, Exercise("x", abs, [1, 2, 3])).mistake == (
        "wrong answer"
    )


def test_a_known_mistake_must_match_the_cases_after_an_error_too():
    mistake = Mistake("divided", lambda x: 1 / x, "You divided.")
    exercise = Exercise("double", lambda x: 2 * x, [0, 4], mistakes=[mistake])
    assert check(lambda x: 1 / x, exercise).mistake == "divided"
    assert check(lambda x: 2 * x * x / x, exercise).mistake == "ZeroDivisionError"


def test_random_cases_catch_a_rule_that_fits_the_fixed_ones_and_are_always_the_same():
    exercise = Exercise("square", lambda x: x * x, [0, 2], random_case=lambda d: d.randint(3, 99))
    first, second = (check(lambda x: 2 * x, exercise) for _ in range(2))
    assert not first and str(first) == str(second)
    assert check(lambda x: 2 * x, exercise, cases=[2])


def test_what_was_tried_is_short_and_rounded():
    tried = dict(check(lambda maze, ghost, player, dice: player.row, "ambusher").evidence)["Tried"]
    assert len(tried) < 160 and "0x" not in tried and "cell=(0, 1), heading=(0, 1)" in tried
    verdict = check(
        lambda *given: (1, 2, 3, 4, 5, 6), "pose_matrix", cases=[(0, 0, math.pi / 2, 1)]
    )
    assert dict(verdict.evidence)["Expected"] == "(0, 1, -1, 0, 0, 0)"


def when(condition, **changes):
    changes = changes or {"status": "lost"}
    return lambda state, tile, game: state.changed(**changes) if condition(state) else state


@pytest.mark.parametrize(
    "rule",
    [
        when(lambda state: state.fuel >= 2),
        when(lambda state: state.fuel == 7),
        when(lambda state: round(state.time) % 2 == 1),
        when(lambda state: 5 < state.time < 5.5),
        when(lambda state: state.time > 120),
        when(lambda state: state.player.velocity.length() > 15),
        when(lambda state: state.grounded, velocity=Vec(0, 20)),
        when(lambda state: state.level_down == Vec(0, 1), level_down=Vec(1, 0)),
        when(lambda state: True, level_down=Vec(1, -1)),
        when(lambda state: True, position=Vec(0.5, 0.5)),
        when(lambda state: True, velocity=Vec(0, 900)),
    ],
)
def test_a_rule_that_can_fire_passes_and_the_game_runs_on_it(rule):
    verdict = check(rule, "my_rule")
    assert verdict, verdict
    game = Game(Level.parse("P.?.?...\n########", tiles={"?": Tile("mine", enter=rule)}))
    state = game.start()
    for _ in range(90):
        state = game.step(state, Controls(right=True))
    assert math.isfinite(state.player.position.length())


def false_for_zero(speed, cap):
    return False if speed == 0 else min(speed, cap)


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        ("my_rule", when(lambda state: state.time % 2 == 0), "at least some of the time"),
        ("my_rule", when(lambda state: True, level_down=Vec(0, 0)), "level_down"),
        ("my_rule", when(lambda state: True, level_down=Vec(math.nan, 1)), "nan"),
        ("my_rule", when(lambda state: state.fuel == 3, velocity=4), "Vec"),
        ("my_rule", when(lambda state: True, timer="soon"), "soon"),
        ("my_brain", lambda maze, ghost, player, dice: (11.0, 12.0), "whole numbers"),
        ("my_brain", lambda m, g, p, d: (p.cell[0] + 0 // sum(p.heading), p.cell[1]), "zero"),
        ("chaser", lambda maze, ghost, player, dice: [float(n) for n in player.cell], "whole"),
        ("limit_fall", lambda speed, cap: np.where(speed > cap, cap, speed), "an array"),
        ("limit_fall", false_for_zero, "True or False"),
    ],
)
def test_what_the_game_could_not_run_on_is_refused(exercise, answer, words):
    verdict = check(answer, exercise)
    assert not verdict and words in str(verdict), verdict


@pytest.mark.parametrize("maze", ["first-frost", "echo-hall", "the-deep"])
def test_a_maze_runs_on_the_brain_that_passed(maze):
    def lurker(maze, ghost, player, dice):
        return np.array(
            dice.choice([player.cell, (11, 12) if maze.is_free((11, 12)) else ghost.cell])
        )

    assert check(lurker, "my_brain")
    game = Chase(Maze.load(maze)).using(wanderer=lurker, chaser=lurker)
    state = game.step(game.start(), dt=10)
    assert state.ghosts != game.start().ghosts
