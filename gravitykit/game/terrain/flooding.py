"""A map has one character to a cell, so a thing in a pool hides the water that is round it."""

from collections.abc import Callable
from itertools import groupby
from typing import Literal

from ..cells import Cell
from ..tile import Tile

Filling = Literal["air", "wall", "liquid", "thing"]


def is_liquid(tile: Tile) -> bool:
    return not tile.solid and (tile.density > 0 or tile.name == "water")


def flood(width: int, height: int, filling: Callable[[Cell], Filling]) -> dict[Cell, Cell]:
    """For each thing that is in a liquid, a cell of that liquid.

    Things side by side are wet or dry together. With air at either end they are dry. Otherwise
    a liquid gets in from above or from an end, or from below if there is a wall over them all.
    """
    sources: dict[Cell, Cell] = {}
    for y in reversed(range(height)):
        for kind, cells in groupby(((x, y) for x in range(width)), filling):
            run = list(cells)
            ends = [(run[0][0] - 1, y), (run[-1][0] + 1, y)]
            if kind != "thing" or "air" in map(filling, ends):
                continue
            above, below = ([(x, y + step) for x, _ in run] for step in (1, -1))
            is_roofed = all(filling(cell) == "wall" for cell in above)
            around = (sources.get(cell, cell) for cell in ends + above + below * is_roofed)
            if source := next((cell for cell in around if filling(cell) == "liquid"), None):
                sources |= dict.fromkeys(run, source)
    return sources
