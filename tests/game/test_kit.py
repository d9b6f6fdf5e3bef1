"""Steering a body from a rule, and actors that ignore gravity or push nothing."""

import pickle

import pytest

from gravitykit import Actor, Controls, Game, Level, StageError, Vec, solve

ROOM = "#..........#\n#..........#\n#P.........#\n############"


def after(game, state, seconds, controls=Controls(), rate=60):  # noqa: B008
    for _ in range(round(seconds * rate)):
        state = game.step(state, controls, 1 / rate)
    return state


def test_with_body_changes_one_body_and_leaves_the_old_state_alone():
    before = Game(Level.parse("P.O.O\n#####")).start()
    first, second = before.bodies
    state = before.with_body(first, position=(3, 5)).with_body(first, velocity=Vec(1, 0))
    assert (state.bodies[0].position, state.bodies[0].velocity) == ((3, 5), (1, 0))
    assert state.bodies[1] == second and before.bodies == (first, second)
    assert hash(pickle.loads(pickle.dumps(state))) == hash(state)
    assert before.without(first).with_body(first, velocity=(1, 0)).bodies == (second,)


def test_with_body_names_what_is_wrong():
    state = Game(Level.parse("P.O\n###")).start()
    with pytest.raises(StageError, match="velocity is 3"):
        state.with_body(state.bodies[0], velocity=3)
    with pytest.raises(StageError, match=r"one of state\.bodies"):
        state.with_body(state.player, velocity=(1, 0))


def test_a_rule_can_steer_a_body():
    def steer(state, controls, game):
        return state.with_body(state.bodies[0], velocity=Vec(2, 0))

    game = Game(Level.parse(ROOM)).using(rule=steer)
    state = after(game, game.start().spawn(Actor("bat", gravity=0), (3, 3)), 1)
    assert state.bodies[0].position == pytest.approx((5, 3))


@pytest.mark.parametrize("multiple", [0, 0.5, -1])
def test_an_actor_falls_with_its_own_multiple_of_gravity(multiple):
    game = Game(Level.parse(ROOM), gravity=2)
    state = after(game, game.start().spawn(Actor("leaf", gravity=multiple), (5, 3)), 1)
    assert state.bodies[0].position == pytest.approx((5, 3 - multiple))


@pytest.mark.parametrize("rate", [15, 60])
def test_a_shot_touches_the_player_but_pushes_nothing_and_stops_at_a_wall(rate):
    def hit(state, body, game, normal):
        return state.remember(hit=True)

    shot = Actor("shot", touch=hit, gravity=0, solid=False, radius=0.1)
    game = Game(Level.parse("#..P.O....#\n###########"))
    start = game.start().spawn(shot, (9, 1.4), (-40, 0))
    state, alone = after(game, start, 1, rate=rate), after(game, game.start(), 1, rate=rate)
    assert state.memory["hit"]
    assert state.player.position == pytest.approx(alone.player.position)
    assert state.bodies[0].position == pytest.approx(alone.bodies[0].position)
    assert state.bodies[1].position == pytest.approx((1.1, 1.4))


def test_the_solver_jumps_over_a_shot():
    def fire(state, controls, game):
        return state if state.spawned else state.spawn(shot, (8, 1.4), (-5, 0))

    def hurt(state, body, game, normal):
        return state.changed(status="lost")

    shot = Actor("shot", touch=hurt, gravity=0, solid=False, radius=0.2)
    game = Game(Level.parse("..........\n..........\nP........E\n##########")).using(rule=fire)
    assert after(game, game.start(), 2, Controls(right=True)).status == "lost"
    assert solve(game, progress=False).won


@pytest.mark.parametrize("rate", [15, 60])
def test_a_rule_can_remove_a_shot_that_has_hit_a_wall(rate):
    def tidy(state, controls, game):
        spent = [body for body in state.bodies if body.blocked]
        return state.without(spent[0]).remember(x=spent[0].position.x) if spent else state

    game = Game(Level.parse(ROOM)).using(rule=tidy)
    start = game.start().spawn(Actor("shot", gravity=0, solid=False), (5, 3), (9, 0))
    state = after(game, start, 1, rate=rate)
    assert state.bodies == () and state.memory["x"] == pytest.approx(10.6)
