"""What is near a body. Looking only there makes a step cost the same in any size of level."""

import functools
import math
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from ...physics.collisions import SKIN, Solid
from ...physics.shapes import Box
from ...physics.vector import Vec
from ..cells import Cell, cell_of, centre_of
from ..mistakes import check_changed_tiles
from ..tile import EMPTY, SOLID, Slope, Tile, is_teleport
from .grid import Grid
from .slides import Slide, is_slide

LEDGE_OVERHANG = 0.75  # radii that a body's centre may be past the end of a ledge


class Plank(Box):
    """A box with no corners to catch on."""

    def distance(self, x: float, y: float) -> float:
        x, y = self.offset(x, y)
        return math.inf if x and y else abs(x + y)


class Ledge(NamedTuple):
    """A one-way tile, which is solid only to a body that is wholly above it."""

    cell: Cell
    top: Solid

    def is_below(self, position: Vec, radius: float, down: Vec) -> bool:
        x, y = self.cell
        if abs(down.y) >= abs(down.x):
            height = (position.y - y - 0.5) * math.copysign(1, -down.y)
        else:
            height = (position.x - x - 0.5) * math.copysign(1, -down.x)
        return height > 0.5 + radius - SKIN


class Nearby(NamedTuple):
    solids: tuple[Solid, ...]
    ledges: tuple[Ledge, ...]
    slides: tuple[Slide, ...]
    triggers: tuple[Cell, ...]  # other cells with an `enter` rule


class Terrain:
    """A level's solids, sorted by the cell that they can be reached from."""

    def __init__(self, level: Grid) -> None:
        self.level = level
        self.near = functools.lru_cache(maxsize=8192)(self._look_around)
        self.whole_changes = functools.lru_cache(maxsize=16)(self._whole_changes)
        self.placed = [Solid(planet, SOLID) for planet in level.planets]
        self.placed += [Solid(polygon, tile) for polygon, tile in level.solids]
        self.zone_shapes = [zone.shape for zone in level.zones + level.flip_assists]
        self.has_wells = any(zone.towards for zone in level.zones)  # which pull towards a point
        # Looking twice in the thinnest flip-assist means that none is ever skipped.
        boxes = [zone.shape for zone in level.flip_assists if isinstance(zone.shape, Box)]
        self.look_distance = min([0.2, *(min(box.width, box.height) / 2 for box in boxes)])  # m
        self.changeable = [c for c, tile in level.legend.items() if c == "." or stands_alone(tile)]
        self.used = [level.legend[character] for character in sorted(set().union(*level.rows))]
        springs = [tile for tile in self.used if not tile.forces]  # a fan's speed is only the air's
        self.launch_speed = max(tile.speed for tile in springs)  # m/s
        self.active_tiles = functools.lru_cache(maxsize=16)(self._active_tiles)

    def __reduce__(self) -> tuple[type, tuple[Grid]]:
        return Terrain, (self.level,)  # a copy starts with nothing cached

    def _look_around(
        self, cell: Cell, radius: float, changed: Mapping[Cell, str], upright: bool
    ) -> Nearby:
        level, centre, reach = self.level, centre_of(cell), math.ceil(radius + 0.4)
        changed = self.whole_changes(changed)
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
        ledges = [place for place, tile in tiles.items() if tile.solid and tile.one_way]
        return Nearby(
            tuple(solids),
            tuple(self._ledge(place, radius, changed, upright) for place in ledges),
            tuple(slide for slide in level.slides if slide.track.distance(*centre) < reach + 1),
            tuple(place for place, tile in tiles.items() if tile.enter and place != cell),
        )

    def _ledge(
        self, cell: Cell, radius: float, changed: Mapping[Cell, str], upright: bool
    ) -> Ledge:
        """A ledge reaches a little past each free end, since it has no corner to rest on there."""
        x, y = cell
        ends = [(x - 1, y), (x + 1, y)] if upright else [(x, y - 1), (x, y + 1)]
        before, after = (
            0 if self.level._tile_now(end, changed).solid else radius * LEDGE_OVERHANG
            for end in ends
        )
        length = before + 1 + after
        top = Plank(x - before, y, length, 1) if upright else Plank(x, y - before, 1, length)
        return Ledge(cell, Solid(top, self.level._tile_now(cell, changed)))

    def _whole_changes(self, changed: Mapping[Cell, str]) -> Mapping[Cell, str]:
        check_changed_tiles(changed, self.changeable)
        return self.level._with_whole_slopes(changed)

    def _active_tiles(self, changed: Mapping[Cell, str]) -> list[Tile]:
        """One tile for each `rule` and `forces` that is on the map, or has been put there."""
        characters = sorted(set(self.whole_changes(changed).values()))
        tiles = [*self.used, *(self.level.legend[character] for character in characters)]
        return list({(t.rule, t.forces): t for t in tiles if t.rule or t.forces}.values())

    def around(
        self, position: Vec, radius: float, down: Vec, time: float, changed: Mapping[Cell, str]
    ) -> tuple[tuple[Solid, ...], tuple[Cell, ...], float]:
        """The solids that a body could hit, the cells with a rule, and how long (s) those hold."""
        upright, lasts = abs(down.y) >= abs(down.x), math.inf
        solids, ledges, slides, triggers = self.near(cell_of(position), radius, changed, upright)
        for ledge in ledges:
            if ledge.is_below(position, radius, down):
                solids += (ledge.top,)
        for slide in slides:
            solid, until_turn = slide.at(time)
            solids += (solid,)
            lasts = min(lasts, until_turn, min(radius / 4, 0.1) / (slide.tile.speed or 1e-9))
        return solids, triggers, lasts

    def solid_at(self, point: Vec, time: float, changed: Mapping[Cell, str]) -> Tile | None:
        solids, ledges, slides, _ = self.near(cell_of(point), 0.4, changed, True)
        for ledge in ledges:
            solids += (Solid(Box(*ledge.cell, 1, 1), ledge.top.material),)
        for slide in slides:
            solids += (slide.at(time)[0],)
        return next((solid.material for solid in solids if solid.shape.contains(point)), None)


def stands_alone(tile: Tile) -> bool:
    """A slope, a slide and a teleport take their shape, track or twin from the map."""
    return not (tile is EMPTY or isinstance(tile, Slope) or is_slide(tile) or is_teleport(tile))
