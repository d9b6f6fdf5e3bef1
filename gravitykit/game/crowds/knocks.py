"""The moment when two bodies meet: finding it, the `touch` rule, and the collision itself."""

from collections.abc import Sequence

from ...physics.collisions import CREEP, LOWEST_REBOUND, bisect, is_ground, travel_time
from ...physics.motion import move
from ...physics.vector import ZERO, Vec
from ..mistakes import TOP_SPEED
from ..steering import air_steering
from ..surfaces import THUD, bounce_off
from ..world import Mover, World
from .links import Link, linked
from .neighbours import gap_between
from .sharing import bounce_together

MOST_KNOCKS = 40  # in one substep


def time_to_meet(first: Mover, second: Mover, dt: float) -> float:
    """How much of `dt` (s) passes before two bodies that are apart hit each other."""
    velocity = first.velocity - second.velocity
    acceleration = first.acceleration - second.acceleration
    speed, gaining = velocity.length(), acceleration.length()
    gap, touching = gap_between(first, second), first.actor.radius + second.actor.radius
    if travel_time(speed, gaining, gap) >= dt:
        return dt
    dt = min(dt, travel_time(speed, gaining, gap + touching / 4))  # too short to pass through
    apart = first.position - second.position

    def has_hit(moment: float) -> bool:
        place, _ = move(apart, velocity, acceleration, moment)
        return place.length() < touching

    return bisect(has_hit, dt)[1] if has_hit(dt) else dt


def knock_all(links: Sequence[Link], world: World, early: float) -> None:
    """Collide the pairs that are closing, and any bouncy pair that would within `early` (s)."""
    early = early if world.game.restitution > 0 else 0.0
    before = {body: body.velocity for body in linked(links)}
    bounces, is_over = knock_in_turn(links, world, early)
    if is_over:
        return

    # A light body between heavy ones would rattle for thousands of knocks. Make them all one.
    for body, velocity in before.items():
        body.velocity = velocity
    involved = [link for link in links if link.room == 0 or link in bounces]
    bounce_together(linked(involved), involved, min(world.game.restitution, 1))
    knock_in_turn(links, world, early)  # the light one gives back the speed that it has picked up


def knock_in_turn(links: Sequence[Link], world: World, early: float) -> tuple[list[Link], bool]:
    """Collide pairs one at a time and hardest first, as in Newton's cradle.

    Give the links that bounced, and whether that was the end of it.
    """

    def is_hitting(link: Link) -> bool:
        return link.meets_within(early) and CREEP < link.closing_speed() < TOP_SPEED

    meetings = {link: link.other for link in links if isinstance(link.other, Mover)}
    bounces: list[Link] = []
    to_try = list(meetings)
    while to_try and len(bounces) < MOST_KNOCKS:
        bounced = set()
        for link in sorted(filter(is_hitting, to_try), key=Link.closing_speed, reverse=True):
            if is_hitting(link) and knock(link.body, meetings[link], link.normal, world):
                bounces.append(link)
                bounced |= {link.body, meetings[link]}
        to_try = [link for link, other in meetings.items() if {link.body, other} & bounced]
    return bounces, not any(map(is_hitting, to_try))


def knock(first: Mover, second: Mover, normal: Vec, world: World) -> bool:
    """Two bodies collide along `normal`, which points at the first. Say whether they bounce."""
    a, b = first.velocity.dot(normal), second.velocity.dot(normal)
    speed, restitution = b - a, world.game.restitution
    if restitution:
        pull = pressing(first, second, -normal) + pressing(second, first, normal)
        if (restitution * speed) ** 2 < 2 * pull * LOWEST_REBOUND:
            restitution = 0.0  # they are pressed together, and would only rattle
    new_a, new_b = world.stages.collide(first.actor.mass, a, second.actor.mass, b, restitution)
    first.velocity += normal * (new_a - a)
    second.velocity += normal * (new_b - b)

    for body, way_out in ((first, normal), (second, -normal)):
        if speed > THUD:
            world.announce("land" if is_ground(way_out, body.down) else "bump", body)
        if restitution:  # it may have been knocked into a wall
            walls = [contact for contact in body.contacts if contact.solid.velocity == ZERO]
            bounce_off(body, walls, world)
    return restitution > 0


def pressing(body: Mover, other: Mover, way: Vec) -> float:
    """How hard (m/s²) a body keeps coming at another, which is that `way` from it."""
    falling = body.load() if other.grounded else ZERO
    return max(0.0, (falling + air_steering(body)).dot(way))
