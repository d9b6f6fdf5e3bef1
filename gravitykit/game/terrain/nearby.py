"""What is near a body. Looking only there makes a step cost the same in any size of level."""

import functools
import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ...physics.collisions import LOWEST_REBOUND, SKIN, Solid, overlapping
from ...physics.shapes import Box
from ...physics.vector import ZERO, Vec
from ..cells import Cell, cell_of, centre_of
from ..mistakes import check_changed_tiles
from ..tile import EMPTY, SOLID, Slope, Tile, is_teleport
from .grid import Grid
from .slides import Slide, is_slide

LEDGE_OVERHANG = 0.75  # radii that a body's centre may be past the end of a ledge


class Nearby(NamedTuple):
    solids: tuple[Solid, ...]
    ledges: tuple[tuple[Cell, Tile], ...]
    slides: tuple[Slide, ...]
    triggers: tuple[Cell, ...]  # other cells with an `enter` rule


class Terrain:
    """A level's solids, sorted by the cell that they can be reached from."""

    def __init__(self, level: Grid) -> None:
        self.level = level
        self.near = functools.lru_cache(maxsize=8192)(self._look_around)
        self.placed = [Solid(planet, SOLID) for planet in level.planets]
        self.placed += [Solid(polygon, tile) for polygon, tile in level.solids]
        self.shapes = [zone.shape for zone in level.zones + level.flip_assists]
        self.has_wells = any(zone.towards for zone in level.zones)  # which pull towards a point
        # Looking twice in the thinnest flip-assist means that none is ever skipped.
        boxes = [zone.shape for zone in level.flip_assists if isinstance(zone.shape, Box)]
        self.look_distance = min([0.2, *(min(box.width, box.height) / 2 for box in boxes)])  # m
        self.changeable = [c for c, tile in level.legend.items() if c == "." or stands_alone(tile)]
        used = set().union(*level.rows)
        self.launch_speed = max(level.legend[character].speed for character in used)  # m/s

    def __reduce__(self) -> tuple[type, tuple[Grid]]:
        return Terrain, (self.level,)  # a copy starts with nothing cached

    def _look_around(
        self, cell: Cell, radius: float, changed: Mapping[Cell, str], upright: bool
    ) -> Nearby:
        level, centre, reach = self.level, centre_of(cell), math.ceil(radius + 0.4)
        check_changed_tiles(changed, self.changeable)
        changed = level._with_whole_slopes(changed)
        xs, ys = (range(middle - reach, middle + reach + 1) for middle in cell)
        floors = (
            [[(x, y) for x in xs] for y in ys] if upright else [[(x, y) for y in ys] for x in xs]
        )
        tiles = {place: level._tile_now(place, changed) for floor in floors for place in floor}
        solids = []
        # Along a floor, a run of one tile is one box, with no seams to stop at.
        for tile, run in (each for floor in floors for each in groupby(floor, tiles.__getitem__)):
            places = list(run)
            if isinstance(tile, Slope):
                solids += [Solid(shape, tile) for shape in {level.slopes[at]: 0 for at in places}]
            elif tile.solid and not tile.one_way:
                size = (len(places), 1) if upright else (1, len(places))
                solids.append(Solid(Box(*places[0], *size), tile))
        solids += [each for each in self.placed if each.shape.distance(*centre) < reach + 1]
        return Nearby(
            tuple(solids),
            tuple((place, tile) for place, tile in tiles.items() if tile.solid and tile.one_way),
            tuple(slide for slide in level.slides if slide.track.distance(*centre) < reach + 1),
            tuple(place for place, tile in tiles.items() if tile.enter and place != cell),
        )

    def around(
        self, position: Vec, radius: float, down: Vec, time: float, changed: Mapping[Cell, str]
    ) -> tuple[tuple[Solid, ...], tuple[Cell, ...], float]:
        """The solids that a body could hit, the cells with a rule, and how long (s) those hold."""
        upright, lasts = abs(down.y) >= abs(down.x), math.inf
        solids, ledges, slides, triggers = self.near(cell_of(position), radius, changed, upright)
        for cell, tile in ledges:
            if top := ledge_top(cell, position, radius, down):
                solids += (Solid(top, tile),)
        for slide in slides:
            solid, until_turn = slide.at(time)
            solids += (solid,)
            lasts = min(lasts, until_turn, min(radius / 4, 0.1) / (slide.tile.speed or 1e-9))
        return solids, triggers, lasts

    def solid_at(self, point: Vec, time: float, changed: Mapping[Cell, str]) -> Tile | None:
        solids, ledges, slides, _ = self.near(cell_of(point), 0.4, changed, True)
        for cell, tile in ledges:
            solids += (Solid(Box(*cell, 1, 1), tile),)
        for slide in slides:
            solids += (slide.at(time)[0],)
        return next((solid.material for solid in solids if solid.shape.contains(point)), None)


def stands_alone(tile: Tile) -> bool:
    """A slope, a slide and a teleport take their shape, track or twin from the map."""
    return not (tile is EMPTY or isinstance(tile, Slope) or is_slide(tile) or is_teleport(tile))


class Ledge(Box):
    """A box with no corners to catch on."""

    def distance(self, x: float, y: float) -> float:
        x, y = self.offset(x, y)
        return math.inf if x and y else abs(x + y)


def ledge_top(cell: Cell, position: Vec, radius: float, down: Vec) -> Ledge | None:
    """A ledge as a solid, if a body is wholly above it."""
    (x, y), extra = cell, radius * LEDGE_OVERHANG
    upright = abs(down.y) >= abs(down.x)
    height = (y + 0.5 - position.y) * down.y if upright else (x + 0.5 - position.x) * down.x
    if height <= (0.5 + radius - SKIN) * max(abs(down.x), abs(down.y)):
        return None
    return (
        Ledge(x - extra, y, 1 + 2 * extra, 1) if upright else Ledge(x, y - extra, 1, 1 + 2 * extra)
    )


def nearest_surface(position: Vec, radius: float, solids: Sequence[Solid]) -> tuple[float, Vec]:
    """The gap (m) from a ball to the nearest solid, negative for an overlap, and the way out."""
    shape = min((solid.shape for solid in solids), key=lambda shape: shape.distance(*position))
    return shape.distance(*position) - radius, Vec(*shape.offset(*position)).unit()


def is_squeezed(position: Vec, radius: float, way: Vec, solids: Sequence[Solid]) -> bool:
    """Whether a slide has left a ball no room to rebound. Bouncing would speed up without end."""
    if all(solid.velocity == ZERO for solid in solids):
        return False
    return bool(overlapping(position + way * LOWEST_REBOUND, radius - LOWEST_REBOUND / 2, solids))
