"""`play`: a platformer or a maze, a list of them, or the whole game with its menus."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, cast

from gravitykit.files.finding import shipped
from gravitykit.safety.signatures import plain_signature
from gravitykit.view.art.hud import checked_title
from gravitykit.view.art.own_background import Background
from gravitykit.view.art.own_pictures import Source
from gravitykit.view.art.watching import checked_watch
from gravitykit.view.live.hosts import hosted, in_notebook
from gravitykit.view.live.keys import Keys
from gravitykit.view.live.own_sounds import Sound, soundtrack
from gravitykit.view.live.played import noted
from gravitykit.view.live.playing import Playing, with_stages
from gravitykit.view.live.runner import Runner
from gravitykit.view.loading import Playable, as_game
from gravitykit.view.render.scene import Options

if TYPE_CHECKING:
    from gravitykit.view.live.widget import GameWidget


@plain_signature
@noted
def play(
    game: Playable | Sequence[Playable] | None = None,
    *,
    keys: Keys | None = None,
    sound: bool | None = None,
    turning_camera: bool | None = None,
    graphs: bool = False,
    momentum: bool = False,
    forces: bool = False,
    sliders: bool = False,
    arrows: bool = False,
    trail: bool = False,
    zones: bool = False,
    watch: str | None = None,
    stages: Mapping[str, Callable[..., Any]] | None = None,
    player: str | None = None,
    hud: Callable[[Any], object] | None = None,
    draw: Callable[[Any, Any], object] | None = None,
    title: str = "",
    background: Source | Sequence[Source] | None = None,
    music: Sound | None = None,
    sounds: Mapping[str, Sound | None] | None = None,
) -> "GameWidget":
    """Play a game. Put the call on a cell's last line.

    game    a Game, Level, Chase or Maze, a map, or a level's name or file. A list of them is
            played in order, and each hands its memory on. With none, the whole game opens
    keys    other keys for the controls, as in `keys={"jump": "z"}`
    watch   an actor's name. The camera, graphs, trail, arrows and forces follow it
    stages  your own functions, by the name of their stage, as in `stages=mine()`
    player  your own hero: a picture's file, such as "cat.png", or a pixel map
    hud     `hud(state)` gives a line of words to show, such as the score
    draw    `draw(canvas, state)` draws over the game, on 640 by 360 pixels with y down.
            `canvas.to_pixels(position)` gives the x and y of a place in the level

    title       a name for a title screen. More lines go under it, in small letters
    background  a picture's file, a pixel map or a colour; or a list of layers, from far to near
    music       a file such as "tune.mp3", or notes such as "C E G - . C5". It repeats
    sounds      the same for each event, as in `sounds={"jump": "C5 G5", "zap": "zap.wav"}`

    `sound`, `turning_camera`, `graphs`, `momentum`, `forces`, `sliders`, `arrows`, `trail` and
    `zones` each start with the button of that name pressed. The whole game keeps its saved
    settings unless you give them.

    What it returns has `.state`, `.trace` (arrays t, x, y, vx, vy) and `.save_gif("name.gif")`.
    """
    _check_takes("hud", hud, "state")
    _check_takes("draw", draw, "canvas", "state")
    if not isinstance(stages, Mapping | None):
        raise TypeError("stages must be a dictionary of functions, as in stages=mine().")
    if game is None and watch is not None:
        raise ValueError('watch needs a game to find the actor in, as in play(game, watch="ball").')
    turning = bool(turning_camera)
    options = Options(
        arrows=arrows,
        forces=forces,
        trail=trail,
        zones=zones,
        turning_camera=turning,
        title=checked_title(title),
        background=None if background is None else Background(background),
        player=player,
        hud=hud,
    )
    own_sounds = soundtrack(music, sounds)

    def run_of(games: Sequence[Playable], options: Options, sound: bool) -> Playing:
        staged = [with_stages(as_game(each), stages or {}) for each in games]
        options = dataclasses.replace(options, watch=checked_watch(watch, [*staged]))
        switches = {
            "sound": sound,
            "graphs": bool(graphs or momentum),
            "momentum": bool(momentum),
            "sliders": bool(sliders),
        }
        return Playing(staged, options, switches, draw, own_sounds, stages)

    if game is None and (options.title or not in_notebook()):
        game = list(shipped().values())  # The menus need a notebook, and have their own title.
    if game is None:
        from gravitykit.view.menus.game import WholeGame  # Only now is Jupyter needed.

        given = {"keys": keys, "sound": sound, "turning_camera": turning_camera}
        return cast("GameWidget", WholeGame(given, options, run_of))
    games: list[Any] = list(game) if isinstance(game, list | tuple) else [game]
    if not games:
        raise ValueError("The list of games to play is empty.")
    if sound is None:  # A classroom starts quiet, unless a student has made sounds to hear.
        sound = own_sounds is not None or not in_notebook()
    return hosted(Runner(run_of(games, options, bool(sound)), keys))


def _check_takes(name: str, function: Any, *parameters: str) -> None:
    """A function that does not fit would otherwise fail with no line of the student's to show."""
    if function is None:
        return
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise TypeError(
            f"{name} must be a function that takes ({', '.join(parameters)}). Give its name "
            f"alone, with no brackets after it. It was given {function!r:.40}."
        ) from None
    except ValueError:
        pass  # Built-in functions such as str have no signature to look at.
