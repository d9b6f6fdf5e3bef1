"""Running, jumping and friction, and the small kindnesses that make a platformer feel fair."""

import math

from ..physics.collisions import CREEP, STILL, Contact
from ..physics.vector import ZERO, Vec, quarter_turn
from .controls import Controls
from .tile import Tile
from .world import Mover, World

COYOTE_TIME = 0.1  # s after leaving the ground in which a jump still works
JUMP_BUFFER = 0.12  # s before landing in which a press of jump still counts
JUMP_CUT = 0.5  # the part of the upward speed that is kept when jump is let go
AIR_GRIP = 45.0  # m/s² of steering in the air
LOOSE_GRIP = 175.0  # m/s²: a loose object's μ is the tile's grip over this, so 0.4 on rock
NEARLY = 0.1  # m/s: a body this slow has all but stopped
WALL = math.sin(math.radians(50))  # a surface steeper than 50° has this much normal sideways


def read_controls(body: Mover, controls: Controls, world: World) -> None:
    """Turn the keys into wishes: a speed that is wanted, and a jump that waits for the ground."""
    way = bool(controls.right) - bool(controls.left)  # 1, 0 or -1
    run_speed = world.game.run_speed if body.actor.run_speed is None else body.actor.run_speed
    body.wanted = way * run_speed
    body.facing = way or body.facing
    body.blocked = False

    if controls.jump and not body.legs.jump_held:
        body.legs = body.legs._replace(jump_held=True, jump_until=world.time + JUMP_BUFFER)
    elif body.legs.jump_held and not controls.jump:
        body.legs = body.legs._replace(jump_held=False)
    cut_jump(body)


# Jumping


def is_jumping(body: Mover, time: float) -> bool:
    """Whether jump has just been pressed, and the body is on the ground or has only just left."""
    is_asked = time <= body.legs.jump_until
    return is_asked and (body.ground is not None or time <= body.legs.coyote_until)


def start_coyote_time(body: Mover, time: float) -> None:
    body.legs = body.legs._replace(coyote_until=time + COYOTE_TIME)


def jump(body: Mover, world: World) -> None:
    """Take off, at a speed measured from the floor. A faster bounce is left as it is."""
    gravity, rising = world.game.gravity, -body.velocity.dot(body.down)
    speed = world.stages.jump_speed(gravity, world.game.jump_height)
    if body.ground:
        speed -= body.ground.solid.velocity.dot(body.down)
    elif body.grounded:  # on another body, or between two steep faces
        speed -= body.legs.floor_velocity.dot(body.down)
    else:
        # The body left the ground a moment ago. If it bounced, it has already risen by some height
        # h, and needs less speed to reach the same top: v² = u² - 2·g·h.
        late = world.time - (body.legs.coyote_until - COYOTE_TIME)
        risen = max(0.0, rising * late + gravity * late * late / 2)
        speed = math.sqrt(max(0.0, speed * speed - 2 * gravity * risen))
    boost = max(0.0, speed - rising)
    body.velocity -= body.down * boost
    body.legs = body.legs._replace(jump_until=-1.0, coyote_until=-1.0, boost=boost)
    if boost:
        world.announce("jump", body)
        cut_jump(body)  # the key may have been let go while the jump waited for the ground


def cut_jump(body: Mover) -> None:
    """Letting go of jump on the way up cuts it short. Only what the jump gave is taken back.

    Keys change only between steps, so a key that is let go at the same time gives the same hop.
    """
    if not body.legs.boost:
        return
    rising = -body.velocity.dot(body.down)
    if rising > 0 and body.legs.jump_held:
        return
    if rising > 0:
        body.velocity += body.down * min(rising * (1 - JUMP_CUT), body.legs.boost)
    body.legs = body.legs._replace(boost=0.0)  # it is cut, or past its top


# Running and friction


def push_towards(
    body: Mover, speed: float, wanted: float, grip: float, others: float, dt: float
) -> tuple[float, float]:
    """The push (m/s²) that takes `speed` towards `wanted` (m/s), and how much of `dt` it lasts.

    It is at most `grip`. `others` (m/s²) is what the other forces do along the same line.
    """
    missing = wanted - speed
    if abs(missing) <= STILL:
        missing = 0.0
    at_full_push = math.copysign(grip, missing) + others  # m/s²

    # Push as hard as possible, and end the substep at the moment when the speed is reached. Then a
    # run is the same at every frame rate. A speed that is nearly right is topped up gently instead,
    # or a runner on a planet, whose speed is never quite right, would need endless substeps.
    is_nearly_right = wanted != 0 and abs(missing) <= (NEARLY if body.well else CREEP)
    if missing * at_full_push > 0 and not is_nearly_right:
        dt = min(dt, max(missing / at_full_push, 1e-4))
    needed = missing / dt - others
    return max(-grip, min(grip, needed)), dt


def surface_rubbed(body: Mover) -> Contact | None:
    """The ground or, with none, a surface that is too steep to stand on but has friction."""
    if body.ground:
        return body.ground
    for contact in body.contacts:
        if contact.solid.material.friction and contact.leaving_speed(body.velocity) <= CREEP:
            return contact
    return None


def has_feet(body: Mover) -> bool:
    """The player has, whose number is -1, and so has any actor that thinks."""
    return body.number == -1 or body.actor.think is not None


def friction_on(tile: Tile, body: Mover) -> float | None:
    """The μ between a body and a tile, or None where feet have the tile's `grip` instead."""
    if tile.friction is None and not has_feet(body):
        return tile.grip / LOOSE_GRIP
    return tile.friction


def rub(body: Mover, surface: Contact, dt: float) -> float:
    """Add the force along a surface, from feet or from sliding. Give the time (s) it lasts."""
    tile, normal = surface.solid.material, surface.normal
    grip, friction = tile.grip, friction_on(tile, body)
    if friction is not None:
        pressing = -body.acceleration.dot(normal) - surface.swing(body.velocity)
        grip = friction * max(0.0, pressing)  # f = μ·N
    right = quarter_turn(-normal)  # along the surface, to the right of a body that stands on it
    speed = body.velocity.dot(right) - surface.solid.velocity.dot(right)
    wanted = body.wanted if body.ground else 0.0
    push, dt = push_towards(body, speed, wanted, grip, body.acceleration.dot(right), dt)
    if push:
        body.feel("friction", right * push)
    return dt


def steer_in_air(body: Mover, dt: float) -> float:
    """Add the game's steering in mid-air, and give the part of `dt` (s) that it lasts.

    A thrown ball keeps its speed, as in the textbook. Only a speed from the keys is braked.
    """
    right = quarter_turn(body.down)
    speed = body.velocity.dot(right)
    is_too_slow = body.wanted != 0 and speed / body.wanted < 1
    is_braking = body.wanted == 0 and body.legs.steered
    if is_too_slow or is_braking:
        wind = sum(force.dot(right) for force in body.applied.values())
        push, dt = push_towards(body, speed, body.wanted, AIR_GRIP, wind, dt)
        body.feel("steering", right * push)
    return dt


def air_steering(body: Mover) -> Vec:
    """The most (m/s²) that the keys now held could do in mid-air."""
    return quarter_turn(body.down) * math.copysign(AIR_GRIP, body.wanted) if body.wanted else ZERO


# What the next moment needs to know


def stand_on(body: Mover, floor_velocity: Vec) -> None:
    """Note that something holds a body up, and how fast (m/s) that is moving."""
    body.grounded = True
    if body.legs.boost or body.legs.floor_velocity != floor_velocity:
        body.legs = body.legs._replace(boost=0.0, floor_velocity=floor_velocity)


def note_who_steers(body: Mover) -> None:
    """Note whether the sideways speed came from the keys, for then letting go brakes it."""
    if body.wanted and not body.legs.steered:
        body.legs = body.legs._replace(steered=True)
    elif body.legs.steered and not body.wanted:
        right, ground = quarter_turn(body.down), body.ground
        sideways = (body.velocity - (ground.solid.velocity if ground else ZERO)).dot(right)
        # Where gravity turns, or on a steep slope, braking would never quite end. Finish it.
        has_stopped = abs(sideways) <= (STILL if ground else NEARLY)
        is_sliding = ground and ground.solid.material.friction is not None  # now it is a ball
        if has_stopped:
            body.velocity -= right * sideways
        if has_stopped or is_sliding:
            body.legs = body.legs._replace(steered=False)


def note_obstacle(body: Mover, normal: Vec) -> None:
    """A body is `blocked` if it steers into something too steep to climb."""
    if body.wanted and -normal.dot(quarter_turn(body.down)) * body.facing > WALL:
        body.blocked = True
