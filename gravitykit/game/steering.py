"""Running, jumping and friction, and the small kindnesses that make a platformer feel fair."""

import math

from ..physics.collisions import CREEP, STILL, Contact
from ..physics.vector import ZERO, Vec, new_tuple, quarter_turn
from .bodies import PLAYER, Legs
from .controls import Controls
from .world import Mover, World

COYOTE_TIME = 0.1  # s after leaving the ground in which a jump still works
JUMP_BUFFER = 0.12  # s before landing in which a press of jump still counts
JUMP_CUT = 0.5  # the part of the upward speed that is kept when jump is let go
AIR_GRIP = 45.0  # m/s² of steering in the air
LOOSE_GRIP = 175.0  # m/s²: a loose object's μ is the tile's grip over this, so 0.4 on rock
NEARLY = 0.1  # m/s: this near to the wanted speed, there is no need to time the push


def read_controls(body: Mover, controls: Controls, world: World) -> None:
    """Note the speed wanted. A new press of jump waits for the ground; letting go cuts it short."""
    way, legs = bool(controls.right) - bool(controls.left), body.legs
    run_speed = body.actor.run_speed
    body.wanted = way * (world.game.run_speed if run_speed is None else run_speed)
    body.facing, body.blocked = way or body.facing, False
    if bool(controls.jump) != legs.jump_held:
        until = world.time + JUMP_BUFFER if controls.jump else legs.jump_until
        body.legs = legs._replace(jump_held=bool(controls.jump), jump_until=until)
    if legs.boost:
        rising = -body.velocity.dot(body.down)
        if rising > 0 and not controls.jump:  # only what the jump gave can be taken back
            body.velocity += body.down * min(rising * (1 - JUMP_CUT), legs.boost)
        if rising <= 0 or not controls.jump:
            body.legs = body.legs._replace(boost=0.0)


def can_jump(body: Mover, time: float) -> bool:
    return body.ground is not None or time <= body.legs.coyote_until


def jump(body: Mover, world: World) -> None:
    """Take off, at a speed measured from the floor. A faster bounce is left as it is."""
    gravity, rising = world.game.gravity, -body.velocity.dot(body.down)
    speed = world.stages.jump_speed(gravity, world.game.jump_height)
    if body.ground:
        speed -= body.ground.solid.velocity.dot(body.down)
    else:  # A late jump counts the height that a bounce has gained since: v² = u² - 2·g·h.
        late = world.time - (body.legs.coyote_until - COYOTE_TIME)
        risen = max(0.0, rising * late + gravity * late * late / 2)
        speed = math.sqrt(max(0.0, speed * speed - 2 * gravity * risen))
    boost = max(0.0, speed - rising)
    body.velocity -= body.down * boost
    body.legs = body.legs._replace(jump_until=-1.0, coyote_until=-1.0, boost=boost)
    if boost:
        world.announce("jump", body)


def push_towards(
    speed: float, wanted: float, grip: float, slope: float, dt: float
) -> tuple[float, float]:
    """The push (m/s²) that takes `speed` towards `wanted` (m/s), and how much of `dt` it lasts.

    It is at most `grip`, and works against `slope`, the part of gravity along the ground.
    """
    gap = wanted - speed
    full = math.copysign(grip, gap) + slope
    # End the push when the speed is reached, so that a run is the same at every frame rate.
    if abs(gap) > (NEARLY if wanted else STILL) and gap * full > 0:
        dt = min(dt, max(gap / full, 1e-4))
    elif abs(gap) <= STILL:
        gap = 0.0
    return max(-grip, min(grip, gap / dt - slope)), dt


def rub(body: Mover, contact: Contact, load: Vec, wanted: float, dt: float) -> tuple[Vec, float]:
    """The push (m/s²) along a surface, from feet or friction, and the time (s) that it lasts."""
    tile, normal = contact.solid.material, contact.normal
    grip, friction = tile.grip, tile.friction
    if friction is None and body.actor.think is None and body.actor is not PLAYER:
        friction = grip / LOOSE_GRIP
    if friction is not None:
        grip = friction * max(0.0, -load.dot(normal))  # f = μ·N
    left = quarter_turn(normal)
    speed = body.velocity.dot(left) - contact.solid.velocity.dot(left)
    push, dt = push_towards(speed, -wanted, grip, load.dot(left), dt)
    return left * push, dt


def steer(body: Mover, dt: float) -> tuple[Vec, float]:
    """The push (m/s²) that takes a body towards the speed it wants, and the time (s) it lasts."""
    if body.ground:
        return rub(body, body.ground, body.load, body.wanted, dt)
    push, right = ZERO, quarter_turn(body.down)
    speed = body.velocity.dot(right)
    # A thrown ball keeps its speed, as in the textbook. Only a speed from the keys is braked.
    if speed / body.wanted < 1 if body.wanted else body.legs.steered:
        strength, dt = push_towards(speed, body.wanted, AIR_GRIP, 0.0, dt)
        push = right * strength
    for contact in body.contacts:  # too steep to stand on, but it may have friction
        if contact.solid.material.friction and contact.leaving_speed(body.velocity) <= CREEP:
            friction, dt = rub(body, contact, body.load + push, 0.0, dt)
            return push + friction, dt
    return push, dt


def remember(body: Mover) -> None:
    """Note what the next moment needs: the floor's velocity, and who set the speed."""
    legs, ground = body.legs, body.ground
    if ground and (legs.boost or legs.floor_velocity != ground.solid.velocity):
        legs = legs._replace(boost=0.0, floor_velocity=ground.solid.velocity)
    if body.wanted and not legs.steered:
        legs = legs._replace(steered=True)
    elif legs.steered and not body.wanted:
        right = quarter_turn(body.down)
        sideways = (body.velocity - (ground.solid.velocity if ground else ZERO)).dot(right)
        # Where gravity turns, or on a steep slope, braking would never quite end. Finish it.
        if abs(sideways) <= (STILL if ground else NEARLY):
            legs = legs._replace(steered=False)
            body.velocity -= right * sideways
        elif ground and ground.solid.material.friction is not None:
            legs = legs._replace(steered=False)  # it is sliding now, and will fly like a ball
    body.legs = legs


def start_coyote_time(body: Mover, time: float) -> None:
    legs = body.legs
    body.legs = new_tuple(Legs, (legs.jump_held, legs.jump_until, time + COYOTE_TIME, *legs[3:]))
