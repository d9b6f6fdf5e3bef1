"""One player running and jumping over 200 × 20 cells: our step beside Arcade's and pymunk's.

Needs the `benchmark` extra. All three get the same solids and the same keys, and take turns.
A second course has the player run to and fro beneath ledges, at a gravity of 56 m/s². Then comes
the cost of each walker, which should not grow with their number. Last is the worst single step
among bodies that push and pile, which is what a player feels. `--crowds` runs only that.
"""

import math
import statistics
import sys
import time
from random import Random
from typing import NamedTuple

from gravitykit import Actor, Controls, Game, Level

TICKS = 1500  # 25 s at 7 m/s stays on the map
ROUNDS = 9
PIXELS = 32  # Arcade's size of a tile


class Course(NamedTuple):
    cells: set  # the solid ones
    gravity: float  # m/s²
    keys: list

    @property
    def take_off(self):
        return math.sqrt(2 * self.gravity * 2.2)


def open_course(width):
    keys = [Controls(right=True, jump=tick % 60 < 30) for tick in range(TICKS)]
    return Course(solid_cells(width), 30, keys)


def low_course():
    """Ledges 2 m overhead, which most jumps hit."""
    cells = {(x, y) for x in range(200) for y in (0, 1)} | {(x, 4) for x in range(200) if x % 6 < 4}
    ways = [tick % 240 < 120 for tick in range(TICKS)]
    keys = [Controls(left=not way, right=way, jump=n % 60 < 30) for n, way in enumerate(ways)]
    return Course(cells, 56, keys)


def solid_cells(width):
    """A floor two tiles thick, steps to jump, and platforms overhead: 3 solids a column."""
    dice = Random(1)
    cells = {(x, y) for x in range(width) for y in (0, 1)}
    for left in range(10, width, 10):
        cells |= {(left + x, 2) for x in range(2)}
        height = dice.randrange(7, 19)
        cells |= {(left + x, height) for x in range(8)}
    return cells


def ours(course):
    cells = course.cells
    width = max(cells)[0] + 1
    rows = [["#" if (x, y) in cells else "." for x in range(width)] for y in range(20)]
    rows[2][3] = "P"
    game = Game(
        Level.parse("\n".join("".join(row) for row in reversed(rows))), gravity=course.gravity
    )

    def run():
        state = game.start()
        for controls in course.keys:
            state = game.step(state, controls)
        assert state.status == "playing"
        return state.player.position.x

    return run


def arcade_platformer(course):
    import arcade

    def sprite(size, x, y):
        return arcade.SpriteSolidColor(round(size * PIXELS), round(size * PIXELS), x, y)

    walls = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    walls.extend([sprite(1, (x + 0.5) * PIXELS, (y + 0.5) * PIXELS) for x, y in course.cells])

    def run():
        player = sprite(0.8, 3.5 * PIXELS, 2.5 * PIXELS)
        engine = arcade.PhysicsEnginePlatformer(
            player, walls=walls, gravity_constant=course.gravity * PIXELS / 60**2
        )
        for tick, keys in enumerate(course.keys):
            player.change_x = 7 * (keys.right - keys.left) * PIXELS / 60
            if tick % 60 == 0 and engine.can_jump():
                player.change_y = course.take_off * PIXELS / 60
            engine.update()
        return player.center_x / PIXELS

    return run


def pymunk_space(course):
    import pymunk

    space = pymunk.Space()
    space.gravity = 0, -course.gravity
    for x, y in course.cells:
        space.add(pymunk.Poly(space.static_body, [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]))
    body = pymunk.Body(1, float("inf"))
    space.add(body, pymunk.Circle(body, 0.4))

    def run():
        body.position, body.velocity = (3.5, 2.5), (0, 0)
        for tick, keys in enumerate(course.keys):
            jumps = tick % 60 == 0 and abs(body.velocity.y) < 0.1
            body.velocity = (
                7 * (keys.right - keys.left),
                course.take_off if jumps else body.velocity.y,
            )
            space.step(1 / 60)
        return body.position.x

    return run


def walkers(count):
    """Each in a pen of its own, with the player looking on."""
    game = Game(Level.parse("P#" + "..G..#" * count + "\n" + "#" * (2 + 6 * count)))

    def run():
        state = game.start()
        for _ in range(120):
            state = game.step(state)
        return len(state.bodies)

    return run


def crowd(text, keys, restitution=0):
    """A map in which a is light, Z is heavy and W walks right; and the keys of each tick."""
    tiles = {
        "a": Actor("pebble", mass=0.1, radius=0.3),
        "Z": Actor("anvil", mass=10_000, radius=0.5),
        "W": Actor("pusher", mass=100, think=lambda body, state, game: Controls(right=True)),
    }
    level = Level.parse(text.replace(" ", "\n"), tiles=tiles)
    return Game(level, restitution=restitution), [keys(tick) for tick in range(300)]


def hold_right(tick):
    return Controls(right=True)


def to_and_fro(tick):
    return Controls(right=tick % 150 < 100, left=tick % 150 >= 100, jump=tick % 50 < 20)


HEAP = "#P........# #..O.O.O..# #.O.O.O.O.# #..OO.OO..# #.O.OO.O..# #..OOOO...# #../......# "
WELL = "#.P..# #O.OO# #OO.O# #.OOO# #OOO.# #O.OO# #OO.O# #/O..# ######"
CROWDS = {
    "5 in a row, to a wall": crowd("#P.OOOOO.# ##########", hold_right),
    "19 in a row, on ice": crowd(f"#P.{'O' * 19}...# {'~' * 26}", hold_right),
    "pushed off a block": crowd("..OP. ..#.. ..... #####", lambda tick: Controls(left=True)),
    "wedged on a ramp": crowd("....P# .W../# ######", lambda tick: Controls()),
    "19 in a heap": crowd(HEAP + "#" * 11, to_and_fro),
    "19 in a bouncy heap": crowd(HEAP + "#" * 11, to_and_fro, restitution=0.8),
    "19 down a well": crowd(WELL, to_and_fro),
    "19 of 0.1 kg to 10 t": crowd(WELL.replace("OO", "aZ"), to_and_fro),
    "19 on a lift": crowd(f"{'#....# ' * 3}{WELL[:-14]} #.O..# #||||# ######", to_and_fro),
}


def step_times(game, keys, rounds=3):
    """The seconds of each step. A step is pure, so the least of a few tries is fair."""
    state, times = game.start(), []
    for controls in keys:
        tries = []
        for _ in range(rounds):
            began = time.process_time()
            after = game.step(state, controls)
            tries.append(time.process_time() - began)
        state = after
        times.append(min(tries))
    return times, state


def crowds():
    print("Bodies that push and pile, for 5 s: ms a step")
    for name, (game, keys) in CROWDS.items():
        times, last = step_times(game, keys)
        print(
            f"{name:24} worst {max(times) * 1e3:5.2f}  median {statistics.median(times) * 1e3:5.2f}"
            f"  ({last.status} at {last.time:.1f} s, with {len(last.bodies)} actors)"
        )


def timed(runs, rounds=ROUNDS):
    """The median seconds of each run, and what it returned."""
    seconds, results = {name: [] for name in runs}, {}
    for _ in range(rounds):
        for name, run in runs.items():
            began = time.process_time()
            results[name] = run()
            seconds[name].append(time.process_time() - began)
    return {name: statistics.median(times) for name, times in seconds.items()}, results


def main():
    for title, course in {"In the open": open_course(200), "Beneath ledges": low_course()}.items():
        runs = {
            "Arcade": arcade_platformer(course),
            "gravitykit": ours(course),
            "pymunk (C)": pymunk_space(course),
        }
        if title == "In the open":
            runs["gravitykit, 2,000 × 20"] = ours(open_course(2000))
        median, reached = timed(runs)
        print(f"{title}: {len(course.cells)} solid tiles, {TICKS} steps, median of {ROUNDS} rounds")
        for name, taken in median.items():
            print(
                f"{name:24} {taken / TICKS * 1e6:6.1f} µs a step  {median['Arcade'] / taken:5.1f}"
                f" × Arcade's steps a second  (ran to {reached[name]:.0f} m)"
            )
    median, left = timed({count: walkers(count) for count in (5, 20, 50, 200)}, rounds=3)
    for count, taken in median.items():
        print(f"{left[count]:3} walkers: {taken / 120 / count * 1e6:.1f} µs a step for each")


if __name__ == "__main__":
    if sys.argv[1:] != ["--crowds"]:
        main()
    crowds()
