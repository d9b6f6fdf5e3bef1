"""Lesson 26, floating."""

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers

EARTH = 9.81  # m/s²
AIR = 101_000  # Pa


def pressure(depth: float, density: float) -> float:
    return AIR + density * EARTH * max(depth, 0)


def buoyancy(depth: float, side: float, density: float) -> float:
    """By Archimedes' principle, which the student's two pressures must come to."""
    return density * EARTH * side**2 * min(max(depth, 0), side)


def fraction_under(mass: float, volume: float, density: float) -> float:
    return min(mass / (volume * density), 1)


def ballast_needed(mass: float, volume: float, density: float) -> float:
    return density * volume - mass


def against_depth(function: Function) -> tuple[list[float], list[float]]:
    depths = [n / 10 for n in range(-10, 31)]
    return depths, [function(depth) for depth in depths]


def draw_pressure(pascals: float, depth: float, density: float) -> Picture:
    return Picture.line("pressure (Pa)").arrow(AIR, "the air's").arrow(pascals, f"{depth:g} m down")


def draw_buoyancy(force: float, depth: float, side: float, density: float) -> Picture:
    scene = Picture.line("force upwards (N)").note(f"its bottom is {depth:g} m down")
    return scene.arrow(force, "buoyancy")


def draw_fraction_under(fraction: float, mass: float, volume: float, density: float) -> Picture:
    side = volume ** (1 / 3)
    scene = Picture().path([(-side, 0), (side, 0)], "surface")
    return scene.box((0, side * (0.5 - fraction)), side, "as a cube")


def draw_ballast(ballast: float, mass: float, volume: float, density: float) -> Picture:
    scene = Picture.line("mass (kg)").arrow(density * volume, "water pushed aside")
    return scene.arrow(mass, "boat").arrow(ballast, "ballast", start=mass)


EXERCISES = [
    Exercise(
        "pressure",
        pressure,
        [(3, 1000), (0, 1000), (10, 1025), (-2, 1000), (0.76, 13_600)],
        random_case=numbers((-3, 30), (500, 1500)),
        mistakes=[
            Mistake(
                "forgot the air",
                lambda depth, density: pressure(depth, density) - AIR,
                "That is what the liquid adds. The air on top of it is pressing too.",
            ),
            Mistake(
                "mass for weight",
                lambda depth, density: pressure(depth, density / EARTH),
                "Density times depth is the kilograms above a square metre. You need their weight.",
            ),
            Mistake(
                "water above the surface",
                lambda depth, density: AIR + density * EARTH * depth,
                "Right under water. Above it, there is no liquid over you at all.",
            ),
            Mistake(
                "height for depth",
                lambda depth, density: pressure(abs(depth), density),
                "A negative depth is up in the air, where the liquid adds nothing.",
            ),
            Mistake(
                "always fresh water",
                lambda depth, density: pressure(depth, 1000),
                "Right for fresh water. Use `density`, so that it works for any liquid.",
            ),
        ],
        hint="Add the air's 101,000 Pa to density × 9.81 × depth. Above the surface there is "
        "only the air's.",
        picture=draw_pressure,
        curve=lambda function: against_depth(lambda depth: function(depth, 1000)),
        axes=("depth (m)", "pressure (Pa)"),
    ),
    Exercise(
        "buoyancy",
        buoyancy,
        [(3, 1, 1000), (5, 0.5, 1000), (0.25, 1, 1000), (-1, 1, 1000), (1, 3, 800)],
        random_case=numbers((-1, 6), (0.25, 3), (500, 1500)),
        mistakes=[
            Mistake(
                "only the bottom is pushed",
                lambda depth, side, density: pressure(depth, density) * side**2,
                "That is the push up on the bottom. The top is being pushed down.",
            ),
            Mistake(
                "buoyancy grows with depth",
                lambda depth, side, density: (pressure(depth, density) - AIR) * side**2,
                "Right while the top is in the air. Once it is under, the water presses on it too.",
            ),
            Mistake(
                "pressure for force",
                lambda depth, side, density: buoyancy(depth, side, density) / side**2,
                "That is the difference in pressure, for each square metre. How big is a face?",
            ),
            Mistake(
                "length for area",
                lambda depth, side, density: buoyancy(depth, side, density) / side,
                "A face is a square, so its area is not just `side`.",
            ),
            Mistake(
                "the depth is the top's",
                lambda depth, side, density: buoyancy(depth + side, side, density),
                "`depth` is where the bottom is. The top is less deep than that.",
            ),
            Mistake(
                "the top below the bottom",
                lambda depth, side, density: -buoyancy(depth + side, side, density),
                "Your force points down, as if the top were deeper than the bottom. Higher up "
                "means less depth, so the top is at `depth - side`.",
            ),
            Mistake(
                "pushed down",
                lambda depth, side, density: -buoyancy(depth, side, density),
                "Your water pulls things under. The deeper face gets the bigger push, upwards.",
            ),
            Mistake(
                "always wholly under",
                lambda depth, side, density: buoyancy(side, side, density),
                "Right once it is all under. But yours is pushed up just as hard in mid-air.",
            ),
        ],
        hint="Find the pressure on the bottom, at `depth`, and on the top, which is `side` "
        "higher and so less deep: `depth - side`. Take the top's from the bottom's, and multiply "
        "by the area of one face.",
        picture=draw_buoyancy,
        curve=lambda function: against_depth(lambda depth: function(depth, 1, 1000)),
        axes=("depth of its bottom (m)", "buoyancy (N)"),
    ),
    Exercise(
        "fraction_under",
        fraction_under,
        [(500, 1, 1000), (115, 0.125, 1000), (20, 0.008, 1000), (20, 0.008, 13_600)],
        random_case=numbers((10, 2000), (0.25, 4), (500, 1500)),
        mistakes=[
            Mistake(
                "more than all of it",
                lambda mass, volume, density: mass / volume / density,
                "Right for things that float. A stone cannot have more than all of itself under.",
            ),
            Mistake(
                "heavy things sink",
                lambda mass, volume, density: fraction_under(mass, 1, density),
                "You go by the mass alone. A big, heavy log floats: its volume counts too.",
            ),
            Mistake(
                "the part above",
                lambda mass, volume, density: 1 - fraction_under(mass, volume, density),
                "That is the part that sticks out. You want the part that is under.",
            ),
            Mistake(
                "denser floats higher",
                lambda mass, volume, density: min(density * volume / mass, 1),
                "Your stone floats higher than your wood. Which density goes on top?",
            ),
        ],
        hint="It is the thing's own density, mass over volume, as a fraction of the liquid's. No "
        "more than all of it can be under, so for a thing that sinks the answer is 1.",
        picture=draw_fraction_under,
    ),
    Exercise(
        "ballast_needed",
        ballast_needed,
        [(900, 1, 1000), (450, 0.512, 1000), (450, 0.512, 1025), (2500, 2, 1000)],
        random_case=numbers((100, 1000), (0.5, 4), (900, 1100)),
        mistakes=[
            Mistake(
                "forgot the boat",
                lambda mass, volume, density: density * volume,
                "That is what the boat and its ballast must come to. The boat is part of it.",
            ),
            Mistake(
                "the wrong way round",
                lambda mass, volume, density: mass - density * volume,
                "A light boat needs more ballast, and not less. Check the order of your minus.",
            ),
            Mistake(
                "weight for mass",
                lambda mass, volume, density: ballast_needed(mass, volume, density) * EARTH,
                "That is the ballast's weight, in newtons. You want its kilograms.",
            ),
            Mistake(
                "density for mass",
                lambda mass, volume, density: density - mass,
                "That would do for a boat of 1 m³. How much water does this one push aside?",
            ),
        ],
        hint="The water that it pushes aside has a mass of the water's density times the whole "
        "volume. Take the boat's own mass from that.",
        picture=draw_ballast,
    ),
]
