"""Lesson 10's invented tile. Any rule will do that changes something, if the game can go on.

The judge drops a player into the tile in a real game, in many different states.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.random_cases import vector
from gravitykit.course.checking.values import brief
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.game.tile import Tile
from gravitykit.physics.vector import Vec
from gravitykit.safety.errors import StageError

WORKSHOP = """
    **********....................
    ..............................
    ..........................?...
    ..............................
    ..............................
    ..............?...............
    ..............................
    .P..?.........................
    ##############################
"""
FUEL = [(x, 8) for x in range(10)]
PLACES = [Vec(4.5, 1.4), Vec(14.5, 3.5), Vec(26.5, 6.5)]  # in each tile; the first is on the floor
DOWNS = [Vec(0, -1), Vec(0, -1), Vec(0, 1), Vec(1, 0), Vec(-1, 0)]
# A game's clock is hardly ever on a round number, so a rule that waits for one never fires.
TIMES = [0.037 + 0.1 * n for n in range(120)] + [12.337 + 0.9 * n for n in range(60)] + [599.537]
TICKS_AFTER = 3

NOT_A_STATE = Mistake(
    "did not return a state",
    lambda state, tile, game: state.player.velocity * 2,
    "A rule returns a whole state. Wrap your change up: `state.changed(velocity=...)`.",
)
NOT_A_VEC = Mistake(
    "a number for a Vec",
    lambda state, tile, game: state.changed(velocity=20),
    "A position, a velocity or a direction needs an x and a y, as in `Vec(0, 20)`.",
)
NO_WAY_DOWN = Mistake(
    "no direction for gravity",
    lambda state, tile, game: state.changed(level_down=Vec(0, 0)),
    "`level_down` is only a direction, so it cannot switch gravity off. Give it a length of 1.",
)
NO_CHANGE = Mistake(
    "changed nothing",
    lambda state, tile, game: state,
    "The state that comes back must differ from the one that went in, at least some of the "
    "time. A state is never changed in place: return the new one that `state.changed(...)` "
    "makes.",
)
FORGETFUL = Mistake(
    "ignored the state",
    lambda state, tile, game: game.start(),
    "That throws away the clock and the fuel. Build on the state you are given, with "
    "`state.changed(...)`. The player's home, for one, is `position=game.level.start`.",
)
UNKNOWN_STATUS = Mistake(
    "unknown status",
    lambda state, tile, game: state.changed(status="dead"),
    'The game knows three: "playing", "won" and "lost".',
)


def my_rule(state: State, tile: Tile, game: Game) -> State:
    return state.changed(velocity=state.down * -15)


def arrivals(game: Game) -> Iterator[State]:
    """A player inside the tile, at many times and speeds, and with any amount of fuel."""
    dice = Random(10)
    for time in TIMES:
        velocity = dice.choice([Vec(7, 0), Vec(-7, 0), vector(dice, 2), vector(dice, 20)])
        yield game.start(dice.choice(PLACES), velocity).changed(
            time=time,
            collected=frozenset(FUEL[: dice.choice([0, dice.randint(1, len(FUEL))])]),
            level_down=dice.choice(DOWNS),
            moves=dice.randrange(10),
            timer=dice.choice([0, 0, 1.5]),
            powered=dice.random() < 0.8,
        )


def flaw(after: Any) -> tuple[str, Mistake] | None:
    """What is plainly wrong with something that a rule returned."""
    if not isinstance(after, State):
        return f"Your rule gave {brief(after)}.", NOT_A_STATE
    position, velocity = after.player.position, after.player.velocity
    vectors = {"position": position, "velocity": velocity, "level_down": after.level_down}
    for name, value in vectors.items():
        if not isinstance(value, Vec):
            return f"The {name} became {brief(value)}.", NOT_A_VEC
    if after.level_down.length() == 0:
        return "The level_down became Vec(0, 0).", NO_WAY_DOWN
    if after.status not in ("playing", "won", "lost"):
        return f"The status became {brief(after.status)}.", UNKNOWN_STATUS
    return None


def judge(rule: Function) -> str | tuple[str, Mistake] | None:
    visits: list[tuple[State, Any]] = []  # (what went in, what came out)

    def noting(state: State, tile: Tile, game: Game) -> Any:
        visits.append((state, rule(state, tile, game)))
        return state if flaw(visits[-1][1]) else visits[-1][1]

    game = Game(Level.parse(WORKSHOP, tiles={"?": Tile("invention", enter=noting)}))
    for state in arrivals(game):
        earlier = len(visits)
        try:
            for _ in range(TICKS_AFTER):
                state = game.step(state)
        except StageError as error:
            if len(visits) == earlier:
                raise  # in the rule itself, so its line can be shown
            return f"The game could not go on. {error}"
        for _, after in visits[earlier:]:
            if found := flaw(after):
                return found
    if all(after == before for before, after in visits):
        tried = f"{len(visits)} times, with the clock at up to 10 minutes and with 0 to 10 fuel"
        return f"The player entered your tile {tried}, and nothing ever changed.", NO_CHANGE
    if all(after == visits[0][1] for _, after in visits):
        return "Your rule gave the very same state, whatever came in.", FORGETFUL
    return None


EXERCISES = [
    Exercise(
        "my_rule",
        my_rule,
        [()],
        judge=judge,
        mistakes=[
            NOT_A_STATE,
            NOT_A_VEC,
            NO_WAY_DOWN,
            NO_CHANGE,
            FORGETFUL,
            UNKNOWN_STATUS,
        ],
        hint="Any change will do, if the game can go on from it.",
        success="The game can run on it. Whether it is fun is for you to find out.",
    ),
]
