"""What a game imports: the student's own modules, and packages that the page must have."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gravitykit.course.keeping.engine_file import migrated
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.inside.stand_ins import JUPYTER, ONLY_THESE
from gravitykit.web.sharing.reading import ShareError, read_script, without_comments

# Parts of the standard library that a browser's Python leaves out, or cannot run.
NO_BROWSER = {
    *("curses", "dbm", "fcntl", "msvcrt", "multiprocessing", "termios", "tkinter", "turtle"),
    *("socket", "subprocess", "threading", "winreg", "winsound"),
}
NOT_IN_A_PAGE = ("gravitykit.grading.", "gravitykit.school.", "gravitykit.web.")
FOR_DRAWING = {"numpy": "numpy", "PIL": "pillow"}  # Every page has these.


def imports_in(source: str, package: str = "") -> Iterator[tuple[str, str]]:
    """Each module that some code imports, and a name that it takes from there, if any.

    `package` is where a relative import starts.
    """
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [start, node.module]))
            yield from ((module, alias.name) for alias in node.names)


def own_modules(folder: Path, code: str) -> dict[str, str]:
    """The code of the student's own modules that some code leads to, by file."""
    found: dict[str, str] = {}
    waiting = list(imports_in(code))
    for module, name in waiting:
        parts = [*module.split("."), *filter(None, [name])]
        stems = ["/".join(parts[: length + 1]) for length in range(len(parts))]
        for file in [stem + ending for stem in stems for ending in ("/__init__.py", ".py")]:
            if file not in found and parts[0] != "gravitykit" and (folder / file).is_file():
                found[file] = without_comments(migrated(read_script(folder / file)))
                waiting += imports_in(found[file], package=".".join(file.split("/")[:-1]))
    return found


def packages_for(sources: list[str], own: Iterable[str], pyodide: Pyodide) -> list[str]:
    """The Pyodide packages to load, or a ShareError for something that no page can have."""
    modules = {module for source in sources for module, _ in imports_in(source)}
    for module in sorted(modules - {*JUPYTER}):
        if module.partition(".")[0] in JUPYTER:
            raise ShareError(f"The game imports {module}, which needs a notebook. {ONLY_THESE}")
        if f"{module}.".startswith(NOT_IN_A_PAGE):
            advice = "Import what you need from gravitykit itself."
            raise ShareError(f"The game imports {module}, which a page does not hold. {advice}")

    wanted = {module.partition(".")[0] for module in modules}
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    if any(isinstance(node, ast.Attribute) and node.attr == "plot" for node in nodes):
        wanted.add("matplotlib")  # The library's own graphs import it.
    wanted -= {"", "gravitykit", *JUPYTER, *(Path(file).with_suffix("").parts[0] for file in own)}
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
