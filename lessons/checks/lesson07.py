"""Lesson 7, platforms: the pieces. The student's whole `step` and `draw` have a module each."""

from random import Random

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number
from gravitykit.course.checking.values import show
from gravitykit.game.cells import Cell
from gravitykit.physics.vector import Vec

Tiles = dict[Cell, str]
HALF = 0.375  # m: half the player's width. It is exact in binary, so "just touching" is exact too.


def read_map(rows: list[str]) -> Tiles:
    return {cell: mark for cell, mark in every_cell(rows).items() if mark != "."}


def every_cell(rows: list[str]) -> Tiles:
    return {(x, y): mark for y, row in enumerate(rows[::-1]) for x, mark in enumerate(row)}


WHERE_TO_STOP = (
    "With no solid at `position + shift`, go there. A solid at `(x, y)` reaches to `x + 1` and "
    "`y + 1`. Going right or up, stop `HALF` before its `x` or `y`; going left or down, `HALF` "
    "past `x + 1` or `y + 1`."
)


def within(reach: float, position: Vec, tiles: Tiles, kind: str) -> list[Cell]:
    """The tiles of a kind whose centres are less than `reach` (m) away along both axes."""
    left, bottom = position.x - 0.5, position.y - 0.5
    return [
        (x, y)
        for (x, y), mark in tiles.items()
        if abs(x - left) < reach and abs(y - bottom) < reach and mark == kind
    ]


def touching(position: Vec, tiles: Tiles, kind: str) -> list[Cell]:
    return within(0.5 + HALF, position, tiles, kind)


def in_order(touching: Function, position: Vec, tiles: Tiles, kind: str) -> list[Cell]:
    return sorted({(x, y) for x, y in touching(position, tiles, kind)})


def travel(position: Vec, shift: Vec, tiles: Tiles) -> tuple[Vec, bool]:
    return stop_short(HALF, 1 + HALF, position, shift, tiles)


def stop_short(near: float, far: float, start: Vec, shift: Vec, tiles: Tiles) -> tuple[Vec, bool]:
    """Travel, but end `near` (m) before a solid's corner, or `far` past it if coming back."""
    x, y = start + shift
    solids = touching(Vec(x, y), tiles, "#")
    for left, bottom in solids:
        if shift.x:
            x = left - near if shift.x > 0 else left + far
        if shift.y:
            y = bottom - near if shift.y > 0 else bottom + far
    return Vec(x, y), bool(solids)


def refusing(position: Vec, shift: Vec, tiles: Tiles) -> tuple[Vec, bool]:
    end, hit = travel(position, shift, tiles)
    return position if hit else end, hit


CORNER = read_map(["#*", "##"])
ROOM = read_map([".##.", "#..#", "#.*#", ".##."])


def random_move(dice: Random) -> tuple[Vec, Vec, Tiles]:
    """A move from somewhere in the room, too short to go through a wall."""
    length = dice.choice([-1, 1]) * number(dice, 0.125, 0.5)
    position = Vec(number(dice, 1.375, 2.625), number(dice, 1.375, 2.625))
    return position, dice.choice([Vec(length, 0), Vec(0, length)]), ROOM


def draw_touching(cells: list[Cell], position: Vec, tiles: Tiles, kind: str) -> Picture:
    return Picture().tiles(tiles).box(position, 2 * HALF, "player").cells(cells, "touched")


def draw_travel(answer: tuple[Vec, bool], start: Vec, shift: Vec, tiles: Tiles) -> Picture:
    end, hit = answer
    scene = Picture().tiles(tiles).point(start).arrow(shift, start=start)
    scene = scene.note("the arrow is the shift, and a box is where it ends")
    return scene.box(end, 2 * HALF).note(f"hit is {show(hit)}")


EXERCISES = [
    Exercise(
        "read_map",
        read_map,
        [["#*"], ["P.#"], ["*..", "###"], ["..E", ".", "X#.#"], ["..."]],
        random_case=lambda dice: [
            "".join(dice.choices("...##*XEP", k=3)) for _ in range(dice.randint(1, 3))
        ],
        mistakes=[
            Mistake(
                "upside down",
                lambda rows: read_map(rows[::-1]),
                "Your level is upside down. The first row is the top one, but y = 0 is the bottom.",
            ),
            Mistake(
                "one row too high",
                lambda rows: read_map([*rows, ""]),
                "Everything is 1 m too high. The last row has y = 0.",
            ),
            Mistake(
                "x and y swapped",
                lambda rows: {(y, x): mark for (x, y), mark in read_map(rows).items()},
                "Your level is on its side. x is the place in the row, and it comes first.",
            ),
            Mistake("kept the dots", every_cell, "A dot is empty space. Leave it out."),
            Mistake(
                "only the solids",
                lambda rows: {cell: mark for cell, mark in read_map(rows).items() if mark == "#"},
                "The game needs the fuel and the rest too. Keep everything but the dots.",
            ),
            Mistake(
                "returned inside the loop",
                lambda rows: read_map(rows[-1:]),
                "Only one row's tiles come back. Every row must be gone through before the "
                "result is returned.",
            ),
        ],
        hint="Each key is a pair `(x, y)`, and its value is the character that was there. Go "
        "through every character of every row, with y = 0 for the last row.",
        success="Now any text is a level.",
        picture=lambda tiles, rows: Picture().tiles(tiles),
    ),
    Exercise(
        "touching",
        touching,
        [
            (Vec(0.5, 0.5), {(0, 0): "#"}, "#"),
            (Vec(0.5, 3), {(0, 0): "#"}, "#"),
            (Vec(3, 0.5), {(0, 0): "#"}, "#"),
            (Vec(1.25, 0.5), {(0, 0): "#"}, "#"),
            (Vec(1.75, 2.5), {(2, 2): "#"}, "#"),
            (Vec(1.5, 2.5), {(2, 2): "#"}, "#"),
            (Vec(1.25, 1.25), CORNER, "#"),
            (Vec(1.25, 1.25), CORNER, "*"),
            (Vec(0.75, 0.75), CORNER, "*"),
            (Vec(1.375, 1.375), CORNER, "#"),
            (Vec(0.625, 0.625), CORNER, "#"),
            (Vec(-0.25, -0.25), CORNER, "#"),
        ],
        random_case=lambda dice: (
            Vec(number(dice, -0.5, 2.5), number(dice, -0.5, 2.5)),
            CORNER,
            dice.choice("##*"),
        ),
        measure=in_order,
        label="touching(Vec({0.x}, {0.y}), {1}, {2!r})",
        mistakes=[
            Mistake(
                "only the centre",
                lambda *given: within(0.5, *given),
                "Yours notices a tile only when the player's centre is in it. The edges count too.",
            ),
            Mistake(
                "player too big",
                lambda *given: within(0.5 + 2 * HALF, *given),
                "Your player is too big. It reaches only `HALF` from its centre.",
            ),
            Mistake(
                "resting counts as overlapping",
                lambda *given: within(0.5 + HALF + 1e-9, *given),
                "Here the edges meet, but do not overlap, and yours counts that. The floor "
                "would stop you from running. An overlap needs the distance to be under the "
                "limit, and not equal to it.",
            ),
            Mistake(
                "corner for centre",
                lambda position, tiles, kind: touching(position + Vec(0.5, 0.5), tiles, kind),
                "Your tiles are half a metre out of place. `(x, y)` is a tile's bottom-left "
                "corner, and its centre is half a metre further on.",
            ),
            Mistake(
                "or for and",
                lambda position, tiles, kind: [
                    (x, y)
                    for (x, y), mark in tiles.items()
                    if mark == kind and min(map(abs, position - Vec(x + 0.5, y + 0.5))) < 0.5 + HALF
                ],
                "That tile is in line with the player, but far away. Both directions must overlap.",
            ),
            Mistake(
                "any kind",
                lambda position, tiles, kind: touching(position, dict.fromkeys(tiles, "#"), "#"),
                "Yours returns tiles of other kinds too. Return only the tiles of the `kind` "
                "asked for.",
            ),
            Mistake(
                "only the first",
                lambda *given: touching(*given)[:1],
                "Yours gives one tile at most, but the player can overlap four at once. You "
                "need every one that they overlap.",
            ),
        ],
        hint="A tile counts if its centre is less than `0.5 + HALF` from the player's, both "
        "across and up. Those are distances, so they have no sign.",
        success="One function finds walls, fuel and spikes.",
        picture=draw_touching,
    ),
    Exercise(
        "travel",
        travel,
        [
            (Vec(1.5, 2.5), Vec(0.25, 0), {}),
            (Vec(1.5, 1.5), Vec(0, -0.3), {(1, 0): "#"}),
            (Vec(2.5, 2.5), Vec(0.25, 0), {(3, 2): "#"}),
            (Vec(1.5, 2.5), Vec(-0.2, 0), ROOM),
            (Vec(2, 2.5), Vec(0, 0.4), ROOM),
            (Vec(1.5, 1.375), Vec(0.5, 0), ROOM),
            (Vec(2.625, 2.2), Vec(0, -0.25), ROOM),
            (Vec(2.625, 2), Vec(0.1, 0), ROOM),
            (Vec(2, 1.375), Vec(0, 0), ROOM),
        ],
        random_case=random_move,
        margin=0.002,  # a hair's gap is a common way to keep clear of a wall
        mistakes=[
            Mistake(
                "refused the whole move",
                refusing,
                "Not moving at all leaves a gap, so the player would stop in mid-air. "
                "Go as far as the tile's edge.",
            ),
            Mistake(
                "centre on the edge",
                lambda *given: stop_short(0, 1, *given),
                "The player's centre is on the tile's edge, so half of the player is inside it. "
                "Stop `HALF` short of that edge.",
            ),
            Mistake(
                "forgot the tile's size",
                lambda *given: stop_short(HALF, HALF, *given),
                "`(x, y)` is a tile's bottom-left corner. Its top and its right side are 1 m on.",
            ),
            Mistake(
                "pushed out of the far side",
                lambda *given: stop_short(-1 - HALF, -HALF, *given),
                "The player comes out on the far side. Push back against the shift.",
            ),
            Mistake(
                "detected but did not respond",
                lambda position, shift, tiles: (
                    position + shift,
                    travel(position, shift, tiles)[1],
                ),
                "You noticed the hit, but left the player inside the tile.",
            ),
            Mistake(
                "looked before moving",
                lambda position, shift, tiles: (position + shift, False),
                "Yours never reports a hit. The solids that matter are those that `touching` "
                "finds at `position + shift`.",
            ),
        ],
        hint=f"{WHERE_TO_STOP} Return the position, and whether you hit.",
        parts=[
            ("position", WHERE_TO_STOP),
            ("True or False", "It is `True` if the move ended inside a solid."),
        ],
        success="The walls are solid.",
        picture=draw_travel,
    ),
]
