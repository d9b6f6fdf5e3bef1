"""What an exercise draws of one answer. It says nothing of colours, or of whose answer it is."""

from __future__ import annotations  # Shift-Tab then shows the types as briefly as they are written

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from gravitykit.physics.vector import ZERO, Vec

MOST_POINTS = 1000  # of one shape
MOST_LISTED = 12  # cells that are put into words
LONGEST_NOTE = 50  # characters
FURTHEST = 1e100  # Further is no different to look at, and could overflow.


class Shape(NamedTuple):
    """One thing in a picture."""

    kind: str  # "dots", "line", "arrow", "area", "cells", "tiles" or "note"
    points: list[Vec]
    label: str  # written beside it
    words: str  # said in its place, to someone who cannot see it


@dataclass(frozen=True)
class Picture:
    """A drawing of one answer, for an Exercise's `picture`. Each method adds one thing to it.

        Picture("m").tiles(["..#", "###"]).box(position, 0.75, "the player")
        Picture("m/s").arrow(before, "before").arrow(after, "after")
        Picture.line("velocity (m/s)").arrow(before, "before").arrow(after, "after")
        Picture.graph("time (s)", "height (m)").curve(times, heights)
        Picture.maze(["...", ".#."]).route([(1, 0), (0, 0), (0, 1)])

    unit: of x and y, which are drawn to the same scale.
    down: True if y counts down from the top, as on a canvas.
    """

    unit: str = "m"
    _: KW_ONLY
    down: bool = False
    view: str = "plane"
    axes: tuple[str, str] = ("x", "y")
    shapes: tuple[Shape, ...] = ()

    @classmethod
    def graph(cls, across: str, up: str) -> Picture:
        """Two quantities, each with a scale of its own. Put their units in their names."""
        return cls("", view="graph", axes=(across, up))

    @classmethod
    def line(cls, quantity: str) -> Picture:
        """One quantity. Each `arrow` or `point` takes plain numbers, and gets a row to itself."""
        return cls("", down=True, view="line", axes=(quantity, ""))

    @classmethod
    def maze(cls, rows: Sequence[str]) -> Picture:
        """The walls, "#", of a maze. Cells are (row, column), counted from the top left."""
        walls = {(r, c): "#" for r, row in enumerate(rows) for c, m in enumerate(row) if m == "#"}
        empty = cls("", down=True, view="maze", axes=("column", "row"))
        left, right, top, bottom = -0.5, len(rows[0]) - 0.5, -0.5, len(rows) - 0.5
        edge = [Vec(left, top), Vec(right, top), Vec(right, bottom), Vec(left, bottom)]
        size = f"{len(rows)} rows and {len(rows[0])} columns"
        return empty.tiles(walls)._with("line", [*edge, edge[0]], "", size)

    def point(self, at: Any, label: str = "") -> Picture:
        """A dot."""
        return self._with("dots", [self._place(at)], label, f"at {self._say(at)}")

    def points(self, places: Iterable[Any], label: str = "") -> Picture:
        """Any number of dots."""
        some = few(places)
        return self._with("dots", map(self._place, some), label, f"at {self._list(some)}")

    def arrow(self, vector: Any, label: str = "", start: Any = None) -> Picture:
        """A vector, with its tail at `start` or else at zero."""
        is_number = self.view == "line"
        tail = self._place((0 if is_number else ZERO) if start is None else start)
        tip = tail + pair((vector, 0) if is_number else vector)
        words = f"an arrow of {self._say(vector)}"
        words += "" if start is None else f" from {self._say(start)}"
        return self._with("arrow", [tail, tip], label, words)

    def box(self, centre: Any, size: Any, label: str = "") -> Picture:
        """A square, or a rectangle if `size` is (width, height)."""
        half = pair(size if isinstance(size, Iterable) else (size, size)) / 2
        signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        corners = [pair(centre) + Vec(x * half.x, y * half.y) for x, y in signs]
        words = f"a box {2 * half.x:.4g} by {2 * half.y:.4g}, centred on {self._say(centre)}"
        return self._with("area", corners, label, words)

    def circle(self, centre: Any, radius: float, label: str = "") -> Picture:
        """A ball, a planet or the like."""
        rim = [pair(centre) + Vec.from_angle(angle) * radius for angle in range(-90, 270, 6)]
        return self._with(
            "area", rim, label, f"a circle of radius {radius:.4g} round {self._say(centre)}"
        )

    def area(self, corners: Iterable[Any], label: str = "") -> Picture:
        """Any shape with straight sides."""
        some = few(corners)
        return self._with("area", map(pair, some), label, f"with corners at {self._list(some)}")

    def surface(self, through: Any, normal: Any, length: float, label: str = "") -> Picture:
        """A floor, wall or slope that faces along `normal`."""
        middle, out = pair(through), pair(normal).unit()
        along, back = out.rotated(90) * (length / 2), out * (-length / 16)
        corners = [middle + along, middle - along, middle - along + back, middle + along + back]
        words = f"a surface that faces along ({out.x + 0.0:.2g}, {out.y + 0.0:.2g})"
        return self._with("area", corners, label, words)

    def path(self, places: Iterable[Any], label: str = "") -> Picture:
        """A line through these places."""
        points = [pair(place) for place in islice(places, 100 * MOST_POINTS)]
        points = points[: -1 : len(points) // MOST_POINTS + 1] + points[-1:]
        if not points:
            return self._with("line", [], label, "no line")
        heights = [point.y for point in points]
        words = f"a line from {self._say(points[0])} to {self._say(points[-1])}"
        words += "".join(
            f", {word} {extreme:.4g}"
            for word, extreme in [("at most", max(heights)), ("at least", min(heights))]
            if extreme not in (heights[0], heights[-1])
        )
        return self._with("line", points, label, words)

    def curve(self, xs: Iterable[float], ys: Iterable[float], label: str = "") -> Picture:
        """A line through these x and y values."""
        return self.path(zip(xs, ys, strict=True), label)

    def angle(self, degrees: float, label: str = "", start: float = 0) -> Picture:
        """A turn round (0, 0), anticlockwise from `start` degrees. It spirals, so laps show."""
        shown = max(-1080, min(float(degrees), 1080))
        turns = [shown * step / 90 for step in range(91)]
        arc = [Vec.from_angle(start + turn) * (0.5 + abs(turn) / 2400) for turn in turns]
        return self._with("arrow", arc, label, f"a turn of {degrees:.4g}° from {start:.4g}°")

    def tiles(self, tiles: Mapping[Any, str] | Sequence[str]) -> Picture:
        """A map, as {(x, y): character} or as rows of text with the top one first."""
        marked = few(tiles.items() if isinstance(tiles, Mapping) else marks_in(tiles))
        shapes = [
            self._of_cells(
                "tiles", [self._centre(c) for c, m in marked if str(m) == mark], mark[:3]
            )
            for mark in sorted({str(mark) for _, mark in marked})
        ]
        return replace(self, shapes=(*self.shapes, *shapes))

    def cells(self, cells: Iterable[Any], label: str = "") -> Picture:
        """Some cells of the map or maze, picked out."""
        shape = self._of_cells("cells", [*map(self._centre, few(cells))], label)
        return replace(self, shapes=(*self.shapes, shape))

    def route(self, cells: Iterable[Any], label: str = "") -> Picture:
        """A way from cell to cell."""
        some = few(cells)
        words = f"a route of {len(some)} cells, {self._list(some, '')}" if some else "no route"
        return self._with("arrow", map(self._centre, some), label, words)

    def note(self, text: str) -> Picture:
        """A few words for the legend, about a part of the answer that has no shape."""
        short = text if len(text) <= LONGEST_NOTE else text[: LONGEST_NOTE - 1] + "…"
        return self._with("note", [], "", short)

    def _with(self, kind: str, points: Iterable[Vec], label: str, words: str) -> Picture:
        shape = Shape(kind, [*map(pair, points)], label, f"{label}: {words}" if label else words)
        return replace(self, shapes=(*self.shapes, shape))

    def _of_cells(self, kind: str, centres: list[Vec], label: str) -> Shape:
        centres = sorted(set(centres))
        cells = [(y, x) if self.view == "maze" else (x - 0.5, y - 0.5) for x, y in centres]
        where = self._list(cells, "") if len(cells) <= MOST_LISTED else f"{len(cells)} cells"
        return Shape(kind, centres, label, f"{label} in {where}" if label else where)

    def _place(self, at: Any) -> Vec:
        if self.view == "line":
            return pair((at, sum(shape.kind != "note" for shape in self.shapes)))
        return self._centre(at) if self.view == "maze" else pair(at)

    def _centre(self, cell: Any) -> Vec:
        first, second = pair(cell)
        return Vec(second, first) if self.view == "maze" else Vec(first + 0.5, second + 0.5)

    def _say(self, at: Any, unit: str | None = None) -> str:
        if self.view == "line":
            return f"{float(at) + 0.0:.4g}"
        x, y = (round(part, 9) + 0.0 for part in pair(at))  # Adding zero turns -0.0 into 0.0.
        return f"({x:.4g}, {y:.4g}) {self.unit if unit is None else unit}".strip()

    def _list(self, places: Sequence[Any], unit: str | None = None) -> str:
        listed = ", ".join(self._say(place, unit) for place in places[:MOST_LISTED])
        more = len(places) - MOST_LISTED
        return f"{listed} and {more} more" if more > 0 else listed or "no place"


def marks_in(rows: Sequence[str]) -> Iterator[tuple[tuple[int, int], str]]:
    """The cell and character of everything in a map but its empty space."""
    for y, row in enumerate(few(reversed(rows))):
        yield from (((x, y), mark) for x, mark in enumerate(few(row)) if mark not in ". ")


def few(things: Iterable[Any]) -> list[Any]:
    return list(islice(things, MOST_POINTS))


def pair(value: Any) -> Vec:
    """Two numbers that can be drawn. Anything else is an error."""
    x, y = map(float, value)
    if math.isnan(x) or math.isnan(y):
        raise ValueError(f"{value} is not a place")
    return Vec(*(max(-FURTHEST, min(part, FURTHEST)) for part in (x, y)))
