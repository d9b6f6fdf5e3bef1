"""The manual's links lead somewhere, and its level file loads. Its other examples are doctests."""

import re
from pathlib import Path

import pytest

from gravitykit import Level
from gravitykit.course.class_file import shipped_course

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


def rows_of(page, start):
    """The cells of each row of a table that starts so."""
    lines = re.findall(rf"(?m)^\| {start}.*", (ROOT / page).read_text("utf-8"))
    return [[cell.strip(" `") for cell in line.split("|")[1:]] for line in lines]


def test_the_manuals_tables_agree_with_the_course_file():
    course = shipped_course()
    label = {lesson.name: lesson.label for lesson in course.lessons}
    readme = [re.search(r"lessons/(.*)\.ipynb", row[0])[1] for row in rows_of("README.md", r"\[\d")]
    assert readme == course.names
    numbered = [rows_of(f"docs/{page}.md", r"\d\w*\. ") for page in ("teachers", "standards")]
    numbered[0] = [row for row in numbered[0] if row[1][0].isdigit()]  # a lesson's minutes
    assert [row[0].partition(".")[0] for row in numbered[0]] == [*label.values()]
    needed = [lesson for lesson in course.lessons if not lesson.is_optional]
    assert {each.label for each in needed} <= {row[0].partition(".")[0] for row in numbered[1]}

    def labels_in(cell):
        return re.findall(r"\d\w*", re.split(";|any of", cell)[0])

    for lesson, row in zip(course.lessons, numbered[0], strict=True):
        assert labels_in(row[2]) == [label[name] for name in lesson.needs], lesson.name
    hacks = {row[0]: labels_in(row[1]) for row in rows_of("docs/teachers.md", "`")}
    for hack in course.hacks:
        assert hacks[hack.name] == [label[name] for name in hack.needs], hack.name
    for track in course.tracks:
        [row] = rows_of("docs/teachers.md", rf"{track.name} \|")
        assert labels_in(row[1]) == [label[name] for name in track.lessons]
