"""Runs in the browser, as a kernel of the site starts. assets/kernel-worker.js calls it."""

import asyncio
import importlib
import os
import pkgutil
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import chdir
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

# What a lesson's first cell imports, in steps short enough for a cell to get in between.
FIRST_NEEDED = ["numpy", "ipywidgets", "anywidget", "gravitykit:play", "gravitykit:check"]
LATE = 0.03  # s


class LateImports:
    """Fetches a big package, such as matplotlib, only when something first imports it."""

    def __init__(self, installers: dict[str, Callable[[], bool]]) -> None:
        self.installers = installers

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Python asks this last, once it has not found `name` anywhere else."""
        if name not in self.installers:
            return None
        if not self.installers[name]():
            advice = "Connect to the internet, and run the cell again."
            raise ModuleNotFoundError(f"Could not download {name}. {advice}", name=name)
        importlib.invalidate_caches()
        return PathFinder.find_spec(name)


class NewFiles:
    """Finds a module that was made after Python listed its folder.

    Python lists a folder again when its date changes, which in a browser's storage it never does.
    """

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        last = name.rpartition(".")[2]
        places = (Path(folder, last + ending) for folder in path or [""] for ending in (".py", ""))
        if not any(place.exists() for place in places):
            return None
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def set_up(installers: dict[str, Callable[[], bool]], watch_stop: Callable[[bool], None]) -> None:
    """Make JupyterLite's kernel the course's own. `watch_stop` turns the Stop button on and off."""
    kernel = sys.modules["pyodide_kernel"]
    shell, publish = kernel.ipython_shell, kernel.ipython_shell.display_pub.publish
    # Or a picture that is given to `display` as bytes would go into the notebook as numbers.
    clean = kernel.jsonutil.json_clean
    shell.display_pub.publish = lambda data, *rest, **more: publish(clean(data), *rest, **more)
    shell.Completer.use_jedi = False  # 2 MB, and seconds for the first Tab
    warnings.filterwarnings("ignore", "tqdm:disabling monitor")  # It does well without its thread.
    sys.meta_path += [LateImports(installers), NewFiles()]
    # The student's folder comes last. Each look in it waits for the page, and a file of theirs
    # called random.py must not stand in for Python's own.
    sys.path.sort(key=lambda folder: folder == "")
    # The extension notes the folder that it starts in, and the student's files are not there yet.
    folder = Path(os.environ["JPY_SESSION_NAME"]).parent
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        shell.extension_manager.load_extension("gravitykit.school.kernel")
    # Only while a cell runs: watching costs time, and games stop their own endless loops.
    shell.events.register("pre_execute", lambda: watch_stop(True))
    shell.events.register("post_execute", lambda: watch_stop(False))
    import_while_idle(shell, FIRST_NEEDED)


def import_while_idle(shell: Any, names: Sequence[str], pause: float = 0.5) -> None:
    """Get ahead while the student reads, until they run a cell. `pause` is in seconds."""
    loop = asyncio.get_event_loop()
    due = loop.time() + pause

    def import_one() -> None:
        if loop.time() > due + LATE:  # The kernel is still busy starting, and a cell may be next.
            import_while_idle(shell, names)
        elif names and shell.execution_count == 1:
            pkgutil.resolve_name(names[0])
            import_while_idle(shell, names[1:], pause=0.01)

    loop.call_later(pause, import_one)
