"""The wheel holds all that the course needs, and nothing that was lying about."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
FOLDERS = {
    "gravitykit": "gravitykit",
    "lessons": "gravitykit/lessons",
    "exercises": "gravitykit/exercises",
}
NEEDED = {".py", ".typed", ".ipynb", ".toml", ".txt", ".html", ".css", ".js"}
LITTER = [
    "gravitykit/__pycache__/cli.cpython-311.pyc",
    "gravitykit/levels/.ipynb_checkpoints/mine-checkpoint.toml",
    "gravitykit/view/.DS_Store",
    "lessons/.ipynb_checkpoints/01-falling-checkpoint.ipynb",
    "lessons/Untitled.ipynb",
    "lessons/01-falling-Copy1.ipynb",
    "lessons/run.gif",
    "lessons/my-level.toml",
    "lessons/my-lessons/01-falling.ipynb",
    "exercises/bounce-half-grades/grades.csv",
    "exercises/submissions/made-up-student.ipynb",
    "my-lessons/00-start-here.ipynb",
]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from a copy of the project in which someone has been working."""
    copy = tmp_path_factory.mktemp("mes leçons")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    for name in FOLDERS:
        shutil.copytree(ROOT / name, copy / name)
    for name in LITTER:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).touch()
    [path] = WheelBuilder(str(copy)).build(directory=str(copy / "dist"), versions=["standard"])
    with ZipFile(path) as wheel:
        yield wheel


def test_the_wheel_holds_the_whole_course_and_nothing_else(wheel):
    library = [path for path in (ROOT / "gravitykit").rglob("*") if path.is_file()]
    files = [*library, *ROOT.glob("lessons/*.ipynb"), *ROOT.glob("exercises/*.ipynb")]
    files += [ROOT / "lessons/course.toml"]
    files += [*ROOT.glob("*/checks/*.py"), *ROOT.glob("lessons/questions/*.toml")]
    files += [*ROOT.glob("exercises/checks/*.toml"), *ROOT.glob("exercises/answers/*.py")]
    files = [path for path in files if not re.search(r"^Untitled|-Copy\d", path.name)]
    paths = [path.relative_to(ROOT).parts for path in files if path.suffix != ".pyc"]
    expected = {"/".join([FOLDERS[top], *rest]) for top, *rest in paths}
    expected = {name for name in expected if "/." not in name}
    assert {Path(name).suffix for name in expected} >= NEEDED
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_wheel_finds_its_own_lessons(wheel, tmp_path):
    wheel.extractall(tmp_path)
    code = "import gravitykit.folders as folders; print(folders.course_folder('lessons'))"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert Path(found.strip()).samefile(tmp_path / "gravitykit" / "lessons")
