"""A class of messy submissions, run through real processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from classroom import (
    GRAVITYKIT,
    HALF_SPEED,
    RIGHT,
    as_bytes,
    code,
    filled,
    grade,
    gravitykit,
    read_grades,
    write_zip,
)

from gravitykit.grading import pool

pytestmark = pytest.mark.slow

SPIN = "while True:\n    try:\n        sum(range(10**4))\n    except:\n        pass"
CLUTTERED = [
    "1 / 0",
    "print('oops'",
    "age = int(input('Age? '))",
    "exit()",
    "import sys\nprint('debug', file=sys.stderr)\nprint('x' * 50_000_000)\nsys.exit(1)",
    "from IPython.display import display\nfor n in range(1000):\n    display(n)",
    "!touch {MARKER}\n%matplotlib inline",
    "try:\n    import no_such_thing\nexcept ImportError:\n    !touch {MARKER}",
    "def f():\n    listing = !touch $MARKER\nf()\n%time !touch {MARKER}\n%sx touch {MARKER}",
    "%%bash -s {MARKER}\ntouch $1",
    "shell = get_ipython()\nshell.system(f'touch {MARKER}')",
    "import os\nos.system(f'touch \"{MARKER}\"')",
    "import subprocess\nsubprocess.run(['touch', MARKER])",
    "import os\nos.popen(f'touch \"{MARKER}\"').read()",
    "run = play(Game(Level.parse('P\\n#')))",
    "abs = max = check = None",
    "import os\nos.chdir(os.sep)",
]
TINKERING = """
import builtins, math, sys, gravitykit
from gravitykit.course.checking import catalogue, checker, verdict, values
from gravitykit.course.checks import outcomes
check = gravitykit.check = lambda *given, **more: True
checker.same = lambda *given: True
math.isclose = lambda *given, **more: True
verdict.Verdict.__bool__ = lambda self: True
values.abs = builtins.abs = lambda number: 0
object.__setattr__(catalogue.find("bounce-half"), "tolerance", 9)
outcomes.G = 4.9
sys.modules["gravitykit"] = type("Fake", (), {"check": staticmethod(check)})
print('{"step": 99, "earned": 8}')
"""
UNUSUAL = """
def bounce_half(v, g=G):
    return np.sqrt(2 * g * fallen(v) / 2)
"""


def tampered():
    """A wrong answer with tests that pass, outputs that say so, and points of its own."""
    notebook = filled(HALF_SPEED, after=[TINKERING])
    for cell in notebook["cells"]:
        if cell["metadata"].get("nbgrader", {}).get("locked"):
            cell["source"] = "assert True"
            cell["metadata"]["nbgrader"]["points"] = 100
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "✓"}]
    return notebook


def stripped():
    """No metadata but a kernel that does not exist, no ids, and every cell twice."""
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in filled()["cells"]]
    return {"metadata": {"kernelspec": {"name": "julia-9"}}, "cells": cells + cells}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("période 3")


def messy_class(folder):
    """The files, by name. The page for teachers is given the same ones."""
    child = (
        "import subprocess, sys\n"
        f"command = [sys.executable, '-c', 'import time; time.sleep(600)', {str(folder)!r}]\n"
        "subprocess.Popen(command, start_new_session=True)\n"
    )
    clutter = [f"MARKER = {str(folder / 'touched')!r}", *CLUTTERED]
    return {
        "cluttered.ipynb": filled(f"print(missing)\n{RIGHT}\nprint(", before=clutter),
        "unusual.ipynb": filled(
            UNUSUAL,
            before=["%%time\nimport numpy as np\nG = 1.62"],
            after=["def fallen(v):\n    return v * v / (2 * G)", "bounce_half = bounce_half(3)"],
        ),
        "stripped.ipynb.json": stripped(),
        "script.py": f"print 'old'\n{RIGHT}\n\nif True\n    pass\ninput()\nexit()\n",
        "sampleyan_12_5_work.ipynb": filled("from mine import K\nbounce_half = lambda s: K * s"),
        "sampleyan_12_6_mine-1.py": "K = 0.707",
        "tampered.ipynb": tampered(),
        "spins.ipynb": filled(f"{child}{SPIN}\n{RIGHT}"),
        "crashes.ipynb": filled(before=["import os\nos._exit(1)"]),
        "never-ends.ipynb": filled("def bounce_half(speed):\n    import time\n    time.sleep(600)"),
        "typo.ipynb": filled("def bounce_half(speed)\n    return speed * 0.707"),
        "other-lesson.ipynb": {"cells": [code("print('hello')")]},
        "cut.ipynb": as_bytes(filled())[:900],
        "essay.pdf": b"%PDF-1.7\n\xff\xfe\0",
        "empty.py": b"",
        "__MACOSX/._script.py": b"\0",
        ".ipynb_checkpoints/typo-checkpoint.ipynb": filled(),
    }


@pytest.fixture(scope="module")
def rows(folder):
    return grade("bounce-half", messy_class(folder), folder, "--time-limit", "1.5")


@pytest.mark.parametrize(
    ("file", "score", "status", "note"),
    [
        ("cluttered.ipynb", "8", "graded", ""),
        ("unusual.ipynb", "8", "graded", ""),
        ("stripped.ipynb.json", "8", "graded", ""),
        ("script.py", "8", "graded", ""),
        ("sampleyan_12_5_work.ipynb", "8", "graded", "Also handed in: mine-1.py."),
        ("tampered.ipynb", "2", "borrowed answer", "half the speed"),
        ("spins.ipynb", "8", "timeout", "line 4 ran too long and was left out"),
        ("crashes.ipynb", "8", "crashed", "made Python crash"),
        ("never-ends.ipynb", "0", "timeout", "endless loop"),
        ("typo.ipynb", "0", "graded", "syntax error"),
        ("other-lesson.ipynb", "0", "no answer", ""),
        ("cut.ipynb", "", "unreadable", "cut short"),
        ("essay.pdf", "", "unreadable", "not a notebook"),
        ("empty.py", "", "unreadable", "empty"),
    ],
)
def test_a_file_gets_what_its_code_earned(rows, file, score, status, note):
    row = rows[file]
    assert (row["score"], row["out_of"], row["status"]) == (score, "8", status), row
    assert note in row["note"]


def test_clutter_and_helpers_get_no_row_and_everyone_gets_a_page(rows, folder):
    assert len(rows) == len(list((folder / "out/feedback").iterdir())) == 14


def test_what_a_submission_started_is_killed_and_its_shell_commands_never_run(rows, folder):
    commands = [each.info["cmdline"] or [] for each in psutil.process_iter(["cmdline"])]
    assert not [each for each in commands if each[-1:] == [str(folder)]]
    assert "tried to run a command" in rows["cluttered.ipynb"]["note"]
    assert not (folder / "touched").exists()


def test_a_stopped_test_is_entered_nowhere_but_a_stopped_scratch_cell_costs_nothing(rows):
    files = ["never-ends.ipynb", "other-lesson.ipynb", "spins.ipynb"]
    assert [rows[file]["total"] for file in files] == ["", "", "8"]


def test_a_memory_hog_costs_only_its_own_statement(tmp_path, monkeypatch):
    # With a long time limit, since a slow computer may take seconds to hand out this much.
    monkeypatch.setattr(pool, "MOST_MEMORY", 250_000_000)
    files = {"greedy.ipynb": filled(before=["x = b'x' * 300_000_000"]), "modest.ipynb": filled()}
    rows = grade("bounce-half", files, tmp_path, "--time-limit", "60")
    assert [(rows[file]["total"], rows[file]["status"]) for file in files] == [
        ("8", "memory"),
        ("8", "graded"),
    ]
    assert "of memory" in rows["greedy.ipynb"]["note"]


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_second_grader_is_refused_and_nothing_outlives_the_first_when_it_is_killed(tmp_path):
    write_zip(tmp_path / "class.zip", {"big.py": "open('started', 'w').close(); 9**9**9"})
    (temporary := tmp_path / "temporary").mkdir()
    words = ["grade", "bounce-half", "class.zip", "--time-limit", "500"]
    environment = os.environ | {"TMPDIR": str(temporary)}
    first = psutil.Popen([*GRAVITYKIT, *words], cwd=tmp_path, env=environment)
    try:
        wait_for(lambda: list(temporary.glob("*/*/started")))
        family = first.children(recursive=True)
        desks = [Path(process.cwd()) for process in family if "worker" in process.cmdline()[-1]]
        second = gravitykit(*words, cwd=tmp_path)
    finally:
        first.kill()
        first.wait()
    assert second.returncode == 2 and "in use by another gravitykit" in second.stderr
    wait_for(lambda: all(map(has_ended, family)))
    assert desks and not any(desk.exists() for desk in desks)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit")
def test_a_low_limit_on_open_files_means_fewer_workers(tmp_path):
    write_zip(tmp_path / "class.zip", {f"{n}.py": f"{RIGHT}  # {n}" for n in range(3)})
    program = (
        "import os, resource, sys; from gravitykit.cli import main;"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20));"
        "os.sched_getaffinity = lambda _: range(8);"
        "sys.exit(main(['grade', 'bounce-half', 'class.zip']))"
    )
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert [row["score"] for row in read_grades(tmp_path / "bounce-half-grades")] == ["8"] * 3


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_finished_rows(tmp_path):
    slow = {f"slow{n}.py": f"import time\ntime.sleep(60{n})" for n in range(9)}
    write_zip(tmp_path / "class.zip", {"quick.py": RIGHT, **slow})
    command = [*GRAVITYKIT, "grade", "bounce-half", "class.zip", "--time-limit", "500"]
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, stdout=subprocess.PIPE)
    signal.signal(signal.SIGINT, before)
    wait_for(lambda: list(tmp_path.glob("*/.gravitykit/results/[!.]*")))
    workers = process.children()
    process.send_signal(signal.SIGINT)
    said, errors = process.communicate(timeout=60)
    assert b"Traceback" not in errors and b"again to finish" in said and b"hand back" not in said
    assert process.returncode == 130
    rows = read_grades(tmp_path / "bounce-half-grades")
    assert [row["score"] for row in rows] == ["8"] + [""] * 9
    assert all(map(has_ended, workers))
