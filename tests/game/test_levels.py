"""The shipped levels: each can be won within its par, and not without the idea that it teaches."""

import json
from dataclasses import replace
from functools import reduce
from itertools import groupby
from pathlib import Path

import pytest
from runs import replay

from gravitykit import Game, Level, solve
from gravitykit.files.finding import shipped
from gravitykit.files.level_file import SHAPES
from gravitykit.game.tiles import TILES

WINS = json.loads(Path(__file__).with_name("level_replays.json").read_text())
BUDGET = 60_000  # steps: enough for every level as it is shipped


def swap(old, new):
    table = str.maketrans(old, new * len(old))
    return lambda level: replace(level, rows=tuple(row.translate(table) for row in level.rows))


def without_zones(level):
    return replace(level, zones=())


def three_seconds_only(level):
    return replace(level, tiles={"W": TILES["U"]})


def sanded(level):
    return replace(level, tiles={key: replace(t, friction=1.2) for key, t in level.tiles.items()})


def without_fading(level):
    return replace(level, zones=tuple(zone._replace(inverse_square=None) for zone in level.zones))


TAKE_THE_IDEA_AWAY = {
    "first-steps": lambda level: replace(level, physics={"jump_height": 0}),
    "half-way-up": swap("B", "#"),
    "upside-down": swap("^", "."),
    "wall-walk": swap("<>", "."),
    "quarter-turns": swap("R", "."),
    "three-seconds": swap("U", "."),
    "there-and-back": three_seconds_only,
    "spring-fever": swap("S", "#"),
    "the-ferry": swap("-|", "."),
    "keep-your-speed": swap("123", "."),
    "power-cut": swap("T", "."),
    "crosswind": without_zones,
    "small-moons": without_zones,
    "over-the-edge": without_zones,
    "looking-glass": lambda level: replace(level, flip_assists=()),
    "long-way-home": swap("^vD", "."),
    "locked-out": swap("K", "."),
    "stepping-stones": swap("G", "."),
    "no-way-back": swap("F", "."),
    "sentry-moon": lambda level: without_zones(swap("G", ".")(level)),
    "black-run": sanded,
    "knock-on": swap("O", "."),
    "high-orbit": without_fading,
    "monkey-bars": swap("H", "."),
    "bobbing-along": swap("W", "."),
    "updraught": swap("A", "#"),
    "wind-and-water": swap("WAH", "#"),
}


def end_of(level, controls):
    game = Game(level)
    return reduce(game.step, controls, game.start())


@pytest.mark.parametrize("name", shipped())
def test_a_stored_win_makes_par(name):
    level = Level.load(name)
    end = end_of(level, replay(WINS[name]))
    assert level.name and level.hint
    assert (end.status, end.fuel) == ("won", level.fuel)
    assert end.moves <= level.par


@pytest.mark.parametrize("name", shipped())
def test_a_win_needs_no_more_than_five_changes_of_key_a_second(name):
    holds = [len(list(ticks)) for _, ticks in groupby(replay(WINS[name]))]
    assert min(holds[:-1]) >= 12


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped())
def test_the_solver_wins_with_the_levels_idea_and_not_without(name):
    level = Level.load(name)
    solution = solve(level, budget=BUDGET, progress=False)
    assert end_of(level, solution.controls).status == "won"
    assert not solve(TAKE_THE_IDEA_AWAY[name](level), budget=BUDGET, progress=False).won


def test_the_levels_use_every_mechanic():
    levels = [Level.load(name) for name in shipped()]
    characters = {character for level in levels for row in level.rows for character in row}
    zones = [zone for level in levels for zone in level.zones]
    assert len(levels) >= 12
    assert set(TILES) - characters == set("456789")  # more pairs of teleports
    assert {type(zone.shape) for zone in zones} == set(SHAPES.values())
    assert {zone.towards is None for zone in zones} == {True, False}
    assert any(level.planets for level in levels) and any(level.flip_assists for level in levels)
    assert any(tile.seconds == 5 for level in levels for tile in level.tiles.values())
