"""The forces on the player at one moment, as the engine itself works them out."""

from typing import NamedTuple

from gravitykit.game.advance import substep
from gravitykit.game.controls import NO_KEYS, Controls
from gravitykit.game.crowds import crowds
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.game.steering import read_controls
from gravitykit.game.world import World
from gravitykit.physics.vector import ZERO, Vec


class Forces(NamedTuple):
    """Each in newtons a kilogram, which is m/s²."""

    weight: Vec
    normal: Vec
    friction: Vec
    other: Vec  # the push of other bodies, steering in the air, and the cap on falling


def forces_on_player(game: Game, state: State, controls: Controls = NO_KEYS) -> Forces:
    """What acts on the player with these keys held. The four add up to the acceleration."""
    world = World(game, state)
    player = world.player
    read_controls(player, controls, world)
    bodies, pairs = crowds([player, *world.actors.values()], reach=0.01)[0]
    substep(bodies, pairs, world, TICK)
    friction = player.push if player.contacts else ZERO
    rest = player.acceleration - player.gravity - friction
    other = player.load - player.gravity if player.contacts else rest
    return Forces(player.gravity, rest - other, friction, other)
