"""`track` in JupyterLab, as a student uses it."""

import math

import pytest
from films import SAMPLE_SHOTS, G
from PIL import Image
from playwright.sync_api import expect

from browser.harness import PANEL, serious_faults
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
    small = tracking.picture.bounding_box()["height"]
    tracking.press("Full screen")
    page.wait_for_function("document.fullscreenElement")
    assert tracking.picture.bounding_box()["height"] > 1.5 * small
    tracking.mark_length(SHOT.stick, "1")
    tracking.press("Full screen")
    page.wait_for_function("!document.fullscreenElement")
    tracking.click(SHOT.truth(0))
    expect(tracking.status).to_contain_text("to the last frame")
    expect(tracking.part(".result")).to_contain_text("g = 9.")
    gravity = notebook.ask("float(tracker.motion.one_fall().fit().gravity)")
    assert gravity == pytest.approx(G, rel=0.01)
    assert not serious_faults(page, ".gravitykit-film")
    assert not list(server.folder.glob("*.mp4"))

    # The keys move the last mark, wherever the mouse rests, and Undo puts it back.
    last = "tracker._saved().ball[-1][2:]"
    x, y, _ = notebook.ask(last)
    tracking.picture.hover()
    tracking.picture.focus()
    for key, frame in ((",", 45), (".", 46)):
        page.keyboard.press(key)
        expect(tracking.part(".clock")).to_contain_text(f"Frame {frame} ")
    for key in ("Shift+ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    notebook.wait_until(f"{last}[2]")
    assert math.dist(notebook.ask(last)[:2], (x + 20, y - 1)) < 0.02
    page.keyboard.press("Control+z")
    notebook.wait_until(f"{last} == {(x, y, False)}")

    # While Python is busy, the g of the old length does not stand beside the new one.
    wait = "import os, time\nwhile not os.path.exists('ours.go'): time.sleep(0.05)"
    page.evaluate(
        f"(code) => void {PANEL}.sessionContext.session.kernel.requestExecute({{code}})", wait
    )
    tracking.part("[name=length]").fill("2")
    page.keyboard.press("Enter")
    assert "Waiting for Python" in tracking.part(".note").inner_text()
    assert not tracking.part(".result").inner_text()
    (server.folder / "ours.go").touch()
    expect(tracking.part(".result")).to_contain_text("g = 19.")
    tracking.press("Undo")
    expect(tracking.part(".result")).to_contain_text("g = 9.")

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


# A camera that sees a ball swinging from side to side.
CAMERA = """navigator.mediaDevices.getUserMedia = async () => {
    if (!window.isAllowed) throw new DOMException("", "NotAllowedError");
    const canvas = Object.assign(document.createElement("canvas"), {width: 320, height: 180});
    const pen = canvas.getContext("2d");
    window.drawn = 0;
    setInterval(() => {
        pen.fillStyle = "white";
        pen.fillRect(0, 0, 320, 180);
        pen.fillStyle = "red";
        pen.fillRect(150 + 100 * Math.sin(drawn++ / 20), 80, 20, 20);
    }, 40);
    return window.stream = canvas.captureStream();
}; null"""


def test_recording_and_marking_by_touch(notebook):
    page, tracking = notebook.page, Tracking(notebook.page, (320, 180))
    page.evaluate(CAMERA)
    notebook.run('from gravitykit import track\ntracker = track("recorded")\ntracker')
    expect(tracking.status).to_contain_text("Choose a film, or record one")
    tracking.press("Record")
    expect(tracking.status).to_contain_text("The camera is blocked")
    page.evaluate("isAllowed = true")
    tracking.press("Record")
    tracking.press("Start")
    page.wait_for_function(f"drawn > {page.evaluate('drawn') + 25}")
    tracking.press("Stop")
    expect(tracking.status).to_contain_text("Click one end")
    assert page.evaluate("stream.getTracks()[0].readyState") == "ended"
    expect(tracking.part("[data-do=keep]")).to_be_visible()

    for end in ((20, 150), (120, 150)):
        tracking.picture.tap(position=tracking.position(end))
    tracking.part("[name=length]").fill("0.5")
    page.keyboard.press("Enter")
    across = tracking.picture.evaluate(
        """(canvas) => {
            const row = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
            return row.data.findIndex((red, at) => at % 4 == 0 && red > row.data[at + 2] + 150) / 4;
        }"""
    )
    tracking.picture.tap(position=tracking.position((0, 90)) | {"x": across + 15})
    notebook.wait_until("tracker.marked")
    assert notebook.ask("len(tracker.motion.t)") > 3
    assert notebook.ask("float(tracker.motion.y.max())") < 0.01
    notebook.run("tracker.close()")
