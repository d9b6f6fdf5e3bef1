"""`ask`: a question that a student commits to before the answer shows."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

import traitlets
from IPython.display import DisplayHandle

from gravitykit.course.answers import MIME, commit, first_answer
from gravitykit.course.asleep import display_stand_in
from gravitykit.course.questions import Choice, Question, find, no_such_question
from gravitykit.safety.errors import PlainError
from gravitykit.view.live.element import Element

WIDGET = "application/vnd.jupyter.widget-view+json"
BLUE, GREEN, ORANGE = "#3f7fd0", "#1b9e77", "#e08214"


def ask(name: str | Question) -> None:
    """Put one of the course's questions, such as `ask("top-of-the-jump")`, or your own Question.

    Choose an answer and lock it in, and the reply appears. Your first answer is saved with
    the notebook and in my_answers.json, so running the cell again shows it again.
    """
    question = name if isinstance(name, Question) else find(str(name))
    if question is None:
        raise PlainError(no_such_question(str(name)))
    output: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    if choice := first_answer(question):
        output.display(answered(question, commit(question, choice)), raw=True)
        return
    form = Form(page=form_html(question))

    def lock_in(widget: Form, message: Any, buffers: Any) -> None:
        parts = answered(question, commit(question, question.choices[message["choice"]]))
        # Plain HTML takes the form's place, and still reads when there is no kernel.
        output.update(parts, raw=True)
        # After a reload the page has forgotten which output that is, and the form stays.
        form.page = parts["text/html"] + "<p>Run this cell again to save it in the notebook.</p>"

    form.on_msg(lock_in)
    view = {"version_major": 2, "version_minor": 0, "model_id": form.model_id}
    waiting = box(BLUE, f"{listed(question)}<p>To answer, run this cell again.</p>", "asleep")
    display_stand_in(waiting, "gravitykit-question")
    output.display(unanswered(question) | {WIDGET: view}, raw=True)


class Form(Element):
    _esm = Path(__file__).with_name("asking.js").read_text("utf-8")
    page = traitlets.Unicode().tag(sync=True)


def form_html(question: Question) -> str:
    choices = "".join(
        '<label style="display:flex;gap:.6em;align-items:baseline;padding:.4em 0;cursor:pointer">'
        f'<input type="radio" name="choice" value="{number}" required>'
        f"<span>{marked(choice.text)}</span></label>"
        for number, choice in enumerate(question.choices)
    )
    return box(
        BLUE,
        '<form><fieldset style="border:0;margin:0;padding:0">'
        f'<legend style="padding:0 0 .4em">{heading(question)}</legend>{choices}</fieldset>'
        '<button style="font:inherit;margin-top:.5em;padding:.4em 1em">Lock it in</button>'
        ' <span role="status"></span></form>',
    )


def unanswered(question: Question) -> dict[str, Any]:
    """The question for a reader with no kernel, with its replies folded away."""
    page = listed(question) + folded("Answer", question.choices)
    lines = [f"Predict. {question.text}", *(f"- {choice.text}" for choice in question.choices)]
    return {"text/plain": "\n".join(lines), "text/html": box(BLUE, page)}


def listed(question: Question) -> str:
    choices = "".join(f"<li>{marked(choice.text)}</li>" for choice in question.choices)
    return f"<p>{heading(question)}</p><ul>{choices}</ul>"


def answered(question: Question, choice: Choice) -> dict[str, Any]:
    """The question, the student's answer and the reply to it."""
    right = next(each for each in question.choices if each.right)
    page = f"<p>{heading(question)}</p><p>You said: {replied(choice)}</p>"
    if not choice.right:
        page += f"<p>The answer: {replied(right)}</p>"
    others = tuple(each for each in question.choices if each not in (choice, right))
    page += folded("The other choices", others) if others else ""
    return {
        "text/plain": f"Predict. {question.text}\nYou said: {choice.text}\n{choice.reply}",
        "text/html": box(GREEN if choice.right else ORANGE, page),
        MIME: {"question": question.name, "choice": choice.text},
    }


def heading(question: Question) -> str:
    return f"<strong>Predict.</strong> {marked(question.text)}"


def replied(choice: Choice) -> str:
    mark = "✓ That is it." if choice.right else "✗ Not so."
    return f"<strong>{marked(choice.text)}</strong><br>{mark} {marked(choice.reply)}"


def folded(title: str, choices: Sequence[Choice]) -> str:
    replies = "".join(f"<p>{replied(c)}</p>" for c in sorted(choices, key=lambda c: not c.right))
    return f"<details><summary>{title}</summary>{replies}</details>"


def box(colour: str, page: str, kind: str = "question") -> str:
    return (
        f'<div class="gravitykit-{kind}" tabindex="-1" style="border-left:5px solid {colour};'
        f"background:{colour}1a;padding:.6em 1em;max-width:46em;line-height:1.5;"
        f'color:var(--jp-content-font-color1);font-size:var(--jp-content-font-size1)">{page}</div>'
    )


def marked(text: str) -> str:
    """Text as HTML, with `code` marked."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
