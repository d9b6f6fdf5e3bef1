"""What a physicist asks to see on top of the game: arrows and a strobe trail."""

import math
from collections.abc import Sequence

from gravitykit.game.bodies import Body
from gravitykit.game.state import State
from gravitykit.physics.vector import Vec
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.hud import panel
from gravitykit.view.art.lettering import counter, text
from gravitykit.view.art.palette import GOLD, INK, MINT, SNOW, faded
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Sprite, Stamp, sprite

FLASH_TICKS = 6  # ten flashes a second
FLASHES = 20
VELOCITY_SCALE, GRAVITY_SCALE = 0.25, 0.06  # metres of arrow for 1 m/s and for 1 m/s²
LONGEST_ARROW = 6  # m


def strobe(camera: Camera, trail: Sequence[State], body: Body) -> list[Stamp]:
    """The ball that the physics sees, at equal steps of time: wider gaps mean more speed."""
    # Picked by the game's clock, so that each flash stays where it was made.
    recent = list(trail)[-FLASH_TICKS * FLASHES :]
    lit = [each for each in recent if round(each.time * 60) % FLASH_TICKS == 0]
    if body.number == -1:
        places = [each.player.position for each in lit]
    else:
        places = [it.position for each in lit for it in each.bodies if it.number == body.number]
    flash = _flash(camera.unit * min(body.actor.radius / 0.4, 8))
    return [
        Stamp(flash, *camera.to_screen(place), alpha=1 - 0.2 * ((len(places) - n) // 6))
        for n, place in enumerate(places[-FLASHES:])
    ]


def arrows(camera: Camera, body: Body, gravity: float) -> list[Stamp]:
    """Velocity (solid, v) and gravity (dotted, g), each to scale, with their sizes."""
    pull = body.down * (gravity * body.actor.gravity)
    return [
        *_lettered(camera, body.position, pull * GRAVITY_SCALE, "g", GOLD),
        *_lettered(camera, body.position, body.velocity * VELOCITY_SCALE, "v", MINT),
        Stamp(panel(104, 36), 57, 46, alpha=0.85),
        *_reading("v", body.velocity.length(), "m/s", MINT, 38),
        *_reading("g", pull.length(), "m/s²", GOLD, 53),
    ]


def _reading(symbol: str, value: float, units: str, colour: str, y: float) -> list[Stamp]:
    return [
        Stamp(text(symbol, 11, colour, bold=True), 18, y),
        *counter(f"{value:.1f}" if value < 999 else f"{value:.0f}", 28, y, 10),
        Stamp(text(units, 10), 89, y),
    ]


def _lettered(camera: Camera, start: Vec, line: Vec, symbol: str, colour: str) -> list[Stamp]:
    length, way = min(line.length(), LONGEST_ARROW), line.unit()
    if length < 0.03:
        return []
    label = Stamp(_label(1, symbol, colour), *camera.to_screen(start + way * (length + 0.4)))
    return [*arrow(camera, start, way * length, colour, dotted=symbol == "g"), label]


def arrow(camera: Camera, start: Vec, line: Vec, colour: str, dotted: bool = False) -> list[Stamp]:
    """A shaft and a head, which reach from `start` to `start + line` (m)."""
    length, way, unit = line.length(), line.unit(), camera.unit
    head = min(length, 0.4)
    # Shafts come in whole metres, and are squeezed to the length wanted.
    shaft, metres = length - head, math.ceil(length)
    body = Sprite(_draw_shaft, metres, 0.4, unit, (metres, colour, dotted))
    return [
        camera.stamp(body, start + way * (shaft / 2), way.angle(), shaft / metres),
        camera.stamp(
            _head(unit, colour), start + way * (length - head / 2), way.angle(), head / 0.4
        ),
    ]


def _draw_shaft(pen: Pen, length: int, colour: str, dotted: bool) -> None:
    dashes = [(n / 3, 0.22) for n in range(length * 3)] if dotted else [(0, length)]
    for start, span in dashes:
        pen.box(start - length / 2, -0.09, span, 0.18, faded(INK, 0.8))
        pen.box(start - length / 2, -0.055, span, 0.11, colour)


@sprite(0.6, 0.6)
def _head(pen: Pen, colour: str) -> None:
    corners = [(0.2, 0), (-0.2, -0.2), (-0.2, 0.2)]
    pen.polygon(corners, faded(INK, 0.8), 0.04)
    pen.polygon(corners, colour)


@sprite(16, 16)
def _label(pen: Pen, symbol: str, colour: str) -> None:
    pen.circle(0, 0, 7.5, faded(INK, 0.8))
    pen.stamp(text(symbol, 11, colour, bold=True), 0, -1)


@sprite(1, 1)
def _flash(pen: Pen) -> None:
    pen.circle(0, 0, 0.4, faded(SNOW, 0.14))
    pen.arc(0, 0, 0.38, faded(SNOW, 0.7), 0.04)
    pen.circle(0, 0, 0.06, SNOW)
