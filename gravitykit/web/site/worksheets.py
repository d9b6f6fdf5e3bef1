"""The students' worksheets, for a teacher who has only a browser. Keys never go on a site."""

from collections.abc import Sequence
from pathlib import Path

from gravitykit.course.syllabus import Course
from gravitykit.grading.hack import Hack
from gravitykit.paper.pages import worksheet
from gravitykit.paper.source import of_hack, of_lesson


def add_worksheets(folder: Path, course: Course, hacks: Sequence[Hack]) -> None:
    """One page for each notebook on the site, with the notebook's name."""
    folder.mkdir(parents=True)
    for source in [*(of_lesson(each.path) for each in course.lessons), *map(of_hack, hacks)]:
        (folder / f"{source.path.stem}.html").write_text(worksheet(source), "utf-8")
