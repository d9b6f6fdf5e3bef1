"""Lesson 25, swings."""

import math
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import ZERO, Vec

from .scenes import sampled

EARTH = 9.81  # m/s²
ROOF, AHEAD = 13, 4  # m
CAVE = Game(Level.parse("P" + "." * 29 + ("\n" + "." * 30) * ROOF))
OLD_HOOK = Vec(10, ROOF)
HELD, LOOSE, TIED, FREE = "held", "not held", "a rope from (10, 13)", "no rope"


def circle_force(mass: float, speed: float, radius: float) -> float:
    return mass * speed**2 / radius


def weight_along(mass: float, degrees: float) -> float:
    return mass * EARTH * math.cos(math.radians(degrees))


def rope_tension(mass: float, speed: float, length: float, degrees: float) -> float:
    return max(0, weight_along(mass, degrees) + circle_force(mass, speed, length))


def pendulum_period(length: float, gravity: float) -> float:
    return math.tau * math.sqrt(length / gravity)


def thrown(state: State) -> State:
    return state.tie(Vec(state.player.position.x + AHEAD, ROOF))


def grapple_with(
    throw: Function = thrown, hang: Function = lambda state: state, let_go: Function = State.untie
) -> Function:
    """The right rule or, with another move for one of its three cases, a wrong one."""

    def grapple(state: State, controls: Controls, game: Game) -> State:
        move = let_go if not controls.jump else hang if state.ropes else throw
        after: State = move(state)
        return after

    return grapple


def ropes_after(rule: Function, position: Vec, key: str, rope: str) -> list[dict[str, object]]:
    before = CAVE.start(position)
    if rope == TIED:
        before = before.tie(OLD_HOOK)
    after = rule(before, Controls(jump=key == HELD), CAVE)
    return [{"tied to": each.anchor, "length": each.length} for each in after.ropes]


def draw_circle_force(force: float, mass: float, speed: float, radius: float) -> Picture:
    scene = Picture("N").point(ZERO, "body").note("the centre of the circle is straight above it")
    return scene.arrow((0, force), "force")


def draw_rope_tension(
    tension: float, mass: float, speed: float, _: float, degrees: float
) -> Picture:
    scene = Picture("N").point(ZERO).arrow((0, -mass * EARTH), "weight")
    return scene.arrow(Vec.from_angle(90 + degrees) * tension, "tension")


def draw_pendulum_period(period: float, length: float, gravity: float) -> Picture:
    real = pendulum_period(length, gravity)
    swing = sampled(lambda t: 5 * math.cos(math.tau * t / real), 1.5 * real)
    scene = Picture.graph("time (s)", "angle (degrees)").path(swing, "the swing")
    return scene.arrow((period, 0), "period", start=(0, 5))


def draw_grapple(ropes: list[dict[str, Any]], position: Vec, *_: str) -> Picture:
    picture = Picture().surface((position.x + 2, ROOF), (0, -1), 10, "roof")
    for rope in ropes[:5]:
        picture = picture.path([position, rope["tied to"]], f"{rope['length']:.3g} m of rope")
    return picture.circle(position, 0.4, "player").note(f"ropes: {len(ropes)}")


EXERCISES = [
    Exercise(
        "circle_force",
        circle_force,
        [(70, 6, 3), (2, 10, 5), (2, 20, 5), (0.5, 0, 1)],
        random_case=numbers((0.5, 100), (0, 20), (0.5, 10)),
        mistakes=[
            Mistake(
                "acceleration for force",
                lambda mass, speed, radius: speed**2 / radius,
                "That is the acceleration. A bigger mass needs a bigger force to get it.",
            ),
            Mistake(
                "forgot the square",
                lambda mass, speed, radius: mass * speed / radius,
                "Twice the speed should need four times the force.",
            ),
            Mistake(
                "a wider circle needs more force",
                lambda mass, speed, radius: mass * speed**2 * radius,
                "At the same speed, a wide turn is gentler than a tight one. Yours is harder.",
            ),
            Mistake(
                "a half from kinetic energy",
                lambda mass, speed, radius: circle_force(mass, speed, radius) / 2,
                "That is half of the force. Unlike kinetic energy, mv²/r has no half in it.",
            ),
        ],
        hint="The acceleration is the speed squared, over the radius. Multiply that by the mass.",
        picture=draw_circle_force,
    ),
    Exercise(
        "rope_tension",
        rope_tension,
        [(70, 0, 3, 0), (70, 6, 3, 0), (10, 0, 2, 60), (1, 8, 2, 180), (1, 1, 2, 180)],
        random_case=numbers((1, 100), (0, 12), (0.5, 8), (-120, 120)),
        mistakes=[
            Mistake(
                "tension is always the weight",
                lambda mass, speed, length, degrees: mass * EARTH,
                "That is right only while you hang still, straight down.",
            ),
            Mistake(
                "the forces along the rope balance",
                lambda mass, speed, length, degrees: rope_tension(mass, 0, length, degrees),
                "Right when you are still. When you move, the rope must bend your path as well.",
            ),
            Mistake(
                "tension is the net force",
                lambda mass, speed, length, degrees: circle_force(mass, speed, length),
                "That is what must be left over. The rope has to cancel some weight first.",
            ),
            Mistake(
                "the whole weight pulls along the rope",
                lambda mass, speed, length, degrees: rope_tension(mass, speed, length, 0),
                "Right at the bottom. Elsewhere, only a part of the weight lies along the rope.",
            ),
            Mistake(
                "speed holds things up",
                lambda m, v, length, angle: max(
                    0, weight_along(m, angle) - circle_force(m, v, length)
                ),
                "Your rope pulls less as you go faster. Its two jobs add up.",
            ),
            Mistake(
                "the rope pushes",
                lambda m, v, length, angle: weight_along(m, angle) + circle_force(m, v, length),
                "Over the top of a slow swing, your rope pushes. A real one goes slack, at 0 N.",
            ),
            Mistake(
                "swapped sine and cosine",
                lambda m, v, length, angle: rope_tension(m, v, length, 90 - angle),
                "Hanging still at 0°, your rope holds nothing. Which part is along the rope?",
            ),
            Mistake(
                "degrees taken as radians",
                lambda m, v, length, angle: rope_tension(m, v, length, math.degrees(angle)),
                "Yours takes the angle as radians, and it is in degrees. `math.cos` must be "
                "given what `math.radians` makes of it.",
            ),
        ],
        hint="Add `circle_force` to the part of the weight that lies along the rope, which takes "
        "a cosine. A rope cannot push, so it is never below 0.",
        picture=draw_rope_tension,
    ),
    Exercise(
        "pendulum_period",
        pendulum_period,
        [(1, 9.81), (4, 9.81), (1, 1.62), (0.25, 30)],
        random_case=numbers((0.25, 20), (1, 30)),
        tolerance=1e-3,  # 3.14 will do for π
        mistakes=[
            Mistake(
                "longer is quicker",
                lambda length, gravity: pendulum_period(gravity, length),
                "Your long ropes are the quick ones. Dividing by mg/L puts L on top.",
            ),
            Mistake(
                "forgot the root",
                lambda length, gravity: math.tau * length / gravity,
                "In the graph, four times the length takes only twice as long.",
            ),
            Mistake(
                "half a swing",
                lambda length, gravity: pendulum_period(length, gravity) / 2,
                "That is the time from one side to the other. A period is there and back.",
            ),
            Mistake(
                "always on Earth",
                lambda length, gravity: pendulum_period(length, EARTH),
                "Right on Earth. Use `gravity`, so that it works on the Moon too.",
            ),
        ],
        hint="The period is 2π times the square root of the length over gravity. The mass "
        "cancels, so it is not needed.",
        success="There is no mass in it anywhere.",
        picture=draw_pendulum_period,
    ),
    Exercise(
        "grapple",
        grapple_with(),
        [
            (Vec(2, 10), HELD, FREE),
            (Vec(7, 9), LOOSE, TIED),
            (Vec(7, 9), HELD, TIED),
            (Vec(7, 9), LOOSE, FREE),
        ],
        random_case=lambda dice: (
            Vec(number(dice, 1, 20), number(dice, 2, 12)),
            dice.choice([HELD, LOOSE]),
            dice.choice([TIED, FREE]),
        ),
        measure=ropes_after,
        label="The ropes of a player at {0}, who had {2}, when jump is {1}",
        mistakes=[
            Mistake(
                "a new rope on every tick",
                grapple_with(hang=thrown),
                "You throw another rope on every tick. If there is one already, leave it be.",
            ),
            Mistake(
                "the hook slides along",
                grapple_with(hang=lambda state: thrown(state.untie())),
                "Your hook moves along the roof with you. Once it is tied, it must stay put.",
            ),
            Mistake(
                "lets go while the key is held",
                grapple_with(hang=State.untie),
                "Your rope lasts for one tick. Untie it only when jump is not held.",
            ),
            Mistake(
                "never lets go",
                grapple_with(let_go=lambda state: state),
                "The rope stays on when jump is let go. With jump not held, return the new state "
                "that `state.untie()` makes.",
            ),
            Mistake(
                "never throws",
                grapple_with(throw=lambda state: state),
                "No rope appears. With jump held and `state.ropes` empty, return the new state "
                "that `state.tie(point)` makes.",
            ),
            Mistake(
                "always the same hook",
                grapple_with(throw=lambda state: state.tie(Vec(AHEAD, ROOF))),
                "Your hook is always at x = 4 m. It should be 4 m to the right of the player.",
            ),
            Mistake(
                "the roof moves with the player",
                grapple_with(throw=lambda s: s.tie(s.player.position + Vec(AHEAD, ROOF))),
                "Your hook is 13 m above the player. The roof is at y = 13 m, wherever they are.",
            ),
        ],
        hint="Held with no rope: return `state.tie(point)`, for a Vec 4 m to the right of the "
        "player and at a height of 13 m. Held with a rope in `state.ropes`: return "
        "`state`. Not held: return `state.untie()`.",
        success="Mind the spikes.",
        picture=draw_grapple,
    ),
]
