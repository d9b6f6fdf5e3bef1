import asyncio
import math
import random
from collections import deque

import pytest

from gravitykit import loop
from gravitykit.view.live import runner
from gravitykit.view.live.clock import MOST_TICKS, SHORTEST_REST, Clock, Link
from gravitykit.view.live.hosts import without_widgets


def test_sixty_ticks_a_second_however_uneven_the_frames():
    chance, clock, now, ticks = random.Random(1), Clock(0), 0, 0
    while now < 100:
        now += chance.uniform(0.001, 0.06)
        ticks += clock.ticks_due(now)
    assert ticks == pytest.approx(60 * now, abs=1.2)


def test_a_long_stall_is_not_made_up_for():
    clock = Clock(0)
    assert clock.ticks_due(10) == MOST_TICKS
    assert clock.ticks_due(10 + 1 / 60) == 1


def test_ticks_that_are_put_back_are_not_lost():
    clock = Clock(0)
    assert clock.ticks_due(3 / 60) == 4
    clock.put_back(2)
    assert clock.ticks_due(4 / 60) == 3


def test_a_late_frame_still_rests():
    clock = Clock(0)
    clock.ticks_due(0)
    assert clock.rest(0.03) == SHORTEST_REST


def watch(delay, cost, link=None):
    """Model a browser `delay` s away and back, that takes `cost` s a picture, for a minute."""
    link, answers, busy_until, lags = link or Link(), deque(), 0, []
    for now in (tick / 60 for tick in range(3600)):
        while answers and answers[0][1] <= now:
            link.answered(*answers.popleft())
        busy_until = max(busy_until, now + delay / 2)
        if link.ping_due(now):
            answers.append((now, busy_until + delay / 2))
        if link.may_draw(now):
            busy_until += cost
            lags.append(busy_until - now)
    return len(lags) / 60, lags


@pytest.mark.parametrize("delay", [0, 0.1, 0.4])
def test_distance_alone_drops_no_picture(delay):
    assert watch(delay, cost=0.005)[0] == 60


def test_a_link_that_turns_slower_for_good_gets_all_its_pictures_again():
    link = Link()
    link.answered(-1, -0.999)
    watch(0.2, 0.005, link)
    assert link.share == 1


@pytest.mark.parametrize("delay", [0, 0.1])
@pytest.mark.parametrize("cost", [0.025, 0.05, 0.1])
def test_a_slow_browser_gets_about_what_it_can_draw_and_lag_does_not_pile_up(delay, cost):
    rate, lags = watch(delay, cost)
    assert 0.7 / cost < rate <= 1 / cost
    assert max(lags[len(lags) // 4 :]) < 0.4


def test_one_slow_answer_costs_no_pictures_but_a_second_does():
    link = Link()
    watch(0, 0.005, link)
    link.answered(100, 100.5)
    assert link.share == 1
    link.answered(101, 101.5)
    assert link.share < 1


@pytest.mark.parametrize("grain", [0.001, 0.015625])
@pytest.mark.parametrize("work", [0.002, 0.006])
def test_a_coarse_timer_still_gives_a_picture_for_every_tick(monkeypatch, grain, work):
    """On Windows a sleep ends only on a beat of the system's timer, which is 15.6 ms."""
    now, pictures = [0.0], []

    def step(ticks, controls, dt):
        now[0] += work
        return ticks + 1

    async def sleep(seconds):
        now[0] = math.ceil((now[0] + seconds) / grain) * grain
        game.receive({"type": "input", "focused": now[0] < 10, "held": []})
        game.link.unanswered.clear()

    async def play_for_ten_seconds():
        game.receive({"type": "hello", "ratio": 1, "reducedMotion": False})
        game.receive({"type": "input", "focused": True, "held": []})
        await game.task

    with without_widgets():
        game = loop(0, step, lambda canvas, ticks: canvas.fill_rect(ticks, 0, 1))
    game.send = lambda message, buffers: pictures.extend(message.get("pictures", ()))
    monkeypatch.setattr(runner, "perf_counter", lambda: now[0])
    monkeypatch.setattr(runner.asyncio, "sleep", sleep)
    asyncio.run(play_for_ten_seconds())
    assert game.state == pytest.approx(600, abs=2) and len(pictures) >= 590


def test_ticks_can_be_run_in_pairs_at_the_same_rate():
    clock, now, counts = Clock(0), 0, []
    while now < 10:
        counts.append(clock.ticks_due(now, at_least=2))
        now += clock.rest(now)
    assert set(counts) == {2} and sum(counts) == pytest.approx(600, abs=2)


def test_a_slow_browser_gets_two_ticks_a_message_and_a_hub_three(monkeypatch):
    link = Link()
    watch(0, 0.005, link)
    assert link.ticks_a_message == 1
    link.answered(100, 100.5)
    assert link.ticks_a_message == 2
    monkeypatch.setenv("JUPYTERHUB_USER", "made-up")
    assert Link().ticks_a_message == 3


def test_a_hub_pings_less_often_only_while_the_browser_keeps_up(monkeypatch):
    def pings(link, start):
        return sum(link.ping_due(start + tick / 64) for tick in range(640))

    assert pings(Link(), 0) == 40
    monkeypatch.setenv("JUPYTERHUB_USER", "made-up")
    link = Link()
    assert pings(link, 0) == 10
    link.answered(8, 8.01)
    link.answered(9, 9.5)
    assert pings(link, 10) == 40
