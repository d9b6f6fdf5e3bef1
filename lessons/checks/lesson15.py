"""Lesson 15, your level."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State

from .scenes import hop

RUN, LEAP = Controls(right=True), Controls(right=True, jump=True)
# Each is a map, and the controls of a run on it.
RUNS = {
    "a short run to the right": ("P......E\n########", [RUN] * 20),
    "a jump over spikes to the ship": ("P..X..E\n#######", [RUN] * 8 + [LEAP] * 60),
    "a run into spikes": ("P.X...E\n#######", [RUN] * 40),
    "no controls at all": ("..P.E\n#####", []),
}


def jump_length(run_speed: float, jump_height: float, gravity: float) -> float:
    return run_speed * 2 * math.sqrt(2 * jump_height / gravity)


def replay(game: Game, controls: Sequence[Controls]) -> State:
    return reduce(game.step, controls, game.start())


def random_run(dice: Random) -> tuple[str, str, list[Controls]]:
    keys = dice.choices([RUN, LEAP, Controls(left=True), Controls()], k=dice.randint(2, 9))
    return f"{len(keys)} ticks of mixed keys", "..P..E\n######", keys


def end_of(replay: Function, description: str, text: str, controls: list[Controls]) -> object:
    state = replay(Game(Level.parse(text)), list(controls))
    if not isinstance(state, State):
        return state
    return {"status": state.status, "time": state.time, "x": state.player.position.x}


def window(wins: Callable[[int], bool], ticks: int) -> float:
    return sum(bool(wins(tick)) for tick in range(ticks)) / 60


def window_when(window: Function, winners: list[int], ticks: int) -> object:
    return window(lambda tick: tick in winners, ticks)


def first_to_last(wins: Callable[[int], bool], ticks: int) -> float:
    winners = [tick for tick in range(ticks) if wins(tick)]
    return (winners[-1] - winners[0]) / 60 if winners else 0


def rub_out(rows: Sequence[str], characters: str) -> list[str]:
    return ["".join("." if tile in characters else tile for tile in row) for row in rows]


def draw_jump_length(length: float, run_speed: float, height: float, gravity: float) -> Picture:
    jump = [(run_speed * t, y) for t, y in hop(math.sqrt(2 * gravity * height), gravity)]
    return Picture().path(jump, "the jump").arrow((length, 0), "length")


def draw_replay(end: dict[str, Any], _: str, text: str, controls: list[Controls]) -> Picture:
    scene = Picture().tiles(text.split()).path([(end["x"], 1), (end["x"], 2.5)], "x at the end")
    return scene.note(f"{end['status']} at {end['time']:.3g} s")


EXERCISES = [
    Exercise(
        "jump_length",
        jump_length,
        [(5, 5, 10), (7, 2.2, 30), (4, 1, 1.62), (0, 3, 9.81)],
        random_case=numbers((1, 12), (0.5, 6), (1.5, 30)),
        mistakes=[
            Mistake(
                "only the way up",
                lambda speed, height, gravity: speed * math.sqrt(2 * height / gravity),
                "That takes you to the top of the jump. You keep running on the way down, too.",
            ),
            Mistake(
                "the time for the distance",
                lambda speed, height, gravity: 2 * math.sqrt(2 * height / gravity),
                "That is the time in the air, in seconds. How far do you run in that time?",
            ),
            Mistake(
                "no square root",
                lambda speed, height, gravity: speed * 4 * height / gravity,
                "Yours goes with 2h/g, which is the time squared. The time is its square root.",
            ),
            Mistake(
                "doubled the height, not the time",
                lambda speed, height, gravity: speed * math.sqrt(4 * height / gravity),
                "Your jump lasts as long as one fall from twice the height. Up and down is two "
                "falls of that height, so double the time.",
            ),
            Mistake(
                "a speed for the time",
                lambda speed, height, gravity: speed * 2 * math.sqrt(2 * height * gravity),
                "With yours, stronger gravity makes the jump longer. The time of a fall is "
                "√(2h/g), with gravity under the line.",
            ),
        ],
        hint="Falling from a height h takes √(2h/g) seconds, and rising to it takes as long. "
        "Multiply the whole time by the running speed.",
        picture=draw_jump_length,
    ),
    Exercise(
        "replay",
        replay,
        [(description, *run) for description, run in RUNS.items()],
        random_case=random_run,
        measure=end_of,
        label="The last state, after {0}",
        mistakes=[
            Mistake(
                "threw each new state away",
                lambda game, controls: game.start(),
                "Nothing has moved. The state to go on from is the new one that `game.step` "
                "returns.",
            ),
            Mistake(
                "only one step",
                lambda game, controls: replay(game, controls[:1]),
                "Only one tick has passed. The game must start just once, and each `step` must "
                "get the state from the one before, up to the last of `controls`.",
            ),
            Mistake(
                "pressed no keys",
                lambda game, controls: replay(game, [Controls()] * len(controls)),
                "Time passes, but nobody moves. Give `step` that tick's keys as well as the state.",
            ),
            Mistake(
                "the status for the state",
                lambda game, controls: replay(game, controls).status,
                "Return the whole state. Whoever asks can then read its status, time and moves.",
            ),
        ],
        hint="Begin with `game.start()`. For each item of `controls`, replace the state with "
        "what `game.step` returns.",
        picture=draw_replay,
    ),
    Exercise(
        "window",
        window,
        [([3, 4, 5], 10), ([0, 1, 2, 3, 4, 5], 6), ([2, 3, 20, 21, 40], 40), ([7], 30), ([], 20)],
        random_case=lambda dice: (
            sorted(dice.sample(range(30), dice.randint(1, 6))),
            dice.randint(10, 30),
        ),
        measure=window_when,
        label="The window in seconds, if wins is true for {0} and ticks={1}",
        mistakes=[
            Mistake(
                "ticks for seconds",
                lambda wins, ticks: 60 * window(wins, ticks),
                "That is the number of ticks. Each lasts 1/60 s.",
            ),
            Mistake(
                "a share of the tries",
                lambda wins, ticks: 60 * window(wins, ticks) / ticks,
                "That is the share of tries that win. A tick lasts 1/60 s, however many you try.",
            ),
            Mistake(
                "last minus first",
                first_to_last,
                "That is the time from the first winning tick to the last. Ticks 3, 4 and 5 are "
                "three ticks, though 5 - 3 is 2. Count the winners.",
            ),
            Mistake(
                "never called wins",
                lambda wins, ticks: ticks / 60,
                "Every tick is counted, won or not. A tick counts only if calling `wins(tick)` "
                "gives true.",
            ),
            Mistake(
                "counted from 1",
                lambda wins, ticks: sum(map(wins, range(1, ticks + 1))) / 60,
                "The ticks to try start at 0 and stop before `ticks`, as `range(ticks)` does.",
            ),
        ],
        hint="Count the ticks for which `wins(tick)` is true, and divide by the 60 ticks in a "
        "second.",
    ),
    Exercise(
        "rub_out",
        rub_out,
        [(("P.^.E", "#####"), "^"), ((".v^v.", "P^*XE", "##~##"), "^v"), (("P*E",), "S")],
        random_case=lambda dice: (
            tuple("".join(dice.choices("..#^v*XS", k=5)) for _ in range(2)),
            "".join(dice.sample("^v*XS", dice.randint(1, 3))),
        ),
        mistakes=[
            Mistake(
                "threw the new text away",
                lambda rows, characters: list(rows),
                "Nothing is rubbed out. Text cannot be changed in place, so the list that you "
                "return must hold new rows.",
            ),
            Mistake(
                "closed the gap",
                lambda rows, characters: [
                    "".join(tile for tile in row if tile not in characters) for row in rows
                ],
                "The row is shorter, so everything after the tile has moved. Put a `.` there.",
            ),
            Mistake(
                "all the characters as one word",
                lambda rows, characters: [row.replace(characters, ".") for row in rows],
                "Yours rubs the characters out only where they stand side by side, as one word. "
                "Each must go wherever it is, so take one at a time.",
            ),
            Mistake(
                "only the last character",
                lambda rows, characters: rub_out(rows, characters[-1]),
                "Only the last character goes. Each character must be taken out of the row as "
                "the one before left it.",
            ),
            Mistake(
                "only the first character",
                lambda rows, characters: rub_out(rows, characters[0]),
                "Only the first character goes. Loop over all of them before you keep the row.",
            ),
        ],
        hint="Build each row anew, with a dot for each tile that is `in characters`, and return "
        "a list of those rows.",
        picture=lambda rows, *_: Picture().tiles(rows),
    ),
]
