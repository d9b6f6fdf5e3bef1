"""Maps and level files as people type and save them, and what each mistake is told."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from runs import RIGHT, run, seeded

from gravitykit import Game, Level, LevelError, Maze, Tile, Vec

CLEAN = "..*..\nP.^.E\n##-#B"
STORED = Path(__file__).parents[1] / "samples/level-version-1.toml"
MAP = "map = '''\nP...E\n#####\n'''\n"


@pytest.mark.parametrize(
    "text",
    [
        "\n    ..*..\n    P.^.E\n    ##-#B\n    ",
        "\n\t..*..\n\tP.^.E\n\t##-#B\n",
        "..*..\n    P.^.E\n    ##-#B",
        CLEAN.lower(),
        "  *\nP ^ E\n##-#B",
        "..*\nP.^.E   \n##-#B",
        f"\n \n\n{CLEAN}\n\n  \n",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        "\ufeff" + CLEAN,
        CLEAN.replace(".", "\xa0"),
        CLEAN.replace("-", "–").replace("P", "Ｐ\u200b"),
        f"```text\n{CLEAN}\n```",
    ],
)
def test_a_map_as_typed_is_the_clean_map(text, tmp_path):
    assert Level.parse(text).rows == ("..*..", "P.^.E", "##-#B")
    (tmp_path / "mine.TXT").write_bytes(text.encode())
    assert Level.load(tmp_path / "mine.TXT") == Level.parse(CLEAN)


def test_the_bottom_left_corner_is_the_origin():
    assert Level.parse("...\n.P.\n###\n###").start == Vec(1.5, 2.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("P..\n#?#", r"Row 2, column 2: '\?' is not a tile. Use \. for"),
        ("\n\n  P\tE\n  ###", "Row 1, column 2: .* tab"),
        ("...\n###", "no start. Put a P"),
        ("", "no start"),
        ("P..\n..P", "Row 2, column 3: a second start 'P'"),
        ("P.1\n###", "Row 1, column 3: teleport '1' needs exactly one twin"),
        ("P11\n#1#", "Row 2, column 2: teleport '1' .* has 2"),
        (["P.."], "A map is text"),
    ],
)
def test_a_mistake_in_a_map_is_named(text, message):
    with pytest.raises(ValueError, match=message) as caught:
        Level.parse(text)
    assert isinstance(caught.value, LevelError)


@pytest.mark.parametrize(
    "text", ["P" + "." * 1_000_000, "P" + "." * 1000 + "\n#" * 1000], ids=["long", "ragged"]
)
def test_over_a_million_cells_is_refused(text):
    with pytest.raises(LevelError, match="1,000,000 cells"):
        Level.parse(text)


def test_a_million_cells_can_be_played():
    game = Game(Level.parse("P" + "." * 999 + ("\n" + "#" * 1000) * 999))
    assert run(game, 0.5, RIGHT)[-1].grounded


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nmae = 'x'\n" + MAP, "unknown key 'nmae'. Did you mean 'name'"),
        (
            MAP + "[physics]\ngravty = 3",
            r"\[physics\]: unknown key 'gravty'. Did you mean 'gravity'",
        ),
        (MAP + "[physics]\ngravity = nan", r"\[physics\]: gravity is nan"),
        (MAP + "[physics]\ngravity = -9.8", "gravity is -9.8, but it must be a number from 0"),
        (MAP + "[physics]\ngravity = '3'", "gravity is '3'"),
        (MAP + "[physics]\npar = 3", "'par' belongs at the top"),
        (MAP + "[[planet]]\ncircle = [9, 9, -2]", r"\[\[planet\]\] number 1: radius is -2"),
        (MAP + "[[planet]]\ncircle = [0, 1, 2]", "Row 1, column 1: .* inside planet 1"),
        (MAP + "[planet]\ncircle = [9, 9, 2]", r"under \[\[planet\]\]"),
        (MAP + "[[zones]]\nbox = [0, 0, 1, 1]", "Did you mean 'zone'"),
        (MAP + "[[zone]]\nbox = [0, 0, 1]\nangle = 0", r"\[left, bottom, width, height\]"),
        (MAP + "[[zone]]\nbox = [0, 0, 1, inf]\nangle = 0", "height is inf"),
        (MAP + "[[zone]]\nbox = [0, 0, 1, 1]", "angle or towards"),
        (MAP + "[[zone]]\nangle = 0", "exactly one shape"),
        (MAP + "[[zone]]\nring = [0, 0, 3, 2]\nangle = 0", "outer_radius is 2"),
        (MAP + "[[zone]]\npolygon = [[0, 0], [1, 1]]\nangle = 0", "3 to 1000 corners"),
        (MAP + "[[flip_assist]]\nbox = [0, 0, 1, 1]\nangel = 0", "Did you mean 'angle'"),
        (MAP + "[tiles.W]\nlike = 'U'\nsecond = 5", r"\[tiles.W\]: .* Did you mean 'seconds'"),
        (MAP + "[tiles.Q]\nseconds = 5", 'add like = "U"'),
        ("version = 4\nnew = 1\n" + MAP, "version 4, but this gravitykit reads versions 1 to 3"),
        ("name = “Mine”\n" + MAP, "line 1.*straight quotes"),
        ("par = 1.5\n" + MAP, "whole number"),
        ("version = '1'\n" + MAP, "no quotes"),
        ("name = 'x'", "needs a map"),
    ],
)
def test_a_mistake_in_a_level_file_is_named(text, message):
    with pytest.raises(LevelError, match=message):
        Level.from_toml(text)


def test_a_version_1_file_opens_whole():
    level = Level.load(STORED)
    assert (level.name, level.hint, level.par) == ("Café moon", 'Mind the "gap".', 2)
    assert level.rows[-2:] == ("P.W.*.1..1.H.E", "####~~==BS-|X#")
    assert (level.tiles["W"].seconds, level.tiles["H"].restitution) == (5, 0.9)
    game = Game(level, gravity=10)
    assert (game.gravity, game.down, game.terminal_velocity) == (10, 260, None)
    assert (game.run_speed, game.jump_height, game.restitution) == (6, 3, 0.25)
    assert [(planet.x, planet.y, planet.radius) for planet in level.planets] == [(9, 5, 1.5)]
    shapes = [type(zone.shape).__name__ for zone in level.zones]
    assert shapes == ["Circle", "Box", "Ring", "Sector", "Polygon"]
    assert [zone.angle for zone in level.flip_assists] == [90, 270]
    assert Level.from_toml(level.to_toml()) == level


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "".join("    " + line for line in text.splitlines(keepends=True)),
        lambda text: text.replace(" = ", "\xa0=\xa0"),
        lambda text: text.replace("gravity", "Gravity").replace("[[zone]]", "[[ZONE]]"),
        lambda text: text.replace("flip_assist", "flip-assist"),
        lambda text: f"```toml\n{text}```\n",
    ],
)
@pytest.mark.parametrize("name", ["mine.toml", "Mine.TOML.txt"])
def test_a_level_file_as_saved_is_the_clean_level(change, name, tmp_path):
    (tmp_path / name).write_bytes(change(STORED.read_text("utf-8")).encode())
    assert Level.load(tmp_path / name) == Level.load(STORED)


def test_other_files_are_refused_with_the_cause():
    with pytest.raises(LevelError, match="Did you mean 'first-steps'"):
        Level.load("frist-steps")
    with pytest.raises(LevelError, match="Use parse"):
        Level.load(CLEAN)


def test_a_tile_made_in_python_cannot_be_saved():
    with pytest.raises(LevelError, match="made in Python"):
        Level.parse("PW", tiles={"W": Tile("wind")}).to_toml()


values = st.sampled_from(
    ["nan", "-1", "0", "1e308", "9" * 400, "true", "''", "'P'", "[]", "[1, 2]", "[1, 2, 3]", "{}"]
    + ["[[0, 0], [0, 0], [0, 0]]", "1979-05-27", "{like = 'P'}", "[{}]", "'-'", "'1'", "'\\u0000'"]
)


@pytest.mark.slow
@settings(seeded, max_examples=300)
@given(st.data())
def test_a_damaged_level_file_plays_or_gives_a_level_error(data):
    lines = STORED.read_text("utf-8").splitlines()
    for number in data.draw(st.lists(st.integers(0, len(lines) - 1), min_size=1, max_size=2)):
        key = lines[number].partition("=")[0]
        lines[number] = data.draw(st.text(max_size=9) | values.map(f"{key}= ".__add__))
    with suppress(LevelError):
        level = Level.from_toml("\n".join(lines))
        assert Level.from_toml(level.to_toml()) == level
        assert run(Game(level), 0.1, RIGHT)[-1].time > 0


@settings(seeded, max_examples=300)
@given(st.text("P#E.1-|*=v \n\r\t…\u2028`", max_size=30) | st.text(max_size=30))
def test_junk_is_a_map_or_a_level_error(text):
    for reader in (Level.parse, Maze.parse):
        with suppress(LevelError):
            rows = reader("P" + text).rows
            assert reader("\n".join(rows)).rows == rows
