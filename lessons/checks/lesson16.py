"""Lesson 16, your rules."""

import math
from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function, Mistake
from gravitykit.course.checking.pictures.picture import Picture
from gravitykit.course.checking.random_cases import numbers
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import State
from gravitykit.game.tile import Tile
from gravitykit.physics.vector import Vec

from .scenes import HEIGHTS, flight

KEY, DOOR = Tile("key"), Tile("lock", solid=True)
ROOM = Game(Level.parse("..d..\n.dk.d\nP.d..", tiles={"k": KEY, "d": DOOR}))
# For a door on each side of the player: the player's place, the normal, and the door's cell.
SIDES = {
    "to the right": (Vec(3.6, 1.4), Vec(-1, 0), (4, 1)),
    "to the left": (Vec(2.4, 1.5), Vec(1, 0), (1, 1)),
    "underfoot": (Vec(2.5, 1.4), Vec(0, 1), (2, 0)),
    "overhead": (Vec(2.5, 1.6), Vec(0, -1), (2, 2)),
}
FIELD = Game(Level.parse("P\n#"), memory={"spare": False, "held": False})
Presses = tuple[tuple[int, int], ...]  # jump is held from the first tick of each to the second


def is_gone(state: State, cell: tuple[int, int]) -> bool:
    return state.changed_tiles.get(cell) == "."


def pick_up_key(state: State, tile: Tile, game: Game) -> State:
    return state.remember(keys=state.memory["keys"] + 1).with_tile(state.player.position, ".")


def after_the_key(rule: Function, keys: int) -> dict[str, Any]:
    before = ROOM.start(Vec(2.5, 1.5)).remember(keys=keys).changed(cell=(2, 1))
    after = rule(before, KEY, ROOM)
    return {"keys": after.memory["keys"], "the key has gone": is_gone(after, (2, 1))}


def door_rule(least: int = 1, cost: int = 1, reach: float = 0.5) -> Function:
    """The right rule or, with other numbers, a wrong one."""

    def open_door(state: State, tile: Tile, game: Game, normal: Vec) -> State:
        if state.memory["keys"] < least:
            return state
        opened = state.with_tile(state.player.position - normal * reach, ".")
        return opened.remember(keys=state.memory["keys"] - cost)

    return open_door


def after_the_door(rule: Function, keys: int, side: str) -> dict[str, Any]:
    position, normal, cell = SIDES[side]
    after = rule(ROOM.start(position).remember(keys=keys), DOOR, ROOM, normal)
    return {"keys": after.memory["keys"], "the door has gone": is_gone(after, cell)}


def double_jump_height(seconds: float, speed: float, gravity: float) -> float:
    return speed * seconds - gravity * seconds**2 / 2 + speed**2 / (2 * gravity)


def leap(state: State, game: Game) -> State:
    up, velocity = -state.down, state.player.velocity
    speed = math.sqrt(2 * game.gravity * game.jump_height)
    return state.changed(velocity=velocity + up * (speed - velocity.dot(up)))


def jump_rule(slip: str = "") -> Function:
    """The right rule, or one with the named slip."""

    def double_jump(state: State, controls: Controls, game: Game) -> State:
        pressed = controls.jump and (slip == "held" or not state.memory["held"])
        state = state.remember(held=controls.jump)
        if state.grounded or "jump" in state.events:
            return state.remember(spare=True)
        if pressed and state.memory["spare"] and slip != "never":
            return leap(state, game).remember(spare=slip == "endless")
        return state

    return double_jump


def peaks(rule: Function, story: str, presses: Presses) -> list[float]:
    """The height (m) of each peak, when a real game is played on this rule."""
    game = FIELD.using(rule=rule)
    state, heights = game.start(Vec(0.5, 1.4)), []
    for tick in range(presses[-1][1] + 15):
        before = state
        state = game.step(state, Controls(jump=any(on <= tick < off for on, off in presses)))
        if before.player.velocity.y > 0 >= state.player.velocity.y:
            heights.append(round(state.player.position.y - 1.4, 2))
    return heights


def two_presses(dice: Random) -> tuple[str, Presses]:
    second = dice.randint(27, 42)
    return f"jump, and press again {second / 60:.2f} s later", ((0, 25), (second, second + 12))


def draw_double_jump_height(top: float, seconds: float, speed: float, gravity: float) -> Picture:
    first = flight(speed, gravity, seconds)
    second = [first[-1] + point for point in flight(speed, gravity, 1.5 * speed / gravity)]
    return HEIGHTS.path(first + second).point((seconds + speed / gravity, top), "top")


def draw_double_jump(heights: list[float], *_: Any) -> Picture:
    picture = Picture.line("height (m)")
    for count, height in enumerate(heights[:8], start=1):
        picture = picture.arrow(height, f"peak {count}")
    return picture


EXERCISES = [
    Exercise(
        "pick_up_key",
        pick_up_key,
        [0, 2],
        random_case=lambda dice: dice.randint(0, 9),
        measure=after_the_key,
        label='The state after a player whose "keys" is {0} reaches a key',
        mistakes=[
            Mistake(
                "threw the new states away",
                lambda state, tile, game: state,
                "The state came back as it went in. `remember` and `with_tile` each make a new "
                "state, and that is the one to return.",
            ),
            Mistake(
                "the count was lost",
                lambda state, tile, game: state.with_tile(state.player.position, "."),
                "The key goes, but the memory is as it was. The state that you return must come "
                "from `remember(keys=...)`, with one more key.",
            ),
            Mistake(
                "the key stays",
                lambda state, tile, game: state.remember(keys=state.memory["keys"] + 1),
                "It is counted, but it is still on the map, so it could be collected for ever. "
                "The state that you return needs both changes.",
            ),
            Mistake(
                "always one key",
                lambda state, tile, game: pick_up_key(state.remember(keys=0), tile, game),
                "Right for the first key. But this player had some already, and has lost them.",
            ),
        ],
        hint='`state.remember(keys=...)` stores the old `state.memory["keys"]` plus 1. On the '
        'state that it gives, `.with_tile` puts a `"."` at the player\'s position. Return '
        "the result.",
    ),
    Exercise(
        "open_door",
        door_rule(),
        [(1, "to the right"), (0, "to the right"), *((3, side) for side in SIDES)],
        random_case=lambda dice: (dice.randint(0, 3), dice.choice(list(SIDES))),
        measure=after_the_door,
        label='The state after a player whose "keys" is {0} touches a door {1}',
        mistakes=[
            Mistake(
                "the key is not used up",
                door_rule(cost=0),
                "The door opens, but the player keeps the key, and could open every door with it.",
            ),
            Mistake(
                "opens with no key",
                door_rule(least=0),
                "This player has no key, and now owes you one. When should nothing happen?",
            ),
            Mistake(
                "missed the door",
                door_rule(reach=0),
                "The key is spent, but the door is still there. The normal points away from the "
                "door, so the door is at the player's position minus `normal * 0.5`.",
            ),
            Mistake(
                "never opens",
                door_rule(least=99),
                'Nothing changed. With `state.memory["keys"]` above 0, the state that you return '
                "must be a new one, with both changes.",
            ),
            Mistake(
                "used up every key",
                lambda state, *rest: door_rule()(state, *rest).remember(keys=0),
                "One door took all the keys. It should take just one.",
            ),
        ],
        hint='If `state.memory["keys"]` is above 0, `remember` one fewer, and on that state '
        'use `with_tile` to put a `"."` at the door. `normal` points from the door to the '
        "player. With no key, return `state`.",
    ),
    Exercise(
        "double_jump_height",
        double_jump_height,
        [(1, 10, 10), (0.5, 10, 10), (0, 6, 2), (0.6, 12, 30)],
        random_case=numbers((0.125, 0.75), (8, 14), (2, 20)),
        mistakes=[
            Mistake(
                "a jump adds a fixed height",
                lambda seconds, speed, gravity: speed**2 / gravity,
                "That is two whole jumps, which is right only if you leap at the very top. "
                "How high are you after `seconds`?",
            ),
            Mistake(
                "no gravity on the way up",
                lambda seconds, speed, gravity: speed * seconds + speed**2 / (2 * gravity),
                "You have not been rising at a steady speed. Gravity has taken a triangle off.",
            ),
            Mistake(
                "the second jump alone",
                lambda seconds, speed, gravity: speed**2 / (2 * gravity),
                "That is what the second jump climbs. But it does not start from the ground.",
            ),
            Mistake(
                "the first jump alone",
                lambda seconds, speed, gravity: speed * seconds - gravity * seconds**2 / 2,
                "That is where you are when you leap. Now you climb some more.",
            ),
            Mistake(
                "a rectangle for the triangle",
                lambda t, speed, gravity: speed * t - gravity * t**2 + speed**2 / (2 * gravity),
                "Gravity has taken off twice too much. Its share is a triangle, so it has a half.",
            ),
        ],
        hint="After t seconds you are at vt - ½gt². Add the height of one more jump, v² / 2g.",
        picture=draw_double_jump_height,
    ),
    Exercise(
        "double_jump",
        jump_rule(),
        [
            ("jump, and keep holding it", ((0, 40),)),
            ("jump, let go at the top, and press again", ((0, 24), (26, 40))),
            ("press three times", ((0, 24), (26, 51), (53, 66))),
            ("double jump, land, and do it again", ((0, 24), (26, 51), (90, 114), (116, 130))),
        ],
        random_case=two_presses,
        measure=peaks,
        label="The peaks in metres, when you {0}",
        margin=0.1,
        mistakes=[
            Mistake(
                "held counts as pressed",
                jump_rule("held"),
                "The spare goes as soon as you leave the ground, while jump is still down. A "
                'press is new only if `"held"` was false on the tick before, so it must be up '
                "to date on every tick.",
            ),
            Mistake(
                "never a second jump",
                jump_rule("never"),
                'The second press does nothing. It must leap if there is a `"spare"`, and '
                '`"held"` was false on the tick before. That old value is there to read only '
                "until this tick's is remembered.",
            ),
            Mistake(
                "endless jumps",
                jump_rule("endless"),
                'Every press works, so the player can fly. A leap needs a `"spare"`, and the '
                "state that comes back must have it used up.",
            ),
        ],
        hint='Leap only on a new press, when jump is down and `"held"` was false, in mid-air and '
        'with a `"spare"`. A leap uses up the spare, and the ground gives it back. Remember '
        '`"held"` on every tick.',
        success="One spare jump, and the ground gives it back.",
        picture=draw_double_jump,
    ),
]
