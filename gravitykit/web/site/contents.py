"""The notebooks that the site hands out, and what its front page says about each."""

import base64
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

from nbformat import NotebookNode, from_dict
from PIL import Image, ImageOps, ImageStat

from gravitykit.course.class_file import IN_A_FOLDER
from gravitykit.course.copies import copy_lessons
from gravitykit.course.editions import STAMP, stamped
from gravitykit.course.notebook import read_notebook
from gravitykit.course.syllabus import Course
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.proofreading import leaks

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

    @property
    def name(self) -> str:
        return Path(self.path).stem


def add_lessons(course: Course, folder: Path) -> list[Card]:
    """Put the student's copy of the course in `folder`."""
    copy_lessons(folder, course)
    (folder / IN_A_FOLDER).unlink(missing_ok=True)  # The site's library knows the course.
    cards = []
    for path in (lesson.path for lesson in course.lessons):
        solved, copy = map(from_dict, [read_notebook(path), read_notebook(folder / path.name)])
        title = solved.cells[0].source.partition("\n")[0].lstrip("# ")
        edition = publish(copy, folder / path.name)
        cards.append(Card(path.name, title, edition, checks_in(solved), picture_of(solved)))
    return cards


def find_hacks(names: Sequence[str]) -> list[Hack]:
    """The hacks that `--hack` names, each once. "all" stands for every shipped one."""
    hacks = [Hack(each) for name in names for each in (shipped() if name == "all" else [name])]
    for hack in hacks:
        if found := leaks(hack):
            raise ValueError(f"{hack.path} would put an answer on the site. {found[0]}")
    return list({hack.path and hack.path.resolve(): hack for hack in hacks}.values())


def add_hack(hack: Hack, folder: Path) -> Card:
    """Put a hack's handout in `folder`, with the files that the handout itself uses."""
    path = folder / f"{hack.name}.ipynb"
    if path.exists():
        raise ValueError(f"The site already has a {path.name}. Rename {hack.path}.")
    handout, solved = map(from_dict, [hack.handout, hack.notebook])
    code = "\n".join(cell.source for cell in handout.cells if cell.cell_type == "code")
    for name, content in hack.companions().items():
        # One that only the answer or a hidden test names may hold the answer.
        file, module = re.escape(name), re.escape(Path(name).stem)
        is_used = re.search(rf"""{file}["']|^(from|import) {module}\b""", code, re.MULTILINE)
        if is_used and not name.endswith(".ipynb"):
            add_companion(folder / name, content)
    prose = "\n".join(cell.source for cell in handout.cells if cell.cell_type == "markdown")
    remark = re.search(r"^\*(After lesson (\d+).*?minutes)", prose, re.MULTILINE)
    edition = publish(handout, path)
    checks = [name for name in checks_in(solved) if name in code]
    card = Card(path.name, hack.title, edition, checks, is_hack=True)
    return replace(card, remark=remark[1], after=f"{int(remark[2]):02}") if remark else card


def in_order(lessons: list[Card], hacks: list[Card]) -> list[Card]:
    """The cards as the front page shows them: each hack after its lesson, or else at the end."""
    cards = []
    for lesson in lessons:
        cards += [lesson, *(hack for hack in hacks if hack.after == lesson.name[:2])]
    return cards + [hack for hack in hacks if hack not in cards]


def add_companion(path: Path, content: bytes) -> None:
    """Students have one folder, so two hacks can share a file but not just its name."""
    if path.exists() and path.read_bytes() != content:
        raise ValueError(f"The site already has another {path.name}. Rename your hack's.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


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
    pngs = [base64.b64decode(text) for text in texts if text]
    if not pngs:
        return None
    best = Image.open(BytesIO(max(pngs, key=merit))).convert("RGB")
    return ImageOps.fit(best, PICTURE_SIZE, centering=(0.5, 0))  # without a caption at the foot
