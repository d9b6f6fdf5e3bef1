"""The free-body diagram's forces are the textbook's."""

import math
from random import Random

import pytest
from pytest import approx
from runs import RIGHT, game_of, incline, run, space

from gravitykit import Controls, Vec
from gravitykit.game.step import next_state, run_rules
from gravitykit.game.world import World
from gravitykit.measure.forces import forces_on, measured_step
from gravitykit.measure.totals import stored_energy


def test_on_a_slope_the_normal_force_is_g_cos_and_friction_is_mu_times_it():
    game, start, _ = incline(30, friction=0.3)
    forces = forces_on(game, run(game, 0.5, start=start)[-1])
    pressing = 2100 * math.cos(math.radians(30))
    assert set(forces) == {"weight", "normal", "friction"} and forces["weight"] == (0, -2100)
    assert forces["normal"] == approx(Vec.from_angle(60) * pressing)
    assert forces["friction"] == approx(Vec.from_angle(150) * 0.3 * pressing)


def test_in_flight_there_is_only_weight():
    game = game_of("P")
    assert forces_on(game, game.start()) == {"weight": (0, -2100)}


def test_a_boulder_pushes_back_as_hard_as_its_friction():
    game = game_of("PO" + "." * 30 + "\n" + "#" * 32)
    forces = forces_on(game, run(game, 1.5, RIGHT)[-1], RIGHT)
    assert forces["push"] == approx((-0.4 * 30 * 100, 0), abs=0.7)


def test_running_round_a_planet_takes_v_squared_over_r_off_the_normal_force():
    game = space("[[planet]]\ncircle = [9, 9, 2]\n[[zone]]\ncircle = [9, 9, 4]\ntowards = [9, 9]")
    state = run(game, 1, RIGHT, game.start(Vec(9, 11.4)))[-1]
    assert forces_on(game, state, RIGHT)["normal"].length() == approx(70 * (30 - 7**2 / 2.4))


def test_at_the_speed_cap_a_named_force_balances_the_weight():
    game = space()
    assert forces_on(game, run(game, 1)[-1]) == {"weight": (0, -2100), "cap": (0, 2100)}


def test_under_a_steady_parachute_drag_balances_the_weight():
    game = space().using(forces=lambda body, state, game: {"drag": body.velocity * -700})
    forces = forces_on(game, run(game, 2)[-1])
    assert forces == {"weight": (0, -2100), "drag": approx((0, 2100), abs=1e-3)}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_forces_on_every_body_add_up_to_m_a_on_random_runs(seed):
    dice = Random(seed)
    rows = ["".join(dice.choices("#~/WWAO" + "." * 14, k=7)).center(9, "#") for _ in range(6)]
    rows = ["#" * 9, "#...P...#", *rows, "#" * 9]
    game = game_of("\n".join(rows), terminal_velocity=dice.choice([5, 20]))
    game = game.using(forces=lambda body, state, game: {"gust": Vec(200, 0) - body.velocity * 30})
    state = game.start().tie((4, 8), 3, stiffness=dice.choice([None, 500]))
    moves = []

    def watch(body, start, dt):
        """Whatever blow a substep began with, its move shows its acceleration: d = v·t - ½·a·t²."""
        moves.append(
            (body.number, {n: force * body.actor.mass for n, force in body.forces.items()})
        )
        if dt > 1e-3 and not body.curve:
            seen = (body.velocity * dt - (body.position - start)) * (2 / dt**2)
            assert math.dist(sum(body.forces.values(), Vec(0, 0)), seen) < 1e-4

    for tick in range(60):
        if tick % 10 == 0:
            keys = Controls(*(dice.random() < 0.4 for _ in range(5)))
        moves.clear()
        before, state = state, next_state(game, state, keys, 1 / 60, watch)
        number = dice.choice([-1, *(body.number for body in state.bodies)])
        run_rules(start := World(game, before), keys)  # Jumping out of water is a rule's blow.
        assert (number, forces_on(game, start.snapshot(), keys, number)) in moves


@pytest.mark.parametrize("seed", range(8))
def test_the_forces_add_up_to_m_a_on_random_runs_round_a_planet(seed):
    dice = Random(seed)
    game = space(
        f"[[planet]]\ncircle = [20, 20, {dice.choice([2, 3, 5])}]\n"
        "[[zone]]\ncircle = [20, 20, 19]\ntowards = [20, 20]\n"
        + dice.choice(["", "inverse_square = 6"])
    )
    if seed % 2:
        gust = Vec.from_angle(dice.uniform(0, 360)) * 400
        game = game.using(forces=lambda body, state, game: {"gust": gust - body.velocity * 30})
    state, checked, moment = game.start(Vec(20, 25.5)), {True: 0, False: 0}, 1e-4
    impulses = []

    def watch(body, start, dt):
        impulses.extend(force * dt for force in body.forces.values())

    for tick in range(240):
        if tick % 20 == 0:
            keys = Controls(*(dice.random() < 0.4 for _ in range(5)))
        state = game.step(state, keys)
        impulses.clear()
        after = next_state(game, state, keys, moment, watch)
        # Landings and jumps take no time, and nor does the last 0.1 m/s of braking in mid-air.
        is_steady = (after.grounded, after.legs.steered) == (state.grounded, state.legs.steered)
        if is_steady and not after.events:
            seen = (after.player.velocity - state.player.velocity) / moment
            # The forces, of up to 100 m/s², turn by less than 0.001 radians in that moment.
            assert math.dist(sum(impulses, Vec(0, 0)) / moment, seen) < 0.1
            checked[state.grounded] += 1
    assert min(checked.values()) > 10  # both on the ground and in flight


def test_the_work_of_each_force_is_the_textbooks():
    game, state, _ = incline(30, friction=0.3)
    start, totals = state, dict.fromkeys(["weight", "normal", "friction", "impacts"], 0)
    for _ in range(30):
        expected = game.step(state)
        state, work = measured_step(game, state)
        assert state == expected
        totals = {name: joules + work[-1][name] for name, joules in totals.items()}
    slid = math.dist(state.player.position, start.player.position)
    lost = 0.3 * 2100 * math.cos(math.radians(30)) * slid
    assert totals == approx(
        {"weight": 1050 * slid, "normal": 0, "friction": -lost, "impacts": 0}, abs=1e-4
    )


def test_a_spring_stores_the_work_that_is_done_against_it_and_a_rope_does_none():
    game = space()
    state, spring, tension = (
        game.start(Vec(20, 20)).tie((23, 22)).tie((18, 20), stiffness=900),
        0,
        0,
    )
    for _ in range(20):
        state, work = measured_step(game, state)
        spring, tension = spring + work[-1]["spring"], tension + work[-1].get("tension", 0)
    assert stored_energy(state) == approx(-spring, rel=1e-2) and spring < -100
    assert tension == approx(0, abs=0.1)
