"""What the player presses, or what an actor's brain does."""

import dataclasses
from collections.abc import Collection, Iterator
from typing import Any, Self

from ..physics.vector import ZERO, Vec


@dataclasses.dataclass(frozen=True, repr=False)
class Controls:
    """What is held down, such as `Controls(right=True, actions={"dash"})`.

    In a platformer, left and right are the player's own. It unpacks into the five keys.
    """

    left: bool = False
    right: bool = False
    up: bool = False
    down: bool = False
    jump: bool = False
    actions: Collection[str] = frozenset()
    pointer: Vec = ZERO  # in a `loop`: the pixel that the mouse or a finger was last on
    click: bool = False  # in a `loop`: whether it is pressed

    def __post_init__(self) -> None:
        # One name alone is that action, and not its letters.
        names = [self.actions] if isinstance(self.actions, str) else self.actions
        vars(self)["actions"] = frozenset(names)  # the way to set up a frozen class

    def __iter__(self) -> Iterator[bool]:
        return iter([self.left, self.right, self.up, self.down, self.jump])

    def changed(self, **changes: Any) -> Self:
        """A copy with some keys changed, such as `controls.changed(jump=False)`."""
        return dataclasses.replace(self, **changes)

    def __repr__(self) -> str:
        """The five keys, and whatever else is in use."""
        parts = [f"{key}={getattr(self, key)!r}" for key in KEYS]
        if self.actions:
            parts.append(f"actions={set(self.actions)}")
        if self.click or self.pointer != ZERO:
            parts.append(f"pointer={self.pointer}, click={self.click}")
        return f"Controls({', '.join(parts)})"


KEYS = ("left", "right", "up", "down", "jump")
NO_KEYS = Controls()
