"""Replays in `play`. States never change, so a ghost is simply the earlier run's states."""

import copy
import dataclasses
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from time import perf_counter
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.physics.vector import Vec
from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.live import right_physics
from gravitykit.view.live.keys import Steering, as_controls
from gravitykit.view.live.playing import Playing
from gravitykit.view.live.pretending import pretending
from gravitykit.view.live.recording import MOST_STATES, Moment
from gravitykit.view.live.replays import SLICE, TAIL, Replay, Replays
from gravitykit.view.live.run import PATIENCE
from gravitykit.view.live.takes import Press, Take
from gravitykit.view.render import paths

RIGHT = "right physics"
MOST_ACTORS = 6  # that get a path: the newest
MOST_POINTS = 600  # in one path
FASTEST = 1.0  # m in a tick; more is a teleport, and leaves a gap in the path
APART = 0.01  # m
IN_ONE_GO = 20  # ticks of the right physics


class PlayReplays(Replays):
    run: Playing

    def __init__(self, run: Playing) -> None:
        super().__init__(run)
        self._wrong_stages: Any = None  # once they have been seen to differ from the library's
        self._checked: tuple[Take | None, int] = None, 0  # for that, up to this tick
        self._ghost_steering = Steering()

    def kind(self) -> Hashable:
        game = self.run.game
        place = game.level if isinstance(game, Game) else game.maze
        return isinstance(game, Game), self.run.number, place.name

    def code(self) -> tuple[Any, ...]:
        return (self.run.game,)

    def _controls(
        self, steering: Steering, state: Any, press: Press, keys: Take | None, tick: int
    ) -> Controls:
        """What a press means in a state. That depends on which way is down."""
        if not isinstance(state, State):
            return as_controls(press.held)
        turning = self.run.options.turning_camera
        down = Vec(0, -1) if turning else state.down
        controls = steering.controls(set(press.held), down, turning_camera=turning)
        then = keys.moments[tick : tick + 2] if keys else []
        return then[1].controls if len(then) == 2 and then[0].state.down == state.down else controls

    def advance(self, press: Press, keys: Take | None) -> tuple[str, ...]:
        run, moments = self.run, self.take.moments
        assert run.recording
        if not moments:
            moments.append(run.recording.showing)
        controls = self._controls(run.steering, run.state, press, keys, run.ticks) if keys else None
        events = run.tick(set(press.held), controls)
        if run.ticks <= min(len(moments), MOST_STATES):
            moments[run.ticks : run.ticks + 1] = [run.recording.showing]
        if self.replay and self.replay.name == RIGHT:
            self._lead_ghost(self.replay, run.ticks if run.goes_on else self.replay.length)
        return events

    def imagine(self, presses: Sequence[Press], keys: Take | None) -> Iterator[Any]:
        state, steering = self.run.state, copy.copy(self.run.steering)
        yield state
        for tick, press in enumerate(presses, start=self.run.ticks):
            self.roll(self.take, tick)
            state = self.run.game.step(state, self._controls(steering, state, press, keys, tick))
            yield state

    # The right physics.

    @cached_property
    def _in_lesson(self) -> bool:
        return right_physics.in_lesson()

    @property
    def is_wrong(self) -> bool:
        return bool(self._wrong_stages == self.run.game.stages)  # Restart may have mended them.

    def _unchecked(self) -> range:
        """The ticks of this take at which a wrong stage has yet to be looked for."""
        take, game = self.take, self.run.game
        ticks = range(self._checked[1] if self._checked[0] is take else 0, len(take.moments) - 1)
        if self.is_wrong or not ticks or right_physics.put_right(game) is game:
            return range(0)
        return ticks if self._in_lesson else range(0)

    def has_work(self, held: set[str], *, paused: bool) -> bool:
        return super().has_work(held, paused=paused) or bool(self._unchecked())

    def work(self, held: set[str], *, paused: bool) -> None:
        if super().has_work(held, paused=paused):
            super().work(held, paused=paused)
        elif ticks := self._unchecked():
            self._checked = self.take, ticks.stop
            with suppress(Exception, EndlessLoop), pretending(self.run.game):
                within(PATIENCE, partial(self._check, ticks))

    def _check(self, ticks: range) -> None:
        """Take each tick again from the student's own state, so that rounding cannot build up."""
        deadline, game, right = perf_counter() + SLICE, None, None
        for tick in ticks:
            before, after = self.take.moments[tick : tick + 2]
            if right is None or after.game is not game:
                game, right = after.game, right_physics.put_right(after.game)
            if not self._agrees(right, before, after, tick):
                # A rule that keeps a count of its own would differ on any stages.
                if self._agrees(game, before, after, tick):
                    self._wrong_stages = after.game.stages
                return
            if perf_counter() > deadline:
                self._checked = self.take, tick + 1
                return

    def _agrees(self, game: Any, before: Moment, after: Moment, tick: int) -> bool:
        self.roll(self.take, tick)
        return right_physics.agree(game.step(before.state, after.controls), after.state)

    def begin(self, name: str = "replay") -> None:
        if name == "right" and self._wrong_stages and (keys := self.last):
            self._begin(Replay(keys, keys.length(), keys, RIGHT))
        else:
            super().begin()

    def _begin(self, replay: Replay) -> None:
        if replay.name == RIGHT:
            right, ghost = right_physics.put_right(self.run.game), Take(None)
            ghost.moments.append(Moment(right.start(), right))
            replay, self._ghost_steering = replay._replace(ghost=ghost), Steering()
        super()._begin(replay)

    def _lead_ghost(self, replay: Replay, tick: int) -> None:
        """Keep the right physics at least as far on as this tick."""
        moments, keys = replay.ghost.moments, replay.keys

        def go_on() -> None:
            for n in range(len(moments) - 1, min(tick + IN_ONE_GO, replay.length)):
                state, right = moments[-1][:2]
                self.roll(self.take, n)
                controls = self._controls(self._ghost_steering, state, keys.presses[n], keys, n)
                moments.append(Moment(right.step(state, controls), right))

        if len(moments) <= tick:
            # If a rule of the student's fails on the right physics, the ghost stops there.
            with suppress(Exception, EndlessLoop), pretending(self.run.game):
                within(PATIENCE, go_on)
            moments += moments[-1:] * (tick + 1 - len(moments))

    def buttons(self) -> list[str]:
        buttons = super().buttons()
        return [*buttons, "right"] if buttons and self.is_wrong else buttons

    def invitation(self) -> str:
        if self.is_wrong:
            return "This game's physics is not the library's. See what your keys should have done."
        if self.run.switches["sliders"] and self.last is self.take:
            return "Replay your keys, then move a slider, and watch the path change."
        return super().invitation()

    # What is seen.

    def show(self, *, halted: bool, ahead: Sequence[Any]) -> None:
        run, tick = self.run, self.run.ticks
        scene, canvas = run.picture()
        if not scene:
            return
        lines = ""
        if scene.to_pixels and not run.at_title and (self.replay or ahead):
            traced = partial(_traced, to_pixels=scene.to_pixels)
            now, before, ghost_at = [], [], None
            if self.replay and (earlier := self.replay.ghost.moments[: self.replay.length + 1]):
                first = 0 if halted else max(0, tick - TAIL)
                now = traced([each.state for each in self.take.moments[first : tick + 1]])
                # The new run may have ended before the ghost's did.
                shown = earlier[first : tick + 1] if self.is_replaying else earlier
                before = traced([each.state for each in shown])
                ghost = earlier[min(tick, len(earlier) - 1)].state
                ghost_at = scene.to_pixels(ghost.player.position)
                stamps = run.artist.ghost(ghost, run.state, run.options)
                faint = (stamp._replace(alpha=stamp.alpha * paths.FAINT) for stamp in stamps)
                scene = dataclasses.replace(scene, stamps=(*scene.stamps, *faint))
            lines = paths.drawn(now, before, traced(ahead, every=paths.DOT_TICKS), ghost_at)
        run.screen.show(scene, canvas, paths=lines)

    def difference(self, replay: Replay) -> str:
        ours = [each.state for each in self.take.moments[: self.run.ticks + 1]]
        theirs = [each.state for each in replay.ghost.moments[: replay.length + 1]]
        pairs = zip(ours, theirs, strict=False)
        parting = next((one.time for one, other in pairs if _are_apart(one, other)), None)
        if parting is None:
            return "The two runs take the same path."
        words = f"The paths part at {parting:.2f} s."
        if isinstance(ours[0], State):
            now, then = _greatest_rise(ours), _greatest_rise(theirs)
            ghost = "on the right physics" if replay.name == RIGHT else "before"
            if abs(now - then) >= APART:
                return f"{words} You rise {now:.2f} m now, and {then:.2f} m {ghost}."
        gap = math.dist(ours[-1].player.position, theirs[-1].player.position)
        return f"{words} You end {gap:.2f} m from your ghost." if gap >= APART else words


def _places(state: Any) -> dict[int, Vec]:
    """Where the player is, and whoever else moves, by number."""
    if isinstance(state, State):
        others = {body.number: body.position for body in state.bodies[-MOST_ACTORS:]}
    else:
        others = dict(enumerate(ghost.position for ghost in state.ghosts[:MOST_ACTORS]))
    return {-1: state.player.position, **others}


def _are_apart(one: Any, other: Any) -> bool:
    ours, theirs = _places(one), _places(other)
    return ours.keys() != theirs.keys() or any(math.dist(ours[n], theirs[n]) > APART for n in ours)


def _greatest_rise(states: Sequence[State]) -> float:
    """In m, from where the player first stood: the start is a little above the floor."""
    heights = [state.player.position.y for state in states]
    landing = next((n for n, state in enumerate(states[: round(0.25 / TICK)]) if state.grounded), 0)
    return float(max(heights[landing:]) - heights[landing])


def _traced(
    states: Sequence[Any], to_pixels: Callable[[Vec], paths.Point], every: int = 2
) -> list[paths.Line]:
    """The lines along which everyone went."""
    every = max(every, len(states) // MOST_POINTS)
    lines: list[paths.Line] = []
    ends: dict[int, tuple[Vec, paths.Line]] = {}
    for state in [*states[:-1:every], *states[-1:]]:
        for number, place in _places(state).items():
            last, line = ends.get(number, (None, []))
            if last is None or math.dist(last, place) > FASTEST * every:
                lines.append(line := [])
            if place != last:
                line.append(to_pixels(place))
            ends[number] = place, line
    return lines
