"""Bodies that touch each other and the ground, solved together by physics/pushes.py.

Each function turns the links into limits on one kind of vector, settles them, and reads it back.
A link that has room left may use it up within the substep, but no more.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...physics.collisions import Contact, is_ground
from ...physics.pushes import FIXED, Limit, Part, jammed, keep_out, settle
from ...physics.vector import ZERO, Vec, quarter_turn
from .. import steering
from ..surfaces import stand_if_held
from ..tile import SOLID
from ..world import Mover
from .links import LEANING, Link, Pushes, linked

PARTING_SPEED = 2.0  # m/s at which bodies that are inside each other ease apart
LONGEST_NUDGE = 0.1  # m
SLANT = 5  # degrees
LEAVING = 1.0  # m/s: feet that part from a body faster than this have left it
EFFORT = 150  # rounds of `settle` times the number of limits: a small crowd can afford more rounds

Parts = dict[Mover, Part]


def parts_of(bodies: Iterable[Mover], vector: Callable[[Mover], Vec]) -> Parts:
    return {body: Part(*vector(body), give=1 / body.actor.mass) for body in bodies}


def rounds_for(links: Sequence[Link]) -> int:
    return min(max(EFFORT // (len(links) + 1), 3), 12)


def limit_for(link: Link, parts: Parts, least: float, way: Vec | None = None) -> Limit:
    other = parts[link.other] if isinstance(link.other, Mover) else FIXED
    return Limit(parts[link.body], other, way or link.normal, least)


def results(parts: Parts, limits: Sequence[Limit]) -> dict[Mover, Vec]:
    """Each body's vector. However much a big heap has left undone, none goes into a solid."""
    solids: dict[Part, list[tuple[Vec, float]]] = {part: [] for part in parts.values()}
    for limit in limits:
        if limit.second is FIXED:
            solids[limit.first].append((limit.way, limit.least))
    return {body: keep_out(Vec(part.x, part.y), solids[part]) for body, part in parts.items()}


# Velocities


def speed_limits(links: Sequence[Link], parts: Parts, dt: float) -> list[Limit]:
    limits = []
    for link in links:
        drift = link.other.solid.velocity if isinstance(link.other, Contact) else ZERO
        limits.append(limit_for(link, parts, drift.dot(link.normal) - link.room / dt))
    return limits


def share_blows(bodies: Sequence[Mover], links: Sequence[Link], dt: float) -> None:
    """Take away all the velocity with which bodies go into each other, and keep their momentum."""
    parts = parts_of(bodies, lambda body: body.velocity)
    limits = speed_limits(links, parts, dt)
    if any(limit.shortfall() > 1e-6 for limit in limits):
        settle(limits, tolerance=1e-6, rounds=rounds_for(links))
        for body, velocity in results(parts, limits).items():
            body.velocity = velocity


def bounce_together(bodies: Sequence[Mover], links: Sequence[Link], restitution: float) -> None:
    """One collision of several bodies. Like `collide`: find how they would move if they stuck
    together, and let each bounce off that. At a restitution of 1, that keeps all the energy.
    """
    parts = parts_of(bodies, lambda body: body.velocity)
    limits = speed_limits(links, parts, dt=math.inf)  # as if they were all touching
    if settle(limits, tolerance=1e-6, rounds=rounds_for(links)):
        for body, stuck in results(parts, limits).items():
            body.velocity = stuck + (stuck - body.velocity) * restitution


def crushed(bodies: Sequence[Mover], links: Sequence[Link], dt: float) -> Mover | None:
    """The body that gives way, if a moving solid has shut some in: the lightest of those."""
    solids = [link.other.solid for link in links if isinstance(link.other, Contact)]
    slide_speed = max((solid.velocity.length() for solid in solids), default=0.0)
    if slide_speed == 0:
        return None
    at_rest = {body: Part(0.0, 0.0, give=1.0) for body in bodies}
    limits = speed_limits(links, at_rest, dt)
    jams = jammed(limits, slide_speed * len(bodies), rounds_for(links))
    caught = linked([link for link, limit in zip(links, limits, strict=True) if limit in jams])
    return min(caught, key=lambda body: (body.actor.mass, -body.number), default=None)


# Forces


def footholds(body: Mover, links: Sequence[Link], last: Pushes) -> list[Link]:
    """Those of a body's links at which it has friction.

    Only feet can grip another body, and only one that they were resting on in the `last` substep.
    """
    if surface := steering.surface_rubbed(body):
        return [link for link in links if link.other is surface]
    if not steering.has_feet(body):
        return []
    others = [link for link in links if isinstance(link.other, Mover) and is_under(link, body)]
    return [link for link in others if link.name in last and link.closing_speed() > -LEAVING]


def way_out(link: Link, body: Mover) -> Vec:
    return link.normal if body is link.body else -link.normal


def is_under(link: Link, body: Mover) -> bool:
    return link.room < LEANING and is_ground(way_out(link, body), body.down)


def friction_limit(body: Mover, link: Link, pressing: Limit, share: float, dt: float) -> Limit:
    """Friction tries to give a body the speed that it wants along a link, by the end of `dt`."""
    left = quarter_turn(link.normal)  # of whichever of the two is on top, as seen by the other
    speed = link.body.velocity.dot(left) - link.other_velocity().dot(left)
    wanted = -body.wanted if is_under(link, body) else 0.0
    limit = Limit(pressing.first, pressing.second, left, (wanted - speed) / dt)
    tile = link.other.solid.material if isinstance(link.other, Contact) else SOLID
    friction = steering.friction_on(tile, body)
    if friction is None:
        limit.highest = tile.grip * body.actor.mass * share
        limit.lowest = -limit.highest
    else:
        limit.friction = friction, pressing
    return limit


def share_forces(
    links: Sequence[Link], feet: Mapping[Mover, Sequence[Link]], last: Pushes, dt: float
) -> Pushes:
    """Add the normal forces, friction and pushes on the bodies in `feet`, and give those (N).

    The search starts from the `last` ones, so a heap at rest has nothing left to work out.
    """
    parts = parts_of(feet, lambda body: body.acceleration)
    limits: dict[tuple[Link, Mover | None], Limit] = {}  # with the body whose friction it is
    for link in links:
        least = link.least_acceleration(dt)
        if link.anchor is None:  # Only a rope must pull a body round: a surface curves away.
            least = min(least, 0.0)
        limits[link, None] = pressing = limit_for(link, parts, least)
        for body in (link.body, link.other):
            if isinstance(body, Mover) and link in feet[body]:
                limits[link, body] = friction_limit(body, link, pressing, 1 / len(feet[body]), dt)

    names = [(link.name, body.number) if body else link.name for link, body in limits]
    for name, limit in zip(names, limits.values(), strict=True):
        if name in last:
            limit.set_push(last[name])
    is_settled = settle(list(limits.values()), tolerance=1e-5, rounds=rounds_for(links))

    for (link, rubbing), limit in limits.items():
        if limit.push:
            feel_push(link, limit.way * limit.push, rubbing)
    if not is_settled:
        hold_back(parts)
    links = [link for link in links if link.anchor is None]  # hanging is not standing
    normals = [limits[link, None] for link in links]
    for body, acceleration in results(parts, normals).items():
        body.feel("normal", acceleration - Vec(parts[body].x, parts[body].y))
    for link, limit in zip(links, normals, strict=True):
        if limit.push:
            note_support(link)
    return {name: each.push for name, each in zip(names, limits.values(), strict=True) if each.push}


def hold_back(parts: Parts) -> None:
    """A load that has not been passed on yet would shoot a light body out. It stays in the heap."""
    for body, part in parts.items():
        most, size = max(2 * body.load().length(), SOLID.grip), math.hypot(part.x, part.y)
        if size > most:
            excess = Vec(part.x, part.y) * (1 - most / size)
            body.feel("push", -excess)
            part.x, part.y = part.x - excess.x, part.y - excess.y


def feel_push(link: Link, force: Vec, rubbing: Mover | None) -> None:
    """Give a link's body a force (N), and the other body its equal and opposite."""
    body, other = link.body, link.other
    name = "tension" if link.anchor else "push" if isinstance(other, Mover) else "normal"
    body.feel("friction" if body is rubbing else name, force / body.actor.mass)
    if isinstance(other, Mover):
        other.feel("friction" if other is rubbing else name, force / -other.actor.mass)


def note_support(link: Link) -> None:
    """A link that pushes may be what holds either of its bodies up."""
    sides = [(link.body, link.other_velocity())]
    if isinstance(link.other, Mover):
        sides.append((link.other, link.body.velocity))
    for body, floor_velocity in sides:
        if body.grounded:
            continue
        if is_under(link, body):
            steering.stand_on(body, floor_velocity)
        else:
            stand_if_held(body, floor_velocity)


# Positions


def ease_apart(bodies: Sequence[Mover], links: Sequence[Link], dt: float) -> None:
    """Move bodies a little way out of each other. No velocity changes, so none is flung out."""
    step = PARTING_SPEED * dt
    nudges = parting_nudges(bodies, links, step)
    if all(nudge.length() < step / 100 for nudge in nudges.values()):
        # They are wedged in a dead straight line. A slight slant lets one ride over the other.
        for link in links:
            if isinstance(link.other, Mover) and link.gap < -0.01:
                link.normal = link.normal.rotated(SLANT)
        nudges = parting_nudges(bodies, links, step)
    longest = max([LONGEST_NUDGE, *(nudge.length() for nudge in nudges.values())])
    for body, nudge in nudges.items():
        body.position += nudge * (LONGEST_NUDGE / longest)


def parting_nudges(bodies: Sequence[Mover], links: Sequence[Link], step: float) -> dict[Mover, Vec]:
    """The least moves (m) that make every overlap `step` (m) smaller, if there is room."""
    # No force does this, so it is the smaller body that moves more, and not the lighter.
    parts = {body: Part(0.0, 0.0, give=body.actor.radius**-2) for body in bodies}
    limits = [limit_for(link, parts, min(-link.gap, step)) for link in links]
    strongest = step * len(bodies) * sum(1 / part.give for part in parts.values())
    for limit in limits:
        if limit.least > 0:
            limit.highest = strongest  # there may be no room to part at all
    settle(limits, tolerance=1e-5, rounds=rounds_for(links) // 3)
    return results(parts, limits)
