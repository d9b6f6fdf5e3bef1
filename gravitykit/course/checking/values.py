"""Comparing, copying and showing the values that students' functions take and return."""

import cmath
import dataclasses
import math
import re
import sys
from collections import deque
from collections.abc import Callable, Mapping, Set
from numbers import Number, Real
from typing import Any

from gravitykit.game.controls import KEYS, Controls
from gravitykit.physics.vector import Vec

MOST_ITEMS = 8  # shown from a long list
MOST_CHARACTERS = 300  # shown from any value
MOST_OF_AN_OBJECT = 60  # characters shown of a maze, a game or the like among a call's arguments
SPECK = 1e-12  # beside the biggest number in a row, one that is this much smaller is rounding
TELLING_FIELDS = {"Traveller": ("cell", "heading"), "State": ("time", "fuel"), "Tile": ("name",)}


def is_row(value: Any) -> bool:
    """Is this an ordered collection? Whether it is a tuple, list or array rarely matters."""
    return isinstance(value, tuple | list | deque | range)


def bare(value: Any) -> Any:
    """A numpy array or number as the plain list or number it stands for."""
    return value.tolist() if is_array(value) else value


def is_array(value: Any) -> bool:
    """Asked this way, so that checking plain numbers does not have to wait for numpy to load."""
    return hasattr(type(value), "tolist")


def same(got: Any, expected: Any, tolerance: float, margin: float) -> bool:
    """Is `got` as good as `expected`, allowing for rounding and for a list in place of a tuple?

    >>> same([0.1 + 0.2, None], (0.3, None), 1e-6, 0)
    True
    >>> same((1, 2), Vec(1, 2), 1e-6, 0)  # a tuple cannot be added or scaled, so it will not do
    False
    """
    got, expected = bare(got), bare(expected)
    if isinstance(expected, Real) and isinstance(got, Real):
        if isinstance(got, int) and abs(got) > sys.float_info.max:  # as a slip with ** can give
            return got == expected
        allowed = max(tolerance * abs(float(expected)), margin)
        return math.isclose(got, expected, rel_tol=0, abs_tol=allowed if is_finite(expected) else 0)
    if isinstance(expected, Vec) and not isinstance(got, Vec):
        return False
    if is_row(expected) and is_row(got):
        pairs = zip(got, expected, strict=True)
        return len(got) == len(expected) and all(same(a, b, tolerance, margin) for a, b in pairs)
    if isinstance(expected, Mapping) and isinstance(got, Mapping):
        keys_match = got.keys() == expected.keys()
        return keys_match and all(same(got[k], expected[k], tolerance, margin) for k in expected)
    if dataclasses.is_dataclass(expected) and type(got) is type(expected) and got is not expected:
        names = [field.name for field in dataclasses.fields(expected) if field.compare]
        return all(same(getattr(got, n), getattr(expected, n), tolerance, margin) for n in names)
    return not is_row(got) and not is_row(expected) and bool(got == expected)


def is_finite(value: Any) -> bool:
    """Is this value free of NaN and infinity, all the way down?"""
    value = bare(value)
    if isinstance(value, float | complex):
        return cmath.isfinite(value)
    if isinstance(value, dict):
        return all(map(is_finite, value.values()))
    return not isinstance(value, tuple | list) or all(map(is_finite, value))


def fresh(value: Any) -> Any:
    """A copy of whatever a function could change, so that one call cannot spoil the next."""
    if type(value) in (tuple, list, set, deque):
        return type(value)(map(fresh, value))
    if type(value) is dict:
        return {key: fresh(item) for key, item in value.items()}
    return value.copy() if is_array(value) else value


def each_number(change: Callable[[Any], Any], value: Any) -> Any:
    """The value with `change` applied to every number in it."""
    value = bare(value)
    if isinstance(value, Vec):
        return Vec(change(value.x), change(value.y))
    if is_row(value):
        return [each_number(change, item) for item in value]
    return change(value) if isinstance(value, Real) and not isinstance(value, bool) else value


def kind(value: Any) -> str:
    """What sort of thing a value is, in a student's words.

    >>> kind(3), kind((1.5, Vec(0, 1))), kind("3")
    ('a number', '2 values (a number, a Vec)', 'text')
    """
    if is_array(value) and is_row(bare(value)):
        return "an array"
    value = bare(value)
    if type(value) is tuple and 1 < len(value) <= 4:
        return f"{len(value)} values ({', '.join(map(kind, value))})"
    names: list[tuple[Any, str]] = [
        (type(None), "None"),
        (bool, "True or False"),
        (complex, "a complex number (the square root of a negative number?)"),
        (Number, "a number"),
        (str, "text"),
        (Set, "a set"),
    ]
    for sort, name in names:
        if isinstance(value, sort):
            return name
    return "a function" if callable(value) else f"a {type(value).__name__}"


def show(value: Any) -> str:
    """A value as a student would type it, short and rounded.

    >>> show((0.1 + 0.2, Vec(1 / 3, -0.0), list(range(100))))
    '(0.3, Vec(0.3333333, 0), [0, 1, 2, 3, 4, 5, 6, 7, ...])'
    >>> show((math.cos(math.pi / 2), 1.0)), show(1.6e-19)
    ('(0, 1)', '1.6e-19')
    """
    text = _show(bare(value))
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "..."


def brief(value: Any) -> str:
    """An argument as `show` gives it, or only what matters most of a big object."""
    sort = type(value).__name__
    if sort in TELLING_FIELDS and type(value).__module__.startswith("gravitykit."):
        fields = (f"{name}={show(getattr(value, name))}" for name in TELLING_FIELDS[sort])
        return f"{sort}({', '.join(fields)}, ...)"
    text = show(value)
    is_plain = type(bare(value)).__module__ == "builtins" or isinstance(value, Controls)
    return text if is_plain or len(text) <= MOST_OF_AN_OBJECT else f"<{sort}>"


def _show(value: Any) -> str:
    if isinstance(value, float):
        return f"{value + 0.0:.7g}"  # adding zero turns -0.0 into 0.0
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to write some out.
        return f"<a number of about {value.bit_length() * math.log10(2):.0f} digits>"
    if isinstance(value, Vec):
        return f"Vec({_items(value)})"
    if isinstance(value, Controls):  # only what is held
        return f"Controls({', '.join(f'{key}=True' for key in KEYS if getattr(value, key))})"
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        parts = (f"{name}={show(item)}" for name, item in zip(value._fields, value, strict=True))
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, tuple):
        return f"({_items(value)}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{_items(value)}]"
    if isinstance(value, dict):
        pairs = [f"{show(key)}: {show(item)}" for key, item in list(value.items())[:MOST_ITEMS]]
        return f"{{{', '.join(pairs + ['...'] * (len(value) > MOST_ITEMS))}}}"
    if isinstance(value, Set) and value:
        return f"{{{_items(sorted(value, key=repr))}}}"
    if isinstance(getattr(value, "__name__", None), str):
        return str(value.__name__)
    return re.sub(r"<(?:\S+\.)?(\w+) object at 0x\w+>", r"<\1>", repr(value))


def _items(values: Any) -> str:
    items = values[:MOST_ITEMS]
    sizes = [abs(item) for item in items if isinstance(item, int | float) and abs(item) < 1e100]
    speck = SPECK * min(max(sizes, default=0), 1000)
    shown = ["0" if isinstance(item, float) and abs(item) < speck else show(item) for item in items]
    return ", ".join(shown + ["..."] * (len(values) > MOST_ITEMS))
