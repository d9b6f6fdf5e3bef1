"""The parts of an engine: which there are, and where each is taught."""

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

TAUGHT = {
    1: ["move"],
    3: ["limit_fall"],
    4: ["bounce"],
    6: ["jump_speed"],
    7: ["new_game", "draw", "has_won", "touching", "step"],
    9: ["quarter_turn", "count_down", "press_switch"],
    10: ["launch", "carry"],
    11: ["average_direction", "towards"],
    12: ["latch", "lerp_angle"],
    13: ["wall_shape", "correct_corner"],
    14: ["find_path", "chaser", "ambusher", "wanderer", "lazy"],
    20: ["collide"],
}
LESSON = {name: lesson for lesson, names in TAUGHT.items() for name in names}
