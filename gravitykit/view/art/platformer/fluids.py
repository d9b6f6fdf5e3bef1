"""Water and moving air: how they look, and when the player meets them."""

import math
from collections.abc import Callable, Iterator

from gravitykit.game.cells import Cell, centre_of
from gravitykit.game.force_pieces import FAN_REACH, blow, displaced
from gravitykit.game.level import BUILT_IN
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.game.terrain.flooding import is_liquid
from gravitykit.game.tile import Tile
from gravitykit.physics.vector import Vec
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.palette import ICE, INK, MIST, SLATE, SNOW, STEEL, faded
from gravitykit.view.art.platformer.props import colour_of, turned
from gravitykit.view.art.watching import player_of
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Stamp, sprite

WATER = "#2fa4f0"
THINGS = {each.name for each in BUILT_IN.values()} - {"water"}  # with looks of their own
STREAK_SPEED = 5  # m/s: much slower than the air, which the eye could not follow


def is_only_liquid(tile: Tile) -> bool:
    """Fuel that is given a density is still fuel, standing in water."""
    return is_liquid(tile) and tile.name not in THINGS


def meetings(game: Game, before: State, after: State) -> tuple[str, ...]:
    """What there is to hear in a step beyond its own events: "splash", "gust" and "let-go"."""
    found = []
    was_tied, is_tied = (any(rope.body == -1 for rope in each.ropes) for each in (before, after))
    if was_tied and not is_tied:
        found.append("let-go")
    if game._terrain.active_tiles(after.changed_tiles):
        for event, is_in in (("splash", displaced), ("gust", blow)):
            now, earlier = (is_in(player_of(game, state), state, game) for state in (after, before))
            if now and not earlier:
                found.append(event)
    return tuple(found)


def wind_stamps(
    camera: Camera, fan: Cell, tile_at: Callable[[Cell], Tile], clock: float
) -> Iterator[Stamp]:
    """Streaks over a fan, exactly as far up as it blows."""
    (x, y), speed = fan, tile_at(fan).speed
    if not speed or not camera.sees(centre_of(fan), FAN_REACH + 1):
        return
    reach = 0
    while reach < FAN_REACH:
        above = tile_at((x, y + reach + 1))
        if above.solid and not above.one_way:
            break
        reach += 1
        yield camera.stamp(_draught(camera.unit), centre_of((x, y + reach)))
    for number in range(reach):
        travelled = math.copysign(clock * STREAK_SPEED, speed) + number + x * 0.37
        place = Vec(
            x + 0.2 + 0.3 * ((number + x) % 3), y + 1.3 + travelled % reach * (1 - 0.6 / reach)
        )
        yield camera.stamp(_streak(camera.unit), place, 0 if speed > 0 else 180)


@sprite(1, 1)
def liquid(pen: Pen, name: str, has_surface: bool, bubbles: int) -> None:
    """It fills its cell to the very top, because that is where things float."""
    colour = WATER if name == "water" else colour_of(name)
    pen.box(-0.6, -0.6, 1.2, 1.2, faded(colour, 0.55))
    if has_surface:
        pen.box(-0.6, -0.6, 1.2, 0.3, faded(SNOW, 0.16))
        pen.box(-0.6, -0.6, 1.2, 0.16, faded(SNOW, 0.85))
        pen.arc(0.14 * bubbles - 0.25, -0.28, 0.16, faded(SNOW, 0.5), 0.04, 215, 325)
    for x, y, radius in [(0.2, 0.2, 0.07), (0.08, 0.02, 0.04)][: max(0, bubbles - 2)]:
        pen.arc(x, y, radius, faded(SNOW, 0.45), 0.025)


@sprite(1, 1)
def fan(pen: Pen, frame: int) -> None:
    """`frame` counts quarters of the turn from one blade to the next."""
    pen.box(-0.5, -0.5, 1, 1, INK, 0.1)
    pen.box(-0.46, -0.46, 0.92, 0.92, SLATE, 0.08)
    pen.circle(0, 0.06, 0.37, INK)
    blade = [(0, 0), (0.16, -0.13), (0.29, -0.1), (0.31, 0.04), (0.12, 0.04)]
    for number in range(3):
        corners = turned(blade, 120 * number + 30 * frame)
        pen.polygon([(x, y + 0.06) for x, y in corners], ICE, 0.02)
    pen.circle(0, 0.06, 0.07, SNOW)
    pen.box(-0.5, -0.5, 1, 0.15, MIST, 0.04)
    for x in (-0.3, -0.1, 0.1, 0.3):
        pen.line([(x, -0.47), (x, -0.4)], INK, 0.07)


@sprite(1, 1)
def _draught(pen: Pen) -> None:
    pen.box(-0.6, -0.6, 1.2, 1.2, faded(STEEL, 0.16))


@sprite(0.5, 0.8)
def _streak(pen: Pen) -> None:
    pen.line([(0, 0.28), (0, -0.1)], faded(SNOW, 0.35), 0.05)
    pen.line([(-0.11, -0.15), (0, -0.28), (0.11, -0.15)], faded(SNOW, 0.75), 0.055)
