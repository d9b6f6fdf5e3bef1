"""Lessons 19 to 21: what the text promises happens in the game."""

import pytest
from lesson_games import PLAY, game_in
from notebooks import cell_with, code_for, from_lesson, run_in_scratch
from runs import JUMP, LEFT, NOTHING, RIGHT, run, run_until

from gravitykit import Controls, Vec, solve


def end_of(game, controls=RIGHT, seconds=15, start=None):
    return run(game, seconds, controls, start)[-1]


@pytest.fixture(scope="module")
def slopes():
    return from_lesson("19", "ski_jump", "jump_range", "measure", "slide_acceleration")


@pytest.mark.parametrize("mass", [10, 500])
def test_the_measured_crates_lie_on_the_students_line(slopes, mass):
    for degrees in range(0, 61, 5):
        expected = slopes["slide_acceleration"](9.81, degrees, 0.5)
        assert slopes["measure"](mass, degrees) == pytest.approx(expected, abs=1e-5)


def test_the_icy_hill_needs_a_run_up_and_only_the_rough_one_can_be_stood_on():
    game = game_in("19", "hills = ")
    assert end_of(game).status == "won"
    for x, y, stays in [(8.5, 4.95, True), (29.5, 4.95, False)]:
        end = end_of(game, NOTHING, 1, game.start(position=Vec(x, y)))
        assert (end.player.velocity.length() < 1e-9) is stays
    assert end_of(game, start=game.start(position=Vec(24.5, 3.4))).status == "playing"


@pytest.mark.parametrize(
    ("degrees", "wax", "status"),
    [(45, 0, "lost"), (25, 0, "won"), (35, 0, "won"), (30, 0.05, "lost"), (30, 0.01, "won")],
)
def test_the_ski_jump_is_cleared_as_the_answers_say(slopes, degrees, wax, status):
    assert end_of(slopes["ski_jump"](degrees, wax), NOTHING).status == status


@pytest.mark.parametrize("degrees", [30, 45])
def test_no_key_changes_the_ski_jump(slopes, degrees):
    game = slopes["ski_jump"](degrees)
    ends = [end_of(game, keys).player for keys in (NOTHING, RIGHT, LEFT, JUMP)]
    assert ends[1:] == ends[:-1]


@pytest.mark.parametrize("gravity", [9.81, 1.62])
def test_the_jump_lands_where_the_students_function_says_on_any_planet(slopes, gravity):
    game = slopes["ski_jump"](30).changed(gravity=gravity)
    flown = run_until(game, lambda state: state.player.position.y < 2.41)[-1]
    expected = 16 + slopes["jump_range"](10, 30, 10, 9.81)
    assert flown.player.position.x == pytest.approx(expected, abs=0.25)


def knock(game):
    """Run at the stones, let go on the ice, and wait."""
    on_ice = run_until(game, lambda state: state.player.position.x > 7.5, RIGHT)[-1]
    return run(game, 1.5, start=on_ice)


def test_equal_stones_pass_the_whole_velocity_along():
    end = knock(game_in("20", "rink = ", "Tile", "Actor", "collide"))[-1]
    velocities = [body.velocity.x for body in (end.player, *end.bodies)]
    assert velocities == pytest.approx([0, 0, 0, 7], abs=1e-6)


@pytest.mark.parametrize("mass", [7, 70, 700])
def test_no_stone_leaves_the_rink_whatever_is_held(mass):
    game = game_in("20", "rink = ", "Tile", "Actor", "collide", change=("mass=70", f"mass={mass}"))
    end = end_of(game, Controls(right=True, jump=True), 10)
    assert end.status == "playing" and len(end.bodies) == 3


def test_the_rinks_wall_turns_the_momentum_round():
    game = game_in("20", "rink = ", "Tile", "Actor", "collide")
    end = end_of(game, NOTHING, 1.3, knock(game)[-1])
    assert sum(body.velocity.x for body in (end.player, *end.bodies)) == pytest.approx(-7)


@pytest.mark.slow
@pytest.mark.parametrize(("mass", "is_a_step"), [(20, False), (75, True)])
def test_the_stepping_stone_stops_among_the_spikes_with_the_printed_mass(mass, is_a_step):
    change = ("MASS = 20", f"MASS = {mass}")
    game = game_in("20", "crossing = ", "Tile", "Actor", "collide", change=change)
    end = end_of(game, NOTHING, 2, knock(game)[-1])
    assert (5.5 < end.bodies[0].position.x - 8.5 < 6.5) is is_a_step
    if is_a_step:
        assert end.status == "playing" and solve(game, budget=20_000, progress=False)


@pytest.mark.slow
def test_the_canyon_is_crossed_with_the_fitted_parachute_and_not_without():
    names = ["Game", "mine", "fall", "with_air", "glide_distance", "canyon"]
    code = [code_for("21", names), PLAY, cell_with("21", "canyon is {")]
    made = run_in_scratch("\n".join(code))[0]
    game, floating = made["games"][0], Controls(right=True, jump=True)
    assert made["fall"].low < 9.81 < made["fall"].high and not made["fall"].has_pattern
    assert made["with_air"].terminal_velocity == pytest.approx(1.1, rel=0.005)
    assert end_of(game).status == "lost"
    edge = run_until(game, lambda state: state.player.position.x > 5.5, RIGHT)[-1]
    assert end_of(game, floating, start=edge).fuel == 0
    assert end_of(game, floating, 2, edge).player.velocity.y == pytest.approx(-1.1, abs=0.01)
    dived = run_until(game, lambda state: state.player.position.y < 6.8, RIGHT)[-1]
    over = run_until(game, lambda s: s.player.position.x > made["width"] + 5, floating, dived)[-1]
    landed = end_of(game, NOTHING, 1, over)
    assert end_of(game, RIGHT, 1, landed).status == "won"


def test_the_ghost_keeps_up_with_the_filter_only_in_the_lessons_air():
    names = from_lesson("21", "paper_film", "air")
    ghost = names["paper_film"].ghost
    assert ghost().miss > 1 and ghost(forces=names["air"], mass=0.001).miss < 0.005
