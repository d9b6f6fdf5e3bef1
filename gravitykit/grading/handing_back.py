"""feedback.zip: every student's feedback, named as their school system needs to take it back."""

import io
import json
import re
import zipfile
from pathlib import PurePosixPath

from gravitykit.grading.filling import Filling
from gravitykit.grading.gradebook import Gradebook
from gravitykit.grading.handout import Json
from gravitykit.grading.names import CANVAS
from gravitykit.grading.pages import Pages
from gravitykit.grading.rows import Row

BY_HAND = "hand back yourself"  # a folder in the zip


def steps_for(rows: list[Row], book: Gradebook | None) -> list[str]:
    """What to upload, in the order that works."""
    systems = {row.student.system for row in rows} | {book.system if book else ""}
    steps = []
    if "Moodle" in systems:
        # A feedback file counts as a change to the grade, and the import skips changed grades.
        sheet = book.name if book else "the filled grading worksheet, if you use one"
        steps.append(f"First, in Moodle, choose Upload grading worksheet, and give it {sheet}.")
        steps.append("Only then choose Upload multiple feedback files in a zip: feedback.zip.")
    elif "Canvas" in systems:
        steps += [f"In Canvas's Grades, choose Import, and give it {book.name}."] if book else []
        steps.append("On the assignment's page, choose Re-Upload Submissions: feedback.zip.")
    return steps or ["Unzip feedback.zip. Give each student their page, and enter their total."]


def feedback_zip(rows: list[Row], pages: Pages, filling: Filling | None) -> tuple[bytes, list[str]]:
    """The zip, and a line on those whose page an upload will not take to them."""
    packed, by_hand, unsure = io.BytesIO(), [], []
    has_upload = any(row.student.is_numbered for row in rows)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in (row for row in rows if row.counts):
            if row.work.question:
                unsure.append(row.file)
                continue
            page = (pages.folder / row.page).read_bytes()
            files = files_for(row, page, pages, filling)
            if not any(name.endswith(".html") for name in files):  # which any phone shows
                files[f"{BY_HAND}/" * has_upload + f"{safe(row.name)}.html"] = page
                by_hand += [row.name] * has_upload
            for name, content in files.items():
                if name in archive.NameToInfo:  # namesakes
                    name = str(PurePosixPath(name).with_name(PurePosixPath(row.page).name))
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    lines = {
        f"Send these students their pages, from “{BY_HAND}” in feedback.zip": by_hand,
        "These have no feedback in feedback.zip until you say whose they are": unsure,
    }
    return packed.getvalue(), [f"{what}: {'; '.join(who)}." for what, who in lines.items() if who]


def files_for(row: Row, page: bytes, pages: Pages, filling: Filling | None) -> dict[str, bytes]:
    """What the student's school system can take back to them."""
    if row.label.system == "Canvas":
        # Canvas goes by the numbers in the file's name, even if the teacher says it is another's.
        return for_canvas(row, page, pages) if row.label.person.is_same(row.student) else {}
    if filling and filling.book.system == "Moodle":
        # A group's own number would take its feedback to whichever student has the same one.
        people = [(each.name, each.id) for each in filling.students_of(row)]
    else:
        people = [(row.name, row.student.id)] if row.student.system == "Moodle" else []
    # Moodle cuts a folder's name at each "_", and takes the second part for the participant.
    folders = [
        f"{safe(name).replace('_', ' ')}_{id_}_assignsubmission_file_" for name, id_ in people
    ]
    return {f"{folder}/{safe(row.hack.name)}-feedback.html": page for folder in folders}


def for_canvas(row: Row, page: bytes, pages: Pages) -> dict[str, bytes]:
    """Canvas shows an upload as its own ending says, but saves it under the student's file name."""
    label = CANVAS.search(row.file)
    if not (label and label["order"]):  # text typed into Canvas, which has no file to answer
        return {}
    name = row.file[label.start() :].lstrip("/").partition("/")[0]
    kind = PurePosixPath(name).suffix.lower()
    if kind in (".html", ".htm"):
        return {str(PurePosixPath(name).with_suffix(".html")): page}
    if kind == ".zip":
        inner = io.BytesIO()
        with zipfile.ZipFile(inner, "w") as archive:
            archive.writestr(zipfile.ZipInfo("feedback.html"), page)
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
        return {str(PurePosixPath(name).with_suffix(".html")): page_and_notebook(page, cell)}
    return {}


def page_and_notebook(page: bytes, cell: Json) -> bytes:
    """One file that a browser shows as the page, and that Jupyter opens as a notebook of this cell.

    The page is the first text in the notebook's metadata. It is spelt with nothing that JSON would
    escape, hides the few letters before it, and ends by opening a comment round all the rest.
    """
    text = page.decode().replace("'", "&#39;").replace('"', "'").replace("\\", "&#92;")
    head, body = text.removesuffix("\n</body>\n</html>").split("<body>")
    hidden = "<style>body { font-size: 0 } main { font-size: 1rem } table { font: inherit }</style>"
    shown = re.sub(
        r"[^ -~]", lambda c: f"&#{ord(c[0])};", f"{' '.join(head.split())}{hidden}<main>{body}"
    )
    rest = json.dumps({"cells": [cell], "nbformat": 4, "nbformat_minor": 4}).replace(">", r"\u003e")
    return f'{{"metadata": {{"page": "{shown}</main><!--"}}, {rest[1:]}'.encode()


def safe(name: str) -> str:
    """A name that every system allows for a file, and that none hides."""
    return re.sub(r'[\0-\x1f<>:"/\\|?*.]', " ", name).strip()[:60] or "student"
