"""What the player presses, or what an actor's brain does."""

from collections.abc import Iterable
from typing import Self

from ..physics.vector import ZERO, Vec
from ..safety.keys import KeysAndActions
from ..safety.mistakes import action_names


class Controls(KeysAndActions):
    """What is held down, such as `Controls(right=True, actions={"dash"})`.

    In a platformer, left and right are the player's own. It unpacks into the five keys.
    """

    pointer: Vec  # in a `loop`: the pixel that the mouse or a finger was last on
    click: bool  # in a `loop`: whether it is pressed

    def __new__(
        cls,
        left: bool = False,
        right: bool = False,
        up: bool = False,
        down: bool = False,
        jump: bool = False,
        actions: Iterable[str] = (),
        pointer: Vec = ZERO,
        click: bool = False,
    ) -> Self:
        controls = super().__new__(cls, left, right, up, down, jump)
        vars(controls).update(actions=action_names(actions), pointer=pointer, click=click)
        return controls


NO_KEYS = Controls()
