"""One description of a picture: a list of sprites, each stamped somewhere.

The live canvas (`screen.py`) and the PNG and GIF (`pictures.py`) only know how to stamp,
so they cannot disagree about what the game looks like.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

WIDTH, HEIGHT = 640, 360


class Sprite(NamedTuple):
    """The recipe for a small picture. Equal recipes are painted once and then reused."""

    draw: Callable[..., None]  # called as draw(pen, *details)
    width: float  # in the pen's units
    height: float
    unit: float = 1  # pixels to one of the pen's units
    details: tuple[Any, ...] = ()  # hashable

    def pixels(self, scale: float) -> tuple[int, int]:
        """Width and height as painted, at `scale` real pixels to a pixel of the scene."""
        density = self.unit * scale
        return max(1, round(self.width * density)), max(1, round(self.height * density))


def sprite(width: float, height: float) -> Callable[[Callable[..., None]], Callable[..., Sprite]]:
    """Turn `draw(pen, *details)` into `draw(unit, *details)`, which returns a Sprite."""

    def decorate(draw: Callable[..., None]) -> Callable[..., Sprite]:
        return lru_cache(64)(lambda unit, *details: Sprite(draw, width, height, unit, details))

    return decorate


class Stamp(NamedTuple):
    """A sprite, stretched and then turned, with its centre (x, y) pixels from the top left."""

    sprite: Sprite
    x: float
    y: float
    angle: float = 0  # degrees, counter-clockwise as seen
    scale_x: float = 1  # negative mirrors it
    scale_y: float = 1
    alpha: float = 1

    @property
    def plain(self) -> bool:
        """Neither turned nor stretched, so it can be copied pixel for pixel."""
        return self.angle == 0 and self.scale_x == 1 and self.scale_y == 1

    @property
    def visible(self) -> bool:
        return self.alpha > 0.01 and abs(self.scale_x * self.scale_y) > 1e-4

    def corner(self, scale: float, width: int, height: int) -> tuple[int, int]:
        """The top left of a plain stamp, on a whole real pixel so that it stays sharp."""
        # Just over a half, so that neighbours which lie on half pixels all round the same way.
        return (
            math.floor(self.x * scale - width / 2 + 0.501),
            math.floor(self.y * scale - height / 2 + 0.501),
        )

    def matrix(self, scale: float, width: int, height: int) -> tuple[float, ...]:
        """(a, b, c, d, e, f): the sprite's pixel (u, v) lands on (au + cv + e, bu + dv + f).

        `width` and `height`, here and in `corner`, are the painted sprite's.
        """
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        a, b = cos * self.scale_x, -sin * self.scale_x
        c, d = sin * self.scale_y, cos * self.scale_y
        e = self.x * scale - (a * width + c * height) / 2
        f = self.y * scale - (b * width + d * height) / 2
        if self.angle % 90 == 0 and abs(self.scale_x) == self.scale_y == 1:
            e, f = math.floor(e + 0.501), math.floor(f + 0.501)  # as sharp as a plain stamp
        return a, b, c, d, e, f


@dataclass(frozen=True)
class Scene:
    """A whole picture: its stamps, from the back to the front."""

    stamps: tuple[Stamp, ...] = ()
    background: str = "#0b1030"
    width: int = WIDTH
    height: int = HEIGHT
    # Where a place in the level (m) is in the picture (pixels), if the picture is of a level.
    to_pixels: Callable[[Any], tuple[float, float]] | None = field(default=None, compare=False)
    # Not in the picture, but it may be soon. A live screen gets its sprite ready.
    coming: Stamp | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Options:
    """What the person playing has asked to see."""

    arrows: bool = False
    forces: bool = False
    trail: bool = False
    zones: bool = False
    watch: str | None = None  # the name of an actor to follow, in place of the player
    turning_camera: bool = False
    reduced_motion: bool = False
    touch: bool = False  # on a phone or a tablet
    title: str = ""  # for a title screen: the game's name, and any more lines under it
    background: Callable[..., list[Stamp]] | None = None  # see art/own_background.py
    player: str | None = None  # a picture's file or a pixel map, in place of the astronaut
    hud: Callable[[Any], object] | None = None  # gives a line of words for a state
