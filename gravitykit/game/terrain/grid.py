"""A level as a grid of tiles: what is where, and the slopes and slides that they make."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ...physics.shapes import Box, Circle, Polygon
from ...physics.vector import Vec
from ...physics.zones import Zone
from ..bodies import Actor
from ..cells import Cell, centre_of
from ..tile import EMPTY, Slope, Tile, is_teleport
from . import map_shapes
from .flooding import Filling, flood, is_liquid
from .slides import Slide, is_slide


class Grid:
    """The part of a Level that needs no game. A Level gives it these:"""

    rows: tuple[str, ...]  # from the top
    tiles: Mapping[str, Tile | Actor]
    planets: tuple[Circle, ...]
    solids: tuple[tuple[Polygon, Tile], ...]
    zones: tuple[Zone, ...]
    flip_assists: tuple[Zone, ...]
    _built_in: Mapping[str, Tile | Actor]  # the tile or actor of each character
    _collect: object  # the built-in rules of fuel and of a teleport
    _teleport: object

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def bounds(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @cached_property
    def start(self) -> Vec:
        return centre_of(self._cells("P")[0])

    @cached_property
    def legend(self) -> dict[str, Tile]:
        """The tile of each character. Where an actor starts, the cell is empty."""
        meanings = {**self._built_in, **self.tiles}
        return {c: each if isinstance(each, Tile) else EMPTY for c, each in meanings.items()}

    @cached_property
    def actors(self) -> dict[str, Actor]:
        """The actor of each character that is one."""
        meanings = {**self._built_in, **self.tiles}
        return {c: each for c, each in meanings.items() if isinstance(each, Actor)}

    @cached_property
    def fuel(self) -> int:
        """How much fuel there is to collect."""
        return len(self._cells(self._characters(lambda tile: tile.enter is self._collect)))

    def _characters(self, fits: Callable[[Tile], object]) -> str:
        return "".join(character for character, tile in self.legend.items() if fits(tile))

    def _cells(self, characters: str) -> list[Cell]:
        return map_shapes.cells_with(self.rows, characters)

    def _places(self, characters: Iterable[str]) -> list[tuple[str, Vec]]:
        """The character and centre (m) of each cell that has one of these, in reading order."""
        cells = self._cells("".join(characters))
        return [(self.rows[-1 - y][x], centre_of((x, y))) for x, y in cells]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < len(self.rows[0]) and 0 <= cell[1] < len(self.rows)

    def tile_at(self, cell: Cell) -> Tile:
        """The tile whose bottom-left corner is at (x, y). Outside the map, all is empty."""
        return self.legend[self.rows[-1 - cell[1]][cell[0]]] if self.contains(cell) else EMPTY

    def _tile_now(self, cell: Cell, changed: Mapping[Cell, str]) -> Tile:
        return self.legend[changed[cell]] if cell in changed else self.tile_at(cell)

    def _with_whole_slopes(self, changed: Mapping[Cell, str]) -> Mapping[Cell, str]:
        """These changes, and the rest of any slope that they break: a slope is one triangle."""
        broken = {self.slopes[cell] for cell in changed if cell in self.slopes}
        if not broken:
            return changed
        return {cell: "." for cell, shape in self.slopes.items() if shape in broken} | dict(changed)

    def cells(self, name: str) -> list[Cell]:
        """Where the tiles with this name are."""
        return self._cells(self._characters(lambda tile: tile.name == name))

    @cached_property
    def slopes(self) -> dict[Cell, Polygon]:
        """The triangle that each slope's cell is part of."""
        characters = self._characters(lambda tile: isinstance(tile, Slope))
        return map_shapes.slope_shapes(self.rows, characters, lambda at: self.tile_at(at).solid)

    @cached_property
    def slides(self) -> tuple[Slide, ...]:
        def is_free(cell: Cell) -> bool:
            return self.contains(cell) and not self.tile_at(cell).solid

        slides = []
        for character, box in map_shapes.slide_boxes(self.rows, self._characters(is_slide)):
            tile = self.legend[character]
            way = Vec.from_angle(tile.angle or 0)
            behind, ahead = (map_shapes.free_track(box, each, is_free) for each in (-way, way))
            slides.append(Slide(box, tile, way, behind, ahead))
        return tuple(slides)

    @cached_property
    def _flooded(self) -> dict[Cell, Cell]:
        """For each thing that is in a liquid, a cell of that liquid."""

        def filling(cell: Cell) -> Filling:
            tile = self.tile_at(cell)
            if tile is EMPTY:
                is_actor = self.contains(cell) and self.rows[-1 - cell[1]][cell[0]] in self.actors
                return "thing" if is_actor else "air"
            if tile.solid and not tile.one_way and not isinstance(tile, Slope):
                return "wall"
            return "liquid" if is_liquid(tile) else "thing"

        has_liquid = self._cells(self._characters(is_liquid))
        return flood(self.width, self.height, filling) if has_liquid else {}

    def _liquid_now(self, cell: Cell, changed: Mapping[Cell, str]) -> Tile:
        """The liquid in a cell, or EMPTY. The forces and the picture both ask this."""
        for place in cell, self._flooded.get(cell, cell):
            if is_liquid(tile := self._tile_now(place, changed)):
                return tile
        return EMPTY

    @cached_property
    def twins(self) -> dict[Cell, Cell]:
        """Where each teleport leads."""
        twins: dict[Cell, Cell] = {}
        for character in self._characters(is_teleport):
            # One with a student's own rule may lead anywhere, and so needs no twin.
            is_own = self.legend[character].enter is not self._teleport
            if not is_own or len(self._cells(character)) == 2:
                twins |= map_shapes.pair_up(self.rows, character)
        return twins

    def _check(self, radius: float) -> None:
        """Find the mistakes that no single character shows, for a player of `radius` (m)."""
        _ = self.slides, self.slopes
        arrivals = [*self._cells("P"), *self.twins]
        map_shapes.check_room(self.rows, arrivals, radius, self.planets, self.solids)
