"""A right `step` for lesson 7, and the wrong ones that its judge knows."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from gravitykit.course.checking.exercise import Function, Mistake
from gravitykit.game.cells import centre_of
from gravitykit.game.controls import Controls
from gravitykit.game.state import TICK
from gravitykit.physics.motion import jump_speed, move
from gravitykit.physics.vector import ZERO, Vec

from .lesson07 import Tiles, touching, travel


class World(NamedTuple):
    position: Vec
    velocity: Vec
    tiles: Tiles
    seconds: float


def find(tiles: Tiles, kind: str) -> Vec:
    return next(centre_of(cell) for cell, mark in tiles.items() if mark == kind)


def at_ship(now: World) -> bool:
    return (now.position - find(now.tiles, "E")).length() < 1


def solid_at(*offsets: Vec) -> Function:
    return lambda now: any(touching(now.position + by, now.tiles, "#") for by in offsets)


BELOW = Vec(0, -0.01)


@dataclass(frozen=True)
class Rules:
    """The lesson's game. Change one rule to get a wrong answer."""

    run: Function = lambda velocity, keys: Vec(7 * (keys.right - keys.left), velocity.y)
    gravity: float = 30  # m/s²
    fastest_fall: float = 20  # m/s
    jump_height: float = 2.2  # m
    grounded: Function = solid_at(BELOW)
    solid: Function = lambda shift: True
    after_hits: Function = lambda velocity, wall, flat: Vec(velocity.x, 0) if flat else velocity
    collected: Function = lambda position, tiles: touching(position, tiles, "*")
    spikes: str = "X"
    lowest: float = -3  # m
    won: Function = lambda now: "*" not in now.tiles.values() and at_ship(now)
    clock_rate: float = 1

    def step(self, state: Any, controls: Controls, dt: float) -> Any:
        now = World(*state)
        position, velocity, tiles, seconds = now
        if self.won(now):
            return state
        across, up = self.run(velocity, controls)
        if controls.jump and self.grounded(now):
            up = jump_speed(30, self.jump_height)
        velocity = Vec(across, max(up, -self.fastest_fall))
        shift, velocity = move(ZERO, velocity, Vec(0, -self.gravity), dt)
        hits = []
        for part in (Vec(shift.x, 0), Vec(0, shift.y)):
            position, hit = travel(position, part, tiles if self.solid(part) else {})
            hits.append(hit)
        velocity = self.after_hits(velocity, *hits)
        for cell in self.collected(position, tiles):
            del tiles[cell]
        if touching(position, tiles, self.spikes) or position.y < self.lowest:
            position, velocity = find(tiles, "P"), ZERO
        return position, velocity, tiles, seconds + self.clock_rate * dt


def wrong(name: str, hint: str, **changes: Any) -> Mistake:
    return Mistake(name, Rules(**changes).step, hint)


def at_speed(speed: float) -> Function:
    return lambda velocity, keys: Vec(speed * (keys.right - keys.left), velocity.y)


def rewired(name: str, hint: str, change: Function) -> Mistake:
    """A step that is right, but for `change(state, controls, dt)` to its arguments."""
    return Mistake(name, lambda state, keys, dt: Rules().step(*change(state, keys, dt)), hint)


KNOWN = [
    wrong(
        "does not run",
        "Set the sideways velocity from the keys, and then use it: `position` must change too.",
        run=at_speed(0),
    ),
    wrong("runs backwards", "Right is the positive direction.", run=at_speed(-7)),
    wrong(
        "wrong running speed",
        "The keys alone set the sideways speed, and each tick moves the player by that speed "
        "times `dt`, just once. `move` uses `dt` for you, and `travel` adds the shift for you.",
        run=at_speed(14),
    ),
    wrong(
        "never stops",
        "Read the keys afresh on every tick. With neither held, the sideways speed is 0.",
        run=lambda velocity, keys: at_speed(7)(velocity, keys) if any(keys) else velocity,
    ),
    rewired(
        "forgot dt",
        "A tick is not always 1/60 s. Use `dt` for its length.",
        lambda state, keys, dt: (state, keys, TICK),
    ),
    wrong("does not fall", "Gravity is an acceleration, and its y part is negative.", gravity=0),
    wrong(
        "wrong gravity",
        "Gravity is 30 m/s², so each tick takes `30 * dt` from the upward velocity of the tick "
        "before. `move` does that for you, if you keep the velocity that it gives back.",
        run=lambda velocity, keys: at_speed(7)(ZERO, keys),
    ),
    wrong(
        "keys switch gravity off",
        "The keys may set only the x part of the velocity. Keep the y part as it was.",
        run=lambda velocity, keys: at_speed(7)(ZERO if keys.right else velocity, keys),
    ),
    wrong(
        "no floor",
        "`move` knows nothing of tiles. Take the shift that it suggests, `travel` that far from "
        "the old position, and keep the position that `travel` gives back.",
        solid=lambda shift: False,
    ),
    rewired(
        "the floor stops the run",
        "The floor must not stop a run, though gravity presses the player into it on every tick. "
        "Travel across and then up or down, as two separate moves, so that the floor stops only "
        "one of them.",
        lambda state, keys, dt: (state, keys.changed(right=keys.right and state[0].y > 1.4), dt),
    ),
    wrong(
        "no walls",
        "The sideways move needs a `travel` of its own, with a shift whose y part is 0.",
        solid=lambda shift: not shift.x,
    ),
    wrong(
        "sticks to walls",
        "A wall stops only the sideways motion. Which of the two hits should end a fall?",
        after_hits=lambda velocity, wall, flat: ZERO if wall or flat else velocity,
    ),
    wrong(
        "speed builds up on the ground",
        "The floor holds the player up, but the downward velocity keeps growing. "
        "Set it to 0 after a hit.",
        after_hits=lambda velocity, wall, flat: velocity,
    ),
    wrong(
        "tunnels",
        "That is tunnelling. Never let `velocity.y` go below −20 m/s.",
        fastest_fall=math.inf,
    ),
    wrong(
        "does not jump",
        "Look for a solid a little below the player. If there is one, and `controls.jump` is "
        "held, set the upward velocity. Do this before you move.",
        grounded=solid_at(ZERO),
    ),
    wrong(
        "jumps in mid-air",
        "That is a jetpack. Jump only when there is a solid just under your feet.",
        grounded=lambda now: True,
    ),
    wrong(
        "wrong jump height",
        "The jump must rise 2.2 m. Lesson 6 found the take-off speed for a height: a jump starts "
        "with that upward velocity, and the speed limit is only for falling.",
        jump_height=0.08,
    ),
    rewired(
        "cannot jump while running",
        "Running and jumping are independent. The jump must be tested whichever other keys are "
        "held.",
        lambda state, keys, dt: (state, keys.changed(jump=keys.jump and not keys.right), dt),
    ),
    rewired(
        "the jump changes the run",
        "A jump sets only the y part of the velocity. Keep the x part as it was.",
        lambda state, keys, dt: (
            state,
            keys.changed(right=keys.right and not (keys.jump and state[0].y < 1.4)),
            dt,
        ),
    ),
    wrong(
        "no ceiling",
        "Going up needs `travel` just as much as coming down does.",
        solid=lambda shift: shift.y <= 0,
    ),
    wrong(
        "sticks to ceilings",
        "A ceiling should set the upward velocity to 0, as a floor does, and then the player "
        "falls. Only a solid under their feet lets them jump again.",
        grounded=lambda now: now.velocity.y == 0,
    ),
    wrong(
        "climbs walls",
        "A wall is not ground. Look only straight down for something to jump from.",
        grounded=solid_at(BELOW, Vec(0.01, 0)),
    ),
    wrong(
        "fuel stays",
        "`touching` can find fuel as well as walls. Delete each cell that it finds.",
        collected=lambda position, tiles: [],
    ),
    wrong(
        "fuel stays in mid-air",
        "Look for fuel on every tick. That goes for the ticks in mid-air too.",
        collected=lambda position, tiles: touching(position, tiles, "*") if position.y < 2 else [],
    ),
    wrong(
        "took too much",
        "Delete only the fuel that the player is touching.",
        collected=lambda position, tiles: touching(position, tiles, "*") and [(3, 1), (8, 1)],
    ),
    wrong("harmless spikes", 'Spikes are `"X"`, and `find` knows where `"P"` is.', spikes=""),
    wrong(
        "endless pit",
        "There is no tile down there to touch. Look at `position.y`.",
        lowest=-math.inf,
    ),
    wrong("won too soon", "The ship needs all the fuel first. `has_won` knows that.", won=at_ship),
    wrong("wrong clock", "Each tick adds its own length to `seconds`.", clock_rate=0),
    wrong(
        "never ends",
        "Once `has_won` is true, return the state unchanged, before you do anything else.",
        won=lambda now: False,
    ),
]
MISTAKES = {mistake.name: mistake for mistake in KNOWN}
