"""The paths that are drawn over a game. The legend in live/page/panels.css has the same looks."""

from collections.abc import Sequence

from gravitykit.view.render.recorded_canvas import Canvas, as_json

Point = tuple[float, float]  # pixels
Line = list[Point]

NOW, BEFORE, AHEAD, EDGE = "#ffcf4a", "#7fe3f5", "#f2f8ff", "#121638"
FAINT = 0.5  # how solid a ghost is
DOT_TICKS = 4  # from one dot of the next second to another, so that wider gaps mean more speed
FAR = 1e5  # pixels


def drawn(now: Sequence[Line], before: Sequence[Line], ahead: Sequence[Line]) -> str:
    """The calls for a solid line, a dashed line and dots, or "" if there is nothing to draw.

    Each has a dark edge, to show on any picture that a student paints.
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
    return as_json(canvas.calls) if len(canvas.calls) > 1 else ""


def _rounded(lines: Sequence[Line]) -> list[Line]:
    """Short numbers are quicker to send."""
    near = ([(x, y) for x, y in line if abs(x) + abs(y) < FAR] for line in lines)
    return [[(round(x, 1), round(y, 1)) for x, y in line] for line in near if len(line) > 1]
