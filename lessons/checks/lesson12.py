"""Lesson 12, flip-assists."""

import math
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers
from gravitykit.course.checking.values import show
from gravitykit.physics.vector import Vec
from gravitykit.physics.zones import latch, lerp_angle

from .scenes import DIRECTIONS

UP, DOWN = Vec(0, 1), Vec(0, -1)
ANGLES = [0, 45, 90, 180, 270]  # degrees


def count_flips(downs: list[Vec]) -> int:
    return sum(before.dot(after) < 0 for before, after in pairwise(downs))


def shortest_turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def turn(shortest_turn: Function, start: float, end: float) -> Any:
    """Half a turn is as short one way as the other."""
    degrees = shortest_turn(start, end)
    return -degrees if math.isclose(degrees, -180) else degrees


def angle(lerp_angle: Function, start: float, end: float, fraction: float) -> Any:
    """Rounding may leave 0° a hair under 360°."""
    degrees = lerp_angle(start, end, fraction)
    return 0 if math.isclose(degrees, 360) else degrees


NEVER_LETS_GO = (
    "Outside the bar you still hold on, so the player would fall for ever. When `inside` is "
    "empty, the answer is `None`, whatever is held."
)


def random_turns(dice: Random) -> list[Vec]:
    """None is a quarter turn, which rounding could put on either side of 90°."""
    turns = dice.choices([0, 30, -60, 120, -150, 180], k=4)
    return [Vec.from_angle(angle) for angle in accumulate(turns, initial=dice.randrange(360))]


def draw_latch(angle: float | None, held: float | None, inside: list[float]) -> Picture:
    if angle is None:
        return DIRECTIONS.note("nothing is held")
    return DIRECTIONS.arrow(Vec.from_angle(angle), "held").note(f"{angle:g}° is held")


def draw_count_flips(flips: int, downs: list[Vec]) -> Picture:
    scene = Picture.graph("tick", "down")
    for tick, down in enumerate(downs):
        scene = scene.arrow(Vec(0.45 * down.x, down.y), start=(tick, 0))
    return scene.note(f"flips: {show(flips)}")


def between(start: float, end: float) -> Picture:
    return DIRECTIONS.arrow(Vec.from_angle(start), "start").arrow(Vec.from_angle(end), "end")


def draw_lerp_angle(degrees: float, start: float, end: float, fraction: float) -> Picture:
    """The arc tells 370° from 10°, which the arrow cannot."""
    return between(start, end).angle(degrees).arrow(Vec.from_angle(degrees), f"{degrees:.4g}°")


EXERCISES = [
    Exercise(
        "latch",
        latch,
        [
            (None, [270]),
            (270, [90]),
            (270, []),
            (None, []),
            (90, [270, 90]),
            (None, [90, 270]),
            (0, [180]),
            (None, [0]),
            (None, [270, 90]),
            (None, [180, 270, 0]),
        ],
        random_case=lambda dice: (
            dice.choice([None, None, *ANGLES]),
            dice.sample(ANGLES, dice.randint(0, 3)),
        ),
        mistakes=[
            Mistake(
                "no memory",
                lambda held, inside: inside[0] if inside else None,
                "The second half of the bar takes over. If you already hold an angle, keep it.",
            ),
            Mistake(
                "never lets go",
                lambda held, inside: inside[0] if held is None and inside else held,
                NEVER_LETS_GO,
            ),
            Mistake(
                "took 0 for nothing",
                lambda held, inside: (held or inside[0]) if inside else None,
                "Yours lets go of a held angle of 0°, which is a real angle: right. Python "
                "treats 0 as false, so the test for holding nothing is `held is None`.",
            ),
            Mistake(
                "let go between the halves",
                lambda held, inside: (held if held in inside else inside[0]) if inside else None,
                "Keep the angle even after leaving its own half. Let go only outside them all.",
            ),
            Mistake(
                "returned the list",
                lambda held, inside: (inside if held is None else held) if inside else None,
                "Yours returns a list. Return one angle from `inside`: the first.",
            ),
            Mistake(
                "took the last",
                lambda held, inside: (inside[-1] if held is None else held) if inside else None,
                "When you enter two at once, take the first in the list.",
            ),
            Mistake(
                "never lets go",
                lambda held, inside: inside[0] if held is None else held,
                NEVER_LETS_GO,
            ),
            Oversight(
                "did not take the first",
                lambda held, inside: (min(inside) if held is None else held) if inside else None,
                "Yours goes wrong only on entering several at once. Take the first in the list, "
                "whatever its size.",
                when=lambda held, inside: held is None and len(inside) > 1,
            ),
        ],
        hint="With `inside` empty, return `None`. Otherwise keep `held` if there is one, or else "
        "take the first of `inside`.",
        picture=draw_latch,
    ),
    Exercise(
        "count_flips",
        count_flips,
        [
            [DOWN, DOWN, UP, UP, UP],
            [DOWN, UP, DOWN, DOWN, UP],
            [UP, UP, UP],
            [DOWN, Vec(0.6, -0.8), Vec(1, 0), UP],
            [Vec(1, 0), Vec(-0.8, 0.6), Vec(-0.8, 0.6), Vec(1, 0)],
            [DOWN],
            [Vec(0.96, -0.28), Vec(0.96, 0.28)],
            [Vec(0, 1), Vec(1, 0)],
        ],
        random_case=random_turns,
        mistakes=[
            Mistake(
                "compared with the first",
                lambda downs: sum(downs[0].dot(down) < 0 for down in downs),
                "That counts the ticks spent upside down. Compare each with the one just before.",
            ),
            Mistake(
                "compared the first with the last",
                lambda downs: count_flips([downs[-1], *downs]),
                "Yours also counts a flip between the last direction and the first, which are "
                "not neighbours. Start with the second, since index -1 means the last item.",
            ),
            Mistake(
                "counted every change",
                lambda downs: sum(before != after for before, after in pairwise(downs)),
                "Yours counts gentle turns too. A flip is a turn of more than 90°, where the "
                "dot product is negative.",
            ),
            Mistake(
                "counted quarter turns",
                lambda downs: sum(before.dot(after) <= 0 for before, after in pairwise(downs)),
                "Yours counts a turn of exactly 90°, where the dot product is 0. A flip is more "
                "than that.",
            ),
            Mistake(
                "exact opposites only",
                lambda downs: sum(before == -after for before, after in pairwise(downs)),
                "Any turn of more than 90° counts, not only an exact reversal.",
            ),
            Mistake(
                "stopped at the first",
                lambda downs: min(1, count_flips(downs)),
                "You never get past 1. Each flip must add 1 to the count.",
            ),
            Mistake(
                "compared angles across 0°",
                lambda downs: sum(abs(a.angle() - b.angle()) > 90 for a, b in pairwise(downs)),
                "From 350° to 10° is a turn of only 20°, though the numbers are 340 apart. "
                "The dot product has no such cut: it is negative for more than 90°.",
            ),
        ],
        hint="Compare each direction with the one before it. They are over 90° apart when their "
        "dot product is below 0.",
        picture=draw_count_flips,
    ),
    Exercise(
        "shortest_turn",
        shortest_turn,
        [(30, 100), (100, 30), (350, 10), (10, 350), (0, 270), (200, 15), (90, 270), (270, 90)]
        + [(45, 45), (359.5, 0.25)],
        random_case=numbers((0, 359), (0, 359)),
        measure=turn,
        label="shortest_turn(start={0}, end={1})",
        mistakes=[
            Mistake(
                "the long way round",
                lambda start, end: end - start,
                "That is more than half a turn, so the other way round is shorter.",
            ),
            Mistake(
                "always counter-clockwise",
                lambda start, end: (end - start) % 360,
                "You always go counter-clockwise. Over 180°, go back the other way: subtract 360.",
            ),
            Mistake(
                "lost the sign",
                lambda start, end: abs(shortest_turn(start, end)),
                "The size is right, but the camera needs the way too. Clockwise is negative.",
            ),
            Mistake(
                "mended only big turns",
                lambda start, end: end - start - 360 * (end - start > 180),
                "A turn can also be too negative. What should happen below -180?",
            ),
            Mistake(
                "mended only negative turns",
                lambda start, end: end - start + 360 * (end - start < -180),
                "A turn can also be too positive. What should happen above 180?",
            ),
        ],
        hint="Start from `end - start`. While that is over 180, take away 360, and while it is "
        "under -180, add 360.",
        picture=lambda turn, start, end: between(start, end).angle(turn, f"{turn:.4g}°", start),
    ),
    Exercise(
        "lerp_angle",
        lerp_angle,
        [(20, 100, 0.25), (350, 30, 0.5), (10, 330, 0.75), (350, 10, 0.5), (300, 200, 0.1)]
        + [(40, 300, 0), (270, 90, 1)],
        random_case=lambda dice: (
            dice.randrange(360),
            dice.randrange(360) + 0.5,
            number(dice, 0, 1),
        ),
        measure=angle,
        label="lerp_angle(start={0}, end={1}, fraction={2})",
        mistakes=[
            Mistake(
                "the long way round",
                lambda start, end, fraction: start + (end - start) * fraction,
                "That is the dizzy lerp, which goes the long way round. The turn to take a "
                "fraction of is the one that `shortest_turn` gives.",
            ),
            Mistake(
                "left the circle",
                lambda start, end, fraction: start + shortest_turn(start, end) * fraction,
                "The right direction, but lap after lap the number would grow. The whole sum "
                "must be brought round to between 0 and 360: `(...) % 360`.",
            ),
            Mistake(
                "wrapped only the turn",
                lambda start, end, fraction: start + shortest_turn(start, end) * fraction % 360,
                "In yours, the turn is wrapped at 360, but the sum is not. `%` is worked out "
                "before `+`, so it takes brackets to wrap the whole sum.",
            ),
            Mistake(
                "forgot the start",
                lambda start, end, fraction: shortest_turn(start, end) * fraction % 360,
                "That is how far to turn. Add it to where you began.",
            ),
            Mistake(
                "all the way at once",
                lambda start, end, fraction: end,
                "The camera would snap. Make only `fraction` of the turn.",
            ),
        ],
        hint="Begin at `start`, add that fraction of the shortest turn, and bring the result "
        "round to between 0 and 360.",
        picture=draw_lerp_angle,
    ),
]
