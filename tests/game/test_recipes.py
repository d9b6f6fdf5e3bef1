"""The recipes in docs/own-game.md, and the example game, do what they say."""

import math
import re
import runpy
from functools import reduce
from pathlib import Path

import pytest
from runs import replay

from gravitykit import Actor, Controls, Game, Level, Tile, Vec, solve
from gravitykit.view.live.hosts import without_widgets

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/own-game.md").read_text("utf-8")
BLOCKS = re.findall(r"(?s)```python\n(.*?)```", PAGE[PAGE.index("## Recipes") :])
RECIPES = {"Actor": Actor, "Tile": Tile}
exec("\n".join(BLOCKS), RECIPES)
EXAMPLE = ROOT / "examples/moon_cat.py"
THROW = Controls(actions={"throw"})


def states_of(game, controls, start=None):
    states = [start or game.step(game.start(), dt=0.25)]  # standing
    for keys in controls:
        states.append(game.step(states[-1], keys))
    return states


def test_there_are_six_short_recipes_with_no_private_name():
    assert len(BLOCKS) == 6
    for block in BLOCKS:
        assert len(block.splitlines()) <= 10
        assert not re.search(r"\b_\w|\.legs\b|import|global", block)


@pytest.mark.parametrize(("rows", "down"), [("P\n#", 270), ("#\nP", 90), ("P#", 0)])
@pytest.mark.parametrize(
    ("keys", "height"), [("jump:60", 2.2), ("jump:23 :1 jump:23 :1 jump:30", 4.4)]
)
def test_a_double_jump_is_two_jumps_high_and_no_more(rows, down, keys, height):
    game = Game(Level.parse(rows), down=down).using(rule=RECIPES["double_jump"])
    places = [state.player.position for state in states_of(game, replay(keys))]
    assert max(math.dist(place, places[0]) for place in places) == pytest.approx(height, abs=0.02)


def test_a_jump_in_the_tick_of_landing_gives_the_spare_back():
    game = Game(Level.parse("P\n#")).using(rule=RECIPES["double_jump"])
    states = states_of(game, replay("jump:28 :1 jump:30"), start=game.start())
    assert not any(state.grounded for state in states)
    assert max(state.player.position.y for state in states) == pytest.approx(1.4 + 4.4, abs=0.05)


@pytest.mark.parametrize(
    ("recipe", "actions", "rows"),
    [
        ("wall_jump", {}, "#E.#\n#..#\n#..#\n#..#\n#..#\n#P.#\n####"),
        ("dash", {"dash": "shift"}, "P..........E\n##XXXXXXXX##"),
    ],
)
def test_a_move_wins_a_level_that_cannot_be_won_without_it(recipe, actions, rows):
    plain = Game(Level.parse(rows), actions=actions)
    assert solve(plain.using(rule=RECIPES[recipe]), budget=20_000, progress=False)
    assert not solve(plain.changed(actions={}), budget=5000, progress=False)


def test_there_is_one_dash_between_landings():
    game = Game(Level.parse("P\n#"), actions={"dash": "shift"}).using(rule=RECIPES["dash"])
    left, right = (Controls(actions={"dash"}, **{way: True}) for way in ("left", "right"))
    states = states_of(game, [*replay("jump:10"), right, Controls(right=True), left])
    assert [round(state.player.velocity.x) for state in states[-3:]] == [18, 18, 17]


def test_losing_goes_back_to_the_checkpoint():
    level = Level.parse("P..C...X\n########", tiles={"C": RECIPES["camp"]})
    states = states_of(Game(level), replay("right:80"))
    [again] = [state for state in states if "respawn" in state.events]
    assert again.status == "playing" and 3 <= again.player.position.x < 4


def test_a_projectile_removes_what_it_hits_and_then_itself():
    level = Level.parse("P....G#\n#######")
    game = Game(level, actions={"throw": "x"}).using(rule=RECIPES["projectile"])
    states = states_of(game, [THROW] * 30)
    assert max(len(state.bodies) for state in states) == 2  # one throw to a press
    assert states[-1].bodies == ()
    missed = states_of(game.changed(level=Level.parse("P.......#\n#########")), [THROW] * 40)
    assert len(missed[1].bodies) == 1 and missed[-1].bodies == ()


def test_a_bat_flies_straight_at_the_player():
    level = Level.parse("....V\n.....\n.....\nP....\n#####", tiles={"V": RECIPES["bat"]})
    states = states_of(Game(level).using(rule=RECIPES["chase"]), [Controls()] * 150)
    gap = math.hypot(4, 3.1) - 0.8  # between their edges
    assert states[-1].status == "lost" and states[-1].time == pytest.approx(gap / 2, abs=0.03)


@pytest.fixture
def example():
    with without_widgets() as runners:
        return runpy.run_path(str(EXAMPLE))["games"], runners[-1]


def test_the_example_is_short_and_uses_only_public_names():
    code = re.sub(r'(?s)""".*?"""', '""', EXAMPLE.read_text("utf-8"))
    assert len([line for line in code.splitlines() if line.strip()]) <= 60
    assert not re.search(r"\._|gravitykit\.\w", code)


@pytest.mark.slow
def test_the_solver_proves_the_example_with_its_memory_handed_on(example):
    memory, events, actions = {}, set(), set()
    for game in example[0]:
        game = game.changed(memory={**game.memory, **memory})
        proof = solve(game, progress=False)
        end = reduce(game.step, proof.controls, game.start())
        assert proof.won and end.status == "won"
        memory = end.memory
        events.update(*(state.events for state in proof.states))
        actions.update(*(keys.actions for keys in proof.controls))
    assert {"key", "unlock"} <= events and actions == {"dash"} and memory["score"] > 0


def test_rewinding_the_example_brings_back_the_slime_the_fish_and_the_score(example):
    game, run = example[0][0], example[1].run
    slime = game.start().bodies[0]
    above = game.start(slime.position + Vec(0, 1.2))
    stomped = states_of(game, replay(":15"), start=above)[-1]
    assert (stomped.bodies, stomped.memory["score"]) == ((), 5)

    first = run.state
    for held in [{"right"}] * 26 + [{"right", "jump"}] * 15:
        run.tick(held)
    assert run.state.memory["score"] == 1 and run.state.changed_tiles
    run.rewind(0)
    assert run.state == first
