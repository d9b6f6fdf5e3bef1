"""Which body the camera and the instruments follow, and what moved it."""

from collections.abc import Iterable
from typing import NamedTuple

from gravitykit.game.bodies import Body
from gravitykit.game.controls import Controls
from gravitykit.game.platformer import Game
from gravitykit.game.stages import no_rule
from gravitykit.game.state import State
from gravitykit.safety.errors import suggest


class Cause(NamedTuple):
    """What a state came from, which it does not say itself. A slider changes the game mid-run."""

    game: Game
    controls: Controls


def player_of(game: Game, state: State) -> Body:
    """The player, in the same form as an actor's body."""
    return Body(game._player, -1, *state.player, state.down, legs=state.legs)


def watched(game: Game, state: State, name: str | None) -> Body | None:
    """The newest body of that name, if there is one now. With no name, it is the player."""
    if name is None:
        return player_of(game, state)
    return next((body for body in reversed(state.bodies) if body.name == name), None)


def checked_watch(name: object, games: list[object], states: Iterable[State] = ()) -> str | None:
    """The name to watch, or None for the player. One that this run cannot have is refused."""
    if name is None or name == "player":
        return None
    if not isinstance(name, str):
        raise TypeError(f'watch must be an actor\'s name, as in watch="ball", not {name!r:.40}.')
    platformers = [game for game in games if isinstance(game, Game)]
    if not platformers:
        raise ValueError("A maze has no actors to watch.")
    names = {
        actor.name
        for game in platformers
        for character, actor in game.level.actors.items()
        if any(character in row for row in game.level.rows)
    }
    names |= {body.name for state in states for body in state.bodies}
    if name not in names and not any(map(_may_spawn, platformers)):
        advice = suggest(name, ["player", *sorted(names)])
        raise ValueError(f"There is no actor called {name!r} to watch. {advice}")
    return name


def _may_spawn(game: Game) -> bool:
    """Whether any rule could add an actor that is not on the map."""
    hooks = ("enter", "touch", "rule")
    has_own = any(getattr(own, hook, None) for own in game.level.tiles.values() for hook in hooks)
    return has_own or game.stages.rule is not no_rule
