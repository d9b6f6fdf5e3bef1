"""Lesson 13, the maze."""

import math
from itertools import product
from typing import Any

import numpy as np

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number
from gravitykit.course.checking.values import show
from gravitykit.maze.chase import correct_corner
from gravitykit.maze.maze import Maze, wall_shape

CAVE = Maze.parse("""
    #########
    #P..1#.3#
    #.##.#.##
    #2#......
    #.#.#.#4#
    #1..#E..#
    #########
""")
WORTH = [0, 10, 20, 50, 100]


def is_free(navigation: Any, row: int, column: int) -> bool:
    rows, columns = navigation.shape
    return bool(0 <= row < rows and 0 <= column < columns and navigation[row, column] == 0)


WRAPS = Mistake(
    "negative index wraps round",
    lambda navigation, row, column: is_free(navigation, row, column % 9 if column < 0 else column),
    "This cell is outside the maze, but yours answers for the cell on the far side, as a "
    "negative index does. A row or a column below 0 is never free.",
)
SWAPPED = Mistake(
    "row and column swapped",
    lambda navigation, row, column: is_free(navigation, column, row),
    "You have looked at another cell. A matrix takes the row first, then the column.",
)
INVERTED = Mistake(
    "took 1 for free",
    lambda navigation, row, column: not is_free(navigation, row, column),
    "Your walls are free and your corridors are barred. Which number means free?",
)
EDGE = Mistake(
    "left out the edge",
    lambda navigation, row, column: 0 < column < 8 and is_free(navigation, row, column),
    "This cell is on the edge, but still inside. The first row or column is number 0, and the "
    "last is one less than the size.",
)


def judge_is_free(function: Function, turned: bool, row: int, column: int) -> Any:
    """`turned` puts the cave's hole in another wall, so that each of the four bounds counts."""
    navigation = np.rot90(np.array(CAVE.navigation), turned)
    right, answer = is_free(navigation, row, column), function(navigation, row, column)
    if answer in (True, False) and answer == right:
        return None
    rows, columns = navigation.shape
    inside = 0 <= row < rows and 0 <= column < columns
    what = "free" if right else "a wall" if inside else "outside the map"
    said = (
        f"In a maze of {rows} rows and {columns} columns, row {row}, column {column} is {what}. "
        f"Your is_free gave {show(answer)}."
    )
    if answer not in (True, False):
        return f"{said} It must give True or False."
    if min(row, column) < 0:
        return said, WRAPS
    if right and (row in (0, rows - 1) or column in (0, columns - 1)):
        return said, EDGE
    return said


def total_worth(items: Any) -> int:
    return sum(WORTH[kind] for kind in items.flat)


def draw_is_free(answer: Any, turned: int, row: int, column: int) -> Picture:
    rows = ["".join(".#"[n] for n in line) for line in np.rot90(CAVE.navigation, turned)]
    return Picture.maze(rows).cells([(row, column)], "asked about").note(show(answer))


def draw_wall_shape(number: int, *_: bool) -> Picture:
    """The neighbours that the game would join a wall with this number to."""
    sides = {1: (0, 1), 2: (1, 2), 4: (2, 1), 8: (1, 0)}
    joined = [cell for bit, cell in sides.items() if int(number) & bit]
    return Picture.maze(["...", ".#.", "..."]).cells(joined, "joined").note(f"shape {show(number)}")


def draw_correct_corner(after: float, position: float, gap: float, threshold: float) -> Picture:
    scene = Picture.line("position along the corridor (m)").point(gap, "gap")
    scene = scene.arrow(math.copysign(threshold, position - gap), "threshold", start=gap)
    return scene.point(position, "before").point(after, "after")


EXERCISES = [
    Exercise(
        "is_free",
        is_free,
        [
            *((0, *cell) for cell in [(1, 1), (2, 2), (1, 2), (1, 5), (2, 4), (4, 2), (3, 4)]),
            *((0, *cell) for cell in [(3, -1), (3, 8), (3, 9), (7, 3)]),
            *((1, 0, 3), (2, 3, 0), (3, 8, 3), (3, -1, 3)),
        ],
        random_case=lambda dice: (dice.randrange(4), dice.randint(-1, 9), dice.randint(-1, 9)),
        judge=judge_is_free,
        mistakes=[WRAPS, SWAPPED, INVERTED, EDGE],
        hint="A cell is free when it is inside the matrix and holds 0. The row comes first.",
        success="Nobody will walk off the edge of your world.",
        picture=draw_is_free,
    ),
    Exercise(
        "total_worth",
        total_worth,
        [np.array(items) for items in ([[0, 1], [3, 0]], [[2, 2, 0], [0, 4, 1]], [[0, 0]])],
        random_case=lambda dice: np.array(
            [dice.choices(range(5), k=3) for _ in range(dice.randint(1, 3))]
        ),
        mistakes=[
            Mistake(
                "added the kinds",
                lambda items: items.sum(),
                "That is the sum of the numbers in the matrix. Those are kinds of crystal, not "
                "points: each one is worth what `WORTH` says.",
            ),
            Mistake(
                "counted the crystals",
                lambda items: (items > 0).sum(),
                "That is how many crystals there are. Each kind has its own worth.",
            ),
            Mistake(
                "stopped after one row",
                lambda items: total_worth(items[:1]),
                "That is the top row alone. Every row must add to the total.",
            ),
            Mistake(
                "kept only the last row",
                lambda items: total_worth(items[-1:]),
                "That is the bottom row alone. Start one total at 0, before any loop, and add "
                "every row to it.",
            ),
            Mistake(
                "left out the stars",
                lambda items: total_worth(items % 4),
                "The stars, kind 4, are missing from your total. Every kind from 1 to 4 counts, "
                "and a `range` stops just before its end.",
            ),
        ],
        hint="For each kind of crystal, count its cells and multiply by its `WORTH`. Then add "
        "those up.",
    ),
    Exercise(
        "wall_shape",
        wall_shape,
        sorted(product((False, True), repeat=4), key=lambda joins: (sum(joins), joins[::-1])),
        mistakes=[
            Mistake(
                "counted the neighbours",
                lambda up, right, down, left: up + right + down + left,
                "A count cannot tell a corner from a straight piece: both have two neighbours. "
                "Give each direction its own value.",
            ),
            Mistake(
                "used 1, 2, 3, 4",
                lambda up, right, down, left: up + 2 * right + 3 * down + 4 * left,
                "With your values, up and right together make the same number as down alone. "
                "Each value must be double the one before.",
            ),
            Mistake(
                "stopped at the first neighbour",
                lambda up, right, down, left: 1 if up else 2 if right else 4 if down else 8 * left,
                "A wall can have several neighbours, and yours counts only the first. Each of "
                "the four must be tested and added, whatever the others are, so with no `elif` "
                "or early `return`.",
            ),
            Mistake(
                "bits in reverse order",
                lambda up, right, down, left: wall_shape(left, down, right, up),
                "Your numbers are all different, but backwards. Up has the smallest value.",
            ),
        ],
        hint="Start from 0, and add the value of each direction that is True: 1 for up, and "
        "double the one before for each of the others.",
        success="Sixteen shapes, sixteen numbers, and no two alike.",
        picture=draw_wall_shape,
    ),
    Exercise(
        "correct_corner",
        correct_corner,
        [
            (3.7, 3.5, 0.3),
            (3.3, 3.5, 0.3),
            (4.1, 3.5, 0.3),
            (2.9, 3.5, 0.3),
            (7.9, 8.5, 0.7),
            (1.6, 1.5, 0),
            (6.15, 6.5, 0.4),
            (3.75, 3.5, 0.25),
            (2, 2.5, 0.5),
        ],
        random_case=lambda dice: (
            (gap := dice.randrange(1, 20) + 0.5) + number(dice, -0.875, 0.875),
            gap,
            number(dice, 0, 0.875),
        ),
        mistakes=[
            Mistake(
                "forgives every early turn",
                lambda position, gap, threshold: gap if position - gap < threshold else position,
                "Yours forgives every turn to the left of the gap, however far. The overlap is "
                "a distance, so it must have no sign: see `abs`.",
            ),
            Mistake(
                "forgives every late turn",
                lambda position, gap, threshold: gap if gap - position < threshold else position,
                "Yours forgives every turn to the right of the gap, however far. The overlap is "
                "a distance, so it must have no sign: see `abs`.",
            ),
            Mistake(
                "comparison the wrong way round",
                lambda position, gap, threshold: (
                    gap if abs(position - gap) > threshold else position
                ),
                "You forgive the bad turns and block the near misses.",
            ),
            Mistake(
                "returned the nudge",
                lambda position, gap, threshold: (
                    correct_corner(position, gap, threshold) - position
                ),
                "That is how far to move. The game wants the place where the player should be.",
            ),
            Mistake(
                "ignored the threshold",
                lambda position, gap, threshold: gap,
                "Every turn is forgiven, however bad. A large overlap must leave the player "
                "where they are.",
            ),
            Oversight(
                "forgave the threshold itself",
                lambda position, gap, threshold: (
                    gap if abs(position - gap) <= threshold else position
                ),
                "Yours goes wrong only when the overlap is exactly the threshold. "
                "It must be under it.",
                when=lambda position, gap, threshold: abs(position - gap) == threshold,
            ),
        ],
        hint="If the distance from `position` to `gap`, without its sign, is under the "
        "threshold, return `gap`. Otherwise return `position`.",
        picture=draw_correct_corner,
        curve=lambda correct: (
            positions := [2.51 + 0.02 * step for step in range(100)],
            [correct(position, 3.5, 0.3) for position in positions],
        ),
        axes=("position (m), with the gap at 3.5 m", "corrected position (m)"),
    ),
]
