"""The manual's links lead somewhere, and its level file loads. Its other examples are doctests."""

import re
from pathlib import Path

import pytest

from gravitykit import Level
from gravitykit.course.tracks import TRACKS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_lists_every_page_and_lesson():
    readme = PAGES[0].read_text("utf-8")
    files = [path.relative_to(ROOT) for path in [*PAGES[1:], *ROOT.glob("lessons/[0-9]*.ipynb")]]
    assert [file for file in files if f"]({file.as_posix()})" not in readme] == []


def test_the_example_level_file_loads():
    text, later = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/levels.md").read_text("utf-8"))
    level = Level.from_toml(text)
    assert (level.name, level.tiles["W"].seconds, len(level.planets)) == ("Small moon", 5, 1)
    assert Level.from_toml(later).solids[0][1].friction == 0.3


def test_the_teachers_pages_have_every_lesson_hack_and_track():
    names = ("teachers", "standards")
    teachers, standards = ((ROOT / f"docs/{page}.md").read_text("utf-8") for page in names)
    numbers = {int(path.name[:2]) for path in ROOT.glob("lessons/[0-9]*.ipynb")}
    for page in (teachers, standards):
        assert numbers <= {int(number) for number in re.findall(r"(?m)^\| (\d+)\. ", page)}
    hacks = [path.stem for path in ROOT.glob("exercises/*.ipynb")]
    assert [hack for hack in hacks if f"\n| `{hack}` |" not in teachers] == []
    for track in TRACKS:
        assert f"| {track.name} | {', '.join(map(str, track.lessons))} |" in teachers
    assert numbers <= {number for track in TRACKS for number in track.lessons}
