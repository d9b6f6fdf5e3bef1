"""Telling whether a student has written a function yet, without running it."""

import ast
import dis
import inspect
import linecache
import traceback
from collections.abc import Iterator
from types import CodeType
from typing import Any

REMINDER = "(Done that? Delete its `raise NotImplementedError` line and run its cell again.)"


def ready(*functions: object) -> bool:
    """Are all these functions written? If not, print which exercise comes first.

    `if ready(move):` skips a cell while `move`, or a function of yours that it uses, still has
    its `raise NotImplementedError` line. Nothing is run, so written need not mean right.

    >>> def move():
    ...     raise NotImplementedError("Exercise 2 comes first: write move.")
    >>> ready(move)  # doctest: +ELLIPSIS
    Exercise 2 comes first: write move.
    (Done that? ...)
    False
    """
    seen: set[CodeType] = set()
    messages = [message for function in functions for message in stubs(function, seen)]
    if messages:
        print(messages[0], REMINDER.replace("`", ""), sep="\n")
    return not messages


def stubs(function: Any, seen: set[CodeType]) -> Iterator[str]:
    """The message of each stub in a function, or in the student's functions that it uses."""
    if not inspect.isfunction(function) or function.__code__ in seen:
        return
    seen.add(function.__code__)
    steps = list(instructions(function.__code__))
    for step in steps:
        used = function.__globals__.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
        if inspect.isfunction(used) and used.__globals__ is function.__globals__:
            yield from stubs(used, seen)
    # Python leaves out code that can never run, so a stub left under a `return` is not found.
    for step, following in zip(steps, steps[1:], strict=False):
        if step.opname == "LOAD_GLOBAL" and step.argval == "NotImplementedError":
            worded = following.opname == "LOAD_CONST" and isinstance(following.argval, str)
            yield following.argval if worded else f"Write {function.__name__} first."


def has_more_than_a_stub(error: BaseException) -> bool:
    """Has the function that raised this any lines but its docstring and the `raise`?"""
    place = traceback.extract_tb(error.__traceback__)[-1]
    try:
        tree = ast.parse("".join(linecache.getlines(place.filename)))
    except SyntaxError:
        return False
    return any(
        len(node.body) > 1 + bool(ast.get_docstring(node))
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and node.lineno <= (place.lineno or 0) <= (node.end_lineno or 0)
        and node.name == place.name
    )


def instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """The compiled steps of some code, and of the functions and comprehensions inside it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from instructions(constant)
