"""Judging the level that a student draws: the solver plays it with and without bounces."""

import math
from typing import Any

from gravitykit.course.checking.exercise import Function, Mistake
from gravitykit.course.checking.stored import Stored
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.physics.motion import bounce
from gravitykit.safety.errors import LevelError
from gravitykit.safety.time_limit import unwatched
from gravitykit.search.solver import Solution, search_for_win

WIDEST, TALLEST = 20, 12  # tiles
ALLOWED = ".#BX*PE"
# Steps of the game. A search that gives up proves nothing, so both lean the student's way.
LOOK_FOR_WIN, LOOK_FOR_SHORT_CUT = 30_000, 6_000
NOTHING = ((), ())  # to draw. Left to itself, a check would draw the map that is the answer.


def attempt(level: Level, share: float, budget: int) -> Solution:
    """The solver's try, on blocks that give back `share` of the height."""
    game = Game(level, terminal_velocity=None, jump_height=0)
    restitution = math.sqrt(share)
    game = game.using(bounce=lambda speed, _: bounce(speed, restitution))
    return unwatched(lambda: search_for_win(game, budget))


def broken_rule(level: Level) -> str | None:
    characters = set("".join(level.rows))
    if others := sorted(characters - set(ALLOWED)):
        return f"The map uses {' '.join(others)}, but may use only {' '.join(ALLOWED)}"
    if level.width > WIDEST or level.height > TALLEST:
        return f"The map is {level.width} by {level.height}. The limit is {WIDEST} by {TALLEST}."
    if missing := sorted(set("BE") - characters):
        return f"The map has no {' and no '.join(missing)}."
    return None


def judge_level(bounce_level: Function, too_weak: float | None) -> tuple[Any, ...] | None:
    """It must be won on real blocks, and not on ones that give back `too_weak` of the height."""
    try:
        level = Level.parse(bounce_level())
    except LevelError as error:
        return str(error), NOT_A_MAP, NOTHING, NOTHING
    if problem := broken_rule(level):
        return problem, BREAKS_A_RULE, NOTHING, NOTHING
    if not (solution := attempt(level, 0.5, LOOK_FOR_WIN)):
        return str(solution), OUT_OF_REACH, NOTHING, NOTHING
    if too_weak is not None and (solution := attempt(level, too_weak, LOOK_FOR_SHORT_CUT)):
        blocks = "give back only a quarter" if too_weak else "do not bounce"
        finding = f"On blocks that {blocks}, the solver won in {solution.states[-1].time:.1f} s."
        way = [state.player.position for state in solution.states]
        mistake = TOO_EASY if too_weak else NO_BOUNCE_NEEDED
        return finding, mistake, (level.rows, way), (level.rows, [])
    return None


AS_JUDGED = Stored([], [])  # The judge names each of these itself, so none needs an example here.
NOT_A_MAP = Mistake(
    "not a map",
    AS_JUDGED,
    'Return the map itself, as text between triple quotes ("""), with one `P` in it.',
)
BREAKS_A_RULE = Mistake(
    "breaks a rule",
    AS_JUDGED,
    "Read the first rule again. It makes sure that only a bounce can lift the player.",
)
OUT_OF_REACH = Mistake(
    "goal out of reach",
    AS_JUDGED,
    "A bounce gives back half of the fall. Count both heights from the top of the bounce blocks, "
    "leave a little to spare, and see that the way across is not too far.",
)
NO_BOUNCE_NEEDED = Mistake(
    "can be won without a bounce",
    AS_JUDGED,
    "There is a way to win by walking and falling. A player steers in the air, so a long fall "
    "also crosses a wide gap. Move the goal further off, or put a wall in the way.",
)
TOO_EASY = Mistake(
    "a weak bounce is enough",
    AS_JUDGED,
    "Worn blocks still get the player there. They reach further than a quarter of the fall: the "
    "player is round, and rolls up over a corner that the bounce just misses. Keep the goal's "
    "ledge at least half a metre above that quarter, and look for steps on the way to it.",
)
