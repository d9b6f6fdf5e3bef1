"""Lesson 18 as a student takes it: on the site, in its frame, and then downloaded to a phone."""

import pytest
from notebooks import code_for, lesson_path, read_notebook, run_in_scratch
from playwright.sync_api import expect

from browser.friend import PHONE, STARTING, keys_that_win, opened, wait_for_game, win_by_touch
from browser.harness import PANEL
from browser.visitor import Visitor
from gravitykit.web.sharing.choosing import SAME

FILL = f"""(sources) => {{
    const notebook = {PANEL}.content.model.sharedModel;
    const cells = notebook.cells.filter((cell) => cell.cell_type === "code");
    cells.forEach((cell, number) => cell.setSource(sources[number]));
}}"""


@pytest.fixture(scope="module")
def site(make_site, pyodide):
    return make_site("--pyodide", pyodide)


def test_lesson_18_is_shared_from_the_site_and_won_by_touch(browser, root, tmp_path):
    cells = [it.source for it in read_notebook(lesson_path("18")).cells if it.cell_type == "code"]
    engine = code_for("16", ["double_jump"]) + "\n" + code_for("17", ["squash"])
    with Visitor(browser, root, saves_data=True, reduced_motion="reduce") as student:
        notebook = student.open("18-publish.ipynb")
        notebook.wait_for_kernel()
        notebook.ask(f"__import__('pathlib').Path('my_engine.py').write_text({engine!r})")
        # The playtests take minutes, and are run with all the other lessons. The solver is run.
        cells = [it.replace("if ready(mirror, win_rate):", "if False:") for it in cells]
        cells = [
            it.replace("playtest(games)):", "[1]):").replace("(rates)", "([1])") for it in cells
        ]
        notebook.page.evaluate(
            FILL, [it.replace("PUBLISH = False", "PUBLISH = True") for it in cells]
        )
        notebook.run_all()
        page = notebook.page
        output = notebook.cells.filter(has_text="PUBLISH = True").locator(".jp-OutputArea")
        expect(output).to_contain_text(SAME)

        output.locator(".gravitykit-try-it").click()
        frame = output.locator("iframe").element_handle().content_frame()
        wait_for_game(frame)
        assert frame.evaluate("origin") == "null" and frame.title() == "Night owl"
        page.screenshot(path=tmp_path / "site.png")
        text = student.stored(page, "my-game.html")
    (tmp_path / "my-game.html").write_text(text, "utf-8")

    lesson = code_for("18", ["make_game", "MAPS", "mirror"])
    art = "GEM = BADDIE = 'kk\\nkk'\nMAPS[1] = MAPS[1].replace('#XXXXXXXX#', '#' * 10)"
    names, _ = run_in_scratch(f"{lesson}\n{art}", engine)
    ticks, seconds = keys_that_win([names["make_game"](text) for text in names["MAPS"]])
    with opened(browser, (tmp_path / "my-game.html").as_uri(), offline=True, **PHONE) as page:
        wait_for_game(page)
        page.screenshot(path=tmp_path / "phone.png")
        win_by_touch(page, ticks, ["left", "right", "jump"])
        expect(page.locator("#best")).to_have_text(f"New best {seconds:.2f} s", timeout=STARTING)
        assert page.evaluate("notes") > 0
        page.reload(wait_until="commit")
        expect(page.locator("#best")).to_have_text(f"Best {seconds:.2f} s")
