"""What is left of a notebook still starts the same game, and holds nothing else."""

import random
from pathlib import Path

import pytest
from notebooks import lesson_path, prepare
from site_python import run_on_site
from web.sharing.programs import check_seeded_programs, packed, played

from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.packing import pack
from gravitykit.web.sharing.reading import ShareError

START = """from gravitykit import *
def show(make):
    loop(0, lambda *given: make(), lambda *given: None)"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def trimmed(*cells):
    return packed([START, *cells], Path.cwd())


# Each of these shows [1, 2].
PROGRAMS = {
    "a deleted item": "a = [1, 2, 3]\ndel a[2]\nshow(lambda: a)",
    "a loop's variable": "a = [[1]]\nfor b in a:\n    b.append(2)\nshow(lambda: a[0])",
    "an @": "a = [1]\ndef d(f):\n    a.append(f())\n@d\ndef two(): return 2\nshow(lambda: a)",
    "a constant set below the game": "B = 0\nshow(lambda: [1, B])\nB = 2",
    "a comprehension's variable": "x = 2\na = [x for x in [1]]\nshow(lambda: a + [x])",
    "a main": "def main():\n    show(lambda: [1, 2])\nif __name__ == '__main__':\n    main()",
    "a star": "from math import *\nshow(lambda: [1, floor(2.5)])",
    "a name made of text": "b2 = 2\nshow(lambda: [1, globals()['b' + '2']])",
    "one line": "a = [1]; b = 0; a += [2]\nif ready(show): show(lambda: a)",
    "a magic": "%matplotlib inline\n%time a = [1, 2]\nshow(lambda: a)",
    "a chance": "import random\na = [1, 2]\nif random.random() < 0: a = a * 2\nshow(lambda: a)",
    "a painted picture": """from PIL import Image, ImageDraw
picture = Image.new("L", (2, 1), 1)
pen = ImageDraw.Draw(picture)
print(pen.point((1, 0), 2))
show(lambda: list(picture.tobytes()))""",
    "a file that it writes": """open("b.txt", "w").write("2")
show(lambda: [1, int(open("b.txt").read())])""",
    "a hidden setting": """import decimal
print(setattr(decimal.getcontext(), "prec", 1))
b = int(decimal.Decimal("2.4") * 5) // 5
decimal.setcontext(decimal.Context())
show(lambda: [1, b])""",
}


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", PROGRAMS)
def test_all_that_makes_the_game_is_kept(name):
    assert played(trimmed(PROGRAMS[name]).code) == [1, 2]


def test_a_future_import_holds_for_the_cells_below_it():
    cells = "from __future__ import annotations", "def f() -> Later: return 1", "show(f)"
    assert trimmed(*cells).code.endswith("\n".join(cells) + "\n")


@pytest.mark.slow
def test_seeded_programs_with_side_effects_give_the_same_game(tmp_path):
    check_seeded_programs(range(40), tmp_path)


@pytest.mark.slow
def test_they_do_on_the_sites_python_too(tmp_path):
    code = """
from web.sharing.programs import check_seeded_programs
check_seeded_programs(range(40, 60), "/folder")
print("the same")
"""
    assert run_on_site(code, tmp_path, ["numpy", "pillow"]) == "the same\n"


@pytest.mark.slow
def test_checks_graphs_experiments_and_earlier_games_are_left_out():
    parcel = trimmed(
        "import matplotlib.pyplot as plt, math, ipywidgets\nplt.style.use('ggplot')",
        "def answer(x):\n    return x\ncheck(answer)\nask('top-of-the-jump')",
        "editor = edit('draft.toml')\nslider = ipywidgets.IntSlider()\nslider.observe(print)",
        "level = editor.level\nplay(level)",
        "level = Level.load('first-steps')  # my secret\ngame = Game(level, gravity=math.pi)",
        "figure, axes = plt.subplots()\naxes.plot([game.gravity])\nplt.show()",
        "first = play(game)\nprint(solve(game, budget=50))\n1 / 0",
        "play(game)\nshare('game.ipynb')",
    )
    assert parcel.code.splitlines() == [
        "from gravitykit import *",
        "import math",
        "level = Level.load('first-steps')",
        "game = Game(level, gravity=math.pi)",
        "play(game)",
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["game = 1"], "has no game in it"),
        (["def main():\n    play()"], "has no game in it"),
        (["play('first-steps')", "play(gone)"], "name 'gone' is not defined"),
        (["play('first-steps')", "1 / 0\nplay('crosswind')"], "cell 3 stops with an error"),
        (["a = [1]", "a.append(1 / 0)", "show(lambda: a)"], "cell 3 stops with an error"),
        (["show(lambda: SPEED)"], "name 'SPEED' is not defined"),
        (["play('first-steps')", "play("], "Code cell 3 of game.ipynb has a mistake"),
        (["play(edit().level)"], "Level.load"),
        (
            ["import ipywidgets\ns = ipywidgets.IntSlider()\nshow(lambda: s)"],
            "IntSlider works",
        ),
        (["show(input('Your name?').upper)"], "nowhere to type"),
    ],
)
def test_a_notebook_whose_last_game_cannot_run_is_refused(cells, message):
    with pytest.raises(ShareError, match=message):
        trimmed(*cells)


def test_trying_a_program_leaves_no_trace():
    Path("log.txt").write_text("one")
    Path("old.txt").write_text("old")
    luck = random.getstate()
    trimmed(
        "import os, random\nfrom pathlib import Path\nrandom.seed(1)\nos.remove('old.txt')",
        "os.mkdir('new')\nPath('new/a.txt').write_text('a')",
        "with open('log.txt', 'a') as log:\n    log.write('two')\nkeep(show)\nshow(int)",
    )
    texts = {path.name: path.read_text() for path in Path().iterdir() if path.suffix != ".ipynb"}
    assert texts == {"log.txt": "one", "old.txt": "old"} and random.getstate() == luck


@pytest.mark.slow
@pytest.mark.parametrize("number", ["02", "08", "14"])
def test_a_lessons_last_game_runs_alone_and_needs_no_graph(number, tmp_path):
    lesson = lesson_path(number)
    prepare(tmp_path, lesson)
    (tmp_path / lesson.name).write_bytes(lesson.read_bytes())
    parcel = pack(tmp_path / lesson.name, Pyodide(tmp_path.as_uri() + "/"))
    assert "matplotlib" not in parcel.code and "check(" not in parcel.code and not parcel.notes
