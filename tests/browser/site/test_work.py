"""Work is never lost. These need no Python, so the site's Pyodide is at an address with nothing."""

import base64
import json
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from notebooks import read_notebook
from PIL import Image

from browser.harness import PANEL, expect
from browser.visitor import SiteNotebook, Visitor
from gravitykit.folders import course_folder
from gravitykit.web.hosting import host

LESSON = "00-start-here.ipynb"
HACK = read_notebook(course_folder("exercises") / "bounce-half.ipynb")


@pytest.fixture(scope="module")
def nowhere(tmp_path_factory):
    with host(tmp_path_factory.mktemp("empty")) as url:
        yield url


@pytest.fixture(scope="module")
def own_hacks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hacks")
    for name in ("touched", "looked-at"):
        nbformat.write(HACK, folder / f"{name}.ipynb")
    return sorted(folder.iterdir())


@pytest.fixture(scope="module")
def flags(nowhere, own_hacks):
    return ["--pyodide", nowhere, "--hack", "bounce-half", *own_hacks]


@pytest.fixture(scope="module")
def site(make_site, flags):
    return make_site(*flags)


def has(notebook, text):
    return any(text in source for source in notebook.sources())


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value


def restore(page, path):
    page.locator("#report").evaluate("report => report.replaceChildren()")
    page.locator("#upload").set_input_files(path)
    expect(page.locator("#report")).to_contain_text(re.compile(r"\w\.( |$)"))
    return page.locator("#report").inner_text()


def test_the_last_keys_before_a_reload_are_kept_and_a_missing_python_is_named(visitor, nowhere):
    notebook = visitor.open(LESSON)
    expect(notebook.warnings).to_contain_text(f"could not start. It comes from {nowhere[7:-1]}")
    notebook.type("  # first")
    notebook.wait_until_saved()
    notebook.type(" and last")
    notebook.page.reload()
    assert has(notebook.shown(), "# first and last")
    assert visitor.stored(notebook.page, "00-start-here (other tab).ipynb") is None


def test_a_second_tab_takes_over_and_a_clash_keeps_both(visitor):
    first = visitor.open("bounce-half.ipynb")
    first.type("  # one")
    second = visitor.open("bounce-half.ipynb")
    expect(first.page.locator("#elsewhere")).to_be_visible()
    assert has(second, "# one")

    # Something that takes no turns, such as Python, writes the file while it is open.
    second.page.evaluate("""async () => {
        const contents = jupyterapp.serviceManager.contents;
        const file = await contents.get("bounce-half.ipynb", {content: true});
        file.content.cells[0].source += "  # two";
        await contents.save(file.path, file);
    }""")
    second.type("  # three")
    expect(second.page.locator("#elsewhere")).to_contain_text("bounce-half (other tab).ipynb")
    assert "# two" in visitor.stored(second.page, "bounce-half.ipynb")
    assert "# three" in visitor.stored(second.page, "bounce-half (other tab).ipynb")


def test_republishing_updates_only_what_is_untouched(visitor, site, flags, own_hacks):
    touched = visitor.open("touched.ipynb")
    touched.type("  # mine")
    touched.wait_until_saved()
    page = touched.page
    visitor.open("looked-at.ipynb", page).command("docmanager:save")

    for path in own_hacks:
        path.write_text(path.read_text("utf-8").replace("The lift is", "The escalator is"), "utf-8")
    site.build(*flags)
    assert has(visitor.open("looked-at.ipynb", page), "escalator")

    # The site moves to another folder of its host, too.
    shutil.copytree(site.folder, site.www / "next-year")
    visitor.root = visitor.root.replace("year%2010/physics", "next-year")
    assert has(visitor.open("touched.ipynb", page), "# mine") and not has(touched, "escalator")
    visitor.front_page(page).get_by_role("button", name="Open the newer edition").click()
    page.wait_for_url(re.compile("new%20edition"))
    assert has(SiteNotebook(page).shown(), "escalator")
    assert "# mine" in visitor.stored(page, "touched.ipynb")


def test_a_downloaded_hack_is_graded(visitor, tmp_path):
    notebook = visitor.open("bounce-half.ipynb")
    notebook.page.evaluate(f"""() => {{
        for (const {{sharedModel: cell}} of {PANEL}.content.model.cells) {{
            cell.setSource(cell.getSource().replace('NAME = ""', 'NAME = "Made-up Zoë"')
                .replace(/raise NotImplementedError.*/, "return speed * 0.5**0.5"));
        }}
    }}""")
    page = visitor.front_page(notebook.page)
    file = download(page, page.get_by_role("button", name="Download to hand in"))
    file.save_as(handed_in := tmp_path / "class" / file.suggested_filename)
    assert handed_in.name == "bounce-half.ipynb"
    command = ["gravitykit", "grade", "bounce-half", "class", "--out", "out"]
    subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True)
    assert "Made-up Zoë,8," in (tmp_path / "out/grades.csv").read_text("utf-8-sig")


def test_all_work_goes_to_another_browser_and_nothing_newer_is_overwritten(
    visitor, browser, root, tmp_path
):
    # A folder from `gravitykit lab`, zipped by hand, with lesson 0 solved.
    with zipfile.ZipFile(tmp_path / "home.zip", "w", zipfile.ZIP_DEFLATED) as home:
        home.write(course_folder("lessons") / LESSON, f"my-lessons/{LESSON}")
        home.writestr(zipfile.ZipInfo("my-lessons/my_engine.py"), "g = 9.8  # m/s²\n")
        home.writestr("my-lessons/art/héros.png", bytes(range(256)))
        home.writestr("__MACOSX/my-lessons/._my_engine.py", "litter")
    page = visitor.front_page()
    card = page.locator(f"[data-path='{LESSON}']")
    expect(card).to_contain_text("0 of 3 checks")
    assert restore(page, tmp_path / "home.zip") == "Restored 3 files."
    expect(card).to_contain_text("3 of 3 checks")
    expect(page.locator("#next")).to_have_text("Next: 1. Falling")

    page.get_by_label("Your name").fill("Made-up Zoë")
    monday = download(page, page.get_by_role("button", name="Download all my work"))
    assert re.fullmatch(r"gravitykit-work-Made-up-Zoë-[\d-]{10}\.zip", monday.suggested_filename)
    monday.save_as(tmp_path / "monday.zip")
    with zipfile.ZipFile(tmp_path / "monday.zip") as work:
        assert work.read("art/héros.png") == bytes(range(256))
        assert json.loads(work.read(".gravitykit/work.json"))["name"] == "Made-up Zoë"
        nbformat.validate(nbformat.reads(work.read(LESSON).decode(), 4))

    page.goto(visitor.address("my_engine.py", app="edit"))
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.type("moon = 1.6")
    page.get_by_role("link", name="Course").click()
    page.locator("body[data-state=ready]").wait_for()
    assert "my_engine (older).py" in restore(page, tmp_path / "monday.zip")
    assert visitor.stored(page, "my_engine.py") == "g = 9.8  # m/s²\nmoon = 1.6"
    assert restore(page, tmp_path / "monday.zip") == "Restored 0 files. 3 files needed no change."
    tuesday = download(page, page.get_by_role("button", name="Download all my work"))
    tuesday.save_as(tmp_path / "tuesday.zip")

    with Visitor(browser, root, saves_data=True) as wiped:
        page = wiped.front_page()
        whole = (tmp_path / "monday.zip").read_bytes()
        for damaged in (b"", whole[:-40], whole[:200] + b"oops" + whole[204:]):
            (tmp_path / "damaged.zip").write_bytes(damaged)
            assert "Nothing was changed" in restore(page, tmp_path / "damaged.zip")
        assert restore(page, tmp_path / "monday.zip") == "Restored 3 files."
        expect(page.get_by_label("Your name")).to_have_value("Made-up Zoë")
        restore(page, tmp_path / "tuesday.zip")
        assert wiped.stored(page, "my_engine.py").endswith("moon = 1.6")
        assert wiped.stored(page, "my_engine (older).py") == "g = 9.8  # m/s²\n"


def test_work_that_the_first_site_stored_still_opens(visitor):
    """The database's name and its records are a promise. Do not change this test."""
    page = visitor.front_page()
    page.evaluate("""() => new Promise((resolve) => {
        indexedDB.open("gravitykit-work").onsuccess = ({target: {result}}) => {
            const time = "2026-12-01T09:00:00.000Z";
            const cells = [{cell_type: "code", source: "# kept", metadata: {}, outputs: []}];
            result.transaction("files", "readwrite").objectStore("files").put({
                name: "01-falling.ipynb", path: "01-falling.ipynb", type: "notebook",
                format: "json", mimetype: "application/json", writable: true, size: 100,
                created: time, last_modified: time,
                content: {cells, metadata: {}, nbformat: 4, nbformat_minor: 4},
            }, "01-falling.ipynb").onsuccess = resolve;
        };
    })""")
    assert visitor.open("01-falling.ipynb", page).sources() == ["# kept"]


def test_a_picture_that_was_stored_as_numbered_bytes_is_shown_and_handed_in(visitor, tmp_path):
    Image.new("RGB", (37, 5)).save(tmp_path / "still.png")
    picture = (tmp_path / "still.png").read_bytes()
    data = {"image/png": dict(enumerate(picture)), "text/plain": "A game."}
    cell = nbformat.v4.new_code_cell("play()")
    cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    (upload := tmp_path / "bounce-half.ipynb").write_text(json.dumps(HACK | {"cells": [cell]}))
    page = visitor.front_page()
    page.evaluate(
        """async ([root, text]) => {
            const work = await import(`${root}assets/work.js`);
            await work.write(work.newFile("bounce-half.ipynb", "json", JSON.parse(text)));
        }""",
        [visitor.root, upload.read_text()],
    )
    assert "needed no change" in restore(visitor.front_page(page), upload)
    file = download(page, page.get_by_role("button", name="Download to hand in"))
    nbformat.validate(handed_in := read_notebook(file.path()))
    assert base64.b64decode(handed_in.cells[0].outputs[0].data["image/png"]) == picture
    shown = visitor.open("bounce-half.ipynb", page).cells.first.locator("img")
    expect(shown).to_have_js_property("naturalWidth", 37)


def test_full_storage_is_announced_before_any_work(visitor, root):
    page = visitor.context.new_page()
    quota = {"origin": root[: root.index("/", 8)], "quotaSize": 500_000}
    visitor.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    expect(visitor.front_page(page).locator("#warnings")).to_contain_text("storage is full")
    expect(visitor.open(LESSON, page).warnings).to_contain_text("storage is full")


def test_forbidden_storage_is_announced_and_the_lesson_can_still_be_downloaded(browser, root):
    with Visitor(browser, root, service_workers="block") as visitor:
        visitor.context.add_init_script("""
            const refuse = () => { throw new DOMException("Denied", "SecurityError"); };
            IDBFactory.prototype.open = refuse;
            Object.defineProperty(window, "localStorage", {get: refuse});
        """)
        page = visitor.front_page()
        expect(page.locator("#warnings")).to_contain_text("does not let the site save")
        notebook = visitor.open(LESSON, page)
        expect(notebook.warnings).to_contain_text("does not let the site save")
        notebook.type("  # unsaved")
        expect(page.locator("#save-status")).to_have_text("Not saved")
        assert "# unsaved" in download(page, page.locator("#download")).path().read_text("utf-8")


def test_a_track_shows_its_own_lessons(visitor):
    page = visitor.front_page()
    page.get_by_label("Physics track").check()
    visitor.front_page(page)
    expect(page.get_by_role("link", name="5. Measure it")).to_be_visible()
    expect(page.get_by_role("link", name="14. Ghosts")).to_be_hidden()


def test_my_files_uploads_renames_downloads_and_deletes(visitor, tmp_path):
    notebook = visitor.open(LESSON)
    notebook.type("  # spoilt")
    notebook.wait_until_saved()
    page = visitor.front_page(notebook.page)
    page.get_by_role("link", name="My files").click()

    def choose(name, command):
        page.locator(".jp-DirListing-item", has_text=name).click(button="right")
        page.locator(".lm-Menu").get_by_text(command, exact=True).click()

    picture = bytes(range(256))
    (tmp_path / "a photo.png").write_bytes(picture)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload").click()
    chooser.value.set_files(tmp_path / "a photo.png")
    choose("a photo.png", "Rename")
    page.locator(".jp-DirListing-editor").fill("héros.png")
    page.keyboard.press("Enter")
    with page.expect_download() as started:
        choose("héros.png", "Download")
    assert started.value.path().read_bytes() == picture
    assert visitor.stored(page, "a photo.png") is None

    choose(LESSON, "Delete")
    page.locator(".jp-Dialog").get_by_role("button", name="Delete").click()
    notebook.wait_until(lambda: "# spoilt" not in (visitor.stored(page, LESSON) or ""))
    notebook = visitor.open(LESSON, page)
    assert has(notebook, "crash_site") and not has(notebook, "# spoilt")
