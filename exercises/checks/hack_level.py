"""The hack in which a student draws a level, and the solver plays it with and without bounces."""

import math

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.random_cases import number
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.safety.errors import LevelError
from gravitykit.safety.time_limit import unwatched
from gravitykit.search.solver import Solution, search_for_win

WIDEST, TALLEST = 20, 12  # tiles
ALLOWED = ".#BX*PE"
# Steps of the game. A search that gives up proves nothing, so both lean the student's way.
LOOK_FOR_WIN, LOOK_FOR_SHORT_CUT = 30_000, 6_000


def drop_needed(ledge: float, bounces: int) -> float:
    return ledge * 2.0**bounces


def pit(drop: int, ledge: int, floor: str = "B") -> str:
    """A map with the start `drop` m above a pit's floor, and the exit `ledge` m above it."""
    left = ["#P"] + ["##"] * drop
    right = [".#"] * (drop - ledge) + ["E#"] + ["##"] * ledge
    rows = [f"{start}.....{end}" for start, end in zip(left, right, strict=True)]
    return "\n".join([*rows, f"##{floor * 5}##"])


def attempt(level: Level, share: float, budget: int) -> Solution:
    """The solver's try, on blocks that give back `share` of the height."""
    game = Game(level, terminal_velocity=None, jump_height=0)
    game = game.using(bounce=lambda speed, _: speed * math.sqrt(share))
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


def judge_level(bounce_level: Function, too_weak: float | None) -> tuple[str, Mistake] | None:
    """It must be won on real blocks, and not on ones that give back `too_weak` of the height."""
    try:
        level = Level.parse(bounce_level())
    except LevelError as error:
        return str(error), NOT_A_MAP
    if problem := broken_rule(level):
        return problem, BREAKS_A_RULE
    if not (solution := attempt(level, 0.5, LOOK_FOR_WIN)):
        return str(solution), OUT_OF_REACH
    if too_weak is not None and (solution := attempt(level, too_weak, LOOK_FOR_SHORT_CUT)):
        blocks = "give back only a quarter" if too_weak else "do not bounce"
        finding = f"On blocks that {blocks}, the solver won in {solution.states[-1].time:.1f} s."
        return finding, TOO_EASY if too_weak else NO_BOUNCE_NEEDED
    return None


NOT_A_MAP = Mistake(
    "not a map",
    lambda: "....E\n##B##",
    'Return the map itself, as text between triple quotes ("""), with one `P` in it.',
)
BREAKS_A_RULE = Mistake(
    "breaks a rule",
    lambda: pit(6, 2, floor="S"),
    "Read the first rule again. It makes sure that only a bounce can lift the player.",
)
OUT_OF_REACH = Mistake(
    "goal out of reach",
    lambda: pit(4, 3),
    "A bounce gives back half of the fall. Count both heights from the top of the bounce blocks, "
    "leave a little to spare, and see that the way across is not too far.",
)
NO_BOUNCE_NEEDED = Mistake(
    "can be won without a bounce",
    lambda: pit(3, 0),
    "There is a way to win by walking and falling. A player steers in the air, so a long fall "
    "also crosses a wide gap. Move the goal further off, or put a wall in the way.",
)
TOO_EASY = Mistake(
    "a weak bounce is enough",
    lambda: pit(5, 1),
    "Worn blocks still get the player there. They reach further than a quarter of the fall: the "
    "player is round, and rolls up over a corner that the bounce just misses. Keep the goal's "
    "ledge at least half a metre above that quarter, and look for steps on the way to it.",
)

EXERCISES = [
    Exercise(
        "drop-needed",
        drop_needed,
        [(3, 1), (1, 2), (2, 3), (5, 0)],
        random_case=lambda dice: (number(dice, 0.5, 6), dice.randrange(5)),
        mistakes=[
            Mistake(
                "halved, not doubled",
                lambda ledge, bounces: ledge / 2**bounces,
                "That is where a drop from the ledge would end up. Work backwards: each bounce "
                "needs a fall of twice its height.",
            ),
            Mistake(
                "added for each bounce",
                lambda ledge, bounces: ledge * 2 * bounces,
                "Each bounce halves what is left, so the doublings multiply. Three make 8, not 6.",
            ),
            Mistake(
                "speed ratio used on heights",
                lambda ledge, bounces: ledge * math.sqrt(2) ** bounces,
                "√2 compares the speeds before and after a bounce. Here you compare heights.",
            ),
        ],
    ),
    Exercise(
        "bounce-level",
        lambda: pit(5, 2),
        [0],
        judge=judge_level,
        mistakes=[NOT_A_MAP, BREAKS_A_RULE, OUT_OF_REACH, NO_BOUNCE_NEEDED],
        success="The solver wins with your bounce blocks, and finds no way without them.",
    ),
]
