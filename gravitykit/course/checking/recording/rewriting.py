"""A twin of a student's function, which tells a recorder each value that it works out.

`return a * b` becomes, in effect:

    return end(7, note(a) * note(b)) if recorder.on and begin(7) else a * b

So each expression is still worked out once, and at full speed once the recorder has had enough.
The twin keeps every line number, and adds no name that the student's code could meet.
"""

import __future__

import ast
import copy
import linecache
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
RECORDER = "\0recorder"  # a constant, for which the real recorder is swapped after compiling
# The parts of other expressions, such as a lambda or an f-string, are left as they are.
OPENED = (
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call, ast.keyword),
    *(ast.Attribute, ast.Subscript, ast.Starred, ast.Tuple, ast.List, ast.Set, ast.Dict),
)


@dataclass(eq=False)
class Line:
    """A statement, the heading of one, or a part of a comprehension."""

    cell: str  # its file name
    function: Definition
    statement: ast.AST
    number: int
    code: str
    expression: ast.expr | None = None
    typed: str = ""  # the expression, as the student typed it
    names: list[str] = field(default_factory=list)  # those that it may change
    is_test: bool = False


def twin_of(code: CodeType, recorder: Any) -> CodeType | None:
    """None unless the source can be found, and is certainly what this code was compiled from."""
    source = "".join(linecache.getlines(code.co_filename))
    with warnings.catch_warnings(action="ignore"):  # They were given when the cell was run.
        try:
            module = ast.parse(source)
            found = [
                (statement, node)
                for statement in module.body
                if code.co_firstlineno <= (statement.end_lineno or 0)
                for node in ast.walk(statement)
                if isinstance(node, Definition) and starts(node) == code.co_firstlineno
                if getattr(node, "name", "<lambda>") == code.co_name
            ]
            if len(found) != 1 or not is_plain(found[0][1]):
                return None
            statement, function = found[0]
            alone = ast.Module([statement], [])  # A notebook compiles one statement at a time.
            if not any(code in compiled(tree, code) for tree in (alone, module)):
                return None
            body = Rewriter(code.co_filename, source, recorder).body_of(copy.copy(function))
            function.body = body
            twins = compiled(ast.fix_missing_locations(alone), code)
            twin = next(each for each in twins if RECORDER in each.co_consts)
        except (SyntaxError, ValueError, RecursionError):
            return None
    return joined_to(twin, recorder) if twin.co_freevars == code.co_freevars else None


def starts(function: Definition) -> int:
    return min(node.lineno for node in [function, *getattr(function, "decorator_list", [])])


def is_plain(function: ast.AST) -> bool:
    """A function that pauses cannot be told as one line after another."""
    return not any(isinstance(n, ast.Yield | ast.YieldFrom | ast.Await) for n in ast.walk(function))


def compiled(tree: ast.Module, like: CodeType) -> Iterator[CodeType]:
    flags = like.co_flags & __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return within(compile(tree, like.co_filename, "exec", flags, dont_inherit=True))


def within(code: CodeType) -> Iterator[CodeType]:
    """Some code, and then that of the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from within(constant)


def joined_to(code: CodeType, recorder: Any) -> CodeType:
    def swapped(constant: Any) -> Any:
        if isinstance(constant, CodeType):
            return joined_to(constant, recorder)
        return recorder if isinstance(constant, str) and constant == RECORDER else constant

    return code.replace(co_consts=tuple(map(swapped, code.co_consts)))


def changed(node: Any, **fields: Any) -> Any:
    """A copy with other parts. The student's own tree is kept as it is, to be shown."""
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def tell(method: str, number: int, *values: ast.expr) -> ast.expr:
    recorder = ast.Attribute(ast.Constant(RECORDER), method, ast.Load())
    return ast.Call(recorder, [ast.Constant(number), *values], [])


def if_on(call: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.And(), [ast.Attribute(ast.Constant(RECORDER), "on", ast.Load()), call])


def truth(test: ast.expr) -> ast.expr:
    return ast.IfExp(test, ast.Constant(True), ast.Constant(False))


def names_changed(node: ast.AST) -> list[str]:
    """The names that a target sets, or whose list or dictionary a statement may change."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Tuple(parts) | ast.List(parts) | ast.Assign(parts) | ast.Delete(parts):
            return [name for part in parts for name in names_changed(part)]
        case ast.AugAssign(part) | ast.AnnAssign(part) | ast.Starred(part) | ast.Subscript(part):
            return names_changed(part)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return [name]
    return []


class Rewriter:
    """Adds each Line and each expression to the recorder's lists, which number them."""

    def __init__(self, cell: str, source: str, recorder: Any) -> None:
        self.cell, self.recorder = cell, recorder
        self.rows = source.split("\n")

    def body_of(self, function: Definition) -> Any:
        outer, self.function = getattr(self, "function", function), function
        given = function.args
        names = [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]
        start = self.values_of("reach", self.line(function, names=names), function)
        if isinstance(function, ast.Lambda):
            result = ast.copy_location(ast.Return(function.body), function.body)
            value = self.step(self.line(result, function.body))
            body: Any = ast.BoolOp(ast.Or(), [start.value, value])  # `reach` gives None
        else:
            body = [start, *self.block(function.body[bool(ast.get_docstring(function)) :])]
        self.function = outer
        return body

    def line(self, statement: Any, expression: ast.expr | None = None, **more: Any) -> int:
        typed = self.typed(expression) if expression else ""
        if isinstance(statement, ast.stmt) and not hasattr(statement, "body"):
            code = self.typed(statement)
        elif isinstance(statement, ast.Lambda):
            code = f"lambda {ast.unparse(statement.args)}:"
        elif isinstance(statement, COMPREHENSIONS):
            code = f"if {typed}" if more.get("is_test") else typed
        else:
            code = self.rows[statement.lineno - 1].strip()
            if expression and expression.end_lineno != statement.lineno:
                code = f"{code.split()[0]} {typed}:"
        place = self.cell, self.function, statement, statement.lineno
        line = Line(*place, code, expression, typed, **more)
        self.recorder.lines.append(line)
        return len(self.recorder.lines) - 1

    def typed(self, node: Any) -> str:
        if node.lineno != node.end_lineno:
            return ast.unparse(node)
        row: str = self.rows[node.lineno - 1]
        return row.encode()[node.col_offset : node.end_col_offset].decode()

    def values_of(self, method: str, number: int, place: ast.AST) -> ast.Expr:
        """A statement that reports the names of a line. Reading a name can do nothing else."""
        names = [ast.Name(name, ast.Load()) for name in self.recorder.lines[number].names]
        return ast.copy_location(ast.Expr(if_on(tell(method, number, *names))), place)

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        return [new for statement in statements for new in self.statement(statement)]

    def statement(self, node: Any) -> list[ast.stmt]:
        blocks = {
            name: self.block(getattr(node, name))
            for name in ("body", "orelse", "finalbody")
            if hasattr(node, name) and not hasattr(node, "decorator_list")
        }
        match node:
            case ast.FunctionDef():
                return [changed(node, body=self.body_of(node))]
            case ast.If(test) | ast.While(test):
                return [
                    changed(node, test=self.step(self.line(node, test, is_test=True)), **blocks)
                ]
            case ast.For(target, items):
                turn = self.line(node, names=names_changed(target))
                blocks["body"].insert(0, self.values_of("reach", turn, node))
                return [changed(node, iter=self.step(self.line(node, items)), **blocks)]
            case ast.Try():
                handlers = [changed(each, body=self.block(each.body)) for each in node.handlers]
                return [changed(node, handlers=handlers, **blocks)]
            case ast.Match():
                cases = [changed(each, body=self.block(each.body)) for each in node.cases]
                return [changed(node, cases=cases)]
            case ast.Return() | ast.Expr() | ast.Assign() | ast.AugAssign() | ast.AnnAssign() if (
                node.value is not None
            ):
                number = self.line(node, node.value, names=names_changed(node))
                after = [self.values_of("after", number, node)] if names_changed(node) else []
                return [changed(node, value=self.step(number)), *after]
            case ast.Return() | ast.Break() | ast.Continue() | ast.Raise() | ast.Delete():
                return [self.values_of("reach", self.line(node), node), node]
        return [changed(node, **blocks)]

    def step(self, number: int) -> ast.expr:
        line = self.recorder.lines[number]
        noted = self.noted(line.expression, line.is_test)
        recorded = tell("end", number, truth(noted) if line.is_test else noted)
        plain = truth(line.expression) if line.is_test else line.expression
        either = ast.IfExp(if_on(tell("begin", number)), recorded, plain)
        return ast.copy_location(either, line.expression)

    def noted(self, node: Any, is_test: bool = False) -> Any:
        """An expression that does just the same, and notes its own value and those of its parts."""
        if not isinstance(node, ast.expr | ast.keyword) or isinstance(node, ast.Constant):
            return node
        if any(isinstance(each, ast.Slice) for each in [node, *getattr(node, "elts", [])]):
            return node  # `1:3` is no value on its own
        new: Any = node
        if isinstance(node, ast.BoolOp) and is_test:  # so that no truth is asked for twice
            new = truth(changed(node, values=[self.noted(each, True) for each in node.values]))
        elif isinstance(node, COMPREHENSIONS):
            new = self.comprehension(node)
        elif isinstance(node, OPENED):
            parts = {
                name: [*map(self.noted, part)]
                if isinstance(part, list)
                else self.noted(part, name == "test")
                for name, part in ast.iter_fields(node)
            }
            new = changed(node, **parts)
        if isinstance(node, ast.Starred | ast.keyword):
            return new
        self.recorder.nodes.append(node)
        return ast.copy_location(tell("note", len(self.recorder.nodes) - 1, new), node)

    def comprehension(self, node: Any) -> Any:
        """Each test and each item is a step of its own."""
        loops = [
            changed(loop, ifs=[self.step(self.line(node, t, is_test=True)) for t in loop.ifs])
            for loop in node.generators
        ]
        parts = [name for name in ("elt", "key", "value") if hasattr(node, name)]
        items = {name: self.step(self.line(node, getattr(node, name))) for name in parts}
        return changed(node, generators=loops, **items)
