"""Lesson 4, bouncing."""

import math

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.course.checking.stored import Stored
from gravitykit.physics.motion import bounce
from gravitykit.physics.vector import Vec

from .scenes import HEIGHTS, flight, hop, top_of_hop

Curve = tuple[list[float], list[float]]

BOUNCES = [(10, 0.8), (12, 0.5), (3.5, 1), (7, 0.25), (0.4, 0.9), (20, math.sqrt(0.5))]
HEIGHT_FOR_SPEED = "height ratio used as speed ratio"
NO_ROOT = "That is a half, not a square root. Use `math.sqrt(x)`."


def giving(*speeds: float) -> Stored:
    """A mistake by its results for BOUNCES, since as code it would be the answer to a hack."""
    return Stored(BOUNCES, speeds, parameters=["speed", "restitution"])


def peak_height(speed: float, gravity: float) -> float:
    return speed**2 / (2 * gravity)


def restitution_for(fraction: float) -> float:
    return math.sqrt(fraction)


def total_distance(height: float, fraction: float) -> float:
    return height * (1 + fraction) / (1 - fraction)


def peaks(peak_height: Function) -> Curve:
    speeds = [float(speed) for speed in range(1, 21)]
    return speeds, [peak_height(speed, 10) for speed in speeds]


def first_bounce(arriving: float, leaving: float) -> Picture:
    """A drop that lands at one speed (m/s), and the hop that follows, under 10 m/s²."""
    landing = arriving / 10
    scene = HEIGHTS.path(flight(0, 10, landing, arriving**2 / 20), "drop")
    if leaving < 0:
        return scene.arrow(Vec(1, leaving) * landing / 4, "into the floor", start=(landing, 0))
    return scene.path([point + Vec(landing, 0) for point in hop(leaving, 10)], "rebound")


def draw_total_distance(total: float, height: float, fraction: float) -> Picture:
    scene = Picture.line("distance travelled (m)").arrow(height, "drop")
    scene = scene.arrow(2 * height * fraction, "first hop", start=height)
    return scene.arrow(total, "total")


EXERCISES = [
    Exercise(
        "bounce",
        bounce,
        BOUNCES,
        random_case=numbers((0.5, 40), (0.125, 1)),
        mistakes=[
            Mistake(
                HEIGHT_FOR_SPEED,
                lambda speed, restitution: speed * restitution**2,
                "Yours keeps the restitution squared, which is the fraction of the height that "
                "comes back. The speed is multiplied by the restitution just once.",
            ),
            Mistake(
                "restitution taken as a height ratio",
                giving(8.944272, 8.485281, 3.5, 3.5, 0.3794733, 16.81793),
                "Yours keeps the square root of the restitution. But restitution is a ratio of "
                "speeds already, so it needs no root.",
            ),
            Mistake(
                "wrong sign",
                lambda speed, restitution: -speed * restitution,
                "A speed has no direction, so both are positive. The game turns the ball round.",
            ),
            Mistake(
                "the speed lost",
                lambda speed, restitution: speed * (1 - restitution),
                "That is the speed that the ball loses. Return the speed that it keeps.",
            ),
            Mistake(
                "subtracted the restitution",
                lambda speed, restitution: speed - restitution,
                "Restitution is a fraction, not a number of m/s. How do you take a fraction of 10?",
            ),
            Mistake(
                "divided by the restitution",
                lambda speed, restitution: speed / restitution,
                "Your ball leaves faster than it arrived. A bounce can only lose speed.",
            ),
            Mistake(
                "lost no speed",
                lambda speed, restitution: speed,
                "Your ball would bounce for ever. Use `restitution`.",
            ),
            Mistake(
                HEIGHT_FOR_SPEED,
                lambda speed, restitution: speed / 2,
                "Yours keeps half of the speed on every floor. The fraction to keep is "
                "`restitution`.",
            ),
            Mistake(
                "typed in the restitution",
                giving(7.071068, 8.485281, 2.474874, 4.949747, 0.2828427, 14.14214),
                "That is right for one kind of floor only. Use `restitution`.",
            ),
        ],
        hint="Multiply the speed by the restitution: with 0.8, the ball keeps 80% of its speed.",
        picture=lambda leaving, speed, _: first_bounce(speed, leaving),
    ),
    Exercise(
        "peak_height",
        peak_height,
        [(30, 10), (10, 10), (11.5, 30), (0, 9.81), (4, 1.62)],
        random_case=numbers((0, 40), (1.5, 30)),
        mistakes=[
            Mistake(
                "did not square the speed",
                lambda v, g: v / (2 * g),
                "Twice the speed gives you twice the height. It should give four times.",
            ),
            Mistake(
                "time for height",
                lambda v, g: v / g,
                "That is how many seconds the climb takes. How far does the ball get in that time?",
            ),
            Mistake(
                "forgot the half",
                lambda v, g: v * v / g,
                "That is twice too high, as if the ball kept its speed all the way up. In v² = "
                "2gh, the square is divided by 2 as well as by g.",
            ),
            Mistake(
                "multiplied by gravity",
                lambda v, g: v * v / 2 * g,
                "Stronger gravity sends your ball higher! Divide by all of `(2 * gravity)`, in "
                "brackets.",
            ),
            Mistake(
                "speed for height",
                lambda v, g: math.sqrt(2 * g * v),
                "That is √(2gh), which turns a height into a speed. You need to go the other way.",
            ),
        ],
        hint="Start from v² = 2gh: square the speed, and divide by all of 2g.",
        picture=top_of_hop,
        curve=peaks,
        axes=("speed (m/s)", "height (m)"),
    ),
    Exercise(
        "restitution_for",
        restitution_for,
        [0.5, 0.25, 0.81, 1, 0.1],
        random_case=lambda dice: dice.randint(1, 100) / 100,
        mistakes=[
            Mistake(
                HEIGHT_FOR_SPEED,
                lambda fraction: fraction,
                "That is the ratio of the heights, and restitution is a ratio of speeds. "
                "Half the speed came back to only a quarter of the height.",
            ),
            Mistake(
                "squared in place of the root",
                lambda fraction: fraction**2,
                "That is the fraction squared, which takes you from speed to height. You need "
                "to go the other way.",
            ),
            Mistake(
                "doubled in place of the root",
                lambda fraction: 2 * fraction,
                "That is twice the fraction, which is right for ¼ only by luck. What undoes a "
                "square?",
            ),
            Mistake("power of 1, then halved", lambda fraction: fraction / 2, NO_ROOT),
            Mistake(
                "typed in the half",
                lambda fraction: math.sqrt(0.5),
                "Right for half the height! Now make it work for any `fraction`.",
            ),
        ],
        hint="The height goes as the square of the speed, so take the square root of `fraction`.",
        success="A ball dropped from 5 m now comes back to 2.5 m.",
        picture=lambda restitution, _: first_bounce(10, 10 * restitution),
    ),
    Exercise(
        "total_distance",
        total_distance,
        [(8, 0.5), (9, 0.25), (5, 0), (20, 0.75), (12, 0.6)],
        random_case=numbers((5, 40), (0.125, 0.75)),
        tolerance=0.01,  # a loop has to stop somewhere
        mistakes=[
            Mistake(
                "counted each hop once",
                lambda h, f: h / (1 - f),
                "That counts each hop's height once. After each bounce the ball goes up and "
                "comes down, so each hop counts twice.",
            ),
            Mistake(
                "counted the first fall twice",
                lambda h, f: 2 * h / (1 - f),
                "Too far by one `height`. The first fall has no way up.",
            ),
            Mistake(
                "forgot the first fall",
                lambda h, f: 2 * h * f / (1 - f),
                "The hops are right. What about the fall before the first bounce?",
            ),
            Mistake(
                "only one bounce",
                lambda h, f: h + 2 * h * f,
                "That is the first fall and just one hop. Every hop must be in the total before "
                "it is returned.",
            ),
            Mistake(
                "squared the height ratio",
                lambda h, f: total_distance(h, f**2),
                "Your hops shrink by `fraction` twice over. It is a ratio of heights already, "
                "so each hop is `fraction` times the one before.",
            ),
            Mistake(
                "root of the height ratio",
                lambda h, f: total_distance(h, math.sqrt(f)),
                "Your hops shrink by only the square root of `fraction`, which is a ratio of "
                "speeds. Each hop is `fraction` times as high as the one before.",
            ),
        ],
        hint="Count the first fall once, and then each hop twice, up and down: from 8 m with a "
        "half, 8 + (4 + 4) + (2 + 2) + ... Loop for as long as a hop is over 1 mm, which "
        "in metres is 0.001.",
        picture=draw_total_distance,
    ),
]
