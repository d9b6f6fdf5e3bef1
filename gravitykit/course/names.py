"""Which global names some code binds and reads, found without running it.

Python's own `symtable` answers differently from one version to the next: since 3.12 it takes a
comprehension's variable for a global. So this reads the syntax tree, by Python's rules of scope.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

Role = Literal["binds", "imports", "changes", "reads"]


class Names(NamedTuple):
    """The global names in some code. "Later" is whenever a function that it makes is called."""

    binds: set[str]  # by =, def, class, for, with and the like, as it runs
    imports: set[str]
    changes: set[str]  # plainly in place, as `xs[0] = 1` and `xs.sort()` do
    reads: set[str]
    binds_later: set[str]  # under `global`
    reads_later: set[str]

    @property
    def defines(self) -> set[str]:
        """Those that running it gives a meaning to."""
        return self.binds | self.imports

    @property
    def uses(self) -> set[str]:
        """Those that it takes from outside itself, now or later."""
        return self.reads | self.reads_later | self.binds_later


class Mention(NamedTuple):
    """One place where code names something."""

    name: str
    role: Role
    node: ast.AST


def names_in(code: ast.AST | str) -> Names:
    """The global names in a statement, or in several.

    >>> names = names_in("hud = lambda state: [TITLE + word for word in state]")
    >>> names.binds, names.reads, names.reads_later
    ({'hud'}, set(), {'TITLE'})
    """
    names = Names(set(), set(), set(), set(), set(), set())
    for mention, scope in global_mentions(ast.parse(code) if isinstance(code, str) else code):
        if not scope.is_later:
            getattr(names, mention.role).add(mention.name)
        elif mention.role in ("binds", "imports"):
            names.binds_later.add(mention.name)
        if mention.role == "reads" and (scope.is_later or scope.is_lazy):
            names.reads_later.add(mention.name)
    return names


@dataclass(eq=False)
class Scope:
    """The top level, or the inside of a function, a class or a comprehension."""

    node: ast.AST | None = None
    outer: "Scope | None" = None
    is_later: bool = False  # It is inside a function.
    is_lazy: bool = False  # It is inside a generator expression, which may run now or later.
    bound: set[str] = field(default_factory=set)
    declared_global: set[str] = field(default_factory=set)

    def inner(self, node: ast.AST, *, is_later: bool = False) -> "Scope":
        is_lazy = self.is_lazy or isinstance(node, ast.GeneratorExp)
        return Scope(node, self, self.is_later or is_later, is_lazy)

    def is_global(self, name: str) -> bool:
        """A class's own names are not seen from the scopes inside it."""
        scope = self
        while scope.outer:
            is_class = isinstance(scope.node, ast.ClassDef)
            if name in scope.declared_global and (scope is self or not is_class):
                return True
            if name in scope.bound and not is_class:
                return False
            scope = scope.outer
        return True


def global_mentions(tree: ast.AST) -> list[tuple[Mention, Scope]]:
    """Each place that names a global, with the scope that it is in."""
    found = []
    waiting: list[tuple[ast.AST, Scope]] = [(tree, Scope())]
    while waiting:  # Recursion would fail on a very long sum.
        node, scope = waiting.pop()
        if isinstance(node, ast.Global):
            scope.declared_global.update(node.names)
        for mention in mentions_at(node):
            if mention.role in ("binds", "imports") and mention.name not in scope.declared_global:
                scope.bound.add(mention.name)
            # In a class, a name is the global one until the class binds it, as in `k = k`.
            if not (isinstance(scope.node, ast.ClassDef) and mention.name in scope.bound):
                found.append((mention, scope))
        waiting += reversed(list(parts_of(node, scope)))
    return [(mention, scope) for mention, scope in found if scope.is_global(mention.name)]


def mentions_at(node: ast.AST) -> Iterator[Mention]:
    """What one node does with names, apart from what its parts do."""
    match node:
        case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
            yield Mention(name, "reads", node)
        case ast.Name(name, ast.Del()):
            yield from (Mention(name, "reads", node), Mention(name, "changes", node))
        case (
            ast.Name(name)
            | ast.arg(name)
            | ast.FunctionDef(name)
            | ast.AsyncFunctionDef(name)
            | ast.ClassDef(name)
            | ast.ExceptHandler(name=str(name))
            | ast.MatchAs(name=str(name))
            | ast.MatchStar(str(name))
            | ast.MatchMapping(rest=str(name))
        ):
            yield Mention(name, "binds", node)
        case ast.alias(name, other_name) if name != "*":
            yield Mention(other_name or name.partition(".")[0], "imports", node)
        case (
            ast.Expr(ast.Call(ast.Attribute(owner)))
            | ast.Attribute(owner, ctx=ast.Store() | ast.Del())
            | ast.Subscript(owner, ctx=ast.Store() | ast.Del())
        ):
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield Mention(owner.id, "changes", owner)


def parts_of(node: ast.AST, scope: Scope) -> Iterator[tuple[ast.AST, Scope]]:
    """The parts of a node, each with the scope that Python works it out in."""
    if generic := getattr(node, "type_params", None):  # the T of `def first[T](...)`
        scope = scope.inner(generic[0])
        scope.bound.update(each.name for each in generic)
    here: list[ast.AST | None] = []
    inside: list[ast.AST] = []
    inner = scope
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            inner, given = scope.inner(node, is_later=True), node.args
            each = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
            parameters = list(filter(None, each))
            here = [*getattr(node, "decorator_list", []), *given.defaults, *given.kw_defaults]
            here += [getattr(node, "returns", None), *(each.annotation for each in parameters)]
            inside = [*parameters, *(node.body if isinstance(node.body, list) else [node.body])]
        case ast.ClassDef():
            inner = scope.inner(node)
            here, inside = [*node.decorator_list, *node.bases, *node.keywords], [*node.body]
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            inner, first = scope.inner(node), node.generators[0]
            others = [part for part in ast.iter_child_nodes(node) if part is not first]
            here, inside = [first.iter], [first.target, *first.ifs, *others]
        case ast.NamedExpr(target, value):
            while inner.outer and isinstance(inner.node, COMPREHENSIONS):
                inner = inner.outer
            here, inside = [value], [target]
        case ast.Assign(targets, value):
            here = [value, *targets]
        case ast.AnnAssign(target, annotation, value):
            here = [annotation, value, target if value or scope.is_later else None]
        case ast.arg() | ast.ImportFrom("__future__"):
            pass
        case _:
            here = [*ast.iter_child_nodes(node)]
    yield from ((part, scope) for part in here if part)
    yield from ((part, inner) for part in inside)


def first_line(statement: ast.stmt | ast.Lambda) -> int:
    """The line that a statement starts on, which may be that of a decorator."""
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
