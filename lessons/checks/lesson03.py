"""Lesson 3, terminal velocity."""

import math

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.physics.motion import limit_fall, move

from .scenes import level_line, sampled

Curve = tuple[list[float], list[float]]


def drag(speed: float, gravity: float, terminal_velocity: float) -> float:
    return gravity * (speed / terminal_velocity) ** 2


def air_acceleration(velocity: float, gravity: float, terminal_velocity: float) -> float:
    return -gravity - math.copysign(drag(velocity, gravity, terminal_velocity), velocity)


def terminal_speed(mass: float, area: float) -> float:
    return math.sqrt(9.81 * mass / (0.6 * area))


def capped_jump(limit_fall: Function) -> Curve:
    """The falling speed of a ball thrown up at 15 m/s, under a cap of 10 m/s."""
    speeds = [-15.0]
    for _ in range(40):
        speeds.append(limit_fall(speeds[-1] + 1, 10))
    return [tick / 10 for tick in range(len(speeds))], speeds


def drag_curve(drag: Function) -> Curve:
    speeds = [float(speed) for speed in range(1, 31)]
    return speeds, [drag(speed, 10, 20) for speed in speeds]


def throw(air_acceleration: Function) -> Curve:
    """The velocity of a ball thrown up at 15 m/s, with a terminal velocity of 10 m/s."""
    velocities = [15.0]
    while len(velocities) <= 80 and abs(velocities[-1]) < 40:
        acceleration = air_acceleration(velocities[-1], 10, 10)
        velocities.append(move(0.0, velocities[-1], acceleration, 0.05)[1])
    return [tick * 0.05 for tick in range(len(velocities))], velocities


def draw_limit_fall(after: float, downwards: float, cap: float) -> Picture:
    scene = Picture.line("falling speed (m/s)").point(cap, "cap")
    return scene.arrow(downwards, "before").arrow(after, "after")


def draw_drag(size: float, speed: float, gravity: float, terminal_velocity: float) -> Picture:
    return Picture.line("acceleration (m/s²)").arrow(gravity, "gravity").arrow(size, "drag")


def draw_air_acceleration(total: float, velocity: float, gravity: float, _: float) -> Picture:
    scene = Picture.line("acceleration upwards (m/s²)").note(f"moving at {velocity:g} m/s")
    return scene.arrow(-gravity, "gravity").arrow(total, "with drag")


def draw_terminal_speed(speed: float, mass: float, area: float) -> Picture:
    """The terminal speed is where the drag has grown to equal the weight."""
    fastest = 1.3 * terminal_speed(mass, area)
    scene = Picture.graph("speed (m/s)", "force (N)")
    scene = scene.path(sampled(lambda v: 0.6 * area * v * v, fastest), "drag")
    scene = scene.path(level_line(9.81 * mass, fastest), "weight")
    return scene.point((speed, 9.81 * mass), "terminal")


EXERCISES = [
    Exercise(
        "limit_fall",
        limit_fall,
        [(35, 20), (12, 20), (20, 20), (0, 8), (-5, 20), (-17, 8), (8.5, 8), (19.5, 55)],
        random_case=numbers((-40, 60), (1, 40)),
        mistakes=[
            Mistake(
                "max for min",
                max,
                "You made the limit a lowest speed. A slow fall should be left alone.",
            ),
            Mistake(
                "always at the cap",
                lambda speed, cap: cap,
                "Your player falls at the limit from the very start. What if they are slower?",
            ),
            Mistake(
                "capped rising too",
                lambda speed, cap: max(-cap, min(speed, cap)),
                "Falling is right, but you have limited rising too. That would cut a jump short.",
            ),
            *(
                Mistake(
                    "lost the sign of rising",
                    wrong,
                    "A negative number means rising, and yours comes back as a fall. A rising "
                    "speed must come back unchanged, sign and all.",
                )
                for wrong in (
                    lambda speed, cap: min(abs(speed), cap),
                    lambda speed, cap: cap if abs(speed) > cap else speed,
                )
            ),
            Mistake(
                "took falling as negative",
                lambda speed, cap: max(speed, -cap),
                "That would be right if up were positive. Here, down is positive.",
            ),
            Mistake(
                "stopped at the cap",
                lambda speed, cap: 0 if speed > cap else speed,
                "At the limit the player stops speeding up, but does not stop falling.",
            ),
            Mistake(
                "typed in the cap",
                lambda speed, cap: min(speed, 20),
                "That works for 20 m/s only. Use `terminal_velocity`.",
            ),
            Mistake(
                "no result below the cap",
                lambda speed, cap: cap if speed > cap else None,
                "Too fast is dealt with. Under the limit, return `downwards` as it is.",
            ),
        ],
        hint="Over the limit, the answer is `terminal_velocity` itself. Otherwise it is "
        "`downwards`, unchanged.",
        picture=draw_limit_fall,
        curve=capped_jump,
        axes=("time (s)", "falling speed (m/s)"),
    ),
    Exercise(
        "drag",
        drag,
        [(10, 10, 20), (20, 10, 20), (0, 10, 20), (55, 9.81, 5), (3, 3.71, 18)],
        random_case=numbers((0.5, 60), (1.5, 30), (2, 60)),
        mistakes=[
            Mistake(
                "did not square the speed",
                lambda speed, g, vt: g * speed / vt,
                "Half the speed gives you half the drag. It should give a quarter.",
            ),
            Mistake(
                "squared only the speed",
                lambda speed, g, vt: g * speed**2 / vt,
                "That is `gravity` times the speed squared, over the terminal velocity just "
                "once. The terminal velocity must be squared too.",
            ),
            Mistake(
                "squared only the terminal velocity",
                lambda speed, g, vt: g * speed / vt**2,
                "Your drag goes with the speed, and not with its square. The whole fraction "
                "must be squared, top and bottom, so it needs brackets round it.",
            ),
            Mistake(
                "squared gravity too",
                lambda speed, g, vt: (g * speed / vt) ** 2,
                "That is `gravity` times too big. Only the fraction is squared, and `gravity` "
                "counts once.",
            ),
            Mistake(
                "forgot gravity",
                lambda speed, g, vt: (speed / vt) ** 2,
                "That is the drag as a fraction of gravity. Now turn it into m/s².",
            ),
            Mistake(
                "fraction upside down",
                lambda speed, g, vt: g * (vt / speed) ** 2,
                "Your drag gets weaker as you go faster. Which speed goes on top?",
            ),
            Mistake(
                "negative strength",
                lambda speed, g, vt: -drag(speed, g, vt),
                "The size is right. Leave it positive: the direction comes in the next exercise.",
            ),
        ],
        hint="Drag is `gravity` times the square of a fraction: the speed over the terminal "
        "velocity.",
        picture=draw_drag,
        curve=drag_curve,
        axes=("speed (m/s)", "drag (m/s²)"),
    ),
    Exercise(
        "air_acceleration",
        air_acceleration,
        [(-10, 10, 20), (10, 10, 20), (0, 10, 20), (-18, 9.8, 18), (-55, 9.81, 5), (30, 3.71, 12)],
        random_case=numbers((-60, 60), (1.5, 30), (2, 60)),
        mistakes=[
            Mistake(
                "drag always up",
                lambda v, g, vt: -g + drag(v, g, vt),
                "Falling is right. But your drag pushes up even when the ball is going up. It "
                "must oppose the motion, so it points down when `velocity` is above 0.",
            ),
            Mistake(
                "drag always down",
                lambda v, g, vt: -g - drag(v, g, vt),
                "Rising is right. But your air pushes a falling ball down as well.",
            ),
            Mistake(
                "drag along the motion",
                lambda v, g, vt: -g + g * v * abs(v) / vt**2,
                "Your air helps the ball along, both ways. Falling is a negative velocity.",
            ),
            Mistake(
                "no drag while rising",
                lambda v, g, vt: -g + drag(min(v, 0), g, vt),
                "Falling is right. But the air is still there on the way up.",
            ),
            Mistake(
                "forgot gravity",
                lambda v, g, vt: air_acceleration(v, g, vt) + g,
                "That is the air's part alone. What else pulls on the ball?",
            ),
            Mistake(
                "gravity upwards",
                lambda v, g, vt: air_acceleration(v, g, vt) + 2 * g,
                "The drag is right, but gravity pulls up. `gravity` is a positive strength.",
            ),
        ],
        hint="Gravity always pulls down, which is negative. Drag points against the velocity: "
        "up for a falling ball, and down for a rising one. Its size comes from your "
        "`drag`, given the speed, `gravity` and `terminal_velocity`.",
        picture=draw_air_acceleration,
        curve=throw,
        axes=("time (s)", "velocity (m/s)"),
    ),
    Exercise(
        "terminal_speed",
        terminal_speed,
        [(80, 0.45), (80, 50), (6, 1), (0.0001, 0.001)],
        random_case=numbers((0.125, 120), (0.125, 40)),
        tolerance=0.011,  # 9.8 or 10 m/s² will do for gravity
        mistakes=[
            Mistake(
                "forgot the square root",
                lambda mass, area: terminal_speed(mass, area) ** 2,
                "That is v², the square of the speed. One step to go.",
            ),
            Mistake(
                "mass for weight",
                lambda mass, area: math.sqrt(mass / (0.6 * area)),
                "That speed balances the mass, in kilograms. Drag balances the weight, in "
                "newtons, which is 9.81 times as much.",
            ),
            Mistake(
                "multiplied by the area",
                lambda mass, area: math.sqrt(9.81 * mass / 0.6 * area),
                "With yours, a bigger parachute makes you faster! The area belongs under the "
                "line: divide by all of `(0.6 * area)`, in brackets.",
            ),
            Mistake(
                "fraction upside down",
                lambda mass, area: 1 / terminal_speed(mass, area),
                "Your heavy things fall more slowly. Which goes on top: the mass or the area?",
            ),
            Mistake(
                "forgot the 0.6",
                lambda mass, area: math.sqrt(9.81 * mass / area),
                "Nearly. The 0.6, which stands for how thick the air is, has gone missing.",
            ),
            Mistake(
                "power of 1, then halved",
                lambda mass, area: terminal_speed(mass, area) ** 2 / 2,
                "That is half of v², not its square root. For a root, use `math.sqrt(x)`.",
            ),
        ],
        hint="Start from 0.6 × area × v² = 9.81 × mass. Divide both sides by all that "
        "multiplies v², and then take the square root.",
        picture=draw_terminal_speed,
    ),
]
