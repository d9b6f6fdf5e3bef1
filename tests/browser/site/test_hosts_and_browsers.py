"""The main paths in Firefox and WebKit, on nginx, and in a browser that is too old."""

import base64
import os
import subprocess
from functools import partial
from pathlib import Path

import pytest
from classroom import HALF_SPEED, filled, write_zip

from browser import other_browsers
from browser.harness import PANEL, expect, wait_until
from browser.other_browsers import ENTER, RIGHT_ARROW, connect, find, free_port, running
from browser.teachers.teacher import PASSPHRASE
from browser.visitor import Visitor
from gravitykit import share
from gravitykit.folders import course_folder

LESSON = "jupyter/notebooks/index.html?path=00-start-here.ipynb"
SHORT = "P.*.E\n#####"
CELL = """from gravitykit import Level, keep, play
from gravitykit.view.live import runner
runner.SILENCE = 60  # On a busy machine, a browser that is merely slow can pass for a lost one.
def move(position, velocity, acceleration, dt):
    later = velocity + acceleration * dt  # my own ½
    return position + (velocity + later) / 2 * dt, later
"""
# The browser's own saving of a download cannot be watched from outside, so its file is taken here.
CATCH_ZIP = """void (HTMLAnchorElement.prototype.click = async function () {
    const reader = Object.assign(new FileReader(), {onload: () => (window.zip = reader.result)});
    reader.readAsDataURL(await (await fetch(this.href)).blob());
})"""
ENGINE = """await import(`${arguments[0]}assets/work.js`).then(async (work) => {
    const file = await (await work.ready).store.read("my_engine.py");
    return file ? new TextDecoder().decode(work.bytesOf(file)) : "";
})"""


def program(package, *names):
    """Only .ci/run, which installs these, fails without one."""
    if found := find(*names):
        return found
    missing = pytest.fail if os.environ.get("GRAVITYKIT_EVERY_BROWSER") else pytest.skip
    return missing(f"No {names[0]}. On Debian: apt install {package}")


@pytest.fixture(params=["firefox", "webkit"])
def computer(request):
    """Opens that browser with a new profile."""
    if request.param == "firefox":
        return partial(other_browsers.firefox, program("firefox-esr", "firefox-esr", "firefox"))
    program("xvfb", "Xvfb")
    return partial(other_browsers.webkit, program("webkit2gtk-driver", "WebKitWebDriver"))


def arrive(browser, url):
    browser.go(url)
    browser.click("#who input")
    browser.type("Made-up Kim" + ENTER)
    browser.click("#where [value=zip]")
    browser.wait_for("body[data-student]")


def run_cell(browser, source):
    """Put a cell at the top of the notebook, and run it."""
    script = f"""(({{content}}) => {{
        content.model.sharedModel.insertCell(0, {{cell_type: "code", source: arguments[0]}});
        content.activeCellIndex = 0;
        jupyterapp.commands.execute("notebook:run-cell");
    }})({PANEL})"""
    browser.run(script, source)


def win(browser):
    browser.wait_for(".gravitykit-painted, #loading.stopped")
    problem = browser.run("document.querySelector('#loading.stopped')?.innerText")
    assert not problem, problem
    browser.click(".gravitykit-picture")
    with browser.holding(RIGHT_ARROW):
        browser.wait_for(".gravitykit-news", "won")


def play_and_keep(browser, root):
    arrive(browser, root + LESSON)
    browser.wait_for("#python-status[data-state=ready]")
    run_cell(browser, f"{CELL}display(play(Level.parse({SHORT!r})))\nkeep(move)")
    browser.wait_for(".jp-OutputArea", "Kept")
    win(browser)


def reload(browser, root):
    browser.go(root + LESSON)
    browser.wait_for("#python-status[data-state=ready]")
    browser.wait_for(".cm-content", "my own ½")
    run_cell(browser, "import my_engine\nprint('fell', my_engine.move(0, 0, 10, 3))")
    browser.wait_for(".jp-OutputArea", "fell (45.0, 30)")


def download(browser, root, path):
    browser.go(root)
    browser.wait_for("body[data-state=ready]")
    browser.run(CATCH_ZIP)
    browser.click("#download")
    address = wait_until(lambda: browser.run("window.zip"), "the zip")
    path.write_bytes(base64.b64decode(address.partition(",")[2]))


def restore(browser, root, path):
    arrive(browser, root)
    browser.wait_for("body[data-state=ready]")
    assert browser.run(ENGINE, root) == ""
    browser.choose_files("#upload", path)
    browser.wait_for("#report", "Restored")
    assert "# my own ½" in browser.run(ENGINE, root)


def open_shared_page(browser, pyodide, folder):
    (folder / "hop.txt").write_text(SHORT)
    browser.go(share(folder / "hop.txt", pyodide=pyodide).resolve().as_uri())
    win(browser)


def grade(browser, root, folder):
    browser.go(root + "teachers/")
    for field in ("#passphrase", "#passphrase-again"):
        browser.click(field)
        browser.type(PASSPHRASE)
    browser.type(ENTER)
    browser.wait_for("body[data-state=ready]")
    files = {"a.ipynb": filled(name="Ada Sample"), "b.ipynb": filled(HALF_SPEED, name="Bo Sample")}
    hack = course_folder("exercises") / "bounce-half.ipynb"
    browser.choose_files("#files", write_zip(folder / "class.zip", files), hack)
    browser.wait_for("body[data-state=ready] #rows tr", "Bo Sample")
    rows = browser.run("[...document.querySelectorAll('#rows tr')].map((row) => row.innerText)")
    scores = sorted(row.split()[:3] for row in rows)
    said = browser.run("document.body.innerText.slice(0, 1500)")
    assert scores == [["Ada", "Sample", "8"], ["Bo", "Sample", "2"]], said


def test_a_student_plays_keeps_and_restores_and_a_teacher_grades(computer, root, pyodide, tmp_path):
    with computer() as browser:
        play_and_keep(browser, root)
        reload(browser, root)
        download(browser, root, tmp_path / "work.zip")
    with computer() as browser:
        restore(browser, root, tmp_path / "work.zip")
        open_shared_page(browser, pyodide, tmp_path)
        grade(browser, root, tmp_path)


@pytest.fixture
def nginx(site, tmp_path):
    """The site's address on nginx, with the types and settings that it is installed with."""
    nginx, port = program("nginx-light", "nginx"), free_port()
    built = subprocess.run([nginx, "-V"], capture_output=True, text=True).stderr
    types = Path(built.partition("--conf-path=")[2].split()[0]).with_name("mime.types")
    scratch = [f"{it}_temp_path .;" for it in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            include {types}; default_type application/octet-stream; sendfile on; gzip on;
            access_log off; {" ".join(scratch)}
            server {{ listen 127.0.0.1:{port}; root "{site.www}"; }}
        }}""")
    with running(nginx, "-p", tmp_path, "-e", "errors.log", "-c", "nginx.conf"):
        wait_until(lambda: connect(port), "nginx to start").close()
        yield site.root(f"http://127.0.0.1:{port}/")


def test_a_lesson_and_the_finished_game_start_on_nginx(browser, nginx):
    with Visitor(browser, nginx, saves_data=True) as visitor:
        notebook = visitor.open("00-start-here.ipynb")
        notebook.wait_for_kernel()
        notebook.run(cell=1)
        expect(notebook.page.locator(".gravitykit-painted")).to_be_visible()
        page = visitor.context.new_page()
        page.goto(nginx + "game.html")
        expect(page.locator(".gravitykit-painted")).to_be_visible()


@pytest.mark.parametrize(
    ("lacking", "pages"),
    [
        ("Response.json", ["", LESSON]),  # Safari 16
        ("Map.groupBy", ["teachers/", "jupyter/tree/"]),  # Chrome 116
        ("window.WebAssembly", ["", "game.html"]),  # Lockdown Mode
    ],
)
def test_a_browser_that_is_too_old_is_told_at_once(visitor, lacking, pages):
    visitor.context.add_init_script(f"delete {lacking}")
    for path in pages:
        page = visitor.context.new_page()
        page.goto(visitor.root + path, wait_until="commit")
        expect(page.get_by_role("heading")).to_have_text("This browser is too old")
        expect(page.locator("body")).to_contain_text("Safari")
    assert not [url for url in visitor.requests if "/pyodide/" in url]
