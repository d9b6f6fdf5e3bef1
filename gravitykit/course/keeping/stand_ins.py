"""What a student gets in place of something that they have not kept."""

from typing import Any

from gravitykit.course.keeping.parts import STAGES, Function
from gravitykit.physics.vector import ZERO, Vec

Tiles = dict[tuple[int, int], str]

COLOURS = {"#": "#4a69b8", "*": "gold", "X": "#ff6b81", "E": "white"}
ROWS = [
    "#.......................*...................#",
    "#..........*...........###..................#",
    "#.........###...................*...........#",
    "#.....##............##.........###..........#",
    "#.P.*.##............##......*............E..#",
    "#########XXX######..##..#######XXX###########",
    "##################..##..#####################",
]


def new_game() -> tuple[Vec, Vec, Tiles, float]:
    """The first state of a game like lesson 7's: position, velocity, tiles and seconds."""
    rows = enumerate(reversed(ROWS))
    tiles = {(x, y): kind for y, row in rows for x, kind in enumerate(row) if kind != "."}
    return centre_of("P", tiles), ZERO, tiles, 0


def centre_of(kind: str, tiles: Tiles) -> Vec:
    return next(Vec(x + 0.5, y + 0.5) for (x, y), found in tiles.items() if found == kind)


def has_won(position: Vec, tiles: Tiles) -> bool:
    return "*" not in tiles.values() and (position - centre_of("E", tiles)).length() < 1


def draw(canvas: Any, state: Any) -> None:
    """Lesson 7's game in plain boxes."""
    position, _, tiles, _ = state
    camera = round(40 * max(0, position.x - 8))
    canvas.fill_style = "midnightblue"
    canvas.fill_rect(0, 0, 640, 360)
    for (x, y), kind in tiles.items():
        if kind in COLOURS:
            margin = 10 if kind == "*" else 0
            canvas.fill_style = COLOURS[kind]
            canvas.fill_rect(40 * x - camera + margin, 320 - 40 * y + margin, 40 - 2 * margin)
    canvas.fill_style = "darkorange"
    canvas.fill_rect(40 * position.x - camera - 15, 345 - 40 * position.y, 30)


def stand_in(name: str) -> Function | None:
    """The library's version of a stage, of lesson 7's game, or of any lesson's exercise."""
    game: dict[str, Function] = {"new_game": new_game, "has_won": has_won, "draw": draw}
    ready_made = STAGES | game
    if name in ready_made:
        return ready_made[name]
    from gravitykit.course.checking.catalogue import find  # most games need no check
    from gravitykit.course.checking.stored import Stored

    exercise = find("own-platformer" if name == "step" else name)
    return exercise.reference if exercise and not isinstance(exercise.reference, Stored) else None
