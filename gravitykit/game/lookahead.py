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
        if contact.bend:  # the tighter the curve, the more it matters just where the body leaves it
            distance = min(distance, max(0.05 / contact.bend**2, 0.002))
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
    if (speed or gaining) < 0:  # it is going, or setting off, the other way
        way, speed, gaining = -way, -speed, -gaining
    distance = flat.solid.shape.flat_ahead(body.position.x, body.position.y, way)
    return travel_time(speed, gaining, distance + 1e-7)


def travel(body: Mover, world: World, dt: float) -> tuple[Vec, Vec, float]:
    """Where `move` takes a body in `dt` (s): its position and velocity, and the time used.

    It stops early at a solid, or just inside another zone or a cell that has a rule.
    """
    start, move = body.position, world.stages.move
    position, velocity, dt = fly(
        start, body.velocity, body.acceleration, dt, body.actor.radius, body.solids, move
    )
    if not has_crossed(body, position, world):
        return position, velocity, dt

    def is_across(moment: float) -> bool:
        place, _ = move(start, body.velocity, body.acceleration, moment)
        return has_crossed(body, place, world)

    if is_across(dt * (1 - 1e-6)):  # or it only just gets there, and there is nothing to cut off
        _, dt = bisect(is_across, dt)
        position, velocity = move(start, body.velocity, body.acceleration, dt)
    return position, velocity, dt


def has_crossed(body: Mover, place: Vec, world: World) -> bool:
    """Whether going to `place` takes a body over a zone's edge, or the player into a rule."""
    start, shapes = body.position, world.terrain.zone_shapes
    for shape in shapes:
        if shape.contains(place) != shape.contains(start):
            # Not twice running, or hovering between opposite zones would take endless substeps.
            just_before = start - body.velocity * 1e-7
            if all(each.contains(just_before) == each.contains(start) for each in shapes):
                return True
    if body.triggers and body is world.player:
        return crosses_any(start, place, body.triggers)
    return False
