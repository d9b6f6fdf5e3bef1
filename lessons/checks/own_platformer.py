"""Lesson 7's `step`. The judge plays it, and watches only where the player goes.

The limits are loose enough for any sound method: a rough `move`, a run that gathers speed, a
shorter hop on letting go, small steps in place of a speed limit.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.game.cells import centre_of
from gravitykit.game.controls import Controls
from gravitykit.game.state import TICK
from gravitykit.physics.vector import ZERO, Vec

from .lesson07 import HALF, Tiles, read_map
from .own_steps import MISTAKES, Rules, World, find

NONE, LEFT, RIGHT = Controls(), Controls(left=True), Controls(right=True)
JUMP, LEAP = Controls(jump=True), Controls(right=True, jump=True)
SKY, START = Vec(3.5, 30), Vec(1.5, 1.5)
STANDING = 1 + HALF  # m: the height of the player's centre on the floor
FLAT = (".P......*E", "##########")


class Run(NamedTuple):
    """Some ticks of a game: how it began, and the state after each."""

    start: World
    keys: list[Controls]
    dt: float
    states: list[World]

    @property
    def places(self) -> list[Vec]:
        return [state.position for state in self.states]

    @property
    def end(self) -> World:
        return self.states[-1]


Faults = Iterator[tuple[str, str, Run]]  # a mistake's name, what was seen, and where


def level(*rows: str) -> Tiles:
    return read_map(list(rows))


def play(
    step: Function,
    tiles: Tiles,
    keys: list[Controls],
    position: Vec = START,
    velocity: Vec = ZERO,
    dt: float = TICK,
) -> Run:
    state: Any = (position, velocity, dict(tiles), 0.0)
    states = []
    for controls in keys:
        state = step(state, controls, dt)
        states.append(World(Vec(*state[0]), Vec(*state[1]), dict(state[2]), state[3]))
    return Run(World(position, velocity, tiles, 0.0), keys, dt, states)


def running(step: Function) -> Faults:
    for name, keys, sign in [("Right", RIGHT, 1), ("Left", LEFT, -1)]:
        run = play(step, level(*FLAT), [keys] * 24 + [NONE] * 24, SKY)
        places = run.places
        speed = sign * (places[23].x - places[22].x) / TICK
        if abs(speed) < 0.01:
            yield "does not run", f"With {name} held, the player did not move sideways.", run
        if speed < 0:
            yield "runs backwards", f"With {name} held, the player went the other way.", run
        if abs(speed - 7) > 0.5:
            yield "wrong running speed", f"The player ran at {speed:.3g} m/s, not 7 m/s.", run
        if abs(places[-1].x - places[-2].x) / TICK > 1:
            yield "never stops", f"The player ran on after {name} was let go.", run
    run = play(step, level(*FLAT), [RIGHT] * 48, SKY, dt=TICK / 2)
    *_, before, after = run.places
    if abs((after.x - before.x) / (TICK / 2) - 7) > 0.5:
        yield "forgot dt", "With shorter ticks, the player ran at a different speed.", run


def falling(step: Function) -> Faults:
    def drop(keys: Controls, ticks: int) -> tuple[float, Run]:
        run = play(step, level(*FLAT), [keys] * ticks, SKY, dt=0.5 / ticks)
        return SKY.y - run.end.position.y, run

    fallen, run = drop(NONE, 30)
    if fallen <= 0:
        seen = f"Let go in mid-air, the player {'rose' if fallen else 'hung there'}."
        yield "does not fall", seen, run
    if abs(fallen - 3.75) > 0.25:
        yield "wrong gravity", f"In 0.5 s the player fell {fallen:.3g} m, not 3.75 m.", run
    while_running, run = drop(RIGHT, 30)
    if abs(while_running - fallen) > 0.05:
        yield "keys switch gravity off", "With Right held, the player fell differently.", run
    in_short_ticks, run = drop(NONE, 60)
    if abs(in_short_ticks - 3.75) > 0.25:
        yield "forgot dt", "With shorter ticks, the player fell at a different rate.", run


def colliding(step: Function) -> Faults:
    run = play(step, level(*FLAT), [NONE] * 45, Vec(3.5, 3))
    if any(abs(place.y - STANDING) > 0.06 or place.x != 3.5 for place in run.places[-8:]):
        yield "no floor", "Dropped onto a floor, the player did not come to rest on top of it.", run
    run = play(step, level(*FLAT), [RIGHT] * 45)
    if run.end.position.x < 5.5:
        seen = "With Right held, the player did not run along the floor."
        yield "the floor stops the run", seen, run
    shaft = level("E*P", *["..#..#"] * 8, "..####")
    for keys, stop in [(RIGHT, 5 - HALF), (LEFT, 3 + HALF)]:
        run = play(step, shaft, [keys] * 30, Vec(4, 7.5))
        if abs(run.end.position.x - stop) > 0.15:
            yield "no walls", "Steered into a wall, the player did not stop beside it.", run
        if abs(7.5 - run.end.position.y - 3.75) > 0.25:
            yield "sticks to walls", "Pressing against a wall changed how the player fell.", run
    run = play(step, level("*P.", "E##", *["."] * 8), [NONE] * 30 + [RIGHT] * 30, Vec(2.5, 9.5))
    drops = [one.y - other.y for one, other in pairwise(run.places[29:])]
    if next((drop for drop in drops if drop > 0.02), 0) > 0.08:
        yield "speed builds up on the ground", "Off a ledge, the player dropped at full speed.", run
    for height in (6, 6.6, 7.2, 7.8):
        run = play(step, level(*FLAT), [NONE] * 36, Vec(5.5, height), Vec(0, -150))
        if (run.end.position - Vec(5.5, STANDING)).length() > 0.2:
            yield "tunnels", "After a very long fall, the player went through the floor.", run


def jumping(step: Function) -> Faults:
    def jump(tiles: Tiles, keys: Controls) -> tuple[list[float], Run]:
        run = play(step, tiles, [NONE] * 15 + [keys] * 36)
        return [at.y - STANDING for at in run.places[15:]], run

    heights, standing_jump = jump(level(*FLAT), JUMP)
    peak = max(heights)
    if peak < 0.01:
        seen = "With Space held on the floor, the player stayed down."
        yield "does not jump", seen, standing_jump
    run = play(step, level(*FLAT), [JUMP] * 12, SKY, Vec(0, -1))
    if run.end.position.y > SKY.y:
        yield "jumps in mid-air", "With Space held, the player jumped off thin air.", run
    if abs(peak - 2.2) > 0.15:
        yield "wrong jump height", f"The jump rose {peak:.3g} m, not 2.2 m.", standing_jump
    heights, run = jump(level(*FLAT), LEAP)
    if abs(max(heights) - peak) > 0.05:
        seen = "A running jump did not rise as far as a standing one."
        yield "cannot jump while running", seen, run
    run, leap = (play(step, level(*FLAT), [RIGHT] * 24 + [keys] * 3) for keys in (RIGHT, LEAP))
    if abs(leap.end.position.x - run.end.position.x) > 0.05:
        yield "the jump changes the run", "At take-off, the player's sideways speed changed.", leap
    heights, run = jump(level("###", ".", *FLAT), JUMP)
    if max(heights) > 2 - 2 * HALF + 0.06:
        yield "no ceiling", "The player jumped into a ceiling, and was not stopped.", run
    if sum(height > max(heights) - 0.05 for height in heights) > 11:
        seen = "After a bump on the head, the player hung under the ceiling."
        yield "sticks to ceilings", seen, run
    heights, run = jump(level(*["..#"] * 7, ".P#*E", "###"), LEAP)
    if max(heights) > peak + 0.1:
        yield "climbs walls", "With Right and Space held, the player climbed a wall.", run


def collecting(step: Function) -> Faults:
    tiles = level(".P.*....*E", "##########")
    run = play(step, tiles, [RIGHT] * 36)
    if run.end.tiles.get((3, 1)) == "*":
        yield "fuel stays", "The player ran through some fuel, and it was still in tiles.", run
    fall = play(step, level(".*", ".", ".P.*E", "#####"), [NONE] * 18, Vec(1.5, 4.5))
    if (1, 3) in fall.end.tiles:
        seen = "The player fell through some fuel, and it stayed in tiles."
        yield "fuel stays in mid-air", seen, fall
    if any(run.end.tiles.get(cell) != mark for cell, mark in tiles.items() if cell != (3, 1)):
        yield "took too much", "Collecting one can of fuel removed other tiles too.", run


def losing(step: Function) -> Faults:
    tiles = level("..P.*E", "######.X", "......###")
    for name, x, what in [
        ("harmless spikes", 7.5, "onto spikes"),
        ("endless pit", 12, "off the map"),
    ]:
        run = play(step, tiles, [NONE] * 75, Vec(x, 2.5))
        if (run.end.position - centre_of((2, 2))).length() > 0.3:
            yield name, f"After falling {what}, the player was not back at P.", run


def winning(step: Function) -> Faults:
    run = play(step, level(".P.E....*", "#########"), [RIGHT] * 45)
    if run.end.position.x < 5:
        yield "won too soon", "The player stopped at the ship with fuel still to collect.", run
    if abs(run.end.seconds - 0.75) > 0.02:
        yield "wrong clock", f"After 0.75 s of play, seconds was {run.end.seconds:.3g}.", run
    run = play(step, level(".P.*E", "#########"), [RIGHT] * 45)
    if run.end.seconds != run.states[-2].seconds:
        seen = "The player reached the ship with all the fuel, but the clock ran on."
        yield "never ends", seen, run


RULES = [running, falling, colliding, jumping, collecting, losing, winning]


def by_the_rules(run: Run) -> Run:
    """What a right step makes of the same start and keys."""
    position, velocity, tiles, _ = run.start
    return play(Rules().step, tiles, run.keys, position, velocity, run.dt)


def judge(step: Function, rule: int) -> tuple[str, Mistake, Run, Run] | None:
    """The first thing that is wrong with one of the lesson's numbered rules."""
    for name, seen, run in RULES[rule - 1](step):
        done = {1: "", 2: "Rule 1 works. ", 3: "Rules 1 and 2 work. "}.get(
            rule, f"Rules 1 to {rule - 1} work. "
        )
        return f"{done}Rule {rule}: {seen}", MISTAKES[name], run, by_the_rules(run)
    return None


def draw_run(run: Run, rule: int) -> Picture:
    """The way that the player went, where they ended, and the tiles that were left."""
    places = [run.start.position, *run.places]
    times = [tick * run.dt for tick in range(len(places))]
    if RULES[rule - 1] is running:  # Falling comes later, so only x is drawn.
        return Picture.graph("time (s)", "x (m)").curve(times, [at.x for at in places])
    if RULES[rule - 1] is jumping and not any(keys.right for keys in run.keys):
        graph = Picture.graph("time (s)", "height of the player's top (m)")
        if (1, 3) in run.start.tiles:
            graph = graph.path([(0, 3), (times[-1], 3)], "ceiling")
        return graph.curve(times, [at.y + HALF for at in places])
    home = find(run.start.tiles, "P")
    way = [places[0], *takewhile(lambda at: at != home, places[1:])]  # Going back to P is no path.
    picture = Picture().tiles({} if places[0] == SKY else run.end.tiles).point(places[0], "start")
    picture = picture.path(way).box(run.end.position, 2 * HALF)
    if RULES[rule - 1] is winning:
        picture = picture.note(f"seconds is {run.end.seconds:.2f}")
    return picture.note(f"a box is the player, {times[-1]:.2g} s later")


EXERCISES = [
    Exercise(
        "own-platformer",
        Rules().step,
        range(1, len(RULES) + 1),
        judge=judge,
        mistakes=list(MISTAKES.values()),
        picture=draw_run,
        success="All seven rules work. You have written a platformer. Go and play it!",
    )
]
