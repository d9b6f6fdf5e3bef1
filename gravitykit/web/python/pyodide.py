"""Where Python for the browser comes from: Pyodide's own distribution, another URL, or a folder."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from packaging.utils import canonicalize_name

VERSION = "314.0.8"  # the one that JupyterLite's kernel is made for
OFFICIAL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # lists the distribution's packages
INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]


@dataclass(frozen=True)
class Pyodide:
    """A Pyodide distribution. `url` ends in a slash; for a folder it is a file: URL."""

    url: str
    folder: Path | None = None

    @classmethod
    def at(cls, place: str | Path | None = None) -> "Pyodide":
        """What `--pyodide` names: a folder, a URL, or with None the official distribution."""
        place = str(place or OFFICIAL).removesuffix(INTERPRETER[0])
        if place.lower().startswith(("http://", "https://")):
            return cls(place.rstrip("/") + "/")
        top = Path(place).expanduser().resolve()
        for folder in (top, top / "pyodide"):  # the release unpacks into a folder of that name
            if all((folder / name).is_file() for name in [LOCK, *INTERPRETER]):
                return cls(folder.as_uri() + "/", folder)
        raise ValueError(
            f"{place} is not a Pyodide distribution. Unpack pyodide-{VERSION}.tar.bz2, from "
            f"https://github.com/pyodide/pyodide/releases/tag/{VERSION}, and name that folder."
        )

    def read(self, name: str) -> bytes:
        """One file of the distribution."""
        try:
            with urlopen(self.url + name, timeout=60) as file:
                return bytes(file.read())
        except OSError as error:
            raise OSError(f"Could not get {self.url}{name}: {error}") from error

    @cached_property
    def lock(self) -> dict[str, Any]:
        """The lock file: "info" about the interpreter, and "packages" by name."""
        return dict(json.loads(self.read(LOCK)))

    def packages(self, names: Iterable[str]) -> dict[str, dict[str, Any]]:
        """The lock file's entries for these packages and all that they depend on."""
        found, waiting = {}, list(names)
        while waiting:
            name = str(canonicalize_name(waiting.pop()))
            if name not in self.lock["packages"]:
                raise ValueError(f"The Pyodide at {self.folder or self.url} has no {name}.")
            if name not in found:
                found[name] = self.lock["packages"][name]
                waiting += found[name]["depends"]
        return found

    def copy(self, folder: Path, names: Iterable[str]) -> None:
        """Make `folder` a distribution of the interpreter and these packages alone."""
        packages = self.packages(names)
        folder.mkdir(parents=True, exist_ok=True)
        for name in [*INTERPRETER, *(package["file_name"] for package in packages.values())]:
            (folder / name).write_bytes(self.read(name))
        (folder / LOCK).write_text(json.dumps(self.lock | {"packages": packages}), "utf-8")
