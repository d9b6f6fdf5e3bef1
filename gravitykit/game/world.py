"""The step's working copy of a state. It is changed freely, and then becomes the next state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from ..physics.collisions import Contact, Solid
from ..physics.motion import move, move_by_axis
from ..physics.vector import ZERO, Vec, new_tuple
from ..physics.zones import Zone
from .bodies import PLAYER, Actor, Body, Legs
from .cells import Cell
from .level import Level
from .mistakes import run_rule
from .stages import Stages
from .state import AnyGame, Player, State
from .terrain.nearby import Terrain

body_fields = attrgetter(*Body._fields)
AT = {name: place for place, name in enumerate(State._fields)}


@dataclass(slots=True, eq=False)
class Mover:
    """A body while it is being moved: the fields of a Body, then what each phase finds out."""

    actor: Actor
    number: int
    position: Vec
    velocity: Vec
    down: Vec
    latched: float | None
    grounded: bool
    legs: Legs
    facing: int = 1
    blocked: bool = False

    wanted: float = 0.0  # m/s sideways: what its keys ask for
    gone: bool = False
    solids: tuple[Solid, ...] = ()  # those that it could hit
    triggers: tuple[Cell, ...] = ()  # the cells nearby that have a rule
    contacts: Sequence[Contact] = ()
    ground: Contact | None = None  # the contact that it stands on
    gravity: Vec = ZERO  # m/s²
    well: tuple[list[Zone], Vec] | None = None  # zones that pull to one point, and the way there
    load: Vec = ZERO  # m/s²: gravity, and the push of other bodies
    push: Vec = ZERO  # m/s²: its feet or friction, or steering in the air
    acceleration: Vec = ZERO  # m/s²: all those, and the push of the surfaces
    end: tuple[Vec, Vec] = (ZERO, ZERO)  # the position and velocity that its move would end at


def as_body(mover: Mover) -> Body:
    return new_tuple(Body, body_fields(mover))


class World:
    """A game and its movers. `state` holds the rest: the switches, the memory, the tiles."""

    def __init__(self, game: AnyGame, state: State) -> None:
        self.game, self.state, self.time, self.cell = game, state, state.time, state.cell
        self.level: Level = game.level
        self.stages: Stages = game.stages
        self.move = move_by_axis if game.stages.move is move else game.stages.move
        self.terrain: Terrain = game._terrain
        self.player = Mover(
            PLAYER, -1, *state.player, state.down, state.latched, state.grounded, state.legs
        )
        self.actors = {body.number: Mover(*body) for body in state.bodies}

    def snapshot(self) -> State:
        """The state of things now."""
        player, fields = self.player, list(self.state)  # `_replace` takes three times as long
        fields[AT["player"]] = new_tuple(Player, (player.position, player.velocity))
        fields[AT["down"]], fields[AT["latched"]] = player.down, player.latched
        fields[AT["grounded"]], fields[AT["legs"]] = player.grounded, player.legs
        fields[AT["time"]], fields[AT["cell"]] = self.time, self.cell
        fields[AT["bodies"]] = tuple(map(as_body, self.actors.values())) if self.actors else ()
        return new_tuple(State, fields)

    def obey(self, owner: str, rule: Callable[..., State], *arguments: Any) -> None:
        """Run a rule on the state of things now, and go on from the state that it returns."""
        before, player = self.snapshot(), self.player
        self.state = state = run_rule(owner, rule, before, *arguments)
        (player.position, player.velocity), self.cell = state.player, state.cell
        player.latched, player.grounded, player.legs = state.latched, state.grounded, state.legs
        if state.bodies is not before.bodies:
            # A body that the rule has changed or made sets off in the next round.
            untouched = {body.number for body in set(before.bodies) & set(state.bodies)}
            for number, mover in self.actors.items():
                mover.gone = number not in untouched
            self.actors = {
                body.number: self.actors[body.number] if body.number in untouched else Mover(*body)
                for body in state.bodies
            }

    def announce(self, event: str, mover: Mover | None = None) -> None:
        """Report something that has happened, unless it happened only to an actor."""
        if mover in (None, self.player) and event not in self.state.events:
            self.state = self.state._replace(events=(*self.state.events, event))

    def lose(self, mover: Mover) -> None:
        """The end of a body that is crushed, or has fallen out of the level."""
        mover.gone = True
        self.actors.pop(mover.number, None)
        if mover is self.player:
            self.state = self.state._replace(status="lost")
