"""The solver's guess at how far a state is from winning."""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from gravitykit.game.cells import Cell, cell_of
from gravitykit.game.level import Level
from gravitykit.game.pieces import take_key
from gravitykit.game.state import State
from gravitykit.game.terrain.map_shapes import cells_with
from gravitykit.game.tile import Slope
from gravitykit.game.tiles import collect, leave
from gravitykit.search.search import explore

MOST_FUEL = 500


def nearest_cell(level: Level, state: State) -> Cell:
    x, y = cell_of(state.player.position)
    return min(max(x, 0), level.width - 1), min(max(y, 0), level.height - 1)


def cells_ruled_by(level: Level, rule: object) -> list[Cell]:
    return cells_with(level.rows, [c for c, tile in level.legend.items() if tile.enter is rule])


def exits_of(level: Level) -> list[Cell]:
    """The ships, and any tile of a student's that looks like one."""
    return list(dict.fromkeys(cells_ruled_by(level, leave) + level.cells("exit")))[:MOST_FUEL]


def distances(level: Level, goal: Cell) -> dict[Cell, int]:
    """How many cells it is to `goal` from those round it, for a player who could fly."""

    def neighbours(cell: Cell) -> Iterator[Cell]:
        x, y = level.twins.get(cell, cell)
        for other in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            tile = level.tile_at(other)
            may_open = tile.touch and not tile.speed  # a door, and not a spring
            has_room = tile.one_way or isinstance(tile, Slope) or not tile.solid
            if level.contains(other) and (has_room or may_open):
                yield other

    found: dict[Cell, int] = {}
    for cell, before in islice(explore(goal, neighbours), 2000):
        found[cell] = found[before[0]] + 1 if before else 0
    return found


def heuristic(level: Level) -> Callable[[State], float]:
    """A guess at the metres left: to the next goal, on to the farthest, and 20 a fuel or key."""
    fuel, exits = frozenset(cells_ruled_by(level, collect)), exits_of(level)
    keys = frozenset((cells_ruled_by(level, take_key) + level.cells("key"))[:MOST_FUEL])
    distances_to = cache(partial(distances, level))

    def guess(state: State) -> float:
        here, missing = nearest_cell(level, state), fuel - state.collected
        missing |= keys.difference(state.changed_tiles)
        goals = heapq.nsmallest(3, missing or exits or [here], key=partial(math.dist, here))
        way, goal = min((distances_to(g).get(here, 50 + math.dist(here, g)), g) for g in goals)
        if not missing:
            return way
        return way + max(math.dist(goal, cell) for cell in [*missing, *exits]) + 20 * len(missing)

    return guess
