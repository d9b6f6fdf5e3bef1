"""Lessons 9, 11 and 12, played with real keys on the lessons' own levels and answers."""

from notebooks import read_notebook

from gravitykit.folders import course_folder

WATCH = """
import numpy as np

def bearing(planet):
    return (run.state.player.position - Vec(planet.x, planet.y)).angle()

def stands_on(planet):
    return run.state.grounded and planet.distance(*run.state.player.position) < 0.41

def laps(planet):
    x, y = run.trace.x - planet.x, run.trace.y - planet.y
    landed = np.argmax(np.hypot(x, y) < planet.radius + 0.41)
    return np.ptp(np.unwrap(np.arctan2(y, x)[landed:])) / (2 * np.pi)
"""


def cells_with(lesson, *texts):
    """The code of the lesson's cell that holds each text, with its game named `run`."""
    notebook = read_notebook(course_folder("lessons") / f"{lesson}.ipynb")
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    chosen = [next(source for source in code if text in source) for text in texts]
    return "\n".join(chosen).replace("display(play(", "display(run := play(")


def start(notebook, code):
    notebook.run(code)
    notebook.click_game()


def step(notebook, ticks):
    time = notebook.ask("run.state.time")
    for _ in range(ticks):
        notebook.page.keyboard.press("n")
    notebook.wait_until(f"run.state.time > {time} + {ticks - 0.5} / 60")


def creep(notebook, key, goal):
    """Hold a key and go on a few ticks at a time, so that a busy machine cannot miss the goal.

    Then stand still, because a running jump goes into orbit round the next planet.
    """
    notebook.page.keyboard.press("p")
    notebook.button("Play").wait_for()
    with notebook.holding(key):
        for _ in range(40):
            if notebook.ask(f"bool({goal})"):
                break
            step(notebook, 6)
        else:
            raise AssertionError(f"Never reached {goal}")
    step(notebook, 20)


def jump_to(notebook, planet):
    with notebook.holding("Space"):  # It ends the pause too.
        notebook.wait_until(f"stands_on({planet})")


def test_a_switch_puzzle_two_planets_and_a_flip_bar(open_notebook):
    notebook = open_notebook(WATCH)

    start(notebook, cells_with("09-switches", "import", "def quarter_turn", "wheel ="))
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.status == 'won'")
    assert notebook.ask("run.state.moves, run.state.fuel") == (3, 3)

    start(notebook, cells_with("11-zones", "def average_direction", "def towards", "twins ="))
    first, second = "twins.planets[0]", "twins.planets[1]"
    creep(notebook, "ArrowRight", "run.state.player.position.x > 7.5")
    jump_to(notebook, first)
    with notebook.holding("ArrowLeft"):
        notebook.wait_until(f"laps({first}) > 1")
    assert notebook.ask(f"stands_on({first}), run.state.fuel") == (True, 4)
    sideways = notebook.ask("abs(run.state.down.x) > 0.7")
    creep(notebook, "ArrowUp" if sideways else "ArrowLeft", f"15 < bearing({first}) < 35")
    jump_to(notebook, second)

    island = cells_with("12-flip-assists", "ISLAND =", "BAR =", "def latch", "play(island.using")
    start(notebook, island)
    with notebook.holding("ArrowRight"):
        notebook.wait_until("run.state.fuel == 1")
    assert notebook.ask("run.state.down.y, run.state.player.position.y < 6") == (1, True)
    with notebook.holding("ArrowLeft"):
        notebook.wait_until("run.state.status == 'won'")
    assert notebook.ask("run.state.down.y") == -1
