"""Moving one body through time. This is the heart of the engine: start with `substep`.

`move` is exact only while the acceleration is constant. So a step is cut into substeps, and each
ends when something changes: the body lands, reaches its running speed, or comes to an edge.
That is why the game matches the textbook at any frame rate.
"""

from ..physics.collisions import CREEP
from ..physics.motion import time_to_cap
from ..physics.vector import ZERO, Vec
from . import curves, steering, surfaces
from .cells import cell_of
from .gravity import feel_gravity, orient, strength
from .lookahead import time_to_next_look, travel
from .mistakes import TOP_SPEED, blame_for_runaway, blame_for_sticking
from .state import TICK
from .surfaces import look
from .world import Mover, World

LOST_DISTANCE = 10.0  # m outside the map
STALL = 1e-5  # s: a shorter substep gets nowhere
MOST_STALLS = 20  # in a row


def advance(body: Mover, world: World, seconds: float) -> None:
    """Move a body on by `seconds`, in as many substeps as that takes."""
    end, stalls = world.time + seconds, 0
    while seconds > 0 and world.is_playing(body):
        dt = substep(body, world, seconds)
        stalls = stalls + 1 if dt < STALL else 0
        if stalls > MOST_STALLS:  # It is wedged. Time must pass all the same, so it waits there.
            blame_for_sticking(world.stages.move)
            body.velocity, dt, stalls = ZERO, min(seconds, TICK), 0
        seconds -= dt
        world.time = end - seconds
        arrive(body, world, dt)


def substep(body: Mover, world: World, dt: float) -> float:
    """Move a body for as much of `dt` (s) as its acceleration stays constant. Give that time."""
    # 1. Look. What is it touching, and how does gravity pull here?
    dt = look(body, world, dt)
    dt = feel_gravity(body, world, dt)

    # 2. Respond. A landing, a bounce or a jump changes the velocity, and takes no time.
    respond(body, world)
    stand(body, world)
    if not world.is_playing(body):
        return 0.0

    # 3. Accelerate. Add up the forces, and see how long they will stay the same.
    dt = accelerate(body, world, dt)
    dt = time_to_next_look(body, world, dt)

    # 4. Move. If that would run into something, go only as far as the moment of contact.
    position, velocity, dt = travel(body, world, dt)
    finish_move(body, world, position, velocity, dt)
    return dt


def respond(body: Mover, world: World) -> None:
    """Let the surfaces that a body touches act on its velocity, and let it jump off them."""
    body.ground = None
    if body.contacts:
        surfaces.ride(body, world)
        curves.follow_bend(body)
        body.ground = surfaces.ground_under(body, world)  # even if it is about to bounce off
        surfaces.bounce_off(body, body.contacts, world)
        surfaces.touch_tiles(body, world)

    if steering.is_jumping(body, world.time):
        steering.jump(body, world)
    elif body.ground and body.ground.leaving_speed(body.velocity) > CREEP:  # it has bounced
        steering.start_coyote_time(body, world.time)

    if body.contacts:
        surfaces.stay_outside(body, world)


def stand(body: Mover, world: World) -> None:
    """Now that its velocity is settled: is the body on the ground, or against a wall?"""
    body.ground = surfaces.ground_under(body, world)
    body.grounded = False
    if body.ground:
        steering.stand_on(body, body.ground.solid.velocity)
    steering.note_who_steers(body)
    if body is not world.player:
        for contact in body.contacts:
            steering.note_obstacle(body, contact.normal)

    if body.velocity.length() > TOP_SPEED:
        blame_for_runaway(world.stages, body.applied)
        world.lose(body)


def accelerate(body: Mover, world: World, dt: float) -> float:
    """Add up the forces on a body. Give the part of `dt` (s) for which they stay the same."""
    load(body)
    if not body.ground:
        dt = steering.steer_in_air(body, dt)
    if surface := steering.surface_rubbed(body):
        dt = steering.rub(body, surface, dt)
    if not body.ground:
        dt = cap_fall(body, world, dt)
    if body.contacts:  # last, because a surface pushes back only as hard as it must
        body.feel("normal", surfaces.support(body))
        surfaces.stand_if_held(body, body.contacts[0].solid.velocity)
    return dt


def load(body: Mover) -> None:
    """Start afresh, with the forces that need no contact. Friction and support answer these.

    A body in a crowd starts here too.
    """
    body.forces = {"weight": body.gravity}
    body.acceleration = body.gravity
    for name, force in body.applied.items():
        body.feel(name, force)


def cap_fall(body: Mover, world: World, dt: float) -> float:
    """Hold the speed along `down` to terminal velocity. Give the part of `dt` (s) before that."""
    down, cap, limit_fall = body.down, world.game.terminal_velocity, world.stages.limit_fall
    if cap is None or strength(body, world) == 0:  # what has no weight is not falling
        return dt
    falling = body.velocity.dot(down)
    allowed = limit_fall(falling, cap)
    if allowed != falling:
        body.velocity += down * (allowed - falling)
        surfaces.stay_outside(body, world)

    gaining = body.acceleration.dot(down)
    if body.contacts:
        gaining += surfaces.support(body).dot(down)
    seconds_to_cap = time_to_cap(allowed, gaining, dt, cap, limit_fall)
    if seconds_to_cap > 0:  # it is not there yet
        return seconds_to_cap
    body.feel("cap", down * -body.acceleration.dot(down))  # like air, it balances the weight
    return dt


def finish_move(body: Mover, world: World, position: Vec, velocity: Vec, dt: float) -> None:
    """Take up the end of a move of `dt` (s).

    If the ground curves, or gravity turns, `move` was only close. curves.py then corrects it.
    """
    start = body.position
    body.curve = curves.curve_followed(body, world) if body.contacts else None
    turning = curves.turning(body, body.curve) if body.curve else ZERO
    body.position, body.velocity = position, velocity
    if body.curve:
        body.feel("normal", turning)
        curves.follow_curve(body, body.curve, world, dt)
    if body.curve or body.central_pull:
        curves.balance_energy(body, start, position, strength(body, world))
    if world.watch:
        world.watch(body, start, dt)


def arrive(body: Mover, world: World, dt: float) -> None:
    """After a substep of `dt` (s): the timers, the rule of a new cell, and which way is down."""
    if not world.is_playing(body):
        return
    if body.grounded:
        steering.start_coyote_time(body, world.time)
    steering.cut_jump(body)
    if body is world.player:
        run_timer(world, dt)
        enter_cell(world)
    orient(body, world)
    if has_left_the_level(body, world):
        world.lose(body)


def run_timer(world: World, dt: float) -> None:
    state = world.state
    if state.timer > 0:
        down, timer = world.stages.count_down(state.level_down, state.earlier, state.timer, dt)
        world.state = state._replace(level_down=down, timer=timer)


def enter_cell(world: World) -> None:
    """If the player's centre has come into another cell, run its tile's `enter` rule."""
    cell = cell_of(world.player.position)
    if cell != world.cell:
        world.cell = cell
        tile = world.level._tile_now(cell, world.state.changed_tiles)
        if tile.enter:
            world.obey(repr(tile.name), tile.enter, tile, world.game)


def has_left_the_level(body: Mover, world: World) -> bool:
    """Whether a body is far outside the map, and neither gravity nor a rope will bring it back."""
    if world.level.bounds.contains(body.position):
        return False
    away = Vec(*world.level.bounds.offset(*body.position))
    is_tied = any(rope.body == body.number for rope in world.state.ropes)
    is_coming_back = is_tied or away.dot(body.down) * strength(body, world) < 0
    return away.length() > LOST_DISTANCE and not is_coming_back
