"""A stuck student climbs the ladder on the site, by keyboard and by dragging."""

import json

from playwright.sync_api import expect

from browser.harness import serious_faults
from gravitykit.course.answers import texts_in
from gravitykit.course.ladder.taken import help_in

START = "def distance_run(speed, seconds):\n    return "


def test_shuffled_lines_then_blanks(visitor):
    notebook = visitor.open("00-start-here.ipynb")
    notebook.wait_for_kernel()
    page, sources = notebook.page, notebook.sources()
    cell = next(n for n, source in enumerate(sources) if source.startswith("def distance_run"))
    ladder = page.locator(".gravitykit-ladder")
    pieces, said = ladder.locator(".gravitykit-pieces button"), ladder.get_by_role("status").first
    for wrong in ["speed", "speed + seconds", "speed / seconds"]:
        expect(ladder).to_have_count(0)
        notebook.run(f"from gravitykit import check\n{START}{wrong}\ncheck(distance_run)", cell)
    ladder.get_by_role("button", name="Show the answer, shuffled").press("Enter")
    expect(pieces).to_have_text(["return", "speed", "seconds", "*"])
    expect(pieces.first).to_be_focused()
    expect(pieces.last).to_be_in_viewport()
    assert serious_faults(page, ".gravitykit-ladder") == []

    for key in ["Tab", "Tab", "d", "d", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(pieces).to_have_text(["return", "seconds", "speed", "*"])
    ladder.get_by_role("button", name="Try it").press("Enter")
    expect(said).to_contain_text("The first piece is in place")
    box = pieces.nth(2).bounding_box()
    pieces.nth(3).hover()
    page.mouse.down()
    page.mouse.move(box["x"] + 5, box["y"] + 5, steps=8)
    page.mouse.up()
    expect(pieces).to_have_text(["return", "seconds", "*", "speed"])
    ladder.get_by_role("button", name="Try it").click()
    expect(said).to_contain_text("That is it")
    expect(said).to_be_focused()
    expect(pieces).to_have_count(0)

    notebook.run(cell=cell)
    ladder.get_by_role("button", name="Show the answer, shuffled").click()
    ladder.get_by_role("button", name="with blanks").press("Enter")
    expect(ladder.get_by_label("Blank 1")).to_be_focused()
    for key in ["+", "Tab", *"seconds", "Enter"]:
        page.keyboard.press(key)
    expect(ladder.get_by_label("Blank 1")).to_have_attribute("aria-invalid", "true")
    ladder.get_by_role("button", name="Fill in one for me").click()
    expect(ladder.get_by_label("Blank 1")).to_have_value("*")
    assert len(notebook.sources()) == len(sources)

    taken = {("00-start-here", "distance_run"): "blanks filled in"}
    expect(page.get_by_text("Help taken with distance_run: blanks filled in.")).to_be_visible()
    assert help_in(texts_in(notebook.as_saved())) == taken
    stored = notebook.ask("open('my_answers.json').read()")
    assert help_in(json.loads(stored)["answers"]) == taken

    notebook.wait_until_saved()
    page.reload()
    expect(page.get_by_text("Run this cell again for more help")).to_be_visible()
