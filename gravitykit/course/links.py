"""The links in a student's copy, which follow the course that it is in."""

import re
from typing import Any
from urllib.parse import quote, unquote

from gravitykit.course.editions import NEXT, is_next_cell
from gravitykit.course.notebook import cells_of, read_notebook, title_of
from gravitykit.course.syllabus import Course

LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\((?:\./)?([^():#]+)\.ipynb(#[^()]*)?\)")
# A closing line that was typed into the solved edition, where it cannot know the order.
TYPED_NEXT = re.compile(r"(?:\A|\n+)(\*\*Next:\*\*|That is the last lesson\.).*\s*\Z")


def titles_of(course: Course) -> dict[str, str]:
    """Each lesson's first heading, by its name."""
    here = [lesson for lesson in course.lessons if lesson.path.is_file()]
    return {lesson.name: title_of(cells_of(read_notebook(lesson.path))) for lesson in here}


def next_line(course: Course, name: str, titles: dict[str, str]) -> str:
    """Where a student goes after this lesson, in Markdown."""

    def link(lesson: str) -> str:
        title = re.sub(r"[\[\]]", r"\\\g<0>", titles.get(lesson) or lesson)
        return f"[{title}]({quote(lesson)}.ipynb)"

    following = course.lessons[course.names.index(name) + 1 :][:1]
    line = "That is the last lesson. `play(stages=mine())` runs the whole game on your engine."
    for lesson in following:
        line = f"**Next:** {link(lesson.name)}{', ' * bool(lesson.teaser)}{lesson.teaser}."
    turnings: dict[str, list[str]] = {}
    for track in course.tracks:
        after = dict(zip(track.lessons, track.lessons[1:], strict=False)).get(name)
        if after and after not in [lesson.name for lesson in following]:
            turnings.setdefault(after, []).append(track.name.lower())
    for after, tracks in turnings.items():
        go = "tracks go" if tracks[1:] else "track goes"
        line += f" (The {' and '.join(tracks)} {go} on to {link(after)}.)"
    return line


def end_with(notebook: Any, line: str) -> None:
    """Give a notebook this closing line, in a cell of its own, in place of any that it had."""
    cells = notebook["cells"]
    cells[:] = [cell for cell in cells if not is_next_cell(cell)]
    if cells and cells[-1]["cell_type"] == "markdown":
        cells[-1]["source"] = TYPED_NEXT.sub("", cells[-1]["source"])
    cell = {"cell_type": "markdown", "metadata": {NEXT: line, "editable": False}, "source": line}
    cells.append(cell | ({"id": "next-lesson"} if notebook.get("nbformat_minor", 0) >= 5 else {}))


def relink(theirs: Any, fresh: Any) -> bool:
    """Bring the closing line of a student's notebook up to date. Say whether it changed."""
    old, new = (next(filter(is_next_cell, each["cells"]), None) for each in (theirs, fresh))
    if not old or not new or old["source"] == new["source"]:
        return False
    old["source"] = old["metadata"][NEXT] = new["source"]
    return True


def unlink_absent(notebook: Any, course: Course) -> None:
    """Keep only the words of a link to a lesson that the course has left out."""
    absent = {lesson.name for lesson in course.left_out}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = LINK.sub(
                lambda link: link[1] if unquote(link[2]) in absent else link[0], cell["source"]
            )
