"""Bodies: the player and the actors. All are round, and none spins."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..physics.vector import ZERO, Vec
from .mistakes import check_actor


@dataclass(frozen=True)
class Actor:
    """A kind of body that is not the player. Give it a character in `Level.parse`, or spawn it.

    `think(body, state, game)` returns the Controls that it holds; with none, it is a loose object.
    `touch(state, body, game, normal)` returns the next state while it touches the player, and
    `normal` points at the player. `mass` is in kg (the player usually has 70), `radius` in m, and
    `run_speed` in m/s, or None for the player's. `image` is a picture's file, or a pixel map.
    `gravity` is a multiple of the game's, so 0 floats. One that is not `solid` passes through
    other bodies and pushes nothing, though its `touch` still runs and walls still stop it.
    `restitution` is how it bounces off plain solids, or None for the game's own.
    """

    name: str
    think: Callable[..., Any] | None = None
    touch: Callable[..., Any] | None = None
    mass: float = 20.0
    radius: float = 0.4
    image: str | None = None
    run_speed: float | None = None
    gravity: float = 1.0
    solid: bool = True
    restitution: float | None = None

    def __post_init__(self) -> None:
        check_actor(self)


PLAYER = Actor("player", mass=70.0)


class Legs(NamedTuple):
    """What running and jumping need to remember."""

    jump_held: bool = False
    jump_until: float = -1.0  # s: a press of jump waits for the ground until this time
    coyote_until: float = -1.0  # s: after leaving the ground, a jump works until this time
    boost: float = 0.0  # m/s that a jump has added, while letting go would still cut it short
    steered: bool = False  # the sideways speed came from the keys, so letting go brakes
    floor_velocity: Vec = ZERO  # m/s


class Body(NamedTuple):
    """One actor at one moment."""

    actor: Actor
    number: int  # its own for the whole game
    position: Vec  # m, of the centre
    velocity: Vec  # m/s
    down: Vec  # the unit vector that gravity points along, where it is
    latched: float | None = None  # degrees: the flip-assist that holds it
    grounded: bool = False
    legs: Legs = Legs()
    facing: int = 1  # the way that it last steered: 1 is its right, and -1 its left
    blocked: bool = False  # it has just steered into a wall or another body

    @property
    def name(self) -> str:
        return self.actor.name

    @property
    def mass(self) -> float:
        """In kg."""
        return self.actor.mass
