"""Bursts of particles. Where each one is follows from the time alone, so nothing is stepped."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from gravitykit.physics.vector import Vec
from gravitykit.view.art.palette import GOLD, ICE, MIST, ORANGE, SNOW, faded
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Stamp, sprite
from gravitykit.view.render.tweens import ease_out, lerp


@sprite(1, 1)
def puff(pen: Pen, colour: str) -> None:
    pen.circle(0, 0, 0.45, colour)


@sprite(1, 1)
def spark(pen: Pen, colour: str) -> None:
    pen.glow(0, 0, 0.5, colour)
    star = [(0, -0.48), (0.1, -0.1), (0.48, 0), (0.1, 0.1)]
    pen.polygon(star + [(-x, -y) for x, y in star], colour)


@sprite(3, 3)
def ring(pen: Pen, colour: str) -> None:
    pen.circle(0, 0, 1.4, faded(colour, 0.15))
    pen.arc(0, 0, 1.4, colour, 0.1)


class Style(NamedTuple):
    particles: int
    seconds: float
    reach: float  # metres; negative draws the particles in
    size: float  # metres
    spread: float  # degrees
    colours: tuple[str, ...]
    sharp: bool  # sparks and a shock wave, or only soft puffs


STYLES = {
    "dust": Style(5, 0.35, 0.7, 0.32, 170, (SNOW,), sharp=False),
    "spray": Style(10, 0.5, 1.5, 0.26, 100, (ICE, SNOW), sharp=False),
    "puff": Style(6, 0.4, 0.8, 0.5, 360, (SNOW, MIST), sharp=False),
    "smoke": Style(9, 0.9, 2.0, 0.8, 190, (SNOW, MIST), sharp=False),
    "sparkle": Style(7, 0.45, 1.1, 0.55, 360, (GOLD, SNOW), sharp=True),
    "explosion": Style(22, 0.8, 3.2, 0.55, 360, (ORANGE, GOLD, SNOW), sharp=True),
    "implosion": Style(12, 0.45, -1.9, 0.6, 360, (ICE, SNOW), sharp=True),
}


class Burst(NamedTuple):
    kind: str  # a key of STYLES
    position: Vec  # metres
    started: float  # seconds
    direction: float = 90  # degrees
    colour: str | None = None

    def over(self, now: float) -> bool:
        return now >= self.started + STYLES[self.kind].seconds

    def stamps(
        self, now: float, to_screen: Callable[[Vec], tuple[float, float]], unit: float
    ) -> list[Stamp]:
        """The burst at the time `now`, with `unit` pixels to a metre."""
        if now < self.started or self.over(now):
            return []
        style = STYLES[self.kind]
        age = (now - self.started) / style.seconds
        out = ease_out(age if style.reach > 0 else 1 - age) * abs(style.reach)
        colours = (self.colour, SNOW) if self.colour else style.colours
        stamps = []
        if style.sharp:
            x, y = to_screen(self.position)
            stamps.append(
                Stamp(ring(unit, colours[0]), x, y, 0, out / 1.6, out / 1.6, (1 - age) ** 2)
            )
        for number, (turn, speed) in enumerate(_scatter(style.particles)):
            heading = math.radians(self.direction + turn * style.spread)
            x, y = to_screen(
                self.position + Vec(math.cos(heading), math.sin(heading)) * (out * speed)
            )
            shape = spark if style.sharp and (number % 2 or style.particles < 20) else puff
            size = style.size * lerp(1.3, 0.7, speed) * (1 - age**2)
            stamps.append(Stamp(shape(unit, colours[number % len(colours)]), x, y, 0, size, size))
        return stamps


@lru_cache
def _scatter(count: int) -> list[tuple[float, float]]:
    """For each particle, its place in the spread (-½ to ½) and its share of the full speed."""
    chance = random.Random(count)
    return [((n + chance.random()) / count - 0.5, chance.uniform(0.4, 1)) for n in range(count)]
