"""Shared pages inside another site, and with no network. See also site/test_publishing.py."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.friend import opened, wait_for_game
from gravitykit import share
from gravitykit.web.hosting import host

COLOUR = """(canvas) => {
    const copy = new OffscreenCanvas(8, 8).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(4, 4, 1, 1).data.join();
}"""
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
