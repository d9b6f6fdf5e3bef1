"""Bodies that meet each other: knocks, pushing, and standing on top."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..physics.collisions import CREEP, LOWEST_REBOUND, Solid, bisect, contact_with
from ..physics.motion import collide, move
from ..physics.shapes import Circle
from ..physics.vector import Vec, quarter_turn
from .surfaces import THUD, bounce_off, is_ground, stay_outside
from .tile import SOLID
from .world import Mover, World, as_body

TOUCH = 1e-6  # m: bodies with a smaller gap are touching
PASSES = 40  # over a row of bodies, to pass a knock or a push along it
Pair = tuple[Mover, Mover]


class Meeting(NamedTuple):
    first: Mover
    second: Mover
    normal: Vec  # the unit vector from the second to the first

    def closing(self, quantity: str) -> float:
        """Their "velocity" or "acceleration" towards each other."""
        first, second = getattr(self.first, quantity), getattr(self.second, quantity)
        return float((second - first).dot(self.normal))

    def sides(self) -> tuple[tuple[Mover, Mover, Vec], ...]:
        """Each body, the other one, and the way out from that other."""
        return (self.first, self.second, self.normal), (self.second, self.first, -self.normal)


def gap_between(first: Mover, second: Mover) -> float:
    return math.dist(first.position, second.position) - first.actor.radius - second.actor.radius


def find_meetings(pairs: list[Pair]) -> list[Meeting]:
    return [
        Meeting(a, b, (a.position - b.position).unit() if a.position != b.position else Vec(1, 0))
        for a, b in pairs
        if not (a.gone or b.gone) and gap_between(a, b) <= TOUCH
    ]


def touch_actors(pairs: list[Pair], world: World) -> None:
    """Run the rule of each actor that touches the player."""
    for body, other, normal in (side for each in find_meetings(pairs) for side in each.sides()):
        if body is world.player and other.actor.touch and world.state.status == "playing":
            touched = as_body(other)
            world.obey(repr(touched.name), other.actor.touch, touched, world.game, normal)


def stands_on_top(meeting: Meeting) -> bool:
    """If one body is on top of another that is on the ground, make that one its floor."""
    for body, other, normal in meeting.sides():
        if other.grounded and is_ground(normal, body.down):
            floor = Solid(Circle(*other.position, other.actor.radius), SOLID, other.velocity)
            body.contacts = [*body.contacts, contact_with(floor, body.position, 0.0)]
            return True
        body.blocked |= normal.dot(quarter_turn(body.down)) * body.wanted < 0
    return False


def levelled(meeting: Meeting) -> Meeting:
    """Two bodies on one floor push along it, whatever their sizes, so that neither is lifted."""
    first, second, normal = meeting
    if first.ground and second.ground and first.ground.normal.dot(second.ground.normal) > 0.999:
        normal = (normal - first.ground.normal * normal.dot(first.ground.normal)).unit()
    return Meeting(first, second, normal)


def settle(
    meetings: list[Meeting], quantity: str, enough: float, respond: Callable[[Meeting], None]
) -> None:
    """Respond to each pair that is closing, until none is: one's answer may upset the next."""
    for _ in range(PASSES):
        if all(each.closing(quantity) <= enough for each in meetings):
            return
        for each in meetings:
            if each.closing(quantity) > enough:
                respond(each)
    # Some are jammed. Any that have sunk into each other now treat the other as a wall.
    sunk = [each for each in meetings if gap_between(each.first, each.second) < -1e-3]
    for body, other, normal in [side for each in sunk + sunk[::-1] for side in each.sides()]:
        own = getattr(body, quantity)
        least = min(0.0, getattr(other, quantity).dot(normal))
        setattr(body, quantity, own + normal * max(0.0, least - own.dot(normal)))


def knock_all(meetings: list[Meeting], world: World) -> list[Meeting]:
    meetings = [levelled(each) for each in meetings]
    settle(meetings, "velocity", 1e-6, lambda each: knock(each, world))
    for body in [body for each in meetings for body in each[:2] if not body.gone]:
        stay_outside(body, world)
    return meetings


def knock(meeting: Meeting, world: World) -> None:
    """Two bodies collide, along the line between their centres."""
    first, second, normal = meeting
    speed, restitution = meeting.closing("velocity"), world.game.restitution
    if (restitution * speed) ** 2 < 2 * meeting.closing("acceleration") * LOWEST_REBOUND:
        restitution = 0.0  # they are pressed together, and would only rattle
    a, b = before = first.velocity.dot(normal), second.velocity.dot(normal)
    after = world.stages.collide(first.actor.mass, a, second.actor.mass, b, restitution)
    for body, old, new in zip((first, second), before, after, strict=True):
        body.velocity += normal * (new - old)
        bounce_off(body, world)
        stay_outside(body, world)
        if speed > THUD:
            world.announce("bump", body)


def shove(meeting: Meeting) -> None:
    """Bodies that lean on each other share an acceleration, as colliding shares a velocity."""
    first, second, normal = meeting
    before = first.acceleration.dot(normal), second.acceleration.dot(normal)
    after = collide(first.actor.mass, before[0], second.actor.mass, before[1], restitution=0)
    first.load += normal * (after[0] - before[0])
    second.load += normal * (after[1] - before[1])


def time_to_meet(first: Mover, second: Mover, dt: float) -> float:
    """How much of `dt` (s) passes before two bodies hit each other."""
    apart, velocity = first.position - second.position, first.velocity - second.velocity
    acceleration, gap = first.acceleration - second.acceleration, gap_between(first, second)
    if first.gone or second.gone or (gap <= TOUCH and abs(velocity.dot(apart.unit())) <= CREEP):
        return dt
    if gap <= TOUCH and not (first.actor.solid and second.actor.solid):
        return dt
    closest = apart.length() - max(gap, 1e-9)

    def has_hit(moment: float) -> bool:
        return move(apart, velocity, acceleration, moment)[0].length() < closest

    return min(dt, max(bisect(has_hit, dt)[1], 1e-5)) if has_hit(dt) else dt
