"""A student's browser on the built site, for the tests and the benchmarks."""

import ast
import gzip
from pathlib import Path
from urllib.parse import quote

import nbformat
from playwright.sync_api import expect

from browser.harness import CHROMEBOOK, PANEL, PATIENCE, Notebook
from gravitykit.web.hosting import PlainHost

STORED = """async ([root, path, letters]) => {
    const work = await import(`${root}assets/work.js`);
    const file = await (await work.ready).store.read(path);
    return file && new TextDecoder().decode(work.bytesOf(file)).slice(0, letters ?? Infinity);
}"""

SAVE_DATA = "Object.defineProperty(navigator.connection, 'saveData', {value: true})"

PRINTED = f"""async (code) => {{
    const request = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
    let printed = "";
    request.onIOPub = ({{content}}) => (printed += content.text ?? content.evalue ?? "");
    await request.done;
    return printed;
}}"""


class Visitor:
    """One browser profile, whose tabs share their storage. `options` go to `new_context`.

    `name` is the student who is at it. Set another to have someone else sit down.
    One that `saves_data` is spared fetching the whole site for offline use, which is slow.
    """

    def __init__(self, browser, root, saves_data=False, name="Made-up Zoë", **options):
        self.root, self.name = root, name
        self.context = browser.new_context(**{"viewport": CHROMEBOOK, **options})
        self.context.set_default_timeout(PATIENCE * 1000)
        if saves_data:
            self.context.add_init_script(SAVE_DATA)
        self.requests = []
        self.context.on("request", lambda request: self.requests.append(request.url))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def address(self, path, app="notebooks"):
        return f"{self.root}jupyter/{app}/index.html?path={quote(path)}"

    def arrive(self, page):
        """Say who is here, if the page asks. A new student does without a folder."""
        page.locator("#who, body[data-student]").first.wait_for(state="attached")
        if page.locator("#who").count():
            if (known := page.locator("#who").get_by_role("button", name=self.name)).count():
                known.click()
            else:
                page.locator("#who input").fill(self.name)
                page.keyboard.press("Enter")
            page.locator("#where, body[data-student]").first.wait_for(state="attached")
            if page.locator("#where").count():
                page.locator("#where [value=zip]").click()
            page.locator("body[data-student]").wait_for(state="attached")
        return page

    def front_page(self, page=None):
        page = page or self.context.new_page()
        page.goto(self.root)
        self.arrive(page).locator("body[data-state=ready]").wait_for()
        return page

    def open(self, path, page=None):
        """A notebook, once it is on screen. Python may still be starting."""
        page = page or self.context.new_page()
        page.goto(self.address(path))
        return SiteNotebook(self.arrive(page)).shown()

    def stored(self, page, path, letters=None):
        """The text of a file in the browser's storage, or its first `letters`, or None."""
        return page.evaluate(STORED, [self.root, path, letters])


class SiteNotebook(Notebook):
    """The harness's notebook, on a page that is already open."""

    def __init__(self, page):
        self.page, self.context = page, page.context
        self.games = page.locator(".gravitykit-game")
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        self.warnings = page.locator("#warnings")

    def shown(self):
        self.page.locator("#download").wait_for()
        self.cells.first.wait_for()
        return self

    def wait_for_kernel(self):
        status = self.page.locator("#python-status:is([data-state=ready], [data-state=failed])")
        status.wait_for(timeout=3 * PATIENCE * 1000)
        assert status.inner_text() == "Python is ready"

    def wait_for_cell(self):
        """An error shows just before its cell ends, and what is sent in between is dropped."""
        self.page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status !== 'busy'")

    def ask(self, expression):
        """This kernel does not answer `user_expressions`, so it is asked to print."""
        self.wait_for_cell()
        return ast.literal_eval(self._await(PRINTED, f"print(repr(({expression})))"))

    def run_all(self):
        """With more patience, since the browser's Python is slower."""
        self.wait_for_cell()
        self.page.evaluate("""() => {
            window.hasRun = false;
            jupyterapp.commands.execute("notebook:run-all-cells").finally(() => (hasRun = true));
        }""")
        self.page.wait_for_function("hasRun", polling=100, timeout=4 * PATIENCE * 1000)

    def start(self, source, cell=0):
        """Make a cell hold this code and run it, without waiting for it to end."""
        self.page.evaluate(
            f"""([source, index]) => {{
                const notebook = {PANEL}.content;
                notebook.model.sharedModel.insertCell(index, {{cell_type: "code", source}});
                notebook.activeCellIndex = index;
                jupyterapp.commands.execute("notebook:run-cell").catch(() => {{}});
            }}""",
            [source, cell],
        )
        return self.cells.nth(cell).locator(".jp-OutputArea")

    def as_saved(self):
        """The notebook as it is on screen."""
        return nbformat.reads(self.page.evaluate(f"{PANEL}.content.model.toString()"), 4)

    def type(self, text):
        """Type at the end of the first code cell."""
        self.page.locator(".jp-CodeCell .cm-content").first.click()
        self.page.keyboard.press("Control+End")
        self.page.keyboard.type(text)

    def wait_until_saved(self):
        expect(self.page.locator("#save-status")).to_have_text("Saved in this browser")


def counting_host(sent, base=PlainHost):
    """A host that appends the path of each file that it sends to `sent`."""

    class CountingHost(base):
        def copyfile(self, source, target):
            sent.append(Path(source.name))
            super().copyfile(source, target)

    return CountingHost


def total_size(paths):
    """In bytes, as a host that gzips would send them."""
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths)
