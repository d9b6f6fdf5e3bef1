"""The facts for the buttons and panels round `play`'s picture. page/panels.js shows them."""

import inspect
from collections.abc import Mapping
from typing import Any

from gravitykit.game.frozen import Frozen
from gravitykit.game.platformer import Game
from gravitykit.game.stages import OF_ONE_GAME, no_forces
from gravitykit.view.live.graphs import graphs
from gravitykit.view.live.recording import Recording
from gravitykit.view.live.run import Message
from gravitykit.view.render.scene import Options

SWITCHES = {  # the label and the tooltip of each
    "graphs": ("Graphs", "Graphs, rewind and more"),
    "sliders": ("Sliders", "Change the physics"),
    "momentum": ("Momentum and energy", "Graph these, and the work done by each force"),
    "forces": ("Forces", "Show every force, by name and to scale"),
    "arrows": ("Arrows", "Show velocity, and any gravity, as arrows"),
    "trail": ("Trail", "Show the path, at equal steps of time"),
    "zones": ("Zones", "Show the zones, and which way is down everywhere"),
    "turning_camera": ("Turning camera", "Turn the picture so that gravity points down"),
    "state": ("State and rewind", "See what each tick changes, and go back in time"),
    "sound": ("Sound", "Sound on or off"),
}


def switch(name: str, on: bool, under_game: bool = True) -> Message:
    label, tip = SWITCHES[name]
    return {"name": name, "label": label, "tip": tip, "on": on, "main": under_game}


def switches(game: Any, options: Options, others: Mapping[str, bool]) -> list[Message]:
    """The buttons that stay down. Each is under the game, or else under the graphs."""
    platformer = isinstance(game, Game)
    under_game = {*others} - {"momentum"}
    if platformer and (game.level.slopes or game.level.solids or _has_forces(game)):
        under_game.add("forces")
    if platformer and (game.level.zones or game.level.flip_assists):
        under_game.add("zones")
    on = vars(options) | dict(others)
    return [
        switch(name, on[name], name in under_game)
        for name in SWITCHES
        if name in on
        and (platformer or name not in ("momentum", "forces", "zones", "turning_camera"))
    ]


def _has_forces(game: Game) -> bool:
    return game.stages.forces is not no_forces or bool(game._terrain.active_tiles(Frozen()))


def graphs_of(
    recording: Recording | None, game: Any, on: Mapping[str, bool], watch: str | None
) -> Message | None:
    """The graphs, and where the rewind slider belongs."""
    if recording is None or not on["graphs"]:
        return None
    svg = graphs(recording, watch, energy=on["momentum"] and isinstance(game, Game))
    return {"svg": svg, "at": recording.fraction()}


def own_stages(game: Any, given: Mapping[str, Any]) -> Message | None:
    """Which of a game's stages are the student's, if any are.

    Theirs were kept, or `given` to `play`, or have the stage's name. Any other function, such as
    a lesson's `leave_alone`, is only this game's.
    """
    owners: Message = {"yours": [], "ours": [], "games": []}
    for name, library in game.stages._field_defaults.items():
        if name in OF_ONE_GAME:
            continue
        stage = inspect.unwrap(getattr(game.stages, name))
        is_named = getattr(stage, "__name__", "") in (name, f"my_{name}")
        is_given = name in given and stage is inspect.unwrap(given[name])
        if getattr(game.stages, name) is library:
            owners["ours"].append(name)
        elif is_named or is_given or getattr(stage, "kept", False):
            owners["yours"].append(name)
        else:
            owners["games"].append(name)
    return owners if owners["yours"] else None
