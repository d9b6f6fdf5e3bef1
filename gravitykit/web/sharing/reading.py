"""Reading a student's code, and taking their comments and their name out of it."""

import ast
import io
import tokenize
from pathlib import Path

from gravitykit.course.names import first_line
from gravitykit.files.text import read_text
from gravitykit.safety.errors import PlainError


class ShareError(PlainError, ValueError):
    """A game cannot be shared as it is. The message says what to change."""


def read_script(path: Path) -> str:
    """The code in a .py file, which is valid Python."""
    source = read_text(path)
    try:
        compile(source, path.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line = (getattr(error, "text", None) or "").strip()
        raise mistake_in(path.name, getattr(error, "msg", str(error)), line) from None
    return source


def mistake_in(place: str, reason: str, line: str) -> ShareError:
    advice = "Mend it, save, and share again."
    return ShareError(f"{place} has a mistake: {reason}. {advice}\n    {line:.200}".rstrip())


def source_of(statement: ast.stmt, source: str) -> str:
    r"""One statement as code that runs alone. Its lines stay as typed, so it compiles the same.

    >>> code = "a = 1; b = [2,\n 3]"
    >>> source_of(ast.parse(code).body[1], code)
    'if True:\n       b = [2,\n 3]'
    """
    lines = source.encode().split(b"\n")[first_line(statement) - 1 : statement.end_lineno]
    lines[-1] = lines[-1][: statement.end_col_offset]
    margin, lines[0] = lines[0][: statement.col_offset], lines[0][statement.col_offset :]
    indent = margin if margin.isspace() else b" " * len(margin)
    return (b"if True:\n" * bool(indent) + indent + b"\n".join(lines)).decode()


def without_comments(source: str) -> str:
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row = token.start[0] - 1
            lines[row] = lines[row].removesuffix(token.string).rstrip()
    return "\n".join(lines)


def without_name(source: str) -> str:
    """The code with the student's `NAME` empty, wherever it is set.

    >>> without_name('NAME: str = "Zoë"; k = 1')
    'NAME: str = ""; k = 1'
    """
    values = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == "NAME" for target in targets):
                values.append(node.value)
    lines = source.encode().split(b"\n")  # A syntax tree counts columns in bytes.
    for value in sorted(values, key=lambda it: (it.lineno, it.col_offset), reverse=True):
        first, last = value.lineno - 1, (value.end_lineno or 0) - 1
        before, after = lines[first][: value.col_offset], lines[last][value.end_col_offset :]
        lines[first : last + 1] = [before + b'""' + after]
    return b"\n".join(lines).decode()
