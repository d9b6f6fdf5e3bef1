"""Lesson 8, drawing."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers
from gravitykit.physics.vector import Vec

Array = NDArray[np.float64]


def source_corner(frame: int, columns: int, size: int) -> tuple[int, int]:
    return frame % columns * size, frame // columns * size


def pose_matrix(x: float, y: float, angle: float, size: float) -> tuple[float, ...]:
    cos, sin = size * math.cos(angle), size * math.sin(angle)
    return cos, sin, -sin, cos, x, y


def layer_shift(camera_x: float, distance: float, width: float) -> float:
    return camera_x / distance % width


def glide(start: float, end: float, duration: float, elapsed: float) -> float:
    return start + (end - start) * min(elapsed / duration, 1)


def rebound_all(y: Array, vy: Array, restitution: float) -> Array:
    return np.where((y < 0) & (vy < 0), -restitution * vy, vy)


def after_rebound(function: Function, y: list[float], vy: list[float], restitution: float) -> Any:
    return function(np.array(y), np.array(vy), restitution)


def draw_source_corner(corner: Any, frame: int, columns: int, size: int) -> Picture:
    sheet = Picture("pixels", down=True)
    middle = Vec(size, size) / 2
    for other in range((frame // columns + 1) * columns):
        sheet = sheet.box(Vec(*source_corner(other, columns, size)) + middle, size)
    return sheet.box(Vec(*corner) + middle, 0.9 * size, f"frame {frame}")


def draw_pose_matrix(matrix: Any, x: float, y: float, angle: float, size: float) -> Picture:
    """A flag looks different when it is turned, and when it is mirrored."""
    a, b, c, d, e, f = matrix
    flag = [(0, 0), (0, -40), (24, -31), (4, -22), (4, 0)]
    posed = [(a * u + c * v + e, b * u + d * v + f) for u, v in flag]
    return Picture("pixels", down=True).point((x, y), "(x, y)").area(posed, "a flag")


def draw_layer_shift(shift: float, camera_x: float, distance: float, width: float) -> Picture:
    scene = Picture.line("x (pixels)").arrow(width, "layer's width").arrow(camera_x, "camera")
    return scene.arrow(shift, "shift")


def draw_glide(value: float, start: float, end: float, duration: float, elapsed: float) -> Picture:
    scene = Picture.graph("time (s)", "value").point((0, start), "start")
    return scene.point((duration, end), "end").point((elapsed, value), "now")


def draw_rebound_all(after: Array, y: list[float], vy: list[float], _: float) -> Picture:
    picture = Picture.line("vy afterwards (m/s)")
    for velocity, height, before in zip(after, y, vy, strict=True):
        picture = picture.arrow(velocity, f"y={height:g}, vy={before:g}")
    return picture


EXERCISES = [
    Exercise(
        "source_corner",
        source_corner,
        [(2, 3, 64), (0, 3, 64), (3, 3, 64), (5, 3, 64), (7, 4, 32), (13, 5, 10)],
        random_case=lambda dice: (
            dice.randrange(40),
            dice.randint(2, 8),
            dice.choice([10, 16, 48]),
        ),
        mistakes=[
            Mistake(
                "one long row",
                lambda frame, columns, size: (frame * size, 0),
                "That runs off the right of the sheet. After the last column, a new row begins.",
            ),
            Mistake(
                "rows and columns swapped",
                lambda frame, columns, size: source_corner(frame, columns, size)[::-1],
                "You went down the sheet first. Frames go across it, like words on a page.",
            ),
            Mistake(
                "part of a row",
                lambda frame, columns, size: (frame % columns * size, frame / columns * size),
                "Your y lands between two rows. A row number must be a whole number.",
            ),
            Mistake(
                "cells, not pixels",
                lambda frame, columns, size: source_corner(frame, columns, 1),
                "That is the right column and row. Now turn them into pixels.",
            ),
        ],
        parts=[
            (
                "x",
                "The column is the remainder, `frame % columns`, and each is `size` pixels wide.",
            ),
            (
                "y",
                "The row is the number of whole rows before it, `frame // columns`, and each "
                "is `size` pixels high.",
            ),
        ],
        hint="The column is `frame % columns`, and the row is `frame // columns`. "
        "Multiply each by `size`.",
        success="Every frame is where you say it is.",
        picture=draw_source_corner,
    ),
    Exercise(
        "pose_matrix",
        pose_matrix,
        [
            (100, 50, 0, 1),
            (100, 50, 0, 2),
            (0, 0, math.pi / 2, 1),
            (30, -8, 0.6, 1.5),
            (5, 9, -2, 3),
        ],
        random_case=numbers((-50, 600), (-50, 400), (-6, 6), (0.25, 4)),
        mistakes=[
            Mistake(
                "turned the other way",
                lambda x, y, angle, size: pose_matrix(x, y, -angle, size),
                "It turns the wrong way. Which of the two sines gets the minus sign?",
            ),
            Mistake(
                "no minus sign",
                lambda x, y, angle, size: (
                    size * math.cos(angle),
                    size * math.sin(angle),
                    size * math.sin(angle),
                    size * math.cos(angle),
                    x,
                    y,
                ),
                "Your two arrows turn in opposite directions, so the sprite is squashed or "
                "mirrored. They must turn together, and stay at a right angle.",
            ),
            Mistake(
                "size forgotten",
                lambda x, y, angle, size: pose_matrix(x, y, angle, 1),
                "It turns, but never grows. How long should each of the two arrows be?",
            ),
            Mistake(
                "scaled the position",
                lambda x, y, angle, size: pose_matrix(x * size, y * size, angle, size),
                "Growing should not move the sprite's centre. Only the arrows get longer.",
            ),
            Mistake(
                "converted to radians twice",
                lambda x, y, angle, size: pose_matrix(x, y, math.radians(angle), size),
                "It hardly turns, as if the angle were in degrees. It is in radians already.",
            ),
        ],
        hint="`a, b` is the x arrow, (cos, sin). `c, d` is the y arrow, (-sin, cos). Both are "
        "multiplied by `size`, and `e, f` is the position.",
        parts=[(f"number {letter}", "") for letter in "abcdef"],
        success="Move, turn and grow, in six numbers.",
        picture=draw_pose_matrix,
    ),
    Exercise(
        "layer_shift",
        layer_shift,
        [
            (100, 2, 640),
            (100, 1, 640),
            (600, 8, 640),
            (1500, 2, 640),
            (-100, 4, 320),
            (101, 2, 640),
            (1280, 2, 640),
        ],
        random_case=numbers((0, 5000), (1, 9), (200, 800)),
        mistakes=[
            Mistake(
                "far layers are faster",
                lambda camera_x, distance, width: camera_x * distance % width,
                "Your distant mountains race past. Should farther mean faster or slower?",
            ),
            Mistake(
                "never wraps",
                lambda camera_x, distance, width: camera_x / distance,
                "Right, until the layer has slid a whole width. Then it should start again at 0.",
            ),
            Mistake(
                "wrapped too early",
                lambda camera_x, distance, width: camera_x % width / distance,
                "The layer jumps back before it has slid a whole width. Divide by the distance "
                "first, and wrap round after that.",
            ),
            Mistake(
                "whole pixels only",
                lambda camera_x, distance, width: camera_x // distance % width,
                "The part of a pixel is lost, so a far layer would move in jerks. The answer "
                "must keep its decimals, as `/` does.",
            ),
            Oversight(
                "only wraps to the right",
                lambda camera_x, distance, width: math.fmod(camera_x / distance, width),
                "Yours goes wrong only when the camera has moved left, so that `camera_x` is "
                "negative. The answer must still be from 0 up to `width`: `-25 % 320` is 295.",
                when=lambda camera_x, distance, width: camera_x < 0,
            ),
            Oversight(
                "wraps a moment late",
                lambda camera_x, distance, width: layer_shift(camera_x, distance, width) or width,
                "After exactly a whole width, the answer is 0 again. It is from 0 up to `width` "
                "even when `camera_x` is negative, and `%` sees to both.",
                when=lambda camera_x, distance, width: (
                    camera_x < 0 or camera_x / distance % width == 0
                ),
            ),
        ],
        hint="Divide `camera_x` by the distance. Then keep only what is left over after whole "
        "widths, with `%`.",
        success="Twice as far away, half as fast.",
        picture=draw_layer_shift,
    ),
    Exercise(
        "glide",
        glide,
        [(0, 100, 1, 0.25), (0, 100, 2, 0.5), (40, 100, 2, 1), (80, 20, 0.5, 0.1), (10, 30, 2, 5)],
        random_case=numbers((-100, 100), (-100, 100), (0.25, 4), (0, 4)),
        mistakes=[
            Mistake(
                "never stops",
                lambda start, end, duration, elapsed: start + (end - start) * elapsed / duration,
                "It sails past the end. Once the time is up, the fraction must stop growing.",
            ),
            Mistake(
                "time is not a fraction",
                lambda start, end, duration, elapsed: glide(start, end, 1, elapsed),
                "Yours always takes 1 s. What fraction of the duration has gone?",
            ),
            Mistake(
                "end is not the distance",
                lambda start, end, duration, elapsed: glide(start, start + end, duration, elapsed),
                "That works only from 0. The way from start to end is `end - start`.",
            ),
            Mistake(
                "starts from zero",
                lambda start, end, duration, elapsed: glide(0, end - start, duration, elapsed),
                "That is how far it has come. Where did it set off from?",
            ),
        ],
        hint="Find what fraction of `duration` has gone, up to 1. The whole way is `end - "
        "start`: add that fraction of it to `start`.",
        picture=draw_glide,
        curve=lambda f: ([n / 10 for n in range(31)], [f(20, 100, 2, n / 10) for n in range(31)]),
        axes=("time (s)", "glide(20, 100, 2, elapsed)"),
        success="It arrives on time, at any frame rate.",
    ),
    Exercise(
        "rebound_all",
        rebound_all,
        [
            ([2.0, -0.1], [-3.0, -4.0], 0.5),
            ([-0.2, 1.0, -0.05, 3.0], [-10.0, 2.0, -1.0, -6.0], 0.8),
            ([-0.1, -0.1, 0.5], [2.0, -2.0, -2.0], 0.6),
            ([0.0, -0.5], [-2.0, 0.0], 0.5),
        ],
        random_case=lambda dice: (
            [number(dice, -1, 1) for _ in range(3)],
            [number(dice, -9, 9) for _ in range(3)],
            number(dice, 0.25, 1),
        ),
        measure=after_rebound,
        label="rebound_all with y = {0}, vy = {1} and restitution = {2}",
        mistakes=[
            Mistake(
                "bounced while rising",
                lambda y, vy, restitution: np.where(y < 0, -restitution * vy, vy),
                "A drop that has just bounced may still be under the floor. "
                "You turn it round again, and trap it there.",
            ),
            Mistake(
                "bounced in mid-air",
                lambda y, vy, restitution: np.where(vy < 0, -restitution * vy, vy),
                "Every falling drop bounces, even in mid-air. Only those whose y is below 0 "
                "should.",
            ),
            Mistake(
                "never turned round",
                lambda y, vy, restitution: np.where((y < 0) & (vy < 0), restitution * vy, vy),
                "The drops slow down but keep falling. A rebound goes up.",
            ),
            Mistake(
                "restitution forgotten",
                lambda y, vy, restitution: rebound_all(y, vy, 1),
                "These drops would bounce for ever. Each bounce should lose some speed.",
            ),
            Oversight(
                "bounced on the floor itself",
                lambda y, vy, restitution: np.where((y <= 0) & (vy < 0), -restitution * vy, vy),
                "Yours goes wrong only at exactly y = 0. A drop bounces when it is below that.",
                when=lambda y, vy, restitution: 0 in y,
            ),
        ],
        hint="A ball bounces only if it is below the floor and going down. Its velocity is then "
        "reversed, and multiplied by `restitution`. The others keep theirs.",
        success="One line, any number of drops.",
        picture=draw_rebound_all,
    ),
]
