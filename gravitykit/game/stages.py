"""Stages: the functions that a game calls and a student can replace with their own."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..physics import motion, vector, zones
from ..physics.vector import Vec
from ..safety.guards import describe_stages
from . import switches
from .bodies import Body
from .controls import Controls
from .state import State

OF_ONE_GAME = ("rule", "forces")  # They make one game differ from the next: no part of an engine.


def no_rule(state: State, controls: Controls, game: object) -> State:
    """A rule runs at the start of every step, and gives the state to go on from."""
    return state


def no_forces(body: Body, state: State, game: object) -> dict[str, Vec]:
    """Your own forces on a body, in newtons, by name: such as {"thrust": Vec(0, 900)}."""
    return {}


class Stages(NamedTuple):
    move: Callable[[Vec, Vec, Vec, float], tuple[Vec, Vec]] = motion.move
    bounce: Callable[[float, float], float] = motion.bounce
    limit_fall: Callable[[float, float], float] = motion.limit_fall
    jump_speed: Callable[[float, float], float] = motion.jump_speed
    quarter_turn: Callable[[Vec], Vec] = vector.quarter_turn
    press_switch: Callable[..., tuple[Vec, Vec, float]] = switches.press_switch
    count_down: Callable[[Vec, Vec, float, float], tuple[Vec, float]] = switches.count_down
    launch: Callable[[Vec, Vec, float], Vec] = motion.launch
    carry: Callable[[Vec, Vec, Vec], Vec] = motion.carry
    towards: Callable[[Vec, Vec], Vec] = zones.towards
    average_direction: Callable[[list[Vec], Vec], Vec] = zones.average_direction
    latch: Callable[[float | None, list[float]], float | None] = zones.latch
    lerp_angle: Callable[[float, float, float], float] = zones.lerp_angle
    collide: Callable[[float, float, float, float, float], tuple[float, float]] = motion.collide
    rule: Callable[..., State] = no_rule
    forces: Callable[..., Mapping[str, Vec]] = no_forces

    def __repr__(self) -> str:
        return describe_stages(self)
