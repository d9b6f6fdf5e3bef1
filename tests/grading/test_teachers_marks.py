"""From the download to final marks and feedback, and the same again after a late submission."""

import errno
import io
import json
import re
import zipfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from bs4 import BeautifulSoup
from classroom import (
    HALF_SPEED,
    RIGHT,
    bounce_half,
    filled,
    grade,
    read_csv,
    read_grades,
    saved,
    write_zip,
)

from gravitykit.cli import main
from gravitykit.grading.grades import Grading
from gravitykit.grading.hack import Hack

pytestmark = pytest.mark.usefixtures("quickly")

ADA, BO, CY = "sampleada_1_71_a.ipynb", "samplebo_2_72_a.ipynb", "samplecy_LATE_3_73_a.ipynb"
CLASS = {ADA: filled(name="Ada Sample", why="As $v^2$."), BO: filled(HALF_SPEED, why="Less.")}
LATE = {CY: filled(why="A quarter.")}
COLUMN = "bounce-half (9)"


def export(*marks):
    people = [["Sample, Ada", 1], ["Sample, Bo", 2], ["Sample, Cy", 3]]
    rows = [[*who, "A", mark] for who, mark in zip(people, marks or [""] * 3, strict=True)]
    return saved([["Student", "ID", "Section", COLUMN], *rows])


class Teacher:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        (folder / "export.csv").write_bytes(export())

    def grade(self, files=CLASS, gradebook="export.csv", **options):
        flags = ["--gradebook", gradebook] if gradebook else []
        self.rows = grade("bounce-half", files, self.folder, *flags, **options)
        return self.rows

    def type(self, cells, *form, table="grades.csv"):
        """Type in the rows that start with these, and save."""
        rows = read_csv(self.out / table)
        for row in rows:
            row.update(cells.get(row.get("file") or row.get("Student"), {}))
        titles = [*dict.fromkeys(title for row in rows for title in row)]
        lines = [titles, *([row.get(title, "") for title in titles] for row in rows)]
        (self.out / table).write_bytes(saved(lines, *form))

    def imported(self, name="export"):
        return [row[COLUMN] for row in read_csv(self.out / f"{name}-filled.csv")]

    def page(self, file):
        return (self.out / self.rows[file]["page"]).read_text("utf-8")

    def handed_back(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def teacher(tmp_path):
    return Teacher(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("form", [(",", "utf-8"), (";", "cp1252", "\r\n"), ("\t", "utf-16")])
def test_typed_marks_reach_everything_and_outlast_a_late_submission(teacher, form):
    teacher.grade()
    assert teacher.imported() == ["8", "2", ""]
    assert "not marked yet" in teacher.page(ADA)
    comment = '- Très <b>bien</b>; "A"\n=1+1'
    teacher.type({ADA: {"written": "1,5", "comment": comment}, BO: {"override": " 7 "}}, *form)
    for files, last in [(CLASS, ""), (CLASS | LATE, "8"), (CLASS | LATE, "8")]:
        rows = teacher.grade(files)
        assert teacher.imported() == ["9.5", "7", last]
        assert [rows[ADA]["total"], rows[BO]["score"], rows[BO]["total"]] == ["9.5", "2", "7"]
    assert rows[ADA]["comment"] == """'- Très <b>bien</b>; "A"\n'=1+1"""
    assert re.search(r'"score">9.5 <[^>]*>/ 10', teacher.page(ADA)) and ADA in teacher.page(ADA)
    assert "- Très &lt;b&gt;bien" in teacher.page(ADA) and "\n=1+1" in teacher.page(ADA)
    assert "<msup><mi>v</mi><mn>2</mn></msup>" in teacher.page(ADA)
    assert "<b>9.5</b>" in (teacher.out / "summary.html").read_text("utf-8")
    assert "9.5 / 10" in teacher.handed_back()[ADA.replace("ipynb", "html")].decode()
    assert not list(teacher.out.glob("*earlier*"))


@pytest.mark.slow
def test_unchanged_work_is_not_run_again(teacher, tmp_path):
    counting = filled(below=[], before=[f"open({str(tmp_path / 'runs')!r}, 'a').write('x')"])
    teacher.grade({ADA: counting})
    teacher.grade({ADA: counting} | LATE)
    assert (tmp_path / "runs").read_text() == "x"


@pytest.mark.slow
def test_a_table_that_was_sorted_retitled_and_added_to_is_read(teacher):
    teacher.grade()
    lines = [["Period 3"], [], [" Written", "STUDENT", "My note", "Override"]]
    lines += [["2/2", "Bo Sample", "phone home", ""], [], ["", "Cy Sample", "on paper", "6"]]
    lines += [["2", "Average", "", "6"]]
    (teacher.out / "grades.csv").write_bytes(saved(lines, ";"))
    for _ in range(2):
        rows = teacher.grade()
        assert teacher.imported() == ["8", "4", "6"]
        assert (rows[BO]["My note"], rows[""]["My note"]) == ("phone home", "on paper")
        assert len(read_grades(teacher.out)) == 3
    assert "Period 3" in (teacher.out / "grades-earlier-1.csv").read_text()
    assert teacher.grade(CLASS | LATE)[CY]["status"] == "resubmitted"


@pytest.mark.slow
def test_a_spreadsheet_left_open_saves_old_totals_which_are_not_taken_for_marks(teacher):
    teacher.grade()
    as_opened = (teacher.out / "grades.csv").read_bytes()
    for mark in ("2", "1"):
        (teacher.out / "grades.csv").write_bytes(as_opened)
        teacher.type({ADA: {"written": mark}})
        assert teacher.grade()[ADA]["override"] == ""
    assert teacher.imported() == ["9", "2", ""]


@pytest.mark.slow
def test_marks_typed_over_our_own_become_overrides(teacher):
    teacher.grade()
    teacher.type({ADA: {"total": "9"}, BO: {"score": "5", "written": "1"}})
    rows = teacher.grade()
    assert [rows[ADA]["override"], rows[BO]["override"], rows[BO]["score"]] == ["9", "6", "2"]


@pytest.mark.slow
def test_marks_come_back_if_the_table_is_deleted_and_an_unreadable_one_is_left_alone(teacher):
    teacher.grade()
    teacher.type({ADA: {"written": "2"}})
    teacher.grade()
    (teacher.out / "grades.csv").write_text("2,2,1")
    with chdir(teacher.folder):
        assert main(["grade", "bounce-half", "class.zip", "--out", "out"]) == 2
        assert (teacher.out / "grades.csv").read_text() == "2,2,1"
        (teacher.out / "grades.csv").unlink()
        assert main(["grade", "bounce-any", "class.zip", "--out", "out"]) == 2
    assert teacher.grade()[ADA]["total"] == "10"


@pytest.mark.slow
@pytest.mark.parametrize(
    "cells", [{"written": "3"}, {"written": "-1"}, {"written": "good"}, {"override": "11"}]
)
def test_a_mark_out_of_range_is_named_by_row_kept_and_not_entered(teacher, capsys, cells):
    teacher.grade()
    teacher.type({BO: cells})
    assert cells.items() <= teacher.grade()[BO].items()
    assert teacher.imported() == ["8", "", ""]
    assert re.search(r"Row 3, Bo Sample: bad mark.* from 0 to (2|10)", capsys.readouterr().out)


@pytest.mark.slow
def test_a_resubmission_keeps_its_old_marks_and_flags_them_until_they_are_looked_at(teacher):
    teacher.grade()
    teacher.type({BO: {"written": "1"}})
    teacher.grade()
    again = "samplebo_2_99_a-1.ipynb"
    files = {ADA: CLASS[ADA], again: filled(why="Squared.")}
    for _ in range(2):
        row = teacher.grade(files)[again]
        assert (row["status"], row["written"], row["total"]) == ("resubmitted", "1", "9")
    pages = {f"feedback/{page.name}" for page in (teacher.out / "feedback").iterdir()}
    assert pages == {row["page"] for row in teacher.rows.values()} and len(pages) == 2
    teacher.type({again: {"status": "OK"}})
    assert teacher.grade(files)[again]["status"] == "ok"
    assert teacher.grade(files | {again: filled(why="Cubed.")})[again]["status"] == "resubmitted"
    teacher.type({again: {"written": "0"}})
    assert teacher.grade(files | {again: filled(why="Cubed.")})[again]["status"] == "graded"


@pytest.mark.slow
def test_a_late_file_may_be_graded_alone_and_a_removed_one_stays_away(teacher):
    teacher.grade()
    assert list(teacher.grade(LATE, download="late.zip")) == [ADA, BO, CY]
    assert teacher.imported() == ["8", "2", "8"] and len(teacher.handed_back()) == 3
    teacher.type({ADA: {"status": "remove"}})
    assert list(teacher.grade(LATE)) == list(teacher.grade()) == [BO, CY]
    assert len(list((teacher.out / "feedback").iterdir())) == 2


@pytest.mark.slow
def test_what_is_typed_in_the_filled_gradebook_is_kept_with_a_new_export_or_none(teacher):
    teacher.grade()
    typing = {"Sample, Ada": {COLUMN: "10"}, "Sample, Cy": {COLUMN: "EX"}}
    teacher.type(typing, ";", table="export-filled.csv")
    for gradebook in ["export.csv", None, "out/export-filled.csv"]:
        assert teacher.grade(CLASS | LATE, gradebook)[ADA]["total"] == "10"
        assert teacher.imported() == ["10", "2", "EX"]
    (teacher.folder / "monday.csv").write_bytes(export())
    teacher.type({ADA: {"written": "1"}})
    assert "Clear one of them" in teacher.grade(gradebook="monday.csv")[ADA]["note"]
    assert teacher.imported("monday") == ["10", "2", "EX"]
    assert [path.name for path in teacher.out.glob("*filled*")] == ["monday-filled.csv"]
    teacher.type({"Sample, Ada": {COLUMN: ""}}, table="monday-filled.csv")
    teacher.grade(gradebook="monday.csv")
    assert teacher.imported("monday") == ["9", "2", "EX"]


def test_our_own_imported_marks_are_brought_up_to_date_and_other_marks_are_not(teacher):
    teacher.grade()
    (teacher.folder / "export.csv").write_bytes(export("8.00", "5.00", ""))
    teacher.type({ADA: {"written": "2"}, BO: {"written": "2"}})
    teacher.grade()
    assert teacher.imported() == ["10", "5.00", ""]


@pytest.mark.slow
def test_a_six_column_folder_carries_on(teacher):
    """6368c36 wrote the sample. Then Bo's score and Ada's imported mark were typed over."""
    with zipfile.ZipFile(Path(__file__).parents[1] / "samples/grades-6368c36.zip") as archive:
        archive.extractall(teacher.out)
    experiment = filled(below=[HALF_SPEED])  # which that release gave 2
    for _ in range(2):
        rows = teacher.grade(CLASS | {CY: experiment})
        assert teacher.imported() == ["10", "4", "8"]
        assert [row["total"] for row in rows.values()] == ["10", "4", "8"]
    assert len(list((teacher.out / "feedback").iterdir())) == 3


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("bo_2_9_a.ipynb", "bo_2_10_a.ipynb"),
        ("Submitted files/Bo/Hop/Version 9/a.ipynb", "Submitted files/Bo/Hop/Version 10/a.ipynb"),
    ],
)
def test_of_two_files_the_later_counts_once(teacher, first, second):
    rows = teacher.grade({first: filled(HALF_SPEED), second: filled()})
    assert list(rows) == [second] and "in place of the earlier file" in rows[second]["note"]
    assert "Half the speed for" not in (teacher.out / "summary.html").read_text("utf-8")
    assert teacher.grade({first: filled(), second: filled(HALF_SPEED)})[second]["total"] == "2"


def test_a_wrong_file_never_counts_beside_a_right_one(teacher):
    other = json.loads(json.dumps(Hack("bounce-any").notebook))
    files = {"Bo Li - bounce-any.ipynb": other, "Bo Li - bounce-half.ipynb": filled()}
    files |= {"al_1_9_a.ipynb": filled(), "al_1_10_b.ipynb": other, "al_2_11_a.ipynb": filled()}
    assert [row["total"] for row in teacher.grade(files).values()] == ["8"] * 3


def test_where_the_order_is_unknown_the_teacher_chooses(teacher):
    files = {"a.ipynb": filled(name="Bo Sample"), "b.ipynb": filled(HALF_SPEED, name="Bo Sample")}
    assert [row["status"] for row in teacher.grade(files).values()] == ["duplicate"] * 2
    assert teacher.imported() == ["", "", ""] and "not the one" in teacher.page("b.ipynb")
    teacher.type({"b.ipynb": {"status": "ok"}})
    assert [row["status"] for row in teacher.grade(files).values()] == ["ok", "replaced"]
    assert teacher.imported() == ["", "2", ""] and len(teacher.handed_back()) == 1


def test_a_name_that_the_teacher_corrects_stays_corrected(teacher):
    files = {"Ada Sample - bounce-half.ipynb": filled(name="Bo Sample"), "Untitled.py": HALF_SPEED}
    teacher.grade(files)
    teacher.type(
        {
            name: {"student": new}
            for name, new in zip(files, ["Bo Sample", "Cy Sample"], strict=True)
        }
    )
    for _ in range(2):
        teacher.grade(files)
        assert teacher.imported() == ["", "8", "2"]


@pytest.mark.slow
def test_names_stay_text_even_after_an_encoding_that_lacks_their_letters(teacher):
    files = {"@a.py": f"NAME = '=1+1'\n{RIGHT}", "Яна.py": RIGHT, "../../up.py": "NAME='../x'"}
    rows = teacher.grade(files, None)
    assert (
        (teacher.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,score,out_of,")
    )
    assert rows["'@a.py"]["student"] == "'=1+1"
    assert not any("/" in name or name.startswith(".") for name in teacher.handed_back())
    teacher.type({"Яна.py": {"written": "2"}}, ",", "cp1252")
    row = teacher.grade(files, None)["Яна.py"]
    assert (row["student"], row["total"], len(teacher.rows)) == ("Яна", "10", 3)


def test_marks_can_be_typed_with_no_spreadsheet(teacher):
    teacher.grade()
    grading = Grading(bounce_half(), teacher.out)
    assert grading.finish({grading.rows()[1].id: {"written": "2"}}).rows[1].total == 4
    assert teacher.grade()[BO]["written"] == "2"


@pytest.mark.slow
@pytest.mark.parametrize("saves", range(0, 10, 3))
def test_a_full_disk_is_one_line_and_loses_nothing(teacher, capsys, saves):
    teacher.grade()
    teacher.type({ADA: {"written": "2"}, BO: {"written": "1"}})
    write_zip(teacher.folder / "class.zip", CLASS | LATE)
    disk = [None] * saves + [OSError(errno.ENOSPC, "full")] * 99
    with chdir(teacher.folder), patch("os.fsync", side_effect=disk):
        status = main(["grade", "bounce-half", "class.zip", "--out", "out"])
    error = capsys.readouterr().err
    assert status == 0 or ("the disk is full" in error and error.count("\n") == 1)
    assert read_grades(teacher.out)[0]["written"] == "2"
    rows = teacher.grade(CLASS | LATE)
    assert teacher.imported() == ["10", "3", "8"] and "typed" not in rows[ADA]["note"]


def test_a_full_disk_leaves_no_half_handout_to_block_the_next_try(tmp_path, capsys):
    words = ["assign", "bounce-half", "--out", str(tmp_path)]
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "full")):
        assert main(words) == 2
    assert "disk is full" in capsys.readouterr().err and not list(tmp_path.iterdir())
    assert main(words) == 0
    nbformat.validate(nbformat.read(tmp_path / "bounce-half.ipynb", 4))


@pytest.mark.slow
def test_canvas_gets_files_that_open_under_the_old_name_and_everyone_gets_a_page(teacher):
    """Canvas finds the student and the file from the first two numbers, and keeps the old name."""
    own_zip = write_zip(io.BytesIO(), {"in/a.py": RIGHT}).getvalue()
    files = CLASS | LATE | {"di_4_74_a.py": HALF_SPEED, "ed_5_75_a.zip": own_zip}
    files |= {"fay_6_76_a.pdf": "%PDF", "Gus Sample - a.ipynb": filled()}
    teacher.grade({f"submissions/{name}": content for name, content in files.items()})
    back = teacher.handed_back()
    pages = [name.replace("ipynb", "html") for name in CLASS | LATE]
    by_hand = [f"hand back yourself/{name}.html" for name in ["di", "ed", "fay", "Gus Sample"]]
    assert back.keys() == {*pages, *by_hand, "di_4_74_a.py", "ed_5_75_a.zip"}
    shown = BeautifulSoup(back[pages[1]], "html.parser").main
    assert "quarter of the height" in shown.text
    assert shown.img["src"].startswith("data:image/svg+xml")
    notebook = nbformat.reads(back[pages[1]].decode(), 4)
    nbformat.validate(notebook)
    assert "quarter of the height" in notebook.cells[0].source
    assert "data:image/svg+xml" in notebook.cells[0].source
    assert all(line.startswith("#") for line in back["di_4_74_a.py"].decode().splitlines())
    assert zipfile.ZipFile(io.BytesIO(back["ed_5_75_a.zip"])).namelist() == ["feedback.html"]


def test_moodle_gets_a_folder_for_each_participant_and_its_comments_column(teacher):
    """Moodle cuts a folder's name at "_" into a name, a participant, and a plugin's two parts."""
    rows = [["Identifier", "Full name", "Group", "Grade", "Feedback comments"]]
    rows += [["Participant 5", "A_da Sample", "", "", "Mine."]]
    rows += [[f"Participant {n}", f"Bo{n} Sample", "Red", "", ""] for n in (6, 7)]
    (teacher.folder / "export.csv").write_bytes(saved(rows))
    group = "Red_5_assignsubmission_file/a.py"
    files = {"A da Sample_5_assignsubmission_file/a.py": RIGHT, group: HALF_SPEED}
    teacher.grade(files)
    teacher.type({group: {"comment": "a < b"}})
    teacher.grade(files)
    back = {tuple(name.split("_")[1:4]): page for name, page in teacher.handed_back().items()}
    assert list(back) == [(n, "assignsubmission", "file") for n in "567"]
    assert [b"Every test passes" in page for page in back.values()] == [True, False, False]
    mine, *ours = [row["Feedback comments"] for row in read_csv(teacher.out / "export-filled.csv")]
    assert mine == "Mine." and all(re.match("Tests: 2 of 8.*quarter.*a &lt; b$", e) for e in ours)
