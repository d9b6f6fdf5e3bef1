"""What the dotted names in some code stand for."""

import ast
from collections.abc import Iterable, Iterator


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
