"""What the graphs beside a game show: motion, or momentum, energy and work."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.measure.totals import kinetic_energy, momentum, potential_energy, stored_energy
from gravitykit.view.art.hud import shorten
from gravitykit.view.art.watching import watched
from gravitykit.view.live.charts import Chart, Curve, svg
from gravitykit.view.live.recording import Moment, Recording, motion_of

SECONDS_SHOWN = 10
MOST_SUMMED = 2000  # bodies times moments: with a crowd, the totals skip some ticks
MOST_WORKERS = 7  # forces with a curve of their own
LEAST = 0.01  # J or kg m/s: the shortest axis


def height_and_velocity(moments: Sequence[Moment], watch: str | None) -> list[Chart]:
    _, _, y, vx, vy = motion_of(moments, watch)
    return [
        Chart([Curve("Height", y, "m", 2)], f"The {shorten(watch, 30)}" if watch else ""),
        Chart([Curve("Velocity up", vy, "m/s", 1), Curve("right", vx, "m/s", 1)]),
    ]


def _totals(game: Game, state: State) -> list[float]:
    energies = kinetic_energy(game, state), potential_energy(game, state), stored_energy(state)
    return [*momentum(game, state), *energies]


def _amounts(moment: Moment, watch: str | None) -> list[float]:
    """Momentum right and up, and kinetic, potential and stored energy: in all, or the actor's."""
    state, game = moment.state, moment.game
    if watch is None:
        return _totals(game, state)
    if (body := watched(game, state, watch)) is None:
        return [math.nan] * 5
    with_it, without = (_totals(game, state._replace(bodies=each)) for each in ((body,), ()))
    return [both - player for both, player in zip(with_it, without, strict=True)]


def momentum_and_energy(moments: Sequence[Moment], watch: str | None, cursor: int) -> list[Chart]:
    """For the watched actor, or else for the player and every actor together.

    Potential energy has no true zero, and may be huge. So it and the total have an axis of their
    own, which spans only what they change by.
    """
    crowd = 1 if watch else 1 + max(len(moment.state.bodies) for moment in moments)
    every = range(0, len(moments), 1 + crowd * len(moments) // MOST_SUMMED)
    ticks = sorted({*every, cursor, len(moments) - 1})
    rows = np.array([_amounts(moments[tick], watch) for tick in ticks])
    right, up, kinetic, potential, stored = (
        np.interp(range(len(moments)), ticks, column) if len(ticks) < len(moments) else column
        for column in rows.T
    )
    second = Curve("up", up)
    if crowd > 1:
        second = Curve("yours", moments[0].game.mass * motion_of(moments).vx)
    whose = f"The {shorten(watch, 16)}'s" if watch else "Total" if crowd > 1 else "Your"
    total = Curve("Total energy", kinetic + potential + stored, "J")
    springs = [Curve("stored", stored, "J")] if np.any(stored > 0) else []
    return [
        Chart([Curve("to the right", right), second], f"{whose} momentum, in kg m/s", LEAST),
        Chart([total, Curve("potential", potential, "J")], "", LEAST),
        Chart([Curve("Kinetic energy", kinetic, "J"), *springs], "", LEAST),
        work_done(moments, cursor),
    ]


def work_done(moments: Sequence[Moment], cursor: int) -> Chart:
    """A curve for each force. Their sum, the net work, is the change in kinetic energy."""
    tallies = [moment.work for moment in moments]
    names = list({name: 0 for work in tallies if work for name in work.joules})
    if not names:
        return Chart([], "Play on, to measure the work done")
    work = {
        name: np.array([each.joules.get(name, 0.0) if each else math.nan for each in tallies])
        for name in names
    }
    net = np.sum(list(work.values()), axis=0)
    sizes = {name: np.nanmax(np.abs(values)) for name, values in work.items()}
    if sizes["impacts"] <= 1e-4 * max(LEAST, *sizes.values()):
        del work["impacts"]
    if len(work) > MOST_WORKERS:
        least = sorted(work, key=lambda name: -sizes[name])[MOST_WORKERS - 1 :]
        rest = np.sum([work.pop(name) for name in least], axis=0)
        work["the rest"] = work.get("the rest", 0) + rest
    curves = [Curve(shorten(name, 14), values) for name, values in work.items()]
    now = tallies[cursor]
    since = f" since {now.since:.1f} s" if now and now.since >= 0.05 else ""
    return Chart([Curve("Net", net), *curves], f"Work done{since}, in J", LEAST)


def last_upset(moments: Sequence[Moment], watch: str | None) -> str:
    """The latest thing to make the totals jump that is no part of the physics."""
    for after, before in pairwise(reversed(moments)):
        old, new = before.state, after.state
        if after.game.gravity != before.game.gravity:
            return f"Gravity was changed at {old.time:.1f} s"
        if new.level_down != old.level_down:
            return f"Gravity turned at {old.time:.1f} s"
        if watch is None and new.spawned != old.spawned:
            return f"A body was added at {old.time:.1f} s"
        if watch is None and len(new.bodies) < len(old.bodies):
            return f"A body left the game at {old.time:.1f} s"
    return ""


def graphs(recording: Recording, watch: str | None = None, *, energy: bool = False) -> str:
    """Draw the stretch of the run that holds its cursor."""
    count = round(SECONDS_SHOWN / TICK)
    # Turn whole pages back from the end, so that the cursor moves and the curves stay still.
    pages_back = (recording.last - recording.cursor) // count
    end = max(recording.last - pages_back * count, min(recording.last, count - 1))
    moments = recording.up_to(end, count)
    t = np.array([moment.state.time for moment in moments])
    cursor = len(t) - 1 - (end - recording.cursor)
    if not energy:
        return svg("Height and velocity", height_and_velocity(moments, watch), t, cursor)
    charts = momentum_and_energy(moments, watch, cursor)
    return svg("Momentum and energy", charts, t, cursor, last_upset(moments, watch))
