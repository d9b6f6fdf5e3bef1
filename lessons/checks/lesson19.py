"""Lesson 19, slopes."""

import math
from random import Random

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers, vector
from gravitykit.physics.vector import ZERO, Vec

from .scenes import flight

DEGREES = "degrees taken as radians"
USE_RADIANS = (
    "Yours takes the angle as radians, and it is in degrees. `math.sin` and "
    "`math.cos` must be given what `math.radians` makes of it."
)
SWAPPED = "swapped sine and cosine"


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def net_acceleration(forces: list[Vec], mass: float) -> Vec:
    return sum(forces, ZERO) / mass


def weight_parts(weight: float, degrees: float) -> tuple[float, float]:
    return weight * sin(degrees), weight * cos(degrees)


def slide_acceleration(gravity: float, degrees: float, friction: float) -> float:
    return max(0.0, gravity * (sin(degrees) - friction * cos(degrees)))


def time_in_air(upwards: float, height: float, gravity: float) -> float:
    return (upwards + math.sqrt(upwards**2 + 2 * gravity * height)) / gravity


def jump_range(speed: float, degrees: float, height: float, gravity: float) -> float:
    return speed * cos(degrees) * time_in_air(speed * sin(degrees), height, gravity)


def some_forces(dice: Random) -> tuple[list[Vec], float]:
    return [vector(dice, 50) for _ in range(dice.randint(1, 4))], number(dice, 0.5, 20)


def against_angle(function: Function) -> tuple[list[int], list[float]]:
    angles = list(range(0, 91, 3))
    return angles, [function(angle) for angle in angles]


def draw_net_acceleration(acceleration: Vec, forces: list[Vec], mass: float) -> Picture:
    scene = Picture("m/s²").note("each force is drawn divided by the mass")
    for force in forces:
        scene = scene.arrow(force / mass, f"{force.length():.3g} N")
    return scene.arrow(acceleration, "acceleration")


def draw_weight_parts(parts: tuple[float, float], weight: float, degrees: float) -> Picture:
    """Laid end to end, the right parts reach the tip of the weight."""
    normal, downhill = Vec.from_angle(90 + degrees), Vec.from_angle(180 + degrees)
    along, into = downhill * parts[0], normal * -parts[1]
    scene = Picture("N").surface(ZERO, normal, 1.5 * weight).arrow((0, -weight), "weight")
    return scene.arrow(along, "along").arrow(into, "into", start=along)


def draw_slide_acceleration(size: float, gravity: float, degrees: float, _: float) -> Picture:
    scene = Picture("m/s²").surface(ZERO, Vec.from_angle(90 + degrees), 1.5 * gravity)
    scene = scene.arrow((0, -gravity), "gravity")
    return scene.arrow(Vec.from_angle(180 + degrees) * size, "slide")


def draw_jump_range(far: float, speed: float, degrees: float, height: float, g: float) -> Picture:
    up = speed * sin(degrees)
    jump = [
        (speed * cos(degrees) * t, y) for t, y in flight(up, g, time_in_air(up, height, g), height)
    ]
    return Picture().path(jump, "the jump").arrow((far, 0), "range")


EXERCISES = [
    Exercise(
        "net_acceleration",
        net_acceleration,
        [
            ([Vec(10, 0), Vec(-4, 0)], 2),
            ([Vec(0, -98)], 10),
            ([Vec(0, -50), Vec(0, 50), Vec(20, 0)], 5),
            ([Vec(3, 4), Vec(-3, -4)], 8),
        ],
        random_case=some_forces,
        mistakes=[
            Mistake(
                "force for acceleration",
                lambda forces, mass: sum(forces, ZERO),
                "That is the net force, in newtons. The same force does less to a bigger mass.",
            ),
            Mistake(
                "multiplied by the mass",
                lambda forces, mass: sum(forces, ZERO) * mass,
                "Your heavy crates are the easiest to move! Get a on its own in F = ma.",
            ),
            Mistake(
                "only the first force",
                lambda forces, mass: forces[0] / mass,
                "Only the first force counts. Every one of them must go into the total.",
            ),
            Mistake(
                "only the last force",
                lambda forces, mass: forces[-1] / mass,
                "Only the last force counts. Every one must be added into the total.",
            ),
            Mistake(
                "the strongest force wins",
                lambda forces, mass: max(forces, key=Vec.length) / mass,
                "The strongest force does not simply win. Every one of them counts.",
            ),
            Mistake(
                "averaged the forces",
                lambda forces, mass: sum(forces, ZERO) / len(forces) / mass,
                "Two people push harder than one. Forces add up: they are not averaged.",
            ),
        ],
        hint="Add up the forces as Vecs, and divide the total by the mass.",
        picture=draw_net_acceleration,
    ),
    Exercise(
        "weight_parts",
        weight_parts,
        [(100, 30), (100, 0), (50, 90), (686, 12)],
        random_case=numbers((1, 500), (1, 89)),
        parts=[
            (
                "along",
                "On flat ground, none of the weight pulls along. On a cliff, all of it does.",
            ),
            ("into", "On flat ground, all of the weight presses in. On a cliff, none of it does."),
        ],
        mistakes=[
            Mistake(
                SWAPPED,
                lambda weight, degrees: weight_parts(weight, degrees)[::-1],
                "Try 0°. Your crate is pulled along flat ground by all of its weight.",
            ),
            Mistake(
                DEGREES, lambda w, angle: (w * math.sin(angle), w * math.cos(angle)), USE_RADIANS
            ),
            Mistake(
                "the normal force is always the weight",
                lambda weight, degrees: (weight * sin(degrees), weight),
                "A slope is not pressed by the whole weight. Think of a crate beside a cliff.",
            ),
            Mistake(
                "lengths of arrows add like numbers",
                lambda weight, degrees: (weight * sin(degrees), weight * (1 - sin(degrees))),
                "The parts are two sides of a triangle. They do not add up to the third.",
            ),
            Mistake(
                "shared the weight out by the angle",
                lambda weight, degrees: (weight * degrees / 90, weight * (1 - degrees / 90)),
                "Right at 0° and at 90°, but not between. This needs sine and cosine.",
            ),
        ],
        hint="Turn the angle into radians. The part along the slope is the weight times its "
        "sine, and the part into it takes the cosine.",
        picture=draw_weight_parts,
    ),
    Exercise(
        "slide_acceleration",
        slide_acceleration,
        [(10, 30, 0.2), (10, 30, 0), (9.81, 10, 0.5), (1.62, 60, 0.8), (10, 0, 0.3), (10, 90, 1)],
        random_case=numbers((1, 30), (1, 89), (0, 1)),
        mistakes=[
            Mistake(
                "friction is always at its limit",
                lambda g, angle, mu: g * (sin(angle) - mu * cos(angle)),
                "On a gentle slope, friction pushes your crate uphill. μN is only the most that "
                "it can give: it never does more than hold the crate still.",
            ),
            Mistake(
                "a crate that should stay put slides",
                lambda g, angle, mu: abs(g * (sin(angle) - mu * cos(angle))),
                "When friction is strong enough to win, the crate does not move at all.",
            ),
            Mistake(
                "the normal force is always the weight",
                lambda g, angle, mu: max(0, g * (sin(angle) - mu)),
                "Friction depends on the normal force. On a slope, that is not the whole weight.",
            ),
            Mistake(
                "friction helps the slide",
                lambda g, angle, mu: g * (sin(angle) + mu * cos(angle)),
                "Your rough slopes are faster than ice. Which way does friction point?",
            ),
            Mistake(
                "no friction",
                lambda g, angle, mu: g * sin(angle),
                "That is right for perfect ice. Now take the friction off it.",
            ),
            Mistake(
                "friction taken as a force",
                lambda g, angle, mu: max(0, g * sin(angle) - mu),
                "Yours takes off μ itself, but μ has no units. It is the fraction of the normal "
                "force that friction can reach.",
            ),
            Mistake(
                SWAPPED,
                lambda g, angle, mu: slide_acceleration(g, 90 - angle, mu),
                "Your crate is fastest on flat ground. Which part pulls along, and which presses?",
            ),
            Mistake(
                DEGREES,
                lambda g, angle, mu: slide_acceleration(g, math.degrees(angle), mu),
                USE_RADIANS,
            ),
        ],
        hint="Take a 1 kg crate. Part of its weight pulls it along. Friction takes off "
        "`friction` times the part that presses in, but never more than the whole pull.",
        success="And you never needed to know the mass.",
        picture=draw_slide_acceleration,
        curve=lambda slide: against_angle(lambda angle: slide(9.81, angle, 0.5)),
        axes=("slope (degrees)", "acceleration (m/s²)"),
    ),
    Exercise(
        "jump_range",
        jump_range,
        [(10, 30, 10, 10), (10, 0, 5, 10), (10, 45, 0, 10), (25, 12, 40, 9.81), (4, 70, 2, 1.62)],
        random_case=numbers((1, 25), (1, 80), (0, 30), (1, 30)),
        mistakes=[
            Mistake(
                "landed level with the lip",
                lambda v, angle, h, g: jump_range(v, angle, 0, g),
                "Right if you land level with the lip. But there is `height` more to fall.",
            ),
            Mistake(
                "forgot the climb",
                lambda v, angle, h, g: v * cos(angle) * math.sqrt(2 * h / g),
                "Your skier only falls from the lip. First they go up, and fall from higher.",
            ),
            Mistake(
                "fell from the lip, not the peak",
                lambda v, angle, h, g: v * cos(angle) * (v * sin(angle) / g + math.sqrt(2 * h / g)),
                "The climb is right. But the fall starts from the peak, which is above the lip.",
            ),
            Mistake(
                "forgot the time of the climb",
                lambda v, angle, h, g: jump_range(v, angle, h, g) - jump_range(v, angle, 0, g) / 2,
                "The fall is right. But you were moving across on the way up, too.",
            ),
            Mistake(
                "the whole speed goes across",
                lambda v, angle, h, g: v * time_in_air(v * sin(angle), h, g),
                "The time is right. But only part of the speed carries you across.",
            ),
            Mistake(
                "time for distance",
                lambda v, angle, h, g: time_in_air(v * sin(angle), h, g),
                "That is the time in the air. How far across do you get in that time?",
            ),
            Mistake(
                SWAPPED,
                lambda v, angle, h, g: jump_range(v, 90 - angle, h, g),
                "At 0°, you go straight up. Which part of the speed is across, and which is up?",
            ),
            Mistake(
                DEGREES,
                lambda v, angle, h, g: jump_range(v, math.degrees(angle), h, g),
                USE_RADIANS,
            ),
        ],
        hint="The climb takes the upward speed over g, and adds that speed² / 2g to `height`. "
        "Falling from that peak takes √(2 × peak / g). Add the two times, and multiply by "
        "the speed across.",
        picture=draw_jump_range,
        curve=lambda jump: against_angle(lambda angle: jump(10, angle, 10, 9.81)),
        axes=("angle (degrees)", "range (m)"),
    ),
]
