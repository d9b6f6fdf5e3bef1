"""Ropes. A rope is a contact that can only pull, so a tied body moves as a crowd, even of one."""

import math
from collections.abc import Sequence

from ...physics.collisions import Contact, Solid
from ...physics.pushes import keep_out
from ...physics.shapes import Circle
from ...physics.vector import ZERO, quarter_turn
from ..curves import along
from ..rope import Rope
from ..tile import EMPTY
from ..world import Mover, World
from .links import LEANING, TOUCH, Link, Pushes

PUMP = 6.0  # m/s²: what the keys can do for a body that hangs on a rope
SWING = 0.05  # radians that a rope may turn in one round


def tied(world: World) -> list[tuple[int, Rope, Mover]]:
    """Each rope that is no spring, with its place in `state.ropes` and the body on its end."""
    found = []
    for place, rope in enumerate(world.state.ropes):
        body = world.body(rope.body)
        if body and rope.stiffness is None:
            found.append((place, rope, body))
    return found


def time_to_swing(rope: Rope, body: Mover, world: World) -> float:
    """The longest round (s) in which a rope turns only a little, and its body need not look up."""
    gravity = abs(world.game.gravity * body.actor.gravity)
    speed = body.velocity.length() + math.sqrt(gravity * rope.length) / 2  # or what it soon has
    distance = min(SWING * rope.length, 0.4 * body.actor.radius, 0.16)
    return distance / speed if speed else math.inf


def rope_link(place: int, rope: Rope, body: Mover) -> Link:
    """A rope holds its body in as the wall of a round room would."""
    inwards, gap = (rope.anchor - body.position).unit(), -rope.stretch(body.position)
    wall = Contact(gap, inwards, Solid(Circle(*rope.anchor, rope.length), EMPTY), 0.0)
    return Link(body, wall, inwards, gap, gap if gap > TOUCH else 0.0, ("rope", place), rope.anchor)


def follow_swing(link: Link) -> None:
    """Turn a swinging body's velocity square to its rope. The last move left it a hair out."""
    if abs(link.closing_speed()) < 0.01 * link.body.velocity.length():
        link.body.velocity = along(link.body.velocity, link.normal)


def aim(body: Mover, links: Sequence[Link], dt: float) -> None:
    """Point the pull of each of a body's ropes as it will be half-way through `dt` (s).

    It is then square to the whole move, so it does no work, and a swing never dies away.
    """
    anchors = {link: link.anchor for link in links if link.anchor}
    acceleration = ZERO
    for _ in range(3):  # Where half-way is depends on the pull, so guess and improve the guess.
        middle = body.position + body.velocity * (dt / 2) + acceleration * (dt * dt / 4)
        for link, anchor in anchors.items():
            link.normal = (anchor - middle).unit()
        needs = [(link.normal, link.least_acceleration(dt)) for link in anchors]
        acceleration = keep_out(body.acceleration, needs)
        if acceleration.length() * dt > 10:  # m/s: the ropes pull straight against each other
            return


def is_taut(link: Link) -> bool:
    return link.anchor is not None and link.room < LEANING


def pump(body: Mover) -> None:
    """On a taut rope the keys only help a swing along, and letting go of them brakes nothing."""
    if body.wanted:
        body.feel("steering", quarter_turn(body.down) * math.copysign(PUMP, body.wanted))
    if body.legs.steered:
        body.legs = body.legs._replace(steered=False)


def with_tensions(world: World, pushes: Pushes) -> tuple[Rope, ...]:
    """The ropes and springs that still have a body, each with its tension (N) as it is now."""
    ropes = []
    for place, rope in enumerate(world.state.ropes):
        if body := world.body(rope.body):
            if rope.stiffness is None:
                tension = pushes.get(("rope", place), 0.0)
            else:
                tension = rope.stiffness * rope.stretch(body.position)
            ropes.append(rope._replace(tension=tension))
    return tuple(ropes)
