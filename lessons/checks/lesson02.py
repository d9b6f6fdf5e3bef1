"""Lesson 2, the game loop."""

from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number, numbers

Block = tuple[float, float, float]  # x (m), y (m), upward velocity (m/s)


def to_pixels(x: float, y: float) -> tuple[float, float]:
    return 40 * x, 360 - 40 * y


def spend_time(saved: float, dt: float) -> tuple[int, float]:
    ticks = int(saved / dt)
    return ticks, saved - ticks * dt


def is_due(tick: int, every: int) -> bool:
    return tick % every == 0


def still_visible(blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if block[1] > -1]


def removing_in_the_loop(blocks: list[Block]) -> list[Block]:
    for block in blocks:
        if block[1] <= -1:
            blocks.remove(block)
    return blocks


def stopping_at_the_first(blocks: list[Block]) -> list[Block]:
    return still_visible(blocks)[:1]


def due_ticks(is_due: Function, every: int) -> list[int]:
    return [tick for tick in range(1, 4 * every + 2) if is_due(tick, every)]


def draw_to_pixels(pixel: Any, x: float, y: float) -> Picture:
    canvas = Picture("pixels", down=True).box((320, 180), (640, 360), "canvas")
    return canvas.point(pixel, f"({x:g} m, {y:g} m)")


def draw_still_visible(kept: list[Block], blocks: list[Block]) -> Picture:
    picture = Picture().box((8, 4.5), (16, 9), "screen")
    for x, y, _ in kept[:20]:
        picture = picture.box((x + 0.5, y + 0.5), 1)
    return picture


EXERCISES = [
    Exercise(
        "to_pixels",
        to_pixels,
        [(2, 1), (0, 0), (16, 9), (3.5, 7.25), (-1, -0.5)],
        random_case=numbers((-4, 20), (-4, 12)),
        mistakes=[
            Mistake(
                "did not flip y",
                lambda x, y: (40 * x, 40 * y),
                "Your world is upside down. On a canvas, y counts down from the top.",
            ),
            Mistake(
                "flipped y without shifting it",
                lambda x, y: (40 * x, -40 * y),
                "Up is up now, but your ground is the top edge of the canvas. "
                "At which pixel row should y = 0 m be?",
            ),
            Mistake(
                "mixed metres and pixels",
                lambda x, y: (40 * x, 40 * (360 - y)),
                "Yours takes metres from 360, which is in pixels. Turn the height into pixels "
                "before you subtract.",
            ),
            Mistake(
                "forgot the scale",
                lambda x, y: (x, 360 - y),
                "Your metre is one pixel long. It should be 40.",
            ),
            Mistake(
                "divided by the scale",
                lambda x, y: (x / 40, 360 - y / 40),
                "A metre is many pixels, so the numbers should get bigger.",
            ),
            Mistake(
                "flipped x too",
                lambda x, y: (640 - 40 * x, 360 - 40 * y),
                "Your world is a mirror image. Metres and pixels agree about which way x goes.",
            ),
        ],
        hint="Multiply metres by 40 to get pixels. Rows count down from the top, so take the "
        "height in pixels from 360.",
        parts=[
            ("x", "A metre is 40 pixels."),
            ("y", "0 m is pixel row 360, and each metre up takes 40 from that."),
        ],
        picture=draw_to_pixels,
    ),
    Exercise(
        "spend_time",
        spend_time,
        [
            (0.35, 0.1),
            (0.016, 1 / 60),
            (0.29, 0.1),
            (0.11, 1 / 60),
            (0, 0.25),
            (1.125, 0.25),
            (0.5, 0.25),
            (0.125, 0.125),
        ],
        random_case=lambda dice: (dice.randrange(100) / 64, dice.randint(1, 16) / 64),
        mistakes=[
            Mistake(
                "threw the remainder away",
                lambda saved, dt: (int(saved / dt), 0),
                "The ticks are right, but the time left over is lost, so the game would run slow.",
            ),
            Mistake(
                "part of a tick",
                lambda saved, dt: (saved / dt, saved % dt),
                "The game cannot run part of a tick. Only whole ones count.",
            ),
            Mistake(
                "rounded to the nearest tick",
                lambda saved, dt: (round(saved / dt), saved - round(saved / dt) * dt),
                "Your count is sometimes rounded up, which spends time that has not passed yet. "
                "Always round down.",
            ),
            Mistake(
                "one tick at most",
                lambda saved, dt: (1, saved - dt) if saved >= dt else (0, saved),
                "After a slow frame, several ticks may be due. Yours never runs more than one.",
            ),
            Mistake(
                "never spent the time",
                lambda saved, dt: (int(saved / dt), saved),
                "The ticks are right, but all of `saved` is still left over. Each tick costs "
                "`dt` seconds.",
            ),
            Oversight(
                "left a whole tick unspent",
                lambda saved, dt: (ticks := int(saved / dt - 1e-9), saved - ticks * dt),
                "Yours goes wrong only when `saved` pays for its last tick exactly. "
                "That tick counts too.",
                when=lambda saved, dt: saved % dt == 0,
            ),
        ],
        hint="Divide `saved` by `dt`, and keep the whole part. What is left is `saved` minus the "
        "time that those ticks take.",
        parts=[
            (
                "number of ticks",
                "Count the whole times that `dt` goes into `saved`: `int` keeps the whole part.",
            ),
            (
                "time left over",
                "Each tick costs `dt` seconds, so take the ticks times `dt` from `saved`.",
            ),
        ],
    ),
    Exercise(
        "is_due",
        is_due,
        [60, 15, 7, 1],
        random_case=lambda dice: dice.randint(2, 40),
        measure=due_ticks,
        label="The first ticks, counting from 1, that are due when every={0}",
        mistakes=[
            Mistake(
                "one tick too many",
                lambda tick, every: tick % (every + 1) == 0,
                "Your gaps are one tick too long, just like the broken ticker's.",
            ),
            Mistake(
                "due only once",
                lambda tick, every: tick == every,
                "That is due once, and never again. What do 60, 120 and 180 have in common?",
            ),
            Mistake(
                "due for ever after",
                lambda tick, every: tick >= every,
                "After the first time, every tick is due. `tick` never goes back to zero.",
            ),
            Mistake(
                "the remainder for the answer",
                lambda tick, every: tick % every,
                "That is exactly backwards. A tick is due when the remainder is equal to 0, so "
                "the answer must be `True` just then.",
            ),
            Mistake(
                "always 60",
                lambda tick, every: tick % 60 == 0,
                "That works for 60 only. Use `every`.",
            ),
        ],
        hint="`a % b` is the remainder when a is divided by b. A tick is due when dividing it by "
        "`every` leaves 0.",
    ),
    Exercise(
        "still_visible",
        still_visible,
        [
            [(2, 5, -3), (4, -3, -9)],
            [(1, -4, -12), (3, -2, -11), (5, 6, -1), (7, 2, -8)],
            [(6, -0.5, -10), (8, 9, 0), (9, -1.25, -14)],
            [],
            [(3, -1.05, -6), (5, -0.95, -6)],  # at exactly -1, either answer is fair
        ],
        random_case=lambda dice: [
            (number(dice, 0, 15), dice.randrange(-8, 8) / 2 + 0.25, number(dice, -12, 3))
            for _ in range(3)
        ],
        mistakes=[
            Mistake(
                "removed from a list while looping over it",
                removing_in_the_loop,
                "The block after a removed one is skipped, as happens when a list is changed in "
                "its own loop. Build a new list.",
            ),
            Mistake(
                "removed too soon",
                lambda blocks: [block for block in blocks if block[1] > 0],
                "Yours drops a block that still shows. A block is 1 m tall and y is its bottom "
                "edge, so keep it while `y + 1` is above 0.",
            ),
            Mistake(
                "kept the wrong ones",
                lambda blocks: [block for block in blocks if block[1] <= -1],
                "Those are the blocks that have gone. Return the others.",
            ),
            Mistake(
                "looked at x",
                lambda blocks: [block for block in blocks if block[0] > -1],
                "Every block comes back. Return a list of only those whose top is above 0.",
            ),
            Mistake(
                "returned inside the loop",
                stopping_at_the_first,
                "Only the first block comes back. Every one that is still visible must be in "
                "the result.",
            ),
        ],
        hint="Keep a block, with all three of its numbers, while its top is above 0. A block "
        "is `(x, y, velocity)`, so its `y` is `block[1]`, and its top is 1 m above that.",
        picture=draw_still_visible,
    ),
]
