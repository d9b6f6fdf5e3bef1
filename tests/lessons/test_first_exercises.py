"""Lessons 0 to 2: unusual right answers pass, and the levels do what the text says."""

import math

import pytest

from gravitykit import Controls, Game, Level, check


def buy_one_at_a_time(saved, dt):
    ticks = 0
    while saved >= dt:
        saved, ticks = saved - dt, ticks + 1
    return ticks, saved


def remove_from_a_copy(blocks):
    for block in list(blocks):
        if block[1] < -1:
            blocks.remove(block)
    return blocks


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("can_cross", lambda gap, speed, seconds: not gap > speed * seconds),
        ("pit", lambda gap: ("X" * gap).center(gap + 10, "#")),
        ("fall_time", lambda height, gravity: math.sqrt(2 * gravity * height) / gravity),
        ("to_pixels", lambda x, y: [x / 16 * 640, (9 - y) * 40]),
        ("spend_time", divmod),
        ("spend_time", buy_one_at_a_time),
        ("is_due", lambda tick, every: (tick / every).is_integer()),
        ("still_visible", remove_from_a_copy),
    ],
)
def test_an_unusual_right_answer_passes(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


def can_be_crossed(gap, gravity):
    """Run right, and try a full jump from each tick near the edge."""
    level = Level.parse(f"P{'.' * (gap + 5)}E\n#####{'X' * gap}##\n{'#' * (gap + 7)}")
    game = Game(level, gravity=gravity)
    running = game.start()
    while running.status == "playing":
        running = state = game.step(running, Controls(right=True))
        while state.status == "playing" and 4.5 < state.player.position.x < gap + 5:
            state = game.step(state, Controls(right=True, jump=True))
        if state.status != "lost" and state.player.position.x >= gap + 5:
            return True
    return False


@pytest.mark.parametrize(
    ("gravity", "crossed", "too_wide"), [(30, 6, 7), (24.8, 4, 8), (9.81, 8, 16), (3.4, 16, 19)]
)
def test_the_gaps_that_the_lessons_promise(gravity, crossed, too_wide):
    assert can_be_crossed(crossed, gravity)
    assert not can_be_crossed(too_wide, gravity)
