"""Replays in `loop`. Only the student's `draw` knows what their state means.

So a ghost is the earlier run's pictures, shown faintly over the new ones: what is in the same place
in both does not show. The paths are those of the shapes that move from one picture to the next.
"""

import zlib
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from gravitykit.game.state import TICK
from gravitykit.view.live.album import Album, Allowance
from gravitykit.view.live.copying import fresh_copy
from gravitykit.view.live.history import History
from gravitykit.view.live.keys import as_controls
from gravitykit.view.live.looping import Looping, stepped
from gravitykit.view.live.recording import MOST_STATES
from gravitykit.view.live.replays import TAIL, Replay, Replays
from gravitykit.view.live.takes import Press, Take
from gravitykit.view.render import paths
from gravitykit.view.render.movers import Tracks, seen_by
from gravitykit.view.render.recorded_canvas import Canvas, as_json
from gravitykit.view.render.scene import HEIGHT, WIDTH

TRACK_TICKS = 3  # from one point of a path to the next


class LoopReplays(Replays):
    run: Looping

    def __init__(self, run: Looping) -> None:
        super().__init__(run)
        self._keeping = Allowance()
        self._tracks = Tracks(), Tracks()  # of this replay, and of its ghost

    def kind(self) -> Hashable:
        return "loop"

    def code(self) -> tuple[Any, ...]:
        return self.run.student_step, self.run.student_draw

    def belongings(self) -> tuple[Any, ...]:
        return (self.run.state,)  # Its copy shares whatever cannot be copied.

    def forget(self) -> None:
        super().forget()
        self.run.history, self._tracks = History(), (Tracks(), Tracks())

    def _begin(self, replay: Replay) -> None:
        super()._begin(replay)
        self._tracks = Tracks(), Tracks()

    def advance(self, press: Press, keys: Take | None) -> tuple[str, ...]:
        return self.run.tick(set(press.held), as_controls(press.held, press.pointer))

    def imagine(self, presses: Sequence[Press], keys: Take | None) -> Iterator[Any]:
        state = fresh_copy(self.run.state)
        yield self._picture_of(state)
        for n, press in enumerate(presses, start=1):
            self.roll(self.take, self.run.ticks + n - 1)
            state = stepped(self.run.student_step, state, as_controls(press.held, press.pointer))
            yield "" if n % paths.DOT_TICKS else self._picture_of(state)

    def _picture_of(self, state: Any) -> str:
        canvas = Canvas(width=WIDTH, height=HEIGHT)
        self.run.student_draw(canvas, state)
        return as_json(canvas.take_calls())

    def show(self, *, halted: bool, ahead: Sequence[Any]) -> None:
        screen, tick, pictures = self.run.screen, self.run.ticks, self.take.pictures
        calls = screen.encoded(self.run.picture()[1])
        is_due = pictures.wants(tick) and tick <= MOST_STATES
        if is_due and (halted or self._keeping.allows(tick)):
            with self._keeping.spending():
                pictures.add(tick, zlib.compress(calls.encode(), 1))
        now, before, ghost = [], [], ""
        if self.replay:
            ours, theirs = self._tracks
            _follow(ours, pictures, tick)
            _follow(theirs, self.replay.ghost.pictures, tick)
            first, camera = 0 if halted else tick - TAIL, ours.camera_in(calls)
            now, before = (each.lines(first, tick, camera) for each in self._tracks)
            if found := self.replay.ghost.pictures.latest(tick):
                ghost = _unpacked(found[1])
                ghost = seen_by(camera, ghost) if ours.has_camera or theirs.has_camera else ghost
        coming = Tracks()
        for n, picture in enumerate(ahead):
            if picture:
                coming.add(n, picture)
        dots = coming.lines(0, len(ahead), coming.camera_in(calls)) if ahead else []
        screen.show(None, calls, ghost=ghost, paths=paths.drawn(now, before, dots))

    def difference(self, replay: Replay) -> str:
        ours, theirs = self.take.pictures, replay.ghost.pictures
        earlier = dict(zip(theirs.ticks, theirs.items, strict=True))
        both = [it for it in zip(ours.ticks, ours.items, strict=True) if it[0] in earlier]
        both = [(tick, picture) for tick, picture in both if tick]  # The first has no luck yet.
        for tick, picture in both:
            if picture != earlier[tick]:
                return f"The two runs first look different at {tick * TICK:.2f} s."
        return "The two runs look the same." if both else "That was your last run."


def _unpacked(picture: bytes) -> str:
    return zlib.decompress(picture).decode()


def _follow(tracks: Tracks, pictures: Album[bytes], tick: int) -> None:
    """Bring the tracks up to a tick."""
    if (found := pictures.latest(tick)) and found[0] >= tracks.tick + TRACK_TICKS:
        tracks.add(found[0], _unpacked(found[1]))
