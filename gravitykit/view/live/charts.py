"""Curves against time, as SVG: quick enough to redraw during play, in the notebook's colours."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WIDTH, RIGHT = 280, 274  # px
LINE = 13  # px of height for a line of words
DIGIT = 6.6  # px of width, at most

Values = NDArray[np.float64]  # nan where there is nothing to show


class Curve(NamedTuple):
    name: str
    values: Values
    unit: str = ""
    decimals: int | None = None  # None for three figures of the largest value on its chart


class Chart(NamedTuple):
    curves: list[Curve]
    title: str = ""
    least_span: float = 1.0  # of its axis, so that rounding errors are not blown up into a curve


def round_numbers(low: float, high: float, least_span: float = 1.0) -> list[float]:
    """Choose a few evenly spaced round numbers that reach from `low` to `high`.

    >>> round_numbers(0.4, 2.6)
    [0.0, 1.0, 2.0, 3.0]
    """
    rough = max(high - low, least_span) / 4
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step + 1e-6)
    return [n * step for n in range(first, max(math.ceil(high / step - 1e-6), first + 1) + 1)]


def marks_of(chart: Chart) -> list[float]:
    """The numbers up a chart's side."""
    values = np.concatenate([[math.nan], *(curve.values for curve in chart.curves)])
    values = values[np.isfinite(values)]
    low, high = (values.min(), values.max()) if values.size else (0, 0)
    return round_numbers(low, high, max(chart.least_span, 1e-3 * max(-low, high)))


def signed(number: str) -> str:
    """With a real minus sign, which is harder to miss than a hyphen."""
    return number.replace("-", "\N{MINUS SIGN}")


def text(x: float, y: float, words: str, anchor: str = "start", kind: str = "") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} class="{kind}">{escape(words)}</text>'


def reading(curve: Curve, cursor: int, marks: Sequence[float]) -> str:
    value, decimals = curve.values[cursor], curve.decimals
    if decimals is None:
        decimals = max(0, 2 - math.floor(math.log10(max(-marks[0], marks[-1]))))
    number = "–" if math.isnan(value) else signed(f"{value:z.{decimals}f}")  # noqa: RUF001
    return f"{curve.name} {number} {curve.unit}".strip()


def legend(
    chart: Chart, cursor: int, marks: Sequence[float], top: float
) -> tuple[list[str], float]:
    """Each curve's line, name and value, two to a row; and the y below them."""
    parts = []
    if chart.title:
        top += LINE
        parts.append(text(0, top - 2, chart.title))
    for number, curve in enumerate(chart.curves):
        x, y = number % 2 * 156, top + number // 2 * LINE + LINE - 2
        kind = f"curve curve-{number}"
        parts.append(f'<polyline class="{kind}" points="{x},{y - 4:.0f} {x + 12},{y - 4:.0f}"/>')
        parts.append(text(x + 15, y, reading(curve, cursor, marks), kind=kind))
    return parts, top + math.ceil(len(chart.curves) / 2) * LINE


def plot(
    chart: Chart, xs: Values, cursor: int, marks: Sequence[float], top: float, bottom: float
) -> Iterator[str]:
    scale = (marks[0], marks[-1]), (bottom, top)
    for mark in marks:
        y = float(np.interp(mark, *scale))
        yield f'<path class="{"grid" if mark else "zero"}" d="M{xs[0]:.0f} {y:.0f}H{RIGHT}"/>'
        yield text(xs[0] - 4, y + 4, signed(f"{mark:.7g}"), "end")
    yield f'<path class="cursor" d="M{xs[cursor]:.1f} {top:.0f}V{bottom:.0f}"/>'
    for number, curve in enumerate(chart.curves):
        kind, ys = f"curve curve-{number}", np.interp(curve.values, *scale)
        known = np.isfinite(ys)
        edges = np.flatnonzero(np.diff(known, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2):
            pairs = map("{:.1f},{:.1f}".format, xs[start:end].tolist(), ys[start:end].tolist())
            yield f'<polyline class="{kind}" points="{" ".join(pairs)}"/>'
        if known[cursor]:
            yield f'<circle class="{kind}" cx="{xs[cursor]:.1f}" cy="{ys[cursor]:.1f}" r="3"/>'


def svg(subject: str, charts: Sequence[Chart], t: Values, cursor: int, note: str = "") -> str:
    """The charts one above another, on one time axis (s). `note` goes under them."""
    all_marks = [marks_of(chart) for chart in charts]
    left = 6 + DIGIT * max(4, *(len(f"{mark:.7g}") for marks in all_marks for mark in marks))
    times = (t[0], max(t[-1], t[0] + 2))
    xs = np.interp(t, times, (left, RIGHT))
    height = 98 if len(charts) <= 2 else 50
    parts, y = [], 0.0
    for chart, marks in zip(charts, all_marks, strict=True):
        words, y = legend(chart, cursor, marks, y)
        parts += [*words, *plot(chart, xs, cursor, marks, y + 8, y + 8 + height)]
        y += height + 14
    for mark in round_numbers(*times):
        if times[0] <= mark <= times[1]:
            parts.append(
                text(float(np.interp(mark, times, (left, RIGHT))), y + 9, f"{mark:g}", "middle")
            )
    parts.append(text((left + RIGHT) / 2, y + 24, f"Time {t[cursor]:.2f} s", "middle", "time"))
    if note:
        y += LINE
        parts.append(text(WIDTH / 2, y + 24, note, "middle"))
    return (
        f'<svg class="gravitykit-graphs" viewBox="0 0 {WIDTH} {y + 30:.0f}" role="img" '
        f'aria-label="{escape(subject)} against time">{"".join(parts)}</svg>'
    )
