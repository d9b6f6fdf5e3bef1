"""The files that a game uses: those that it opens as it starts, and those it names for later."""

import ast
import linecache
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from types import FunctionType

from gravitykit.course.names import first_line
from gravitykit.files.finding import LEVELS, find_file
from gravitykit.files.text import read_bytes, read_text
from gravitykit.safety.errors import LevelError
from gravitykit.web.sharing.reading import ShareError
from gravitykit.web.sharing.traces import Files

MOST_BYTES = 20_000_000  # of all a game's files together
DATA = "txt|csv|tsv|json"
MEDIA = "png|gif|jpe?g|webp|bmp|mp3|wav|og[ga]|opus|m4a|aac|flac|webm|npy|[ot]tf"
FILE_NAME = re.compile(rf"(?i)[^\n]{{0,200}}[^\n./]\.(toml|{DATA}|{MEDIA})")
BETWEEN_NAMES = r"[\n\t\"',;=\[\]]"  # in a list of files, however it is written
HOLE = "*"  # the part of a name that is worked out as the game runs
FORMATTED = re.compile(r"\{[^{}]*\}|%\d*[ds]")
CODE = (".ipynb", ".py", ".pyc", ".html")  # Code is packed by its imports, with NAME taken out.
LISTING = {"listdir", "iterdir", "scandir", "glob"}


@dataclass
class Clues:
    """What a program has shown of the files that its game uses."""

    files: Files  # what it did with them as it started
    texts: set[str]  # in the game's data
    code: list[ast.AST]  # the functions that the game can call
    library: set[str]  # the names of the library's functions that it can call

    def words(self) -> set[str]:
        """The texts in the game's data and code. One that is put together has a * in it."""
        texts = self.texts | {text for node in self.code for text in texts_in(node)}
        return {part.strip() for text in texts for part in [text, *re.split(BETWEEN_NAMES, text)]}


def code_of(functions: Iterable[FunctionType]) -> list[ast.AST]:
    """The syntax trees of these functions."""
    lines: dict[str, set[int]] = {}
    for function in functions:
        lines.setdefault(function.__code__.co_filename, set()).add(function.__code__.co_firstlineno)
    return [
        node
        for file in lines
        for node in ast.walk(ast.parse("".join(linecache.getlines(file))))
        if isinstance(node, ast.FunctionDef | ast.Lambda) and first_line(node) in lines[file]
    ]


def texts_in(node: ast.AST) -> Iterator[str]:
    """Each piece of text in some code, but for docstrings and the names of files being written.

    >>> list(texts_in(ast.parse('load(f"level-{n}.toml"), open("best.txt", "w"), name + ".png"')))
    ['level-*.toml', '*.png']
    """
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Call(ast.Name("open"), [_, ast.Constant(str(mode)), *_]) if "r" not in mode:
            return
        case ast.Call(ast.Attribute(_, "write_text" | "write_bytes" | "save" | "save_gif")):
            return
    if (text := as_text(node)) != HOLE:
        yield text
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


class Luggage:
    """Gathers the files beside a game. `files` has their contents, by the path to give them."""

    def __init__(self, folder: Path, clues: Clues) -> None:
        self.folder, self.made = folder, clues.files.made
        self.files: dict[str, bytes] = {}
        self.absent: list[str] = []  # named, but not there
        self.words = {word for word in clues.words() if 0 < len(word) < 250 and word.isprintable()}
        self.folders = sorted(word for word in self.words if self.is_folder(word))
        nodes = [node for function in clues.code for node in ast.walk(function)]
        called = {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}
        self.lists = bool(called & LISTING)
        for name in sorted(clues.files.needed):
            self.add(folder / name)
        for word in sorted(filter(FILE_NAME.fullmatch, self.words)):
            self.take(word)
        for name in self.folders if self.lists else ():
            for path in self.matching(f"{name}/*"):
                self.add(path)
        for node in nodes:
            match node:
                case ast.Call(ast.Attribute(_, "load"), [level]):
                    self.take_level(as_text(level))

    def is_folder(self, text: str) -> bool:
        return bool(text.strip("./")) and is_inside(text) and os.path.isdir(self.folder / text)

    def take(self, text: str) -> None:
        """Pack the file that has just this name, or those that fit it if it has holes."""
        if not is_inside(text):
            if " " not in text or os.path.isfile(text):  # It is not just a sentence.
                raise out_of_reach(text)
            return
        names = [text, *(f"{folder}/{text}" for folder in self.folders)]
        found = [path for name in names for path in self.matching(name)]
        for path in found:
            self.add_with_what_it_names(path)
        is_known = any(fits(Path(name).name, text, ".*") for name in [*self.made, *self.files])
        if not (found or is_known or " " in text):
            self.absent.append(text)

    def take_level(self, name: str) -> None:
        """`Level.load` needs no ending, and ignores letter case."""
        with suppress(LevelError):
            if HOLE in name:
                paths = [it for ending in (".toml", ".txt") for it in self.matching(name + ending)]
            else:
                paths = list(filter(None, [find_file(name, self.folder)]))
            for path in paths if name != HOLE and is_inside(name) else ():
                if not path.is_relative_to(LEVELS):
                    self.add(path)

    def matching(self, pattern: str) -> list[Path]:
        """The files that fit, with numbers or the game's own words in the holes."""
        if HOLE not in pattern:
            return [self.folder / pattern] if os.path.isfile(self.folder / pattern) else []
        paths = sorted(self.folder.glob(re.sub(r"\*+", HOLE, pattern)))
        filling = ".*" if self.lists else "|".join([r"\d+", *map(re.escape, self.words)])
        paths = [path for path in paths if path.is_file() and path.name[0] != "."]
        return [path for path in paths if fits(self.name_of(path), pattern, filling)]

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def add(self, path: Path) -> None:
        name = self.name_of(path)
        if name in self.files or path.suffix.lower() in CODE:
            return
        self.files[name] = read_bytes(path, MOST_BYTES)
        if sum(map(len, self.files.values())) > MOST_BYTES:
            raise ShareError(
                f"With {name}, the game's files pass the limit of {MOST_BYTES // 10**6} MB. "
                "Make the pictures and the sounds smaller."
            )

    def add_with_what_it_names(self, path: Path) -> None:
        """A data file that is opened during play may name levels, pictures and sounds."""
        if self.name_of(path) in self.made:
            return
        self.add(path)
        if re.fullmatch(rf"(?i)\.({DATA})", path.suffix):
            text = read_text(path)
            for word in {*map(str.strip, re.split(BETWEEN_NAMES, text)), *text.split()}:
                if FILE_NAME.fullmatch(word) and is_inside(word) and HOLE not in word:
                    for named in self.matching(word):
                        if self.name_of(named) not in self.files:
                            self.add_with_what_it_names(named)


def fits(name: str, pattern: str, filling: str) -> bool:
    return bool(re.fullmatch(re.escape(pattern).replace(r"\*", f"(?:{filling})"), name))


def is_inside(text: str) -> bool:
    """Whether a name stays inside the game's folder, and is spelt so that any system finds it."""
    path = PureWindowsPath(text)
    return not (path.anchor or ".." in path.parts or re.search(r"^~|://|\\", text))


def out_of_reach(file: str) -> ShareError:
    return ShareError(
        f"The game opens {file}, which a friend's browser cannot. Put that file beside the game, "
        f'and call it just "{PureWindowsPath(file).name}".'
    )
