"""A student who strays from the path, in a real browser."""

from pathlib import Path

import nbformat
from notebooks import lesson_path
from playwright.sync_api import expect

import gravitykit
from browser.harness import Notebook


def test_a_cell_run_out_of_order_says_which_to_run_first(browser, server):
    lesson = nbformat.read(lesson_path("04"), as_version=4)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    nbformat.write(lesson, server.folder / "out-of-order.ipynb")
    number = next(n for n, cell in enumerate(lesson.cells) if cell.source.startswith("check("))
    notebook = Notebook(browser, server.url("out-of-order.ipynb"))
    try:
        notebook.run(cell=number)
        box = notebook.page.locator(".gravitykit-error")
        expect(box).to_contain_text("check comes from a cell above: run the one that starts")
        expect(box.get_by_text("most recent call last")).to_be_hidden()
        box.locator("summary").click()
        expect(box.get_by_text("most recent call last")).to_be_visible()
    finally:
        notebook.close()


def test_an_error_stops_run_all_and_the_page_goes_to_it(open_notebook):
    notebook = open_notebook("def f(x)\n    return x", *["reached = True" + "\n#" * 20] * 9, "late")
    stopped = notebook.page.locator(".gravitykit-error", has_text="stopped running here")
    expect(stopped).to_contain_text("expected a :")
    expect(stopped).to_be_in_viewport(ratio=0.9)
    assert not notebook.ask("'reached' in globals()")

    notebook.run(cell=10)
    late = notebook.page.locator(".gravitykit-error", has_text="late")
    late.scroll_into_view_if_needed()
    expect(stopped).not_to_be_in_viewport()
    notebook.command("notebook:run-all-above")
    expect(stopped).to_be_in_viewport(ratio=0.9)


def test_endless_loops_are_stopped_in_pyodide(browser, pyodide_url):
    package = Path(gravitykit.__file__).parent
    names = ["safety/time_limit.py", "safety/watching.py", "folders.py"]
    texts = {f"gravitykit/{name}": (package / name).read_text("utf-8") for name in names}
    texts["loops.py"] = (Path(__file__).parents[1] / "safety/endless_loops.py").read_text("utf-8")
    script = """async ([url, texts]) => {
        const python = await (await import(url + "pyodide.mjs")).loadPyodide();
        python.FS.mkdirTree("/home/pyodide/gravitykit/safety");
        for (const [name, text] of Object.entries(texts)) python.FS.writeFile(name, text);
        return python.runPython("import loops; loops.failures()").toJs();
    }"""
    with browser.new_page() as page:
        page.goto(pyodide_url + "package.json")
        assert page.evaluate(script, [pyodide_url, texts]) == []
