"""Putting a function into the text of my_engine.py, and disturbing nothing else there."""

import ast
import builtins
import re
from collections.abc import Callable, Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from gravitykit.course.keeping.engine_file import FILE, KeepError
from gravitykit.course.keeping.gathering import Piece
from gravitykit.course.keeping.syntax import (
    check_renaming,
    comments,
    name_taken,
    renamed,
    same_meaning,
)
from gravitykit.course.names import IMPORTS, first_line, names_in

BUILT_IN = set(vars(builtins))


class Entry(NamedTuple):
    """One statement at the top level of the file."""

    start: int  # its first line, counted from 0
    end: int  # the line after its last
    code: str
    defines: set[str]
    uses: set[str]
    is_import: bool


def entries(text: str) -> list[Entry]:
    lines, found = text.split("\n"), []
    for statement in ast.parse(text).body:
        start = first_line(statement) - 1
        end = statement.end_lineno or start
        code = "\n".join(lines[start:end])
        names, is_import = names_in(statement), isinstance(statement, IMPORTS)
        found.append(Entry(start, end, code, names.defines, names.uses, is_import))
    return found


def entry_for(name: str, text: str) -> Entry | None:
    """The statement that has the last word on a name."""
    return next((entry for entry in reversed(entries(text)) if name in entry.defines), None)


def merge(
    text: str, pieces: list[Piece], stages: Collection[str], is_right: Callable[[Piece], bool]
) -> tuple[str, list[str], dict[str, str]]:
    """The file with these pieces in it, the code that they replaced, and their new names.

    The last piece is the function.
    A helper whose name the rest of the file needs for something else gets another: `k_2`.
    A helper takes the name of one of the `stages` only if that is vacant and it `is_right`.
    """
    target = pieces[-1].name
    refuse_clashes(text, pieces, stages)
    new_names = free_names(text, pieces, stages, is_right)
    for piece in pieces:
        check_renaming(piece.code, new_names)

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
    return text, replaced, new_names


def refuse_clashes(text: str, pieces: list[Piece], stages: Collection[str]) -> None:
    """Stop if one name would have two meanings, and it is not a helper's, which we could change."""
    found, target = entries(text), pieces[-1].name
    defined = {name for entry in found for name in entry.defines}
    for piece in pieces:
        names = names_in(piece.code)
        outside = (names.uses & BUILT_IN | names.binds_later) - {each.name for each in pieces}
        if hidden := outside & defined:
            raise KeepError(
                f"{piece.name} uses {min(hidden)}, but in {FILE} that name means something else, "
                f"so nothing was kept. Give the one in {FILE} another name, save, and keep again."
            )
    is_used = any(target in entry.uses - entry.defines for entry in found)
    old = entry_for(target, text)
    is_another_thing = (old.is_import or not is_function(old.code)) if old else target in BUILT_IN
    if is_used and is_another_thing and target not in stages:
        raise name_taken(target)


def is_function(code: str) -> bool:
    match ast.parse(code).body:
        case [ast.FunctionDef() | ast.ClassDef() | ast.Assign(value=ast.Lambda() | ast.Name())]:
            return True
    return False


def free_names(
    text: str, pieces: list[Piece], stages: Collection[str], is_right: Callable[[Piece], bool]
) -> dict[str, str]:
    """A new name for each helper that cannot go into the file under its own."""
    spare = only_used_by(pieces[-1].name, text, stages)
    words = {word for piece in pieces for word in re.findall(r"\w+", piece.code)}
    in_use = {name for entry in entries(text) for name in entry.uses}
    new_names: dict[str, str] = {}

    def fits(piece: Piece, name: str) -> bool:
        if name != piece.name and name in words:
            return False
        old = entry_for(name, text)
        code = renamed(piece.code, new_names | {piece.name: name})
        if old and says(old, code):
            # Two functions that each count in a `global` of their own must not come to share one.
            return name in spare or name not in rebound
        if name in stages:  # where the library's was borrowed, the student's own is better
            is_borrowed = code.startswith("from gravitykit")
            is_vacant = not old or old.is_import
            return is_borrowed or (is_vacant and is_right(piece))
        if piece.value is pieces[-1].value:  # the function itself, kept under a stage's name
            return True
        return name in spare if old else name not in in_use | BUILT_IN

    rebound = names_in(text).binds_later.union(*(names_in(p.code).binds_later for p in pieces))
    # A new name changes the helpers that use it, which may then need new names too.
    while misfits := [p for p in pieces[:-1] if not fits(p, new_names.get(p.name, p.name))]:
        piece = misfits[0]
        last = int(new_names[piece.name].rpartition("_")[2]) if piece.name in new_names else 1
        new_names[piece.name] = f"{piece.name}_{last + 1}"
    return new_names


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


def reached(names: Iterable[str], found: list[Entry], avoiding: Collection[str]) -> set[str]:
    """These names, and all that their statements lead to."""
    seen, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in seen and name not in avoiding:
            seen.add(name)
            waiting += [used for entry in found if name in entry.defines for used in entry.uses]
    return seen


def only_used_by(target: str, text: str, stages: Collection[str]) -> set[str]:
    """The helpers and constants that nothing in the file needs except `target`."""
    found = entries(text)
    own = reached([target], found, avoiding=[])
    others = [name for entry in found for name in entry.defines - own]
    loose = [name for entry in found if not entry.defines for name in entry.uses]
    return own - reached([*others, *loose, *stages], found, avoiding=[target])


def parts_of(target: str, text: str, stages: Collection[str]) -> list[Entry]:
    """A function's statement in the file, and those of its helpers and constants."""
    found = entries(text)
    names = reached([target], found, avoiding=set(stages) - {target})
    return [entry for entry in found if entry.defines & names and not entry.is_import]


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
