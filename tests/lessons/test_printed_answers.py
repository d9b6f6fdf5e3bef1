"""What a lesson prints as the answer wins its level, and the levels that it sets can be won."""

from functools import reduce

import pytest
from notebooks import cell_with, from_lesson
from runs import run

from gravitykit import Controls, Game, Level, Tile, Vec, solve
from gravitykit.course.keeping.stand_ins import stand_in

# A letter for each 0.1 s: right or left, and a capital to jump.
ROUTE = "rRrrrrRrrrrrRrrrrrrrrrRrrrrRrrrrrrrrrrrlRrrrrrrrrrrrrrrrrr"


def run_right(game, *jumps):
    """Hold Right, and hold Jump between each pair of x positions. Return the last state."""
    state = game.start()
    while state.status == "playing" and state.time < 20:
        x = state.player.position.x
        state = game.step(state, Controls(right=True, jump=any(a < x < b for a, b in jumps)))
    return state


def printed(lesson, words):
    """The number in these words, which the lesson must really print."""
    cell_with(lesson, words)
    return float(next(word for word in words.replace("=", " ").split() if word[0].isdigit()))


def test_lesson_0s_pit_can_just_be_crossed():
    gap = int(printed("00", "moment, 6 m can just be done"))
    pit = from_lesson("00", "pit")["pit"]
    game = Game(Level.parse("\n".join(["P" + "." * (gap + 7) + "E", pit(gap), "#" * (gap + 10)])))
    assert any(run_right(game, (5 + n / 10, 12)).status == "won" for n in range(10))


@pytest.mark.parametrize(
    ("gravity", "jumps", "ends"),
    [
        (None, [(4.5, 5), (17.5, 18.5), (32.9, 45)], "won"),
        (9.81, [(4.5, 6), (17.5, 24), (33.4, 45)], range(33, 49)),
        (24.8, [(4.9, 9), (18.4, 24)], range(18, 26)),
    ],
)
def test_lesson_1s_craters_end_as_its_answer_says(gravity, jumps, ends):
    gravity = gravity or printed("01", "must be 3.4 m/s² or less")
    state = run_right(Game(from_lesson("01", "craters")["craters"], gravity=gravity), *jumps)
    assert state.status == "won" if ends == "won" else int(state.player.position.x) in ends


@pytest.mark.parametrize("take_off", [12.9, 13.1, 13.3])
def test_lesson_6s_jump_height_wins_and_the_towers_does_not(take_off):
    level = from_lesson("06", "obstacles")["obstacles"]
    game = Game(level, jump_height=printed("06", "set `jump_height=4.9"))
    assert run_right(game, (3, 4.3), (take_off, 20)).status == "won"
    fell = run_right(game.changed(jump_height=3.2), (2, 6), (take_off, 20))
    assert fell.status == "lost" and 13 < fell.player.position.x < 21


@pytest.mark.parametrize(
    ("lesson", "name", "physics"),
    [
        ("00", "crash_site", {}),
        ("00", "crash_site", {"gravity": 9.8}),
        ("01", "steps", {}),
        ("01", "craters", {"gravity": 1.62}),
        ("11", "twins", {}),
        ("12", "far_side", {}),
    ],
)
def test_a_lessons_level_can_be_won(lesson, name, physics):
    assert solve(Game(from_lesson(lesson, name)[name], **physics), progress=False).won


def test_lesson_10s_works_can_be_won():
    names = from_lesson("10", "works", "my_rule")
    level = Level.parse(names["works"], tiles={"?": Tile("invention", enter=names["my_rule"])})
    assert solve(level, progress=False).won


def test_the_stand_in_for_lesson_7s_game_can_be_won_in_lesson_8():
    names = from_lesson("08", "dressed_step", "has_won")  # with nothing kept
    keys = [Controls(k in "lL", k in "rR", jump=k.isupper()) for k in ROUTE for _ in range(6)]
    first = (stand_in("new_game")(), True, 1, 1)
    game, *_ = reduce(lambda state, held: names["dressed_step"](state, held, 1 / 60), keys, first)
    assert names["has_won"](game[0], game[2])


def test_lesson_11s_speeds_make_a_circle_and_win():
    names = from_lesson("11", "newton", "orbit")
    path = names["orbit"](names["newton"], printed("11", "is 8.66 m/s"))
    assert [(at - (6.5, 8)).length() for at in path] == pytest.approx([2.5] * 601, rel=0.01)
    for speed, status in [(printed("11", "set `speed = 10.4"), "won"), (9.5, "playing")]:
        rule = from_lesson("11", "throw")["throw"]
        rule.__globals__.update(speed=speed, Vec=Vec)
        game = names["newton"].using(rule=rule)
        assert run(game, 6)[-1].status == status
