"""With actors, time passes in rounds: everyone thinks, and then each crowd moves."""

from ..controls import Controls
from ..frozen import Frozen
from ..gravity import orient
from ..mistakes import check_controls
from ..state import TICK
from ..steering import read_controls
from ..substep import advance
from ..world import World
from .crowd import LONGEST_ROUND, Crowd
from .links import Pushes
from .neighbours import crowds


def advance_everyone(world: World, seconds: float) -> None:
    """Move the player and every actor on by `seconds`."""
    for body in world.actors.values():
        if not body.actor.think:  # one that thinks is told first, and forgets as it steers
            body.blocked = False
    while seconds > 1e-12 and world.state.status == "playing":
        think(world)
        seconds -= play_round(world, min(seconds, TICK))


def think(world: World) -> None:
    """Ask each actor that has a brain which keys it holds."""
    state = world.snapshot()
    for body in state.bodies:
        mover = world.actors[body.number]
        if not body.grounded:  # it may be new, or a rule may have moved it
            orient(mover, world)
        if body.actor.think:
            controls = body.actor.think(body, state, world.game)
            check_controls(controls, Controls, body.name)
            read_controls(mover, controls, world)


def play_round(world: World, dt: float) -> float:
    """Move everyone on for `dt` (s), or less if anything is fast. Give the time used."""
    bodies, start = [world.player, *world.actors.values()], world.time
    fastest = max(1, world.terrain.launch_speed / 2, *(body.velocity.length() for body in bodies))
    dt = min(dt, LONGEST_ROUND / fastest)

    pushes: Pushes = {}
    # A knock can at most double the fastest speed, so those farther apart than this cannot meet.
    for members, pairs in crowds(bodies, reach=2 * fastest * dt + 0.05):
        if world.state.status != "playing":
            break
        world.time = start  # each crowd lives through the same stretch of time
        if pairs:
            crowd = Crowd(members, pairs, world)
            crowd.advance(dt)
            pushes |= crowd.pushes
        else:
            advance(members[0], world, dt)

    if world.state.status == "playing":
        world.time = start + dt
    if pushes or world.state.pushes:
        world.state = world.state._replace(pushes=Frozen(pushes))
    return dt
