"""Lesson 0a, change the game: a first sum, a first `if` and a first `and`."""

from gravitykit.course.checking.exercise import Exercise, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.course.checking.values import show


def jump_for(cans: int) -> float:
    return 2 + 1.5 * cans


def landing(speed: float) -> str:
    return "crash" if speed > 16 else "safe"


def is_firing(pressed: bool, tank: float) -> bool:
    return pressed and tank > 0


def without_quotes(speed: float) -> str:
    """What `return crash` and `return safe` do."""
    raise NameError(f"name {landing(speed)!r} is not defined", name=landing(speed))


def draw_landing(answer: str, speed: float) -> Picture:
    scene = Picture.line("speed (m/s)").arrow(speed, "landing").arrow(16, "limit")
    return scene.note(show(answer))


EXERCISES = [
    Exercise(
        "jump_for",
        jump_for,
        [2, 0, 1, 3, 10],
        random_case=lambda dice: dice.randrange(30),
        mistakes=[
            Mistake(
                "left out the first 2 m",
                lambda cans: 1.5 * cans,
                "That is what the cans add. With no cans at all, you should still jump 2 m.",
            ),
            Mistake(
                "added before multiplying",
                lambda cans: (2 + 1.5) * cans,
                "Yours gives 3.5 m for every can. Only the 1.5 is for each can: the 2 counts once.",
            ),
            Mistake(
                "added the cans",
                lambda cans: 2 + 1.5 + cans,
                "Each can adds 1.5 m, so two cans add 1.5 m twice. That is a job for `*`.",
            ),
            Mistake(
                "one metre for each can",
                lambda cans: 2 + cans,
                "With yours, each can adds 1 m. It should add 1.5 m.",
            ),
            Mistake(
                "swapped the numbers",
                lambda cans: 1.5 + 2 * cans,
                "Yours starts from 1.5 m, and adds 2 m for each can. It is the other way round.",
            ),
            Mistake(
                "divided the cans",
                lambda cans: 2 + cans / 1.5,
                "`/` divides. To add 1.5 m for each can, multiply, with `*`.",
            ),
            Mistake(
                "copied the weak rule",
                lambda cans: 2 + cans / 10,
                "That is the weak rule, in which a can adds a tenth of a metre. Make it add 1.5 m.",
            ),
            Mistake(
                "always one can",
                lambda cans: 3.5,
                "That is right for one can only. Your sum must use the `cans` that the game "
                "gives it.",
            ),
            Mistake(
                "always two cans",
                lambda cans: 5,
                "That is right for two cans only. Your sum must use the `cans` that the game "
                "gives it.",
            ),
        ],
        hint="Start from 2, and add 1.5 times the number of `cans`.",
        success="You have written a function. Run the next cell, and the game will use it.",
        picture=lambda height, cans: Picture.line("height (m)").arrow(height, "jump"),
    ),
    Exercise(
        "landing",
        landing,
        [20, 5, 16, 16.5, 15.5, 0],
        random_case=numbers((0, 30)),
        mistakes=[
            Mistake(
                "crashed at exactly 16",
                lambda speed: "crash" if speed >= 16 else "safe",
                "Exactly 16 is not more than 16, so it is safe. `>` and `>=` differ only there.",
            ),
            Mistake(
                "compared the wrong way round",
                lambda speed: "crash" if speed < 16 else "safe",
                "Yours crashes when the landing is slow. `speed > 16` asks if it is more than 16.",
            ),
            Mistake(
                "swapped the answers",
                lambda speed: "safe" if speed > 16 else "crash",
                "Your two answers have changed places. A fast landing is the crash.",
            ),
            Mistake(
                "crashed only at 16",
                lambda speed: "crash" if speed == 16 else "safe",
                "Yours crashes only at exactly 16. Which sign asks “more than”?",
            ),
            Mistake(
                "no answer for a safe landing",
                lambda speed: "crash" if speed > 16 else None,
                "The crash is right. But for a safe landing, your function returns nothing. It "
                'must `return "safe"` then, as it could under an `else:`.',
            ),
            Mistake(
                "no answer at exactly 16",
                lambda speed: None if speed == 16 else landing(speed),
                "Exactly 16 is neither more nor less than 16, so yours returns nothing for it. "
                "A plain `else:` catches all that is left.",
            ),
            Mistake(
                "text without quotes",
                without_quotes,
                "Python has met a word that it takes for a name, and it has no value for it. A "
                'name must be spelt as it was given, and text needs quotes: `"crash"` and '
                '`"safe"`.',
            ),
            Mistake(
                "capital letters",
                lambda speed: landing(speed).title(),
                'To Python, `"Crash"` and `"crash"` are different texts. Use small letters.',
            ),
            Mistake(
                "True and False for the words",
                lambda speed: speed > 16,
                "That is the answer to the right question. But the function must return a word: "
                '`"crash"` if it is true, and `"safe"` if not.',
            ),
        ],
        hint='Ask if `speed` is more than 16. Spell `"crash"` and `"safe"` just so, in quotes.',
        picture=draw_landing,
    ),
    Exercise(
        "is_firing",
        is_firing,
        [(True, 50), (False, 50), (True, 0), (False, 0), (True, 1), (True, 0.5)],
        random_case=lambda dice: (dice.random() < 0.5, dice.randrange(100)),
        mistakes=[
            Mistake(
                "or for and",
                lambda pressed, tank: pressed or tank > 0,
                "Yours fires when just one of the two is true, as `or` does. The jet needs both.",
            ),
            Mistake(
                "ignored the tank",
                lambda pressed, tank: pressed,
                "Yours fires with an empty tank. `tank` must be more than 0, and 0 itself is "
                "not enough.",
            ),
            Mistake(
                "ignored the key",
                lambda pressed, tank: tank > 0,
                "Yours fires even when the key is up. `pressed` must be true as well.",
            ),
            Mistake(
                "fires only when empty",
                lambda pressed, tank: pressed and tank == 0,
                "Yours fires only when the tank is empty. It should have more than 0 in it.",
            ),
            Mistake(
                "text for True and False",
                lambda pressed, tank: str(is_firing(pressed, tank)),
                "Yours gives text. `True` and `False` are values of their own, with no quotes.",
            ),
            Mistake(
                "no answer for False",
                lambda pressed, tank: is_firing(pressed, tank) or None,
                "When the jet should not fire, your function returns nothing. "
                "It needs to `return False` then.",
            ),
            Mistake(
                "no answer for an empty tank",
                lambda pressed, tank: (tank > 0 or None) if pressed else False,
                "When the key is down and the tank is empty, your function returns nothing. "
                "Every way through it needs a `return`.",
            ),
            Mistake(
                "no answer when the key is up",
                lambda pressed, tank: tank > 0 if pressed else None,
                "When the key is up, your function returns nothing. "
                "Every way through it needs a `return`.",
            ),
            Mistake(
                "never fires",
                lambda pressed, tank: False,
                "Yours never fired. It must fire when `pressed` is true and there is more than "
                "0 in the `tank`. `pressed` is `True` or `False` already, with no quotes, so it "
                "can be one side of `and` just as it is.",
            ),
            Oversight(
                "wasted the last drop",
                lambda pressed, tank: pressed and tank > 1,
                "There is a little gas left here, so the jet should fire. Anything more than 0 "
                "in the `tank` is enough.",
                when=lambda pressed, tank: pressed and 0 < tank <= 1,
            ),
        ],
        hint="Join two questions with `and`: is it `pressed`, and is `tank` more than 0?",
    ),
]
