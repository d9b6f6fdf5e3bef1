"""What `share` packs, leaves out and refuses. tests/browser/test_shared_page.py plays the pages."""

import base64
import io
import json
import sys
import wave
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image, PngImagePlugin
from site_python import run_on_site

import gravitykit
from gravitykit.cli import main
from gravitykit.web.python.pyodide import INTERPRETER, LOCK, OFFICIAL
from gravitykit.web.sharing.page import finished_game
from gravitykit.web.sharing.reading import ShareError

MAP = "P.*.E\n#####\n"
IMPORT = "from gravitykit import *\n"
# `later` is a game that does this only once it is being played.
LATER = """import os
from glob import glob
from pathlib import Path
def later(do, *data):
    loop(data, lambda state, keys, dt: do() if keys.jump else state, lambda canvas, state: None)
"""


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
            notes = PngImagePlugin.PngInfo()
            notes.add_text("Author", "SECRET artist")
            Image.new("RGB", (8, 8), "red").save(name, "PNG", pnginfo=notes)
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
    write(
        {
            "game.py": IMPORT
            + "import yaml\nloop(0, lambda *given: 0, print, keys=yaml.safe_load('jump: z'))"
        }
    )
    assert set(shared().data["python"]) == {
        *INTERPRETER,
        LOCK,
        "numpy.whl",
        "pillow.whl",
        "pyyaml.whl",
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "packed"),
    [
        ("play('Level 1')", {"level-1.toml"}),
        ("play([f'level-{n}.toml' for n in [2]])", {"level-2.toml"}),
        ("play(player=Path('art') / 'door.png')", {"art/door.png"}),
        ("play(player=Path(__file__).parent / 'cat.png')", {"cat.png"}),
        ("play(background=['cat.png'], sounds={'jump': 'zap.wav'})", {"cat.png", "zap.wav"}),
        ("play(player=Path('cast.txt').read_text().split()[1])", {"cast.txt", "dog.png"}),
        ("play(player=sorted(glob('*.png'))[1])", {"cat.png", "dog.png"}),
        ("play(Game(Level.load('first-steps'), memory={'keys': 0, 'score': 0}))", set()),
        ("unused = 'score.txt'\ndef never():\n    open('Keys.txt')\nplay()", set()),
        ("Path('score.txt').write_text('0')\nplay(hud=lambda s: open('score.txt').read())", set()),
        ("later(lambda: open('score.txt', 'w'))", set()),
        ("later(lambda: Actor('shot', image='cat.png'))", {"cat.png"}),
        ("later(lambda: open('cast.txt'))", {"cast.txt", "dog.png"}),
        ("later(lambda: Level.load('Level 1'), 'keys')", {"level-1.toml"}),
        (
            "n = 1\nlater(lambda: f'level-{n}.toml')",
            {"level-1.toml", "level-2.toml"},
        ),
        ("name = 'cat'\nlater(lambda: name + '.png')", {"cat.png"}),
        ("later(lambda: Path('art') / 'key.png')", {"art/key.png"}),
        ("later(lambda: os.listdir('art'))", {"art/door.png", "art/key.png"}),
        ("import helper\nplay(player=helper.hero)", {"helper.py", "kit/more.py", "dog.png"}),
        ("play(stages=mine())", {"my_engine.py"}),
        ("later(lambda: mine('limit_fall'))", {"my_engine.py"}),
        ("mine = Actor('mine')\nlater(lambda: mine)", set()),
        ("from my_engine import limit_fall\nlater(limit_fall)", {"my_engine.py"}),
    ],
)
def test_the_files_that_a_game_uses_are_packed_and_no_others(code, packed):
    write(dict.fromkeys(["cat.png", "dog.png", "art/door.png", "art/key.png"], ""))
    write(
        {
            "level-1.toml": f"map = '''\n{MAP}'''",
            "level-2.toml": f"map = '''\n{MAP}'''",
            "level-old.toml": "",
            "helper.py": "from kit.more import hero",
            "kit/more.py": "hero = 'dog.png'",
            "my_engine.py": "def limit_fall(speed, limit): return speed  # SECRET",
            "cast.txt": "hero dog.png",
            "Keys.txt": "SECRET",
            "score.txt": "SECRET",
            "game.py": IMPORT + LATER + code,
        }
    )
    with wave.open("zap.wav", "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(80))
    page = shared()
    assert page.own == packed and b"SECRET" not in page.everything
    assert Path("score.txt").read_text() == "SECRET"


def test_a_script_is_shared_whole_but_for_comments_and_the_name():
    code = (
        IMPORT + "NAME = 'SECRET'\nunused = 1  # SECRET\ncheck(print)\nplay()\nshare('game.py')\n"
    )
    write({"game.py": code})
    assert shared().files["game.py"].decode() == code.replace("'SECRET'", '""').replace(
        "  # SECRET", ""
    )


@pytest.mark.parametrize(
    ("code", "title", "is_chosen"),
    [
        ("play('first-steps', title='Moon <cat>\\nby me')", "Moon <cat>", True),
        (f"play({MAP!r})", "Ada jumps", False),
        (f"NAME = 'Ada Made-up'\nplay({MAP!r})", "My game", False),
    ],
)
def test_a_pages_title_and_picture_can_be_read_without_running_it(code, title, is_chosen):
    write({"18-ada_jumps.py": IMPORT + code})
    soup = shared("18-ada_jumps.py").soup
    tags = {tag["property"]: tag["content"] for tag in soup("meta", property=True)}
    assert soup.title.string == title and tags.get("og:title") == (title if is_chosen else None)
    picture = base64.b64decode(tags["og:image"].removeprefix("data:image/png;base64,"))
    assert Image.open(io.BytesIO(picture)).size == (320, 180)


def test_an_exercise_that_was_never_kept_is_borrowed_from_the_course():
    write({"game.py": IMPORT + "loop(mine('new_game')(), mine('step'), mine('draw'))"})
    assert "library/gravitykit/lessons/checks/own_platformer.py" in shared().files
    assert not any("exercises" in name for name in shared().files)
    write({"my_engine.py": "def step(state, controls, dt): return state"})
    assert "library/gravitykit/lessons/checks/own_platformer.py" not in shared().files


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("play(player='Cat.png')", "no picture called 'Cat.png'. Did you mean 'cat.png'"),
        ("play(f'stage{1}.toml')", "is called 'stage1.toml'"),
        ("play(player='../cat.png')", 'call it just "cat.png"'),
        (r"later(lambda: open(r'C:\Users\me\cat.png'))", 'call it just "cat.png"'),
        ("later(int, 'https://example.invalid/cat.png')", 'call it just "cat.png"'),
        ("text = open(r'FOLDER/helper.txt').read()\nplay()", 'call it just "helper.txt"'),
        ("play(player='broken.png')", "broken.png is damaged"),
        (
            "two = Level.parse('PZ', tiles={'Z': Actor('z', image='gone.png')})\n"
            "play(['first-steps', two])",
            "no picture called 'gone.png'",
        ),
        ("import pygame\nplay(pygame)", "imports pygame"),
        ("import turtle\nplay(turtle)", "imports turtle"),
        ("import helper\nplay(helper)", "imports pygame"),
        ("import IPython.core.magic\nplay()", "needs a notebook"),
        ("play(edit().level)", "Level.load"),
        ("play(hud=track('sample-drop.mp4').motion.fit)", "read_motion"),
        ("play(hud=lambda state: 1 / 0)", "does not start"),
        (
            "def f():\n    raise NotImplementedError('Exercise 2 comes first: write f.')\nlater(f)",
            "Exercise 2 comes first",
        ),
    ],
)
def test_what_cannot_be_packed_is_named_at_once(code, message):
    if "Cat.png" in code and sys.platform != "linux":
        pytest.skip("this disk ignores letter case, and the file is packed as it was typed")
    write({"cat.png": "", "../cat.png": "", "broken.png": "text", "helper.py": "import pygame"})
    write({"game.py": IMPORT + LATER + code.replace("FOLDER", str(Path.cwd())), "helper.txt": "a"})
    with pytest.raises(ValueError, match=message):
        shared()
    assert not Path("game.html").exists()


def test_a_file_that_may_be_opened_later_but_is_absent_is_mentioned(capsys):
    write({"game.py": IMPORT + LATER + "later(lambda: open('best.txt').read())"})
    assert shared().own == set()
    assert "best.txt is not here" in capsys.readouterr().out


def test_a_name_that_could_be_any_file_packs_none_and_says_so(capsys):
    write({"game.py": IMPORT + LATER + "later(lambda: open(f'{os.name}.txt'))", "diary.txt": "!"})
    assert shared().own == set()
    assert "No file like *.txt is in the page" in capsys.readouterr().out


def test_too_much_is_refused():
    write({"game.py": IMPORT + LATER + "later(int, 'a.npy', 'b.npy')", "a.npy": "1" * 11_000_000})
    write({"b.npy": "2" * 11_000_000})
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
    assert Page(Path("index.html").read_text("utf-8")).own == {"cat.png"}


@pytest.mark.slow
def test_the_page_holds_all_that_the_public_library_needs_on_the_sites_python(tmp_path):
    program = f"""{IMPORT}
import gravitykit
assert all(name in globals() for name in gravitykit.__all__)
assert solve({MAP!r}).won and Level.from_toml(Level.load("crosswind").to_toml()).zones
assert ready(move) and check(move) and mine("touching") and len(read_motion("fall.csv").t) == 9
play('sentry-moon', stages=mine(), title="Sentries", music="C E G")
"""
    write({"game.py": program, "fall.csv": "t,y\n" + "".join(f"{t},{-t * t}\n" for t in range(9))})
    for name, content in shared().files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = """
import sys
sys.path.append("/folder/library")
from gravitykit.web.sharing.inside.host import Host
host = Host("/folder", print)
problem = await host.start()
assert not problem and host.runner.run.still(), problem
"""
    run_on_site(code, tmp_path, ["numpy", "pillow"], with_project=False)
