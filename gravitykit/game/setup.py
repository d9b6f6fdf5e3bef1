"""What stays the same all through a game."""

import dataclasses
from functools import cached_property

from ..physics.vector import Vec
from .bodies import PLAYER, Actor
from .mistakes import checked_vec
from .stages import Stages
from .state import State
from .terrain.grid import Grid
from .terrain.nearby import Terrain
from .tile import Tile


class Setup:
    """The part of a `Game` that its rules and its step read. `Game` says what each number is."""

    level: Grid
    gravity: float
    down: float
    terminal_velocity: float | None
    run_speed: float
    jump_height: float
    restitution: float
    mass: float
    stages: Stages

    @cached_property
    def _player(self) -> Actor:
        return dataclasses.replace(PLAYER, mass=self.mass)

    @cached_property
    def _terrain(self) -> Terrain:
        return Terrain(self.level)

    def solid_at(self, point: Vec, state: State) -> Tile | None:
        """The solid tile at a point (m) in a state, or None. Planets and slides count."""
        point = checked_vec(point, "The point")
        return self._terrain.solid_at(point, state.time, state.changed_tiles)
