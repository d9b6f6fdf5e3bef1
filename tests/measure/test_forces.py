"""The free-body diagram's forces are the textbook's."""

import math

from pytest import approx
from runs import RIGHT, game_of, incline, run, space

from gravitykit import Vec
from gravitykit.measure.forces import forces_on_player, named_forces


def test_on_a_slope_the_normal_force_is_g_cos_and_friction_is_mu_times_it():
    game, start, _ = incline(30, friction=0.3)
    weight, normal, friction, other = forces_on_player(game, run(game, 0.5, start=start)[-1])
    pressing = 30 * math.cos(math.radians(30))
    assert (weight, other) == ((0, -30), (0, 0))
    assert normal == approx(Vec.from_angle(60) * pressing)
    assert friction == approx(Vec.from_angle(150) * 0.3 * pressing)


def test_in_flight_there_is_only_weight():
    game = game_of("P")
    assert forces_on_player(game, game.start()) == ((0, -30), (0, 0), (0, 0), (0, 0))


def test_a_boulder_pushes_back_as_hard_as_its_friction():
    game = game_of("PO" + "." * 30 + "\n" + "#" * 32)
    forces = forces_on_player(game, run(game, 1.5, RIGHT)[-1], RIGHT)
    assert forces.other == approx((-0.4 * 30 * 100 / 70, 0), abs=0.01)


def test_running_round_a_planet_takes_v_squared_over_r_off_the_normal_force():
    game = space("[[planet]]\ncircle = [9, 9, 2]\n[[zone]]\ncircle = [9, 9, 4]\ntowards = [9, 9]")
    state = run(game, 1, RIGHT, game.start(Vec(9, 11.4)))[-1]
    assert forces_on_player(game, state, RIGHT).normal.length() == approx(30 - 7**2 / 2.4)


def test_at_the_speed_cap_a_named_force_balances_the_weight():
    game = space()
    assert named_forces(game, run(game, 1)[-1]) == {"weight": (0, -30), "cap": (0, 30)}
