"""The key, lock, flag, walker and boulder. They use only what you can, so copy and change them."""

from ..physics.vector import Vec
from .bodies import Actor, Body
from .cells import cell_of, centre_of
from .controls import Controls
from .setup import Setup
from .state import TICK, State
from .tile import Slope, Tile

STOMP_SPEED = 9.0  # m/s: the hop off a walker
STRIDE = 0.25  # m between the places where a walker feels for the ground
MOST_STRIDES = 200


def take_key(state: State, tile: Tile, game: Setup) -> State:
    state = state.remember(keys=state.memory.get("keys", 0) + 1)
    return state.with_tile(state.player.position, ".").changed(events=(*state.events, "key"))


def unlock(state: State, tile: Tile, game: Setup, normal: Vec) -> State:
    """Spend a key on the lock that is touched. Locks that join are one door."""
    keys, touched = state.memory.get("keys", 0), state.player.position - normal * 0.45
    if not keys or game.solid_at(touched, state) != tile:
        return state
    door, to_try = {}, [cell_of(touched)]
    while to_try:
        x, y = cell = to_try.pop()
        if cell not in door and game.solid_at(centre_of(cell), state) == tile:
            door[cell] = "."
            to_try += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    state = state.changed(changed_tiles={**state.changed_tiles, **door})
    return state.remember(keys=keys - 1).changed(events=(*state.events, "unlock"))


def raise_flag(state: State, tile: Tile, game: Setup) -> State:
    here = state.changed(position=centre_of(cell_of(state.player.position)), checkpoint=None)
    is_new = state.checkpoint is None or state.checkpoint.cell != state.cell
    return state.changed(checkpoint=here, events=state.events + ("flag",) * is_new)


def patrol(body: Body, state: State, game: Setup) -> Controls:
    """Walk on, and turn round at a wall or an edge."""
    ahead = body.down.rotated(90) * body.facing
    at_edge = body.grounded and not has_room_to_stop(body, ahead, state, game)
    way = -body.facing if body.blocked or at_edge else body.facing
    return Controls(left=way < 0, right=way > 0)


def has_room_to_stop(body: Body, ahead: Vec, state: State, game: Setup) -> bool:
    """Feel along the ground ahead, until braking on it would have used up ½v²."""
    speed = max(0.0, (body.velocity - body.legs.floor_velocity).dot(ahead))
    energy = speed * speed / 2  # J/kg
    first_step = max(0.4, STRIDE + 2 * speed * TICK)  # it goes on until it next thinks
    foothold = body.position + ahead * first_step + body.down * (body.actor.radius * 1.6 + 0.4)
    for _ in range(MOST_STRIDES):
        tile = game.solid_at(foothold, state)
        if tile is None:
            return False
        gravity = game.gravity * body.actor.gravity
        braking = tile.grip if tile.friction is None else tile.friction * gravity
        energy -= braking * STRIDE
        if energy <= 0:
            break
        foothold += ahead * STRIDE
    return True


def stomp(state: State, body: Body, game: Setup, normal: Vec) -> State:
    """Landing on it removes it. Any other touch loses."""
    up, velocity = -state.down, state.player.velocity
    if normal.dot(up) < 0.5:  # more than 60° from straight above
        return state.changed(status="lost")
    hop = velocity + up * (STOMP_SPEED - velocity.dot(up))
    return state.without(body).changed(velocity=hop, events=(*state.events, "stomp"))


PIECES: dict[str, Tile | Actor] = {
    "K": Tile("key", enter=take_key),
    "L": Tile("lock", solid=True, touch=unlock),
    "F": Tile("flag", enter=raise_flag),
    "G": Actor("walker", think=patrol, touch=stomp, run_speed=2.0),
    "O": Actor("boulder", mass=100.0, radius=0.45),
    **dict.fromkeys("/\\", Slope("slope", solid=True)),
}
