"""What is open in the editor: a draft, its history and its file. It knows nothing of widgets."""

import os
from collections import deque
from contextlib import suppress
from os import PathLike
from pathlib import Path

from gravitykit.files.finding import LEVELS, MAZES, find_file, is_toml
from gravitykit.files.level_writer import rewrite
from gravitykit.files.saving import save
from gravitykit.files.text import read_text
from gravitykit.game.level import Level
from gravitykit.safety.errors import LevelError
from gravitykit.view.editor.draft import BLANK, Draft
from gravitykit.view.editor.files import UNSAVED, Backup, file_name, marks_of, slug, title_of
from gravitykit.view.loading import is_map, read_level

MOST_UNDOS = 500
Source = Level | str | PathLike[str] | None


class Taken(Exception):
    """Saving would replace a file. The message is the question to ask."""


class Document:
    """`note` is a sentence about the last thing that happened, and `risk` a lasting warning."""

    note: str
    backup: Backup
    origin: Draft  # as it was last opened or saved
    past: deque[Draft]
    _restored: Draft | None  # the painting that came back when the cell was run
    _typed: str  # the text of the file as it was last opened or saved, with its comments
    _borrowed: Path | None  # the unsaved painting that was chosen under Open

    def __init__(self, source: Source, folder: Path, cell: str = "") -> None:
        """`cell` tells apart editors that have no file, and began from the same map."""
        self.folder, self._cell, self.risk = folder.resolve(), cell, ""
        self.open(source)
        earlier = self.backup.marked(self._marks)
        if earlier and not self._borrowed:
            with suppress(LevelError):  # It stays under Open, which says what is wrong with it.
                self.draft = self._restored = Draft.of(Draft.load(earlier))
                self.backup.path = earlier
                self.past.append(self.origin)
                self.note = "Your unsaved painting is back. Undo goes to the level without it."

    def open(self, source: Source) -> None:
        """Begin on another level. Any unsaved painting stays in its backup."""
        draft, path = self._read(source)
        if self.risk:
            self._keep()  # If that still fails, the painting stays open.
        self.draft = self.origin = draft
        self.path, self.note, self.risk = path, "", ""
        self.backup = Backup(self.folder)
        self.past = deque(maxlen=MOST_UNDOS)
        self.future: list[Draft] = []
        self._restored = None
        self._typing_in = self._title = ""
        self._typed = read_text(path) if path and path.is_file() and is_toml(path) else ""
        self._borrowed = None
        if path and path.parent == self.backup.folder:
            # It may be the only copy of what another editor holds, so this one makes its own.
            self.origin, self.path, self._borrowed = BLANK, None, path
            self._title = title_of(path)
        elif self.backup.others():
            self.note = "Some painting from earlier was never saved. It is under Open."

    def _read(self, source: Source) -> tuple[Draft, Path | None]:
        if source is None or isinstance(source, Level):
            draft = Draft.of(source or BLANK)
            draft.to_toml()  # A tile made in Python cannot be saved: say so before any painting.
            return draft, None
        if not isinstance(source, str | PathLike):
            raise TypeError(
                f"edit needs a Level, a map, a level's file or its name, not {source!r:.40}."
            )
        path = None if is_map(source) else find_file(source, self.folder)
        if path and path.parent not in (LEVELS, MAZES):
            return Draft.of(Draft.load(path)), path
        new = self.folder / os.path.expanduser(source)
        if not path and new.suffix.lower() == ".toml" and os.path.isdir(new.parent):
            return BLANK, new
        return Draft.of(read_level(source, Draft)), None

    @property
    def unsaved(self) -> bool:
        return self.draft != self.origin

    @property
    def file_name(self) -> str:
        """The name to offer when saving."""
        if self.path:
            return self.path.with_suffix("").name.removesuffix(".toml") + ".toml"
        return f"{slug(self.draft.name or self._title)}.toml"

    @property
    def _marks(self) -> list[str]:
        # The file as seen from the notebook, so that the whole folder can be moved.
        if self.path and self.path.is_relative_to(self.folder):
            return marks_of(self.origin, self.path.relative_to(self.folder).as_posix())
        return marks_of(self.origin, str(self.path or self._cell))

    def change(self, draft: Draft, typing_in: str = "") -> None:
        """Letters typed one after another in the same field are one step to undo."""
        if draft != self.draft:
            if not typing_in or typing_in != self._typing_in:
                self.past.append(self.draft)
            self.future.clear()
            self._become(draft, typing_in)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.draft)
            self._become(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self.draft)
            self._become(self.future.pop())

    def _become(self, draft: Draft, typing_in: str = "") -> None:
        # One click on Undo must not destroy a whole day's painting, nor another editor's.
        drops_old_work = self.draft == self._restored
        self.draft, self._typing_in, self.risk = draft, typing_in, ""
        try:
            if self.unsaved:
                self._keep()
            elif drops_old_work:
                self.backup.set_aside()
                self.note = "That painting is still under Open."
            else:
                self.backup.discard()
        except OSError as error:
            self.risk = (
                f"Running this cell again would lose your painting, since no spare copy can be "
                f"kept in {UNSAVED}: {error.strerror}."
            )

    def _keep(self) -> None:
        self.backup.keep(self._text(), self.file_name.removesuffix(".toml"), self._marks[0])

    def _text(self) -> str:
        return rewrite(self._typed, self.draft) if self._typed else self.draft.to_toml()

    def save(self, typed: str, *, replace: bool = False) -> None:
        """Write a level file, beside the one that was opened or else beside the notebook."""
        path = (self.path.parent if self.path else self.folder) / file_name(typed)
        if path.exists() and not replace:
            raise Taken(self._question(path))
        save(path, text := self._text())
        self._drop_borrowed()
        self._typed = text
        self.path, self.origin, self.note = path, self.draft, f"Saved {path.name}."
        self._typing_in, self._restored, self.risk = "", None, ""
        self.backup.discard()
        if self.draft.problem:
            self.note += f" It cannot be played yet. {self.draft.problem}"

    def _drop_borrowed(self) -> None:
        """Once an unsaved painting is saved just as it was, it is no longer the only copy."""
        with suppress(LevelError):
            if self._borrowed and Draft.load(self._borrowed) == self.draft:
                self._borrowed.unlink()

    def _question(self, path: Path) -> str:
        if path != self.path:
            return f"There is already a file called {path.name}. Replace it?"
        with suppress(ValueError):
            if read_text(path) == self._typed:
                return f"Replace {path.name} with this version?"
        return f"{path.name} has been changed outside this editor. Replace it, and lose that?"
