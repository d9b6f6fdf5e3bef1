"""Lesson 20, momentum."""

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.physics.motion import collide

MASS, VELOCITY = (0.5, 20), (-10, 10)  # kg, m/s
NO_SIGNS = "momentum has no direction"


def push_apart(
    mass_a: float, velocity_a: float, mass_b: float, velocity_b: float, force: float, dt: float
) -> tuple[float, float]:
    return velocity_a - force / mass_a * dt, velocity_b + force / mass_b * dt


def stick(mass_a: float, velocity_a: float, mass_b: float, velocity_b: float) -> float:
    return (mass_a * velocity_a + mass_b * velocity_b) / (mass_a + mass_b)


def top_ball(speed: float, top_mass: float, bottom_mass: float) -> float:
    return speed * (3 * bottom_mass - top_mass) / (bottom_mass + top_mass)


def round_the_average(
    mass_a: float, velocity_a: float, mass_b: float, velocity_b: float, restitution: float
) -> tuple[float, float]:
    return collide(1, velocity_a, 1, velocity_b, restitution)


def two_bodies(mass_a: float, velocity_a: float, mass_b: float, velocity_b: float) -> Picture:
    scene = Picture.line("velocity (m/s)").arrow(velocity_a, f"a, {mass_a:g} kg")
    return scene.arrow(velocity_b, f"b, {mass_b:g} kg")


def draw_both_after(after: tuple[float, float], *case: float) -> Picture:
    return two_bodies(*case[:4]).arrow(after[0], "a after").arrow(after[1], "b after")


def draw_top_ball(after: float, speed: float, top_mass: float, bottom_mass: float) -> Picture:
    scene = Picture.line("velocity upwards (m/s)").arrow(-speed, f"top, {top_mass:g} kg")
    return scene.arrow(speed, f"bottom, {bottom_mass:g} kg").arrow(after, "top after")


EXERCISES = [
    Exercise(
        "push_apart",
        push_apart,
        [
            (4, 3, 1, 0, 8, 0.5),
            (1, 0, 1, 0, 10, 0.1),
            (2, 1, 5, -2, 0, 1),
            (0.5, 2, 3, -1, 6, 0.25),
        ],
        random_case=numbers(MASS, VELOCITY, MASS, VELOCITY, (1, 50), (0.125, 1)),
        parts=[
            ("velocity_a", "A is on the left, so it is pushed the negative way. Use its own mass."),
            (
                "velocity_b",
                "B is on the right, so it is pushed the positive way. Use its own mass.",
            ),
        ],
        mistakes=[
            Mistake(
                "only the one that is hit feels a force",
                lambda ma, va, mb, vb, force, dt: (va, vb + force / mb * dt),
                "A pushes B, but B does not push back. No force ever comes alone.",
            ),
            Mistake(
                "both pushed the same way",
                lambda ma, va, mb, vb, force, dt: (va + force / ma * dt, vb + force / mb * dt),
                "Your bumper speeds both carts to the right. The forces are equal and opposite.",
            ),
            Mistake(
                "pulled together",
                lambda ma, va, mb, vb, force, dt: push_apart(ma, va, mb, vb, -force, dt),
                "Your bumper pulls them together. A is on the left, and right is positive.",
            ),
            Mistake(
                "equal forces give equal accelerations",
                lambda ma, va, mb, vb, force, dt: push_apart(1, va, 1, vb, force, dt),
                "The forces are equal, but what they do is not. Each cart has its own a = F/m.",
            ),
            Mistake(
                "used the other cart's mass",
                lambda ma, va, mb, vb, force, dt: push_apart(mb, va, ma, vb, force, dt),
                "Your heavy cart is thrown about more than the light one. Whose mass is whose?",
            ),
            Mistake(
                "multiplied by the mass",
                lambda ma, va, mb, vb, force, dt: push_apart(1 / ma, va, 1 / mb, vb, force, dt),
                "More mass should mean less acceleration. Get a on its own in F = ma.",
            ),
            Mistake(
                "the change for the velocity",
                lambda ma, va, mb, vb, force, dt: push_apart(ma, 0, mb, 0, force, dt),
                "Those are the changes in velocity. The carts were moving already.",
            ),
        ],
        hint="Each cart's velocity changes by the force over its own mass, times `dt`. That is "
        "taken from A's, and added to B's.",
        picture=draw_both_after,
    ),
    Exercise(
        "stick",
        stick,
        [(3, 4, 1, 0), (1, 6, 1, 0), (2, 3, 3, -2), (70, 7, 100, 1), (0.5, -8, 1.5, 2)],
        random_case=numbers(MASS, VELOCITY, MASS, VELOCITY),
        mistakes=[
            Mistake(
                "averaged the velocities",
                lambda ma, va, mb, vb: (va + vb) / 2,
                "By that sum, a fly would halve the speed of a train. The heavier one counts more.",
            ),
            Mistake(
                "momentum for velocity",
                lambda ma, va, mb, vb: ma * va + mb * vb,
                "That is the momentum, in kg m/s. How much mass has to share it now?",
            ),
            Mistake(
                "divided by one mass",
                lambda ma, va, mb, vb: (ma * va + mb * vb) / ma + mb,
                "Yours does not share the momentum over both masses. The whole momentum is "
                "divided by the whole mass, so each sum needs its own brackets.",
            ),
            Mistake(
                "took the second cart to be still",
                lambda ma, va, mb, vb: stick(ma, va, mb, 0),
                "Right when B is standing still. But B can bring momentum of its own.",
            ),
            Mistake(
                NO_SIGNS,
                lambda ma, va, mb, vb: stick(ma, abs(va), mb, abs(vb)),
                "Head on, your carts help each other along. Keep the signs: momenta can cancel.",
            ),
            Mistake(
                "subtracted the second momentum",
                lambda ma, va, mb, vb: stick(ma, va, mb, -vb),
                "In yours, B's momentum counts backwards. A cart that is going left already has "
                "a negative velocity, so just add.",
            ),
            Mistake(
                "kept the kinetic energy",
                lambda ma, va, mb, vb: stick(ma, va**2, mb, vb**2) ** 0.5,
                "That keeps the kinetic energy, and a crash does not. It keeps the momentum.",
            ),
        ],
        hint="Add up each cart's mass times its velocity, to get the momentum. Divide that by "
        "the total mass.",
        picture=lambda after, *case: two_bodies(*case).arrow(after, "both after"),
    ),
    Exercise(
        "collide",
        collide,
        [(3, 4, 1, 0, 0.5), (1, 5, 1, 0, 1), (2, 3, 3, -2, 0), (0.058, -4, 0.6, 4, 0.8)],
        random_case=numbers(MASS, VELOCITY, MASS, VELOCITY, (0, 1)),
        mistakes=[
            Mistake(
                "always sticks",
                lambda ma, va, mb, vb, e: collide(ma, va, mb, vb, 0),
                "That is right for clay. With some restitution, they come apart again.",
            ),
            Mistake(
                "always a perfect bounce",
                lambda ma, va, mb, vb, e: collide(ma, va, mb, vb, 1),
                "That is right for a perfect bounce. Now use `restitution`.",
            ),
            Mistake(
                "each bounces off a wall",
                lambda ma, va, mb, vb, e: (-e * va, -e * vb),
                "Each of your carts bounces off a wall that is still. This wall is moving.",
            ),
            Mistake(
                "stayed with the centre of mass",
                lambda ma, va, mb, vb, e: tuple(-e * (v - stick(ma, va, mb, vb)) for v in (va, vb)),
                "That is what you would see riding on the centre of mass. Add the centre's "
                "velocity back to both.",
            ),
            Mistake(
                "did not turn round",
                lambda ma, va, mb, vb, e: collide(ma, va, mb, vb, -e),
                "Your carts go through each other. A bounce turns the relative velocity round.",
            ),
            Mistake(
                "bounced the whole velocity",
                lambda ma, va, mb, vb, e: tuple(stick(ma, va, mb, vb) - e * v for v in (va, vb)),
                "What bounces is the velocity compared with the centre's, not with the ground.",
            ),
            Mistake(
                "averaged the velocities",
                round_the_average,
                "Right for equal masses only. The centre of mass moves at what `stick` returns.",
            ),
            Mistake(
                "swapped the velocities",
                lambda ma, va, mb, vb, e: (vb, va),
                "Equal masses do swap velocities, in a perfect bounce. Others do not.",
            ),
            Mistake(
                "height ratio used as speed ratio",
                lambda ma, va, mb, vb, e: collide(ma, va, mb, vb, e * e),
                "Your carts part at the restitution squared. It is a ratio of speeds already, "
                "so it counts just once.",
            ),
        ],
        hint="Find the shared velocity, as if they stuck. Each cart's velocity relative to that "
        "is reversed and multiplied by `restitution`. Then add the shared velocity back.",
        success="Every boulder in your game can run on this.",
        picture=draw_both_after,
    ),
    Exercise(
        "top_ball",
        top_ball,
        [(5, 1, 3), (4, 2, 2), (4.43, 0.058, 0.6), (6, 4, 1)],
        random_case=numbers((1, 10), MASS, MASS),
        mistakes=[
            Mistake(
                "the bottom ball is still",
                lambda speed, top, bottom: collide(top, -speed, bottom, 0, 1)[0],
                "By the time that they meet, the bottom ball has bounced and is on its way up.",
            ),
            Mistake(
                NO_SIGNS,
                lambda speed, top, bottom: speed,
                "That is the answer for two balls with the same velocity, which never meet. The "
                "top one is still coming down, so its velocity is negative.",
            ),
            Mistake(
                "up and down swapped",
                lambda speed, top, bottom: -top_ball(speed, top, bottom),
                "Up is positive. Which ball is going up, just before they meet?",
            ),
            Mistake(
                "followed the bottom ball",
                lambda speed, top, bottom: collide(top, -speed, bottom, speed, 1)[1],
                "That is the bottom ball's velocity. You want the top one's, and `collide` "
                "returns the two in the order given.",
            ),
            Mistake(
                "swapped the masses",
                lambda speed, top, bottom: top_ball(speed, bottom, top),
                "Your balls have changed places. Keep each mass beside its own velocity.",
            ),
            Mistake(
                "the bottom ball is a wall",
                lambda speed, top, bottom: 3 * speed,
                "That needs a bottom ball so heavy that it is not slowed at all. Use the masses.",
            ),
        ],
        hint="Call `collide` with the top ball going down, the bottom one going up, and a "
        "restitution of 1. Return the top ball's result.",
        picture=draw_top_ball,
    ),
]
