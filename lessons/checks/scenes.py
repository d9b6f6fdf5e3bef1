"""Pictures that several lessons' checks share."""

from collections.abc import Callable

from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.physics.vector import ZERO, Vec

HEIGHTS = Picture.graph("time (s)", "height (m)")
DIRECTIONS = Picture("").circle(ZERO, 1)  # A unit vector ends on this circle.


def sampled(function: Callable[[float], float], end: float, start: float = 0) -> list[Vec]:
    """Points on the graph of a function."""
    xs = [start + (end - start) * step / 60 for step in range(61)]
    return [Vec(x, function(x)) for x in xs]


def flight(speed: float, gravity: float, seconds: float, height: float = 0) -> list[Vec]:
    """(time, height) of something thrown up at `speed` (m/s) from `height` (m)."""
    return sampled(lambda t: height + speed * t - gravity * t * t / 2, seconds)


def hop(speed: float, gravity: float) -> list[Vec]:
    """A flight from the ground, until it is back there."""
    return flight(speed, gravity, 2 * speed / gravity)


def level_line(height: float, end: float) -> list[Vec]:
    return [Vec(0, height), Vec(end, height)]


def top_of_hop(height: float, speed: float, gravity: float) -> Picture:
    """The flight as it really goes, and where an answer puts its top."""
    return HEIGHTS.path(hop(speed, gravity)).point((speed / gravity, height), "top")


def before_and_after(before: Vec, after: Vec, normal: Vec | None = None) -> Picture:
    """Two velocities (m/s). If there is a surface, `before` arrives at it and `after` leaves."""
    if normal is None:
        return Picture("m/s").arrow(before, "before").arrow(after, "after")
    scene = Picture("m/s").surface(ZERO, normal, max(before.length(), 4))
    return scene.arrow(before, "before", start=-before).arrow(after, "after")
