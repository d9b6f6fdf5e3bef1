"""Which states the solver treats as one. Without that, its search would never end."""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

from gravitykit.game.level import Level
from gravitykit.game.state import State

NEAR = 3.5  # m: farther actors and slides make no difference yet


class Gist:
    """Sums up a memory. A name that keeps taking new values is a score or a timer, and of that
    it matters only whether any is left.
    """

    def __init__(self, most_values: float) -> None:
        self.most_values = most_values
        self.values: dict[str, set[Any]] = defaultdict(set)
        self.restless: set[str] = set()

    def notice(self, memory: Mapping[str, Any]) -> None:
        for name in memory.keys() - self.restless:
            self.values[name].add(memory[name])
            if len(self.values[name]) > self.most_values:
                self.restless.add(name)

    def of(self, memory: Mapping[str, Any]) -> Hashable:
        return frozenset(
            (name, isinstance(value, int | float) and value > 0)
            if name in self.restless
            else (name, value)
            for name, value in memory.items()
        )


def situation(state: State) -> Hashable:
    """The cell, and what the player has done to gravity and the fuel."""
    flag = state.checkpoint and state.checkpoint.cell
    return state.cell, state.level_down, state.timer > 0, state.collected, state.powered, flag


def progress(state: State, gist: Gist) -> Hashable:
    """Roughly what the player has done to the rest: twenty coins are 21 cases, not a million."""
    loose = [body.position for body in state.bodies if not body.actor.think]
    spread = round(sum(x + y for x, y in loose) / 2)
    return gist.of(state.memory), len(state.changed_tiles), len(state.bodies), spread


def timing(level: Level, state: State) -> Hashable:
    """Roughly what the timer and the slides and actors nearby are doing: what waiting changes."""
    x, y = state.player.position
    slides = [slide.at(state.time)[0] for slide in level.slides if slide.track.distance(x, y) < 3]
    places = [(round(slide.shape.distance(0, 0)), slide.velocity) for slide in slides]
    actors = [
        (round(body.position.x), round(body.position.y), body.facing)
        for body in state.bodies
        if math.dist(body.position, (x, y)) < NEAR
    ]
    return math.ceil(2 * state.timer), *places, *actors


def coarse_key(level: Level, state: State, gist: Gist) -> Hashable:
    """States that are nearly alike share a key."""
    (x, y), (vx, vy) = state.player
    motion = round(x), round(y), round(vx / 4), round(vy / 4), state.legs.jump_held
    world = situation(state), progress(state, gist), state.changed_tiles
    ropes = tuple((rope.anchor, rope.body, round(rope.length)) for rope in state.ropes)
    return world, motion, ropes, timing(level, state), state.latched
