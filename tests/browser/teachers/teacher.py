"""A teacher at the site's page for teachers, and that page without the rest of the site."""

import csv
import re
import shutil
from pathlib import Path

from gravitykit.course.class_file import shipped_course
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.site import build
from gravitykit.web.teachers.build import add_teachers_files

PATIENCE = 600_000  # ms, for a whole class to be graded
PASSPHRASE = "walnut ferry lantern quilt otter"  # the site's


def build_page(folder, pyodide):
    """All that the page uses, made as `gravitykit site` makes it. Jupyter would take far longer."""
    scratch = folder.with_name(f"{folder.name}-parts")
    shutil.copytree(build.HERE / "assets", scratch / "assets")
    (scratch / "assets/service-worker.js").rename(scratch / "service-worker.js")
    python = build.add_python(scratch, Pyodide.at(pyodide), shipped_course())
    add_teachers_files(scratch / "teachers", shipped_course(), PASSPHRASE)
    build.add_pictures(scratch / "pictures", [])
    build.add_pages(scratch, {"teachers/index.html": "teachers.html"}, python=python)
    build.move_in(scratch, folder, [], python)
    shutil.rmtree(scratch)
    return folder


def is_copy(download):
    return re.fullmatch(r"grades-.*-\d{4}-\d\d-\d\d\.csv", download.suggested_filename)


def type_passphrase(page, passphrase):
    page.fill("#passphrase", passphrase)
    if page.is_visible("#passphrase-again"):
        page.fill("#passphrase-again", passphrase)
    page.keyboard.press("Enter")


class Teacher:
    """Has a browser profile of their own."""

    def __init__(self, browser, root, passphrase=PASSPHRASE):
        """With no `passphrase`, the page is not yet opened."""
        self.context = browser.new_context(viewport={"width": 1366, "height": 700})
        self.context.set_default_timeout(60_000)
        self.page, self.url, self.errors = self.context.new_page(), f"{root}teachers/", []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.copies = []  # of grades.csv, that the page downloaded unasked
        self.page.on("download", lambda file: is_copy(file) and self.copies.append(file))
        if passphrase:
            self.page.goto(self.url)
            self.unlock(passphrase)

    def __enter__(self):
        return self

    def __exit__(self, kind, *details):
        self.context.close()
        assert kind or not self.errors

    def unlock(self, passphrase=PASSPHRASE):
        self.passphrase = passphrase
        type_passphrase(self.page, passphrase)
        self.page.wait_for_selector("#unlocked")

    def agree(self):
        """Say yes to the page's question. Its job begins once it hears that the dialog closed."""
        closing = "new Promise((done) => question.addEventListener('close', () => done(true)))"
        self.page.evaluate(f"() => {{ window.closing = {closing} }}")
        self.page.click("#yes")
        self.page.evaluate("closing")
        self.wait()

    def wait(self, patience=PATIENCE):
        self.page.wait_for_selector("body[data-state=ready], #question[open]", timeout=patience)
        assert not self.page.is_visible("#question"), self.text("#question")

    def drop(self, *paths, wait=True):
        self.page.set_input_files("#files", paths)
        if wait:
            self.wait()

    def allow(self, seconds):
        """Set the open class's time for each test."""
        self.page.fill("#seconds", str(seconds))
        self.press("Tab")
        self.wait()

    def another_class(self):
        self.wait()
        if self.page.is_visible("#classes"):
            self.page.select_option("#classes", "new")
            self.wait()

    def grades(self, folder):
        """The rows of grades.csv as it is downloaded now, by file."""
        with self.download("grades.csv", folder).open(encoding="utf-8-sig", newline="") as file:
            return {row["file"]: row for row in csv.DictReader(file)}

    def reload(self):
        self.page.reload()
        self.unlock(self.passphrase)
        self.wait()

    def type_for(self, name, **cells):
        self.page.locator("#rows").get_by_role("button", name=name).click()
        for column, text in cells.items():
            self.page.fill(f"#row-{column}", text)
        self.press("Escape")

    def text(self, selector):
        return self.page.inner_text(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def download(self, button, folder):
        """Click the button with this text, and save what it gives in `folder`."""
        with self.page.expect_download(lambda file: not is_copy(file)) as arriving:
            self.page.get_by_role("button", name=button).click()
        path = Path(folder, arriving.value.suggested_filename)
        arriving.value.save_as(path)
        return path
