"""Runs a game live: the clock, the keys, pausing and errors. There is no widget in here.

A host carries messages between this and page/game.js; docs/architecture.md lists them. The clock
runs only while a browser has the game in focus and answers pings. So a paused game costs nothing,
and one whose cell was run again stops by itself.
"""

import asyncio
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from gravitykit.game.state import TICK
from gravitykit.physics.vector import Vec
from gravitykit.safety.advice import advise
from gravitykit.safety.explaining import explain
from gravitykit.safety.time_limit import EndlessLoop
from gravitykit.view.live.clock import SILENCE, Clock, Link
from gravitykit.view.live.console import Console
from gravitykit.view.live.keys import LEAVE_KEY, REPLAY_KEY, Held, Keys, bindings
from gravitykit.view.live.run import Message, Run

if TYPE_CHECKING:
    from gravitykit.view.live.replays import Replays

MOST_PICTURES = 3  # in one message; a browser that is sent more can only drop them
REFRESH_EVERY = 0.25  # s, for the graphs and prints


class Runner:
    """Give it a `send`, and call `receive` with what the page says, inside an asyncio loop.

    `way_out` labels a button that leaves, for a game inside the menus or the editor. They set
    `tell`, which hears "leave", "paused", "returned", "ended", "over", and what a panel asked for.
    """

    def __init__(self, run: Run, keys: Keys | None = None, way_out: str = "") -> None:
        self.run, self.keys, self.way_out = run, keys, way_out
        bindings(keys, run.actions)  # A mistake in them is reported at once.
        self.send: Callable[[Message, list[bytes]], None] = lambda message, buffers: None
        self.tell: Callable[[str], None] = lambda news: None
        self.console, self.held, self.link = Console(), Held(), Link()
        self.focused = self.paused = False
        self.seen = False  # by a browser
        self.task: asyncio.Task[None] | None = None
        self._shown: Message = {}  # the facts that the page has
        self._events: list[str] = []  # that it has yet to hear
        self._wants_focus = False
        self.replays: Replays | None = None  # in a notebook
        self._offers = 0  # of work for the page to ask for
        self.attempt(run.start)

    def __getattr__(self, name: str) -> Any:
        """`state`, `trace` and `save_gif` are the run's."""
        if name not in ("state", "trace", "save_gif"):
            raise AttributeError(f"A game has no {name!r}. Its present state is `.state`.")
        if not hasattr(self.run, "state"):
            raise NotImplementedError(self.console.error or "This game could not start.")
        return getattr(self.run, name)

    @property
    def running(self) -> bool:
        held_up = self.paused or self.run.at_title or self.console.error or self.run.over
        return self.focused and not held_up

    def attempt(self, work: Callable[[], object]) -> None:
        """Do work that may call a student's code. What it prints or raises goes under the game."""
        try:
            with redirect_stdout(self.console), redirect_stderr(self.console):
                work()
        except (Exception, EndlessLoop, SystemExit, KeyboardInterrupt) as error:
            self.console.error = self.console.error or _in_words(error)

    # The clock.

    async def _keep_time(self) -> None:
        clock = Clock(perf_counter())
        self.link.unanswered.clear()
        refreshed = perf_counter()
        while self.running:
            now = perf_counter()
            if self.link.waiting(now) > SILENCE:
                self.focused, self.held = False, Held()
                break
            if ticks := clock.ticks_due(now, self.link.ticks_a_message):
                clock.put_back(self.advance(ticks, draw=self.link.may_draw(now)))
                ping = {"ping": now} if self.link.ping_due(now) else {}
                if now > refreshed + REFRESH_EVERY or self.run.news != self._shown.get("news"):
                    refreshed = now
                    self.refresh(**ping)
                else:
                    self._post(ping)
                self.attempt(self.run.screen.paint_ahead)  # now that the picture is on its way
            await asyncio.sleep(clock.rest(perf_counter()))
        if not self.console.error:
            self._draw()  # The last picture may have been dropped.
        self.refresh()

    def advance(self, ticks: int, *, draw: bool = True) -> int:
        """Run ticks, and draw the last few. Return how many there was no time for.

        Five slow steps in a row would hold up the keys and the picture for five times as long.
        """
        deadline, was_paused = perf_counter() + TICK, self.paused
        self.run.halted = was_paused
        for left in reversed(range(ticks)):
            self.attempt(self._tick)
            if self.console.error:
                break
            if self.paused and not was_paused:  # A replay has ended.
                break
            late = perf_counter() > deadline
            if draw and (late or left < MOST_PICTURES):
                self._draw()
            if late:
                return left
        return 0

    def _tick(self) -> None:
        ended, over = self.run.ended, self.run.over
        replays = self.replays
        was_replaying = replays and replays.is_replaying
        self._events += (replays or self.run).tick(self.held.take())
        if replays and was_replaying and not replays.is_replaying:
            self.paused = True
        if self.run.ended and not ended:
            self.tell("ended")
        if self.run.over and not over:
            self.tell("over")

    def _draw(self) -> None:
        if self.seen and self.replays:
            self.attempt(partial(self.replays.draw, halted=not self.running, paused=self.paused))
        elif self.seen:
            self.attempt(self.run.draw)

    # What the page is told.

    def facts(self) -> Message:
        """All that the page shows round the picture."""
        leaving = {LEAVE_KEY: "leave"} if self.way_out else {}
        replaying = {REPLAY_KEY: "replay"} if self.replays and self.replays.last else {}
        self.run.halted = not self.running
        return {
            "bindings": leaving | replaying | bindings(self.keys, self.run.actions),
            "actions": list(self.run.actions),
            "wayOut": self.way_out,
            "running": self.running,
            "banner": self._banner(),
            "error": self.console.error,
            "printed": self.console.last_lines(),
            "news": self.run.news,
            **self.run.facts(),
            **(self.replays.facts(paused=self.paused) if self.replays else {}),
        }

    def _banner(self) -> str:
        if self.console.error:
            return "Stopped: see the message below"
        if self.running or self.run.over or self.run.at_title:
            return ""
        invitation = "Tap to play" if self.run.touch else "Click to play, or press Space"
        return "Paused. " * self.paused + invitation

    def refresh(self, **message: Any) -> None:
        """Send the facts that have changed. While playing, this happens a few times a second."""
        if self.seen:
            facts = self.facts()
            changed = {name: it for name, it in facts.items() if self._shown.get(name, ()) != it}
            self._shown = facts
            self._post(message | self._offer() | ({"facts": changed} if changed else {}))

    def _offer(self) -> Message:
        """Offer work, such as looking ahead. Only the page's answer to the last offer starts it."""
        is_free = self.replays and not (self.running or self.console.error or self.run.at_title)
        if not (
            is_free and self.replays and self.replays.has_work(self.held.now, paused=self.paused)
        ):
            return {}
        self._offers += 1
        return {"work": self._offers}

    def _post(self, message: Message) -> None:
        """Everything that is waiting goes as one message, because each costs more than its size."""
        pictures, buffers = self.run.screen.take()
        message |= pictures
        if self._events:
            message["events"], self._events = self._events, []
        if self._wants_focus:
            message["focus"], self._wants_focus = True, False
        if message:
            self.send(message, buffers)

    # What the person does.

    def receive(self, message: Message) -> None:
        """Act on a message from the page."""
        match message["type"]:
            case "hello":
                self.link, self.seen, self._shown = Link(), True, {}
                self.run.touch = message.get("touch", False)
                self.run.greet(message["ratio"], reduced_motion=message["reducedMotion"])
                self._draw()
            case "input":
                self.held.report(message["held"])
                if "pointer" in message:
                    self.run.pointer = Vec(*message["pointer"])
                if "ping" in message:
                    self.link.answered(message["ping"], perf_counter())
                starting = self.run.at_title and message["held"]
                if self.focused == message["focused"] and not starting:
                    if offer := self._offer():  # Other keys have another next second.
                        self._post(offer)
                    return
                self.focused = message["focused"]
                if starting:
                    self.resume()
            case "error":
                self.console.error = f"The browser could not draw that. {message['text']}"
            case "click":
                if self.paused or self.run.at_title:
                    self.resume()
            case "pause":
                self._toggle_pause()
            case "restart":
                self.restart()
            case "step":
                self.paused, self.run.at_title, self.console.error = True, False, ""
                self.advance(1)
            case "replay" if self.replays:
                self.restart(partial(self.replays.begin, message.get("name", "replay")))
            case "place" if self.replays:
                self.replays.move_in(message["name"])
            case "work" if self.replays:
                if message["number"] != self._offers or not self._offer():
                    return
                self.attempt(partial(self.replays.work, self.held.now, paused=self.paused))
                self._draw()
            case "leave":
                self.tell("leave")
            case _:
                self._use_panel(message)
        self._settle()

    def _use_panel(self, message: Message) -> None:
        if message["type"] == "gif":
            self.pause()
            self._post({"facts": {"banner": "Saving…"}})
            self._shown.pop("banner", None)
        elif message["type"] == "rewind":
            self.paused, self.console.error = True, ""
        self.attempt(lambda: self.run.obey(message))
        if message["type"] in ("slide", "preset") and self.replays and self.replays.replay:
            self.paused, self.console.error = True, ""
            self.attempt(self.replays.physics_changed)
        self._draw()
        if message["type"] == "rewind" and not self.run.over:
            self.tell("returned")
        self.tell(message.get("name") or message["type"])

    def _settle(self) -> None:
        """Start the clock if it should be running, and show how things stand."""
        if self.running and (self.task is None or self.task.done()):
            self.held.tapped.clear()
            self.task = asyncio.get_running_loop().create_task(self._keep_time())
        self.refresh()

    def _toggle_pause(self) -> None:
        if self.run.over:
            self.restart()
        elif self.running:
            self.pause()
            self.tell("paused")
        else:
            self.resume()

    def pause(self) -> None:
        self.paused = True
        self.refresh()

    def resume(self) -> None:
        self.paused, self.run.at_title, self.console.error = False, False, ""
        self.tell("returned")
        self.focus()

    def restart(self, start: Callable[[], object] | None = None) -> None:
        """Start again, on the student's functions as they are now. A replay has its own `start`."""
        error = self.console.error
        self.paused, self.console.printed, self.console.error = False, "", ""
        self.run.at_title = False
        self.attempt(lambda: self.run.mend(error))
        self.attempt(start or self.run.start)
        self._draw()
        self.tell("returned")
        self.focus()

    def focus(self) -> None:
        """Give the game the keyboard, as a click on it would."""
        self._wants_focus = True
        self._settle()

    def close(self) -> None:
        """Stop, and say no more to the page."""
        self.focused = self.seen = False


def _in_words(error: BaseException) -> str:
    """The student's line, the message, and what to do about it if that is known."""
    return f"{explain(error)}\n{advise(error).sentence}".rstrip()
