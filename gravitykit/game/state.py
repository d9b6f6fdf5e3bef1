"""Everything that one moment of a platformer consists of."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from ..physics.vector import ZERO, Vec
from ..safety.errors import StateError, quoted, suggest
from ..safety.guards import as_number, as_vec
from .bodies import Actor, Body, Legs
from .cells import Cell, cell_of
from .frozen import Frozen, freeze
from .mistakes import check_spawn, checked_vec
from .rope import Rope

TICK = 1 / 60  # s
SHORTEST_ROPE = 0.1  # m
MOST_ROPES = 100


class Player(NamedTuple):
    position: Vec  # m, of the centre
    velocity: Vec  # m/s

    @property
    def mass(self) -> NoReturn:
        raise AttributeError("The player's mass is game.mass, not state.player.mass.")


class State(NamedTuple):
    """One moment of a platformer. It never changes: each step makes a new one."""

    player: Player
    down: Vec  # the unit vector that gravity points along, here and now
    level_down: Vec  # what `down` is outside all zones; switches set it
    earlier: Vec  # what `level_down` goes back to when the timer runs out
    timer: float = 0.0  # s left on a timed switch
    latched: float | None = None  # degrees: the flip-assist that holds the player
    time: float = 0.0  # s
    status: str = "playing"  # or "won" or "lost"
    grounded: bool = False
    moves: int = 0  # how often the player has changed gravity with a switch
    collected: frozenset[Cell] = frozenset()
    powered: bool = True  # whether switches work
    cell: Cell | None = None  # the cell last entered, so that its tile fires once
    legs: Legs = Legs()
    events: tuple[str, ...] = ()  # what happened in the last step
    memory: Mapping[str, Any] = Frozen()
    changed_tiles: Mapping[Cell, str] = Frozen()  # the character that each has become
    bodies: tuple[Body, ...] = ()  # the actors
    spawned: int = 0  # how many there have ever been
    checkpoint: State | None = None  # losing goes back to this one's place and gravity
    ropes: tuple[Rope, ...] = ()  # and springs
    pushes: Mapping[Hashable, float] = Frozen()  # N: how hard the bodies in a heap press together

    @property
    def fuel(self) -> int:
        """How much fuel has been collected."""
        return len(self.collected)

    def changed(self, **changes: Any) -> State:
        """A copy with some fields changed; `position` and `velocity` are the player's."""
        changes = {name: checked_field(name, value) for name, value in changes.items()}
        if "down" in changes:  # or the next step would turn it straight back
            changes.setdefault("level_down", changes["down"])
        position = changes.pop("position", self.player.position)
        velocity = changes.pop("velocity", self.player.velocity)
        return self._replace(**{"player": Player(position, velocity), **changes})

    def remember(self, /, **values: Any) -> State:
        """A copy with these in its `memory`, such as `remember(score=1)`. Lists become tuples."""
        return self._replace(memory=Frozen({**self.memory, **freeze(values)}))

    def with_tile(self, cell: tuple[float, float], character: str) -> State:
        """A copy in which the cell at (x, y) is another tile, such as "." for empty."""
        change = as_changed_tiles(
            {checked_vec(cell, "The cell"): freeze(character, "The character")}
        )
        return self._replace(changed_tiles=Frozen({**self.changed_tiles, **change}))

    def spawn(self, actor: Actor, position: Vec, velocity: Vec = ZERO) -> State:
        """A copy with one more body, at a position (m) and with a velocity (m/s)."""
        check_spawn(actor, Actor, len(self.bodies))
        motion = checked_vec(position, "position"), checked_vec(velocity, "velocity")
        body = Body(actor, self.spawned, *motion, self.level_down)
        return self._replace(bodies=(*self.bodies, body), spawned=self.spawned + 1)

    def with_body(
        self, body: Body, *, position: Vec | None = None, velocity: Vec | None = None
    ) -> State:
        """A copy in which this body has a new position (m), a new velocity (m/s), or both."""
        if not isinstance(body, Body):
            raise StateError(f"with_body needs one of state.bodies, not {quoted(body)}.")
        changes: dict[str, Any] = {}
        if position is not None:
            changes |= {"position": checked_vec(position, "position"), "grounded": False}
        if velocity is not None:
            changes |= {"velocity": checked_vec(velocity, "velocity")}
        bodies = (b._replace(**changes) if b.number == body.number else b for b in self.bodies)
        return self._replace(bodies=tuple(bodies))

    def without(self, body: Body) -> State:
        """A copy from which this body has gone."""
        others = tuple(each for each in self.bodies if each.number != body.number)
        return self.untie(body)._replace(bodies=others)

    def tie(
        self,
        anchor: Vec,
        length: float | None = None,
        body: Body | Player | None = None,
        stiffness: float | None = None,
    ) -> State:
        """A copy with a rope from the point `anchor` (m) to the player, or to `body`.

        Its `length` (m) is the distance now, unless given. With a `stiffness` (N/m) it is a spring.
        It takes the place of any other between that point and that body.
        """
        anchor, number = checked_vec(anchor, "anchor"), number_of(body, "tie")
        ends = {-1: self.player.position} | {each.number: each.position for each in self.bodies}
        if number not in ends:
            return self  # it has gone
        if stiffness is not None:
            stiffness = checked_size(stiffness, "stiffness", 0, "N/m")
        shortest = SHORTEST_ROPE if stiffness is None else 0
        if length is None:
            length = max((anchor - ends[number]).length(), shortest)
        rope = Rope(anchor, checked_size(length, "length", shortest, "m"), number, stiffness)
        others = [each for each in self.ropes if (each.anchor, each.body) != (anchor, number)]
        if len(others) >= MOST_ROPES:
            raise StateError(
                f"There are too many ropes: the limit is {MOST_ROPES}. Does a rule tie one on "
                "every step? Remove old ones with state.untie()."
            )
        return self._replace(ropes=(*others, rope))

    def untie(self, body: Body | Player | None = None) -> State:
        """A copy with no rope or spring on the player, or on `body`."""
        number = number_of(body, "untie")
        return self._replace(ropes=tuple(rope for rope in self.ropes if rope.body != number))


# The rest of this file checks what a state is given, so that a mistake is named where it is made.


def number_of(body: Body | Player | None, method: str) -> int:
    if not isinstance(body, Body | Player | None):
        raise StateError(
            f"{method} needs one of state.bodies, or state.player, not {quoted(body)}."
        )
    return body.number if isinstance(body, Body) else -1


def checked_size(value: Any, name: str, least: float, unit: str) -> float:
    with suppress(ValueError):
        if as_number(value) >= least:
            return as_number(value)
    raise StateError(f"{name} is {quoted(value)}, but must be a number, {least:g} {unit} or more.")


def as_kind(kind: type, value: Any) -> Any:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def as_cell(value: Any) -> Cell:
    return cell_of(as_vec(value))


def as_changed_tiles(changes: Any) -> Frozen:
    return Frozen({as_cell(cell): each for cell, each in freeze(dict(changes)).items()})


def as_events(events: Any) -> tuple[str, ...]:
    return (events,) if isinstance(events, str) else freeze(tuple(events), "events")


def or_none(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: None if value is None else convert(value)


# What each field holds: in words, and as a function that converts it or raises an error.
FIELDS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    **dict.fromkeys(
        ["position", "velocity", "down", "level_down", "earlier"], ("a Vec of two numbers", as_vec)
    ),
    **dict.fromkeys(["timer", "time"], ("a number", as_number)),
    **dict.fromkeys(["moves", "spawned"], ("a whole number", int)),
    **dict.fromkeys(["grounded", "powered"], ("True or False", bool)),
    **dict.fromkeys(["memory", "pushes"], ("a dictionary", lambda each: freeze(dict(each)))),
    "player": ("a position and a velocity", lambda pair: Player(*map(as_vec, pair))),
    "latched": ("an angle or None", or_none(as_number)),
    "cell": ("an (x, y) or None", or_none(as_cell)),
    "collected": ("some cells", lambda cells: frozenset(map(as_cell, cells))),
    "legs": ("the legs of a state", lambda legs: as_kind(Legs, legs)),
    "events": ("a list of names", as_events),
    "changed_tiles": ('a dictionary such as {(2, 0): "."}', as_changed_tiles),
    "bodies": ("a list of bodies", lambda bodies: tuple(as_kind(Body, each) for each in bodies)),
    "ropes": ("a list of ropes", lambda ropes: tuple(as_kind(Rope, each) for each in ropes)),
    "checkpoint": ("a state or None", or_none(lambda state: as_kind(State, state))),
}
STATUSES = ("playing", "won", "lost")


def checked_field(name: str, value: Any) -> Any:
    """`value` in the form that a state holds it: pairs become Vecs, and lists are frozen."""
    if name == "status":
        if value not in STATUSES:
            meant = {"win": "won", "lose": "lost"}.get(str(value).lower(), str(value))
            raise StateError(f"status cannot be {quoted(value)}. {suggest(meant, STATUSES)}")
        return value
    if name not in FIELDS:
        advice = suggest(name, [*FIELDS, "status"])
        raise StateError(f"A state has no {name!r}. {advice} For your own, use remember.")
    description, convert = FIELDS[name]
    try:
        return convert(value)
    except StateError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise StateError(f"{name} is {quoted(value)}, but must be {description}.") from None
