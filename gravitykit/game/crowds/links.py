"""A link is a place where a body in a crowd may be pushed: by a body, a solid or a rope."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from ...physics.collisions import SKIN, Contact
from ...physics.vector import Vec
from ..world import Mover
from .neighbours import gap_between

TOUCH = 1e-6  # m: bodies with a smaller gap are touching
LEANING = 0.02  # m: bodies that slide round each other drift apart by less than this

Pushes = dict[Hashable, float]  # N, by the name of each link that is pushing


@dataclass(slots=True, eq=False)
class Link:
    body: Mover
    other: Mover | Contact
    normal: Vec  # the unit vector from the other to the body
    gap: float  # m; negative for an overlap
    room: float  # m that they may still close: the gap, or 0 if they are touching
    name: Hashable  # the same from one step to the next
    anchor: Vec | None = None  # if the link is a rope

    def other_velocity(self) -> Vec:
        return self.other.velocity if isinstance(self.other, Mover) else self.other.solid.velocity

    def closing_speed(self) -> float:
        """How fast (m/s) they draw together; negative as they part."""
        return self.other_velocity().dot(self.normal) - self.body.velocity.dot(self.normal)

    def least_acceleration(self, dt: float) -> float:
        """What it takes (m/s²) to use up no more than the room in `dt` (s): room = v·t - ½·a·t²."""
        return 2 * (self.closing_speed() * dt - self.room) / (dt * dt)

    def meets_within(self, seconds: float) -> bool:
        return self.room == 0 or self.room < self.closing_speed() * seconds


def linked(links: Sequence[Link]) -> list[Mover]:
    """The bodies that have any of these links."""
    ends = [end for link in links for end in (link.body, link.other) if isinstance(end, Mover)]
    return list(dict.fromkeys(ends))


def solid_link(body: Mover, contact: Contact) -> Link:
    normal, gap = contact.normal, contact.gap
    name = body.number, round(8 * normal.x), round(8 * normal.y)
    return Link(body, contact, normal, gap, gap if gap > SKIN else 0.0, name)


def body_link(first: Mover, second: Mover) -> Link:
    normal, gap = direction_between(first, second), gap_between(first, second)
    if floor := shared_floor(first, second):
        normal = (normal - floor * normal.dot(floor)).unit()
    return Link(first, second, normal, gap, gap if gap > TOUCH else 0.0, name_of(first, second))


def direction_between(first: Mover, second: Mover) -> Vec:
    """The unit vector from the second's centre to the first's."""
    if first.position == second.position:  # any way will do, but a heap must not choose just one
        return Vec.from_angle(137.5 * (second.number - first.number - 1))
    return (first.position - second.position).unit()


def name_of(first: Mover, second: Mover) -> Hashable:
    return first.number, second.number


def shared_floor(first: Mover, second: Mover) -> Vec | None:
    """The normal of one flat floor that both are on.

    There they push along it, like the textbook's blocks, so a small one does not lift a big one.
    """
    if not (first.ground and second.ground):
        return None
    up = first.ground.normal
    step = first.position.dot(up) - second.position.dot(up)
    step -= first.actor.radius - second.actor.radius
    return up if up.dot(second.ground.normal) > 1 - 1e-9 and abs(step) < 1e-4 else None
