"""Drawing an overlay. SVG needs no library, so a picture costs the site no download.

Yours is a solid orange line and the right one is dashed and blue, so neither depends on colour.
"""

import base64
import math
from collections.abc import Iterable
from html import escape
from itertools import product
from typing import Any

from gravitykit.course.checking.pictures.frame import Frame, ticks
from gravitykit.course.checking.pictures.overlay import Overlay, in_words
from gravitykit.physics.vector import Vec

LETTER, LINE = 6.6, 16  # pixels: a generous width for a letter, and the height of a line of text
EDGE = 10  # pixels round the whole picture
FAR = 1e5  # pixels. Browsers draw lines that are much longer than this wrongly.
APART = {"both": 0, "yours": 1, "right": -1}  # which way each moves, so as not to hide another

# The picture has its own background, so it can be read even if the page's theme is not known.
STYLE = """
svg{--paper:#fff;--ink:#444;--grid:#e6e6e6;--both:#666;--yours:#b84a00;--right:#0862b5}
@media screen and (prefers-color-scheme:dark){
svg{--paper:#1c1c1c;--ink:#ccc;--grid:#363636;--both:#aaa;--yours:#ffa04d;--right:#6cb8ff}}
svg{font:12px sans-serif;color:var(--ink);stroke-linejoin:round}
path{fill:none;stroke:currentColor}
text{fill:currentColor;stroke:var(--paper);stroke-width:3;paint-order:stroke}
.paper{fill:var(--paper)}.grid{color:var(--grid)}
.both{color:var(--both);stroke-width:1.5}.yours{color:var(--yours);stroke-width:3.5}
.right{color:var(--right);stroke-width:2;stroke-dasharray:6 4}
.tint,.wall{fill:currentColor;fill-opacity:.12}.wall{fill-opacity:.4;stroke:var(--paper)}
.tip{fill:currentColor;stroke-dasharray:none;stroke-width:1.5}.right .tip{fill:none}
.halo{stroke:var(--paper);stroke-width:3.5}
"""


def image_address(picture: Overlay) -> str:
    """The picture itself, in the form of a link."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg(picture).encode()).decode()


def image_tag(picture: Overlay) -> str:
    """An <img>, because Jupyter removes an <svg> from a notebook that it does not trust."""
    return (
        f'<img class="gravitykit-mistake" alt="{escape(in_words(picture))}" '
        f'style="max-width:100%;margin:.6em .6em 0 0;vertical-align:top" '
        f'src="{image_address(picture)}">'
    )


def svg(picture: Overlay) -> str:
    """The whole image: axes, shapes, labels and a legend."""
    frame, view = Frame(*map(float, picture["frame"])), picture["view"]
    shapes = [(whose, shape) for whose in ("both", "yours", "right") for shape in picture[whose]]
    has_cells = any(shape["kind"] in ("tiles", "cells") for _, shape in shapes)
    across = numbered(ticks(frame.left, frame.right, frame.width * 0.8, least=has_cells))
    up = numbered(ticks(frame.top, frame.bottom, frame.height * 1.3, least=has_cells))
    if view == "line":
        up = {shape["points"][0][1]: shape["label"] for _, shape in shapes if shape["points"]}
    left = EDGE + (LINE + 4) * (view != "line") + LETTER * max(map(len, up.values()), default=0) + 6
    rows = legend(picture, frame)
    width = (
        max(left + frame.width + 6, *(EDGE + 36 + LETTER * len(words) for _, words in rows)) + EDGE
    )
    below = EDGE + frame.height + 2 * LINE + 4
    height = below + LINE * len(rows) + EDGE
    parts = [
        f'<rect class="paper" width="{width:.0f}" height="{height:.0f}" rx="6"/>',
        f'<g transform="translate({left:.0f} {EDGE})">{axes(frame, picture["axes"], across, up)}',
        f'<g transform="translate({LINE + 4 - left:.0f} {frame.height / 2}) rotate(-90)">'
        f"{text(Vec(0, 0), picture['axes'][1])}</g>",
        f'<svg width="{frame.width}" height="{frame.height}">',
        *(group(whose, drawn(shape, whose, frame, view)) for whose, shape in shapes),
        "" if view == "line" else labels(shapes, frame),
        "</svg></g>",
    ]
    for number, (whose, words) in enumerate(rows):
        start = Vec(EDGE, below + LINE * (number + 0.5))
        sample = "" if whose == "both" else line([start, start + Vec(26, 0)])
        parts.append(group(whose, sample + text(start + Vec(34, 4), words, "start")))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}"><style>{STYLE}</style>{"".join(parts)}</svg>'
    )


def numbered(values: Iterable[float]) -> dict[float, str]:
    return {value: f"{value:g}".replace("-", "−") for value in values}


def axes(frame: Frame, names: list[str], across: dict[float, str], up: dict[float, str]) -> str:
    """The grid, its numbers, and the name of what goes across."""
    grid, numbers = "", text(Vec(frame.width / 2, frame.height + 2 * LINE - 2), names[0])
    # Long numbers would run into each other.
    every = (
        2 if len(across) * (max(map(len, across.values())) + 1) * LETTER > 0.85 * frame.width else 1
    )
    for count, (value, words) in enumerate(across.items()):
        x = frame.pixel((value, 0)).x
        grid += line([Vec(x, 0), Vec(x, frame.height)])
        numbers += "" if count % every else text(Vec(x, frame.height + LINE - 2), words)
    for value, words in up.items():
        y = frame.pixel((0, value)).y
        grid += line([Vec(0, y), Vec(frame.width, y)])
        numbers += text(Vec(-6, y + 4), words, "end")
    size = Vec(frame.width, frame.height)
    return group("grid", grid + rectangle(size / 2, size / 2, "")) + numbers


def legend(picture: Overlay, frame: Frame) -> list[tuple[str, str]]:
    """Whose each line of the legend is, and what it says."""
    rows: list[tuple[str, str]] = []
    names = {
        "yours": "yours" if picture["right"] else "only in yours",
        "right": "right" if picture["yours"] else "missing from yours",
    }
    for whose in ("yours", "right", "both"):
        shapes = picture[whose]
        notes = [shape["words"] for shape in shapes if shape["kind"] == "note"]
        points = [frame.pixel(point) for shape in shapes for point in shape["points"]]
        if not all(map(frame.holds, points)):
            notes.append("it goes off the picture")
        elif whose != "both" and shapes and not (points or notes):
            notes.append("none")
        if whose == "both":
            rows += [(whose, note) for note in notes]
        elif shapes:
            rows.append((whose, f"{names[whose]}: {'; '.join(notes)}".removesuffix(": ")))
    return rows


def drawn(shape: dict[str, Any], whose: str, frame: Frame, view: str) -> str:
    """One shape, and a pointer to where it leaves the picture, if it does."""
    kind, apart = shape["kind"], APART[whose]
    is_route = kind == "arrow" and view == "maze"
    nudge = Vec(0, 7 * apart) if view == "line" else Vec(3, 3) * apart * is_route
    points = [within_reach(frame.pixel(point) + nudge) for point in shape["points"]]
    if not points:
        return ""
    if kind in ("cells", "tiles"):
        body = "".join(cell(point, shape, whose, frame) for point in points)
    elif kind == "area":
        body = line(points, "tint", closed=True)
    elif kind == "dots" or all(math.dist(point, points[0]) < 1 for point in points):
        body = "".join(dot(point, whose) for point in dict.fromkeys(points))
    else:  # The right one is drawn last, and its dashes are cut out of any line beneath.
        body = line(points, "halo") * (whose == "right") + line(points)
        if kind == "arrow":
            behind = (point for point in reversed(points) if math.dist(point, points[-1]) > 4)
            body += arrowhead(next(behind, points[0]), points[-1])
    outside = next((n for n, point in enumerate(points) if not frame.holds(point)), None)
    if outside is None:
        return body
    is_joined = outside > 0 and kind in ("line", "arrow")
    inside = points[outside - 1] if is_joined else frame.nearest(points[outside])
    edge, way = frame.way_out(inside, points[outside]), (points[outside] - inside).unit()
    return body + arrowhead(edge - way, edge) + arrowhead(edge - way * 9, edge - way * 8)


def within_reach(pixel: Vec) -> Vec:
    return pixel if pixel.length() < FAR else pixel.unit() * FAR


def cell(centre: Vec, shape: dict[str, Any], whose: str, frame: Frame) -> str:
    """One square of a map. Yours is drawn inside the right one, so that both can be seen."""
    half = abs(frame.pixel((1, 0)).x - frame.pixel((0, 0)).x) / 2
    mark = shape["label"] if shape["kind"] == "tiles" else ""
    if whose == "both" and mark == "#":
        return rectangle(centre, Vec(half, half), "wall")
    inner = half * {"both": 0.9, "right": 0.88, "yours": 0.66}[whose]
    size = max(12, min(0.7 * half, 22))
    letter = text(centre + Vec(min(9, half / 3) * APART[whose], size / 3), mark) if mark else ""
    return rectangle(centre, Vec(inner, inner), "tint") + f'<g font-size="{size:.0f}">{letter}</g>'


def labels(shapes: list[tuple[str, dict[str, Any]]], frame: Frame) -> str:
    """Each shape's label, in the clearest of the places round it."""
    taken = [
        spot
        for _, shape in shapes
        if shape["kind"] != "tiles"
        for spot in along([within_reach(frame.pixel(p)) for p in shape["points"]], shape["kind"])
    ]
    written = ""
    for whose, shape in reversed(shapes):
        points = [pixel for pixel in map(frame.pixel, shape["points"]) if frame.holds(pixel)]
        if not (points and shape["label"]) or shape["kind"] == "tiles":
            continue
        if shape["kind"] == "area":
            points = [sum(points, Vec(0, 0)) / len(points)]
        anchor = points[len(points) // 2] if shape["kind"] == "line" else points[-1]
        half = Vec(LETTER * len(shape["label"]) / 2, 7)
        centre = clearest(anchor, half, taken, frame)
        taken += 5 * along([centre - Vec(half.x, 0), centre + Vec(half.x, 0)], "line")
        written += group(whose, text(centre + Vec(0, 4), shape["label"]))
    return written


def along(points: list[Vec], kind: str) -> list[Vec]:
    """Enough points on a shape to tell whether a label would cover it."""
    if kind in ("dots", "cells") or len(points) > 20:
        return 3 * points[:: len(points) // 100 + 1]
    ends = points[1:] + points[: kind == "area"]
    return [a + (b - a) * (n / 16) for a, b in zip(points, ends, strict=False) for n in range(17)]


def clearest(anchor: Vec, half: Vec, taken: list[Vec], frame: Frame) -> Vec:
    """The centre for a label: near `anchor`, inside the frame, and on as little as can be."""

    def cost(centre: Vec) -> float:
        gaps = (spot - centre for spot in taken)
        covered = sum(abs(x) < half.x + 3 and abs(y) < half.y + 7 for x, y in gaps)
        return covered + 1000 * (not (frame.holds(centre - half) and frame.holds(centre + half)))

    ways = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]
    places = [
        anchor + Vec(x * (half.x + gap), y * (half.y + gap))
        for gap, (x, y) in product((9, 22), ways)
    ]
    return min(places, key=cost)


def group(name: str, inside: str) -> str:
    return f'<g class="{name}">{inside}</g>'


def line(points: Iterable[Vec], style: str = "", closed: bool = False) -> str:
    steps = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<path class="{style}" d="M{steps}{"Z" * closed}"/>'


def rectangle(centre: Vec, half: Vec, style: str) -> str:
    signs = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return line([centre + Vec(x * half.x, y * half.y) for x, y in signs], style, closed=True)


def dot(centre: Vec, whose: str) -> str:
    """The right one is a ring, with room for yours inside it."""
    radius = 6.5 if whose == "right" else 3.5
    return line([centre + Vec.from_angle(a) * radius for a in range(0, 360, 30)], "tip", True)


def arrowhead(behind: Vec, tip: Vec) -> str:
    back = (behind - tip).unit() * 10
    return line([tip, tip + back.rotated(24), tip + back.rotated(-24)], "tip", closed=True)


def text(at: Vec, words: str, anchor: str = "middle") -> str:
    """Characters that XML forbids would spoil the whole image, so they are left out."""
    shown = escape("".join(filter(str.isprintable, words)))
    place = f'x="{at.x:.1f}" y="{at.y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} stroke-dasharray="none">{shown}</text>'
