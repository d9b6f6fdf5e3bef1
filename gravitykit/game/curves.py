"""Planets, corners and bends. On a curve the acceleration keeps turning, so `move` is not exact.

A body there takes short, straight moves, and after each one it is put back on the surface.
"""

import math

from ..physics.collisions import (
    CREEP,
    GROUND,
    SKIN,
    Contact,
    is_ground,
    nearest_surface,
    overlapping,
)
from ..physics.shapes import Circle
from ..physics.vector import ZERO, Vec, quarter_turn
from .gravity import in_relative_zone
from .steering import NEARLY
from .world import Mover, World


def stays_on(body: Mover, contact: Contact, world: World) -> bool:
    """Whether a body is not leaving a surface, nor about to be thrown off a curved one."""
    if contact.leaving_speed(body.velocity) > CREEP:
        return False
    if not contact.bend or contact.swing(body.velocity) <= -body.load().dot(contact.normal):
        return True
    return clings(body, contact, world)


def clings(body: Mover, curve: Contact, world: World) -> bool:
    """A game's cheat: keeping to a corner at 7 m/s would need v²/r = 122 m/s² of gravity.

    A body clings wherever gravity pulls to a point, and a runner to a corner with ground on
    both sides of it, such as the top of a slope.
    """
    if not (body.grounded and is_ground(curve.normal, body.down)):
        return False
    if in_relative_zone(body, world.level):
        return True
    if not body.legs.steered or isinstance(curve.solid.shape, Circle):
        return False
    below_corner = body.position - curve.normal * body.actor.radius + body.down * 0.06
    aside = quarter_turn(body.down) * 0.05
    return all(
        world.terrain.solid_at(point, world.time, world.state.changed_tiles)
        for point in (below_corner - aside, below_corner + aside)
    )


def along(velocity: Vec, normal: Vec) -> Vec:
    """The same speed, turned to lie along a surface."""
    return (velocity - normal * velocity.dot(normal)).unit() * velocity.length()


def follow_bend(body: Mover) -> None:
    """Slide from one flat surface onto the next with no bump, as at the foot of a slope."""
    if len(body.contacts) != 2 or body.velocity.length() <= NEARLY:
        return
    new, old = sorted(body.contacts, key=lambda contact: contact.leaving_speed(body.velocity))
    is_sliding = abs(old.leaving_speed(body.velocity)) <= CREEP
    are_still = old.solid.velocity == new.solid.velocity == ZERO
    is_gentle = old.bend == new.bend == 0 and old.normal.dot(new.normal) >= GROUND
    if is_sliding and are_still and is_gentle:
        body.velocity = along(body.velocity, new.normal)


def curve_followed(body: Mover, world: World) -> Contact | None:
    """The curved surface that a body is going round, if there is one."""
    for contact in body.contacts:
        if contact.bend and stays_on(body, contact, world):
            pull = body.load() + body.forces.get("push", ZERO)
            if pull.dot(contact.normal) <= 0:  # or something is lifting it off
                return contact
    return None


def turning(body: Mover, curve: Contact) -> Vec:
    """The acceleration (m/s²) of going round a curve: v²/r inwards. It pushes that much less."""
    return curve.normal * -curve.swing(body.velocity)


def follow_curve(body: Mover, curve: Contact, world: World, dt: float) -> None:
    """Put a body back on a surface that has curved away during a straight move of `dt` (s)."""
    drift, radius = curve.solid.velocity, body.actor.radius
    solids, _, _ = world.terrain.around(
        body.position, radius, body.down, world.time, world.state.changed_tiles
    )
    same_ground = [curve.solid, *(solid for solid in solids if solid.velocity == drift)]
    gap, normal = nearest_surface(body.position - drift * dt, radius, same_ground)
    place = body.position - normal * gap
    if 0 < gap < radius / 4 and not overlapping(place, radius - SKIN, solids, dt):
        body.position = place
        body.velocity = along(body.velocity - drift, normal) + drift


def balance_energy(body: Mover, start: Vec, moved: Vec, gravity: float) -> None:
    """Give a coasting body the speed that gravity's true work would have: ½v² changes by g·Δh.

    `move` took it from `start` to `moved` under one constant pull. The real pull may have turned
    on the way, and the body may since have been put back on a curved surface.
    """
    if body.forces.keys() & {"friction", "steering", "push"}:
        return
    owed = body.gravity.dot(body.position - moved)
    if body.central_pull is not None:
        zones, pull = body.well, body.central_pull
        before, after = (math.dist(at, zones[0].towards or at) for at in (start, body.position))
        fallen = sum(zone.height(before) - zone.height(after) for zone in zones) / len(zones)
        owed = gravity * fallen - pull.dot(moved - start)
    speed = body.velocity.length()
    if speed > CREEP:
        body.velocity *= math.sqrt(max(speed * speed + 2 * owed, 0.0)) / speed
