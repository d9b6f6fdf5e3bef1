"""Two answers' Pictures as one. It is plain data, so a grader can send it between processes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gravitykit.course.checking.pictures.frame import Frame, frame_round
from gravitykit.course.checking.pictures.picture import Picture, Shape

Overlay = dict[str, Any]

VISIBLE = 2  # pixels: the smallest difference that can be seen
WHOSE = {"both": "It shows", "yours": "Yours", "right": "Right"}


def overlay(yours: Picture, right: Picture, *, even_if_alike: bool = False) -> Overlay | None:
    """What the two share is the scene. The rest is the difference: None if it cannot be seen."""
    frame = frame_round(yours.shapes, right.shapes, right.view, right.down)

    def is_in(picture: Picture, shape: Shape) -> bool:
        return not even_if_alike and any(alike(shape, other, frame) for other in picture.shapes)

    yours, right = split_cells(yours, right), split_cells(right, yours)
    layers = {
        "both": [shape for shape in right.shapes if is_in(yours, shape)],
        "yours": [shape for shape in yours.shapes if not is_in(right, shape)],
        "right": [shape for shape in right.shapes if not is_in(yours, shape)],
    }
    if not (layers["yours"] or layers["right"]):
        return None
    axes = [f"{name} ({right.unit})" if right.unit else name for name in right.axes]
    return {"view": right.view, "axes": axes, "frame": list(frame)} | {
        whose: [shape._asdict() | {"points": [*map(list, shape.points)]} for shape in shapes]
        for whose, shapes in layers.items()
    }


def split_cells(picture: Picture, other: Picture) -> Picture:
    """Part the cells that both pictures have from the rest, so that only the rest stand out."""
    theirs = {(shape.kind, shape.label, point) for shape in other.shapes for point in shape.points}
    shapes = []
    for shape in picture.shapes:
        if shape.kind not in ("cells", "tiles") or not shape.points:
            shapes.append(shape)
            continue
        shared = [point for point in shape.points if (shape.kind, shape.label, point) in theirs]
        own = [point for point in shape.points if (shape.kind, shape.label, point) not in theirs]
        shapes += [
            picture._of_cells(shape.kind, some, shape.label) for some in (shared, own) if some
        ]
    return replace(picture, shapes=tuple(shapes))


def two_curves(
    axes: Sequence[str], yours: Sequence[Any], right: Sequence[Any], *, even_if_alike: bool
) -> Overlay | None:
    """The overlay of an Exercise's `curve`, from the x and y values of each."""
    graph = Picture.graph(*axes)
    return overlay(graph.curve(*yours), graph.curve(*right), even_if_alike=even_if_alike)


def alike(one: Shape, other: Shape, frame: Frame) -> bool:
    """Would these look the same?"""
    if (one.kind, one.label, len(one.points)) != (other.kind, other.label, len(other.points)):
        return False
    if one.kind == "note":
        return one.words == other.words
    pairs = zip(one.points, other.points, strict=True)
    return all(math.dist(frame.pixel(a), frame.pixel(b)) < VISIBLE for a, b in pairs)


def in_words(picture: Overlay) -> str:
    """All that the picture shows, for someone who cannot see it.

    >>> wind = Picture("m/s").arrow((3, 0), "wind")
    >>> print(in_words(overlay(wind.point((1, 2)), wind.point((1, 1)))).replace(". ", ".\\n"))
    A drawing of y (m/s) against x (m/s).
    It shows: wind: an arrow of (3, 0) m/s.
    Yours: at (1, 2) m/s.
    Right: at (1, 1) m/s.
    """
    across, up = picture["axes"]
    openings = {
        "maze": "A maze, with cells given as (row, column).",
        "line": f"A number line of {across}.",
        "graph": f"A graph of {up} against {across}.",
    }
    sentences = [openings.get(picture["view"], f"A drawing of {up} against {across}.")]
    for whose, name in WHOSE.items():
        if picture[whose]:
            sentences.append(f"{name}: {'; '.join(shape['words'] for shape in picture[whose])}.")
    return " ".join(sentences)
