"""Slides: platforms that go to and fro. Where one is depends only on the time."""

import math
from typing import NamedTuple

from ...physics.collisions import Solid
from ...physics.shapes import Box
from ...physics.vector import Vec
from ..tile import Tile


class Slide(NamedTuple):
    box: Box  # where it starts
    tile: Tile
    heading: Vec  # the unit vector it sets off along
    behind: int  # m of free track each way
    ahead: int

    @property
    def track(self) -> Box:
        """All the space that it sweeps."""
        first, last = self.box_at(-self.behind), self.box_at(self.ahead)
        width, height = abs(last.left - first.left), abs(last.bottom - first.bottom)
        left, bottom = min(first.left, last.left), min(first.bottom, last.bottom)
        return Box(left, bottom, self.box.width + width, self.box.height + height)

    def box_at(self, distance: float) -> Box:
        box, (x, y) = self.box, self.heading
        return Box(box.left + x * distance, box.bottom + y * distance, box.width, box.height)

    def at(self, time: float) -> tuple[Solid, float]:
        """The platform at `time` (s), and the seconds left until it turns round."""
        track, speed = self.behind + self.ahead, self.tile.speed
        if track == 0 or speed == 0:
            return Solid(self.box, self.tile), math.inf
        travelled = self.behind + speed * time
        lap = math.floor(travelled / track + 1e-12)  # rounding must not leave a sliver of a lap
        along = travelled - lap * track
        place, velocity = (track - along, -speed) if lap % 2 else (along, speed)
        solid = Solid(self.box_at(place - self.behind), self.tile, self.heading * velocity)
        return solid, (track - along) / speed


def is_slide(tile: Tile) -> bool:
    """The name alone is only a look: a slide also has somewhere to go."""
    return tile.name == "slide" and (tile.speed > 0 or tile.angle is not None)
