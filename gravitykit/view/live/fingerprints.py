"""Fingerprints of all that a game is made of, by which two games can be shown to be the same."""

import dataclasses
import dis
import inspect
import os
import random
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import blake2b
from types import CodeType, FunctionType, ModuleType
from typing import Any

from gravitykit.safety.watching import in_library

Fingerprint = dict[str, bytes]  # a hash of each argument, and of each global that they lead to

MOST_PARTS = 100_000  # that one survey looks at
ANY_NAME = "*"  # stands for all globals, where code looks them up by text
LOOKS_UP_BY_TEXT = {"eval", "exec", "globals"}
# Pictures, widgets and running games. A page has other kinds than a notebook.
NOT_LOOKED_INTO = (
    *("ipycanvas", "ipywidgets", "IPython", "matplotlib", "gravitykit.course", "gravitykit.web"),
    *("gravitykit.view.editor", "gravitykit.view.live", "gravitykit.view.menus"),
    "gravitykit.view.render.recorded_canvas",
)
NUMBERS = (type(None), bool, int, float, complex)


class Survey:
    """Hashes values, all the way down, and notes what it meets on the way."""

    def __init__(self) -> None:
        self.globals: dict[str, Any] = {}  # of the main program, which its functions use
        self.functions: list[FunctionType] = []  # the student's own
        self.library: set[str] = set()  # the names of other functions, classes and modules
        self.texts: set[str] = set()
        self.unseen: set[int] = set()  # the ids of things whose insides cannot be looked at
        self.uses_luck = False  # from `random` or `numpy.random`
        self._here = os.getcwd()
        self._hashes: dict[int, tuple[Any, bytes]] = {}

    def fingerprint(self, given: Mapping[str, Any]) -> Fingerprint:
        """The fingerprint of these values, by name, and of the globals that they lead to."""
        found = {f"{name}=": self.hash(value) for name, value in given.items()}
        while waiting := self.globals.keys() - found.keys():
            found |= {name: self.hash(self.globals[name]) for name in sorted(waiting)}
        return found

    def hash(self, value: Any) -> bytes:
        if type(value) in NUMBERS:
            return (hex(value) if type(value) is int else repr(value)).encode()
        if type(value) is str:  # The same game in another folder is the same game.
            text = "." if value == self._here else value.removeprefix(self._here + os.sep)
            self.texts.add(text)
            return blake2b(text.encode(errors="replace"), digest_size=16).digest()
        if type(value) in (bytes, bytearray):
            return blake2b(value, digest_size=16).digest()
        if id(value) not in self._hashes:
            self._hashes[id(value)] = value, b"itself"  # for a thing that holds itself
            try:
                found = blake2b(b",".join(self._parts(value)), digest_size=16).digest()
            except Exception:  # A student's class may object in any way to being looked at.
                self.unseen.add(id(value))
                found = b"unseen"
            self._hashes[id(value)] = value, found
        return self._hashes[id(value)][1]

    def _parts(self, value: Any) -> Iterator[bytes]:
        """The hashes of what a value is made of. It raises if that cannot be known."""
        kind = type(value)
        if len(self._hashes) > MOST_PARTS:
            raise OverflowError
        if isinstance(value, tuple) or kind is list:
            yield from map(self.hash, [kind, *value])
        elif kind is dict:
            yield from map(self.hash, [kind, *value, *value.values()])
        elif kind in (set, frozenset):
            yield from sorted(map(self.hash, value))
        else:
            yield from map(self.hash, self._contents(value))

    def _contents(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind is FunctionType and is_own(value):
            return self._of_function(value)
        if isinstance(value, type | ModuleType) and is_own(value):
            own = {name: it for name, it in vars(value).items() if is_written(name, it)}
            return [getattr(value, "__bases__", ()), own]
        if kind is CodeType:
            return of_code(value)
        if kind is property:
            return [value.fget, value.fset]
        if (callable(value) or isinstance(value, ModuleType | classmethod)) and (
            not is_own(kind) and hasattr(value, "__name__")
        ):
            return self._of_library(value)
        if kind.__module__.startswith(NOT_LOOKED_INTO):
            raise TypeError
        if isinstance(value, os.PathLike):
            return [os.fspath(value)]
        if kind.__module__.startswith("PIL") and hasattr(value, "getpalette"):
            return [value.mode, value.size, value.tobytes(), value.getpalette()]
        if dataclasses.is_dataclass(value) and not is_own(kind):  # without what it has worked out
            return [kind, *(getattr(value, field.name) for field in dataclasses.fields(value))]
        recipe = value.__reduce_ex__(4)  # how pickle would make it again
        return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]

    def _of_function(self, function: FunctionType) -> list[Any]:
        self.functions.append(function)
        names, home = globals_of(function.__code__), function.__globals__
        self.uses_luck |= "random" in names
        used = {name: home[name] for name in sorted(names) if names[name] and is_set(name, home)}
        if home.get("__name__") == "__main__":  # These have fingerprints of their own.
            by_text = any(names.get(name) for name in LOOKS_UP_BY_TEXT)
            self.globals |= used | ({ANY_NAME: None} if by_text else {})
            used = {}
        attributes = {name: it for name, it in vars(function).items() if name != "kept"}
        given = function.__defaults__, function.__kwdefaults__
        return [function.__code__, given, enclosed(function), attributes, used]

    def _of_library(self, thing: Any) -> list[Any]:
        """A function, class or module is known by its name, and by any of the student's in it."""
        self.library.add(thing.__name__)
        owner = getattr(thing, "__self__", None)
        is_luck = any(owner is each for each in shared_dice())
        self.uses_luck |= is_luck or thing.__name__ in ("random", "numpy.random")
        if inspect.isfunction(inner := inspect.unwrap(thing)) and is_own(inner):
            return [inner]
        is_made_to_order = "<locals>" in getattr(thing, "__qualname__", "")
        return [
            thing.__name__.encode(),
            None if is_luck or isinstance(owner, ModuleType) else owner,
            getattr(thing, "__func__", None),
            enclosed(thing) if is_made_to_order else [],
        ]


def is_own(thing: FunctionType | type | ModuleType) -> bool:
    """Did the student write this function, class or module?"""
    if isinstance(thing, FunctionType):
        home = thing.__globals__
    elif isinstance(thing, ModuleType):
        home = vars(thing)
    else:
        home = getattr(sys.modules.get(thing.__module__), "__dict__", {})
    name, file = home.get("__name__", ""), home.get("__file__")
    if name == "__main__":
        return True
    return bool(file) and not name.startswith("gravitykit") and not in_library(file)


def is_set(name: str, home: Mapping[str, Any]) -> bool:
    """Has a program set this global? IPython's own `open`, `exit` and `quit` count as built in."""
    if name not in home or name not in ("open", "exit", "quit"):
        return name in home
    maker = getattr(home[name], "__globals__", {}).get("__name__", type(home[name]).__module__)
    return not maker.startswith("IPython.")


def is_written(name: str, value: Any) -> bool:
    """Is this part of a class or a module there because of its code, and not added by Python?"""
    if name.startswith(("__annotate", "_abc_")):
        return False
    return not name.startswith("__") or inspect.isfunction(value)


def enclosed(function: Any) -> list[Any]:
    return [cell.cell_contents for cell in getattr(function, "__closure__", None) or ()]


def of_code(code: CodeType) -> list[Any]:
    """What a function does, without where it is. Its texts go as bytes, since they are no data."""
    constants = [it if isinstance(it, CodeType) else plainly(it) for it in code.co_consts]
    if "__firstlineno__" in code.co_names:  # A class's body holds the number of its first line.
        return [it for it in constants if isinstance(it, CodeType)]
    names = code.co_names, code.co_varnames, code.co_argcount
    return [code.co_code, code.co_exceptiontable, plainly(names), *constants]


def plainly(constant: Any) -> bytes:
    in_order = sorted(map(ascii, constant)) if isinstance(constant, frozenset) else constant
    return ascii(in_order).encode()


@lru_cache(maxsize=1000)
def globals_of(code: CodeType) -> dict[str, bool]:
    """Each name in some code and in the functions inside it, and whether it is read as a global."""
    names = dict.fromkeys(code.co_names, False)
    for inner in code.co_consts:
        for name, is_global in globals_of(inner).items() if isinstance(inner, CodeType) else ():
            names[name] = is_global or names.get(name, False)
    steps = dis.get_instructions(code)
    return names | {it.argval: True for it in steps if it.opname in ("LOAD_GLOBAL", "LOAD_NAME")}


def shared_dice() -> list[Any]:
    """The generators behind `random.random()` and `numpy.random.rand()`, as far as they exist."""
    numpy = sys.modules.get("numpy.random")
    return [random.random.__self__, *([numpy.rand.__self__] if numpy else [])]  # type: ignore[attr-defined]


def differences(one: Fingerprint, other: Fingerprint) -> set[str]:
    """The names of the parts that are not the same in both."""
    return {name for name in one.keys() | other.keys() if one.get(name) != other.get(name)}
