"""Which of many circles are near each other, without comparing every pair."""

import math
from collections import defaultdict
from itertools import product
from typing import Any, Protocol, TypeVar

from ..physics.vector import Vec


class Round(Protocol):
    position: Vec  # m
    actor: Any  # which has its radius (m)


Thing = TypeVar("Thing", bound=Round)
Crowd = tuple[list[Thing], list[tuple[Thing, Thing]]]  # its members, and its near pairs


def crowds(things: list[Thing], reach: float) -> list[Crowd[Thing]]:
    """Sort round things into crowds more than `reach` (m) apart.

    Only neighbours in a grid are compared, so twice the things is twice the work.
    """
    circles = {thing: (thing.position, thing.actor.radius) for thing in things}
    size = 2 * max(radius for _, radius in circles.values()) + reach
    grid: dict[tuple[float, float], list[Thing]] = defaultdict(list)
    crowd_of: dict[Thing, Crowd[Thing]] = {thing: ([thing], []) for thing in circles}
    for thing, (centre, radius) in circles.items():
        x, y = centre.x // size, centre.y // size
        squares = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        for other in [other for square in squares for other in grid.get(square, ())]:
            if math.dist(centre, circles[other][0]) - radius - circles[other][1] <= reach:
                (members, pairs), joining = crowd_of[other], crowd_of[thing]
                if joining[0] is not members:
                    members += joining[0]
                    pairs += joining[1]
                    crowd_of |= dict.fromkeys(joining[0], crowd_of[other])
                pairs.append((other, thing))
        grid[x, y].append(thing)
    return list({id(crowd): crowd for crowd in crowd_of.values()}.values())
