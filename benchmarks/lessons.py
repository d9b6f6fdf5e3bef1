"""How long each lesson takes to run from a cold kernel. The aim is under 15 s.

python benchmarks/lessons.py          every lesson
python benchmarks/lessons.py 01 04    some of them
"""

import os
import sys
import tempfile
import time

import nbformat
from nbclient import NotebookClient

from gravitykit.folders import course_folder

AIM = 15  # seconds


def seconds_to_run(path):
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": scratch}}).execute()
        return time.perf_counter() - started


if __name__ == "__main__":
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    for path in sorted(course_folder("lessons").glob("*.ipynb")):
        if path.name.startswith(tuple(sys.argv[1:]) or ""):
            seconds = seconds_to_run(path)
            print(f"{path.stem:24}{seconds:5.1f} s{'   over the aim' * (seconds >= AIM)}")
