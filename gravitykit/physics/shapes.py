"""Shapes, in metres. All can say what they contain. Boxes, circles and polygons can be solid too.

A solid says, of the part of it that is nearest to a point (x, y):
`offset`, the way from there to the point; `distance`; `bend`, how sharply (1/m) a path through the
point must curve to follow it; and, where it is flat, `flat_ahead`: how far (m) it goes on.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .vector import Vec


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    bottom: float
    width: float
    height: float

    def contains(self, point: Vec) -> bool:
        # Two edges are left out, so that boxes which touch share no point.
        return 0 <= point.x - self.left < self.width and 0 <= point.y - self.bottom < self.height

    def offset(self, x: float, y: float) -> tuple[float, float]:
        x -= self.left
        y -= self.bottom
        return (
            x if x < 0 else x - self.width if x > self.width else 0.0,
            y if y < 0 else y - self.height if y > self.height else 0.0,
        )

    def distance(self, x: float, y: float) -> float:
        x, y = self.offset(x, y)
        return math.hypot(x, y)

    def bend(self, x: float, y: float) -> float:
        x, y = self.offset(x, y)
        return 1 / math.hypot(x, y) if x and y else 0.0

    def flat_ahead(self, x: float, y: float, way: Vec) -> float:
        corner_x = self.left + self.width * (way.x > 0)
        corner_y = self.bottom + self.height * (way.y > 0)
        return (corner_x - x) * way.x + (corner_y - y) * way.y


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float

    def contains(self, point: Vec) -> bool:
        return math.hypot(point.x - self.x, point.y - self.y) <= self.radius

    def offset(self, x: float, y: float) -> tuple[float, float]:
        return x - self.x, y - self.y  # from the centre, which is the same direction

    def distance(self, x: float, y: float) -> float:
        return math.hypot(x - self.x, y - self.y) - self.radius

    def bend(self, x: float, y: float) -> float:
        return 1 / (math.hypot(x - self.x, y - self.y) or math.inf)

    def flat_ahead(self, x: float, y: float, way: Vec) -> float:
        return 0.0


@dataclass(frozen=True, slots=True)
class Ring:
    x: float
    y: float
    inner_radius: float
    outer_radius: float

    def contains(self, point: Vec) -> bool:
        return self.inner_radius <= math.dist(point, (self.x, self.y)) <= self.outer_radius


@dataclass(frozen=True, slots=True)
class Sector:
    """A slice of a circle, counter-clockwise from one angle to the other, in degrees."""

    x: float
    y: float
    radius: float
    start_angle: float
    end_angle: float

    @property
    def sweep(self) -> float:
        return (self.end_angle - self.start_angle) % 360 or 360

    def contains(self, point: Vec) -> bool:
        x, y = point.x - self.x, point.y - self.y
        is_near = math.hypot(x, y) <= self.radius
        return is_near and (Vec(x, y).angle() - self.start_angle) % 360 <= self.sweep


@dataclass(frozen=True, slots=True)
class Polygon:
    corners: tuple[Vec, ...]

    def edges(self) -> Iterator[tuple[Vec, Vec]]:
        return zip(self.corners, self.corners[1:] + self.corners[:1], strict=True)

    def contains(self, point: Vec) -> bool:
        """Walk right from the point: from inside, you cross an odd number of edges."""
        inside = False
        for start, end in self.edges():
            if (start.y > point.y) != (end.y > point.y):
                fraction = (point.y - start.y) / (end.y - start.y)
                inside ^= point.x < start.x + fraction * (end.x - start.x)
        return inside

    def nearest(self, x: float, y: float) -> tuple[float, float, float, float, Vec, Vec]:
        """The distance and offset from the nearest edge, the fraction along it, and its ends."""
        found = []
        for start, end in self.edges():
            run, rise, dx, dy = end.x - start.x, end.y - start.y, x - start.x, y - start.y
            fraction = min(max((dx * run + dy * rise) / (run * run + rise * rise), 0), 1)
            dx, dy = dx - run * fraction, dy - rise * fraction
            found.append((math.hypot(dx, dy), dx, dy, fraction, start, end))
        # Right beside a corner, rounding must not choose it over the face that is really nearer.
        return min(found, key=lambda edge: edge[0] - 1e-12 * (0 < edge[3] < 1))

    def offset(self, x: float, y: float) -> tuple[float, float]:
        return self.nearest(x, y)[1:3]

    def distance(self, x: float, y: float) -> float:
        return 0.0 if self.contains(Vec(x, y)) else self.nearest(x, y)[0]

    def bend(self, x: float, y: float) -> float:
        distance, _, _, fraction, _, _ = self.nearest(x, y)
        return 1 / distance if distance and fraction in (0, 1) else 0.0

    def flat_ahead(self, x: float, y: float, way: Vec) -> float:
        return max((corner - Vec(x, y)).dot(way) for corner in self.nearest(x, y)[4:])


Shape = Box | Circle | Ring | Sector | Polygon
