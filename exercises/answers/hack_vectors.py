"""The hacks that bounce in any direction: off a tilted block, and in a gravity zone."""

import math
from random import Random

import gravitykit.course.checks.drawings as drawings

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.random_cases import direction, number, numbers, vector
from gravitykit.physics.vector import Vec


def block_normal(tilt: float) -> Vec:
    return Vec.from_angle(90 + tilt)


def deflect(velocity: Vec, normal: Vec, restitution: float) -> Vec:
    return velocity - normal * ((1 + restitution) * min(0, velocity.dot(normal)))


def top_in_zone(start: Vec, wall: Vec, angle: float) -> Vec:
    down = Vec.from_angle(angle)
    return start + down * ((wall - start).dot(down) / 2)


def top_on_planet(start: Vec, centre: Vec, radius: float) -> Vec:
    return centre + (start - centre).unit() * (((start - centre).length() + radius) / 2)


def random_zone(dice: Random) -> tuple[Vec, Vec, float]:
    start, angle = vector(dice), dice.randrange(360)
    wall = start + Vec.from_angle(angle) * 8 + vector(dice, 4)
    return start, Vec(round(wall.x), round(wall.y)), angle


EXERCISES = [
    Exercise(
        "block-normal",
        block_normal,
        [0, 30, -45, 90],
        random_case=numbers((-89, 89)),
        tolerance=0.001,
        margin=0.001,
        mistakes=[
            Mistake(
                "along the face",
                lambda tilt: Vec.from_angle(tilt),
                "That arrow lies along the face. The normal stands at a right angle to it.",
            ),
            Mistake(
                "leans the wrong way",
                lambda tilt: Vec.from_angle(90 - tilt),
                "Lift the right-hand end of a book. Which way does a pencil standing on it lean?",
            ),
            Mistake(
                "degrees for radians",
                lambda tilt: Vec(-math.sin(tilt), math.cos(tilt)),
                "`math.sin` and `math.cos` want radians. `Vec.from_angle` takes degrees.",
            ),
        ],
        picture=drawings.block_normal,
    ),
    Exercise(
        "deflect",
        deflect,
        [
            (Vec(0, -10), Vec(0, 1), 0.5),
            (Vec(3, -4), Vec(0, 1), 0.5),
            (Vec(0, -10), Vec(0.6, 0.8), 1),
            (Vec(2, 5), Vec(0, 1), 0.5),
        ],
        random_case=lambda dice: (vector(dice), direction(dice), number(dice, 0, 1)),
        mistakes=[
            Mistake(
                "goes back the way it came",
                lambda velocity, normal, restitution: velocity * -restitution,
                "You turned the whole velocity round. The face can push only along its normal.",
            ),
            Mistake(
                "slowed along the face too",
                lambda velocity, normal, restitution: (
                    (velocity - normal * (2 * velocity.dot(normal))) * restitution
                ),
                "A smooth face takes nothing from the sliding part. Scale only the other part.",
            ),
            Mistake(
                "treats every face as a floor",
                lambda velocity, normal, restitution: Vec(velocity.x, -velocity.y * restitution),
                "That works on a flat floor. On a slope, `normal` says which part to turn round.",
            ),
            Mistake(
                "bounces a ball that is leaving",
                lambda velocity, normal, restitution: (
                    velocity - normal * ((1 + restitution) * velocity.dot(normal))
                ),
                "Right for a hit. But a ball that is already moving away gets pulled back in.",
            ),
        ],
        success="Floors, walls and every slope between them, with no special cases.",
        picture=drawings.deflect,
    ),
    Exercise(
        "top-in-zone",
        top_in_zone,
        [
            (Vec(3, 8), Vec(3, 0), 270),
            (Vec(2, 5), Vec(10, 5), 0),
            (Vec(2, 5), Vec(10, 1), 0),
            (Vec(0, 6), Vec(5, 0), 315),
        ],
        random_case=random_zone,
        tolerance=0.001,
        margin=0.001,
        mistakes=[
            Mistake(
                "height taken as y",
                lambda start, wall, angle: Vec(start.x, (start.y + wall.y) / 2),
                "In a zone, height is not y. It is measured along the zone's own down.",
            ),
            Mistake(
                "falls towards the marked point",
                lambda start, wall, angle: (start + wall) / 2,
                "`wall` is any point on the wall, not where the ball lands. Only the part of "
                "`wall - start` that lies along down is height.",
            ),
        ],
        picture=drawings.top_in_zone,
    ),
    Exercise(
        "top-on-planet",
        top_on_planet,
        [(Vec(0, 6), Vec(0, 0), 2), (Vec(3, 5), Vec(8, 5), 1), (Vec(7, 9), Vec(1, 1), 4)],
        random_case=lambda dice: (
            (centre := vector(dice)) + direction(dice) * number(dice, 5, 12),
            centre,
            number(dice, 1, 4),
        ),
        tolerance=0.001,
        margin=0.001,
        mistakes=[
            Mistake(
                "height taken from the centre",
                lambda start, centre, radius: (start + centre) / 2,
                "The ball bounces at the surface. Its fall is shorter than the way to the centre.",
            ),
            Mistake(
                "forgot where the planet is",
                lambda start, centre, radius: top_on_planet(start, centre, radius) - centre,
                "That is the arrow from the planet's centre to the answer. Now make it a position.",
            ),
        ],
        success="Half way back, on any side of any planet.",
        picture=drawings.top_on_planet,
    ),
]
