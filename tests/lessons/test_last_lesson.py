"""Lesson 15: unusual right answers pass, and a student leaves with a level file and a GIF."""

import math
import re
import tomllib
from itertools import accumulate
from pathlib import Path

import numpy as np
import pytest
from notebooks import cell_with, from_lesson
from PIL import Image

from gravitykit import Level, check, edit, save_gif, solve


def length_from_take_off_speed(run_speed, jump_height, gravity):
    return run_speed * 2 * math.sqrt(2 * gravity * jump_height) / gravity


def replay_that_stops_at_the_end(game, controls):
    state = game.start()
    while controls and state.status == "playing":
        state = game.step(state, controls.pop(0), dt=1 / 60)
    return state


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("jump_length", length_from_take_off_speed),
        ("replay", replay_that_stops_at_the_end),
        ("replay", lambda game, keys: [*accumulate(keys, game.step, initial=game.start())][-1]),
        ("window", lambda wins, ticks: sum(1 / 60 for tick in range(ticks) if wins(tick))),
        ("window", lambda wins, ticks: np.count_nonzero([*map(wins, range(ticks))]) / 60),
        ("rub_out", lambda rows, cs: tuple(re.sub(f"[{re.escape(cs)}]", ".", r) for r in rows)),
    ],
)
def test_an_unusual_right_answer_passes(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


def share(editor):
    names = {"Path": Path, "Level": Level, "solve": solve, "save_gif": save_gif, "editor": editor}
    exec(cell_with("15", "save_gif(solution"), names)


def test_sharing_says_when_the_painting_is_newer_than_the_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    editor = edit("my-level.toml")
    editor._receive({"type": "save", "name": editor._document.file_name})
    editor._receive({"type": "paint", "brush": "E", "cells": [[4, 2]]})
    share(editor)
    assert "changes that are not in" in capsys.readouterr().out
    assert not Path("my-level.gif").exists()


@pytest.mark.parametrize("level", ["three-seconds", None])
def test_a_level_that_is_won_without_its_idea_does_not_need_it(level):
    names = from_lesson("15", "needs", "draft")
    assert not names["needs"](Level.load(level) if level else names["draft"], "^v")


def test_a_saved_level_is_filmed_and_takes_the_challenges_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    editor = edit("my-level.toml")
    editor._receive({"type": "paint", "brush": "E", "cells": [[4, 2]]})
    editor._receive({"type": "save", "name": editor._document.file_name})
    share(editor)
    with Image.open("my-level.gif") as gif:
        assert gif.n_frames > 10

    lines = cell_with("15", "```toml").split("```")[1].removeprefix("toml")
    level = Level.from_toml((tmp_path / "my-level.toml").read_text() + lines)
    assert level.physics == tomllib.loads(lines)["physics"] and len(level.zones) == 1
