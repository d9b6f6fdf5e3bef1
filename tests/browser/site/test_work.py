"""Work is never lost. These need no Python, so the site's Pyodide is at an address with nothing."""

import base64
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from notebooks import read_notebook
from PIL import Image

from browser.harness import PANEL, expect
from browser.visitor import SiteNotebook, Visitor
from gravitykit.course.class_file import shipped_course
from gravitykit.folders import course_folder
from gravitykit.web.hosting import host

LESSON = "00-start-here.ipynb"
HACK = read_notebook(course_folder("exercises") / "bounce-half.ipynb")
SAMPLES = Path(__file__).parents[2] / "samples"

# No test can work the system's own picker. This one gives a real folder, which `wipe` spares.
PICKER = """window.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle("Drive", {create: true})"""
HIS_SETTING = ["@jupyterlab/apputils-extension:themes", "{} // his setting"]
EVERYTHING_KEPT = """async () => {
    const result = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const found = [{...localStorage}];
    for (const {name} of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const table of database.objectStoreNames) {
            found.push(await result(database.transaction(table).objectStore(table).getAll()));
        }
        database.close();
    }
    return JSON.stringify(found);
}"""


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
    """The file that a click downloads. Only a button for a notebook is not after a zip."""
    is_zip = not re.match("Download( to hand in|$)", button.inner_text())
    with page.expect_download(lambda file: is_zip == (".zip" in file.suggested_filename)) as got:
        button.click()
    return got.value


def restore(page, path):
    page.locator("#report").evaluate("report => report.replaceChildren()")
    page.locator("#upload").set_input_files(path)
    expect(page.locator("#report")).to_contain_text(re.compile(r"\w\.( |$)"))
    return page.locator("#report").inner_text()


def press(page, name):
    page.get_by_role("button", name=name).click()


def expect_bar(page, words):
    expect(page.locator("#copy-status")).to_have_text(words)
    cut_short = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id)"
    assert page.locator("#bar, #bar [id]").evaluate_all(cut_short) == []


def set_outputs(notebook, *texts):
    """As if the last code cell had been run, and had shown these."""
    outputs = [nbformat.v4.new_output("display_data", {"text/plain": text}) for text in texts]
    cell = f"[...{PANEL}.content.model.cells].findLast((cell) => cell.type === 'code')"
    notebook.page.evaluate(f"(outputs) => {cell}.outputs.fromJSON(outputs)", outputs)
    notebook.wait_until_saved()


def wipe(visitor):
    """Close every tab and clear the browser's storage. Gives a new tab."""
    page = visitor.context.new_page()
    for other in visitor.context.pages[:-1]:
        other.close()
    origin = visitor.root[: visitor.root.index("/", 8)]
    cleared = {"origin": origin, "storageTypes": "indexeddb,local_storage"}
    visitor.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    return page


def test_two_students_share_a_browser_and_one_leaves(visitor):
    page = visitor.front_page()
    page.get_by_label("Physics track").check()
    shown = [
        title.partition(".")[0]
        for title in page.locator(".lesson:visible .open").all_text_contents()
    ]
    assert shown == [
        shipped_course().lesson(name).label for name in shipped_course().tracks[0].lessons
    ]
    zoe = visitor.open(LESSON, page)
    zoe.type("  # hers")
    zoe.wait_until_saved()

    # Her tab is still open when he follows a link straight to the lesson.
    his = visitor.context.new_page()
    his.goto(visitor.address(LESSON))
    his.locator("#who").wait_for()
    his.keyboard.type(" made-up  ZOË")  # With no click first. A space must not press her button.
    assert "here already" in his.locator("#who input").evaluate("box => box.validationMessage")
    visitor.name = "Made-up Sam"
    sam = SiteNotebook(visitor.arrive(his)).shown()
    assert not has(sam, "# hers")
    expect(page.locator("#who")).to_be_visible()
    sam.type("  # his own")
    his.evaluate("(words) => jupyterapp.serviceManager.settings.save(...words)", HIS_SETTING)
    expect(visitor.front_page(his).get_by_label("All", exact=True)).to_be_checked()

    assert "his setting" in his.evaluate(EVERYTHING_KEPT)
    zipped = download(his, his.get_by_role("button", name="Leave this computer"))
    assert "# his own" in zipfile.ZipFile(zipped.path()).read(LESSON).decode()
    expect(his.locator("#leaving")).to_contain_text("from Downloads")
    press(his, "Remove my work")
    expect(his.locator("#who .main")).to_have_text(["Made-up Zoë"])
    kept = his.evaluate(EVERYTHING_KEPT)
    assert "# hers" in kept and not re.search("# his own|Made-up Sam|his setting", kept)

    # She is back in one click, but does not get his zip by mistake.
    press(his, "Made-up Zoë")
    expect(page.locator("#who")).to_be_hidden()
    expect(his.get_by_role("link", name="5. Measure it")).to_be_visible()
    expect(his.get_by_role("link", name="14. Ghosts")).to_be_hidden()
    his.locator("#upload").set_input_files(zipped.path())
    press(his, "No, leave it alone")
    expect(his.locator("#report")).to_have_text("Restored 0 files.")

    # Tomorrow, even a tab that was left open asks.
    page.evaluate("() => { const {now} = Date; Date.now = () => now() + 86_400_000; }")
    expect(page.locator("#who")).to_be_visible()


def test_a_folder_is_kept_up_to_date_and_brings_all_back_after_a_wipe(visitor):
    visitor.context.add_init_script(PICKER)

    def start(page):
        page.goto(visitor.address(LESSON))
        page.get_by_label("Your full name").fill("Made-up Zoë")
        press(page, "Start")
        press(page, "Choose a folder")
        said = page.locator("#told").inner_text()
        press(page, "Carry on")
        return SiteNotebook(page).shown(), said

    notebook, _ = start(visitor.context.new_page())
    expect_bar(notebook.page, "No work here yet")
    notebook.type("  # Monday")
    expect_bar(notebook.page, "Not yet copied to your folder")
    expect_bar(notebook.page, "All copied to your folder")

    notebook, said = start(page := wipe(visitor))
    assert "gravitykit-work-Made-up-Zoë. Restored 1 file." in said and has(notebook, "# Monday")
    expect_bar(page, "All copied to your folder")

    # The folder is deleted. The bar owns up, and zips take over.
    page.evaluate("async () => (await showDirectoryPicker()).remove({recursive: true})")
    notebook.type(" and Tuesday")
    expect_bar(page, "Only in this browser: reconnect your folder")
    zipped = download(page, page.get_by_role("link", name="Course"))
    assert "# Monday and Tuesday" in zipfile.ZipFile(zipped.path()).read(LESSON).decode()


def test_with_no_picker_a_zip_comes_by_itself_and_a_tick_stays(visitor, tmp_path):
    visitor.context.add_init_script("delete window.showDirectoryPicker")
    notebook = visitor.open("01-falling.ipynb")
    page = notebook.page
    notebook.type("  # begun")
    expect_bar(page, "New work is only in this browser")
    cards = json.loads(page.locator("#course").text_content())
    [checks] = [checks for path, checks, _ in cards if path == "01-falling.ipynb"]
    with page.expect_download():
        set_outputs(notebook, *(f"✓ {name} is right." for name in checks))
    expect_bar(page, "All copied in a zip")

    notebook.type(" and a typo")
    set_outputs(notebook, "NameError")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    with page.expect_download() as started:
        asked.value.dismiss()
    started.value.save_as(zipped := tmp_path / "class" / started.value.suggested_filename)
    command = [sys.executable, "-m", "gravitykit", "progress", "class", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "Made-up Zoë," in (tmp_path / "out/progress.csv").read_text("utf-8-sig")

    page = wipe(visitor)
    page.goto(visitor.root)
    page.get_by_label("Your full name").fill("Made-up Zoë")
    press(page, "Start")
    with page.expect_file_chooser() as chooser:
        press(page, "I have a zip")
    chooser.value.set_files(zipped)
    press(page, "Carry on")
    expect(page.locator(".card.done")).to_contain_text("1. Falling")
    assert "# begun and a typo" in visitor.stored(page, "01-falling.ipynb")


@pytest.mark.parametrize("is_named", [True, False])
def test_the_store_of_release_42979ab_becomes_its_first_students(visitor, is_named):
    sample = json.loads((SAMPLES / "site-store-42979ab.json").read_text("utf-8"))
    page = visitor.context.new_page()
    page.goto(f"{visitor.root}pictures/icon.png")
    page.evaluate(
        """({database, version, files, localStorage: small}) => new Promise((resolve) => {
            Object.assign(localStorage, small);
            const request = Object.assign(indexedDB.open(database, version), {onsuccess: resolve});
            request.onupgradeneeded = () => {
                const store = request.result.createObjectStore("files");
                for (const file of files) store.put(file, file.path);
            };
        }).then(() => {})""",
        sample if is_named else sample | {"localStorage": {}},
    )
    page.goto(visitor.root)
    if is_named:
        press(page, "Made-up Zoë")
    else:
        page.get_by_label("Your full name").fill("Made-up Zoë")
        press(page, "Start")
        page.locator("#earlier").wait_for()
        page.keyboard.press("Enter")  # A stray key claims nothing.
        press(page, "Yes, I have done the course")
    now = zipfile.ZipFile(download(page, page.get_by_role("button", name="Use zips")).path())
    then = zipfile.ZipFile(SAMPLES / "site-work-42979ab.zip")
    assert sorted(now.namelist()) == sorted(then.namelist())
    assert all(now.read(name) == then.read(name) for name in then.namelist() if name[0] != ".")
    expect(page.get_by_label("Physics track")).to_be_checked(checked=is_named)
    if is_named:
        assert "5 files needed no change" in restore(page, then.filename)
        assert has(visitor.open("01-falling.ipynb", page), "# typed in the lesson")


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

    # Something that takes no turns, such as Python, writes the file between a key and its saving.
    second.page.evaluate("""async () => {
        const contents = jupyterapp.serviceManager.contents;
        const file = await contents.get("bounce-half.ipynb", {content: true});
        file.content.cells[0].source += "  # two";
        const cell = jupyterapp.shell.currentWidget.content.model.cells.get(1).sharedModel;
        const saving = contents.save(file.path, file);
        cell.setSource("# three");
        await saving;
    }""")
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
    assert has(newer := SiteNotebook(page).shown(), "escalator")
    assert "# mine" in visitor.stored(page, "touched.ipynb")
    newer.type("  # solved here")
    file = download(page, visitor.front_page(page).get_by_text("to hand in (newer edition)"))
    assert file.suggested_filename == "touched.ipynb"
    assert "# solved here" in file.path().read_text("utf-8")


def test_a_downloaded_hack_is_graded_though_its_name_was_left_blank(visitor, tmp_path):
    notebook = visitor.open("bounce-half.ipynb")
    notebook.page.evaluate(f"""() => {{
        for (const {{sharedModel: cell}} of {PANEL}.content.model.cells) {{
            cell.setSource(cell.getSource()
                .replace(/raise NotImplementedError.*/, "return speed * 0.5**0.5"));
        }}
    }}""")
    on_screen = download(notebook.page, notebook.page.locator("#download"))
    assert "Made-up Zoë" in on_screen.path().read_text("utf-8")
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
    assert restore(page, tmp_path / "monday.zip") == "Restored 0 files. 3 files needed no change."
    assert visitor.stored(page, "my_engine.py") == "g = 9.8  # m/s²\nmoon = 1.6"
    tuesday = download(page, page.get_by_role("button", name="Download all my work"))
    tuesday.save_as(tmp_path / "tuesday.zip")

    with Visitor(browser, root, saves_data=True) as wiped:
        page = wiped.front_page()
        whole = (tmp_path / "monday.zip").read_bytes()
        for damaged in (b"", whole[:-40], whole[:200] + b"oops" + whole[204:]):
            (tmp_path / "damaged.zip").write_bytes(damaged)
            assert "Nothing was changed" in restore(page, tmp_path / "damaged.zip")
        assert restore(page, tmp_path / "monday.zip") == "Restored 3 files."
        restore(page, tmp_path / "tuesday.zip")
        assert wiped.stored(page, "my_engine.py").endswith("moon = 1.6")


def test_my_engine_in_a_tab_follows_a_keep(visitor):
    def keep(text):  # as Python does it: beside the file, and then over it
        notebook.page.evaluate(
            """async (content) => {
                const {contents} = jupyterapp.serviceManager;
                await contents.save(".tmp.py", {type: "file", format: "text", content});
                await contents.rename(".tmp.py", "my_engine.py");
            }""",
            text,
        )

    notebook = visitor.open(LESSON)
    keep("one = 1\n")
    editor = visitor.context.new_page()
    editor.goto(visitor.address("my_engine.py", app="edit"))
    visitor.arrive(editor).locator(".cm-content").click()
    editor.keyboard.type("# typed")
    SiteNotebook(editor).wait_until_saved()
    keep("one = 1\ntwo = 2\n")
    expect(editor.locator(".cm-content")).to_contain_text("two = 2")
    editor.keyboard.press("Control+End")
    editor.keyboard.type("three = 3")
    SiteNotebook(editor).wait_until_saved()
    assert visitor.stored(editor, "my_engine.py") == "one = 1\ntwo = 2\nthree = 3"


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
            const {store} = await (await import(`${root}assets/work.js`)).ready;
            const {newFile} = await import(`${root}assets/files.js`);
            await store.write(newFile("bounce-half.ipynb", "json", JSON.parse(text)));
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


def test_where_pythons_files_would_be_lost_no_lesson_opens(visitor):
    visitor.context.add_init_script("delete Navigator.prototype.serviceWorker")  # as on http://
    page = visitor.front_page()
    expect(page.locator("#warnings")).to_contain_text("https://")
    page.get_by_role("link", name="Start the course").click()
    expect(page.get_by_role("dialog")).to_contain_text("Lessons cannot be saved here")
    expect(page.locator(".jp-Notebook")).to_have_count(0)


def test_a_page_that_was_never_fetched_says_so_when_offline(visitor):
    page = visitor.front_page()
    visitor.context.set_offline(True)
    page.get_by_role("link", name="Start the course").click()
    expect(page.get_by_role("heading")).to_have_text("This page needs the internet")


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

    # A new notebook asks nothing, and takes no other's place, even after a reload.
    for name in ("Untitled.ipynb", "Untitled1.ipynb"):
        page.reload()
        page.locator(".jp-DirListing-item", has_text=LESSON).wait_for()
        page.get_by_text("New", exact=True).click()
        with visitor.context.expect_page() as opened:
            page.locator(".lm-Menu").get_by_text(re.compile("Notebook|Python 3")).click()
        new = SiteNotebook(opened.value).shown()
        assert new.page.url.endswith(name)
        expect(new.page.locator("#python-status")).to_have_text("Python could not start")
        expect(new.page.locator(".jp-Dialog")).to_have_count(0)
        new.page.close()

    big = bytes(range(256)) * 10_000  # It goes in parts.
    for name, content in [("héros.png", big), (LESSON, b'{"cells": [')]:
        with page.expect_file_chooser() as chooser:
            press(page, "Upload")
        chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})
        press(page, "Overwrite")
    expect(page.locator(".jp-Dialog")).to_contain_text("is damaged")
    page.keyboard.press("Escape")
    assert "# spoilt" in visitor.stored(page, LESSON)
    with page.expect_download(lambda file: file.suggested_filename == "héros.png") as started:
        choose("héros.png", "Download")
    assert started.value.path().read_bytes() == big
    choose("Untitled1.ipynb", "Rename")
    page.locator(".jp-DirListing-editor").fill(LESSON)
    page.keyboard.press("Enter")
    expect(page.locator(".jp-Dialog")).to_contain_text("already exists")
    press(page, "Cancel")

    choose(LESSON, "Delete")
    page.locator(".jp-Dialog").get_by_role("button", name="Delete").click()
    notebook.wait_until(lambda: "# spoilt" not in (visitor.stored(page, LESSON) or ""))
    notebook = visitor.open(LESSON, page)
    assert has(notebook, "crash_site") and not has(notebook, "# spoilt")
