"""Lesson 7's `draw`. Any art and any camera will do, if each thing is where it should be.

A tile is found by drawing the level with it and without it, and seeing what changes.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.outlines import Outline, around, outlines
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.sketch import Sketch
from gravitykit.game.cells import Cell, cell_of, centre_of
from gravitykit.physics.vector import ZERO, Vec

from .lesson07 import Tiles

METRE = 40  # pixels
NEAR = 12  # pixels: how far off a shape may be, since art need not be symmetrical
SPECK = 8  # pixels: anything smaller may be a twinkling star
NAMES = {"*": "fuel", "X": "spikes", "E": "ship"}


@dataclass(frozen=True)
class Painter:
    """A plain but right drawing. Change one thing to get a wrong one."""

    kinds: str = "#*XE"
    camera: Function = lambda x: max(0, x - 8)
    row: Function = lambda y: 360 - METRE * y
    scale: float = METRE
    tile_top: float = 1  # m above its y
    player: float = 15  # pixels of radius
    sky_last: bool = False

    def draw(self, canvas: Any, state: Any) -> None:
        position, _, tiles, _ = state
        camera = self.camera(position.x)
        for (x, y), mark in tiles.items():
            if mark in self.kinds:
                canvas.fill_rect(self.scale * (x - camera), self.row(y + self.tile_top), METRE)
        canvas.fill_circle(self.scale * (position.x - camera), self.row(position.y), self.player)
        if self.sky_last:
            canvas.fill_rect(0, 0, 640, 360)


def wrong(name: str, hint: str, **changes: Any) -> Mistake:
    return Mistake(name, Painter(**changes).draw, hint)


NO_GROUND = wrong("no ground", 'Paint each `"#"`, inside a loop over `tiles.items()`.', kinds="")
COVERED = wrong("painted over", "Paint from the back to the front: the sky first.", sky_last=True)
UPSIDE_DOWN = wrong(
    "did not flip y", "On a canvas, y counts down. `to_screen` sees to that.", row=lambda y: 40 * y
)
SCALE = wrong(
    "wrong scale", "A tile is 40 pixels square. `to_screen` turns its metres into pixels.", scale=30
)
CORNER = wrong(
    "tiles one row too low",
    "`(x, y)` is a tile's bottom-left corner, but `fill_rect` wants the top-left one.",
    tile_top=0,
)
NO_PLAYER = wrong(
    "player missing or misplaced",
    "Paint a shape about 30 pixels wide, with its centre at `position`. "
    "The player needs the same camera as the tiles.",
    player=0,
)
NO_PROP = wrong(
    "props missing or misplaced",
    "Give every tile that is not ground to `paint_prop`, with its top-left corner.",
    kinds="#",
)
NO_CAMERA = wrong(
    "the camera does not follow",
    "`camera` is the x of the screen's left edge, in metres. It must depend on the player's x.",
    camera=lambda x: 0,
)


def picture(draw: Function, position: Vec, tiles: Tiles) -> list[Outline]:
    canvas = Sketch()
    behind = {(-20, 0): "P", (-21, 0): "*", (-22, 0): "E", (-23, 0): "#"}
    draw(canvas, (position, ZERO, behind | tiles | {(99, 0): "#"}, 0.0))
    return [shape for shape in outlines(canvas.calls) if shape.size >= SPECK]


def square(centre: Vec, size: float) -> Outline:
    return around([centre - Vec(size, size) / 2, centre + Vec(size, size) / 2])


def draw_outlines(shapes: list[tuple[str, Outline]], *_: Any) -> Picture:
    """Some named shapes, on the canvas."""
    canvas = Picture("pixels", down=True).box((320, 180), (640, 360))
    for name, (left, top, right, bottom) in shapes:
        canvas = canvas.area([(left, top), (right, top), (right, bottom), (left, bottom)], name)
    return canvas


def judge(draw: Function, position: Vec, cell: Cell) -> tuple[Any, ...] | None:
    """Draw a player with one tile nearby, and see where the two end up."""
    empty = picture(draw, position, {})

    def added(cell: Cell, mark: str) -> list[Outline]:
        return list(Counter(picture(draw, position, {cell: mark})) - Counter(empty))

    def place_of(cell: Cell) -> Outline | None:
        corners = [corner for shape in added(cell, "#") for corner in (shape[:2], shape[2:])]
        return around(corners) if corners else None

    with_player = f"With the player at x = {position.x} m,"
    tile, other = place_of(cell), place_of((cell[0] + 1, cell[1] + 1))
    if not tile or not other:
        if position.x > 16:
            return f"{with_player} the ground nearby was not painted.", NO_CAMERA
        return "The ground was not painted.", NO_GROUND
    shapes = picture(draw, position, {cell: "#"})
    after = shapes[next((n for n, shape in enumerate(shapes) if shape not in empty), 0) :]
    if Outline(0, 0, 640, 360) in after:
        return "Something covered the whole picture after the ground was painted.", COVERED
    step = Vec(*other.centre) - Vec(*tile.centre)
    ground, higher = [("a tile", tile)], "1 m up and right"
    above = square(Vec(*tile.centre) + Vec(METRE, -METRE), METRE)
    both_ways = [*ground, (higher, other)], [*ground, (higher, above)]
    if math.dist(step, (METRE, METRE)) <= 2:
        return "A higher tile was painted lower down.", UPSIDE_DOWN, *both_ways
    if math.dist(step, (METRE, -METRE)) > 2 or abs(tile.size - METRE) > NEAR:
        seen = f"Tiles were {tile.size:g} pixels wide, and {step.x:g} pixels apart."
        return seen, SCALE, *both_ways

    offset = (position - centre_of(cell)) * METRE
    due = Vec(*tile.centre) + Vec(offset.x, -offset.y)
    players = [shape.centre for shape in empty if 14 <= shape.size <= 70]
    player = [("player", square(due, 30))]
    if not any(math.dist(centre, due) <= NEAR for centre in players):
        if any(math.dist(centre, due - Vec(0, METRE)) <= NEAR for centre in players):
            player = [("player", square(due - Vec(0, METRE), 30))]
            raised = ("a tile", square(Vec(*tile.centre) - Vec(0, METRE), METRE))
            seen = "The ground was painted 1 m too low, compared with the player."
            return seen, CORNER, ground + player, [raised, *player]
        seen = f"{with_player} no player was painted round pixel ({due.x:.0f}, {due.y:.0f})."
        return (seen, NO_PLAYER, ground, ground + player) if 0 < due.x < 640 else (seen, NO_CAMERA)
    if not (0 < due.x < 640 and 0 < due.y < 360):
        middle = [("player, for example", square(Vec(320, 180), 30))]
        return f"{with_player} the player was off the screen.", NO_CAMERA, player, middle
    for mark in "*XE":
        if not any(math.dist(s.centre, tile.centre) < 0.6 * METRE for s in added(cell, mark)):
            seen = f"The {NAMES[mark]} ({mark}) did not appear in the right cell."
            painted = [(NAMES[mark], shape) for shape in added(cell, mark)[:1]]
            return seen, NO_PROP, player + painted, [*player, (NAMES[mark], tile)]
    # Lines that run only later in a game must not stop it: in a fall, and once it is won.
    won = {(0, 0): "P", (1, 0): "#", cell_of(position): "E"}
    for velocity, tiles in [(Vec(-7, -20), won | {(2, 0): "*"}), (Vec(7, 9), won)]:
        draw(Sketch(), (position, velocity, tiles, 61.25))
    return None


EXERCISES = [
    Exercise(
        "own-drawing",
        Painter().draw,
        [(Vec(3.5, 2.5), (5, 1)), (Vec(12.25, 5), (10, 3)), (Vec(45.5, 1.5), (47, 2))],
        judge=judge,
        picture=draw_outlines,
        mistakes=[NO_GROUND, COVERED, UPSIDE_DOWN, SCALE, CORNER, NO_PLAYER, NO_PROP, NO_CAMERA],
        success="Everything is in its place, and the camera keeps up.",
    )
]
