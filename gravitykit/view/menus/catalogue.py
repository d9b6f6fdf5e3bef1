"""What there is to play: the shipped levels and mazes, and the level files in a folder."""

import hashlib
from collections.abc import Container
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from gravitykit.files.finding import MAZES, is_toml, level_files, shipped
from gravitykit.files.level_file import VERSION
from gravitykit.game.level import Level
from gravitykit.maze.maze import Maze
from gravitykit.safety.errors import LevelError
from gravitykit.view.art.maze.artist import maze_scene
from gravitykit.view.art.platformer.posters import level_scene
from gravitykit.view.markup import image_url

MOST_FILES = 60
THUMBNAIL = 360, 136  # pixels
MAZE_HINT = "Collect every crystal, then leave by the portal. Keep away from the ghosts."


class Entry(NamedTuple):
    key: str  # under which its record is kept
    name: str
    hint: str
    par: int | None
    map: Level | Maze


def fingerprints(level: Level) -> list[str]:
    """Short names that change whenever the level does. The first is today's.

    Each is a hash of the level's file, so what was stored under an earlier version has a later one.
    """
    rest = level.to_toml().partition("\n")[2]
    texts = [f"version = {version}\n{rest}" for version in range(VERSION, 0, -1)]
    return [hashlib.sha256(text.encode()).hexdigest()[:10] for text in texts]


def newest_levels(folder: Path) -> list[Path]:
    """The folder's newest level files, by name."""
    with suppress(OSError):
        files = filter(is_toml, level_files(folder))
        return sorted(sorted(files, key=lambda path: -path.stat().st_mtime)[:MOST_FILES])
    return []


@cache
def levels() -> list[Entry]:
    loaded = {name: Level.load(path) for name, path in shipped().items()}
    return [Entry(f"levels/{key}", it.name, it.hint, it.par, it) for key, it in loaded.items()]


@cache
def mazes() -> list[Entry]:
    loaded = {name: Maze.load(path) for name, path in shipped(MAZES).items()}
    return [Entry(f"mazes/{key}", it.name, MAZE_HINT, None, it) for key, it in loaded.items()]


def yours(folder: Path, recorded: Container[str] = ()) -> tuple[list[Entry], list[str]]:
    """The folder's levels, and what is wrong with each file that does not load.

    `recorded` holds the keys that already have a record.
    """
    entries, problems = [], []
    for path in newest_levels(folder):
        try:
            level = Level.load(path)
        except LevelError as error:
            problems.append(str(error))
            continue
        # A time on the level as it used to be is no record on this one.
        keys = [f"yours/{fingerprint}" for fingerprint in fingerprints(level)]
        key = next((key for key in keys if key in recorded), keys[0])
        entries.append(Entry(key, level.name or path.stem, level.hint, level.par, level))
    return entries, problems


@lru_cache(maxsize=200)
def thumbnail(map: Level | Maze) -> str:
    if isinstance(map, Maze):
        return image_url(maze_scene(map), 1)
    return image_url(level_scene(map, *THUMBNAIL), 1)
