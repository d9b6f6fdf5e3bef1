"""A student's variables, and the running of statements and tests among them.

Tests share the student's variables, as they do in a notebook. Only their tools are their own: see
`teachers_tools`. This keeps marks honest among students who tinker. The sandbox is elsewhere.
"""

import __future__

import ast
import builtins
import linecache
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import gravitykit
from gravitykit.course.checking.catalogue import plain
from gravitykit.course.checking.checker import check
from gravitykit.course.checking.given.answer import Answer, as_number
from gravitykit.course.checking.verdict import Verdict
from gravitykit.course.statements import Statement, behind, written
from gravitykit.grading.hack import Test
from gravitykit.grading.own_numbers import Guess, OwnNumbers
from gravitykit.grading.plan import Plan, Run
from gravitykit.grading.references import exercises_of
from gravitykit.grading.results import CHECKS_PATIENCE
from gravitykit.grading.stand_ins import ABSENT, Nothing, Shell, Snapshot, value_of
from gravitykit.safety.explaining import explain

# The functions below keep their own `len`, `exec` and so on, whatever a student does to builtins.
globals()["__builtins__"] = BUILTINS = dict(vars(builtins))

LONGEST_ERROR = 1000  # characters
BLANK_INPUTS = 20  # so many calls of input() get Enter; then the keyboard is at its end
FOR_SHOW = ("play", "loop", "edit", "ask", "share")


@dataclass
class Outcome:
    """How one try at one test ended."""

    earned: float = 0
    verdict: Verdict | None = None
    error: str = ""
    kind: str = ""  # the error's class
    stopped: str = ""  # one of STOPS
    cell: int | None = None  # for a later look, the student's cell that it came after
    guesses: dict[str, Guess] = field(default_factory=dict)  # the numbers that it checked, by name


class Session:
    """`may_start(step, patience)` starts the clock for each statement, or says why to skip it."""

    def __init__(self, plan: Plan, may_start: Callable[[str, float], str]) -> None:
        self.plan, self.hack, self.may_start = plan, plan.hack, may_start
        self.folder, self.nowhere = os.getcwd(), sys.stdout
        self.verdicts: list[Verdict] = []
        self.guesses: dict[str, Guess] = {}
        self.had_errors, self.inputs = False, 0
        self.left_out: dict[tuple[int, int], str] = {}  # the student's statements, and why
        stand_ins = {name: Nothing() for name in FOR_SHOW}
        vars(gravitykit).update(stand_ins, check=self.check, keep=self.check)
        vars(builtins).update(input=self.input, display=Nothing(), exit=sys.exit, quit=sys.exit)
        self.imported: dict[str, Any] = {"__builtins__": builtins}
        for each in self.hack.imports:
            with suppress(Exception):  # The test that needs it will say so.
                exec(each.source, self.imported)
        shipped, self.for_hidden_cases = exercises_of(self.hack, self.imported)
        self.own_numbers = OwnNumbers(plan)
        self.is_teachers_turn = False
        self.snapshot = Snapshot([*shipped, *self.for_hidden_cases.values()])
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget every variable, as restarting a kernel does."""
        self.restore()
        sys.modules["__main__"] = ModuleType("__main__")
        self.variables = vars(sys.modules["__main__"])
        self.shell = Shell(self.variables)
        self.variables.update(self.imported, get_ipython=lambda: self.shell)
        self.own_numbers.put_back(self.variables)
        self.functions: dict[str, Any] = {}  # each answer, when it was last a function

    def restore(self) -> None:
        self.snapshot.restore()
        os.chdir(self.folder)

    def check(self, function: Any, exercise: Any = None, **keywords: Any) -> Verdict:
        """`check`, remembering its verdict for the student's page."""
        # The teacher's name for a function picks the exercise: its own may be anything.
        names = [name for name in self.hack.wanted if self.variables.get(name, ABSENT) is function]
        keywords.pop("stage", None)  # which `keep` takes
        exercise = exercise or next(iter(names), None)
        # A check that the student's code makes must not tell it the right answer to a hidden case.
        is_teachers, self.is_teachers_turn = self.is_teachers_turn, False
        if is_teachers and "cases" in keywords and isinstance(exercise, str):
            exercise = self.for_hidden_cases.get(plain(exercise), exercise)
        if is_teachers and isinstance(exercise, Answer):
            self.guesses[exercise.name] = Guess(exercise, as_number(function))
        try:
            self.verdicts.append(check(function, exercise, **keywords))
        finally:
            self.is_teachers_turn = is_teachers
        return self.verdicts[-1]

    def input(self, prompt: object = "") -> str:
        self.inputs += 1
        if self.inputs > BLANK_INPUTS:
            raise EOFError("Nobody is there to type while work is graded.")
        return ""

    def _begin(self, step: str) -> str:
        sys.stdout = sys.stderr = self.nowhere
        self.verdicts, self.guesses, self.inputs = [], {}, 0
        return self.may_start(step, 1)

    def run(self, run: Run, *, forgiving: bool = False) -> None:
        """Run statements until one fails. Whatever it raises, even SystemExit, stops only those."""
        for each in run.statements:
            if self.hack.is_idle(each):
                continue
            whose = "cell" if run.is_students else "the teacher's cell"
            if stop := self._begin(f"{whose} {each.cell + 1}, line {each.line}"):
                self.left_out |= {(each.cell, each.line): stop} if run.is_students else {}
            try:
                if not stop:
                    self._execute(each, run.is_students, forgiving)
            except BaseException:
                stop = "error"
            self.own_numbers.put_back(self.variables)
            for name in self.hack.wanted:
                if callable(self.variables.get(name)):
                    self.functions[name] = self.variables[name]
            if stop:
                self.had_errors = True
                return

    def _execute(self, statement: Statement, is_students: bool, forgiving: bool) -> None:
        name = f"<cell {statement.cell + 1}>" if is_students else "<given>"
        if is_students:  # so that an error can quote their line
            lines = self.plan.cells[statement.cell].source.splitlines(keepends=True)
            linecache.cache[name] = (0, None, lines, name)
        # Since Python 3.14 an annotation may name what is not there, and theirs may be newer.
        flags = __future__.annotations.compiler_flag if forgiving else 0
        source = "\n" * (statement.line - 1) + statement.source
        value = value_of(source, name, self.variables, flags)
        ends_cell = is_students and statement is self.plan.by_cell[statement.cell][-1]
        if ends_cell and not source.rstrip().endswith(";"):
            self.shell.show(value, self.plan.cells[statement.cell].ran)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Let the teacher's notebook run in the middle of the student's, and leave no names."""
        before = dict(self.variables)
        for name in written([each for each in self.hack.solved if each.is_definition]):
            if name in self.functions:  # After `f = f(3)` or `del f`, it is still the answer.
                self.variables[name] = self.functions[name]
        yield
        self.variables.clear()
        self.variables.update(before)

    def test(self, test: Test, step: str) -> Outcome:
        """Try one test on the variables as they are."""
        if stop := self._begin(step):
            return Outcome(stopped=stop)
        outcome, self.is_teachers_turn = Outcome(), True
        try:
            self.restore()
            with self.teachers_tools(test):
                outcome.earned = self._earned(test, step)
        except BaseException as error:
            self.restore()
            outcome.error, outcome.kind = describe(error), type(error).__name__
        self.is_teachers_turn, outcome.guesses = False, self.guesses
        self.own_numbers.put_back(self.variables)
        failed = [verdict for verdict in self.verdicts if not verdict.passed]
        shown = failed[-1:] if failed and not outcome.earned else self.verdicts[:1]
        outcome.verdict = shown[0] if shown else None
        return outcome

    @contextmanager
    def teachers_tools(self, test: Test) -> Iterator[None]:
        """Give a test's imports, helper functions and built-ins the teacher's meaning for a while.

        A name that the student's answer itself uses is left as they have it.
        """
        helpers = [each for each in self.hack.given if each.is_definition and each.cell < test.cell]
        helpers = behind(test.reads, helpers)
        names = test.reads - self.plan.answer_uses()
        redefined = names & written(helpers) & written(self.plan.own) - self.hack.answers
        names &= self.imported.keys() | BUILTINS.keys()
        names -= written(self.hack.given + self.hack.solved + self.hack.testing)
        theirs = {name: self.variables.pop(name, ABSENT) for name in names | redefined}
        try:
            self.variables.update({name: self.imported[name] for name in names & {*self.imported}})
            for each in helpers:
                if each.binds & redefined:
                    exec(each.source, self.variables)
            yield
        finally:
            self.variables.update({n: value for n, value in theirs.items() if value is not ABSENT})

    def _earned(self, test: Test, step: str) -> float:
        """An error or a failed `check` earns nothing. As in nbgrader, a last number is a score."""
        value = None
        for each in test.statements:
            if each.error:
                raise SyntaxError(each.error)
            self.may_start(step, CHECKS_PATIENCE if each.is_check else 1)
            for node in each.tree.body:
                value = self._value_of(node)
                if isinstance(value, Verdict) and not value.passed:
                    return 0
        if test.statements and not test.statements[-1].source.rstrip().endswith(";"):
            with suppress(ValueError):
                if 0 <= (score := float(repr(value))) <= test.points:
                    return score
        return test.points

    def _value_of(self, node: ast.stmt) -> Any:
        if isinstance(node, ast.Expr):
            return eval(compile(ast.Expression(node.value), "<test>", "eval"), self.variables)
        try:
            exec(compile(ast.Module([node], []), "<test>", "exec", optimize=0), self.variables)
        except AssertionError as error:
            raise AssertionError(str(error) or ast.unparse(node)) from None
        return None


def describe(error: BaseException) -> str:
    """An error in a few lines, even one whose own `__str__` is broken."""
    try:
        text = str(error) if isinstance(error, AssertionError) else explain(error)
        return text[:LONGEST_ERROR]
    except Exception:
        return type(error).__name__
