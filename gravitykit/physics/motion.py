"""How things fall, jump and bounce. Metres and seconds; y is up."""

import math
from collections.abc import Callable
from typing import TypeVar

from .vector import Vec

Quantity = TypeVar("Quantity", float, Vec)  # `move` works on plain numbers, or on Vecs


def move(
    position: Quantity, velocity: Quantity, acceleration: Quantity, dt: float
) -> tuple[Quantity, Quantity]:
    """The position (m) and velocity (m/s) after `dt` seconds of constant acceleration (m/s²).

    p' = p + v·dt + ½·a·dt²  and  v' = v + a·dt

    >>> move(20.0, 0.0, -10.0, 2)
    (0.0, -20.0)
    """
    new_position = position + velocity * dt + acceleration * (0.5 * dt * dt)
    new_velocity = velocity + acceleration * dt
    return new_position, new_velocity


def bounce(speed: float, restitution: float) -> float:
    """The speed (m/s) of leaving a surface that was hit at `speed`. Both are positive.

    Restitution is a ratio of speeds. Height goes with speed², so √½ gives half the height.
    """
    return restitution * speed


def collide(
    mass_a: float, velocity_a: float, mass_b: float, velocity_b: float, restitution: float
) -> tuple[float, float]:
    """Both velocities (m/s) after two masses (kg) collide along a line.

    The centre of mass keeps its velocity, and each body bounces off it: so momentum is kept.
    A restitution of 0 is sticking together, and 1 keeps the energy too.

    >>> collide(2, 3, 1, 0, restitution=1)
    (1.0, 4.0)
    """
    centre = (mass_a * velocity_a + mass_b * velocity_b) / (mass_a + mass_b)
    relative_a, relative_b = velocity_a - centre, velocity_b - centre
    return centre - restitution * relative_a, centre - restitution * relative_b


def limit_fall(downwards: float, terminal_velocity: float) -> float:
    """A downward velocity (m/s), held to the game's cap. Rising is not capped."""
    return min(downwards, terminal_velocity)


def jump_speed(gravity: float, height: float) -> float:
    """The take-off speed (m/s) that reaches `height` (m) under `gravity` (m/s²).

    v² = 2·g·h
    """
    return math.sqrt(2 * gravity * height)


def launch(velocity: Vec, normal: Vec, speed: float) -> Vec:
    """The velocity (m/s) off a spring: `speed` along its unit `normal`, the rest unchanged."""
    return velocity + normal * (speed - velocity.dot(normal))


def carry(velocity: Vec, old_floor_velocity: Vec, new_floor_velocity: Vec) -> Vec:
    """A rider's velocity (m/s) after the floor changes its own. Relative to it, nothing changes."""
    return velocity - old_floor_velocity + new_floor_velocity


def time_to_cap(
    speed: float,
    pull: float,
    time: float,
    terminal_velocity: float,
    limit_fall: Callable[[float, float], float] = limit_fall,
) -> float:
    """How much of `time` (s) a fall at `speed` (m/s) goes on gaining `pull` (m/s²).

    Splitting a step at that moment makes a capped fall the same at every frame rate.
    """
    uncapped = speed + pull * time
    allowed = limit_fall(uncapped, terminal_velocity)
    if pull <= 0 or allowed >= uncapped:
        return time
    seconds = (allowed - speed) / pull
    return seconds if seconds > 1e-6 else 0.0


def even_piece(time: float, longest: float) -> float:
    """Cut `time` (s) into equal pieces, none over `longest`, so that no sliver is left over.

    >>> even_piece(1.0, longest=0.3)
    0.25
    """
    return time / math.ceil(time / longest) if longest < time else time
