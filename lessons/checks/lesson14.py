"""Lesson 14, the ghosts. The student's own brain has a module to itself."""

import random
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.playable import meets
from gravitykit.course.checking.values import show
from gravitykit.maze.chase import RESULTS
from gravitykit.maze.ghosts import Traveller, ambusher, chaser
from gravitykit.maze.maze import HEADINGS, Maze, RowColumn, ahead
from gravitykit.search.search import explore, retrace, shortest_path

YARD = Maze.parse("""
    P........
    ..#.###.#
    .##...#..
    ....#...#
    ######.#.
""")  # its bottom right cell is sealed off
FLOOR = [cell for cell, _ in explore((0, 0), YARD.neighbours)]
GHOST_AT = (3, 7)
AHEAD = (
    "Step along `player.heading` one cell at a time, up to four times. Test each cell on the way, "
    "and stop before the first wall, even if there are free cells beyond it."
)
TARGET = "The cell to make for, in a small maze, with the player at {0} and heading {1!r}"


def is_cell(value: Any) -> bool:
    """Would the game take this for a cell? 11.0 will not do for 11."""
    return meets(RESULTS["chaser"], value)


def cells(answer: Iterable[Any]) -> list[RowColumn]:
    return [(int(row), int(column)) for row, column in answer]


def next_ring(maze: Maze, ring: set[RowColumn], seen: set[RowColumn]) -> set[RowColumn]:
    return {other for cell in ring for other in maze.neighbours(cell)} - seen


def ring_after(function: Function, ring: set[RowColumn], seen: set[RowColumn]) -> list[RowColumn]:
    return sorted(set(cells(function(YARD, ring, seen))))


def random_ripple(dice: random.Random) -> tuple[set[RowColumn], set[RowColumn]]:
    ring = seen = {dice.choice(FLOOR)}
    for _ in range(dice.randint(0, 2)):
        ring = next_ring(YARD, ring, seen)
        seen = seen | ring
    return ring, seen


def find_path(maze: Maze, start: RowColumn, goal: RowColumn) -> list[RowColumn] | None:
    return shortest_path(start, goal, maze.neighbours)


def stopping_short(maze: Maze, start: RowColumn, goal: RowColumn) -> list[RowColumn] | None:
    path = find_path(maze, start, goal)
    return path and path[:-1]


def depth_first(maze: Maze, start: RowColumn, goal: RowColumn) -> list[RowColumn] | None:
    newest_first = iter(range(0, -(10**9), -1))
    trails = explore(start, maze.neighbours, promise=lambda _: next(newest_first))
    return next((retrace(trail) for trail in trails if trail[0] == goal), None)


BACKWARDS = Mistake(
    "path backwards",
    lambda maze, start, goal: find_path(maze, goal, start),
    "That path runs from the goal back to the start. Now turn it round.",
)
NO_START = Mistake(
    "left out the start",
    lambda maze, start, goal: (path := find_path(maze, start, goal)) and path[1:],
    "A path includes both its ends. Yours leaves out `start`.",
)
NO_GOAL = Mistake(
    "left out the goal",
    stopping_short,
    "A path includes both its ends. Yours leaves out `goal`.",
)
TOO_LONG = Mistake(
    "depth first",
    depth_first,
    "That is a path, but there is a shorter one. To find the shortest, cells must leave the "
    "frontier in the order that they joined it, oldest first, as with `pop(0)`.",
)
VISITED = Mistake(
    "returned every cell visited",
    lambda maze, start, goal: [cell for cell, _ in explore(start, maze.neighbours)],
    "These look like the cells that you searched. The path is only those you meet when you "
    "follow `came_from` back from the goal.",
)
NEVER_NONE = Mistake(
    "no answer for no path",
    lambda maze, start, goal: find_path(maze, start, goal) or [],
    "No path leads to this goal, so the answer must be None. That is when the frontier runs "
    "out, and the goal has not been seen.",
)

NOT_CELLS = Mistake(
    "not a list of cells",
    lambda maze, start, goal: [
        (row / 1, column) for row, column in find_path(maze, start, goal) or []
    ],
    "Each item of a path is a cell: `(row, column)`, both whole numbers.",
)


class Unsolved(Maze):
    """A maze that does not give its paths away."""

    def path(self, start: RowColumn, goal: RowColumn) -> list[RowColumn] | None:
        raise LookupError("maze.path is the library's search. Write yours with maze.neighbours.")


def judge_path(function: Function, start: RowColumn, goal: RowColumn) -> Any:
    answer, best = function(Unsolved(YARD.rows), start, goal), YARD.path(start, goal)
    asked = f"From {start} to {goal}"
    if best is None:
        said = f"{asked} there is no way through, but you gave {show(answer)}."
        return None if answer is None else (said, NEVER_NONE)
    if answer is None:
        return f"{asked} there is a path, {best}, but you gave None."
    if not all(is_cell(cell) for cell in answer):
        return f"{asked} you gave {show(answer)}.", NOT_CELLS
    path = cells(answer)
    said = f"{asked} you gave {path}."

    def leads_there(path: list[RowColumn]) -> bool:
        return is_joined(path) and path[:1] == [start] and path[-1:] == [goal]

    if leads_there(path):
        longer = f"{said} That is {len(path) - 1} steps, and {len(best) - 1} are enough."
        return None if len(path) == len(best) else (longer, TOO_LONG)
    for mended, mistake in [
        (path[::-1], BACKWARDS),
        ([start, *path], NO_START),
        ([*path, goal], NO_GOAL),
    ]:
        if leads_there(mended):
            return said, mistake
    if is_joined(path):
        return f"{said} It must begin with {start}, and end with {goal}."
    said += " Some of those steps are not to a free neighbour."
    return (said, VISITED) if len(set(path)) > len(best) and path[0] == start else said


def is_joined(path: list[RowColumn]) -> bool:
    return all(other in YARD.neighbours(cell) for cell, other in pairwise(path))


def walker(kind: str, cell: RowColumn, way: str = "") -> Traveller:
    return Traveller(kind, cell, YARD._centre(cell), heading=HEADINGS.get(way, (0, 0)))


def random_player(dice: random.Random) -> tuple[RowColumn, str]:
    return dice.choice(FLOOR), dice.choice(list(HEADINGS))


def target(function: Function, cell: RowColumn, way: str) -> Any:
    ghost = walker("ambusher", GHOST_AT, "left")
    return function(YARD, ghost, walker("player", cell, way), random.Random(0))


def looking(
    steps: int, maze: Maze, start: RowColumn, player: Traveller, *, walls: bool = True
) -> RowColumn:
    for _ in range(steps):
        if not walls or maze.is_free(ahead(start, player.heading)):
            start = ahead(start, player.heading)
    return start


def leaping_walls(
    maze: Maze, ghost: Traveller, player: Traveller, dice: random.Random
) -> RowColumn:
    line = [looking(steps, maze, player.cell, player, walls=False) for steps in range(5)]
    return [cell for cell in line if maze.is_free(cell)][-1]


def draw_next_ring(found: list[RowColumn], ring: set[RowColumn], seen: set[RowColumn]) -> Picture:
    marks = dict.fromkeys(seen, "·") | dict.fromkeys(ring, "o")
    return (
        Picture.maze(YARD.rows).tiles(marks).cells(found).note("o is in ring, and · only in seen")
    )


def draw_find_path(path: list[RowColumn] | None, start: RowColumn, goal: RowColumn) -> Picture:
    scene = (
        Picture.maze(YARD.rows).tiles({start: "S", goal: "G"}).note("S is the start, G the goal")
    )
    return scene.note("None") if path is None else scene.route(path)


def draw_target(chosen: RowColumn, cell: RowColumn, way: str) -> Picture:
    scene = Picture.maze(YARD.rows).tiles({GHOST_AT: "G"}).note("G is the ghost")
    scene = scene.point(cell, "player").route([cell, ahead(cell, HEADINGS.get(way, (0, 0)))])
    return scene.cells([chosen], "target")


EXERCISES = [
    Exercise(
        "next_ring",
        next_ring,
        [
            ({(0, 0)}, {(0, 0)}),
            ({(0, 1), (1, 0)}, {(0, 0), (0, 1), (1, 0)}),
            ({(0, 2), (1, 1), (2, 0)}, {(0, 0), (0, 1), (1, 0), (0, 2), (1, 1), (2, 0)}),
            ({(4, 8)}, {(4, 8)}),
        ],
        random_case=random_ripple,
        measure=ring_after,
        label="The next ring, in a small maze, when ring is {0} and seen is {1}",
        mistakes=[
            Mistake(
                "goes back to seen cells",
                lambda maze, ring, seen: next_ring(maze, ring, set()),
                "Your ripple runs backwards too. Leave out the cells that are in `seen`.",
            ),
            Mistake(
                "kept the old cells",
                lambda maze, ring, seen: next_ring(maze, ring, seen) | seen,
                "That is everything found so far. Return only the cells that are new.",
            ),
            Mistake(
                "spread from one cell only",
                lambda maze, ring, seen: next_ring(maze, {next(iter(ring))}, seen),
                "Only one cell of the ring has spread. Every cell of it must spread.",
            ),
        ],
        hint="Go through every neighbour of every cell in the ring, and keep those not seen.",
        picture=draw_next_ring,
    ),
    Exercise(
        "find_path",
        find_path,
        [
            ((0, 2), (0, 5)),
            ((0, 0), (3, 0)),
            ((3, 0), (0, 3)),
            ((0, 3), (3, 7)),
            ((2, 3), (0, 7)),
            ((4, 6), (1, 0)),
            ((0, 0), (2, 3)),
            ((2, 4), (2, 4)),
            ((0, 0), (4, 8)),
        ],
        random_case=lambda dice: tuple(dice.sample(FLOOR, 2)),
        judge=judge_path,
        mistakes=[BACKWARDS, NO_START, NO_GOAL, TOO_LONG, VISITED, NEVER_NONE, NOT_CELLS],
        hint="Take the oldest cell out of `frontier`. For each neighbour that is not yet in "
        "`came_from`, note where you came from, and add it to `frontier`.",
        success="Every path was a shortest one.",
        picture=draw_find_path,
    ),
    Exercise(
        "ambusher",
        ambusher,
        [
            ((0, 1), "right"),
            ((0, 8), "left"),
            ((3, 1), "right"),
            ((1, 3), "down"),
            ((2, 7), "up"),
            ((2, 5), "right"),
            ((0, 0), ""),
        ],
        random_case=random_player,
        measure=target,
        label=TARGET,
        mistakes=[
            Mistake(
                "ignored the walls",
                lambda maze, ghost, player, dice: looking(
                    4, maze, player.cell, player, walls=False
                ),
                "Four cells ahead may be in a wall, or beyond one. Go one cell at a time, and "
                "stop when the next is not free.",
            ),
            Mistake(
                "looked through a wall",
                leaping_walls,
                "That cell is free, but there is a wall before it. Stop at the first wall.",
            ),
            Mistake(
                "looked three cells ahead",
                lambda maze, ghost, player, dice: looking(3, maze, player.cell, player),
                "You stop one cell short. The target is up to four steps ahead.",
            ),
            Mistake(
                "looked one cell ahead",
                lambda maze, ghost, player, dice: looking(1, maze, player.cell, player),
                "You only ever get one cell ahead. Each step must start where the last ended.",
            ),
            Mistake(
                "started from the ghost",
                lambda maze, ghost, player, dice: looking(4, maze, ghost.cell, player),
                "Start from the player's cell, not the ghost's.",
            ),
        ],
        hint=AHEAD,
        parts=[(name, AHEAD) for name in ("row", "column")],
        picture=draw_target,
    ),
    Exercise(
        "chaser",
        chaser,
        [((0, 1), "right"), ((3, 2), "left"), ((0, 0), "")],
        random_case=random_player,
        measure=target,
        label=TARGET,
        mistakes=[
            Mistake(
                "chases itself",
                lambda maze, ghost, player, dice: ghost.cell,
                "That is the ghost's own cell, so it would wait there for ever.",
            ),
            Mistake(
                "a position for a cell",
                lambda maze, ghost, player, dice: player.position,
                "That is in metres. A brain names a cell: a row and a column.",
            ),
        ],
        hint="The search finds the way, so return only where to end up: the player's `.cell`.",
        picture=draw_target,
    ),
]
