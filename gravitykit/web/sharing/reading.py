"""Reading the Python out of a notebook or a script, and nothing else that is in it."""

import ast
import re
from pathlib import Path

import gravitykit
from gravitykit.course.notebook import cells_of, read_notebook
from gravitykit.files.text import read_text
from gravitykit.safety.errors import PlainError

AROUND_PYTHON = re.compile(r"\A\s*%%(time|capture)\b.*")  # cell magics that run the cell as usual


class ShareError(PlainError, ValueError):
    """A game cannot be shared as it is. The message says what to change."""


def code_cells(path: Path) -> list[str]:
    """The source of each code cell of a notebook, as it was last saved."""
    return [cell.source for cell in cells_of(read_notebook(path)) if cell.is_code]


def notebook_statements(path: Path) -> list[ast.stmt]:
    """The statements of a notebook, from top to bottom."""
    return [
        statement
        for number, cell in enumerate(code_cells(path), 1)
        for statement in parse_cell(cell, f"Code cell {number} of {path.name}")
    ]


def parse_cell(source: str, place: str) -> list[ast.stmt]:
    """A cell's statements. Magics and shell commands become calls to `get_ipython()`."""
    from IPython.core.inputtransformer2 import TransformerManager

    transformer = TransformerManager()  # type: ignore[no-untyped-call]
    return parse(transformer.transform_cell(AROUND_PYTHON.sub("", source)), place)


def read_script(path: Path) -> list[ast.stmt]:
    """The statements of a .py file."""
    return parse(read_text(path), path.name)


def parse(source: str, place: str) -> list[ast.stmt]:
    """Statements, with one name to each import, so that an unused one can be left out."""
    try:
        tree = ast.parse(source)
        compile(tree, place, "exec")  # A `return` outside a function shows up only now.
    except (SyntaxError, ValueError) as error:
        line = (getattr(error, "text", None) or "").strip()
        raise ShareError(
            f"{place} has a mistake: {getattr(error, 'msg', error)}. Mend it, save, and share "
            f"again.\n    {line:.200}".rstrip()
        ) from None
    return [single for statement in tree.body for single in one_name_each(statement)]


def one_name_each(statement: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements. Any other statement stays as it is."""
    match statement:
        case ast.Import(names):
            return [ast.Import([name]) for name in names]
        case ast.ImportFrom("gravitykit", [ast.alias("*")]):
            names = [ast.alias(name) for name in gravitykit.__all__]  # type: ignore[attr-defined]
            return one_name_each(ast.ImportFrom("gravitykit", names, 0))
        case ast.ImportFrom(module, names, level):
            return [ast.ImportFrom(module, [name], level) for name in names]
    return [statement]
