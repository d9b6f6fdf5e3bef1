"""Lesson 6, the player."""

import math
from itertools import product

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers, vector
from gravitykit.game.controls import Controls
from gravitykit.physics.motion import jump_speed
from gravitykit.physics.vector import Vec

from .scenes import DIRECTIONS, HEIGHTS, before_and_after, hop, level_line

RUN_SPEED = 7  # m/s
HELD = [False, True]
EVERY_DIRECTION = [Controls(*keys) for keys in product(HELD, HELD, HELD, HELD)]


def update_keys(held: set[str], key: str, is_down: bool) -> set[str]:
    return held | {key} if is_down else held - {key}


def removing(held: set[str], key: str, is_down: bool) -> set[str]:
    (held.add if is_down else held.remove)(key)
    return held


def arrows(controls: Controls) -> Vec:
    return Vec(controls.right - controls.left, controls.up - controls.down)


def heading(controls: Controls) -> Vec:
    return arrows(controls).unit()


def steer(velocity: Vec, controls: Controls, has_gravity: bool) -> Vec:
    if has_gravity:
        return Vec(RUN_SPEED * arrows(controls).x, velocity.y)
    return heading(controls) * RUN_SPEED


def from_the_side(wrong: Function) -> Function:
    """A `steer` that is right from above, and does `wrong(velocity, controls)` under gravity."""
    return lambda velocity, controls, has_gravity: (
        wrong(velocity, controls) if has_gravity else steer(velocity, controls, False)
    )


def both_held(controls: Controls) -> bool:
    return (controls.left and controls.right) or (controls.up and controls.down)


def left_wins(controls: Controls) -> Controls:
    return Controls(controls.left, controls.right and not controls.left, controls.up, controls.down)


BOTH_HELD = (
    "Yours goes wrong only when two opposite keys are held together. They should cancel out. "
    "Take one key away from the other, as if they were numbers."
)


def draw_heading(direction: Vec, controls: Controls) -> Picture:
    return DIRECTIONS.arrow(direction, "heading")


def draw_jump_speed(speed: float, gravity: float, height: float) -> Picture:
    scene = HEIGHTS.path(level_line(height, 2 * jump_speed(gravity, height) / gravity), "wanted")
    return scene.path(hop(speed, gravity), "jump")


EXERCISES = [
    Exercise(
        "update_keys",
        update_keys,
        [
            (set(), "d", True),
            ({"d"}, "space", True),
            ({"d", "space"}, "space", False),
            ({"a"}, "a", False),
            ({"d"}, "d", True),
            ({"w"}, "s", False),
        ],
        random_case=lambda dice: (
            set(dice.sample("wasd", dice.randint(0, 3))),
            dice.choice("wasd"),
            dice.random() < 0.5,
        ),
        mistakes=[
            Mistake(
                "only the last key",
                lambda held, key, is_down: {key} if is_down else held - {key},
                "A new key pushes out the old ones, so nobody could jump while running.",
            ),
            Mistake(
                "one release frees every key",
                lambda held, key, is_down: held | {key} if is_down else set(),
                "Letting go of one key lets go of them all. The others are still down.",
            ),
            Mistake(
                "keys never come up",
                lambda held, key, is_down: held | {key} if is_down else held,
                "The key sticks for ever. What should happen when `is_down` is False?",
            ),
            Mistake(
                "every event toggles",
                lambda held, key, is_down: held ^ {key},
                "Yours lets go of a held key that sends 'down' again, as held keys do. "
                "`is_down` alone decides whether the key ends up in the set.",
            ),
            Mistake(
                "released a key that was not held",
                removing,
                "Yours stops when a key comes up that was not held, as happens if it was "
                "pressed in another window. `discard` takes a key out of a set without minding "
                "that.",
            ),
            Mistake(
                "returned what add returns",
                lambda held, key, is_down: held.add(key),
                "Nothing came back. Change the set first, and then return `held` on a line of "
                "its own.",
            ),
        ],
        hint="A key that goes down is added to `held`, and one that comes up is discarded from "
        "it. The others stay as they are.",
        success="Any number of keys at once, and none of them sticks.",
    ),
    Exercise(
        "heading",
        heading,
        sorted(EVERY_DIRECTION, key=lambda controls: sum(controls) or 5),
        tolerance=0.005,  # 0.707 and 0.71 are both good enough
        mistakes=[
            Mistake(
                "fast diagonal",
                arrows,
                "That arrow is 1.41 long: the fast diagonal. Keep its direction, but shrink it.",
            ),
            Mistake(
                "slow diagonal",
                lambda controls: heading(controls) / (arrows(controls).length() or 1),
                "Now the diagonal is too slow. Half across and half up is only 0.71 long.",
            ),
            Mistake(
                "y down",
                lambda controls: Vec(heading(controls).x, -heading(controls).y),
                "Up and down are swapped. This is in metres, where up is positive.",
            ),
            Mistake(
                "divided by zero length",
                lambda controls: arrows(controls) / arrows(controls).length(),
                "When no key is held, or two cancel, the length is 0 and you cannot divide by it.",
            ),
            Oversight(
                "opposite keys do not cancel",
                lambda controls: heading(left_wins(controls)),
                BOTH_HELD,
                when=both_held,
            ),
        ],
        hint="x is right minus left, and y is up minus down, so opposite keys cancel. Then make "
        "the length 1 with `.unit()`.",
        success="Eight directions, one speed.",
        picture=draw_heading,
    ),
    Exercise(
        "steer",
        steer,
        [
            (Vec(0, 0), Controls(right=True), False),
            (Vec(3, -4), Controls(left=True, up=True), False),
            (Vec(3, -4), Controls(), False),
            (Vec(0, -5), Controls(right=True), True),
            (Vec(7, 3), Controls(left=True), True),
            (Vec(7, -2), Controls(), True),
            (Vec(0, -6), Controls(right=True, up=True), True),
            (Vec(-7, 1), Controls(left=True, right=True, down=True), True),
        ],
        random_case=lambda dice: (vector(dice), dice.choice(EVERY_DIRECTION), dice.random() < 0.5),
        tolerance=0.005,
        mistakes=[
            Mistake(
                "keys switch gravity off",
                from_the_side(lambda v, controls: Vec(RUN_SPEED * arrows(controls).x, 0)),
                "The fall has been wiped out. Under gravity, the y part is not yours to change.",
            ),
            Mistake(
                "ignored the flag",
                lambda velocity, controls, has_gravity: steer(velocity, controls, False),
                "That is right from above. But when `has_gravity` is True, the fall must go on.",
            ),
            Mistake(
                "flag backwards",
                lambda velocity, controls, has_gravity: steer(velocity, controls, not has_gravity),
                "Your two cases are the wrong way round.",
            ),
            Mistake(
                "up slows the run",
                from_the_side(lambda v, controls: Vec(RUN_SPEED * heading(controls).x, v.y)),
                "Holding Up slows your run, as if the speed were shared between two directions. "
                "Under gravity, only left and right count.",
            ),
            Mistake(
                "keys add speed",
                from_the_side(lambda v, controls: v + Vec(RUN_SPEED * arrows(controls).x, 0)),
                "Your sideways speed is the old one plus the keys' part, so it would grow on "
                "every tick. The keys alone must set it.",
            ),
            Mistake(
                "never stops",
                from_the_side(lambda v, c: steer(v, c, True) if c.left or c.right else v),
                "With no key held, the player runs on for ever. The sideways speed should be 0.",
            ),
            Mistake(
                "forgot the speed",
                lambda velocity, controls, has_gravity: (
                    Vec(arrows(controls).x, velocity.y) if has_gravity else heading(controls)
                ),
                "The direction is right, but that is only 1 m/s.",
            ),
            Mistake(
                "scaled the fall",
                from_the_side(lambda v, controls: Vec(arrows(controls).x, v.y) * RUN_SPEED),
                "Your fall comes back 7 times as fast. Only the x part gets the 7, and the y "
                "part stays as it was.",
            ),
            Oversight(
                "opposite keys do not cancel",
                lambda velocity, controls, flag: steer(velocity, left_wins(controls), flag),
                BOTH_HELD,
                when=lambda velocity, controls, has_gravity: both_held(controls),
            ),
        ],
        hint="From above, the velocity is 7 times `heading(controls)`. From the side, x is 7 "
        "times right minus left, and y stays as it was.",
        success="The keys own x, and gravity owns y.",
        picture=lambda after, velocity, *_: before_and_after(velocity, after),
    ),
    Exercise(
        "jump_speed",
        jump_speed,
        [(10, 5), (30, 2.2), (1.62, 3), (9.81, 0.5), (30, 0)],
        random_case=numbers((1.5, 30), (0.25, 10)),
        mistakes=[
            Mistake(
                "forgot the square root",
                lambda gravity, height: 2 * gravity * height,
                "That is the speed squared. One more step.",
            ),
            Mistake(
                "forgot the 2",
                lambda gravity, height: math.sqrt(gravity * height),
                "That reaches only half the height. Look at the formula again.",
            ),
            Mistake(
                "the 2 outside the root",
                lambda gravity, height: 2 * math.sqrt(gravity * height),
                "That goes twice as high. In v² = 2gh, the 2 belongs under the square root with "
                "the rest.",
            ),
            Mistake(
                "time for speed",
                lambda gravity, height: math.sqrt(2 * height / gravity),
                "That is how many seconds the rise takes. How much speed is lost in that time?",
            ),
            Mistake(
                "height for speed",
                lambda gravity, height: height,
                "A height in metres is not a speed. Stronger gravity needs a faster take-off.",
            ),
        ],
        hint="Start from v² = 2gh: multiply 2, the gravity and the height, and take the square "
        "root.",
        success="Ask for a height, and get exactly that height, on any planet.",
        picture=draw_jump_speed,
    ),
]
