"""Lessons 9 to 12: unusual right answers pass, and the levels forgive a slow player."""

import cmath
import math
import random

import numpy as np
import pytest
from notebooks import from_lesson

from gravitykit import Game, Vec, check
from gravitykit.view.live.keys import Steering


def press_and_keep_earlier(down, earlier, timer, direction, seconds):
    if not (seconds and timer):
        down, earlier, timer = direction, down, seconds
    return [down, earlier, timer]


def count_down_with_max(down, earlier, timer, dt):
    timer = max(0, timer - dt)
    return down if timer else earlier, timer


def launch_along_the_surface(velocity, normal, speed):
    along = normal.rotated(90)
    return along * along.dot(velocity) + speed * normal


def laser(state, tile, game):
    return state.changed(status="lost") if int(state.time) % 2 else state


def toll(state, tile, game):
    return state if state.fuel else state.changed(position=game.level.start)


def average_through_an_angle(directions, last):
    x, y = np.mean(directions, axis=0)
    return last if math.hypot(x, y) < 1e-6 else Vec.from_angle(math.degrees(math.atan2(y, x)))


def turn_by_looping(start, end):
    turn = end - start
    while abs(turn) > 180:
        turn -= math.copysign(360, turn)
    return turn


def lerp_by_rotating(start, end, fraction):
    return Vec.from_angle(start).rotated(turn_by_looping(start, end) * fraction).angle()


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("overshoot", lambda v, g: v * (v / g) - g * (v / g) ** 2 / 2),
        ("quarter_turn", lambda direction: direction.rotated(90)),
        ("quarter_turn", lambda arrow: Vec.from_angle(arrow.angle() + 90) * arrow.length()),
        ("count_down", count_down_with_max),
        ("press_switch", press_and_keep_earlier),
        ("spring_speed", lambda k, x, m: (2 * (k * x * x / 2) / m) ** 0.5),
        ("launch", launch_along_the_surface),
        ("carry", lambda v, old, new: Vec(*(np.subtract(new, old) + list(v)))),
        ("my_rule", laser),
        ("my_rule", toll),
        ("my_rule", lambda state, tile, game: state.changed(velocity=Vec(0, 0))),
        ("my_rule", lambda state, tile, game: state.changed(level_down=-state.level_down)),
        ("to_vector", lambda degrees: Vec(1, 0).rotated(degrees)),
        ("to_vector", lambda d: Vec(math.cos(d * 3.141593 / 180), math.sin(d * 3.141593 / 180))),
        ("to_angle", lambda v: (np.degrees(cmath.phase(complex(*v))) + 360) % 360),
        ("average_direction", average_through_an_angle),
        ("towards", lambda position, centre: Vec.from_angle((centre - position).angle())),
        ("latch", lambda held, inside: [*inside, None][0] if held is None or not inside else held),
        (
            "count_flips",
            lambda d: (np.einsum("ij,ij->i", np.array(d)[1:], np.array(d)[:-1]) < 0).sum(),
        ),
        ("shortest_turn", turn_by_looping),
        ("shortest_turn", lambda start, end: math.remainder(end - start, 360)),
        ("lerp_angle", lerp_by_rotating),
    ],
)
def test_an_unusual_right_answer_passes(exercise, answer):
    verdict = check(answer, exercise)
    assert verdict, verdict


class SlowPlayer:
    """Holds keys as they are seen on the screen, and is up to 0.2 s late in every change."""

    def __init__(self, name, level, stages, seed=0):
        names = from_lesson(name, level, *stages.values())
        game = names[level] if isinstance(names[level], Game) else Game(names[level])
        self.game = game.using(**{stage: names[mine] for stage, mine in stages.items()})
        self.state, self.steering, self.dice = self.game.start(), Steering(), random.Random(seed)

    def tick(self, key):
        controls = self.steering.controls({key} - {None}, self.state.down)
        self.state = self.game.step(self.state, controls)

    def hold(self, key, until=lambda state: False, seconds=8):
        for _ in range(round(60 * seconds)):
            if until(self.state):
                break
            self.tick(key)
        for _ in range(self.dice.randrange(13)):
            self.tick(key)


def own(*stages):
    return {stage: stage for stage in stages}


@pytest.mark.parametrize(
    ("name", "level", "stages", "key", "status"),
    [
        ("09-switches", "cave", {}, "right", "won"),
        ("09-switches", "wheel", own("quarter_turn"), "right", "won"),
        ("09-switches", "corridor", {"press_switch": "hasty_press"}, "right", "playing"),
        ("09-switches", "corridor", own("press_switch", "count_down"), "right", "won"),
        ("10-machines", "tower", {"carry": "leave_alone"}, None, "lost"),
        ("10-machines", "tower", own("carry"), None, "playing"),
        ("10-machines", "tower", own("carry"), "right", "won"),
        ("10-machines", "runway", {}, "right", "won"),
        ("11-zones", "chimney", {"average_direction": "average_angles"}, "up", "lost"),
        ("11-zones", "chimney", own("average_direction"), "up", "won"),
    ],
)
def test_holding_one_key_ends_as_the_lesson_says(name, level, stages, key, status):
    player = SlowPlayer(name, level, stages)
    player.hold(key)
    assert player.state.status == status


@pytest.mark.parametrize("seed", range(3))
def test_the_vault_is_won_at_par_by_the_route_that_the_lesson_gives(seed):
    stages = own("quarter_turn", "count_down", "press_switch")
    player = SlowPlayer("09-switches", "vault", stages, seed)
    player.hold("right", lambda state: state.player.position.x > 17.5)
    player.hold(None, lambda state: state.down.y < 0 and state.grounded)
    player.hold("right", lambda state: state.down.x > 0)
    player.hold(None, seconds=0.5)
    player.hold("up", lambda state: state.down.y > 0)
    player.hold("left", lambda state: state.fuel == 3)
    player.hold(None, lambda state: state.down.y > 0 and state.grounded)
    player.hold("left")
    assert (player.state.status, player.state.moves) == ("won", player.game.level.par)


@pytest.mark.parametrize("degrees", [0, 25, 50])
def test_the_hop_between_the_twin_planets_needs_no_careful_aim(degrees):
    player = SlowPlayer("11-zones", "twins", own("towards", "average_direction"))
    first, second = (Vec(planet.x, planet.y) for planet in player.game.level.planets)
    player.state = player.game.start(position=first + Vec.from_angle(degrees) * 2.401)
    player.hold("jump", seconds=2)
    assert math.dist(player.state.player.position, second) == pytest.approx(2.4, abs=0.01)


@pytest.mark.parametrize("speed", [0, 5, 50, 500])
def test_lesson_twelves_own_test_tells_the_latch_from_the_bug(speed):
    names = from_lesson("12", "test_crossing", "latch", "forgetful")
    results = [names["test_crossing"](names[rule], speed) for rule in ("latch", "forgetful")]
    assert results == ["pass", "FAIL"]
