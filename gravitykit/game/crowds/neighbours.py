"""Which bodies are near each other, without comparing every pair."""

import math
from collections import defaultdict
from itertools import islice

from ..world import Mover

MOST_NEIGHBOURS = 7  # Only six equal balls can touch another, unless they are inside each other.

Pair = tuple[Mover, Mover]


def gap_between(first: Mover, second: Mover) -> float:
    """The space (m) between two bodies; negative for an overlap."""
    return math.dist(first.position, second.position) - first.actor.radius - second.actor.radius


def crowds(bodies: list[Mover], reach: float) -> list[tuple[list[Mover], list[Pair]]]:
    """Sort bodies into crowds more than `reach` (m) apart: the members, and the near pairs.

    The player must be first, and then the player's crowd is.
    """
    player = bodies[0]
    pairs = near_pairs([body for body in bodies if body.actor.solid], reach)
    for body in bodies:
        if not body.actor.solid and body.actor.touch and gap_between(player, body) <= reach:
            pairs.append((player, body))

    pairs_of: dict[Mover, list[Pair]] = defaultdict(list)
    for pair in pairs:
        for body in pair:
            pairs_of[body].append(pair)

    found, seen = [], set()
    for body in bodies:
        if body in seen:
            continue
        seen.add(body)
        members, own_pairs = [body], []
        for member in members:  # the list grows as the search spreads
            for first, second in pairs_of[member]:
                other = second if member is first else first
                if member is first:
                    own_pairs.append((first, second))
                if other not in seen:
                    seen.add(other)
                    members.append(other)
        found.append((members, own_pairs))
    return found


def near_pairs(bodies: list[Mover], reach: float) -> list[Pair]:
    """Each body with its nearest few within `reach` (m), so the work grows with their number."""
    row = sorted(bodies, key=lambda body: body.position.x - body.actor.radius)
    near: dict[Mover, list[tuple[float, Pair]]] = defaultdict(list)
    for place, body in enumerate(row):
        farthest = body.position.x + body.actor.radius + reach
        for other in islice(row, place + 1, None):
            if other.position.x - other.actor.radius > farthest:
                break  # and so are all the rest
            gap = gap_between(body, other)
            if gap <= reach:
                pair = (body, other) if body.number < other.number else (other, body)
                near[body].append((gap, pair))
                near[other].append((gap, pair))

    pairs: list[Pair] = []
    for each in near.values():
        each.sort(key=lambda entry: entry[0])
        pairs += [pair for _, pair in each[:MOST_NEIGHBOURS]]
    return list(dict.fromkeys(pairs))
