"""Putting a function into the text of my_engine.py, and disturbing nothing else there."""

import ast
from collections.abc import Callable, Collection, Iterable
from itertools import count, takewhile
from typing import NamedTuple

from gravitykit.course.keeping.gathering import Piece, decorators
from gravitykit.course.keeping.syntax import (
    IMPORTS,
    comments,
    defined_by,
    renamed,
    same_meaning,
    used_by,
)


class Entry(NamedTuple):
    """One statement at the top level of the file."""

    start: int  # its first line, counted from 0
    end: int  # the line after its last
    code: str
    defines: set[str]
    is_import: bool


def entries(text: str) -> list[Entry]:
    lines, found = text.split("\n"), []
    for statement in ast.parse(text).body:
        start = min(node.lineno for node in [statement, *decorators(statement)]) - 1
        end = statement.end_lineno or start
        code = "\n".join(lines[start:end])
        found.append(Entry(start, end, code, defined_by(statement), isinstance(statement, IMPORTS)))
    return found


def entry_for(name: str, text: str) -> Entry | None:
    """The statement that has the last word on a name."""
    return next((entry for entry in reversed(entries(text)) if name in entry.defines), None)


def merge(
    text: str, pieces: list[Piece], stages: Collection[str], is_right: Callable[[Piece], bool]
) -> tuple[str, list[str]]:
    """The file with these pieces in it, and the code that they replaced. The last is the function.

    A helper whose name the rest of the file needs for something else gets another: `k_2`.
    A helper takes the name of one of the `stages` only if that is vacant and it `is_right`.
    """
    target = pieces[-1].name
    spare = only_used_by(target, text, stages)
    new_names: dict[str, str] = {}

    def fits(piece: Piece, name: str) -> bool:
        old = entry_for(name, text)
        code = renamed(piece.code, new_names | {piece.name: name})
        if old and says(old, code):
            return True
        if name in stages:  # where the library's was borrowed, the student's own is better
            return is_import(code) or ((not old or old.is_import) and is_right(piece))
        if piece.value is pieces[-1].value:  # the function itself, kept under a stage's name
            return True
        return name in spare if old else name == piece.name or name not in taken

    taken = {piece.name for piece in pieces}
    for piece in pieces[:-1]:
        names = (piece.name if n == 1 else f"{piece.name}_{n}" for n in count(1))
        if (name := next(name for name in names if fits(piece, name))) != piece.name:
            new_names[piece.name] = name

    replaced = []
    for piece in pieces:
        name, code = new_names.get(piece.name, piece.name), renamed(piece.code, new_names)
        old = entry_for(name, text)
        if old is None:
            text = with_import(text, code) if is_import(code) else added(text, code, target)
        elif says(old, code):
            if not old.is_import and comments(old.code) < comments(code):
                text = spliced(text, old.start, old.end, code)
        elif not (is_import(code) and name in stages and name != target):
            replaced += [] if old.is_import else [old.code]
            text = swapped(text, old, name, code, target)
    return text, replaced


def is_import(code: str) -> bool:
    return code.startswith(("import ", "from "))


def says(entry: Entry, code: str) -> bool:
    """Does the file's statement already do what this code does?"""
    if not (entry.is_import and is_import(code)):
        return same_meaning(entry.code, code)
    return code in [line for s in ast.parse(entry.code).body for line in single_imports(s).values()]


def single_imports(statement: ast.stmt) -> dict[str, str]:
    """`from a import b, c` as a line for b and a line for c."""
    if not isinstance(statement, IMPORTS):
        return {}
    start = "import" if isinstance(statement, ast.Import) else f"from {statement.module} import"
    return {each.asname or each.name: f"{start} {ast.unparse(each)}" for each in statement.names}


def only_used_by(target: str, text: str, stages: Collection[str]) -> set[str]:
    """The helpers and constants that nothing in the file needs except `target`."""
    found = entries(text)

    def reached(names: Iterable[str], avoiding: str = "") -> set[str]:
        seen, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) not in seen and name != avoiding:
                seen.add(name)
                waiting += [n for e in found if name in e.defines for n in used_by(e.code)]
        return seen

    own = reached([target])
    others = [name for entry in found for name in entry.defines - own]
    loose = [name for entry in found if not entry.defines for name in used_by(entry.code)]
    return own - reached([*others, *loose, *stages], avoiding=target)


def spliced(text: str, start: int, end: int, *new_lines: str) -> str:
    lines = text.split("\n")
    lines[start:end] = new_lines
    return "\n".join(lines)


def swapped(text: str, old: Entry, name: str, code: str, target: str) -> str:
    """The file with `code` as the meaning of `name`, in place of the old statement."""
    if not old.is_import and not is_import(code) and old.defines == {name}:
        return spliced(text, old.start, old.end, code)
    if old.is_import:
        singles = single_imports(ast.parse(old.code).body[0])
        text = spliced(text, old.start, old.end, *(v for k, v in singles.items() if k != name))
    elif old.defines == {name}:
        text = spliced(text, old.start, old.end)
    return with_import(text, code) if is_import(code) else added(text, code, target, name)


def with_import(text: str, line: str) -> str:
    """The file with one more import, among those at its top, in alphabetical order."""
    found = entries(text)
    heading = found[:1] if ast.get_docstring(ast.parse(text)) is not None else []
    imports = list(takewhile(lambda entry: entry.is_import, found[len(heading) :]))
    if not imports:
        after = heading[0].end if heading else 0
        return spliced(text, after, after, *["", line] if heading else [line, ""])

    def order(code: str) -> tuple[bool, bool, str]:
        return "__future__" not in code, code.startswith("from"), code

    earlier = [entry for entry in imports if order(entry.code) < order(line)]
    place = earlier[-1].end if earlier else imports[0].start
    return spliced(text, place, place, line)


def added(text: str, code: str, target: str, name: str = "") -> str:
    """The file with one more statement: above `target` if that is there, or else at the end."""
    user = entry_for(target, text) if name != target else None
    if user is None or user.is_import:
        return f"{text.rstrip()}\n\n\n{code}\n".lstrip("\n")
    lines, place = text.split("\n"), user.start
    while place and lines[place - 1].startswith("#"):  # a comment stays with what it is about
        place -= 1
    return spliced(text, place, place, code, "", "")
