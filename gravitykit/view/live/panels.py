"""The facts for the buttons and panels round `play`'s picture. page/panels.js shows them."""

from collections.abc import Mapping
from typing import Any

from gravitykit.game.platformer import Game
from gravitykit.game.stages import OF_ONE_GAME
from gravitykit.view.live.graphs import graphs
from gravitykit.view.live.recording import Recording
from gravitykit.view.live.run import Message
from gravitykit.view.render.scene import Options

SWITCHES = {  # the label and the tooltip of each
    "graphs": ("Graphs", "Graphs, rewind and more"),
    "sliders": ("Sliders", "Change the physics"),
    "momentum": ("Momentum and energy", "Graph these in place of height and velocity"),
    "forces": ("Forces", "Show the weight, normal force and friction on the player"),
    "arrows": ("Arrows", "Show velocity, and any gravity, as arrows"),
    "trail": ("Trail", "Show where the player was, at equal steps of time"),
    "zones": ("Zones", "Show the zones, and which way is down everywhere"),
    "turning_camera": ("Turning camera", "Turn the picture so that gravity points down"),
    "sound": ("Sound", "Sound on or off"),
}


def switch(name: str, on: bool, under_game: bool = True) -> Message:
    label, tip = SWITCHES[name]
    return {"name": name, "label": label, "tip": tip, "on": on, "main": under_game}


def switches(game: Any, options: Options, others: Mapping[str, bool]) -> list[Message]:
    """The buttons that stay down. Each is under the game, or else under the graphs."""
    platformer = isinstance(game, Game)
    under_game = {*others} - {"momentum"}
    if platformer and (game.level.slopes or game.level.solids):
        under_game.add("forces")
    if platformer and (game.level.zones or game.level.flip_assists):
        under_game.add("zones")
    on = vars(options) | dict(others)
    return [
        switch(name, on[name], name in under_game)
        for name in SWITCHES
        if platformer or name not in ("momentum", "forces", "zones", "turning_camera")
    ]


def graphs_of(recording: Recording | None, game: Any, on: Mapping[str, bool]) -> Message | None:
    """The graphs, and whether the rewind slider belongs at its end."""
    if recording is None or not on["graphs"]:
        return None
    svg = graphs(recording, game if on["momentum"] and isinstance(game, Game) else None)
    return {"svg": svg, "atEnd": recording.cursor == recording.last}


def own_stages(game: Any) -> Message | None:
    """Which of a game's stages are the student's, if any are."""
    library = game.stages._field_defaults
    names = [name for name in library if name not in OF_ONE_GAME]
    yours = [name for name in names if getattr(game.stages, name) is not library[name]]
    return {"yours": yours, "ours": [n for n in names if n not in yours]} if yours else None
