"""The Python behind the page for teachers, with no browser."""

import json
import shutil
from zipfile import ZipFile

import pytest
from classroom import HALF_SPEED, as_bytes, examine_here, filled, read_csv, saved, write_zip
from nbformat import read as read_notebook

from gravitykit.folders import course_folder
from gravitykit.grading import lessons
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import with_name_cell
from gravitykit.web.teachers import build
from gravitykit.web.teachers.office import Office

ADA, BO = "sampleada_1_1_work.ipynb", "samplebo_2_2_work.ipynb"
CLASS = {ADA: filled(why="Squares."), BO: filled(HALF_SPEED, why="Halves.")}
BOOK = [["Student", "ID", "Quiz (1)", "Essay (2)"], ["Sample, Ada", "1", "", ""]]


class Page:
    """Asks the office what teachers.js asks."""

    def __init__(self, folder):
        self.folder, self.office = folder, Office(folder / "kept", folder / "tray")
        self.ask("open_class")

    def ask(self, request, *values):
        reply = json.loads(self.office.answer(request, json.dumps(values)))
        self.problem = reply.get("problem")
        return reply.get("value")

    def drop(self, files, tamper=lambda result: result):
        self.office.tray.mkdir()
        for name, content in files.items():
            if name.endswith(".zip") and isinstance(content, dict):
                write_zip(self.office.tray / name, content)
            else:
                (self.office.tray / name).write_bytes(as_bytes(content))
        self.ask("take")
        self.refusal = self.problem
        self.ask("start")
        while entry := self.ask("next_job"):
            self.ask("keep", entry[0], json.dumps(tamper(examine_here(entry[1]))))
        return self.ask("view", {})

    def typed(self, typed=None):
        rows = self.ask("view", typed or {})["report"]["rows"]
        return {row["file"]: row["typed"]["written"] for row in rows}

    def report(self, name):
        return self.office.current.reports / name


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def test_the_site_gets_no_private_hack_and_no_lessons_answer(tmp_path, monkeypatch):
    assert set(shipped()) <= set(build.PUBLIC), "A new hack of the course's own goes in PUBLIC."
    secret = shutil.copy(shipped()["bounce-half"], tmp_path / "secret.ipynb")
    monkeypatch.setattr(build, "shipped", lambda: shipped() | {"secret": secret})
    build.add_teachers_files(tmp_path / "teachers")
    with ZipFile(tmp_path / "teachers/grading.zip") as archive:
        assert not [name for name in archive.namelist() if "secret" in name or "sample" in name]
        archive.extractall(tmp_path)
    outlines = tmp_path / "gravitykit/lessons"
    assert len(list(outlines.iterdir())) == len(list(course_folder("lessons").glob("[0-9]*.ipynb")))
    assert not any("SOLUTION" in path.read_text() for path in outlines.iterdir())
    whole = lessons.lessons()
    monkeypatch.setattr(lessons, "course_folder", lambda name: outlines)
    assert lessons.lessons.__wrapped__() == whole


def test_a_zip_of_late_work_alone_keeps_everyone_else_even_after_a_restart(page):
    page.drop({"submissions.zip": CLASS})
    page.typed({ADA: {"written": "2"}})
    again = Page(page.folder)
    again.drop({"submissions.zip": {"samplecy_3_3_work.ipynb": filled(name="Cy Sample")}})
    assert again.typed() == {ADA: "2", BO: "", "samplecy_3_3_work.ipynb": ""}


def test_a_students_notebook_dropped_alone_is_graded_even_with_a_teachers_markers_in_it(page):
    answer = f"### BEGIN SOLUTION\n{HALF_SPEED}\n### END SOLUTION"
    view = page.drop({"late.ipynb": filled(answer, name="Bo Sample")})
    assert [row["file"] for row in view["report"]["rows"]] == ["late.ipynb"]
    assert page.office.hacks.own == {}
    page.drop({"mine.ipynb": with_name_cell(read_notebook(shipped()["bounce-half"], 4))})
    assert list(page.office.hacks.own) == ["mine.ipynb"]


def test_work_on_another_hack_becomes_another_class(page):
    page.drop({"a.zip": CLASS})
    page.typed({ADA: {"written": "2"}})
    seen = page.drop({"b.zip": {ADA: Hack("first-bounce").handout}})
    assert seen["about"]["hack"] == "first-bounce" and len(seen["classes"]) == 2
    page.ask("open_class", "1")
    assert page.typed()[ADA] == "2"


def test_emailed_files_of_one_name_are_all_graded(page):
    for name in ["Ada Sample", "Bo Sample", "Bo Sample"]:
        seen = page.drop({"bounce-half.ipynb": filled(name=name)})
    assert [row["name"] for row in seen["report"]["rows"]] == ["Ada Sample", "Bo Sample"]


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_grades_csv_comes_back_and_its_empty_cells_erase_nothing(page, separator, encoding):
    page.drop({"a.zip": CLASS})
    ada, bo = read_csv(page.report("grades.csv"))
    page.typed({ADA: {"written": "2"}, BO: {"written": "0"}})
    table = [list(ada), ada.values(), (bo | {"written": "1"}).values()]
    seen = page.drop({"grades (1).csv": saved(table, separator, encoding)})
    assert page.typed() == {ADA: "2", BO: "1"}
    assert "samplebo: written was “0”, and is now “1”." in seen["report"]["said"]


def test_grades_csv_carries_the_marks_to_another_computer_whichever_is_dropped_first(
    page, tmp_path
):
    page.drop({"a.zip": CLASS})
    page.typed({ADA: {"written": "2"}, BO: {"written": "1"}})
    sheet = page.report("grades.csv").read_bytes()
    drops = [{"grades.csv": sheet}, {"a.zip": CLASS}]
    for number, order in enumerate([drops, drops[::-1], [drops[0] | drops[1]]]):
        home = Page(tmp_path / str(number))
        for files in order:
            home.drop(files)
        assert home.typed() == {ADA: "2", BO: "1"}
        assert {row["status"] for row in read_csv(home.report("grades.csv"))} == {"graded"}


def test_a_gradebook_may_need_its_column_chosen_and_a_wrong_one_holds_nothing_up(page):
    report = page.drop({"a.zip": CLASS, "shopping.csv": "milk,eggs\n1,2"})["report"]
    assert "shopping.csv has no header" in report["said"][0] and report["rows"][0]["score"] == 8
    assert page.drop({"book.csv": saved(BOOK)})["report"]["columns"] == BOOK[0][2:]
    page.ask("choose", {"column": "Essay (2)"})
    page.ask("view", {})
    assert float(read_csv(page.report("book-filled.csv"))[0]["Essay (2)"]) == 8


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"cut.zip": b"PK\3\4"}, "cut.zip is not a whole zip"),
        ({"empty.zip": {}}, "There are no submissions in empty.zip"),
        ({"mine.ipynb": "### BEGIN SOLUTION"}, "mine.ipynb is not a Jupyter notebook"),
        ({"grades.csv": "student,score,file\n"}, None),
    ],
)
def test_a_wrong_drop_is_refused_in_plain_words_and_costs_nothing(page, files, words):
    page.drop({"a.zip": CLASS})
    page.typed({ADA: {"written": "2"}})
    page.drop(files)
    assert (page.refusal or "").startswith(words or "")
    assert page.typed() == {ADA: "2", BO: ""}


def test_work_on_an_unknown_hack_waits_for_the_teachers_edition(page):
    text = json.dumps(Hack("bounce-half").notebook).replace("half way", "a bit")
    handed_in = json.dumps(filled()).replace("half way", "a bit")
    assert page.drop({"a.zip": {ADA: handed_in}})["report"] is None
    seen = page.drop({"mine.ipynb": text})
    assert seen["about"]["hack"] == "mine.ipynb" and seen["report"]["rows"][0]["score"] == 8


@pytest.mark.parametrize(
    "lie",
    [{"notes": 3}, {"marks": [{}]}, {"written": ["a", "b"]}, {"code": None}, {"extra": 1}],
    ids=str,
)
def test_a_forged_result_spoils_nobody_elses(page, lie):
    seen = page.drop({"a.zip": CLASS}, lambda r: r | lie if "Halves." in r["written"] else r)
    assert [row["total"] for row in seen["report"]["rows"]] == [8, None]


def test_a_curve_that_cannot_be_drawn_is_left_out(page):
    seen = page.drop({"a.zip": CLASS}, lambda r: r | {"curve": r["curve"] | {"yours": [[1], []]}})
    assert [row["total"] for row in seen["report"]["rows"]] == [8, 2]
