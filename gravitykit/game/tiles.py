"""The table of tiles, and the small rule behind each one. The game's step names none of them."""

import math

from ..physics.vector import Vec
from .bodies import Legs
from .cells import cell_of, centre_of
from .setup import Setup
from .state import State
from .tile import EMPTY, SOLID, Tile


def hurt(state: State, tile: Tile, game: Setup) -> State:
    return state.changed(status="lost")


def collect(state: State, tile: Tile, game: Setup) -> State:
    if state.cell in state.collected:
        return state
    events = ("fuel", "open") if state.fuel + 1 == game.level.fuel else ("fuel",)
    return state.changed(collected=state.collected | {state.cell}, events=state.events + events)


def leave(state: State, tile: Tile, game: Setup) -> State:
    return state.changed(status="won") if state.fuel >= game.level.fuel else state


def switch(state: State, tile: Tile, game: Setup) -> State:
    """Point gravity at the tile's angle or, if it has none, a quarter turn on."""
    if not state.powered:
        return state
    before = state.level_down
    way = game.stages.quarter_turn(before) if tile.angle is None else Vec.from_angle(tile.angle)
    down, earlier, timer = game.stages.press_switch(
        before, state.earlier, state.timer, way, tile.seconds
    )
    moves = state.moves + (math.dist(down, before) > 1e-9)
    return state.changed(level_down=down, earlier=earlier, timer=timer, moves=moves)


def toggle(state: State, tile: Tile, game: Setup) -> State:
    return state.changed(powered=not state.powered, events=(*state.events, "toggle"))


def teleport(state: State, tile: Tile, game: Setup) -> State:
    """Jump to the twin. It counts as entered already, so it does not send the player back."""
    twin = game.level.twins[cell_of(state.player.position)]
    events = (*state.events, "teleport")
    return state.changed(position=centre_of(twin), cell=twin, grounded=False, events=events)


def spring(state: State, tile: Tile, game: Setup, normal: Vec) -> State:
    face = Vec.from_angle(round(normal.angle() / 90) * 90)  # a corner counts as its nearer face
    velocity = game.stages.launch(state.player.velocity, face, tile.speed)
    # The launch is the spring's doing: letting go of a key neither cuts nor brakes it.
    legs = Legs(jump_held=state.legs.jump_held)
    return state.changed(velocity=velocity, legs=legs, events=(*state.events, "spring"))


TILES: dict[str, Tile] = {
    ".": EMPTY,
    "P": Tile("start"),
    "#": SOLID,
    "~": Tile("ice", solid=True, grip=8.0),
    "=": Tile("ledge", solid=True, one_way=True),
    "B": Tile("bounce block", solid=True, restitution=math.sqrt(0.5)),
    "X": Tile("spikes", enter=hurt),
    "*": Tile("fuel", enter=collect),
    "E": Tile("exit", enter=leave),
    "^": Tile("switch", angle=90, enter=switch),
    "v": Tile("switch", angle=270, enter=switch),
    "<": Tile("switch", angle=180, enter=switch),
    ">": Tile("switch", angle=0, enter=switch),
    "R": Tile("switch", enter=switch),
    "U": Tile("switch", angle=90, seconds=3.0, enter=switch),
    "D": Tile("switch", angle=270, seconds=3.0, enter=switch),
    "T": Tile("toggle", enter=toggle),
    "S": Tile("spring", solid=True, restitution=0.0, speed=17.0, touch=spring),
    "-": Tile("slide", angle=0, speed=2.0),
    "|": Tile("slide", angle=90, speed=2.0),
    **{digit: Tile("teleport", enter=teleport) for digit in "123456789"},
}
