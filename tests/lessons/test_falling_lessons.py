"""Lessons 3 to 5: unusual right answers pass, and the games do what the text says."""

import math
import statistics

import matplotlib.pyplot as plt
import numpy as np
import pytest
from lesson_games import game_in
from notebooks import from_lesson

import gravitykit
from gravitykit import Controls, Game, Level, Tile, Vec, check


def hops_until_tiny(height, fraction):
    hops = [height * fraction**n for n in range(1, 30)]
    return height + 2 * sum(hops)


def mean_gravity(times, heights):
    return statistics.mean(2 * h / t**2 for t, h in zip(times, heights, strict=True))


def count_allowed_ends(low, high):
    overlap = min(high, 147) - max(low, 135)
    return "fail" if overlap < 0 else "pass" if overlap == high - low else "unsure"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("limit_fall", min),
        ("limit_fall", lambda speed, cap: speed - max(0, speed - cap)),
        ("drag", lambda speed, g, cap: g / cap / cap * speed * speed),
        ("air_acceleration", lambda v, g, cap: -g * (1 + np.sign(v) * (v / cap) ** 2)),
        ("terminal_speed", lambda mass, area: (10 * mass / 0.6 / area) ** 0.5),
        ("bounce", lambda speed, e: speed - (1 - e) * speed),
        ("peak_height", lambda speed, g: gravitykit.move(0, speed, -g, speed / g)[0]),
        ("restitution_for", lambda f: math.sqrt(2 * 9.81 * 8 * f) / math.sqrt(2 * 9.81 * 8)),
        ("total_distance", hops_until_tiny),
        ("total_distance", lambda h, f: 2 * h / (1 - f) - h),
        ("fit_gravity", mean_gravity),
        ("fit_gravity", lambda t, h: 2 * np.polyfit(t, h, 2)[0]),
        ("fit_gravity", lambda t, h: 2 / np.polyfit(h, t**2, 1)[0]),
        ("fit_gravity", lambda t, h: np.polyfit(t, np.sqrt(2 * h), 1)[0] ** 2),
        ("fit_gravity", lambda t, h: np.linalg.lstsq(t[:, None] ** 2 / 2, h)[0][0]),
        ("residuals", lambda t, h, g: [h[n] - g * t[n] * t[n] / 2 for n in range(len(t))]),
        ("fit_restitution", lambda h, r: np.median(np.sqrt(r / h))),
        ("fit_restitution", lambda h, r: (sum(r) / sum(h)) ** 0.5),
        ("tennis_verdict", count_allowed_ends),
    ],
)
def test_an_unusual_right_answer_passes(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bounce", lambda speed, restitution: 0.5 * speed),
        ("restitution_for", lambda fraction: fraction * 1.0),
        ("fit_restitution", lambda heights, rebounds: np.mean(rebounds / heights)),
    ],
)
def test_a_height_ratio_used_as_a_speed_ratio_is_named(name, answer):
    assert check(answer, name).mistake == "height ratio used as speed ratio"


def run(game, keys):
    """The last state, when `keys(x, y, time)` gives the controls."""
    state = game.start()
    while state.status == "playing" and state.time < 25:
        state = game.step(state, keys(*state.player.position, state.time))
    return state


@pytest.mark.parametrize(("cap", "status"), [(6, "won"), (8, "won"), (None, "lost")])
def test_the_shaft_needs_a_speed_limit(cap, status):
    shaft = from_lesson("03-terminal-velocity", "shaft")["shaft"]

    def keys(x, y, time):
        wanted = 4 if 7 < y < 15 or 23 < y < 31 else 8 if y > 7 else 2 if time < 7 else 10
        return Controls(left=x > wanted + 0.3, right=x < wanted - 0.3)

    assert run(Game(shaft, terminal_velocity=cap), keys).status == status


def test_in_the_shafts_thick_air_a_fall_follows_the_closed_form():
    game = game_in("03", "def thick_air", "shaft", "air_acceleration")
    top = game.level.start + Vec(6, 0)
    state = game.step(game.start(top), dt=0.3)
    assert state.player.velocity.y == pytest.approx(-6 * math.tanh(30 * 0.3 / 6), rel=2e-3)


@pytest.mark.parametrize(
    ("opening_height", "steers", "ending"),
    [(35, True, "Safe, in 8."), (10, True, "Ouch"), (100, False, "Splash")],
)
def test_the_parachute_game_has_three_endings(opening_height, steers, ending):
    lesson = from_lesson("03", "step", "report")
    state = (0, 110, 160, 0, 0.45)
    while state[2] > 0:
        controls = Controls(jump=state[2] < opening_height, right=steers and state[1] < 160)
        state = lesson["step"](state, controls, 1 / 60)
    assert lesson["report"](*state[:4]).startswith(ending)


@pytest.mark.parametrize(
    ("restitution", "jumps", "cap", "wins"),
    [
        (0.5**0.5, True, None, True),
        (0.49**0.5, True, None, True),  # the challenge's printed answer
        (0.5**0.5, False, None, False),
        (0.5, True, None, False),
        (0.5**0.5, True, 15, False),
    ],
)
def test_the_towers_need_a_jump_and_half_the_height(restitution, jumps, cap, wins):
    rubber = Tile("bounce block", solid=True, restitution=restitution)
    level = Level.parse(from_lesson("04-bouncing", "towers")["towers"], tiles={"W": rubber})

    def keys(x, y, time):
        return Controls(right=True, jump=jumps and (3 < x < 7 or 17 < x < 21))

    state = run(Game(level, terminal_velocity=cap), keys)
    assert (state.status == "won", state.player.position.x > 14) == (wins, wins)


def test_the_acceleration_graph_marks_each_impact():
    trace = gravitykit.drop(5, gravity=10, restitution=0.5, duration=2.2)
    plt.switch_backend("agg")
    trace.plot()
    (arrows,) = (line for line in plt.gcf().axes[2].lines if line.get_marker() == "^")
    plt.close()
    assert list(arrows.get_xdata()) == pytest.approx([1, 2]) and min(arrows.get_ydata()) > 0
