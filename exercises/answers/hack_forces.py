"""The hacks about forces and momentum: a skid to a stop, and a double-ball bounce."""

import math

import gravitykit.course.checks.drawings as drawings
import gravitykit.course.checks.outcomes as outcomes

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.random_cases import numbers
from gravitykit.physics.motion import collide


def skid(velocity: float, friction: float, gravity: float, dt: float) -> float:
    return math.copysign(max(0.0, abs(velocity) - friction * gravity * dt), velocity)


def speed_from_marks(length: float, friction: float, gravity: float) -> float:
    return math.sqrt(2 * friction * gravity * length)


def double_bounce(height: float, top_mass: float, bottom_mass: float, restitution: float) -> float:
    """Height goes with speed squared, so take the landing speed as 1."""
    return height * collide(top_mass, -1, bottom_mass, restitution, restitution)[0] ** 2


def mass_needed(times: float, top_mass: float) -> float:
    gain = math.sqrt(times)  # = (3M - m) / (M + m)
    return top_mass * (1 + gain) / (3 - gain)


EXERCISES = [
    Exercise(
        "skid",
        skid,
        [(8, 0.5, 10, 0.2), (-8, 0.5, 10, 0.2), (0.5, 0.5, 10, 0.2), (-0.1, 1, 2, 1), (0, 1, 9, 1)],
        random_case=numbers((-6, 6), (0, 1), (1, 12), (0.125, 0.5)),
        mistakes=[
            Mistake(
                "friction always points left",
                lambda v, mu, g, dt: v - mu * g * dt,
                "A crate that is sliding left speeds up. Friction is always against the sliding.",
            ),
            Mistake(
                "stops at once when going left",
                lambda v, mu, g, dt: max(0, v - mu * g * dt),
                "Right for sliding to the right. A crate that is going left should skid as well.",
            ),
            Mistake(
                "friction turns it round",
                lambda v, mu, g, dt: v - math.copysign(mu * g * dt, v),
                "In the last tick, your crate goes through zero and sets off backwards.",
            ),
            Mistake(
                "friction turns it round",
                lambda v, mu, g, dt: v - mu * g * dt * ((v > 0) - (v < 0)),
                "A slow crate goes through zero, and shivers for ever. Friction can only stop it.",
            ),
            Mistake(
                "speed for velocity",
                lambda v, mu, g, dt: abs(skid(v, mu, g, dt)),
                "The speed is right, but a crate that was going left now goes right.",
            ),
            Mistake(
                "friction takes a fraction of the speed",
                lambda v, mu, g, dt: v * (1 - mu * g * dt),
                "That would never quite stop. Friction takes off the same amount at any speed.",
            ),
            Mistake(
                "friction does not depend on gravity",
                lambda v, mu, g, dt: skid(v, mu, 1, dt),
                "Friction is μ times the normal force. What sets the normal force, on the flat?",
            ),
        ],
        hint="Find how much speed friction can take in this tick. Is there that much to take?",
        success="It slows steadily either way, and then stays still.",
        curve=outcomes.skidding,
        axes=("time (s)", "velocity (m/s)"),
        picture=drawings.skid,
    ),
    Exercise(
        "speed-from-marks",
        speed_from_marks,
        [(10, 0.8, 10), (40, 0.8, 10), (10, 0.1, 9.81)],
        random_case=numbers((1, 60), (0.125, 1), (1, 25)),
        mistakes=[
            Mistake(
                "forgot the root",
                lambda d, mu, g: 2 * mu * g * d,
                "That is the speed squared. Four times the marks should mean twice the speed.",
            ),
            Mistake(
                "forgot the two",
                lambda d, mu, g: math.sqrt(mu * g * d),
                "That is √2 times too slow. Look at the 2 in v² = 2ad.",
            ),
            Mistake(
                "no friction",
                lambda d, mu, g: math.sqrt(2 * g * d),
                "Gravity does not slow the car: friction does. What acceleration does it give?",
            ),
            Mistake(
                "distance for speed",
                lambda d, mu, g: d * d / (2 * mu * g),
                "That turns a speed into a distance. You need to go the other way.",
            ),
        ],
        hint="A skid is like a climb: v² = 2gh, with friction's acceleration in place of g.",
        picture=drawings.speed_from_marks,
    ),
    Exercise(
        "double-bounce",
        double_bounce,
        [(1, 1, 3, 1), (2, 1, 1, 1), (1.5, 0.058, 0.6, 0.8), (1, 1, 9, 0.5)],
        # With these, the top ball always leaves upwards.
        random_case=numbers((0.5, 3), (0.125, 1), (2, 10), (0.5, 1)),
        mistakes=[
            Mistake(
                "the bottom ball is still",
                lambda h, m, big, e: h * collide(m, -1, big, 0, e)[0] ** 2,
                "By the time that they meet, the bottom ball has bounced and is on its way up.",
            ),
            Mistake(
                "momentum has no direction",
                lambda h, m, big, e: h * collide(m, 1, big, e, e)[0] ** 2,
                "Your balls are both going the same way. The top one is still coming down.",
            ),
            Mistake(
                "a perfect floor",
                lambda h, m, big, e: h * collide(m, -1, big, 1, e)[0] ** 2,
                "There are two bounces, and the one on the floor loses speed too.",
            ),
            Mistake(
                "followed the bottom ball",
                lambda h, m, big, e: h * collide(m, -1, big, e, e)[1] ** 2,
                "That is the bottom ball's height. You want the top one's, and `collide` "
                "returns the two in the order given.",
            ),
            Mistake(
                "speed ratio used as height ratio",
                lambda h, m, big, e: h * collide(m, -1, big, e, e)[0],
                "Twice the speed is more than twice the height. Use v² = 2gh.",
            ),
            Mistake(
                "swapped the masses",
                lambda h, m, big, e: double_bounce(h, big, m, e),
                "Your heavy ball is on top. Keep each mass beside its own velocity.",
            ),
        ],
        hint="One step at a time: the fall, the floor, the collision, the climb.",
        tolerance=0.002,
        picture=drawings.rebound,
    ),
    Exercise(
        "mass-needed",
        mass_needed,
        [(4, 1), (1, 2), (6.25, 0.058)],
        random_case=numbers((1, 7), (0.125, 80)),
        tolerance=0.01,  # a search has to stop somewhere
        mistakes=[
            Mistake(
                "height goes with mass",
                lambda times, top_mass: times * top_mass,
                "Height does not go with mass. Try your answer in `double_bounce`.",
            ),
            Mistake(
                "the ratio for the mass",
                lambda times, top_mass: mass_needed(times, 1),
                "That is how many times heavier it must be. Heavier than what?",
            ),
        ],
        hint="Try your answer in `double_bounce`, from 1 m. Does the ball reach `times` metres?",
        success="No mass in the world is enough for nine times.",
    ),
]
