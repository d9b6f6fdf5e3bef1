"""The hack in which a student draws a level, and the solver plays it with and without bounces."""

import math
from dataclasses import replace

import gravitykit.course.checks.drawings as drawings
import gravitykit.course.checks.level_rules as level_rules

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.random_cases import number


def drop_needed(ledge: float, bounces: int) -> float:
    return ledge * 2.0**bounces


def pit(drop: int, ledge: int, floor: str = "B") -> str:
    """A map with the start `drop` m above a pit's floor, and the exit `ledge` m above it."""
    left = ["#P"] + ["##"] * drop
    right = [".#"] * (drop - ledge) + ["E#"] + ["##"] * ledge
    rows = [f"{start}.....{end}" for start, end in zip(left, right, strict=True)]
    return "\n".join([*rows, f"##{floor * 5}##"])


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
                "Your drop grows by √2 for each bounce, which compares speeds. Here you compare "
                "heights.",
            ),
        ],
        picture=drawings.drop_needed,
    ),
    Exercise(
        "bounce-level",
        lambda: pit(5, 2),
        [0],
        judge=level_rules.judge_level,
        mistakes=[
            replace(level_rules.NOT_A_MAP, function=lambda: "....E\n##B##"),
            replace(level_rules.BREAKS_A_RULE, function=lambda: pit(6, 2, floor="S")),
            replace(level_rules.OUT_OF_REACH, function=lambda: pit(4, 3)),
            replace(level_rules.NO_BOUNCE_NEEDED, function=lambda: pit(3, 0)),
        ],
        success="The solver wins with your bounce blocks, and finds no way without them.",
        picture=drawings.short_cut,
    ),
]
