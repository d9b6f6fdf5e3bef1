"""Which way is down (flip-assists first, then zones, then the level), and how hard it pulls."""

import math

from ..physics.collisions import CREEP, travel_time
from ..physics.vector import ZERO, Vec
from ..physics.zones import Zone, towards
from .level import Level
from .stages import Stages
from .world import Mover, World


def find_down(
    position: Vec, last: Vec, latched: float | None, level_down: Vec, level: Level, stages: Stages
) -> tuple[Vec, float | None]:
    """The unit vector `down` at a position, and the flip-assist angle that is held there."""
    if level.flip_assists:
        inside = [zone.angle or 0.0 for zone in level.flip_assists if zone.shape.contains(position)]
        latched = stages.latch(latched, inside)

    if latched is not None:
        return Vec.from_angle(latched), latched
    if level.zones and (zones := zones_at(position, level)):
        directions = zone_directions(position, zones, stages)
        return stages.average_direction(directions, last) if directions else last, None
    return level_down, None


def orient(body: Mover, world: World) -> None:
    body.down, body.latched = find_down(
        body.position, body.down, body.latched, world.state.level_down, world.level, world.stages
    )


def zones_at(position: Vec, level: Level) -> list[Zone]:
    return [zone for zone in level.zones if zone.shape.contains(position)]


def zone_directions(position: Vec, zones: list[Zone], stages: Stages) -> list[Vec]:
    """The unit vector that each zone pulls along at `position`."""
    return [
        stages.towards(position, zone.towards) if zone.towards else Vec.from_angle(zone.angle or 0)
        for zone in zones
        if zone.towards != position  # from the very centre, no way is towards it
    ]


def in_relative_zone(body: Mover, level: Level) -> bool:
    """Whether a body is being pulled towards a point."""
    return body.latched is None and any(zone.towards for zone in zones_at(body.position, level))


def feel_gravity(body: Mover, world: World, dt: float) -> float:
    """Set a body's gravity (m/s²), and give the part of `dt` (s) for which that will do."""
    gravity = world.game.gravity * body.actor.gravity
    body.gravity, body.well = body.down * gravity, None
    if not (world.terrain.has_wells and gravity and body.latched is None):
        return dt
    zones, speed = zones_at(body.position, world.level), body.velocity.length()
    if not any(centres := {zone.towards for zone in zones}):
        return dt
    # A pull towards a point keeps turning, so go only a small part of the way round the orbit.
    size = min(math.dist(body.position, c) for c in centres if c) + speed * speed / (
        2 * abs(gravity)
    )
    dt = min(dt, travel_time(speed, abs(gravity), min(max(size / 16, 1e-5), 0.2)))
    # Using the pull at the start would make every orbit grow. The one half-way along is fair.
    middle = body.position if body.contacts else body.position + body.velocity * (dt / 2)
    pull = gravity * sum(zone.strength(middle) for zone in zones) / len(zones)
    directions = zone_directions(middle, zones, world.stages)
    body.gravity = (
        world.stages.average_direction(directions, body.down) * pull if directions else ZERO
    )
    if len(centres) == 1 and zones[0].towards:
        body.well = zones, towards(middle, zones[0].towards) * pull
    return dt


def balance_energy(body: Mover, start: Vec, moved: Vec, gravity: float) -> None:
    """Give a body the speed that gravity's true work would have: ½v² changes by g·Δh.

    `move` took it from `start` to `moved` under one constant pull. The real pull may have turned
    on the way, and the body may since have been put back on a curved surface.
    """
    owed = body.gravity.dot(body.position - moved)
    if body.well:
        zones, pull = body.well
        before, after = (math.dist(at, zones[0].towards or at) for at in (start, body.position))
        fallen = sum(zone.height(before) - zone.height(after) for zone in zones) / len(zones)
        owed = gravity * fallen - pull.dot(moved - start)
    if (speed := body.velocity.length()) > CREEP:
        body.velocity *= math.sqrt(max(speed * speed + 2 * owed, 0.0)) / speed
