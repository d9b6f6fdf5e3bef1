"""A lesson's answers, and every way to get one wrong by a single small slip."""

import ast
import copy
import textwrap
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from notebooks import from_lesson, read_notebook, text_of

SWAPS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
PAIRS = [("min", "max"), ("x", "y"), ("row", "column"), ("sin", "cos"), ("any", "all")]
OTHER_NAME = dict(PAIRS) | {second: first for first, second in PAIRS}


class Answer(NamedTuple):
    """A function that a student writes, as the teacher's edition has it."""

    name: str
    exercise: str
    source: str
    lesson: str

    def make(self, source=None):
        """The function, or another version of it, with only what it uses of the notebook."""
        namespace = dict(surroundings(self.lesson, self.name))
        exec(compile(source or self.source, f"<{self.name}>", "exec"), namespace)
        return namespace[self.name]


surroundings = cache(from_lesson)


def answers(path):
    """Each answer in a notebook that `check` or `keep` is called on."""
    code, unchecked = text_of(read_notebook(path), "code"), {}
    lines = code.splitlines()
    for statement in ast.parse(code).body:
        text = "\n".join(lines[statement.lineno - 1 : statement.end_lineno])
        if isinstance(statement, ast.FunctionDef) and "### BEGIN SOLUTION" in text:
            unchecked[statement.name] = text
        for name, exercise in checks_in(statement):
            if name in unchecked:
                yield Answer(name, exercise, unchecked.pop(name), path.name)


def checks_in(statement):
    for call in ast.walk(statement):
        match call:
            case ast.Call(ast.Name("check" | "keep"), [ast.Name(name), *rest]):
                yield name, getattr(rest[0], "value", name) if rest else name


def slips(source):
    """(the changed line, the whole function) for each slip between the solution's markers."""
    lines = source.splitlines()
    marks = [n for n, line in enumerate(lines, 1) if "### BEGIN" in line or "### END" in line]
    ends = zip(marks[::2], [*marks[1::2], len(lines) + 1], strict=False)
    written = {number for first, last in ends for number in range(first + 1, last)}
    tree = ast.parse(source)
    right = ast.unparse(tree).splitlines()
    for place, node in enumerate(ast.walk(tree)):
        if getattr(node, "lineno", None) not in written:
            continue
        for field, value in changes(node):
            changed = copy.deepcopy(tree)
            setattr(list(ast.walk(changed))[place], field, value)
            text = ast.unparse(changed)
            pairs = zip(text.splitlines(), right, strict=True)
            yield next(new for new, old in pairs if new != old).strip(), text
        if isinstance(node, ast.stmt):
            yield from shifted(lines, node)


def changes(node):
    """(field, new value) for each slip in one node."""
    for other in SWAPS.get(type(getattr(node, "op", None)), []):
        yield "op", other()
    for place, comparison in enumerate(getattr(node, "ops", [])):
        for other in SWAPS[type(comparison)]:
            yield "ops", [*node.ops[:place], other(), *node.ops[place + 1 :]]
    for field in ("id", "attr"):
        if getattr(node, field, None) in OTHER_NAME:
            yield field, OTHER_NAME[getattr(node, field)]
    if getattr(node, "id", None) == "abs":
        yield "id", "float"


def shifted(lines, statement):
    """A statement moved in or out by one step, wherever Python can still read the function."""
    first, last = statement.lineno - 1, statement.end_lineno
    block = textwrap.dedent("\n".join(lines[first:last]))
    for way, step in [("indented", 4), ("unindented", -4)]:
        moved = textwrap.indent(block, " " * (statement.col_offset + step))
        text = "\n".join([*lines[:first], moved, *lines[last:]])
        with suppress(SyntaxError):
            compile(text, "<slip>", "exec")
            tree = ast.parse(text)
            if len(tree.body) == 1 and ast.dump(tree) != ast.dump(ast.parse("\n".join(lines))):
                yield f"{way}: {block.splitlines()[0]}", text
