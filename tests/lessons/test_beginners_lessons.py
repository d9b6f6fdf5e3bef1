"""Lessons 0a and 0b: each game changes as the text says, and beginners' slips get their hints."""

import runpy

import pytest
from lesson_games import played
from notebooks import from_lesson

from gravitykit import Controls, Game, check, solve

RIGHT, LEAP = Controls(right=True), Controls(right=True, jump=True)


@pytest.fixture(scope="module")
def a():
    levels = ["cliff", "pit", "walls", "ledges", "escape"]
    rules = ["jump_rule", "jump_for", "landing", "is_firing"]
    return from_lesson("0a", *levels, *rules, "game_with", "my_game")


@pytest.fixture(scope="module")
def b():
    return from_lesson("0b", "level_of", "stairs", "filled", "fuel_for", "canyon")


def wins(game, budget):
    return solve(game, budget=budget, progress=False).won


@pytest.mark.slow
def test_each_edit_turns_a_game_that_is_lost_into_one_that_is_won(a, b):
    level_of, mountains = b["level_of"], [1, 2, 0, 1, 2, 3, 0, 1, 2, 3, 4, 0]
    for before, after in [
        (Game(a["cliff"], jump_height=3), Game(a["cliff"], jump_height=4)),
        (Game(a["pit"], gravity=30), Game(a["pit"], gravity=5)),
        (a["game_with"](a["walls"], a["jump_rule"]), a["game_with"](a["walls"], a["jump_for"])),
        (level_of([1, 2, 0, 2, 6, 3, 0, 1]), level_of([1, 2, 0, 2, 4, 3, 0, 1])),
        (level_of(b["canyon"]), level_of(b["filled"](b["canyon"]))),
        (level_of([1, 2, 3, 2, 1], [(4, 9)]), level_of(mountains, b["fuel_for"](mountains))),
    ]:
        assert wins(after, budget=20_000) and not wins(before, budget=2000)


@pytest.mark.parametrize("height", [0.5, 2, 3.5, 6.5])
def test_a_jump_is_as_high_as_the_students_function_says(a, height):
    game = a["game_with"](a["cliff"], lambda cans: height)
    states = played(game, lambda state: Controls(jump=state.time > 0.3), 1.2)
    assert max(state.player.position.y for state in states) - 1.4 == pytest.approx(height, abs=0.01)


def test_running_off_the_ledges_crashes_and_stepping_down_does_not(a):
    game = a["game_with"](a["ledges"], landing=a["landing"])
    assert played(game, lambda state: RIGHT, 6)[-1].status == "lost"

    def gently(state):
        return Controls(right=state.grounded and state.player.velocity.x < 2)

    assert played(game, gently, 20)[-1].status == "won"


@pytest.mark.parametrize(("uses_the_jet", "status"), [(True, "won"), (False, "lost")])
def test_the_escape_needs_the_jet(a, uses_the_jet, status):
    def keys(state):
        x, y = state.player.position
        jet = uses_the_jet and 10 < x < 20 and y < 6
        jump = 5 < x < 7 or 10.5 < x < 14
        return Controls(right=True, jump=jump, actions=frozenset(["jet"] * jet))

    game = a["game_with"](a["escape"], a["jump_for"], a["landing"], a["is_firing"])
    assert played(game, keys, 10, reaction=6)[-1].status == status


@pytest.mark.parametrize(
    ("heights", "cans", "words"),
    [
        (None, [], "needs a list"),
        ([1, 2.5], [], "whole number from 0 to 100, not 2.5"),
        ([1, "2"], [], "not '2'"),
        ([1, -1], [], "not -1"),
        ([1] * 1001, [], "up to 1,000"),
        ([1, 2], [0, 3], "two numbers"),
        ([1, 2], [(2, 3)], "a tower's index"),
        ([1, 2], [(1, 1)], "in rock"),
    ],
)
def test_build_says_what_is_wrong_with_a_list(b, heights, cans, words):
    with pytest.raises(ValueError, match=words):
        b["level_of"](heights, cans)


@pytest.mark.parametrize(
    ("job", "rule", "words"),
    [
        ("jump", lambda cans: print(2), r"\(0\) gave back nothing, .* one number"),
        ("jump", lambda cans: (2 + 1, 5 * cans), r"gave back \(3, 0\)"),
        ("landing", lambda speed: "safe" if speed < 16 else None, r"\(20\) gave back nothing"),
        ("jet", lambda pressed, tank: "False", "'False', .* True or False"),
    ],
)
def test_my_game_says_which_rule_gave_what_it_cannot_use(a, job, rule, words):
    with pytest.raises(ValueError, match=words):
        a["my_game"](a["cliff"], **{job: rule})


LOOP = "made = []\nfor n in range(count):\n"


@pytest.mark.parametrize(
    ("start", "body", "words"),
    [
        ("jump_for(cans)", "cans = 2\nreturn 2 + 1.5 * cans", "`cans` is set afresh"),
        ("landing(speed)", "if speed > 16:\n return crash\nreturn safe", "quotes"),
        ("landing(speed)", "if speed > 16:\n return 'crash'", "`else:`"),
        ("is_firing(pressed, tank)", "return pressed == 'True' and tank > 0", "no quotes"),
        ("is_firing(pressed, tank)", "return pressed and tank >= 0", "empty tank"),
        ("stairs(count)", LOOP + " made.append(n + 1)\n return made", "lined up with"),
        ("stairs(count)", LOOP + " n = n + 1\nmade.append(n)\nreturn made", "inside the loop"),
        ("stairs(count)", LOOP + " made = made.append(n + 1)\nreturn made", "line of its own"),
        ("stairs(count)", "for n in count:\n print(n)", "range(count)"),
        ("filled(heights)", "for h in heights:\n h = h or 1\nreturn heights", "does not change"),
        ("fuel_for(heights)", "made = []\nmade.append(0, heights[0] + 1)", "two pairs"),
    ],
)
def test_a_beginners_slip_gets_a_hint_about_it(start, body, words, tmp_path):
    (file := tmp_path / "answer.py").write_text(f"def {start}:\n " + body.replace("\n", "\n "))
    names = runpy.run_path(str(file))
    assert words in str(check(names[start.partition("(")[0]]))
