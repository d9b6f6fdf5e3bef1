"""Redoing the sums of a recorded call with one expression changed.

None of the student's code is run. This follows the lines that ran, and does plain arithmetic on
the numbers that were noted. It gives up as soon as it would need anything else: a helper's answer
for other arguments, say, or a branch that was not taken.
"""

import ast
import math
import operator
from functools import cached_property
from numbers import Real
from typing import Any

from gravitykit.course.checking.recording.recorder import UNFINISHED, Step, Steps
from gravitykit.course.checking.recording.rewriting import Line
from gravitykit.course.checking.values import MOST_ITEMS, is_array
from gravitykit.game.controls import Controls
from gravitykit.physics.vector import Vec

OPERATIONS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: lambda base, power: (base * 1.0) ** power,  # Whole numbers could grow for ever.
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
IN_MATH = "sqrt sin cos tan asin acos atan atan2 hypot radians degrees floor ceil pow fabs copysign"
MATH = {name: getattr(math, name) for name in IN_MATH.split()}
BUILT_IN = {each.__name__: each for each in (abs, min, max, round, int, float)}
PURE = [*MATH.values(), *BUILT_IN.values(), Vec]
OF_A_VEC = ("dot", "length", "unit", "angle", "rotated")


class Unknown(Exception):
    """The notes do not say."""


class Turned(Unknown):
    """A test would have gone the other way."""


def is_number(value: Any) -> bool:
    """Or several, as in a Vec or an array."""
    return isinstance(value, Real | Vec) or is_array(value)


def numbers(*values: Any) -> tuple[Any, ...]:
    if not all(map(is_number, values)):
        raise Unknown
    return values


def names_in(node: ast.AST | None) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)} if node else set()


class Notes:
    """One step's values, to be looked up by how their expression is written."""

    def __init__(self, step: Step) -> None:
        self.step, line = step, step.line
        targets = getattr(line.statement, "targets", [getattr(line.statement, "target", None)])
        self.target = targets[0] if len(targets) == 1 else None
        self.uses = names_in(line.expression)
        if not is_plain_assignment(line.statement) and line.expression:
            self.uses = self.uses.union(*map(names_in, targets))

    @cached_property
    def values(self) -> dict[str, Any]:
        return {ast.dump(node): value for node, value in self.step.values.items()}


def is_plain_assignment(statement: ast.AST) -> bool:
    match statement:
        case ast.Assign([ast.Name()]):
            return True
        case ast.Assign([ast.Tuple(parts)]):
            return all(isinstance(part, ast.Name) for part in parts)
    return False


class Sums:
    """A recorded call, ready to be redone."""

    def __init__(self, steps: Steps) -> None:
        self.notes = [Notes(step) for step in steps]
        self.names: dict[str, Any] = {}
        self.changed: set[str] = set()

    def result_with(self, line: Line, expression: ast.expr) -> Any:
        """What the call would return if `line` had that expression. It may raise any error."""
        self.names, self.changed = {}, set()
        for notes in self.notes:
            step, statement = notes.step, notes.step.line.statement
            node = expression if step.line is line else step.line.expression
            is_redone = node is not None and (step.line is line or notes.uses & self.changed)
            result = self.value(node, notes) if is_redone else step.result
            if isinstance(statement, ast.Return) and result is not UNFINISHED:
                return result
            if step.result is UNFINISHED:
                raise Unknown
            if not is_redone:
                self.names |= step.after
                self.changed -= step.after.keys()
            elif step.line.is_test:
                if bool(result) != step.result:
                    raise Turned
            elif isinstance(statement, ast.AugAssign) and isinstance(notes.target, ast.Name):
                old = self.names[notes.target.id]
                self.assign(notes.target, OPERATIONS[type(statement.op)](*numbers(old, result)))
            elif is_plain_assignment(statement):
                self.assign(notes.target, result)
            else:
                raise Unknown
        return None

    def turns_with(self, line: Line, expression: ast.expr) -> bool:
        """Would any test have gone the other way, if `line` had that expression?"""
        try:
            self.result_with(line, expression)
        except Turned:
            return True
        return False

    def assign(self, target: Any, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value
            self.changed.add(target.id)
        else:
            for part, item in zip(target.elts, value, strict=True):
                self.assign(part, item)

    def value(self, node: Any, notes: Notes) -> Any:
        def of(part: ast.AST) -> Any:
            return self.value(part, notes)

        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.names and is_number(self.names[name]):
                return self.names[name]
            case ast.BinOp(left, sign, right):
                return OPERATIONS[type(sign)](*numbers(of(left), of(right)))
            case ast.UnaryOp(sign, operand):
                return OPERATIONS[type(sign)](*numbers(of(operand)))
            case ast.Tuple(parts) if len(parts) <= MOST_ITEMS:
                return tuple(map(of, parts))
            case ast.IfExp(test, yes, no):
                return of(yes if numbers(of(test))[0] else no)
            case ast.BoolOp(word, [*others, last]):
                for value in map(of, others):
                    if bool(numbers(value)[0]) == isinstance(word, ast.Or):
                        return value
                return of(last)
        if not names_in(node) & self.changed and ast.dump(node) in notes.values:
            return notes.values[ast.dump(node)]
        match node:
            case ast.Name(name):
                return self.names[name]
            case ast.Compare(left, [comparison], [right]):
                return OPERATIONS[type(comparison)](*numbers(of(left), of(right)))
            case ast.Attribute(owner, name) if isinstance(whole := of(owner), Vec | Controls):
                return getattr(whole, name)
            case ast.Subscript(owner, index) if type(row := of(owner)) in (tuple, list, Vec):
                if len(row) <= MOST_ITEMS:  # Only the start of a longer one was noted.
                    return row[numbers(of(index))[0]]
            case ast.Call(function, arguments, []):
                return self.function(function, notes)(*numbers(*map(of, arguments)))
        raise Unknown

    def function(self, node: ast.expr, notes: Notes) -> Any:
        """Only one that is known to do nothing but arithmetic."""
        noted = notes.values.get(ast.dump(node))
        if any(noted is pure for pure in PURE):
            return noted
        match node:
            case ast.Attribute(ast.Name("math"), name) if noted is None:
                return MATH[name]
            case ast.Name(name) if noted is None and name not in self.names:
                return BUILT_IN[name]
            case ast.Attribute(owner, name) if name in OF_A_VEC:
                if isinstance(arrow := self.value(owner, notes), Vec):
                    return getattr(arrow, name)
        raise Unknown
