"""What is left of a program still starts the same game, and holds nothing else."""

import textwrap

import pytest

import gravitykit
from gravitykit.folders import course_folder
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.packing import as_source, pack
from gravitykit.web.sharing.pruning import prune
from gravitykit.web.sharing.reading import ShareError, parse


def pruned(program):
    program = "from gravitykit import *\n" + textwrap.dedent(program)
    return as_source(prune(parse(program, "game.py"), "game.py"))


@pytest.fixture
def played(monkeypatch):
    """What the pruned program hands to `play`."""

    def played(program):
        given = []
        monkeypatch.setattr(gravitykit, "play", given.append)
        exec(pruned(program), {"__name__": "__main__"})
        [only] = given
        return only() if callable(only) else only

    return played


# Each of these plays [1, 2].
PROGRAMS = {
    "a method": "a = [1]\na.append(2)\nplay(a)",
    "an item": "a = [1, 0]\na[1] = 2\nplay(a)",
    "a deleted item": "a = [1, 2, 3]\ndel a[2]\nplay(a)",
    "+=": "a = [1]\na += [2]\nplay(a)",
    "a popped value": "a = [1, 2, 3]\nspare = a.pop()\nplay(a)",
    "another name for it": "a = [[1]]\nb = a[0]\nb.append(2)\nplay(a[0])",
    "a loop's variable": "a = [[1]]\nfor b in a:\n    b.append(2)\nplay(a[0])",
    "an argument": "def add(x):\n    x.append(2)\na = [1]\nadd(a)\nplay(a)",
    "a global": "a = []\ndef fill():\n    global a\n    a = [1, 2]\nfill()\nplay(a)",
    "a function's effect": "a = [1]\ndef f():\n    a.append(2)\n    return 0\nb = f()\nplay(a)",
    "an effect inside print": "a = [1, 2, 3]\nprint(a.pop())\nplay(a)",
    "a library's effect": "import bisect\na = [2]\nbisect.insort(a, 1)\nplay(a)",
    "an imported function": "from bisect import insort\na = [2]\ninsort(a, 1)\nplay(a)",
    "a decorator": "a = [1]\ndef d(f):\n    a.append(f())\n@d\ndef two():\n    return 2\nplay(a)",
    "a constant set later": "f = lambda: [1, B]\nB = 2\nplay(f)",
    "a constant set below the game": "play(lambda: [1, 2] or B)\nB = 2",
    "a comprehension's variable": "x = 2\na = [x for x in [1]]\nplay(a + [x])",
    "a condition": "a = [1, 2]\nif not a:\n    a = []\nplay(a)",
    "an earlier game": "play([0])\nfirst = play([3])\nplay([1, 2])",
    "a main function": "def main():\n    play([1, 2])\nif __name__ == '__main__':\n    main()",
    "another import": "import gravitykit as kit\nkit.play([1, 2])",
    "a star": "from math import *\nplay([1, floor(2.5)])",
    "a method of a class": """
        class Bag:
            def __init__(self):
                self.things = [1]
            def add(self, thing):
                self.things.append(thing)
                return self
        bag = Bag()
        same = bag.add(2)
        play(bag.things)
    """,
    "a helper that also checks": """
        a = [1]
        def add(x):
            a.append(x)
            if x < 0:
                solve(a)
        add(2)
        play(a)
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_all_that_makes_the_game_is_kept(played, name):
    assert played(PROGRAMS[name]) == [1, 2]


def test_a_seed_and_a_painted_picture_are_kept():
    code = pruned("""
        import random
        from PIL import Image, ImageDraw
        random.seed(4)
        picture = Image.new("RGB", (8, 8))
        pen = ImageDraw.Draw(picture)
        pen.point((1, 1))
        play([random.random(), picture])
    """)
    assert "random.seed(4)" in code and "pen.point((1, 1))" in code


def test_checks_graphs_experiments_and_earlier_games_are_left_out():
    code = pruned("""
        import matplotlib.pyplot as plt, math
        NAME = "Made-up Student"
        plt.style.use("ggplot")
        def answer(x):
            return x  # my secret
        check(answer)
        def graph(game):
            heights = []
            heights.append(game.start().player.position.y)
            plt.plot(heights)
        editor = edit("draft.toml")
        level = editor.level
        play(level)
        level = Level.load("first-steps")
        game = Game(level, gravity=math.pi)
        graph(game)
        figure, axes = plt.subplots()
        axes.plot([game.gravity])
        print(solve(game))
        assert solve(game)
        if ready(graph) or True:
            pass
        play(game)
        share("game.py")
    """)
    assert code.splitlines() == [
        "from gravitykit import Game",
        "from gravitykit import Level",
        "from gravitykit import play",
        "import math",
        "level = Level.load('first-steps')",
        "game = Game(level, gravity=math.pi)",
        "play(game)",
    ]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("game = Game('x')", "has no game in it"),
        ("def main():\n    play()", "has no game in it"),
        ("play(gone)", "uses gone, but nothing in game.py makes it"),
        ("play(lambda: SPEED)", "uses SPEED"),
        ("play(", "has a mistake"),
        ("return 1\nplay()", "has a mistake"),
    ],
)
def test_a_program_that_cannot_run_is_refused(program, message):
    with pytest.raises(ShareError, match=message):
        pruned(program)


@pytest.mark.parametrize("number", ["00", "02", "04", "07", "08", "11", "14"])
def test_a_lessons_last_game_runs_alone_and_needs_no_graph(number, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [lesson] = course_folder("lessons").glob(f"{number}-*.ipynb")
    nowhere = Pyodide(tmp_path.as_uri() + "/")
    code = pack(lesson, nowhere).code
    games = []
    for name in ("play", "loop"):
        monkeypatch.setattr(gravitykit, name, lambda *given, **options: games.append(given))
    exec(code, {"__name__": "__main__"})
    assert len(games) == 1
    assert "matplotlib" not in code and "check(" not in code
