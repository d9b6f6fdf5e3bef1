"""Tight places, late keys and edges: where engines get stuck or depend on the frame rate."""

import math

import pytest
from pytest import approx
from runs import JUMP, LEFT, NOTHING, RATES, RIGHT, game_of, peak, run, run_until, space

from gravitykit import Game, Level, LevelError, StageError, Tile, Vec, bounce, move
from gravitykit.game.frozen import Frozen
from gravitykit.game.state import State


@pytest.mark.parametrize("restitution", [0.5, 0.9, 1])
@pytest.mark.parametrize("text", ["#P-", "#-.P#\n#####", "|\nP\n#"])
def test_a_bouncy_player_is_crushed_and_no_right_stage_is_blamed(text, restitution):
    game = game_of(text, restitution=restitution)
    for each in (game, game.using(move=move, bounce=bounce)):
        assert run(each, 4)[-1].status == "lost"


def test_a_speed_that_runs_away_on_the_librarys_stages_loses():
    assert (
        run(game_of("###\n#P#\n###", restitution=2, terminal_velocity=None), 2)[-1].status == "lost"
    )


def test_a_slide_that_sweeps_into_a_planet_crushes_only_what_is_between_them():
    rows = ["...-.....", *["." * 9] * 3, "......P..", *["." * 9] * 2]
    tables = "[[planet]]\ncircle = [7, 6, 1.5]\n[[zone]]\ncircle = [7, 6, 4.5]\ntowards = [7, 6]"
    game = game_of("map = '''\n" + "\n".join(rows) + "'''\n" + tables)
    # On the planet's equator, a player is squarely between the two when it arrives: the face
    # is at x = 4 + 2t, and the player's back is at 7 - 1.5 - 0.8, so that is at t = 0.35 s.
    caught = run(game, 1, start=game.start(Vec(5.1, 6)))[-1]
    assert caught.status == "lost" and caught.time == approx(0.35, abs=0.01)
    # On top of the planet the slide passes beneath, and play goes on.
    clear = run(game, 5, start=game.start(Vec(7, 7.9)))[-1]
    assert (clear.status, clear.time) == ("playing", approx(5))
    assert clear.player.position == approx((7, 7.9))


@pytest.mark.parametrize("pressed", range(20, 42))
@pytest.mark.parametrize("ticks", [1, 3, 40])
def test_a_jump_near_a_bounce_gives_between_the_bounce_and_a_jump(pressed, ticks):
    game = game_of("P\nB")
    state, heights = game.start(Vec(0.5, 5.4)), []
    for tick in range(70):
        state = game.step(state, JUMP if pressed <= tick < pressed + ticks else NOTHING)
        heights.append(peak(state) - 1.4)
    assert 2 - 1e-6 < heights[-1] < 2.2 + 1e-6


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("floor", "#~=")
def test_running_off_an_edge_is_the_textbooks_throw(rate, floor):
    game = game_of(f"P.........\n{floor * 2}" + "\n." * 8, terminal_velocity=None)
    last = run(game, 2 / 3, RIGHT, game.start(Vec(0.5, 9.4), Vec(7, 0)), rate)[-1]
    falling = 2 / 3 - (1.8 if floor == "=" else 1.5) / 7
    assert last.player.position == approx((0.5 + 14 / 3, 9.4 - 15 * falling**2), abs=1e-5)


@pytest.mark.parametrize("held", [2 / 15, 3 / 15, 4 / 15])
@pytest.mark.parametrize("floor", "~#")
def test_leaving_an_edge_is_the_same_at_every_rate(held, floor):
    game = game_of(f"..P\n..{floor}", run_speed=3 if floor == "#" else 7)
    ends = [
        run(game, 0.8, start=run(game, held, LEFT, rate=rate)[-1], rate=rate)[-1].player.position
        for rate in (15, 30, 60, 120, 240)
    ]
    # Rolling off a corner is a curve, so this is only close: after a fall of up to 9 m.
    assert max(math.dist(end, ends[0]) for end in ends) < 0.1


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_slide_holds_the_player_whichever_way_it_sets_off(angle):
    tiles = {"W": Tile("slide", angle=angle, speed=2)}
    game = Game(Level.parse(".......\n...P...\n...W...\n" + ".......\n" * 3, tiles=tiles))
    assert all(state.grounded for state in run(game, 5)[40:])


def test_a_teleport_inside_a_planet_is_refused():
    with pytest.raises(LevelError, match="column 6: teleport '1' is inside planet 1"):
        game_of("map = 'P1...1'\n[[planet]]\ncircle = [5, 0, 1]")


def test_a_margin_of_spaces_beside_a_zone_is_named_but_an_indent_is_not():
    zone = "[[zone]]\nbox = [3, 0, 2, 2]\nangle = 90"
    with pytest.raises(LevelError, match="margin of spaces"):
        game_of(f"map = '''\n   P E\n   ###\n'''\n{zone}")
    for text in ("\n   P.E\n   ###\n", "\n   P E\n   ###\n   "):
        assert game_of(f"map = '''{text}'''\n{zone}").level.rows == ("P.E", "###")


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{{} = 1}}"])
@pytest.mark.parametrize("part", ["a", '"a" ', "'.'"])
def test_a_key_of_endless_dots_is_refused_before_it_is_read(form, part):
    with pytest.raises(LevelError, match="too many dots"):
        Level.from_toml(form.format(".".join([part] * 20_000)))
    assert Level.from_toml("map = '''P" + ".B" * 50 + "=''' # " + "a." * 50).width == 102


@pytest.mark.parametrize("rate", RATES)
def test_a_flag_that_a_slide_has_covered_is_no_way_back(rate):
    game = game_of("#########\n#PF...--#\n#########")
    flagged = run_until(game, lambda state: state.checkpoint, RIGHT, rate=rate)[-1]
    last = run(game, 5, start=flagged, rate=rate)[-1]
    # The slide turns at 0 s, and its face goes from x = 6 to the player's back at x = 1.8.
    assert (last.status, last.time) == ("lost", approx(4.2 / 2))


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("keys", [NOTHING, RIGHT])
def test_two_steep_faces_that_hold_the_player_up_can_be_jumped_from(rate, keys):
    top = 10 + 2 * math.sqrt(3)
    faces = [[[x, 10], [20, 10], [x, top]] for x in (18, 22)]
    game = space("".join(f"[[solid]]\npolygon = {face}\n" for face in faces))
    wedged = run(game, 1, keys, game.start(Vec(20, 12)), rate)[-1]
    assert wedged.grounded and wedged.player.position == approx((20, 10.8))
    assert peak(run(game, 0.2, JUMP, wedged, rate)[-1]) == approx(10.8 + 2.2)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("top", "#=")
@pytest.mark.parametrize(("keys", "x"), [(RIGHT, 0.5), (LEFT, 15.5)])
def test_a_runner_keeps_to_the_ground_between_a_slope_and_a_ledge(rate, top, keys, x):
    game = game_of(f"P..../{top * 4}/......\n" + "#" * 17)
    states = run(game, 2, keys, game.start(Vec(x, 1.4)), rate)
    assert all(state.grounded for state in states)
    assert max(state.player.position.y for state in states) == approx(2.4)


@pytest.mark.parametrize("rate", [15, 30, 60, 240])
def test_a_jump_that_is_let_go_before_it_can_start_has_one_height(rate):
    game = game_of("P\n#")
    released = run(game, 1 / 15, JUMP, rate=rate)[-1]  # it lands after 0.082 s
    assert peak(run(game, 1 / 15, start=released, rate=rate)[-1]) == approx(1.4 + 2.2 / 4)


@pytest.mark.parametrize("cells", [5000, 40_000])
def test_a_very_long_slope_is_climbed(cells):
    game = game_of("P." + "/" * cells + "#\n" + "#" * (cells + 3))
    x, y = run(game, 2, RIGHT)[-1].player.position
    assert x > 13 and y == approx(1.4 + (x - 2) / cells, abs=1e-6)


def test_the_work_of_opening_a_door_is_in_line_with_its_size(monkeypatch):
    sizes, make = [], Frozen.__init__
    game = game_of("PK" + "L" * 1000 + "\n" + "#" * 1002)

    def count(frozen, items=None):
        sizes.append(len(items or ()))
        make(frozen, items)

    monkeypatch.setattr(Frozen, "__init__", count)
    assert len(run(game, 0.5, RIGHT)[-1].changed_tiles) == 1001
    assert sum(sizes) < 5000


@pytest.mark.parametrize(
    ("changes", "held"),
    [
        ({"changed_tiles": {(2, 0): "."}}, {(2, 0): "."}),
        ({"changed_tiles": {Vec(2.5, 0.5): "."}}, {(2, 0): "."}),
        ({"collected": [[1, 1]]}, {(1, 1)}),
        ({"cell": [1, 1]}, (1, 1)),
        ({"events": "zap"}, ("zap",)),
        ({"player": ((1, 2), (3, 4))}, ((1, 2), (3, 4))),
    ],
)
def test_a_plain_value_given_to_changed_works(changes, held):
    game = game_of("P...\n####")
    state = game.start().changed(**changes)
    assert getattr(state, *changes) == held
    assert hash(game.step(state))


@pytest.mark.parametrize("name", sorted(set(State._fields) - {"grounded", "powered"}))
def test_a_value_that_a_field_cannot_hold_is_named(name):
    with pytest.raises(StageError, match=name):
        game_of("P").start().changed(**{name: object()})
