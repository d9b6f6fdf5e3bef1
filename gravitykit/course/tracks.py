"""The two ways through the course. The site's front page and the teachers' page both show them."""

from typing import NamedTuple


class Track(NamedTuple):
    name: str
    summary: str
    lessons: tuple[int, ...]  # in the order to take them


TRACKS = (
    Track(
        "Physics",
        "A term of mechanics that you can play: motion, forces, energy, momentum, circles, "
        "springs and floating.",
        (0, 1, 2, 4, 5, 6, 9, 3, 19, 22, 21, 23, 10, 20, 11, 24, 25, 26),
    ),
    Track(
        "Computing",
        "Build a game and publish it: the loop, collisions, drawing, search, your own rules and "
        "enemies.",
        (0, 1, 2, 4, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18),
    ),
)
