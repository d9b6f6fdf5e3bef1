"""The one method for contacts: find the least pushes that keep everything out of everything else.

A contact can push, but never pull, and it pushes only as hard as it must. That rule is the same
for the blows that change velocities, the forces that change accelerations, and the nudges that
part two bodies. So here a body is just a vector and a mass, and a contact is a limit on the vector.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from .equations import Equations
from .vector import Vec

MOST_AT_ONCE = 150  # equations. The limits of a bigger heap only take turns.
MOST_DROPPED = 12  # of those, in one round
THINNEST_WEDGE = math.radians(23.5)  # a ball slips out of a wider one as it closes
SOFTNESS = 1e-11  # A table on four legs has no single answer, unless the legs give a little.


@dataclass(slots=True, eq=False)
class Part:
    """A body's velocity, acceleration or nudge, while it is being worked out."""

    x: float
    y: float
    give: float  # 1/mass: how much one unit of push changes it


FIXED = Part(0.0, 0.0, give=0.0)  # a solid, which no push can move


@dataclass(slots=True, eq=False)
class Limit:
    """Along the unit vector `way`, the first part must exceed the second by `least` or more."""

    first: Part
    second: Part
    way: Vec
    least: float
    lowest: float = 0.0  # A contact cannot pull. Friction can, so its lowest push is negative.
    highest: float = math.inf
    friction: "tuple[float, Limit] | None" = None  # μ, and the limit whose push is N
    push: float = 0.0

    def shortfall(self) -> float:
        first, second, (x, y) = self.first, self.second, self.way
        return self.least - (first.x - second.x) * x - (first.y - second.y) * y

    def is_pushing(self) -> bool:
        """Whether it could push both harder and less hard. Sliding friction could not."""
        return self.lowest < self.push < self.highest

    def is_just_met(self, tolerance: float) -> bool:
        return self.push == 0 and self.highest > 0 and self.shortfall() > -tolerance

    def set_push(self, push: float) -> None:
        """Newton's third law: the two parts get equal and opposite pushes."""
        first, second, more = self.first, self.second, push - self.push
        x, y = self.way.x * more, self.way.y * more
        first.x += x * first.give
        first.y += y * first.give
        second.x -= x * second.give
        second.y -= y * second.give
        self.push = push


def keep_out(vector: Vec, limits: Sequence[tuple[Vec, float]]) -> Vec:
    """The vector nearest to one body's `vector` that goes into no solid.

    Each limit is a normal, and the least that must lie along it.

    >>> keep_out(Vec(3, -4), [(Vec(0, 1), 0)])
    Vec(x=3, y=0)
    """
    if not limits:
        return vector
    if len(limits) == 1:  # the usual case, which needs no search
        normal, least = limits[0]
        shortfall = least - vector.dot(normal)
        return vector + normal * shortfall if shortfall > 0 else vector
    part = Part(vector.x, vector.y, give=1.0)
    settle([Limit(part, FIXED, normal, least) for normal, least in limits], tolerance=1e-12)
    return Vec(part.x, part.y)


def jammed(limits: Sequence[Limit], speed: float, rounds: int = 12) -> list[Limit]:
    """The limits that crush, when bodies of 1 kg must get out of the way of a solid at `speed`.

    In the open, the solid pushes a body just enough to give it that speed (m/s). Out of a closing
    wedge, the push is 1/sin² of its angle times as big. With no way out, no push is big enough.
    """
    settle(limits, tolerance=speed / 1000, rounds=rounds)
    return [limit for limit in limits if limit.push > speed / math.sin(THINNEST_WEDGE) ** 2]


def is_shut_in(limits: Sequence[tuple[Vec, float]], speed: float) -> bool:
    """The same for one body, with limits like those of `keep_out`."""
    body = Part(0.0, 0.0, give=1.0)
    return bool(jammed([Limit(body, FIXED, normal, least) for normal, least in limits], speed))


def settle(limits: Sequence[Limit], tolerance: float, rounds: int = 12) -> bool:
    """Find every limit's push, and apply it to the parts. Say whether all were found.

    Taking turns finds out which contacts push, but it is slow to pass a load along a row, or
    through a light body. Solving those together does that at once, whatever the masses.
    Stopping after so many `rounds` may leave some of it undone, but always keeps momentum.
    """
    take_turns(limits)
    for number in range(rounds):
        if take_turns(limits) <= tolerance:
            return True
        pushing = [  # at first, also guess that a contact which only touches will be needed
            limit
            for limit in limits
            if limit.is_pushing() or (number == 0 and limit.is_just_met(tolerance))
        ]
        if len(pushing) <= MOST_AT_ONCE:
            solve_together(pushing)
        take_turns(limits)
    return False


def take_turns(limits: Sequence[Limit]) -> float:
    """Let each limit meet its own need, which may upset the others. Give the biggest change."""
    biggest = 0.0
    for limit in limits:
        if limit.friction:
            mu, pressing = limit.friction
            limit.highest = mu * pressing.push  # f ≤ μ·N
            limit.lowest = -limit.highest
        give = limit.first.give + limit.second.give
        push = limit.push + limit.shortfall() / give
        if push < limit.lowest:
            push = limit.lowest
        elif push > limit.highest:
            push = limit.highest
        if push != limit.push:
            biggest = max(biggest, abs(push - limit.push) * give)
            limit.set_push(push)
    return biggest


def solve_together(limits: Sequence[Limit]) -> None:
    """Meet all these limits at once, apart from any that would have to pull, or grip too hard."""
    equations = Equations(effects(limits))
    changes = equations.solve([limit.shortfall() for limit in limits])
    pushes = [limit.push for limit in limits]
    for _ in range(MOST_DROPPED):
        # Go towards the answer, but only until some push comes to the end of its range.
        fraction, spent = 1.0, None
        for number, change in enumerate(changes):
            if change:
                bound = limits[number].highest if change > 0 else limits[number].lowest
                if abs(bound - pushes[number]) < fraction * abs(change):
                    fraction, spent = abs((bound - pushes[number]) / change), number
        pushes = [push + change * fraction for push, change in zip(pushes, changes, strict=True)]
        if spent is None:
            break
        changes = equations.drop(spent, [change * (1 - fraction) for change in changes])
    for limit, push in zip(limits, pushes, strict=True):
        limit.set_push(push)


def effects(limits: Sequence[Limit]) -> list[dict[int, float]]:
    """How much a unit push at each limit helps each later one that shares a body with it."""
    rows: list[dict[int, float]] = []
    earlier: dict[Part, list[tuple[int, float, float]]] = defaultdict(list)
    for number, limit in enumerate(limits):
        rows.append({number: (limit.first.give + limit.second.give) * (1 + SOFTNESS)})
        x, y = limit.way
        for part, sign in ((limit.first, 1), (limit.second, -1)):
            if part.give:
                for other, other_x, other_y in earlier[part]:
                    effect = sign * (x * other_x + y * other_y) * part.give
                    rows[other][number] = rows[other].get(number, 0.0) + effect
                earlier[part].append((number, sign * x, sign * y))
    return rows
