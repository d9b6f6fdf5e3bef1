"""What a map's characters make together: slides and their tracks, slopes, and teleports' pairs."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product

from ...files.maps import find, place
from ...physics.shapes import Box, Circle, Polygon
from ...physics.vector import Vec
from ...safety.errors import LevelError
from ..cells import Cell

Rows = Sequence[str]  # from the top

MOST_SLIDES = 1000
MOST_SLOPES = 50_000  # cells


def cells_with(rows: Rows, characters: Collection[str]) -> list[Cell]:
    return [(column, len(rows) - 1 - row) for row, column in find(rows, characters)]


def place_of(rows: Rows, cell: Cell) -> str:
    return place(len(rows) - 1 - cell[1], cell[0])


def pair_up(rows: Rows, character: str) -> dict[Cell, Cell]:
    """Where each teleport with this character leads."""
    cells = cells_with(rows, character)
    if len(cells) not in (0, 2):
        raise LevelError(
            f"{place_of(rows, cells[-1])}: teleport {character!r} needs exactly one twin, but "
            f"has {len(cells) - 1}. Put two {character!r} on the map."
        )
    return dict(zip(cells, reversed(cells), strict=True))


def runs(rows: Rows, character: str) -> Iterator[tuple[int, int, int]]:
    """The left, right and bottom of each run of a character in a row, from the bottom up."""
    pattern = re.compile(re.escape(character) + "+")
    for y, row in enumerate(reversed(rows)):
        yield from ((*run.span(), y) for run in pattern.finditer(row))


def slide_boxes(rows: Rows, characters: Collection[str]) -> list[tuple[str, Box]]:
    """Each run of a character in a row is one box. Equal runs on top of each other join."""
    boxes: dict[tuple[str, int, int, int], Box] = {}  # by its character, left, right and top
    for character in characters:
        for left, right, y in runs(rows, character):
            below = boxes.pop((character, left, right, y), Box(left, y, right - left, 0))
            taller = Box(left, below.bottom, below.width, below.height + 1)
            boxes[character, left, right, y + 1] = taller
    if len(boxes) > MOST_SLIDES:
        raise LevelError(f"This map has too many slides: the limit is {MOST_SLIDES:,}.")
    return [(character, box) for (character, *_), box in boxes.items()]


def beside(box: Box, way: Vec, distance: int = 1) -> list[Cell]:
    """The line of cells that is `distance` cells beyond one side of a box."""
    left, bottom, width, height = map(int, (box.left, box.bottom, box.width, box.height))
    dx, dy = int(way.x), int(way.y)
    xs = range(left, left + width) if dx == 0 else [left + (width - 1) * (dx > 0)]
    ys = range(bottom, bottom + height) if dy == 0 else [bottom + (height - 1) * (dy > 0)]
    return [(x + dx * distance, y + dy * distance) for x in xs for y in ys]


def free_track(box: Box, way: Vec, is_free: Callable[[Cell], bool]) -> int:
    """How many cells a box can go before one that is not free."""
    if way.x and way.y:
        raise LevelError("A slide's angle must be 0, 90, 180 or 270.")
    cells = 0
    while all(map(is_free, beside(box, way, cells + 1))):
        cells += 1
    return cells


def slope_boxes(rows: Rows, character: str) -> list[Box]:
    """Each run in a row is one slope. Single cells on top of each other are one steep slope."""
    boxes: dict[tuple[int, int, int], Box] = {}  # by its left, right and top
    for left, right, y in runs(rows, character):
        below = boxes.pop((left, right, y), None) if right - left == 1 else None
        bottom = below.bottom if below else y
        boxes[left, right, y + 1] = Box(left, bottom, right - left, y + 1 - bottom)
    return list(boxes.values())


def slope_shapes(
    rows: Rows, characters: Collection[str], is_solid: Callable[[Cell], bool]
) -> dict[Cell, Polygon]:
    """The triangle that each slope's cell is part of. Its square corner is where it leans."""
    if sum(row.count(character) for character in characters for row in rows) > MOST_SLOPES:
        raise LevelError(f"This map has too many slopes: the limit is {MOST_SLOPES:,} cells.")
    slopes = set(cells_with(rows, characters))
    shapes: dict[Cell, Polygon] = {}

    def lean(box: Box, way: Vec) -> float:
        """How much more support there is this way than the other. A slope counts as half."""
        ahead, behind = (
            sum(0.5 if cell in slopes else is_solid(cell) for cell in beside(box, side))
            for side in (way, -way)
        )
        return ahead - behind

    for character in characters:
        for box in slope_boxes(rows, character):
            # With nothing to choose between its sides, it goes the way that the character looks.
            rightwards = lean(box, Vec(1, 0)) or (-1 if character == "\\" else 1)
            xs = [box.left, box.left + box.width][:: -1 if rightwards > 0 else 1]
            ys = [box.bottom, box.bottom + box.height][:: -1 if lean(box, Vec(0, 1)) > 0 else 1]
            triangle = Polygon((Vec(xs[0], ys[0]), Vec(xs[1], ys[0]), Vec(xs[0], ys[1])))
            for x in range(int(min(xs)), int(max(xs))):
                shapes |= {(x, y): triangle for y in range(int(min(ys)), int(max(ys)))}
    return shapes


def check_room(
    rows: Rows,
    arrivals: list[Cell],
    radius: float,
    planets: Sequence[Circle],
    solids: Sequence[tuple[Polygon, object]],
) -> None:
    """Refuse a start or a teleport that would put a player of `radius` (m) inside a shape."""
    kinds: dict[str, Sequence[Circle | Polygon]] = {
        "planet": planets,
        "solid": [shape for shape, _ in solids],
    }
    for (x, y), (kind, shapes) in product(arrivals, kinds.items()):
        for number, shape in enumerate(shapes, 1):
            if shape.distance(x + 0.5, y + 0.5) < radius:
                character = rows[-1 - y][x]
                thing = f"{'the start' if character == 'P' else 'teleport'} {character!r}"
                where = place_of(rows, (x, y))
                raise LevelError(f"{where}: {thing} is inside {kind} {number}. Move it.")
