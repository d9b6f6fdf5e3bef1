"""The run of `loop`: a game made of a student's own `step` and `draw`."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from numbers import Number
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.game.state import TICK
from gravitykit.physics.vector import Vec
from gravitykit.safety.time_limit import within
from gravitykit.view.live import panels
from gravitykit.view.live.copying import fresh_copy
from gravitykit.view.live.history import History
from gravitykit.view.live.keys import as_controls
from gravitykit.view.live.mending import mended
from gravitykit.view.live.pretending import globals_set
from gravitykit.view.live.run import PATIENCE, Message, Run
from gravitykit.view.live.state_table import names_in
from gravitykit.view.render import recorded_canvas
from gravitykit.view.render.scene import HEIGHT, WIDTH

Step = Callable[[Any, Controls, float], Any]
Draw = Callable[[Any, Any], object]


class LoopError(Exception):
    """A mistake in how `step` and `draw` fit together."""


def stepped(step: Step, state: Any, controls: Controls) -> Any:
    """The next state, whether the step returns it or changes the old one."""
    after = step(state, controls, TICK)
    if after is None and isinstance(state, Number | str | tuple):  # These cannot change in place.
        raise LoopError("Your step gave nothing back. End it with `return` and the new state.")
    return state if after is None else after


def part(state: Any, name: str, kind: Any) -> Any:
    """A state's key or attribute of this name, if it is of this kind. Otherwise None."""
    with suppress(Exception):  # A student's class may object in any way to being asked.
        found = state[name] if isinstance(state, dict) and name in state else getattr(state, name)
        return found if isinstance(found, kind) else None
    return None


class Looping(Run):
    """`canvas` records what is drawn on it, for the page to paint.

    As in `play`, a state's `events` are heard, and its `status` of "won" stops the watch.
    """

    def __init__(
        self,
        state: Any,
        step: Step,
        draw: Draw,
        actions: Mapping[str, str],
        sound: bool = False,
        instruments: bool = False,
    ) -> None:
        super().__init__()
        self.first, self.student_step, self.student_draw = fresh_copy(state), step, draw
        self.canvas = recorded_canvas.Canvas(width=WIDTH, height=HEIGHT)
        self.actions, self.sound = actions, sound
        self.pointer = Vec(WIDTH / 2, HEIGHT / 2)  # until a mouse or a finger comes
        self.has_button = sound  # for sound; in a notebook, only once there is some
        self.last_events: set[str] = set()
        self._ticks, self.won_in = 0, 0.0  # since the start; and s, once it has been won
        self.history = History() if instruments else None
        self.table = False  # It is open.

    @property
    def ticks(self) -> int:
        return self._ticks

    def start(self) -> None:
        self.state = fresh_copy(self.first)
        self._ticks, self.won_in, self.last_events = 0, 0.0, set()
        self.starts += 1
        self.history = self.history and History()
        self._names: list[str] | None = None

    def mend(self, error: str) -> None:
        self.student_step = mended(self.student_step, error)
        self.student_draw = mended(self.student_draw, error)

    def tick(self, held: set[str], controls: Controls | None = None) -> tuple[str, ...]:
        if self.history:
            self.history.note(self.ticks, self.state, watched=self.table, halted=self.halted)
        return within(PATIENCE, partial(self._step, controls or as_controls(held, self.pointer)))

    def _step(self, controls: Controls) -> tuple[str, ...]:
        self.state = stepped(self.student_step, self.state, controls)
        self._ticks += 1
        return self._read_state()

    def rewind(self, fraction: float, nudge: int = 0) -> None:
        """Go back to that fraction of the history, and then on by `nudge` copies.

        Playing on replaces what came after.
        """
        if self.history:
            self._ticks, self.state = self.history.rewind(fraction, nudge, self.ticks, self.state)
            self.won_in *= self.won_in <= self.ticks * TICK
            within(PATIENCE, self._read_state)  # Its events have been heard before.

    def _read_state(self) -> tuple[str, ...]:
        """Note a win, and give the events that the step before did not have."""
        if not self.won_in and part(self.state, "status", str) == "won":
            self.won_in = self.ticks * TICK
        named = part(self.state, "events", list | tuple | set | frozenset) or ()
        before, self.last_events = self.last_events, {it for it in named if isinstance(it, str)}
        self.has_button |= bool(self.last_events)
        return tuple(sorted(self.last_events - before))

    def facts(self) -> Message:
        finished = {"seconds": self.won_in, "fair": True} if self.won_in else None
        switches = [panels.switch("state", self.table)] if self.history else []
        switches += [panels.switch("sound", self.sound)] if self.has_button else []
        facts = {"finished": finished, "pointing": True} | self._instruments()
        return facts | ({"switches": switches} if switches else {})

    def _instruments(self) -> Message:
        """The table, and the rewind slider that `play` has under its graphs."""
        if not (self.history and self.table):
            return {"table": None, "graphs": None}
        if self._names is None:
            self._names = names_in(self.student_step, self.student_draw)
        table = self.history.table(self.ticks, self.state, self._names, halted=self.halted)
        code = getattr(self.student_step, "__code__", None)
        if outside := code and ", ".join(sorted(globals_set(code))):
            table = {
                "trouble": f"Rewind cannot take back what is outside the state: {outside}."
            } | table
        at, stuck = self.history.fraction(self.ticks), bool(self.history.trouble)
        return {"table": table, "graphs": {"svg": "", "at": at, "noRewind": stuck}}

    def obey(self, message: Message) -> None:
        match message:
            case {"type": "switch", "name": "state", "on": on}:
                self.table = on
            case {"type": "switch", "on": on}:
                self.sound = on
            case {"type": "rewind", "fraction": fraction}:
                self.rewind(fraction)
            case {"type": "rewind", "nudge": nudge} if self.history:
                self.rewind(self.history.fraction(self.ticks), nudge)

    def picture(self) -> tuple[None, recorded_canvas.Canvas]:
        self.canvas.take_calls()  # What a failed picture left behind.
        # Whatever is drawn on a real ipycanvas meanwhile, such as a sprite, goes as one message.
        holding = sys.modules.get("ipycanvas", recorded_canvas).hold_canvas()
        holding.__enter__()
        try:
            within(PATIENCE, partial(self.student_draw, self.canvas, self.state))
        finally:
            holding.__exit__(None, None, None)  # Told of an error, it would hold on for ever.
        return None, self.canvas
