"""Cutting each exercise's answer out of a solved lesson."""

import ast
import io
import tokenize
from collections.abc import Iterator
from typing import NamedTuple

from gravitykit.course.markers import solution_lines
from gravitykit.course.statements import Statement, split

NOT_CODE = {tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER}


class Answer(NamedTuple):
    """The code of one exercise, without its comments."""

    before: list[str]  # the lines that a student is given, such as the `def`
    lines: list[str]  # those that they write. One that is wrapped over several counts as one
    after: list[str]
    check: str  # the lesson's own line that judges it

    def code(self, lines: list[str]) -> str:
        """The whole of it, with these lines in place of the answer's."""
        return "\n".join([*self.before, *lines, *self.after])


def answers_in(cells: list[str], checks: dict[str, str]) -> dict[str, Answer]:
    """The answer to each of `checks`, by its name, given the solved cells of code."""
    found = {}
    for source in cells:
        marked, statements = solution_lines(source), split(source)
        solved = [each for each in statements if marked & set(each.rows) and not each.error]
        for number, each in enumerate(solved):
            # A number that is worked out may need the lines above it. A function stands alone.
            parts = [each] if each.is_definition else solved[: number + 1]
            for name in each.binds & checks.keys():
                # With `given`, a bare number is right only for the teacher, so it makes no puzzle.
                is_worked = each.is_definition or each.reads or ".answer(" not in checks[name]
                found[name] = cut(parts if is_worked else [], marked, checks[name])
    return found


def checks_in(cells: list[str]) -> dict[str, str]:
    """For each name that is checked, the first call that does it.

    >>> checks_in(["x = 1", "if ready(f):\\n    display(check(f, 'g'))", "keep(f)"])
    {'f': "check(f, 'g')"}
    """
    found: dict[str, str] = {}
    for statement in (each for source in cells for each in split(source)):
        for node in ast.walk(statement.tree):
            match node:
                case ast.Call(ast.Name("check" | "keep"), [ast.Name(name), *_]):
                    found.setdefault(name, ast.unparse(node))
    return found


def cut(statements: list[Statement], marked: set[int], check: str) -> Answer:
    """`marked` has the numbers of the cell's lines that are between the markers."""
    answer = Answer([], [], [], check)
    for each in statements:
        for row, line in logical_lines(each.source):
            row += each.line - 1
            is_after = row > max(marked & set(each.rows))
            is_before = row not in marked and not answer.lines
            (answer.before if is_before else answer.after if is_after else answer.lines).append(
                line
            )
    return answer


def logical_lines(code: str) -> Iterator[tuple[int, str]]:
    """Each line with code in it, and its number from 1. Brackets may hold one open for several.

    >>> list(logical_lines("if x:  # why\\n\\n    y = (1,\\n         2)"))
    [(1, 'if x:'), (3, '    y = (1,\\n         2)')]
    """
    rows, words = code.split("\n"), list[tokenize.TokenInfo]()
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.NEWLINE and words:
            first, (last, end) = words[0].start[0], words[-1].end
            yield first, "\n".join([*rows[first - 1 : last - 1], rows[last - 1][:end]])
            words = []
        elif token.type not in NOT_CODE:
            words.append(token)
