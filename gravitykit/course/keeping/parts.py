"""The parts of an engine. lessons/course.toml says where each is taught."""

from collections.abc import Callable
from typing import Any

from gravitykit.game.stages import OF_ONE_GAME, Stages
from gravitykit.maze.chase import ChaseStages

Function = Callable[..., Any]

PLATFORMER = {
    name: part for name, part in Stages._field_defaults.items() if name not in OF_ONE_GAME
}
MAZE = dict(ChaseStages._field_defaults)
STAGES: dict[str, Function] = PLATFORMER | MAZE
