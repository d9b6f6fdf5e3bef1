"""Copies of a loop's state, which its step may change in place."""

import copy
import dataclasses
import pickle
from functools import lru_cache
from io import BytesIO
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

from gravitykit.view.live.fingerprints import is_own
from gravitykit.view.render.recorded_canvas import Canvas


def fresh_copy(state: Any) -> Any:
    """Copy a state all the way down, sharing the parts that cannot be copied, such as a sprite."""
    try:
        return copy.deepcopy(state)
    except (NotImplementedError, TypeError):
        if isinstance(state, dict):
            return {key: fresh_copy(value) for key, value in state.items()}
        if isinstance(state, list | tuple):
            return getattr(state, "_make", type(state))(map(fresh_copy, state))
        if hasattr(state, "__dict__") and not is_shared(state):
            copied = copy.copy(state)
            vars(copied).update(fresh_copy(vars(state)))
            return copied
        return state


def is_shared(thing: object) -> bool:
    """Do all copies hold this very thing?

    That goes for code, sprites and widgets, and for our games and levels, which never change.
    """
    kind: type = type(thing)
    return _is_shared_kind(kind)


@lru_cache(maxsize=200)
def _is_shared_kind(kind: type) -> bool:
    if issubclass(kind, type | FunctionType | ModuleType | Canvas) or hasattr(kind, "comm"):
        return True
    return kind.__module__.startswith("gravitykit.") and dataclasses.is_dataclass(kind)


def is_record(thing: object) -> bool:
    """Is this one of a student's objects, or the like, which is known by its attributes?"""
    return type(thing) is SimpleNamespace or is_own(type(thing))


def attributes_of(record: Any) -> dict[str, Any]:
    slots = (name for kind in type(record).__mro__ for name in vars(kind).get("__slots__", ()))
    filled = {name: getattr(record, name) for name in slots if hasattr(record, name)}
    return filled | getattr(record, "__dict__", {})


class Snapshot:
    """A state as it was. Pickling is many times quicker than `deepcopy`, and its size is known.

    It raises if some part of the state can be neither copied nor shared.
    """

    __slots__ = ("pickled", "shared")

    def __init__(self, state: Any) -> None:
        file = BytesIO()
        packer = _Packer(file)
        packer.dump(state)
        self.pickled, self.shared = file.getvalue(), packer.shared

    def __len__(self) -> int:
        return len(self.pickled) + 200  # bytes, with those of its wrapping

    def state(self) -> Any:
        """A new copy each time."""
        return _Unpacker(self).load()


def _shared_part(number: int) -> None:
    """Stands in a pickle for "look this up in `shared`"."""


class _Packer(pickle.Pickler):
    def __init__(self, file: BytesIO) -> None:
        super().__init__(file, protocol=5)
        self.shared: list[Any] = []

    def reducer_override(self, part: Any) -> Any:
        """Pickle would find a class by its name, which running its cell again gives to another."""
        kind: type = type(part)
        if not _is_shared_kind(kind) or part is _shared_part:
            return NotImplemented
        self.shared.append(part)
        return _shared_part, (len(self.shared) - 1,)


class _Unpacker(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(BytesIO(snapshot.pickled))
        self.shared = snapshot.shared

    def find_class(self, module: str, name: str) -> Any:
        if name == _shared_part.__name__:
            return self.shared.__getitem__
        return super().find_class(module, name)
