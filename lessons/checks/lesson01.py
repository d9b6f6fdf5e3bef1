"""Lesson 1, falling."""

import math
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.physics.motion import move
from gravitykit.physics.vector import Vec

from .scenes import HEIGHTS, flight

AREA = (
    "The distance is the area under the velocity graph: a rectangle, `velocity` high and `dt` "
    "wide, and a triangle as wide, which is `acceleration * dt` high."
)
GAIN = "The new velocity is the old one, plus what is gained in `dt`."


def velocity_after(velocity: float, acceleration: float, dt: float) -> float:
    return velocity + acceleration * dt


def fall_time(height: float, gravity: float) -> float:
    return math.sqrt(2 * height / gravity)


def typed_in(gravity: float) -> Mistake:
    return Mistake(
        "typed in gravity",
        lambda p, v, a, dt: move(p, v, gravity, dt),
        "That works for one gravity only. Use the `acceleration` that you are given.",
    )


def throw(move: Function) -> tuple[list[float], list[float]]:
    """A ball thrown up at 10 m/s, in steps long enough for an error to show."""
    dt, position, velocity = 0.2, 0.0, 10.0
    heights = [position]
    for _ in range(10):
        position, velocity = move(position, velocity, -10.0, dt)
        heights.append(position)
    return [tick * dt for tick in range(len(heights))], heights


def draw_velocity_after(after: float, velocity: float, acceleration: float, dt: float) -> Picture:
    graph = Picture.graph("time (s)", "velocity (m/s)").point((0, velocity), "before")
    return graph.path([(0, velocity), (dt, after)]).point((dt, after), "after")


def draw_move(after: Any, position: Any, velocity: Any, acceleration: Any, dt: float) -> Picture:
    """The arrow is where the new velocity would lead in another third of a tick."""
    if isinstance(position, Vec):
        way = [move(position, velocity, acceleration, dt * n / 20)[0] for n in range(21)]
        scene, end, onwards = Picture().path(way).point(position, "start"), after[0], after[1]
    else:
        scene = HEIGHTS.path(flight(velocity, -acceleration, dt, position))
        scene = scene.point((0, position), "start")
        end, onwards = Vec(dt, after[0]), Vec(1, after[1])
    return scene.point(end, "position").arrow(onwards * dt / 3, "heading", start=end)


def draw_fall_time(seconds: float, height: float, gravity: float) -> Picture:
    landing = fall_time(height, gravity)
    scene = HEIGHTS.path(flight(0, gravity, landing, height), "the fall")
    return scene.point((seconds, 0), "lands")


EXERCISES = [
    Exercise(
        "velocity_after",
        velocity_after,
        [(-5, -10, 0.5), (0, -10, 2), (12, -1.6, 0.25), (3, 4, 0.1)],
        random_case=numbers((-30, 30), (-30, 30), (0.125, 3)),
        mistakes=[
            Mistake(
                "only the change",
                lambda v, a, dt: a * dt,
                "That is how much the velocity changes. The ball was already moving.",
            ),
            Mistake(
                "subtracted a negative gravity",
                lambda v, a, dt: v - a * dt,
                "Your ball falls upwards. `acceleration` is already negative when it points down.",
            ),
            Mistake(
                "dt times everything",
                lambda v, a, dt: (v + a) * dt,
                "Check the units. Only one of the two has to be multiplied by seconds to give m/s.",
            ),
        ],
        hint="Acceleration is the velocity gained in one second. Multiply it by `dt`, and add "
        "that to the old velocity.",
        picture=draw_velocity_after,
    ),
    Exercise(
        "move",
        move,
        [
            (20, -4, -10, 0.5),
            (45, 0, -10, 3),
            (2, 6, 0, 0.25),
            (1.5, 12, -1.62, 1 / 60),
            (-3, -7, 24.8, 0.1),
            (Vec(1, 2), Vec(7, 3), Vec(0, -30), 0.1),
        ],
        random_case=numbers((-50, 50), (-30, 30), (-30, 30), (0.125, 3)),
        mistakes=[
            Mistake(
                "used the starting velocity",
                lambda p, v, a, dt: (p + v * dt, v + a * dt),
                "Your ball keeps its starting velocity for the whole tick, so it falls too little. "
                "It speeds up during the tick.",
            ),
            Mistake(
                "forgot the half",
                lambda p, v, a, dt: (p + v * dt + a * dt * dt, v + a * dt),
                "Your ball has its final velocity for the whole tick, so it falls too far. "
                "The extra distance is a triangle, not a rectangle.",
            ),
            Mistake(
                "changed the velocity too soon",
                lambda p, v, a, dt: (p + (v + a * dt) * dt + a * dt * dt / 2, v + a * dt),
                "Your ball goes as far as if it had started the tick with its new velocity. The "
                "position must come from the `velocity` that you were given, before any "
                "change.",
            ),
            Mistake(
                "did not square dt",
                lambda p, v, a, dt: (p + v * dt + a * dt / 2, v + a * dt),
                "Your extra distance has `dt` in it only once, so it is in m/s and not in "
                "metres. It needs `dt` squared.",
            ),
            Mistake(
                "forgot the starting velocity",
                lambda p, v, a, dt: (p + a * dt * dt / 2, v + a * dt),
                "That is right for a ball that starts at rest. This one was already moving.",
            ),
            Mistake(
                "only the change",
                lambda p, v, a, dt: (v * dt + a * dt * dt / 2, v + a * dt),
                "That is how far the ball moved. Where did it start from?",
            ),
            Mistake(
                "squared the acceleration",
                lambda p, v, a, dt: (p + v * dt + (a * dt) ** 2 / 2, v + a * dt),
                "The triangle is `acceleration * dt` high, but how wide is it?",
            ),
            *map(typed_in, [-10, -9.8, -9.81]),
            Mistake(
                "velocity never changes",
                lambda p, v, a, dt: (p + v * dt + a * dt * dt / 2, v),
                "The position is right. But the velocity comes back just as it went in.",
            ),
            Mistake(
                "subtracted a negative gravity",
                lambda p, v, a, dt: (p + v * dt - a * dt * dt / 2, v - a * dt),
                "Your ball falls upwards. `acceleration` is already negative when it points down.",
            ),
            Mistake(
                "forgot dt",
                lambda p, v, a, dt: (p + v * dt + a * dt * dt / 2, v + a),
                "The position is right. But the velocity gains a whole second's worth, "
                "however short the tick.",
            ),
            Mistake(
                "forgot dt",
                lambda p, v, a, dt: (p + v + a * dt * dt / 2, v + a * dt),
                "Your ball moves by a whole second's worth of its velocity, however short the "
                "tick. Where should `dt` come in?",
            ),
            Mistake(
                "only the change in velocity",
                lambda p, v, a, dt: (p + v * dt + a * dt * dt / 2, a * dt),
                "The position is right. But your velocity is only what is gained in this tick. "
                "The ball was already moving.",
            ),
        ],
        hint=f"{AREA} {GAIN}",
        parts=[
            ("position", AREA),
            ("velocity", GAIN),
        ],
        success="It works for numbers and for the game's two-dimensional vectors alike.",
        picture=draw_move,
        curve=throw,
    ),
    Exercise(
        "fall_time",
        fall_time,
        [(45, 10), (20, 10), (1, 1.62), (381, 9.8), (0.5, 24.8)],
        random_case=numbers((0.5, 400), (1.5, 30)),
        mistakes=[
            Mistake(
                "forgot the square root",
                lambda h, g: 2 * h / g,
                "That is t², the square of the time. One step to go.",
            ),
            Mistake(
                "forgot the half",
                lambda h, g: math.sqrt(h / g),
                "That is √(h/g), which is too short. Undoing the ½ in h = ½gt² puts a 2 under "
                "the root.",
            ),
            Mistake(
                "moved the half wrongly",
                lambda h, g: math.sqrt(h / g / 2),
                "That is half of the right time. Undoing the ½ in h = ½gt² multiplies the "
                "height by 2, under the root.",
            ),
            Mistake(
                "speed for time",
                lambda h, g: math.sqrt(2 * g * h),
                "That is the landing speed, in m/s. Stronger gravity should give a shorter time.",
            ),
            Mistake(
                "root of only a part",
                lambda h, g: 2 * h / math.sqrt(g),
                "That is 2h divided by the root of g. The root must cover the whole fraction, "
                "2h/g.",
            ),
            Mistake(
                "power of 1, then halved",
                lambda h, g: h / g,
                "That is half of t², not its square root. For a root, use `math.sqrt(x)`.",
            ),
        ],
        hint="Start from h = ½gt². Multiply by 2, divide by g, and then take the square root.",
        picture=draw_fall_time,
    ),
]
