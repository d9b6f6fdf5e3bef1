"""Lesson 0, start here: three small functions, to learn how checks work."""

from gravitykit.course.checking.exercise import Exercise, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.course.checking.values import show


def distance_run(speed: float, seconds: float) -> float:
    return speed * seconds


def can_cross(gap: float, speed: float, seconds: float) -> bool:
    return speed * seconds >= gap


def pit(gap: int) -> str:
    return "#####" + "X" * gap + "#####"


def draw_can_cross(answer: bool, gap: float, speed: float, seconds: float) -> Picture:
    scene = Picture.line("distance (m)").arrow(gap, "gap").arrow(speed * seconds, "jump")
    return scene.note(show(answer))


EXERCISES = [
    Exercise(
        "distance_run",
        distance_run,
        [(7, 2), (7, 0.5), (3.5, 10), (12, 0)],
        random_case=numbers((0.5, 12), (0, 10)),
        mistakes=[
            Mistake(
                "added speed and time",
                lambda speed, seconds: speed + seconds,
                "That is the speed plus the time. You cover `speed` metres in every one of "
                "those seconds, so multiply.",
            ),
            Mistake(
                "divided speed by time",
                lambda speed, seconds: speed / seconds,
                "With your function, running for longer covers less ground. Should it?",
            ),
            Mistake(
                "fixed speed",
                lambda speed, seconds: 7 * seconds,
                "That works at 7 m/s only. Use the `speed` that you are given.",
            ),
        ],
        hint="Multiply the metres covered in each second by the number of seconds.",
        success="That is all there is to a check. Every exercise works this way.",
        picture=lambda distance, *_: Picture.line("distance (m)").arrow(distance, "run"),
    ),
    Exercise(
        "can_cross",
        can_cross,
        [(3, 7, 0.5), (4, 7, 0.5), (6, 3, 2), (9, 4, 3), (2, 0, 5), (0.5, 0.25, 1)],
        random_case=numbers((0.5, 12), (1, 9), (0.25, 2)),
        mistakes=[
            Mistake(
                "missed the exact landing",
                lambda gap, speed, seconds: speed * seconds > gap,
                "This jump lands exactly on the far edge, and that counts.",
            ),
            Mistake(
                "compared the wrong way round",
                lambda gap, speed, seconds: speed * seconds <= gap,
                "Yours says yes when the jump is too short. Which should be the bigger?",
            ),
            Mistake(
                "only the exact landing",
                lambda gap, speed, seconds: speed * seconds == gap,
                "A jump that is longer than the gap gets you across too.",
            ),
            Mistake(
                "text for True and False",
                lambda gap, speed, seconds: str(speed * seconds >= gap),
                "Yours gives text. `True` and `False` are values of their own, with no quotes.",
            ),
            Mistake(
                "no answer for False",
                lambda gap, speed, seconds: speed * seconds >= gap or None,
                "When the jump is too short, your function ends without returning anything.",
            ),
        ],
        hint="The jump carries you its speed times its time in the air. Return whether that is "
        "at least `gap`.",
        picture=draw_can_cross,
    ),
    Exercise(
        "pit",
        pit,
        [2, 5, 1, 0, 12],
        random_case=lambda dice: dice.randrange(20),
        mistakes=[
            Mistake(
                "no spikes",
                lambda gap: "#####" + "." * gap + "#####",
                "The pit is the right width, but it is empty. Spikes are `X`.",
            ),
            Mistake(
                "small x",
                lambda gap: "#####" + "x" * gap + "#####",
                "Nearly. Use a capital `X`.",
            ),
            Mistake(
                "added the number to the text",
                lambda gap: "#####" + gap + "#####",
                "A number cannot be added to text. To repeat some text, multiply it by `gap`.",
            ),
            Mistake(
                "no far side",
                lambda gap: "#####" + "X" * gap,
                "There is nowhere to land. The far side needs ground too.",
            ),
        ],
        hint="Join three pieces of text with `+`: ground, spikes and ground. The ground is always "
        'five tiles on each side. The spikes are `"X"`, multiplied by `gap`.',
        picture=lambda row, gap: Picture().tiles([row]),
    ),
]
