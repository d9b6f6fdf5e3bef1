"""The editor's files: names for levels, and the copies that keep unsaved painting safe."""

import hashlib
import re
import secrets
from contextlib import suppress
from pathlib import Path

from IPython.core.getipython import get_ipython

from gravitykit.files.saving import save
from gravitykit.safety.errors import LevelError
from gravitykit.view.editor.draft import Draft
from gravitykit.view.menus.catalogue import fingerprints, newest_levels

UNSAVED = "unsaved-levels"  # a folder beside the notebook
LONGEST_NAME = 200  # bytes
NOT_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|^(con|prn|aux|nul|com\d|lpt\d)\.', re.I)


def slug(name: str) -> str:
    """A level's name, made fit for a file.

    >>> slug("Up & Away!"), slug("?")
    ('up-away', 'my-level')
    """
    return "-".join(re.findall(r"\w+", name.lower()))[:40] or "my-level"


def file_name(typed: str) -> str:
    """The name to save under. It must also work on the computer of a friend who is sent it."""
    name = typed.strip()
    name = name if name.lower().endswith(".toml") else f"{name}.toml"
    if NOT_ON_WINDOWS.search(name) or len(name.encode()) > LONGEST_NAME:
        raise LevelError(
            f"{typed!r:.60} cannot be a file's name. Use a few letters, numbers and hyphens."
        )
    return name


def running_cell() -> str:
    """The id of the notebook cell that is running, or "" if there is none."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    return str(request.get("metadata", {}).get("cellId", ""))


def marks_of(origin: Draft, owner: str) -> list[str]:
    """Which painting a spare copy is: the level it began from, and its file or else its cell.

    The first is today's mark. The others are those of stored paintings, the oldest with no owner.
    """
    levels = fingerprints(origin)
    return [hashlib.sha256(f"{it} {owner}".encode()).hexdigest()[:12] for it in levels] + levels


class Backup:
    """One editor's unsaved painting, as an ordinary level file that lasts until it is saved.

    It is called TITLE-MARK-CHANCE.toml, and is found again by its mark.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder / UNSAVED
        self.path: Path | None = None

    def others(self) -> list[Path]:
        return [path for path in newest_levels(self.folder) if path != self.path]

    def marked(self, marks: list[str]) -> Path | None:
        """The newest painting with one of these marks."""
        found = [path for mark in marks for path in self.folder.glob(f"*-{mark}-*.toml")]
        return max(found, key=lambda path: path.stat().st_mtime, default=None)

    def keep(self, text: str, title: str, mark: str) -> None:
        path = self._new_path(title, mark)
        self.folder.mkdir(exist_ok=True)
        save(path, text)
        self.discard()
        self.path = path

    def _new_path(self, title: str, mark: str) -> Path:
        """A new name each time, so that two editors never write over each other's painting."""
        return self.folder / f"{slug(title)}-{mark}-{secrets.token_hex(3)}.toml"

    def set_aside(self) -> None:
        """Leave the painting under Open, with no mark to bring it back by itself."""
        if self.path and self.path.exists():
            self.path.rename(self._new_path(title_of(self.path), "undone"))
        self.path = None

    def discard(self) -> None:
        if self.path:
            self.path.unlink(missing_ok=True)
            with suppress(OSError):  # The folder goes too, but only if it is empty.
                self.folder.rmdir()
        self.path = None


def title_of(spare: Path) -> str:
    return spare.stem.rsplit("-", 2)[0]
