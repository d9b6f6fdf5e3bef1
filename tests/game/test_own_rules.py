"""Memory, rules, actions, changed tiles and events, and the pieces that are made of them."""

import copy
import inspect
import pickle

import numpy as np
import pytest
from pytest import approx
from runs import JUMP, LEFT, RIGHT, game_of, run, run_until

from gravitykit import Controls, Game, Level, StageError, Tile, Vec

FLOOR = "P.........\n##########"


def events(states):
    return [event for state in states for event in state.events]


def test_a_rule_runs_once_a_step_and_sees_the_keys_and_the_last_events():
    def count(state, controls, game):
        dashes = state.memory["dashes"] + ("dash" in controls.actions)
        return state.remember(dashes=dashes, jumps=state.memory["jumps"] + ("jump" in state.events))

    game = game_of(FLOOR, memory={"dashes": 0, "jumps": 0}, actions={"dash": "shift"})
    states = run(game.using(rule=count), 1, Controls(jump=True, actions={"dash"}))
    assert states[-1].memory == {"dashes": 60, "jumps": 1}
    assert states[0].memory == {"dashes": 0, "jumps": 0}


def test_controls_with_actions_are_still_five_keys():
    dash = Controls(right=True, actions={"dash"})
    assert [*dash] == [False, True, False, False, False]
    assert dash != RIGHT and len({dash, RIGHT, Controls(right=True, actions="dash")}) == 2
    assert pickle.loads(pickle.dumps(dash)) == copy.deepcopy(dash) == dash
    assert dash.changed(jump=True).actions == {"dash"}


def test_memory_is_frozen_or_refused_with_the_fix():
    bag = ["key"]
    state = game_of(FLOOR).start().remember(bag=bag, doors={"red": [1]})
    bag.append("coin")
    assert state.memory == {"bag": ("key",), "doors": {"red": (1,)}} and hash(state)
    with pytest.raises(TypeError, match=r"state.remember\(bag="):
        state.memory["bag"] = 1
    with pytest.raises(KeyError, match="Did you mean 'doors'"):
        state.memory["door"]
    with pytest.raises(StageError, match="'grid' is a ndarray.*tuple"):
        state.remember(grid=np.zeros(2))


@pytest.mark.parametrize("x", [1, 2, 3])
def test_changing_one_cell_of_a_slope_removes_all_of_it(x):
    game = game_of("P///#.\n######")
    start, inside = game.start(), [Vec(n + 0.9, 1.1) for n in (1, 2, 3)]
    assert all(game.solid_at(point, start) for point in inside)
    changed = start.with_tile((x, 1), ".")
    assert not any(game.solid_at(point, changed) for point in inside)
    assert run(game, 1, RIGHT, changed)[-1].player.position == approx((3.6, 1.4))


def test_a_changed_tile_is_real_and_is_undone_by_going_back():
    game = game_of(FLOOR)
    start = game.start()
    assert run(game, 1, RIGHT, start.with_tile((3, 1), "#"))[-1].player.position.x == approx(2.6)
    assert run(game, 1, RIGHT, start.with_tile((3, 1), "X"))[-1].status == "lost"
    assert run(game, 1, start=start.with_tile((0, 0), "."))[-1].player.position.y < 0
    assert run(game, 1, RIGHT, start)[-1].player.position.x > 6
    with pytest.raises(StageError, match="with_tile cannot make 'Z'"):
        game.step(start.with_tile((3, 1), "Z"))


def test_one_key_opens_one_door():
    door = "....L..L.\nP.K.L..L.\n#########"
    states = run(game_of(door), 2, RIGHT)
    assert events(states) == ["key", "unlock"]
    assert states[-1].player.position.x == approx(6.6)
    assert set(states[-1].changed_tiles) == {(2, 1), (4, 1), (4, 2)}


@pytest.mark.parametrize(
    "danger", ["P.F.*X\n######", "P.F.*....\n#####....", "P.F.*^...\n#########"]
)
def test_losing_goes_back_to_the_flag(danger):
    game = game_of(danger)
    back = run_until(game, lambda state: "respawn" in state.events, RIGHT)[-1]
    assert (back.status, back.player, back.down, back.fuel) == (
        "playing",
        ((2.5, 1.5), (0, 0)),
        (0, -1),
        1,
    )
    assert run(game, 1, start=back)[-1].grounded


def test_changing_down_in_a_rule_lasts():
    flip = Tile("flip", enter=lambda state, tile, game: state.changed(down=Vec(0, 1)))
    states = run(Game(Level.parse("PW..\n####", tiles={"W": flip})), 0.5, RIGHT)
    assert states[-1].down == (0, 1) and events(states) == ["flip-up"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"status": "win"}, "Did you mean 'won'"),
        ({"velocty": 1}, "Did you mean 'velocity'"),
        ({"position": 3}, "Vec"),
    ],
)
def test_a_change_that_a_state_cannot_hold_is_named(changes, message):
    with pytest.raises(ValueError, match=message):
        game_of(FLOOR).start().changed(**changes)


@pytest.mark.parametrize("name", ["fuel", "teleport", "slide", "slope", "spring", "key"])
def test_a_name_alone_is_only_a_look(name):
    game = Game(Level.parse("P.W.E\n#####", tiles={"W": Tile(name)}))
    assert run(game, 1, RIGHT)[-1].status == "won"


def test_another_level_brings_its_own_physics_except_what_was_given():
    moon, ice = (
        Level.from_toml(f"map = 'P'\n[physics]\n{text}")
        for text in ("gravity = 2", "run_speed = 3")
    )
    game = Game(moon, jump_height=1).changed(down=0).changed(level=ice)
    assert (game.gravity, game.run_speed, game.jump_height, game.down) == (30, 3, 1, 0)
    assert Game(ice, gravity=Game(moon).gravity).changed(level=ice).gravity == 2


def test_the_signature_of_game_reads_well():
    signature = str(inspect.signature(Game))
    assert "gravity=30.0" in signature and " at 0x" not in signature and len(signature) < 400


def test_pairs_mix_with_vecs():
    assert (Vec(1, 2) - (1, 1), (1, 1) + Vec(1, 2), (1, 1) - Vec(1, 2)) == ((0, 1), (2, 3), (0, -1))


def test_a_step_reports_only_its_own_events():
    game = game_of(FLOOR)
    standing = run(game, 0.5)[-1]
    assert events(run(game, 1, JUMP, standing)) == ["jump", "land"]
    assert events(run(game, 0.1, LEFT, standing)) == []


@pytest.mark.parametrize("keeps_old", [True, False])
def test_a_rule_can_report_an_event_of_its_own(keeps_old):
    def cheer(state, controls, game):
        old = state.events * keeps_old
        return state.changed(events=[*old, "cheer"]) if "jump" in state.events else state

    assert events(run(game_of(FLOOR).using(rule=cheer), 0.5, JUMP)) == ["jump", "cheer"]
