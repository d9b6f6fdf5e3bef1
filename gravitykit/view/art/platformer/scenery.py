"""A level as stamps.

Whatever never moves is baked into square chunks, made when the camera first comes near. A frame
then costs the same on a level of any size.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

from gravitykit.game.cells import Cell, centre_of
from gravitykit.game.force_pieces import blow
from gravitykit.game.gravity import find_down
from gravitykit.game.level import Level
from gravitykit.game.stages import Stages
from gravitykit.game.state import TICK, State
from gravitykit.game.terrain.slides import Slide
from gravitykit.physics.shapes import Box, Shape
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.lettering import heading
from gravitykit.view.art.own_pictures import OwnPictures
from gravitykit.view.art.platformer import fluids, props
from gravitykit.view.art.platformer.figures import body_stamps
from gravitykit.view.art.platformer.landscape import Landscape, Prop
from gravitykit.view.art.platformer.regions import (
    ASSIST,
    ZONE,
    Region,
    draw_region,
    field_arrow,
    regions_of,
)
from gravitykit.view.art.platformer.ropes import rope_stamps
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Sprite, Stamp

CHUNK = 8  # cells along a side
AHEAD = 4  # m beyond the picture, within which chunks are painted before they are needed

Piece = tuple[Sprite, float, float, int]  # x and y from the chunk's middle, and an angle
Changes = frozenset[tuple[Cell, str]]


class Scenery:
    def __init__(self, level: Level, pictures: OwnPictures | None = None) -> None:
        self.level, self.pictures = level, pictures or OwnPictures()
        for own in level.tiles.values():  # A missing picture is told now, not when it is reached.
            if own.image is not None:
                self.pictures.frames(own.image)
        walls = {character for character, tile in level.legend.items() if tile.name == "solid"}
        rows = level.rows
        # Nobody can see out of a sealed cave, so its rock may as well fill the picture.
        border = {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}
        self._land = Landscape(level, self.pictures, sealed=border <= walls)
        self.floored = not self._land.sealed and sum(map(rows[-1].count, walls)) >= level.width / 3
        self._regions = list(regions_of(level))
        self._tracks = [(slide.track, slide) for slide in level.slides]
        self._chunk = lru_cache(maxsize=128)(self._make_chunk)
        self._changes = lru_cache(maxsize=8)(partial(_changes_by_chunk, level))
        self._first_fans = level._cells(level._characters(lambda tile: tile.forces is blow))
        self._fans = lru_cache(maxsize=1)(self._find_fans)
        self._field = lru_cache(maxsize=64)(self._make_field)

    def stamps(self, camera: Camera, state: State, clock: float) -> tuple[list[Stamp], list[Prop]]:
        """All that the camera sees, animated by `clock` (s), and apart from that the exits."""
        ledge_angle, changes = _ledge_angle(state), self._changes(state.changed_tiles)
        stamps, lively, exits = [], [], []
        for middle in _chunks_in_view(camera):
            sprite, found = self._chunk(middle, camera.unit, ledge_angle, changes.get(middle))
            if sprite:
                stamps.append(_seamless(camera, sprite, middle))
            lively += found
        reach = math.hypot(camera.width, camera.height) / camera.unit / 2
        for track, slide in self._tracks:
            if track.distance(*camera.centre) < reach:
                stamps += self._slide_stamps(camera, slide, state.time)
        land, fans = self._fans(state.changed_tiles)
        for fan in fans:
            stamps += fluids.wind_stamps(camera, fan, land.tile, clock)
        for prop in lively:
            if prop.tile.name == "exit" and prop.tile.image is None:
                exits.append(prop)
            elif prop.cell not in state.collected and camera.sees(prop.middle, 1):
                stamps += self._prop_stamps(camera, prop, state, clock)
        stamps += rope_stamps(camera, state)
        return stamps + body_stamps(camera, state.bodies, self.pictures, clock), exits

    def coming(self, camera: Camera, state: State, clock: float) -> Stamp | None:
        """A chunk that may soon be seen: another at each tick of `clock` (s).

        Painting a whole column of them as it scrolls into view would hold up a frame.
        """
        reach = CHUNK / 2
        near = [
            middle
            for middle in _chunks_in_view(camera, AHEAD)
            if -reach < middle.x < self.level.width + reach
            and -reach < middle.y < self.level.height + reach
        ]
        if not near:
            return None
        middle = near[round(clock / TICK) % len(near)]
        changes = self._changes(state.changed_tiles).get(middle)
        sprite, _ = self._chunk(middle, camera.unit, _ledge_angle(state), changes)
        return _seamless(camera, sprite, middle) if sprite else None

    def overlay(self, camera: Camera, state: State, stages: Stages) -> list[Stamp]:
        """Zones and flip-assists in bold, and an arrow in each cell for which way is down."""
        return [
            _seamless(camera, self._field(middle, camera.unit, state.level_down, stages), middle)
            for middle in _chunks_in_view(camera)
        ]

    def ship(self, camera: Camera, exit: Prop, ready: bool, lift: float = 0) -> list[Stamp]:
        """The ship on an exit, `lift` metres into its take-off."""
        if not lift and not camera.sees(exit.middle, 2):
            return []
        up = Vec.from_angle(exit.angle + 90)
        above = exit.cell[0] + round(up.x), exit.cell[1] + round(up.y)
        size = 0.52 if self._land.tile(above).solid else 0.92
        middle = exit.middle + up * (size - 0.5 + lift)
        stamps = [camera.stamp(props.ship(camera.unit * size, ready), middle, exit.angle)]
        if lift > 0:
            length = min(1, lift * 3) * (1 + 0.15 * math.sin(lift * 9))
            nozzle = middle - up * size * (0.85 + 0.6 * length)
            flame = props.flame(camera.unit * size)
            stamps.insert(0, camera.stamp(flame, nozzle, exit.angle, 1, length))
        return stamps

    def _prop_stamps(self, camera: Camera, prop: Prop, state: State, clock: float) -> list[Stamp]:
        unit, tile, middle, powered = camera.unit, prop.tile, prop.middle, state.powered
        if tile.image is not None:
            return [camera.stamp(self.pictures.tile(tile.image, unit, clock), middle)]
        x, y = camera.to_screen(middle)
        match tile.name:
            case "fuel" | "key":
                sprite = props.fuel(unit) if tile.name == "fuel" else props.key(unit)
                return [Stamp(sprite, x, y + unit * 0.07 * math.sin(clock * 3 + middle.x))]
            case "flag":
                raised = state.checkpoint is not None and state.checkpoint.cell == prop.cell
                sprite = props.flag(unit, raised, int(clock * 6) % 4 * raised)
                return [camera.stamp(sprite, middle, prop.angle)]
            case "fan":
                return [camera.stamp(fluids.fan(unit, int(clock * 30) % 4), middle)]
            case "hook":
                return [camera.stamp(props.hook(unit), middle)]
            case "lock":
                return [camera.stamp(props.lock(unit), middle)]
            case "switch":
                sprite = props.switch(unit, tile.angle, tile.seconds, powered)
                return [camera.stamp(sprite, middle, alpha=1 if powered else 0.7)]
            case "toggle":
                return [Stamp(props.toggle(unit, powered), x, y)]
            case "spring":
                return [camera.stamp(props.spring(unit, prop.faces), middle, prop.angle)]
            case "teleport":
                column, row = prop.cell
                label = state.changed_tiles.get(prop.cell) or self.level.rows[-1 - row][column]
                colour = props.BRIGHT[(ord(label) + 1) % len(props.BRIGHT)]
                swirl = Stamp(props.swirl(unit, colour), x, y, clock * 150 % 360)
                return [swirl, Stamp(heading(label, unit * 0.36), x, y)]
        return [Stamp(props.invention(unit, tile.name, False), x, y)]

    def _slide_stamps(self, camera: Camera, slide: Slide, time: float) -> Iterator[Stamp]:
        box, view, tile = slide.at(time)[0].shape, camera.bounds(), slide.tile
        assert isinstance(box, Box)

        def in_view(start: float, length: float, low: float, span: float) -> range:
            return range(max(0, int(low - start)), min(int(length), math.ceil(low + span - start)))

        for across in in_view(box.left, box.width, view.left, view.width):
            sprite = props.slide(camera.unit, across > 0, across < box.width - 1, tile.angle or 0)
            if tile.image is not None:
                sprite = self.pictures.tile(tile.image, camera.unit, time)
            for up in in_view(box.bottom, box.height, view.bottom, view.height):
                yield _seamless(camera, sprite, (box.left + across + 0.5, box.bottom + up + 0.5))

    def _make_chunk(
        self, middle: Vec, unit: float, ledge_angle: int, changes: Changes | None
    ) -> tuple[Sprite | None, list[Prop]]:
        land, lively = replace(self._land, changed=dict(changes or ())), []
        layers: dict[int, set[Piece]] = defaultdict(set)  # of pieces that do not overlap
        solids = [each for each in self.level.solids if each[0].distance(*middle) < CHUNK]
        for cell, x, y in _cells(middle):
            looks = [(sprite, 0) for sprite in land.shaped(cell, solids)]
            if prop := land.prop(cell):
                lively.append(prop)
            elif not (looks and land.merges(cell)) and (look := land.look(cell, ledge_angle)):
                looks.append(look)
            if liquid := land.liquid(cell):
                looks.insert(0, (liquid, 0))
            for layer, (sprite, angle) in enumerate(looks):
                layers[layer].add((sprite, x, y, angle))
        regions = self._regions_near(middle)
        if not layers and not regions:
            return None, lively
        # Chunks that look alike are then equal, and share one picture. Frozen sets remember
        # their hash, which matters for a sprite that is looked up on every frame.
        details = tuple(map(frozenset, layers.values())), regions, middle if regions else ZERO
        return Sprite(_draw_chunk, CHUNK, CHUNK, unit, details), lively

    def _find_fans(self, changed: Mapping[Cell, str]) -> tuple[Landscape, list[Cell]]:
        """A fan's wind may be in the picture while the fan is not, so it belongs to no chunk."""
        land = replace(self._land, changed=changed)
        cells = sorted({*self._first_fans, *changed})
        return land, [cell for cell in cells if land.tile(cell).forces is blow]

    def _regions_near(self, middle: Vec) -> frozenset[Region]:
        offsets = ((box.offset(*middle), region) for box, region in self._regions)
        return frozenset(each for (x, y), each in offsets if max(abs(x), abs(y)) < CHUNK / 2)

    def _make_field(self, middle: Vec, unit: float, down: Vec, stages: Stages) -> Sprite:
        arrows = set()
        shapes: list[Shape] = [*self.level.planets, *(shape for shape, _ in self.level.solids)]
        centres = {zone.towards for zone in self.level.zones}  # from there, no way is towards
        for cell, x, y in _cells(middle):
            point = centre_of(cell)
            buried = self._land.tile(cell).solid or any(it.contains(point) for it in shapes)
            if not buried and point not in centres:
                there, _ = find_down(point, down, None, down, self.level, stages)
                angle = round(there.angle() / 3) * 3
                arrows.add((field_arrow(1, angle, there != down), x, y, 0))
        regions = frozenset(r for r in self._regions_near(middle) if r.layer in (ZONE, ASSIST))
        details = (frozenset(arrows),), regions, middle if regions else ZERO, True
        return Sprite(_draw_chunk, CHUNK, CHUNK, unit, details)


def _draw_chunk(
    pen: Pen,
    layers: tuple[frozenset[Piece], ...],
    regions: frozenset[Region],
    middle: Vec,
    bold: bool = False,
) -> None:
    for region in sorted(regions, key=repr):  # by layer, and then in any order that never varies
        draw_region(pen, middle, region, bold=bold)
    for pieces in layers:
        pen.tile(piece for piece in pieces if piece[0].width == 1)
        for piece in sorted((each for each in pieces if each[0].width != 1), key=repr):
            pen.stamp(*piece)


def _changes_by_chunk(level: Level, changed: Mapping[Cell, str]) -> dict[Vec, Changes]:
    """The changed tiles in or beside each chunk, so that only those chunks are painted again."""
    found = defaultdict(set)
    changed = level._with_whole_slopes(changed)
    drained = [(cell, source) for cell, source in level._flooded.items() if source in changed]
    for (x, y), cause in [*((cell, cell) for cell in changed), *drained]:
        for u, v in product((-1, 1), repeat=2):
            middle = Vec((x + u) // CHUNK + 0.5, (y + v) // CHUNK + 0.5) * CHUNK
            found[middle].add((cause, changed[cause]))
    return {middle: frozenset(changes) for middle, changes in found.items()}


def _cells(middle: Vec) -> Iterator[tuple[Cell, float, float]]:
    """A chunk's cells, and where each one's centre is for the pen."""
    for x in range(-CHUNK // 2, CHUNK // 2):
        for y in range(-CHUNK // 2, CHUNK // 2):
            yield (int(middle.x) + x, int(middle.y) + y), x + 0.5, -y - 0.5


def _ledge_angle(state: State) -> int:
    return round((state.down.angle() + 90) / 90) % 4 * 90


def _chunks_in_view(camera: Camera, margin: float = 0) -> Iterator[Vec]:
    """The middle of each chunk that is in the picture, or within `margin` (m) of it."""

    def across(start: float, length: float) -> range:
        first, last = (start - margin) / CHUNK, (start + length + margin) / CHUNK
        return range(math.floor(first), math.ceil(last))

    box = camera.bounds()
    for x, y in product(across(box.left, box.width), across(box.bottom, box.height)):
        middle = Vec((x + 0.5) * CHUNK, (y + 0.5) * CHUNK)
        if camera.angle == 0 or camera.sees(middle, CHUNK * 0.71 + margin):
            yield middle


def _seamless(camera: Camera, sprite: Sprite, middle: tuple[float, float]) -> Stamp:
    """At a slant, edges are blurred. Half a pixel of overlap keeps the sky from showing through."""
    size = 1 + 1.2 / (sprite.width * camera.unit) if camera.angle % 90 else 1
    return camera.stamp(sprite, middle, 0, size, size)
