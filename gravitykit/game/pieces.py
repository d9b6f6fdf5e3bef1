"""The key, lock, flag, walker and boulder. They use only what you can, so copy and change them."""

from ..physics.vector import Vec
from .bodies import Actor, Body
from .controls import Controls
from .state import AnyGame, State
from .tile import Slope, Tile

STOMP_SPEED = 9.0  # m/s: the hop off a walker


def take_key(state: State, tile: Tile, game: AnyGame) -> State:
    state = state.remember(keys=state.memory.get("keys", 0) + 1)
    return state.with_tile(state.player.position, ".").changed(events=(*state.events, "key"))


def unlock(state: State, tile: Tile, game: AnyGame, normal: Vec) -> State:
    """Spend a key on the lock that is touched. Locks that join are one door."""
    keys, door = state.memory.get("keys", 0), [state.player.position - normal * 0.45]
    if not keys or game.solid_at(door[0], state) != tile:
        return state
    while door:
        if game.solid_at(point := door.pop(), state) == tile:
            state = state.with_tile(point, ".")
            door += [point + Vec.from_angle(angle) for angle in (0, 90, 180, 270)]
    return state.remember(keys=keys - 1).changed(events=(*state.events, "unlock"))


def raise_flag(state: State, tile: Tile, game: AnyGame) -> State:
    x, y = state.player.position
    here = state.changed(position=Vec(x // 1 + 0.5, y // 1 + 0.5), checkpoint=None)
    is_new = state.checkpoint is None or state.checkpoint.cell != state.cell
    return state.changed(checkpoint=here, events=state.events + ("flag",) * is_new)


def patrol(body: Body, state: State, game: AnyGame) -> Controls:
    """Walk on, and turn round at a wall or an edge."""
    ahead = body.down.rotated(90) * body.facing
    next_foothold = body.position + ahead * 0.4 + body.down * (body.actor.radius * 1.6 + 0.4)
    at_edge = body.grounded and not game.solid_at(next_foothold, state)
    way = -body.facing if body.blocked or at_edge else body.facing
    return Controls(left=way < 0, right=way > 0)


def stomp(state: State, body: Body, game: AnyGame, normal: Vec) -> State:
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
