"""Sprites for the things a player uses: fuel, switches, machines and the ship. The unit is a metre.

Each has a shape of its own, so that none is known by its colour alone.
"""

import math
import zlib

from gravitykit.view.art.lettering import write
from gravitykit.view.art.palette import (
    GOLD,
    ICE,
    INK,
    MINT,
    MIST,
    ORANGE,
    PANEL,
    PINK,
    RED,
    SLATE,
    SNOW,
    STEEL,
    VIOLET,
    faded,
)
from gravitykit.view.render.pen import Pen, Point, arc_points
from gravitykit.view.render.scene import sprite

ARROW = [
    (0.3, 0),
    (0.02, -0.26),
    (0.02, -0.1),
    (-0.27, -0.1),
    (-0.27, 0.1),
    (0.02, 0.1),
    (0.02, 0.26),
]
BOLT = [(0.05, -0.15), (-0.1, 0.04), (-0.01, 0.04), (-0.05, 0.19), (0.1, -0.01), (0.01, -0.01)]
BRIGHT = (MINT, GOLD, PINK, ICE, VIOLET, ORANGE)


def turned(points: list[Point], degrees: float, size: float = 1) -> list[Point]:
    """The points scaled, and turned counter-clockwise as seen."""
    cos, sin = size * math.cos(math.radians(degrees)), size * math.sin(math.radians(degrees))
    return [(x * cos + y * sin, y * cos - x * sin) for x, y in points]


def direction_colour(degrees: float) -> str:
    return (PINK, MINT, VIOLET, ICE)[round(degrees / 90) % 4]


def colour_of(name: str) -> str:
    """A bright colour for something that a student made up, the same every time."""
    return BRIGHT[zlib.crc32(name.encode()) % len(BRIGHT)]


@sprite(1.4, 1.4)
def fuel(pen: Pen, glowing: bool = True) -> None:
    if glowing:
        pen.glow(0, 0, 0.7, faded(GOLD, 0.85))
    pen.box(-0.13, -0.39, 0.26, 0.2, INK, 0.05)
    pen.box(-0.25, -0.3, 0.5, 0.66, INK, 0.13)
    pen.box(-0.09, -0.35, 0.18, 0.12, MIST, 0.03)
    pen.box(-0.21, -0.26, 0.42, 0.58, "#f59b23", 0.1)
    pen.box(-0.21, -0.26, 0.34, 0.53, GOLD, 0.1)
    pen.polygon(BOLT, "#7a3510", 0.012)
    pen.line([(-0.15, -0.1), (-0.15, -0.17), (-0.1, -0.2)], "#fff6d0", 0.04)


@sprite(1.4, 1.4)
def switch(pen: Pen, angle: float | None, seconds: float | None, live: bool) -> None:
    """Square if it lasts, a stopwatch if it is timed. With no angle, it turns gravity."""
    colour = STEEL if not live else GOLD if angle is None else direction_colour(angle)
    if live:
        pen.glow(0, 0, 0.7, faded(colour, 0.9))
    if seconds:
        pen.box(-0.11, -0.54, 0.22, 0.14, colour, 0.04)
        pen.circle(0, 0, 0.45, colour)
        pen.circle(0, 0, 0.38, PANEL)
    else:
        pen.box(-0.43, -0.43, 0.86, 0.86, colour, 0.18)
        pen.box(-0.37, -0.37, 0.74, 0.74, PANEL, 0.13)
    if angle is None:
        pen.arc(0, 0.02, 0.2, colour, 0.1, 190, 450)
        pen.polygon([(0, -0.31), (-0.19, -0.17), (0, -0.03)], colour, 0.01)
    else:
        pen.polygon(turned(ARROW, angle, 0.88), colour, 0.015)
    if seconds:
        pen.circle(0.36, 0.33, 0.23, INK)
        write(pen, f"{seconds:.2g}", 0.36, 0.33, 0.3, SNOW)
    if not live:
        pen.line([(-0.42, 0.42), (0.42, -0.42)], MIST, 0.07)


@sprite(1.4, 1.4)
def toggle(pen: Pen, on: bool) -> None:
    """Filled while the power is on, and hollow while it is off. It works either way."""
    colour = ORANGE
    pen.glow(0, 0, 0.7, faded(colour, 0.9 if on else 0.5))
    corners = [(math.cos(n * math.tau / 6), math.sin(n * math.tau / 6)) for n in range(6)]
    pen.polygon(turned(corners, 0, 0.44), colour, 0.04)
    pen.polygon(turned(corners, 0, 0.36), colour if on else PANEL, 0.04)
    pen.arc(0, 0.02, 0.2, INK if on else colour, 0.08, 130, 410)
    pen.line([(0, -0.24), (0, -0.02)], INK if on else colour, 0.08)


@sprite(1, 1)
def spring(pen: Pen, faces: tuple[int, ...]) -> None:
    """It launches off every open face, so each has a pad. `faces` are degrees from its top."""
    pen.box(-0.46, -0.42, 0.92, 0.9, faded(INK, 0.75), 0.08)
    coil = [(0.22 * (-1) ** turn, 0.3 - turn * 0.115) for turn in range(6)]
    pen.line(coil, STEEL, 0.09)
    for start in (0, 2, 4):
        pen.line(coil[start : start + 2], SNOW, 0.09)
    pen.box(-0.5, 0.32, 1, 0.18, SLATE, 0.05)
    for colour, depth in (("#1f9c78", 0.23), (MINT, 0.16)):
        for face in faces:
            edge = depth / 2 - 0.5
            pen.line(turned([(edge, edge), (-edge, edge)], face), colour, depth)


@sprite(1.5, 1.5)
def swirl(pen: Pen, colour: str) -> None:
    """A teleport, which is stamped spinning."""
    pen.glow(0, 0, 0.75, colour)
    pen.circle(0, 0, 0.42, "#1a1048")
    for start in (0, 120, 240):
        pen.arc(0, 0, 0.45, colour, 0.08, start, start + 85)
        pen.arc(0, 0, 0.32, faded(colour, 0.55), 0.05, start + 55, start + 125)


@sprite(1, 1)
def slide(pen: Pen, joins_left: bool, joins_right: bool, angle: float) -> None:
    """One cell of a moving platform, marked with the two ways that it goes."""
    left, right = -1 if joins_left else -0.5, 1 if joins_right else 0.5
    pen.box(left, -0.5, right - left, 1, MIST, 0.16)
    pen.box(left + 0.07, -0.38, right - left - 0.14, 0.8, "#5566a8", 0.1)
    pen.box(-0.34, -0.31, 0.68, 0.66, INK, 0.14)
    for way in (angle, angle + 180):
        corners = turned([(0.07, -0.15), (0.25, 0), (0.07, 0.15)], way)
        pen.polygon([(x, y + 0.02) for x, y in corners], GOLD, 0.015)


@sprite(1.4, 1.4)
def key(pen: Pen, glowing: bool = True) -> None:
    if glowing:
        pen.glow(0, 0, 0.7, faded(VIOLET, 0.95))
    teeth: list[list[Point]] = [[(0.38, 0), (0.38, 0.17)], [(0.2, 0), (0.2, 0.14)]]
    strokes: list[list[Point]] = [arc_points(-0.22, 0, 0.17), [(-0.05, 0), (0.4, 0)], *teeth]
    for colour, width, lift in ((INK, 0.21, 0), ("#f59b23", 0.13, 0), (GOLD, 0.09, 0.02)):
        for stroke in strokes:
            pen.line([(x, y - lift) for x, y in turned(stroke, -35)], colour, width)


@sprite(1, 1)
def lock(pen: Pen) -> None:
    pen.box(-0.5, -0.5, 1, 1, INK, 0.14)
    pen.box(-0.46, -0.46, 0.92, 0.92, VIOLET, 0.11)
    pen.box(-0.39, -0.37, 0.78, 0.78, "#6647c2", 0.08)
    pen.circle(0, 0, 0.32, "#f59b23")
    pen.circle(-0.015, -0.02, 0.28, GOLD)
    pen.circle(0, -0.07, 0.105, INK)
    pen.polygon([(0, -0.1), (0.08, 0.18), (-0.08, 0.18)], INK, 0.01)


@sprite(1.4, 1.4)
def flag(pen: Pen, raised: bool, wave: int = 0) -> None:
    """It hangs low until it is reached. `wave` is a quarter of a flutter."""
    if raised:
        pen.glow(0, -0.1, 0.6, faded(MINT, 0.8))
    top, length = (-0.52, 0.7) if raised else (-0.08, 0.52)
    upper, lower = [], []
    for along in (step / 8 for step in range(9)):
        middle = top + 0.21 + 0.07 * raised * along * math.sin(along * 6 - wave * math.tau / 4)
        upper.append((length * along - 0.2, middle - 0.21 * (1 - along)))
        lower.append((length * along - 0.2, middle + 0.21 * (1 - along)))
    pen.polygon(upper + lower[::-1], INK, 0.045)
    pen.polygon(upper + lower[::-1], MINT if raised else ORANGE, 0.01)
    pen.line([(-0.22, -0.55), (-0.22, 0.45)], INK, 0.14)
    pen.line([(-0.22, -0.55), (-0.22, 0.45)], SNOW, 0.07)
    pen.circle(-0.22, -0.59, 0.075, GOLD)
    pen.box(-0.39, 0.38, 0.34, 0.12, STEEL, 0.05)


@sprite(1.4, 1.4)
def hook(pen: Pen) -> None:
    """A rope is tied at its centre, in the crook."""
    stroke = [(0, -0.44), (0, -0.26), *arc_points(0, -0.02, 0.22, 80, -170)]
    pen.glow(0, 0, 0.6, faded(ORANGE, 0.5))
    pen.box(-0.27, -0.54, 0.54, 0.19, INK, 0.06)
    pen.line(stroke, INK, 0.2)
    pen.line(stroke, ORANGE, 0.12)
    pen.box(-0.23, -0.5, 0.46, 0.11, MIST, 0.04)


@sprite(1.6, 1.6)
def halo(pen: Pen) -> None:
    """Round a hook that is in reach."""
    for start in range(15, 360, 90):
        pen.arc(0, 0, 0.66, GOLD, 0.07, start, start + 60)


@sprite(1.4, 1.4)
def invention(pen: Pen, name: str, solid: bool) -> None:
    """A tile that a student made up: a crate or an orb, marked with its initial."""
    colour = colour_of(name)
    if solid:
        pen.box(-0.5, -0.5, 1, 1, INK, 0.14)
        pen.box(-0.46, -0.46, 0.92, 0.92, colour, 0.11)
        pen.box(-0.34, -0.34, 0.68, 0.68, faded(INK, 0.65), 0.06)
    else:
        pen.glow(0, 0, 0.7, colour)
        pen.polygon(turned([(1, 0), (0, 1), (-1, 0), (0, -1)], 0, 0.4), colour, 0.08)
        pen.polygon(turned([(1, 0), (0, 1), (-1, 0), (0, -1)], 0, 0.33), PANEL, 0.06)
    write(pen, name[:1], 0, 0, 0.38, SNOW)


@sprite(2.4, 2.4)
def ship(pen: Pen, ready: bool) -> None:
    """Its feet are 1 m below its centre. The hatch is padlocked until it is `ready`."""
    if ready:
        pen.glow(0, 0.2, 1.0, faded(GOLD, 0.8))
    heights = [-1.1 + step * 0.1 for step in range(20)]
    side = [(0.47 * math.sin(((y + 1.1) / 2.55) ** 0.72 * math.pi), y) for y in heights]
    hull = side + [(-x, y) for x, y in reversed(side)]
    for way in (-1, 1):
        fin = [(way * x, y) for x, y in ((0.35, 0.1), (0.66, 0.48), (0.68, 0.96), (0.3, 0.68))]
        pen.polygon(fin, INK, 0.05)
        pen.polygon(fin, ORANGE if way < 0 else "#d9622b", 0.01)
    pen.polygon([(-0.17, 0.75), (0.17, 0.75), (0.23, 0.92), (-0.23, 0.92)], SLATE, 0.02)
    pen.polygon(hull, INK, 0.045)
    pen.polygon(hull, "#aebde6")
    pen.polygon([(min(x, x * 0.5), y) for x, y in hull], SNOW)
    nose = [(x, y) for x, y in hull if y < -0.65]
    pen.polygon(nose, "#d9622b")
    pen.polygon([(min(x, x * 0.5), y) for x, y in nose], ORANGE)
    pen.circle(0, -0.3, 0.21, SLATE)
    pen.circle(0, -0.3, 0.15, ICE if ready else PANEL)
    pen.circle(-0.05, -0.35, 0.04, SNOW)
    pen.box(-0.23, 0.06, 0.46, 0.66, INK, 0.16)
    pen.box(-0.19, 0.1, 0.38, 0.58, GOLD if ready else SLATE, 0.13)
    if ready:
        pen.box(-0.12, 0.18, 0.24, 0.5, "#fff6d0", 0.1)
    else:
        pen.line([(0.07, 0.38), *arc_points(0, 0.3, 0.07, 0, 180), (-0.07, 0.38)], SNOW, 0.04)
        pen.box(-0.12, 0.36, 0.24, 0.19, SNOW, 0.03)


@sprite(0.8, 1.4)
def flame(pen: Pen) -> None:
    for colour, size in ((RED, 1), (ORANGE, 0.8), ("#fff6d0", 0.5)):
        cap = arc_points(0, -0.4, 0.27 * size, -20, 200)
        pen.polygon([*cap, (0, -0.4 + 1.05 * size)], colour)


@sprite(1, 1)
def pointer(pen: Pen, colour: str) -> None:
    """A fat arrow that points right."""
    pen.polygon(turned(ARROW, 0, 1.4), faded(INK, 0.8), 0.05)
    pen.polygon(turned(ARROW, 0, 1.4), colour, 0.01)


@sprite(1.8, 1.8)
def countdown(pen: Pen, degrees: int) -> None:
    pen.arc(0, 0, 0.76, faded(INK, 0.55), 0.17)
    pen.arc(0, 0, 0.76, GOLD, 0.1, 90 - degrees, 90)
