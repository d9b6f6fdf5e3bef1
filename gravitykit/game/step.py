"""One step of the game: the student's rule, the keys and brains, and then the physics."""

import math

from ..physics.collisions import SKIN, Solid, overlapping
from ..physics.vector import ZERO, Vec
from .advance import advance, look
from .bodies import Legs
from .controls import Controls
from .crowds import crowds
from .gravity import orient
from .mistakes import check_controls, check_crowd, no_room_for
from .stages import no_rule
from .state import TICK, AnyGame, Player, State
from .steering import read_controls
from .surfaces import ground_under
from .terrain.nearby import nearest_surface
from .world import Mover, World


def first_state(game: AnyGame, player: Player) -> State:
    """Everyone where the map puts them, with gravity and the ground worked out."""
    down = Vec.from_angle(game.down)
    state = State(player, down, down, down, memory=game.memory)
    for character, place in game.level._places(game.level.actors):
        state = state.spawn(game.level.actors[character], place)
    world = World(game, state)
    for body, mover in zip(state.bodies, [*world.actors.values()], strict=True):
        make_room(mover, world)
        if mover.gone:
            raise no_room_for(body, game.level.height)
    if solids_entered(mover := world.player, world):
        raise no_room_for(mover, game.level.height)
    mover.grounded = mover.velocity == ZERO and ground_under(mover, world) is not None
    return world.snapshot()


def next_state(game: AnyGame, state: State, controls: Controls, dt: float) -> State:
    world = World(game, state)
    if game.stages.rule is not no_rule:
        world.obey("the game", game.stages.rule, controls, game)
        orient(world.player, world)
    # The rule has read the last step's events, and may have added its own.
    if state.events and world.state.events[: len(state.events)] == state.events:
        world.state = world.state._replace(events=world.state.events[len(state.events) :])

    read_controls(world.player, controls, world)
    while world.actors and dt > 1e-12 and world.state.status == "playing":
        dt -= play_round(world, dt)
    if not world.actors:
        advance([world.player], [], world, dt)

    if world.player.down.dot(state.down) < 0.8:  # walking round a planet turns it less: no flip
        height = world.player.down.y
        world.announce("flip-up" if height > 0.7 else "flip-down" if height < -0.7 else "flip-side")
    if world.state.status == "lost" and world.state.checkpoint:
        return respawn(world.snapshot(), world.state.checkpoint)
    if world.state.status != "playing":
        world.announce(world.state.status)
    return world.snapshot()


def play_round(world: World, dt: float) -> float:
    """Let every actor think, and move everyone on for a tick at most. Give the time (s) used."""
    state = world.snapshot()
    for body, mover in zip(state.bodies, [*world.actors.values()], strict=True):
        if not body.grounded:  # it may be new
            make_room(mover, world)
        if body.actor.think:
            controls = body.actor.think(body, state, world.game)
            check_controls(controls, Controls, body.name)
            read_controls(mover, controls, world)

    bodies = [world.player, *world.actors.values()]
    fastest = max(world.terrain.launch_speed / 2, *(body.velocity.length() for body in bodies), 1)
    dt = min(dt, TICK, 0.5 / fastest)
    # A knock can at most double the fastest speed, so those farther apart than this cannot meet.
    for group, pairs in crowds(bodies, reach=2 * fastest * dt + 0.05):
        check_crowd(len(group), len(pairs))
        if world.state.status == "playing":
            world.time = state.time
            advance([body for body in group if not body.gone], pairs, world, dt)
    return dt


def solids_entered(body: Mover, world: World) -> list[Solid]:
    orient(body, world)
    look(body, world, 0.0)
    return overlapping(body.position, body.actor.radius - 2 * SKIN, body.solids)


def make_room(body: Mover, world: World) -> None:
    """Lift an actor out of any solid that it was put in. One too big for its place is crushed."""
    for _ in range(8):
        if not (inside := solids_entered(body, world)):
            return
        gap, normal = nearest_surface(body.position, body.actor.radius, inside)
        if gap > -body.actor.radius:  # from right inside, there is no nearest way out
            body.position -= normal * gap
    world.lose(body)


def respawn(state: State, checkpoint: State) -> State:
    """Back at a checkpoint, with gravity as it was there. An enemy in the way is removed."""
    place = checkpoint.player.position
    for body in state.bodies:
        if body.actor.touch and math.dist(body.position, place) < body.actor.radius + 1:
            state = state.without(body)
    kept = ("down", "level_down", "earlier", "timer", "latched", "powered", "cell")
    return state._replace(
        **{name: getattr(checkpoint, name) for name in kept},
        player=Player(place, ZERO),
        status="playing",
        grounded=False,
        legs=Legs(jump_held=state.legs.jump_held),
        events=(*state.events, "respawn"),
    )
