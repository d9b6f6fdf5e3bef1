"""In a notebook, the page is the game on screen, or `share` says why not."""

import json
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
from web.sharing.programs import played

from gravitykit.view.live.played import IN_NOTEBOOK
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.choosing import AS_RUN, SAME
from gravitykit.web.sharing.packing import pack
from gravitykit.web.sharing.reading import ShareError

pytestmark = pytest.mark.slow

START = """import random
from ipycanvas import Canvas, hold_canvas
from gravitykit import *
sprite = Canvas(width=8, height=8)
def draw(canvas, state):
    with hold_canvas():
        canvas.draw_image(sprite, 0, 0)"""
STEP = "def step(state, controls, dt):\n    return state + SPEED"
GAME = "game = loop(0, step, draw)"
SAVED = [START, "SPEED = 1", STEP, "loop(100, step, draw)", GAME]


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """Save some cells, run others, and pack the notebook."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)

    def kernel(saved, run):
        cells = [{"cell_type": "code", "source": cell} for cell in saved]
        Path("game.ipynb").write_text(json.dumps({"cells": cells}))
        for cell in [*run, "'share is running'"]:
            shell.run_cell(cell, store_history=True)
        return pack(Path("game.ipynb"), Pyodide(tmp_path.as_uri() + "/"))

    yield kernel
    IN_NOTEBOOK.clear()


@pytest.mark.parametrize(
    ("then", "after_two_steps", "notes"),
    [
        ([], 2, [SAME]),
        (["other = 3", "oops(", "1 / 0"], 2, [SAME]),
        (["loop(101, step, draw)", SAVED[3]], 2, [SAME]),  # an earlier game, tinkered with
        (["SPEED = 5", "SPEED = 1"], 2, [SAME]),
        (["SPEED = 5"], 10, [AS_RUN, SAME]),
        (["SPEED = oops", "SPEED = 5", GAME], 10, [AS_RUN, SAME]),
        ([STEP.replace("+", "-"), GAME], -2, [AS_RUN, SAME]),
        (["game = loop(7, step, draw)"], 9, [AS_RUN, SAME]),
    ],
)
def test_the_page_has_the_game_on_screen_whatever_is_saved(kernel, then, after_two_steps, notes):
    parcel = kernel(SAVED, SAVED + then)
    assert (played(parcel.code), parcel.notes) == (after_two_steps, notes)


def test_a_cell_that_was_run_twice_counts_twice(kernel):
    saved = [START, "SPEED = 1", "SPEED *= 3", STEP, GAME]
    assert played(kernel(saved, [*saved[:3], *saved[2:]]).code) == 18


@pytest.mark.parametrize("later", ["open('best.txt', 'w')", "exit()", "quit()"])
def test_what_a_notebook_has_in_place_of_a_built_in_makes_no_other_game(kernel, later):
    step = f"def step(state, controls, dt):\n    return {later} if controls.jump else state + 1"
    saved = [START, step, GAME]
    assert kernel(saved, saved).notes == [SAME]


def test_a_game_that_has_been_played_is_still_the_same_game(kernel):
    step = "def step(state, controls, dt):\n    global score\n    score += 1\n    return score"
    saved = [START, "score = 0", step, GAME]
    kernel(saved, saved)
    sys.modules["__main__"].game._runner.advance(3)
    parcel = kernel([*saved, "'share is running'"], [])
    assert (played(parcel.code), parcel.notes) == (2, [SAME])


def test_a_platformer_that_has_been_solved_and_drawn_is_still_the_same_game(kernel):
    saved = [
        START,
        "game = Game(Level.load('stepping-stones')).using(rule=lambda state, keys, game: state)",
        "solve(game, budget=200, progress=False), play(game), play('first-frost')",
        "chase = Chase(Maze.load('first-frost'))\nchase.step(chase.start(), Controls(), 0.1)",
        "play([game, chase], title='Two', hud=lambda state: game.level.name + chase.maze.name)",
    ]
    assert kernel(saved, saved).notes == [SAME]


def test_a_game_that_depends_on_the_solver_has_it_in_the_page(kernel):
    saved = [START, "SPEED = 1", "SPEED += solve('PE\\n##', progress=False).won", STEP, GAME]
    parcel = kernel(saved, saved)
    assert (played(parcel.code), parcel.notes) == (4, [SAME])


def test_luck_with_no_seed_is_named(kernel):
    saved = [START, "SPEED = random.random()", STEP, GAME]
    [note] = kernel(saved, saved).notes
    assert "left to chance" in note and "SPEED" in note


def test_a_game_that_the_cells_no_longer_give_is_refused(kernel):
    saved = [START, "from pathlib import Path\nSPEED = len(Path('a.txt').read_text())", STEP, GAME]
    Path("a.txt").write_text("one")
    kernel(saved, saved)
    Path("a.txt").write_text("three")
    with pytest.raises(ShareError, match="comes out differently: SPEED"):
        kernel(saved, [])


def test_an_earlier_game_is_never_sent_in_place_of_one_that_failed(kernel):
    saved = [*SAVED[:4], "loop(gone, step, draw)"]
    with pytest.raises(ShareError, match="gone"):
        kernel(saved, saved)


def test_another_notebooks_kernel_is_not_asked(kernel, monkeypatch):
    Path("other.ipynb").touch()
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/made-up/other.ipynb")
    parcel = kernel(SAVED, [*SAVED, "SPEED = 5"])
    assert (played(parcel.code), parcel.notes) == (2, [])
