"""Slopes and friction, against the closed forms."""

import math
from itertools import pairwise
from pathlib import Path

import pytest
from pytest import approx
from runs import LEFT, RADIUS, RATES, RIGHT, game_of, incline, run, run_until, space

from gravitykit import Game, Level, LevelError, Tile, Vec

HILLS = """
    ..........//##//..........
    ......../########/........
    P....///##########///.....
    ##########################
""".replace("..........//##//..........", "........./######/.........")
every_rate = pytest.mark.parametrize("rate", RATES)


@every_rate
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("degrees", "friction"), [(30, 0), (30, 0.3), (45, 0.99), (65, 0.5)])
def test_a_body_slides_at_g_sin_minus_mu_g_cos(rate, way, degrees, friction):
    game, start, downhill = incline(degrees, friction, way)
    angle = math.radians(degrees)
    pull = 30 * (math.sin(angle) - friction * math.cos(angle))
    for state in run(game, 1, start=start, rate=rate):
        slid = state.player.position - start.player.position
        assert slid == approx(downhill * (pull * state.time**2 / 2), abs=1e-6)


@every_rate
@pytest.mark.parametrize(("degrees", "friction"), [(16, 0.3), (45, 1), (60, 1.8)])
def test_a_body_stays_put_while_tan_is_at_most_mu(rate, degrees, friction):
    game, start, _ = incline(degrees, friction)
    last = run(game, 2, start=start, rate=rate)[-1]
    assert last.player.position == approx(start.player.position, abs=1e-6)


@every_rate
def test_a_body_sent_uphill_stops_and_slides_back_more_gently(rate):
    game, start, downhill = incline(30, 0.3)
    start = game.start(start.player.position + downhill * 10, downhill * -9)
    braking, pull = (30 * (0.5 + sign * 0.3 * math.sqrt(3) / 2) for sign in (1, -1))
    slid = -(9**2) / (2 * braking) + pull * (1 - 9 / braking) ** 2 / 2
    last = run(game, 1, start=start, rate=rate)[-1]
    assert last.player.position == approx(start.player.position + downhill * slid, abs=1e-6)


@every_rate
@pytest.mark.parametrize("gravity", [9.81, 1.62])
def test_a_skid_is_v_squared_over_two_mu_g(rate, gravity):
    tiles = {"W": Tile("sand", solid=True, friction=0.5)}
    game = Game(Level.parse("P\n" + "W" * 12, tiles=tiles), gravity=gravity)
    last = run(game, 5, start=game.start(Vec(0.5, 1.4), Vec(3.7, 0)), rate=rate)[-1]
    assert last.player.position == approx((0.5 + 3.7**2 / gravity, 1.4), abs=1e-6)


@every_rate
def test_a_staircase_of_slope_tiles_is_one_incline(rate):
    rows = ["P", *("#" * (2 * n) + "//" for n in range(12)), "#" * 26]
    rows[1] = "\\\\"
    text = "map = '''\n" + "\n".join(rows) + "\n'''\n[tiles.'/']\nfriction = 0.2"
    game, downhill = game_of(text, terminal_velocity=None), Vec(2, -1).unit()
    start = game.start(Vec(3, 11.5) + downhill.rotated(90) * RADIUS)
    last = run(game, 2, start=start, rate=rate)[-1]
    slid = 30 * (1 - 0.2 * 2) / math.sqrt(5) * 2**2 / 2
    assert last.player.position == approx(start.player.position + downhill * slid, abs=1e-6)


@every_rate
def test_a_runner_keeps_to_the_ground_and_to_their_speed_both_ways(rate):
    game = game_of(HILLS)
    there = run(game, 3, RIGHT, game.start(Vec(2, 1.4), Vec(7, 0)), rate)
    back = run(game, 3, LEFT, game.start(Vec(24, 1.4), Vec(-7, 0)), rate)
    assert max(state.player.position.y for state in there) == approx(4.4)
    for state, mirrored in list(zip(there, back, strict=True))[1:]:
        x, y = state.player.position
        assert state.grounded and state.player.velocity.length() == approx(7, rel=0.01)
        assert mirrored.player.position == approx((26 - x, y), abs=1e-5)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_slopes_work_under_any_gravity(turns):
    rows = Level.parse(HILLS).rows
    game, place, velocity = game_of(HILLS), Vec(2, 1.4), Vec(7, 0)
    upright = run(game, 3, RIGHT, game.start(place, velocity))[-1].player.position
    for _ in range(turns):
        place, upright = (Vec(len(rows) - at.y, at.x) for at in (place, upright))
        rows = ["".join(column) for column in zip(*rows, strict=True)][::-1]
    game = game_of("\n".join(rows), down=270 + 90 * turns)
    states = run(game, 3, RIGHT, game.start(place, velocity.rotated(90 * turns)))
    assert all(state.grounded for state in states[1:])
    assert states[-1].player.position == approx(upright, abs=1e-4)


def test_a_walker_goes_over_the_hills():
    game = game_of(HILLS.replace("P....", "P#.G."))
    walkers = [state.bodies[0] for state in run(game, 14)[10:]]
    assert all(body.grounded for body in walkers)
    assert max(body.position.x for body in walkers) > 25


@pytest.mark.parametrize("run_length", [1, 4, 40])
def test_a_run_of_n_rises_one_in_n(run_length):
    game = game_of("P." + "/" * run_length + "####\n" + "#" * (run_length + 6))
    states = run_until(game, lambda state: state.player.position.x > run_length + 3, RIGHT)
    assert states[-1].player.position.y == approx(2.4)
    assert all(state.grounded for state in states[10:])


@every_rate
def test_a_frictionless_jump_keeps_its_energy_and_flies_off_the_end(rate):
    ramps = [[[0, 20], [10, 10], [0, 10]], [[0, 9], [16, 9], [16, 10], [0, 10]]]
    ramps.append([[13, 10], [16, 10], [16, 12]])
    tables = "".join(f"[[solid]]\npolygon = {each}\nlike = 'W'\n" for each in ramps)
    game = space("[tiles.W]\nlike = '#'\nfriction = 0\n" + tables, terminal_velocity=None)
    start = game.start(Vec(2, 18) + Vec(1, 1).unit() * RADIUS)
    last = run_until(game, lambda state: state.player.position.x > 20, start=start, rate=rate)[-1]
    top = start.player.position.y
    assert last.player.velocity.length() ** 2 == approx(60 * (top - last.player.position.y))
    lip = 12 + RADIUS * 3 / math.sqrt(13)
    assert last.player.velocity.x == approx(math.sqrt(60 * (top - lip)) * 3 / math.sqrt(13))


def test_a_runner_gets_through_a_v():
    game = game_of("P.........\n###\\/#####\n##########")
    states = run(game, 1.2, RIGHT)
    assert states[-1].player.position.x > 7
    assert all(a.player.position.x <= b.player.position.x for a, b in pairwise(states))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("[[solid]]\npolygon = [[0, 0], [4, 0], [1, 1], [0, 4]]", "convex"),
        ("[[solid]]\npolygon = [[0, 0], [4, 4], [4, 0], [0, 4]]", "convex"),
        ("[[solid]]\npolygon = [[0, 0], [1, 1], [2, 2]]", "convex"),
        ("[[solid]]\npolygon = [[0, 0], [4, 0], [0, 4]]\nlike = 'X'", "solid tile"),
        ("[[solid]]\npolygon = [[0, 30], [9, 50], [-9, 50]]", "the start 'P' is inside solid 1"),
        ("[tiles.W]\nlike = '#'\nfriction = -1", "friction is -1"),
        ("[tiles.W]\nlike = '#'\nmass = 3", "has no mass"),
        ("[[zone]]\nbox = [0, 0, 1, 1]\nangle = 3\ninverse_square = 2", "needs towards"),
    ],
)
def test_a_mistake_is_named(table, message):
    with pytest.raises(LevelError, match=message):
        space(table)


@pytest.mark.parametrize(
    "text",
    [
        "map = 'P#B'",
        "map = 'PKg'\n[tiles.K]\nlike = 'U'\n[tiles.g]\nlike = '#'",
        "map = 'PK'",
        "map = '''P\\#'''",
        "map = 'P.W'\n[tiles.W]\nlike = 'O'\nmass = 5",
        "map = 'P'\n[tiles.W]\nlike = '#'\nfriction = 0",
        "map = 'P'\n[[solid]]\npolygon = [[2, 0], [4, 0], [4, 4], [2, 0]]\nlike = '~'",
        "map = 'P'\n[[zone]]\ncircle = [0, 0, 9]\ntowards = [0, 0]\ninverse_square = 3",
    ],
)
def test_a_level_is_written_in_todays_version(text):
    level = Level.from_toml(text)
    assert level.to_toml().startswith("version = 3\n")
    assert Level.from_toml(level.to_toml()) == level


def test_a_levels_own_character_wins_in_either_case():
    assert Level.from_toml("map = 'PK'\n[tiles.k]\nlike = 'B'").rows == ("Pk",)


def test_a_stored_file_of_version_2_opens_whole():
    path = Path(__file__).parents[1] / "samples/level-version-2.toml"
    level = Level.load(path)
    assert [body.actor.mass for body in Game(level).start().bodies] == [20, 250]
    assert (level.solids[0][1].friction, level.zones[0].inverse_square) == (0.3, 3)
    assert level.to_toml() == path.read_text("utf-8").replace("version = 2", "version = 3")
