"""Grade made-up classes with gravitykit, and then with nbgrader.

    python benchmarks/grading.py [--students 30] [--large 300] [--nbgrader PYTHON]
    python benchmarks/grading.py --generated 6 [--nbgrader PYTHON]

PYTHON has nbgrader installed (default: this one; `pip install ".[benchmark]"`). Both run the
students' notebooks on this Python. The first form times one class on a shipped hack, where the two
must agree on every score. The second compares scores on so many seeded hacks, whose students reuse,
rebind and mutate names: whatever gets full marks from nbgrader must get them here.
"""

import argparse
import csv
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from generated import generated_hack, generated_submission

from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import notebook_text
from gravitykit.grading.sample import handed_in, students

HACK = Hack("bounce-half")
GRAVITYKIT = [sys.executable, "-m", "gravitykit"]
ON_EIGHT_CORES = [
    sys.executable,
    "-c",
    "import os, sys; os.sched_getaffinity = lambda _: range(8);"
    "from gravitykit.cli import main; sys.exit(main())",
]
GENERATED_CLASS = 8  # students


class Figures(NamedTuple):
    seconds: float
    alone: float  # MB at the peak, of the command itself
    together: float  # and with the processes that it starts
    files: int  # descriptors that the command had open at once


def write_class(folder, count):
    """The readable files of the sample class, over and over. No two are the same file."""
    kinds = [each for each in students() if not (each.get("absent") or each.get("cut_short"))]
    folder.mkdir(parents=True)
    for number, student in zip(range(count), itertools.cycle(kinds)):
        text = handed_in(HACK, student | {"name": f"s{number:03}"})
        (folder / f"s{number:03}_{number}_1_work.ipynb").write_text(text, encoding="utf-8")
    return folder


def descriptors(process):
    """As macOS would count them. It has no eventfd, and takes a pair of sockets for each."""
    if sys.platform != "linux":
        return process.num_fds() if os.name == "posix" else 0
    targets = [os.readlink(path) for path in Path(f"/proc/{process.pid}/fd").iterdir()]
    return len(targets) + sum("eventfd" in target for target in targets)


def measure(command, folder, **environment):
    # Both tools may keep their compiled code, as they do when installed.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    began, alone, together, files = time.perf_counter(), 0, 0, 0
    with tempfile.TemporaryFile("w+") as log:
        process = psutil.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        for tick in itertools.count(1):
            if process.poll() is not None:
                break
            with suppress(psutil.Error, OSError):
                if tick % 20 == 0:
                    sizes = [each.memory_info().rss for each in [process, *process.children()]]
                    alone, together = max(alone, sizes[0]), max(together, sum(sizes))
                    files = max(files, descriptors(process))
            time.sleep(0.005)
        log.seek(0)
        if process.returncode:
            sys.exit(log.read()[-3000:])
    return Figures(time.perf_counter() - began, alone / 1e6, together / 1e6, files)


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def ours(hack, folder, program=GRAVITYKIT):
    figures = measure([*program, "grade", hack.path, folder, "--out", "out"], folder.parent)
    return figures, read_rows(folder.parent / "out/grades.csv")


def again_with_marks(folder, rows):
    """Type a written mark and a comment in every row, and grade again."""
    with (folder.parent / "out/grades.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"written": 1, "comment": "Say why, too."} for row in rows)
    figures, rows = ours(HACK, folder)
    assert all(float(row["total"]) == float(row["score"]) + 1 for row in rows)
    return figures


def theirs(hack, folder, python):
    """Only `nbgrader autograde` is timed: not its set-up, and it writes no feedback pages."""
    course = folder.parent / "course"
    for file in [hack.path, *folder.iterdir()]:
        place = "source" if file == hack.path else f"submitted/{file.name.split('_')[0]}"
        (course / place / "hack").mkdir(parents=True)
        shutil.copy(file, course / place / "hack" / hack.path.name)
    kernel = {"argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (course / "kernels/python3").mkdir(parents=True)
    (course / "kernels/python3/kernel.json").write_text(json.dumps(kernel | {"language": "python"}))
    nbgrader = [python, "-m", "nbgrader"]
    path = f"{Path(python).absolute().parent}{os.pathsep}{os.environ['PATH']}"  # it runs alembic
    settings = {"PATH": path, "JUPYTER_PATH": str(course)}
    measure([*nbgrader, "generate_assignment", "hack"], course, **settings)
    figures = measure([*nbgrader, "autograde", "hack"], course, **settings)
    measure([*nbgrader, "export"], course, **settings)
    rows = read_rows(course / "grades.csv")
    return figures, {row["student_id"]: float(row["score"]) for row in rows}


def show(name, count, figures):
    print(
        f"{name:<10} {count:>4} submissions {figures.seconds:6.2f} s; peak memory "
        f"{figures.alone:.0f} MB, or {figures.together:.0f} MB with what it starts",
        flush=True,
    )


def time_a_class(scratch, count, large, nbgrader):
    ours(HACK, write_class(scratch / "warm-up/class", 1))
    folder = write_class(scratch / "class", count)
    figures, rows = ours(HACK, folder)
    show("gravitykit", count, figures)
    second = again_with_marks(folder, rows).seconds
    print(f"again, after typing marks: {second:.2f} s, {second / figures.seconds:.3f} of the first")
    if nbgrader:
        peer, scores = theirs(HACK, folder, nbgrader)
        show("nbgrader", count, peer)
        same = sum(float(row["score"]) == scores[row["student"]] for row in rows)
        print(f"{peer.seconds / figures.seconds:.1f} times as fast; {same} of {count} scores agree")
    files = ours(HACK, write_class(scratch / "eight/class", 9), ON_EIGHT_CORES)[0].files
    print(f"eight workers: {files} file descriptors, of the 256 that macOS allows", flush=True)
    if large:
        more, _ = ours(HACK, write_class(scratch / "large/class", large))
        show("gravitykit", large, more)
        longer, larger = more.seconds / figures.seconds, more.alone / figures.alone
        print(f"{longer:.1f} times the time, and {larger:.2f} times the memory")


def compare_generated(scratch, seeds, nbgrader):
    tally = Counter()
    for seed in range(seeds):
        (folder := scratch / f"{seed}/class").mkdir(parents=True)
        solved, answers = generated_hack(seed)
        (folder.parent / "generated.ipynb").write_text(notebook_text(solved), "utf-8")
        hack = Hack(str(folder.parent / "generated.ipynb"))
        for number in range(GENERATED_CLASS):
            text = notebook_text(generated_submission(hack.handout, answers, f"{seed} {number}"))
            (folder / f"s{number}_{number}_1_work.ipynb").write_text(text, "utf-8")
        _, scores = theirs(hack, folder, nbgrader)
        for row in ours(hack, folder)[1]:
            peer, score = scores[row["student"]], float(row["score"])
            here = "the same" if score == peer else "more" if score > peer else "LESS"
            there = "full marks" if peer == hack.out_of else "some marks"
            tally[f"{there} from nbgrader, and {here} here ({row['status']})"] += 1
    for outcome, count in sorted(tally.items()):
        print(f"{count:>4} {outcome}")
    sys.exit(any("LESS" in outcome for outcome in tally))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--large", type=int, default=0, help="also grade a class of this size")
    parser.add_argument("--generated", type=int, default=0, help="compare on so many hacks")
    parser.add_argument("--nbgrader", default=sys.executable, metavar="PYTHON")
    arguments = parser.parse_args()
    nbgrader = arguments.nbgrader
    if subprocess.run([nbgrader, "-c", "import nbgrader"], capture_output=True).returncode:
        nbgrader = None
        print("nbgrader is not installed, so there is nothing to compare with.")
    with tempfile.TemporaryDirectory() as scratch:
        if not arguments.generated:
            time_a_class(Path(scratch), arguments.students, arguments.large, nbgrader)
        elif nbgrader:
            compare_generated(Path(scratch), arguments.generated, nbgrader)


if __name__ == "__main__":
    main()
