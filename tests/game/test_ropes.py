"""Ropes, and the pieces that are made of forces: water, the fan and the hook."""

import math
import pickle
from itertools import pairwise

import pytest
from pytest import approx
from runs import JUMP, RIGHT, game_of, run, run_until, space, with_bodies

from gravitykit import Actor, Controls, StageError, Vec

some_rates = pytest.mark.parametrize("rate", [15, 60, 240])
ANCHOR = Vec(20, 30)


def pendulum(game, length, degrees):
    return game.start(ANCHOR + Vec.from_angle(270 + degrees) * length).tie(ANCHOR)


def exact_period(length, gravity, degrees):
    """The elliptic integral, by Gauss's arithmetic-geometric mean."""
    a, b = 1, math.cos(math.radians(degrees) / 2)
    for _ in range(8):
        a, b = (a + b) / 2, math.sqrt(a * b)
    return math.tau * math.sqrt(length / gravity) / a


@pytest.mark.slow
@pytest.mark.parametrize(
    ("length", "gravity", "degrees", "rate"),
    [(1, 9.81, 1, 15), (0.25, 30, 30, 60), (2, 30, 60, 240), (5, 30, 90, 15), (9, 1.62, 89, 144)],
)
def test_a_pendulum_has_the_exact_period_and_its_swing_does_not_decay(
    length, gravity, degrees, rate
):
    game, period = space(gravity=gravity), exact_period(length, gravity, degrees)
    states = run(game, max(20, 3 * period), start=pendulum(game, length, degrees), rate=rate)
    crossings = []
    for before, after in pairwise(states):
        x0, x1 = before.player.position.x - 20, after.player.position.x - 20
        if x0 > 0 >= x1:
            crossings.append(before.time + x0 / (x0 - x1) / rate)
    assert (crossings[-1] - crossings[0]) / (len(crossings) - 1) == approx(period, rel=1e-3)
    position, velocity = states[-1].player
    height = position.y - (30 - length) + velocity.dot(velocity) / (2 * gravity)
    assert height == approx(length * (1 - math.cos(math.radians(degrees))), rel=1e-3)
    assert not any(state.grounded for state in states)


@some_rates
def test_the_tension_at_the_bottom_of_a_swing_from_level_is_three_weights(rate):
    game = space(gravity=2)
    states = run(game, 3, start=pendulum(game, 4, 90), rate=rate)
    assert max(state.ropes[0].tension for state in states) == approx(3 * 70 * 2, rel=2e-3)


@some_rates
def test_a_slack_rope_lets_a_body_fall_and_then_snaps_taut(rate):
    game = space()
    states = run(game, 1, start=game.start(ANCHOR).tie(ANCHOR, length=3), rate=rate)
    for state in states:
        if state.time < 0.41:
            assert state.player.position.y == approx(30 - 15 * state.time**2)
            assert state.ropes[0].tension == 0
        assert state.player.position.y > 27 - 1e-6
    assert (*state.player.position, *state.player.velocity) == approx((20, 27, 0, 0), abs=1e-6)
    assert state.ropes[0].tension == approx(2100)


@pytest.mark.parametrize(("squared", "stays_taut"), [(5.1, True), (4.5, False)])
def test_a_loop_needs_a_speed_of_root_five_g_l(squared, stays_taut):
    game = space()
    start = pendulum(game, 2, 0).changed(velocity=(math.sqrt(squared * 30 * 2), 0))
    assert all(s.ropes[0].tension > 0 for s in run(game, 1, start=start)[1:]) == stays_taut


def test_two_ropes_share_a_weight():
    game = space()
    start = game.start(Vec(20, 26)).tie((17, 30)).tie((23, 30))
    assert [rope.tension for rope in run(game, 1, start=start)[-1].ropes] == approx([1312.5] * 2)


def test_a_rope_also_carries_what_stands_on_its_body():
    game = space()
    start = with_bodies(game, (Actor("seat", mass=30), (20, 26), (0, 0)))
    last = run(game, 1, start=start.tie(ANCHOR, body=start.bodies[0]).changed(position=(20, 27)))[
        -1
    ]
    assert last.grounded and last.ropes[0].tension == approx(100 * 30)
    assert last.without(last.bodies[0]).ropes == ()


def test_newtons_cradle():
    game = space(restitution=1)
    state = with_bodies(
        game, *[(Actor("bob"), (20 + 0.8 * n, 26), (2 * (n == 0), 0)) for n in range(4)]
    )
    for body in state.bodies:
        state = state.tie(body.position + Vec(0, 4), body=body)
    xs = [body.position.x for body in run(game, 0.5, start=state)[-1].bodies]
    assert xs[:3] == approx([20, 20.8, 21.6], abs=1e-6) and xs[3] > 23


def test_a_rope_that_is_too_short_reels_its_body_in_gently():
    game = space()
    states = run(game, 1.5, start=game.start(Vec(20, 25)).tie(ANCHOR, length=3))
    assert states[-1].player.position == approx((20, 27), abs=1e-3)
    assert max(state.player.velocity.length() for state in states) < 1e-3


def test_a_leash_stops_a_runner():
    game = game_of("P.........\n##########")
    start = game.start(Vec(0.5, 1.4)).tie((0.5, 1.4), length=4)
    last = run(game, 2, RIGHT, start)[-1]
    assert last.player.position == approx((4.5, 1.4), abs=1e-4)
    assert hash(pickle.loads(pickle.dumps(last))) == hash(last)
    assert run(game, 0.5, RIGHT, last.untie())[-1].player.position.x > 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"anchor": 3}, "anchor is 3"),
        ({"anchor": ANCHOR, "length": -1}, "length is -1"),
        ({"anchor": ANCHOR, "stiffness": "hard"}, "stiffness is 'hard'"),
        ({"anchor": ANCHOR, "body": "ball"}, "one of state.bodies"),
    ],
)
def test_a_mistake_in_tying_is_named(arguments, message):
    with pytest.raises(StageError, match=message):
        space().start().tie(**arguments)


POOL = "P.#...#\n###WWW#\n###WWW#\n###WWW#\n#######"
VOLUME = 4 / 3 * math.pi * 0.4**3


@pytest.mark.parametrize(
    ("density", "height"), [(500, 4), (1000 * 5 / 32, 4.2), (1000 * 27 / 32, 3.8), (1500, 1.4)]
)
def test_a_ball_floats_with_its_own_weight_of_water_displaced(density, height):
    game = game_of(POOL)
    start = with_bodies(game, (Actor("ball", mass=density * VOLUME), (4.5, 4.5), (0, 0)))
    assert run(game, 12, start=start)[-1].bodies[0].position.y == approx(height, abs=0.01)


@pytest.mark.parametrize("text", [POOL, "P.#...#\n###AAA#\n#######\n#######\n#######"])
def test_the_lightest_body_is_not_too_light_for_water_or_a_fan(text):
    game = game_of(text)
    start = with_bodies(game, (Actor("dust", mass=0.001), (4.5, 5), (0, -20)))
    assert run(game, 0.3, start=start)[-1].bodies[0].position.y > 3


def test_a_fan_pushes_with_the_drag_of_its_wind_unless_a_solid_is_between():
    game = game_of("P.\n.#\n..\nAA")
    gaining = 1.2 * 0.47 * math.pi * 0.16 / 2 * 150**2 / 70 - 30
    assert game.step(game.start(), dt=1e-3).player.velocity.y == approx(gaining * 1e-3, rel=1e-3)
    assert run(game, 0.5, start=game.start(Vec(1.5, 3.4)))[-1].grounded


def test_water_that_a_rule_has_made_works():
    game = game_of("...\n.P.\n###")
    assert run(game, 0.2, start=game.start().with_tile((1, 1), "W"))[-1].player.position.y > 2


@pytest.mark.parametrize(("row", "grabs"), [(".......", True), ("#######", False)])
def test_holding_jump_below_a_hook_grabs_it_until_the_key_is_let_go(row, grabs):
    game = game_of(f"...H...\n{row}\nP......" + "\n......." * 4)
    hanging = run(game, 0.5, JUMP)[-1]
    assert [rope.anchor for rope in hanging.ropes] == [(3.5, 6.5)] * grabs
    assert game.step(hanging, Controls()).ropes == ()


def test_letting_go_of_the_arrow_keys_does_not_brake_a_swing():
    game = space()
    pumped = run(game, 0.4, RIGHT, pendulum(game, 4, 0))[-1]
    top = run_until(game, lambda state: state.player.velocity.x < 0, start=pumped)[-1]
    climb = pumped.player.velocity.length() ** 2 / 60
    assert top.player.position.y == approx(pumped.player.position.y + climb, abs=1e-3)
