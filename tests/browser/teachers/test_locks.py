"""Whose the classes are, from a browser that the last release left. The students are made up."""

import base64
import json
from pathlib import Path
from zipfile import ZipFile

from classroom import HALF_SPEED, filled, read_csv, write_zip
from playwright.sync_api import expect

from browser.teachers.teacher import PASSPHRASE, Teacher, type_passphrase

SAMPLE = Path(__file__).parents[2] / "samples/teachers-classes-42979ab.zip"
HERS, HIS = "juniper kettle mosaic plover tundra", "anvil heron saffron pylon gecko"
RESTORE = """async ({ localStorage: items, databases: [{ name, version, entries }] }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("FILE_DATA");
        for (const { key, mode, timestamp, text } of entries) {
            const contents = text && Int8Array.from(atob(text), (each) => each.charCodeAt(0));
            store.put({ mode, timestamp: new Date(timestamp), contents }, key);
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""
EVERYTHING = """async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const found = [{ ...localStorage }, { ...sessionStorage }, document.cookie];
    for (const { name } of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const each of database.objectStoreNames) {
            const store = database.transaction(each).objectStore(each);
            found.push(name, await Promise.all([result(store.getAllKeys()), result(store.getAll())]));
        }
        database.close();
    }
    const text = (_, value) => ArrayBuffer.isView(value) ? new TextDecoder("latin1").decode(value) : value;
    return JSON.stringify(found, text);
}"""  # noqa: E501
PRIVATE = ["Sample", "bounce-half", "fifth", "Square the", "written", "Period 3", "walnut"]


def released_store():
    with ZipFile(SAMPLE) as sample:
        store = json.loads(sample.read("browser.json"))
        [database] = store["databases"]
        for entry in (each for each in database["entries"] if each["type"]):
            content = sample.read("files" + entry["key"].removeprefix(database["name"]))
            entry["text"] = base64.b64encode(content).decode()
    return store


def marks(rows):
    return {row["student"][:2].lower(): (row["total"], row["comment"]) for row in rows}


def test_old_classes_are_locked_and_two_teachers_and_two_tabs_lose_nothing(browser, root, tmp_path):
    with Teacher(browser, root, passphrase=None) as teacher:
        page, neighbour = teacher.page, teacher.context.new_page()
        neighbour.goto(f"{root}gravitykit-site.json")  # any other page of the same host
        neighbour.evaluate(RESTORE, released_store())  # from when the site was at /physics/

        def readable():
            stored = neighbour.evaluate(EVERYTHING)
            return [word for word in PRIVATE if word in stored]

        assert len(readable()) == 5
        page.bring_to_front()
        page.goto(teacher.url)
        type_passphrase(page, "Physics2027!")
        expect(page.locator("#lock [role=status]")).to_contain_text("could be guessed")
        teacher.unlock(HERS)
        teacher.agree()
        assert page.locator("#classes option").count() == 4 and page.is_visible("#answers-needed")
        page.fill("#site-passphrase", PASSPHRASE)
        teacher.press("Enter")
        page.wait_for_selector("#class")
        teacher.wait()
        hers = {"ad": ("10", "Très bien, Ada."), "bo": ("5", "Square the speed.")}
        assert marks(teacher.grades(tmp_path).values()) == hers | {"ch": ("9.5", "")}
        page.fill("#class-name", "Period 3")
        teacher.press("Tab")
        teacher.wait()

        # She walks away. The page locks, and leaves nothing in Downloads for the next person.
        teacher.type_for("Chloé", comment="Square the root.")
        hers["ch"] = ("9.5", "Square the root.")
        copy = teacher.download("grades.csv", tmp_path).rename(tmp_path / "copy.csv")
        teacher.type_for("Bo", comment="Square it.")
        assert readable() == []
        with page.expect_navigation():
            page.evaluate("() => { const now = Date.now(); Date.now = () => now + 11 * 60_000 }")
        expect(page.locator("#why-locked")).to_contain_text("locked itself")
        assert "Sample" not in page.content() and readable() == []
        assert not [each for each in teacher.copies if "Period-3" in each.suggested_filename]

        # He sees nothing of hers, until he is given the class's zip and her copy.
        type_passphrase(page, HIS)
        expect(page.locator("#lock [role=status]")).to_contain_text("No classes")
        page.click("#lock-new")
        page.evaluate(f"location.hash = {PASSPHRASE.replace(' ', '%20')!r}")
        teacher.unlock(HIS)
        teacher.wait()
        assert not page.is_visible("#classes") and page.url == teacher.url
        files = {"samplebo_1002_2_work.ipynb": filled(HALF_SPEED, name="Bo Sample")}
        teacher.drop(write_zip(tmp_path / "submissions.zip", files), copy, wait=False)
        page.locator("#question select").last.select_option("with 0")  # Only Bo is in both.
        teacher.agree()
        assert marks(teacher.grades(tmp_path).values()) == hers

        # He types, and opens a second tab. The first locks, and the second has his typing.
        teacher.type_for("Bo", override="6")
        teacher.page = teacher.context.new_page()
        teacher.page.goto(teacher.url)
        teacher.unlock(HIS)
        teacher.wait()
        expect(page.locator("#why-locked")).to_contain_text("in another")
        assert marks(teacher.grades(tmp_path).values())["bo"][0] == "6"
        teacher.page.click("#forget-all")
        with teacher.page.expect_navigation():
            teacher.page.click("#yes")
        type_passphrase(teacher.page, HIS)
        expect(teacher.page.locator("#lock [role=status]")).to_contain_text("No classes")
        teacher.page.close()

        # She is back, and gets the copy that was waiting.
        teacher.page = page
        teacher.unlock(HERS)
        teacher.wait()
        with page.expect_navigation():
            page.click("#lock-up")
        *on_taking_over, copy = teacher.copies
        assert len(on_taking_over) == 2 and "Period-3" in copy.suggested_filename
        assert marks(read_csv(copy.path())) == hers | {"bo": ("5", "Square it.")}
        assert readable() == []
        assert "Sample" not in page.content() and page.is_visible("#passphrase")
