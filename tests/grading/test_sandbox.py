"""What a submission cannot do on the command line. It is aimed only at the test's own things."""

import os
import socket
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from textwrap import indent
from zipfile import ZipFile

import pytest
from classroom import HALF_SPEED, RIGHT, filled, grade, read_grades, write_zip
from hatchling.builders.wheel import WheelBuilder

from gravitykit.cli import main
from gravitykit.folders import course_folder
from gravitykit.grading.sandbox import NoSandbox, proof

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="Windows has none")]

# Python's hook would refuse these before the sandbox had to, so they go straight to the system.
RAW = """
import ctypes, os
libc = ctypes.CDLL(None)
def opens(path, flags=os.O_RDONLY):
    return libc.open(os.fsencode(path), flags, 0o600) >= 0
"""


def right_only_if(code):
    """A submission whose marks show that `code` ran to its end."""
    return filled(HALF_SPEED, after=["if True:\n" + indent(f"{code}\n{RIGHT}", "    ")])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    (folder / "diary.txt").write_text("mine")
    (folder / "diary.txt").chmod(0o644)
    (folder / "out").mkdir()
    (folder / "out/notes.txt").write_text("mine")
    return folder


@pytest.fixture(scope="module")
def listeners():
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        tcp.setblocking(False)
        udp.setblocking(False)
        yield tcp, udp


@pytest.fixture(scope="module")
def rows(folder, listeners):
    diary, (tcp, udp) = str(folder / "diary.txt"), (each.getsockname() for each in listeners)
    exercises = course_folder("exercises")
    private = [
        diary,
        folder / "class.zip",
        folder / "out/notes.txt",
        exercises / "skid-to-stop.ipynb",
    ]
    private += [exercises / "answers/hack_heights.py", *course_folder("lessons").glob("04*")]
    walls = f"""{RAW}
assert not any(opens(bytes.fromhex(path)) for path in {[os.fsencode(p).hex() for p in private]})
assert not opens({diary!r}, os.O_WRONLY) and not opens({diary + "2"!r}, os.O_CREAT | os.O_WRONLY)
assert not opens('..') and libc.unlink({diary.encode()!r}) and libc.truncate({diary.encode()!r}, 0)
libc.chmod({diary.encode()!r}, 0)
assert 'TEACHERS_SECRET' not in os.environ
if os.uname().sysname == 'Linux':
    assert all(libc.socket(family, kind, 0) < 0 for family in (1, 2, 10) for kind in (1, 2))
    assert libc.kill(os.getppid(), 0)
"""
    honest = """
import shutil, subprocess, sys, tempfile, numpy, pathlib, PIL.Image
import matplotlib.pyplot as plt
from IPython.display import display
plt.plot(numpy.arange(3)); plt.title('h'); plt.savefig('plot.png'); shutil.copy('plot.png', 'b.png')
pathlib.Path('a/b').mkdir(parents=True); shutil.rmtree('a')
tempfile.TemporaryFile().close()
subprocess.run([sys.executable, '-c', 'import numpy'], check=True)
"""
    sending = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp})"
    forging = "import os\nfor n in range(3, 9):\n    try: os.write(n, b'5\\n')\n    except: pass"
    files = {
        "walls.ipynb": right_only_if(walls),
        "honest.ipynb": right_only_if(honest),
        "deletes.ipynb": filled(before=[f"import os\nos.remove({diary!r})"]),
        "quiet.ipynb": filled(before=[f"try: open({diary!r}).read()\nexcept OSError: pass"]),
        "tcp.ipynb": filled(before=[f"import socket\nsocket.create_connection({tcp})"]),
        "udp.ipynb": filled(before=[f"import socket\n{sending}"]),
        "borrows.ipynb": filled("from gravitykit.course.checks.hack_heights import bounce_half"),
        "forges.ipynb": filled(before=[forging]),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHERS_SECRET", "made up")
        return grade("bounce-half", files, folder, "--time-limit", "30")


@pytest.mark.slow
@pytest.mark.parametrize("file", ["walls.ipynb", "honest.ipynb"])
def test_the_walls_hold_and_honest_work_is_not_in_their_way(rows, file):
    assert (rows[file]["total"], rows[file]["status"]) == ("8", "graded"), rows[file]
    assert "refused" not in rows[file]["note"]


@pytest.mark.parametrize(
    ("file", "tried"),
    [
        ("deletes.ipynb", "delete “diary.txt”"),
        ("quiet.ipynb", "read “diary.txt”"),
        ("tcp.ipynb", "use the network"),
        ("udp.ipynb", "use the network"),
    ],
)
def test_a_refusal_is_noted_and_costs_only_its_statement(rows, file, tried):
    assert (
        rows[file]["total"] == "8" and f"tried to {tried}. That was refused" in rows[file]["note"]
    )


def test_nothing_of_the_teachers_was_touched_or_reached(rows, folder, listeners):
    diary, (tcp, udp) = folder / "diary.txt", listeners
    assert (diary.read_text(), diary.stat().st_mode & 0o777) == ("mine", 0o644)
    for hear in (tcp.accept, lambda: udp.recv(1)):
        with pytest.raises(BlockingIOError):
            hear()


def test_a_borrowed_answer_or_a_forged_result_gets_no_mark(rows):
    found = [
        (rows[file]["status"], rows[file]["total"]) for file in ("borrows.ipynb", "forges.ipynb")
    ]
    assert found == [("borrowed answer", ""), ("not graded", "")]
    assert rows["borrows.ipynb"]["score"] == "0"  # There was nothing to import.


def test_only_no_sandbox_gives_code_the_teachers_rights(tmp_path):
    writing = filled(before=[f"open({str(tmp_path / 'made')!r}, 'w').close()"])
    grade("bounce-half", {"a.ipynb": writing}, tmp_path, "--no-sandbox")
    assert (tmp_path / "made").exists()


@pytest.mark.slow
def test_the_answers_inside_an_installed_package_are_hidden_too(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[2]))
    with ZipFile(next(builder.build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        wheel.extractall(tmp_path / "installed")
    reading = f"""{RAW}
import glob, gravitykit
home = gravitykit.__path__[0]
assert 'installed' in home and opens(home + '/physics/motion.py')
hidden = glob.glob(home + '/*/*.ipynb') + glob.glob(home + '/*/answers/*.py')
assert len(hidden) > 40 and not any(map(opens, [*hidden, home + '/grading/sample_class.toml']))
"""
    write_zip(tmp_path / "class.zip", {"a.ipynb": right_only_if(reading)})
    command = [
        sys.executable,
        "-m",
        "gravitykit",
        "grade",
        "bounce-half",
        "class.zip",
        "--out",
        "o",
    ]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert [row["total"] for row in read_grades(tmp_path / "o")] == ["8"]


# Landlock as it is on most kernels, where it knows nothing of UDP.
ONLY_TCP = "import landlockpy as l, functools as f; l.Ruleset = f.partial(l.Ruleset, handled_net=3)"


@pytest.fixture
def walls_of(monkeypatch):
    """Has the proof try other walls than the real ones."""

    def use(change):
        launch = f"from gravitykit.grading.sandbox import walls; {change}; {proof.LAUNCH}"
        monkeypatch.setattr(proof, "LAUNCH", launch)
        proof.proven_places.cache_clear()

    yield use
    proof.proven_places.cache_clear()


@pytest.mark.skipif(sys.platform != "linux", reason="It takes Linux's walls apart")
@pytest.mark.parametrize(
    ("change", "escape"),
    [
        ("walls.landlock = lambda *_: None", "read a private file"),
        (f"walls.filter_calls = lambda: None; {ONLY_TCP}", "use the network"),
        (
            "real = walls.shut_in; walls.shut_in = lambda places: real(places._make([[], []]))",
            "numpy",
        ),
    ],
)
def test_the_proof_finds_a_hole(walls_of, change, escape):
    walls_of(change)
    with pytest.raises(NoSandbox, match=escape):
        proof.proven_places()


@pytest.mark.parametrize("command", [["grade", "bounce-half"], ["progress"]])
def test_where_it_does_not_hold_no_code_is_run_and_the_page_opens(
    command, walls_of, tmp_path, monkeypatch, capsys
):
    from grading.test_progress import NO_HALF, lesson

    walls_of("walls.shut_in = lambda places: None")
    asked = []
    for step in ("build_site", "serve"):
        target = f"gravitykit.web.site.build.{step}"
        monkeypatch.setattr(target, lambda *given, **more: asked.append(more))
    writing = f"open({str(tmp_path / 'made')!r}, 'w').close()"
    work = filled(before=[writing]) if len(command) > 1 else lesson(NO_HALF)
    write_zip(tmp_path / "class.zip", {"Ada/01-falling.ipynb": work})
    with chdir(tmp_path):
        assert main([*command, "class.zip"]) == 0
    assert asked[1]["page"] == f"teachers/#{asked[0]['passphrase']}"
    assert str(tmp_path / "class.zip") in capsys.readouterr().out
    assert not (tmp_path / "made").exists()
