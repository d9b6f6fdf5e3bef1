"""A ball among solids: finding what it touches, and when."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .shapes import Box, Circle, Polygon
from .vector import ZERO, Vec

# Sums with decimals are never quite exact, so "zero" needs a size.
SKIN = 1e-8  # m: a smaller gap or overlap is just touching
STILL = 1e-9  # m/s: a smaller speed is rounding error
CREEP = 1e-3  # m/s: a ball that leaves a surface more slowly is still leaning on it
LOWEST_REBOUND = 0.01  # m: anything lower ends the bouncing
GROUND = math.cos(math.radians(50))  # anything steeper than 50° is a wall

Move = Callable[[Vec, Vec, Vec, float], tuple[Vec, Vec]]


class Solid(NamedTuple):
    shape: Box | Circle | Polygon
    material: Any = None  # whatever the game wants to know about it
    velocity: Vec = ZERO


class Contact(NamedTuple):
    gap: float  # m between the ball and the solid; negative for an overlap
    normal: Vec  # the unit vector straight out of the surface
    solid: Solid
    bend: float  # 1/m: how sharply a ball must turn to follow it; 0 where it is flat

    def leaving_speed(self, velocity: Vec) -> float:
        """How fast (m/s) a ball draws away from this surface; negative as it arrives."""
        return velocity.dot(self.normal) - self.solid.velocity.dot(self.normal)

    def swing(self, velocity: Vec) -> float:
        """The acceleration (m/s²) into the surface that following it would take: v²/r."""
        if self.bend == 0:
            return 0.0
        return self.bend * (velocity - self.solid.velocity).length() ** 2


def is_ground(normal: Vec, down: Vec) -> bool:
    """Whether a surface is flat enough to stand on."""
    return -normal.dot(down) >= GROUND - 1e-12


def touching(
    position: Vec, radius: float, solids: Sequence[Solid], within: float = SKIN
) -> list[Contact]:
    """The surfaces that a ball touches, or is `within` some metres of. The flat ones come first."""
    x, y = position
    found = []
    for solid in solids:
        gap = solid.shape.distance(x, y) - radius
        if gap <= within:
            normal = Vec(*solid.shape.offset(x, y)).unit()
            found.append(Contact(gap, normal, solid, solid.shape.bend(x, y)))
    if len(found) < 2:
        return found
    contacts: list[Contact] = []
    for contact in sorted(found, key=lambda contact: (contact.bend, contact.gap)):
        if not any(is_seam(contact, other, radius) for other in contacts):
            contacts.append(contact)
    return contacts


def is_seam(contact: Contact, other: Contact, radius: float) -> bool:
    """Whether a contact is only the `other` surface again, on the next tile. It would be a bump."""
    if contact.bend and not other.bend:  # a corner that does not stick out of the flat
        depth = (contact.gap + radius) * contact.normal.dot(other.normal)
        return depth >= other.gap + radius - 1e-7
    return math.dist(contact.normal, other.normal) < 1e-6 and contact.gap >= other.gap - SKIN


def nearest_surface(position: Vec, radius: float, solids: Sequence[Solid]) -> tuple[float, Vec]:
    """The gap (m) from a ball to the nearest solid, negative for an overlap, and the way out."""
    shape = min((solid.shape for solid in solids), key=lambda shape: shape.distance(*position))
    return shape.distance(*position) - radius, Vec(*shape.offset(*position)).unit()


def overlapping(
    position: Vec, radius: float, solids: Sequence[Solid], time: float = 0.0
) -> list[Solid]:
    """The solids within `radius` (m) of a position, once they have moved for `time` (s)."""
    found = []
    for solid in solids:
        place = position if solid.velocity == ZERO else position - solid.velocity * time
        if solid.shape.distance(place.x, place.y) < radius:
            found.append(solid)
    return found


def travel_time(speed: float, acceleration: float, distance: float) -> float:
    """The time (s) to go `distance` (m) along a line, or infinity for never.

    d = v·t + ½·a·t², solved for t.
    """
    final_squared = speed * speed + 2 * acceleration * distance
    pace = speed + math.sqrt(final_squared) if final_squared >= 0 else 0.0
    return 2 * distance / pace if pace > 0 else math.inf


def bisect(has_happened: Callable[[float], bool], time: float) -> tuple[float, float]:
    """The moments just before and just after something that happens within `time` (s)."""
    before, after = 0.0, time
    for _ in range(30):  # halving 0.2 m thirty times leaves less than a nanometre
        middle = (before + after) / 2
        if has_happened(middle):
            after = middle
        else:
            before = middle
    return before, after


def fly(
    position: Vec,
    velocity: Vec,
    acceleration: Vec,
    time: float,
    radius: float,
    solids: Sequence[Solid],
    move: Move,
) -> tuple[Vec, Vec, float]:
    """Move for `time` (s), or until the moment of contact. Gives position, velocity, time used.

    Pushing the ball out of a floor afterwards would lift it for free, and add energy.
    """

    def has_hit(moment: float) -> bool:
        place, _ = move(position, velocity, acceleration, moment)
        return bool(overlapping(place, radius, hit, moment))

    while time > 0:
        new_position, new_velocity = move(position, velocity, acceleration, time)
        hit = overlapping(new_position, radius - SKIN, solids, time)
        if not hit:
            return new_position, new_velocity, time
        time, _ = bisect(has_hit, time)
    return position, velocity, 0.0


def rebound(
    speed: float, restitution: float, pull: float, bounce: Callable[[float, float], float]
) -> float:
    """The speed (m/s) of leaving a surface that the ball is pulled back to at `pull` (m/s²)."""
    if restitution <= 0:
        return 0.0
    leaving = bounce(speed, restitution)
    # v² = 2·g·h. Without a lowest rebound there would be infinitely many bounces to work out.
    return leaving if leaving > 0 and leaving * leaving >= 2 * pull * LOWEST_REBOUND else 0.0
