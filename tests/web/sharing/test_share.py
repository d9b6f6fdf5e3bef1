"""What `share` packs, leaves out and refuses. tests/browser/test_shared_page.py plays the pages."""

import base64
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

import gravitykit
from gravitykit.cli import main
from gravitykit.web.python.pyodide import INTERPRETER, LOCK, OFFICIAL
from gravitykit.web.sharing.page import finished_game
from gravitykit.web.sharing.reading import ShareError
from gravitykit.web.sharing.unsaved import is_behind

MAP = "P.*.E\n#####\n"
IMPORT = "from gravitykit import *\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The student's folder, beside a made-up Pyodide that has one more package."""
    python = tmp_path / "pyodide"
    python.mkdir()
    modules = {"numpy": "numpy", "pillow": "PIL", "pyyaml": "yaml", "matplotlib": "matplotlib"}
    packages = {
        name: {"imports": [module], "depends": [], "file_name": f"{name}.whl"}
        for name, module in modules.items()
    }
    for name in [*INTERPRETER, *(f"{name}.whl" for name in modules)]:
        (python / name).write_text(name)
    (python / LOCK).write_text(json.dumps({"packages": packages}))
    (tmp_path / "mes leçons").mkdir()
    monkeypatch.chdir(tmp_path / "mes leçons")


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        if name.lower().endswith(".png") and not content:
            Image.new("RGB", (8, 8), "red").save(name, "PNG")
        else:
            Path(name).write_text(content, "utf-8")


def write_notebook(*cells, name="game.ipynb"):
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), name)


class Page:
    def __init__(self, text):
        self.soup = BeautifulSoup(text, "html.parser")
        self.data = json.loads(self.soup.find(id="data").string)
        with ZipFile(io.BytesIO(base64.b64decode(self.data["zip"]))) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.own = {name[5:] for name in self.files if name.startswith("game/")}
        self.everything = text.encode() + b"".join(self.files.values())


def shared(file="game.py"):
    return Page(gravitykit.share(file, pyodide="../pyodide").read_text("utf-8"))


def test_a_page_holds_the_game_and_nothing_personal(capsys):
    printed = new_code_cell("print(6 * 7)", outputs=[new_output("stream", text="SECRET output")])
    write_notebook(
        new_markdown_cell("# SECRET diary"),
        'NAME = "SECRET Student"',
        "%matplotlib inline\n!echo SECRET\n" + IMPORT,
        printed,
        "def answer():\n    return 'SECRET answer'\ncheck(answer)",
        f"%%time\nlevel = Level.parse({MAP!r})  # SECRET comment",
        "play(level, player='hero.png', hud=lambda state: 'By ' + NAME)",
        "share('game.ipynb')",
    )
    write({"hero.png": "", "other.png": "", "notes.txt": "SECRET", "my_engine.py": "a = 'SECRET'"})
    page = shared("game.ipynb")
    assert b"SECRET" not in page.everything
    assert page.own == {"hero.png"}
    assert not any("checks/" in name or ".ipynb" in name for name in page.files)
    said = capsys.readouterr().out
    assert "hero.png" in said and "NAME, which is blank" in said


def test_a_page_is_small_and_fetches_the_official_python():
    page = gravitykit.share("first steps")  # With only numpy and Pillow, nothing is looked up.
    assert page == Path("first-steps.html") and page.stat().st_size < 2_000_000
    assert Page(page.read_text("utf-8")).data["python"] == OFFICIAL
    assert Page(finished_game("pyodide/")).data["python"] == "pyodide/"


def test_a_folder_of_python_goes_into_the_page_with_only_the_packages_used():
    write({"game.py": IMPORT + "import yaml\nloop(yaml, print, print)"})
    assert set(shared().data["python"]) == {
        *INTERPRETER,
        LOCK,
        "numpy.whl",
        "pillow.whl",
        "pyyaml.whl",
    }


@pytest.mark.parametrize(
    ("code", "packed"),
    [
        ("play('Level 1')", {"level-1.toml", "art/door.png"}),
        ("play([f'level-{n}.toml' for n in (1, 2)])", {"level-1.toml", "level-2.toml"}),
        ("play(['level-%d.toml' % 2])", {"level-2.toml"}),
        ("play(player='art/door.png')", {"art/door.png"}),
        ("from pathlib import Path\nplay(player=Path('art') / 'door.png')", {"art/door.png"}),
        ("play([name + '.png' for name in ['cat']])", {"cat.png"}),
        ("from glob import glob\nplay(glob('*.png'), 'cat')", {"cat.png", "dog.png"}),
        ("import os\nplay(os.listdir('art'))", {"art/door.png", "art/key.png"}),
        ("import helper\nplay(helper.hero)", {"helper.py", "kit/more.py", "dog.png"}),
        ("play(stages=mine())", {"my_engine.py"}),
        ("from my_engine import move\nplay(move)", {"my_engine.py"}),
        ("play('first-steps', hud=lambda state: f'{state.time}.')", set()),
    ],
)
def test_the_files_that_a_game_names_are_packed(code, packed):
    write(dict.fromkeys(["cat.png", "dog.png", "art/door.png", "art/key.png"], ""))
    write(
        {
            "level-1.toml": f"map = '''\n{MAP}'''\n[tiles.Y]\nlike = '#'\nimage = 'art/door.png'",
            "level-2.toml": f"map = '''\n{MAP}'''",
            "level-old.toml": "",
            "helper.py": "from kit.more import hero",
            "kit/more.py": "hero = 'dog.png'",
            "my_engine.py": "def move(): ...",
            "game.py": IMPORT + code,
        }
    )
    own = shared().own
    assert own == packed or ("level-" in code and packed <= own and "level-old.toml" not in own)


def test_an_exercise_that_was_never_kept_is_borrowed_from_the_course():
    write({"game.py": IMPORT + "loop(0, mine('step'), print)"})
    assert "library/gravitykit/lessons/checks/own_platformer.py" in shared().files
    write({"my_engine.py": "def step(): ..."})
    assert "library/gravitykit/lessons/checks/own_platformer.py" not in shared().files


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("play(player='Cat.png')", "needs Cat.png.*Did you mean cat.png"),
        ("play(f'stage{1}.toml')", r"needs stage\*.toml"),
        ("play(player='../cat.png')", 'call it just "cat.png"'),
        (r"play(player=r'C:\Users\me\cat.png')", 'call it just "cat.png"'),
        ("play(player='https://example.invalid/cat.png')", 'call it just "cat.png"'),
        ("play(player='broken.png')", "broken.png is damaged"),
        ("import pygame\nplay(pygame)", "imports pygame"),
        ("import turtle\nplay(turtle)", "imports turtle"),
        ("import helper\nplay(helper)", "imports pygame"),
        ("import ipywidgets as w\nplay(w.IntSlider())", "ipywidgets.IntSlider, which works only"),
        ("play(edit().level)", "Level.load"),
        (
            "def f():\n    raise NotImplementedError('Exercise 2 comes first: write f.')\nplay(f)",
            "Exercise 2 comes first",
        ),
    ],
)
def test_what_cannot_be_packed_is_named_at_once(code, message):
    if "Cat.png" in code and sys.platform != "linux":
        pytest.skip("this disk ignores letter case, and the file is packed as it was typed")
    write({"cat.png": "", "broken.png": "text", "helper.py": "import pygame"})
    write({"game.py": IMPORT + code})
    with pytest.raises(ValueError, match=message):
        shared()
    assert not Path("game.html").exists()


def test_a_file_that_the_game_makes_itself_is_only_mentioned(capsys):
    write({"game.py": IMPORT + "play(lambda: open('best.txt', 'w').write('1'))"})
    assert shared().own == set()
    assert "best.txt is not here" in capsys.readouterr().out


def test_too_much_is_refused():
    write({"game.py": IMPORT + "play('a.csv', 'b.csv')", "a.csv": "1" * 11_000_000})
    write({"b.csv": "2" * 11_000_000})
    with pytest.raises(ShareError, match="limit of 20 MB"):
        shared()


def test_text_stays_text():
    name = "</title></script><img src=x> $data & <!--"
    write({"mine.toml": f"name = '{name}'\nmap = '''\n{MAP}'''"})
    page = shared("mine")
    assert page.soup.title.string == page.soup.h1.string == name
    assert page.soup.img is None and page.own == {"mine.toml"}


def test_the_best_time_belongs_to_one_version_of_a_game():
    identities = []
    for code in ("play('first-steps')", "play('first-steps')  # the same", "play('crosswind')"):
        write({"game.py": IMPORT + code})
        identities.append(shared().data["identity"])
    assert identities[0] == identities[1] != identities[2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gaem.py"], "Did you mean 'game.py'?"),
        (["half.ipynb"], "not a whole notebook"),
        (["cat.png"], "is not a notebook"),
        (["bad.txt"], "Row 1, column 2"),
        (["game.py", "--out", "index.html"], "share did not make it"),
        (["game.py", "--out", "nowhere/a.html"], "its folder does not exist"),
        (["game.py", "--pyodide", "."], "is not a Pyodide distribution"),
    ],
)
def test_the_command_says_what_is_wrong_in_one_line(words, message, capsys):
    write({"game.py": IMPORT + "play()", "half.ipynb": '{"cells": [', "cat.png": ""})
    write({"bad.txt": "P?E\n###", "index.html": "my own page"})
    assert main(["share", *words]) == 2
    assert message in capsys.readouterr().err
    assert Path("index.html").read_text() == "my own page"


def test_the_command_works_from_another_folder_and_again():
    write({"inner/game.py": IMPORT + "play(player='cat.png')", "inner/cat.png": ""})
    assert main(["share", "inner/game.py"]) == main(["share", "inner/game"]) == 0
    assert main(["share", "inner/game.py", "--out", "index"]) == 0
    assert Path("index.html").read_bytes() == Path("inner/game.html").read_bytes()


@pytest.mark.parametrize(
    ("run", "behind"),
    [
        (["speed = 1", "play(speed)"], False),
        (["speed = 1", "play(speed)", "speed = 2"], True),
        (["speed = 1", "play(speed, sound=True)"], True),
        (["speed = 2", "speed = 1", "play(speed)", "other = 3", "oops(", "share('game')"], False),
        (["speed = 2", "play(2)"], False),  # in another notebook
    ],
)
def test_unsaved_changes_to_the_game_are_noticed(run, behind):
    write_notebook("speed = 1", "play(speed)")
    assert is_behind(Path("game.ipynb"), "speed = 1\nplay(speed)", run) == behind


def test_the_packed_library_is_enough_to_run_a_game(tmp_path):
    write({"game.py": IMPORT + "play('sentry-moon', stages=mine())"})
    for name, content in shared().files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = f"""
import asyncio, sys
from gravitykit.web.sharing.inside.host import Host
host = Host({str(tmp_path)!r}, print)
assert asyncio.run(host.start()) == "" and host.runner.run.still()
ours = [module for name, module in sys.modules.items() if name.startswith("gravitykit")]
assert all({tmp_path.name!r} in module.__file__ for module in ours)
"""
    library = {"PYTHONPATH": str(tmp_path / "library")}
    subprocess.run([sys.executable, "-c", code], env=os.environ | library, check=True)
