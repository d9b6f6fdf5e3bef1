"""How a body responds to the surfaces that it touches: standing, bouncing, sliding, following."""

import math

from ..physics.collisions import CREEP, SKIN, STILL, Contact, keep_out, overlapping, rebound
from ..physics.shapes import Circle, Polygon
from ..physics.vector import ZERO, Vec, quarter_turn
from .gravity import in_relative_zone
from .mistakes import run_rule
from .state import Player
from .steering import AIR_GRIP, NEARLY
from .terrain.nearby import is_squeezed, nearest_surface
from .world import Mover, World

GROUND = math.cos(math.radians(50))  # anything steeper is a wall
THUD = 2.5  # m/s: a gentler landing or bounce is no event


def is_ground(normal: Vec, down: Vec) -> bool:
    return -normal.dot(down) >= GROUND - 1e-12


def stays_on(body: Mover, contact: Contact, world: World) -> bool:
    """Whether a body is not leaving a surface, nor about to be thrown off a curved one."""
    if contact.leaving_speed(body.velocity) > CREEP:
        return False
    if not contact.bend or contact.swing(body.velocity) <= -body.gravity.dot(contact.normal):
        return True
    # A game's cheat: keeping to a corner at 7 m/s would need v²/r = 122 m/s² of gravity.
    if body.grounded and is_ground(contact.normal, body.down):
        return in_relative_zone(body, world.level) or is_crest(body, contact)
    return False


def is_crest(body: Mover, contact: Contact) -> bool:
    """Whether a runner is at the top of a slope, with more ground straight after it."""
    has_slope = any(isinstance(solid.shape, Polygon) for solid in body.solids)
    if not (body.legs.steered and has_slope) or isinstance(contact.solid.shape, Circle):
        return False
    corner, right = body.position - contact.normal * body.actor.radius, quarter_turn(body.down)
    beyond = corner + right * math.copysign(0.05, body.velocity.dot(right)) + body.down * 0.06
    return bool(overlapping(beyond, SKIN, body.solids))


def ground_under(body: Mover, world: World) -> Contact | None:
    """The surface that a body stands on. In a dip: the one that it makes for, or the flatter."""
    ground = None
    for contact in body.contacts:
        if is_ground(contact.normal, body.down) and stays_on(body, contact, world):
            if ground:
                way = quarter_turn(body.down) * body.wanted if body.wanted else body.down
                contact = min(ground, contact, key=lambda each: each.normal.dot(way))
            ground = contact
    return ground


def ride(body: Mover, world: World) -> None:
    """When the slide underfoot turns round, its rider turns with it."""
    old = body.legs.floor_velocity
    if body.grounded and old != ZERO:
        for _, normal, solid, _ in body.contacts:
            if solid.velocity == -old and is_ground(normal, body.down):
                body.velocity = world.stages.carry(body.velocity, old, solid.velocity)
                body.legs = body.legs._replace(floor_velocity=solid.velocity)
                return


def along(velocity: Vec, normal: Vec) -> Vec:
    """The same speed, turned to lie along a surface."""
    return (velocity - normal * velocity.dot(normal)).unit() * velocity.length()


def round_the_foot(body: Mover) -> None:
    """Slide onto a slope, or off it, with no bump: as if the corner were curved."""
    if len(body.contacts) == 2 and body.velocity.length() > NEARLY:
        old, new = sorted(body.contacts, key=lambda c: -c.leaving_speed(body.velocity))
        is_slope = any(isinstance(each.solid.shape, Polygon) for each in (old, new))
        is_still = old.solid.velocity == new.solid.velocity == ZERO
        is_sliding = abs(old.leaving_speed(body.velocity)) <= CREEP
        if is_slope and is_still and is_sliding and old.normal.dot(new.normal) >= GROUND:
            body.velocity = along(body.velocity, new.normal)


def bounce_off(body: Mover, world: World) -> None:
    """Bounce off each surface that the body is hitting."""
    for contact in body.contacts:
        if (speed := -contact.leaving_speed(body.velocity)) <= STILL:
            continue
        tile, normal, leaving = contact.solid.material, contact.normal, 0.0
        restitution = world.game.restitution if tile.restitution is None else tile.restitution
        if restitution > 0:
            steering = quarter_turn(body.down) * (AIR_GRIP * body.facing * bool(body.wanted))
            pull = -(body.gravity + steering).dot(normal)
            if not is_squeezed(body.position, body.actor.radius, normal, body.solids):
                leaving = rebound(speed, restitution, pull, world.stages.bounce)
            body.velocity += normal * (speed + leaving)
        is_landing = is_ground(normal, body.down) and not (body.grounded or tile.touch)
        if speed > THUD and (leaving or is_landing):
            world.announce("bounce" if leaving else "land", body)


def touch_tiles(body: Mover, world: World) -> bool:
    """Run the rule of each tile that is touched, and say whether there was one."""
    has_run = False
    for _, normal, (_, tile, _), _ in body.contacts:
        if tile.touch and body is world.player:
            world.obey(repr(tile.name), tile.touch, tile, world.game, normal)
            has_run = True
        elif tile.touch:  # An actor stands in for the player, and keeps only its new velocity.
            player = Player(body.position, body.velocity)
            state = world.state._replace(player=player, down=body.down, legs=body.legs)
            state = run_rule(repr(tile.name), tile.touch, state, tile, world.game, normal)
            body.velocity, body.legs = state.player.velocity, state.legs
    return has_run


def stay_outside(body: Mover, world: World) -> None:
    """Remove the velocity that goes into a surface. If none can get away, the body is crushed."""
    pressed, limits = body.velocity, []
    for contact in body.contacts:
        gap, normal, solid, _ = contact
        limits.append((normal, solid.velocity.dot(normal)))
        # Left creeping away, a ball would rattle in a corner for ever. This presses it back in.
        if STILL < contact.leaving_speed(body.velocity) <= CREEP:
            pressed -= normal * (2 * CREEP)
        if gap < -2 * SKIN:  # a teleport or a rule has put it inside a solid
            return world.lose(body)
        if gap < -SKIN / 10:  # rounding, on a long ride
            body.position -= normal * gap
    allowed = keep_out(pressed, limits)
    if allowed is None:
        return world.lose(body)
    body.velocity = allowed


def supported(acceleration: Vec, body: Mover) -> Vec:
    """The acceleration (m/s²) without the part that the surfaces being leaned on cancel."""
    limits = []
    for contact in body.contacts:
        is_leaning = contact is body.ground or (
            contact.leaving_speed(body.velocity) <= CREEP
            and 0.9 * contact.swing(body.velocity) <= max(0, -acceleration.dot(contact.normal))
        )
        if is_leaning:
            limits.append((contact.normal, 0.0))
    return keep_out(acceleration, limits) or ZERO


def follow_curve(body: Mover, curve: Contact, dt: float) -> None:
    """Put a body back on a surface that has curved away during a straight move of `dt` (s)."""
    drift, radius = curve.solid.velocity, body.actor.radius
    here = body.position - drift * dt
    solids = [curve.solid, *(solid for solid in body.solids if solid.velocity == drift)]
    gap, normal = nearest_surface(here, radius, solids)
    place = body.position - normal * gap
    if 0 < gap < radius / 4 and not overlapping(place, radius - SKIN, body.solids, dt):
        body.position, body.velocity = place, along(body.velocity - drift, normal) + drift
