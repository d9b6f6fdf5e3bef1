"""What each cell of a level looks like, which depends on its neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gravitykit.game.cells import Cell, centre_of
from gravitykit.game.level import Level
from gravitykit.game.terrain.slides import is_slide
from gravitykit.game.tile import EMPTY, SOLID, Slope, Tile
from gravitykit.physics.shapes import Polygon
from gravitykit.physics.vector import Vec
from gravitykit.view.art.own_pictures import OwnPictures
from gravitykit.view.art.palette import MINT, PINK, VIOLET
from gravitykit.view.art.platformer import fluids, ground, props, slopes
from gravitykit.view.render.scene import Sprite

PLAIN = {"empty", "start", "spikes"}  # not solid, but with no prop to animate
ROCK = {"solid", "slope"}
SLIPPERY = 0.15  # Rock with a μ of this or less looks like ice,
ICY_GRIP = 15  # m/s²: and so does rock with no more grip than this.
COLOURS = {"bounce block": PINK, "spring": MINT, "lock": VIOLET}  # as polygons
SIDES = {0: (0, -1), 180: (0, 1), 90: (1, 0), 270: (-1, 0)}  # a sprite's angle: where its floor is

Solids = Sequence[tuple[Polygon, Tile]]


class Prop(NamedTuple):
    """A tile that moves or changes, and so is stamped afresh in each picture."""

    cell: Cell
    tile: Tile
    angle: int  # turned to stand on a neighbour
    middle: Vec
    faces: tuple[int, ...]  # degrees from its own top to each side that can be touched


@dataclass(frozen=True)
class Landscape:
    level: Level
    pictures: OwnPictures
    sealed: bool  # There is rock all round, so it may as well go on beyond the map.
    changed: Mapping[Cell, str] = field(default_factory=dict)

    def tile(self, cell: Cell) -> Tile:
        if cell in self.changed:
            return self.level.legend.get(self.changed[cell], SOLID)
        return SOLID if self.sealed and not self.level.contains(cell) else self.level.tile_at(cell)

    def prop(self, cell: Cell) -> Prop | None:
        tile = self.tile(cell)
        if is_slide(tile) or isinstance(tile, Slope):
            return None
        if tile.image is not None:
            is_lively = len(self.pictures.frames(tile.image)) > 1 or not tile.solid
        else:
            is_plain = tile.solid or tile.name in PLAIN or fluids.is_only_liquid(tile)
            is_lively = tile.name in ("spring", "fan") or not is_plain
        if not is_lively:
            return None
        (x, y), angle = cell, self._footing(cell) or 0
        faces = [turn for turn, (u, v) in SIDES.items() if not self.tile((x - u, y - v)).solid]
        return Prop(cell, tile, angle, centre_of(cell), tuple((f - angle) % 360 for f in faces))

    def liquid(self, cell: Cell) -> Sprite | None:
        """The sprite of the liquid in a cell, which goes behind whatever else is there."""
        over = cell[0], cell[1] + 1
        liquid, next_up = (self.level._liquid_now(at, self.changed) for at in (cell, over))
        if liquid is EMPTY or (liquid.image is not None and liquid is self.tile(cell)):
            return None
        if liquid.image is not None and fluids.is_only_liquid(liquid):
            return self.pictures.tile(liquid.image, 1)
        name, name_above = (
            each.name if each is EMPTY or fluids.is_only_liquid(each) else "water"
            for each in (liquid, next_up)
        )
        above = self.tile(over)
        has_surface = name_above != name and (above.one_way or not above.solid)
        return fluids.liquid(1, name, has_surface, _variant(cell) % 5)

    def look(self, cell: Cell, ledge_angle: int) -> tuple[Sprite, int] | None:
        """The sprite of a square tile that never moves, and its angle."""
        (x, y), tile, variant = cell, self.tile(cell), _variant(cell)

        def joins(*names: str, angle: int = 0) -> ground.Joins:
            offsets = zip(ground.AROUND, _around(angle), strict=True)
            return frozenset(
                seen for seen, (u, v) in offsets if _stuff(self.tile((x + u, y + v))) in names
            )

        if is_slide(tile) or isinstance(tile, Slope):
            return None
        if tile.image is not None:
            return self.pictures.tile(tile.image, 1), ledge_angle * tile.one_way
        if fluids.is_only_liquid(tile):
            return None
        match _stuff(tile):
            case "solid":
                return ground.rock(1, joins("solid", "ice"), variant % 5), 0
            case "ice":
                return ground.ice(1, joins("ice")), 0
            case "ledge":
                return ground.ledge(1, joins("ledge", angle=ledge_angle)), ledge_angle
            case "bounce block":
                return ground.jelly(1), 0
            case "lock":
                return props.lock(1), 0
            case "spikes":
                angle = self._footing(cell)
                return (ground.mine(1), 0) if angle is None else (ground.spikes(1), angle)
        if tile.solid:
            return props.invention(1, tile.name, True), 0
        below = self.tile((x, y - 1))
        is_on_rock = below.name == _stuff(below) == "solid"
        if variant < 20 and tile.name == "empty" and is_on_rock:
            return ground.sprouts(1, variant % 4), 0
        return None

    def shaped(self, cell: Cell, solids: Solids) -> list[Sprite]:
        """Where a slope or one of `solids` comes near a cell, a sprite for each stuff in it."""
        pieces = list(self._shapes_near(cell, solids))
        if not pieces:
            return []
        for u, v in (0, 0), *ground.AROUND:
            tile = self.tile((cell[0] + u, cell[1] - v))
            if _stuff(tile) in ("solid", "ice") and not isinstance(tile, Slope):
                pieces.append((slopes.square(u, v), tile))
        here = (tile for piece, tile in pieces if slopes.area(slopes.cut_out(piece, 0.5)) > 0)
        sprites = []
        stuffs = {_stuff(tile): tile for tile in here}
        for stuff, tile in sorted(stuffs.items(), key=lambda it: (it[0] != "solid", it[0])):
            joined = ("solid", "ice") if stuff == "solid" else (stuff,)
            whole = frozenset(piece for piece, other in pieces if _stuff(other) in joined)
            sprites.append(self._shaped_sprite(tile, whole))
        return sprites

    def merges(self, cell: Cell) -> bool:
        """Do the sprites of `shaped` stand in for this cell's own?"""
        return _stuff(self.tile(cell)) in ("solid", "ice", "empty")

    def _shaped_sprite(self, tile: Tile, pieces: frozenset[slopes.Piece]) -> Sprite:
        if tile.image is not None:
            return slopes.papered(1, pieces, self.pictures.tile(tile.image, 1))
        if _stuff(tile) == "solid":
            return slopes.rock(1, pieces)
        if _stuff(tile) == "ice":
            return slopes.ice(1, pieces)
        return slopes.plain(1, pieces, COLOURS.get(tile.name) or props.colour_of(tile.name))

    def _shapes_near(self, cell: Cell, solids: Solids) -> Iterator[tuple[slopes.Piece, Tile]]:
        middle, shapes = centre_of(cell), list(solids)
        if triangles := self.level.slopes:
            around = ((cell[0] + u, cell[1] + v) for u, v in ((0, 0), *ground.AROUND))
            places = (at for at in around if at in triangles and at not in self.changed)
            shapes += {triangles[at]: self.tile(at) for at in places}.items()
        for shape, tile in shapes:
            corners = [(x - middle.x, middle.y - y) for x, y in shape.corners]
            piece = slopes.cut_out(corners if slopes.area(corners) > 0 else corners[::-1], 1.5)
            if slopes.area(piece) > 0:
                yield piece, tile

    def _footing(self, cell: Cell) -> int | None:
        """The angle at which a thing stands on a solid neighbour, with room above if possible."""
        x, y = cell
        sides = [angle for angle, (u, v) in SIDES.items() if self.tile((x + u, y + v)).solid]
        if (0 in sides or y == 0) and not self.tile(cell).solid:
            return 0
        roomy = [angle for angle in sides if (angle + 180) % 360 not in sides]
        if self.tile(cell).solid and 180 not in sides and len(sides) < 3:
            return 0  # a spring set in a floor, or at the end of one
        return next(iter(roomy or sides), None)


def _variant(cell: Cell) -> int:
    """A number that is scattered, but the same every time."""
    x, y = cell
    return (x * 73 + y * 151 + x * x * y) % 97


def _stuff(tile: Tile) -> str:
    """What a tile seems to be made of. Neighbours of the same stuff merge."""
    if tile.image is not None:
        return f"picture {tile.image}"
    if tile.name not in ROCK:
        return tile.name
    is_icy = tile.grip <= ICY_GRIP if tile.friction is None else tile.friction <= SLIPPERY
    return "ice" if is_icy else "solid"


@lru_cache
def _around(angle: int) -> list[Cell]:
    """For each neighbour of a sprite turned by `angle`, the way to it on the map."""
    return [(round(x), -round(y)) for x, y in props.turned(list(ground.AROUND), angle)]
