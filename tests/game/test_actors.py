"""Actors move as the player does, and meet the player and each other."""

import math
import pickle
from random import Random

import pytest
from pytest import approx
from runs import JUMP, RATES, RIGHT, energy, game_of, momentum, run, run_until, space, with_bodies

from gravitykit import Actor, Controls, Game, Level, LevelError, StageError, Vec, collide

every_rate = pytest.mark.parametrize("rate", RATES)


@pytest.mark.parametrize("floor", ["####S#######", "##~~~=B#####", "###--...####"])
def test_an_actor_with_the_players_keys_takes_the_players_path(floor):
    def keys_at(time):
        return Controls(right=time < 1, jump=0.51 < time < 0.81)

    twin = Actor("twin", think=lambda body, state, game: keys_at(state.time))
    text = (
        f".Z..........\n{floor}\n"
        + "#" * 12
        + "\n............" * 6
        + f"\n.P..........\n{floor}\n"
        + "#" * 12
    )
    game = Game(Level.parse(text, tiles={"Z": twin}))
    state = game.start()
    for _ in range(120):
        state = game.step(state, keys_at(state.time))
        assert state.bodies[0].position == approx(state.player.position + Vec(0, 9), abs=1e-5)


def test_actors_obey_a_switch_that_the_player_presses():
    game = game_of("########\n#......#\n#P^..O.#\n########")
    assert run(game, 0.5, RIGHT)[-1].bodies[0].position == approx((5.5, 3 - 0.45))


@every_rate
@pytest.mark.parametrize("restitution", [0, 0.5, 1])
def test_a_head_on_collision_is_the_textbooks(rate, restitution):
    game = space(gravity=0, restitution=restitution)
    start = with_bodies(
        game, (Actor("a", mass=2), (5, 5), (3, 0)), (Actor("b", mass=1), (7, 5), (0, 0))
    )
    first, second = run(game, 1, start=start, rate=rate)[-1].bodies
    after = 2 - restitution, 2 + 2 * restitution
    assert (first.velocity.x, second.velocity.x) == approx(after, abs=1e-12)
    assert (first.position.x, second.position.x) == approx(
        (6.2 + 0.6 * after[0], 7 + 0.6 * after[1]), abs=1e-4
    )


@pytest.mark.parametrize("rate", [15, 144])
@pytest.mark.parametrize("restitution", [0, 0.6, 1])
@pytest.mark.parametrize("seed", range(4))
def test_a_crowd_keeps_its_momentum_and_at_restitution_one_its_energy(rate, restitution, seed):
    dice, crowd = Random(seed), []
    for x, y in ((x, y) for x in range(3) for y in range(3)):
        actor = Actor("ball", mass=dice.uniform(1, 50), radius=dice.uniform(0.2, 0.7))
        inwards = Vec(1 - x, 1 - y) * 3 + Vec(dice.uniform(-1, 1), dice.uniform(-1, 1))
        crowd.append((actor, (18 + 1.5 * x, 18 + 1.5 * y), inwards))
    game = space(gravity=0, restitution=restitution)
    start, *_, last = run(game, 1, start=with_bodies(game, *crowd), rate=rate)
    assert momentum(last) == approx(momentum(start), abs=1e-9)
    assert (
        energy(last) == approx(energy(start)) if restitution == 1 else energy(last) < energy(start)
    )
    assert [body.velocity for body in last.bodies] != [body.velocity for body in start.bodies]


@pytest.mark.parametrize("speed", [30, 299, 2000])
@pytest.mark.parametrize("radius", [0.05, 0.4])
def test_no_speed_passes_through_a_body(speed, radius):
    game, ball = space(gravity=0, restitution=1, terminal_velocity=None), Actor("b", radius=radius)
    start = with_bodies(game, (ball, (5, 5), (speed, 0)), (ball, (6.93, 5), (0, 0)))
    assert run(game, 0.2, start=start, rate=15)[-1].bodies[0].velocity == approx((0, 0))


@pytest.mark.parametrize("rate", [15, 60, 144])
def test_a_light_ball_on_a_heavy_one_leaves_at_nearly_three_times_the_speed(rate):
    game = game_of("P.........\n##########", restitution=1, terminal_velocity=None)
    heavy, light = Actor("heavy", mass=600), Actor("light", mass=6, radius=0.1)
    start = with_bodies(game, (heavy, (5, 2.4), (0, 0)), (light, (5, 2.9), (0, 0)))
    ball = run(game, 1 / 3, start=start, rate=rate)[-1].bodies[1]
    gain = (3 * 600 - 6) / (600 + 6)
    assert ball.position.y + ball.velocity.y**2 / 60 == approx(1.9 + gain**2, abs=1e-3)


def test_collide_is_a_stage():
    def swap(mass_a, velocity_a, mass_b, velocity_b, restitution):
        return velocity_b, velocity_a

    game = game_of("P.O", gravity=0)
    start = game.start(velocity=Vec(3, 0))
    assert run(game, 1, start=start)[-1].player.velocity.x == approx(3 * 70 / 170)
    assert run(game.using(collide=swap), 1, start=start)[-1].player.velocity.x == approx(0)
    assert collide(70, 3, 100, 0, 0) == approx((210 / 170, 210 / 170))


@every_rate
def test_a_pushed_boulder_obeys_newtons_second_law(rate):
    game = game_of("P" + "." * 19 + "\n" + "#" * 20, run_speed=100)
    start = with_bodies(game, (Actor("crate", mass=130), (1.3, 1.4), (0, 0))).changed(
        position=Vec(0.5, 1.4)
    )
    pull = (70 * 70 - 0.4 * 130 * 30) / 200  # the player's feet, against the crate's friction
    assert run(game, 1, RIGHT, start, rate)[-1].bodies[0].velocity.x == approx(pull, rel=1e-3)


@pytest.mark.parametrize(("row", "mass"), [("PZ#", 1), ("PZZ#", 100), ("PZ..", 5000)])
def test_what_cannot_move_stops_the_player(row, mass):
    game = Game(Level.parse(f"{row}\n####", tiles={"Z": Actor("crate", mass=mass)}))
    *_, earlier, last = run(game, 4, RIGHT)[::60]
    assert last.bodies[0].position.x - last.player.position.x > 0.78
    assert last.player.position == approx(earlier.player.position, abs=1e-3)


@every_rate
def test_a_boulder_can_be_stood_on_and_jumped_from(rate):
    game = game_of("..P..\n.....\n..O..\n#####")
    top = run(game, 2, start=game.start(Vec(2.6, 3.5)), rate=rate)[-1]
    assert top.grounded and math.dist(top.player.position, top.bodies[0].position) == approx(
        0.85, abs=1e-4
    )
    # Landing off its centre nudges the boulder the other way, until its friction stops it.
    assert top.player.position.y > 2.25 and 2.48 < top.bodies[0].position.x < 2.5
    assert max(s.player.position.y for s in run(game, 1, JUMP, top, rate)) > 4.4


@every_rate
def test_a_walker_turns_at_walls_edges_and_other_walkers(rate):
    game = game_of("P...........\n#.#.G...G...\n#.########..")
    paths = list(zip(*(state.bodies for state in run(game, 12, rate=rate)), strict=True))
    for path in paths:
        assert all(3.39 < body.position.x < 10 and body.position.y > 1.39 for body in path)
        assert {body.facing for body in path} == {1, -1}


def test_a_walker_walks_round_a_planet():
    game = space(
        "[[planet]]\ncircle = [20, 20, 2]\n[[zone]]\ncircle = [20, 20, 40]\ntowards = [20, 20]",
        gravity=30,
    )
    walker = Level.parse("P").actors["G"]
    start = with_bodies(game, (walker, (20, 22.4), (0, 0))).changed(
        position=Vec(20, 45), velocity=Vec(27, 0)
    )
    path = [state.bodies[0] for state in run(game, 4, start=start)[10:]]
    assert all(body.grounded and math.dist(body.position, (20, 20)) == approx(2.4) for body in path)
    assert min(body.position.y for body in path) < 17.7


def test_landing_on_a_walker_removes_it_and_any_other_touch_loses():
    game = game_of("#P#\n#.#\n#G#\n###")
    stomped = run_until(game, lambda state: not state.bodies)[-1]
    assert "stomp" in stomped.events and stomped.player.velocity.y > 0
    assert run(game_of("#P..G#\n######"), 3)[-1].status == "lost"


def test_touch_is_given_the_body_and_a_normal_that_points_at_the_player():
    def take(state, body, game, normal):
        return state.without(body).remember(name=body.name, normal=normal)

    game = Game(Level.parse("P.Z..\n#####", tiles={"Z": Actor("coin", touch=take, mass=500)}))
    last = run(game, 0.5, RIGHT)[-1]
    assert last.memory == {"name": "coin", "normal": approx((-1, 0))}
    assert last.player.velocity.x == approx(7)


def test_a_big_actor_is_lifted_out_of_the_floor_or_refused():
    tiles = {"Z": Actor("giant", radius=1.2)}
    assert Game(Level.parse("P...Z...\n########", tiles=tiles)).start().bodies[
        0
    ].position == approx((4.5, 2.2))
    with pytest.raises(LevelError, match="Row 2, column 3: there is no room for the giant"):
        Game(Level.parse("#####\nP.Z..\n#####", tiles=tiles)).start()


def test_an_actor_that_falls_out_of_the_level_is_gone():
    assert run(game_of("P..O\n#..."), 2)[-1].bodies == ()


def test_a_long_step_is_many_short_ones():
    game = game_of("P.......\n#..G..#.\n########")
    assert game.step(game.start(), dt=3).bodies[0].position == approx(
        run(game, 3)[-1].bodies[0].position
    )


def test_a_game_with_actors_can_be_pickled_after_it_has_started():
    game = game_of("P..G.O\n######", memory={"keys": 1})
    state = run(game, 0.5)[-1]
    copy, same_state = pickle.loads(pickle.dumps((game, state)))
    assert copy.step(same_state) == game.step(state) and hash(same_state) == hash(state)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Actor("z", think=lambda body, state, game: None), "must return Controls"),
        (lambda: Actor("z", think=lambda state: None), "body, state, game"),
        (lambda: Actor("z", touch=lambda state, body, game, normal: None), "return missing"),
        (lambda: Actor("z", mass=0), "mass is 0"),
    ],
)
def test_a_mistake_in_an_actor_is_named(make, message):
    with pytest.raises((StageError, LevelError), match=message):
        run(Game(Level.parse("PZ\n##", tiles={"Z": make()})), 1, RIGHT)


def test_a_thousand_spawns_are_refused():
    with pytest.raises(StageError, match="too many actors"):
        with_bodies(space(), *[(Actor("z"), (1, 1), (0, 0))] * 1000)


@pytest.mark.parametrize("rate", [15, 144])
@pytest.mark.parametrize(
    ("floor", "speed"), [("W" * 9, 2), ("~" * 9, 4), ("#" * 9, 12), ("~#####~~~", 7), ("W" * 9, 7)]
)
def test_a_walker_turns_in_time_whatever_its_speed_and_grip(rate, floor, speed):
    tables = f"[tiles.W]\nlike = '#'\nfriction = 0.1\n[tiles.G]\nrun_speed = {speed}"
    game = game_of(f"map = '''\nP.....G....\n#.{floor}'''\n{tables}")
    path = [state.bodies[0].position for state in run(game, 10, rate=rate)]
    assert min(y for _, y in path) > 1.39
    assert max(path).x - min(path).x > 4
