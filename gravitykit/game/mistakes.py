"""The engine's checks on what a beginner gives it, each with a message that names the fix."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import Any

from ..physics import motion
from ..physics.defaults import DEFAULTS, Default
from ..physics.vector import ZERO, Vec
from ..safety.errors import LevelError, StageError, StateError, quoted
from ..safety.guards import as_vec, guard
from ..safety.settings import checked, setting
from .frozen import Frozen, freeze

TOP_SPEED = 10_000  # m/s
MOST_ACTORS = 500


def checked_vec(value: Any, name: str) -> Vec:
    try:
        return as_vec(value)
    except (TypeError, ValueError, OverflowError):
        raise StateError(f"{name} is {quoted(value)}, but must be a Vec of two numbers.") from None


def run_rule(owner: str, rule: Callable[..., Any], state: Any, *arguments: Any) -> Any:
    """The state that a rule returns, if the game can go on with it."""
    try:
        after = rule(state, *arguments)
    except StateError as error:
        error.args = (f"In the rule of {owner}: {error}",)
        raise
    if not isinstance(after, type(state)):
        tip = " Is a return missing?" if after is None else ""
        raise StageError(f"The rule of {owner} gave {quoted(after)}. It must return a state.{tip}")
    if not checked_vec(after.player.velocity, "velocity").length() <= TOP_SPEED:
        raise StageError(f"The rule of {owner} set a speed over the limit of {TOP_SPEED:,} m/s.")
    if after.level_down == ZERO:
        raise StageError(
            f"The rule of {owner} set down to Vec(0, 0), which points nowhere. "
            "For no gravity, use Game(level, gravity=0)."
        )
    return after


def check_changed_tiles(changed: Mapping[Any, str], allowed: Collection[str]) -> None:
    for character in set(changed.values()).difference(allowed):
        raise StateError(
            f"with_tile cannot make {quoted(character)}. Give it one of: {' '.join(allowed)}. "
            "Slopes, slides and teleports must be on the map; for an actor, use spawn."
        )


def check_spawn(actor: Any, kind: type, count: int) -> None:
    if not isinstance(actor, kind):
        raise StateError(f"spawn needs an Actor, such as Actor('slime'), not {quoted(actor)}.")
    if count >= MOST_ACTORS:
        raise StateError(
            f"There are too many actors: the limit is {MOST_ACTORS}. Does a rule spawn one on "
            "every step? Remove old ones with state.without(body)."
        )


def check_actor(actor: Any) -> None:
    where = f"Actor {quoted(actor.name)}: "
    given = [name for name in ("run_speed", "restitution") if getattr(actor, name) is not None]
    for name in ("mass", "radius", *given):
        checked(name, getattr(actor, name), where)
    checked("gravity", actor.gravity, where, {"gravity": (-100, 100)})
    patterns = {"think": lambda body, state, game: 0, "touch": lambda state, body, game, normal: 0}
    for name, pattern in patterns.items():
        if getattr(actor, name) is not None:
            guard(name, getattr(actor, name), pattern, ("", bool))


def check_controls(controls: Any, kind: type, name: str) -> None:
    if not isinstance(controls, kind):
        raise StageError(
            f"The think of {name!r} gave {quoted(controls)}. It must return Controls, "
            "such as Controls(left=True), or Controls() to stand still."
        )


def checked_forces(forces: Any, body_name: str) -> dict[str, Vec]:
    """What a `forces` function gave, if it is a dictionary from names to Vecs."""
    if not isinstance(forces, Mapping):
        tip = " Is a return missing?" if forces is None else ""
        raise StageError(
            f"forces gave {quoted(forces)} for the {body_name}. It must return a dictionary, such "
            f'as {{"thrust": Vec(0, 900)}}, or {{}} for no forces.{tip}'
        )
    checked = {}
    for name, force in forces.items():
        try:
            checked[str(name)] = as_vec(force)
        except (TypeError, ValueError, OverflowError):
            raise StageError(
                f"The force {quoted(name)} on the {body_name} is {quoted(force)}, but it must "
                "be a Vec of two finite numbers, in newtons, such as Vec(0, 900)."
            ) from None
    return checked


def too_stiff(name: str, body_name: str, mass: float) -> StageError:
    return StageError(
        f"The force {name!r} is too stiff for the {body_name}, of {mass:g} kg: it changes so much "
        "with a small move that the game cannot follow it. Make it weaker, or the body heavier."
    )


def check_level(level: Any, kind: type) -> None:
    if not isinstance(level, kind):
        raise TypeError("Game needs a Level: make one with Level.parse(map) or Level.load(name).")


def checked_settings(given: dict[str, Any]) -> dict[str, Any]:
    """The arguments of Game, with those left out taken from the level, and a note of which."""
    omitted = {name: given[name] for name in DEFAULTS if isinstance(given[name], Default)}
    given = given | {name: given["level"].physics.get(name, given[name]) for name in omitted}
    return {name: setting(name, given[name]) for name in DEFAULTS} | {
        "mass": checked("mass", given["mass"]),
        "memory": checked_memory(given["memory"]),
        "actions": checked_actions(given["actions"]),
        "_omitted": omitted,
    }


def no_room_for(body: Any, height: int) -> LevelError:
    """The error for a body that starts inside a solid, on a map `height` cells high."""
    x, y = body.position
    where = f"Row {height - math.floor(y)}, column {math.floor(x) + 1}"
    return LevelError(f"{where}: there is no room for the {body.actor.name} here. Move it.")


def checked_memory(memory: Any) -> Frozen:
    if not isinstance(memory, Mapping):
        raise LevelError('memory must be a dictionary, such as memory={"score": 0}.')
    return Frozen(freeze(memory))


def checked_actions(actions: Any) -> Frozen:
    if not isinstance(actions, Mapping) or not all(isinstance(name, str) for name in actions):
        raise LevelError('actions must give each name its key, such as actions={"dash": "shift"}.')
    return Frozen(freeze(actions))


def blame_for_runaway(stages: Any, forces: Mapping[str, Vec]) -> None:
    """Raise an error if a student's stage can be why the speed of a body has run away."""
    if stages == type(stages)():
        return
    question = "Is a dt missing, or does a bounce give back more than it gets?"
    if forces and stages.forces is not type(stages)().forces:
        biggest = max(forces, key=lambda name: forces[name].length())
        question = f"Is the force {biggest!r} too big, or does it point the wrong way?"
    raise StageError(f"The speed has run away past the limit of {TOP_SPEED:,} m/s. {question}")


def blame_for_sticking(move: Callable[..., Any]) -> None:
    """Raise an error if a wrong `move` is why no time can pass."""
    trial = Vec(1, 2), Vec(3, 4), Vec(5, -6), 0.01
    if math.dist(move(*trial)[0], motion.move(*trial)[0]) > 1e-9:
        raise StageError(
            "The game is stuck: however small dt is, the player ends up inside a solid. "
            "Does move multiply by dt, and go the way the velocity points?"
        )
