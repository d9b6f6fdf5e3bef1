"""Replays and a loop's instruments in real Jupyter."""

import base64
from io import BytesIO

from PIL import Image

from browser.harness import expect, serious_faults

PATIENT = """
from gravitykit import loop
from gravitykit.view.live import right_physics, runner
runner.SILENCE = 60
"""
SLIDE = """
def step(state, controls, dt):
    x, ticks = state
    return min(x + {} * controls.right, {}), ticks + 1
def draw(canvas, state):
    canvas.fill_rect(state[0], 100, 20)
other = loop((0, 0), step, draw)
run = loop((0, 0), step, draw)
display(run, other)
"""


def grey_at(notebook, x, y):
    file = base64.b64decode(notebook.picture().partition(",")[2])
    return Image.open(BytesIO(file)).convert("L").getpixel((x, y))


def edit_and_replay(notebook):
    """A black square stops at x = 100, and after the edit at 300. The site's test does this too."""
    notebook.run(SLIDE.format(10, 100))
    notebook.click_game()
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state[0] == 100")
    notebook.page.keyboard.press("p")
    notebook.run(SLIDE.format(30, 300))
    notebook.wait_until("run._runner.seen and other._runner.seen")
    expect(notebook.page.locator(".gravitykit-fresh")).to_have_count(1)  # not the other game's
    notebook.button("Replay").focus()
    notebook.page.keyboard.press("Enter")
    expect(notebook.page.locator(".gravitykit-replay").first).to_contain_text("look different")
    assert notebook.ask("run.state[0]") == 300
    # Each is laid over the white of the other's picture, at 35 parts in 100.
    notebook.wait_until(lambda: abs(grey_at(notebook, 310, 103) - 0.35 * 255) < 3)
    assert abs(grey_at(notebook, 110, 103) - 0.65 * 255) < 3
    expect(notebook.page.locator(".gravitykit-legend").first).to_contain_text("next second")

    notebook.button("State and rewind").first.click()
    notebook.page.get_by_role("slider", name="Rewind").press("Home")
    notebook.wait_until("run.state == (0, 0)")
    notebook.button("Step").first.click()
    expect(notebook.page.get_by_role("row", name="● ticks 1 0")).to_be_visible()
    notebook.page.get_by_role("slider", name="Rewind").press("ArrowLeft")
    notebook.wait_until("run.state == (0, 0)")


def test_an_edited_loop_replays_the_keys_of_its_own_place_beside_a_ghost(open_notebook):
    notebook = open_notebook("", PATIENT)
    edit_and_replay(notebook)
    assert serious_faults(notebook.page, ".gravitykit-player") == []
