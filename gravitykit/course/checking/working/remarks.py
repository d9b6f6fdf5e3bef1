"""What a teacher would notice in the lines that ran. Each remark says only what is there to see."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from numbers import Real
from typing import Any, NamedTuple

from gravitykit.course.checking.recording.recorder import UNFINISHED, Steps
from gravitykit.course.checking.recording.rewriting import Line
from gravitykit.course.checking.working import line_slips
from gravitykit.course.checking.working.arithmetic import is_number, names_in
from gravitykit.course.checking.working.line_slips import loops_round, names_read, parameters_of
from gravitykit.course.checking.working.margin import sums_of_names, value_of
from gravitykit.safety import typing_slips
from gravitykit.safety.typing_slips import Slip


class Remark(NamedTuple):
    """A sentence about one `term` of a line, which the working then marks."""

    sentence: str
    line: Line | None = None
    term: str = ""
    slip: Slip | None = None
    is_the_fix: bool = False  # Otherwise it is only a clue.


def place(line: Line, steps: Steps) -> str:
    """Each cell counts its lines from 1, so a helper's line needs the helper's name."""
    is_own = line.function is steps[0].line.function
    return f"line {line.number}" + ("" if is_own else f" of `{getattr(line.function, 'name', '')}`")


def slips_in(steps: Steps) -> Iterator[Remark]:
    """Things that are hardly ever meant."""
    times = Counter(step.line for step in steps.all())
    firsts = {step.line: step for step in reversed(list(steps.all()))}
    for line in times:
        step, where = firsts[line], place(line, steps)
        for notice in line_slips.ALL:
            for term, words, *slip in notice(step, times[line]):
                is_the_fix = notice not in line_slips.ONLY_CLUES
                sentence = f"In {where}, {words}"
                yield Remark(sentence, line, term, slip[0] if slip else None, is_the_fix)


def comma_in(steps: Steps) -> Iterator[Remark]:
    """For a result of the wrong kind, since a decimal comma makes two values of one."""
    for step in steps.all():
        if words := typing_slips.comma_in(step.line.code):
            yield Remark(f"In {place(step.line, steps)}, {words}", step.line)


def stuck_in(steps: Steps) -> Iterator[Remark]:
    """For a loop that never ended."""
    for line in dict.fromkeys(step.line for step in steps.all()):
        if isinstance(loop := line.statement, ast.While):
            inside = [node for each in loop.body for node in ast.walk(each)]
            touched = {n.id for n in inside if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
            tests = [step for step in steps.all() if step.line is line]
            numbers = {ast.unparse(n) for n, value in tests[0].values.items() if is_number(value)}
            for node in inside:  # A call may change whatever it is given, except a number.
                if isinstance(node, ast.Call | ast.Subscript):
                    touched |= names_in(node) - numbers
            names = names_in(loop.test)
            if names and not names & touched:
                listed = " or ".join(f"`{name}`" for name in sorted(names))
                words = f"Nothing in the loop at {place(line, steps)} changes {listed}."
                yield Remark(words, line, line.typed)
            for each in loop.body:
                turns = [step for step in steps.all() if step.line.statement is each and step.after]
                texts = {sums_of_names(step) for step in turns[len(turns) // 2 :]}
                is_fetched = isinstance(each, ast.Assign) and names_in(each.value) & names
                if is_fetched and len(turns) > 9 and len(texts) == 1:
                    where = place(turns[0].line, steps)
                    yield Remark(f"Turn after turn, {where} gives `{texts.pop()}`.", turns[0].line)


def divided_by_zero(steps: Steps) -> Iterator[Remark]:
    """For a ZeroDivisionError: which divisor it was."""
    stopped = [step for step in steps.all() if step.result is UNFINISHED]
    for step in stopped[-1:]:
        for node in ast.walk(step.line.expression or step.line.statement):
            match node:
                case ast.BinOp(_, ast.Div() | ast.FloorDiv() | ast.Mod(), under):
                    value = value_of(under, step)
                    if isinstance(value, int | float) and value == 0 and node not in step.values:
                        name, where = ast.unparse(under), place(step.line, steps)
                        words = f"In {where}, `{name}` is 0. If you do mean to divide by it, "
                        yield Remark(
                            words + "deal with that case first, with an `if`.", step.line, name
                        )


def never_varies(calls: Sequence[Steps]) -> Iterator[Remark]:
    """An `if` that goes the same way in every case."""
    if any(each.is_cut for each in calls):
        return
    results: dict[Line, list[bool]] = {}
    for step in (step for each in calls for step in each):
        if isinstance(step.line.statement, ast.If) and step.result is not UNFINISHED:
            results.setdefault(step.line, []).append(step.result)
    for line, found in results.items():
        if len(found) >= 5 and len(set(found)) == 1:
            words = (
                f"In line {line.number}, `{line.typed}` was {found[0]} every time it was tested."
            )
            yield Remark(words, line, line.typed)


def fell_off(steps: Steps) -> Iterator[Remark]:
    """For a function that gave None."""
    last = steps[-1].line
    if not (steps.is_cut or isinstance(last.statement, ast.Return) or len(steps) == 1):
        words = f"In this case, your function ended after line {last.number} with no `return`."
        yield Remark(words, last)


def unused(steps: Steps, needed: Collection[int]) -> Iterator[Remark]:
    """`needed` are the places of the parameters that a right answer uses."""
    heading = steps[0].line
    read = names_read(heading.function)
    texts = [n.value for n in ast.walk(heading.function) if isinstance(n, ast.Constant)]
    names = [name for n, name in enumerate(parameters_of(heading)) if n in needed]
    if missing := [name for name in names if name not in read]:
        words = f"Your code never uses {' or '.join(f'`{name}`' for name in missing)}."
        quoted = " In quotes, a name is only a word." * any(name in texts for name in missing)
        yield Remark(words + quoted)
    for step in steps:
        match step.line.statement:
            case ast.Assign([ast.Name(name)]) if name not in read:
                words = f"Line {step.line.number} sets `{name}`, but nothing ever uses it."
                yield Remark(words, step.line, name)


def replaced(steps: Steps) -> Iterator[Remark]:
    """A parameter that gets a new value and is then used twice, perhaps once for its old one."""
    heading = steps[0].line
    names = [node for node in ast.walk(heading.function) if isinstance(node, ast.Name)]
    for step in steps:
        match step.line.statement:
            case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
                last = step.line.statement.end_lineno or step.line.number
                reads = [n for n in names if n.id == name and isinstance(n.ctx, ast.Load)]
                is_used_twice = sum(node.lineno > last for node in reads) > 1
                if name in parameters_of(heading) and is_used_twice and not loops_round(step.line):
                    yield Remark(
                        f"Line {step.line.number} replaces `{name}`, so the lines after it get "
                        f"the new value. If one of them needs the `{name}` that you were given, "
                        "give the new value another name.",
                        step.line,
                        name,
                    )


def only_when(failed: Sequence[Steps], passed: Sequence[Steps]) -> Iterator[Remark]:
    """What happened in every case that failed, and in none that passed."""
    if not passed or any(not each or each.is_cut for each in [*failed, *passed]):
        return
    is_whole = not any(s.inner.is_cut for each in passed for s in each.all())

    def telling(facts: Any) -> list[Any]:
        common = set.intersection(*(set(facts(each)) for each in failed))
        common -= {fact for each in passed for fact in facts(each)}
        return [fact for fact in facts(failed[0]) if fact in common]

    for line, node in telling(ties) if is_whole else []:
        words = f"Yours goes wrong only when two things that `{ast.unparse(node)}` compares are"
        yield Remark(
            f"{words} exactly equal, in {place(line, failed[0])}. What should happen then?",
            line,
            ast.unparse(node),
        )
    lines = telling(lambda steps: [step.line for step in steps if is_a_choice(step.line)])
    for line in lines[:1] if len(failed) > 1 and len(passed) > 2 else []:
        words = (
            f"Line {line.number} runs in every case that goes wrong, and in none that goes right."
        )
        yield Remark(f"{words} Look at it, and at the tests that lead to it.", line, line.code)


def is_a_choice(line: Line) -> bool:
    """Does a test decide whether this statement runs?"""
    return not hasattr(line.statement, "body") and not loops_round(line)


def left_early(steps: Steps) -> Iterator[Remark]:
    """For a function that should have gathered several things."""
    last = steps[-1].line
    if isinstance(last.statement, ast.Return) and loops_round(last):
        words = f"In line {last.number}, `return` ends the loop as well as the function."
        yield Remark(
            f"{words} Gather all the items first, and return them after the loop.", last, "return"
        )


def ties(steps: Steps) -> list[tuple[Line, ast.Compare]]:
    """The comparisons in which `<` and `<=` would have differed."""
    found = []
    for step in steps.all():
        for node in step.values:
            if isinstance(node, ast.Compare):
                sides = [value_of(side, step) for side in (node.left, *node.comparators)]
                for sign, one, other in zip(node.ops, sides, sides[1:], strict=False):
                    is_order = isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                    if is_order and isinstance(one, Real) and isinstance(other, Real):
                        found += [(step.line, node)] * bool(one == other)
    return found
