"""Running and jumping feel fair, and the bugs that other engines shipped are not here."""

import pytest
from pytest import approx
from runs import JUMP, LEFT, NOTHING, RATES, RIGHT, game_of, peak, run, run_until, shaft

from gravitykit import Controls, Vec
from gravitykit.game.controls import KEYS

CLIFF = "......\n......\nP.....\n##....\n......\n......\n......"


def standing(game):
    return run_until(game, lambda state: state.grounded)[-1]


@pytest.mark.parametrize(("late", "jumps"), [(0.07, True), (0.15, False)])
def test_a_jump_still_works_just_after_the_edge(late, jumps):
    game = game_of(CLIFF)
    off = run_until(game, lambda state: not state.grounded, RIGHT, standing(game))[-1]
    falling = run(game, late, RIGHT, off)[-1]
    assert (game.step(falling, JUMP).player.velocity.y > 0) == jumps


@pytest.mark.parametrize(("height", "jumps"), [(0.1, True), (1.0, False)])
def test_a_jump_pressed_just_before_landing_counts(height, jumps):
    game = shaft()
    states = run(game, 0.5, JUMP, game.start(Vec(2.5, 1.4 + height)))
    assert any(state.player.velocity.y > 0 for state in states) == jumps


def test_holding_jump_jumps_once():
    game = shaft()
    assert all(state.grounded for state in run(game, 2, JUMP, standing(game))[60:])


def test_no_second_jump_in_the_air():
    game = shaft()
    up = run(game, 2 / 60, JUMP, standing(game))[-1]
    released = game.step(up)
    assert peak(game.step(released, JUMP)) == approx(peak(released))


def test_letting_go_early_makes_a_shorter_hop():
    game = shaft()
    tops = [peak(game.step(run(game, held, JUMP, standing(game))[-1])) for held in (0.05, 0.2, 0.4)]
    assert 1.4 < tops[0] < tops[1] < tops[2] == approx(3.6)


def test_a_player_can_turn_round_in_the_air():
    game = shaft(width=15)
    last = run(game, 0.4, LEFT, game.start(Vec(7, 12), Vec(7, 0)))[-1]
    assert last.player.velocity.x == approx(-7)


@pytest.mark.parametrize("key", KEYS)
def test_no_key_switches_gravity_off(key):
    game = shaft(width=15)
    last = run(game, 0.5, Controls(**{key: True}), game.start(Vec(7, 12)))[-1]
    assert last.player.position.y == approx(12 - 15 * 0.5**2)


def test_letting_go_stops_the_player_and_ice_takes_longer():
    for floor, grip in [("#", 70), ("~", 8)]:
        game = shaft(floor, width=21)
        running = run_until(game, lambda s: s.player.velocity.x > 7 - 1e-9, RIGHT, standing(game))
        last = run(game, 1, NOTHING, running[-1])[-1]
        slid = last.player.position.x - running[-1].player.position.x
        assert slid == approx(7**2 / (2 * grip), abs=1e-6)
        assert last.player.velocity == (0, 0)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("cap", [None, 9])
def test_pushing_against_a_wall_does_not_change_a_fall(rate, cap):
    game = game_of("P.#\n" + "..#\n" * 20, terminal_velocity=cap)
    start = game.start(Vec(1.55, 20))
    pushing, free = (run(game, 1, keys, start, rate) for keys in (RIGHT, NOTHING))
    heights = [state.player.position.y for state in free]
    assert [state.player.position.y for state in pushing] == approx(heights, abs=1e-6)
    assert not any(state.grounded for state in pushing)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("floor", ["#", "=", "#~=B"])
def test_seams_in_a_floor_are_not_bumps(rate, floor):
    game = game_of("P" + "." * 39 + "\n" + (floor * 40)[:40])
    for state in run(game, 5, RIGHT, game.start(Vec(0.5, 1.4), Vec(7, 0)), rate)[1:]:
        assert state.grounded
        assert (state.player.position.y, *state.player.velocity) == approx((1.4, 7, 0), abs=1e-7)


def test_a_jump_that_peaks_inside_a_ledge_falls_back():
    game = game_of("...\n===\n...\n.P.\n###")
    states = run(game, 1, JUMP, standing(game))
    assert 3 < max(state.player.position.y for state in states) < 4
    assert not any(state.grounded for state in states if state.player.position.y > 1.41)
    assert states[-1].player.position.y == approx(1.4)


@pytest.mark.parametrize(
    ("text", "down", "rest"),
    [("...\n...\n===\n.P.\n###", 270, (1.5, 3.4)), ("..=P#", 0, (1.6, 0.5))],
)
def test_a_ledge_is_landed_on_from_above(text, down, rest):
    game = game_of(text, down=down)
    last = run(game, 1.5, JUMP, standing(game))[-1]
    assert last.grounded and last.player.position == approx(rest)


def test_a_resting_player_moves_on_the_step_when_gravity_changes():
    game = shaft()
    state = standing(game)
    after = game.step(state.changed(down=Vec(0, 1), level_down=Vec(0, 1)))
    assert after.player.position.y - state.player.position.y == approx(15 / 60**2)


def test_the_exit_opens_once_all_fuel_is_collected():
    game = game_of("#P.E.*#\n#######")
    there = run(game, 2, RIGHT)[-1]
    assert (there.status, there.fuel) == ("playing", 1)
    won = run(game, 2, LEFT, there)[-1]
    assert won.status == "won" and game.step(won, RIGHT) == won


@pytest.mark.parametrize("text", ["P.X.\n####", "P...\n#..."])
def test_spikes_and_falling_off_the_map_lose(text):
    assert run(game_of(text), 3, RIGHT)[-1].status == "lost"


def test_a_high_throw_above_the_map_comes_back():
    game = shaft(height=3)
    last = run(game, 5, start=game.start(velocity=Vec(0, 60)))[-1]
    assert last.status == "playing" and last.grounded
