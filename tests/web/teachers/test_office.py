"""The Python behind the page for teachers, with no browser. The students are made up."""

import json
import os
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pytest
from classroom import (
    HALF_SPEED,
    as_bytes,
    examine_here,
    filled,
    read_csv,
    saved,
    workbook,
    write_zip,
)
from grading.test_progress import NO_HALF, lesson
from nbformat import read as read_notebook

from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import with_name_cell
from gravitykit.web.teachers import build, hacks
from gravitykit.web.teachers.office import Office

SAMPLE = Path(__file__).parents[2] / "samples/teachers-classes-42979ab.zip"
ADA, BO = "sampleada_1_1_work.ipynb", "samplebo_2_2_work.ipynb"
CLASS = {
    ADA: filled(name="Ada Sample", why="Squares."),
    BO: filled(HALF_SPEED, name="Bo Sample", why="Halves."),
}
OTHER = {
    "otherdan_7_7_work.ipynb": filled(name="Dan Other", why="Energy."),
    "othereve_8_8_work.ipynb": filled(name="Eve Other", why="Roots."),
}
BOOK = [["Student", "ID", "Quiz (1)", "Essay (2)"], ["Sample, Ada", "1", "", ""]]
BOOK += [["Sample, Bo", "2", "", ""]]
titles = cache(build.titles)
pytestmark = pytest.mark.slow


@cache
def examined(job):
    return json.dumps(examine_here(json.loads(job)))


class Page:
    """Asks the office what teachers.js asks."""

    def __init__(self, folder):
        self.folder, self.office = folder, Office(folder / "kept", folder / "tray")
        self.ask("open_class")

    def ask(self, request, *values):
        reply = json.loads(self.office.answer(request, json.dumps(values)))
        if "problem" in reply:
            raise ValueError(reply["problem"])
        return reply["value"]

    def plan(self, files):
        self.ask("empty_tray")
        self.office.tray.mkdir(parents=True)
        for name, content in files.items():
            (path := self.office.tray / name).parent.mkdir(exist_ok=True)
            if name.endswith(".zip") and isinstance(content, dict):
                write_zip(path, content)
            else:
                path.write_bytes(as_bytes(content))
        return self.ask("plan")

    def drop(self, files, to=None, tamper=lambda result: result):
        """`to` is the teacher's answer. Without it, the page must be sure."""
        parts = self.plan(files)
        assert all(part["to"] for part in parts) == (to is None), parts
        assert all(part["to"] or to in dict(part["choices"]) for part in parts)
        for number in self.ask("take", [part["to"] or to for part in parts]):
            self.open(number, tamper)
        return self.ask("view", {})

    def open(self, number, tamper=lambda result: result):
        self.ask("open_class", number)
        while self.ask("start") and (entry := self.ask("next_job")):
            result = tamper(json.loads(examined(json.dumps(entry[1]))))
            self.ask("keep", entry[0], json.dumps(result))
        return self

    def rows(self):
        """By first name."""
        return {row["name"].split()[0]: row for row in self.ask("view", {})["report"]["rows"]}

    def totals(self):
        return {name: row["total"] for name, row in self.rows().items()}

    def mark(self, **written):
        typed = {self.rows()[name]["id"]: {"written": text} for name, text in written.items()}
        self.ask("view", {self.office.current.number: typed})

    def report(self, name):
        return Path(self.ask("path_of", name))


@pytest.fixture(autouse=True)
def as_on_the_site(tmp_path, monkeypatch):
    (tmp_path / "titles.json").write_text(json.dumps(titles()))
    monkeypatch.setattr(hacks, "TITLES", tmp_path / "titles.json")


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


@pytest.fixture
def marked(page):
    page.drop({"submissions.zip": CLASS})
    page.mark(Ada="2", Bo="1")
    return page


@pytest.fixture
def two_classes(marked):
    """The second is open."""
    marked.drop({"submissions.zip": OTHER}, to="new")
    return marked


def work_zip(name, move=None):
    files = {"01-falling.ipynb": lesson(move), ".gravitykit/work.json": {"name": name}}
    return {f"gravitykit-work-{name}-2026-01-05.zip": files}


def signed(hack, name):
    return json.dumps(hack.handout).replace('NAME = \\"\\"', f'NAME = \\"{name}\\"')


def test_the_last_releases_classes_open_whole_beside_those_that_are_here(page):
    page.drop({"a.zip": OTHER})
    with ZipFile(SAMPLE) as sample:
        store = json.loads(sample.read("browser.json"))
        sample.extractall(page.folder)
    (page.folder / "files").rename(tray := page.office.tray)
    [typing], [database] = store["localStorage"].values(), store["databases"]
    for entry in database["entries"]:
        path = entry["key"].replace(database["name"], str(tray))
        os.utime(path, (0, entry["timestamp"] / 1000))
    (tray / "typed.json").write_text(typing)
    page.ask("adopt")

    rows = page.open(None).rows()
    assert {name: (row["total"], row["typed"]["comment"]) for name, row in rows.items()} == {
        "Ada": (10, "Très bien, Ada."),
        "Bo": (5, "Square the speed."),
        "Chloé": (9.5, ""),
    }
    assert {row["status"] for row in rows.values()} == {"graded"}
    book = read_csv(page.report("sample-gradebook-filled.csv"))
    assert [float(row["bounce-half (1)"]) for row in book[1:4]] == [10, 5, 9.5]
    assert page.open("3").totals() == {"Dan": 9}
    assert "fifth" in page.ask("view", {})["report"]["hack"]["title"]
    page.open("4").ask("view", {})
    stuck = {row["student"]: row["stuck_on"] for row in read_csv(page.report("progress.csv"))}
    assert stuck == {"Ada": "", "Bo": "1: move"}
    assert page.open("1").totals() == {"Dan": 8, "Eve": 8}


def test_a_zip_of_late_work_alone_keeps_everyone_else_even_after_a_restart(marked):
    again = Page(marked.folder)
    late = {"samplecy_3_3_work.ipynb": filled(name="Cy Sample")}
    again.drop({"submissions.zip": late}, to="1")
    assert again.totals() == {"Ada": 10, "Bo": 3, "Cy": 8}


def test_a_corrected_notebook_beats_the_zips_and_can_be_undone(marked):
    seen = marked.drop({"bounce-half.ipynb": filled(name="Bo Sample", why="Roots.")})
    assert seen["said"][0] == "bounce-half.ipynb goes to “1. bounce-half: Ada Sample, Bo Sample”."
    assert [marked.rows()["Bo"][each] for each in ("total", "status")] == [9, "resubmitted"]
    marked.mark(Ada="0")
    (again := Page(marked.folder)).ask("undo")
    assert again.open("1").totals() == {"Ada": 8, "Bo": 3}
    assert not again.ask("view", {})["lastDrop"]


def test_a_comment_on_corrected_work_does_not_pass_the_old_mark(marked):
    marked.drop({"bounce-half.ipynb": filled(name="Bo Sample", why="Roots.")})
    for cells, status in [({"comment": "Better."}, "resubmitted"), ({"written": "2"}, "graded")]:
        marked.ask("view", {"1": {marked.rows()["Bo"]["id"]: cells}})
        assert marked.rows()["Bo"]["status"] == status


def test_another_classs_files_go_to_it_while_this_one_is_open(two_classes):
    page = two_classes
    table = page.open("1").report("grades.csv").read_text("utf-8-sig")
    for files in [
        {"submissions.zip": CLASS | {"samplecy_3_3_work.ipynb": filled(name="Cy Sample")}},
        {"sampleada_1_9_work.ipynb": filled(name="Ada Sample", why="Later.")},
        {"grades.csv": table},
        {"book.csv": saved(BOOK)},
    ]:
        assert page.open("2").drop(files)["number"] == "1"
    assert page.open("2").totals() == {"Dan": 8, "Eve": 8}


def test_one_drop_is_shared_out_and_what_is_unsure_is_asked(two_classes):
    files = {"sampleada_1_9_work.ipynb": CLASS[ADA], "otherdan_7_9_work.ipynb": filled()}
    files |= {"namesake.ipynb": filled(name="Bo Sample", why="Mine."), "essay.pdf": b"%PDF"}
    files |= {"stranger.ipynb": filled(name="Fay Third")} | work_zip("Ada")
    assert {part["what"]: part["to"] for part in two_classes.plan(files)} == {
        "sampleada_1_9_work.ipynb": "1",
        "otherdan_7_9_work.ipynb": "2",
        "gravitykit-work-Ada-2026-01-05.zip": "new",
        **dict.fromkeys(["namesake.ipynb", "essay.pdf", "stranger.ipynb"], ""),
    }


def test_a_stranger_is_asked_about_even_with_one_class_and_nothing_moves(marked):
    [part] = marked.plan({"bounce-half.ipynb": filled(name="Dan Other")})
    assert not part["to"] and [to for to, _ in part["choices"]] == ["1", "new"]
    assert marked.totals() == {"Ada": 10, "Bo": 3}


def test_two_classes_dropped_at_once_each_get_their_own_gradebook(page):
    books = [["Student", "ID", "bounce-half (1)"], ["Other, Dan", "7", ""], ["Other, Eve", "8", ""]]
    seen = page.drop({"a.zip": CLASS, "b.zip": OTHER, "book.csv": saved(books)})
    assert len(seen["classes"]) == 2 and seen["gradebook"] == "book.csv"
    assert page.totals() == {"Dan": 8, "Eve": 8}
    assert not page.open("1").ask("view", {})["gradebook"]


def test_one_hacks_marks_never_become_anothers(marked):
    table = marked.report("grades.csv").read_bytes()
    other = Hack("first-bounce")
    seen = marked.drop(
        {"b.zip": {ADA: signed(other, "Ada Sample"), BO: signed(other, "Bo Sample")}}
    )
    assert seen["about"]["hack"] == "first-bounce" and len(seen["classes"]) == 2
    assert marked.drop({"grades.csv": table})["number"] == "1"
    marked.ask("forget_class")
    assert [each["number"] for each in marked.ask("view", {})["classes"]] == ["2"]
    kept = [path for path in marked.office.cabinet.folder.rglob("*") if path.is_file()]
    assert not any(b"Halves." in path.read_bytes() for path in kept)

    seen = marked.drop({"grades.csv": table})
    assert seen["about"]["hack"] == "bounce-half" and marked.totals() == {"Ada": 10, "Bo": 3}
    marked.ask("choose", {"hack": "worn-block"})
    assert marked.totals() == {}
    assert not any(row["typed"]["written"] for row in marked.open("2").rows().values())
    old = saved([["student", "score", "file", "written"], ["Ada Sample", "8", ADA, "2"]])
    assert not marked.plan({"grades.csv": old})[0]["to"]


def test_typing_for_one_class_reaches_no_other(two_classes):
    dan = two_classes.rows()["Dan"]["id"]
    two_classes.ask("view", {"1": {dan: {"written": "2"}}})
    assert two_classes.totals() == {"Dan": 8, "Eve": 8}


def test_lesson_work_has_a_class_of_its_own_and_a_second_zip_adds_to_it(marked):
    marked.drop({"lessons.zip": {"Ada/01-falling.ipynb": lesson(None)}})
    marked.drop({"lessons.zip": {"Bo/01-falling.ipynb": lesson(NO_HALF)}}, to="2")
    marked.drop(work_zip("Bo", NO_HALF))
    assert [row["student"] for row in read_csv(marked.report("progress.csv"))] == ["Ada", "Bo"]
    assert marked.open("1").totals() == {"Ada": 10, "Bo": 3}


def test_a_students_notebook_is_graded_even_with_a_teachers_markers_in_it(page):
    answer = f"### BEGIN SOLUTION\n{HALF_SPEED}\n### END SOLUTION"
    page.drop({"late.ipynb": filled(answer, name="Bo Sample")})
    assert page.totals() == {"Bo": 2} and page.office.hacks.own == {}
    page.drop({"mine.ipynb": with_name_cell(read_notebook(shipped()["bounce-half"], 4))})
    assert list(page.office.hacks.own) == ["mine.ipynb"]
    page.ask("undo")
    assert page.office.hacks.own == {} and page.open("1").totals() == {"Bo": 2}


def test_emailed_files_of_one_name_are_all_graded(page):
    page.drop({"bounce-half.ipynb": filled(name="Ada Sample")})
    page.drop({"bounce-half.ipynb": filled(name="Bo Sample")}, to="1")
    page.drop({"bounce-half.ipynb": filled(name="Bo Sample")})
    assert page.totals() == {"Ada": 8, "Bo": 8}


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_grades_csv_comes_back_and_its_empty_cells_erase_nothing(page, separator, encoding):
    page.drop({"a.zip": CLASS})
    ada, bo = read_csv(page.report("grades.csv"))
    page.mark(Ada="2", Bo="0")
    table = [list(ada), ada.values(), (bo | {"written": "1"}).values()]
    page.drop({"grades (1).csv": saved(table, separator, encoding)})
    assert page.totals() == {"Ada": 10, "Bo": 3}
    page.ask("undo")
    assert page.totals() == {"Ada": 10, "Bo": 2}


def test_grades_csv_brings_the_marks_back_whichever_is_dropped_first(marked, tmp_path):
    drops = [{"grades.csv": marked.report("grades.csv").read_bytes()}, {"a.zip": CLASS}]
    for number, order in enumerate([drops, drops[::-1], [drops[0] | drops[1]]]):
        home = Page(tmp_path / str(number))
        for files in order:
            seen = home.drop(files)
        assert len(seen["classes"]) == 1 and home.totals() == {"Ada": 10, "Bo": 3}
        assert {row["status"] for row in home.rows().values()} == {"graded"}


def test_a_gradebook_may_come_first_and_need_its_column_chosen(page):
    page.drop({"book.csv": saved(BOOK)})
    assert page.drop({"a.zip": CLASS})["report"]["columns"] == BOOK[0][2:]
    page.ask("choose", {"column": "Essay (2)"})
    page.ask("view", {})
    assert float(read_csv(page.report("book-filled.csv"))[0]["Essay (2)"]) == 8


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"cut.zip": b"PK\3\4"}, "cut.zip is not a whole zip"),
        ({"empty.zip": {}}, "There are no submissions in empty.zip"),
        ({"shopping.csv": "milk,eggs\n1,2"}, "shopping.csv has no header"),
    ],
)
def test_a_wrong_file_is_left_out_in_plain_words_and_holds_nothing_up(page, files, words):
    assert page.drop(files | {"a.zip": CLASS})["said"][0].startswith(words)
    assert page.totals() == {"Ada": 8, "Bo": 2}


def test_a_broken_hack_is_refused(page):
    with pytest.raises(ValueError, match="^mine.ipynb is not a Jupyter notebook"):
        page.drop({"mine.ipynb": "### BEGIN SOLUTION"})


def test_work_on_an_unknown_hack_waits_for_its_edition_which_no_other_replaces(page):
    text = json.dumps(Hack("bounce-half").notebook)
    handed_in = json.dumps(CLASS[ADA]).replace("half way", "a bit")
    assert page.drop({"a.zip": {ADA: handed_in}})["needsHack"]
    seen = page.drop({"mine.ipynb": text.replace("half way", "a bit")})
    assert seen["about"]["hack"] == "mine.ipynb" and page.totals() == {"Ada": 8}
    page.drop({"mine.ipynb": Hack("first-bounce").notebook})
    assert list(page.office.hacks.own) == ["mine.ipynb", "mine-2.ipynb"]
    assert page.totals() == {"Ada": 8}


def test_a_site_without_answers_asks_for_the_solved_notebook(marked, monkeypatch):
    solved = shipped()["bounce-half"].read_bytes()
    monkeypatch.setattr(hacks, "shipped", dict)
    page = Page(marked.folder)
    seen = page.drop({"sampleada_1_9_work.ipynb": filled(HALF_SPEED, name="Ada Sample")})
    assert (seen["lacks"], seen["report"]) == ("bounce-half", None)
    with pytest.raises(ValueError, match="exercises/bounce-third.ipynb"):
        page.ask("template")
    assert not page.drop({"bounce-half-solved.ipynb": solved})["lacks"]
    assert page.totals() == {"Ada": 4, "Bo": 3}


def test_a_grading_that_was_cut_short_goes_on_only_when_asked(page):
    page.plan({"a.zip": CLASS})
    page.ask("open_class", *page.ask("take", ["new"]))
    assert page.ask("start", False) == 2
    again = Page(page.folder)
    assert (again.ask("start", False), again.ask("start", True)) == (0, 2)


@pytest.mark.parametrize(
    "lie", [{"notes": 3}, {"marks": [{}]}, {"code": None}, {"extra": 1}], ids=str
)
def test_a_forged_result_spoils_nobody_elses(page, lie):
    page.drop(
        {"a.zip": CLASS}, tamper=lambda r: r | lie if HALF_SPEED + "\n" in r["code"] + "\n" else r
    )
    assert page.totals() == {"Ada": 8, "Bo": None}


def test_a_curve_that_cannot_be_drawn_is_left_out(page):
    def spoil(result):
        return result | {"curve": result["curve"] | {"yours": [[1], []]}}

    page.drop({"a.zip": CLASS}, tamper=spoil)
    assert page.totals() == {"Ada": 8, "Bo": 2}


def test_a_workbook_of_several_sheets_asks_which_and_keeps_only_that(marked):
    header = ["Student", "ID", "bounce-half (9)"]
    ours = [header, ["Sample, Ada", "1", ""], ["Sample, Bo", "2", ""]]
    book = workbook(Notes=[["Hello"]], Other=[header, ["Other, Dan", "7", ""]], Ours=ours)
    marked.plan({"book.xlsx": book})
    assert marked.ask("workbooks") == [["book.xlsx", ["Other", "Ours"]]]
    marked.ask("choose_sheets", [["book.xlsx", "Ours"]])
    (number,) = marked.ask("take", [part["to"] for part in marked.ask("plan")])
    marked.open(number).ask("view", {})
    rows = read_csv(marked.report("book-filled.csv"))
    assert [row["Student"] for row in rows] == ["Sample, Ada", "Sample, Bo"]
    assert rows[0]["bounce-half (9)"] == "10"


def solved_own_bounce(name, title="A bounce block of your own"):
    text = shipped()["own-bounce"].read_text("utf-8")
    return text.replace("Ada Sample", name).replace("A bounce block of your own", title)


@pytest.mark.parametrize("name", ["Ada Sample", "Ms Teacher"])
def test_a_solved_hack_with_own_numbers_is_the_teachers_though_it_has_a_name(marked, name):
    for _ in ("dropped", "mended, and dropped again"):
        assert marked.plan({"lift.ipynb": solved_own_bounce(name, "The lift")}) == []
        marked.ask("take", [])
        assert list(marked.office.hacks.own) == ["lift.ipynb"]
    assert marked.plan({"lift.ipynb": solved_own_bounce("Bo Sample", "The lift")}) != []


def test_the_courses_solved_hack_is_a_students_only_if_they_have_put_their_name_in(page):
    assert page.plan({"own-bounce.ipynb": solved_own_bounce("Ada Sample")}) == []
    assert page.plan({"own-bounce.ipynb": solved_own_bounce("Bo Sample")}) != []


@pytest.mark.parametrize("hacks_begun", [["bounce-half"], ["bounce-half", "own-bounce"]])
def test_all_of_a_students_work_is_lesson_work_though_it_has_as_many_hacks(marked, hacks_begun):
    [(name, files)] = work_zip("Ada Sample").items()
    files |= {f"{each}.ipynb": signed(Hack(each), "Ada Sample") for each in hacks_begun}
    assert marked.drop({name: files})["about"]["hack"] == "lessons"
    assert marked.open("1").totals() == {"Ada": 10, "Bo": 3}


def test_students_zips_are_known_by_what_is_in_them_when_they_have_been_renamed(page):
    def renamed(name):
        [files] = work_zip(name).values()
        return files | {"art/notes.txt": "Mine."}

    view = page.drop({"ada.zip": renamed("Ada Sample"), "Homework.zip": renamed("Bo Sample")})
    assert [each["label"] for each in view["classes"]] == ["1. lessons: Ada Sample, Bo Sample"]
    assert len(page.drop({"week 2.zip": renamed("Bo Sample")})["classes"]) == 1


def test_a_late_file_finds_its_class_by_the_class_list(marked):
    late = {"bounce-half.ipynb": filled(name="Zoë Sample")}
    assert not marked.plan(late)[0]["to"]
    marked.ask("choose_for_term", "1", {"list": "Ada Sample\nBo Sample\nSample, Zoe"})
    assert marked.plan(late)[0]["to"] == "1"
    assert not marked.plan({"bounce-half.ipynb": filled(name="Dan Other")})[0]["to"]


def test_a_dropped_list_of_names_is_not_taken_for_homework(marked):
    [said] = marked.drop({"class.txt": "Ada Sample\nSample, Bo\n"})["said"]
    assert "under Class list" in said
    assert marked.plan({"why.txt": "It goes with\nthe speed squared\n"}) != []
