"""Lessons 22 to 26: with the keys that a student would press, each game does as its text says.

The pilots here look at the game five times a second, which is about as quick as a person.
"""

import math

import pytest
from lesson_games import game_in, played
from notebooks import cell_with, code_for, from_lesson, run_in_scratch
from runs import JUMP, NOTHING, RIGHT, run, run_until
from view.page import shown, tell, tick

from gravitykit import Controls, Vec, check
from gravitykit.course.names import names_in

pytestmark = pytest.mark.slow
HUMAN = 12  # ticks between one look and the next
WEIGHT = 70 * 9.81  # N


def heights(states):
    return [state.player.position.y for state in states]


@pytest.fixture(scope="module")
def storm():
    return game_in("22", "storm = ", "throttle", "jetpack")


def test_a_sledge_on_ice_catches_up_with_the_wind_and_one_on_grass_stays_put():
    lesson = from_lesson("22", "field", "record", "true_wind")
    for friction, speed in [(0, 10 - 10 / (1 + 0.3 * 7)), (0.4, 0)]:  # dv/dt = 0.03·(10 - v)²
        game = lesson["field"](20, friction).using(forces=lesson["true_wind"])
        end = lesson["record"](game, game.start(Vec(0.5, 1.4)), 7)[-1]
        assert end.player.velocity.x == pytest.approx(speed, abs=0.005)


def test_the_storm_is_crossed_with_gas_to_spare(storm):
    def pilot(state):
        (x, y), (across, up) = state.player
        height = 5.6 if x < 19 else 1
        wanted = max(-2, min(3, 24.5 - x)) if y > 4.5 or x > 14 else 0
        fires = up < max(-2, min(3, height - y))
        return Controls(jump=fires, right=across < wanted - 0.5, left=across > wanted + 0.5)

    end = played(storm, pilot, 20, HUMAN)[-1]
    assert end.status == "won" and end.memory["tank"] > 2


def test_the_pilot_cannot_walk_and_rises_on_after_letting_go(storm):
    assert run(storm, 1, RIGHT)[-1].player.position.x == pytest.approx(2.5, abs=0.02)
    fired = run(storm, 0.8, JUMP)[-1]
    assert max(heights(run(storm, 1, start=fired))) > fired.player.position.y + 0.9


def test_the_tank_lasts_as_long_as_the_answer_says(storm):
    cell_with("22", "18.2 s of fire")
    end = run_until(storm, lambda state: state.memory["tank"] == 0, JUMP)[-1]
    assert end.time == pytest.approx(18.2, abs=0.05)


@pytest.mark.parametrize(
    ("forces", "words"), [(Vec(0, 1100), "must return a dictionary"), ({"jet": 1100}, "'jet'")]
)
def test_a_jetpack_of_the_wrong_shape_is_told_so(forces, words):
    verdict = check(lambda body, state, game: forces, "jetpack")
    assert not verdict and words in str(verdict).replace('"', "'")


@pytest.mark.parametrize(
    ("gravity", "joules", "status"),
    [
        (9.81, 3330, "playing"),
        (9.81, 3400, "won"),
        (9.81, 3890, "won"),
        (9.81, 3990, "lost"),
        (9.81, math.inf, "lost"),
        (1.62, 600, "won"),
        (1.62, 1060, "won"),
        (1.62, 1160, "lost"),
    ],
)
def test_the_eggs_arrive_between_the_printed_readings(gravity, joules, status):
    game = game_in("23", "delivery = ", "meter", "motor").changed(gravity=gravity)
    states = played(game, lambda state: Controls(right=state.memory["joules"] < joules), 22)
    assert states[-1].status == status


@pytest.fixture(scope="module")
def bungee():
    return game_in("24", "shaft = ", "bungee", "trigger", "draw_spring")


def test_holding_the_jetpack_on_gets_only_twice_its_steady_stretch(bungee):
    assert max(heights(run(bungee, 6, JUMP))) - 5.5 == pytest.approx(2 * 250 / 700, abs=0.04)


@pytest.mark.parametrize(
    "fires", [lambda state: state.player.velocity.y > 0, lambda state: state.time % 2 < 1]
)
def test_firing_in_time_reaches_the_ship(bungee, fires):
    end = played(bungee, lambda state: Controls(jump=fires(state)), 30, HUMAN)[-1]
    assert end.status == "won" and 9 < end.time < 17


def test_quick_taps_get_nowhere(bungee):
    states = played(bungee, lambda state: Controls(jump=state.time % 0.4 < 0.2), 8)
    assert max(heights(states)) < 6.1


@pytest.fixture(scope="module")
def cave():
    return game_in("25", "cave = ", "Tile", "Vec", "grapple")


def swinger(let_go_at):
    """Let go this many degrees past the bottom of each swing, and throw again when falling."""

    def keys(state):
        place, velocity = state.player
        if not state.ropes:
            return Controls(jump=velocity.y <= 0 and place.x < 23)
        angle = (place - state.ropes[0].anchor).angle() - 270
        return Controls(jump=angle < let_go_at and velocity.x >= 0)

    return keys


@pytest.mark.parametrize("degrees", [10, 20, 30])
def test_letting_go_on_the_way_up_crosses_the_cave(cave, degrees):
    assert played(cave, swinger(degrees), 30, HUMAN)[-1].status == "won"


def test_the_first_swing_has_the_printed_tension_and_ends_in_a_straight_drop(cave):
    cell_with("25", "is 1,140 N")
    perched = run(cave, 0.5)[-1]
    swing = run_until(cave, lambda s: s.time > 1 and s.player.velocity.x <= 0, JUMP, perched)
    assert max(state.ropes[0].tension for state in swing[1:]) == pytest.approx(1140, abs=3)
    end = run(cave, 3, start=swing[-1])[-1]
    assert end.status == "lost"
    assert end.player.position.x == pytest.approx(swing[-1].player.position.x, abs=0.15)


@pytest.fixture(scope="module")
def trench():
    names = ["Vec", "sea", "helm", "ballast_needed", "Tile", "submarine", "dials"]
    return game_in("26", "trench = ", *names)


@pytest.mark.parametrize(("ballast", "status"), [(62, "playing"), (72, "lost")])
def test_the_submarine_hangs_still_only_with_the_printed_ballast(trench, ballast, status):
    start = trench.start(Vec(4, 5)).remember(ballast=ballast)
    end = run(trench, 15, NOTHING, start)[-1]
    assert end.status == status
    assert status == "lost" or end.player.position.y == pytest.approx(5, abs=1e-3)


def test_the_submarine_gets_under_the_rock_and_up_to_the_ship(trench):
    def captain(state):
        (x, y), (across, up) = state.player
        height = 9 if state.fuel else 4.4
        wanted = 62 + 40 * (y + 2 * up - height)
        ballast = state.memory["ballast"]
        ahead = (12.5 if state.fuel else 16.5) - x - across
        floods, pumps = ballast < wanted - 5, ballast > wanted + 5
        return Controls(down=floods, jump=pumps, right=ahead > 0.3, left=ahead < -0.3)

    end = played(trench, captain, 45, HUMAN)[-1]
    assert end.status == "won", (end.player, end.fuel)


@pytest.mark.parametrize(
    ("lesson", "words", "key", "way"),
    [
        ("22", "storm = ", "up", Vec(0, 1)),
        ("23", "delivery = ", "right", Vec(1, 0)),
        ("24", "shaft = ", "jump", Vec(0, 1)),
        ("25", "cave = ", "jump", Vec(1, 0)),
        ("26", "trench = ", "right", Vec(1, 0)),
    ],
)
def test_each_game_answers_its_page_and_draws_with_no_error(lesson, words, key, way):
    cell = cell_with(lesson, words)
    needed = code_for(lesson, names_in(cell).uses - {"ready", "display"})
    keep_it = "shown = []\ndisplay = shown.append\nready = lambda *functions: True"
    (widget,) = run_in_scratch(f"{needed}\n{keep_it}\n{cell}")[0]["shown"]
    start = widget.state.player.position
    tick(widget, 60, [key])
    sent = []
    widget._runner.send = lambda message, buffers: sent.append(message)
    tell(widget, "hello", ratio=1, reducedMotion=False)
    assert sent[0]["pictures"] and shown(widget) == ""
    assert (widget.state.player.position - start).dot(way) > 0.5
