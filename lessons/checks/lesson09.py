"""Lesson 9, switches."""

from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import direction, number, numbers, vector
from gravitykit.game.switches import count_down, press_switch
from gravitykit.physics.vector import Vec, quarter_turn

from .scenes import DIRECTIONS, top_of_hop

UP, DOWN, LEFT, RIGHT = Vec(0, 1), Vec(0, -1), Vec(-1, 0), Vec(1, 0)
Switched = tuple[Vec, Vec, float]  # down, earlier, timer (s)


def overshoot(speed: float, gravity: float) -> float:
    return speed**2 / (2 * gravity)


def pressed(press_switch: Function, *case: Any) -> Switched:
    """The result of a press. With no timer nothing reads `earlier`, so any Vec will do there."""
    down, earlier, timer = press_switch(*case)
    return down, down if timer == 0 and isinstance(earlier, Vec) else earlier, timer


def wrong_when(situation: str, wrong: Function) -> Function:
    """A press_switch that is right but for one situation: "permanent", "running" or "idle"."""

    def press(down: Vec, earlier: Vec, timer: float, direction: Vec, seconds: float) -> Any:
        found = "permanent" if seconds == 0 else "running" if timer > 0 else "idle"
        rule = wrong if found == situation else press_switch
        return rule(down, earlier, timer, direction, seconds)

    return press


def random_press(dice: Random) -> tuple[Vec, Vec, float, Vec, float]:
    down, earlier, way = (dice.choice([UP, DOWN, LEFT, RIGHT]) for _ in range(3))
    timer, seconds = (dice.choice([0, 0.5, 1, number(dice, 1, 6)]) for _ in range(2))
    return down, earlier, timer, way, seconds


def draw_count_down(answer: tuple[Vec, float], *_: Any) -> Picture:
    down, timer = answer
    return DIRECTIONS.arrow(down, "down").note(f"timer is {timer:g} s")


def draw_press_switch(answer: Switched, *_: Any) -> Picture:
    """`earlier` is drawn shorter, so that it shows even when it points the same way."""
    down, earlier, timer = answer
    return draw_count_down((down, timer)).arrow(earlier * 0.6, "earlier")


EXERCISES = [
    Exercise(
        "overshoot",
        overshoot,
        [(12, 30), (6, 30), (20, 9.81), (0, 1.62)],
        random_case=numbers((0, 30), (1.5, 30)),
        mistakes=[
            Mistake(
                "the time for the distance",
                lambda speed, gravity: speed / gravity,
                "That is how many seconds it takes to stop. How far do you go in that time?",
            ),
            Mistake(
                "full speed all the way",
                lambda speed, gravity: speed**2 / gravity,
                "Twice too far. You are slowing down, so your average speed is half of `speed`.",
            ),
            Mistake(
                "brackets round the divisor",
                lambda speed, gravity: speed**2 / 2 * gravity,
                "Stronger gravity makes yours go further. "
                "Divide by all of `(2 * gravity)`, in brackets.",
            ),
            Mistake(
                "no square",
                lambda speed, gravity: speed / (2 * gravity),
                "Speed counts twice: a faster player takes longer to stop, and goes further in "
                "each of those seconds.",
            ),
            Mistake(
                "stopped at once",
                lambda speed, gravity: 0,
                "A switch changes the acceleration. The velocity takes time to follow.",
            ),
        ],
        hint="Stopping takes `speed / gravity` seconds. Multiply that by the average speed, "
        "which is half of `speed`.",
        picture=top_of_hop,
    ),
    Exercise(
        "quarter_turn",
        quarter_turn,
        [DOWN, RIGHT, UP, LEFT, Vec(0.8, 0.6), Vec(-0.28, 0.96), Vec(4, 1)],
        random_case=lambda dice: vector(dice),
        mistakes=[
            Mistake(
                "turned clockwise",
                lambda d: Vec(d.y, -d.x),
                "A perfect quarter turn, but clockwise. Down should become right.",
            ),
            Mistake(
                "swapped without a minus",
                lambda d: Vec(d.y, d.x),
                "That is x and y swapped, which is a mirror image: do it twice and you are back "
                "at the start. One of the two must also change sign.",
            ),
            Mistake(
                "two minus signs",
                lambda d: Vec(-d.y, -d.x),
                "That is a mirror image. Only one of the two changes sign.",
            ),
            Mistake(
                "turned half way round",
                lambda d: -d,
                "That is a half turn. In a quarter turn, the across part becomes the upward part.",
            ),
            Mistake(
                "overwrote x before using it",
                lambda d: Vec(-d.y, -d.y),
                "Both parts come from y. The new y must come from the old x, as it was before "
                "any change.",
            ),
            Mistake(
                "lost the length",
                lambda d: quarter_turn(d).unit(),
                "It points the right way, but your arrow is always 1 long. "
                "A turn keeps the length.",
            ),
        ],
        hint="The new x is minus the old y, and the new y is the old x: (4, 1) becomes (-1, 4).",
        picture=lambda turned, given: Picture("").arrow(given, "given").arrow(turned, "turned"),
    ),
    Exercise(
        "count_down",
        count_down,
        [
            (UP, DOWN, 3, 0.5),
            (UP, DOWN, 0.2, 0.5),
            (UP, DOWN, 0.25, 0.25),
            (DOWN, LEFT, 0.01, 0.02),
            (DOWN, RIGHT, 0.03, 0.02),
        ],
        random_case=lambda dice: (
            direction(dice),
            direction(dice),
            number(dice, 0.125, 2),
            number(dice, 0.125, 1),
        ),
        mistakes=[
            Mistake(
                "missed exactly zero",
                lambda down, earlier, timer, dt: (
                    (down, timer - dt) if timer >= dt else (earlier, 0)
                ),
                "When the timer lands on exactly 0, time is up too. Yours would never go back.",
            ),
            Mistake(
                "waited for exactly zero",
                lambda down, earlier, timer, dt: (earlier if timer == dt else down, timer - dt),
                "Yours goes back only if the timer lands on exactly 0, but it can step right "
                "over 0. Time is up at 0 or below.",
            ),
            Mistake(
                "left the timer negative",
                lambda down, earlier, timer, dt: (down if timer > dt else earlier, timer - dt),
                "Gravity is right. But a timer that has run out should read 0, never less.",
            ),
            Mistake(
                "looked before subtracting",
                lambda down, earlier, timer, dt: (down, timer - dt),
                "Here time runs out, but gravity does not go back. What decides is the timer "
                "after `dt` has been taken off.",
            ),
            Mistake(
                "stopped the timer only",
                lambda down, earlier, timer, dt: (down, max(timer - dt, 0)),
                "The timer stops, but gravity stays as it was. Which direction should come back?",
            ),
            Mistake(
                "always back to the floor",
                lambda down, earlier, timer, dt: (down, timer - dt) if timer > dt else (DOWN, 0),
                "The player may have come from a wall or the ceiling. Go back to `earlier`.",
            ),
            Mistake(
                "flipped back",
                lambda down, earlier, timer, dt: (down, timer - dt) if timer > dt else (-down, 0),
                "The way back is not always the opposite way. It is kept in `earlier`.",
            ),
        ],
        hint="Take `dt` from the timer. While it is still above 0, return `down` and the timer. "
        "Otherwise return `earlier` and 0.",
        parts=[
            ("direction", "It is `down` while time is left, and then `earlier`."),
            ("timer", "It loses `dt`, but never goes below 0."),
        ],
        picture=draw_count_down,
    ),
    Exercise(
        "press_switch",
        press_switch,
        [
            (DOWN, DOWN, 0, UP, 3),
            (DOWN, DOWN, 0, LEFT, 0),
            (UP, DOWN, 1.5, UP, 3),
            (UP, DOWN, 1.5, RIGHT, 0),
            (UP, LEFT, 0.25, DOWN, 3),
            (RIGHT, DOWN, 0, UP, 5),
        ],
        random_case=random_press,
        measure=pressed,
        label="press_switch(down={0}, earlier={1}, timer={2}, direction={3}, seconds={4})",
        mistakes=[
            Mistake(
                "overwrote earlier",
                wrong_when("running", lambda down, earlier, timer, way, time: (way, down, time)),
                "This is the ceiling bug: a second timed switch overwrites `earlier`. "
                "While the timer runs, a timed switch must change nothing.",
            ),
            Mistake(
                "restarted the timer",
                wrong_when("running", lambda down, earlier, timer, way, time: (way, earlier, time)),
                "`earlier` is safe, and that would make a fair game too. But in this one, a timed "
                "switch changes nothing at all while the timer runs.",
            ),
            Mistake(
                "left the timer running",
                wrong_when("permanent", lambda down, earlier, timer, way, _: (way, earlier, timer)),
                "A permanent switch must stop the timer, or gravity will snap back by surprise.",
            ),
            Mistake(
                "ignored a permanent switch",
                lambda down, earlier, timer, way, time: (
                    (down, earlier, timer) if timer > 0 else (way, down, time)
                ),
                "A running timer blocks your permanent switches too. A permanent switch must "
                "work whatever the timer says.",
            ),
            Mistake(
                "did not remember the way back",
                wrong_when("idle", lambda down, earlier, timer, way, time: (way, earlier, time)),
                "`earlier` may be left over from long ago. When a timer starts, the direction "
                "to go back to is the one you have now.",
            ),
            Mistake(
                "remembered the new direction",
                wrong_when("idle", lambda down, earlier, timer, way, time: (way, way, time)),
                "You remember the new direction, not the old one. `earlier` must get the `down` "
                "that was given, as it was before any change.",
            ),
            Mistake(
                "always three seconds",
                wrong_when("idle", lambda down, earlier, timer, way, time: (way, down, 3)),
                "Not every timed switch lasts 3 s. Use `seconds`.",
            ),
        ],
        hint="A lasting switch sets `down` and clears the timer. A timed one does nothing while "
        "the timer runs; otherwise the old `down` becomes `earlier`, and the timer starts.",
        parts=[
            (name, "Find this case's row in the table.")
            for name in ("new `down`", "new `earlier`", "new `timer`")
        ],
        picture=draw_press_switch,
    ),
]
