"""The whole course in the browser's Python. One page serves every test, since a start is slow."""

import json
import re
import zipfile
from io import BytesIO
from urllib.parse import urlsplit

import nbformat
import pytest
from notebooks import read_notebook
from PIL import Image

from browser.harness import PANEL, expect, serious_faults
from browser.visitor import Visitor
from gravitykit import Level
from gravitykit.folders import course_folder
from gravitykit.web.site.contents import checks_in

SOLVED = [
    *sorted(course_folder("lessons").glob("[0-9]*.ipynb")),
    *sorted(course_folder("exercises").glob("*.ipynb")),
]
# The site has no answers, and a hidden test needs them. It runs only when a teacher grades.
# One that checks a number has its own formula, so it stays.
HIDDEN_TESTS = re.compile(r"(?s)### BEGIN HIDDEN TESTS(?!.*\.answer\().*?### END HIDDEN TESTS")
AFRESH = """import sys
if "matplotlib" in sys.modules:
    sys.modules["matplotlib"].rcdefaults()
%reset -f"""
SHOW = f"""(sources) => {{
    const notebook = {PANEL}.content.model.sharedModel;
    notebook.deleteCellRange(0, notebook.cells.length);
    notebook.insertCells(0, sources.map((source) => ({{cell_type: "code", source}})));
}}"""


@pytest.fixture(scope="module")
def student(browser, root):
    with Visitor(browser, root, saves_data=True, reduced_motion="reduce") as student:
        yield student
        hosts = {urlsplit(url).netloc for url in student.requests if url.startswith("http")}
        assert hosts == {urlsplit(root).netloc}


@pytest.fixture(scope="module")
def notebook(student):
    notebook = student.open("first-bounce.ipynb")
    notebook.wait_for_kernel()
    return notebook


@pytest.fixture
def run(notebook):
    """Forget every name, then fill the notebook with these cells and run them all."""

    def run(*sources):
        notebook.page.evaluate(SHOW, [AFRESH, *sources])
        notebook.run_all()
        assert notebook.page.locator(".gravitykit-error").all_text_contents() == []
        return notebook.cells.last.locator(".jp-OutputArea")

    return run


def stop(notebook):
    notebook.page.locator("#python-status[data-state=busy]").wait_for()
    notebook.page.locator("[data-command='notebook:interrupt-kernel']").click()


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_every_solved_notebook_runs_and_passes_its_checks(notebook, run, path):
    solved = read_notebook(path)
    # A cell that fails on purpose would stop the others.
    cells = [cell for cell in solved.cells if cell.cell_type == "code"]
    cells = [cell for cell in cells if "raises-exception" not in cell.metadata.get("tags", [])]
    run(*(HIDDEN_TESTS.sub("", cell.source) for cell in cells))
    result = notebook.as_saved()
    nbformat.validate(result)
    outputs = [output for cell in result.cells for output in cell.outputs]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    assert all(cell.execution_count for cell in result.cells if cell.source.strip())
    assert checks_in(result) == checks_in(solved) != []
    assert "Error displaying widget" not in notebook.page.locator(".jp-Notebook").inner_text()


def test_the_first_level_is_won_by_keys_with_sound_and_the_record_is_kept(student, notebook, run):
    notebook.page.evaluate("""() => {
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (...times) {
            window.hasSounded = true;
            return start.apply(this, times);
        };
    }""")
    run(
        "from gravitykit import Level, play\n"
        "from gravitykit.view.live import runner\n"
        "from gravitykit.view.menus import catalogue\n"
        "runner.SILENCE = 60\n"
        "shipped, easy = catalogue.levels, Level.parse('P.*.E\\n#####')\n"
        "entries = [catalogue.Entry(f'levels/{name}', name, '', 0, easy) for name in 'AB']\n"
        "catalogue.levels = lambda: entries\n"
        "game = play()\n"
        "game"
    )
    try:
        notebook.page.locator(".gravitykit-page section.splash").click()
        notebook.button("Settings").click()
        notebook.page.locator("[data-action='toggle sound']").click()
        notebook.page.locator("[data-action='toggle sound'][aria-checked=true]").wait_for()
        notebook.page.keyboard.press("Backspace")
        notebook.button("Levels").click()
        notebook.page.locator(".gravitykit-page .card").first.click()
        notebook.wait_until("game._runner and game._runner.running")
        with notebook.holding("ArrowRight"):
            notebook.page.locator(".gravitykit-page section.ending").wait_for()
    finally:
        notebook.ask("setattr(catalogue, 'levels', shipped)")
    assert notebook.page.evaluate("window.hasSounded")
    progress = json.loads(student.stored(notebook.page, "gravitykit-progress.json"))
    assert progress["records"]["levels/A"]["seconds"] > 0


def test_two_views_of_a_game_open_and_close_their_panels(notebook, run):
    run("from gravitykit import play\ngame = play('first-steps')\ndisplay(game)", "game")
    expect(notebook.page.locator(".gravitykit-painted")).to_have_count(2)
    for button, panel in [("Graphs", ".gravitykit-graphs"), ("Sliders", ".gravitykit-sliders")]:
        for shown in (2, 0):
            notebook.page.get_by_role("button", name=button, exact=True).last.click()
            expect(notebook.page.locator(f"{panel}:visible")).to_have_count(shown)


def test_a_games_pictures_skip_jupyters_queue(notebook, run):
    notebook.page.evaluate(f"""() => {{
        window.queued = [];
        const {{kernel}} = {PANEL}.sessionContext.session;
        kernel.iopubMessage.connect((_, {{content}}) => queued.push(content.data?.method));
    }}""")
    run("from gravitykit import play\nplay('first-steps')")
    expect(notebook.page.locator(".gravitykit-painted")).to_have_count(1)
    queued = notebook.page.evaluate("queued")
    assert queued and "custom" not in queued


def test_a_picture_that_is_given_as_bytes_is_shown(run):
    picture = run("from PIL import Image\ndisplay(Image.new('RGB', (37, 5)))").locator("img")
    expect(picture).to_have_js_property("naturalWidth", 37)


def test_a_widget_hears_a_value_of_none(notebook, run):
    output = run("from ipywidgets import RadioButtons\nchoice = RadioButtons(options='ab')\nchoice")
    expect(output.locator(":checked")).to_have_count(1)
    notebook.ask("setattr(choice, 'value', None)")
    expect(output.locator(":checked")).to_have_count(0)


def test_a_painted_level_its_gif_and_a_kept_function_reach_the_zip(student, notebook, run):
    run("from gravitykit import edit\nedit('......\\nP....E\\n######')")
    status = notebook.page.locator(".gravitykit-editor .status")
    notebook.button("Ice").click()
    area = notebook.page.locator(".gravitykit-editor .map")
    box = area.bounding_box()
    area.click(position={"x": box["width"] * 2.5 / 6, "y": box["height"] * 2.5 / 3})
    notebook.page.get_by_label("Name", exact=True).press_sequentially("Glacé")
    notebook.button("Can it be won?").click()
    expect(status).to_contain_text("Won in")
    notebook.button("Save").click()
    notebook.button("Save file").click()
    expect(status).to_contain_text("Saved")
    [name] = [word.strip(".") for word in status.inner_text().split() if ".toml" in word][:1]
    run(
        "from gravitykit import keep, save_gif, solve",
        f"found = solve({name!r})\nsave_gif(found.game, found.states, 'win.gif')",
        "def move(position, velocity, acceleration, dt):\n"
        "    later = velocity + acceleration * dt  # my own ½\n"
        "    return position + (velocity + later) / 2 * dt, later",
        "keep(move)",
    )

    front = student.front_page()
    with front.expect_download() as download:
        front.get_by_role("button", name="Download all my work").click()
    front.close()
    with zipfile.ZipFile(download.value.path()) as work:
        assert Level.from_toml(work.read(name).decode()).rows[-1] == "##~###"
        assert Image.open(BytesIO(work.read("win.gif"))).n_frames > 5
        assert "# my own ½" in work.read("my_engine.py").decode()


def test_a_wrong_answer_shows_its_working(run):
    wrong = "def peak_height(speed, gravity):\n    return speed**2 / math.sqrt(4) * gravity"
    said = run("import math\nfrom gravitykit import check", wrong, "check(peak_height)")
    expect(said.locator(".gravitykit-working")).to_contain_text("900 / 2 * 10 = 4500")


def test_every_public_name_can_be_imported(run):
    expect(run("from gravitykit import *\nsolve")).to_contain_text("function")


def test_a_new_file_is_imported_but_does_not_stand_in_for_pythons_own(run):
    run("from pathlib import Path\nPath('parts').mkdir()")
    for module, is_theirs in [
        ("mine", True),
        ("parts.a", True),
        ("parts.b", True),
        ("wave", False),
    ]:
        file = module.replace(".", "/") + ".py"
        write = f"from pathlib import Path\nPath({file!r}).write_text('THEIRS = 1')"
        expect(run(write, f"import {module}\nhasattr({module}, 'THEIRS')")).to_contain_text(
            str(is_theirs)
        )


def test_a_question_keeps_its_first_answer(student, notebook, run):
    cell = "from gravitykit import ask\nask('run-it-twice-more')"
    output = run(cell)
    output.get_by_role("radio", name="3", exact=True).check()
    output.get_by_role("button", name="Lock it in").click()
    expect(output).to_contain_text("A notebook remembers")
    notebook.wait_until(
        lambda: "answer+json" in student.stored(notebook.page, "first-bounce.ipynb")
    )
    expect(run(cell)).to_contain_text("A notebook remembers")


def test_a_reopened_notebook_shows_its_games_and_questions_at_once(student, notebook, run):
    run("from gravitykit import ask, play\nplay('first-steps')", "ask('top-of-the-jump')")
    expect(notebook.page.locator(".gravitykit-painted")).to_have_count(1)
    expect(notebook.page.get_by_role("button", name="Lock it in")).to_be_visible()
    expect(
        notebook.page.locator(":is(.gravitykit-still, .gravitykit-asleep):visible")
    ).to_have_count(0)
    notebook.page.evaluate(f"""() => jupyterapp.serviceManager.contents.save(
        "later.ipynb", {{type: "notebook", format: "json", content: {PANEL}.content.model.toJSON()}}
    )""")
    with student.open("later.ipynb").page as page:
        expect(page.locator(".gravitykit-still")).to_be_visible()
        expect(page.get_by_text("To answer, run this cell again.")).to_be_visible()
        expect(page.get_by_text("Loading widget").locator("visible=true")).to_have_count(0)


def test_a_name_from_a_cell_above_is_explained(student, notebook, run):
    run("pass")
    notebook.page.evaluate(SHOW, ["never_run = 3", "never_run + 1"])
    notebook.wait_until(lambda: "never_run" in student.stored(notebook.page, "first-bounce.ipynb"))
    notebook.cells.nth(1).locator(".cm-content").press("Control+Enter")
    expect(notebook.page.locator(".gravitykit-error")).to_contain_text("cell above")


def test_a_game_is_shared_from_the_site(student, notebook, run):
    level = "from pathlib import Path\nPath('hop.txt').write_text('P.*.E\\n#####')"
    run(level, "from gravitykit import share\nshare('hop.txt')")
    assert student.stored(notebook.page, "hop.html", letters=15).lower() == "<!doctype html>"


def test_an_endless_loop_in_a_check_is_stopped(run):
    endless = "def distance_run(speed, seconds):\n    while True:\n        pass"
    output = run("from gravitykit import check", endless, "check(distance_run)")
    expect(output).to_contain_text("ran for too long")


@pytest.mark.parametrize("body", ["pass", "print('again')"])
def test_stop_ends_an_endless_cell_and_keeps_the_names(notebook, run, body):
    run("score = 7")
    output = notebook.start(f"while True:\n    {body}")
    stop(notebook)
    expect(output).to_contain_text("KeyboardInterrupt")
    assert notebook.ask("score") == 7


def test_one_press_of_stop_interrupts_once_however_slowly_the_cell_ends(notebook, run):
    run("from time import time")
    output = notebook.start(
        "try:\n"
        "    while True: pass\n"
        "except KeyboardInterrupt:\n"
        "    until = time() + 4.5\n"
        "    while time() < until: pass\n"
        "    print('tidied up')"
    )
    stop(notebook)
    expect(output).to_have_text("tidied up")


def test_a_cell_that_ignores_stop_costs_only_a_restart(student, notebook, run):
    run("from pathlib import Path\nPath('note.txt').write_text('still here')")
    notebook.start("sum(range(10**15))")
    stop(notebook)
    expect(notebook.warnings).to_contain_text("Python was restarted")
    assert "sum(range(10**15))" in student.stored(notebook.page, "first-bounce.ipynb")
    expect(run("print(open('note.txt').read())")).to_contain_text("still here")


def test_pressing_stop_again_and_again_does_not_put_off_the_restart(notebook, run):
    run("def spin():\n    while True: pass")
    notebook.start("while True:\n    try: spin()\n    except KeyboardInterrupt: pass")
    stop(notebook)

    def press_again():
        notebook.page.locator("[data-command='notebook:interrupt-kernel']").click()
        notebook.page.wait_for_timeout(2500)
        return "Python was restarted" in notebook.warnings.inner_text()

    notebook.wait_until(press_again)
    expect(run("1 + 1")).to_contain_text("2")


def test_the_finished_game_plays_from_the_sites_own_host_for_everyone(student):
    with student.context.new_page() as page:
        page.goto(student.root + "game.html")
        expect(page.locator(".gravitykit-painted")).to_be_visible()
        assert serious_faults(page) == []


def test_axe_finds_nothing_serious_in_widgets_or_the_front_page(browser, root, notebook, run):
    run(
        "from gravitykit import ask, check, edit, play, show_source\n"
        "play('first-steps', graphs=True, sliders=True)",
        "ask('top-of-the-jump')",
        "def distance_run(speed, seconds):\n    return speed + seconds\ncheck(distance_run)",
        "edit('P....E\\n######')",
        "show_source(play)",
        "play()",
    )
    page = notebook.page
    page.locator(".gravitykit-page section.splash").click()
    notebook.button("Levels").click()
    page.locator(".gravitykit-page .card").first.wait_for()
    notebook.start("never_defined", cell=7).locator(".gravitykit-error").wait_for()
    faults = serious_faults(page, "#bar, .jp-OutputArea-output:has([class*=gravitykit])")

    with Visitor(browser, root, saves_data=True) as newcomer:
        page = newcomer.context.new_page()
        page.goto(root)
        page.locator("#who input").fill(newcomer.name)
        faults += serious_faults(page)
        page.keyboard.press("Enter")
        page.locator("#where").wait_for()
        faults += serious_faults(page)
        page.locator("#where [value=zip]").click()
        page.locator("body[data-state=ready]").wait_for()
        faults += serious_faults(page)
    assert not faults, "\n".join(faults)
