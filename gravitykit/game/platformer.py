"""The platformer: a level and its physics."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any

from ..physics.defaults import DEFAULTS
from ..physics.vector import ZERO, Vec
from ..safety.guards import replace_stages
from ..safety.settings import checked_dt
from ..safety.signatures import plain_signature
from .bodies import PLAYER
from .controls import NO_KEYS, Controls
from .frozen import Frozen
from .level import Level
from .mistakes import check_level, checked_settings, checked_vec
from .setup import Setup
from .stages import Stages
from .state import TICK, Player, State
from .step import first_state, next_state


@plain_signature
@dataclasses.dataclass(frozen=True)
class Game(Setup):
    """A level and its physics. An omitted argument comes from the level, then from the defaults.

    `gravity` is in m/s², and `down` in degrees counter-clockwise from +x. `terminal_velocity`
    (None for no cap) and `run_speed` are in m/s, and `jump_height` in m. `restitution` is that of
    plain solids, and between bodies. `mass` is the player's, in kg. `memory` is what the first
    state remembers, such as {"score": 0}.
    `actions` gives each extra action its key, such as {"dash": "shift"}.

    >>> game = Game(Level.parse("P..E\\n####"))
    >>> state = game.start()
    >>> while state.status == "playing":
    ...     state = game.step(state, Controls(right=True))
    >>> state.status
    'won'
    """

    level: Level
    gravity: float = DEFAULTS["gravity"]
    down: float = DEFAULTS["down"]
    terminal_velocity: float | None = DEFAULTS["terminal_velocity"]
    run_speed: float = DEFAULTS["run_speed"]
    jump_height: float = DEFAULTS["jump_height"]
    restitution: float = DEFAULTS["restitution"]
    _: dataclasses.KW_ONLY
    mass: float = PLAYER.mass
    memory: Mapping[str, Any] = Frozen()
    actions: Mapping[str, Any] = Frozen()
    stages: Stages = dataclasses.field(default=Stages(), repr=False)

    def __post_init__(self) -> None:
        check_level(self.level, Level)
        vars(self).update(checked_settings(vars(self)))  # the way to set up a frozen class

    def using(self, **stages: Callable[..., Any]) -> Game:
        """A new game that runs on your functions, such as `using(move=my_move, rule=my_rule)`."""
        return self.changed(stages=replace_stages(self.stages, stages))

    def changed(self, **changes: Any) -> Game:
        """A new game with other physics or another level, such as `changed(gravity=1.62)`."""
        return dataclasses.replace(self, **vars(self)["_omitted"] | changes)

    def start(self, position: Vec | None = None, velocity: Vec = ZERO) -> State:
        """The first state: at P and still, unless given a position (m) or a velocity (m/s)."""
        position = checked_vec(self.level.start if position is None else position, "position")
        player, down = (
            Player(position, checked_vec(velocity, "velocity")),
            Vec.from_angle(self.down),
        )
        return first_state(self, State(player, down, down, down, memory=self.memory))

    def step(self, state: State, controls: Controls = NO_KEYS, dt: float = TICK) -> State:
        """The state `dt` seconds later, with `controls` held. The old state is left as it was."""
        checked_dt(dt)
        return next_state(self, state, controls, dt) if state.status == "playing" else state
