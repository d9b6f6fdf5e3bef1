"""The notebooks that the site hands out, and what its front page says about each."""

import base64
import json
import re
from dataclasses import dataclass
from datetime import date
from io import BytesIO
from pathlib import Path

from nbformat import NotebookNode, from_dict
from PIL import Image, ImageOps, ImageStat

from gravitykit.course.class_file import IN_A_FOLDER
from gravitykit.course.editions import STAMP, is_next_cell, stamped
from gravitykit.course.ladder import answer
from gravitykit.course.notebook import cells_of, read_notebook, title_of
from gravitykit.course.syllabus import Course, Entry
from gravitykit.grading.class_folder import copy_class
from gravitykit.grading.hack import Hack
from gravitykit.grading.lessons import lessons
from gravitykit.view.art.platformer.posters import title_scene
from gravitykit.view.render.pictures import to_image

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
PICTURE_SIZE = (480, 270)
PASSED = re.compile(r"✓ (\S+) is right")  # how a verdict begins; assets/files.js reads it too


@dataclass(frozen=True)
class Card:
    """A notebook on the front page."""

    path: str
    title: str
    edition: str  # changes whenever the notebook's cells do
    checks: list[str]  # the functions that it checks
    picture: Image.Image | None = None
    remark: str = ""
    is_hack: bool = False
    after: str | None = None  # the lesson that a hack follows; a teacher's own may not say
    due: date | None = None
    ending: str = ""  # a lesson's closing line, with its link to the next

    @property
    def name(self) -> str:
        return Path(self.path).stem


def add_notebooks(course: Course, hacks: list[Hack], folder: Path) -> list[Card]:
    """Put the students' copies in `folder`, and return their cards in the front page's order."""
    copy_class(folder, course, hacks)
    (folder / IN_A_FOLDER).unlink(missing_ok=True)  # The site's library knows the course.
    handouts = [hack_card(hack, course, folder) for hack in hacks]
    cards = []
    for lesson in course.lessons:
        cards.append(lesson_card(lesson, course, folder))
        cards += [card for card in handouts if card.after == lesson.name]
    return cards + [card for card in handouts if card.after is None]


def lesson_card(lesson: Entry, course: Course, folder: Path) -> Card:
    solved, copy = map(from_dict, [read_notebook(lesson.path), read_notebook(folder / lesson.file)])
    checks = checks_in(solved)
    if lesson.is_own:  # It may have been saved with no outputs, and any of those may be an answer.
        checks = sorted(next(each.checks for each in lessons(course) if each.name == lesson.name))
    picture = picture_of(copy if lesson.is_own else solved) or to_image(title_scene(), 1)
    return Card(
        lesson.file,
        title_of(cells_of(copy)) or lesson.name,
        publish(copy, folder / lesson.file),
        checks,
        ImageOps.fit(picture.convert("RGB"), PICTURE_SIZE, centering=(0.5, 0)),  # with no caption
        remark="Optional" * lesson.is_optional,
        ending=next(filter(is_next_cell, copy.cells))["source"],
    )


def hack_card(hack: Hack, course: Course, folder: Path) -> Card:
    handout, solved = map(from_dict, [hack.handout, hack.notebook])
    code = [cell.source for cell in handout.cells if cell.cell_type == "code"]
    checks = {name for name in checks_in(solved) if name in "\n".join(code)}
    if not hack.is_shipped:  # It may have been saved with no outputs.
        checks |= hack.answers & answer.checks_in(code).keys()
    prose = "\n".join(cell.source for cell in handout.cells if cell.cell_type == "markdown")
    entry = next((each for each in course.hacks if each.name == hack.name), None)
    # Its opening line may be all that says what it follows.
    stated = re.search(r"(?m)^\*After lesson (\d\w*)", prose)
    after = next((e.name for e in course.lessons if stated and e.label == stated[1]), None)
    after = course.last_needed(entry) if entry and entry.needs else after
    follows = [f"after lesson {each.label}" for each in course.lessons if each.name == after]
    remark = " · ".join(follows + re.findall(r"(?m)^\*.*?(about \d+ minutes)", prose)[:1])
    return Card(
        f"{hack.name}.ipynb",
        hack.title,
        publish(handout, folder / f"{hack.name}.ipynb"),
        sorted(checks),
        remark=remark[:1].upper() + remark[1:],
        is_hack=True,
        after=after,
        due=entry.due if entry else None,
    )


def publish(notebook: NotebookNode, path: Path) -> str:
    """Write a notebook marked with its edition, which a student's copy then keeps. Return that."""
    notebook = stamped(notebook)
    # A teacher's own may name a kernel that the site lacks, and Jupyter would ask for another.
    notebook.metadata.kernelspec = KERNEL
    path.write_text(json.dumps(notebook), "utf-8")
    return str(notebook.metadata[STAMP])


def shown(notebook: NotebookNode, kind: str) -> list[str]:
    """All of a notebook's stored outputs of one MIME type."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return ["".join(output.data[kind]) for output in outputs if kind in output.get("data", {})]


def checks_in(solved: NotebookNode) -> list[str]:
    """The functions that pass a check in the solved edition."""
    return sorted({found[1] for found in map(PASSED.match, shown(solved, "text/plain")) if found})


def picture_of(solved: NotebookNode) -> Image.Image | None:
    """A lesson's richest picture of a game or, if it has no game, of anything."""

    def merit(png: bytes) -> tuple[bool, bool, int]:
        picture = Image.open(BytesIO(png)).convert("L")
        is_night = ImageStat.Stat(picture).mean[0] < 128  # Graphs and diagrams are on white.
        return picture.height >= 150, is_night, len(png)

    attached = [file for cell in solved.cells for file in cell.get("attachments", {}).values()]
    texts = shown(solved, "image/png") + [file.get("image/png") for file in attached]
    pngs = [base64.b64decode("".join(text)) for text in texts if text]
    return Image.open(BytesIO(max(pngs, key=merit))) if pngs else None
