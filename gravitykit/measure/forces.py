"""The forces on the player at one moment, as the engine itself works them out."""

from typing import NamedTuple

from gravitykit.game.controls import NO_KEYS, Controls
from gravitykit.game.crowds.crowd import Crowd
from gravitykit.game.crowds.links import LEANING
from gravitykit.game.crowds.neighbours import crowds
from gravitykit.game.crowds.rounds import think
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.game.steering import read_controls
from gravitykit.game.substep import substep
from gravitykit.game.world import World
from gravitykit.physics.vector import ZERO, Vec


class Forces(NamedTuple):
    """Each in newtons a kilogram, which is m/s²."""

    weight: Vec
    normal: Vec
    friction: Vec
    other: Vec  # the push of other bodies, steering in the air, and the cap on falling


def named_forces(game: Game, state: State, controls: Controls = NO_KEYS) -> dict[str, Vec]:
    """Each force on the player (N/kg) with these keys held. They add up to the acceleration.

    The names are weight, normal, friction, push (of other bodies), steering and cap.
    """
    world = World(game, state)
    read_controls(world.player, controls, world)
    bodies, pairs = crowds([world.player, *world.actors.values()], reach=LEANING)[0]
    if pairs:
        think(world)
        Crowd(bodies, pairs, world).substep(TICK, is_hurried=False)
    else:
        substep(world.player, world, TICK)
    return world.player.forces


def forces_on_player(game: Game, state: State, controls: Controls = NO_KEYS) -> Forces:
    """The same forces, in the four groups that the free-body diagram draws."""
    forces = named_forces(game, state, controls)
    weight, normal, friction = (forces.pop(name, ZERO) for name in ("weight", "normal", "friction"))
    return Forces(weight, normal, friction, other=sum(forces.values(), ZERO))
