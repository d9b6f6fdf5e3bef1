"""Trying a program in the student's own Python and folder, and leaving no trace of it there."""

import importlib
import os
import random
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy.random

from gravitykit.safety.watching import in_library
from gravitykit.view.live.fingerprints import Survey
from gravitykit.web.sharing.inside.stand_ins import Nothing, replaced


class Files:
    """What a program does with files. Those in its folder are named as they are from there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.log: list[tuple[str, bool]] = []  # each name, and whether it was written
        self.needed: set[str] = set()  # read before the program wrote them afresh
        self.made: set[str] = set()
        self.elsewhere: set[Path] = set()  # read, and outside the folder
        self._before: dict[Path, bytes | None] = {}

    def note(self, file: Any, *, reads: bool = False, writes: bool = False) -> None:
        path = Path(os.path.abspath(os.fsdecode(file)))
        if in_library(str(path)):
            return
        if not path.is_relative_to(self.folder):
            self.elsewhere |= {path} if reads else set()
            return
        name = path.relative_to(self.folder).as_posix()
        self.log.append((name, writes))
        if reads and name not in self.made and path.is_file():
            self.needed.add(name)
        if writes and path not in self._before and not path.is_dir():
            self._before[path] = path.read_bytes() if path.exists() else None
        if writes and not reads:
            self.made.add(name)

    def put_back(self) -> None:
        for path, content in reversed(self._before.items()):
            with suppress(OSError):
                if content is None:
                    path.rmdir() if path.is_dir() else path.unlink()
                elif not path.exists() or path.read_bytes() != content:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)


_watching: list[Files] = []


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if not _watching or event not in ("open", "os.remove", "os.rename", "os.mkdir"):
        return
    files = _watching.pop()  # Our own look at a file is not the program's.
    try:
        if event != "open":
            for path in details[: 2 if event == "os.rename" else 1]:
                files.note(path, writes=True)
        elif not isinstance(details[0], int):
            flags = details[2]
            reads = not flags & (os.O_WRONLY | os.O_TRUNC)
            files.note(details[0], reads=reads, writes=bool(flags & (os.O_WRONLY | os.O_RDWR)))
    finally:
        _watching.append(files)


@cache
def _listen() -> None:
    sys.addaudithook(_hear)  # Python then tells us of each file that is opened. It is for good.


@contextmanager
def files_watched(folder: Path) -> Iterator[Files]:
    """Note the files that are used in here, and then undo all changes to those in the folder."""
    _listen()
    _watching.append(files := Files(folder))
    try:
        yield files
    finally:
        _watching.pop()
        files.put_back()


@contextmanager
def luck_from(seed: int) -> Iterator[None]:
    before = random.getstate(), numpy.random.get_state()
    random.seed(seed)
    numpy.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before[0])
        numpy.random.set_state(before[1])


def luck_now() -> bytes:
    """A hash of how the shared generators of random numbers stand."""
    return Survey().hash([hash(random.getstate()[1]), numpy.random.get_state()])


@contextmanager
def own_modules_afresh(*folders: Path) -> Iterator[None]:
    """In here the student's modules are imported anew, and afterwards they are as they were."""

    def take_out() -> dict[str, Any]:
        starts = tuple(os.path.join(folder, "") for folder in folders)
        names = [name for name, it in sys.modules.copy().items() if is_from(it, starts)]
        return {name: sys.modules.pop(name) for name in names if name != "__main__"}

    before = take_out()
    importlib.invalidate_caches()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(before)


def is_from(module: Any, folders: tuple[str, ...]) -> bool:
    """Is it one of the student's modules, from these folders?"""
    names = getattr(module, "__dict__", {})
    place = names.get("__file__") or ""
    with suppress(Exception):  # A folder of modules may have no file of its own.
        place = place or next(iter(names["__path__"]))
    is_there = place and os.path.abspath(place).startswith(folders) and not in_library(place)
    return bool(is_there) and not names["__name__"].startswith("gravitykit")


@contextmanager
def graphs_unseen(is_plotting: bool) -> Iterator[None]:
    """Graphs are drawn as usual, since a game may use one, but none is shown or left open."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        if is_plotting:
            import matplotlib.pyplot as plt

            plt.close(plt.figure())  # It joins the notebook now, while there is one to find.
            before = set(plt.get_fignums())

            @stack.callback
            def close_new_figures() -> None:
                for number in set(plt.get_fignums()) - before:
                    plt.close(number)

            stack.enter_context(plt.rc_context())
            stack.enter_context(replaced(vars(plt), {"show": Nothing("show")}))
        yield
