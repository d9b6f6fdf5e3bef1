"""Writing out recorded steps as a teacher would in the margin: the numbers, each term, the result.

A row is plain data: its `depth` in helpers, the line's `number` and `code`, and the `sums` for it.
One with no number says what is left out.
"""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from gravitykit.course.checking.recording.recorder import UNFINISHED, Step, Steps
from gravitykit.course.checking.recording.rewriting import COMPREHENSIONS, OPENED, Line, changed
from gravitykit.course.checking.values import brief

Row = dict[str, Any]
Helpers = Callable[[Line], bool]  # given a helper's first line

SHORT, FULL = 8, 80  # rows
WIDEST_PART = 32  # characters. A longer value is left as its name inside a sum
WIDEST = 110  # characters of a value or a line of code
CHAINS = [(ast.Add, ast.Sub), (ast.Mult, ast.Div)]


def text_of(value: Any) -> str:
    """A value as a student would type it, or "" if it is not the kind that is typed."""
    text = "" if callable(value) or value is UNFINISHED else brief(value)
    return "" if text.startswith("<") else cut(text)


def cut(text: str) -> str:
    return text if len(text) <= WIDEST else text[:WIDEST] + "..."


def written(node: ast.expr, step: Step, is_filled: Callable[[ast.AST], bool]) -> str:
    """An expression with values in place of some of its parts."""

    def fill(part: Any, needs_brackets: bool) -> Any:
        if isinstance(part, list):
            return [fill(each, needs_brackets) for each in part]
        if not isinstance(part, ast.expr | ast.keyword):
            return part
        text = text_of(step.values[part]) if part in step.values and is_filled(part) else ""
        if text and len(text) <= WIDEST_PART and not text.endswith("...)"):
            return ast.Name(f"({text})" if needs_brackets and text[0] == "-" else text)
        if not isinstance(part, OPENED):
            return part
        in_sum = isinstance(part, ast.BinOp | ast.UnaryOp)
        is_power = isinstance(getattr(part, "op", None), ast.Pow)
        parts = {
            name: fill(inner, in_sum and (name != "left" or is_power or needs_brackets))
            for name, inner in ast.iter_fields(part)
        }
        if isinstance(getattr(part, "op", None), ast.BitXor | ast.BitAnd | ast.BitOr):
            for side in ("left", "right"):  # These come last, which nobody expects.
                if isinstance(parts[side], ast.BinOp):
                    parts[side] = ast.Name(f"({ast.unparse(parts[side])})")
        return changed(part, **parts)

    return ast.unparse(fill(node, False))


def terms(node: ast.AST, step: Step) -> list[ast.AST]:
    """What the last operation works on: all the terms of a sum, say, or a call's arguments."""
    found = []
    for part in ast.iter_child_nodes(node):
        operations = [getattr(each, "op", None) for each in (node, part)]
        in_chain = isinstance(part, ast.BinOp) and part is getattr(node, "left", None)
        in_chain &= any(all(isinstance(each, chain) for each in operations) for chain in CHAINS)
        is_opened = in_chain or not text_of(step.values.get(part, UNFINISHED))
        found += terms(part, step) if is_opened else [part]
    return found


def is_looked_up(node: ast.AST) -> bool:
    return isinstance(node, ast.Name | ast.Attribute | ast.Subscript)


def sum_for(node: ast.expr, step: Step, result: Any) -> list[str]:
    """The stages from an expression to its result, without any that add nothing."""
    inner = set(terms(node, step))
    stages = [
        written(node, step, lambda part: is_looked_up(part) and part is not node),
        written(node, step, lambda part: part in inner or is_looked_up(part) and part is not node),
    ]
    seen = {bare_of(ast.unparse(node))}
    last = text_of(result)
    shown = []
    for stage in stages:
        if bare_of(stage) not in seen | {bare_of(last)}:
            shown.append(stage)
            seen.add(bare_of(stage))
    return [*shown, last] if last else shown


def bare_of(text: str) -> str:
    return text.replace("(", "").replace(")", "")


def sums_of_names(step: Step) -> str:
    """What the names that a line may have changed now hold."""
    texts = {name: text_of(value) for name, value in step.after.items()}
    return ", ".join(f"{name} = {text}" for name, text in texts.items() if text)


def sums_of(step: Step) -> list[str]:
    """What to write beside one step."""
    statement, node = step.line.statement, step.line.expression
    now = sums_of_names(step)
    if node is None:
        return [now] if now else []
    if step.result is UNFINISHED:
        return [" = ".join(stages) for stages in [sum_for(node, step, UNFINISHED)] if stages]
    match statement:
        case ast.Return(ast.Tuple(parts)) | ast.Assign([ast.Tuple()], ast.Tuple(parts)):
            chains = [sum_for(part, step, value_of(part, step)) for part in parts]
            if any(len(chain) > 1 for chain in chains):
                return [joined(chain) for chain in chains if chain]
        case ast.Assign([ast.Name(name)]):
            stages = sum_for(node, step, step.result)
            is_plain = [*map(bare_of, stages)] in ([], [bare_of(ast.unparse(node))])
            return [] if is_plain else [f"{name} = {joined(stages)}"]
        case ast.Expr(ast.Call()) if step.result is None:
            is_changed = any(map(is_container, step.after.values()))
            return [now] if is_changed else sum_for(node, step, UNFINISHED)[-1:]
    stages = sum_for(node, step, step.result)
    if step.line.is_test and is_container(items := value_of(node, step)):
        stages.insert(-1, text_of(items))
    if now and not isinstance(statement, ast.Expr):
        return [f"{joined(stages)}, so {now}" if len(stages) > 1 else now]
    return [joined(stages)] if stages and stages != [ast.unparse(node)] else []


def value_of(node: ast.expr, step: Step) -> Any:
    return node.value if isinstance(node, ast.Constant) else step.values.get(node, UNFINISHED)


def is_container(value: Any) -> bool:
    return isinstance(value, list | set | dict)


def joined(stages: Sequence[str]) -> str:
    """An equals sign among `==` and `<` would mislead."""
    return (" → " if stages[-1] in ("True", "False") else " = ").join(stages)


def rows_of(steps: Steps, helpers: Helpers, depth: int = 0) -> list[tuple[Row, Step | None]]:
    """A row for each step, and for those of the chosen helpers and of any that never returned."""
    rows: list[tuple[Row, Step | None]] = []
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        line = step.line
        if isinstance(line.statement, ast.For) and line.expression and following:
            if following.line.statement is line.statement:
                continue  # Its turns say more.
            sums = ["there is nothing to go through"]
        else:
            sums = sums_of(step)
        if step.result is UNFINISHED and not step.inner.is_cut and not ends_inside(step):
            sums = [*sums, "it stopped here"]
        elif line.names and line.expression and not (step.after or step.result is UNFINISHED):
            sums = [" = ".join(sum_for(line.expression, step, step.result)), "it stopped here"]
        row = {
            "depth": depth,
            "number": line.number,
            "code": cut(line.code),
            "sums": [*filter(None, sums)],
        }
        rows.append((row, step))
        is_stuck = ends_inside(step) or (step.result is UNFINISHED and step.inner.is_cut)
        if step.inner and (is_stuck or is_comprehension(step) or helpers(step.inner[0].line)):
            rows += rows_of(step.inner, helpers, depth + 1)
    return rows + [(gap("and so on", depth), None)] * steps.is_cut


def ends_inside(step: Step) -> bool:
    return step.result is UNFINISHED and any(s.result is UNFINISHED for s in step.inner)


def is_comprehension(step: Step) -> bool:
    return isinstance(step.inner[0].line.statement, COMPREHENSIONS)


def gap(words: str, depth: int = 0) -> Row:
    return {"depth": depth, "number": None, "code": f"... {words}", "sums": []}


def shortened(rows: list[tuple[Row, Step | None]], most: int) -> list[Row]:
    """The start and the end. Where it can, it leaves out whole turns of a loop."""
    if len(rows) <= most:
        return [row for row, _ in rows]
    head = most * 3 // 5
    tail = len(rows) - (most - head) if rows[-1][1] else len(rows)
    turns = [n for n, (_, step) in enumerate(rows) if step and is_turn(step)]
    head = max((n for n in turns[1:] if head // 2 < n <= head + 1), default=head)
    tail = min((n for n in turns if n >= tail - 1), default=tail) if rows[-1][1] else tail
    if tail - head < 3:
        return [row for row, _ in rows]
    words = "and so on"
    if tail < len(rows):
        left_out = [n for n in turns if head <= n < tail]
        lines = {rows[n][0]["number"] for n in left_out}
        words = f"{tail - head} more lines ran"
        if head in turns and tail in turns and len(lines) == 1:
            words = f"{len(left_out)} more turn{'s' * (len(left_out) > 1)} of the loop"
    return [*(row for row, _ in rows[:head]), gap(words), *(row for row, _ in rows[tail:])]


def is_turn(step: Step) -> bool:
    loop = step.line.statement
    return isinstance(loop, ast.While) or (isinstance(loop, ast.For) and not step.line.expression)


def margin(steps: Steps, *, with_heading: bool) -> tuple[list[Row], list[Row]]:
    """The rows that are shown at once, and those that can be unfolded if there are more."""
    first = 0 if with_heading else 1
    full = shortened(rows_of(steps, lambda helper: True)[first:], FULL)
    # A helper from another cell has usually passed a check of its own.
    rows = rows_of(steps, lambda helper: helper.cell == steps[0].line.cell)[first:]
    if len(rows) > 2 * SHORT:
        rows = rows_of(steps, lambda helper: False)[first:]
    short = shortened(rows, SHORT)
    return short, full if full != short else []
