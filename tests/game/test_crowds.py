"""Bodies that push, pile and part, at any ratio of masses."""

import math

import pytest
from pytest import approx
from runs import (
    JUMP,
    LEFT,
    RIGHT,
    energy,
    game_of,
    momentum,
    overlap,
    peak,
    run,
    run_until,
    space,
    with_bodies,
)

from gravitykit import Actor, Controls, Game, Level, Vec
from gravitykit.measure.forces import forces_on

some_rates = pytest.mark.parametrize("rate", [15, 60, 144])


@some_rates
def test_a_boulder_is_pushed_over_a_crest(rate):
    last = run(game_of("#P.O../#########\n################"), 1.4, RIGHT, rate=rate)[-1]
    x, y = last.bodies[0].position
    assert x > 7.5 and y == approx(2.45, abs=1e-3)


@pytest.mark.slow
@some_rates
def test_a_row_is_pushed_up_to_a_wall_and_stays_there(rate):
    game = game_of("#P.OOOOO.#\n#####~~~~#", run_speed=3)
    last = run(game, 6, RIGHT, rate=rate)[-1]
    xs = [body.position.x for body in last.bodies]
    assert xs == approx([8.55 - 0.9 * n for n in reversed(range(5))], abs=1e-3)


@pytest.mark.parametrize("count", [2, 5, 19])
def test_a_pushed_row_obeys_newtons_second_law(count):
    game = game_of("P" + "." * 39 + "\n" + "#" * 40, run_speed=100)
    row = [(Actor("crate", mass=10), (1.3 + 0.8 * n, 1.4), (0, 0)) for n in range(count)]
    start = with_bodies(game, *row).changed(position=Vec(0.5, 1.4))
    pull = (70 * 70 - 0.4 * 10 * count * 30) / (70 + 10 * count)
    for body in run(game, 0.3, RIGHT, start)[-1].bodies:
        assert body.velocity == approx((pull * 0.3, 0), abs=1e-5)


@some_rates
@pytest.mark.parametrize("light", [0.001, 0.01, 1])
@pytest.mark.parametrize("gap", [0, 0.05])
@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_light_ball_between_heavy_ones_passes_on_all_the_momentum(rate, light, gap, restitution):
    game, heavy = space(gravity=0, restitution=restitution), Actor("heavy", mass=100)
    row = [(heavy, (5, 5), (5, 0)), (Actor("light", mass=light), (6, 5), (0, 0))]
    start = with_bodies(game, *row, (heavy, (6.8 + gap, 5), (0, 0)))
    last = run(game, 0.4, start=start, rate=rate)[-1]
    assert momentum(last) == approx((500, 0), abs=1e-6)
    assert energy(last) < energy(start) * (1 + 1e-9) and overlap(last) < 1e-3
    if restitution == 1:
        assert energy(last) == approx(energy(start), rel=0.01)
    if restitution == 0:
        assert [body.velocity.x for body in last.bodies] == approx([500 / (200 + light)] * 3)


@pytest.mark.parametrize("masses", [(0.001, 1e6), (1e6, 0.001), (0.1, 1e4, 0.1, 1e4, 0.1)])
def test_a_stack_stands_still_at_any_ratio_of_masses(masses):
    game = game_of("P....\n#####")
    stack = [(Actor("z", mass=m), (3.5, 1.5 + n), (0, 0)) for n, m in enumerate(masses)]
    last = run(game, 3, start=with_bodies(game, *stack))[-1]
    for n, body in enumerate(last.bodies):
        assert body.grounded and body.position == approx((3.5, 1.4 + 0.8 * n), abs=1e-3)


def test_a_load_on_the_players_head_is_passed_on_to_the_floor():
    game = game_of("O\nP\n#")
    forces = forces_on(game, run(game, 1)[-1])
    assert forces["push"] == approx((0, -100 * 30), abs=1e-2)
    assert forces["normal"] == approx((0, 170 * 30), abs=1e-2)


@pytest.mark.parametrize(("friction", "stands"), [(0.21, True), (0.17, False)])
def test_a_pyramid_of_three_stands_if_mu_is_a_third_of_tan_30(friction, stands):
    game = game_of(
        f"map = '''P.........\nWWWWWWWWWW'''\n[tiles.W]\nlike = '#'\nfriction = {friction}"
    )
    places = [(5, 1.4), (5.8, 1.4), (5.4, 1.4 + 0.4 * math.sqrt(3))]
    last = run(game, 2, start=with_bodies(game, *[(Actor("z"), at, (0, 0)) for at in places]))[-1]
    assert last.bodies[2].position.y == approx(places[2][1] if stands else 1.4, abs=1e-3)


@pytest.mark.slow
def test_a_heap_comes_to_rest_and_can_be_jumped_from():
    game = game_of("#.P..#\n#....#\n#O.OO#\n#OO.O#\n#.OOO#\n#OOO.#\n#O.OO#\n#/O..#\n######")
    *_, earlier, last = run(game, 7)[::60]
    assert len(last.bodies) == 16 and overlap(last) < 1e-3 and last.grounded
    for before, after in zip(earlier.bodies, last.bodies, strict=True):
        assert after.position == approx(before.position, abs=1e-3)
    assert peak(run(game, 0.1, JUMP, last)[-1]) > last.player.position.y + 2


@some_rates
def test_bodies_that_start_inside_each_other_part_gently(rate):
    game = game_of("map = '''P.....OO....\n############'''\n[tiles.O]\nradius = 0.8")
    states = run(game, 0.6, rate=rate)
    assert overlap(states[0]) == approx(0.6) and overlap(states[-1]) < 1e-3
    assert max(map(energy, states)) < 1e-6


def test_going_back_to_a_flag_under_a_boulder_parts_them():
    game = game_of("#P.F...#\n########")
    flagged = run_until(game, lambda state: state.checkpoint, RIGHT)[-1]
    state = flagged.changed(position=(1.5, 1.4)).spawn(game.level.actors["O"], (3.5, 1.45))
    game = game.using(rule=lambda s, keys, game: s.changed(status="lost") if keys.left else s)
    back = game.step(state, LEFT)
    states = run(game, 1, start=back)
    assert overlap(back) > 0.7 and overlap(states[-1]) < 1e-3
    assert max(state.player.velocity.length() for state in states) < 2


def test_a_hundred_in_one_spot_spread_out():
    game = space(gravity=0)
    states = run(game, 0.25, start=with_bodies(game, *[(Actor("z"), (20, 20), (0, 0))] * 100))
    assert len(states[-1].bodies) == 100 and energy(states[-1]) == 0
    assert max(math.dist(body.position, (20, 20)) for body in states[-1].bodies) > 0.5


@some_rates
def test_a_slide_pushes_a_row_and_crushes_the_lightest_only_at_the_wall(rate):
    tiles = {"a": Actor("crate", mass=5)}
    game = Game(Level.parse("P#-.OaO..#\n##########", tiles=tiles))
    states = run_until(game, lambda state: len(state.bodies) < 3, rate=rate)
    assert [body.name for body in states[-1].bodies] == ["boulder", "boulder"]
    assert states[-1].time == approx((9 - 2.6 - 3) / 2, abs=0.02 + 1 / rate)


def test_an_actor_that_pins_the_player_to_a_wall_crushes_nobody():
    bully = Actor("bully", mass=1e5, think=lambda body, state, game: Controls(right=True))
    last = run(Game(Level.parse("....P#\n.Z../#\n######", tiles={"Z": bully})), 3)[-1]
    assert last.status == "playing" and len(last.bodies) == 1 and overlap(last) < 1e-3


@some_rates
def test_feet_do_not_grip_a_ball_that_they_only_glance_off(rate):
    game, way = space(gravity=0, restitution=1), Vec.from_angle(300)
    ball = Actor("ball", mass=70), Vec(20, 20) + way * 0.8, (0, 0)
    start = with_bodies(game, ball).changed(position=(20, 21), velocity=(0, -4))
    assert run(game, 0.4, start=start, rate=rate)[-1].bodies[0].velocity == approx(
        way * 4 * math.cos(math.radians(30))
    )


def test_a_heavy_floating_actor_is_a_platform():
    game = space()
    raft = Actor("raft", mass=1e6, radius=2, gravity=0), (20, 20), (1, 0)
    landed = run(game, 1, start=with_bodies(game, raft).changed(position=(20, 22.5)))[-1]
    assert landed.grounded and landed.player.velocity.x == approx(1, abs=1e-2)
    assert peak(run(game, 0.1, JUMP, landed)[-1]) == approx(22.4 + 2.2, abs=0.02)


@pytest.mark.parametrize("rate", [15, 60, 144, 240])
@pytest.mark.parametrize("light", [0.001, 0.1, 1])
def test_an_elastic_blow_passes_through_a_light_ball(rate, light):
    game, heavy = space(gravity=0, restitution=1), Actor("heavy", mass=1000)
    row = (
        (heavy, (8, 5), (5, 0)),
        (Actor("a", mass=light), (10, 5), (0, 0)),
        (heavy, (12, 5), (0, 0)),
    )
    first, _, last = run(game, 1, start=with_bodies(game, *row), rate=rate)[-1].bodies
    assert (first.velocity.x, last.velocity.x) == approx((0, 5), abs=0.02)


def test_a_blow_passes_along_a_long_row():
    game = space(gravity=0, restitution=1)
    row = [(Actor("a"), (5 + 0.8 * n, 5), (3 * (n == 0), 0)) for n in range(19)]
    last = run(game, 0.1, start=with_bodies(game, *row))[-1]
    assert [body.velocity.x for body in last.bodies] == approx([0] * 18 + [3])


@pytest.mark.parametrize(("width", "count"), [(1, 2), (1, 3), (2, 5)])
def test_bodies_put_in_one_spot_in_a_shaft_climb_out_of_each_other(width, count):
    game = game_of(f"P#{'.' * width}#\n" + f"##{'.' * width}#\n" * 5 + "#" * (width + 3))
    start = with_bodies(game, *[(Actor("a"), (2 + width / 2, 1.4), (0, 0))] * count)
    last = run(game, 2, start=start)[-1]
    assert len(last.bodies) == count and overlap(last) < 1e-3
