"""Which parts of Python some code uses, by the names that the lessons' notes give them.

Syntax that is not listed here goes by its name in `ast`, so nothing new can pass unnoticed.
"""

import ast
import builtins
import re

# What lessons 0a and 0b teach, which is all that the other lessons take for granted.
BASICS = {
    "names": [ast.Name, ast.Assign],
    "values": [ast.Constant],
    "sums": [ast.BinOp, ast.UnaryOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub],
    "calls": [ast.Call, ast.Attribute, ast.Expr],
    "comparisons": [ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    "and, or and not": [ast.BoolOp, ast.And, ast.Or, ast.Not],
    "`if`": [ast.If],
    "`for`": [ast.For],
    "`def`": [ast.FunctionDef, ast.arguments, ast.arg, ast.Return],
    "lists": [ast.List, ast.Subscript],
    "tuples": [ast.Tuple],
    "`print`": [],
    "`range`": [],
    "`len`": [],
    "`append`": [],
}
FURTHER = {
    "`import`": [ast.Import, ast.ImportFrom],
    "keyword arguments": [ast.keyword],
    "powers": [ast.Pow],
    "`%`": [ast.Mod],
    "`//`": [ast.FloorDiv],
    "`&`": [ast.BitAnd],
    "`+=`": [ast.AugAssign],
    "`in`": [ast.In, ast.NotIn],
    "`is`": [ast.Is, ast.IsNot],
    "f-strings": [ast.JoinedStr, ast.FormattedValue],
    "`while`": [ast.While],
    "`continue`": [ast.Continue],
    "`break`": [ast.Break],
    "`with`": [ast.With, ast.withitem],
    "`try`": [ast.Try, ast.ExceptHandler],
    "`raise`": [ast.Raise],
    "`del`": [ast.Delete],
    "`global`": [ast.Global],
    "`lambda`": [ast.Lambda],
    "`:=`": [ast.NamedExpr],
    "one-line choices": [ast.IfExp],
    "slices": [ast.Slice],
    "spreading with `*`": [ast.Starred],
    "dictionaries": [ast.Dict],
    "sets": [ast.Set],
    "list comprehensions": [ast.ListComp],
    "set comprehensions": [ast.SetComp],
    "dictionary comprehensions": [ast.DictComp],
    "generators": [ast.GeneratorExp],
    "classes": [ast.ClassDef],
}
NAMES = {kind: name for name, kinds in (BASICS | FURTHER).items() for kind in kinds}
PARTS_OF_OTHERS = ast.Module | ast.expr_context | ast.alias | ast.comprehension
METHODS = {name for kind in (str, list, tuple, dict, set) for name in dir(kind)}
OURS = ("canvas", "maze")  # Their `translate` and `find` are not those of a text.
SUBJECTS = ("gravitykit", "ipycanvas")  # These are what the lessons are about.


def imported(code):
    """The names that this code imports from outside the course."""
    found = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            aliases = [] if getattr(node, "module", "") in SUBJECTS else node.names
            found |= {alias.asname or alias.name for alias in aliases}
    return found


def constructs(code, libraries=()):
    """Each construct, with the first line that uses it. `libraries` are the imported names."""
    found = {}
    for statement in ast.parse(code).body:
        for node in ast.walk(statement):
            for name in (*by_kind(node), *by_shape(node, code), *by_name(node, libraries)):
                line = getattr(node, "lineno", statement.lineno)
                found.setdefault(name, code.splitlines()[line - 1].strip())
    return found


def by_kind(node):
    if isinstance(node, ast.keyword) and node.arg is None:
        yield "spreading with `**`"
    elif not isinstance(node, PARTS_OF_OTHERS):
        yield NAMES.get(type(node), f"ast.{type(node).__name__}")


def by_shape(node, code):
    """What looks like something else to `ast`, but not to a beginner."""
    match node:
        case ast.Tuple(ctx=ast.Store()) | ast.List(ctx=ast.Store()):
            yield "unpacking"
        case ast.Compare(ops=[_, _, *_]):
            yield "chained comparisons"
        case ast.Subscript(slice=ast.UnaryOp(ast.USub())):
            yield "negative indexes"
        case ast.Name("_"):
            yield "`_`"
        case ast.Constant(None):
            yield "`None`"
        case ast.Constant(str()) if "\\n" in ast.get_source_segment(code, node):
            yield "`\\n`"
        case ast.Constant(bool()):
            pass
        case ast.Constant(int() | float()) if re.search("[e_]", ast.get_source_segment(code, node)):
            yield "long numbers"
        case ast.comprehension(ifs=[_, *_]):
            yield "filters"
        case ast.FormattedValue(format_spec=ast.JoinedStr()):
            yield "formats"
        case ast.BinOp(ast.List(), ast.Add() | ast.Mult()) | ast.BinOp(right=ast.List()):
            yield "sums with lists"
        case ast.FunctionDef():
            yield from ["decorators"] * bool(node.decorator_list)
            yield from ["type notes"] * bool(node.returns)
            inside = [each for line in node.body for each in ast.walk(line)]
            yield from ["inner functions"] * any(isinstance(n, ast.FunctionDef) for n in inside)
        case ast.arguments():
            yield from ["default values"] * bool(node.defaults or node.kwonlyargs)
            yield from ["any number of arguments"] * bool(node.vararg or node.kwarg)
        case ast.arg(annotation=ast.expr()):
            yield "type notes"


def by_name(node, libraries):
    """Python's own functions and methods, and libraries."""
    match node:
        case ast.Name(name, ast.Load()) if name in libraries or name in vars(builtins):
            yield "sets" if name == "set" else f"`{name}`"
        case ast.Call(ast.Attribute(ast.Name(owner))) if owner in libraries or owner in OURS:
            pass
        case ast.Call(ast.Attribute(attr=name)) if name in METHODS:
            yield "`replace` on a text" if name == "replace" else f"`{name}`"
        case ast.Attribute(attr=name) if name.startswith("__"):
            yield f"`{name}`"
