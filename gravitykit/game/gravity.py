"""Which way is down (flip-assists first, then zones, then the level), and how hard it pulls."""

import math

from ..physics.collisions import travel_time
from ..physics.vector import ZERO, Vec
from ..physics.zones import Zone, towards
from .stages import Stages
from .terrain.grid import Grid
from .world import Mover, World


def find_down(
    position: Vec, last: Vec, latched: float | None, level_down: Vec, level: Grid, stages: Stages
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


def zones_at(position: Vec, level: Grid) -> list[Zone]:
    return [zone for zone in level.zones if zone.shape.contains(position)]


def zone_directions(position: Vec, zones: list[Zone], stages: Stages) -> list[Vec]:
    """The unit vector that each zone pulls along at `position`."""
    return [
        stages.towards(position, zone.towards) if zone.towards else Vec.from_angle(zone.angle or 0)
        for zone in zones
        if zone.towards != position  # from the very centre, no way is towards it
    ]


def in_relative_zone(body: Mover, level: Grid) -> bool:
    """Whether a body is being pulled towards a point."""
    return body.latched is None and any(zone.towards for zone in zones_at(body.position, level))


def strength(body: Mover, world: World) -> float:
    """Full gravity (m/s²) for a body: the game's, times its actor's own multiple."""
    return world.game.gravity * body.actor.gravity


def feel_gravity(body: Mover, world: World, dt: float) -> float:
    """Set a body's gravity (m/s²), and give the part of `dt` (s) for which that will do."""
    gravity = strength(body, world)
    body.gravity = body.down * gravity
    body.well, body.central_pull = (), None
    if world.terrain.has_wells and gravity and in_relative_zone(body, world.level):
        return feel_well(body, world, gravity, dt)
    return dt


def feel_well(body: Mover, world: World, gravity: float, dt: float) -> float:
    """The same, where the pull is towards a point. It keeps turning, so it lasts less long."""
    zones, speed = zones_at(body.position, world.level), body.velocity.length()
    centres = {zone.towards for zone in zones}

    # Go only a small part of the way round the orbit.
    distance = min(math.dist(body.position, centre) for centre in centres if centre)
    orbit_size = distance + speed * speed / (2 * abs(gravity))
    dt = min(dt, travel_time(speed, abs(gravity), min(max(orbit_size / 16, 1e-5), 0.2)))

    # Using the pull at the start would make every orbit grow. The one half-way along is fair.
    middle = body.position if body.contacts else body.position + body.velocity * (dt / 2)
    pull = gravity * sum(zone.strength(middle) for zone in zones) / len(zones)
    directions = zone_directions(middle, zones, world.stages)
    way = world.stages.average_direction(directions, body.down) if directions else ZERO
    body.gravity = way * pull
    body.well = zones
    if len(centres) == 1 and zones[0].towards:
        body.central_pull = towards(middle, zones[0].towards) * pull
    return dt
