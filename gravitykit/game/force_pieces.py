"""Water, the fan and the hook. They use only what you can, so copy and change them."""

import math
from itertools import product

from ..physics.vector import Vec
from .bodies import Body
from .cells import Cell, cell_of, centre_of
from .controls import Controls
from .setup import Setup
from .state import State
from .tile import Tile

AIR = 1.2  # kg/m³
ROUNDNESS = 0.47  # the drag coefficient of a ball
HARDEST = 500.0  # N/kg: a very light body is pushed no harder, which would be too sudden to follow
BOBBING = 2.0  # m/s: a swimmer who rises or sinks faster than this is not yet afloat
FAN_REACH = 6  # cells
HOOK_REACH = 5  # m


def tile_now(cell: Cell, state: State, game: Setup) -> Tile:
    changed = state.changed_tiles.get(cell)
    return game.level.legend[changed] if changed else game.level.tile_at(cell)


def liquid_now(cell: Cell, state: State, game: Setup) -> Tile:
    """The liquid in a cell, even if fuel or spikes stand in it. A dry cell gives the empty tile."""
    return game.level._liquid_now(cell, state.changed_tiles)


def drag_factor(body: Body, density: float) -> float:
    """What to multiply v² by, for the drag (N) in a fluid: ½·ρ·C·A."""
    return density * ROUNDNESS * math.pi * body.actor.radius**2 / 2


def displaced(body: Body, state: State, game: Setup) -> float:
    """The mass (kg) of the liquid that a ball takes the place of, added up slice by slice."""
    radius, (x, y) = body.actor.radius, body.position
    is_upright = abs(body.down.y) >= abs(body.down.x)
    middle, mass = y if is_upright else x, 0.0
    for layer in range(math.floor(middle - radius), math.floor(middle + radius) + 1):
        cell = (math.floor(x), layer) if is_upright else (layer, math.floor(y))
        if density := liquid_now(cell, state, game).density:
            low, high = max(layer - middle, -radius), min(layer + 1 - middle, radius)
            mass += density * math.pi * (radius**2 * (high - low) - (high**3 - low**3) / 3)
    return mass


def float_in_water(body: Body, state: State, game: Setup) -> dict[str, Vec]:
    """Archimedes: the push up is the weight of the water that is displaced."""
    water = displaced(body, state, game)
    if not water:
        return {}
    buoyancy = min(water * game.gravity, HARDEST * body.mass)
    density = water / (4 / 3 * math.pi * body.actor.radius**3)  # less, if it is partly out
    speed = body.velocity.length() + 1  # the extra 1 m/s is for the ripples, which end its bobbing
    resistance = min(drag_factor(body, density) * speed, 60 * body.mass)
    return {"buoyancy": body.down * -buoyancy, "drag": body.velocity * -resistance}


def leap_out(state: State, controls: Controls, game: Setup) -> State:
    """Jump while you float, or a pool with high sides would be a trap."""
    place, velocity = state.player
    sinking = velocity.dot(state.down)
    if not controls.jump or state.grounded or abs(sinking) > BOBBING:
        return state
    feet, head = (liquid_now(cell_of(place + state.down * by), state, game) for by in (0.4, -0.4))
    speed = game.stages.jump_speed(game.gravity, game.jump_height)
    if feet.rule is not leap_out or head.density or speed <= BOBBING:
        return state
    velocity -= state.down * (sinking + speed)
    return state.changed(velocity=velocity, events=(*state.events, "jump"))


def blow(body: Body, state: State, game: Setup) -> dict[str, Vec]:
    """The drag of the air that rises from a fan, on a body that is not sheltered from it."""
    x, y = cell_of(body.position)
    for below in range(1, FAN_REACH + 1):
        tile = tile_now((x, y - below), state, game)
        if tile.forces is blow:
            wind = Vec(0, tile.speed - body.velocity.y)  # as the body feels it
            force = min(drag_factor(body, AIR) * wind.length() ** 2, HARDEST * body.mass)
            return {"wind": wind.unit() * force}
        if tile.solid and not tile.one_way:
            break
    return {}


def swing(state: State, controls: Controls, game: Setup) -> State:
    """Hold jump while you fall below a hook to grab it, and let go of the key to fly on."""
    if any(rope.body == -1 and is_hook(rope.anchor, state, game) for rope in state.ropes):
        return state if controls.jump else state.untie()
    place, velocity = state.player
    if not controls.jump or state.grounded or velocity.dot(state.down) <= 0:
        return state
    shifts = product(range(-HOOK_REACH, HOOK_REACH + 1), repeat=2)
    points = [centre_of(cell_of(place + Vec(*shift))) for shift in shifts]
    hooks = [at for at in points if is_hook(at, state, game) and can_reach(at, state, game)]
    if not hooks:
        return state
    soon = place + velocity * 0.3  # so that one ahead is chosen before the one just let go of
    hook = min(hooks, key=lambda at: math.dist(at, soon))
    return state.tie(hook).changed(events=(*state.events, "grab"))


def is_hook(point: Vec, state: State, game: Setup) -> bool:
    return tile_now(cell_of(point), state, game).rule is swing


def can_reach(hook: Vec, state: State, game: Setup) -> bool:
    """Whether a hook is above the player, not too near or far, and with no wall in between."""
    way = hook - state.player.position
    if way.dot(state.down) >= 0 or not 0.5 <= way.length() <= HOOK_REACH:
        return False
    tiles = [game.solid_at(hook - way * (step / 20), state) for step in range(1, 20)]
    return all(tile is None or tile.one_way for tile in tiles)


FORCE_PIECES: dict[str, Tile] = {
    "W": Tile("water", density=1000.0, forces=float_in_water, rule=leap_out),
    "A": Tile("fan", solid=True, speed=150.0, forces=blow),
    "H": Tile("hook", rule=swing),
}
