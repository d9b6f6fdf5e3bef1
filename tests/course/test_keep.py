"""keep and mine, used from a notebook's cells as a student uses them."""

import subprocess
import sys
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from gravitykit import Chase, Game, Level, Maze, StageError, Vec, keep, mine
from gravitykit.course.class_file import shipped_course
from gravitykit.course.keeping.engine_file import KeepError
from gravitykit.course.keeping.parts import STAGES

FILE = Path("my_engine.py")
MOVE = """
HALF = 1 / 2  # of a rectangle
def triangle(width, height):
    return HALF * width * height
def move(position, velocity, acceleration, dt):
    # the area under the line
    return position + velocity * dt + triangle(dt, acceleration * dt), velocity + acceleration * dt
"""
BOUNCE = "def bounce(speed, restitution):\n    return speed * restitution\n"
WALLS = "def wall_shape(up, right, down, left):\n    return up + 2 * right + 4 * down + 8 * left\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it


def notebook(*cells):
    """Run cells in a fresh Python. Return the value of the last."""
    shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
    for cell in ("from gravitykit import Vec, keep, mine", *cells):
        result = shell.run_cell(cell, store_history=True)
        result.raise_error()
    return result.result


def test_a_function_is_written_with_what_it_uses_and_nothing_else():
    jump = "def jump_speed(gravity, height):\n    return math.sqrt(2 * gravity * height)"
    assert notebook(
        "import math, random\nunused = 3", MOVE, jump, "keep(move) and keep(jump_speed)"
    )
    assert FILE.read_text().split('"""\n')[1] == (
        "\nimport math\n\n\nHALF = 1 / 2  # of a rectangle\n\n\n"
        "def triangle(width, height):\n    return HALF * width * height\n\n\n"
        f"{MOVE[MOVE.index('def move') :]}\n\n{jump}\n"
    )
    assert list(mine()) == ["move", "jump_speed"]
    code = "import my_engine; print(my_engine.move(0, 0, 10, 2))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "(20.0, 20)\n"


@pytest.mark.parametrize("body", ["return speed", "raise NotImplementedError('Exercise 1 first')"])
def test_a_wrong_or_unwritten_function_is_not_kept(body):
    assert not notebook(f"def bounce(speed, restitution):\n    {body}", "keep(bounce)")
    assert not FILE.exists()


def test_keeping_again_replaces_that_function_alone():
    notebook(BOUNCE, MOVE, "keep(bounce), keep(move)")
    edited = FILE.read_text().replace("def bounce", "# Zoë's best\ndef bounce") + "\nMINE=[1,  2]\n"
    FILE.write_text(edited, "utf-8")
    again = BOUNCE.replace("speed * restitution", "restitution * speed")
    assert "my_engine_earlier.txt" in notebook(again, "keep(bounce)").hint
    assert FILE.read_text("utf-8") == edited.replace(BOUNCE, again)
    assert BOUNCE in Path("my_engine_earlier.txt").read_text()


def test_running_a_lesson_again_keeps_comments_added_inside_its_function():
    notebook(BOUNCE, "keep(bounce)")
    FILE.write_text(edited := FILE.read_text().replace("* restitution", "* restitution  # e"))
    notebook(BOUNCE, "keep(bounce)")
    assert FILE.read_text() == edited


def test_two_lessons_may_use_one_name_for_different_things():
    second = "HALF = 2\ndef triangle(x): return x * HALF / 2\n" + BOUNCE.replace(
        "return speed", "return triangle(speed)"
    )
    notebook(MOVE, "keep(move)")
    notebook(second, "keep(bounce)")
    text = FILE.read_text()
    notebook(second, "keep(bounce)")
    notebook(MOVE, "keep(move)")
    assert FILE.read_text() == text
    assert mine("move")(0, 0, 10, 2) == (20, 20) and mine("bounce")(4, 0.5) == 2


FIRST = "k = 1\nmax = 7\ndef one(): return k\ndef first(): return one() + min(max, 0)"


@pytest.mark.parametrize(
    "second",
    [
        "def f(): return sorted([1, 3, k], key=lambda k: -k)",
        "def f(): return [k for k in range(k)], k",
        "def f(k_2=5): return k + k_2",
        "def f():\n    def inner(k=k): return k\n    return inner(), dict(k=k)",
        "def f(): return f'é{k:>{k}}'",
        "def one(): return k\ndef f(): return one()",
        "min = 3\ndef f(): return min",
        "a = b = []\ndef f():\n    a.append(k)\n    return b.pop()",
        "import numpy\nk = numpy.array([200], 'uint8')\ndef f(): return int((k + k)[0])",
        "from operator import neg as move\ndef f(): return move(k)",
        "def f():\n    return '''a\n  \nb'''",
    ],
)
def test_a_kept_function_gives_what_it_gave_in_its_notebook(second):
    notebook(FIRST, MOVE, "keep(first), keep(move)")
    expected = notebook("k = 2", second, "keep(f)", "f()")
    assert mine("f")() == expected and mine("first")() == 1


def test_helpers_that_call_each_other_are_renamed_together():
    pair = "def even(n): return odd(n - 1) if n else k\ndef odd(n): return even(n - 1)\n"
    notebook("k = 1", pair + "def f(): return odd(3)", "keep(f)")
    notebook("k = 2", pair + "def g(): return even(2)", "keep(g)")
    assert (mine("f")(), mine("g")()) == (1, 2)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("def f(): return f'{k=}'", "Give k another name"),
        ("def f(): return k + eval('k')", "f uses eval"),
        ("def f(): return eval('k')", "f uses eval"),
        ("def g(): return globals()['k']\ndef f(): return g()", "g uses globals"),
        ("def f():\n    global k\n    k = 3", "Give k another name"),
        ("k = 1\ndef f():\n    global k\n    k += 1", "Give k another name"),
        ("def one(): return 2\ndef f(): return one.__name__", "Give one another name"),
        ("def f(): return max(1, 2)", "Give the one in my_engine.py another name"),
        ("def f(n=k): return n\nk = 3", "has changed since"),
        ("class A:\n    n = 1\nA.n = 2\ndef f(): return A.n", "has changed since"),
        ("def min(): ...\nf = min", "Give min another"),
    ],
)
def test_what_could_change_a_function_is_left_to_the_student(second, message):
    notebook(FIRST, "keep(first)")
    FILE.write_text(before := FILE.read_text() + "max = 7\n")
    with pytest.raises(KeepError, match=message):
        notebook("k = 2", second, "keep(f)")
    assert FILE.read_text() == before


def test_one_name_with_two_meanings_in_one_function_is_refused():
    make = "def make(k):\n    def two(): return k\n    return two\ntwo = make(5)"
    with pytest.raises(KeepError, match="the name k for two different things"):
        notebook("k = 2", make, "def f(): return k + two()", "keep(f)")


@pytest.mark.parametrize(
    ("old", "new"),
    [("velocity * dt +", "dt * velocity +"), ("1 / 2", "0.5"), ("* height", "*height*1")],
)
@pytest.mark.parametrize("is_shared", [False, True])
def test_an_edit_in_the_file_stays_until_the_student_says_so(old, new, is_shared):
    notebook(MOVE, "keep(move)", "def area(): return triangle(1, 2)\nkeep(area)" * is_shared)
    FILE.write_text(edited := FILE.read_text().replace(old, new))
    verdict = notebook(MOVE, "keep(move)")
    assert verdict and "replace=True" in verdict.hint and FILE.read_text() == edited
    assert "Kept in" in notebook(MOVE, "keep(move, replace=True)").hint
    assert new in FILE.read_text() + Path("my_engine_earlier.txt").read_text()
    assert "Kept in" in notebook(MOVE.replace("# the area", "# area"), "keep(move)").hint


@pytest.mark.parametrize("ending", ["  # done", "\n    # done", "\n\n    # done\n    # at last"])
def test_a_comment_at_the_end_of_a_function_is_not_taken_for_an_edit(ending):
    notebook(f"def f():\n    return 1{ending}", "keep(f)")
    notebook("def f():\n    return 2", "keep(f)")
    assert mine("f")() == 2


def test_a_file_is_never_made_too_big_to_read():
    FILE.write_text(text := "# " + "x" * 499_990 + "\n")
    with pytest.raises(KeepError, match="past its limit"):
        notebook(BOUNCE, "keep(bounce)")
    assert FILE.read_text() == text and mine() == {}


def test_an_import_that_two_functions_need_is_written_once():
    bounce = BOUNCE.replace("return ", "return math.cos(0) * ")
    notebook("import math", bounce, "def tau(): return math.tau", "keep(bounce), keep(tau)")
    assert FILE.read_text().count("import") == 1


def test_a_helper_that_nothing_else_uses_is_updated_in_place():
    notebook(MOVE, "keep(move)")
    notebook(MOVE.replace("1 / 2", "0.5"), "keep(move)")
    assert "HALF = 0.5" in FILE.read_text() and "HALF_2" not in FILE.read_text()


@pytest.mark.parametrize(
    ("before", "one"),
    [
        ("k = 5\nk = k / 5", "k"),
        ("k = [0]\nk.append(1)", "k[1]"),
        ("import numpy as np\nk = np.array([1.0, 2.0])", "float(k[0])"),
        ("import numpy as np\nk = np.sqrt(1)", "k"),
        ("from math import sqrt as root, pi", "root(pi / pi)"),
        ("from random import uniform", "uniform(1, 1)"),
        ("import os.path", "len(os.path.basename('a/b'))"),
        ("UP = Vec(0, 1)\nk = {'up': UP, 'far': float('inf')}", "k['up'].length()"),
        ("one = lambda: 1", "one()"),
        ("def first(): return 1\none = first", "one()"),
        (
            "from functools import cache\n@cache\ndef one(n): return one(n - 1) if n else 1",
            "one(2)",
        ),
        ("k = 1\ndef one(n=k): return n", "one()"),
        ("from dataclasses import dataclass\n@dataclass\nclass A:\n    n: int = 1", "A().n"),
        ("a, k = 0, 1", "sum(k for _ in 'é')"),
        ("move = 1", "move"),
        ("def limit_fall(a, b): return 1", "limit_fall(0, 0)"),
    ],
)
def test_whatever_a_function_uses_goes_with_it(before, one):
    assert notebook(before, BOUNCE.replace("return", f"return {one} *"), "keep(bounce)")
    assert mine()["bounce"](4, 0.5) == 2
    assert list(mine()) == ["bounce"]


def test_what_cannot_be_written_is_named_and_nothing_is_kept():
    with pytest.raises(KeepError, match="uses dice, which is a Random"):
        uses = BOUNCE.replace("return", "return dice.uniform(1, 1) *")
        notebook("import random\ndice = random.Random()", uses, "keep(bounce)")
    with pytest.raises(KeepError, match="bounce uses globals"):
        notebook("k = 1", BOUNCE.replace("return", "return globals()['k'] *"), "keep(bounce)")
    assert not FILE.exists()


def test_a_function_that_opens_a_file_is_kept():
    Path("best.txt").write_text("12")
    notebook("def best():\n    with open('best.txt') as file: return file.read()", "keep(best)")
    assert mine("best")() == "12"


def test_that_an_edit_stays_is_said_wherever_keep_is_in_its_cell(capsys):
    notebook("def f(): return 1", "keep(f)")
    FILE.write_text(FILE.read_text().replace("return 1", "return 2"))
    notebook("def f(): return 3", "keep(f)\nanother_line = 1")
    assert "f is not kept: my_engine.py has another version" in capsys.readouterr().out


def test_a_borrowed_stage_gives_way_to_the_students_own():
    fall = "def fall(seconds):\n    return move(0, 0, -10, seconds)[0]"
    assert "no check" in notebook("move = mine('move')", fall, "keep(fall)")
    assert mine() == {} and mine("fall")(2) == -20
    notebook(MOVE, "keep(move)")
    notebook("from gravitykit import move", fall, "keep(fall)")
    shifts = "import math\ndef tau(): return math.tau\nkeep(tau)"
    notebook("move = mine('move')", shifts, fall, "keep(fall)")
    assert "import move" not in FILE.read_text() and FILE.read_text().count("def move") == 1
    FILE.write_text(FILE.read_text().replace("1 / 2", "1"))
    assert mine("fall")(2) == -40


@pytest.mark.slow
def test_a_function_may_be_kept_under_a_stages_name():
    brain = "def my_brain(maze, ghost, player, dice):\n    return maze.find('E')[0]"
    brain += " if dice.random() < 0.5 else player.cell"
    notebook(BOUNCE.replace("bounce", "hop"), "keep(hop, 'bounce')")
    notebook(brain, "keep(my_brain, stage='wanderer'), keep(my_brain, stage='lazy')")
    assert [f.__name__ for f in mine().values()] == ["hop", "my_brain", "my_brain"]
    notebook(brain.replace("0.5", "0.4"), "keep(my_brain, stage='wanderer')")
    assert "0.4" in FILE.read_text() and "0.5" not in FILE.read_text()


def test_a_script_can_keep_too():
    scale = 1

    def bounce(speed, restitution):
        return Vec(speed, 0).x * restitution * scale

    assert keep(bounce)
    assert mine("bounce")(4, 0.5) == 2


def test_each_game_runs_on_its_own_kept_stages_and_on_edits_to_them():
    notebook(MOVE, WALLS, "keep(move), keep(wall_shape)")
    FILE.write_text(FILE.read_text().replace("    # the area", "    acceleration *= 0  #"))
    game = Game(Level.parse("P\n.\n.\n#")).using(**mine())
    assert game.step(game.start(), dt=0.2).player.position == game.start().player.position
    assert Chase(Maze.parse("P1E")).using(**mine()).stages.wall_shape.__module__ == "my_engine"
    with pytest.raises(StageError, match="no stage called"):
        game.using(wall_shape=lambda *sides: 0)


def test_a_student_is_told_of_the_lessons_that_they_missed(capsys):
    assert mine() == {} and "library" in capsys.readouterr().out
    notebook(MOVE, "keep(move)")
    capsys.readouterr()
    mine()
    assert capsys.readouterr().out == ""
    notebook(BOUNCE, "keep(bounce)")
    capsys.readouterr()
    mine()
    assert capsys.readouterr().out.endswith("not kept: limit_fall (lesson 3).\n")
    assert mine("limit_fall")(30, 20) == 20 and "lesson 3" in capsys.readouterr().out
    assert set(STAGES) <= {name for each in shipped_course().lessons for name in each.keeps}


def test_missing_the_very_last_lesson_is_noticed_too(capsys, monkeypatch):
    notebook(MOVE, "keep(move)")
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/ada/05-measure-it.ipynb")
    mine()
    assert capsys.readouterr().out.endswith(": limit_fall (lesson 3), bounce (lesson 4).\n")


@pytest.mark.parametrize("line", ["def oops(:", "print(nothing)", "return 3", "  indented = 1"])
def test_a_broken_file_is_named_with_its_line_and_left_alone(line):
    FILE.write_text(text := f"# mine\nx = 1\n{line}\n")
    with pytest.raises(KeepError, match="my_engine.py, line 3"):
        mine()
    with pytest.raises(KeepError, match="my_engine.py, line 3"):
        notebook(BOUNCE, "keep(bounce)")
    assert FILE.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_another_editor_is_read(encoding):
    FILE.write_text("# Zoë's\n" + BOUNCE.rstrip(), encoding, newline="\r\n")
    notebook(MOVE, "keep(move)")
    assert set(mine()) == {"move", "bounce"} and "# Zoë's" in FILE.read_text("utf-8")


def test_nothing_is_loaded_unless_a_cell_asks():
    FILE.write_text("open('loaded', 'w')")
    code = "from gravitykit import Game, Level, keep, mine; Game(Level.parse('P')).start()"
    subprocess.run([sys.executable, "-c", code], check=True)
    assert not Path("loaded").exists()


@pytest.mark.slow
def test_two_notebooks_at_once_lose_nothing():
    names = {who: [f"{who}{n}" for n in range(15)] for who in "ab"}
    for who, functions in names.items():
        lines = [f"def {name}():\n    return {name!r}\nkeep({name})\n" for name in functions]
        start = "from gravitykit import keep\nprint(flush=True)\ninput()\n"
        Path(f"{who}.py").write_text(start + "".join(lines))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with (
        subprocess.Popen([sys.executable, "a.py"], **pipes) as a,
        subprocess.Popen([sys.executable, "b.py"], **pipes) as b,
    ):
        assert a.stdout.readline() and b.stdout.readline()
        for each in (a, b):
            each.stdin.write(b"\n")
    assert all(mine(name)() == name for name in names["a"] + names["b"])
