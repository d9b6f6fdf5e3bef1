"""`edit`: the level editor. editor.js sends what the person does, and shows what comes back."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets
from ipywidgets import Box

from gravitykit.files.finding import shipped
from gravitykit.files.saving import SaveError
from gravitykit.game.cells import Cell
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.safety.errors import LevelError
from gravitykit.view import markup
from gravitykit.view.art.platformer.posters import level_scene
from gravitykit.view.editor.document import Document, Source, Taken
from gravitykit.view.editor.draft import Draft
from gravitykit.view.editor.files import running_cell, title_of
from gravitykit.view.editor.picture import map_scene
from gravitykit.view.editor.search import Search
from gravitykit.view.live.element import Element
from gravitykit.view.live.playing import Playing
from gravitykit.view.live.runner import Runner
from gravitykit.view.live.still import LeavesStill, captioned
from gravitykit.view.live.widget import GameWidget, close_all
from gravitykit.view.menus.catalogue import newest_levels
from gravitykit.view.menus.progress import Progress
from gravitykit.view.render.scene import Options


class Easel(Element):
    """The editor's element. `facts` has what is shown round the picture."""

    _esm = markup.script("editor/editor.js")
    _css = markup.style_sheet("editor/editor.css")

    html = traitlets.Unicode().tag(sync=True)
    picture = traitlets.Unicode().tag(sync=True)
    facts = traitlets.Dict().tag(sync=True)
    search = traitlets.Dict().tag(sync=True)
    away = traitlets.Bool().tag(sync=True)  # while the level is played


class Editor(LeavesStill, Box):  # type: ignore[misc]
    """The widget that `edit` returns: see `level`."""

    def __init__(self, source: Source) -> None:
        document = Document(source, Path(), running_cell())
        super().__init__(_dom_classes=["gravitykit-editing"])
        self._document = document
        self._drawn: Draft | None = None
        self._runner: Runner | None = None
        self._search: Search | None = None
        self._answered = 0
        self._easel = Easel()
        self._easel.on_msg(lambda _, message, __: self._receive(message))
        self.children = [self._easel]
        self._show()

    @property
    def level(self) -> Level:
        """The level as it is now. While it is half made, a LevelError says what is missing."""
        return self._document.draft.finished()

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "search":
            return self._search_a_little()
        self._document.note, dialog = "", None
        try:
            dialog = self._act(message)
        except Taken as question:
            dialog = {"kind": "replace", "question": str(question), "name": message["name"]}
        except (SaveError, ValueError) as error:
            self._document.note = str(error)
        except OSError as error:
            self._document.note = f"That did not work: {error.strerror}."
        self._answered += 1
        self._show(dialog)

    def _act(self, message: dict[str, Any]) -> dict[str, Any] | None:
        """Do what was asked, and return a dialog if there is one to show."""
        document, draft = self._document, self._document.draft
        match message:
            case {"type": "paint", "cells": cells, "brush": brush}:
                document.change(draft.painted(map(tuple, cells), brush))
            case {"type": "set", "field": "name" | "hint" as field, "value": text}:
                text = text.encode(errors="replace").decode()  # Half an emoji cannot be saved.
                document.change(replace(draft, **{field: text}), typing_in=field)
            case {"type": "set", "field": "par", "value": text}:
                par = whole("Par", text) if text.strip() else None
                document.change(replace(draft, par=par), typing_in="par")
            case {"type": "set", "field": "width", "value": text}:
                document.change(draft.resized(whole("The width", text), draft.height))
            case {"type": "set", "field": "height", "value": text}:
                document.change(draft.resized(draft.width, whole("The height", text)))
            case {"type": "undo"}:
                document.undo()
            case {"type": "redo"}:
                document.redo()
            case {"type": "play"}:
                self._play(tuple(message["cell"]) if "cell" in message else None)
            case {"type": "solve"} if self._search:
                self._stop_search()
            case {"type": "solve"}:
                self._search = Search(self.level)
                self._easel.search = {"used": 0}
            case {"type": "open", "source": source}:
                document.open(source or None)
            case {"type": "open"}:
                return {"kind": "open", "groups": self._choices()}
            case {"type": "save", "name": name}:
                document.save(name, replace=message.get("replace", False))
            case {"type": "save"}:
                return {"kind": "save", "name": document.file_name}
        return None

    def _choices(self) -> dict[str, list[tuple[str, str]]]:
        """For each heading of the Open dialog, the label and the source of each button."""
        document = self._document

        def label(path: Path) -> str:
            when = time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
            return f"{title_of(path)}, {when}"

        return {
            "Your files": [(path.name, path.name) for path in newest_levels(document.folder)],
            "Never saved": [(label(path), str(path)) for path in document.backup.others()],
            "Start from": [("a blank map", ""), *((name, name) for name in shipped())],
        }

    def _show(self, dialog: dict[str, Any] | None = None) -> None:
        document, draft, easel = self._document, self._document.draft, self._easel
        drawn = replace(draft, name="", hint="", par=None)
        advice = draft.problem or ("" if draft.cells("exit") else "There is no ship to win by yet.")
        with easel.hold_sync():
            if drawn != self._drawn:
                self._stop_search()
                easel.html = markup.render("editor/editor.html", own=draft.tiles)
                easel.picture, self._drawn = markup.image_url(map_scene(drawn), 1), drawn
            easel.facts = {
                **{name: getattr(draft, name) for name in ("name", "hint", "par")},
                "width": draft.width,
                "height": draft.height,
                "tiles": list(draft.legend),
                "undo": bool(document.past),
                "redo": bool(document.future),
                "file": f"{document.file_name}{': not saved' * document.unsaved}",
                "note": document.note or document.risk,
                "advice": advice,
                "dialog": dialog,
                "answered": self._answered,  # so that the same answer twice is still news
            }

    def _play(self, cell: Cell | None) -> None:
        draft = self._document.draft
        if cell and draft.tile_at(cell).name not in ("empty", "start"):
            raise LevelError("Choose an empty cell to play from.")
        game = Game((draft.painted([cell], "P") if cell else draft).finished())
        settings = Progress(self._document.folder).settings
        options = Options(turning_camera=settings["turning_camera"])
        run = Playing([game], options, {"sound": settings["sound"]})
        runner = Runner(run, settings["keys"], way_out="Edit")
        runner.tell = lambda news: self._put(None) if news == "leave" else None
        self._put(runner)
        runner.focus()

    def _put(self, runner: Runner | None) -> None:
        old, self._runner = self.children[1:], runner
        self._easel.away = runner is not None
        self.children = [self._easel, GameWidget(runner)] if runner else [self._easel]
        for widget in old:
            widget.close()

    def _search_a_little(self) -> None:
        """editor.js asks again after each answer, so painting and other cells get their turn."""
        if self._search:
            self._easel.search = self._search.carry_on()
            self._search = self._search if "used" in self._easel.search else None

    def _stop_search(self) -> None:
        self._search, self._easel.search = None, {}

    def close(self) -> None:
        """Take the editor off the page."""
        self._search = None
        for child in getattr(self, "children", ()):
            close_all(child)
        super().close()

    def __repr__(self) -> str:
        return "The level editor. Run this cell in Jupyter to paint."

    def _still(self) -> bytes:
        return captioned(level_scene(self._document.draft))


def whole(name: str, text: str) -> int:
    if not text.strip().isdecimal() or len(text) > 9:
        raise LevelError(f"{name} must be a whole number, not {text!r:.20}.")
    return int(text)


def edit(level: Source = None) -> Editor:
    """Paint a level. Put the call on a cell's last line, and read the result from `.level`.

    It begins from a Level, a map, a level's file, a shipped level's name, or else a blank map.
    A `.toml` name with no file yet begins a blank map to be saved under that name.
    """
    return Editor(level)
