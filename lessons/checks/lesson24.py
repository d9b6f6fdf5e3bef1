"""Lesson 24, springs."""

import math

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.physics.motion import move

from .scenes import sampled


def spring_force(position: float, stiffness: float) -> float:
    return -stiffness * position


def step_with(ahead: float = 0.5, start: float = 0, lasting: float = 1) -> Function:
    """A step that takes the force `ahead` ticks on, and moves from `start` for `lasting` ticks."""

    def careful_step(
        position: float, velocity: float, mass: float, stiffness: float, dt: float
    ) -> tuple[float, float]:
        force = spring_force(position + velocity * dt * ahead, stiffness)
        return move(position + velocity * dt * start, velocity, force / mass, dt * lasting)

    return careful_step


def spring_period(mass: float, stiffness: float) -> float:
    return math.tau * math.sqrt(mass / stiffness)


def suspension(position: float, velocity: float, stiffness: float, damping: float) -> float:
    return -stiffness * position - damping * velocity


def swinging(step: Function) -> tuple[list[float], list[float]]:
    positions, velocity = [1.0], 0.0
    for _ in range(120):
        position, velocity = step(positions[-1], velocity, 70, 700, 0.05)
        positions.append(position)
    return [tick * 0.05 for tick in range(121)], positions


def draw_force(force: float, position: float, velocity: float = 0) -> Picture:
    scene = Picture.line("force (N)").note(
        f"at {position:g} m from rest, moving at {velocity:g} m/s"
    )
    return scene.arrow(force, "force")


def draw_careful_step(
    after: tuple[float, float], position: float, velocity: float, *_: float
) -> Picture:
    """Changes are drawn, since a tick's are small beside the values themselves."""
    graph = Picture.graph("change in position (m)", "change in velocity (m/s)")
    return graph.arrow((after[0] - position, after[1] - velocity), "one step")


def draw_spring_period(period: float, mass: float, stiffness: float) -> Picture:
    real = spring_period(mass, stiffness)
    swing = sampled(lambda t: math.cos(math.tau * t / real), 1.5 * real)
    scene = Picture.graph("time (s)", "position (m)").path(swing, "the mass")
    return scene.arrow((period, 0), "period", start=(0, 1))


EXERCISES = [
    Exercise(
        "spring_force",
        spring_force,
        [(0.2, 100), (-0.2, 100), (0, 700), (3, 50)],
        random_case=numbers((-3, 3), (1, 900)),
        mistakes=[
            Mistake(
                "the spring pushes away",
                lambda position, stiffness: stiffness * position,
                "Your spring pushes its end farther out. The force should have the opposite sign "
                "to the position.",
            ),
            Mistake(
                "a spring only pulls one way",
                lambda position, stiffness: -stiffness * abs(position),
                "Right on the plus side. On the minus side, the way back is plus.",
            ),
            Mistake(
                "size without a sign",
                lambda position, stiffness: stiffness * abs(position),
                "That is the size of the force. Its sign must say which way is back to the middle.",
            ),
            Mistake(
                "energy for force",
                lambda position, stiffness: stiffness * position**2 / 2,
                "Yours goes with the square of the stretch, as the spring's energy does. Its "
                "force has no square.",
            ),
        ],
        hint="The force is the stiffness times the stretch, and it points the other way. At +0.2 "
        "m, 100 N/m gives -20 N.",
        picture=lambda force, position, _: draw_force(force, position),
    ),
    Exercise(
        "careful_step",
        step_with(),
        [(0, 2, 1, 10, 0.1), (1, 0, 70, 700, 0.1), (1, -4, 2, 50, 0.05), (-0.5, 3, 5, 80, 0.2)],
        random_case=numbers((-3, 3), (-8, 8), (1, 80), (1, 90), (0.125, 0.5)),
        mistakes=[
            Mistake(
                "the force at the start",
                step_with(ahead=0),
                "That is still the careless step, with the force at the start. The force must "
                "be the one at the half-way place.",
            ),
            Mistake(
                "the force at the end",
                step_with(ahead=1),
                "Your force is the one a whole tick ahead, so your spring loses energy. Look "
                "half as far.",
            ),
            Mistake(
                "looked back",
                step_with(ahead=-0.5),
                "That is where the cart was half a tick ago. You want where it will be.",
            ),
            Mistake(
                "moved from the middle",
                step_with(start=0.5),
                "The force is right, but your cart gets half a tick of travel for free. The "
                "move must start from the `position` that you were given, before any change, "
                "and not from the half-way place.",
            ),
            Mistake(
                "moved for half a tick",
                step_with(lasting=0.5),
                "The force is right. Now use it for the whole of `dt`.",
            ),
            Mistake(
                "force for acceleration",
                lambda x, v, mass, stiffness, dt: step_with()(x, v, 1, stiffness, dt),
                "Your cart moves as if its mass were 1 kg. The acceleration is the force "
                "divided by the mass.",
            ),
        ],
        hint="Find where half a tick at this velocity takes the cart. Divide the force there by "
        "the mass, and `move` from the start with that acceleration.",
        picture=draw_careful_step,
        curve=swinging,
        axes=("time (s)", "position (m)"),
    ),
    Exercise(
        "spring_period",
        spring_period,
        [(70, 700), (280, 700), (5, 5), (0.2, 45)],
        random_case=numbers((0.5, 100), (1, 900)),
        tolerance=1e-3,  # 3.14 will do for π
        mistakes=[
            Mistake(
                "stiffer is slower",
                lambda mass, stiffness: spring_period(stiffness, mass),
                "Your heavy carts are the quick ones. Which goes on top of the fraction?",
            ),
            Mistake(
                "forgot the root",
                lambda mass, stiffness: math.tau * mass / stiffness,
                "With four times the mass, yours takes four times as long. It should take twice.",
            ),
            Mistake(
                "half a swing",
                lambda mass, stiffness: spring_period(mass, stiffness) / 2,
                "That is the time from one end to the other. A period is there and back.",
            ),
            Mistake(
                "forgot 2π",
                lambda mass, stiffness: spring_period(mass, stiffness) / math.tau,
                "The shape is right. But when the two numbers are equal, it should give 2π.",
            ),
        ],
        hint="The period is 2π times the square root of the mass over the stiffness.",
        picture=draw_spring_period,
    ),
    Exercise(
        "suspension",
        suspension,
        [(0, 2, 700, 10), (0.1, 0, 700, 10), (0.1, -2, 700, 10), (-0.5, -3, 40, 25)],
        random_case=numbers((-3, 3), (-8, 8), (1, 900), (1, 200)),
        mistakes=[
            Mistake(
                "the damper helps the motion",
                lambda x, v, stiffness, damping: suspension(x, -v, stiffness, damping),
                "Your damper pushes the way that the cart is going, so the swing would grow.",
            ),
            Mistake(
                "the damper always pushes one way",
                lambda x, v, stiffness, damping: suspension(x, abs(v), stiffness, damping),
                "When the velocity is negative, the damper's force must be positive.",
            ),
            Mistake(
                "the damper is a second spring",
                lambda x, v, stiffness, damping: spring_force(x, stiffness + damping),
                "That only makes the spring stiffer. A damper feels the velocity.",
            ),
            Mistake(
                "the damper is like the air",
                lambda x, v, stiffness, damping: suspension(x, v * abs(v), stiffness, damping),
                "Air drag has a square, but thick oil has none. Twice as fast is twice the force.",
            ),
            Mistake(
                "no spring",
                lambda x, v, stiffness, damping: -damping * v,
                "The damper is right. Add the spring's force to it.",
            ),
        ],
        hint="Add two forces: the spring's, and one of `damping` times the velocity, against the "
        "velocity.",
        picture=lambda force, position, velocity, *_: draw_force(force, position, velocity),
    ),
]
