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


@dataclass(slots=True)
class EdgePoint:
    """The point on an edge that is nearest to some place."""

    edge: tuple[Vec, Vec]
    offset: tuple[float, float]  # from the point to that place
    distance: float
    is_corner: bool


def nearest_on_edge(x: float, y: float, start: Vec, end: Vec) -> EdgePoint:
    run, rise = end.x - start.x, end.y - start.y
    x, y = x - start.x, y - start.y
    fraction = (x * run + y * rise) / (run * run + rise * rise)  # of the way along the edge
    fraction = 0 if fraction < 0 else 1 if fraction > 1 else fraction
    x, y = x - run * fraction, y - rise * fraction
    return EdgePoint((start, end), (x, y), math.hypot(x, y), is_corner=fraction in (0, 1))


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

    def nearest(self, x: float, y: float) -> EdgePoint:
        """The point on the outline that is nearest to (x, y)."""
        points = [nearest_on_edge(x, y, start, end) for start, end in self.edges()]
        # Right beside a corner, rounding must not choose it over the face that is really nearer.
        return min(points, key=lambda point: point.distance + (1e-12 if point.is_corner else 0))

    def offset(self, x: float, y: float) -> tuple[float, float]:
        return self.nearest(x, y).offset

    def distance(self, x: float, y: float) -> float:
        return 0.0 if self.contains(Vec(x, y)) else self.nearest(x, y).distance

    def bend(self, x: float, y: float) -> float:
        point = self.nearest(x, y)
        return 1 / point.distance if point.distance and point.is_corner else 0.0

    def flat_ahead(self, x: float, y: float, way: Vec) -> float:
        return max((end - Vec(x, y)).dot(way) for end in self.nearest(x, y).edge)


Shape = Box | Circle | Ring | Sector | Polygon
