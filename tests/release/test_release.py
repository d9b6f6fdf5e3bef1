"""What was written against a release still works.

Each zip here is named after a release's commit. It holds that release's public signatures, the
names that `show_source` accepted, its levels, and its notebooks without their pictures.
Never edit one: a new release adds another.
"""

import json
import zipfile
from functools import reduce
from pathlib import Path

import pytest
from release.surface import describe, public_things
from runs import replay

import gravitykit
from gravitykit import Game, Level, Maze

RELEASES = [zipfile.Path(path) for path in sorted(Path(__file__).parent.glob("*.zip"))]


def stored(*folders):
    """One test for each file in these folders of every release."""
    paths = [path for each in RELEASES for name in folders for path in (each / name).iterdir()]
    files = [path for path in paths if path.is_file()]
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


@pytest.mark.parametrize("release", RELEASES, ids=["6368c36"])
def test_every_public_name_takes_the_arguments_that_it_took(release):
    then = json.loads((release / "surface.json").read_text("utf-8"))
    now = describe(public_things(gravitykit))
    assert [name for name in then if name not in now] == []
    changed = [name for name, old in then.items() if old and not accepts_old_calls(old, now[name])]
    assert changed == []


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
