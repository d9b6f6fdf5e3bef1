"""The site's kernel is not told which cell is running, and has a Python of its own."""

from browser.test_replay import PATIENT, edit_and_replay


def test_an_edited_loop_replays_on_the_site(visitor):
    notebook = visitor.open("01-falling.ipynb")
    notebook.wait_for_kernel()
    notebook.start(PATIENT)
    assert notebook.ask("right_physics.in_lesson()")
    edit_and_replay(notebook)
