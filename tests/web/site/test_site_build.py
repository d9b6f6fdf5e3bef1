"""`gravitykit site`, as a teacher runs it. tests/browser/site opens the result."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen
from zipfile import ZipFile

import nbformat
import pytest
from hatchling.builders.wheel import WheelBuilder
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gravitykit.cli import main
from gravitykit.folders import course_folder
from gravitykit.web.hosting import host
from gravitykit.web.python.pyodide import OFFICIAL
from gravitykit.web.site import jupyter
from gravitykit.web.site.build import PAGES, serve

ANSWER = "speed * 0.61803"
HACK = [
    new_markdown_cell("# Golden <b>bounce</b>"),
    new_code_cell("level = open('pit.txt').read()"),
    new_code_cell(
        f"def golden(speed):\n    ### BEGIN SOLUTION\n    return {ANSWER}\n    ### END SOLUTION"
    ),
    new_code_cell(
        "### BEGIN HIDDEN TESTS\n"
        "assert golden(1) == float(open('marks.txt').read())\n"
        "### END HIDDEN TESTS"
    ),
]


def write_hack(path, cells=HACK):
    nbformat.write(new_notebook(cells=cells), path)
    (path.parent / "pit.txt").write_text("P.E\n###")
    (path.parent / "marks.txt").write_text("0.61803")
    return str(path)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Built from a wheel, away from the checkout, over an earlier site. Gives folder and page."""
    place = tmp_path_factory.mktemp("ma classe é")
    builder = WheelBuilder(str(Path(__file__).parents[3]))
    with ZipFile(next(builder.build(directory=str(place), versions=["standard"]))) as wheel:
        wheel.extractall(place / "installed")
    (folder := place / "site").mkdir()
    (folder / "gravitykit-site.json").write_text(json.dumps({"files": {"last-term.ipynb": ""}}))
    for name in ("last-term.ipynb", "CNAME"):
        (folder / name).write_text("before")

    flags = ["--hack", "all", write_hack(place / "golden.ipynb"), "--serve", "--port", "0"]
    settings = {"PYTHONPATH": str(place / "installed"), "PYTHONUTF8": "1"}
    code = "import gravitykit.cli as cli, webbrowser; webbrowser.open = id; print(cli); cli.main()"
    with subprocess.Popen(
        [sys.executable, "-c", code, "site", *flags],
        cwd=place,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            assert "installed" in process.stdout.readline()
            line = next(line for line in process.stdout if "Ctrl-C" in line)
            with urlopen(re.search(r"http://127\.0\.0\.1:\d+/", line)[0]) as response:
                return folder, response.read().decode()
        finally:
            process.kill()


@pytest.mark.slow
def test_the_front_page_links_every_lesson_with_its_picture_and_every_hack(served):
    folder, page = served
    for lesson in course_folder("lessons").glob("[0-9]*.ipynb"):
        assert f"?path={lesson.name}" in page and f"pictures/{lesson.stem}.jpg" in page
        assert (folder / "jupyter/files" / lesson.name).is_file()
    for hack in course_folder("exercises").glob("*.ipynb"):
        assert f"?path={hack.name}" in page
    assert "Golden &lt;b&gt;bounce" in page
    assert OFFICIAL in page and not list(folder.rglob("*.wasm"))


def test_no_answer_is_published(served):
    folder, _ = served
    assert (folder / "jupyter/files/pit.txt").is_file()
    texts = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    assert not any(b"0.61803" in text for text in texts if len(text) < 100_000)
    for notebook in folder.rglob("files/*.ipynb"):
        assert not re.search("BEGIN (SOLUTION|HIDDEN)|output_type", notebook.read_text("utf-8"))
    with ZipFile(folder / "library.zip") as library:
        assert "gravitykit/game/level.py" in library.namelist()
        assert [name for name in library.namelist() if name.endswith((".ipynb", ".so"))] == []


def test_every_page_checks_the_browser_before_any_other_script(served):
    folder, _ = served
    for page in [*PAGES, "game.html"]:
        first = re.search(r"<script[^>]*>", (folder / page).read_text("utf-8"))[0]
        assert "data-check" in first, page


def test_each_package_that_is_published_has_its_licence(served):
    folder, _ = served
    text = (folder / "licences.txt").read_text("utf-8")
    for words in [
        "Mozilla Public License",
        "PYTHON SOFTWARE FOUNDATION",
        "JupyterLite Contributors",
    ]:
        assert words in text
    for archive in ["library.zip", "teachers/grading.zip"]:
        names = ZipFile(folder / archive).namelist()
        packages = {name.split("-")[0] for name in names if ".dist-info/" in name}
        assert (
            packages
            and {each for each in packages if not re.search(f"(?m)^{each}[-/]", text)} == set()
        )


@pytest.mark.slow
def test_a_class_file_makes_the_front_page_and_its_solved_notebooks_stay_private(tmp_path):
    (tmp_path / "private").mkdir()
    write_hack(tmp_path / "private/golden.ipynb")
    check = "check(golden, Exercise('golden', golden, [(1,), (2,)]))"
    cells = [new_markdown_cell("# My lesson"), HACK[2], new_code_cell(check)]
    cells.insert(1, new_code_cell("from gravitykit import Exercise, check"))
    nbformat.write(new_notebook(cells=cells), tmp_path / "private/mine é.ipynb")
    (tmp_path / "class.toml").write_text(
        'title = "Année <11>"\nlessons = [1, "private/mine é.ipynb", 0]\n'
        '[[hack]]\nname = "private/golden.ipynb"\ndue = 2027-02-01\nneeds = ["mine é"]',
        "utf-8",
    )
    assert main(["site", str(site := tmp_path / "site"), f"--course={tmp_path}/class.toml"]) == 0
    page = (site / "index.html").read_text("utf-8")
    assert re.findall(r'class="card (\w+)" data-path="(.*?).ipynb"', page) == [
        ("lesson", "01-falling"),
        ("lesson", "mine é"),
        ("hack", "golden"),
        ("lesson", "00-start-here"),
    ]
    assert "<title>Année &lt;11&gt;</title>" in page and "Mon 1 Feb 2027" in page
    assert len(list(site.glob("jupyter/files/*.ipynb"))) == 4
    texts = [path.read_bytes() for path in site.glob("jupyter/files/*")]
    for archive in map(ZipFile, [site / "library.zip", site / "teachers/grading.zip"]):
        texts += [archive.read(name) for name in archive.namelist() if "/lessons/" in name]
    assert not any(b"0.61803" in text or b"private/" in text for text in texts)


def test_a_busy_port_is_refused(tmp_path):
    with host(tmp_path) as url, pytest.raises(OSError, match="another with --port"):
        serve(tmp_path, urlsplit(url).port)


def test_building_again_replaces_only_our_own_files(served):
    folder, _ = served
    assert (folder / "CNAME").read_text() == "before"
    assert not (folder / "last-term.ipynb").exists()


@pytest.mark.parametrize("target", [".", "index.html"])
def test_a_folder_that_we_did_not_make_is_refused(tmp_path, capsys, target):
    (tmp_path / "index.html").write_text("the school's own")
    assert main(["site", str(tmp_path / target)]) == 2
    assert "left alone" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the school's own"]


@pytest.mark.slow
def test_bad_flags_are_explained_and_leave_nothing(tmp_path, capsys):
    leaky = [*HACK, new_code_cell(f"mine = Exercise('golden', lambda speed: {ANSWER})")]
    for flags, words in [
        (["--hack", "bounce-hlaf"], "bounce-half"),
        (["--hack", write_hack(tmp_path / "leaky.ipynb", leaky)], "would put an answer"),
        (["--hack", write_hack(tmp_path / "01-falling.ipynb")], "already has a 01-falling"),
        (["--pyodide", str(tmp_path)], "not a Pyodide distribution"),
    ]:
        assert main(["site", str(tmp_path / "site"), *flags]) == 2
        assert words in capsys.readouterr().err
        assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_a_failed_install_gives_its_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(jupyter, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(jupyter, "TOOLS", ["--no-index", "jupyterlite-core==0.0.0"])
    with pytest.raises(OSError, match="(?s)Could not fetch JupyterLite.*No matching"):
        jupyter.tools()
    assert list(tmp_path.iterdir()) == []
