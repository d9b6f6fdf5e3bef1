"""The questions, and how a first answer is stored."""

import json
from pathlib import Path

import pytest

from gravitykit.course.answers import (
    FILE,
    commit,
    first_answer,
    texts_in,
    texts_in_file,
)
from gravitykit.course.asking import answered, unanswered
from gravitykit.course.questions import catalogue, find, questions_in, tables

TOP = find("top-of-the-jump")
ZERO, RIGHT, _ = TOP.choices


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved_with(choice):
    return {"cells": [{"outputs": [{"data": answered(TOP, choice)}]}]}


def test_every_question_has_one_right_choice_and_a_reply_of_its_own_to_each():
    questions = [question for table in tables() for question in questions_in(table)]
    assert len(catalogue()) == len(questions)
    for question in questions:
        choices = question.choices
        assert sum(choice.right for choice in choices) == 1, question.name
        assert len({c.reply for c in choices}) == len({c.text for c in choices}) == len(choices) > 1


def test_only_the_first_answer_counts():
    assert first_answer(TOP) is None
    assert commit(TOP, ZERO) == commit(TOP, RIGHT) == first_answer(TOP) == ZERO
    assert texts_in_file(FILE.read_bytes()) == {TOP.name: ZERO.text}


def test_an_answer_travels_with_the_notebook():
    assert texts_in(saved_with(ZERO)) == {TOP.name: ZERO.text}
    Path("01-falling.ipynb").write_text(json.dumps(saved_with(ZERO)))
    assert commit(TOP, RIGHT) == ZERO


@pytest.mark.parametrize("junk", ["", "[1]", '{"answers": 3}', '{"cells": [3, {"outputs": [3]}]}'])
def test_damaged_files_do_not_stop_a_student_and_are_not_destroyed(junk):
    FILE.write_text(junk)
    Path("01-falling.ipynb").write_text(junk)
    assert commit(TOP, RIGHT) == first_answer(TOP) == RIGHT
    assert Path("my_answers.damaged.json").read_text() == junk


def test_with_no_kernel_the_question_shows_and_the_replies_are_folded():
    parts = unanswered(TOP)
    shown, _, folded = parts["text/html"].partition("<details>")
    assert all(choice.text in shown and choice.reply in folded for choice in TOP.choices)
    assert "✓" not in shown + parts["text/plain"]
