"""A rope or a spring, from a fixed point to a body."""

import math
from typing import NamedTuple

from ..physics.vector import Vec


class Rope(NamedTuple):
    """Make one with `state.tie`. It has no mass, and passes through everything."""

    anchor: Vec  # m
    length: float  # m: a rope's greatest length, or a spring's natural one
    body: int  # the number of the body on its end; the player's is -1
    stiffness: float | None = None  # N/m for a spring, or None for a rope, which cannot stretch
    tension: float = 0.0  # N: 0 while a rope is slack, and negative while a spring is squashed

    def stretch(self, end: Vec) -> float:
        """How much longer (m) than its `length` it is, when its end is there."""
        return math.dist(self.anchor, end) - self.length

    def pull(self, end: Vec) -> Vec:
        """The force (N) of a spring on its end. Hooke's law: F = k·x, back towards its length."""
        return (self.anchor - end).unit() * (self.stiffness or 0.0) * self.stretch(end)
