"""Where on the screen the calls noted by a Sketch would put paint, however they are worded."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from gravitykit.course.checking.sketch import Call

Point = tuple[float, float]


class Outline(NamedTuple):
    """The box round one shape, in pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def size(self) -> float:
        """The longer side."""
        return max(self.right - self.left, self.bottom - self.top)


def around(points: Sequence[Any]) -> Outline:
    """The box round some points."""
    xs, ys = [round(float(p[0]), 3) for p in points], [round(float(p[1]), 3) for p in points]
    return Outline(min(xs), min(ys), max(xs), max(ys))


def outlines(calls: Sequence[Call]) -> list[Outline]:
    """The box round each shape, in the order painted. Text is left out.

    >>> from gravitykit.course.checking.sketch import Sketch
    >>> canvas = Sketch()
    >>> canvas.translate(100, 0)
    >>> canvas.fill_circle(10, 20, 5)
    >>> outlines(canvas.calls)
    [Outline(left=105.0, top=15.0, right=115.0, bottom=25.0)]
    """
    found: list[Outline] = []
    path: list[Any] = []
    matrix, saved = np.eye(3), []
    for name, given, _ in calls:
        if name == "save":
            saved.append(matrix)
        elif name == "restore":
            matrix = saved.pop() if saved else matrix
        elif name == "begin_path":
            path = []
        elif name in ("fill", "stroke"):
            found += [around(path)] if path else []
        elif (changed := transformed(matrix, name, given)) is not None:
            matrix = changed
        elif not name.endswith("text"):
            for shape in shapes(name, given):
                points = [matrix @ (x, y, 1) for x, y in shape]
                if name.startswith(("fill_", "stroke_", "draw_")):
                    found.append(around(points))
                else:
                    path += points
    return found


def transformed(matrix: Any, name: str, given: dict[str, Any]) -> Any:
    """The canvas's matrix after a call that moves its axes. None for any other call."""
    match name, list(given.values()):
        case "reset_transform", _:
            return np.eye(3)
        case "translate", [x, y]:
            a, b, c, d, e, f = 1, 0, 0, 1, x, y
        case "scale", [x, y]:
            a, b, c, d, e, f = x, 0, 0, x if y is None else y, 0, 0
        case "rotate", [angle]:
            cos, sin = math.cos(angle), math.sin(angle)
            return matrix @ [[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]
        case "transform" | "set_transform", numbers:
            a, b, c, d, e, f = numbers
        case _:
            return None
    return (np.eye(3) if name == "set_transform" else matrix) @ [[a, c, e], [b, d, f], [0, 0, 1]]


def shapes(name: str, given: dict[str, Any]) -> Iterator[Sequence[Point]]:
    """Points that span each shape in one call. A call such as `fill_rects` draws many."""
    if "points" in given:
        yield from given["points"] if name.endswith(("polygons", "segments")) else [given["points"]]
    elif "x1" in given:
        yield [(given["x1"], given["y1"]), (given["x2"], given["y2"])]
    elif "x" in given and "y" in given:
        image = given.get("image")
        width = first(given.get("width"), getattr(image, "width", None), 0)
        height = first(given.get("height"), getattr(image, "height", None), width)
        across, down = (given.get(f"radius_{axis}", given.get("radius", 0)) for axis in "xy")
        numbers = np.broadcast_arrays(given["x"], given["y"], width, height, across, down)
        for x, y, w, h, a, d in zip(*map(np.ravel, numbers), strict=True):
            yield [(u, v) for u in (x - a, x + w + a) for v in (y - d, y + h + d)]


def first(*values: Any) -> Any:
    """The first value that is not None."""
    return next(value for value in values if value is not None)
