"""A level: a map of tiles, with any planets, zones and physics of its own."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from ..files import level_file
from ..files.finding import is_toml, read_file
from ..physics.shapes import Circle, Polygon
from ..physics.zones import Zone
from ..safety.errors import LevelError
from .bodies import PLAYER, Actor
from .force_pieces import FORCE_PIECES
from .pieces import PIECES
from .terrain.grid import Grid
from .tile import Tile
from .tiles import TILES, collect, teleport

BUILT_IN = {**TILES, **PIECES, **FORCE_PIECES}


@dataclass(frozen=True)
class Level(Grid):
    """Make one with `parse`, `load` or `from_toml`.

    >>> level = Level.parse("P.*.E\\n#####")
    >>> level.start, level.fuel
    (Vec(x=0.5, y=1.5), 1)
    """

    rows: tuple[str, ...]  # from the top
    _: KW_ONLY
    name: str = ""
    hint: str = ""
    par: int | None = None  # moves
    physics: Mapping[str, float | None] = field(default_factory=dict, hash=False)
    tiles: Mapping[str, Tile | Actor] = field(default_factory=dict, hash=False)  # this level's own
    planets: tuple[Circle, ...] = ()
    zones: tuple[Zone, ...] = ()
    flip_assists: tuple[Zone, ...] = ()
    solids: tuple[tuple[Polygon, Tile], ...] = ()
    _built_in = BUILT_IN  # these three are for the Grid
    _collect = staticmethod(collect)
    _teleport = staticmethod(teleport)

    def __post_init__(self) -> None:
        self._check(PLAYER.radius)

    @classmethod
    def parse(cls, text: str, *, tiles: Mapping[str, Tile | Actor] | None = None) -> Level:
        """A level from a bare map. `tiles` gives your own characters a Tile or an Actor."""
        return cls(**level_file.read_bare_map(text, dict(tiles or {}), BUILT_IN, Tile | Actor))

    @classmethod
    def from_toml(cls, text: str) -> Level:
        """A level from the text of a level file."""
        return cls(**level_file.read(text, BUILT_IN))

    @classmethod
    def load(cls, path_or_name: str | os.PathLike[str]) -> Level:
        """A level from a .toml level file, a .txt bare map, or a shipped level's name."""
        text, path = read_file(path_or_name)
        try:
            return cls.from_toml(text) if is_toml(path) else cls.parse(text)
        except LevelError as error:
            raise LevelError(f"{path.name}: {error}") from None

    def to_toml(self) -> str:
        """The text of a level file that loads to an equal level."""
        from ..files import level_writer  # A game that writes no level need not load its library.

        return level_writer.write(self, BUILT_IN)
