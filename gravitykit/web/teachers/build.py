"""The files of the page for teachers. Anyone who can open the site can fetch them all."""

import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from gravitykit.course.carried import KEY
from gravitykit.course.class_file import shipped_course
from gravitykit.course.copies import lesson_copy
from gravitykit.course.notebook import cells_of, read_notebook, title_of
from gravitykit.course.syllabus import Course, Entry
from gravitykit.grading.handout import Json, code_cell
from gravitykit.web.python.library import files_of, metadata_of, write_zip
from gravitykit.web.python.scripts import standalone
from gravitykit.web.teachers.hacks import LESSON, TITLES
from gravitykit.web.teachers.passphrases import locked, weakness

HERE = Path(__file__).parent


def add_teachers_files(folder: Path, course: Course, passphrase: str = "") -> None:
    """Write the page's scripts, and the Python that it needs beside the students' library.zip."""
    if passphrase and (why := weakness(passphrase)):
        raise ValueError(why)
    shutil.copytree(HERE / "assets", folder, copy_function=shutil.copyfile)
    (folder / "sandbox-worker.js").write_text(
        standalone(HERE / "assets/sandbox-worker.js"), "utf-8"
    )
    package = __name__.rpartition(".")[0].replace(".", "/")
    files = {f"{package}/{path.name}": path.read_bytes() for path in HERE.glob("*.py")}
    for name in ("latex2mathml", "markdown_it", "mdurl", "zxcvbn"):
        files |= files_of(name)
        files |= metadata_of(name)
    files[f"{package}/{TITLES.name}"] = json.dumps(titles()).encode()
    for lesson in course.known:
        files[f"gravitykit/lessons/{lesson.file}"] = outline_of(lesson)
    write_zip(folder / "grading.zip", files)
    (folder / "answers.locked").write_bytes(locked(answers(), passphrase) if passphrase else b"")


def course_hacks() -> dict[str, Path]:
    """Those that course.toml names, and never a private one that is kept in exercises/."""
    return {hack.name: hack.path for hack in shipped_course().hacks}


def titles() -> dict[str, str]:
    """All that the page knows of the course's hacks, until it has their answers."""
    return {name: title_of(cells_of(read_notebook(path))) for name, path in course_hacks().items()}


def answers() -> bytes:
    """A zip of the solved hacks and the lesson's template, at their places in the package."""
    with ZipFile(content := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"gravitykit/course/template/{LESSON.name}", LESSON.read_bytes())
        for path in course_hacks().values():
            archive.writestr(f"gravitykit/exercises/{path.name}", path.read_bytes())
    return content.getvalue()


def outline_of(lesson: Entry) -> bytes:
    """What the progress grid needs of a student's copy: its title, its code and what it carries."""
    copy = lesson_copy(read_notebook(lesson.path), lesson.name)
    cells = cells_of(copy)
    outline: list[Json] = [{"cell_type": "markdown", "source": f"# {title_of(cells)}"}]
    outline += [code_cell(cell.source) for cell in cells if cell.is_code]
    return json.dumps({"cells": outline, "metadata": {KEY: copy["metadata"][KEY]}}).encode()
