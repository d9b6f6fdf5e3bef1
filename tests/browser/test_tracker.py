"""`track` in JupyterLab, as a student uses it."""

import math

import pytest
from films import SAMPLE_SHOTS, G
from PIL import Image
from playwright.sync_api import expect

from browser.harness import serious_faults
from browser.tracking import Tracking
from gravitykit.view.film.source import SAMPLES

SHOT = SAMPLE_SHOTS["sample-drop.mp4"]


def test_from_a_chosen_film_to_g_and_a_ghost(open_notebook, server, tmp_path):
    notebook = open_notebook('from gravitykit import track\ntracker = track("ours")\ntracker', "")
    page, tracking = notebook.page, Tracking(notebook.page, SHOT.size)
    (tmp_path / "notes.mp4").write_text("Not a film at all.")
    tracking.choose(tmp_path / "notes.mp4")
    expect(tracking.status).to_contain_text("notes.mp4 did not open")
    tracking.choose(SAMPLES / "sample-drop.mp4")
    tracking.mark_length(SHOT.stick, "1")
    tracking.click(SHOT.truth(0))
    expect(tracking.status).to_contain_text("to the last frame")
    expect(tracking.part(".result")).to_contain_text("g = 9.")
    gravity = notebook.ask("float(tracker.motion.one_fall().fit().gravity)")
    assert gravity == pytest.approx(G, rel=0.01)
    assert not serious_faults(page, ".gravitykit-film")
    assert not list(server.folder.glob("*.mp4"))

    # The keys move the last mark, and Undo puts it back.
    last = "tracker._saved().ball[-1][2:]"
    x, y, _ = notebook.ask(last)
    page.mouse.move(0, 0)
    tracking.picture.focus()
    for key in (",", ".", "Shift+ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
        page.wait_for_timeout(300)
    notebook.wait_until(f"{last}[2]")
    assert math.dist(notebook.ask(last)[:2], (x + 20, y - 1)) < 0.02
    page.keyboard.press("Control+z")
    notebook.wait_until(f"{last} == {(x, y, False)}")

    with page.expect_download() as download:
        tracking.press("Strobe picture")
    strobe = Image.open(download.value.path()).convert("RGB")
    for frame in (12, 14, 16):  # the ball is orange there, beside its dot
        red, _, blue = strobe.getpixel((SHOT.truth(frame)[0] + 6, SHOT.truth(frame)[1]))
        assert red > blue + 100

    notebook.run(
        "def euler(p, v, a, dt): return p + v * dt, v + a * dt\ntracker.ghost(move=euler)", 1
    )
    ghost = Tracking(page, SHOT.size, 1)
    expect(ghost.status).to_contain_text("The blue ring")
    expect(ghost.part(".clock")).to_contain_text("Frame 21 of 46, 0.667 s")
    expect(ghost.part(".gap")).to_contain_text("mm below the ghost")

    # Another day: the marks are there without the film, and choosing it again keeps them.
    notebook.reload()
    notebook.restart_kernel()
    notebook.run(cell=0)
    expect(tracking.status).to_contain_text("Your marks are here")
    tracking.choose(SAMPLES / "sample-drop.mp4")
    expect(tracking.status).to_contain_text("If the ring is not on the ball")
    assert notebook.ask("float(tracker.motion.one_fall().fit().gravity)") == gravity
