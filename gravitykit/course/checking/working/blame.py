"""Finding the one small change that would put every case right, if there is one."""

import ast
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from numbers import Real
from typing import Any, NamedTuple

from gravitykit.course.checking.recording.recorder import Steps
from gravitykit.course.checking.recording.rewriting import Line
from gravitykit.course.checking.values import bare, is_row
from gravitykit.course.checking.working import changes
from gravitykit.course.checking.working.arithmetic import Sums, is_number
from gravitykit.course.checking.working.changes import Change, Expression
from gravitykit.course.checking.working.line_slips import names_read

MOST_TRIED = 3000  # changes
LONGEST = 200  # characters in an expression
FEWEST_CASES = 3  # On fewer, almost any change could fit by luck.
# With these, a name may change where no note shows it.
TOO_CLEVER = ast.FunctionDef | ast.Lambda | ast.NamedExpr | ast.Global | ast.Nonlocal | ast.Try


class Case(NamedTuple):
    """A call as it was recorded, and what it should have returned."""

    steps: Steps
    expected: Any


def blame(
    cases: Sequence[Case], is_right: Callable[[Any, Any], bool]
) -> tuple[Line, Change] | None:
    """The line and the change. The first of the cases must be one that failed."""
    if not can_be_redone([case.steps for case in cases]):
        return None
    sums = [Sums(case.steps) for case in cases]
    with warnings.catch_warnings(action="ignore"):  # A change may well be nonsense.
        for line, change in islice(candidates(cases[0], sums[0]), MOST_TRIED):
            with suppress(Exception):
                new = ast.parse(change.text, mode="eval").body
                results = (each.result_with(line, new) for each in sums)
                expected = (case.expected for case in cases)
                if all(map(is_right, results, expected)) and not changes.cancels_itself(new):
                    return line, change
    return None


def wrong_turn(failed: Sequence[Steps], passed: Sequence[Steps]) -> tuple[Line, Change] | None:
    """A change that would turn an `if` or a `while` in every failed case, and in no other.

    What the other branch would then give is not known, so this is evidence and not proof.
    """
    if len(passed) < FEWEST_CASES or not can_be_redone([*failed, *passed]):
        return None
    sums = [(Sums(steps), True) for steps in failed] + [(Sums(steps), False) for steps in passed]
    with warnings.catch_warnings(action="ignore"):
        lines = expressions(failed[0])
        tests = {line: old for line, old in lines.items() if line.is_test}
        # With one failure, a change further from the test could well fit by luck.
        others = {line: old for line, old in lines.items() if not line.is_test and failed[1:]}
        kinds = [changes.mistyped, changes.reindexed, changes.by_size, changes.bracketed]
        # Far from the test, another operation turns it by luck too often to be worth saying.
        for where, kind in [(tests, changes.swapped), *product([tests, others], kinds)]:
            for line, change in islice(each_of(kind, where), MOST_TRIED // 8):
                if change.text.replace("=", "") == line.typed.replace("=", ""):
                    continue  # A tie may only go along with the real cause: see `only_when`.
                with suppress(Exception):
                    new = ast.parse(change.text, mode="eval").body
                    if all(each.turns_with(line, new) == has_failed for each, has_failed in sums):
                        return line, change
    return None


def each_of(
    kind: Callable[[Expression], Iterator[Change]], lines: dict[Line, Expression]
) -> Iterator[tuple[Line, Change]]:
    return ((line, change) for line, old in lines.items() for change in kind(old))


def can_be_redone(calls: Sequence[Steps]) -> bool:
    if len(calls) < FEWEST_CASES or any(not steps or steps.is_cut for steps in calls):
        return False
    function = calls[0][0].line.function
    return not any(isinstance(n, TOO_CLEVER) for n in ast.walk(function) if n is not function)


def expressions(steps: Steps) -> dict[Line, Expression]:
    """That of each line that ran, with the names that held numbers by then."""
    lines: dict[Line, Expression] = {}
    names: dict[str, None] = {}
    read = names_read(steps[0].line.function)
    for step in steps:
        line = step.line
        is_usable = line.typed.isascii() and len(line.typed) <= LONGEST
        if is_usable and line not in lines and changes.is_whole(line.typed):
            unused = [name for name in names if name not in read]
            lines[line] = Expression(line.typed, list(names), unused)
        names |= {name: None for name, value in step.after.items() if is_number(value)}
    return lines


def candidates(case: Case, sums: Sums) -> Iterator[tuple[Line, Change]]:
    """Each kind of change, in each line that ran."""
    lines = {line: old for line, old in expressions(case.steps).items() if not line.is_test}
    for kind in (changes.mistyped, changes.unwrapped, changes.bracketed):
        yield from each_of(kind, lines)
    for kind in (changes.swapped, changes.renamed, changes.reindexed):
        yield from each_of(kind, lines)
    for line, old in lines.items():
        yield from ((line, change) for change in renumbered(old, line, sums, case.expected))
    for kind in (changes.scaled, changes.unfinished, changes.regrouped, changes.shifted):
        yield from each_of(kind, lines)


def renumbered(old: Expression, line: Line, sums: Sums, expected: Any) -> Iterator[Change]:
    """For each number that was typed, the value that would put the first case right."""
    for node in old.parts:
        typed: Any = getattr(node, "value", None)
        if type(typed) in (int, float):

            def miss(number: float, node: ast.expr = node) -> float:
                new = ast.parse(old.instead(node, repr(number)), mode="eval").body
                return total(sums.result_with(line, new)) - total(expected)

            with suppress(Exception):
                better = float(f"{root_of(miss, typed):.9g}")
                if round(better, 6) in (0, 1):
                    continue  # It may not belong there at all, which `scaled` will find.
                # Twice, half or the other sign may as well be the fault of the rest of the term.
                if typed == 0 or (better / typed > 0 and better / typed not in (0.5, 2)):
                    words = f"were a certain {'bigger' if better > typed else 'smaller'} number"
                    yield changes.one_of_several(old, node, old.instead(node, repr(better)), words)


def total(value: Any) -> float:
    """One number for a whole result, which changes if any part of it does."""
    value = bare(value)
    if is_row(value):
        return sum(total(item) * (1 + n / 7) for n, item in enumerate(value))
    return float(value) if isinstance(value, Real) else 0.0


def root_of(miss: Callable[[float], float], start: float) -> float:
    """Where `miss` is zero, by the secant method.

    >>> round(root_of(lambda x: x * x - 9, 2), 9)
    3.0
    """
    one, other = start, start * 1.01 + 0.01
    before, now = miss(one), miss(other)
    for _ in range(20):
        if now == before or abs(now) < 1e-12:
            break
        one, other = other, other - now * (other - one) / (now - before)
        before, now = now, miss(other)
    return other
