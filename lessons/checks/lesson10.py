"""Lesson 10, machines. The student's own tile has a module to itself."""

import math

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import direction, number, numbers, vector
from gravitykit.course.checking.values import show
from gravitykit.physics.motion import carry, launch
from gravitykit.physics.vector import ZERO, Vec

from .scenes import HEIGHTS, before_and_after, hop

UP = Vec(0, 1)


def spring_speed(stiffness: float, squeeze: float, mass: float) -> float:
    return squeeze * math.sqrt(stiffness / mass)


def draw_carry(after: Vec, velocity: Vec, old_floor: Vec, new_floor: Vec) -> Picture:
    scene = before_and_after(velocity, after)
    return scene.note(f"the floor goes from {show(old_floor)} to {show(new_floor)}")


EXERCISES = [
    Exercise(
        "spring_speed",
        spring_speed,
        [(800, 0.5, 2), (92_500, 0.5, 80), (200, 0.1, 0.05), (5000, 2, 70)],
        random_case=numbers((50, 5000), (0.125, 2), (0.5, 90)),
        mistakes=[
            Mistake(
                "no square root",
                lambda stiffness, squeeze, mass: stiffness * squeeze**2 / mass,
                "That is the speed squared. One step to go.",
            ),
            Mistake(
                "squeeze not squared",
                lambda stiffness, squeeze, mass: math.sqrt(stiffness * squeeze / mass),
                "Your speed goes with the root of the squeeze. The energy is ½kx², in which the "
                "squeeze counts twice: it is the triangle's width, and it also sets its "
                "height.",
            ),
            Mistake(
                "full force all the way",
                lambda stiffness, squeeze, mass: squeeze * math.sqrt(2 * stiffness / mass),
                "Your spring holds twice the energy. Its graph is a triangle, not a rectangle.",
            ),
            Mistake(
                "one half left over",
                lambda stiffness, squeeze, mass: squeeze * math.sqrt(stiffness / mass / 2),
                "Your launch has only half of the spring's energy. There is a ½ on both sides "
                "of the equation, so they cancel.",
            ),
            Mistake(
                "the energy for the speed",
                lambda stiffness, squeeze, mass: stiffness * squeeze**2 / 2,
                "That is the energy, in joules. Set it equal to ½mv², and find v.",
            ),
            Mistake(
                "mass and stiffness swapped",
                lambda stiffness, squeeze, mass: squeeze * math.sqrt(mass / stiffness),
                "Your spring throws heavy things faster than light ones. Turn the fraction over.",
            ),
        ],
        hint="Start from ½mv² = ½kx². The halves cancel: divide kx² by the mass, and take the "
        "square root.",
        picture=lambda speed, *_: HEIGHTS.path(hop(speed, 9.81), "shot straight up"),
    ),
    Exercise(
        "launch",
        launch,
        [
            (Vec(0, -5), UP, 17),
            (Vec(7, -12), UP, 17),
            (Vec(-6, 3), Vec(1, 0), 10),
            (Vec(2, 8), Vec(0, -1), 17),
            (Vec(4, 3), UP, 12),
            (Vec(5, -10), Vec(0.6, 0.8), 20),
        ],
        random_case=lambda dice: (vector(dice), direction(dice), number(dice, 1, 25)),
        mistakes=[
            Mistake(
                "added to the arriving velocity",
                lambda velocity, normal, speed: velocity + normal * speed,
                "This is the limping spring: the arriving speed along the normal is still in "
                "your answer. That part must go, and `speed` takes its place.",
            ),
            Mistake(
                "lost the sideways velocity",
                lambda velocity, normal, speed: normal * speed,
                "A runner would stop dead and go straight up. Keep the part along the surface.",
            ),
            Mistake(
                "floor springs only",
                lambda velocity, normal, speed: Vec(velocity.x, speed),
                "Right for a spring in the floor, but this one faces another way. Use `normal`.",
            ),
            Mistake(
                "doubled the arriving part",
                lambda velocity, normal, speed: velocity + normal * (speed + velocity.dot(normal)),
                "The arriving part along the normal is in your answer twice, and it should be "
                "gone. Subtract `normal * velocity.dot(normal)`, keeping the dot product's own "
                "sign.",
            ),
            Mistake(
                "dropped the dot product's sign",
                lambda velocity, normal, speed: (
                    velocity + normal * (speed + abs(velocity.dot(normal)))
                ),
                "This player is already moving away from the spring, and yours gives them extra "
                "speed. The part to take away is `normal * velocity.dot(normal)`, with the dot "
                "product's own sign.",
            ),
            Mistake(
                "never launched",
                lambda velocity, normal, speed: velocity - normal * velocity.dot(normal),
                "That is the part to keep. Now add the spring's own `speed`, along `normal`.",
            ),
        ],
        hint="Take away `normal * velocity.dot(normal)`, which is the part along the normal. "
        "Then add `normal * speed` in its place.",
        picture=lambda after, velocity, normal, _: before_and_after(velocity, after, normal),
    ),
    Exercise(
        "carry",
        carry,
        [
            (Vec(2, 0), Vec(2, 0), Vec(-2, 0)),
            (Vec(9, 0), Vec(2, 0), Vec(-2, 0)),
            (Vec(7, 5), Vec(0, 5), Vec(0, -5)),
            (Vec(-4, 0), Vec(3, 0), ZERO),
        ],
        random_case=lambda dice: (vector(dice), vector(dice, 4), vector(dice, 4)),
        mistakes=[
            Mistake(
                "glued to the floor",
                lambda velocity, old, new: new,
                "Right for someone standing still, but a runner would lose their run.",
            ),
            Mistake(
                "counted both floors",
                lambda velocity, old, new: velocity + new,
                "`velocity` still has the old floor's velocity in it. Take that out first.",
            ),
            Mistake(
                "stayed relative",
                lambda velocity, old, new: velocity - old,
                "That is the velocity as the floor sees it. Now add what the floor is doing.",
            ),
            Mistake(
                "old and new swapped",
                lambda velocity, old, new: velocity + old - new,
                "The rider is flung the way the floor used to go. Out with the old, in with "
                "the new.",
            ),
            Mistake(
                "reversed the rider",
                lambda velocity, old, new: -velocity,
                "Only the floor turns round. Someone running right should go on running right.",
            ),
            Mistake(
                "assumed the floor reverses",
                lambda velocity, old, new: velocity + new * 2,
                "That works if the floor turns right round, but this one stops. Use both "
                "of its velocities.",
            ),
        ],
        hint="Take the old floor's velocity from the rider's, and then add the new floor's.",
        picture=draw_carry,
    ),
]
