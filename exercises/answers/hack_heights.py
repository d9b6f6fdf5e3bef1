"""The hacks about how high a bounce goes. Their hidden cases are in the notebooks in exercises/."""

import math

import gravitykit.course.checks.drawings as drawings
import gravitykit.course.checks.outcomes as outcomes

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.random_cases import numbers

G = 9.81  # m/s²
ROOT_HALF = math.sqrt(0.5)


def hit_floor(height: float, velocity: float) -> float:
    return -velocity if height <= 0 and velocity < 0 else velocity


def bounce_half(speed: float) -> float:
    return speed * ROOT_HALF


def bounce_to(speed: float, fraction: float) -> float:
    return speed * math.sqrt(fraction)


def measured_restitution(drop_height: float, rebound_height: float) -> float:
    return math.sqrt(rebound_height / drop_height)


REBOUND = "The height of the rebound in metres, after a drop from {0} m"
STAYS_DOWN = Mistake(
    "no rebound, or a minus sign",
    lambda speed: -speed * ROOT_HALF,
    "The block never leaves the floor. A speed is only a size, so return a number above 0: "
    "the game turns the block round for you.",
)
LOSES_NOTHING = Mistake(
    "no speed lost",
    lambda speed: speed,
    "The block leaves as fast as it arrived, so it gets all the way back. It has to lose some.",
)

EXERCISES = [
    Exercise(
        "hit-floor",
        hit_floor,
        [(3, -2), (0, -5), (-0.1, -6), (-0.05, 6), (2, 4)],
        random_case=numbers((-0.5, 1), (-9, 9)),
        mistakes=[
            Mistake(
                "sticks in the floor",
                lambda height, velocity: -velocity if height <= 0 else velocity,
                "A ball that has already bounced may still be under the floor on the next tick. "
                "Yours is sent down again. Ask which way it is going, as well as where it is.",
            ),
            Mistake(
                "waits for exactly 0",
                lambda height, velocity: -velocity if height == 0 else velocity,
                "Yours bounces only at a height of exactly 0. The ball moves in jumps, so it "
                "skips past 0 without ever being there.",
            ),
            Mistake(
                "bounces in mid-air",
                lambda height, velocity: abs(velocity),
                "Your ball turns round wherever it is, so it never falls. Look at `height`.",
            ),
            Mistake(
                "stops dead",
                lambda height, velocity: 0 if height <= 0 and velocity < 0 else velocity,
                "That is a landing. To bounce, keep the size of the velocity and change its sign.",
            ),
            Mistake(
                "misses the floor itself",
                lambda height, velocity: abs(velocity) if height < 0 else velocity,
                "Nearly. At a height of exactly 0 the ball is touching the floor too.",
            ),
        ],
        success="It falls freely, turns at the floor, and never gets stuck there.",
        picture=drawings.hit_floor,
    ),
    Exercise(
        "bounce-half",
        bounce_half,
        [4, 2, 8],
        random_case=numbers((2, 8)),
        measure=outcomes.rebound,
        tolerance=0.05,
        label=REBOUND,
        curve=outcomes.bouncing,
        mistakes=[
            Mistake(
                "half the speed for half the height",
                lambda speed: speed / 2,
                "Half the speed gets only a quarter of the height: the block rises more slowly, "
                "and for less time too. How does height depend on speed in `v² = 2gh`?",
            ),
            Mistake(
                "squared the half",
                lambda speed: speed / 4,
                "Yours keeps a quarter of the speed. It is the speed squared that has to halve.",
            ),
            Mistake(
                "root of the speed",
                lambda speed: math.sqrt(speed / 2),
                "Yours goes with the root of the speed. Twice as fast in should mean twice as "
                "fast out.",
            ),
            Mistake(
                "returned a height",
                lambda speed: speed**2 / (4 * G),
                "That is the height to reach, in metres. Now find the speed that gets there.",
            ),
            Mistake(
                "ratio upside down",
                lambda speed: speed / ROOT_HALF,
                "The block goes twice as high, not half. Should it leave faster, or slower?",
            ),
            STAYS_DOWN,
            LOSES_NOTHING,
        ],
        hint="Find the height that `speed` came from, halve it, and find the speed for that.",
        success="The block comes back to half its height, wherever it is dropped from.",
        picture=drawings.rebound,
    ),
    Exercise(
        "loses-height",
        bounce_half,
        [4, 1],
        judge=outcomes.loses_height,
        mistakes=[STAYS_DOWN, LOSES_NOTHING],
        hint="The block should leave the floor, more slowly than it arrived.",
    ),
    Exercise(
        "bounce-to",
        bounce_to,
        [(4, 0.25), (4, 0.8), (2, 0.5), (6, 1)],
        random_case=numbers((2, 6), (0.25, 1)),
        measure=outcomes.rebound_at_fraction,
        tolerance=0.05,
        label=REBOUND + " with a fraction of {1}",
        curve=outcomes.bouncing_to_a_quarter,
        mistakes=[
            Mistake(
                "height ratio used as speed ratio",
                lambda speed, fraction: speed * fraction,
                "Yours keeps `fraction` of the speed, but `fraction` compares heights. The "
                "height then shrinks by that fraction twice over.",
            ),
            Mistake(
                "squared the fraction",
                lambda speed, fraction: speed * fraction**2,
                "Height goes with speed squared. From heights back to speeds, undo a square.",
            ),
            Mistake(
                "always half",
                lambda speed, fraction: speed * ROOT_HALF,
                "That is the half-height bounce. Where in it does the half stand?",
            ),
        ],
        success="One function now makes every ball, from putty to perfect rubber.",
        picture=drawings.rebound,
    ),
    Exercise(
        "measured-restitution",
        measured_restitution,
        [(4, 1), (2, 1.5), (2.54, 1.35)],
        random_case=numbers((2, 5), (0.5, 2)),
        tolerance=0.01,
        mistakes=[
            Mistake(
                "restitution taken as a ratio of heights",
                lambda drop_height, rebound_height: rebound_height / drop_height,
                "That compares the heights. Restitution compares the speeds.",
            ),
            Mistake(
                "ratio upside down",
                lambda drop_height, rebound_height: math.sqrt(drop_height / rebound_height),
                "Above 1, a ball would leave faster than it came. Which height goes on top?",
            ),
        ],
        picture=drawings.restitution,
    ),
]
