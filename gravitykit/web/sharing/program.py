"""What a student's statements use and change, as far as reading them can tell."""

import ast
from collections.abc import Iterable

from gravitykit.course.names import DEFINITIONS, names_in
from gravitykit.web.sharing.names import (
    full_name,
    imports_in,
    is_within,
    root_of,
    walk,
)

GAMES = ["gravitykit.play", "gravitykit.loop"]
OWN_TOOLS = ["ask", "check", "edit", "keep", "save_gif", "share", "show_source", "solve"]
TOOLS = [f"gravitykit.{name}" for name in OWN_TOOLS] + ["matplotlib", "get_ipython"]
SHOWING = ["print", "help", "display", "IPython"]
# Methods that change their object and also give a value, so that they may be in any expression.
TAKING = {"pop", "popleft", "popitem", "setdefault"}


class Program:
    """A student's statements, and what can be told about them without running them."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        self.statements = statements
        self.imports = imports_in(statements)
        self.definitions: dict[str, list[ast.AST]] = {}
        for node in walk(statements):
            if isinstance(node, DEFINITIONS):
                self.definitions.setdefault(node.name, []).append(node)
        self.globals = {name for statement in statements for name in names_in(statement).defines}
        self.made_from: dict[str, set[str]] = {}
        self.lists: set[str] = set()  # names that are only ever given a new list
        self._trace_values()

    def _trace_values(self) -> None:
        """Find what each name may be a handle on, as `pen` is in `pen = Draw(picture)`."""
        borrowed: set[str] = set()
        for node in walk(self.statements):
            match node:
                case ast.Assign(targets, source):
                    is_new = isinstance(source, ast.List | ast.ListComp)
                case ast.For(target, source) | ast.withitem(source, ast.expr() as target):
                    targets, is_new = [target], False
                case _:
                    continue
            for name in self.values_in(targets):
                self.made_from.setdefault(name, set()).update(self.values_in([source]))
                (self.lists if is_new else borrowed).add(name)
        self.lists -= borrowed

    def values_in(self, nodes: Iterable[ast.AST]) -> set[str]:
        """The names in these nodes, apart from imports and functions."""
        names = {node.id for node in walk(nodes) if isinstance(node, ast.Name)}
        return names - self.imports.keys() - self.definitions.keys()

    def reach(self, node: ast.AST) -> list[ast.AST]:
        """The parts of a node, and of each of the student's functions that it leads to."""
        parts, waiting = list(ast.walk(node)), dict(self.definitions)
        for part in parts:  # The list grows as it is read.
            parts += walk(waiting.pop(getattr(part, "id", None) or getattr(part, "attr", ""), []))
        return parts

    def uses(self, node: ast.AST, families: list[str]) -> bool:
        """Whether a node leads to any of these imported names."""
        return any(is_within(full_name(part, self.imports), families) for part in self.reach(node))

    def is_for_show(self, node: ast.AST) -> bool:
        """Whether a statement only shows, checks, saves or plays something."""
        match node:
            case ast.Expr(ast.Call(function)):
                if self._is_a_tool(function):
                    return not any(getattr(part, "attr", "") in TAKING for part in ast.walk(node))
                return self.uses(function, TOOLS + GAMES) and not self.changes(node)
        return isinstance(node, ast.Expr | ast.Assert) and not self.changes(node)

    def _is_a_tool(self, function: ast.expr) -> bool:
        root = root_of(function)
        names = full_name(function, self.imports), self.imports.get(root, root)
        return any(is_within(name, SHOWING + TOOLS + GAMES) for name in names)

    def changes(self, statement: ast.AST) -> set[str]:
        """The global names whose values a statement may change in place."""
        if isinstance(statement, ast.FunctionDef) and not statement.decorator_list:
            return set()
        if self.uses(statement, ["matplotlib"]) and not self.uses(statement, GAMES):
            return set()  # It is a graph, which only looks.
        parts = self.reach(statement)
        # Adding to a list changes the list alone, and not the things that are in it.
        appends = [part for part in parts if appended_to(part) in self.lists]
        others = [part for part in parts if part not in appends]
        changed = self._and_their_sources({n for part in others for n in self._changed_by(part)})
        changed |= set(map(appended_to, appends))
        if changed & {part.arg for part in parts if isinstance(part, ast.arg)}:
            # A function changes something that it is handed.
            changed = self._and_their_sources(changed | self.values_in([statement]))
        return changed & self.globals

    def _and_their_sources(self, names: set[str]) -> set[str]:
        while more := {name for each in names for name in self.made_from.get(each, ())} - names:
            names = names | more
        return names

    def _changed_by(self, node: ast.AST) -> set[str]:
        match node:
            case ast.Expr(ast.Call(function, arguments)):
                if self._is_a_tool(function) or getattr(function, "id", "") in self.definitions:
                    return set()
                is_method = isinstance(function, ast.Attribute)
                if is_method and root_of(function) not in self.imports:
                    return {root_of(function)}
                # `random.seed(1)` changes its module, and `random.shuffle(deck)` its argument.
                return {root_of(part) for part in [*arguments, *[function] * is_method]} - {""}
            case ast.Call(ast.Attribute(owner, method)) if method in TAKING:
                return {root_of(owner)}
            case (
                ast.Attribute(ctx=ast.Store() | ast.Del())
                | ast.Subscript(ctx=ast.Store() | ast.Del())
            ):
                return {root_of(node)}
            case ast.AugAssign(target):
                return {root_of(target)}
            case ast.Global(names):
                return set(names)
        return set()


def appended_to(node: ast.AST) -> str:
    """The name in `name.append(...)`, or "" for anything else."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"))):
            return name
    return ""
