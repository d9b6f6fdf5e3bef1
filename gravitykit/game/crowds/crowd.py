"""The substep of game/substep.py, for several bodies at once.

The phases are the same, and so is the code for each body. In between, bodies that touch share
their blows and their forces. A crowd takes exact substeps, from one event to the next, for as long
as it can afford to. It then hurries through the rest of the round in one. Every contact that might
happen joins in from the start, and pushes only if its gap would otherwise close past zero.
"""

from collections import defaultdict
from collections.abc import Sequence

from ...physics.collisions import SKIN, Contact, fly, touching, travel_time
from ...physics.vector import ZERO, Vec
from .. import steering
from ..gravity import feel_gravity
from ..lookahead import time_to_next_look, travel
from ..substep import accelerate, arrive, cap_fall, finish_move, load, respond, stand
from ..surfaces import bounce_off, look
from ..world import Mover, World
from . import ropes, sharing
from .knocks import knock_all, time_to_meet
from .links import (
    LEANING,
    TOUCH,
    Link,
    Pushes,
    body_link,
    direction_between,
    linked,
    name_of,
    solid_link,
)
from .neighbours import Pair, gap_between

LONGEST_ROUND = 0.5  # m that the fastest body goes in one round
EXACT_MOVES = 12  # a round: so two bodies get six exact substeps, and thirteen bodies get none
ALL_EXACT_MOVES = 24  # the same, for all the crowds together
OVERLAP = 5e-4  # m: bodies that are deeper inside each other are eased apart


class Crowd:
    """Bodies that could meet within one round, and the pairs of them that are near."""

    def __init__(self, bodies: list[Mover], pairs: list[Pair], world: World) -> None:
        self.bodies, self.pairs, self.world = bodies, pairs, world
        self.pushes: Pushes = dict(world.state.pushes)  # those of the last substep

    def advance(self, seconds: float, in_crowds: int) -> None:
        """Move every body on by `seconds`. All the crowds together have `in_crowds` bodies."""
        world, end = self.world, self.world.time + seconds
        exact_substeps = min(EXACT_MOVES // len(self.bodies), ALL_EXACT_MOVES // in_crowds)
        self.part(seconds)
        while seconds > 1e-12 and self.bodies and world.state.status == "playing":
            dt = self.substep(seconds, is_hurried=exact_substeps <= 0)
            exact_substeps -= 1
            seconds -= dt
            world.time = end - seconds
            for body in self.bodies:
                arrive(body, world, dt)

    def substep(self, dt: float, is_hurried: bool) -> float:
        """Move every body for as much of `dt` (s) as all accelerations stay constant."""
        world = self.world

        # 1. Look. The `touch` rules come first, so that an enemy that is stomped pushes nobody.
        self.touch_player(early=dt if is_hurried else 0.0)
        for body in self.remaining():
            dt = look(body, world, dt)
        for body in self.remaining():
            lasts = feel_gravity(body, world, dt)
            dt = dt if is_hurried else lasts

        # 2. Respond, first each to its own surfaces and then to each other.
        for body in self.bodies:
            respond(body, world)
        links = self.links(self.reach(dt) if is_hurried else 0.0)
        if victim := sharing.crushed(linked(links), links, dt):
            world.lose(victim)
            return 0.0
        self.collide(links, dt, early=dt if is_hurried else 0.0)
        for body in self.bodies:
            stand(body, world)
        if not all(map(world.is_playing, self.bodies)):
            return 0.0

        # 3. Accelerate.
        lasts = self.accelerate(links, dt, is_hurried)
        if not is_hurried:
            dt = self.time_to_next_event(links, lasts)

        # 4. Move.
        for body in self.bodies:
            position, velocity = move_short_of_solids(body, world, dt)
            finish_move(body, world, position, velocity, dt)
        return dt

    def remaining(self) -> list[Mover]:
        """Forget the bodies that have gone, and give the rest."""
        if any(body.gone for body in self.bodies):
            self.bodies = [body for body in self.bodies if not body.gone]
            self.pairs = [(a, b) for a, b in self.pairs if not (a.gone or b.gone)]
        return self.bodies

    def reach(self, dt: float) -> float:
        """The widest gap (m) that could close in `dt` (s)."""
        speeds = [body.velocity.length() + body.gravity.length() * dt for body in self.bodies]
        speeds += [solid.velocity.length() for body in self.bodies for solid in body.solids]
        return LEANING + 2 * max(speeds, default=0.0) * dt

    def is_leaning(self, first: Mover, second: Mover) -> bool:
        """Whether two bodies were pushing each other in the last substep, and still could be."""
        return name_of(first, second) in self.pushes and gap_between(first, second) < LEANING

    def links(self, reach: float) -> list[Link]:
        """The links between bodies within `reach` (m), and from those bodies to the solids."""
        links = []
        for first, second in self.pairs:
            is_near = gap_between(first, second) <= reach + TOUCH or self.is_leaning(first, second)
            if is_near and second.actor.solid:  # the first always is
                links.append(body_link(first, second))
        links += self.rope_links()
        # With no reach, a body that touches no other can look after its own contacts.
        bodies = self.bodies if reach else linked(links)
        for body in bodies:
            links += [solid_link(body, contact) for contact in body.contacts]
            if reach:
                near = touching(body.position, body.actor.radius, body.solids, reach)
                links += [solid_link(body, contact) for contact in near if contact.gap > SKIN]
        return in_order(links)

    def rope_links(self) -> list[Link]:
        links = [
            ropes.rope_link(place, rope, body)
            for place, rope, body in ropes.tied(self.world)
            if body in self.bodies
        ]
        return [link for link in links if link.normal != ZERO]  # from the anchor, no way is in

    def part(self, dt: float) -> None:
        """Ease apart any bodies that are inside each other, and reel in any beyond their rope."""
        gaps = [gap_between(first, second) for first, second in self.pairs if second.actor.solid]
        if min([0, *gaps, *(link.gap for link in self.rope_links())]) < -OVERLAP:
            for body in self.remaining():
                look(body, self.world, dt)
            self.remaining()
            links = self.links(reach=2 * sharing.LONGEST_NUDGE)
            sharing.ease_apart(self.bodies, links, dt)

    def touch_player(self, early: float) -> None:
        """Run the rule of each actor that touches the player, or will in `early` seconds."""
        world = self.world
        for first, second in self.pairs:
            if first is not world.player or not second.actor.touch:
                continue
            link = body_link(first, second)
            is_touching = link.meets_within(early) or self.is_leaning(first, second)
            if is_touching and world.is_playing(second):
                body = second.as_body()
                normal = direction_between(first, second)
                world.obey(repr(body.name), second.actor.touch, body, world.game, normal)

    def collide(self, links: Sequence[Link], dt: float, early: float) -> None:
        """Bounce what is bouncy, and then stop whatever still goes into anything else."""
        for link in links:
            if link.anchor:
                if link.name in self.pushes:
                    ropes.follow_swing(link)
            elif isinstance(link.other, Contact):
                if link.room and link.meets_within(early):
                    bounce_off(link.body, [link.other], self.world)
            elif link.meets_within(early) or self.is_leaning(link.body, link.other):
                steering.note_obstacle(link.body, link.normal)
                steering.note_obstacle(link.other, -link.normal)
        knock_all(links, self.world, early)
        sharing.share_blows(linked(links), links, dt)

    def accelerate(self, links: Sequence[Link], dt: float, is_hurried: bool) -> float:
        """Add up the forces on every body. Give the part of `dt` (s) for which they hold."""
        links_of = defaultdict(list)
        for link in links:
            links_of[link.body].append(link)
            if isinstance(link.other, Mover):
                links_of[link.other].append(link)

        feet, lasts = {}, [dt]
        for body in self.bodies:
            if body not in links_of and not is_hurried:
                lasts.append(accelerate(body, self.world, dt))
                continue
            feet[body] = sharing.footholds(body, links_of[body], self.pushes)
            load(body)
            if body.ground or any(sharing.is_under(each, body) for each in feet[body]):
                continue
            if any(map(ropes.is_taut, links_of[body])):
                ropes.pump(body)
            else:
                lasts.append(steering.steer_in_air(body, dt))
            lasts.append(cap_fall(body, self.world, dt))
        for body in dict.fromkeys(link.body for link in links if link.anchor):
            ropes.aim(body, links_of[body], dt)
        self.pushes = sharing.share_forces(links, feet, self.pushes, dt)
        return min(lasts)

    def time_to_next_event(self, links: Sequence[Link], dt: float) -> float:
        """How much of `dt` (s) passes before any body meets something new."""
        for body in self.bodies:
            dt = time_to_next_look(body, self.world, dt)
        names = {link.name for link in links}
        for first, second in self.pairs:
            if name_of(first, second) not in names and gap_between(first, second) > TOUCH:
                dt = time_to_meet(first, second, dt)
        for body in self.bodies:
            _, _, dt = travel(body, self.world, dt)
        return dt


def move_short_of_solids(body: Mover, world: World, dt: float) -> tuple[Vec, Vec]:
    """Where a body ends a substep. One that a heap has shot out may have to stop early."""
    position, velocity, acceleration = body.position, body.velocity, body.acceleration
    dt = min(dt, travel_time(velocity.length(), acceleration.length(), 1.2 * LONGEST_ROUND))
    radius, move = body.actor.radius, world.stages.move
    position, velocity, _ = fly(position, velocity, acceleration, dt, radius, body.solids, move)
    return position, velocity


def in_order(links: list[Link]) -> list[Link]:
    """From one end of the crowd to the other, which keeps the equations quick to solve."""
    if not links:
        return links
    xs = [link.body.position.x - link.normal.x * link.body.actor.radius for link in links]
    ys = [link.body.position.y - link.normal.y * link.body.actor.radius for link in links]
    places = xs if max(xs) - min(xs) > max(ys) - min(ys) else ys
    return sorted(links, key=dict(zip(links, places, strict=True)).__getitem__)
