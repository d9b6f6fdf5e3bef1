"""Code cut into top-level statements, so that an error in one costs no other."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from gravitykit.course.names import DEFINITIONS, Names, names_in

LONGEST_JOIN = 100  # pieces tried together, to close a bracket or string in a cell with an error
TRANSPARENT_MAGIC = re.compile(r"\A\s*%%(time|timeit|capture|prun)\b.*")
# All that IPython might rewrite: magics, commands, help, pasted prompts and an indented start.
EXTRAS = re.compile(r"(?m)^[^\S\n]*[%!?,;/]|=[\s\\]*[%!]|\?\s*$|>>>|\.\.\.|In \[|\A\n*[^\S\n]")
OPENING = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


@dataclass(frozen=True, eq=False)
class Statement:
    """One top-level statement, starting on `line` (from 1) of cell number `cell`."""

    cell: int
    line: int
    source: str
    tree: ast.Module
    error: str = ""  # a syntax error; the tree is then empty

    @property
    def last_line(self) -> int:
        return self.line + self.source.count("\n")

    @property
    def rows(self) -> range:
        """The numbers of its lines."""
        return range(self.line, self.last_line + 1)

    @cached_property
    def names(self) -> Names:
        return names_in(self.tree)

    @cached_property
    def binds(self) -> set[str]:
        """The global names that it sets or changes, apart from imports."""
        return self.names.binds | self.names.changes | self.names.binds_later

    @cached_property
    def reads(self) -> set[str]:
        """The global names that it or its functions look up."""
        return self.names.uses

    @property
    def reads_later(self) -> set[str]:
        """The global names that its functions look up when they are called."""
        return self.names.reads_later

    @property
    def is_import(self) -> bool:
        return self.all_are(ast.Import, ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return self.all_are(*DEFINITIONS)

    @property
    def is_stub(self) -> bool:
        """Is it a function with nothing in it but a docstring, `pass` or the handout's `raise`?"""
        match self.tree.body:
            case [ast.FunctionDef(body=body)]:
                empty = r"pass$|\.\.\.$|['\"]|raise NotImplementedError"
                return all(re.match(empty, ast.unparse(line)) for line in body)
        return False

    @property
    def is_for_show(self) -> bool:
        """Is it a check or a game for the student's own eyes, which changes no answer?"""
        showing = re.match(r"(display\(\s*)?(check|keep|play|loop|solve|save_gif)\(", self.source)
        return bool(showing) and self.all_are(ast.Expr)

    @property
    def is_check(self) -> bool:
        """Does it show the student a ✓ or a ✗?"""
        return bool({"check", "keep"} & self.reads) and not self.is_definition

    def all_are(self, *kinds: type[ast.stmt]) -> bool:
        return bool(self.tree.body) and all(isinstance(node, kinds) for node in self.tree.body)


def written(statements: list[Statement]) -> set[str]:
    """The names that are more than a stub."""
    return {name for each in statements if not each.is_stub for name in each.binds}


def behind(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    r"""The statements that set these names, or that set whatever those statements use.

    >>> [each.source for each in behind(["c"], split("a = 1\nb = 2\nc = a"))]
    ['a = 1', 'c = a']
    """
    needed, before = set(names), 0
    while len(needed) > before:
        before = len(needed)
        for each in reversed(statements):
            if each.binds & needed:
                needed |= each.reads
    return [each for each in statements if each.binds & needed]


def split(source: str, cell: int = 0) -> list[Statement]:
    r"""The statements of one cell or script, including those that are not valid Python.

    >>> [(each.source, bool(each.error)) for each in split("print('oops'\ng = 9.81")]
    [("print('oops'", True), ('g = 9.81', False)]
    """
    source = TRANSPARENT_MAGIC.sub("", source.replace("\r\n", "\n").replace("\r", "\n"))
    try:
        return parse(source, cell, 1)
    except SyntaxError:
        return list(salvage(source.split("\n"), cell))


def parse(source: str, cell: int, first_line: int) -> list[Statement]:
    """The statements of some Python, which may use IPython's extras. Raises SyntaxError."""
    try:
        tree = syntax_tree(source)
    except SyntaxError:
        if not EXTRAS.search(source):
            raise
        from IPython.core.inputtransformer2 import TransformerManager  # seconds, in a browser

        first_line += len(source) - len(source.lstrip("\n"))  # IPython drops leading blank lines
        try:
            with warnings.catch_warnings(action="ignore"):
                source = TransformerManager().transform_cell(source)  # type: ignore[no-untyped-call]
        except (RuntimeError, IndexError, ValueError) as error:
            raise SyntaxError(str(error)) from None
        tree = syntax_tree(source)
    groups: list[tuple[int, list[ast.stmt]]] = []
    for node in tree.body:
        if groups and node.lineno == groups[-1][1][-1].end_lineno:  # a = 1; b = 2
            groups[-1][1].append(node)
        else:
            groups.append(([*getattr(node, "decorator_list", []), node][0].lineno, [node]))
    lines = source.split("\n")
    return [
        Statement(
            cell,
            first_line + start - 1,
            "\n".join(lines[start - 1 : nodes[-1].end_lineno]),
            ast.Module(nodes, []),
        )
        for start, nodes in groups
    ]


def syntax_tree(source: str) -> ast.Module:
    """`ast.parse`, with no warnings on the teacher's screen and one kind of error."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error)) from None


def salvage(lines: list[str], cell: int) -> Iterator[Statement]:
    """Cut code that has a syntax error at each unindented line, and keep what parses."""
    cuts = [0] + [n for n, line in enumerate(lines) if n and OPENING.match(line)] + [len(lines)]
    piece = 0
    while piece < len(cuts) - 1:
        start, errors = cuts[piece], list[SyntaxError]()
        for joined, end in enumerate(cuts[piece + 1 : piece + LONGEST_JOIN], start=1):
            try:
                yield from parse("\n".join(lines[start:end]), cell, start + 1)
            except SyntaxError as error:
                errors.append(error)
                if lines[start].startswith("@") or re.search("never closed|triple", error.msg):
                    continue
            else:
                piece, errors = piece + joined, []
            break
        if errors:
            wrong = start + (errors[0].lineno or 1) - 1
            if start < wrong < cuts[piece + 1] and re.match(r"else|elif|[)\]}]", lines[wrong]):
                cuts.insert(piece + 1, wrong)  # a stray line, which is no part of the one above
                continue
            source = "\n".join(lines[start : cuts[piece + 1]]).rstrip()
            message = f"line {wrong + 1}: {errors[0].msg}"
            yield Statement(cell, start + 1, source, ast.Module([], []), message)
            piece += 1
