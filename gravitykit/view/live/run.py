"""What a runner runs: one game, from its first state on. It knows nothing of clocks."""

from collections.abc import Mapping
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.view.render.recorded_canvas import Canvas
from gravitykit.view.render.scene import Scene
from gravitykit.view.render.screen import Screen

PATIENCE = 3.0  # seconds for one call of a student's function, before it is an endless loop
FIRST_PATIENCE = 30.0  # for setting a game up, which on a busy server can be slow

Message = dict[str, Any]


class Run:
    """`Playing` is the run of `play`, and `Looping` that of `loop`. Any method may raise."""

    state: Any  # the one that is showing
    actions: Mapping[str, str] = {}  # the key of each control beyond the usual five
    pointer: Vec = ZERO  # pixels; the page reports it if the fact "pointing" is true
    touch = False  # the page is on a phone or a tablet, so nothing should ask for a key
    at_title = False  # its title screen is up, and holds the clock
    ended = False  # it has been won or lost
    over = False  # and its ending has played, so more ticks would change nothing
    halted = True  # the clock is not running, so there is time to spare
    starts = 0  # how often it, or a level of it, has begun

    def __init__(self) -> None:
        self.screen = Screen()
        self.news = ""  # for a screen reader to say

    @property
    def ticks(self) -> int:
        """How many led from the latest start to the state that is showing."""
        return 0

    @property
    def goes_on(self) -> bool:
        """Would a tick now be a step of the game, and not part of its ending?"""
        return True

    def start(self) -> None:
        """Go back to the first state."""

    def start_again(self) -> None:
        """The same for a replay, which stays on its level."""
        self.start()

    def mend(self, error: str) -> None:
        """Take up the student's functions as they are now. `error` is what stopped it, if any."""

    def tick(self, held: set[str], controls: Controls | None = None) -> tuple[str, ...]:
        """Go on by one tick, and return its events. A replay says what the held keys mean."""
        return ()

    def picture(self) -> tuple[Scene | None, Canvas | None]:
        """The present state as a scene, and what the student's `draw` puts on top."""
        return None, None

    def draw(self) -> None:
        """Add a picture of the present state to those that are waiting for the browser."""
        scene, canvas = self.picture()
        if scene or canvas:
            self.screen.show(scene, canvas)

    def greet(self, pixel_ratio: float, *, reduced_motion: bool) -> None:
        """Get ready for a browser that has nothing on its canvas yet."""
        self.screen.start_afresh(pixel_ratio)

    def still(self) -> Scene | None:
        """The present state, if it can be painted with no browser."""
        return None

    def facts(self) -> Message:
        """What the page shows round the picture: see page/panels.js."""
        return {}

    def obey(self, message: Message) -> None:
        """Do what a button or a slider in those panels asks."""
