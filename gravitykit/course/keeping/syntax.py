"""Comparing pieces of Python, and giving other names to what they define and use."""

import ast
import io
import re
import tokenize
from collections.abc import Mapping

from gravitykit.course.keeping.engine_file import FILE, KeepError
from gravitykit.course.names import DEFINITIONS, IMPORTS, global_mentions, names_in

TELLS_A_NAME = {"__name__", "__qualname__"}


def same_meaning(one: str, other: str) -> bool:
    """Do two pieces of code differ only in layout and comments?"""
    return ast.dump(ast.parse(one)) == ast.dump(ast.parse(other))


def comments(code: str) -> set[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}


def renamed(code: str, new_names: Mapping[str, str]) -> str:
    """One statement, with other names for globals. The new names must not be in it already.

    >>> renamed("def f(x): return k * x.k + g(lambda k: -k)", {"k": "k_2", "f": "h", "x": "y"})
    'def h(x): return k_2 * x.k + g(lambda k: -k)'
    """
    (statement,) = ast.parse(code).body
    new_names = {old: new for old, new in new_names.items() if old != new}
    mentions = [mention for mention, _ in global_mentions(statement) if mention.name in new_names]
    if isinstance(statement, IMPORTS) and mentions:
        return f"{code.partition(' as ')[0]} as {new_names[mentions[0].name]}"
    lines = code.encode().split(b"\n")  # a syntax tree counts columns in bytes
    places = {mention.node for mention in mentions if isinstance(mention.node, ast.Name)}
    for name in sorted(places, key=lambda name: -name.col_offset):
        line, new = lines[name.lineno - 1], new_names[name.id].encode()
        lines[name.lineno - 1] = line[: name.col_offset] + new + line[name.end_col_offset :]
    if isinstance(statement, DEFINITIONS) and statement.name in new_names:
        head, new = statement.lineno - 1, new_names[statement.name].encode()
        lines[head] = re.sub(rb"\b(def|class)\s+[^\s(:\[]+", rb"\1 " + new, lines[head], count=1)
    return b"\n".join(lines).decode()


def check_renaming(code: str, new_names: Mapping[str, str]) -> None:
    """Ask the student to do the renaming, unless it is certain to leave the code's effect alone."""
    if not new_names:
        return
    (statement,) = ast.parse(code).body
    nodes = list(ast.walk(statement))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    doubtful = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    if attributes & TELLS_A_NAME:
        doubtful |= new_names.keys()
    if isinstance(statement, ast.ClassDef):  # Its name shows when one is printed.
        doubtful |= {statement.name, *(name for name in new_names if name in bound_in(statement))}
    if not (unsafe := doubtful & new_names.keys()):
        unsafe = {old for old, new in new_names.items() if not is_only_renamed(code, old, new)}
    if unsafe:
        raise name_taken(min(unsafe))


def bound_in(definition: ast.ClassDef) -> set[str]:
    return names_in(ast.Module(definition.body, [])).defines


def is_only_renamed(code: str, old: str, new: str) -> bool:
    """Is nothing else different afterwards? The text that `f"{k=}"` gives would be."""
    expected = ast.parse(code)
    for mention, _ in global_mentions(expected):
        if mention.name == old:
            match mention.node:
                case ast.Name():
                    mention.node.id = new
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    mention.node.name = new
                case ast.alias(name) if mention.node.asname or "." not in name:
                    mention.node.asname = new
    try:
        return ast.dump(ast.parse(renamed(code, {old: new}))) == ast.dump(expected)
    except (SyntaxError, UnicodeError):
        return False


def name_taken(name: str) -> KeepError:
    return KeepError(
        f"{FILE} already uses the name {name} for something else, so nothing was kept. "
        f"Give {name} another name in this notebook, run those cells again, and then keep it."
    )
