"""A made-up class, as Canvas would hand it over, for trying `gravitykit grade`."""

import copy
import csv
import io
import tomllib
import zipfile
from pathlib import Path
from typing import Any

from gravitykit.files.saving import save_new
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import notebook_text, role
from gravitykit.grading.names import simple
from gravitykit.grading.printing import command

HACK = "bounce-half"
FIRST_ID = 1001


def students() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("sample_class.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["student"])


def handed_in(hack: Hack, student: dict[str, Any]) -> str:
    """The handout as this student filled it in."""
    notebook = copy.deepcopy(hack.handout)
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].replace('NAME = ""', f'NAME = "{student["name"]}"')
        if role(cell).get("solution"):
            part = "code" if cell["cell_type"] == "code" else "explanation"
            cell["source"] = student.get(part, cell["source"]).strip()
    text = notebook_text(notebook)
    return text[: len(text) // 2] if student.get("cut_short") else text


def write_sample(hack: Hack, folder: Path) -> str:
    """Write the download and the gradebook export. Return what to do with them."""
    if hack.name != HACK:
        raise ValueError(f"The made-up class did one hack: {command('assign', HACK, '--sample')}")
    download, export = folder / "sample-submissions.zip", folder / "sample-gradebook.csv"
    packed, table = io.BytesIO(), io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["Student", "ID", "SIS Login ID", "Section", f"{HACK} (1)"])
    writer.writerow(["    Points Possible", "", "", "", "10.00"])
    with zipfile.ZipFile(packed, "w") as archive:
        for number, student in enumerate(students(), start=FIRST_ID):
            writer.writerow([student["name"], number, "", "A made-up class", ""])
            if not student.get("absent"):
                prefix = f"{simple(student['name'])}{'_LATE' * student.get('late', 0)}_{number}"
                name = f"{prefix}_{number + 5000}_{HACK}.ipynb"
                archive.writestr(zipfile.ZipInfo(name), handed_in(hack, student))
    for path, data in [(download, packed.getvalue()), (export, table.getvalue().encode())]:
        save_new(path, data)
    return (
        f"A made-up class is in {download} and {export}. Grade it with:\n"
        f"  {command('grade', HACK, download, '--gradebook', export)}"
    )
