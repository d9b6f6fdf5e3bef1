"""feedback.zip: every student's feedback, named as their school system needs to take it back."""

import io
import re
import zipfile
from pathlib import PurePosixPath

from gravitykit.grading.filling import Filling
from gravitykit.grading.handout import notebook_text
from gravitykit.grading.names import CANVAS
from gravitykit.grading.pages import Pages
from gravitykit.grading.rows import Row


def feedback_zip(rows: list[Row], pages: Pages, filling: Filling | None) -> tuple[bytes, list[str]]:
    """The zip, and a line on each student whose feedback could not be put in it."""
    packed, lines = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in (row for row in rows if row.counts and row.file):
            files = files_for(row, pages, filling)
            if not files:
                lines.append(f"{row.name} is not in feedback.zip. Hand back {row.page} yourself.")
            for name, content in files.items():
                if name in archive.NameToInfo:  # namesakes
                    name = str(PurePosixPath(name).with_name(PurePosixPath(row.page).name))
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue(), lines


def files_for(row: Row, pages: Pages, filling: Filling | None) -> dict[str, bytes]:
    if row.label.system == "Canvas":
        return for_canvas(row, pages)
    page = (pages.folder / row.page).read_bytes()
    if filling and filling.book.system == "Moodle":
        # A group's own number would take its feedback to whichever student has the same one.
        people = [(each.name, each.id) for each in filling.students_of(row)]
    elif row.label.system == "Moodle":
        people = [(row.label.name, row.label.id)] if row.label.id.isdigit() else []
    else:
        return {f"{safe(row.name)}.html": page}
    # Moodle cuts a folder's name at each "_", and takes the second part for the participant.
    folders = [
        f"{safe(name).replace('_', ' ')}_{id_}_assignsubmission_file_" for name, id_ in people
    ]
    return {f"{folder}/{safe(row.hack.name)}-feedback.html": page for folder in folders}


def for_canvas(row: Row, pages: Pages) -> dict[str, bytes]:
    """Canvas renames an upload after the file that it answers, so it must be of that kind."""
    label = CANVAS.search(row.file)
    if not (label and label["order"]):  # text typed into Canvas, which has no file to answer
        return {}
    name = row.file[label.start() :].lstrip("/").partition("/")[0]
    kind = PurePosixPath(name).suffix.lower()
    if kind in (".html", ".htm"):
        return {name: (pages.folder / row.page).read_bytes()}
    if kind == ".zip":
        inner = io.BytesIO()
        with zipfile.ZipFile(inner, "w") as archive:
            archive.writestr(
                zipfile.ZipInfo("feedback.html"), (pages.folder / row.page).read_bytes()
            )
        return {name: inner.getvalue()}
    if kind in (".py", ".txt"):
        lines = pages.markdown(row, picture=False).split("\n")
        return {name: "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()}
    if kind in (".ipynb", ".json"):
        cell = {
            "cell_type": "markdown",
            "metadata": {},
            "source": pages.markdown(row, picture=True),
        }
        if row.result.curve:
            cell["attachments"] = {"curve.png": {"image/png": pages.picture(row.result.curve)}}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return {name: notebook_text(notebook).encode(errors="replace")}
    return {}


def safe(name: str) -> str:
    """A name that every system allows for a file, and that none hides."""
    return re.sub(r"[^\w ,'()-]", " ", name).strip()[:80] or "student"
