"""The run of `play`: platformers and mazes, one after another, recorded and drawn by an artist."""

import dataclasses
import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from gravitykit.game.controls import Controls
from gravitykit.game.platformer import Game
from gravitykit.game.stages import Stages
from gravitykit.game.state import TICK
from gravitykit.maze.chase import Chase, ChaseStages
from gravitykit.safety.time_limit import within
from gravitykit.view.art.artist import ENDING_SECONDS, artist_for, hud_line, with_line, with_title
from gravitykit.view.art.hud import how_to_start
from gravitykit.view.art.platformer.fluids import meetings
from gravitykit.view.live import gif, panels
from gravitykit.view.live.announcing import announcement
from gravitykit.view.live.keys import Steering, as_controls
from gravitykit.view.live.mending import mended, mended_game
from gravitykit.view.live.own_sounds import unplayable
from gravitykit.view.live.recording import Moment, Motion, Recording, measured, motion_of
from gravitykit.view.live.run import FIRST_PATIENCE, PATIENCE, Message, Run
from gravitykit.view.live.sliders import Sliders
from gravitykit.view.render.recorded_canvas import Canvas
from gravitykit.view.render.scene import HEIGHT, WIDTH, Options, Scene

Overlay = Callable[[Any, Any], object]

TRAIL_TICKS = 120
NEXT_LEVEL_SECONDS = 1.25  # after a win: the ship has gone, and the closing screen has not come


class Playing(Run):
    """`switches` says which of `panels.SWITCHES` are on. `overlay` draws over the game.

    `soundtrack` is the game's own music and sounds, from own_sounds.py. `yours` holds the stages
    that were handed to `play` as the student's.
    """

    def __init__(
        self,
        games: Sequence[Game | Chase],
        options: Options,
        switches: Mapping[str, bool],
        overlay: Overlay | None = None,
        soundtrack: Message | None = None,
        yours: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self.games, self.options, self.overlay = list(games), options, overlay
        self.soundtrack, self.at_title = soundtrack, bool(options.title)
        self.yours = yours or {}
        self.cue: Message = {"number": 0, "seconds": 0.0}
        self.player_y = HEIGHT / 2  # pixels from the top of the last picture
        self.switches = dict.fromkeys(("sound", "graphs", "momentum", "sliders"), False) | {
            **switches
        }
        platformers = [game for game in reversed(games) if isinstance(game, Game)]
        self.actions = {name: key for game in platformers for name, key in game.actions.items()}
        self.recording: Recording | None = None
        self._artist_of: Game | Chase | None = None
        self.ending = 0.0  # seconds since this level was won or lost
        self._begin_at(0)

    def _begin_at(self, number: int) -> None:
        self.earlier_seconds = 0.0  # that the levels before this one took
        self.memory: Mapping[str, Any] = {}  # that they left
        self.earlier_fair = number == 0  # Fair is all levels, on their own physics, with no rewind.
        self.fair = self.earlier_fair
        self._go_to(number, self.games[number])

    def _go_to(self, number: int, game: Game | Chase) -> None:
        self.number, self.sliders = number, Sliders(game)

    @property
    def game(self) -> Any:
        """This level's game, as the sliders have it."""
        return self.sliders.game

    @property
    def watch(self) -> str | None:
        """The name of the actor that the instruments follow. A maze has none."""
        return self.options.watch if isinstance(self.game, Game) else None

    @property
    def trace(self) -> Motion:
        """The last two minutes of this level, as numpy arrays."""
        return motion_of(self.recording.moments if self.recording else (), self.watch)

    def save_gif(self, path: str | PathLike[str] = "run.gif") -> Path:
        """Save this level's last 30 s. A taken name gets a number added."""
        wanted = Path(path)
        wanted = wanted if wanted.suffix.lower() == ".gif" else Path(f"{wanted}.gif")
        numbered = (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
        free = next(name for name in itertools.chain([wanted], numbered) if not name.exists())
        moments = self.recording.moments if self.recording else ()
        states, causes = [each.state for each in moments], [each.cause for each in moments]
        options = dataclasses.replace(self.options, reduced_motion=False, touch=False)
        gif.film(self.game, states, free, options, causes)
        if self.overlay:
            print("The GIF leaves out what `draw` adds: only a browser can paint canvas calls.")
        return free

    # Running.

    @property
    def ticks(self) -> int:
        return self.recording.forgotten + self.recording.cursor if self.recording else 0

    @property
    def goes_on(self) -> bool:
        return self.recording is not None and bool(self.state.status == "playing")

    def start(self) -> None:
        if self.recording and self.state.status == "won" and self.ended and self.number:
            self._begin_at(0)
        self._start_level()
        self._cue_music()

    def start_again(self) -> None:
        self._start_level()
        self._cue_music()
        self.fair = False

    def _cue_music(self) -> None:
        """Wind the music to this moment. The number tells the page that it is a new request."""
        seconds = self.earlier_seconds + self.state.time
        self.cue = {"number": self.cue["number"] + 1, "seconds": seconds}

    def _start_level(self) -> None:
        first = within(FIRST_PATIENCE, self.game.start)
        self._show(first)
        self.recording, self.steering = Recording(Moment(first, self.game)), Steering()
        self.fair, self.news = self.earlier_fair, ""
        self.starts += 1

    def _show(self, state: Any) -> None:
        """Jump to a state, with no effects left over."""
        if self._artist_of is not self.game:
            self.artist = within(FIRST_PATIENCE, partial(artist_for, self.game, self.watch))
            self._artist_of = self.game
            # The time limit slows a step down, and has nothing to stop in the library's own games.
            own_tiles = isinstance(self.game, Game) and self.game.level.tiles
            self._has_own_code = own_tiles or self.game.stages != type(self.game.stages)()
        self.artist.reset(state)
        self.state, self.ending = state, 0.0
        self.ended = self.over = state.status != "playing" and not self._has_next_level()

    def _has_next_level(self) -> bool:
        return bool(self.state.status == "won" and self.number + 1 < len(self.games))

    def _next_level(self) -> None:
        game = self.games[self.number + 1]
        self.memory = getattr(self.state, "memory", self.memory)  # A maze only passes it on.
        if isinstance(game, Game):
            game = game.changed(memory={**game.memory, **self.memory})
        self.earlier_seconds += self.state.time
        self.earlier_fair = self.fair
        self._go_to(self.number + 1, game)
        self._start_level()
        self.news = f"Level {self.number + 1} of {len(self.games)}."

    def mend(self, error: str) -> None:
        self.games = [mended_game(game, error) for game in self.games]
        self.sliders.replace(partial(mended_game, error=error))
        self.options = dataclasses.replace(self.options, hud=mended(self.options.hud, error))
        self.overlay = mended(self.overlay, error)

    def tick(self, held: set[str], controls: Controls | None = None) -> tuple[str, ...]:
        if self.recording is None:
            self._start_level()
        if self.state.status == "playing":
            step = partial(self._step, controls or self._steered(held))
            return within(PATIENCE, step) if self._has_own_code else step()
        self.ending += TICK
        within(PATIENCE, partial(self.artist.advance, self.state, self.state, TICK))
        if not self._has_next_level():
            self.over |= self.ending > ENDING_SECONDS
        elif self.ending > NEXT_LEVEL_SECONDS:
            self._next_level()
        return ()

    def _steered(self, held: set[str]) -> Controls:
        if not isinstance(self.game, Game):
            return as_controls(held)
        down = self.state.down.rotated(-self.artist.camera_angle)
        return self.steering.controls(held, down, turning_camera=self.options.turning_camera)

    def _step(self, controls: Controls) -> tuple[str, ...]:
        assert self.recording
        before = self.state
        if isinstance(self.game, Game) and self.switches["graphs"]:
            moment = measured(self.recording.showing, self.game, controls, self.watch)
        else:
            moment = Moment(self.game.step(before, controls, TICK), self.game, controls)
        self.state = after = moment.state
        self.recording.add(moment)
        self.fair &= not self.sliders.moved
        self.ended = after.status != "playing" and not self._has_next_level()
        self.artist.advance(before, after, TICK)
        happened = () if after is before else after.events
        if isinstance(self.game, Game):
            happened += meetings(self.game, before, after)
        if happened:
            self.news = announcement(happened, self.game, after) or self.news
        return happened

    def rewind(self, fraction: float) -> None:
        """Go back to that fraction of the recording. Playing on replaces what came after."""
        recording = self.recording
        if recording and round(fraction * recording.last) != recording.cursor:
            recording.cursor = round(fraction * recording.last)
            self.fair = False
            self._show(recording.showing.state)
            self._cue_music()
            self.news = announcement([self.state.status], self.game, self.state)

    # Drawing.

    def greet(self, pixel_ratio: float, *, reduced_motion: bool) -> None:
        super().greet(pixel_ratio, reduced_motion=reduced_motion)
        self.options = dataclasses.replace(
            self.options, reduced_motion=reduced_motion, touch=self.touch
        )
        if self.recording:
            self._cue_music()

    def still(self) -> Scene | None:
        if not (recording := self.recording):
            return None
        options = self.options
        moments = recording.up_to(recording.cursor, TRAIL_TICKS if options.trail else 3)
        trail, causes = [each.state for each in moments], [each.cause for each in moments[-2:]]
        if recording.cursor == recording.last:  # The present answers a slider at once.
            causes[-1] = causes[-1]._replace(game=self.game)
        paint = partial(self.artist.scene, self.state, options, trail, causes)
        # The time limit slows painting down, and only zones and forces ask a student's stages.
        scene = within(FIRST_PATIENCE, paint) if options.zones or options.forces else paint()
        if self.at_title:
            return with_title(scene, options.title, how_to_start(self.touch))
        if options.hud:
            scene = with_line(scene, within(PATIENCE, partial(hud_line, options.hud, self.state)))
        return scene

    def picture(self) -> tuple[Scene | None, Canvas | None]:
        if not (scene := self.still()):
            return None, None
        if scene.to_pixels:
            _, self.player_y = scene.to_pixels(self.state.player.position)
        canvas = None
        if self.overlay and not self.at_title:
            canvas = Canvas(width=WIDTH, height=HEIGHT)
            canvas.to_pixels = scene.to_pixels
            within(PATIENCE, partial(self.overlay, canvas, self.state))
        return scene, canvas

    # The panels.

    def facts(self) -> Message:
        won = self.ended and self.state.status == "won"
        seconds = self.earlier_seconds + self.state.time if won else 0
        place = self.game.level if isinstance(self.game, Game) else self.game.maze
        title_words = f"{self.options.title}\n{how_to_start(self.touch)}"
        return {
            "switches": panels.switches(self.game, self.options, self.switches),
            "sliders": self.sliders.facts() if self.switches["sliders"] else None,
            "graphs": panels.graphs_of(self.recording, self.game, self.switches, self.watch),
            "engine": panels.own_stages(self.game, self.yours),
            "level": {"number": self.number, "count": len(self.games), "name": place.name},
            "finished": {"seconds": seconds, "fair": self.fair} if won else None,
            "news": title_words if self.at_title else self.news,
            "bannerTop": 0.2 if self.player_y >= HEIGHT / 2 else 0.72,  # clear of the player
            # A file may be large, so it is sent only to a page that will play it.
            "soundtrack": self.soundtrack if self.switches["sound"] else None,
            "cue": None if self.ended else self.cue,  # The music makes way for the last sound.
        }

    def obey(self, message: Message) -> None:
        match message:
            case {"type": "switch", "name": name, "on": on} if name in self.switches:
                self.switches[name] = on
            case {"type": "switch", "name": name, "on": on}:
                self.options = dataclasses.replace(self.options, **{name: on})
            case {"type": "rewind", "fraction": fraction}:
                self.rewind(fraction)
            case {"type": "rewind", "nudge": nudge} if self.recording:
                self.rewind(self.recording.fraction(nudge))
            case {"type": "level", "number": number} if number in range(len(self.games)):
                self._begin_at(number)
                self._start_level()
                self._cue_music()
            case {"type": "unplayable", "file": name}:
                print(unplayable(name))
            case {"type": "gif"}:
                print(f"Saved {within(10 * FIRST_PATIENCE, self.save_gif)}")
            case {"type": "slide" | "preset"}:
                self.sliders.obey(message)
                if self.recording and not self.ended:
                    self._show(self.state)  # A new artist, for the new game.


def with_stages(game: Game | Chase, stages: Mapping[str, Any]) -> Game | Chase:
    """The game, on those of the stages that are its kind's and that it has not replaced itself."""
    library = game.stages._field_defaults
    others = (ChaseStages if isinstance(game, Game) else Stages)._fields
    own = [name for name in library if getattr(game.stages, name) is not library[name]]
    taken = {name: stage for name, stage in stages.items() if name not in (*others, *own)}
    return game.using(**taken) if taken else game
