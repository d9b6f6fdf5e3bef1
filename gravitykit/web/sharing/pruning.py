"""Cutting a program down to its game: the last `play` or `loop`, and all that leads to it.

A notebook is full of checks, graphs and earlier games. They would slow the page down, ask for
files that the game never opens, and hand out the student's answers. In doubt, code is kept.
"""

import ast
import builtins

from gravitykit.course.names import DEFINITIONS, names_in
from gravitykit.web.sharing.names import (
    walk,
)
from gravitykit.web.sharing.program import GAMES, Program
from gravitykit.web.sharing.reading import ShareError

PROVIDED = {*vars(builtins), "display"}


class WithoutShow(ast.NodeTransformer):
    """Puts `pass` for each statement that is for show. Functions are left as they are."""

    def __init__(self, program: Program, *, keep_games: bool) -> None:
        self.program, self.keep_games = program, keep_games

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, (*DEFINITIONS, ast.expr)):
            return node
        is_game = self.keep_games and self.program.uses(node, GAMES)
        if self.program.is_for_show(node) and not is_game:
            return ast.Pass()
        return self.generic_visit(node)


def prune(statements: list[ast.stmt], file: str) -> list[ast.stmt]:
    """The statements that the last game needs. `file` names them in messages."""
    program = Program(statements)
    games = [
        statement
        for statement in statements
        if not isinstance(statement, DEFINITIONS) and program.uses(statement, GAMES)
    ]
    if not games:
        raise ShareError(
            f"{file} has no game in it. Import play or loop from gravitykit, call it, and save."
        )
    for_the_game = []
    for statement in statements:
        tidy = WithoutShow(program, keep_games=statement is games[-1]).visit(statement)
        for_the_game += [tidy] if isinstance(tidy, ast.stmt) else []
    return leading_to(games[-1], Program(for_the_game), file)


def leading_to(game: ast.stmt, program: Program, file: str) -> list[ast.stmt]:
    """Walk back from the game, keeping each statement that makes or changes something needed."""
    names = {statement: names_in(statement) for statement in program.statements}
    changes = {statement: program.changes(statement) for statement in program.statements}
    always: set[str] = set()  # Functions read these, so any value that they ever have may count.
    while True:
        kept, needed = list[ast.stmt](), set[str]()
        for statement in reversed(program.statements):
            matters = (names[statement].defines | changes[statement]) & (needed | always)
            if statement is game or matters or is_always_kept(statement):
                kept.insert(0, statement)
                needed = needed_before(statement, needed)
        read_later = {name for statement in kept for name in names[statement].reads_later}
        if read_later <= always:
            break
        always |= read_later

    bound = {name for statement in kept for name in names[statement].defines}
    unknown = {name for name in (needed | always) - bound - PROVIDED if name[:2] != "__"}
    if unknown and "*" not in program.imports:
        raise ShareError(
            f"The game uses {min(unknown)}, but nothing in {file} makes it. "
            "Is it misspelt, or from a cell that you have deleted or not saved yet?"
        )
    return kept


def needed_before(statement: ast.stmt, after: set[str]) -> set[str]:
    """The names that must have values before a statement, if these must have them after it."""
    if not isinstance(statement, ast.If):
        return after - replaced_by(statement) | names_in(statement).reads
    before = names_in(ast.Expr(statement.test)).reads
    for branch in statement.body, statement.orelse:
        needed = after
        for inner in reversed(branch):
            needed = needed_before(inner, needed)
        before |= needed
    return before


def replaced_by(statement: ast.stmt) -> set[str]:
    """The names whose earlier values a statement is sure to make useless."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    parts = walk(statement.targets if isinstance(statement, ast.Assign) else [])
    return {part.id for part in parts if isinstance(part, ast.Name) and type(part.ctx) is ast.Store}


def is_always_kept(statement: ast.stmt) -> bool:
    """Imports that do not say which names they bring."""
    match statement:
        case ast.ImportFrom("__future__") | ast.ImportFrom(names=[ast.alias("*")]):
            return True
    return False


def blank_name(statements: list[ast.stmt]) -> bool:
    """Empty the student's `NAME`, wherever it is set. Return whether there was one."""
    found = False
    for node in walk(statements):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == "NAME" for target in targets):
                node.value, found = ast.Constant(""), True
    return found
