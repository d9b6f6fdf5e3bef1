"""With actors, ropes or forces of your own, time passes in rounds of at most a tick.

In each, the actors think, the forces are worked out, and then each crowd or lone body moves.
"""

from ..physics.motion import even_piece
from .controls import Controls
from .crowds import ropes
from .crowds.crowd import LONGEST_ROUND, Crowd
from .crowds.links import Pushes
from .crowds.neighbours import crowds
from .forces import apply_forces
from .frozen import Frozen
from .gravity import orient
from .mistakes import check_controls
from .state import TICK
from .steering import read_controls
from .substep import advance
from .world import World


def advance_in_rounds(world: World, seconds: float) -> None:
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
    bodies, start = world.everyone(), world.time
    fastest = max(1, world.terrain.launch_speed / 2, *(body.velocity.length() for body in bodies))
    dt = min(dt, LONGEST_ROUND / fastest)
    tied = set()
    for _, rope, body in ropes.tied(world):
        tied.add(body)
        dt = even_piece(dt, ropes.time_to_swing(rope, body, world))
    dt = apply_forces(world, dt)

    pushes: Pushes = {}
    # A knock can at most double the fastest speed, so those farther apart than this cannot meet.
    groups = crowds(bodies, reach=2 * fastest * dt + 0.05)
    in_crowds = sum(len(members) for members, pairs in groups if pairs)
    for members, pairs in groups:
        if world.state.status != "playing":
            break
        world.time = start  # each crowd lives through the same stretch of time
        if pairs or members[0] in tied:
            crowd = Crowd(members, pairs, world)
            crowd.advance(dt, max(in_crowds, 1))
            pushes |= crowd.pushes
        else:
            advance(members[0], world, dt)

    if world.state.status == "playing":
        world.time = start + dt
    if pushes or world.state.pushes:
        world.state = world.state._replace(pushes=Frozen(pushes))
    if world.state.ropes:
        world.state = world.state._replace(ropes=ropes.with_tensions(world, pushes))
    return dt
