"""Writing a level as the text of a level file."""

import dataclasses
from typing import Any

import tomlkit
from tomlkit.items import KeyType, SingleKey

from gravitykit.files.level_file import TILE_NUMBERS, VERSION, Tiles
from gravitykit.files.toml_text import as_typed
from gravitykit.physics.shapes import Polygon, Shape
from gravitykit.physics.zones import Zone
from gravitykit.safety.errors import LevelError


def plain(value: Any) -> Any:
    """A value as a person would type it: 3 for 3.0, a list for a Vec, and no key that is empty."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item not in (None, "", [], {})}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def shape_values(shape: Shape) -> dict[str, Any]:
    values = shape.corners if isinstance(shape, Polygon) else dataclasses.astuple(shape)
    return {type(shape).__name__.lower(): values}


def tile_values(character: str, tile: Any, built_in: Tiles) -> dict[str, Any]:
    """The tile as its nearest model in the table, and the numbers that differ."""
    options = []
    for like, model in built_in.items():
        numbers = {name: getattr(tile, name, None) for name in TILE_NUMBERS if hasattr(model, name)}
        changes = {name: value for name, value in numbers.items() if value != getattr(model, name)}
        if None not in changes.values() and dataclasses.replace(model, **changes) == tile:
            options.append({"like": like, **changes})
    if not options:
        raise LevelError(f"The tile {character!r} was made in Python, so a file cannot hold it.")
    return min(options, key=len)


def zone_values(zone: Zone) -> dict[str, Any]:
    return shape_values(zone.shape) | zone._asdict() | {"shape": None}


def tables(level: Any, built_in: Tiles) -> dict[str, Any]:
    """All that follows the map."""
    like = {tile: character for character, tile in reversed(level.legend.items())}
    return {
        "physics": {name: "none" if it is None else it for name, it in level.physics.items()},
        "tiles": {
            SingleKey(character, KeyType.Basic): tile_values(character, tile, built_in)
            for character, tile in level.tiles.items()
        },
        "planet": [shape_values(planet) for planet in level.planets],
        "solid": [shape_values(shape) | {"like": like[tile]} for shape, tile in level.solids],
        "zone": [zone_values(zone) for zone in level.zones],
        "flip_assist": [zone_values(zone) for zone in level.flip_assists],
    }


def heading(level: Any) -> dict[str, Any]:
    """The top of the file, down to the map. It is all that the editor can change."""
    rows = tomlkit.value("\n".join(["'''", *level.rows, "'''"]))  # No tile is a quote.
    return {
        "version": VERSION,
        "name": level.name,
        "hint": level.hint,
        "par": level.par,
        "map": rows,
    }


def write(level: Any, built_in: Tiles) -> str:
    """The text of a level file. Stored records know a level by it, so its layout is fixed."""
    return tomlkit.dumps(plain(heading(level) | tables(level, built_in)))


def rewrite(typed: str, level: Any) -> str:
    """The text of a level file with this level's heading. Comments and all the rest stay."""
    document = tomlkit.parse(as_typed(typed))
    spelling = {key.lower(): key for key in document}
    for name, value in heading(level).items():
        key = spelling.get(name, name)
        if value in (None, ""):
            document.pop(key, None)
        elif document.get(key) != value:
            document[key] = value
    return document.as_string()
