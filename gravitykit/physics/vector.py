"""A two-dimensional vector: a position, a velocity, an acceleration or a direction."""

from __future__ import annotations

import math
from typing import NamedTuple


class Vec(NamedTuple):
    """An arrow that goes `x` to the right and `y` up. It never changes; sums make new ones.

    >>> Vec(1, 2) + Vec(3, 0) * 2
    Vec(x=7, y=2)
    >>> Vec(3, 4).length()
    5.0
    """

    x: float
    y: float

    def __add__(self, other: Vec) -> Vec:  # type: ignore[override]
        try:
            x, y = other
        except TypeError:
            raise TypeError(f"A Vec can be added to another Vec, but not to {other!r}.") from None
        return Vec(self.x + x, self.y + y)

    def __radd__(self, other: Vec) -> Vec:
        if isinstance(other, tuple) and (len(other) != 2 or isinstance(other[0], Vec)):
            return NotImplemented  # it is no arrow, but results such as (position, hit)
        return self + other

    def __sub__(self, other: Vec) -> Vec:
        try:
            x, y = other
        except TypeError:
            raise TypeError(f"Only another Vec can be taken from a Vec, not {other!r}.") from None
        return Vec(self.x - x, self.y - y)

    def __rsub__(self, other: Vec) -> Vec:
        return -self + other

    def __neg__(self) -> Vec:
        return Vec(-self.x, -self.y)

    def __mul__(self, number: float) -> Vec:  # type: ignore[override]
        if type(number) is Vec:  # type: ignore[comparison-overlap]
            raise TypeError("A Vec can be multiplied by a number, but not by another Vec.")
        return Vec(self.x * number, self.y * number)

    def __rmul__(self, number: float) -> Vec:  # type: ignore[override]
        return self * number

    def __truediv__(self, number: float) -> Vec:
        return Vec(self.x / number, self.y / number)

    def dot(self, other: Vec) -> float:
        """How much of this vector lies along `other`, when `other` has length 1."""
        return self.x * other.x + self.y * other.y

    def length(self) -> float:
        """The length, by Pythagoras."""
        return math.hypot(self.x, self.y)

    def unit(self) -> Vec:
        """The same direction with length 1. The zero vector has no direction, and stays zero."""
        length = self.length()
        return self / length if length else self

    def angle(self) -> float:
        """Degrees counter-clockwise from +x, from 0 up to 360.

        >>> Vec(0, -2).angle()
        270.0
        """
        # Twice, because a tiny negative angle first rounds to 360.
        return math.degrees(math.atan2(self.y, self.x)) % 360 % 360

    def rotated(self, degrees: float) -> Vec:
        """This vector turned counter-clockwise."""
        cos, sin = Vec.from_angle(degrees)
        return Vec(self.x * cos - self.y * sin, self.x * sin + self.y * cos)

    @staticmethod
    def from_angle(degrees: float) -> Vec:
        """The unit vector at an angle counter-clockwise from +x.

        >>> Vec.from_angle(270)
        Vec(x=0.0, y=-1.0)
        """
        radians = math.radians(degrees % 360)
        x, y = math.cos(radians), math.sin(radians)
        if degrees % 90 == 0:  # cos 90° comes out as 6e-17, and a falling ball would drift
            return Vec(float(round(x)), float(round(y)))
        return Vec(x, y)


# Without this, a numpy number times a Vec would give an array.
Vec.__array_priority__ = 1000  # type: ignore[attr-defined]

ZERO = Vec(0.0, 0.0)


def quarter_turn(direction: Vec) -> Vec:
    """Turn a vector 90° counter-clockwise: (x, y) becomes (-y, x). Down becomes right."""
    return Vec(0.0 - direction.y, direction.x)
