"""Lesson 23, work."""

import math
from itertools import pairwise
from random import Random

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers, vector
from gravitykit.physics.vector import Vec

from .scenes import level_line, sampled


def work(force: Vec, shift: Vec) -> float:
    return force.dot(shift)


def speed_after(mass: float, speed: float, joules: float) -> float:
    return math.sqrt(max(0, speed**2 + 2 * joules / mass))


def work_from_graph(forces: list[float], gap: float) -> float:
    return sum((left + right) / 2 * gap for left, right in pairwise(forces))


def motor_force(power: float, speed: float, most: float) -> float:
    return min(most, power / speed) if speed else most


def some_readings(dice: Random) -> tuple[list[float], float]:
    return [number(dice, 0, 200) for _ in range(dice.randint(2, 6))], number(dice, 0.125, 2)


def with_area(graph: Picture, joules: float, distance: float) -> Picture:
    """Work as a rectangle on a graph of force against distance (m)."""
    size = Vec(distance, joules / distance)
    return graph.box(size / 2, size, f"{joules:.4g} J")


def draw_work(joules: float, force: Vec, shift: Vec) -> Picture:
    return with_area(
        Picture.graph("distance (m)", "force along the way (N)"), joules, shift.length()
    )


def draw_speed_after(after: float, mass: float, speed: float, joules: float) -> Picture:
    return Picture.line("speed (m/s)").arrow(speed, "before").arrow(after, f"after {joules:g} J")


def draw_work_from_graph(joules: float, forces: list[float], gap: float) -> Picture:
    """The right rectangle has the same area as there is under the readings."""
    readings = [(count * gap, force) for count, force in enumerate(forces)]
    graph = Picture.graph("distance (m)", "force (N)").path(readings, "readings").points(readings)
    return with_area(graph, joules, readings[-1][0])


def draw_motor_force(force: float, power: float, speed: float, most: float) -> Picture:
    fastest = max(1.3 * speed, 3 * power / most)
    scene = Picture.graph("speed (m/s)", "force (N)").path(level_line(most, fastest), "most")
    scene = scene.path(sampled(lambda v: power / v, fastest, 0.7 * power / most), "full power")
    return scene.point((speed, force), "force")


EXERCISES = [
    Exercise(
        "work",
        work,
        [
            (Vec(50, 0), Vec(2, 0)),
            (Vec(0, 100), Vec(20, 0)),
            (Vec(-50, 0), Vec(2, 0)),
            (Vec(0, -700), Vec(4, -3)),
            (Vec(30, 40), Vec(2, 1)),
        ],
        random_case=lambda dice: (vector(dice, 100), vector(dice)),
        mistakes=[
            Mistake(
                "work is any force times any distance",
                lambda force, shift: force.length() * shift.length(),
                "You count the whole force, whichever way it points. One at right angles to the "
                "movement should do no work.",
            ),
            Mistake(
                "work is never negative",
                lambda force, shift: abs(work(force, shift)),
                "A force against the movement takes energy away. Keep the minus sign.",
            ),
            Mistake(
                "work has a direction",
                lambda force, shift: Vec(force.x * shift.x, force.y * shift.y),
                "Those are the right two parts. But energy has no direction, so add them up.",
            ),
            Mistake(
                "only sideways work",
                lambda force, shift: force.x * shift.x,
                "Lifting is work too. Add what the y part of the force does.",
            ),
        ],
        hint="It is the dot product: multiply the two x parts, multiply the two y parts, and add "
        "those.",
        picture=draw_work,
    ),
    Exercise(
        "speed_after",
        speed_after,
        [(2, 0, 9), (2, 3, 16), (70, 10, -1260), (2, 3, -20), (0.03, 0, 75), (1, 1, -0.25)],
        random_case=numbers((0.5, 20), (0, 12), (-100, 400)),
        mistakes=[
            Mistake(
                "started from rest",
                lambda mass, speed, joules: speed_after(mass, 0, joules),
                "Right from rest. But a moving body has some kinetic energy to start with.",
            ),
            Mistake(
                "added the speeds",
                lambda mass, speed, joules: speed + speed_after(mass, 0, joules),
                "It is energies that add, and not speeds. Add the work to ½mv², and only then "
                "take the root.",
            ),
            Mistake(
                "forgot the half",
                lambda mass, speed, joules: speed_after(mass, speed, joules / 2),
                "Only half of the joules count in yours. Kinetic energy is ½mv², so going back "
                "to a speed, v² is twice the energy over the mass.",
            ),
            Mistake(
                "forgot the root",
                lambda mass, speed, joules: speed_after(mass, speed, joules) ** 2,
                "That is the speed squared. There is one more step.",
            ),
            Mistake(
                "more energy taken than there is",
                lambda mass, speed, joules: math.sqrt(abs(speed**2 + 2 * joules / mass)),
                "When all of its energy has been taken, a body stops. Yours sets off again.",
            ),
        ],
        hint="Find ½mv², add the joules, and turn the total back into a speed. The energy cannot "
        "go below 0.",
        picture=draw_speed_after,
    ),
    Exercise(
        "work_from_graph",
        work_from_graph,
        [([0, 100], 1), ([50, 50, 50], 2), ([0, 60, 80, 90], 0.5), ([40, 0, -20], 0.1)],
        random_case=some_readings,
        mistakes=[
            Mistake(
                "the last force all the way",
                lambda forces, gap: forces[-1] * gap * (len(forces) - 1),
                "That is the rectangle that we guessed. Each strip has a force of its own.",
            ),
            Mistake(
                "every graph is a triangle",
                lambda forces, gap: forces[-1] * gap * (len(forces) - 1) / 2,
                "Half the rectangle is right only for a straight line from 0. Add up the strips.",
            ),
            Mistake(
                "one strip too many",
                lambda forces, gap: sum(forces) * gap,
                "That is a strip for every reading. The strips lie between the readings, so "
                "there is one fewer.",
            ),
            Mistake(
                "the left of each strip",
                lambda forces, gap: sum(forces[:-1]) * gap,
                "That is the work with the force at the start of each strip. Each needs the "
                "average of its two sides.",
            ),
            Mistake(
                "the right of each strip",
                lambda forces, gap: sum(forces[1:]) * gap,
                "That is the work with the force at the end of each strip. Each needs the "
                "average of its two sides.",
            ),
            Mistake(
                "forgot the width",
                lambda forces, gap: work_from_graph(forces, 1),
                "That is a sum of forces. A strip's area needs its width as well.",
            ),
            Mistake(
                "only the first strip",
                lambda forces, gap: work_from_graph(forces[:2], gap),
                "Only the first strip counts. Every one of them must go into the total.",
            ),
        ],
        hint="Each pair of neighbours makes a strip: their mean, times `gap`. From 60 N to 80 N "
        "and 0.5 m wide is 70 × 0.5 = 35 J. Add up the strips.",
        picture=draw_work_from_graph,
    ),
    Exercise(
        "motor_force",
        motor_force,
        [(1000, 10, 300), (1000, 2, 300), (1000, 0, 300), (500, 4, 200), (60, 0.5, 200)],
        random_case=numbers((100, 2000), (0, 12), (50, 500)),
        mistakes=[
            Mistake(
                "no limit on the force",
                lambda power, speed, most: power / speed if speed else most,
                "At a crawl, your force is enormous. It must never be more than `most`.",
            ),
            Mistake(
                "cannot start",
                lambda power, speed, most: motor_force(power, speed, most) if speed else 0,
                "Your sledge can never set off. At a standstill, a motor gives all that it can.",
            ),
            Mistake(
                "power is force",
                lambda power, speed, most: min(power, most),
                "Watts are not newtons. With the same power, twice the speed gives half the force.",
            ),
            Mistake(
                "multiplied by the speed",
                lambda power, speed, most: min(power * speed, most),
                "Your motor pushes harder as it goes faster. Get F on its own in P = Fv.",
            ),
        ],
        hint="The force is `power / speed`, but never more than `most`. At a standstill it is "
        "`most`.",
        picture=draw_motor_force,
    ),
]
