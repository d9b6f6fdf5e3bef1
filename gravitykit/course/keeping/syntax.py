"""Which names a piece of Python defines and uses, and giving them other names."""

import ast
import io
import re
import symtable
import tokenize
from collections.abc import Iterator, Mapping

IMPORTS = (ast.Import, ast.ImportFrom)


def defined_by(statement: ast.stmt) -> set[str]:
    """The names that a statement at the top of a file gives a meaning to."""
    if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
        return set()
    table = symtable.symtable(ast.unparse(statement), "", "exec")
    return {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}


def used_by(code: str) -> list[str]:
    """The names that code takes from outside itself, in alphabetical order.

    >>> used_by("def area(r): return math.pi * square(r)")
    ['math', 'square']
    """

    def outside(table: symtable.SymbolTable) -> Iterator[str]:
        yield from (
            s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()
        )
        for inner in table.get_children():
            yield from outside(inner)

    return sorted(set(outside(symtable.symtable(code, "", "exec"))))


def same_meaning(one: str, other: str) -> bool:
    """Do two pieces of code differ only in layout and comments?"""
    return ast.dump(ast.parse(one)) == ast.dump(ast.parse(other))


def comments(code: str) -> set[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}


def renamed(code: str, new_names: Mapping[str, str]) -> str:
    """One statement, with other names for what it defines and what it takes from outside.

    >>> renamed("def f(x): return k * x.k  # k", {"k": "k_2", "f": "g", "x": "y"})
    'def g(x): return k_2 * x.k  # k'
    """
    (statement,) = ast.parse(code).body
    own = {name for name in defined_by(statement) if new_names.get(name, name) != name}
    if isinstance(statement, IMPORTS):
        return f"{code.partition(' as ')[0]} as {new_names[own.pop()]}" if own else code
    changing = own | (new_names.keys() & used_by(code))
    lines = code.encode().split(b"\n")  # a syntax tree counts columns in bytes
    names = [n for n in ast.walk(statement) if isinstance(n, ast.Name) and n.id in changing]
    for name in sorted(names, key=lambda name: -name.col_offset):
        line, new = lines[name.lineno - 1], new_names[name.id].encode()
        lines[name.lineno - 1] = line[: name.col_offset] + new + line[name.end_col_offset :]
    code = b"\n".join(lines).decode()
    for old in own:
        code = re.sub(rf"(?m)^(def|class) +{old}\b", rf"\1 {new_names[old]}", code)
    return code
