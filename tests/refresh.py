"""Run notebooks of the teacher's edition afresh, and store their outputs.

    python tests/refresh.py 04 11 bounce-half     those whose names start like this
    python tests/refresh.py art                   the reference pictures of the game's art
    python tests/refresh.py                       all of them

Each runs in an empty folder, with the my_engine.py that the lessons before it build.
A picture gets its alt text from "alt" in its cell's metadata.
"""

import os
import sys
from tempfile import TemporaryDirectory

import nbformat
import reference_art
from nbclient import NotebookClient
from notebooks import LESSONS, prepare, read_notebook
from pictures import without_stand_ins

from gravitykit.files.saving import save
from gravitykit.folders import course_folder

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = read_notebook(path)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        prepare(folder, path)
        options = {"store_widget_state": False, "record_timing": False, "coalesce_streams": True}
        resources = {"metadata": {"path": folder}}
        NotebookClient(notebook, timeout=240, resources=resources, **options).execute()
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = without_stand_ins(cell.outputs)
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            data.pop(WIDGET, None)  # with no kernel, a reader should get the picture beside it
            if "image/png" in data and "alt" in cell.metadata:
                output.metadata.setdefault("image/png", {})["alt"] = cell.metadata["alt"]
    save(path, nbformat.writes(notebook) + "\n")


def main(starts):
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    notebooks = [*LESSONS, *sorted(course_folder("exercises").glob("*.ipynb"))]
    for start in starts or ["", "art"]:
        if start == "art":
            reference_art.store()
            continue
        matching = [path for path in notebooks if path.name.startswith(start)]
        if not matching:
            sys.exit(f"No notebook's name starts with {start}.")
        for path in matching:
            refresh(path)
            print("Stored", path.name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
