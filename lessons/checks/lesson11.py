"""Lesson 11, zones."""

import math
from functools import partial
from itertools import accumulate

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import direction, numbers, vector
from gravitykit.physics.vector import ZERO, Vec
from gravitykit.physics.zones import average_direction, towards

from .scenes import DIRECTIONS

DOWN = Vec(0, -1)


def to_vector(degrees: float) -> Vec:
    return Vec.from_angle(degrees)


def to_angle(vector: Vec) -> float:
    return vector.angle()


def arrows(*angles: float) -> list[Vec]:
    return [Vec.from_angle(angle) for angle in angles]


def mean_of_angles(directions: list[Vec], last: Vec) -> Vec:
    return Vec.from_angle(sum(each.angle() for each in directions) / len(directions))


def unless_cancelled(combine: Function) -> Function:
    """An average_direction that is right about zones that cancel, and otherwise `combine`s them."""
    return lambda directions, last: (
        combine(directions) if sum(directions, ZERO).length() > 1e-9 else last
    )


SHORT = (
    "The direction is right, but not the length, so gravity would change strength. "
    "Make it a unit vector."
)


def rough_pi(answer: Function) -> list[Mistake]:
    """`answer(ratio, argument)` for each short π that gets typed in. The ratio is to math.pi."""
    hint = (
        "Very close. That happens when π has too few digits: use `math.pi`, or let `math` "
        "convert for you."
    )
    return [
        Mistake("a rough π", partial(answer, pi / math.pi), hint)
        for pi in (3.14, 3.141, 3.142, 3.1415, 3.1416, 22 / 7)
    ]


def giving_up_early(directions: list[Vec], last: Vec) -> Vec:
    totals = list(accumulate(directions))
    return totals[-1].unit() if all(total.length() > 0.001 for total in totals) else last


def draw_to_angle(degrees: float, vector: Vec) -> Picture:
    return DIRECTIONS.arrow(vector.unit(), "the vector's direction").angle(
        degrees, f"{degrees:.4g}°"
    )


def draw_average_direction(average: Vec, directions: list[Vec], last: Vec) -> Picture:
    scene = DIRECTIONS
    for pull in directions:
        scene = scene.arrow(pull, "a zone")
    return scene.arrow(average, "average")


def draw_towards(pull: Vec, position: Vec, centre: Vec) -> Picture:
    scene = Picture().point(position, "position").point(centre, "centre")
    return scene.arrow(pull, "down", start=position)


EXERCISES = [
    Exercise(
        "to_vector",
        to_vector,
        [60, 0, 90, 270, 135, 350, -30],
        random_case=numbers((-90, 360)),
        mistakes=[
            Mistake(
                "degrees for radians",
                lambda degrees: Vec(math.cos(degrees), math.sin(degrees)),
                "That is the arrow for so many radians, and the angle is in degrees. `math.cos` "
                "and `math.sin` must be given what `math.radians` makes of it.",
            ),
            Mistake(
                "converted the wrong way",
                lambda angle: Vec(math.cos(math.degrees(angle)), math.sin(math.degrees(angle))),
                "That is the arrow for an angle converted the wrong way, from radians to "
                "degrees. You need degrees to radians, which is `math.radians`.",
            ),
            Mistake(
                "sine and cosine swapped",
                lambda degrees: Vec.from_angle(90 - degrees),
                "0° must point right, to (1, 0). Which of cos 0° and sin 0° is 1?",
            ),
            Mistake(
                "y down",
                lambda degrees: Vec.from_angle(-degrees),
                "That is for a canvas. In the game's world y is up, so 90° is (0, 1).",
            ),
            *rough_pi(lambda ratio, degrees: Vec.from_angle(degrees * ratio)),
        ],
        hint="Turn the degrees into radians. The cosine is how far across, and the sine is how "
        "far up.",
        margin=1e-5,  # room for a typed-in 3.141593
        picture=lambda vector, degrees: DIRECTIONS.angle(degrees, f"{degrees:g}°").arrow(vector),
    ),
    Exercise(
        "to_angle",
        to_angle,
        [Vec(4, 3), Vec(-4, 3), Vec(-1, -1), Vec(3, -4), Vec(0, -1), Vec(0, 2), Vec(-5, 0)],
        random_case=lambda dice: vector(dice),
        mistakes=[
            Mistake(
                "radians for degrees",
                lambda v: math.atan2(v.y, v.x),
                "That is in radians. Convert it with `math.degrees`.",
            ),
            Mistake(
                "wrapped radians",
                lambda v: math.atan2(v.y, v.x) % 360,
                "That is an angle in radians, wrapped at 360. It must be turned into degrees "
                "first, with `math.degrees`, and wrapped after that.",
            ),
            Mistake(
                "x before y",
                lambda v: math.degrees(math.atan2(v.x, v.y)) % 360,
                "Your angle is measured from the y axis, as if x and y had changed places. "
                "`atan2` takes y first, and then x.",
            ),
            Mistake(
                "x before y, and negative angles",
                lambda v: math.degrees(math.atan2(v.x, v.y)),
                "Your angle is measured from the y axis, as if x and y had changed places. "
                "`atan2` takes y first, and then x.",
            ),
            Mistake(
                "negative angles",
                lambda v: math.degrees(math.atan2(v.y, v.x)),
                "The right direction, but we count from 0 to 360. In Python, `-90 % 360` is 270.",
            ),
            Mistake(
                "shifted by half a turn",
                lambda v: math.degrees(math.atan2(v.y, v.x)) + 180,
                "That is half a turn out, so it points the opposite way. Only a whole turn, "
                "360, can be added without changing the direction.",
            ),
            Mistake(
                "atan for atan2",
                lambda v: math.degrees(math.atan(v.y / v.x)) % 360,
                "Yours cannot tell opposite arrows apart, and fails when x is 0. `math.atan2(y, "
                "x)` has neither trouble, since it is given the two parts separately.",
            ),
            Mistake(
                "atan, and negative angles",
                lambda v: math.degrees(math.atan(v.y / v.x)),
                "Yours cannot tell opposite arrows apart, and fails when x is 0. `math.atan2(y, "
                "x)` has neither trouble, since it is given the two parts separately.",
            ),
            *rough_pi(lambda ratio, v: math.degrees(math.atan2(v.y, v.x)) / ratio % 360),
        ],
        hint="`math.atan2(y, x)` gives radians, and may be negative. You need degrees, from 0 up "
        "to 360. A negative angle points the same way as that angle plus 360.",
        picture=draw_to_angle,
    ),
    Exercise(
        "average_direction",
        average_direction,
        [
            (arrows(0, 90), DOWN),
            (arrows(350, 10), DOWN),
            (arrows(200), DOWN),
            (arrows(0, 90, 90), DOWN),
            (arrows(90, 270), Vec(1, 0)),
            (arrows(30, 210), DOWN),
            (arrows(270, 80), DOWN),
            (arrows(0, 180, 90), DOWN),
            (arrows(90, 269), DOWN),
        ],
        random_case=lambda dice: (
            [direction(dice) for _ in range(dice.randint(1, 4))],
            direction(dice),
        ),
        mistakes=[
            Mistake(
                "averaged the angles",
                mean_of_angles,
                "That is the average of the angles again. Add the arrows themselves.",
            ),
            Mistake("only added", lambda directions, last: sum(directions, ZERO), SHORT),
            Mistake("not a unit vector", unless_cancelled(lambda each: sum(each, ZERO)), SHORT),
            Mistake(
                "divided by how many",
                unless_cancelled(lambda each: sum(each, ZERO) / len(each)),
                "That is the average of the arrows, which is shorter than 1 when they disagree. "
                "Divide the total by its own length.",
            ),
            Mistake(
                "divided by how many, even if they cancel",
                lambda directions, last: sum(directions, ZERO) / len(directions),
                "That is the average of the arrows, which is shorter than 1 when they disagree. "
                "Divide the total by its own length.",
            ),
            Mistake(
                "forgot that arrows can cancel",
                lambda directions, last: sum(directions, ZERO).unit(),
                "These arrows cancel, and leave no direction at all. Return `last` then.",
            ),
            Mistake(
                "tested for exactly zero",
                lambda each, last: sum(each, ZERO).unit() if sum(each, ZERO) != ZERO else last,
                "These cancel on paper, but rounding leaves a speck such as 1e-16, and yours "
                "follows it. A total whose length is under 0.001 counts as cancelled, so test "
                "that before making it a unit vector.",
            ),
            Mistake(
                "only two zones",
                unless_cancelled(lambda each: (each[0] + each[1]).unit()),
                "Yours works for two zones only. The player may be in one, or in three, so "
                "every item of the list must count.",
            ),
            Mistake(
                "mixed a number with a Vec",
                lambda directions, last: sum(directions),
                "A plain number has met a Vec. A total must start from `Vec(0, 0)`, not from 0 as "
                "`sum` does. To compare a Vec with a number, use its `.length()`.",
            ),
            Mistake(
                "started from last",
                lambda directions, last: (sum(directions, Vec(0, 0)) + last).unit(),
                "Your answer leans towards `last`, which is only for when the arrows cancel. "
                "The total is of the directions alone, from `Vec(0, 0)`.",
            ),
            Mistake(
                "gave up part of the way",
                giving_up_early,
                "The first two arrows cancel, and yours gives up there, but there are more to "
                "come. Only the total of them all decides whether they cancel.",
            ),
        ],
        hint="Add the arrows, starting from `Vec(0, 0)`. If the total is under 0.001 long, "
        "return `last`. Otherwise make it 1 long.",
        picture=draw_average_direction,
    ),
    Exercise(
        "towards",
        towards,
        [
            (Vec(5, 9), Vec(5, 6)),
            (Vec(1, 2), Vec(4, 6)),
            (Vec(12, 3), Vec(0, 8)),
            (Vec(2.25, 1), Vec(2, 1.25)),
        ],
        random_case=lambda dice: (position := vector(dice), position + vector(dice)),
        mistakes=[
            Mistake(
                "away from the centre",
                lambda position, centre: (position - centre).unit(),
                "Your planet pushes. The arrow from A to B is B minus A.",
            ),
            Mistake("not a unit vector", lambda position, centre: centre - position, SHORT),
            Mistake(
                "away, and not a unit vector",
                lambda position, centre: position - centre,
                "The arrow from A to B is B minus A. After that, make it 1 long.",
            ),
            Mistake(
                "brackets round the difference",
                lambda position, centre: centre - position.unit(),
                "In yours, only one of the two points is shrunk to a length of 1. It is their "
                "whole difference that must be: `(...).unit()`.",
            ),
            Mistake(
                "ignored the player",
                lambda position, centre: centre.unit(),
                "That points from (0, 0) to the centre. Start from where the player is.",
            ),
        ],
        hint="The arrow from one point to another is where it ends minus where it starts. Then "
        "make it 1 long.",
        picture=draw_towards,
    ),
]
