"""A page for each student, and the summary for the teacher."""

import re
import statistics
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from gravitykit.course.checking.pictures.svg import image_tag
from gravitykit.course.checking.verdict import Verdict
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json
from gravitykit.grading.results import UNATTEMPTED
from gravitykit.grading.rows import Row
from gravitykit.grading.store import update
from gravitykit.grading.typesetting import typeset, typeset_blocks

MOST_BARS = 21

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters.update(
    image=lambda picture: Markup(image_tag(picture)),
    typeset=typeset,
    typeset_blocks=typeset_blocks,
    points=lambda number: "–" if number is None else f"{round(number, 2):g}",
    sentence=lambda text: text[:1].upper() + text[1:],
    without_heading=lambda text: re.sub(r"(?m)^#+ .*", "", text).strip() or text.strip("# "),
)


class Pages:
    """Writes into `folder`.

    A summary that is shown `on_screen` has buttons round it, so it says nothing of grades.csv.
    """

    def __init__(self, hack: Hack, folder: Path, on_screen: bool = False) -> None:
        self.hack, self.folder, self.on_screen = hack, folder, on_screen

    def feedback(self, row: Row) -> None:
        update(self.folder / row.page, self._render("student.html", row=row, result=row.result))

    def markdown(self, row: Row, *, picture: bool) -> str:
        """The same feedback, for a system that will not hand back a page."""
        return self._render("student.md", row=row, result=row.result, picture=picture)

    def summary(
        self, rows: list[Row], remarks: list[str], gradebook: list[str], steps: list[str]
    ) -> None:
        """Write the teacher's summary, and the page without names that is for showing the class."""
        counted = [row for row in rows if row.counts]
        graded = [row for row in counted if row.has_tests]
        groups = by_misconception(graded)
        totals = [row.total for row in counted if row.total is not None]
        passes = Counter(mark.title for row in graded for mark in row.result.marks if mark.passed)
        page = self._render(
            "summary.html",
            rows=rows,
            counted=counted,
            graded=graded,
            totals=totals,
            median=statistics.median(totals) if totals else None,
            full=sum(not row.result.problems for row in graded),
            bars=spread(totals, self.hack.total_out_of),
            passes=[(test, min(passes[test.title], len(graded))) for test in self.hack.tests],
            groups=groups,
            steps=steps,
            on_screen=self.on_screen,
            flagged=[(line, row) for line, row in enumerate(rows, start=2) if row.needs_a_look],
            unmarked=sum(row.awaits_marking for row in counted),
            remarks=remarks,
            gradebook=gradebook,
        )
        update(self.folder / "summary.html", page)
        reteach = self._render("reteach.html", groups=groups, graded=graded)
        update(self.folder / "reteach.html", reteach)

    def _render(self, template: str, **values: Any) -> str:
        return TEMPLATES.get_template(template).render(hack=self.hack, **values)


def spread(scores: list[float], out_of: float) -> list[tuple[float, int]]:
    """How many scores there are from each mark up to the next.

    >>> spread([0, 2, 2, 1.5], 2)
    [(0, 1), (1, 1), (2, 2)]
    """
    width = int(out_of // MOST_BARS) + 1
    counts = Counter(int(score // width) for score in scores)
    return [(bar * width, counts[bar]) for bar in range(int(out_of // width) + 1)]


def by_misconception(rows: list[Row]) -> list[tuple[Verdict, list[Row], Json | None]]:
    """Each mistake, who made it, and its curve: the commonest first, and unattempted work last."""
    groups: dict[str, list[Row]] = defaultdict(list)
    examples: dict[str, Verdict] = {}
    curves: dict[str, Json | None] = {"wrong answer": None}  # those differ from each other
    for row in rows:
        for verdict in row.result.problems:
            groups[verdict.mistake].append(row)
            examples.setdefault(verdict.mistake, verdict)
            if row.result.curve and row.result.curve["mistake"] == verdict.mistake:
                curves.setdefault(verdict.mistake, row.result.curve)
    order = sorted(groups, key=lambda name: (name in UNATTEMPTED, -len(groups[name]), name))
    return [(examples[name], groups[name], curves.get(name)) for name in order]
