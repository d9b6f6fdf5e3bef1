"""Lessons 16 to 18: the printed answers win their levels, and the numbers in the text are true."""

import json
import math
from dataclasses import replace
from functools import reduce

import pytest
from notebooks import from_lesson, lesson_path, read_notebook
from runs import replay

from gravitykit import Actor, Controls, Game, Level, Tile, Vec, solve
from gravitykit.course.copies import student_copy
from gravitykit.web.python.pyodide import Pyodide
from gravitykit.web.sharing.packing import pack
from gravitykit.web.sharing.reading import ShareError

# Stored, because the solver is slow with four actors, and goes for the fuel before the key.
SLIME_MOON = """
    left:20 :14 jump:50 left:60 right:65 :122 right:34 :20 left:28 :14 jump:5 :20 left+jump:12
    left:12 left+jump:24 right+jump:50
"""


def wins(game, budget=40_000):
    return solve(game, budget=budget, progress=False).won


def highest(game, state, ticks=120):
    heights = []
    for _ in range(ticks):
        state = game.step(state, Controls(jump=True))
        heights.append(state.player.position.y - 1.4)
    return max(heights)


def test_the_canyon_needs_the_glider():
    lesson = from_lesson("16", "canyon", "glider")
    assert wins(Game(lesson["canyon"]).using(rule=lesson["glider"]))
    assert not wins(Game(lesson["canyon"]), 5000)


def test_the_castle_is_won_on_the_printed_answers_and_needs_the_double_jump():
    lesson = from_lesson("16", "castle", "pick_up_key", "open_door", "double_jump")
    key = Tile("key", enter=lesson["pick_up_key"])
    door = Tile("lock", solid=True, touch=lesson["open_door"])
    level = Level.parse(lesson["castle"], tiles={"k": key, "d": door})
    game = Game(level, memory={"keys": 0, "spare": True, "held": False})
    assert wins(game.using(rule=lesson["double_jump"]))
    assert not wins(game, 5000)


def test_the_eager_rule_and_the_rocket_go_as_high_as_the_text_says():
    game = Game(Level.parse("P\n#"), memory={"spare": False})
    standing = game.start(Vec(0.5, 1.4))
    assert 2.5 < highest(game.using(rule=from_lesson("16", "eager")["eager"]), standing) < 2.6
    both_at_once = standing.changed(velocity=Vec(0, 2 * math.sqrt(2 * 30 * 2.2)), grounded=False)
    assert highest(game, both_at_once, 50) == pytest.approx(8.8, abs=0.01)


def test_slime_moon_is_won_on_the_printed_answers():
    lesson = from_lesson("17", "world", "slime", "guard", "squash", "update_mood")
    dog = Actor("dog", think=lesson["guard"], touch=lesson["squash"], run_speed=4)
    tiles = {"G": replace(lesson["slime"], touch=lesson["squash"]), "O": dog}
    game = Game(replace(lesson["world"], tiles=tiles), memory={"mood": "asleep"})
    game = game.using(rule=lesson["update_mood"])
    assert math.dist(game.step(game.start(), dt=0.5).bodies[-1].position, lesson["KENNEL"]) < 0.01
    assert reduce(game.step, replay(SLIME_MOON), game.start()).status == "won"


def test_an_untouched_lesson_18_says_what_comes_before_sharing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson, copy = lesson_path("18"), tmp_path / "18-publish.ipynb"
    nowhere = Pyodide(tmp_path.as_uri() + "/")
    copy.write_text(json.dumps(student_copy(read_notebook(lesson))))
    with pytest.raises(ShareError, match="Exercise 1 comes first"):
        pack(copy, nowhere)
