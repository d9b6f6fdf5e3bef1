"""The hacks in which a bounce meets a limit: rest, a trampoline's top, and terminal velocity."""

import math

import gravitykit.course.checks.drawings as drawings
import gravitykit.course.checks.outcomes as outcomes

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.random_cases import number, numbers

from .hack_heights import REBOUND, ROOT_HALF, G, bounce_half


def settle(speed: float) -> float:
    leaving = speed * ROOT_HALF
    return leaving if leaving**2 / (2 * G) >= 0.2 else 0.0


def count_hops(height: float) -> int:
    return 0 if height / 2 < 0.2 else 1 + count_hops(height / 2)


def trampoline(speed: float) -> float:
    return math.sqrt(2 * min(speed**2 / 2 + 15, G * 6))


def capped_rebound(height: float, terminal_velocity: float) -> float:
    return min(height, highest_fair_drop(terminal_velocity)) / 2


def highest_fair_drop(terminal_velocity: float) -> float:
    return terminal_velocity**2 / (2 * G)


EXERCISES = [
    Exercise(
        "settle",
        settle,
        [8, 4, 3, 2.5, 1, 0.1],
        random_case=lambda dice: number(dice, *dice.choice([(0.125, 2.5), (3, 8)])),
        tolerance=0.025,
        curve=outcomes.settling,
        mistakes=[
            Mistake(
                "never stops",
                bounce_half,
                "The big bounces are right, but the small ones go on. When should the answer be 0?",
            ),
            Mistake(
                "compared a speed with a height",
                lambda speed: speed * ROOT_HALF * (speed * ROOT_HALF >= 0.2),
                "Yours stops at the wrong size of hop. 0.2 is in metres, and a speed is in m/s. "
                "Work out how high the hop would be.",
            ),
            Mistake(
                "tested the fall, not the hop",
                lambda speed: speed * ROOT_HALF * (speed**2 / (2 * G) >= 0.2),
                "One hop late. The rule is about the hop to come, not the fall that just ended.",
            ),
        ],
        hint="Find the speed for half the height first. Then ask how high that hop would be.",
        success="It bounces while it is worth it, and then lies still.",
        picture=drawings.speeds,
    ),
    Exercise(
        "count-hops",
        count_hops,
        [4, 1, 0.3, 10],
        random_case=numbers((0.25, 10)),
        mistakes=[
            Mistake(
                "counted the drop",
                lambda height: count_hops(height) + 1,
                "One too many. The first fall is no hop, nor is one that is too low to make.",
            ),
        ],
    ),
    Exercise(
        "trampoline",
        trampoline,
        [1, 0.5, 3, 5, 9],
        random_case=numbers((0.5, 9)),
        measure=outcomes.rebound,
        tolerance=0.02,
        label=REBOUND,
        curve=outcomes.climbing,
        mistakes=[
            Mistake(
                "no limit",
                lambda speed: math.sqrt(speed**2 + 30),
                "The push is right, but nothing stops it. How much energy does 6 m take?",
            ),
            Mistake(
                "added speeds, not energies",
                lambda speed: min(speed + math.sqrt(30), math.sqrt(2 * G * 6)),
                "That is what adding speeds gives, but it is energies that add. Turn the speed "
                "into energy, add, and turn it back.",
            ),
            Mistake(
                "forgot the ½ in ½v²",
                lambda speed: min(math.sqrt(speed**2 + 15), math.sqrt(2 * G * 6)),
                "Each bounce gains only half what it should. A kilogram has ½v² joules, not v².",
            ),
            Mistake(
                "limit used as a speed",
                lambda speed: min(math.sqrt(speed**2 + 30), 6),
                "The limit is 6 metres, not 6 m/s. What speed just reaches it?",
            ),
        ],
        success="The same gain on every bounce, and never a centimetre over the limit.",
        picture=drawings.rebound,
    ),
    Exercise(
        "highest-fair-drop",
        highest_fair_drop,
        [10, 20, 4],
        random_case=numbers((4, 20)),
        tolerance=0.01,
        mistakes=[
            Mistake(
                "a time for a height",
                lambda terminal_velocity: terminal_velocity / G,
                "That is the time it takes to reach the cap. How far has it fallen by then?",
            ),
        ],
        picture=drawings.highest_fair_drop,
    ),
    Exercise(
        "capped-rebound",
        capped_rebound,
        [(2, 10), (8, 10), (40, 10), (40, 20)],
        random_case=numbers((2, 40), (10, 20)),
        tolerance=0.02,
        curve=outcomes.rebounds_by_drop,
        axes=("drop (m)", "rebound (m)"),
        mistakes=[
            Mistake(
                "always half",
                lambda height, terminal_velocity: height / 2,
                "The floor cannot know how far the block fell, only how fast it arrives.",
            ),
            Mistake(
                "always at the cap",
                lambda height, terminal_velocity: highest_fair_drop(terminal_velocity) / 2,
                "Right for long falls. A short one ends before it reaches the cap.",
            ),
            Mistake(
                "halved before the cap",
                lambda height, cap: min(height / 2, highest_fair_drop(cap)),
                "The cap acts on the way down, and the bounce comes after. Keep that order.",
            ),
        ],
        success="Half for a short fall, and one fixed height for every long one.",
        picture=drawings.rebound,
    ),
]
