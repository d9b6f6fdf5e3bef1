"""painter.js's pacer, on a made-up clock: which picture is up at each refresh of the screen."""

import pytest

from gravitykit.view.live import page

TICK = 1000 / 60  # ms
MODEL = """([source, arrivals, period]) => {
    let refreshes = [], timers = [], up = null, next = 0;
    const make = new Function("requestAnimationFrame", "setTimeout", source + "return Pacer;");
    const Pacer = make((call) => refreshes.push(call), (call) => timers.push(call));
    const pacer = new Pacer((picture) => (up = picture), () => {}), seen = [];
    for (let now = period; now < arrivals.at(-1) + period; now += period) {
        while (arrivals[next] < now) pacer.add(next++);
        refreshes.splice(0).forEach((call) => call(now));
        seen.push(up);
        timers.splice(0).forEach((call) => call());
    }
    return seen;
}"""


@pytest.fixture(scope="module")
def watch(browser):
    with browser.new_page() as tab:
        source = page.read("painter.js")
        yield lambda arrivals, period=TICK: tab.evaluate(MODEL, [source, arrivals, period])


def test_even_pictures_are_not_delayed(watch):
    assert watch([8 + n * TICK for n in range(50)]) == list(range(50))


@pytest.mark.parametrize("together", [2, 3])
def test_pictures_that_come_together_are_shown_in_turn(watch, together):
    arrivals = [8 + n // together * together * TICK for n in range(120)]
    assert watch(arrivals) == list(range(121 - together))


def test_a_fast_screen_shows_each_of_a_pair_for_as_long(watch):
    seen = watch([4 + n // 2 * 2 * TICK for n in range(100)], TICK / 2)
    assert seen[4:190] == [n // 2 for n in range(4, 190)]


def test_a_backlog_is_soon_dropped(watch):
    seen = watch([8 + max(n, 3) * TICK for n in range(100)])
    assert seen[-10:] == list(range(90, 100))


def test_a_slow_screen_stays_up_to_date(watch):
    seen = watch([8 + n * TICK for n in range(120)], 3 * TICK)
    assert all(3 * refresh - picture <= 0 for refresh, picture in enumerate(seen[4:-1], 4))
