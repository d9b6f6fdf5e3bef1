"""`save_gif`: films the states of a run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from gravitykit.files.saving import save
from gravitykit.safety.signatures import plain_signature
from gravitykit.view.art.artist import ENDING_SECONDS, artist_for, hud_line, with_line, with_title
from gravitykit.view.art.hud import checked_title
from gravitykit.view.art.own_background import Background
from gravitykit.view.art.own_pictures import Source
from gravitykit.view.art.watching import Cause, checked_watch
from gravitykit.view.loading import as_game
from gravitykit.view.render.pictures import FRAME_SECONDS, gif
from gravitykit.view.render.scene import Options, Scene

LONGEST_GIF = 30  # s
TITLE_SECONDS = 1.5


@plain_signature
def save_gif(
    game: Any,
    states: Iterable[Any],
    path: str | PathLike[str],
    *,
    turning_camera: bool = False,
    arrows: bool = False,
    forces: bool = False,
    trail: bool = False,
    zones: bool = False,
    watch: str | None = None,
    player: str | None = None,
    hud: Callable[[Any], object] | None = None,
    title: str = "",
    background: Source | Sequence[Source] | None = None,
) -> Path:
    """Save the states of a run as a looping GIF, and return where it is.

    game    the game that was played
    states  its states in order, such as `solve(game).states`. A long run keeps its last 30 s
    path    the file's name, ending in .gif. A file of that name is replaced

    The other arguments are as in `play`. The GIF is 640 by 360 pixels, opens on any title,
    plays in real time, and ends on the won or lost screen.
    """
    game, states = as_game(game, "save_gif"), list(states)
    options = Options(
        arrows=arrows,
        forces=forces,
        trail=trail,
        zones=zones,
        watch=checked_watch(watch, [game], states),
        turning_camera=turning_camera,
        title=checked_title(title),
        background=None if background is None else Background(background),
        player=player,
        hud=hud,
    )
    film(game, states, Path(path), options)
    return Path(path)


def film(
    game: Any, states: Iterable[Any], path: Path, options: Options, causes: Sequence[Cause] = ()
) -> None:
    """Write the GIF, whole or not at all. `causes` has one for each state, if they are known."""
    run = list(states)
    if path.suffix.lower() != ".gif":
        raise ValueError(f"A GIF's name must end in .gif, and {path.name!r} does not.")
    if not path.parent.is_dir():
        raise ValueError(f"There is no folder called {str(path.parent)!r} to save the GIF in.")
    if not run:
        raise ValueError("There are no states to make a GIF from.")
    run = [state for state in run if state.time >= run[-1].time - LONGEST_GIF]
    save(path, gif(list(_scenes(game, run, options, causes[-len(run) :]))))


def _scenes(
    game: Any, run: Sequence[Any], options: Options, causes: Sequence[Cause]
) -> Iterator[Scene]:
    """A scene for each frame, however far apart in time the states are."""
    artist = artist_for(game, options.watch)
    artist.reset(run[0])

    def scene_of(number: int) -> Scene:
        state, trail = run[number], run[max(0, number - 120) : number]
        line = hud_line(options.hud, state) if options.hud else ""
        return with_line(
            artist.scene(state, options, trail, causes[max(0, number - 1) : number + 1]), line
        )

    scene, due = scene_of(0), run[0].time
    if options.title:
        opening = with_title(artist.scene(run[0], options), options.title)
        yield from [opening] * round(TITLE_SECONDS / FRAME_SECONDS)
    for number, (before, after) in enumerate(pairwise(run), 1):
        while due < after.time - 1e-6:
            yield scene
            due += FRAME_SECONDS
        artist.advance(before, after, max(0, after.time - before.time))
        if due < 2 * after.time - before.time + FRAME_SECONDS / 2:
            scene = scene_of(number)
    last = run[-1]
    for _ in range(1 if last.status == "playing" else round(ENDING_SECONDS / FRAME_SECONDS)):
        yield scene_of(len(run) - 1)
        artist.advance(last, last, FRAME_SECONDS)
