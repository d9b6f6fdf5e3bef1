"""The ladder: every exercise's puzzles, when they are offered, and how a try is judged."""

import ast
import json
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from notebooks import LESSONS, lesson_path

from gravitykit import check, keep
from gravitykit.course.answers import texts_in
from gravitykit.course.carried import carried_by
from gravitykit.course.copies import lesson_copy
from gravitykit.course.ladder.answer import Answer
from gravitykit.course.ladder.puzzles import MOST_PIECES, rows_of, with_blanks
from gravitykit.course.ladder.taken import help_in, key_for
from gravitykit.course.ladder.widget import Ladder
from gravitykit.course.notebook import cells_of, read_notebook
from gravitykit.grading.hack import Hack, shipped

MOVE = "def move(position, velocity, acceleration, dt):\n    return {}, velocity\ncheck(move)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def answers_of(path):
    carried = carried_by(lesson_copy(read_notebook(path), path.stem))
    return {name: Answer(**answer) for name, answer in carried.answers.items()}


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_exercise_has_two_puzzles_that_come_out_as_its_answer(path):
    answers, cells = answers_of(path), cells_of(read_notebook(path))
    assert {v["name"] for c in cells for v in c.verdicts if v["mark"] == "✓"} == answers.keys()
    for name, answer in answers.items():
        rows, parts = rows_of(answer.lines), with_blanks(answer.lines)
        whole = ast.dump(ast.parse(answer.code(answer.lines)))
        assert ast.dump(ast.parse(answer.code([row.code(row.pieces) for row in rows]))) == whole
        assert any(row.shuffled() != row.pieces for row in rows), name
        assert all(sorted(row.shuffled()) == sorted(row.pieces) for row in rows)
        assert all(len(row.pieces) <= MOST_PIECES for row in rows)
        assert "".join(parts) == "\n".join(answer.lines) and parts[1::2], name


def test_a_hack_carries_no_answer():
    assert not any(carried_by(Hack(name).handout) for name in shipped())


def ladder_for(answer, taken):
    variables = {"check": check, "keep": keep}
    return Ladder(answer, variables, taken.append), variables


def test_any_order_that_passes_is_right_and_nothing_is_written_for_the_student():
    first = ["def move(position, velocity, acceleration, dt):"]
    lines = ["    far = velocity * dt + acceleration * dt**2 / 2", "    fast = acceleration * dt"]
    lines += ["    return position + far, velocity + fast"]
    ladder, variables = ladder_for(Answer(first, lines, [], "keep(move)"), taken := [])
    assert ladder.puzzle == {}  # The page is sent nothing until help is asked for.
    ladder.reply_to({"show": "shuffled"})
    assert taken == ["shuffled lines"]
    assert ladder.reply_to({"order": [[lines[1], lines[0], lines[2]]]})["passed"]
    reply = ladder.reply_to({"order": [[lines[0], lines[2], lines[1]]]})
    assert not reply["passed"] and "The first piece is in place" in reply["html"]
    assert "move" not in variables and not list(Path().iterdir())


def test_blanks_are_marked_and_then_filled_in_one_at_a_time():
    ladder, _ = ladder_for(answers_of(lesson_path("01"))["velocity_after"], taken := [])
    ladder.reply_to({"show": "blanks"})
    typed = ["<b>"] * (len(ladder.puzzle["texts"]) - 1)
    reply = ladder.reply_to({"typed": typed})
    assert reply["wrong"] == list(range(len(typed))) and "<b>" not in reply["html"]
    assert taken == ["blanks"]
    for number in range(len(typed)):
        place, typed[number] = ladder.reply_to({"stuck": typed})["fill"]
        assert place == number
    assert ladder.reply_to({"typed": typed})["passed"] and taken[-1] == "blanks filled in"


def offers(*tries):
    """Run these cells in a student's copy of lesson 1. After which is the ladder offered?"""
    notebook = nbformat.from_dict(lesson_copy(read_notebook(lesson_path("01")), "01-falling"))
    start = "%load_ext gravitykit.school.kernel\nfrom gravitykit import check"
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in (start, *tries)]
    nbformat.write(notebook, "01-falling.ipynb")
    NotebookClient(notebook, allow_errors=True).execute()
    return ["Still stuck?" in json.dumps(cell.outputs) for cell in notebook.cells[1:]], notebook


@pytest.mark.slow
def test_it_is_offered_after_three_different_tries_and_an_offer_is_not_help():
    same, unreadable = MOVE.format("position"), MOVE.format("(position")
    offered, notebook = offers(same, same, MOVE.format("dt"), unreadable, MOVE.format("0"))
    assert offered == [False, False, False, True, True]
    assert help_in(texts_in(notebook)) == {}


@pytest.mark.slow
def test_help_that_was_taken_yesterday_is_offered_at_once_and_stays_on_record():
    answers = {key_for("01-falling", "move", "blanks"): ""}
    Path("my_answers.json").write_text(json.dumps({"version": 1, "answers": answers}))
    answer = answers_of(lesson_path("01"))["move"]
    offered, notebook = offers(MOVE.format("0"), answer.code(answer.lines) + "\ncheck(move)")
    assert offered == [True, False]
    assert help_in(texts_in({"cells": notebook.cells[-1:]})) == {("01-falling", "move"): "blanks"}
