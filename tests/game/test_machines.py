"""Switches, springs, slides, teleports, the toggle, and tiles of a student's own."""

import pytest
from pytest import approx
from runs import JUMP, NOTHING, RATES, RIGHT, game_of, run, run_until

from gravitykit import Game, Level, StageError, Tile, Vec

UP, DOWN, EAST, WEST = Vec(0, 1), Vec(0, -1), Vec(1, 0), Vec(-1, 0)


def drift(row, seconds, speed=1, rate=60, tiles=""):
    """Float along a row of tiles without gravity, so as to meet cell n after n / speed seconds."""
    game = game_of(f"map = 'P{row}{'.' * 20}'\n{tiles}", gravity=0, terminal_velocity=None)
    return run(game, seconds, start=game.start(Vec(0, 0.5), Vec(speed, 0)), rate=rate)[-1]


@pytest.mark.parametrize(
    ("row", "down", "moves"),
    [
        ("^", UP, 1),
        ("v", DOWN, 0),
        ("<", WEST, 1),
        (">", EAST, 1),
        ("R", EAST, 1),
        ("RRR", WEST, 3),
        ("^^v", DOWN, 2),
        ("T^", DOWN, 0),
        ("T^T<", WEST, 1),
    ],
)
def test_switches_point_gravity_and_count_only_changes(row, down, moves):
    state = drift(row, 5)
    assert (state.down, state.moves) == (down, moves)


@pytest.mark.parametrize("rate", RATES)
def test_a_timed_switch_restores_the_earlier_direction(rate):
    during = drift("<U", 4, rate=rate)
    assert (during.down, during.timer) == (UP, approx(1))
    after = drift("<U", 5.2, rate=rate)
    assert (after.down, after.timer, after.moves) == (WEST, 0, 2)


def test_a_timed_switch_is_ignored_while_a_timer_runs():
    state = drift("<UD", 4)
    assert (state.down, state.timer, state.moves) == (UP, approx(1), 2)


def test_a_permanent_switch_cancels_the_timer():
    assert drift("U>", 6).down == EAST


def test_a_level_can_set_a_timers_length():
    assert drift("W", 2, tiles="[tiles.W]\nlike = 'U'\nseconds = 5").timer == approx(4)


@pytest.mark.parametrize("rate", RATES)
def test_a_timer_ends_in_the_middle_of_a_step(rate):
    text = "map = '''\n" + ".\n" * 9 + "P\nW\n" + ".\n" * 9 + "'''\n"
    game = game_of(text + "[tiles.W]\nlike = 'U'\nseconds = 0.31", terminal_velocity=None)
    last = run(game, 2 / 3, start=game.start(Vec(0.5, 10), Vec(0, -1)), rate=rate)[-1]
    assert last.player.velocity.y == approx(-1 + 30 * 0.31 - 30 * (2 / 3 - 0.31), abs=1e-5)


@pytest.mark.parametrize("rate", [15, 240])
@pytest.mark.parametrize("speed", [100, 3000])
def test_no_speed_skips_a_tile(rate, speed):
    state = drift("*R*T^T*1XXX1*RX", 0.4, speed, rate)
    assert (state.fuel, state.moves, state.down, state.status) == (4, 2, UP, "lost")
    assert state.player.position.x == approx(15)


def test_clipping_the_corner_of_a_cell_counts():
    game = game_of("*.\nP.", gravity=0)
    assert run(game, 0.1, start=game.start(Vec(0.5, 0.501), Vec(50, 50)), rate=10)[-1].fuel == 1


def test_a_teleport_keeps_velocity_and_does_not_send_the_player_back():
    state = drift("1...1", 2, speed=2)
    assert (*state.player.position, *state.player.velocity) == approx((5.5 + 3, 0.5, 2, 0))


def test_a_teleport_works_both_ways():
    game = game_of("#.1#..1P#\n#########")
    left = run(game, 1, RIGHT.changed(right=False, left=True))[-1]
    assert left.player.position.x == approx(1.4)
    assert run(game, 1, RIGHT, left)[-1].player.position.x == approx(7.6)


@pytest.mark.parametrize("way", [UP, DOWN, EAST, WEST])
def test_a_spring_launches_off_the_face_touched(way):
    game = game_of("P....\n.....\n..S..\n.....\n.....", gravity=0, terminal_velocity=None)
    last = run(game, 0.3, start=game.start(Vec(2.5, 2.5) + way * 1.5, way * -3))[-1]
    assert last.player.velocity == approx(way * 17)


SLIDES = {
    (270, "-"): "#.......#\n#..P....#\n#.---...#\n#.......#",
    (90, "-"): "#.......#\n#.---...#\n#..P....#\n#.......#",
    (0, "-"): ".......#\nP-....#.\n.......#".replace("P-", "..P-", 1),
    (270, "|"): "#..\n...\n...\n.P.\n|||\n...\n###",
    (90, "|"): "###\n...\n|||\n.P.\n...\n...\n#..",
    (0, "|"): ".#\n..\n..\nP|\n..\n.#",
    (180, "|"): "#.\n..\n..\n|P\n..\n#.",
}


@pytest.mark.parametrize("rate", [15, 60, 144])
@pytest.mark.parametrize(("down", "kind"), SLIDES)
def test_a_slide_carries_its_rider_without_drift(down, kind, rate):
    game = game_of(SLIDES[down, kind], down=down)
    [slide] = game.level.slides

    def seat(state):
        box = slide.at(state.time)[0].shape
        return state.player.position - Vec(box.left, box.bottom)

    aboard = run(game, 0.6, rate=rate)[-1]
    states = run(game, 12, start=aboard, rate=rate)
    assert len({state.player.velocity.dot(slide.heading) > 0 for state in states}) == 2
    for state in states:
        assert state.grounded and state.status == "playing"
        assert seat(state) == approx(seat(aboard), abs=1e-6)
    for state in states[:: rate // 15]:
        assert not game.step(state, JUMP, 1 / rate).grounded


def test_a_slide_goes_right_first_at_two_metres_a_second_and_turns_at_a_solid():
    [slide] = Level.parse("P.......\n#.--...#").slides
    assert [slide.at(time)[0].shape.left for time in (0, 1, 1.5, 2, 3.5, 4)] == [2, 4, 5, 4, 1, 2]


@pytest.mark.parametrize("text", ["###\n...\n.P.\n|||\n###", "#-.P#\n#####", "|\nP\n#"])
def test_being_crushed_loses(text):
    assert run(game_of(text), 3)[-1].status == "lost"


def test_a_student_adds_a_tile_in_five_lines():
    def reverse(state, tile, game):
        return state.changed(velocity=-state.player.velocity)

    game = Game(Level.parse("P..W", tiles={"W": Tile("mirror", enter=reverse)}), gravity=0)
    last = run(game, 2, start=game.start(velocity=Vec(2, 0)))[-1]
    assert last.player.position.x == approx(1.5)


@pytest.mark.parametrize(
    "rule", [lambda *_: None, lambda state, *_: state.changed(velocity=Vec(float("nan"), 0))]
)
def test_a_broken_rule_is_named(rule):
    game = Game(Level.parse("PW\n##", tiles={"W": Tile("wind", enter=rule)}))
    with pytest.raises(StageError, match="'wind'"):
        run_until(game, lambda state: False, RIGHT)


def test_standing_in_a_switch_fires_it_once():
    assert run(game_of("###\n#P#\n#R#\n###"), 3, NOTHING)[-1].moves == 1
