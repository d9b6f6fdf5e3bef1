"""Which part of the plane a picture shows, and where that puts each point."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gravitykit.course.checking.pictures.picture import Shape
from gravitykit.physics.vector import Vec

WIDEST, TALLEST = 330, 210  # pixels
NARROWEST, LOWEST = 240, 110
ROW = 36  # pixels, for each row of a picture of one quantity
ROOM = 1.5  # how far beyond the right picture the student's is followed, in sizes of the right one
BORDER = 0.1  # of the picture's size


class Frame(NamedTuple):
    """The values of x and y at the four edges, and the size in pixels."""

    left: float
    right: float
    top: float
    bottom: float
    width: float
    height: float

    def pixel(self, point: Sequence[float]) -> Vec:
        """Where a point is, from the top left. It may be far outside."""
        x = (point[0] - self.left) / (self.right - self.left)
        y = (point[1] - self.top) / (self.bottom - self.top)
        return Vec(x * self.width, y * self.height)

    def holds(self, pixel: Vec) -> bool:
        return 0 <= pixel.x <= self.width and 0 <= pixel.y <= self.height

    def nearest(self, pixel: Vec) -> Vec:
        """The closest pixel that is just inside."""
        return Vec(max(1, min(pixel.x, self.width - 1)), max(1, min(pixel.y, self.height - 1)))

    def way_out(self, inside: Vec, outside: Vec) -> Vec:
        """Where the line between two pixels crosses the edge."""
        shift = outside - inside
        shares = [
            ((size if step > 0 else 0) - start) / step
            for start, step, size in zip(inside, shift, (self.width, self.height), strict=True)
            if step
        ]
        return inside + shift * min(shares)


def frame_round(yours: Sequence[Shape], right: Sequence[Shape], view: str, down: bool) -> Frame:
    """All of the right picture, and of the student's as much as will not squash it flat."""
    wanted, theirs = corners(right) or corners(yours) or [Vec(0, 0)], corners(yours)
    is_to_scale = view in ("plane", "maze")
    sizes = [max(parts) - min(parts) for parts in zip(*wanted, strict=True)]
    (left, right_edge), (low, high) = (
        extent([p[n] for p in wanted], [p[n] for p in theirs], max(sizes) if is_to_scale else size)
        for n, size in enumerate(sizes)
    )
    width, height = float(WIDEST), float(TALLEST)
    if is_to_scale:
        scale = min(WIDEST / (right_edge - left), TALLEST / (high - low))  # pixels for each unit
        width = max(NARROWEST, scale * (right_edge - left))
        height = max(LOWEST, scale * (high - low))
        left, right_edge = widened(left, right_edge, width / scale)
        low, high = widened(low, high, height / scale)
    elif view == "line":
        low, high = -0.5, max(point.y for point in wanted + theirs) + 0.5
        width, height = NARROWEST, ROW * (high - low)
    top, bottom = (low, high) if down else (high, low)
    return Frame(left, right_edge, top, bottom, round(width), round(height))


def corners(shapes: Iterable[Shape]) -> list[Vec]:
    """Points that span these shapes. A cell's point is its centre."""
    spans = {"cells": (-0.5, 0.5), "tiles": (-0.5, 0.5)}
    return [
        point + Vec(reach, reach)
        for shape in shapes
        for point in shape.points
        for reach in spans.get(shape.kind, (0,))
    ]


def extent(wanted: list[float], theirs: list[float], size: float) -> tuple[float, float]:
    """The lowest and highest value to show along one axis."""
    low, high = min(wanted), max(wanted)
    if size <= 1e-9 * max(abs(low), abs(high), 1e-3):  # The right picture sets no scale.
        size = max((abs(value - low) for value in theirs), default=0)
        size = size if size > 1e-9 * max(abs(low), 1e-3) else max(abs(low), 1)
    low = max(min([low, *theirs]), low - ROOM * size)
    high = min(max([high, *theirs]), high + ROOM * size)
    border = BORDER * max(high - low, size)
    return low - border, high + border


def widened(low: float, high: float, size: float) -> tuple[float, float]:
    return (low + high - size) / 2, (low + high + size) / 2


def ticks(one: float, other: float, pixels: float, least: float = 0) -> list[float]:
    """Round numbers to mark along an axis, far enough apart to read and at least `least` apart.

    >>> ticks(-0.3, 7.2, 200), ticks(0.4, 2.6, 300, least=1)
    ([0, 2, 4, 6], [1, 2])
    """
    low, high = sorted([one, other])
    rough = max((high - low) * 32 / pixels, least)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    return [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
