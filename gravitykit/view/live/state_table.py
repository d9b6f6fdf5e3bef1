"""A loop's state as the rows of a table, with what has changed. page/instruments.js shows it."""

import ast
import inspect
import textwrap
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from gravitykit.physics.vector import Vec
from gravitykit.view.art.hud import shorten
from gravitykit.view.live.copying import Snapshot, attributes_of, is_record, is_shared

MOST_ROWS = 60
DEEPEST = 3
FEW = 4  # values, which fit on one row
SEVERAL = 8  # parts, which each get a row. Of more, only a few do
LONGEST = 40  # characters
MISSING: Any = object()  # a part that one of the two states lacks
PLAIN = (Number, str, bytes, type(None), np.generic)


class Row(NamedTuple):
    depth: int
    name: str
    value: str
    changed: bool
    was: str  # if that reads differently


def rows(state: Any, before: Any, names: Sequence[str] = ()) -> list[Row]:
    """`names` are what the student calls the parts of a tuple or a list.

    >>> for row in rows((2.5, 7), (2.0, 7), ["x", "lives"]):
    ...     print(row.name, row.value, row.changed, repr(row.was))
    x 2.5 True '2.0'
    lives 7 False ''
    """
    now, then = parts_of(state), parts_of(before) or {}
    if not now or isinstance(state, np.ndarray | set | frozenset) or len(now) > MOST_ROWS:
        return list(islice(_rows("state", state, before, 0), MOST_ROWS))
    is_named = type(state) in (tuple, list) and len(names) == len(now)
    labels = {key: names[key] if is_named else _label(state, key, "state") for key in [*now]}
    labels |= {key: _label(before, key, "state") for key in then if key not in now}
    # Each part gets its first row, however many its neighbours would like.
    room = max(1, MOST_ROWS // len(labels))
    each = (
        _rows(name, now.get(key, MISSING), then.get(key, MISSING), 0)
        for key, name in labels.items()
    )
    return [row for part in each for row in islice(part, room)]


def _rows(name: str, value: Any, before: Any, depth: int) -> Iterator[Row]:
    changed = not same(value, before)
    words, old_words = in_words(value), in_words(before)
    if changed and words == old_words:  # The change may be in a later figure.
        words, old_words = in_words(value, 12), in_words(before, 12)
    was = old_words if changed and old_words != words else ""
    yield Row(depth, shorten(name, LONGEST), words, changed, was)
    now = None if _fits_a_row(value) or depth == DEEPEST else parts_of(value)
    if now is None:
        return
    then = (parts_of(before) or {}) if changed else now
    keys = [*now, *(key for key in (then if changed else ()) if key not in now)]
    if len(keys) > SEVERAL:
        differing = (k for k in keys if not same(now.get(k, MISSING), then.get(k, MISSING)))
        keys = list(islice(differing, FEW - 1)) if changed else keys[: FEW - 1]
    for key in keys:
        part, old_part = now.get(key, MISSING), then.get(key, MISSING)
        yield from _rows(_label(value, key), part, old_part, depth + 1)


def parts_of(value: Any) -> Mapping[Any, Any] | None:
    """What is in a value, by key, place or name. None if it is not the kind to look into."""
    if isinstance(value, PLAIN) or value is MISSING or is_shared(value):
        return None
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if isinstance(value, list | tuple | deque) or (isinstance(value, np.ndarray) and value.ndim):
        return dict(enumerate(value))
    if isinstance(value, set | frozenset):
        return {member: member for member in value}
    return attributes_of(value) if is_record(value) else None


def _label(whole: Any, key: Any, name: str = "") -> str:
    if isinstance(whole, set | frozenset):
        return "member"
    return key if isinstance(key, str) else f"{name}[{in_words(key)}]"


def same(one: Any, other: Any, met: set[tuple[int, int]] | None = None) -> bool:
    """Are these alike all the way down? `==` cannot say, of arrays or of a student's objects."""
    if one is other:
        return True
    if isinstance(one, PLAIN) and isinstance(other, PLAIN):
        return bool(one == other or (one != one and other != other))  # nan
    if type(one) is not type(other):
        return False
    if isinstance(one, np.ndarray) and one.dtype.kind != "O":
        return bool(np.array_equal(one, other, equal_nan=one.dtype.kind == other.dtype.kind == "f"))
    with suppress(Exception):  # It holds an array, or itself, or has an `==` of its own.
        if type(one) in (list, tuple, dict, set, Vec) and one == other:
            return True
    ours, theirs = parts_of(one), parts_of(other)
    if ours is None or theirs is None:
        if is_shared(one):
            return bool(one == other)
        return Snapshot(one).pickled == Snapshot(other).pickled
    with suppress(Exception):
        if ours == theirs:  # Many times quicker, for the usual object that holds only numbers.
            return True
    met = set() if met is None else met
    if (id(one), id(other)) in met:
        return True
    met.add((id(one), id(other)))
    return ours.keys() == theirs.keys() and all(same(ours[key], theirs[key], met) for key in ours)


def _fits_a_row(value: Any) -> bool:
    if type(value) not in (tuple, list, Vec) or len(value) > FEW:
        return False
    return all(isinstance(part, PLAIN) for part in value)


def in_words(value: Any, figures: int = 4) -> str:
    """
    >>> in_words(Vec(1 / 3, 2.0)), in_words([0] * 9), in_words(123456.7)
    ('Vec(0.3333, 2.0)', 'list of 9', '123457.0')
    """
    if value is MISSING:
        return "not there"
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(round(value, 0) if abs(value) >= 10**figures else float(f"{value:.{figures}g}"))
    if isinstance(value, int) and value.bit_length() > 120:
        return "a huge number"
    if isinstance(value, PLAIN):
        return shorten(repr(value[:LONGEST] if isinstance(value, str | bytes) else value), LONGEST)
    if _fits_a_row(value):
        inside = ", ".join(in_words(part, figures) for part in value)
        return {list: "[{}]", tuple: "({})", Vec: "Vec({})"}[type(value)].format(inside)
    if isinstance(value, np.ndarray):
        return f"array of {' × '.join(map(str, value.shape))}" if value.ndim else str(value)
    if isinstance(value, Mapping | list | tuple | deque | set | frozenset):
        return f"{type(value).__name__} of {len(value)}"
    return type(value).__name__


def names_in(*functions: Any) -> list[str]:
    """The names in a line such as `x, y, speed = state`, in a `step` or else in a `draw`."""
    for place, function in enumerate(functions):  # The state is step's first, and draw's second.
        with suppress(OSError, TypeError, ValueError, SyntaxError, IndexError):
            state = list(inspect.signature(function).parameters)[place]
            for line in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))):
                match line:
                    case ast.Assign([ast.Tuple(names)], ast.Name(whole)) if whole == state:
                        if not any(isinstance(name, ast.Starred) for name in names):
                            return [ast.unparse(name) for name in names]
    return []
