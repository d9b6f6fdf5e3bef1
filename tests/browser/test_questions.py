"""A question, answered by keyboard, and still answered tomorrow."""

import json

from playwright.sync_api import expect

from browser.harness import Notebook
from gravitykit.course.answers import chosen, texts_in
from gravitykit.course.questions import find


def test_the_first_answer_is_saved_with_the_notebook_and_survives_a_rerun(browser, server):
    name = server.write('from gravitykit import ask\nask("top-of-the-jump")', "1")
    notebook = Notebook(browser, server.url(name))
    question, keyboard = notebook.page.locator(".gravitykit-question"), notebook.page.keyboard
    notebook.run()
    question.wait_for()
    notebook.restart_kernel()
    notebook.reload()
    expect(notebook.page.get_by_text("To answer, run this cell again.")).to_be_visible()
    expect(notebook.page.get_by_text("Error displaying widget")).to_be_hidden()

    notebook.run()
    group = question.get_by_role("group", name="What is your acceleration then?")
    expect(group.get_by_role("radio")).to_have_count(3)
    expect(question).not_to_contain_text("hang there for ever")

    group.get_by_role("radio").first.focus()
    for key in ["ArrowDown", "d", "d", "ArrowUp", "Enter"]:
        keyboard.press(key)
    expect(question).to_contain_text("You said: Zero")
    expect(question).to_be_focused()
    expect(notebook.page.get_by_text("To answer, run this cell again.")).to_be_hidden()
    assert len(notebook.sources()) == 2

    def saved():
        notebook.command("docmanager:save")
        texts = texts_in(json.loads((server.folder / name).read_bytes()))
        return chosen(find("top-of-the-jump"), texts).misconception

    assert saved() == "zero acceleration at the top of a jump"
    notebook.restart_kernel()
    notebook.reload()
    expect(question).to_contain_text("hang there for ever")
    notebook.run()
    expect(question).to_contain_text("You said: Zero")
    assert saved() == "zero acceleration at the top of a jump"
    notebook.close()
    (server.folder / "my_answers.json").unlink()


def test_a_question_does_not_hide_what_is_printed_under_a_game(notebook):
    question = "from gravitykit import ask\nask('run-it-twice-more')"
    notebook.run(f"{question}\ndisplay(run := play(SHORT))\nprint(6 * 7)")
    expect(notebook.page.get_by_text("Tap to play")).to_be_visible()
    expect(notebook.page.get_by_text("42", exact=True)).to_be_visible()
    notebook.ask("run.close()")
