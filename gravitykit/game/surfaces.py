"""A body and the solids that it touches: finding them, standing, bouncing and being held up."""

from collections.abc import Sequence

from ..physics.collisions import (
    CREEP,
    LOWEST_REBOUND,
    SKIN,
    STILL,
    Contact,
    is_ground,
    overlapping,
    rebound,
    touching,
)
from ..physics.pushes import is_shut_in, keep_out
from ..physics.vector import ZERO, Vec, quarter_turn
from .curves import stays_on
from .mistakes import run_rule
from .state import Player
from .steering import NEARLY, air_steering, stand_on
from .tile import Tile
from .world import Mover, World

THUD = 2.5  # m/s: a gentler landing or bounce is no event


def look(body: Mover, world: World, dt: float) -> float:
    """Find what a body touches. Give the part of `dt` (s) until a slide turns or a timer ends."""
    dt = min(dt, find_contacts(body, world))
    for contact in body.contacts:
        if contact.gap < -SKIN / 10:
            lift_out(body, world)
            break
    if body is world.player and world.state.timer > 0:
        dt = min(dt, world.state.timer)
    return dt


def find_contacts(body: Mover, world: World) -> float:
    """Note the solids near a body and touching it. Give the time (s) until they change."""
    radius, changed = body.actor.radius, world.state.changed_tiles
    body.solids, body.triggers, lasts = world.terrain.around(
        body.position, radius, body.down, world.time, changed
    )
    body.contacts = touching(body.position, radius, body.solids)
    return lasts


def lift_out(body: Mover, world: World) -> None:
    """Move a body out of the solids that it was put into. With no way out, it is lost."""
    for _ in range(8):  # leaving one may enter another
        if any(contact.gap <= -body.actor.radius for contact in body.contacts):
            break  # its centre is inside a solid, so there is no telling which way is out
        nudge = keep_out(ZERO, [(contact.normal, -contact.gap) for contact in body.contacts])
        if nudge.length() > 2 * body.actor.radius:
            break
        body.position += nudge
        find_contacts(body, world)
        if all(contact.gap > -SKIN for contact in body.contacts):
            return
    body.contacts = ()
    world.lose(body)


def ground_under(body: Mover, world: World) -> Contact | None:
    """The surface that a body stands on. Of two: the one that it runs towards, or the flatter."""
    floors = []
    for contact in body.contacts:
        if is_ground(contact.normal, body.down) and stays_on(body, contact, world):
            floors.append(contact)
    if len(floors) < 2:
        return floors[0] if floors else None
    way = quarter_turn(body.down) * body.wanted if body.wanted else body.down
    return min(floors, key=lambda floor: floor.normal.dot(way))


def ride(body: Mover, world: World) -> None:
    """When the slide underfoot turns round, its rider turns with it."""
    old = body.legs.floor_velocity
    if not body.grounded or old == ZERO:
        return
    for contact in body.contacts:
        new = contact.solid.velocity
        if new == -old and is_ground(contact.normal, body.down):
            body.velocity = world.stages.carry(body.velocity, old, new)
            stand_on(body, new)
            return


def bounce_off(body: Mover, contacts: Sequence[Contact], world: World) -> None:
    """Bounce off each bouncy surface that a body is hitting, and announce a bounce or a landing.

    A surface with no bounce changes nothing here: `stay_outside` stops the body next.
    """
    for contact in contacts:
        speed = -contact.leaving_speed(body.velocity)
        if speed <= STILL:
            continue
        tile, normal, leaving = contact.solid.material, contact.normal, 0.0
        restitution = restitution_of(tile, body, world)
        if restitution > 0:
            if not is_squeezed(body, normal):
                pull = -(body.load() + air_steering(body)).dot(normal)
                leaving = rebound(speed, restitution, pull, world.stages.bounce)
            body.velocity += normal * (speed + leaving)

        is_landing = is_ground(normal, body.down) and not body.grounded and not tile.touch
        if speed > THUD and (leaving or is_landing):
            world.announce("bounce" if leaving else "land", body)
        if speed > NEARLY and not body.actor.think:
            body.blocked = True


def restitution_of(tile: Tile, body: Mover, world: World) -> float:
    """The tile's own, or else the body's own, or else the game's."""
    if tile.restitution is not None:
        return tile.restitution
    return world.game.restitution if body.actor.restitution is None else body.actor.restitution


def is_squeezed(body: Mover, way: Vec) -> bool:
    """Whether a slide has left a body no room to rebound. Bouncing would speed up without end."""
    if all(solid.velocity == ZERO for solid in body.solids):
        return False
    rebounded = body.position + way * LOWEST_REBOUND
    return bool(overlapping(rebounded, body.actor.radius - LOWEST_REBOUND / 2, body.solids))


def touch_tiles(body: Mover, world: World) -> None:
    """Run the `touch` rule of each tile that a body touches, such as a spring's."""
    for contact in body.contacts:
        tile, normal = contact.solid.material, contact.normal
        if tile.touch and body is world.player:
            world.obey(repr(tile.name), tile.touch, tile, world.game, normal)
            look(body, world, 0.0)  # the rule may have moved the body, or a tile
        elif tile.touch:  # An actor stands in for the player, and keeps only its new velocity.
            stand_in = Player(body.position, body.velocity)
            state = world.state._replace(player=stand_in, down=body.down, legs=body.legs)
            state = run_rule(repr(tile.name), tile.touch, state, tile, world.game, normal)
            body.velocity, body.legs = state.player.velocity, state.legs


def stay_outside(body: Mover, world: World) -> None:
    """Take away the part of the velocity that goes into a surface. This is what ends a fall."""
    velocity, limits = body.velocity, []
    for contact in body.contacts:
        limits.append((contact.normal, contact.solid.velocity.dot(contact.normal)))
        # A ball that barely leaves a surface would rattle in a corner for ever. So turn that
        # creeping into a small speed towards the surface, which `keep_out` then removes exactly.
        if STILL < contact.leaving_speed(body.velocity) <= CREEP:
            velocity -= contact.normal * (2 * CREEP)
    if len(limits) > 1 and is_crushed(body, limits):
        world.lose(body)
    else:
        body.velocity = keep_out(velocity, limits)


def is_crushed(body: Mover, limits: Sequence[tuple[Vec, float]]) -> bool:
    """Whether a moving solid has shut a body in, or in a wedge too thin to slip out of."""
    slide_speed = max(contact.solid.velocity.length() for contact in body.contacts)
    return slide_speed > 0 and is_shut_in(limits, slide_speed)


def support(body: Mover) -> Vec:
    """The normal force (N/kg): just enough to cancel the acceleration into each surface."""
    limits = []
    for contact in body.contacts:
        is_touching = contact.leaving_speed(body.velocity) <= CREEP
        pressing = max(0.0, -body.acceleration.dot(contact.normal))
        # A curve drops away from a fast body, and so need not push. The 0.9 leaves a margin, or a
        # body that is only just too fast would graze it again and again.
        is_thrown_off = 0.9 * contact.swing(body.velocity) > pressing + STILL
        if contact is body.ground or (is_touching and not is_thrown_off):
            limits.append((contact.normal, 0.0))
    return keep_out(body.acceleration, limits) - body.acceleration


def stand_if_held(body: Mover, floor_velocity: Vec) -> None:
    """Whatever holds a body up counts as ground, such as two steep faces that share its weight."""
    if body.grounded:
        return
    held = sum((body.forces.get(name, ZERO) for name in ("normal", "friction", "push")), ZERO)
    weight = body.gravity.dot(body.down)
    is_at_rest = (body.velocity - floor_velocity).length() < NEARLY
    if is_at_rest and -held.dot(body.down) > 0.99 * weight > 0:
        stand_on(body, floor_velocity)
