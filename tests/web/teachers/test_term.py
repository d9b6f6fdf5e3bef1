"""The term at a glance, and class files on the page for teachers. The students are made up."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from classroom import HALF_SPEED, filled, saved
from web.teachers.test_office import (  # noqa: F401
    CLASS,
    OTHER,
    Page,
    as_on_the_site,
    signed,
    work_zip,
)

from gravitykit.course import class_file
from gravitykit.course.answers import MIME
from gravitykit.course.class_file import as_copy, read_copy, read_course, shipped_course
from gravitykit.course.copies import lesson_copy
from gravitykit.course.notebook import read_notebook
from gravitykit.course.own_lesson import TEMPLATE
from gravitykit.course.questions import catalogue
from gravitykit.grading.hack import Hack
from gravitykit.web.teachers.office import Office

pytestmark = pytest.mark.slow

YEAR_11 = """title = "Year 11"
lessons = [0, 1, 4]
[[hack]]
name = "trampoline"
due = 2999-01-01
[[hack]]
name = "bounce-half"
due = 2020-02-01
[[hack]]
name = "come-to-rest"
due = 2020-03-01
"""
BOOK = [["Student", "ID", "bounce-half (1)"], ["Sample, Ada", "1", ""], ["Sample, Bo", "2", ""]]
BOOK += [["=Sample, Cy", "3", ""]]


@pytest.fixture
def visit(tmp_path, monkeypatch):
    """Opens the page, as after a reload, on a site with this class file."""

    def visit(text=YEAR_11, address="/year-11/"):
        (path := tmp_path / "site.toml").write_text(text or "")
        monkeypatch.setattr(class_file, "ON_A_SITE", path if text else tmp_path / "none")
        page = Page.__new__(Page)
        page.folder, page.office = tmp_path, Office(tmp_path / "kept", tmp_path / "tray", address)
        page.ask("open_class")
        return page

    return visit


def sheet(page, number="1"):
    """The spreadsheet's rows, by student."""
    text = page.ask("term_sheet", number)["text"].removeprefix("\ufeff")
    return {row.pop("student"): row for row in csv.DictReader(io.StringIO(text))}


def blank(hack, **students):
    """A Canvas download of untouched handouts, from each student with this number."""
    return {
        f"sample{name.lower()}_{id}_9{id}_w.ipynb": signed(Hack(hack), f"{name} Sample")
        for name, id in students.items()
    }


def test_hacks_and_lessons_come_together_with_what_is_missing_and_late(visit):
    page = visit()
    work = {name.replace("bo_2", "bo_LATE_2"): each for name, each in CLASS.items()}
    page.drop({"a.zip": work, "book.csv": saved(BOOK)})
    page.mark(Ada="2")
    page.drop({"b.zip": blank("trampoline", Ada=1)})
    page.drop(work_zip("Bo Sample", "def move(*all): return 0, 0") | work_zip("Ada Sample"))
    rows = sheet(visit())
    assert list(rows) == ["Ada Sample", "Bo Sample", "Cy =Sample"]
    ada, bo, cy = rows.values()
    assert list(ada)[:3] == [
        "bounce-half (out of 10, due 2020-02-01)",
        "come-to-rest (due 2020-03-01)",
        "trampoline (out of 10, due 2999-01-01)",
    ]
    # Nobody's come-to-rest has been dropped, and trampoline is not due yet.
    assert [list(each.values())[:3] for each in (ada, bo, cy)] == [
        ["10", "", "0"],
        ["2", "", ""],
        ["missing", "", ""],
    ]
    assert (bo["late"], bo["not final"]) == ("bounce-half", "bounce-half (to mark)")
    assert (bo["stuck in lesson"], ada["stuck in lesson"]) == ("1", "")
    assert cy["missing"] == "bounce-half"


def test_a_name_is_never_a_formula(visit):
    (page := visit()).drop({"a.ipynb": filled(name="=A1 Sample")})
    assert list(sheet(page)) == ["'=A1 Sample"]


def test_each_group_keeps_to_its_own_students_and_its_own_sites_dates(visit):
    visit().drop({"a.zip": CLASS})
    page = visit(YEAR_11.replace("2020-02-01", "2021-05-05"), "/year-10/")
    page.drop({"a.zip": OTHER}, to="new")
    page.drop({"b.zip": blank("come-to-rest", Bo=2)})
    assert len(page.ask("term", "")["groups"]) == 2
    assert sheet(page, "3")["Ada Sample"]["missing"] == "come-to-rest"
    assert "2020-02-01" in str(sheet(page, "3")) and "2021-05-05" in str(sheet(page, "2"))
    assert list(sheet(page, "2")) == ["Dan Other", "Eve Other"]

    page = visit(YEAR_11.replace("2020-03-01", "2999-03-01"))  # The date has been put back.
    assert sheet(page)["Ada Sample"]["missing"] == ""
    page.ask("choose_for_term", "1", {"name": "Period 3", "course": ""})
    assert page.ask("view", {})["about"]["name"] == "Period 3"
    assert "due" not in str(sheet(visit())) and "Period-3" in page.ask("term_sheet", "1")["name"]
    page.ask("choose_for_term", "2", {"name": "period  3"})
    assert len(sheet(page)) == 4


def test_a_short_name_is_asked_about_and_the_answer_is_kept(visit):
    page = visit()
    page.drop({"a.zip": CLASS})
    page.drop(work_zip("Bo") | work_zip("ada sample"))
    term = page.ask("term", "")
    names = {each["key"]: each["name"] for each in term["students"]}
    [doubt] = term["doubts"]
    assert [names[key] for key in [doubt["key"], *doubt["others"]]] == ["Bo", "Bo Sample"]
    page.ask("choose_for_term", "1", {"links": {doubt["key"]: doubt["others"][0]}})
    assert list(sheet(visit())) == ["Ada Sample", "Bo Sample"]
    assert not page.ask("term", "")["doubts"]
    page.ask("choose_for_term", "1", {"links": None})
    assert len(sheet(page)) == 3


def moodle(*students):
    return {f"{name}_{id}_assignsubmission_file_/w.ipynb": work for name, id, work in students}


def test_moodles_numbers_change_and_namesakes_are_not_guessed_at(visit):
    page, other = visit(), signed(Hack("trampoline"), "")
    right, wrong = filled(), filled(HALF_SPEED)
    page.drop({"a.zip": moodle(("Al Ex", 1, right), ("Sam Ex", 2, right), ("Sam Ex", 3, wrong))})
    page.drop({"b.zip": moodle(("Al Ex", 3, other), ("Sam Ex", 1, other))})
    term = page.ask("term", "")
    marks = [[e["name"], e["cells"][0]["mark"], e["cells"][2]["mark"]] for e in term["students"]]
    assert sorted(marks) == [
        ["Al Ex", "8", "0"],
        ["Sam Ex", "", "0"],
        ["Sam Ex", "2", ""],
        ["Sam Ex", "8", ""],
    ]
    assert [len(each["others"]) for each in term["doubts"]] == [2]


def test_work_that_a_download_after_the_due_date_lacked_may_be_late(visit):
    page, first = visit(), moodle(("Al Ex", 1, filled()))
    page.drop({"a.zip": first})
    page.drop({"a.zip": first | moodle(("Di Ex", 2, filled(why="Mine.")))})
    assert [row["late"] for row in sheet(page).values()] == ["", "bounce-half (perhaps)"]
    page.ask("undo")
    page.ask("view", {})
    assert list(sheet(page)) == ["Al Ex"]


def test_partners_share_a_mark(visit):
    (page := visit()).drop({"a.ipynb": filled(name="Ada Sample and Bo Sample")})
    assert [next(iter(row.values())) for row in sheet(page).values()] == ["8", "8"]


def test_a_misconception_persists_until_a_later_answer_puts_it_right(visit):
    belief, order = "motion needs a push", shipped_course().names
    asking = [q for q in catalogue().values() if belief in [c.misconception for c in q.choices]]
    in_order = sorted(asking, key=lambda question: order.index(question.lesson))
    questions = [*{question.lesson: question for question in in_order}.values()]

    def answers(name, *are_right):
        texts = {
            q.name: next(c for c in q.choices if (c.right if right else c.misconception == belief))
            for q, right in zip(questions, are_right, strict=False)
        }
        [(zip_name, files)] = work_zip(name).items()
        outputs = [{"data": {MIME: {"question": q, "choice": c.text}}} for q, c in texts.items()]
        next(c for c in files["01-falling.ipynb"].cells if c.cell_type == "code").outputs = outputs
        return {zip_name: files}

    page = visit(None)
    page.drop(answers("Al", 0, 0) | answers("Bo", 0, 0, 1) | answers("Cy", 1, 0))
    [found] = page.ask("term", "")["persisting"]
    assert (found["belief"], found["names"], len(found["where"])) == (belief, ["Al"], 2)


def test_a_teachers_own_hack_has_the_date_from_the_class_file(visit):
    page = visit('lessons = [1]\n[[hack]]\nname = "hop.ipynb"\ndue = 2020-01-01')
    own = json.dumps(Hack("bounce-half").notebook).replace(Hack("bounce-half").title, "Hop")
    page.drop({"hop-solved (1).ipynb": own})
    page.drop(
        {"a.ipynb": json.dumps(filled(name="Al Ex")).replace(Hack("bounce-half").title, "Hop")}
    )
    assert sheet(page)["Al Ex"]["hop (out of 10, due 2020-01-01)"] == "8"


def test_a_teachers_own_lesson_is_headed_by_its_title(visit):
    page, [(name, files)] = visit(), work_zip("Ada Sample").items()
    own = lesson_copy(read_notebook(TEMPLATE / "my-springs.ipynb"), "my-springs")
    page.drop({name: files | {"my-springs.ipynb": own}})
    title = own["cells"][0]["source"].split("\n")[0].removeprefix("# ")
    headings = [each.split(" (out of")[0] for each in sheet(page)["Ada Sample"] if "out of" in each]
    assert headings == ["lesson 1", title]


def test_a_class_that_an_earlier_version_kept_is_opened_for_the_term(visit, tmp_path):
    (page := visit(None)).drop({"a.zip": CLASS})
    page.mark(Ada="2")
    about = json.loads((tmp_path / "kept/classes/1/about.json").read_text())
    # Version 2.0.0 refuses any other key, and may be on another site of this host.
    assert {*about} == {"hack", "column", "seconds", "name", "students", "seemed", "is_unfinished"}
    (tmp_path / "kept/classes/1/record.json").unlink()
    shutil.rmtree(tmp_path / "kept/classes/1/bounce-half-grades/.gravitykit/results")
    page = visit()
    assert "left out" in page.ask("term", "")["notes"][0] and page.ask("unrecorded") == ["1"]
    page.open("1").ask("view", {})
    assert sheet(page)["Ada Sample"]["bounce-half (out of 10, due 2020-02-01)"] == "10"
    assert not page.ask("unrecorded")


def test_the_tick_boxes_start_from_a_dropped_file_and_keep_what_else_it_says(visit, tmp_path):
    page = visit(None)
    assert page.ask("class_form", None)["choices"]["lessons"] == []
    text = 'title = "A \\"class\\""\nlessons = [1, "mine/a.ipynb"]\n[about.a]\nneeds = [4]'
    page.plan({"class.toml": text})
    form = page.ask("class_form", page.ask("take_class_file", "class.toml"))
    choices = form["choices"] | {"hacks": [["hop.ipynb", ""], ["bounce-half", "2027-02-01"]]}
    choices["lessons"] += ["04-bouncing"]
    draft = page.ask("class_draft", form["key"], choices)
    assert "a comes before 04-bouncing, which it needs." in draft["warnings"]

    (tmp_path / "mine").mkdir()
    for name in ("mine/a.ipynb", "hop.ipynb"):
        (tmp_path / name).touch()
    (tmp_path / "class.toml").write_text(draft["text"])
    course = read_course(tmp_path / "class.toml")
    assert (course.title, course.names) == ('A "class"', ["01-falling", "a", "04-bouncing"])
    assert [(e.name, str(e.due)) for e in course.hacks] == [
        ("bounce-half", "2027-02-01"),
        ("hop", "None"),
    ]
    Path(tmp_path, "copy.toml").write_text(as_copy(course))
    assert "mine" not in as_copy(course) and read_copy(tmp_path / "copy.toml").names == course.names

    page.plan({"class.toml": 'lessons = [\n"01-faling"]'})
    with pytest.raises(ValueError, match="class.toml, line 2: .*Did you mean '01-falling'"):
        page.ask("take_class_file", "class.toml")


@pytest.mark.parametrize(
    "typed",
    [
        "Ada Sample\n\nSample, Bo\nZoë Sample\n",
        "Surname\tFirst name\tEmail\nSample\tAda\ta@b.c\nSample\tBo\t\nSample\tZoë\t\n",
    ],
)
def test_a_class_list_shows_who_has_handed_in_nothing(visit, typed):
    page = visit()
    said = page.drop({"a.zip": CLASS, "register.csv": saved([["Name"], ["Zoë Sample"]])})["said"]
    assert any("under Class list" in each for each in said)
    page.ask("choose_for_term", "1", {"list": typed})
    with pytest.raises(ValueError, match="not just a name"):
        page.ask("choose_for_term", "1", {"list": "ada@example.org"})
    missing = {name: row["missing"] for name, row in sheet(visit()).items()}
    assert missing == {"Ada Sample": "", "Bo Sample": "", "Zoë Sample": "bounce-half"}
    page.ask("choose_for_term", "1", {"list": " "})
    assert list(sheet(page)) == ["Ada Sample", "Bo Sample"]
