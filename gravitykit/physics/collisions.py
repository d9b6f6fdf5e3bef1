"""A ball among solids: finding what it touches and when, and keeping it out of them."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from .shapes import Box, Circle, Polygon
from .vector import ZERO, Vec, new_tuple

SKIN = 1e-8  # m: a smaller gap or overlap is just touching
STILL = 1e-9  # m/s: a smaller speed is rounding error
CREEP = 1e-3  # m/s: a ball that leaves a surface more slowly is still leaning on it
LOWEST_REBOUND = 0.01  # m: anything lower ends the bouncing
SQUEEZE_SPEED = 5.0  # m/s: a ball that must leave a closing gap faster than this is caught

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
        speed, drift = velocity.dot(self.normal), self.solid.velocity
        return speed if drift is ZERO else speed - drift.dot(self.normal)

    def swing(self, velocity: Vec) -> float:
        """The acceleration (m/s²) into the surface that following it would take: v²/r."""
        return self.bend and self.bend * (velocity - self.solid.velocity).length() ** 2


def contact_with(solid: Solid, position: Vec, gap: float) -> Contact:
    x, y, shape = position.x, position.y, solid.shape
    normal = new_tuple(Vec, shape.offset(x, y)).unit()
    return new_tuple(Contact, (gap, normal, solid, shape.bend(x, y)))


def touching(position: Vec, radius: float, solids: Sequence[Solid]) -> list[Contact]:
    """The surfaces that a ball touches, the flat ones first."""
    x, y, found = position.x, position.y, []
    for solid in solids:
        if (gap := solid.shape.distance(x, y) - radius) <= SKIN:
            found.append(contact_with(solid, position, gap))
    if len(found) < 2:
        return found
    # Beside a seam, the next tile's corner is the same floor again. Kept, it would be a bump.
    contacts: list[Contact] = []
    for contact in sorted(found, key=lambda contact: contact.bend):
        if all(contact.normal.dot(other.normal) < 1 - 1e-6 for other in contacts):
            contacts.append(contact)
    return contacts


def overlapping(
    position: Vec, radius: float, solids: Sequence[Solid], time: float = 0.0
) -> list[Solid]:
    """The solids within `radius` (m) of a position, once they have moved for `time` (s)."""
    found = []
    for solid in solids:
        place = position if solid.velocity is ZERO else position - solid.velocity * time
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


def is_allowed(vector: Vec, limits: Sequence[tuple[Vec, float]]) -> bool:
    return all(vector.dot(normal) >= least - STILL for normal, least in limits)


def keep_out(vector: Vec, limits: Sequence[tuple[Vec, float]]) -> Vec | None:
    """The velocity or acceleration nearest to `vector` that goes into no surface.

    Each limit is a normal and the least that must lie along it. None: the ball is being crushed.
    """
    is_pressed = False
    for normal, least in limits:  # slide along one surface
        if (short := least - vector.dot(normal)) > 0:
            is_pressed, candidate = True, vector + normal * short
            if len(limits) == 1 or is_allowed(candidate, limits):
                return candidate
    if not is_pressed:
        return vector
    for (first, a), (second, b) in combinations(limits, 2):  # or stay in the corner of two
        if cross := first.x * second.y - first.y * second.x:
            candidate = Vec(a * second.y - b * first.y, b * first.x - a * second.x) / cross
            if is_allowed(candidate, limits) and candidate.length() < SQUEEZE_SPEED:
                return candidate
    return None
