"""A real Jupyter server and a real browser, for the tests and the benchmarks.

GRAVITYKIT_FRONTEND=notebook uses Notebook 7 (install it first) in place of JupyterLab.
GRAVITYKIT_BROWSER names a Chrome or Chromium program that is not in a usual place.
"""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import nbformat
import psutil
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from gravitykit.course.lab import QUIET_KEYS, lab_arguments

PATIENCE = 60  # seconds; only a failing test waits this long
CHROMEBOOK = {"width": 1366, "height": 768}
FRONTEND = os.environ.get("GRAVITYKIT_FRONTEND", "lab")
BROWSERS = [
    os.environ.get("GRAVITYKIT_BROWSER", ""),
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        os.path.expandvars(rf"%{folder}%\Google\Chrome\Application\chrome.exe")
        for folder in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
]
NO_BROWSER = "No Chrome or Chromium: install one (google.com/chrome, or `apt install chromium`)."

expect.set_options(timeout=PATIENCE * 1000)


def find_browser():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def open_browser(*window):
    """Chromium, which is shown on the screen only if it is given flags for its `window`."""
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", *window]
        browser = playwright.chromium.launch(
            executable_path=find_browser(), args=flags, headless=not window
        )
        try:
            yield browser
        finally:
            browser.close()


def wait_until(condition, what="a condition", pause=time.sleep, patience=None):
    """Return the first true result of `condition()`."""
    patience = patience or PATIENCE
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {patience} s for {what}"
        pause(0.03)
    return result


class Server:
    """Jupyter on `folder`, with the settings of `gravitykit lab` and none of the user's own."""

    def __init__(self, folder, *flags):
        self.folder, self.flags = Path(folder), flags
        self.token = secrets.token_hex()

    def __enter__(self):
        self.scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        self.home = Path(self.scratch.name)
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        settings = {name: str(self.home / name) for name in folders}
        settings |= {"JUPYTER_TOKEN": self.token, "JUPYTER_PREFER_ENV_PATH": "1"}
        self.set("apputils-extension/notification", fetchNews="false")  # It would cover buttons.
        page = self.home / "JUPYTER_CONFIG_DIR/labconfig/page_config.json"
        page.parent.mkdir()
        page.write_text(json.dumps(QUIET_KEYS))
        module, app = {
            "lab": ("jupyterlab", "LabApp"),
            "notebook": ("notebook", "JupyterNotebookApp"),
        }[FRONTEND]
        flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", *self.flags]
        flags.append(f"--{app}.expose_app_in_browser=True")
        with open(self.home / "log", "w") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", module, *lab_arguments(self.folder, flags)],
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.port = wait_until(self._port, "Jupyter to start")
        except BaseException:
            self.__exit__()
            raise
        return self

    def set(self, plugin, **settings):
        """Change some of the front end's settings, for pages opened from now on."""
        folder = self.home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
        file = folder / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))

    def _port(self):
        assert self.process.poll() is None, (self.home / "log").read_text()
        for file in self.home.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json"):
            with suppress(ValueError):  # It may be half written.
                return json.loads(file.read_text())["port"]

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess):
            for process in [self.process, *self.process.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.process.wait()
        self.scratch.cleanup()

    def write(self, *cells, name=None):
        """Save a notebook of these code cells, and return its name."""
        name = name or f"test-{secrets.token_hex(4)}.ipynb"
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        code = [nbformat.v4.new_code_cell(cell) for cell in cells]
        notebook = nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        return name

    def url(self, name, port=None):
        # A workspace of its own keeps Lab from reopening the notebooks of earlier tests.
        route = f"lab/workspaces/{secrets.token_hex(4)}/tree" if FRONTEND == "lab" else "notebooks"
        return f"http://127.0.0.1:{port or self.port}/{route}/{quote(name)}?token={self.token}"


PANEL = "window.jupyterapp?.shell.currentWidget"
ASK = f"""async (expression) => {{
    const request = {{code: "", silent: true, user_expressions: {{expression}}}};
    const reply = await {PANEL}.sessionContext.session.kernel.requestExecute(request).done;
    return reply.content.user_expressions.expression;
}}"""


class Notebook:
    """A notebook open in a tab of its own. `options` go to Playwright's `new_context`."""

    def __init__(self, browser, url, **options):
        self.context = browser.new_context(**{"viewport": CHROMEBOOK, **options})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.page.goto(url)
        self.wait_for_kernel()
        self.games = self.page.locator(".gravitykit-game")
        self.cells = self.page.locator(".jp-Notebook .jp-Cell")

    def wait_for_kernel(self):
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(
            f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'"
            " && !document.querySelector('#jupyterlab-splash')"
        )

    def _await(self, script, argument=None):
        """Like `page.evaluate`, which would wait for ever on a kernel that does not answer."""
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, 'No answer'))"
        return self.page.evaluate(f"(it) => Promise.race([({script})(it), {late}])", argument)

    def command(self, name, **arguments):
        """Run one of Jupyter's own commands, and wait for it to finish."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self._await(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, source=None, cell=0):
        """Run a cell, first replacing its code if `source` is given."""
        self.page.evaluate(
            f"""([source, index]) => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = index;
                if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            }}""",
            [source, cell],
        )
        self.command("notebook:run-cell")

    def sources(self):
        return self.page.evaluate(
            f"[...{PANEL}.content.model.cells].map((cell) => cell.sharedModel.getSource())"
        )

    def ask(self, expression):
        """Evaluate an expression in the kernel. Its value must be made of Python literals."""
        reply = self._await(ASK, f"repr(({expression}))")
        assert reply["status"] == "ok", f"{expression}: {reply['ename']}: {reply['evalue']}"
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def wait_until(self, condition):
        """Wait for a function, or for an expression in the kernel, to be true."""
        test = condition if callable(condition) else lambda: self.ask(f"bool({condition})")
        return wait_until(test, condition, lambda s: self.page.wait_for_timeout(s * 1000))

    def picture(self, game=0):
        """What a game's canvas shows, as a data URL; "" while it is blank."""
        script = "(canvas) => (canvas.matches('.gravitykit-painted') ? canvas.toDataURL() : '')"
        return self.games.nth(game).locator("canvas").evaluate(script)

    def click_game(self, game=0):
        """Click a game, and wait until it runs."""
        self.games.nth(game).locator(".gravitykit-painted").wait_for()
        self.games.nth(game).locator(".gravitykit-picture").click()
        expect(self.games.nth(game).locator(".gravitykit-banner")).not_to_contain_text("Click")

    def button(self, label):
        return self.page.locator(".jp-OutputArea").get_by_role("button", name=label, exact=True)

    @contextmanager
    def holding(self, *keys):
        for key in keys:
            self.page.keyboard.down(key)
        try:
            yield
        finally:
            for key in keys:
                self.page.keyboard.up(key)

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self._await(f"async () => {{ await {PANEL}.sessionContext.restartKernel(); }}")
        self.wait_for_kernel()

    def close(self):
        self._await(f"async () => {{ await {PANEL}.sessionContext.shutdown(); }}")
        self.context.close()


TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    const isProse = ({data, parentElement: parent}) =>
        data.trim() && parent.translate && !parent.closest("script, style, svg, option");
    return found.filter(isProse).map((text) => {
        const font = Object.assign(document.createElement("font"), {textContent: `«${text.data}»`});
        text.replaceWith(font);
        return text.data.trim();
    });
}"""


def translate(page):
    """Swap each piece of text for a new element, as Chrome's translation does. Gives the pieces."""
    return page.evaluate(TRANSLATE)


def serious_faults(page, within="html"):
    """What axe-core finds wrong for people with disabilities, as lines: none, if all is well."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    script = "(within) => axe.run(within, {resultTypes: ['violations'], iframes: false})"
    return [
        f"{fault['id']}: {node['html'][:120]} {node['failureSummary']}"
        for fault in page.evaluate(script, within)["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
