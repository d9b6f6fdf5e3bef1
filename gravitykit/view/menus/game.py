"""The whole game: which page is showing, and what each of its buttons does."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import traitlets
from ipywidgets import Box

from gravitykit.view import markup
from gravitykit.view.art.platformer.posters import title_scene
from gravitykit.view.art.platformer.sky import sky
from gravitykit.view.live.element import Element
from gravitykit.view.live.keys import (
    COMMAND_KEYS,
    DEFAULT_KEYS,
    LEAVE_KEY,
    Keys,
    bindings,
    key_name,
)
from gravitykit.view.live.playing import Playing
from gravitykit.view.live.runner import Runner
from gravitykit.view.live.still import LeavesStill, captioned
from gravitykit.view.live.widget import GameWidget, close_all
from gravitykit.view.loading import Playable
from gravitykit.view.menus import catalogue
from gravitykit.view.menus.catalogue import Entry
from gravitykit.view.menus.progress import Progress, Record
from gravitykit.view.render.scene import Options, Scene

OVER_THE_GAME = ("pause", "ending")

RunOf = Callable[[list[Playable], Options, bool], Playing]  # The last is whether there is sound.


class Page(Element):
    """Shows a page, and reports the `data-action` of the button that is pressed: see page.js."""

    _esm = markup.script("menus/page.js")
    _css = markup.style_sheet("menus/page.css")

    html = traitlets.Unicode().tag(sync=True)
    backdrops = traitlets.Dict().tag(sync=True)
    sound = traitlets.Bool().tag(sync=True)


@cache
def backdrops() -> dict[str, str]:
    scenes = {"title": title_scene(), "sky": Scene(tuple(sky()))}
    return {name: markup.image_url(scene) for name, scene in scenes.items()}


def keys_of(keys: Keys) -> dict[str, list[str]]:
    """The keys that work each control."""
    bound = bindings(keys)
    return {control: [key for key in bound if bound[key] == control] for control in DEFAULT_KEYS}


def rebound(keys: Keys, control: str, typed: str) -> Keys:
    """Give a control a new key, unless that would leave something with none."""
    try:
        key = key_name(typed)
    except ValueError:
        raise ValueError("Choose a letter, a number, an arrow, Space, Enter or Shift.") from None
    if command := (COMMAND_KEYS | {LEAVE_KEY: "menu"}).get(key):
        raise ValueError(f"{key.upper()} is the {command} key. Choose another.")
    for other, names in keys_of(keys).items():
        if other != control and names == [key]:
            raise ValueError(f"That is the only key for {other}. Change {other} first.")
    kept = {other: [n for n in keys_of(keys)[other] if n != key] for other in keys}
    return {**kept, control: [key]}


class WholeGame(LeavesStill, Box):  # type: ignore[misc]
    """The widget that `play()` returns. `given` settings win over saved ones, until changed."""

    def __init__(self, given: dict[str, Any], options: Options, run_of: RunOf) -> None:
        bindings(given.get("keys"))
        super().__init__(_dom_classes=["gravitykit-whole"])
        self._given = {name: value for name, value in given.items() if value is not None}
        self._options, self._run_of = options, run_of
        self._progress = Progress(Path())
        self._in_order: list[Entry] = []  # the levels that "next" goes through
        self._place = 0
        self._runner: Runner | None = None
        self._outcome: dict[str, Any] = {}
        self._page = Page(backdrops=backdrops())
        self._page.on_msg(lambda _, message, __: self._act(*message["action"].split(" ", 2)))
        self.children = [self._page]
        self._show("splash")

    @property
    def _settings(self) -> dict[str, Any]:
        chosen = self._progress.settings | self._given
        return chosen | {name: bool(chosen[name]) for name in ("sound", "turning_camera")}

    def _act(self, verb: str, *words: str) -> None:
        match verb, *words:
            case "show", page:
                self._show(page)
            case "play", tab, key:
                entries = self._entries(tab)[0]
                places = [place for place, entry in enumerate(entries) if entry.key == key]
                if places:
                    self._play(entries, places[0])
                else:
                    self._show(tab, notice="That file has changed. Choose it again.")
            case ("next",) if self._runner and self._place + 1 < len(self._in_order):
                self._play(self._in_order, self._place + 1)
            case ("resume",) if self._runner:
                self._runner.resume()
            case ("restart",) if self._runner:
                self._runner.restart()
            case "toggle", name:
                self._choose(name, not self._settings[name])
                self._show("settings", focus=f"toggle {name}")
            case "listen", control:
                self._show("settings", listening=control, focus=f"listen {control}")
            case "bind", control, key:
                notice = ""
                try:
                    self._bind(control, key)
                except ValueError as error:
                    notice = str(error)
                self._show("settings", notice=notice, focus=f"listen {control}")
            case ("usual-keys",):
                self._choose("keys", {})
                self._show("settings", focus="usual-keys")

    def _bind(self, control: str, key: str) -> None:
        """Change one control. Keys given to `play` go on winning, and are never saved."""
        keys = rebound(self._settings["keys"], control, key)
        if "keys" in self._given:
            self._given["keys"] = keys
            try:
                keys = rebound(self._progress.settings["keys"], control, key)
            except ValueError:
                raise ValueError("That is for this game only: your saved keys need it.") from None
        self._progress.choose("keys", keys)

    def _choose(self, name: str, value: Any) -> None:
        self._given.pop(name, None)
        self._progress.choose(name, value)

    def _entries(self, tab: str) -> tuple[list[Entry], list[str]]:
        if tab == "yours":
            return catalogue.yours(self._progress.path.parent, self._progress.records)
        return (catalogue.mazes() if tab == "mazes" else catalogue.levels()), []

    def _show(self, page: str, notice: str = "", **details: Any) -> None:
        """Show a page of pages.html."""
        progress = self._progress
        progress.sync()
        if page in ("home", "settings", "ending"):  # Other pages have no room to spare.
            notice, progress.notice = notice or progress.notice, ""
        entries, problems = self._entries(page)
        self._page.sound = self._settings["sound"]
        self._page.html = markup.render(
            "menus/pages.html",
            page=page,
            notice=notice,
            entries=entries,
            problems=problems,
            records=progress.records,
            settings=self._settings,
            keys=keys_of(self._settings["keys"]),
            thumbnail=catalogue.thumbnail,
            current=self._in_order[self._place] if self._in_order else None,
            has_next=self._place + 1 < len(self._in_order),
            **details,
        )
        if page not in OVER_THE_GAME:
            self._put(None)

    def _put(self, runner: Runner | None) -> None:
        old, self._runner = self.children[1:], runner
        self.children = [self._page, GameWidget(runner)] if runner else [self._page]
        for widget in old:
            widget.close()

    def _play(self, entries: list[Entry], place: int) -> None:
        self._in_order, self._place = entries, place
        settings = self._settings
        options = replace(self._options, turning_camera=settings["turning_camera"])
        run = self._run_of([entries[place].map], options, settings["sound"])
        runner = Runner(run, settings["keys"], way_out="Menu")
        runner.tell = partial(self._hear, runner, run)
        self._put(runner)
        runner.focus()
        self._page.html = ""

    def _hear(self, runner: Runner, run: Playing, news: str) -> None:
        match news:
            case "leave" if run.over:
                self._show(self._in_order[self._place].key.partition("/")[0])
            case "leave":
                runner.pause()
                self._show("pause")
            # Someone with the graphs open pauses to look at the picture, so it is left uncovered.
            case "paused" if not run.switches["graphs"]:
                self._show("pause")
            case "returned":
                self._page.html = ""
            case "ended":
                self._note_end(run.state, run.fair)
            case "over":
                self._show("ending", **self._outcome)
            case "sound":
                self._choose("sound", run.switches["sound"])

    def _note_end(self, state: Any, fair: bool) -> None:
        key, won = self._in_order[self._place].key, state.status == "won"
        result = Record(round(state.time, 2), state.moves)
        before = self._progress.records.get(key)
        self._outcome = {"won": won, "fair": fair, "result": result, "before": before}
        if won and fair:
            self._progress.add(key, result)

    def close(self) -> None:
        """Stop the game and take it off the page."""
        for child in getattr(self, "children", ()):
            close_all(child)
        super().close()

    def __repr__(self) -> str:
        return "The whole game. Run this cell in Jupyter to play it."

    def _still(self) -> bytes:
        return captioned(title_scene())
