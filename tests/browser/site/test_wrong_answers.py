"""What is in view on a Chromebook after Shift + Enter on a wrong answer."""

from playwright.sync_api import expect

START = "def move(position, velocity, acceleration, dt):\n    return "
NO_TRIANGLE = "position + velocity * dt, velocity + acceleration * dt"


def test_the_hint_and_the_next_step_are_in_view_and_are_about_the_code_that_is_there(visitor):
    notebook = visitor.open("01-falling.ipynb")
    notebook.wait_for_kernel()
    page, sources = notebook.page, notebook.sources()
    exercise = notebook.cells.nth(next(n for n, s in enumerate(sources) if "write move" in s))
    checking = notebook.cells.nth(sources.index("keep(move)"))
    verdict = checking.locator(".gravitykit-verdict").first
    notebook.run(cell=1)

    def write(answer):
        exercise.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(START + answer)

    def run(cell):
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.inner_text()
        cell.locator(".cm-content").click()
        page.keyboard.press("Shift+Enter")
        expect(prompt).not_to_have_text(before)
        expect(prompt).not_to_contain_text("*")

    write(NO_TRIANGLE)
    run(exercise)
    run(checking)
    expect(verdict.get_by_text("move is not right yet")).to_be_in_viewport(ratio=0.9)
    expect(verdict).not_to_contain_text("an earlier version")

    write("(" + NO_TRIANGLE)
    run(checking)
    expect(verdict.get_by_text("changed its cell but not run it")).to_be_in_viewport(ratio=0.9)

    run(exercise)
    expect(exercise.get_by_text("is never closed, so it needs")).to_be_in_viewport()
    run(checking)
    expect(verdict).to_contain_text("Python could not read its cell")

    write("position, velocity + acceleration * dt")
    run(exercise)
    run(checking)
    expect(checking.get_by_role("button", name="Show the answer")).to_be_in_viewport(ratio=0.9)
    expect(verdict.get_by_text("move is not right yet")).to_be_in_viewport(ratio=0.9)
    expect(verdict).not_to_contain_text("an earlier version")

    checking.get_by_role("button", name="Show the answer").click()
    checking.get_by_role("button", name="with blanks").click()
    blank = checking.get_by_label("Blank 1")
    blank.fill("acceleration")
    assert blank.evaluate("(blank) => blank.scrollWidth <= blank.clientWidth")

    for number in range(1, checking.locator(".gravitykit-ladder input").count() + 1):
        checking.get_by_label(f"Blank {number}").fill("")
        checking.get_by_role("button", name="Fill in one").click()
        expect(checking.get_by_label(f"Blank {number}")).not_to_have_value("")
    checking.get_by_role("button", name="Try it").click()
    expect(checking.locator(".gravitykit-solved pre")).to_be_in_viewport(ratio=0.9)
    expect(exercise.locator(".cm-content")).to_be_in_viewport(ratio=0.9)
