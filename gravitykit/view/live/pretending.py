"""Running a student's code to see what it would do, and then putting back all that it changed.

A step should change nothing but its state. But beginners keep a score in a global, or add to a
list outside, and a look at the next second must not score points.
"""

import dataclasses
import dis
import io
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from gravitykit.view.live.copying import attributes_of, is_record
from gravitykit.view.live.fingerprints import globals_of, is_own

Undo = Callable[[], object]

MOST_PARTS = 200_000
PLAIN = {int, float, bool, str, bytes, complex, type(None), range}
# What these do cannot be taken back.
CALLS = ("open", "input", "display", "eval", "exec", "globals")
METHODS = ("write_text", "write_bytes", "savetxt", "savefig", "to_csv", "sleep")
UNSET = object()


class CannotPretend(Exception):
    """The message says why, and follows the word "because"."""


@contextmanager
def pretending(*things: Any) -> Iterator[None]:
    """Afterwards, these things and all that their code can reach are as they were.

    What is printed meanwhile is not shown, and `random` goes on from where it was.
    """
    undos = _ways_back(things)
    undos.append(partial(random.setstate, random.getstate()))
    if dice := sys.modules.get("numpy.random"):
        undos.append(partial(dice.set_state, dice.get_state()))
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), _no_painting():
            yield
    finally:
        for undo in undos:
            undo()


@contextmanager
def _no_painting() -> Iterator[None]:
    """Drop what is drawn on a student's own ipycanvas, before it can reach the browser."""
    if module := sys.modules.get("ipycanvas.canvas"):
        manager = module._CANVAS_MANAGER
        manager.send_command = lambda *command, **buffers: None
    try:
        yield
    finally:
        if module:
            del manager.send_command


def _ways_back(things: Iterable[Any]) -> list[Undo]:
    undos: list[Undo] = []
    waiting, met = list(things), {}
    while waiting:
        thing = waiting.pop()
        if type(thing) in PLAIN or id(thing) in met:
            continue
        met[id(thing)] = thing
        if len(met) > MOST_PARTS:
            raise CannotPretend("the game has too many parts")
        waiting += _note(thing, undos)
    return undos


def _note(thing: Any, undos: list[Undo]) -> list[Any]:
    """Add the way back for one thing, and return the things that it holds."""
    if isinstance(thing, FunctionType):
        return _note_function(thing, undos)
    if isinstance(thing, type | ModuleType):
        return _note_names(thing, undos) if is_own(thing) else []
    if isinstance(thing, Iterator):
        raise CannotPretend(f"your code uses a {type(thing).__name__}, which cannot go back")
    held = _note_contents(thing, undos)
    if is_record(thing):
        inside, attributes = getattr(thing, "__dict__", {}), attributes_of(thing)
        held += [type(thing), inside, *attributes.values()]
        for name in attributes.keys() - inside.keys():  # its slots
            undos.append(partial(object.__setattr__, thing, name, attributes[name]))
    return held


def _note_contents(thing: Any, undos: list[Undo]) -> list[Any]:
    match thing:
        case tuple() | frozenset():
            return list(thing)
        case dict():
            undos.append(partial(_refill, thing, thing.update, dict(thing)))
            return list(thing.values())
        case Mapping():
            return list(thing.values())
        case set():
            undos.append(partial(_refill, thing, thing.update, list(thing)))
            return list(thing)
        case list() | deque() | bytearray():
            undos.append(partial(_refill, thing, thing.extend, list(thing)))
            return list(thing)
        case np.ndarray() if thing.flags.writeable:
            undos.append(partial(np.copyto, thing, thing.copy()))
        case random.SystemRandom():
            pass  # It has no state.
        case random.Random():
            undos.append(partial(thing.setstate, thing.getstate()))
        case CellType():
            with suppress(ValueError):  # It is empty.
                undos.append(partial(setattr, thing, "cell_contents", thing.cell_contents))
                return [thing.cell_contents]
        case MethodType():
            return [thing.__self__, thing.__func__]
        case partial():
            return [thing.func, thing.args, thing.keywords]
        case staticmethod() | classmethod():
            return [thing.__func__]
        case property():
            return [thing.fget, thing.fset]
        case _ if type(thing).__module__.startswith("numpy.random"):
            if dice := getattr(thing, "bit_generator", getattr(thing, "_bit_generator", None)):
                undos.append(partial(setattr, dice, "state", dice.state))
        case _ if dataclasses.is_dataclass(thing):  # such as a game, which holds its rules
            return [getattr(thing, field.name, None) for field in dataclasses.fields(thing)]
        case _ if hasattr(
            type(thing), "cache_clear"
        ):  # It may come to hold a sprite that is blank.
            undos.append(partial(_forget_if_grown, thing, thing.cache_info().misses))
            return [getattr(thing, "__wrapped__", None)]
    return []


def _forget_if_grown(cached: Any, misses: int) -> None:
    if cached.cache_info().misses != misses:
        cached.cache_clear()


def _refill(container: Any, fill: Callable[[Any], object], contents: Any) -> None:
    container.clear()
    fill(contents)


def _note_function(function: FunctionType, undos: list[Undo]) -> list[Any]:
    if not is_own(function):
        return [getattr(function, "__wrapped__", None)]  # A guard holds a student's stage.
    names, home = globals_of(function.__code__), function.__globals__
    for name in names:
        if name in METHODS or (name in CALLS and names[name] and not _is_students(home.get(name))):
            raise CannotPretend(f"your code uses {name}, which cannot be taken back")
    for name in globals_set(function.__code__):
        undos.append(partial(_put_back, home, name, home.get(name, UNSET)))
    used = [home.get(name) for name, is_global in names.items() if is_global]
    given = function.__defaults__, function.__kwdefaults__, function.__closure__
    return [*used, *given, vars(function)]


def _is_students(value: Any) -> bool:
    """A student may call something of their own `open`, as for a door."""
    return (
        is_own(value) if isinstance(value, FunctionType) else not (value is None or callable(value))
    )


@lru_cache(maxsize=1000)
def globals_set(code: CodeType) -> set[str]:
    """The names that some code changes with `global`."""
    steps = dis.get_instructions(code)
    names = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL")}
    return names.union(*(globals_set(it) for it in code.co_consts if isinstance(it, CodeType)))


def _put_back(home: dict[str, Any], name: str, value: Any) -> None:
    if value is UNSET:
        home.pop(name, None)
    else:
        home[name] = value


def _note_names(owner: type | ModuleType, undos: list[Undo]) -> list[Any]:
    """For a student's class or module, as in `Coin.count += 1`."""
    names = {name: it for name, it in vars(owner).items() if callable(it) or name[0] != "_"}

    def undo() -> None:
        for name, value in names.items():
            if vars(owner).get(name, UNSET) is not value:
                setattr(owner, name, value)

    undos.append(undo)
    return [*names.values(), *getattr(owner, "__bases__", ())]
