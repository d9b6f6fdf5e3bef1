"""Shared pages, opened as a friend would: from a file, on a phone, and inside another site."""

import runpy
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from gravitykit import Controls, share, solve
from gravitykit.game.state import TICK
from gravitykit.view.live.hosts import without_widgets
from gravitykit.view.live.playing import NEXT_LEVEL_SECONDS
from gravitykit.web.hosting import host

EXAMPLE = Path(__file__).parents[2] / "examples/moon_cat.py"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
STARTING = 240_000  # ms
STEP = """(game, ticks) => {
    for (let tick = 0; tick < ticks; tick++) for (const type of ["keydown", "keyup"])
        game.dispatchEvent(new KeyboardEvent(type, {key: "n", code: "KeyN", bubbles: true}));
}"""
COUNT_NOTES = """window.notes = 0;
window.OscillatorNode = class extends OscillatorNode { start() { window.notes++; super.start(); } };
"""
COLOUR = """(canvas) => {
    const copy = new OffscreenCanvas(8, 8).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(4, 4, 1, 1).data.join();
}"""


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


def keys_that_win_the_example():
    """The keys for each tick of all three levels, and the seconds of play that they add up to."""
    with without_widgets():
        games = runpy.run_path(str(EXAMPLE))["games"]
    ticks, seconds, memory = [], 0, {}
    for game in games:
        proof = solve(game.changed(memory={**game.memory, **memory}), progress=False)
        ticks += proof.controls
        seconds, memory, waited = seconds + proof.states[-1].time, proof.states[-1].memory, 0.0
        while waited <= NEXT_LEVEL_SECONDS and game is not games[-1]:
            ticks, waited = [*ticks, Controls()], waited + TICK
    return ticks, seconds


def test_the_example_is_won_by_touch_on_a_phone_with_no_network(browser, pyodide, tmp_path):
    ticks, seconds = keys_that_win_the_example()
    file = share(EXAMPLE, out=tmp_path / "moon cat.html", pyodide=pyodide)
    with opened(browser, file.as_uri(), offline=True, **PHONE) as page:
        wait_for_game(page)
        game, screen = page.locator(".gravitykit-game"), page.context.new_cdp_session(page)
        fingers = {}
        for number, name in enumerate(["left", "right", "jump", "action dash"]):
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
                screen.send(
                    "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points}
                )
            game.evaluate(STEP, len(list(held)))
            if points:
                screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        expect(page.locator("#best")).to_have_text(f"New best {seconds:.2f} s", timeout=STARTING)
        assert page.evaluate("notes") > 0
        page.reload(wait_until="commit")
        expect(page.locator("#best")).to_have_text(f"Best {seconds:.2f} s")


LOOP = """
from ipycanvas import Canvas
from ipywidgets import Image
from gravitykit import loop, mine

sprite = Canvas(width=8, height=8)
sprite.draw_image(Image.from_file("blue.png"), 0, 0)
move = mine("move")

def step(state, controls, dt):
    x = state["x"]
    if controls.left:
        return x / 0
    return {"x": move(x), "events": ["won"], "status": "won"} if controls.right else state

def draw(canvas, state):
    canvas.fill_style = "lime"
    canvas.fill_rect(0, 0, 640, 360)
    if state["x"] == "moved":
        canvas.draw_image(sprite, 0, 0, 64, 64)

loop({"x": 1}, step, draw)
"""


def test_a_loop_runs_on_my_engine_in_another_sites_sandboxed_frame(browser, pyodide_url, tmp_path):
    (tmp_path / "game.py").write_text(LOOP)
    (tmp_path / "my_engine.py").write_text("def move(x):\n    return 'moved'")
    Image.new("RGB", (8, 8), "blue").save(tmp_path / "blue.png")
    share(tmp_path / "game.py", pyodide=pyodide_url)
    frame = '<iframe sandbox="allow-scripts" src="game.html" width="800" height="560"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    with host(tmp_path) as address, opened(browser, address) as page:
        inside = page.frames[1]
        wait_for_game(inside)
        canvas = inside.locator(".gravitykit-picture canvas").first.element_handle()
        shows = f"([canvas, colour]) => ({COLOUR})(canvas) === colour"
        inside.wait_for_function(shows, arg=[canvas, "0,255,0,255"])
        inside.click(".gravitykit-picture")
        page.keyboard.down("ArrowRight")
        inside.wait_for_function(shows, arg=[canvas, "0,0,255,255"])
        expect(inside.locator("#best")).to_contain_text("New best")
        assert inside.evaluate("notes") == 1
        page.keyboard.down("ArrowLeft")
        expect(inside.locator(".gravitykit-console")).to_contain_text("return x / 0")


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_a_page_that_cannot_get_python_says_so(browser, pyodide_url, tmp_path, missing):
    file = share("first-steps", out=tmp_path, pyodide=pyodide_url)
    with browser.new_context() as context:
        context.route(f"**/{missing}", lambda route: route.abort())
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.locator("#status")).to_contain_text("check that you are online")
