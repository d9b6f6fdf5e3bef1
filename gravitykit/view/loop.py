"""`loop`: a game made of a student's own `step` and `draw`."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from gravitykit.game.controls import Controls
from gravitykit.game.mistakes import checked_actions
from gravitykit.safety.signatures import plain_signature
from gravitykit.view.live.hosts import hosted, in_notebook
from gravitykit.view.live.keys import Keys
from gravitykit.view.live.looping import Looping
from gravitykit.view.live.played import noted
from gravitykit.view.live.runner import Runner

if TYPE_CHECKING:
    from gravitykit.view.live.widget import GameWidget


@plain_signature
@noted
def loop(
    state: Any,
    step: Callable[[Any, Controls, float], Any],
    draw: Callable[[Any, Any], object],
    *,
    keys: Keys | None = None,
    actions: Mapping[str, str] | None = None,
) -> "GameWidget":
    """Make a game from a first state and two functions. Put the call on a cell's last line.

    state    the first state: a number, a tuple, a dictionary, or anything else
    step     `step(state, controls, dt)` returns the next state. It is called 60 times a second,
             so dt is 1/60 s. `controls` has left, right, up, down and jump, each True while held
    draw     `draw(canvas, state)` paints on a cleared canvas of 640 by 360 pixels, y down,
             which has ipycanvas's drawing methods and styles
    keys     other keys for the controls, as in `keys={"jump": "z"}`
    actions  more controls, as in `actions={"fire": "x"}`. Ask `if "fire" in controls.actions`

    `controls.pointer` is the pixel that the mouse or a finger was last on, as a Vec, and
    `controls.click` is True while it is pressed.

    If the state has `events`, such as ["jump"], they are heard. A `status` of "won" gives a shared
    page its best time. What `loop` returns has `.state`, the state now.
    """
    for name, function in (("step", step), ("draw", draw)):
        if not callable(function):
            raise TypeError(
                f"loop(state, step, draw) needs {name} to be a function, not {function!r:.40}. "
                "Give its name alone, with no brackets after it."
            )
    actions = checked_actions({} if actions is None else actions)
    run = Looping(state, step, draw, actions, sound=not in_notebook(), instruments=in_notebook())
    runner = Runner(run, keys)
    runner.attempt(runner.run.draw)  # So that a mistake shows even with no browser.
    runner.console.printed = ""  # The browser will ask for this first picture again.
    return hosted(runner)
