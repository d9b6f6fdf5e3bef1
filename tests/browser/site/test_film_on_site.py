"""`track` on the site, where the film and the marks both stay in the browser."""

import pytest
from films import SAMPLE_SHOTS, G
from playwright.sync_api import expect

from browser.tracking import Tracking


def test_a_student_marks_the_sample_afresh_and_races_it(visitor):
    shot, notebook = SAMPLE_SHOTS["sample-drop.mp4"], visitor.open("00-start-here.ipynb")
    notebook.wait_for_kernel()
    notebook.start('from gravitykit import track\ntracker = track("sample-drop.mp4")\ntracker')
    tracking = Tracking(notebook.page, shot.size)
    expect(tracking.part(".note")).to_contain_text("came with the sample")
    tracking.press("Start again")
    tracking.mark_length(shot.stick, "1")
    tracking.click(shot.truth(0))
    expect(tracking.status).to_contain_text("to the last frame")
    expect(tracking.part(".result")).to_contain_text("g = 9.")
    gravity = notebook.ask("float(tracker.motion.one_fall().fit().gravity)")
    assert gravity == pytest.approx(G, rel=0.01)
    notebook.wait_until(
        lambda: visitor.stored(notebook.page, "sample-drop-marks.csv").count("tracker") == 46
    )

    notebook.start("tracker.ghost(restitution=0.75)", cell=1)
    expect(Tracking(notebook.page, shot.size, 1).part(".clock")).to_contain_text("Frame 46 of 46")
