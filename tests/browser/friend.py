"""A friend who has been sent a shared page."""

from contextlib import contextmanager
from itertools import groupby

from gravitykit import Controls, solve
from gravitykit.game.state import TICK
from gravitykit.view.live.playing import NEXT_LEVEL_SECONDS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
STARTING = 240_000  # ms
STEP = """(game, ticks) => {
    for (let tick = 0; tick < ticks; tick++) for (const type of ["keydown", "keyup"])
        game.dispatchEvent(new KeyboardEvent(type, {key: "n", code: "KeyN", bubbles: true}));
}"""
COUNT_NOTES = """window.notes = 0;
window.OscillatorNode = class extends OscillatorNode { start() { window.notes++; super.start(); } };
"""


@contextmanager
def opened(browser, address, **options):
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.add_init_script(COUNT_NOTES)
        page.goto(address, timeout=STARTING)
        yield page


def wait_for_game(page):
    page.locator("#loading[hidden], #loading.stopped").wait_for(state="attached", timeout=STARTING)
    assert not page.locator("#loading").is_visible(), page.locator("#status").inner_text()


def keys_that_win(games):
    """The keys for each tick of all the levels, and the seconds of play that they add up to."""
    ticks, seconds, memory = [], 0, {}
    for game in games:
        proof = solve(game.changed(memory={**game.memory, **memory}), progress=False)
        ticks += proof.controls
        seconds, memory, waited = seconds + proof.states[-1].time, proof.states[-1].memory, 0.0
        while waited <= NEXT_LEVEL_SECONDS and game is not games[-1]:
            ticks, waited = [*ticks, Controls()], waited + TICK
    return ticks, seconds


def win_by_touch(page, ticks, buttons):
    """Play these keys, one for each tick, on the buttons of a phone's screen."""
    game, screen = page.locator(".gravitykit-game"), page.context.new_cdp_session(page)
    fingers = {}
    for number, name in enumerate(buttons):
        box = page.locator(f'[data-control="{name}"]').bounding_box()
        assert min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= 390
        fingers[name] = {"id": number, "x": box["x"] + 20, "y": box["y"] + box["height"] / 2}

    # The touches are real. The clock is stepped by hand, so that a busy machine cannot miss.
    game.evaluate(STEP, 1)
    page.locator("#levels").dispatch_event("change")
    for keys, held in groupby(ticks):
        names = [name for name in ("left", "right", "jump") if getattr(keys, name)]
        names += [f"action {name}" for name in keys.actions]
        points = [fingers[name] for name in names]
        if points:
            screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
        game.evaluate(STEP, len(list(held)))
        if points:
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
