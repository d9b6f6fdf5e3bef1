"""The run of `loop`: a game made of a student's own `step` and `draw`."""

import copy
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from numbers import Number
from types import ModuleType
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.game.state import TICK
from gravitykit.physics.vector import Vec
from gravitykit.safety.time_limit import within
from gravitykit.view.live import panels
from gravitykit.view.live.keys import as_controls
from gravitykit.view.live.mending import mended
from gravitykit.view.live.run import PATIENCE, Message, Run
from gravitykit.view.render import recorded_canvas
from gravitykit.view.render.scene import HEIGHT, WIDTH

Step = Callable[[Any, Controls, float], Any]
Draw = Callable[[Any, Any], object]


class LoopError(Exception):
    """A mistake in how `step` and `draw` fit together."""


def fresh_copy(state: Any) -> Any:
    """Copy a state all the way down, sharing the parts that cannot be copied, such as a sprite."""
    try:
        return copy.deepcopy(state)
    except (NotImplementedError, TypeError):
        if isinstance(state, dict):
            return {key: fresh_copy(value) for key, value in state.items()}
        if isinstance(state, list | tuple):
            return getattr(state, "_make", type(state))(map(fresh_copy, state))
        if hasattr(state, "__dict__") and not _is_shared(state):
            copied = copy.copy(state)
            vars(copied).update(fresh_copy(vars(state)))
            return copied
        return state


def _is_shared(thing: object) -> bool:
    """Is it a module or a widget?"""
    return isinstance(thing, ModuleType) or hasattr(thing, "comm")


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
    ) -> None:
        super().__init__()
        self.first, self.student_step, self.student_draw = fresh_copy(state), step, draw
        self.canvas = recorded_canvas.Canvas(width=WIDTH, height=HEIGHT)
        self.actions, self.sound = actions, sound
        self.pointer = Vec(WIDTH / 2, HEIGHT / 2)  # until a mouse or a finger comes
        self.has_button = sound  # for sound; in a notebook, only once there is some
        self.last_events: set[str] = set()
        self.ticks, self.won_in = 0, 0.0  # since the start; and s, once it has been won

    def start(self) -> None:
        self.state = fresh_copy(self.first)
        self.ticks, self.won_in, self.last_events = 0, 0.0, set()

    def mend(self, error: str) -> None:
        self.student_step = mended(self.student_step, error)
        self.student_draw = mended(self.student_draw, error)

    def tick(self, held: set[str]) -> tuple[str, ...]:
        return within(PATIENCE, partial(self._step, as_controls(held, self.pointer)))

    def _step(self, controls: Controls) -> tuple[str, ...]:
        after = self.student_step(self.state, controls, TICK)
        if after is not None:
            self.state = after
        elif isinstance(self.state, Number | str | tuple):  # These cannot change in place.
            raise LoopError("Your step gave nothing back. End it with `return` and the new state.")
        self.ticks += 1
        return self._read_state()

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
        sound = {"switches": [panels.switch("sound", self.sound)]} if self.has_button else {}
        return {"finished": finished, "pointing": True, **sound}

    def obey(self, message: Message) -> None:
        if message["type"] == "switch":
            self.sound = message["on"]

    def draw(self) -> None:
        self.canvas.take_calls()  # What a failed picture left behind.
        # Whatever is drawn on a real ipycanvas meanwhile, such as a sprite, goes as one message.
        holding = sys.modules.get("ipycanvas", recorded_canvas).hold_canvas()
        holding.__enter__()
        try:
            within(PATIENCE, partial(self.student_draw, self.canvas, self.state))
        finally:
            holding.__exit__(None, None, None)  # Told of an error, it would hold on for ever.
        self.screen.show(None, self.canvas)
