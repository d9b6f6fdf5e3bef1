"""How far a body can go before something changes. That is where a substep must end."""

import math

from ..physics.collisions import CREEP, Contact, bisect, fly, travel_time
from ..physics.vector import Vec, quarter_turn
from .cells import crosses_any
from .world import Mover, World

LONGEST_MOVE = 0.4  # m: a body looks round again after this, so no speed can skip a tile


def time_to_next_look(body: Mover, world: World, dt: float) -> float:
    """How much of `dt` (s) a body may go on blind: a short way, and not over an edge."""
    distance = min(body.actor.radius, LONGEST_MOVE)
    if body.solids or world.terrain.zone_shapes:
        distance = min(body.actor.radius / 2, world.terrain.look_distance)
    for contact in body.contacts:
        if contact.bend:
            # The tighter a curve, the more it matters just where the body leaves it. This gives
            # 8 mm round a corner, and the usual 20 cm round a planet with a radius of 2 m.
            curve_radius = 1 / contact.bend
            distance = min(distance, max(0.05 * curve_radius**2, 0.002))
        elif contact.leaving_speed(body.velocity) <= CREEP:
            dt = min(dt, time_to_edge(body, contact))
    return min(dt, travel_time(body.velocity.length(), body.acceleration.length(), distance))


def time_to_edge(body: Mover, flat: Contact) -> float:
    """The time (s) until a body that slides along a flat surface is just past its end."""
    way = quarter_turn(flat.normal)
    speed = body.velocity.dot(way) - flat.solid.velocity.dot(way)
    gaining = body.acceleration.dot(way)
    if speed == gaining == 0:
        return math.inf
    if speed < 0 or (speed == 0 and gaining < 0):  # it is going, or setting off, the other way
        way, speed, gaining = -way, -speed, -gaining
    distance = flat.solid.shape.flat_ahead(body.position.x, body.position.y, way)
    return travel_time(speed, gaining, distance + 1e-7)


def travel(body: Mover, world: World, dt: float) -> tuple[Vec, Vec, float]:
    """Where `move` takes a body in `dt` (s): its position and velocity, and the time used.

    It stops early at a solid, or just inside another zone or a cell that has a rule.
    """
    start = body.position
    move = world.stages.move  # yours, or the one in physics/motion.py
    position, velocity, dt = fly(
        start, body.velocity, body.acceleration, dt, body.actor.radius, body.solids, move
    )
    if not has_crossed(body, position, world):
        return position, velocity, dt

    def is_across(moment: float) -> bool:
        place, _ = move(start, body.velocity, body.acceleration, moment)
        return has_crossed(body, place, world)

    if is_across(dt * (1 - 1e-6)):  # A crossing at the very end of the move needs no cutting.
        _, dt = bisect(is_across, dt)
        position, velocity = move(start, body.velocity, body.acceleration, dt)
    return position, velocity, dt


def has_crossed(body: Mover, place: Vec, world: World) -> bool:
    """Whether going to `place` crosses a zone's edge or, for the player, enters a tile's cell."""
    start, shapes = body.position, world.terrain.zone_shapes
    for shape in shapes:
        if shape.contains(place) != shape.contains(start):
            # Ignore it if the body crossed an edge only a moment ago. One that hovers between
            # opposite zones would otherwise cross again and again, in endless substeps.
            just_before = start - body.velocity * 1e-7
            if all(each.contains(just_before) == each.contains(start) for each in shapes):
                return True
    if body.triggers and body is world.player:
        return crosses_any(start, place, body.triggers)
    return False
