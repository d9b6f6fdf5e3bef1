"""Keeping the values that a student's function works out while the check runs it."""

import ast
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import Any

from gravitykit.course.checking.recording.rewriting import Definition, Line, twin_of, within
from gravitykit.course.checking.values import MOST_ITEMS
from gravitykit.safety.watching import is_students

# The most steps that are recorded. Past these, the student's code runs as it was written.
IN_A_CHECK, IN_A_CASE, IN_A_CALL, IN_A_LINE = 8000, 1200, 400, 24
FOR_LATER_CALLS = 2000  # After so many in a check, only the first call of a case is recorded.
DEEPEST = 4  # helpers within helpers
BIGGEST_ARRAY = 2000  # numbers
UNCHANGING = {float, bool, str, complex, range, type(None), FunctionType, BuiltinFunctionType, type}
UNFINISHED: Any = object()


class Unshown:
    """Stands for a value that cannot be copied or shown without running more of their code."""

    def __init__(self, sort: type) -> None:
        self.sort = sort.__name__

    def __repr__(self) -> str:
        return f"<{self.sort}>"


@dataclass(eq=False)
class Step:
    """One line, on one of the times that it ran."""

    line: Line
    values: dict[ast.AST, Any] = field(default_factory=dict)  # of the parts that were worked out
    result: Any = UNFINISHED
    after: dict[str, Any] = field(default_factory=dict)  # the names that the line may have changed
    inner: "Steps" = field(default_factory=lambda: Steps())  # of helpers and comprehensions


class Steps(list[Step]):
    """The steps of one call, or those that one line led to."""

    is_cut = False  # more ran than were recorded

    def __init__(self) -> None:
        self.functions: set[Definition] = set()  # those that have started

    def all(self) -> Iterator[Step]:
        """These, and those inside them."""
        for step in self:
            yield step
            yield from step.inner.all()


def kept(value: Any, depth: int = 3) -> Any:
    """As much of a value as could be shown, as it is now. No method of the student's is called."""
    sort = type(value)
    if sort in UNCHANGING or (sort is int and value.bit_length() < 1000):
        return value
    if sort in (tuple, list, set, frozenset, deque) and depth:
        items = [kept(item, depth - 1) for item in islice(value, MOST_ITEMS + 1)]
        return items if sort is deque else sort(items)
    if sort is dict and depth:
        pairs = islice(value.items(), MOST_ITEMS + 1)
        return {kept(key, depth - 1): kept(item, depth - 1) for key, item in pairs}
    if sort.__module__ == "numpy" and hasattr(sort, "dtype"):
        is_small = value.size <= BIGGEST_ARRAY and not value.dtype.hasobject
        return value.copy() if is_small else Unshown(sort)
    return value if sort.__module__.startswith("gravitykit.") else Unshown(sort)


def with_helpers(function: Any, secret: Iterable[Any]) -> list[FunctionType]:
    """A student's function, and the others from the same notebook that it names."""
    found: list[FunctionType] = []
    waiting, left_out = [function], set(map(id, secret))
    while waiting:
        each = waiting.pop()
        if type(each) is not FunctionType or each in found or id(each) in left_out:
            continue
        if is_students(each.__code__) and each.__globals__ is function.__globals__:
            found.append(each)
            names = [name for code in within(each.__code__) for name in code.co_names]
            waiting += map(each.__globals__.get, names)
    return found


class Recorder:
    """What the twins in rewriting.py report to. `secret` functions are never recorded."""

    def __init__(self, function: Any, secret: Iterable[Any] = ()) -> None:
        self.lines: list[Line] = []
        self.nodes: list[ast.AST] = []
        self.twins: dict[FunctionType, CodeType] = {}
        for each in with_helpers(function, secret):
            if twin := twin_of(each.__code__, self):
                self.twins[each] = twin
            elif each is function:
                break
        self.on = False
        self.count, self.most = 0, IN_A_CASE
        self.steps = Steps()
        self.open: list[Step] = []  # each is waiting for the next to give it a value

    @contextmanager
    def case(self) -> Iterator[None]:
        """The twins stand in for the student's code only while one case is tried."""
        self.most = min(self.count + IN_A_CASE, IN_A_CHECK)
        own = {function: function.__code__ for function in self.twins}
        try:
            for function, twin in self.twins.items():
                function.__code__ = twin
            yield
        finally:
            self.on = False
            for function, code in own.items():
                function.__code__ = code

    def has_room(self, is_first: bool) -> bool:
        """Will this call be recorded?"""
        most = self.most if is_first else min(self.most, FOR_LATER_CALLS)
        return bool(self.twins) and self.count < most

    def call(self) -> Steps:
        """Start on a new call. What this returns fills up as the call runs."""
        self.steps, self.open, self.on = Steps(), [], True
        return self.steps

    def here(self) -> Steps:
        return self.open[-1].inner if self.open else self.steps

    def add(self, line: Line) -> Step | None:
        if line.statement is line.function:
            self.here().functions.add(line.function)
        elif isinstance(line.statement, ast.stmt):
            while self.open and line.function not in self.here().functions:
                self.open.pop()  # An error stopped that line, and was caught.
        steps = self.here()
        is_full = len(steps) >= (IN_A_LINE if self.open else IN_A_CALL) or len(self.open) > DEEPEST
        if is_full or self.count >= self.most:
            self.on, steps.is_cut = False, True
            return None
        self.count += 1
        steps.append(Step(line))
        return steps[-1]

    # The twins call the rest.

    def begin(self, number: int) -> bool:
        if step := self.add(self.lines[number]):
            self.open.append(step)
        return step is not None

    def note(self, number: int, value: Any) -> Any:
        if self.open:
            self.open[-1].values[self.nodes[number]] = kept(value)
        return value

    def end(self, number: int, value: Any) -> Any:
        while self.open:
            step = self.open.pop()
            if step.line is self.lines[number]:
                step.result = kept(value)
                self.on = not self.here().is_cut
                break
        return value

    def after(self, number: int, *values: Any) -> None:
        steps, line = self.here(), self.lines[number]
        if steps and steps[-1].line is line:
            steps[-1].after = dict(zip(line.names, map(kept, values), strict=True))

    def reach(self, number: int, *values: Any) -> None:
        """A line with no expression of its own, such as `def`, a turn of a loop, or `break`."""
        if step := self.add(self.lines[number]):
            step.result = None
            self.after(number, *values)
