"""The page for teachers, from the drop to the downloads."""

import subprocess
import zipfile

from classroom import (
    GRAVITYKIT,
    HALF_SPEED,
    RIGHT,
    as_bytes,
    filled,
    read_csv,
    read_grades,
    write_zip,
)
from grading.test_messy_class import messy_class
from grading.test_progress import NO_HALF, lesson
from playwright.sync_api import expect

from browser.harness import serious_faults
from gravitykit.grading.hack import Hack
from gravitykit.grading.sample import write_sample


def test_the_messy_class_gets_the_same_marks_as_on_the_command_line(teacher, tmp_path):
    write_zip(tmp_path / "class.zip", messy_class(tmp_path))
    command = ["grade", "bounce-half", "class.zip", "--out", "out", "--time-limit", "4"]
    subprocess.run([*GRAVITYKIT, *command], cwd=tmp_path, check=True)
    expected = {row["file"]: row for row in read_grades(tmp_path / "out")}
    teacher.allow(seconds=4)
    teacher.drop(tmp_path / "class.zip")
    found = teacher.grades(tmp_path)

    def marks(rows):
        columns = ["student", "score", "out_of", "status", "total"]
        return {file: [row[column] for column in columns] for file, row in rows.items()}

    assert len(found) == 14 and marks(found) == marks(expected)
    for file in ["spins.ipynb", "crashes.ipynb", "never-ends.ipynb", "tampered.ipynb"]:
        assert found[file]["note"] == expected[file]["note"]


def test_marks_last_through_a_reload_and_a_late_file_until_they_are_forgotten(teacher, tmp_path):
    write_sample(Hack("bounce-half"), tmp_path)
    ada, bo = "sampleada_1001_1_work.ipynb", "samplebo_1002_2_work.ipynb"
    files = {
        ada: filled(name="Ada Sample", why="Height goes with the square."),
        bo: filled(HALF_SPEED, name="Bo Sample", why="Half is half."),
    }
    page = teacher.page
    teacher.drop(write_zip(tmp_path / "submissions.zip", files), tmp_path / "sample-gradebook.csv")
    faults = serious_faults(page)
    page.click("#tab-marking")
    faults += serious_faults(page)
    page.check("#anonymous")
    assert "Sample" not in page.locator("#marking").text_content()
    page.uncheck("#anonymous")
    assert teacher.text("#who") == "Ada Sample" and "the square" in teacher.text("#answers")
    assert RIGHT in teacher.text("#code") and teacher.text("#model")
    teacher.press("c")
    page.keyboard.type("Give 2 reasons.")  # The 2 in it is no mark.
    teacher.press("Enter", "7", "2", "q", "1")
    assert page.is_visible("#all-marked")
    teacher.reload()  # at once, before the reports have been written again

    late = {"samplechloe_LATE_1003_3_work.ipynb": filled(name="Chloé Sample", why="Energy.")}
    teacher.drop(write_zip(tmp_path / "submissions.zip", files | late))
    page.click("#tab-marking")
    assert teacher.text("#who") == "Chloé Sample"
    teacher.press("m", "1", ",", "5", "Enter")
    book = read_csv(teacher.download("sample-gradebook-filled.csv", tmp_path))
    assert [float(row["bounce-half (1)"]) for row in book[1:4]] == [10, 3, 9.5]
    with zipfile.ZipFile(teacher.download("feedback.zip", tmp_path)) as feedback:
        pages = {file: file.replace(".ipynb", ".html") for file in files | late}
        assert sorted(feedback.namelist()) == sorted(pages.values())
        assert b"Give 2 reasons." in feedback.read(pages[bo])

    assert page.text_content("#unmarked") == ""
    expect(page.locator("#said")).to_contain_text("A copy of your marks")  # since all are marked
    assert [row["total"] for row in read_csv(teacher.copies[-1].path())] == ["10", "3", "9.5"]
    page.click("#tab-results")

    # A stranger's notebook is asked about. It is put here by mistake, and taken out again.
    (tmp_path / "bounce-half.ipynb").write_bytes(as_bytes(filled(name="Dan Other")))
    teacher.drop(tmp_path / "bounce-half.ipynb", wait=False)
    page.click("#yes")
    assert page.is_visible("#question")  # Nothing is chosen for the teacher.
    faults += serious_faults(page)
    page.select_option("#question select", page.input_value("#classes"))
    teacher.agree()
    assert "Dan Other" in teacher.text("#rows")
    page.click("#undo")
    teacher.agree()
    assert [row["total"] for row in teacher.grades(tmp_path).values()] == ["10", "3", "9.5"]

    page.click("#tab-reteach")
    reteach = page.frame_locator("#reteach-page").locator("body")
    expect(reteach).to_contain_text("speed")
    assert "Sample" not in reteach.inner_html()
    faults += serious_faults(page)
    assert not faults, "\n".join(faults)

    count = page.locator("#classes option").count()
    page.click("#forget")
    teacher.agree()
    assert page.locator("#classes option").count() == count - 1
    assert "Chloé" not in page.inner_text("body")


def test_stop_keeps_the_results_that_have_arrived(teacher, tmp_path):
    files = {"a.ipynb": filled(name="Quick"), "b.ipynb": filled(before=["while True: pass"])}
    teacher.allow(seconds=600)
    teacher.drop(write_zip(tmp_path / "class.zip", files), wait=False)
    teacher.page.locator("#arrivals").get_by_text("Quick").wait_for()
    assert teacher.text("#doing") == "Graded 1 of 2"
    teacher.page.click("#stop")
    teacher.wait()
    rows = teacher.grades(tmp_path)
    assert [rows[file]["status"] for file in files] == ["graded", "not graded"]
    assert teacher.text("#carry-on") == "Grade the 1 that is left"
    assert teacher.page.locator("iframe[sandbox=allow-scripts]").count() == 0


def test_a_private_hack_is_made_handed_out_and_graded(teacher, tmp_path):
    text = teacher.download("start a hack of your own", tmp_path).read_text("utf-8")
    for old, new in [("a third of the", "a fifth of the"), ("t / 3", "t / 5"), ("3**", "5**")]:
        text = text.replace(old, new)
    (tmp_path / "fifth.ipynb").write_text(text, "utf-8")
    teacher.drop(tmp_path / "fifth.ipynb")
    teacher.page.select_option("#handout-hack", "fifth.ipynb")
    with teacher.page.expect_download(timeout=300_000) as arriving:
        teacher.page.click("#handout")
    handout = arriving.value.path().read_text("utf-8")
    assert "5**" not in handout and "BEGIN" not in handout
    teacher.wait()

    name = Hack(str(tmp_path / "fifth.ipynb")).wanted[0]
    answers = {f"{n}.py": f"def {name}(speed):\n    return speed / {n}**0.5" for n in (3, 5)}
    teacher.drop(write_zip(tmp_path / "class.zip", answers | {"blank.ipynb": handout}))
    scores = {file: float(row["score"]) for file, row in teacher.grades(tmp_path).items()}
    assert scores["blank.ipynb"] == 0 and scores["3.py"] < scores["5.py"] == 8


def test_students_zips_give_the_progress_grid(teacher, tmp_path):
    zips = [
        write_zip(
            tmp_path / f"gravitykit-work-{name}-2026-01-05.zip",
            {"01-falling.ipynb": lesson(move), ".gravitykit/work.json": {"name": name}},
        )
        for name, move in [("Ada", None), ("Bo", NO_HALF)]
    ]
    teacher.drop(*zips)
    assert "Bo" in teacher.page.frame_locator("#summary-page").locator("table").first.inner_text()
    rows = read_csv(teacher.download("progress.csv", tmp_path))
    assert {row["student"]: row["stuck_on"] for row in rows} == {"Ada": "", "Bo": "1: move"}
