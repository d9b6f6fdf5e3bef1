"""Lesson 5 with a class's real troubles: slips in typing, few drops, and dead balls."""

from functools import cache

import numpy as np
import pytest
from lesson_games import game_in
from notebooks import cell_with, from_lesson

from gravitykit import check, read_motion, solve

GOOD = "0.5 77 0.28\n0.5 76 0.27\n1 108 0.56\n1 109 0.55\n2 153 1.1\n2 154 1.11\n"


@cache
def lesson():
    return from_lesson("05", "read_row", "frames_per_second", "band", "fit_restitution", "np")


def typed(measurements):
    names = lesson() | {"measurements": measurements}
    exec(cell_with("05", "Left out:"), names)
    return np.array(names["rows"]).T


@pytest.mark.parametrize(
    "line",
    [
        "2 154 1.08",
        "(2.00, 154, 1.08),",
        "(2,00, 154, 1,08)",
        "2,0;154;1,08",
        "2\t154\t1.08",
        "2.00,154,1.08",
        "2, 154,1.08",
    ],
)
def test_a_row_is_read_however_it_is_typed(line):
    assert lesson()["read_row"](line) == [2, 154, 1.08]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("100 108 55", "in metres"),
        ("1 108 55", "higher than it started"),
        ("1 ? 0.55", "has ? where"),
        ("1m 108 0.55", "has 1m where"),
        ("1 108", "three numbers"),
        ("0,25,54,0,14", "like this: 0.25 54 0.14"),
        ("1 nan 0.55", "strange time"),
        ("1 54 0.55", "frames_per_second"),
    ],
)
def test_a_slip_is_named_and_the_other_rows_are_used(line, words, capsys):
    assert typed(GOOD + line).shape == (3, 6)
    assert words in capsys.readouterr().out


def test_an_odd_rebound_is_pointed_out_and_there_is_still_a_result(capsys):
    heights, _, rebounds = typed(GOOD + "2 153 0.11")
    assert capsys.readouterr().out.count("Odd, but still used: [2.0, 153.0, 0.11]") == 1
    low, high = lesson()["band"](lesson()["fit_restitution"], heights, rebounds)
    assert low < 0.555**0.5 < high


@pytest.mark.parametrize(
    ("rebounds", "restitution"),
    [([0.41, 0.42, 0.66, 0.68, 0.92, 0.93], 0.94), ([0.01, 0, 0, 0, 0, 0], 0.05)],
)
def test_the_restitution_lies_among_the_drops_own(rebounds, restitution):
    heights, fit = np.repeat([0.5, 0.75, 1], 2), lesson()["fit_restitution"]
    assert fit(heights, np.array(rebounds)) == pytest.approx(restitution, abs=0.01)
    assert lesson()["band"](fit, heights, np.array(rebounds))[0] >= 0


def test_a_line_that_misses_zero_is_named():
    verdict = check(lambda h, r: np.polyfit(h, r, 1)[0] ** 0.5, "restitution-through-zero")
    assert verdict.mistake == "a line that misses zero"


@pytest.mark.slow
@pytest.mark.parametrize("heights", [[0.25, 0.5, 1, 1.5, 2] * 2, [0.5, 1, 2] * 2], ids=len)
def test_the_band_holds_the_true_g_about_95_times_in_100(heights):
    def fit_gravity(times, heights):  # least squares, several times as quick as polyfit
        x = times**2 - times @ times / len(times)
        return 2 * (x @ heights) / (x @ x)

    chance, heights, held = np.random.default_rng(1), np.array(heights), 0
    for _ in range(200):
        true_times = np.sqrt(2 * chance.normal(heights, 0.005) / 9.81)
        low, high = lesson()["band"](fit_gravity, chance.normal(true_times, 1 / 240), heights)
        held += low < 9.81 < high
    assert 184 <= held <= 197  # 190, give or take what luck does to 200 tries


@pytest.mark.parametrize("number", ["05", "21"])
def test_the_typed_readings_on_offer_give_g_with_no_doubt(number):
    code, names = cell_with(number, "```python").split("```")[1], {"read_motion": read_motion}
    exec(code.removeprefix("python"), names)
    fit = names.get("motion", names.get("ball")).one_fall().fit("gravity")
    assert fit.low < 9.81 < fit.high and not fit.doubts


def test_the_lazy_ghost_is_as_far_behind_as_the_text_says():
    names = from_lesson("05", "tracker", "lazy_move")
    ghost = names["tracker"].ghost(move=names["lazy_move"])
    behind = 9.81 / 30 / 2 * (ghost.t[-1] - ghost.t[0])  # ½·g·dt², lost in every step
    assert -ghost.residuals[-1] == pytest.approx(behind, abs=0.003)
    assert behind == pytest.approx(0.08, abs=0.005)


@pytest.mark.slow
def test_the_hall_has_the_films_numbers_and_can_be_won():
    game = game_in("05", "hall = ", "rebound", "fit_gravity", "times")
    assert game.gravity == pytest.approx(9.81, rel=0.01)
    assert game.level.legend["B"].restitution == pytest.approx(0.75, abs=0.005)
    assert solve(game, progress=False).won
