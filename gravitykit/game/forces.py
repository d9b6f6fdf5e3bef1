"""Forces of your own: the `forces` stage, tiles that have forces, and springs.

Such a force may change all the time, but `move` needs a constant one. So time passes in short
rounds, and all through a round the force has the value that it has half-way through. Its value at
the start would not do: a spring would then gain energy on every swing.
"""

import copy
import math
from collections.abc import Mapping

from ..physics.motion import even_piece
from ..physics.vector import ZERO, Vec
from .gravity import feel_gravity
from .mistakes import checked_forces, too_stiff
from .state import Player
from .substep import accelerate, stand
from .surfaces import find_contacts
from .world import Mover, World

FINENESS = 0.1  # A round is at most this part of the time that a force takes to change the motion.
STIFFEST = 400.0  # 1/s: a spring with a period of 0.016 s, which takes 67 rounds a tick
TRIAL_SHIFT = 0.01  # m
TRIAL_SPEED = 1.0  # m/s

Named = dict[str, Vec]  # forces by name, in N/kg
Motions = Mapping[Mover, tuple[Vec, Vec]]  # a position and a velocity for each body


def apply_forces(world: World, dt: float) -> float:
    """Give every body its forces for the next round, and say how much of `dt` (s) that may last.

    All are worked out for the same moment, so equal and opposite forces stay so.
    """
    if not world.laws and all(rope.stiffness is None for rope in world.state.ropes):
        for body in world.everyone():
            body.applied = {}  # a rule may just have untied the last spring
        return dt
    now = {body: (body.position, body.velocity) for body in world.everyone()}
    forces = ask(world, now, world.time)
    if any(forces.values()):
        dt = even_piece(dt, FINENESS / stiffness(world, now, forces))
    others = {body: other_acceleration(body, named, world, dt) for body, named in forces.items()}

    # Where half-way is depends on the forces there. So guess, and then improve the guess.
    for _ in range(2):
        middle = {body: half_way(body, others[body] + total(forces[body]), dt) for body in now}
        guess, forces = forces, ask(world, middle, world.time + dt / 2)
        if forces == guess:
            break
    for body, named in forces.items():
        body.applied = named
    return dt


def total(forces: Named) -> Vec:
    return sum(forces.values(), ZERO)


def half_way(body: Mover, acceleration: Vec, dt: float) -> tuple[Vec, Vec]:
    """The average of a body's position at the start and the end of `dt` (s), and of its velocity.

    A spring's force there does exactly as much work as the spring gives up.
    """
    velocity = body.velocity + acceleration * (dt / 2)
    return body.position + velocity * (dt / 2), velocity


def ask(world: World, motions: Motions, time: float) -> dict[Mover, Named]:
    """The forces that there would be at `time` (s), if the bodies had these motions."""
    player, *actors = bodies = [
        body.as_body()._replace(position=position, velocity=velocity)
        for body, (position, velocity) in motions.items()
    ]
    state = world.snapshot()._replace(
        player=Player(player.position, player.velocity), bodies=tuple(actors), time=time
    )
    answers = {}
    for mover, body in zip(motions, bodies, strict=True):
        newtons = [
            ("spring", rope.pull(body.position))
            for rope in state.ropes
            if rope.body == body.number and rope.stiffness is not None
        ]
        for law in world.laws:
            newtons += checked_forces(law(body, state, world.game), body.name).items()
        named: Named = {}
        for name, force in newtons:
            named[name] = named.get(name, ZERO) + force / body.mass  # a = F/m
        answers[mover] = named
    return answers


def stiffness(world: World, now: Motions, forces: Mapping[Mover, Named]) -> float:
    """How quickly (1/s) the forces answer a change of motion: √(k/m) for a spring, b/m for drag.

    It is found by trying: shift each body a little against its force, and then speed it up.
    """
    shifted, faster = {}, {}
    for body, (position, velocity) in now.items():
        # At rest and with no force yet, as on a spring that has just been tied, it will fall.
        ways = -total(forces[body]), velocity, body.down
        way = next(way for way in ways if way != ZERO).unit()
        shifted[body] = position + way * TRIAL_SHIFT, velocity
        faster[body] = position, velocity + way * TRIAL_SPEED

    stiffest = 1.0
    when_shifted, when_faster = ask(world, shifted, world.time), ask(world, faster, world.time)
    for body, named in forces.items():
        rates = {
            name: math.sqrt(math.dist(force, when_shifted[body].get(name, ZERO)) / TRIAL_SHIFT)
            + math.dist(force, when_faster[body].get(name, ZERO)) / TRIAL_SPEED
            for name, force in named.items()
        }
        rate = math.hypot(*rates.values())  # two springs side by side are √2 times as quick
        if rate > STIFFEST:
            raise too_stiff(max(rates, key=rates.__getitem__), body.actor.name, body.actor.mass)
        stiffest = max(stiffest, rate)
    return stiffest


def other_acceleration(body: Mover, forces: Named, world: World, dt: float) -> Vec:
    """What weight, friction and the ground add (m/s²) to these forces. It is tried on a copy."""
    if not forces:
        return ZERO if body.grounded else body.down * world.game.gravity * body.actor.gravity
    trial = copy.copy(body)
    trial.applied = forces
    find_contacts(trial, world)
    feel_gravity(trial, world, dt)
    stand(trial, world)
    accelerate(trial, world, dt)
    return trial.acceleration - total(forces)
