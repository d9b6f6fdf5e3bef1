"""Advancing bodies through time. This is the heart of the engine: start with `substep`."""

from itertools import filterfalse

from ..physics.collisions import CREEP, touching
from ..physics.motion import time_to_cap
from ..physics.vector import ZERO, Vec, quarter_turn
from . import meetings, steering, surfaces
from .cells import cell_of
from .gravity import balance_energy, feel_gravity, orient
from .lookahead import clear_time, time_to_next_look
from .meetings import Meeting, Pair
from .mistakes import blame_for_sticking
from .world import Mover, World

LOST_DISTANCE = 10.0  # m outside the map
MOST_STALLS = 200  # substeps in a row that take no time


def advance(bodies: list[Mover], pairs: list[Pair], world: World, seconds: float) -> None:
    """Move a body on by `seconds`, or several together if some `pairs` of them might meet."""
    end, stalls = world.time + seconds, 0
    while seconds > 0 and bodies and world.state.status == "playing":
        dt = substep(bodies, pairs, world, seconds)
        stalls = stalls + 1 if dt < 1e-6 else 0 if dt > 1e-4 else stalls
        if stalls > MOST_STALLS:
            dt = seconds
            give_up(bodies, world)
        seconds -= dt
        world.time = end - seconds
        for body in bodies:
            arrive(body, world, dt)
        if seconds:
            bodies = [body for body in bodies if not body.gone]


def substep(bodies: list[Mover], pairs: list[Pair], world: World, dt: float) -> float:
    """Go on for as much of `dt` (s) as every acceleration stays constant, and give that time.

    So `move` is exact, and the game is the same at any frame rate.
    """
    # Look: what is near, what is touched, and how does gravity pull?
    if pairs:  # first, so that an enemy that is stomped pushes nobody
        meetings.touch_actors(pairs, world)
    for body in bodies:
        dt = feel_gravity(body, world, look(body, world, dt))
    solid = [(a, b) for a, b in pairs if a.actor.solid and b.actor.solid]
    met = [*filterfalse(meetings.stands_on_top, meetings.find_meetings(solid))] if solid else []

    # Respond: ride, bounce, jump and collide. These change velocities, and take no time.
    for body in bodies:
        respond(body, world)
    if met:
        met = meetings.knock_all(met, world)

    # Accelerate: gravity, the keys, friction, and the push of surfaces and other bodies.
    for body in bodies:
        if body.gone or world.state.status != "playing":
            return 0.0
        stand(body, world)
    dt = accelerate_together(bodies, met, world, dt) if pairs else accelerate(bodies[0], world, dt)
    for body in bodies:
        dt = time_to_next_look(body, world, dt)
    for first, second in pairs:
        dt = meetings.time_to_meet(first, second, dt)

    # Move. If that runs into anything, go only as far as that instead.
    move, tried = world.move, None
    while dt and dt != tried:
        tried = dt
        for body in bodies:
            body.end = move(body.position, body.velocity, body.acceleration, tried)
            dt = min(dt, clear_time(body, world, tried))
    for body in bodies if dt else ():
        finish_move(body, world, dt)
    return dt


def look(body: Mover, world: World, dt: float) -> float:
    """Find a body's solids and contacts. Give the part of `dt` (s) for which those will do."""
    position, radius, state = body.position, body.actor.radius, world.state
    body.solids, body.triggers, lasts = world.terrain.around(
        position, radius, body.down, world.time, state.changed_tiles
    )
    body.contacts = touching(position, radius, body.solids) if body.solids else ()
    if 0 < state.timer < lasts and body is world.player:
        lasts = state.timer
    return lasts if lasts < dt else dt


def respond(body: Mover, world: World) -> None:
    """Let the surfaces that a body touches act on it, and let it jump off them."""
    body.ground = None
    if body.contacts and not body.gone:
        surfaces.ride(body, world)
        surfaces.round_the_foot(body)
        body.ground = surfaces.ground_under(body, world)  # even if it is about to bounce off
        surfaces.bounce_off(body, world)
        if surfaces.touch_tiles(body, world):
            look(body, world, 0.0)  # the rule may have moved the body, or a tile
    if world.time <= body.legs.jump_until and steering.can_jump(body, world.time):
        steering.jump(body, world)
    elif body.ground and body.ground.leaving_speed(body.velocity) > CREEP:
        steering.start_coyote_time(body, world.time)
    if body.contacts and not body.gone:
        surfaces.stay_outside(body, world)


def stand(body: Mover, world: World) -> None:
    """Now that its velocity is settled: is the body on the ground, or against a wall?"""
    body.ground = surfaces.ground_under(body, world) if body.contacts else None
    body.grounded, body.load = body.ground is not None, body.gravity
    steering.remember(body)
    if body is not world.player and body.wanted and body.contacts != [body.ground]:
        ahead = quarter_turn(body.down) * body.facing
        body.blocked |= any(-each.normal.dot(ahead) > 0.77 for each in body.contacts)  # sin 50°


def accelerate(body: Mover, world: World, dt: float) -> float:
    """Add up what acts on a body, and give the part of `dt` (s) for which that lasts."""
    body.push, dt = steering.steer(body, dt)
    acceleration = body.load if body.push is ZERO else body.load + body.push
    if not body.ground and world.game.terminal_velocity is not None:
        acceleration, dt = cap_fall(body, acceleration, world, dt)
    body.acceleration = surfaces.supported(acceleration, body) if body.contacts else acceleration
    return dt


def accelerate_together(bodies: list[Mover], met: list[Meeting], world: World, dt: float) -> float:
    """The same for several bodies. One that leans on another adds to that one's load."""
    lasts = {body: accelerate(body, world, dt) for body in bodies}

    def shove(meeting: Meeting) -> None:
        meetings.shove(meeting)
        lasts.update({body: accelerate(body, world, dt) for body in meeting[:2]})

    leaning = [each for each in met if each.closing("velocity") >= -CREEP]
    meetings.settle(leaning, "acceleration", 1e-3, shove)
    for body in bodies if leaning else ():
        body.acceleration = surfaces.supported(body.acceleration, body)
    return min(lasts.values())


def cap_fall(body: Mover, acceleration: Vec, world: World, dt: float) -> tuple[Vec, float]:
    """Hold the speed along `down` to terminal velocity. Sideways speed is not touched."""
    down, cap, limit_fall = body.down, world.game.terminal_velocity, world.stages.limit_fall
    falling = body.velocity.dot(down)
    if (allowed := limit_fall(falling, cap)) != falling:
        body.velocity += down * (allowed - falling)
        surfaces.stay_outside(body, world)
    actual = surfaces.supported(acceleration, body) if body.contacts else acceleration
    if gaining := time_to_cap(allowed, actual.dot(down), dt, cap, limit_fall):
        return acceleration, gaining
    return acceleration - down * acceleration.dot(down), dt


def finish_move(body: Mover, world: World, dt: float) -> None:
    """Take up the end of a move, and mend what a straight move gets wrong near a curve."""
    start, curve = body.position, None
    for contact in body.contacts:
        if contact.bend and not curve and surfaces.stays_on(body, contact, world):
            curve = contact
    body.position, body.velocity = body.end
    if curve:
        surfaces.follow_curve(body, curve, dt)
    if (curve or body.well) and body.push == ZERO:
        balance_energy(body, start, body.end[0], world.game.gravity * body.actor.gravity)


def give_up(bodies: list[Mover], world: World) -> None:
    """No time can pass. A body that is wedged stops, and one that a slide has caught is crushed."""
    blame_for_sticking(world.stages.move)
    for body in bodies:
        body.velocity = ZERO
        if any(contact.solid.velocity != ZERO for contact in body.contacts):
            world.lose(body)


def arrive(body: Mover, world: World, dt: float) -> None:
    """After a move of `dt` (s): timers, the rule of a new cell, and which way is down now."""
    state, level, cell = world.state, world.level, cell_of(body.position)
    if body.ground:
        steering.start_coyote_time(body, world.time)
    if body is world.player and state.status == "playing":
        if state.timer > 0:
            down, timer = world.stages.count_down(state.level_down, state.earlier, state.timer, dt)
            world.state = state._replace(level_down=down, timer=timer)
        if cell != world.cell:
            world.cell = cell
            if (tile := level._tile_now(cell, state.changed_tiles)).enter:
                world.obey(repr(tile.name), tile.enter, tile, world.game)
    orient(body, world)
    if not level.contains(cell):  # Far outside is lost, unless gravity is bringing the body back.
        away = Vec(*level.bounds.offset(*body.position))
        pull = world.game.gravity * body.actor.gravity
        if away.length() > LOST_DISTANCE and away.dot(body.down) * pull >= 0:
            world.lose(body)
