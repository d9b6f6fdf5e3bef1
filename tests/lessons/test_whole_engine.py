"""What a student has at the end of the course: one file, on which the whole game runs."""

import json
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
from notebooks import LESSONS, engine_after
from runs import replay

from gravitykit import Chase, Game, Level, Maze, mine, solve
from gravitykit.course.class_file import shipped_course
from gravitykit.course.keeping.engine_file import FILE
from gravitykit.course.keeping.parts import STAGES

TESTS = Path(__file__).parents[1]


@pytest.fixture
def stages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    FILE.write_text(engine_after(LESSONS[-1]), "utf-8")
    return mine()


@pytest.mark.slow
def test_every_stage_is_kept_in_the_lesson_that_mine_names():
    for name in STAGES:
        first = next(p for p in LESSONS if re.search(rf"(?m)^(def )?{name}\b", engine_after(p)))
        assert name in shipped_course().lesson(first.stem).keeps, name


def test_the_file_holds_every_stage_and_nothing_undefined_or_unused(stages):
    assert stages.keys() == STAGES.keys()
    assert not re.search(r"\w_2\b", FILE.read_text("utf-8"))  # no name is used for two things
    subprocess.run([sys.executable, "-m", "ruff", "check", "--select=F", FILE], check=True)


@pytest.mark.slow
def test_every_level_is_won_on_the_students_engine(stages):
    for name, keys in json.loads((TESTS / "game/level_replays.json").read_text()).items():
        game = Game(Level.load(name)).using(**stages)
        # Right answers may differ by a hair where two zones cancel, which throws fixed keys off.
        last = reduce(game.step, replay(keys), game.start())
        assert last.status == "won" or solve(game, progress=False).won, name


def test_the_students_ghosts_catch_a_player_who_stands_still(stages):
    game = Chase(Maze.load("first-frost")).using(**stages)
    assert game.step(game.start(), dt=30).status == "lost"
