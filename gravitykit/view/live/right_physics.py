"""The right physics, for a lesson's game that runs on a stage which is wrong."""

import math
from collections.abc import Callable, Mapping
from typing import Any

# In a hack, the right physics would give the answer away. So it is shown only where the course's
# kernel has put a function in here, and that function says that the notebook is a lesson.
IS_LESSON: list[Callable[[], bool]] = []

# These have no one right answer, or change only the picture.
LEFT_ALONE = (
    *("rule", "forces", "lerp_angle"),
    *("wall_shape", "find_path", "chaser", "ambusher", "wanderer", "lazy"),
)
ROUNDING = 1e-6


def in_lesson() -> bool:
    return any(is_lesson() for is_lesson in IS_LESSON)


def put_right(game: Any) -> Any:
    """The game on the library's stages. It is the same game if it has none of the student's."""
    library = {n: it for n, it in game.stages._field_defaults.items() if n not in LEFT_ALONE}
    stages = game.stages._replace(**library)
    return game if stages == game.stages else game.changed(stages=stages)


def agree(one: Any, other: Any) -> bool:
    """Are two states the same, but for rounding?"""
    if one == other:
        return True
    if isinstance(one, float | int) and isinstance(other, float | int):
        return math.isclose(one, other, rel_tol=ROUNDING, abs_tol=ROUNDING)
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(agree(one[key], other[key]) for key in one)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(agree, one, other))
    return False
