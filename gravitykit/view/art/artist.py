"""What the running game needs from whoever draws it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from gravitykit.maze.chase import Chase
from gravitykit.view.art.hud import TOP_ROW, panel, shorten, title_screen
from gravitykit.view.art.lettering import text
from gravitykit.view.art.maze.artist import ChaseArtist
from gravitykit.view.art.platformer.artist import PlatformerArtist
from gravitykit.view.art.watching import Cause
from gravitykit.view.render.scene import Options, Scene, Stamp

ENDING_SECONDS = 2.0  # after a win or a loss, keep calling `advance` for this long
LONGEST_LINE = 80  # characters


class Artist(Protocol):
    """One for each running game. It holds the camera and effects, and never changes a state."""

    @property
    def camera_angle(self) -> float:
        """Degrees counter-clockwise that the camera has turned: the screen's down is 270 + this."""

    def reset(self, state: Any) -> None:
        """Jump to a state, dropping all effects: at the start, on restart and on rewind."""

    def advance(self, before: Any, after: Any, dt: float) -> object:
        """Follow one tick. While an ending plays, `before` is `after`."""

    def scene(
        self, state: Any, options: Options, trail: Sequence[Any] = (), causes: Sequence[Cause] = ()
    ) -> Scene:
        """The picture of a state. `trail` holds earlier states, oldest first, a tick apart.

        `causes` holds, if they are known, what led to the state before and to this one.
        """

    def ghost(self, other: Any, state: Any, options: Options) -> list[Stamp]:
        """Everyone who moves in another run's state, as the camera of `state` sees them."""


def artist_for(game: Any, watch: str | None = None) -> Artist:
    """A new artist for a game of any kind. A platformer's can follow the actor `watch`."""
    return ChaseArtist(game) if isinstance(game, Chase) else PlatformerArtist(game, watch)


def hud_line(hud: Callable[[Any], object], state: Any) -> str:
    """What a student's `hud` says about a state, as one short line."""
    words = hud(state)
    return "" if words is None else shorten(" ".join(str(words).split()), LONGEST_LINE)


def with_title(scene: Scene, title: str, prompt: str = "") -> Scene:
    """The scene as the backdrop of a title screen."""
    return replace(scene, stamps=(*scene.stamps, *title_screen(title, prompt)))


def with_line(scene: Scene, line: str) -> Scene:
    """The scene with a line of words on it, at the top left, under the counters and any hint."""
    if not line:
        return scene
    words = text(line, 12, bold=True)
    width = (words.width + 23) // 10 * 10  # so that a changing number seldom needs a new plate
    in_the_way = [s.y + s.sprite.height / 2 for s in scene.stamps if _is_plate(s, 5 + width)]
    y = max([TOP_ROW + 10, *in_the_way]) + 14
    parts = (Stamp(part, 5 + width / 2, y) for part in (panel(width, 20), words))
    return replace(scene, stamps=(*scene.stamps, *parts))


def _is_plate(stamp: Stamp, right: float) -> bool:
    """Is this a panel near the top of the picture, which reaches left of x = `right`?"""
    sprite = stamp.sprite
    return stamp.y < 60 and sprite.draw is panel(20, 20).draw and stamp.x - sprite.width / 2 < right
