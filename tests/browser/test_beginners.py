"""What the course changes in a notebook. The site and `gravitykit lab` load the same extension."""

import string

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from browser.harness import Notebook, expect, translate

# anywidget's two seconds are over at once, as they are on a busy computer.
BUSY = """const {timeout} = AbortSignal;
AbortSignal.timeout = (ms) => ms === 2000 ? {addEventListener: (_, end) => end()} : timeout(ms);"""
TALL = "from gravitykit import ask, play\n" + "#\n" * 20 + "play('first-steps')"
CANVAS = "from ipycanvas import Canvas\nCanvas(width=64, height=36)"


def test_a_beginner_on_a_busy_laptop_plays_types_translates_and_comes_back(browser, server):
    name = server.write(TALL, "ask('run-it-twice-more')", CANVAS)
    lesson = nbformat.read(server.folder / name, 4)
    lesson.cells += [new_markdown_cell("Why is `e` small?\n\n*Your answer here.*"), new_code_cell()]
    nbformat.write(lesson, server.folder / name)
    notebook = Notebook(browser, server.url(name))
    page = notebook.page
    page.evaluate(f"() => {{ {BUSY} }}")

    notebook.cells.first.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    page.locator(".gravitykit-painted").wait_for()
    expect(page.locator(".gravitykit-picture")).to_be_in_viewport(ratio=0.99)

    before = notebook.sources()
    question = notebook.cells.nth(3).locator(".jp-RenderedMarkdown p")
    question.first.click()
    page.keyboard.type("dd" + string.ascii_letters + "123")
    question.last.dblclick()
    expect(notebook.cells.nth(3).locator(".cm-content")).to_be_focused()
    page.keyboard.type("Exactly a quarter.")
    before[3] = "Why is `e` small?\n\nExactly a quarter."
    assert notebook.sources() == before

    notebook.run_all()
    page.get_by_role("radio", name="3", exact=True).wait_for()
    changed = translate(page)
    assert "Exactly a quarter." in changed and not {"e", "import", "play"} & set(changed)
    page.get_by_role("radio").first.check()
    page.get_by_role("button", name="Lock it in").click()
    expect(notebook.cells.nth(1)).to_contain_text("You said")
    notebook.click_game()
    assert notebook.sources() == before

    notebook.restart_kernel()
    notebook.reload()
    notebook.cells.nth(2).scroll_into_view_if_needed()
    expect(notebook.cells.nth(2).locator(".jp-OutputArea")).to_contain_text("Shift + Enter")
    notebook.close()
