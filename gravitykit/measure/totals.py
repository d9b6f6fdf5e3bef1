"""The momentum and energy of everything that moves in a platformer."""

import math
from collections.abc import Iterator

from gravitykit.game.bodies import PLAYER
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import ZERO, Vec


def _movers(state: State) -> Iterator[tuple[float, Vec, Vec, Vec]]:
    """The mass (kg), position, velocity and way down of the player, and then of each actor."""
    yield PLAYER.mass, *state.player, state.down
    for body in state.bodies:
        yield body.actor.mass, body.position, body.velocity, body.down


def momentum(state: State) -> Vec:
    """The total, in kg m/s."""
    return sum((velocity * mass for mass, _, velocity, _ in _movers(state)), ZERO)


def kinetic_energy(state: State) -> float:
    """The total, in J."""
    return sum(mass * velocity.dot(velocity) / 2 for mass, _, velocity, _ in _movers(state))


def potential_energy(game: Game, state: State) -> float:
    """The total, in J. It jumps when a switch or a zone changes which way is down."""
    total = PLAYER.mass * _height(game, state.player.position, state.down)
    for body in state.bodies:
        total += body.actor.mass * body.actor.gravity * _height(game, body.position, body.down)
    return total * game.gravity


def _height(game: Game, position: Vec, down: Vec) -> float:
    """Metres of climb from the point that pulls, or else from the map's lowest corner."""
    level = game.level
    heights = [
        zone.height(math.dist(position, zone.towards))
        for zone in level.zones
        if zone.towards and zone.shape.contains(position)
    ]
    if heights:
        return sum(heights) / len(heights)
    lowest = Vec(level.width * (down.x > 1e-9), level.height * (down.y > 1e-9))
    return (lowest - position).dot(down)
