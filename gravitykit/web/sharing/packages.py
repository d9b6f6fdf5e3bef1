"""What a game imports: the student's own modules, and packages that the page must have."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.names import full_name, imports_in, is_within, walk
from gravitykit.web.sharing.reading import ShareError, read_script

ENGINE = "my_engine.py"
# Parts of the standard library that a browser's Python leaves out, or cannot run.
NO_BROWSER = {
    *("curses", "dbm", "fcntl", "msvcrt", "multiprocessing", "termios", "tkinter", "turtle"),
    *("socket", "subprocess", "threading", "winreg", "winsound"),
}
# All that the page has of Jupyter's own packages: see inside/stand_ins.py.
STAND_INS = [
    *("ipycanvas.Canvas", "ipycanvas.Path2D", "ipycanvas.hold_canvas", "ipywidgets.Image"),
    *("IPython.display.display", "IPython.display.clear_output"),
]
NOTEBOOK_ONLY = ["ipycanvas", "ipywidgets", "IPython", "gravitykit.edit"]
FOR_DRAWING = {"numpy": "numpy", "PIL": "pillow"}  # Every page has these.


def used_names(code: list[ast.stmt]) -> set[str]:
    """The full name of each imported thing that some code uses, such as "gravitykit.play"."""
    imports = imports_in(code)
    inner = {node.value for node in walk(code) if isinstance(node, ast.Attribute)}
    names = {full_name(node, imports) for node in walk(code) if node not in inner}
    return {name for name in names if is_within(name, imports.values())}


def modules_in(node: ast.AST, package: str = "") -> Iterator[str]:
    """The modules that some code may import. `package` is where a relative import starts."""
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            yield from (alias.name for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            start = package.rsplit(".", part.level - 1)[0] if part.level else ""
            module = ".".join(filter(None, [start, part.module]))
            yield from (f"{module}.{alias.name}" for alias in part.names)


def imported_by(code: list[ast.stmt], package: str = "") -> list[str]:
    """The modules that some code may load. `mine` loads the student's engine."""
    names = [name for statement in code for name in modules_in(statement, package)]
    return names + [ENGINE.removesuffix(".py")] * ("gravitykit.mine" in used_names(code))


def own_modules(folder: Path, code: list[ast.stmt]) -> dict[str, list[ast.stmt]]:
    """The student's own modules that some code leads to, by file."""
    found: dict[str, list[ast.stmt]] = {}
    waiting = imported_by(code)
    for name in waiting:
        parts = name.split(".")
        stems = ["/".join(parts[: length + 1]) for length in range(len(parts))]
        for file in [stem + ending for stem in stems for ending in ("/__init__.py", ".py")]:
            if file not in found and parts[0] != "gravitykit" and (folder / file).is_file():
                found[file] = read_script(folder / file)
                waiting += imported_by(found[file], package=".".join(file.split("/")[:-1]))
    return found


def packages_for(code: list[ast.stmt], own: Iterable[str], pyodide: Pyodide) -> list[str]:
    """The Pyodide packages to load, or a ShareError for something that no page can have."""
    used = used_names(code)
    for name in sorted(used):
        if is_within(name, NOTEBOOK_ONLY) and not is_within(name, STAND_INS):
            advice = (
                'Save the level, and open it with Level.load("its-name.toml").'
                if name == "gravitykit.edit"
                else "Of these, a page has only Canvas, Path2D, hold_canvas, Image and display."
            )
            raise ShareError(f"The game uses {name}, which works only in a notebook. {advice}")

    wanted = {name.partition(".")[0] for part in code for name in modules_in(part)}
    wanted -= {
        "",
        "gravitykit",
        *NOTEBOOK_ONLY,
        *(Path(file).with_suffix("").parts[0] for file in own),
    }
    wanted -= sys.stdlib_module_names - NO_BROWSER
    others = {package_of(module, pyodide) for module in sorted(wanted - FOR_DRAWING.keys())}
    return sorted({*FOR_DRAWING.values(), *others})


def package_of(module: str, pyodide: Pyodide) -> str:
    """The name of the Pyodide package that provides a module."""
    for name, package in {} if module in NO_BROWSER else pyodide.lock["packages"].items():
        if module in package["imports"]:
            return str(name)
    raise ShareError(
        f"The game imports {module}, which Python in a browser does not have. "
        f"Do without it or, if {module}.py is your own, put it beside the game."
    )
