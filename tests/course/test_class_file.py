"""A teacher's class file: what it may say, what is said about a mistake, and what follows it."""

import json
import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path
from textwrap import dedent

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gravitykit.cli import main
from gravitykit.course import lab
from gravitykit.course.class_file import course_in, read_course, shipped_course
from gravitykit.course.keeping.mine import skipped, standing_in
from gravitykit.course.links import next_line, titles_of
from gravitykit.course.notebook import read_notebook
from gravitykit.folders import course_folder

CLASS = """title = "Year 11 physics"
lessons = [
    "00-start-here",
    "01-falling",  # a comment
    "my-springs.ipynb",
    "04-bouncing",
]
[[hack]]
name = "bounce-half"
due = 2027-02-01
"""
OWN = "def pull(x):\n    ### BEGIN SOLUTION\n    return -40 * x\n    ### END SOLUTION"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    prose = "# My springs\nSee [falling](01-falling.ipynb) and [drag](03-terminal-velocity.ipynb)."
    notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(OWN)])
    nbformat.write(notebook, "my-springs.ipynb")


def read(text, encoding="utf-8"):
    Path("class.toml").write_bytes(text.encode(encoding))
    return read_course("class.toml")


def test_our_own_file_names_every_notebook_and_is_in_order():
    course = shipped_course()
    for entries, folder in [(course.lessons, "lessons"), (course.hacks, "exercises")]:
        assert sorted(each.path for each in entries) == sorted(
            course_folder(folder).glob("*.ipynb")
        )
    assert course.warnings() == [] and course.first.name == "00-start-here"
    assert [name for part in course.parts for name in part.lessons] == course.names
    on_a_track = {name for track in course.tracks for name in track.lessons}
    assert all(each.name in on_a_track or each.is_optional for each in course.lessons)
    for track in course.tracks:
        assert "comes before" not in str(read(f"lessons = {json.dumps(track.lessons)}").warnings())


def test_the_manuals_example_is_a_class_with_nothing_out_of_order():
    manual = (Path(__file__).parents[2] / "docs/own-course.md").read_text("utf-8")
    course = read(re.search(r"(?s)```toml\n(.*?)```", manual)[1])
    assert course.hacks and not course.warnings()


def test_a_class_is_read():
    course = read(CLASS)
    assert course.title == "Year 11 physics" and not course.tracks and not course.warnings()
    assert [each.label for each in course.lessons] == ["0", "1", "my-springs", "4"]
    assert [(hack.name, hack.due) for hack in course.hacks] == [("bounce-half", date(2027, 2, 1))]


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        (" = ", "\xa0= ", "utf-16"),
        ('"04-bouncing"', "4", "cp1252"),
        ("01-falling", " 01-Falling", "utf-8"),
        ("bounce-half", "Bounce_Half", "utf-8"),
        ("my-springs.ipynb", "my-springs", "utf-8"),
        ("my-springs.ipynb", ".\\my-springs.ipynb", "utf-8"),
    ],
)
def test_however_it_is_typed_and_saved(old, new, encoding):
    assert read(CLASS.replace(old, new), encoding) == read(CLASS)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("title", "titel", 1, "Did you mean 'title'"),
        ("01-falling", "01-faling", 4, "Did you mean '01-falling'"),
        ("01-falling", "01-falling.ipynb", 4, 'write just "01-falling"'),
        ("04-bouncing", "1", 6, "01-falling is there twice"),
        ("04-bouncing", "trampoline", 6, "is a hack"),
        ("my-springs", "My-Springs", 5, "Did you mean 'my-springs.ipynb'"),
        ("my-springs", "C:\\new\\waves", 5, "C:/new/waves.ipynb. Put it beside class.toml"),
        ('"04-bouncing"', "“04-bouncing”", 6, "straight quotes"),
        ('"01-falling",', '"01-falling"', 5, "a comma"),
        ("[[hack]]", "[[hacks]]", 8, "Did you mean 'hack'"),
        ("[[hack]]", "[hack]", 8, "[[hack]]"),
        ('name = "bounce-half"', "", 8, "name ="),
        ("bounce-half", "bounce-haf", 9, "Did you mean 'bounce-half'"),
        ("2027-02-01", '"2027-02-01"', 10, "no quotes"),
        ("2027-02-01", "01/02/2027", 10, "year-month-day"),
        ("2027-02-01", "2027-02-30", 10, "no such day"),
        ("2027-02-01", "2027-2-1", 10, "Write it as due = 2027-02-01."),
        ('"04-bouncing"', "3, 04", 6, 'quotes, as "04"'),
        ('"04-bouncing"', "0a", 6, 'quotes, as "0a"'),
        ('"04-bouncing"', "04-bouncing", 6, 'quotes, as "04-bouncing"'),
        ('"04-bouncing"', "3 4", 6, "a comma"),
        ("due =", "title =", 10, "at the top"),
        ("02-01\n", '02-01\nname = "trampoline"', 11, "of its own"),
        ("02-01\n", '02-01\n[[hack]]\nname = "bounce-half"', 12, "twice"),
        ('"Year 11 physics"', "11", 1, "text in quotes"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, words):
    with pytest.raises(ValueError, match=f"^class.toml, line {line}: ") as error:
        read(CLASS.replace(old, new))
    assert words in str(error.value)


def test_it_warns_of_a_lesson_before_one_that_it_needs_even_through_one_left_out():
    assert read('lessons = [4, 0]\n[[hack]]\nname = "tilted-block"').warnings() == [
        "04-bouncing comes before 00-start-here, which it needs.",
        "04-bouncing builds on 01-falling, which you left out.",
        "tilted-block builds on 06-player, which you left out.",
    ]


def test_the_closing_line_names_each_tracks_turning():
    line = next_line(shipped_course(), "02-game-loop", titles_of(shipped_course()))
    assert line.startswith("**Next:** [3. Terminal velocity](03-terminal-velocity.ipynb), where")
    assert line.endswith("physics and computing tracks go on to [4. Bouncing](04-bouncing.ipynb).)")


def ending(name):
    return read_notebook(Path("mine", f"{name}.ipynb"))["cells"][-1]["source"]


def test_a_folder_follows_its_class_tomorrow_and_after_a_change(capsys, monkeypatch):
    read(CLASS.replace('"00-start-here",', ""))
    monkeypatch.setattr(lab, "open_lab", lambda folder, flags: None)
    assert main(["lab", "--course", "class.toml", "mine", "--port", "9000"]) == 0
    assert "builds on 00-start-here" in capsys.readouterr().err
    own = Path("mine/my-springs.ipynb").read_text("utf-8")
    assert "-40" not in own and "(01-falling.ipynb)" in own and "03-terminal" not in own
    assert "[My springs](my-springs.ipynb)" in ending("01-falling")
    assert "last lesson" in ending("04-bouncing")
    nbformat.validate(nbformat.reads(own, 4))

    before = {path: path.read_bytes() for path in Path("mine").iterdir()}
    assert main(["lab", "mine"]) == 0
    assert {path: path.read_bytes() for path in Path("mine").iterdir()} == before
    assert "--LabApp.default_url=/lab/tree/01-falling.ipynb" in lab.lab_arguments(Path("mine"), [])

    for path in Path("mine").glob("*.ipynb"):
        path.write_text(path.read_text("utf-8").replace("Replace the next", "My work"), "utf-8")
    read("lessons = [1, 4]")
    assert main(["lessons", "mine", "--course=class.toml"]) == 0
    assert "newer edition" not in capsys.readouterr().out
    assert "(04-bouncing.ipynb)" in ending("01-falling")
    for name in ("01-falling", "my-springs"):
        assert "My work" in Path("mine", f"{name}.ipynb").read_text("utf-8")


def test_the_solved_notebooks_are_never_written_over(capsys):
    read(CLASS)
    assert main(["lessons", ".", "--course", "class.toml"]) == 2
    assert "answers" in capsys.readouterr().err


def test_mine_speaks_only_of_this_classs_earlier_lessons(monkeypatch):
    read('lessons = [1, 6, "my-springs", 4]')
    main(["lessons", "mine", "--course", "class.toml"])
    monkeypatch.chdir("mine")
    assert course_in().names == ["01-falling", "06-player", "my-springs", "04-bouncing"]
    monkeypatch.setenv("JPY_SESSION_NAME", "my-springs (new edition).ipynb")
    assert skipped({"move": print}) == ["jump_speed"]
    assert standing_in(["jump_speed", "limit_fall"]).endswith("jump_speed (lesson 6), limit_fall.")


def test_a_folder_gets_the_hacks_and_the_files_that_students_need_but_no_answer(
    capsys, monkeypatch
):
    monkeypatch.setattr("gravitykit.grading.lesson_proofs.proofread", lambda path: [])
    code = "import my_engine, tools\nopen('data/drop.csv')\nsave_gif(game, states, 'won.gif')"
    secret = OWN.replace("-40 * x", "open('secret.txt')")
    cells = [new_markdown_cell("![A spring](a%20spring.png)"), *map(new_code_cell, [code, secret])]
    nbformat.write(new_notebook(cells=cells), "my-springs.ipynb")
    Path("data").mkdir()
    needed = ["a spring.png", "data/drop.csv", "tools.py"]
    for name in [*needed, "my_engine.py", "won.gif", "secret.txt"]:
        Path(name).write_text("1")
    read(CLASS)
    assert main(["lessons", "mine", "--course", "class.toml"]) == 0
    out = capsys.readouterr().out
    assert ", ".join(needed) in out and "bounce-half.ipynb is due on Monday 2027-02-01" in out
    files = [path.relative_to("mine").as_posix() for path in Path("mine").rglob("[!.]*.*")]
    assert sorted(name for name in files if not name.endswith(".ipynb")) == needed
    assert "BEGIN" not in Path("mine/bounce-half.ipynb").read_text("utf-8")


@pytest.mark.parametrize("command", ["site", "lessons"])
def test_a_folder_with_the_solved_notebook_inside_it_is_refused(capsys, command):
    Path("out/solved").mkdir(parents=True)
    Path("out/gravitykit-site.json").write_text('{"files": {}}')
    Path("my-springs.ipynb").rename("out/solved/my-springs.ipynb")
    read(CLASS.replace("my-springs", "out/solved/my-springs"))
    assert main([command, "out", "--course", "class.toml"]) == 2
    assert "has answers in it" in capsys.readouterr().err


@pytest.mark.slow
def test_a_teachers_hack_that_fails_its_own_test_is_not_handed_out(capsys):
    test = "### BEGIN HIDDEN TESTS\nassert pull(1) == 40\n### END HIDDEN TESTS"
    nbformat.write(new_notebook(cells=[*map(new_code_cell, [OWN, test])]), "hop.ipynb")
    read('lessons = [0]\n[[hack]]\nname = "hop.ipynb"')
    assert main(["lessons", "mine", "--course", "class.toml"]) == 2
    assert "fails its own test" in capsys.readouterr().err and not Path("mine").exists()


def publish(**variables):
    """Run the Pages workflow's own script. Gives what it would build, or else its complaint."""
    workflow = (Path(__file__).parents[2] / ".github/workflows/pages.yml").read_text("utf-8")
    script = dedent(re.search(r"run: \|\n((?: {10}.*\n|\n)+)", workflow)[1])
    stand_ins = f'gravitykit() {{ echo "$@"; }}\npython() {{ "{sys.executable}" "$@"; }}\n'
    command = ["bash", "-e", "-c", stand_ins + script]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    return done.stderr if done.returncode else done.stdout.splitlines()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="The workflow runs on Linux.")
def test_github_publishes_each_class_file_and_says_when_answers_are_public():
    assert publish() == ["site site --hack all"]
    assert publish(HACKS="none") == ["site site"]
    assert publish(HACKS="a, b") == ["site site --hack a b"]
    read(CLASS)
    Path("class-year 10.toml").write_text("lessons = [0]")
    both = ["site site --course class.toml", "site site/year 10 --course class-year 10.toml"]
    assert publish(IS_PRIVATE="true") == publish(PUBLIC_ANSWERS="Yes") == both
    assert "students can read the answers in my-springs.ipynb" in publish(IS_PRIVATE="false")


@pytest.mark.skipif(sys.platform != "linux", reason="The workflow runs on Linux.")
@pytest.mark.parametrize("file", ["my-class/class.toml", "class.toml.txt", "class (1).toml"])
def test_github_does_not_publish_the_whole_course_for_a_misplaced_class_file(file):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text("lessons = [0]")
    assert f"{file} would be ignored" in publish()
