"""The forces on a body and the work that they do, as the engine itself works them out."""

from collections import defaultdict

from gravitykit.game.controls import NO_KEYS, Controls
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK, State
from gravitykit.game.step import move_on, next_state
from gravitykit.game.world import Mover, World
from gravitykit.measure.totals import kinetic_energies
from gravitykit.physics.vector import Vec

Work = dict[int, dict[str, float]]  # J, by a body's number and then by the name of the force


def forces_on(
    game: Game, state: State, controls: Controls = NO_KEYS, number: int = -1
) -> dict[str, Vec]:
    """Each force (N) on the body with this number, by name. They add up to m·a.

    The player's number is -1. These are the forces of the first substep, with `controls` held.
    No rule is run: what a rule does takes no time, so it is a blow and not a force.
    """
    seen: list[dict[str, Vec]] = []

    def watch(body: Mover, start: Vec, dt: float) -> None:
        if body.number == number and dt > 0 and not seen:
            seen.append({name: force * body.actor.mass for name, force in body.forces.items()})

    move_on(World(game, state.changed(status="playing"), watch), controls, TICK)
    return seen[0] if seen else {}


def measured_step(
    game: Game, state: State, controls: Controls = NO_KEYS, dt: float = TICK
) -> tuple[State, Work]:
    """What `game.step` gives, and the work that each force did on each body in that step.

    Under "impacts" is what took no time: landings, jumps, knocks and rules. So for each body the
    sum is its change of kinetic energy.
    """
    work: Work = defaultdict(lambda: defaultdict(float))

    def watch(body: Mover, start: Vec, dt: float) -> None:
        moved = body.position - start
        for name, force in body.forces.items():
            # Round a curve, the normal force turns as the body does, and stays square to its path.
            along = body.curve.solid.velocity * dt if body.curve and name == "normal" else moved
            work[body.number][name] += force.dot(along) * body.actor.mass  # W = F·d

    after = next_state(game, state, controls, dt, watch) if state.status == "playing" else state
    before = kinetic_energies(game, state)
    for number, energy in kinetic_energies(game, after).items():
        work[number]["impacts"] = energy - before.get(number, 0.0) - sum(work[number].values())
    return after, {number: dict(each) for number, each in work.items()}
