"""What a student's function makes happen, for the hacks' checks. Students can read this file."""

import math
from typing import Any

from gravitykit.course.checking.exercise import Function
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.tile import Tile
from gravitykit.measure.drop import drop
from gravitykit.measure.trace import Trace
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.safety.errors import StageError
from gravitykit.safety.time_limit import EndlessLoop

Curve = tuple[object, object]

G = 9.81  # m/s²
RUBBER = Tile("bounce block", solid=True)
SKY = Game(Level.parse("P"))


def fall(bounce: Function, height: float, seconds: float, dt: float) -> Trace:
    """A drop from `height` (m) onto a floor that bounces by `bounce(speed)`."""
    try:
        return drop(
            height, restitution=1, dt=dt, duration=seconds, bounce=lambda speed, _: bounce(speed)
        )
    except StageError as error:
        if isinstance(error.__context__, EndlessLoop):
            raise error.__context__ from None  # `check` has a hint for that
        raise


def rebound(bounce: Function, height: float) -> float:
    """How high (m) the block gets after its first bounce."""
    landed = 1.0001 * math.sqrt(2 * height / G)
    trace = fall(bounce, height, landed, dt=landed)
    # From here it flies freely, and a wild answer would take hours to reach its top.
    return round(float(trace.y[-1] + max(0, trace.vy[-1]) ** 2 / (2 * G)), 3)


def bouncing(bounce: Function, height: float = 4, seconds: float = 3) -> Curve:
    """Time (s) and height (m), to plot. A block that has come to rest lies there until the end."""
    trace = fall(bounce, height, seconds, dt=1 / 40)
    return [*trace.t, seconds], [*trace.y, trace.y[-1]]


def loses_height(function: Function, height: float) -> str | None:
    reached = rebound(function, height)
    if 0.02 * height < reached < 0.98 * height:
        return None
    return f"Dropped from {height:g} m, the block came back up to {reached:.2f} m."


def rebound_at_fraction(bounce_to: Function, height: float, fraction: float) -> float:
    return rebound(lambda speed: bounce_to(speed, fraction), height)


def bouncing_to_a_quarter(bounce_to: Function) -> Curve:
    return bouncing(lambda speed: bounce_to(speed, 0.25), seconds=2)


def settling(settle: Function) -> Curve:
    return bouncing(settle, seconds=5)


def climbing(trampoline: Function) -> Curve:
    return bouncing(trampoline, height=1, seconds=9)


def rebounds_by_drop(capped_rebound: Function) -> Curve:
    drops = list(range(1, 16))
    return drops, [capped_rebound(height, 10) for height in drops]


def skidding(skid: Function) -> Curve:
    velocities = [6.0]
    for _ in range(20):
        velocities.append(skid(velocities[-1], 0.5, 9.81, 0.1))
    return [tick / 10 for tick in range(21)], velocities


def after_touching(rule: Function, velocity: Any, normal: Any, landings: int) -> dict[str, Any]:
    before = SKY.start(ZERO, Vec(*velocity)).remember(landings=landings)
    after = rule(before, RUBBER, SKY, Vec(*normal))
    return {"velocity": after.player.velocity, "landings": after.memory["landings"]}
