"""Graphs of a run, as SVG: quick enough to redraw during play, and in the notebook's colours."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gravitykit.game.bodies import PLAYER
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.measure.totals import kinetic_energy, momentum, potential_energy
from gravitykit.view.live.recording import Recording, motion_of

SECONDS_SHOWN = 10
WIDTH, LEFT, RIGHT = 280, 32, 274  # px
PANEL, TITLE, TIME_AXIS = 126, 22, 32  # px of height
MOST_SUMMED = 2000  # bodies times moments: with a crowd, the totals skip some ticks

Values = NDArray[np.float64]
Curves = dict[str, tuple[str, Values]]  # by CSS class: a label, with {} for the value, and values


def round_numbers(low: float, high: float) -> list[float]:
    """Choose a few evenly spaced round numbers that reach from `low` to `high`.

    >>> round_numbers(0.4, 2.6)
    [0.0, 1.0, 2.0, 3.0]
    """
    rough = max(high - low, 1.0) / 4
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def text(x: float, y: float, words: str, anchor: str = "start", kind: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" class="{kind}">{words}</text>'


def panel(top: int, xs: Values, cursor: int, curves: Curves) -> Iterator[str]:
    """Draw one graph, of one curve or two."""
    everything = np.concatenate([values for _, values in curves.values()]).round(6)
    marks = round_numbers(everything.min(), everything.max())
    scale = (marks[0], marks[-1]), (top + PANEL - 6, top + TITLE)
    for mark in marks:
        y = float(np.interp(mark, *scale))
        yield f'<path class="grid" d="M{LEFT} {y:.0f}H{RIGHT}"/>'
        yield text(LEFT - 5, y + 4, f"{mark:g}", "end")
    yield f'<path class="cursor" d="M{xs[cursor]:.1f} {top + TITLE}V{top + PANEL - 6}"/>'
    for (x, anchor), (kind, (label, values)) in zip(
        [(0, "start"), (WIDTH, "end")], curves.items(), strict=False
    ):
        ys = np.interp(values, *scale)
        points = " ".join(map("{:.1f},{:.1f}".format, xs.tolist(), ys.tolist()))
        yield f'<polyline class="{kind}" points="{points}"/>'
        yield f'<circle class="{kind}" cx="{xs[cursor]:.1f}" cy="{ys[cursor]:.1f}" r="3"/>'
        yield text(x, top + 12, label.format(values[cursor]), anchor, kind)


def height_and_velocity(states: Sequence[Any]) -> tuple[Curves, Curves]:
    _, _, y, vx, vy = motion_of(states)
    return {"upward": ("— Height {:z.2f} m", y)}, {
        "upward": ("— Velocity up {:z.1f} m/s", vy),
        "across": ("┄ right {:z.1f} m/s", vx),
    }


def momentum_and_energy(game: Game, states: Sequence[State]) -> tuple[Curves, Curves]:
    """Totals for the player and every actor. Among actors, the player's own share is shown too."""
    crowd = 1 + max(len(state.bodies) for state in states)
    ticks = [*range(0, len(states) - 1, 1 + crowd * len(states) // MOST_SUMMED), len(states) - 1]
    rows = [
        (*momentum(game, state), kinetic_energy(game, state), potential_energy(game, state))
        for state in (states[tick] for tick in ticks)
    ]
    right, up, kinetic, potential = (
        np.interp(range(len(states)), ticks, column) for column in zip(*rows, strict=True)
    )
    own = PLAYER.mass * motion_of(states).vx
    return {
        "upward": ("— Momentum → {:z.0f} kg m/s", right),
        "across": ("┄ yours {:z.0f}", own) if crowd > 1 else ("┄ up {:z.0f}", up),
    }, {
        "upward": ("— Total energy {:z.2f} kJ", (kinetic + potential) / 1000),
        "across": ("┄ kinetic {:z.2f} kJ", kinetic / 1000),
    }


def graphs(recording: Recording, totals_in: Game | None = None) -> str:
    """Draw the stretch of the run that holds its cursor.

    It shows height and velocity or, given the game, momentum and energy.
    """
    count = round(SECONDS_SHOWN / TICK)
    # Turn whole pages back from the end, so that the cursor moves and the curves stay still.
    pages_back = (recording.last - recording.cursor) // count
    end = max(recording.last - pages_back * count, min(recording.last, count - 1))
    states = recording.up_to(end, count)
    t = np.array([state.time for state in states])
    cursor = len(t) - 1 - (end - recording.cursor)
    times = (t[0], max(t[-1], t[0] + 2))
    xs = np.interp(t, times, (LEFT, RIGHT))
    if totals_in:
        subject, (above, below) = "Momentum and energy", momentum_and_energy(totals_in, states)
    else:
        subject, (above, below) = "Height and velocity", height_and_velocity(states)
    parts = [
        *panel(0, xs, cursor, above),
        *panel(PANEL, xs, cursor, below),
        *(
            text(float(np.interp(mark, times, (LEFT, RIGHT))), 2 * PANEL + 9, f"{mark:g}", "middle")
            for mark in round_numbers(*times)
            if times[0] <= mark <= times[1]
        ),
        text((LEFT + RIGHT) / 2, 2 * PANEL + 26, f"Time {t[cursor]:.2f} s", "middle", "time"),
    ]
    return (
        f'<svg class="gravitykit-graphs" viewBox="0 0 {WIDTH} {2 * PANEL + TIME_AXIS}" role="img" '
        f'aria-label="{subject} against time">{"".join(parts)}</svg>'
    )
