"""Lesson 17, enemies."""

from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake, Oversight
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import direction, number, vector
from gravitykit.course.checking.values import show
from gravitykit.game.bodies import Actor, Body
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.physics.vector import ZERO, Vec

from .scenes import before_and_after

DOWN, UP = Vec(0, -1), Vec(0, 1)
SLIME = Actor("slime")
SKY = Game(Level.parse("P"))
MOODS = ["asleep", "hunting", "returning"]
HOP = 10  # m/s


def keys_for(to_the_right: float) -> Controls:
    return Controls(left=to_the_right < 0, right=to_the_right > 0)


def head_for(body: Body, target: Vec) -> Controls:
    return keys_for((target - body.position).dot(body.down.rotated(90)))


def keys_held(steer: Function, position: Vec, down: Vec, target: Vec) -> Controls:
    keys = steer(Body(SLIME, 0, position, ZERO, down), target)
    return Controls(bool(keys.left), bool(keys.right), jump=bool(keys.jump))


def next_mood(mood: str, to_player: float, to_home: float) -> str:
    changes = {"asleep": to_player < 4, "hunting": to_home > 6, "returning": to_home < 0.5}
    return MOODS[(MOODS.index(mood) + changes[mood]) % len(MOODS)]


def every_arrow(mood: str, to_player: float, to_home: float) -> str:
    """Follows one arrow after another, as `if`s with no `return` do."""
    for turn in MOODS:
        mood = next_mood(mood, to_player, to_home) if mood == turn else mood
    return mood


def is_stomp(normal: Vec, down: Vec) -> bool:
    return normal.dot(-down) > 0.5


def squash_rule(slip: str = "") -> Function:
    """The right rule, or one with the named slip."""

    def squash(state: State, body: Body, game: Game, normal: Vec) -> State:
        if not is_stomp(normal, state.down):
            return state if slip == "harmless" else state.changed(status="lost")
        up, velocity = -state.down, state.player.velocity
        hops = {"added": velocity + up * HOP, "straight": up * HOP, "no hop": velocity}
        hops["floor"] = Vec(velocity.x, HOP)
        state = state.changed(velocity=hops.get(slip, velocity + up * (HOP - velocity.dot(up))))
        return state if slip == "stays" else state.without(body)

    return squash


def after_touching(rule: Function, velocity: Vec, normal: Vec, down: Vec) -> dict[str, Any]:
    before = SKY.start(ZERO, velocity).changed(down=down).spawn(SLIME, normal * -0.8)
    after = rule(before, before.bodies[0], SKY, normal)
    if after.status != "playing":
        return {"status": after.status}
    return {"enemies": len(after.bodies), "velocity": after.player.velocity}


def any_touch(dice: Random) -> tuple[Vec, Vec, Vec]:
    return vector(dice), direction(dice), direction(dice)


def draw_head_for(keys: Controls, position: Vec, down: Vec, target: Vec) -> Picture:
    scene = Picture().point(target, "target").circle(position, 0.4).arrow(down, "down", position)
    way = down.rotated(90) * (keys.right - keys.left)
    return scene.arrow(way * 1.5, "walks", start=position).note(show(keys))


def draw_is_stomp(answer: bool, normal: Vec, down: Vec) -> Picture:
    scene = Picture().circle(ZERO, 0.4, "enemy").circle(normal * 0.8, 0.4, "player")
    scene = scene.arrow(down * 0.5, "down", start=(-1.6, 0)).arrow(normal * 0.4, start=ZERO)
    return scene.note(show(answer))


def draw_squash(after: dict[str, Any], velocity: Vec, normal: Vec, down: Vec) -> Picture:
    if "status" in after:
        scene = Picture("m/s").surface(ZERO, normal, 4).arrow(velocity, "before", -velocity)
        return scene.note(f"the game is {after['status']}")
    return before_and_after(velocity, after["velocity"], normal).note(
        f"enemies: {after['enemies']}"
    )


EXERCISES = [
    Exercise(
        "head_for",
        head_for,
        [
            (Vec(2, 1), DOWN, Vec(5, 1)),
            (Vec(8, 1), DOWN, Vec(5, 3)),
            (Vec(2, 9), UP, Vec(5, 9)),
            (Vec(9, 2), Vec(1, 0), Vec(9, 6)),
            (Vec(2, 1), DOWN, Vec(2, 4)),
        ],
        random_case=lambda dice: (vector(dice), direction(dice), vector(dice)),
        measure=keys_held,
        label="The keys of a body at {0}, whose down is {1}, for a target at {2}",
        mistakes=[
            Mistake(
                "compared x",
                lambda body, target: keys_for(target.x - body.position.x),
                "Right on a floor. But this body has another `down`, so its right is not +x.",
            ),
            Mistake(
                "runs away",
                lambda body, target: keys_for((body.position - target).dot(body.down.rotated(90))),
                "That is a coward: it always goes the other way. Which way does your arrow point?",
            ),
            Mistake(
                "the target's position for the arrow",
                lambda body, target: keys_for(target.dot(body.down.rotated(90))),
                "Yours steers by where the target is on the map, wherever the body is. It needs "
                "the arrow from the body to the target.",
            ),
            Mistake(
                "measured along down",
                lambda body, target: keys_for((target - body.position).dot(body.down)),
                "That measures how far below the body the target is. Measure along its right.",
            ),
            Oversight(
                "a key for straight overhead",
                lambda body, target: Controls(right=not head_for(body, target).left).changed(
                    left=head_for(body, target).left
                ),
                "This target is straight overhead, so the dot product is 0. Hold neither key.",
                when=lambda position, down, target: (target - position).dot(down.rotated(90)) == 0,
            ),
        ],
        hint="The body's own right is `body.down.rotated(90)`. Dot that with the arrow from the "
        "body to the target: above 0 means right, and below 0 means left.",
        picture=draw_head_for,
    ),
    Exercise(
        "next_mood",
        next_mood,
        [
            *[("asleep", 3, 0), ("asleep", 9, 0), ("hunting", 2, 7), ("hunting", 9, 3)],
            *[("returning", 9, 0.2), ("returning", 2, 3), ("hunting", 2, 0.2), ("asleep", 9, 7)],
            *[("returning", 2, 0.2), ("asleep", 2, 7)],
            *[("asleep", 4, 0), ("hunting", 2, 6), ("returning", 9, 0.5)],
        ],
        random_case=lambda dice: (dice.choice(MOODS), number(dice, 0, 8), number(dice, 0, 8)),
        mistakes=[
            Mistake(
                "several arrows in one tick",
                every_arrow,
                "Yours follows two arrows in one tick. Only the mood that you were given may "
                "choose an arrow, so stop at the first.",
            ),
            Oversight(
                "a returning dog is distracted",
                lambda mood, near, home: next_mood(
                    "asleep" if mood == "returning" and near < 4 else mood, near, home
                ),
                'Here a returning dog goes wrong. Only one arrow leaves "returning", and none '
                'leads from it to "hunting", so each test must be of the mood as well as the '
                "distance.",
                when=lambda mood, to_player, to_home: mood == "returning" and to_player < 4,
            ),
            Oversight(
                "on the line",
                lambda mood, near, home: next_mood(
                    mood, near - 1e-9, home + (1e-9 if mood == "hunting" else -1e-9)
                ),
                'This dog is exactly on the line. "Under" and "over" do not include it.',
                when=lambda mood, to_player, to_home: to_player == 4 or to_home in (6, 0.5),
            ),
        ],
        hint="Each mood has one arrow that leaves it in the picture, so test the mood and that "
        "arrow's distance together. Otherwise the mood stays as it is.",
    ),
    Exercise(
        "is_stomp",
        is_stomp,
        [
            *[(UP, DOWN), (Vec(1, 0), DOWN), (DOWN, DOWN), (DOWN, UP), (Vec(-1, 0), Vec(1, 0))],
            *[(Vec.from_angle(angle), DOWN) for angle in (32, 28, 148, 152)],
        ],
        random_case=lambda dice: (
            Vec.from_angle(dice.randrange(1, 360, 4)),
            Vec.from_angle(dice.randrange(0, 360, 30)),
        ),
        mistakes=[
            Mistake(
                "up is always +y",
                lambda normal, down: normal.y > 0.5,
                "Right on a floor. But gravity points another way here, and up is always `-down`.",
            ),
            Mistake(
                "compared with down",
                lambda normal, down: normal.dot(down) > 0.5,
                "That is a stomp from underneath. A stomp's normal points against gravity.",
            ),
            Mistake(
                "the whole top half",
                lambda normal, down: normal.dot(-down) > 0,
                "Yours allows anything up to 90°, so the slightest hop wins. At 60°, the dot "
                "product is 0.5.",
            ),
            Mistake(
                "a smaller angle for a smaller number",
                lambda normal, down: normal.dot(-down) < 0.5,
                "Inside out. The smaller the angle, the bigger the dot product.",
            ),
            Mistake(
                "compared with degrees",
                lambda normal, down: True,
                "Yours calls every touch a stomp. The dot product of the normal with up runs "
                "only from -1 to 1, and is over 0.5 within 60°.",
            ),
        ],
        hint="Up is `-down`. Dot the normal with that: within 60° of up, the result is over 0.5.",
        picture=draw_is_stomp,
    ),
    Exercise(
        "squash",
        squash_rule(),
        [
            (Vec(0, -8), UP, DOWN),
            (Vec(7, 0), Vec(-1, 0), DOWN),
            (Vec(7, -12), Vec(-0.6, 0.8), DOWN),
            (Vec(3, 6), DOWN, UP),
        ],
        random_case=any_touch,
        measure=after_touching,
        label="The state after a touch at {0} m/s, with the normal {1} and down {2}",
        mistakes=[
            Mistake(
                "the enemy stays",
                squash_rule("stays"),
                "The hop is right, but the enemy is still there. The state that you return must "
                "come from `without`.",
            ),
            Mistake(
                "no hop",
                squash_rule("no hop"),
                "The enemy goes, but the velocity is as it was. The state that you return must "
                "come from `changed(velocity=...)`.",
            ),
            Mistake(
                "added to the arriving velocity",
                squash_rule("added"),
                "A fast fall would cancel the hop. First take away the part along up.",
            ),
            Mistake(
                "lost the sideways velocity",
                squash_rule("straight"),
                "A runner would stop dead and go straight up. Keep the sideways part.",
            ),
            Mistake(
                "up is always +y",
                squash_rule("floor"),
                "Right on a floor. Here gravity points another way, and the hop goes against it.",
            ),
            Mistake(
                "a harmless enemy",
                squash_rule("harmless"),
                "This touch is no stomp, yet the player plays on. Return a state that is lost.",
            ),
        ],
        hint="A stomp does two things: the enemy goes, and the player hops against `state.down`, "
        "keeping their sideways velocity. Any other touch loses the game.",
        success="It works on a floor, a ceiling or a planet.",
        picture=draw_squash,
    ),
]
