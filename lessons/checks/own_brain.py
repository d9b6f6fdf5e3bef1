"""Lesson 14's invented ghost."""

import random
from collections.abc import Iterator
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.maze.ghosts import Traveller, ambusher, chaser
from gravitykit.maze.maze import HEADINGS, Maze, RowColumn
from gravitykit.search.search import explore

from .lesson14 import cells, is_cell

HOME = "first-frost"
POSITIONS = 80
WAYS = {heading: way for way, heading in HEADINGS.items()} | {(0, 0): "nowhere"}


def shy(maze: Maze, ghost: Traveller, player: Traveller, dice: random.Random) -> RowColumn:
    return player.cell if dice.random() < 0.7 else dice.choice(maze.neighbours(ghost.cell))


INTO_WALLS = Mistake(
    "aims at a wall",
    lambda maze, ghost, player, dice: (player.cell[0] + 1, player.cell[1]),
    "No path leads there, so your ghost would stand still. The cell must be one for which "
    "`maze.is_free` is true, so have another in reserve.",
)
UNSEEDED = Mistake(
    "luck from outside the dice",
    lambda maze, ghost, player, dice: random.choice(maze.neighbours(ghost.cell)),
    "The same game gave different answers, so it could not be replayed. A brain may depend "
    "only on what it is given, with any luck taken from `dice`.",
)
IDLE = Mistake(
    "never moves",
    lambda maze, ghost, player, dice: ghost.cell,
    "A ghost waits once it is in the cell that it names. Keep it moving, some of the time.",
)
BORROWED = Mistake(
    "same as a shipped ghost",
    chaser,
    "It works, but the maze has that ghost already. Give yours a habit of its own.",
)
NOT_A_CELL = Mistake(
    "not a cell",
    lambda maze, ghost, player, dice: (player.cell[0] / 1, player.cell[1] / 1),
    "A brain must return one cell, `(row, column)`, of two whole numbers. A list of cells "
    "will not do, nor will a decimal such as 11.0.",
)


def meetings(maze: Maze) -> Iterator[tuple[Traveller, Traveller]]:
    """A ghost and the player: far apart, side by side, in one cell, and before either has moved."""
    luck = random.Random(1)
    floor = [cell for cell, _ in explore(maze.find("P")[0], maze.neighbours)]

    def traveller(kind: str, cell: RowColumn, moved: bool) -> Traveller:
        behind = luck.choice(maze.neighbours(cell)) if moved else cell
        heading = cell[0] - behind[0], cell[1] - behind[1]
        return Traveller(kind, cell, maze._centre(cell), heading=heading)

    for number in range(POSITIONS):
        here = luck.choice(floor)
        near = luck.choice([here, *maze.neighbours(here)])
        there = near if number % 4 == 3 else luck.choice(floor)
        yield (
            traveller("wanderer", here, number % 7 != 6),
            traveller("player", there, number % 9 != 8),
        )


def judge(function: Function, name: str) -> Any:
    """Any brain will do that names free cells, moves, can be replayed and is new.

    In the other mazes, a brain made for the first one need only let the game go on.
    """
    maze = Maze.load(name)
    answers: dict[Any, list[RowColumn]] = {
        function: [],
        chaser: [],
        ambusher: [],
        IDLE.function: [],
    }
    for seed, (ghost, player) in enumerate(meetings(maze)):
        answer = function(maze, ghost, player, random.Random(seed))
        said = (
            f"In {name}, with the ghost at {ghost.cell} and the player at {player.cell} heading "
            f"{WAYS[player.heading]}, your brain chose"
        )
        if not is_cell(answer):
            return f"{said} {answer!r:.60}.", NOT_A_CELL
        if name != HOME:
            continue
        for brain in list(answers):
            answers[brain] += cells([brain(maze, ghost, player, random.Random(seed))])
        cell, again = cells([answer])[0], answers[function][-1]
        if not maze.is_free(cell):
            return f"{said} {cell}, which is not a free cell.", INTO_WALLS, [cell], []
        if again != cell:
            return f"{said} {cell}. Asked again with the same dice, it chose {again}.", UNSEEDED
    return lack_of_character(answers.pop(function), answers) if name == HOME else None


def lack_of_character(chosen: list[RowColumn], others: dict[Any, list[RowColumn]]) -> Any:
    """Does this brain do nothing, or only what another does?"""
    always = f"In {POSITIONS} positions, your ghost"
    if chosen == others[IDLE.function]:
        return f"{always} never chose to move.", IDLE
    if len(set(chosen)) == 1:
        return f"{always} always chose {chosen[0]}. It would go there and stay.", IDLE
    if chosen in (others[chaser], others[ambusher]):
        return f"{always} always agreed with the chaser or the ambusher.", BORROWED
    return None


def draw_choice(chosen: list[RowColumn], name: str) -> Picture:
    maze = Picture.maze(Maze.load(name).rows)
    return maze.cells(chosen, "chosen") if chosen else maze.note("any cell that is not a wall")


EXERCISES = [
    Exercise(
        "my_brain",
        shy,
        [HOME, "echo-hall", "the-deep"],
        judge=judge,
        picture=draw_choice,
        mistakes=[INTO_WALLS, UNSEEDED, IDLE, BORROWED, NOT_A_CELL],
        success="It names free cells, it can be replayed, and it is new. Is it any good?",
    ),
]
