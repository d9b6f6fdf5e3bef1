"""Pictures of the game at rest, for menus and the editor."""

import math

from gravitykit.game.bodies import Body
from gravitykit.game.cells import centre_of
from gravitykit.game.gravity import find_down
from gravitykit.game.level import BUILT_IN, Level
from gravitykit.game.stages import Stages
from gravitykit.game.state import Player, State
from gravitykit.game.terrain.map_shapes import cells_with
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.lettering import heading
from gravitykit.view.art.palette import GOLD
from gravitykit.view.art.platformer import astronaut
from gravitykit.view.art.platformer.scenery import Scenery
from gravitykit.view.art.platformer.sky import sky, snowfall, weather_of
from gravitykit.view.render.scene import HEIGHT, WIDTH, Scene, Stamp

TITLE_MAP = """
    ....................
    ....................
    ....................
    ....................
    ....................
    ....................
    .*.................*
    ###...............~~
    ####..P.......E..###
    ########XX##########
    ####################
"""
MOST_IN_VIEW = 160, 90  # cells: on a larger level, a poster shows the part round the start


def level_stamps(level: Level, camera: Camera, seconds: float = 0) -> list[Stamp]:
    """The level before play begins, without the sky. `seconds` animates it."""
    down = Vec.from_angle(270 if (angle := level.physics.get("down")) is None else angle)
    scenery = Scenery(level)
    state = State(Player(level.start, ZERO), down, down, down, bodies=_waiting(level, down))
    stamps, exits = scenery.stamps(camera, state, seconds)
    for exit in exits:
        stamps += scenery.ship(camera, exit, ready=not level.fuel)
    figure = astronaut.astronaut(camera.unit, astronaut.STAND)
    return [*stamps, camera.stamp(figure, level.start + down * 0.1, down.angle() + 90)]


def _waiting(level: Level, level_down: Vec) -> tuple[Body, ...]:
    """The actors, each standing in its own cell. A half-made level has no game to start."""
    bodies = []
    for character, actor in level.actors.items():
        for middle in map(centre_of, cells_with(level.rows, character)):
            down, _ = find_down(middle, level_down, None, level_down, level, Stages())
            bodies.append(Body(actor, 0, middle + down * (0.5 - actor.radius), ZERO, down))
    return tuple(bodies)


def level_scene(level: Level, width: int = WIDTH, height: int = HEIGHT) -> Scene:
    """The whole level against the sky."""
    camera = Camera.fitting(level, width, height)
    if level.width > MOST_IN_VIEW[0] * 2 or level.height > MOST_IN_VIEW[1] * 2:
        camera = Camera(level.start, max(1, width // MOST_IN_VIEW[0]), 0, width, height)
    zoom = max(width / WIDTH, height / HEIGHT)
    backdrop = [
        Stamp(sprite._replace(unit=zoom), width / 2 + (x - WIDTH / 2) * zoom, y * zoom)
        for sprite, x, y, *_ in sky(weather=weather_of(level))
    ]
    return Scene((*backdrop, *level_stamps(level, camera)), width=width, height=height)


def tile_icon(character: str, size: int = 32) -> Scene:
    """One built-in tile on a square of plain sky."""
    # The tile is shown in a little level, of which only its own cell is in the picture.
    twin = character if BUILT_IN[character].name == "teleport" else "."
    start = "." if character == "P" else "P"
    floor = "#" if character == "X" else "."
    level = Level((f"...{character}...{twin}{start}", f"...{floor}....."))
    zoom, lift = (0.46, 0.48) if character == "E" else (0.8, 0)
    camera = Camera(Vec(3.5, 1.5 + lift), int(size * zoom), 0, size, size)
    return Scene(tuple(level_stamps(level, camera)), "#2b2c6e", size, size)


def title_scene(seconds: float = 0) -> Scene:
    """The astronaut and the ship, under the game's name."""
    camera = Camera(Vec(10, 6.1), 32)
    y = 78 + 3 * math.sin(seconds * 1.5)
    name = Stamp(heading("Gravitykit", 46), WIDTH / 2, y)
    motto = Stamp(heading("Which way is down?", 12, GOLD), WIDTH / 2, y + 46)
    return Scene(
        (
            *sky(seconds * 30),
            *snowfall(seconds),
            *level_stamps(Level.parse(TITLE_MAP), camera, seconds),
            name,
            motto,
        )
    )
