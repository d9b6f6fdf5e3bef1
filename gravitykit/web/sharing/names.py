"""What a statement does with names, found without running it."""

import ast
import symtable
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Names(NamedTuple):
    """The global names in one statement."""

    binds: set[str]
    reads: set[str]  # as it runs
    reads_later: set[str]  # whenever a function that it makes is called


def names_in(statement: ast.stmt) -> Names:
    """Which global names a statement binds and reads.

    >>> names_in(ast.parse("hud = lambda state: TITLE + state").body[0])
    Names(binds={'hud'}, reads=set(), reads_later={'TITLE'})
    """
    table = symtable.symtable(ast.unparse(statement), "game", "exec")
    names = Names(set(), set(), set())
    for symbol in table.get_symbols():
        if symbol.is_assigned() or symbol.is_imported():
            names.binds.add(symbol.get_name())
        if symbol.is_referenced():
            names.reads.add(symbol.get_name())
    inner = table.get_children()
    while inner:
        scope = inner.pop()
        inner += scope.get_children()
        for symbol in scope.get_symbols():
            if symbol.is_global():
                names.reads_later.add(symbol.get_name())
            if symbol.is_declared_global() and symbol.is_assigned():
                names.binds.add(symbol.get_name())
    return names


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all that is inside them."""
    return (part for node in nodes for part in ast.walk(node))


def imports_in(nodes: Iterable[ast.AST]) -> dict[str, str]:
    """The full name of all that is imported, by the name that it is given.

    >>> imports_in([ast.parse("import numpy as np, os.path; from PIL import Image")])
    {'np': 'numpy', 'os': 'os', 'Image': 'PIL.Image'}
    """
    found = {}
    for node in walk(nodes):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if isinstance(node, ast.ImportFrom):
                found[alias.asname or alias.name] = f"{node.module}.{alias.name}"
            else:
                top = alias.name.partition(".")[0]
                found[alias.asname or top] = alias.name if alias.asname else top
    return found


def root_of(node: ast.AST) -> str:
    """The name that an expression starts from: `grid` in `grid[0].append(1)`. It may be ""."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Call(inner) | ast.Starred(inner):
            return root_of(inner)
    return ""


def full_name(node: ast.AST, imports: dict[str, str]) -> str:
    """An expression's name with its import spelt out: `plt.plot` is "matplotlib.pyplot.plot"."""
    match node:
        case ast.Name(name):
            return imports.get(name, name)
        case ast.Attribute(inner, attribute) if start := full_name(inner, imports):
            return f"{start}.{attribute}"
    return ""


def is_within(name: str, families: Iterable[str]) -> bool:
    """Whether a dotted name is one of these, or lies inside one."""
    return any(f"{name}.".startswith(f"{family}.") for family in families)
