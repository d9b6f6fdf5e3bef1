"""Grade one made-up class on the site's page for teachers, in Chromium, and then with nbgrader.

    python benchmarks/teachers_page.py [--students 30] [--large 300] [--nbgrader PYTHON]

The time runs from opening the page in a new profile, with the zip dropped at once, until every
report is written. The memory is the peak of all the browser's processes together.
"""

import argparse
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from grading import HACK, theirs, write_class

from gravitykit.web.hosting import host

# The tests' package is called browser too, so it must come before this folder's browser.py.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.harness import open_browser  # noqa: E402
from browser.pyodide_source import pyodide_folder  # noqa: E402
from browser.teachers.teacher import Teacher, build_page  # noqa: E402


def browser_megabytes():
    """Pages of memory that its processes share are counted once where the system can tell."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "node" not in process.name():  # which drives the browser
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def on_the_page(root, folder):
    """Seconds, peak MB, and each student's score."""
    download = shutil.make_archive(folder, "zip", folder)
    with open_browser() as browser:
        began, peak = time.perf_counter(), 0
        with Teacher(browser, root) as teacher:
            teacher.drop(download, wait=False)
            while teacher.page.get_attribute("body", "data-state") != "ready":
                peak = max(peak, browser_megabytes())
                teacher.page.wait_for_timeout(500)
            seconds = time.perf_counter() - began
            rows = teacher.grades(folder.parent).values()
    print(f"The page {len(rows):>4} submissions {seconds:6.1f} s; peak {peak:.0f} MB", flush=True)
    return seconds, peak, {row["student"]: float(row["score"]) for row in rows}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--large", type=int, default=0, help="also grade a class of this size")
    parser.add_argument("--nbgrader", metavar="PYTHON", help="one that has nbgrader installed")
    arguments = parser.parse_args()
    count = arguments.students
    with tempfile.TemporaryDirectory() as scratch:
        with host(build_page(Path(scratch, "site"), pyodide_folder())) as root:
            folder = write_class(Path(scratch, "class"), count)
            seconds, peak, scores = on_the_page(root, folder)
            if arguments.large:
                large = on_the_page(root, write_class(Path(scratch, "large"), arguments.large))
                print(f"{large[1] / peak:.2f} times the memory")
        if arguments.nbgrader:
            peer, peer_scores = theirs(HACK, folder, arguments.nbgrader)
            same = sum(scores[student] == peer_scores[student] for student in scores)
            print(f"nbgrader {count:>4} submissions {peer.seconds:6.1f} s")
            print(f"{peer.seconds / seconds:.1f} times as fast; {same} of {count} scores agree")


if __name__ == "__main__":
    main()
