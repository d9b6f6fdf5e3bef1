"""The my_engine.py and my_answers.json that release 42979ab wrote open whole."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from gravitykit import Vec, keep, mine
from gravitykit.course.answers import chosen, commit, first_answer, texts_in_file
from gravitykit.course.questions import find

SAMPLE = Path(__file__).parents[1] / "samples/engine-and-answers-42979ab.zip"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ZipFile(SAMPLE) as sample:
        sample.extractall()


def test_every_kept_function_still_works():
    assert set(mine()) == {"move", "jump_speed", "bounce"}
    assert mine("move")(0, 0, 10, 2) == (20, 20)
    assert mine("jump_speed")(10, 5) == 10
    assert mine("bounce")(4, 0.5) == 2
    assert mine("fallen")(2) == Vec(0, -20)


def test_keeping_adds_to_both_files_and_loses_nothing():
    engine, earlier = Path("my_engine.py"), Path("my_engine_earlier.txt")
    before = engine.read_text("utf-8"), earlier.read_text("utf-8")

    def bounce(speed, restitution):
        return speed * restitution * 1

    assert "Kept in" in keep(bounce, replace=True).hint
    assert engine.read_text("utf-8") == before[0].replace(
        "restitution * speed", "speed * restitution * 1"
    )
    assert earlier.read_text("utf-8").startswith(before[1])
    assert "restitution * speed" in earlier.read_text("utf-8")


def test_every_answer_is_still_the_first_answer():
    text = Path("my_answers.json").read_text("utf-8")
    stored = json.loads(text)["answers"]
    assert len(stored) == 57
    assert {name: chosen(find(name), texts_in_file(text)).text for name in stored} == stored
    for name, words in stored.items():
        assert first_answer(find(name)).text == words
    question = find("top-of-the-jump")
    assert {commit(question, choice).text for choice in question.choices} == {stored[question.name]}
    assert json.loads(Path("my_answers.json").read_text("utf-8"))["answers"] == stored


def test_an_engine_that_borrowed_from_the_library_still_finds_each_part():
    """Its student had skipped lessons, so `keep` wrote an import from where each part then was."""
    with ZipFile(SAMPLE.with_name("engine-that-borrows-42979ab.zip")) as sample:
        sample.extractall()
    parts = mine("borrowed")()
    assert len(parts) == Path("my_engine.py").read_text("utf-8").count(" import ") > 20
    assert all(part is mine(part.__name__) for part in parts)
