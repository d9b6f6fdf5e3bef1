"""Finding what moves in the pictures that a student draws, from their canvas calls alone.

A shape has moved if it is in a new place, and one like it has gone from a place near by.
"""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from gravitykit.view.render.paths import Line, Point
from gravitykit.view.render.scene import HEIGHT

LARGEST = HEIGHT / 2  # pixels across; anything larger is scenery
FASTEST = 25  # pixels in a tick; more is a leap, and leaves a gap in the path
TOGETHER = (
    24  # pixels; shapes that move as close as this are one thing, such as a face and its eyes
)
MOST_SHAPES, MOST_THINGS = 80, 12  # that move at once. More are a crowd, and get no paths
LONGEST_GAP = 12  # ticks between pictures; across more, a straight line would be a false path
MOST_STEPS = 3000  # in the lines of one picture
SCENERY_SHAPES, SCENERY_SPAN = (
    8,
    240,
)  # A `translate` that carries so many, so far apart, is a camera.


class Shape(NamedTuple):
    call: str
    place: Point  # of its middle
    size: float  # pixels across


class Paper(NamedTuple):
    """Where the canvas's transforms have put things. Points are complex numbers, x + yj."""

    origin: complex = 0
    across: complex = 1
    down: complex = 1j
    slide: complex | None = None  # the first `translate`
    clipped: bool = False

    def at(self, x: float, y: float) -> complex:
        return self.origin + x * self.across + y * self.down

    def transformed(self, a: float, b: float, c: float, d: float, e: float, f: float) -> "Paper":
        across, down = a * self.across + b * self.down, c * self.across + d * self.down
        return self._replace(origin=self.at(e, f), across=across, down=down)


def _after(paper: Paper, call: str, given: list[Any]) -> Paper:
    match call, given:
        case "translate", [x, y]:
            moved = paper.transformed(1, 0, 0, 1, x, y)
            return moved._replace(slide=moved.origin) if paper.slide is None else moved
        case "rotate", [angle]:
            cos, sin = math.cos(angle), math.sin(angle)
            return paper.transformed(cos, sin, -sin, cos, 0, 0)
        case "scale", [x, *y]:
            return paper.transformed(x, 0, 0, x if y in ([], [None]) else y[0], 0, 0)
        case "transform", _:
            return paper.transformed(*given)
        case "set_transform", _:
            return Paper().transformed(*given)
        case "reset_transform", _:
            return Paper()
        case "clip", _:  # What shows is the shape that was clipped to, as for a sheet of sprites.
            return paper._replace(clipped=True)
    return paper


def _outlines(call: str, given: list[Any]) -> Iterator[tuple[float, float, float]]:
    """The x, y and size of each shape that a call draws, before any transform."""
    name = call.removeprefix("fill_").removeprefix("stroke_").removeprefix("styled_")
    if name in ("rects", "circles", "arcs"):
        given = given[: 4 if name == "rects" else 3]
        count = min((len(it) for it in given if isinstance(it, list)), default=1)
        for n in range(count):
            yield from _outlines(name[:-1], [it[n] if isinstance(it, list) else it for it in given])
    match name, [it for it in given if it is not None]:
        case ("rect", [x, y, width, *more]) | ("draw_image", [_, x, y, width, *more]):
            height = more[0] if more else width
            yield x + width / 2, y + height / 2, max(abs(width), abs(height))
        case "draw_image", [_, x, y] if y > 0:  # One at the very top is a layer of the backdrop.
            yield x, y, 0
        case "circle" | "arc" | "ellipse", [x, y, radius, *_]:
            yield x, y, 2 * radius
        case ("text", [_, x, y, *_]) | ("move_to", [x, y]):
            yield x, y, 0
        case "polygon", [points]:
            xs, ys = zip(*points, strict=True)
            yield sum(xs) / len(xs), sum(ys) / len(ys), max(max(xs) - min(xs), max(ys) - min(ys))


def shapes_in(calls: str) -> tuple[set[Shape], Point]:
    """The small shapes of a picture, and how far its camera has slid them. They are not slid."""
    papers = [Paper()]
    by_slide: dict[complex | None, list[tuple[str, complex, float]]] = {}
    for call, *given in json.loads(calls):
        paper = papers[-1]
        if call == "save":
            papers.append(paper)
        elif call == "restore":
            papers = papers[:-1] or papers
        elif call != "set":
            with suppress(TypeError, ValueError, OverflowError):  # such as a long array, as bytes
                papers[-1] = _after(paper, call, given)
                for x, y, size in () if paper.clipped else _outlines(call, given):
                    if (size := size * abs(paper.across)) <= LARGEST:
                        by_slide.setdefault(paper.slide, []).append((call, paper.at(x, y), size))
    camera, found = 0j, [shape for shapes in by_slide.values() for shape in shapes]
    for slide, shapes in by_slide.items():
        span = max(abs(place - shapes[0][1]) for _, place, _ in shapes)
        if slide is not None and len(shapes) >= SCENERY_SHAPES and span > SCENERY_SPAN:
            camera, found = slide, shapes
    return {Shape(call, _point(at - camera), size) for call, at, size in found}, _point(camera)


def _point(place: complex) -> Point:
    return round(place.real, 1), round(place.imag, 1)


def seen_by(camera: Point, calls: str) -> str:
    """A picture with its camera moved to here, so that its scenery lies on another picture's."""
    own, parsed = shapes_in(calls)[1], json.loads(calls)
    for call in parsed:
        with suppress(TypeError):
            if call[0] == "translate" and _point(complex(*call[1:])) == own:
                call[1:] = camera
                break
    return json.dumps(parsed, separators=(",", ":"))


def moves(before: set[Shape], after: set[Shape], ticks: int) -> list[tuple[Point, Point]]:
    """From where to where each thing has moved."""
    old, new = ({shape[:2] for shape in shapes} for shapes in (before, after))
    gone, come = old - new, [shape for shape in after if shape[:2] not in old]
    if len(come) > MOST_SHAPES or len(gone) > MOST_SHAPES:
        return []
    found: list[tuple[Point, Shape]] = []
    for shape in sorted(come, key=lambda shape: (-shape.size, shape)):
        if any(math.dist(shape.place, it.place) < max(TOGETHER, it.size / 2) for _, it in found):
            continue
        sizes = {it.place: it.size for it in before if it.call == shape.call and it[:2] in gone}
        # The nearest, but a face is not taken for one of its own eyes.
        unlike = {at: math.dist(at, shape.place) + abs(sizes[at] - shape.size) for at in sizes}
        start = min(sorted(unlike), key=unlike.__getitem__, default=None)
        if start and math.dist(start, shape.place) <= min(FASTEST * ticks, LARGEST):
            found.append((start, shape))
    return [(start, shape.place) for start, shape in found] if len(found) <= MOST_THINGS else []


class Tracks:
    """The moves in a series of pictures."""

    def __init__(self) -> None:
        self.tick = -1000  # of the last picture
        self.shapes: set[Shape] = set()
        self.has_camera = False
        self.steps: list[tuple[int, Point, Point]] = []

    def add(self, tick: int, calls: str) -> None:
        shapes, camera = shapes_in(calls)
        if (gap := tick - self.tick) <= LONGEST_GAP:
            self.steps += [(tick, *move) for move in moves(self.shapes, shapes, gap)]
        self.tick, self.shapes = tick, shapes
        self.has_camera |= camera != (0, 0)

    def camera_in(self, calls: str) -> Point:
        return shapes_in(calls)[1] if self.has_camera else (0, 0)

    def lines(self, first: int, last: int, camera: Point) -> list[Line]:
        """The moves between two ticks, joined up, as this camera sees them."""
        lines: list[Line] = []
        ending_at: dict[Point, Line] = {}
        for _, start, end in [it for it in self.steps if first <= it[0] <= last][-MOST_STEPS:]:
            if not (line := ending_at.pop(start, None)):
                lines.append(line := [start])
            line.append(end)
            ending_at[end] = line
        return [[(x + camera[0], y + camera[1]) for x, y in line] for line in lines]
