"""One step of the game: the student's rule, then the keys, and then the physics."""

import math

from ..physics.collisions import SKIN, overlapping
from ..physics.vector import ZERO, Vec
from .bodies import Legs
from .controls import Controls
from .gravity import orient
from .mistakes import no_room_for
from .rounds import advance_in_rounds
from .setup import Setup
from .stages import no_rule
from .state import State
from .steering import read_controls
from .substep import advance
from .surfaces import find_contacts, ground_under, look
from .world import Watch, World


def next_state(
    game: Setup, state: State, controls: Controls, dt: float, watch: Watch | None = None
) -> State:
    """The state `dt` seconds later. This is what `Game.step` calls."""
    world = World(game, state, watch)
    run_rules(world, controls)
    forget_events(world, state.events)
    move_on(world, controls, dt)

    announce_flip(world, state.down)
    if world.state.status == "lost" and world.state.checkpoint:
        return respawn(world, world.state.checkpoint, state.time + dt)
    if world.state.status != "playing":
        world.announce(world.state.status, world.player)
    return world.snapshot()


def run_rules(world: World, controls: Controls) -> None:
    """Run the game's own rule, and that of any tile which has one, such as the hook."""
    game = world.game
    if game.stages.rule is not no_rule:
        world.obey("the game", game.stages.rule, controls, game)
        orient(world.player, world)  # the rule may have moved the player, or turned gravity
    for tile in world.active_tiles:
        if tile.rule:
            world.obey(repr(tile.name), tile.rule, controls, game)
            orient(world.player, world)


def move_on(world: World, controls: Controls, dt: float) -> None:
    """The physics of a step: read the keys, and let `dt` seconds pass."""
    read_controls(world.player, controls, world)
    if world.actors or world.laws or world.state.ropes:
        advance_in_rounds(world, dt)
    else:
        advance(world.player, world, dt)


def forget_events(world: World, old: tuple[str, ...]) -> None:
    """Drop the last step's events. The rule has read them, and may have added its own."""
    events = world.state.events
    if old and events[: len(old)] == old:
        world.state = world.state._replace(events=events[len(old) :])


def announce_flip(world: World, old_down: Vec) -> None:
    """Report a sudden turn of gravity. Walking round a planet turns it too slowly to count."""
    down = world.player.down
    if down.dot(old_down) < 0.8:  # the cosine of the turn, so it is more than 37°
        way = "up" if down.y > 0.7 else "down" if down.y < -0.7 else "side"
        world.announce(f"flip-{way}", world.player)


def respawn(world: World, checkpoint: State, time: float) -> State:
    """Back at a checkpoint at `time` (s), with gravity as it was there, if there is room."""
    state, place = world.snapshot(), checkpoint.player.position
    for body in state.bodies:
        is_in_the_way = math.dist(body.position, place) < body.actor.radius + 1
        if body.actor.touch and is_in_the_way:  # an enemy, which would win again at once
            state = state.without(body)
    state = state.changed(
        position=place,
        velocity=ZERO,
        down=checkpoint.down,
        level_down=checkpoint.level_down,
        earlier=checkpoint.earlier,
        timer=checkpoint.timer,
        latched=checkpoint.latched,
        powered=checkpoint.powered,
        cell=checkpoint.cell,
        ropes=[*state.untie().ropes, *(rope for rope in checkpoint.ropes if rope.body == -1)],
        time=time,
        status="playing",
        grounded=False,
        legs=Legs(jump_held=state.legs.jump_held),
        events=(*state.events, "respawn"),
    )
    again = World(world.game, state)
    look(again.player, again, 0.0)
    if again.player.gone:  # a slide or a new tile has covered the checkpoint
        world.announce("lost", world.player)
        return world.snapshot()
    return again.snapshot()


def first_state(game: Setup, state: State) -> State:
    """Put the map's actors into a new state, and work out gravity and the ground."""
    for character, place in game.level._places(game.level.actors):
        state = state.spawn(game.level.actors[character], place)
    world = World(game, state)
    for body in state.bodies:
        mover = world.actors[body.number]
        orient(mover, world)
        look(mover, world, 0.0)  # this lifts a big one out of the floor
        if mover.gone:
            raise no_room_for(body, game.level.height)

    player = world.player
    orient(player, world)
    find_contacts(player, world)
    if overlapping(player.position, player.actor.radius - 2 * SKIN, player.solids):
        raise ValueError(f"At {player.position} the player, of radius 0.4 m, is inside a solid.")
    player.grounded = player.velocity == ZERO and ground_under(player, world) is not None
    return world.snapshot()
