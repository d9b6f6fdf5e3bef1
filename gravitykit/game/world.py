"""The step's working copy of a state. It is changed freely, and then becomes the next state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..physics.collisions import Contact, Solid
from ..physics.vector import ZERO, Vec
from ..physics.zones import Zone
from .bodies import Actor, Body, Legs
from .cells import Cell
from .mistakes import run_rule
from .setup import Setup
from .stages import no_forces
from .state import Player, State


@dataclass(slots=True, eq=False)
class Mover:
    """A body while it is being moved: the fields of a Body, then what each phase finds out."""

    actor: Actor
    number: int
    position: Vec  # m
    velocity: Vec  # m/s
    down: Vec  # the way that gravity points, where it is
    latched: float | None  # degrees: the way that a flip-assist (lesson 12) holds gravity
    grounded: bool  # something holds it up: its `ground`, another body, or two steep faces
    legs: Legs  # what running and jumping remember from step to step; see bodies.py
    facing: int = 1  # the way that it last steered: 1 is right, and -1 is left
    blocked: bool = False  # it has just run into something

    wanted: float = 0.0  # m/s sideways: what its keys ask for
    gone: bool = False  # it has been crushed, or removed, or has fallen out of the level
    solids: tuple[Solid, ...] = ()  # those that it could hit
    triggers: tuple[Cell, ...] = ()  # the cells nearby that have a rule
    contacts: Sequence[Contact] = ()  # the surfaces that it touches
    ground: Contact | None = None  # the one of those that it stands on
    curve: Contact | None = None  # the one that it is going round
    gravity: Vec = ZERO  # m/s²
    well: Sequence[Zone] = ()  # its zones, if one pulls towards a point, as a planet's does
    central_pull: Vec | None = None  # m/s², if they all pull towards the same point
    applied: dict[str, Vec] = field(default_factory=dict)  # N/kg: your own forces, and springs
    forces: dict[str, Vec] = field(default_factory=dict)  # all, by name, in N/kg, which is m/s²
    acceleration: Vec = ZERO  # m/s²: their sum

    def feel(self, name: str, force: Vec) -> None:
        """Add a force, in newtons for each kilogram of the body. Nothing else accelerates it."""
        if force != ZERO:
            self.forces[name] = self.forces[name] + force if name in self.forces else force
            self.acceleration += force

    def load(self) -> Vec:
        """The sum (N/kg) of the forces that need no contact."""
        return sum(self.applied.values(), self.gravity)

    def as_body(self) -> Body:
        return Body(
            self.actor,
            self.number,
            self.position,
            self.velocity,
            self.down,
            self.latched,
            self.grounded,
            self.legs,
            self.facing,
            self.blocked,
        )


Watch = Callable[[Mover, Vec, float], None]  # told of each move: the body, its start and the time


class World:
    """A game and its movers. `state` holds the rest: the switches, the memory, the tiles."""

    def __init__(self, game: Setup, state: State, watch: Watch | None = None) -> None:
        self.game = game
        self.watch = watch  # for the instruments in measure/
        self.level = game.level
        self.stages = game.stages  # the functions that a student can replace, such as `move`
        self.terrain = game._terrain
        self.state = state
        self.time = state.time
        self.cell = state.cell
        self.player = Mover(
            game._player, -1, *state.player, state.down, state.latched, state.grounded, state.legs
        )
        self.actors = {body.number: Mover(*body) for body in state.bodies}
        self.active_tiles = self.terrain.active_tiles(state.changed_tiles)
        self.laws = [tile.forces for tile in self.active_tiles if tile.forces]
        if game.stages.forces is not no_forces:
            self.laws.append(game.stages.forces)

    def everyone(self) -> list[Mover]:
        return [self.player, *self.actors.values()]

    def body(self, number: int) -> Mover | None:
        return self.player if number == -1 else self.actors.get(number)

    def is_playing(self, body: Mover) -> bool:
        return self.state.status == "playing" and not body.gone

    def snapshot(self) -> State:
        """The state of things now."""
        player = self.player
        return self.state._replace(
            player=Player(player.position, player.velocity),
            down=player.down,
            latched=player.latched,
            grounded=player.grounded,
            legs=player.legs,
            time=self.time,
            cell=self.cell,
            bodies=tuple([mover.as_body() for mover in self.actors.values()]),
        )

    def obey(self, owner: str, rule: Callable[..., State], *arguments: object) -> None:
        """Run a rule on the state of things now, and go on from the state that it returns."""
        before = self.snapshot()
        self.state = after = run_rule(owner, rule, before, *arguments)
        self.cell = after.cell
        self.player.position, self.player.velocity = after.player
        self.player.latched = after.latched
        self.player.grounded = after.grounded
        self.player.legs = after.legs
        if after.bodies is not before.bodies:
            self.replace_actors(before.bodies, after.bodies)

    def replace_actors(self, before: Sequence[Body], after: Sequence[Body]) -> None:
        """A body that a rule has made or changed gets a new mover, which sets off next round."""
        unchanged = {body.number for body in set(before) & set(after)}
        for number, mover in self.actors.items():
            mover.gone = number not in unchanged
        self.actors = {
            body.number: self.actors[body.number] if body.number in unchanged else Mover(*body)
            for body in after
        }

    def announce(self, event: str, body: Mover) -> None:
        """Report something that has happened to a body, if that is the player."""
        if body is self.player and event not in self.state.events:
            self.state = self.state._replace(events=(*self.state.events, event))

    def lose(self, body: Mover) -> None:
        """The end of a body."""
        body.gone = True
        self.actors.pop(body.number, None)
        if body is self.player:
            self.state = self.state._replace(status="lost")
