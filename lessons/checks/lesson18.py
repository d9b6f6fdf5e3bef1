"""Lesson 18, publish."""

import math
from random import Random

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import number
from gravitykit.course.checking.values import brief
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State

LONGEST_LINE = 60
LANE = Game(Level.parse("XPE\n###"))
RUNS = {"win": Controls(right=True), "lose": Controls(left=True), "wait": Controls()}
Tries = list[list[Controls]]

NOT_TEXT = Mistake(
    "a number for text",
    lambda state: state.memory["score"],
    "That is not text. Return some words with the number inside them, as an f-string makes.",
)
NO_SCORE = Mistake(
    "the score is not shown",
    lambda state: "Score: {score}",
    "The line does not show this state's score. In an f-string, which has an `f` before its "
    "quotes, `{state.memory['score']}` puts it in.",
)
TOO_LONG = Mistake(
    "too long",
    lambda state: f"{state.memory['score']:99}",
    f"A player has only a glance to spare. Keep to one line of {LONGEST_LINE} characters.",
)


def mirror(half: list[str]) -> str:
    return "\n".join(row + row[::-1] for row in half)


def any_half(dice: Random) -> list[str]:
    return ["".join(dice.choices(".rgbw", k=3)) for _ in range(dice.randint(1, 4))]


def scoreboard(state: State) -> str:
    return f"Score: {state.memory['score']}"


def judge_scoreboard(function: Function, score: int) -> tuple[str, Mistake] | None:
    line = function(LANE.start().remember(score=score, spare=True, held=False))
    saw = f"For a score of {score}, it gave {brief(line)}."
    if not isinstance(line, str):
        return saw, NOT_TEXT
    if str(score) not in line:
        return saw, NO_SCORE
    return (saw, TOO_LONG) if len(line) > LONGEST_LINE or "\n" in line.strip() else None


def endings(game: Game, tries: Tries, *, afresh: bool = True) -> list[str]:
    statuses, state = [], game.start()
    for controls in tries:
        state = game.start() if afresh else state
        for keys in controls:
            state = game.step(state, keys)
        statuses.append(state.status)
    return statuses


def win_rate(game: Game, tries: Tries) -> float:
    return endings(game, tries).count("won") / len(tries)


def rate_of(function: Function, story: str) -> float:
    """Try it on real runs, one for each word of a story such as "win, lose"."""
    rate: float = function(LANE, [[RUNS[word]] * 10 for word in story.split(", ")])
    return rate


def clean_run(chances: list[float]) -> float:
    return math.prod(chances)


EXERCISES = [
    Exercise(
        "mirror",
        mirror,
        [["ab", "cd"], [".rg"], ["..w", ".ww", "wkw"]],
        random_case=any_half,
        measure=lambda function, half: function(half).strip("\n"),
        label="The text for {0}",
        mistakes=[
            Mistake(
                "copied without turning",
                lambda half: "\n".join(row + row for row in half),
                "Those are twins, side by side. The second half must run backwards.",
            ),
            Mistake(
                "inside out",
                lambda half: "\n".join(row[::-1] + row for row in half),
                "You are given the left half, so it comes first.",
            ),
            Mistake(
                "one long line",
                lambda half: "".join(row + row[::-1] for row in half),
                'The rows have run together. `"\\n"` is what starts a new line.',
            ),
            Mistake(
                "only the first row",
                lambda half: half[0] + half[0][::-1],
                "That is the first row alone. Every row must be in the result.",
            ),
        ],
        hint="A mirrored row is the row plus itself backwards, `row[::-1]`. Make a list of "
        'those, and join it with `"\\n".join(...)`.',
        picture=lambda text, half: Picture("pixels").tiles(text.split("\n")),
    ),
    Exercise(
        "scoreboard",
        scoreboard,
        [7, 0, 123],
        judge=judge_scoreboard,
        mistakes=[NOT_TEXT, NO_SCORE, TOO_LONG],
    ),
    Exercise(
        "win_rate",
        win_rate,
        ["win, lose", "lose, win, win, win", "wait, win, lose, wait, win", "lose"],
        random_case=lambda dice: ", ".join(dice.choices(list(RUNS), k=dice.randint(1, 3))),
        measure=rate_of,
        label="The fraction, for tries that {0}",
        mistakes=[
            Mistake(
                "started only once",
                lambda game, tries: endings(game, tries, afresh=False).count("won") / len(tries),
                "Each try carries on from the end of the one before. Start afresh for every one.",
            ),
            Mistake(
                "a count for a fraction",
                lambda game, tries: endings(game, tries).count("won"),
                "That is how many won. Out of how many?",
            ),
            Mistake(
                "a percentage for a fraction",
                lambda game, tries: 100 * win_rate(game, tries),
                "That is a percentage. A fraction runs from 0 to 1.",
            ),
            Mistake(
                "not lost counts as won",
                lambda game, tries: 1 - endings(game, tries).count("lost") / len(tries),
                'A try can also run out of keys while it is still "playing". That is no win.',
            ),
        ],
        hint="Start afresh for each try, and play all of its keys. Then count it if the status "
        'is `"won"`, and divide the count by the number of tries.',
    ),
    Exercise(
        "clean_run",
        clean_run,
        [[0.5, 0.5], [0.9, 0.5, 0.2], [0.7], [1, 0, 1]],
        random_case=lambda dice: [number(dice, 0.125, 1) for _ in range(dice.randint(1, 5))],
        mistakes=[
            Mistake(
                "chances in a row average",
                lambda chances: sum(chances) / len(chances),
                "That is a typical level. Winning them all is harder than winning any one.",
            ),
            Mistake(
                "chances in a row add",
                lambda chances: 1 - sum(1 - chance for chance in chances),
                "Each level takes its share of those who are left, and not of everybody.",
            ),
            Mistake(
                "only the hardest counts",
                lambda chances: min(chances),
                "The hardest level matters most, but you can lose on the others too.",
            ),
            Mistake(
                "started from zero",
                lambda chances: 0,
                "Yours always gives 0. The answer is all of the chances multiplied together, "
                "and such a product starts from 1: all of the players.",
            ),
        ],
        hint="Of those who win one level, only a fraction win the next, so multiply all the "
        "chances together.",
    ),
]
