"""Results kept on disk as each one comes, so that unchanged work is never run twice."""

import itertools
import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import gravitykit
from gravitykit.files.saving import save
from gravitykit.folders import PACKAGE, check_folders
from gravitykit.grading.handout import Json
from gravitykit.grading.results import STOPS, Result, fingerprint

HIDDEN = ".gravitykit"  # the part of a folder of reports that is for us, and not for the teacher


@cache
def library() -> str:
    """A fingerprint of our own code, since another version may judge the same work differently."""
    folders = [PACKAGE, *check_folders()]
    sources = sorted({path for folder in folders for path in folder.rglob("*.py")})
    sources += [path for folder in check_folders() for path in sorted(folder.glob("*.toml"))]
    return fingerprint(gravitykit.__version__, *(path.read_bytes() for path in sources))


class Store:
    """Each result is filed under a fingerprint of all that it depends on."""

    def __init__(self, reports: Path, seconds: float) -> None:
        self.folder, self.seconds = reports / HIDDEN / "results", seconds

    def keep(self, key: str, result: Json) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.folder / f"{key}.json", json.dumps({"seconds": self.seconds, "result": result}))

    def get(self, key: str) -> Result | None:
        return self._read(key)[0]

    def is_done(self, key: str) -> bool:
        """Work that had to be stopped is run again under another time limit."""
        result, seconds = self._read(key)
        if result is None or result.status == "not graded":
            return False
        return result.status not in STOPS or seconds == self.seconds

    def _read(self, key: str) -> tuple[Result | None, float]:
        with suppress(OSError, ValueError, TypeError, KeyError):
            kept = json.loads((self.folder / f"{key}.json").read_bytes())
            return Result.from_json(kept["result"]), kept["seconds"]
        return None, 0

    def forget_all_but(self, keys: Iterable[str]) -> None:
        kept = set(keys)
        for path in self.folder.glob("*.*"):
            if path.stem not in kept:
                path.unlink(missing_ok=True)


def update(path: Path, content: str | bytes) -> None:
    """Save a file, unless it already holds just this."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not (path.is_file() and path.read_bytes() == data):
        path.parent.mkdir(parents=True, exist_ok=True)
        save(path, data)


def set_aside(path: Path) -> str:
    """Keep a copy of a file that holds something which the new one will not. Say where."""
    data = path.read_bytes()
    names = (path.with_stem(f"{path.stem}-earlier-{n}") for n in itertools.count(1))
    kept = next(name for name in names if not name.exists() or name.read_bytes() == data)
    update(kept, data)
    return f"The earlier {path.name} is kept as {kept.name}."
