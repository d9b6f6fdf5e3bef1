"""How long a body can go on before something changes. That is where a substep must end."""

from ..physics.collisions import CREEP, SKIN, bisect, fly, overlapping, travel_time
from ..physics.vector import Vec, quarter_turn
from .cells import Cell, crosses_any
from .mistakes import TOP_SPEED, blame_for_runaway
from .world import Mover, World


def time_to_next_look(body: Mover, world: World, dt: float) -> float:
    """How much of `dt` (s) a body may go on blind: a short way, and not over an edge."""
    speed, distance = body.velocity.length(), body.actor.radius  # m/s, m
    if not speed <= TOP_SPEED:
        blame_for_runaway(speed, world.stages)
        world.lose(body)
        return 0.0
    if body.solids or world.actors or world.terrain.shapes:
        distance = min(distance / 2, world.terrain.look_distance)
    for contact in body.contacts:
        if contact.bend:  # the tighter the curve, the more it matters just where the body leaves it
            distance = min(distance, max(0.05 / contact.bend**2, 0.002))
        elif contact.leaving_speed(body.velocity) <= CREEP:
            way = quarter_turn(contact.normal)
            along = body.velocity.dot(way) - contact.solid.velocity.dot(way)
            gaining = body.acceleration.dot(way)
            if (along or gaining) < 0:
                way, along, gaining = -way, -along, -gaining
            to_edge = contact.solid.shape.flat_ahead(*body.position, way) + 1e-7
            dt = min(dt, travel_time(along, gaining, to_edge))
    allowed = travel_time(speed, body.acceleration.length(), distance if distance < 0.4 else 0.4)
    return allowed if allowed < dt else dt  # `min` is slow, and this runs for every body


def clear_time(body: Mover, world: World, dt: float) -> float:
    """How much of a move of `dt` (s) comes before a solid, a zone's edge, or a cell with a rule."""
    start, radius, solids = body.position, body.actor.radius, body.solids
    if solids and overlapping(body.end[0], radius - SKIN, solids, dt):
        return fly(start, body.velocity, body.acceleration, dt, radius, solids, world.move)[2]
    triggers = body.triggers if body is world.player else ()
    return time_to_cross(body, world, triggers, dt) if triggers or world.terrain.shapes else dt


def time_to_cross(body: Mover, world: World, triggers: tuple[Cell, ...], dt: float) -> float:
    start, shapes = body.position, world.terrain.shapes

    def is_across(place: Vec) -> bool:
        for shape in shapes:
            if shape.contains(place) != shape.contains(start):
                # Not twice running, or hovering between opposite zones would take endless substeps.
                before = start - body.velocity * 1e-7
                if all(each.contains(before) == each.contains(start) for each in shapes):
                    return True
        return crosses_any(start, place, triggers) if triggers else False

    def has_crossed(moment: float) -> bool:
        return is_across(world.move(start, body.velocity, body.acceleration, moment)[0])

    if is_across(body.end[0]) and has_crossed(dt * (1 - 1e-6)):  # or it only just gets there
        return bisect(has_crossed, dt)[1]
    return dt
