"""The states that a run went through, for rewinding, graphs and GIFs."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gravitykit.game.controls import NO_KEYS, Controls
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.measure.forces import measured_step
from gravitykit.measure.totals import kinetic_energies
from gravitykit.view.art.watching import Cause, watched

MOST_STATES = 2 * 60 * 60  # two minutes of ticks; older ones are forgotten
MOST_NAMES = 40  # of forces whose work is kept apart


class Motion(NamedTuple):
    """How a body moved, as numpy arrays with an entry for each tick. Up is positive."""

    t: NDArray[np.float64]  # s
    x: NDArray[np.float64]  # m
    y: NDArray[np.float64]  # m
    vx: NDArray[np.float64]  # m/s
    vy: NDArray[np.float64]  # m/s


class Work(NamedTuple):
    """What each force has done. Together they make up the change in kinetic energy."""

    since: float  # s
    joules: dict[str, float]


class Moment(NamedTuple):
    """One tick of a run. It keeps its own game, so that a slider cannot change the past."""

    state: Any
    game: Any
    controls: Controls = NO_KEYS  # that led to it
    work: Work | None = None  # if it was being measured

    @property
    def cause(self) -> Cause:
        return Cause(self.game, self.controls)


def motion_of(moments: Sequence[Moment], watch: str | None = None) -> Motion:
    """The player's motion, or a watched actor's. That is nan while there is no such actor."""
    rows = []
    for state, game, *_ in moments:
        body = state.player if watch is None else watched(game, state, watch)
        motion = [math.nan] * 4 if body is None else [*body.position, *body.velocity]
        rows.append((state.time, *motion))
    return Motion(*np.array(rows, dtype=float).reshape(-1, 5).T)


def measured(before: Moment, game: Game, controls: Controls, watch: str | None) -> Moment:
    """The next tick, with the work done so far on the watched actor, or else on all bodies."""
    state, by_body = measured_step(game, before.state, controls)
    old, new = (_energies(game, each, watch) for each in (before.state, state))
    if watch and old.keys() != new.keys():  # It is another body, so start again.
        return Moment(state, game, controls, Work(state.time, {}) if new else None)
    since, so_far = before.work or Work(before.state.time, {})
    joules = dict(so_far)
    for number in old | new:
        for name, work in by_body.get(number, {}).items():
            name = name if name in joules or len(joules) < MOST_NAMES else "the rest"
            joules[name] = joules.get(name, 0.0) + work
    # A body that goes takes its energy with it.
    unexplained = (
        sum(new.values()) - sum(old.values()) - sum(joules.values()) + sum(so_far.values())
    )
    joules["impacts"] = joules.get("impacts", 0.0) + unexplained
    return Moment(state, game, controls, Work(since, joules) if new else None)


def _energies(game: Game, state: State, watch: str | None) -> dict[int, float]:
    energies = kinetic_energies(game, state)
    if watch is None:
        return energies
    body = watched(game, state, watch)
    return {body.number: energies[body.number]} if body else {}


class Recording:
    """A run, and a cursor on the moment that is showing."""

    def __init__(self, first: Moment) -> None:
        self.moments = deque([first], maxlen=MOST_STATES)
        self.cursor = 0
        self.forgotten = 0  # moments, from before the oldest

    @property
    def last(self) -> int:
        """The index of the newest moment."""
        return len(self.moments) - 1

    def fraction(self, nudge: int = 0) -> float:
        """How far through the recording the cursor is, or would be so many ticks on."""
        return min(max((self.cursor + nudge) / self.last, 0.0), 1.0) if self.last else 1.0

    @property
    def showing(self) -> Moment:
        return self.moments[self.cursor]

    def add(self, moment: Moment) -> None:
        """Put a moment after the cursor. If the run was rewound, its old future goes."""
        while self.last > self.cursor:
            self.moments.pop()
        self.forgotten += len(self.moments) == MOST_STATES
        self.moments.append(moment)
        self.cursor = self.last

    def up_to(self, end: int, count: int) -> list[Moment]:
        """Return at most `count` moments, oldest first, ending with the one at index `end`."""
        skip = self.last - end
        return list(islice(reversed(self.moments), skip, skip + count))[::-1]
