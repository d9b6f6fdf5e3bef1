"""Reading a level file into the parts of a Level."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from gravitykit.files.maps import read_map
from gravitykit.files.toml_text import check_margin, parse_toml
from gravitykit.physics.defaults import DEFAULTS
from gravitykit.physics.shapes import Box, Circle, Polygon, Ring, Sector, Shape
from gravitykit.physics.vector import Vec
from gravitykit.physics.zones import Zone
from gravitykit.safety.errors import LevelError, suggest
from gravitykit.safety.settings import checked, setting

Tiles = Mapping[str, Any]  # the built-in tile of each character

# Version 2 added [[solid]], friction, inverse_square and K L F G O / \. 3 added density and W A H.
VERSION = 3
NEW_CHARACTERS = "KLFGO/\\WAH"
MOST_ITEMS = 1000  # planets, solids, zones or flip-assists in a level, and corners in a polygon
SMALLEST_SIZE = 0.05  # m
KEYS = [
    "version",
    "name",
    "hint",
    "par",
    "map",
    "physics",
    "tiles",
    "planet",
    "solid",
    "zone",
    "flip_assist",
]
SHAPES = {"box": Box, "circle": Circle, "ring": Ring, "sector": Sector, "polygon": Polygon}
TILE_NUMBERS = [
    "seconds",
    "restitution",
    "speed",
    "grip",
    "friction",
    "mass",
    "radius",
    "run_speed",
    "density",
]


def table(value: Any, keys: Iterable[str], where: str) -> dict[str, Any]:
    """A TOML table with its keys in lower case, if they are all known."""
    if not isinstance(value, dict):
        raise LevelError(f"{where}this must be a table of key = value lines.")
    found: dict[str, Any] = {}
    for key, item in value.items():
        name = key.lower().replace("-", "_")
        if name in KEYS and name not in keys:
            raise LevelError(f"{where}{key!r} belongs at the top of the file, before any [table].")
        if name not in keys:
            raise LevelError(f"{where}unknown key {key!r:.60}. {suggest(key, keys)}")
        if name in found:
            raise LevelError(f"{where}{name!r} is given twice. Keep one.")
        found[name] = item
    return found


def numbers(value: Any, names: list[str], key: str, where: str) -> list[float]:
    if not isinstance(value, list) or len(value) != len(names):
        raise LevelError(f"{where}write {key} as [{', '.join(names)}].")
    found = {name: checked(name, item, where, {}) for name, item in zip(names, value, strict=True)}
    least = {"inner_radius": 0, "outer_radius": found.get("inner_radius", 0) + SMALLEST_SIZE}
    least |= dict.fromkeys(["width", "height", "radius"], SMALLEST_SIZE)
    for name, number in found.items():
        if number < least.get(name, number):
            raise LevelError(f"{where}{name} is {number:g}, but must be {least[name]:g} or more.")
    return list(found.values())


def read_shape(item: dict[str, Any], allowed: Iterable[str], where: str) -> Shape:
    kinds = [kind for kind in allowed if kind in item]
    if len(kinds) != 1:
        raise LevelError(f"{where}give exactly one shape: {', '.join(allowed)}.")
    kind, value = kinds[0], item[kinds[0]]
    if kind != "polygon":
        names = [field.name for field in dataclasses.fields(SHAPES[kind])]
        shape: Shape = SHAPES[kind](*numbers(value, names, kind, where))
        return shape
    if not isinstance(value, list) or not 3 <= len(value) <= MOST_ITEMS:
        raise LevelError(f"{where}write polygon as [[x, y], ...], with 3 to {MOST_ITEMS} corners.")
    return Polygon(tuple(Vec(*numbers(corner, ["x", "y"], "a corner", where)) for corner in value))


def read_planet(value: Any, where: str) -> Shape:
    return read_shape(table(value, ["circle"], where), ["circle"], where)


def read_solid(value: Any, where: str, tiles: Tiles) -> tuple[Polygon, Any]:
    item = table(value, ["polygon", "like"], where)
    shape = read_shape(item, ["polygon"], where)
    assert isinstance(shape, Polygon)
    # A corner may be typed twice, as when the last one closes the outline.
    shape = Polygon(tuple(start for start, end in shape.edges() if start != end))
    if not is_convex(shape):
        raise LevelError(
            f"{where}a solid must be convex, with its corners in order round the edge. "
            "Make a shape with a dent from two or more."
        )
    tile = model_of(str(item.get("like", "#")), tiles)
    if not getattr(tile, "solid", False) or tile.one_way:
        raise LevelError(f'{where}like must name a solid tile, such as like = "#" or like = "~".')
    return shape, tile


def is_convex(polygon: Polygon) -> bool:
    """Walking round it, you turn one way only, and through one whole turn."""
    headings = [(end - start).angle() for start, end in polygon.edges()]
    turns = [(b - a + 180) % 360 - 180 for a, b in pairwise(headings + headings[:1])]
    is_one_way = all(t > -1e-6 for t in turns) or all(-179.999 < t < 1e-6 for t in turns)
    return is_one_way and abs(abs(sum(turns)) - 360) < 1e-3


def read_flip_assist(value: Any, where: str) -> Zone:
    return read_zone(value, where, ways=("angle",))


def read_zone(value: Any, where: str, ways: tuple[str, ...] = ("angle", "towards")) -> Zone:
    item = table(value, [*SHAPES, *ways, *["inverse_square"] * ("towards" in ways)], where)
    shape = read_shape(item, SHAPES, where)
    if ("angle" in item) == ("towards" in item):
        raise LevelError(f"{where}say which way gravity points, once, with {' or '.join(ways)}.")
    if "angle" in item:
        if "inverse_square" in item:
            raise LevelError(f"{where}inverse_square needs towards = [x, y], not an angle.")
        return Zone(shape, angle=checked("angle", item["angle"], where))
    centre = Vec(*numbers(item["towards"], ["x", "y"], "towards", where))
    if "inverse_square" not in item:
        return Zone(shape, towards=centre)
    return Zone(shape, None, centre, checked("inverse_square", item["inverse_square"], where))


def check_character(character: Any) -> None:
    is_one = isinstance(character, str) and len(character) == 1 and character.isprintable()
    if not is_one or character in " .P'`":
        raise LevelError(f"{character!r:.60} cannot be a tile. Choose one character, such as W.")


def characters(built_in: Tiles, own: Tiles) -> set[str]:
    """What a map may hold. A level's own "k", typed as K, meant that tile before K was a key."""
    respelt = {character.swapcase() for character in own} & set(NEW_CHARACTERS)
    return set(built_in) - respelt | set(own)


def model_of(like: str, tiles: Tiles) -> Any:
    return tiles.get(like) or tiles.get(like.swapcase())


def read_tile(character: str, value: Any, built_in: Tiles) -> Any:
    check_character(character)
    where = f"[tiles.{character}]: "
    item = table(value, ["like", *TILE_NUMBERS], where)
    model = model_of(str(item.pop("like", character)), built_in)
    if model is None:
        raise LevelError(f'{where}add like = "U", or any other of: {" ".join(built_in)}')
    allowed = [name for name in TILE_NUMBERS if hasattr(model, name)]
    for name in item.keys() - allowed:
        raise LevelError(f"{where}a {model.name} has no {name}. It has: {', '.join(allowed)}.")
    changes: dict[str, Any] = {name: checked(name, item[name], where) for name in item}
    return dataclasses.replace(model, **changes)


def read_bare_map(text: str, own: Tiles, built_in: Tiles, kinds: Any) -> dict[str, Any]:
    """The arguments of Level, from a map and tiles that were made in Python."""
    for character, tile in own.items():
        check_character(character)
        if not isinstance(tile, kinds):
            raise LevelError(f"{character!r} needs a Tile or an Actor, such as Tile('wind').")
    return {"rows": read_map(text, characters(built_in, own)), "tiles": own}


def read(text: str, built_in: Tiles) -> dict[str, Any]:
    """The arguments of Level, from the text of a level file."""
    document = parse_toml(text)
    version = next((document[key] for key in document if key.lower() == "version"), VERSION)
    if isinstance(version, str):
        raise LevelError("version must be a number with no quotes, such as version = 1.")
    if version not in range(1, VERSION + 1):
        raise LevelError(
            f"This level file is version {version!r:.60}, but this gravitykit reads versions "
            f"1 to {VERSION}. A later version needs a newer gravitykit."
        )
    top = table(document, KEYS, "")
    if not isinstance(top.get("map"), str):
        raise LevelError("The level needs a map, on the lines between map = ''' and '''.")
    for key in ("name", "hint"):
        if not isinstance(top.setdefault(key, ""), str):
            raise LevelError(f"{key} must be text between quotes.")
    par = top.get("par")
    if par is not None and (type(par) is not int or par < 0):
        raise LevelError(f"par is {par!r:.60}, but it must be a whole number of moves, 0 or more.")
    physics = table(top.get("physics", {}), DEFAULTS, "[physics]: ")
    if not isinstance(top.setdefault("tiles", {}), dict):
        raise LevelError("Write each tile as a table of its own, such as [tiles.W].")
    tiles = {
        character: read_tile(character, value, built_in)
        for character, value in top["tiles"].items()
    }
    parts = {
        "rows": read_map(top["map"], characters(built_in, tiles)),
        "physics": {name: setting(name, value, "[physics]: ") for name, value in physics.items()},
        "tiles": tiles,
    }
    readers: dict[str, Callable[[Any, str], Any]] = {
        "planet": read_planet,
        "solid": partial(read_solid, tiles={**built_in, **tiles}),
        "zone": read_zone,
        "flip_assist": read_flip_assist,
    }
    for key, reader in readers.items():
        items = top.get(key, [])
        if not isinstance(items, list) or len(items) > MOST_ITEMS:
            raise LevelError(f"Write each {key} under [[{key}]], at most {MOST_ITEMS:,} of them.")
        places = (f"[[{key}]] number {number}: " for number in range(1, len(items) + 1))
        parts[key + "s"] = tuple(map(reader, items, places))
    if any(parts[key + "s"] for key in readers):
        check_margin(top["map"])
    return parts | {"name": top["name"], "hint": top["hint"], "par": par}
