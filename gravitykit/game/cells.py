"""A cell is a square metre of the map."""

import math

from ..physics.vector import Vec

Cell = tuple[int, int]  # (x, y) of a cell's bottom-left corner


def cell_of(position: Vec) -> Cell:
    return math.floor(position.x), math.floor(position.y)


def centre_of(cell: Cell) -> Vec:
    return Vec(cell[0] + 0.5, cell[1] + 0.5)


def crosses_any(start: Vec, end: Vec, cells: tuple[Cell, ...]) -> bool:
    """Whether a short move may have entered one of the cells, if only by a corner."""
    (x0, y0), (x1, y1) = cell_of(start), cell_of(end)
    return (x1, y1) in cells or (x0, y1) in cells or (x1, y0) in cells
