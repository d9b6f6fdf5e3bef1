"""A mark belongs to a student: late files, namesakes, second classes, and older folders."""

import json
import os
import re
import zipfile
from pathlib import Path

import pytest
from classroom import (
    HALF_SPEED,
    RIGHT,
    as_bytes,
    bounce_half,
    filled,
    read_csv,
    read_grades,
    saved,
    workbook,
    write_zip,
)

from gravitykit.cli import main
from gravitykit.grading.grades import Grading
from gravitykit.grading.names import same_name
from gravitykit.grading.submissions import collect

pytestmark = pytest.mark.usefixtures("quickly")

OUT = Path("bounce-half-grades")
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grade(download, content=None, *flags, code=0, out=OUT):
    path = Path(download)
    path.parent.mkdir(exist_ok=True)
    if content:
        write_zip(path, content) if path.suffix == ".zip" else path.write_bytes(as_bytes(content))
    assert main(["grade", "bounce-half", download, *flags]) == code
    return read_grades(out)


def type_in(row, table=OUT / "grades.csv", **cells):
    rows = read_csv(table)
    rows[row] |= cells
    table.write_bytes(saved([[*rows[0]], *(row.values() for row in rows)]))


def seen(rows, *columns):
    return [tuple(row[column] for column in ("student", *columns)) for row in rows]


def export(name, *people, first=1):
    rows = [[who, number, ""] for number, who in enumerate(people, start=first)]
    Path(name).write_bytes(saved([["Student", "ID", "bounce-half (9)"], *rows]))
    return "--gradebook", name


@pytest.mark.parametrize(
    "names",
    [("Ann", "Bob"), ("", ""), ("राम शर्मा", "रीमा शर्मा"), ("Lê Hà", "Lê Hạ"), ("王芳", "王方")],
)
def test_a_second_late_file_of_the_same_name_gets_a_row_of_its_own(names):
    grade("mail1/bounce-half.ipynb", filled(name=names[0], why="Squares."))
    type_in(0, written="2", comment="For the first.")
    for _ in range(2):
        rows = grade("mail2/bounce-half.ipynb", filled(name=names[1], why="Squares."))
        assert sorted(row["written"] for row in rows) == ["", "2"]
    marked = next(row for row in rows if row["written"])
    assert marked["student"] == (names[0] or "bounce-half")
    assert sum("For the first" in page.read_text("utf-8") for page in OUT.glob("feedback/*")) == 1


def test_unsigned_files_keep_their_marks_when_a_download_renumbers_them():
    first, second = filled(why="One."), filled(HALF_SPEED, why="Two.")
    rows = grade("a.zip", {"bounce-half.ipynb": first, "bounce-half (1).ipynb": second})
    type_in([row["score"] for row in rows].index("8"), written="2")
    rows = grade("b.zip", {"bounce-half.ipynb": second, "bounce-half (1).ipynb": first})
    assert sorted((row["score"], row["written"]) for row in rows) == [("2", ""), ("8", "2")]


def test_a_name_typed_over_another_takes_only_that_file_and_its_marks():
    grade("one.ipynb", filled(name="Иван", why="Mine."))
    type_in(0, written="1", comment="For Иван.")
    grade("two.ipynb", filled(HALF_SPEED, name="Иван", why="Mine."))
    type_in(0, student="Анна", written="2")
    assert seen(grade("two.ipynb"), "total", "comment") == [
        ("Анна", "4", ""),
        ("Иван", "9", "For Иван."),
    ]


def test_a_row_that_is_copied_is_somebody_elses_and_a_half_sorted_table_is_refused(capsys):
    ann, bob = grade("a.zip", {"a.ipynb": filled(name="Ann"), "b.ipynb": filled(name="Bob")})
    torn = [ann | {"code": bob["code"], "written": "2"}, bob | {"code": ann["code"]}]
    (OUT / "grades.csv").write_bytes(saved([ann, *(row.values() for row in torn)]))
    grade("a.zip", code=2)
    assert "only some columns sorted" in capsys.readouterr().err
    copied = [ann, bob, bob | {"student": "Cy", "override": "5"}]
    (OUT / "grades.csv").write_bytes(saved([ann, *(row.values() for row in copied)]))
    assert seen(grade("a.zip"), "total") == [("Ann", "8"), ("Bob", "8"), ("Cy", "5")]


def test_a_second_row_for_a_student_adds_to_the_first_and_erases_nothing():
    grade("a.ipynb", filled(name="Ann"))
    type_in(0, comment="Good.")
    grade("a.ipynb")
    with open(OUT / "grades.csv", "a") as table:
        table.write("ann,,,,,,,7\n")
    assert seen(grade("a.ipynb"), "status", "total", "comment") == [("Ann", "graded", "7", "Good.")]


def test_in_a_zip_from_the_site_the_edition_that_was_solved_counts():
    editions = {"bounce-half.ipynb": filled(None), "bounce-half (new edition).ipynb": filled()}
    editions["bounce-half (older 1).ipynb"] = filled(HALF_SPEED)
    own = write_zip(Path("own.zip"), editions).read_bytes()
    rows = grade("a.zip", {"gravitykit-work-Ann-2026-10-05.zip": own})
    assert seen(rows, "status", "total") == [("Ann", "graded", "8")]


def all_my_work(name, inside=""):
    """As the site saves it: an unsigned hack, a spare copy of that, and another notebook."""
    files = {"bounce-half.ipynb": filled(), "bounce-half (older 1).ipynb": filled(HALF_SPEED)}
    files["game.ipynb"] = {"cells": [{"cell_type": "code", "source": "x = 1", "metadata": {}}]}
    files[".gravitykit/work.json"] = json.dumps({"version": 1, "name": name})
    return {inside + file: content for file, content in files.items()}


@pytest.mark.parametrize(
    "called",
    [
        "gravitykit-work-Ann-Lee-2026-10-05.zip",
        "homework.zip",
        "Physics Homework - final (1).ZIP",
        "Ann Lee - gravitykit-work.zip",
        "leeann_12_345_homework.zip",
    ],
)
def test_a_zip_from_the_site_is_known_whatever_it_is_called(called):
    own = write_zip(Path("own.zip"), all_my_work("Ann Lee")).read_bytes()
    [row] = grade("a.zip", {called: own})
    assert same_name(row["student"], "Ann Lee") and (row["status"], row["total"]) == ("graded", "8")


@pytest.mark.parametrize("inside", ["", "unzipped/"])
def test_a_zip_from_the_site_by_itself_or_unzipped(inside):
    rows = grade("a.zip", all_my_work("Ann Lee", inside))
    assert seen(rows, "status", "total") == [("Ann Lee", "graded", "8")]


def test_a_classmates_notebook_among_somebodys_work_is_not_taken_for_a_spare_copy():
    files = {"bounce-half.ipynb": filled(name="Ann Lee"), "from Bo.ipynb": filled(name="Bo Li")}
    rows = grade("a.zip", all_my_work("Ann Lee") | files)
    assert sorted(row["file"] for row in rows) == sorted(files)


def test_what_was_typed_last_counts_wherever_it_was_typed():
    grade("a.ipynb", filled(name="Ann"))
    for cells, total in [({"total": "6"}, 6), ({"total": "9"}, 9), ({"total": "8"}, 8)]:
        type_in(0, **cells)
        assert grade("a.ipynb")[0]["total"] == str(total)
    type_in(0, override="", written="2")
    assert grade("a.ipynb")[0]["total"] == "10"


def test_an_older_copy_of_the_table_erases_nothing_and_says_so(capsys):
    grade("a.ipynb", filled(name="Ann"))
    blank = (OUT / "grades.csv").read_bytes()
    type_in(0, written="2")
    grade("a.ipynb")
    (OUT / "grades.csv").write_bytes(blank)
    assert grade("a.ipynb")[0]["written"] == "2" and "older copy" in capsys.readouterr().out


def test_with_both_copies_of_the_ledger_cut_short_the_table_brings_the_marks_back(capsys):
    grade("a.zip", {"a.ipynb": filled(name="Ann"), "b.ipynb": filled(HALF_SPEED, name="Bob")})
    type_in(0, written="2", comment="Good.")
    type_in(1, total="7")
    for path in OUT.glob(".gravitykit/ledger*"):
        path.write_bytes(path.read_bytes()[:200])
    assert seen(grade("a.zip"), "total", "comment") == [("Ann", "10", "Good."), ("Bob", "2", "")]
    said = capsys.readouterr().out
    assert "damaged" in said and "Bob's total of 7" in said
    assert read_csv(OUT / "grades-earlier-1.csv")[1]["total"] == "7"


@pytest.mark.slow
def test_a_second_class_is_asked_about_and_later_files_find_their_own_class(capsys):
    one = {f"{name}.ipynb": filled(name=name) for name in ["Ann Lee", "Bob Ray"]}
    two = {f"{name}.ipynb": filled(HALF_SPEED, name=name) for name in ["Ann Lee", "Cy Fox"]}
    first, second = (
        export("1.csv", "Ann Lee", "Bob Ray"),
        export("2.csv", "Ann Lee", "Cy Fox", first=3),
    )
    grade("one.zip", one, *first)
    type_in(0, written="2")
    before = grade("one.zip")
    assert grade("two.zip", two, *second, code=2) == before
    assert "--out bounce-half-grades-2  for another class" in capsys.readouterr().err
    assert grade("two.zip", two, *second, "--out", str(OUT), code=2) == before
    other = Path(f"{OUT}-2")
    grade("two.zip", two, *second, "--out", str(other))
    rows = grade("cy.ipynb", filled(name="Cy Fox"), out=other)
    assert seen(rows, "total") == [("Ann Lee", "2"), ("Cy Fox", "8")]
    assert grade("ann.ipynb", filled(name="Ann Lee", why="Which?"), code=2) == before


@pytest.mark.slow
def test_a_namesake_in_a_download_of_strangers_takes_no_marks():
    grade("one.zip", {f"{name}.ipynb": filled(name=name) for name in ["Ann Lee", "Bob Ray"]})
    type_in(0, written="2")
    two = {f"{name} 2.ipynb": filled(HALF_SPEED, name=name) for name in ["Ann Lee", "Cy Fox"]}
    rows = grade("two.zip", two, "--out", str(OUT))
    assert seen(rows[:2], "status", "total") == [
        ("Ann Lee", "graded", "10"),
        ("Ann Lee 2", "whose?", "2"),
    ]


def cy(answer, why):
    return filled(answer, name="Cy Fox", why=why)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({}, [("Cy Fox", "graded", "10", "Good."), ("Cy Fox 2", "whose?", "2", "")]),
        ({"status": "ok"}, [("Cy Fox", "graded", "10", "Good."), ("Cy Fox 2", "graded", "2", "")]),
        ({"student": "Cy Fox"}, [("Cy Fox", "resubmitted", "4", "Good.")]),
    ],
)
def test_a_second_file_under_one_name_takes_nothing_until_the_teacher_says(typed, expected):
    grade("mail1/bounce-half.ipynb", cy(RIGHT, "Squares."))
    type_in(0, written="2", comment="Good.")
    grade("mail2/bounce-half.ipynb", cy(HALF_SPEED, "Halves."))
    assert zipfile.ZipFile(OUT / "feedback.zip").namelist() == ["Cy Fox.html"]
    type_in(1, **typed)
    assert seen(grade("mail2/bounce-half.ipynb"), "status", "total", "comment") == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        ("a.ipynb", "b.ipynb"),
        ("Cy Fox - bounce-half (1).ipynb", "Cy Fox - bounce-half.ipynb"),
        ("Cy Fox (1)/bounce-half.ipynb", "Cy Fox/bounce-half.ipynb"),
    ],
)
def test_namesakes_in_one_download_are_asked_about_and_then_kept_apart(files):
    rows = grade("a.zip", {files[0]: cy(RIGHT, "Squares."), files[1]: cy(HALF_SPEED, "Halves.")})
    assert seen(rows, "status") == [("Cy Fox", "graded"), ("Cy Fox 2", "whose?")]
    type_in(1, status="ok")
    rows = grade("mended.ipynb", cy(RIGHT, "Halves."))
    assert seen(rows, "file") == [("Cy Fox", files[0]), ("Cy Fox 2", "mended.ipynb")]
    assert "Cy Fox or Cy Fox 2 or Cy Fox 3?" in grade("new.ipynb", cy(RIGHT, "Roots."))[2]["note"]


@pytest.mark.slow
def test_a_class_that_revises_its_work_is_asked_only_about_a_name_that_is_there_twice():
    def download(why):
        return {f"{n}.ipynb": filled(name=n, why=f"{n}, {why}") for n in ["Ann", "Bob", "Cy Fox"]}

    grade("a.zip", download("first"))
    assert [row["status"] for row in grade("b.zip", download("second"))] == ["graded"] * 3
    rows = grade("c.zip", download("third") | {"0.ipynb": cy(HALF_SPEED, "Halves.")})
    assert [row["status"] for row in rows] == ["graded"] * 3 + ["whose?"] * 2


@pytest.mark.slow
def test_a_loose_file_that_displaces_an_upload_is_pointed_out_without_a_gradebook(capsys):
    grade("foxcy_1_1_a.ipynb", cy(RIGHT, "Squares."))
    grade("a.ipynb", cy(HALF_SPEED, "Halves."))
    assert "in place of the earlier file a.ipynb (scoring 8)" in capsys.readouterr().out


@pytest.mark.slow
def test_a_files_name_is_no_student_in_a_class_that_signs():
    rows = grade("a.zip", {"a.ipynb": filled(name="Ann"), "homework.ipynb": filled()})
    assert seen(rows, "status") == [("Ann", "graded"), ("homework", "whose?")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_no_other_account_can_open_the_grades_folder():
    grade("a.ipynb", filled(name="Ann"))
    assert OUT.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_of_two_namesakes_the_teacher_picks_one_by_number():
    flags = export("export.csv", "Fox, Cy", "Fox, Cy")
    (row,) = grade("a.ipynb", filled(name="Cy Fox"), *flags)
    assert row["status"] == "whose?" and "Fox, Cy (Canvas 2)" in row["note"]
    assert not zipfile.ZipFile(OUT / "feedback.zip").namelist()
    type_in(0, student="2")
    assert seen(grade("a.ipynb"), "status", "id") == [("Cy Fox", "graded", "Canvas 2")]
    assert [row["bounce-half (9)"] for row in read_csv(OUT / "export-filled.csv")] == ["", "8"]


def test_marks_given_anonymously_carry_over_to_the_download_with_names():
    grade("a.zip", {"anon_Xk3Fq_9001_a.ipynb": filled(), "anon_Zz9Aa_9002_a.ipynb": filled()})
    type_in(1, written="2")
    named = {"kimkai_1_9001_a.ipynb": filled(), "leeann_2_9002_a.ipynb": filled()}
    rows = grade("b.zip", named, *export("export.csv", "Kim, Kai", "Lee, Ann"))
    assert seen(rows, "status", "total") == [
        ("Ann Lee", "graded", "10"),
        ("Kai Kim", "graded", "8"),
    ]


@pytest.mark.slow
def test_identical_work_is_pointed_out_unless_it_is_signed_by_partners():
    words = {"Ann": "It goes as v²", "Bob": "it  goes as v².", "Cy": "Squares.", "Di": "", "Ed": ""}
    files = {f"{name}.ipynb": filled(name=name, why=why) for name, why in words.items()}
    pair = filled(name="Fay Fox and Gus Gray", why="Ours.")
    rows = grade("a.zip", files | {"foxfay_1_1_a.ipynb": pair, "graygus_2_2_a.ipynb": pair})
    notes = [(row["student"], row["note"]) for row in rows if "Identical" in row["note"]]
    assert notes == [
        ("Ann", "Identical work came from Bob."),
        ("Bob", "Identical work came from Ann."),
    ]
    assert "Bob" not in (OUT / rows[0]["page"]).read_text("utf-8")


def test_no_result_can_change_a_name_or_a_written_answer():
    Path("a.ipynb").write_bytes(as_bytes(filled(name="Ann", why="*Mine*, as m*g*h.")))
    grading = Grading(bounce_half(), OUT)
    with collect(Path("a.ipynb"), []) as files:
        grading.take(grading.plan(files, "a"))
    (row,) = grading.finish().rows  # with nothing run at all
    assert (row.name, row.status) == ("Ann", "not graded")
    assert "<em>Mine</em>, as m*g*h." in (OUT / row.page).read_text("utf-8")


@pytest.mark.slow
def test_a_drop_is_undone_and_what_was_typed_since_stays():
    grade("a.ipynb", filled(HALF_SPEED, name="Ann"))
    write_zip("late.zip", {"ann.ipynb": filled(name="Ann"), "bob.ipynb": filled(name="Bob")})
    grading = Grading(bounce_half(), OUT)
    with collect(Path("late.zip"), []) as files:
        grading.take(grading.plan(files, "late", is_confirmed=True))
    grading.finish({grading.rows()[0].id: {"written": "1"}})
    grading.undo("late")
    assert [(row.name, row.total) for row in grading.finish().rows] == [("Ann", 3)]


@pytest.mark.slow
def test_a_table_alone_gives_true_feedback_and_brings_all_typing_to_its_notebooks():
    files = {"bo_LATE_2_2_a.ipynb": filled(HALF_SPEED, why="Less."), "Untitled.py": RIGHT}
    grade("a.zip", files)
    type_in(0, written="1", comment="See me.")
    type_in(1, student="Fay Fox", override="7")
    columns = ("status", "written", "override", "comment", "total")
    expected = seen(grade("a.zip"), *columns)
    home = Grading(bounce_half(), Path("home"))
    home.take(home.plan(table=OUT / "grades.csv"))
    bo = [home.finish().rows[0] for _ in range(3)][-1]
    page = Path("home", bo.page).read_text("utf-8")
    assert (bo.total, bo.notes.count("Late.")) == (3, 1)
    assert "Tests: 2 of 8" in page and "Every test passes" not in page
    assert seen(grade("a.zip", None, "--out", "home", out=Path("home")), *columns) == expected


@pytest.mark.slow
@pytest.mark.parametrize("flags", [["--sheet", "period 4"], []])
def test_a_workbook_of_several_gradebooks_asks_which(flags, monkeypatch, capsys):
    header = ["Student", "ID", "bounce-half (9)"]
    sheets = {
        "Period 3": [header, ["Ng, Bo", "2", ""]],
        "Period 4": [header, ["Lee, Ann", "1", ""]],
    }
    Path("export.xlsx").write_bytes(workbook(**sheets))
    Path("leeann_1_1_a.ipynb").write_bytes(as_bytes(filled()))
    assert main(["grade", "bounce-half", "leeann_1_1_a.ipynb", "--gradebook", "export.xlsx"])
    assert '--sheet and one of these: "Period 3", "Period 4"' in capsys.readouterr().err
    monkeypatch.setattr("gravitykit.grading.asking.can_ask", lambda: not flags)
    monkeypatch.setattr("builtins.input", lambda prompt: "2")
    grade("leeann_1_1_a.ipynb", None, "--gradebook", "export.xlsx", *flags)
    assert [row["Student"] for row in read_csv(OUT / "export-filled.csv")] == ["Lee, Ann"]


@pytest.mark.slow
def test_workbooks_are_read_like_csv():
    book = [["Student", "ID", "bounce-half (9)"], ["Lee, Ann", "1", ""]]
    Path("export.xlsx").write_bytes(workbook(Notes=[["Period 3"]], Marks=book))
    (row,) = grade("leeann_1_1_a.ipynb", filled(), "--gradebook", "export.xlsx")
    (OUT / "grades.xlsx").write_bytes(workbook(g=[row, (row | {"written": "1.5"}).values()]))
    grade("leeann_1_1_a.ipynb")
    assert read_csv(OUT / "export-filled.csv")[0]["bounce-half (9)"] == "9.5"
    type_in(0, written="2")  # The workbook is still there, and has no more to say.
    assert [grade("leeann_1_1_a.ipynb")[0]["total"] for _ in range(2)] == ["10", "10"]


@pytest.mark.slow
@pytest.mark.parametrize("comment", ["Say why e < 1.", "Say why e <1 & v > 0.", "a<b\nor not"])
@pytest.mark.parametrize("added", ["", " Well tried."])
def test_moodles_comment_agrees_with_its_grade_after_a_round_trip(comment, added, capsys):
    from html import unescape

    def exported(mark, text):
        header = ["Identifier", "Full name", "Grade", "Feedback comments"]
        stripped = re.sub(r"<(?!\s)[^>]*>?", "", unescape(text))  # as PHP's strip_tags
        Path("m.csv").write_bytes(saved([header, ["Participant 5", "Ann Lee", mark, stripped]]))
        return "--gradebook", "m.csv"

    files = {"Ann Lee_5_assignsubmission_file/a.ipynb": filled(why="Squares.")}
    grade("a.zip", files, *exported("", ""))
    type_in(0, written="0", comment=comment)
    grade("a.zip")
    flags = exported("8.00", added + read_csv(OUT / "m-filled.csv")[0]["Feedback comments"])
    type_in(0, written="2")
    grade("a.zip", None, *flags)
    (row,) = read_csv(OUT / "m-filled.csv")
    assert row["Grade"] == "10" and "Explanation: 2 of 2" in row["Feedback comments"]
    assert added.strip() in row["Feedback comments"]
    assert re.search(r"1\. First.*m-filled.csv.*\n.*2\. .*feedback.zip", capsys.readouterr().out)


def test_the_page_for_the_class_names_nobody():
    grade("a.ipynb", filled(f"{HALF_SPEED}  # by Ann", name="Ann Lee"))
    page = (OUT / "reteach.html").read_text("utf-8")
    assert "Half the speed" in page and "Ann" not in re.sub('base64,[^"]*', "", page)


@pytest.mark.slow
@pytest.mark.parametrize("first", ["late.zip", "class.zip"])
def test_a_folder_with_record_1_opens_whole(first):
    """42979ab wrote the sample. Kit's written mark and Ivy's 5 were typed after its last run."""
    zipfile.ZipFile(SAMPLES / "grades-42979ab.zip").extractall()
    out = Path("out")
    for download in [first, "class.zip", "late.zip"]:
        rows = grade(download, None, "--out", "out", out=out)
        assert seen(rows, "status", "written", "override", "comment", "total", "phoned") == [
            ("Ada Sample", "graded", "1,5", "", "Très bien, Ада.", "9.5", "yes"),
            ("Bo Sample", "graded", "", "7", "", "7", ""),
            ("Cy Sample", "graded", "", "", "", "9", ""),
            ("Di Sample", "ok", "", "", "", "8", ""),
            ("Ed Sample", "resubmitted", "1", "", "", "9", ""),
            ("Fay Sample", "graded", "", "", "", "2", ""),
            ("Gus Sample", "ok", "", "", "", "2", ""),
            ("Gus Sample", "replaced", "", "", "", "", ""),
            ("Hal Sample and Ivy Sample", "graded", "2", "", "", "10", ""),
            ("Jo Sample", "no file", "", "6", "On paper.", "6", ""),
            ("Kit Sample", "graded", "1", "", "", "3", ""),
        ]
        marks = [row["bounce-half (9)"] for row in read_csv(out / "export-filled.csv")]
        assert marks == ["9.5", "7", "9", "8", "9", "2", "2", "10", "5", "6", "3", "EX"]
        assert "quarter of the height" in (out / rows[1]["page"]).read_text("utf-8")
        assert "Second try." in (out / rows[4]["page"]).read_text("utf-8")


@pytest.mark.slow
def test_a_record_1_that_is_cut_short_is_said_to_be_and_the_table_is_used(capsys):
    zipfile.ZipFile(SAMPLES / "grades-42979ab.zip").extractall()
    record = Path("out/.gravitykit/record.json")
    record.write_text(json.dumps(json.loads(record.read_text()))[:900])
    rows = grade("class.zip", None, "--out", "out", out=Path("out"))
    assert {("Ada Sample", "9.5"), ("Bo Sample", "7"), ("Kit Sample", "3")} <= {
        *seen(rows, "total")
    }
    assert "record.json: damaged" in capsys.readouterr().out
    assert Path("out/grades-earlier-1.csv").exists()
