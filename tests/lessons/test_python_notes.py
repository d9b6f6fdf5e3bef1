"""No lesson asks a student to read Python that their way through the course has not explained.

A note is a paragraph such as

    > **Python: slices.** `path[1:3]` is a part of a list...

before the cell that needs it, or straight after. Its title names what it explains, in the words
of tests/constructs.py. Code in a folded cell need not be read, so it needs no note.
"""

import re
from functools import cache

import pytest
from constructs import BASICS, constructs, imported
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from notebooks import LESSONS, lesson_path, read_notebook, text_of

from gravitykit.course.class_file import shipped_course
from gravitykit.course.copies import student_copy

NOTE = re.compile(r"(?m)^> \*\*Python: (.+?)\.\*\* (.+)")
MOST_WORDS = 50  # of a note, which is about two lines
MOST_PLOTTING = 5  # lines, in a cell that is not folded

COURSE = shipped_course()
FROM_NOTHING = [lesson.name for lesson in COURSE.lessons if lesson.is_optional]
WAYS = {track.name: track.lessons for track in COURSE.tracks} | {
    "in order": [name for name in COURSE.names if name not in FROM_NOTHING],
    "from nothing": FROM_NOTHING,
}

every_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


@cache
def lesson(name):
    return read_notebook(lesson_path(name))


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


def to_read(notebook):
    """For each cell, the constructs in it. Answers count, since a stuck student is shown them."""
    libraries = imported(text_of(notebook, "code"))
    return [
        constructs(cell.source, libraries)
        if cell.cell_type == "code" and not is_folded(cell)
        else {}
        for cell in notebook.cells
    ]


def names(title, construct):
    return re.search(rf"(?<![\w-]){re.escape(construct)}(?![\w-])", title)


def unexplained(notebook, titles):
    """What it uses with no note so far. Its own notes' titles are added to `titles`."""
    missing = {}
    for place, used in enumerate(to_read(notebook)):
        for cell in notebook.cells[place : place + 2]:
            titles |= {title for title, _ in NOTE.findall(cell.source)}
        for construct, line in used.items():
            if construct not in BASICS and not any(names(title, construct) for title in titles):
                missing.setdefault(construct, line)
    return missing


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_new_python_is_explained_where_it_first_appears(way):
    titles = set()
    missing = [
        f"{name} needs a note on {construct}, for: {line}"
        for name in WAYS[way]
        for construct, line in unexplained(lesson(name), titles).items()
    ]
    assert not missing, "\n".join(["Explain it, rewrite it, or fold its cell.", *missing])


def test_the_lessons_for_beginners_use_all_that_the_others_take_for_granted():
    used = {name for each in FROM_NOTHING for cell in to_read(lesson(each)) for name in cell}
    assert BASICS.keys() - used == set()


@every_lesson
def test_a_note_is_short_has_an_example_and_is_about_its_own_lesson(path):
    used = {name for cell in to_read(lesson(path.stem)) for name in cell}
    for title, text in NOTE.findall(text_of(lesson(path.stem), "markdown")):
        assert len(text.split()) <= MOST_WORDS and "`" in text, title
        assert any(names(title, construct) for construct in used), title


@every_lesson
def test_long_plotting_is_folded_and_no_work_is(path):
    for cell in student_copy(lesson(path.stem)).cells:
        if is_folded(cell):
            assert re.match(r"# \w.{10,78}\n", cell.source), "Its first line is all that shows."
            assert not re.search(r"NotImplementedError|(?m:^(check|keep|ask)\()", cell.source)
        elif cell.cell_type == "code":
            assert len(re.findall(r"(?m)^.*\bplt\.", cell.source)) <= MOST_PLOTTING, cell.source


@pytest.mark.parametrize(
    ("code", "construct"),
    [
        ("[x for x in xs]", "list comprehensions"),
        ("a, b = pair", "unpacking"),
        ("for a, b in pairs: print(a)", "unpacking"),
        ("f'{x}'", "f-strings"),
        ("f(x=1)", "keyword arguments"),
        ("f(**x)", "spreading with `**`"),
        ("xs[1:]", "slices"),
        ("xs[-1]", "negative indexes"),
        ("zip(a, b)", "`zip`"),
        ("text.split()", "`split`"),
        ("from statistics import mean\nmean(xs)", "`mean`"),
        ("class Ball: x = 1", "classes"),
        ("def f(x=1): return x", "default values"),
        ("assert x", "ast.Assert"),
        ("a | b", "ast.BitOr"),
    ],
)
def test_a_new_construct_fails_until_it_has_a_note_or_is_folded(code, construct):
    def missing(*cells):
        return unexplained(new_notebook(cells=list(cells)), set())

    cell, prose = new_code_cell(code), new_markdown_cell(f"This uses {construct}.")
    note = new_markdown_cell(f"> **Python: {construct}.** It is like `this`.")
    assert construct in missing(prose, cell)
    assert construct in missing(cell, prose, note)
    assert construct not in missing(note, prose, cell) | missing(cell, note)
    assert not missing(new_code_cell(code, metadata={"jupyter": {"source_hidden": True}}))
