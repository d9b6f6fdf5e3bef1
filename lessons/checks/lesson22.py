"""Lesson 22, your forces."""

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, vector
from gravitykit.game.bodies import PLAYER, Body
from gravitykit.game.level import Level
from gravitykit.game.mistakes import checked_forces
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import ZERO, Vec

STORM, PILOT_AREA = Vec(-12, 0), 0.7  # m/s, m²
SKY = Game(Level.parse("P\n.\n#"), gravity=9.81)


def air_drag(velocity: Vec, area: float) -> Vec:
    return velocity * (-0.6 * area * velocity.length())


def wind_force(velocity: Vec, wind: Vec, area: float) -> Vec:
    return air_drag(velocity - wind, area)


def thrust(exhaust: Vec, burn_rate: float) -> Vec:
    return exhaust * -burn_rate


def jetpack_with(
    push: Function = thrust, air: Function = wind_force, wind: Vec = STORM, extra: Vec = ZERO
) -> Function:
    """The right forces or, with another part, wrong ones."""

    def jetpack(body: Body, state: State, game: Game) -> dict[str, Vec]:
        jet = push(state.memory["exhaust"], state.memory["burn_rate"])
        return {"thrust": jet + extra, "wind": air(body.velocity, wind, PILOT_AREA)}

    return jetpack


def total_force(forces: Function, velocity: Vec, exhaust: Vec, burn_rate: float) -> Vec:
    """The sum, so that a student may choose the names, and leave out a force of zero."""
    state = SKY.start(velocity=velocity).remember(exhaust=exhaust, burn_rate=burn_rate, tank=5)
    pilot = Body(PLAYER, -1, *state.player, state.down)
    return sum(checked_forces(forces(pilot, state, SKY), pilot.name).values(), ZERO)


def draw_force(force: Vec, **velocities: Vec) -> Picture:
    """Velocities are in other units, so they are given in words."""
    moving = ", ".join(f"{name} ({x:g}, {y:g}) m/s" for name, (x, y) in velocities.items())
    return Picture("N").point(ZERO, "body").arrow(force, "force").note(moving)


EXERCISES = [
    Exercise(
        "air_drag",
        air_drag,
        [(Vec(10, 0), 1), (Vec(0, -5), 2), (Vec(3, 4), 0.5), (Vec(-6, 8), 0.03), (ZERO, 1)],
        random_case=lambda dice: (vector(dice), number(dice, 0.125, 3)),
        mistakes=[
            Mistake(
                "drag along the motion",
                lambda velocity, area: -air_drag(velocity, area),
                "Your air pushes things along, faster and faster. Drag is against the velocity.",
            ),
            Mistake(
                "drag goes with speed",
                lambda velocity, area: velocity * (-0.6 * area),
                "The direction is right. But twice the speed should give four times the drag.",
            ),
            Mistake(
                "drag goes with speed cubed",
                lambda velocity, area: air_drag(velocity, area) * velocity.length(),
                "Twice the speed gives you eight times the drag, and it should give four. "
                "`velocity` has the speed in it already: for a direction alone, there is "
                "`velocity.unit()`.",
            ),
            Mistake(
                "squared each part",
                lambda v, area: Vec(v.x**2, v.y**2) * (-0.6 * area),
                "Your drag points down and left, whichever way the body goes. Its size comes "
                "from the whole speed, squared, and its direction is against the velocity.",
            ),
            Mistake(
                "drag on each axis apart",
                lambda v, area: Vec(v.x * abs(v.x), v.y * abs(v.y)) * (-0.6 * area),
                "Right along an axis, but too weak on a slant. The air feels your whole speed, "
                "which is `velocity.length()`.",
            ),
            Mistake(
                "size for arrow",
                lambda velocity, area: air_drag(velocity, area).length(),
                "That is the size of the drag. Multiply it by an arrow of length 1, which points "
                "against the velocity.",
            ),
        ],
        hint="The drag's size is 0.6 × area × `velocity.length()` squared. Multiply that by "
        "`-velocity.unit()`, which points against the velocity.",
        picture=lambda force, velocity, _: draw_force(force, body=velocity),
    ),
    Exercise(
        "wind_force",
        wind_force,
        [
            (ZERO, Vec(10, 0), 1),
            (Vec(10, 0), Vec(10, 0), 1),
            (Vec(15, 0), Vec(10, 0), 2),
            (Vec(0, -4), Vec(-3, 0), 0.5),
        ],
        random_case=lambda dice: (vector(dice), vector(dice), number(dice, 0.125, 3)),
        mistakes=[
            Mistake(
                "the wind pulls",
                lambda velocity, wind, area: air_drag(wind - velocity, area),
                "Your sledge is sucked into the wind. `air_drag` wants the body's velocity "
                "compared with the air, and not the air's compared with the body.",
            ),
            Mistake(
                "added the wind",
                lambda velocity, wind, area: air_drag(velocity + wind, area),
                "When you move along with the wind, the air should feel still. Yours feels twice "
                "as fast.",
            ),
            Mistake(
                "the wind pushes the same at any speed",
                lambda velocity, wind, area: air_drag(-wind, area),
                "Right for a body that is still. But one that keeps up with the wind feels none.",
            ),
            Mistake(
                "wind and drag as two forces",
                lambda velocity, wind, area: air_drag(velocity, area) - air_drag(wind, area),
                "That is the wind's push plus the drag of still air. There is only one lot of "
                "air, and so one force. Subtract the velocities first, and then find the drag.",
            ),
            Mistake(
                "no wind",
                lambda velocity, wind, area: air_drag(velocity, area),
                "That is for still air. How fast is the body going through air that moves?",
            ),
        ],
        hint="Find one velocity first: yours through the air, which is yours minus the wind's. "
        "The force is the drag at that velocity.",
        picture=lambda force, velocity, wind, _: draw_force(force, body=velocity, wind=wind),
    ),
    Exercise(
        "thrust",
        thrust,
        [(Vec(0, -100), 2), (Vec(-2000, 0), 10), (Vec(300, -400), 0.5), (Vec(0, -2000), 0)],
        random_case=lambda dice: (vector(dice, 500), number(dice, 0.125, 10)),
        mistakes=[
            Mistake(
                "the force on the gas",
                lambda exhaust, burn_rate: exhaust * burn_rate,
                "That is the force on the gas. The rocket is pushed the opposite way.",
            ),
            Mistake(
                "velocity for force",
                lambda exhaust, burn_rate: -exhaust,
                "Your rocket pushes even when it burns nothing. Twice the gas needs twice the "
                "force.",
            ),
            Mistake(
                "energy for force",
                lambda exhaust, burn_rate: exhaust * (-burn_rate * exhaust.length() / 2),
                "Yours goes with the square of the gas's speed, as its energy does. The force "
                "goes with its velocity, with no square.",
            ),
        ],
        hint="Multiply the Vec `exhaust` itself by the burn rate, and turn it round with a "
        "minus sign.",
        picture=lambda force, exhaust, _: draw_force(force, exhaust=exhaust),
    ),
    Exercise(
        "jetpack",
        jetpack_with(),
        [
            (ZERO, Vec(0, -2000), 0.5),
            (ZERO, Vec(0, -2000), 0),
            (Vec(-12, 0), Vec(-600, -800), 0.5),
            (Vec(4, 3), Vec(0, -1000), 1),
        ],
        random_case=lambda dice: (vector(dice), vector(dice, 2000), number(dice, 0, 2)),
        measure=total_force,
        label='The sum of your forces at {0} m/s, when "exhaust" is {1} and "burn_rate" is {2}',
        mistakes=[
            Mistake(
                "weight counted twice",
                jetpack_with(extra=Vec(0, -PLAYER.mass * SKY.gravity)),
                "The game adds the weight itself, so your pilot would have it twice.",
            ),
            Mistake(
                "the storm blows the wrong way",
                jetpack_with(wind=-STORM),
                "Your storm blows to the right. Left is negative x.",
            ),
            Mistake(
                "no wind",
                jetpack_with(air=lambda *_: ZERO),
                'The thrust is right. Now give the dictionary a second entry, for the "wind".',
            ),
            Mistake(
                "no thrust",
                jetpack_with(push=lambda *_: ZERO),
                'The wind is right. Now give the dictionary a second entry, for the "thrust".',
            ),
            Mistake(
                "the wind pushes the same at any speed",
                jetpack_with(air=lambda velocity, wind, area: wind_force(ZERO, wind, area)),
                "Right while the pilot is still. But the wind's force must depend on the real "
                "`body.velocity`.",
            ),
        ],
        hint="Return a dictionary of two Vecs. One is your `thrust`, given "
        '`state.memory["exhaust"]` and `state.memory["burn_rate"]`. The other is your '
        "`wind_force`, given `body.velocity`, the wind as a Vec, and the area.",
        success="Cleared for take-off.",
        picture=lambda force, velocity, exhaust, _: draw_force(
            force, body=velocity, exhaust=exhaust
        ),
    ),
]
