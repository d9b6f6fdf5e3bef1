"""Lesson 7's `step`. The judge plays it, and watches only where the player goes.

The limits are loose enough for any sound method: a rough `move`, a run that gathers speed, a
shorter hop on letting go, small steps in place of a speed limit.
"""

from collections.abc import Iterator
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.game.cells import centre_of
from gravitykit.game.controls import Controls
from gravitykit.game.state import TICK
from gravitykit.physics.vector import ZERO, Vec

from .lesson07 import HALF, Tiles, read_map
from .own_steps import MISTAKES, Rules, World

NONE, LEFT, RIGHT = Controls(), Controls(left=True), Controls(right=True)
JUMP = Controls(jump=True)
SKY, START = Vec(3.5, 30), Vec(1.5, 1.5)
STANDING = 1 + HALF  # m: the height of the player's centre on the floor
FLAT = (".P......*E", "##########")

Faults = Iterator[tuple[str, str]]  # a mistake's name, and what was seen


def level(*rows: str) -> Tiles:
    return read_map(list(rows))


def play(
    step: Function,
    tiles: Tiles,
    keys: list[Controls],
    position: Vec = START,
    velocity: Vec = ZERO,
    dt: float = TICK,
) -> list[World]:
    """The state after each tick."""
    state: Any = (position, velocity, dict(tiles), 0.0)
    states = []
    for controls in keys:
        state = step(state, controls, dt)
        states.append(World(Vec(*state[0]), Vec(*state[1]), dict(state[2]), state[3]))
    return states


def path(*arguments: Any, **keywords: Any) -> list[Vec]:
    """The position after each tick."""
    return [state.position for state in play(*arguments, **keywords)]


def running(step: Function) -> Faults:
    for name, keys, sign in [("Right", RIGHT, 1), ("Left", LEFT, -1)]:
        places = path(step, level(*FLAT), [keys] * 24 + [NONE] * 24, SKY)
        speed = sign * (places[23].x - places[22].x) / TICK
        if abs(speed) < 0.01:
            yield "does not run", f"With {name} held, the player did not move sideways."
        if speed < 0:
            yield "runs backwards", f"With {name} held, the player went the other way."
        if abs(speed - 7) > 0.5:
            yield "wrong running speed", f"The player ran at {speed:.3g} m/s, not 7 m/s."
        if abs(places[-1].x - places[-2].x) / TICK > 1:
            yield "never stops", f"The player ran on after {name} was let go."
    *_, before, after = path(step, level(*FLAT), [RIGHT] * 48, SKY, dt=TICK / 2)
    if abs((after.x - before.x) / (TICK / 2) - 7) > 0.5:
        yield "forgot dt", "With shorter ticks, the player ran at a different speed."


def falling(step: Function) -> Faults:
    def drop(keys: Controls, ticks: int) -> float:
        return SKY.y - path(step, level(*FLAT), [keys] * ticks, SKY, dt=0.5 / ticks)[-1].y

    fallen = drop(NONE, 30)
    if fallen <= 0:
        yield (
            "does not fall",
            f"Let go in mid-air, the player {'rose' if fallen else 'hung there'}.",
        )
    if abs(fallen - 3.75) > 0.25:
        yield "wrong gravity", f"In 0.5 s the player fell {fallen:.3g} m, not 3.75 m."
    if abs(drop(RIGHT, 30) - fallen) > 0.05:
        yield "keys switch gravity off", "With Right held, the player fell differently."
    if abs(drop(NONE, 60) - 3.75) > 0.25:
        yield "forgot dt", "With shorter ticks, the player fell at a different rate."


def colliding(step: Function) -> Faults:
    rest = path(step, level(*FLAT), [NONE] * 45, Vec(3.5, 3))[-8:]
    if any(abs(place.y - STANDING) > 0.06 or place.x != 3.5 for place in rest):
        yield "no floor", "Dropped onto a floor, the player did not come to rest on top of it."
    if path(step, level(*FLAT), [RIGHT] * 45)[-1].x < 5.5:
        yield "the floor stops the run", "With Right held, the player did not run along the floor."
    shaft = level("E*P", *["..#..#"] * 8, "..####")
    for keys, stop in [(RIGHT, 5 - HALF), (LEFT, 3 + HALF)]:
        places = path(step, shaft, [keys] * 30, Vec(4, 7.5))
        if abs(places[-1].x - stop) > 0.15:
            yield "no walls", "Steered into a wall, the player did not stop beside it."
        if abs(7.5 - places[-1].y - 3.75) > 0.25:
            yield "sticks to walls", "Pressing against a wall changed how the player fell."
    cliff = level("*P.", "E##", *["."] * 8)
    places = path(step, cliff, [NONE] * 30 + [RIGHT] * 30, Vec(2.5, 9.5))
    drops = [one.y - other.y for one, other in zip(places[29:], places[30:], strict=False)]
    if next((drop for drop in drops if drop > 0.02), 0) > 0.08:
        yield "speed builds up on the ground", "Off a ledge, the player dropped at full speed."
    for height in (6, 6.6, 7.2, 7.8):
        end = path(step, level(*FLAT), [NONE] * 36, Vec(5.5, height), Vec(0, -150))[-1]
        if (end - Vec(5.5, STANDING)).length() > 0.2:
            yield "tunnels", "After a very long fall, the player went through the floor."


def jumping(step: Function) -> Faults:
    def heights(tiles: Tiles, keys: Controls) -> list[float]:
        return [at.y - STANDING for at in path(step, tiles, [NONE] * 15 + [keys] * 36)[15:]]

    peak = max(heights(level(*FLAT), JUMP))
    if peak < 0.01:
        yield "does not jump", "With Space held on the floor, the player stayed down."
    if path(step, level(*FLAT), [JUMP] * 12, SKY, Vec(0, -1))[-1].y > SKY.y:
        yield "jumps in mid-air", "With Space held, the player jumped off thin air."
    if abs(peak - 2.2) > 0.15:
        yield "wrong jump height", f"The jump rose {peak:.3g} m, not 2.2 m."
    if abs(max(heights(level(*FLAT), Controls(right=True, jump=True))) - peak) > 0.05:
        yield "cannot jump while running", "A running jump did not rise as far as a standing one."
    run, leap = ([RIGHT] * 24 + [Controls(right=True, jump=up)] * 3 for up in (False, True))
    if abs(path(step, level(*FLAT), leap)[-1].x - path(step, level(*FLAT), run)[-1].x) > 0.05:
        yield "the jump changes the run", "At take-off, the player's sideways speed changed."
    low = heights(level("###", ".", *FLAT), JUMP)
    if max(low) > 2 - 2 * HALF + 0.06:
        yield "no ceiling", "The player jumped into a ceiling, and was not stopped."
    if sum(height > max(low) - 0.05 for height in low) > 11:
        yield "sticks to ceilings", "After a bump on the head, the player hung under the ceiling."
    wall = level(*["..#"] * 7, ".P#*E", "###")
    if max(heights(wall, Controls(right=True, jump=True))) > peak + 0.1:
        yield "climbs walls", "With Right and Space held, the player climbed a wall."


def collecting(step: Function) -> Faults:
    tiles = level(".P.*....*E", "##########")
    left = play(step, tiles, [RIGHT] * 36)[-1].tiles
    if left.get((3, 1)) == "*":
        yield "fuel stays", "The player ran through some fuel, and it was still in tiles."
    falling_past = play(step, level(".*", ".", ".P.*E", "#####"), [NONE] * 18, Vec(1.5, 4.5))
    if (1, 3) in falling_past[-1].tiles:
        yield "fuel stays in mid-air", "The player fell through some fuel, and it stayed in tiles."
    if any(left.get(cell) != mark for cell, mark in tiles.items() if cell != (3, 1)):
        yield "took too much", "Collecting one can of fuel removed other tiles too."


def losing(step: Function) -> Faults:
    tiles = level("..P.*E", "######.X", "......###")
    for name, x, what in [
        ("harmless spikes", 7.5, "onto spikes"),
        ("endless pit", 12, "off the map"),
    ]:
        end = path(step, tiles, [NONE] * 75, Vec(x, 2.5))[-1]
        if (end - centre_of((2, 2))).length() > 0.3:
            yield name, f"After falling {what}, the player was not back at P."


def winning(step: Function) -> Faults:
    passing = play(step, level(".P.E....*", "#########"), [RIGHT] * 45)[-1]
    if passing.position.x < 5:
        yield "won too soon", "The player stopped at the ship with fuel still to collect."
    if abs(passing.seconds - 0.75) > 0.02:
        yield "wrong clock", f"After 0.75 s of play, seconds was {passing.seconds:.3g}."
    *_, before, after = play(step, level(".P.*E", "#########"), [RIGHT] * 45)
    if after.seconds != before.seconds:
        yield "never ends", "The player reached the ship with all the fuel, but the clock ran on."


RULES = [running, falling, colliding, jumping, collecting, losing, winning]


def judge(step: Function, rule: int) -> tuple[str, Mistake] | None:
    """The first thing that is wrong with one of the lesson's numbered rules."""
    for name, seen in RULES[rule - 1](step):
        done = {1: "", 2: "Rule 1 works. ", 3: "Rules 1 and 2 work. "}.get(
            rule, f"Rules 1 to {rule - 1} work. "
        )
        return f"{done}Rule {rule}: {seen}", MISTAKES[name]
    return None


def running_jump(step: Function) -> tuple[list[float], list[float]]:
    places = path(step, level(*FLAT), [NONE] * 15 + [Controls(right=True, jump=True)] * 45)
    return [at.x for at in places], [at.y for at in places]


EXERCISES = [
    Exercise(
        "own-platformer",
        Rules().step,
        range(1, len(RULES) + 1),
        judge=judge,
        mistakes=list(MISTAKES.values()),
        curve=running_jump,
        axes=("x in a running jump (m)", "height (m)"),
        success="All seven rules work. You have written a platformer. Go and play it!",
    )
]
