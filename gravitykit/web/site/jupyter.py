"""The JupyterLite part of the site: fetching its builder, and running it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import distribution, distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path
from platformdirs import user_cache_path

from gravitykit.course.lab import EXTENSIONS, QUIET_KEYS
from gravitykit.web.python import licences

HERE = Path(__file__).parent

# Exact, because assets/ replaces parts of it. Raise it together with pyodide.VERSION.
VERSION = "0.8.8"
PYTHON = "3.14."  # the only one that its kernel runs on
TOOLS = [
    f"jupyterlite-core=={VERSION}",
    f"jupyterlite-pyodide-kernel=={VERSION}",
    "doit==0.37.*",
    "pkginfo==2.*",
]
KERNEL = "share/jupyter/labextensions/@jupyterlite/pyodide-kernel-extension"
APPS = ["notebooks", "edit", "tree"]  # a notebook, a text file, and the list of files
WIDGETS = ["@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas"]

REPLACED = [
    "@jupyterlab/notebook-extension:cell-executor",
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyterlite/pyodide-kernel-extension:kernel",
    "@jupyterlite/services-extension:default-drive",
]
CLUTTER = [
    "@jupyter-notebook/application-extension:pages",
    "@jupyter-notebook/console-extension:scratchpad-console",
    "@jupyter-notebook/help-extension:open",
    "@jupyter-notebook/notebook-extension:checkpoints",
    "@jupyter-notebook/notebook-extension:kernel-logo",
    "@jupyter-notebook/notebook-extension:scroll-output",  # It would put a tall game in a box.
    "@jupyter-notebook/notebook-extension:tab-icon",  # Its pictures are not in JupyterLite.
    "@jupyter-notebook/notebook-extension:trusted",
    "@jupyterlab/help-extension:resources",
    "@jupyterlite/application-extension:clear-browser-data",
    "@jupyterlite/application-extension:share-file",  # Its link leads nobody else to the file.
    "@jupyterlite/notebook-application-extension:logo",
]
SETTINGS = {
    "@jupyter-notebook/application-extension:top": {"visible": "no"},  # The page has its own bar.
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # assets/saving.js does it.
    "@jupyterlab/notebook-extension:panel": {"toolbar": [{"name": "kernelName", "disabled": True}]},
}
CONFIG = {
    "appName": "gravitykit",
    "defaultKernelName": "python3",
    "disabledExtensions": REPLACED + CLUTTER,
    "settingsOverrides": SETTINGS,
    "exposeAppInBrowser": True,
    **QUIET_KEYS,
    # Where storage is forbidden, Jupyter must still start, so that the page can say so.
    "enableMemoryStorage": True,
    "settingsStorageDrivers": ["asyncStorage", "memoryStorageDriver"],
    "workspacesStorageDrivers": ["memoryStorageDriver"],
}


def tools() -> Path:
    """The folder that holds JupyterLite, which is installed there the first time.

    It stays out of the user's environment, where JupyterLab would try to load its kernel.
    """
    folder = user_cache_path("gravitykit", ensure_exists=True) / f"jupyterlite-{VERSION}"
    if not (folder / KERNEL).is_dir():
        print("Fetching JupyterLite. This needs the internet, once.", flush=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            whole = Path(scratch, "whole")
            run("Could not fetch JupyterLite", "pip", "install", "--no-deps", "-t", whole, *TOOLS)
            if not folder.exists():  # Another build may have been quicker.
                whole.rename(folder)
    return folder


def build_jupyter(folder: Path, contents: Path) -> None:
    """Build JupyterLite in `folder`, with the files in `contents` as every student's first."""
    ours = [HERE / "extension", *EXTENSIONS.glob("gravitykit-*")]
    extensions = [tools() / KERNEL, *ours, *map(installed_extension, WIDGETS)]
    options = {
        "apps": APPS,
        "contents": [str(contents)],
        "output_dir": str(folder),
        "federated_extensions": list(map(str, extensions)),
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "disable_addons": ["archive", "report", "icons", "translation", "workspaces"],
    }
    with TemporaryDirectory() as scratch:
        for name, settings in {
            "jupyter_lite_config.json": {"LiteBuildConfig": options},
            "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": CONFIG},
        }.items():
            Path(scratch, name).write_text(json.dumps(settings), "utf-8")
        path = os.pathsep.join(filter(None, [str(tools()), os.environ.get("PYTHONPATH")]))
        run("JupyterLite's build failed", "jupyterlite_core", "build", cwd=scratch, PYTHONPATH=path)


def notices() -> Iterator[licences.Notice]:
    """The licences of the parts of Jupyter that are on the site."""
    lite = [each for each in distributions(path=[str(tools())]) if "jupyterlite" in each.name]
    for installed in [
        *sorted(lite, key=lambda each: each.name),
        distribution("jupyterlab_widgets"),
    ]:
        yield from licences.of_package(installed)
    yield "Their own libraries", "See each third-party-licenses.json in the site's jupyter folder."


def installed_extension(name: str) -> Path:
    """A widget's browser half, from this environment so that it matches its Python half."""
    for folder in [Path(sys.prefix, "share/jupyter"), *map(Path, jupyter_path())]:
        if (found := folder / "labextensions" / name).is_dir():
            return found
    raise OSError(f"Jupyter's extension {name} is missing. Install gravitykit again.")


def run(failure: str, *words: object, cwd: str | None = None, **settings: str) -> None:
    """Run one of Python's modules quietly. If it fails, say so with its last words."""
    command = [sys.executable, "-m", *map(str, words)]
    environment = os.environ | settings | {"PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        last_words = (done.stderr or done.stdout).strip().splitlines()[-8:]
        raise OSError("\n  ".join([f"{failure}:", *last_words]))
