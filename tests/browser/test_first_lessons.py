"""A student's first hour: a fresh, untrusted copy of the course in a real browser."""

import pytest
from playwright.sync_api import expect

from browser.harness import Notebook
from gravitykit.course.copies import copy_lessons

ROUGH = """def move(position, velocity, acceleration, dt):
    return position + velocity * dt, velocity + acceleration * dt"""
EXACT = """calls = []
def move(position, velocity, acceleration, dt):
    calls.append(position)
    later = velocity + acceleration * dt
    return position + (velocity + later) / 2 * dt, later"""


@pytest.fixture
def falling(browser, server):
    copy_lessons(server.folder)
    notebook = Notebook(browser, server.url("01-falling.ipynb"))
    yield notebook
    notebook.close()


def run_cell_with(notebook, text, source=None):
    """Run the one cell that holds `text`, and return it."""
    [index] = [n for n, cell in enumerate(notebook.sources()) if text in cell]
    notebook.run(source, cell=index)
    return notebook.page.locator(".jp-Cell.jp-mod-active")


def test_a_folded_cell_is_clicked_and_run_without_opening(falling):
    run_cell_with(falling, "import math")
    run_cell_with(falling, "def velocity_after")  # This brings the folded cell into view.
    folded = falling.page.locator(".jp-InputPlaceholder", has_text="Makes plot_speeds")
    folded.get_by_text("Makes plot_speeds").click()
    falling.page.keyboard.press("Shift+Enter")
    falling.wait_until("'plot_speeds' in globals()")
    expect(folded).to_be_visible()
    folded.locator("svg").click()
    expect(folded).to_have_count(0)


def test_a_student_writes_move_checks_it_and_plays_on_it(falling):
    run_cell_with(falling, "import math")
    run_cell_with(falling, "def move(")
    expect(run_cell_with(falling, "keep(move)")).to_contain_text("not written yet")
    expect(run_cell_with(falling, "Game(steps)")).to_contain_text("Exercise 2 comes first")

    run_cell_with(falling, "def move(", ROUGH)
    checked = run_cell_with(falling, "keep(move)")
    expect(checked).to_contain_text("keeps its starting velocity")
    expect(checked.locator("img")).to_have_count(2)  # the case that failed, and a whole throw

    run_cell_with(falling, "def move(", EXACT)
    expect(run_cell_with(falling, "keep(move)")).to_contain_text("move is right")

    run_cell_with(falling, "Game(steps)")
    falling.click_game()
    falling.ask("calls.clear()")
    with falling.holding("ArrowRight"):
        falling.wait_until("calls and calls[-1].x > 3")  # the level starts at x = 1.5 m
