"""The paths that are drawn over a game. The legend in live/page/panels.css has the same looks."""

from collections.abc import Sequence

from gravitykit.physics.vector import Vec
from gravitykit.view.render.recorded_canvas import Canvas, as_json
from gravitykit.view.render.scene import HEIGHT, WIDTH

Point = tuple[float, float]  # pixels
Line = list[Point]

NOW, BEFORE, AHEAD, EDGE = "#ffcf4a", "#7fe3f5", "#f2f8ff", "#121638"
FAINT = 0.5  # how solid a ghost is
DOT_TICKS = 4  # from one dot of the next second to another, so that wider gaps mean more speed
FAR = 1e5  # pixels
INSET = 30  # pixels from the edge to a pointer, which keeps it clear of the banner and the legend


def drawn(
    now: Sequence[Line], before: Sequence[Line], ahead: Sequence[Line], ghost: Point | None = None
) -> str:
    """The calls for a solid line, a dashed line and dots, or "" if there is nothing to draw.

    Each has a dark edge, to show on any picture that a student paints. If the `ghost` is out
    of the picture, an arrowhead points to it.
    """
    canvas = Canvas()
    canvas.line_join = "round"
    for lines, colour, dashes in ((now, NOW, []), (before, BEFORE, [6, 5])):
        if lines := _rounded(lines):
            canvas.set_line_dash(dashes)
            for canvas.stroke_style, canvas.line_width in ((EDGE, 4), (colour, 2)):
                canvas.stroke_line_segments(lines)
    if dots := [point for line in _rounded(ahead) for point in line[1:]]:
        for canvas.fill_style, radius in ((EDGE, 3.5), (AHEAD, 2.2)):
            canvas.fill_circles(*zip(*dots, strict=True), radius)
    if ghost and not (0 <= ghost[0] <= WIDTH and 0 <= ghost[1] <= HEIGHT):
        _point_to(canvas, Vec(*ghost))
    return as_json(canvas.calls) if len(canvas.calls) > 1 else ""


def _point_to(canvas: Canvas, ghost: Vec) -> None:
    tip = Vec(min(max(ghost.x, INSET), WIDTH - INSET), min(max(ghost.y, INSET), HEIGHT - INSET))
    way = (ghost - tip).unit()
    corners = [(x, y) for x, y in (tip, tip - way.rotated(28) * 18, tip - way.rotated(-28) * 18)]
    x, y = tip - way * 36
    canvas.set_line_dash([])
    canvas.stroke_style, canvas.fill_style, canvas.line_width = EDGE, BEFORE, 4
    canvas.font, canvas.text_align, canvas.text_baseline = (
        "bold 12px sans-serif",
        "center",
        "middle",
    )
    canvas.stroke_polygon(corners)
    canvas.fill_polygon(corners)
    canvas.stroke_text("ghost", x, y)
    canvas.fill_text("ghost", x, y)


def _rounded(lines: Sequence[Line]) -> list[Line]:
    """Short numbers are quicker to send."""
    near = ([(x, y) for x, y in line if abs(x) + abs(y) < FAR] for line in lines)
    return [[(round(x, 1), round(y, 1)) for x, y in line] for line in near if len(line) > 1]
