"""The files that a game opens, found from the names that its code and its levels mention."""

import ast
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from gravitykit.files.finding import LEVELS, find_file, is_toml
from gravitykit.files.text import read_bytes, read_text
from gravitykit.safety.errors import LevelError, nearest
from gravitykit.web.sharing.names import walk
from gravitykit.web.sharing.reading import ShareError

MOST_BYTES = 20_000_000  # of all a game's files together
FILE_NAME = re.compile(r"(?i)[^\n]*[^\n./]\.(png|gif|jpe?g|webp|bmp|toml|txt|csv|json|npy|ttf)")
HOLE = "*"  # the part of a name that is worked out as the game runs
FORMATTED = re.compile(r"\{[^{}]*\}|%\d*[ds]")
NEVER = (".ipynb", ".py", ".html")  # Code is packed by its imports, with NAME taken out.
WRITING = {"save", "write", "write_text", "write_bytes", "dump", "exists", "is_file"}
LISTING = {"listdir", "iterdir", "scandir", "glob"}


def texts_in(node: ast.AST) -> Iterator[str]:
    """Each piece of text in some code. One that is put together has a * for what is unknown.

    >>> list(texts_in(ast.parse('load(f"level-{n}.toml"), load(name + ".png")')))
    ['level-*.toml', '*.png']
    """
    if (text := as_text(node)) != HOLE:
        yield text
    if not isinstance(node, ast.Expr) or not isinstance(node.value, ast.Constant):  # a docstring
        for part in ast.iter_child_nodes(node):
            if text == HOLE or as_text(part) == HOLE:
                yield from texts_in(part)


def as_text(node: ast.AST) -> str:
    """What is known of the text that an expression gives."""
    match node:
        case ast.Constant(str(text)):
            return FORMATTED.sub(HOLE, text)
        case ast.JoinedStr(parts):
            return re.sub(r"\*+", HOLE, "".join(map(as_text, parts)))
        case ast.BinOp(left, ast.Add(), right):
            return re.sub(r"\*+", HOLE, as_text(left) + as_text(right))
    return HOLE


def texts_of_level(path: Path) -> Iterator[str]:
    """The values in a level file that could name a picture."""
    waiting: list[Any] = []
    with suppress(tomllib.TOMLDecodeError):  # The game says what is wrong with it.
        waiting += [
            part for part in tomllib.loads(read_text(path)).values() if type(part) is not str
        ]
    for value in waiting:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value


class Luggage:
    """Gathers the files beside a game. `files` has their contents, by the path to give them."""

    def __init__(self, folder: Path, code: Iterable[ast.stmt]) -> None:
        code = list(code)
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self.absent: list[str] = []  # named but not there, in a game that may make them itself
        self.texts = {text for part in code for text in texts_in(part) if could_be_a_name(text)}
        self.folders = sorted(text for text in self.texts if self.is_folder(text))
        called = {getattr(node, "attr", None) or getattr(node, "id", None) for node in walk(code)}
        self.writes, self.lists = bool(called & WRITING), bool(called & LISTING)
        for text in sorted(self.texts):
            self.take(text)
        for name in self.folders if self.lists else ():
            for path in self.matching(f"{name}/*"):
                self.add(path)

    def is_folder(self, text: str) -> bool:
        with suppress(OSError):
            return bool(text.strip("./")) and is_inside(text) and (self.folder / text).is_dir()
        return False

    def take(self, text: str) -> None:
        """Pack what a piece of text names, if it names anything."""
        is_name = bool(FILE_NAME.fullmatch(text))
        if not is_inside(text):
            if is_name:
                raise ShareError(
                    f"The game opens {text}, which a friend's browser cannot. Put that file beside "
                    f'the game, and call it just "{PureWindowsPath(text).name}".'
                )
            return
        names = [text, *(f"{folder}/{text}" for folder in self.folders if is_name)]
        if HOLE in text:
            found = [path for name in names if is_name for path in self.matching(name)]
        else:
            found = [path for name in names for path in self.named(name)]
        for path in found:
            self.add(path)
        if is_name and not found:
            if not self.writes:
                raise ShareError(self.missing(text))
            self.absent.append(text)

    def named(self, name: str) -> list[Path]:
        """The file that the game would find by this name, unless it comes with the library."""
        with suppress(LevelError):
            path = find_file(name, self.folder)
            if path and not path.is_relative_to(LEVELS):
                return [path]
        return []

    def matching(self, pattern: str) -> list[Path]:
        """The files that fit. Where numbers or the game's own words fill the holes, only those."""
        paths = sorted(self.folder.glob(re.sub(r"\*+", HOLE, pattern)))
        paths = [path for path in paths if path.is_file() and path.name[0] != "."]
        filling = "|".join([r"\d+", *map(re.escape, self.texts)])
        known = re.compile(re.escape(pattern).replace(r"\*", f"(?:{filling})"))
        likely = [path for path in paths if known.fullmatch(self.name_of(path))]
        return paths if self.lists or not likely else likely

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def add(self, path: Path) -> None:
        name = self.name_of(path)
        if name in self.files or path.suffix.lower() in NEVER:
            return
        self.files[name] = read_bytes(path, MOST_BYTES)
        if sum(map(len, self.files.values())) > MOST_BYTES:
            raise ShareError(
                f"With {name}, the game's files pass the limit of {MOST_BYTES // 10**6} MB. "
                "Make the pictures smaller."
            )
        for text in texts_of_level(path) if is_toml(path) else ():
            if FILE_NAME.fullmatch(text):
                self.take(text)

    def missing(self, text: str) -> str:
        meant = nearest(text, [path.name for path in self.folder.iterdir()])
        advice = f"Did you mean {meant}?" if meant else "Put it there, and share again."
        return f"The game needs {text}, but it is not in the game's folder. {advice}"


def could_be_a_name(text: str) -> bool:
    return 0 < len(text) < 250 and text.isprintable()


def is_inside(text: str) -> bool:
    """Whether a name stays inside the game's folder, and is spelt so that any system finds it."""
    path = PureWindowsPath(text)
    return not (path.anchor or ".." in path.parts or re.search(r"^~|://|\\", text))
