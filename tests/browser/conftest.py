import os

import pytest

from browser.harness import NO_BROWSER, Notebook, Server, find_browser, open_browser
from browser.pyodide_source import PublicHost, pyodide_folder
from browser.slow_link import SlowLink
from gravitykit.web.hosting import host

SET_UP = """
from gravitykit import Game, Level, Maze, loop, play
from gravitykit.view.live import runner
runner.SILENCE = 60  # On a busy machine, a browser that is merely slow can pass for a lost one.
SHORT = Level.parse("P.*.E\\n#####")
ROOM = Level.parse("#P" + "." * 900 + "#\\n" + "#" * 903)
def draw(canvas, state):
    canvas.fill_rect(10, 10, 20, 20)
"""


def go_without(reason):
    """Skip a test that lacks something. Under CI=true, fail it."""
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def pyodide():
    """A folder that holds Pyodide."""
    try:
        return pyodide_folder()
    except OSError as error:
        problem = error
    go_without(f"No Pyodide: set GRAVITYKIT_PYODIDE to a folder that holds it. {problem}")


@pytest.fixture(scope="session")
def pyodide_url(pyodide):
    """That folder on a host of its own, in place of the official distribution's."""
    with host(pyodide, handler=PublicHost) as url:
        yield url


# Playwright keeps an event loop running, which would trip up later tests that start their own.
@pytest.fixture(scope="package")
def browser():
    if not find_browser():
        go_without(NO_BROWSER)
    with open_browser() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lessons")) as server:
        yield server


@pytest.fixture
def open_notebook(browser, server):
    """Open a notebook of these code cells with a new kernel, and run them all."""
    opened = []

    def open_notebook(*cells, **options):
        opened.append(Notebook(browser, server.url(server.write(*cells)), **options))
        opened[-1].run_all()
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.fixture(scope="package")
def link(server):
    with SlowLink(server.port) as link:
        yield link


@pytest.fixture(scope="package")
def notebook(browser, server, link):
    """One page for every test that needs only a cell to run, since opening a page is slow."""
    url = server.url(server.write("", SET_UP), link.port)
    notebook = Notebook(browser, url, has_touch=True, reduced_motion="reduce")
    notebook.run(cell=1)
    yield notebook
    notebook.close()


@pytest.fixture
def start(notebook):
    """Show the game that an expression makes, as `run`, and click it."""

    def start(expression, before=""):
        notebook.run(f"{before}\nrun = {expression}\nrun")
        notebook.games.wait_for()
        notebook.wait_until("run._runner.seen")
        notebook.click_game()

    yield start
    # A running game would slow later tests, and hundreds of open widgets would slow a reload.
    notebook.ask("run.close() if 'run' in globals() else None")
