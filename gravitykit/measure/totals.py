"""The momentum and energy of everything that moves in a platformer."""

import math
from collections.abc import Iterator

from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import ZERO, Vec


def _movers(game: Game, state: State) -> Iterator[tuple[int, float, Vec]]:
    """The number, mass (kg) and velocity of the player, and then of each actor."""
    yield -1, game.mass, state.player.velocity
    for body in state.bodies:
        yield body.number, body.mass, body.velocity


def momentum(game: Game, state: State) -> Vec:
    """The total, in kg m/s."""
    return sum((velocity * mass for _, mass, velocity in _movers(game, state)), ZERO)


def kinetic_energies(game: Game, state: State) -> dict[int, float]:
    """That of each body, in J, by its number."""
    return {number: mass * v.dot(v) / 2 for number, mass, v in _movers(game, state)}


def kinetic_energy(game: Game, state: State) -> float:
    """The total, in J."""
    return sum(kinetic_energies(game, state).values())


def stored_energy(state: State) -> float:
    """The total in the springs, in J: ½·k·x² for each."""
    ends = {-1: state.player.position} | {body.number: body.position for body in state.bodies}
    springs = [rope for rope in state.ropes if rope.body in ends]
    return sum((each.stiffness or 0) * each.stretch(ends[each.body]) ** 2 / 2 for each in springs)


def potential_energy(game: Game, state: State) -> float:
    """The total, in J. It jumps when a switch or a zone changes which way is down."""
    total = game.mass * _height(game, state.player.position, state.down)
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
