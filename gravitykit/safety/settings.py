"""The values that each of a game's numbers may take."""

import math
from numbers import Real
from typing import Any

from gravitykit.safety.errors import LevelError, quoted

Ranges = dict[str, tuple[float, float]]
RANGES: Ranges = {
    "gravity": (0, 10_000),
    "terminal_velocity": (0.01, 10_000),
    "run_speed": (0, 1000),
    "jump_height": (0, 1000),
    "restitution": (0, 2),
    "grip": (0, 10_000),
    "friction": (0, 100),
    "mass": (0.001, 1_000_000),
    "radius": (0.05, 5),  # of an actor
    "inverse_square": (0.05, 1_000_000),
    "seconds": (0, 3600),
    "density": (0, 100_000),
    "speed": (0, 1000),
    "threshold": (0, 1),
    "ghost_speed": (0.01, 100),
}
ANY_SIZE = (-1_000_000, 1_000_000)


def checked(name: str, value: Any, where: str = "", ranges: Ranges = RANGES) -> float:
    """`value` as a float, if it is a number that `name` may have."""
    least, most = ranges.get(name, ANY_SIZE)
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= value <= most:  # type: ignore[operator]
        raise LevelError(
            f"{where}{name} is {quoted(value)}, but it must be a number from {least:,} to {most:,}."
        )
    return float(value)


def setting(name: str, value: Any, where: str = "") -> float | None:
    """A checked argument of Game. A level file has no None, so there it is "none"."""
    if name == "terminal_velocity" and (str(value).lower() == "none" or value == math.inf):
        return None
    return checked(name, value, where)


def checked_dt(dt: float) -> float:
    if not 0 <= dt <= 3600:
        raise ValueError(f"dt is {dt!r}, but it must be from 0 to 3,600 seconds.")
    return dt
