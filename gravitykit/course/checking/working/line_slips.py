"""Things in one line that are hardly ever meant.

Each function is given a step and how many times its line ran. For each slip it yields the term to
mark and the end of a sentence, and then the Slip if it is one of typing.
"""

import ast
import inspect
import linecache
import re
from collections.abc import Iterator
from numbers import Real
from typing import Any

from gravitykit.course.checking.recording.recorder import UNFINISHED, Step, Unshown
from gravitykit.course.checking.recording.rewriting import Line, names_changed
from gravitykit.course.checking.working.arithmetic import names_in
from gravitykit.course.checking.working.margin import is_container, value_of
from gravitykit.physics.vector import Vec
from gravitykit.safety import typing_slips

Loop = ast.For | ast.While


def mistyped(step: Step, times: int) -> Iterator[Any]:
    line = step.line
    if (found := re.search(r"(?<![=<>!])=(\+|- )", line.code)) and isinstance(
        line.statement, ast.Assign
    ):
        sign = found[1][0]
        yield f"={sign}", f"`={sign}` only sets the value. To change it, write `{sign}=`."
    for node in ast.walk(line.expression) if line.expression else []:
        match node:
            case ast.BinOp(ast.Constant(int(top)), ast.FloorDiv(), ast.Constant(int(bottom))):
                if 0 < top < bottom:
                    yield "//", f"`{top}//{bottom}` is 0, since `//` rounds down. Use one `/`."
            case ast.Compare(ast.BinOp(_, ast.BitAnd() | ast.BitOr()) as left):
                if isinstance(value_of(left, step), int):
                    words = "`&` and `|` are worked out before a comparison."
                    yield "", f"{words} Use the word `and` or `or`."
            case ast.Subscript(ast.Name(items), ast.Name(item)) if (
                type(value_of(node.value, step)) is list
            ):
                loops = [loop for loop in loops_round(line) if isinstance(loop, ast.For)]
                if (item, items) in [(ast.unparse(n.target), ast.unparse(n.iter)) for n in loops]:
                    words = f"`{item}` is an item of `{items}`, and not its position."
                    yield "", f"{words} For positions, loop over `range(len({items}))`."
            case ast.BinOp(left, ast.BitXor(), right):
                sides = [value_of(left, step), value_of(right, step)]
                if all(isinstance(each, Real) and not isinstance(each, bool) for each in sides):
                    yield "^", "`^` should be `**`.", typing_slips.CARET
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(None)]):
                if is_container(value := value_of(left, step)) and not value:
                    words = f"`{ast.unparse(left)}` is empty, which is not the same as `None`."
                    yield "None", words
            case ast.BinOp(left, ast.Add() | ast.Mult(), _) if type(value_of(left, step)) is tuple:
                if type(value_of(node, step)) is tuple and not isinstance(left, ast.Tuple):
                    words = (
                        f"`{ast.unparse(left)}` is a tuple, which `+` joins on to and `*` repeats."
                    )
                    yield "", f"{words} Take its numbers out first, as in `a, b = pair`."
            case ast.Call(ast.Attribute(_, "sin" | "cos" | "tan"), [ast.Name("degrees")]):
                if not any("degrees" in names_changed(each) for each in statements_of(line)):
                    words = "`degrees` goes straight into a function that expects radians."
                    yield "degrees", f"{words} Put it through `math.radians` first."
            case ast.Call(ast.Name("len"), [arrow]) if isinstance(value_of(arrow, step), Vec):
                words = "`len` counts the parts of a Vec, so it is always 2."
                yield "len", f"{words} An arrow's length comes from `.length()`."
            case ast.Attribute(ast.Call(ast.Attribute(_, "unit")), "length"):
                words = "`.unit()` makes an arrow 1 long, so its own length is lost."
                yield ".unit()", f"{words} Ask for `.length()` without it."
            case ast.Compare(
                ast.Attribute(ast.Name("state"), "time")
                | ast.BinOp(ast.Attribute(ast.Name("state"), "time"), ast.Mod()),
                [ast.Eq()],
            ):
                words = "`==` needs an exact match, and the clock is hardly ever on a whole second."
                yield "state.time", f"{words} `int(state.time)` always is."
            case ast.Constant("/n"):
                yield "/n", "`/n` is two plain characters. A new line is `\\n`, with a backslash."
            case ast.Attribute(_, name) if is_method(value_of(node, step)):
                if not re.search(rf"\.{name} *[(\[]|key *=|map\(", line.typed):
                    yield name, f"`.{name}` needs brackets after it to do its work: `.{name}()`."


def all_for_one(step: Step, times: int) -> Iterator[Any]:
    for node in ast.walk(step.line.expression) if step.line.expression else []:
        match node:
            case ast.Compare(
                ast.Name(name) as left, [ast.Eq() | ast.NotEq()], [ast.Constant(int())]
            ):
                if is_container(value_of(left, step)):
                    yield name, f"`{name}` holds all the items, so it never equals one number."


def statements_of(line: Line) -> list[ast.stmt]:
    return [node for node in ast.walk(line.function) if isinstance(node, ast.stmt)]


def is_method(value: Any) -> bool:
    return inspect.isbuiltin(value) or (isinstance(value, Unshown) and value.sort == "method")


def thrown_away(step: Step, times: int) -> Iterator[Any]:
    line, result = step.line, step.result
    match line.statement:
        case ast.Expr(ast.Compare(ast.Name(), [ast.Eq()])):
            yield "==", "`==` only asks whether two things are equal. To set a value, use one `=`."
        case ast.Expr(ast.Call(ast.Attribute(owner))) if is_container(value_of(owner, step)):
            pass  # such as `pop`
        case ast.Expr(ast.Constant(value)) if value is ... or " " in str(value):
            pass  # a comment in quotes
        case ast.Expr() if result is not None and result is not UNFINISHED:
            words = f"`{line.typed}` is worked out and then thrown away, so it changes nothing."
            yield line.typed, f"{words} Give the result a name with `=`, or `return` it."
        case ast.Assign(_, ast.Call(ast.Attribute(owner, name))) | ast.Return(
            ast.Call(ast.Attribute(owner, name))
        ):
            if result is None and name != "get" and is_container(value_of(owner, step)):
                whose = ast.unparse(owner)
                words = f"`{name}` changes `{whose}` itself, and gives back `None`."
                yield line.typed, f"{words} Put `{line.typed}` on a line of its own."


def always_true(step: Step, times: int) -> Iterator[Any]:
    for node in ast.walk(step.line.expression) if step.line.expression else []:
        match node:
            case ast.BoolOp(_, [ast.Compare(left), *others]):
                for other in others:
                    first = other.values[0] if isinstance(other, ast.BoolOp) else other
                    if isinstance(first, ast.Constant) and not isinstance(first.value, bool):
                        alone, name = ast.unparse(first), ast.unparse(left)
                        words = f"`{alone}` stands alone, and is not compared with `{name}`."
                        yield "", f"{words} Each side of `or` or `and` needs a whole comparison."


def loops_round(line: Line) -> list[Any]:
    loops = [node for node in ast.walk(line.function) if isinstance(node, Loop)]
    return [loop for loop in loops if line.statement in ast.walk(loop)]


def cut_short(step: Step, times: int) -> Iterator[Any]:
    line, statement = step.line, step.line.statement
    if not isinstance(statement, ast.Return):
        return
    # With another `return` after it, a loop may well be meant to take only the first item.
    returns = [each for each in statements_of(line) if isinstance(each, ast.Return)]
    last = max((each.lineno for each in returns), default=0)  # A lambda has none.
    if any(always_returns(loop.body) and last <= loop.end_lineno for loop in loops_round(line)):
        words = "`return` is inside the loop, so the loop never gets past its first turn."
        yield "return", f"{words} It belongs after the loop, lined up with its first line."
    elif statement.value is None:
        words = "`return` has nothing after it on its line, so it gives back `None`."
        if "#" in linecache.getline(line.cell, line.number):
            words += " Python skips whatever follows a `#` that is not in quotes."
        yield "return", words
    for node in ast.walk(line.function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if isinstance(block, list) and statement in block[:-1]:
                following = block[block.index(statement) + 1]
                if not isinstance(following, ast.Raise):
                    words = f"`return` ends the function, so line {following.lineno} never runs."
                    several = " To return two values, put a comma between them."
                    yield "return", words + several * isinstance(following, ast.Return)


def always_returns(block: list[ast.stmt]) -> bool:
    """Does every way through these lines end in `return`?"""
    if any(isinstance(node, ast.Continue) for each in block for node in ast.walk(each)):
        return False
    return any(
        isinstance(each, ast.Return)
        or (isinstance(each, ast.If) and always_returns(each.body) and always_returns(each.orelse))
        for each in block
    )


def overwritten(step: Step, times: int) -> Iterator[Any]:
    line = step.line
    match line.statement:
        case ast.Assign([ast.Name(name)], value):
            is_fixed = not names_in(value) - {"Vec", "set", "list", "dict"}
        case _:
            return
    body: Any = line.function.body
    if is_fixed and name in parameters_of(line) and line.statement in body:
        earlier = body[: body.index(line.statement)]
        if not any(name in names_in(each) for each in earlier):
            yield name, f"`{name}` is set afresh, so the `{name}` that you were given is lost."
    for loop in loops_round(line):
        reads = [n for n in ast.walk(line.function) if isinstance(n, ast.Name) and n.id == name]
        is_last = all(node.lineno <= line.number for node in reads)
        if is_last and isinstance(loop, ast.For) and name in names_changed(loop.target):
            words = (
                f"`{name}` gets a new value, but that does not change `{ast.unparse(loop.iter)}`."
            )
            yield name, f"{words} Put the new values into a new list."
    for loop in loops_round(line) if times > 1 else []:
        is_wanted_after = any(
            isinstance(node, ast.Name) and node.id == name and node.lineno > loop.end_lineno
            for node in ast.walk(line.function)
        )
        if line.statement in loop.body and is_wanted_after and name not in names_in(value):
            is_read = name in names_read(loop)
            is_added_to = any(
                name in names_changed(each) and not isinstance(each, ast.Name)
                for each in ast.walk(loop)
                if each is not line.statement
            )
            if is_fixed and is_added_to:
                words = f"`{name}` starts afresh on every turn of the loop, and loses what it had."
                yield name, f"{words} Start it once, before the loop."
            elif not (is_read or is_fixed):  # `hit = True` loses nothing.
                words = f"each turn of the loop replaces `{name}`, so only the last turn counts."
                yield name, f"{words} Nothing in the loop uses the `{name}` from the turn before."


def shared(step: Step, times: int) -> Iterator[Any]:
    match step.line.statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as owner, "append" | "add"))):
            line = step.line
            made = [n for n in ast.walk(line.function) if isinstance(n, ast.Name) and n.id == name]
            is_own = name in parameters_of(line) or any(type(n.ctx) is ast.Store for n in made)
            if not is_own and is_container(value_of(owner, step)):
                words = f"`{name}` was made outside this function, and keeps what it held before."
                yield name, f"{words} Start an empty one inside the function."


def parameters_of(line: Line) -> list[str]:
    return [each.arg for each in line.function.args.args]


def names_read(node: ast.AST) -> set[str]:
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return {each.id for each in names if isinstance(each.ctx, ast.Load)}


ALL = [mistyped, all_for_one, thrown_away, always_true, cut_short, overwritten, shared]
# After these, there is often more to do than to mend that line.
ONLY_CLUES = [all_for_one, thrown_away, overwritten, shared]
