"""A program that follows the last release's docs still works, and every released level is won.

Each zip here is named after a release's commit, and holds its levels. The first has its lessons,
since students' unmarked copies of those are still updated. The last one also holds the pages of
its manual that have examples, its example game, the signatures of the names that its manual shows,
and the names that its lessons give to `show_source`.
"""

import doctest
import json
import zipfile
from functools import reduce
from pathlib import Path

import pytest
from release.surface import describe, public_things
from runs import replay

import gravitykit
from gravitykit import Controls, Game, Level, Maze, show_source

RELEASES = [zipfile.Path(path) for path in sorted(Path(__file__).parent.glob("*.zip"))]
LAST = zipfile.Path(Path(__file__).with_name("42979ab.zip"))


def stored(name):
    """One test for each file in this folder of every release."""
    folders = [each / f"{name}/" for each in RELEASES]
    files = [path for it in folders if it.exists() for path in it.iterdir() if path.is_file()]
    return pytest.mark.parametrize("path", files, ids=lambda path: path.stem)


def accepts_old_calls(old, new):
    """Positional arguments keep their places, named ones their names, and new ones are optional."""
    today = {name: (place, kind, optional) for place, (name, kind, optional) in enumerate(new)}
    for place, (name, kind, optional) in enumerate(old):
        if name not in today:
            return False
        new_place, new_kind, still_optional = today.pop(name)
        if kind == "KEYWORD_ONLY":
            fits = new_kind in (kind, "POSITIONAL_OR_KEYWORD")
        else:
            fits = new_kind == kind and (new_place == place or kind == "VAR_KEYWORD")
        if not fits or optional > still_optional:
            return False
    return all(optional or kind.startswith("VAR") for _, kind, optional in today.values())


def test_every_documented_name_takes_the_arguments_that_it_took():
    then = json.loads((LAST / "surface.json").read_text("utf-8"))
    now = describe(public_things(gravitykit))
    assert [name for name in then if name not in now] == []
    changed = [name for name, old in then.items() if old and not accepts_old_calls(old, now[name])]
    assert changed == []


@stored("docs")
def test_the_manuals_examples_give_what_they_gave(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = doctest.DocTestParser().get_doctest(path.read_text("utf-8"), {}, path.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(page)
    assert outcome.attempted and not outcome.failed


@stored("examples")
def test_the_example_game_runs(path, monkeypatch):
    played = []
    monkeypatch.setattr(gravitykit, "play", lambda games, **options: played.extend(games))
    exec(path.read_text("utf-8"), {})
    ends = [game.step(game.start(), Controls(right=True), 0.25) for game in played]
    assert [end.player.velocity.x > 0 for end in ends] == [True] * 3


def test_show_source_finds_what_the_lessons_ask_for(capsys):
    for name in (LAST / "show_source.txt").read_text("utf-8").split():
        show_source(name)
        shown = capsys.readouterr().out
        assert "def " in shown or "class " in shown, name


@stored("levels")
def test_a_released_level_is_still_won_within_its_par(path):
    # By today's keys: the release left an edge up to a tick late, and its own keys rely on that.
    wins = json.loads((Path(__file__).parents[1] / "game/level_replays.json").read_text("utf-8"))
    game = Game(Level.from_toml(path.read_text("utf-8")))
    end = reduce(game.step, replay(wins[path.stem.partition("-")[2]]), game.start())
    assert end.status == "won" and end.moves <= game.level.par


@stored("levels/mazes")
def test_a_released_maze_loads_whole(path):
    text = path.read_text("utf-8")
    assert Maze.parse(text).rows == tuple(line.replace(" ", ".") for line in text.splitlines())
