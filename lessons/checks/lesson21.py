"""Lesson 21, your data."""

import math
from random import Random

import numpy as np
from numpy.typing import NDArray

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers

Values = NDArray[np.float64]


def velocities(t: Values, y: Values) -> Values:
    return np.diff(y) / np.diff(t)


def typical_miss(residuals: Values) -> float:
    return math.sqrt(np.mean(residuals**2))


def stack_speed(one_filter: float, count: int) -> float:
    """Drag goes with speed squared, so each filter adds its own speed's square."""
    return math.hypot(*[one_filter] * count)


def drag_force(velocity: float, weight: float, terminal_velocity: float) -> float:
    return -weight * velocity * abs(velocity) / terminal_velocity**2


def glide_distance(height: float, terminal_velocity: float, run_speed: float) -> float:
    return run_speed * height / terminal_velocity


def some_readings(dice: Random) -> tuple[Values, Values]:
    gaps = [number(dice, 0.125, 1) for _ in range(4)]
    return np.cumsum(gaps), np.array([number(dice, -5, 5) for _ in gaps])


def draw_velocities(found: Values, t: Values, y: Values) -> Picture:
    """The right arrows lead from each reading to the next."""
    picture = Picture.graph("t (s)", "y (m)").points(zip(t, y, strict=True), "readings")
    for time, height, gap, velocity in zip(t, y, np.diff(t), found, strict=False):
        picture = picture.arrow((gap, velocity * gap), start=(time, height))
    return picture.note("each arrow's slope is one velocity")


def draw_typical_miss(miss: float, residuals: Values) -> Picture:
    graph = Picture.graph("reading", "size of the miss (m)").points(enumerate(abs(residuals), 1))
    return graph.path([(0, miss), (len(residuals) + 1, miss)], "typical")


def draw_stack_speed(speed: float, one_filter: float, count: int) -> Picture:
    scene = Picture.line("terminal velocity (m/s)").arrow(one_filter, "one filter")
    return scene.arrow(speed, f"a stack of {count}")


def draw_drag_force(drag: float, velocity: float, weight: float, terminal: float) -> Picture:
    scene = Picture("N").arrow((0, -weight), "weight").arrow((0, drag), "drag")
    return scene.note(f"its velocity is {velocity:g} m/s")


def draw_glide(distance: float, height: float, terminal_velocity: float, speed: float) -> Picture:
    scene = Picture().arrow((speed, -terminal_velocity), "one second", start=(0, height))
    return scene.path([(0, height), (distance, 0)]).point((distance, 0), "lands")


EXERCISES = [
    Exercise(
        "velocities",
        velocities,
        [
            (np.array([0.5, 1, 1.5, 2]), np.array([20.0, 19, 15, 9])),
            (np.array([1, 1.1, 1.3]), np.array([0.5, 0.7, 1.1])),
        ],
        random_case=some_readings,
        mistakes=[
            Mistake(
                "position over time",
                lambda t, y: y[1:] / t[1:],
                "Velocity is the change in position, over the change in time.",
            ),
            Mistake(
                "one velocity for each reading",
                lambda t, y: y / t,
                "That is where it is, over the time on the clock. Velocity needs two readings.",
            ),
            Mistake(
                "distance for velocity",
                lambda t, y: np.diff(y),
                "That is how many metres it moved between readings. How long did each take?",
            ),
            Mistake(
                "divided by the clock",
                lambda t, y: np.diff(y) / t[1:],
                "Divide by the time between two readings, not by the time on the clock.",
            ),
            Mistake(
                "took the readings to be evenly spaced",
                lambda t, y: np.diff(y) / (t[1] - t[0]),
                "A real file can have a missing frame. Each gap needs its own time.",
            ),
            Mistake(
                "the average since the start",
                lambda t, y: (y[1:] - y[0]) / (t[1:] - t[0]),
                "That is the average since the first reading. Compare each with the one before.",
            ),
            Mistake(
                "speed for velocity",
                lambda t, y: abs(velocities(t, y)),
                "Keep the sign: it says whether the ball is going up or down.",
            ),
        ],
        hint="For each pair of neighbours, divide the change in `y` by the change in `t`. From "
        "20 m to 19 m in half a second is -2 m/s.",
        picture=draw_velocities,
    ),
    Exercise(
        "typical_miss",
        typical_miss,
        [np.array([1.0, -7]), np.array([2.0, -2, 2, -2]), np.array([0.003, 0, -0.001])],
        random_case=lambda dice: some_readings(dice)[1],
        mistakes=[
            Mistake(
                "misses that cancel",
                lambda residuals: np.mean(residuals),
                "That is the plain mean, in which too high and too low cancel, so a dreadful "
                "fit could score 0. Each miss must be squared first.",
            ),
            Mistake(
                "squared after averaging",
                lambda residuals: abs(np.mean(residuals)),
                "In yours, misses of opposite signs cancel. Square each one first, and then "
                "take the mean.",
            ),
            Mistake(
                "forgot the root",
                lambda residuals: np.mean(residuals**2),
                "That is in square metres. One more step brings it back to metres.",
            ),
            Mistake(
                "sum for mean",
                lambda residuals: math.sqrt(np.sum(residuals**2)),
                "Yours grows with the number of readings, so more readings always look worse. "
                "What goes under the root is the mean of the squares.",
            ),
            Mistake(
                "mean of the sizes",
                lambda residuals: np.mean(abs(residuals)),
                "That is the mean of the misses' sizes: a fair measure, but not the one that a "
                "fit makes smallest. Take the mean of the squares, and the root last of all.",
            ),
        ],
        hint="Square each one, take the mean of the squares, and then take the root. For 1 and "
        "-7, that is 1 and 49, then 25, then 5.",
        picture=draw_typical_miss,
    ),
    Exercise(
        "stack_speed",
        stack_speed,
        [(1.5, 9), (1.2, 1), (0.9, 2), (2, 16)],
        random_case=lambda dice: (number(dice, 0.5, 3), dice.randint(2, 12)),
        mistakes=[
            Mistake(
                "speed goes with weight",
                lambda speed, count: speed * count,
                "That would be right if drag went with speed. It goes with speed squared.",
            ),
            Mistake(
                "things fall alike even in air",
                lambda speed, count: speed,
                "That is true with no air. Here, more weight needs more drag to balance it.",
            ),
            Mistake(
                "squared in place of the root",
                lambda speed, count: speed * count**2,
                "It is the drag that goes with speed squared. You need to go the other way.",
            ),
            Mistake(
                "root of the speed too",
                lambda speed, count: math.sqrt(speed * count),
                "Try a stack of one. It should fall at the speed that you were given.",
            ),
        ],
        hint="Drag goes as the square of the speed, so multiply one filter's speed by the square "
        "root of `count`.",
        picture=draw_stack_speed,
    ),
    Exercise(
        "drag_force",
        drag_force,
        [(-1, 8, 2), (-2, 8, 2), (-3, 0.5, 1.5), (0, 8, 2), (1, 8, 2)],
        random_case=numbers((-4, 4), (0.5, 20), (0.5, 4)),
        mistakes=[
            Mistake(
                "drag always points up",
                lambda v, weight, terminal: abs(drag_force(v, weight, terminal)),
                "Your drag points up even on something that is rising. It must oppose the "
                "motion, so it is negative when the velocity is positive.",
            ),
            Mistake(
                "drag along the motion",
                lambda v, weight, terminal: -drag_force(v, weight, terminal),
                "That pushes it the way that it is going. Drag is against the motion.",
            ),
            Mistake(
                "drag always points down",
                lambda v, weight, terminal: -abs(drag_force(v, weight, terminal)),
                "Up is positive, and the air pushes a falling filter up.",
            ),
            Mistake(
                "drag goes with speed",
                lambda v, weight, terminal: -weight * v / terminal,
                "At half the terminal velocity, yours is half the weight. It should be a quarter.",
            ),
            Mistake(
                "squared only the velocity",
                lambda v, weight, terminal: -weight * v * abs(v) / terminal,
                "At the terminal velocity, the drag must equal the weight, and yours does not. "
                "The terminal velocity must be squared as well as the speed.",
            ),
            Mistake(
                "added the weight",
                lambda v, weight, terminal: drag_force(v, weight, terminal) - weight,
                "That is the net force. Return only the drag: the engine adds the weight itself.",
            ),
        ],
        hint="Its size is `weight` times the square of the speed over the terminal velocity. "
        "Its sign is the opposite of the velocity's.",
        picture=draw_drag_force,
    ),
    Exercise(
        "glide_distance",
        glide_distance,
        [(6, 2, 7), (5, 1.25, 4), (0, 1, 7), (12, 0.5, 1)],
        random_case=numbers((1, 20), (0.5, 5), (1, 10)),
        mistakes=[
            Mistake(
                "time for distance",
                lambda height, falling, running: height / falling,
                "That is how many seconds the fall takes. How far across do you get in that time?",
            ),
            Mistake(
                "multiplied by the falling speed",
                lambda height, falling, running: running * height * falling,
                "Your faster fall goes farther. It should leave less time for gliding.",
            ),
            Mistake(
                "swapped the speeds",
                lambda height, falling, running: falling * height / running,
                "Which speed uses up the height, and which one carries you across?",
            ),
            Mistake(
                "still accelerating at terminal velocity",
                lambda height, falling, running: running * math.sqrt(2 * height / 9.81),
                "That is free fall. At terminal velocity, the speed is steady.",
            ),
        ],
        hint="Coming down takes the height over the terminal velocity. Multiply that time by "
        "the running speed.",
        picture=draw_glide,
    ),
]
