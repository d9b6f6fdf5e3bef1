"""Showing a student the library's own version of what they have just written."""

import importlib
import inspect
import pkgutil
import textwrap
from functools import cache
from typing import Any

from gravitykit.safety.errors import suggest

FOLDERS = ["safety", "files", "search", "maze", "game", "physics"]  # the last wins a tie


def show_source(thing: Any) -> None:
    """Show the code of a function or class, highlighted.

    Give the object, or the name of one in the engine, such as "move" or "Game.step".
    Where two files use one name, put the file first: "motion.move".
    """
    from IPython.display import display

    found: Any = look_up(thing) if isinstance(thing, str) else thing
    found = getattr(found, "fget", getattr(found, "func", found))  # the code behind a property
    place = found.__module__.replace(".", "/")
    heading = f"# {place}.py\n" if place.startswith("gravitykit/") else ""
    text = heading + textwrap.dedent(inspect.getsource(found)).rstrip()
    # As Markdown, the colours come from the reader's own theme.
    parts = {"text/plain": text, "text/markdown": f"```python\n{text}\n```"}
    display(parts, raw=True)  # type: ignore[no-untyped-call]


def look_up(name: str) -> Any:
    """The function, class or method of the engine that has this name."""
    known = definitions()
    if name in known:
        return known[name]
    raise ValueError(f"The library has nothing called {name!r}. {suggest(name, known)}".strip())


@cache
def definitions() -> dict[str, Any]:
    """All that the engine defines, by name and by file.name."""
    known = {}
    for folder in FOLDERS:
        package = importlib.import_module(f"gravitykit.{folder}")
        for file in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module, stem = importlib.import_module(file.name), file.name.rpartition(".")[2]
            for name, value in vars(module).items():
                if callable(value) and getattr(value, "__module__", None) == module.__name__:
                    members = dir(value) if inspect.isclass(value) else []
                    known[name] = known[f"{stem}.{name}"] = value
                    known |= {f"{name}.{each}": getattr(value, each, None) for each in members}
    return known
