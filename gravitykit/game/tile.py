"""What a kind of cell is made of. The built-in ones, and their rules, are in game/tiles.py."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ..safety.settings import checked


@dataclass(frozen=True)
class Tile:
    """A kind of cell. Its rules take a state and return the next one.

    `enter(state, tile, game)` runs once when the player's centre comes into the cell.
    `touch(state, tile, game, normal)` runs while the player touches a solid tile.
    `rule(state, controls, game)` and `forces(body, state, game)` are like the stages of those
    names, and run all the time that the tile is on the map.
    A `one_way` solid holds only what falls onto it. `restitution` is None for the game's own.
    `grip` (m/s²) is how hard feet can push on it; `friction` (μ) takes its place if given.
    `angle` (degrees), `seconds`, `speed` (m/s) and `density` (kg/m³) are for its rules to read.
    `name` or `image` (a picture's file, or a pixel map) chooses its look.
    """

    name: str
    _: KW_ONLY
    solid: bool = False
    one_way: bool = False
    restitution: float | None = None
    grip: float = 70.0
    friction: float | None = None
    angle: float | None = None  # where a switch points, or a slide sets off
    seconds: float = 0.0  # how long a switch holds; 0 is for good
    speed: float = 0.0  # of a spring's launch, or of a slide
    image: str | None = None
    enter: Callable[..., Any] | None = None
    touch: Callable[..., Any] | None = None
    rule: Callable[..., Any] | None = None
    forces: Callable[..., Any] | None = None
    density: float = 0.0  # of a liquid

    def __post_init__(self) -> None:
        if self.friction is not None:
            checked("friction", self.friction)


class Slope(Tile):
    """A tile that is a triangle, leaning on its solid neighbours."""


def is_teleport(tile: Tile) -> bool:
    return tile.name == "teleport" and tile.enter is not None


EMPTY = Tile("empty")
SOLID = Tile("solid", solid=True)
