"""The moment when two bodies meet: finding it, the `touch` rule, and the collision itself."""

from collections.abc import Sequence

from ...physics.collisions import CREEP, LOWEST_REBOUND, bisect, is_ground, travel_time
from ...physics.motion import move
from ...physics.vector import ZERO, Vec
from ..mistakes import TOP_SPEED
from ..steering import air_steering
from ..surfaces import THUD, bounce_off
from ..world import Mover, World
from .links import Link
from .neighbours import gap_between

MOST_KNOCKS = 150  # tried in one substep. Whatever is still closing after those just sticks.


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
    """Collide the pairs that are closing, one at a time and hardest first, as in Newton's cradle.

    A bouncy pair that would meet within `early` seconds bounces now.
    """
    is_bouncy = world.game.restitution > 0
    passes = max(MOST_KNOCKS // len(links), 1) if is_bouncy else 1
    early = early if is_bouncy else 0.0

    def is_hitting(link: Link) -> bool:
        return link.meets_within(early) and CREEP < link.closing_speed() < TOP_SPEED

    for _ in range(passes):
        hits = [link for link in links if is_hitting(link)]
        if not hits:
            return
        for link in sorted(hits, key=Link.closing_speed, reverse=True):
            if isinstance(link.other, Mover) and is_hitting(link):  # unless a knock has ended that
                knock(link.body, link.other, link.normal, world)


def knock(first: Mover, second: Mover, normal: Vec, world: World) -> None:
    """Two bodies collide along `normal`, which points at the first."""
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


def pressing(body: Mover, other: Mover, way: Vec) -> float:
    """How hard (m/s²) a body keeps coming at another, which is that `way` from it."""
    falling = body.gravity if other.grounded else ZERO
    return max(0.0, (falling + air_steering(body)).dot(way))
