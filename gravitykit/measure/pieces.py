"""Things for a game, made from what was measured. Each goes in `Level.parse(map, tiles=...)`."""

from gravitykit.game.bodies import Actor, Body
from gravitykit.game.controls import Controls
from gravitykit.game.setup import Setup
from gravitykit.game.state import State
from gravitykit.game.tile import Tile
from gravitykit.physics.vector import Vec

OPENING = 0.2  # s that a parachute takes to open
CANOPY = """
    ....rwwr....
    ..rrwwwwrr..
    .rrrwwwwrrr.
    rrrrwwwwrrrr
    s...s..s...s
    .s..s..s..s.
    ..s.s..s.s..
    ...ss..ss...
    ....ssss....
    ....oooo....
    ....oooo....
    ............
"""
BALL = """
    ...yyyyyy...
    ..yyyyyyyy..
    .wwyyyyyyww.
    yyywyyyywyyy
    yyyywyywyyyy
    yyyywyywyyyy
    yyyywyywyyyy
    yyyywyywyyyy
    yyywyyyywyyy
    .wwyyyyyyww.
    ..yyyyyyyy..
    ...yyyyyy...
"""


def ball(restitution: float) -> Actor:
    return Actor("ball", mass=1, radius=0.3, restitution=restitution, image=BALL)


def bounce_block(restitution: float) -> Tile:
    return Tile("bounce block", solid=True, restitution=restitution)


def parachute(terminal_velocity: float) -> Tile:
    """Walk through it to put it on. Then hold jump while you fall."""
    return Tile(
        "parachute",
        speed=terminal_velocity,
        image=CANOPY,
        enter=put_on,
        rule=pull_cord,
        forces=canopy_drag,
    )


def put_on(state: State, tile: Tile, game: Setup) -> State:
    return state.remember(parachute_speed=tile.speed)


def pull_cord(state: State, controls: Controls, game: Setup) -> State:
    if "parachute_speed" not in state.memory:
        return state
    is_falling = not state.grounded and state.player.velocity.dot(state.down) > 0
    if not (controls.jump and is_falling):
        return state.remember(parachute_opened=None)
    if state.memory.get("parachute_opened") is None:
        return state.remember(parachute_opened=state.time)
    return state


def canopy_drag(body: Body, state: State, game: Setup) -> dict[str, Vec]:
    """Drag goes with speed², and equals the weight at the speed that was measured.

    It acts only up and down, so that you can still steer.
    """
    opened = state.memory.get("parachute_opened")
    if opened is None or body.name != "player":
        return {}
    share = min((state.time - opened) / OPENING, 1) ** 2  # its area grows with its width, squared
    ratio = body.velocity.dot(body.down) / state.memory["parachute_speed"]
    return {"drag": body.down * (-share * body.mass * game.gravity * ratio * abs(ratio))}
