"""The two ways through the course. The site's front page and the teachers' page both show them."""

from typing import NamedTuple


class Track(NamedTuple):
    name: str
    summary: str
    lessons: tuple[int, ...]  # in the order to take them


TRACKS = (
    Track(
        "Physics",
        "A mechanics unit that you can play: falling, energy, orbits, forces, momentum and your "
        "own measurements.",
        (0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 19, 20, 21),
    ),
    Track(
        "Computing",
        "Build a game and publish it: the loop, collisions, drawing, search, your own rules and "
        "enemies.",
        (0, 1, 2, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18),
    ),
)
