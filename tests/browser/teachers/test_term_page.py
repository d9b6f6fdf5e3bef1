"""The term's table and the tick boxes, with the classes that version 1.0.0 kept."""

from classroom import read_csv
from playwright.sync_api import expect

from browser.harness import serious_faults
from browser.teachers.teacher import Teacher
from browser.teachers.test_locks import RESTORE, released_store
from gravitykit.course.class_file import read_course


def test_a_file_from_the_tick_boxes_gives_an_earlier_class_its_dates(browser, root, tmp_path):
    with Teacher(browser, root, passphrase=None) as teacher:
        page = teacher.page
        page.goto(teacher.url)
        page.evaluate(RESTORE, released_store())
        teacher.unlock()
        teacher.agree()

        page.get_by_role("button", name="Class file").click()
        teacher.wait()
        page.fill("#file-title", "<b>Year 11</b>")
        for lesson in ("1. Falling", "0. Start here"):
            page.get_by_label(lesson, exact=True).check()
        page.get_by_label("Earlier: 1. Falling").click()
        page.get_by_label("Due date of bounce-half").fill("2020-02-01")
        expect(page.locator("#file-warnings")).to_contain_text("01-falling comes before 00-start")
        assert serious_faults(page) == []
        assert "BEGIN" in teacher.download("Start a lesson", tmp_path).read_text("utf-8")
        teacher.wait()
        file = teacher.download("class.toml", tmp_path)
        assert read_course(file).names == ["01-falling", "00-start-here"]

        teacher.drop(file)
        page.get_by_role("button", name="The term").click()
        teacher.wait()
        page.select_option("#term-course", label="<b>Year 11</b> (as you dropped it)")
        teacher.wait()
        assert "due 1 Feb" in teacher.text("#term-table") and serious_faults(page) == []
        page.click("#term-settle")  # Their lesson work has only their first names.
        teacher.wait()
        rows = read_csv(teacher.download("Spreadsheet", tmp_path))
        marks = [row["bounce-half (out of 10, due 2020-02-01)"] for row in rows]
        assert marks[:3] == ["10", "5", "9.5"]
        assert [row["stuck in lesson"] for row in rows[:2]] == ["", "1"]

        page.get_by_text("Class list: add").click()
        page.fill("#term-list", "Invented, Zoë")
        page.click("#term-keep-list")
        expect(page.locator("#term-table")).to_contain_text("Zoë Invented")
        expect(page.locator("#term-list")).to_have_value("Zoë Invented")
        assert serious_faults(page) == []

        page.locator("#term-table").get_by_role("button", name="bounce-half").click()
        expect(page.locator("#rows")).to_contain_text("Ada")
