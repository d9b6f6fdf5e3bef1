"""The editor, sent the messages that editor.js would send."""

import re
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gravitykit import Game, Level, LevelError, Tile, Vec, edit
from gravitykit.files.finding import shipped
from gravitykit.game.level import BUILT_IN
from gravitykit.view.editor import search, widget
from gravitykit.view.editor.document import Document
from gravitykit.view.menus import catalogue
from gravitykit.view.menus.progress import Progress

SMALL = ".....\nP...E\n#####"
TYPED = """
name = "Moon"
map = '''
..........
P.W......E
####.....#
'''
[physics]
gravity = 24
[tiles.W]
like = "U"
seconds = 5
[[planet]]
circle = [6, 1, 1]
[[zone]]
circle = [6, 1, 2]
towards = [6, 1]
[[flip_assist]]
box = [0, 2, 4, 1]
angle = 90
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def send(editor, type, **details):
    editor._receive({"type": type, **details})
    return editor._easel.facts


def paint(editor, brush, *cells):
    return send(editor, "paint", brush=brush, cells=[list(cell) for cell in cells])


def searched(editor):
    send(editor, "solve")
    while "used" in editor._easel.search:
        send(editor, "search")
    return editor._easel.search


def test_a_stroke_is_one_step_to_undo_and_redo():
    editor = edit(SMALL)
    paint(editor, "X", (0, 1), (1, 1), (2, 1))
    paint(editor, "P", (3, 2))
    assert editor.level.rows == ("...P.", ".XX.E", "#####")
    send(editor, "undo")
    assert editor.level.rows == (".....", "PXX.E", "#####")
    assert not send(editor, "undo")["undo"] and editor.level == Level.parse(SMALL)
    assert send(editor, "redo")["redo"]
    assert not paint(editor, "*", (4, 2))["redo"]
    assert editor.level.rows == ("....*", "PXX.E", "#####")


def test_what_was_typed_in_a_file_is_kept(folder):
    (folder / "moon.toml").write_text(TYPED)
    editor = edit("moon.toml")
    paint(editor, "W", (3, 1))
    send(editor, "set", field="par", value="2")
    send(editor, "save", name="copy")
    expected = Level.from_toml("par = 2" + TYPED.replace("P.W.", "P.WW"))
    assert Level.load("copy.toml") == editor.level == expected
    assert 'data-brush="W"' in editor._easel.html


def test_every_shipped_level_saves_to_an_equal_one(folder):
    assert shipped()
    for name in shipped():
        Document(name, folder).save("copy", replace=True)
        assert Level.load("copy.toml") == Level.load(name)


CELLS = st.lists(st.tuples(st.integers(-1, 6), st.integers(-1, 4)), max_size=4)
STROKES = st.tuples(CELLS, st.sampled_from([*BUILT_IN, "teleport", "slope"]))
SIZES = st.tuples(st.integers(1, 7), st.integers(1, 5))


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(STROKES | SIZES, max_size=6), st.text(max_size=12))
def test_any_painting_is_saved_and_reopened_as_it_was(changes, name):
    with TemporaryDirectory() as folder, chdir(folder):
        document = Document(Level(tuple(SMALL.split()), name=name, hint=name), Path())
        for first, second in changes:
            change = document.draft.resized if isinstance(first, int) else document.draft.painted
            document.change(change(first, second))
        assert "".join(document.draft.rows).count("P") == 1
        document.save(document.file_name)
        assert Document(document.path, Path()).draft == document.draft
        assert document.draft.problem or Level.load(document.path) == document.draft.finished()


def test_nothing_is_replaced_without_asking(folder):
    file = folder / "mine.toml"
    file.write_text("precious")
    editor = edit(SMALL)
    assert "already a file" in send(editor, "save", name="mine")["dialog"]["question"]
    assert file.read_text() == "precious"
    send(editor, "save", name="mine", replace=True)
    assert Level.load(file) == editor.level
    assert "this version" in send(editor, "save", name="mine")["dialog"]["question"]
    file.write_text(TYPED)
    assert "changed outside" in send(editor, "save", name="mine")["dialog"]["question"]
    assert file.read_text() == TYPED


@pytest.mark.parametrize("name", ["", "../up", "a\\b", "what?", "NUL", ".hidden", "x" * 300])
def test_a_name_that_cannot_be_a_file_is_refused(folder, name):
    facts = send(edit(SMALL), "save", name=name)
    assert "cannot be a file's name" in facts["note"] and list(folder.iterdir()) == []


def test_a_lone_teleport_is_explained_saved_and_given_its_twin():
    editor = edit(SMALL)
    assert "needs exactly one twin" in paint(editor, "teleport", (1, 1))["advice"]
    for type in "play", "solve":
        assert "twin" in send(editor, type)["note"]
    with pytest.raises(LevelError, match="twin"):
        _ = editor.level
    assert "cannot be played yet" in send(editor, "save", name="half")["note"]

    editor = edit("half.toml")
    for x in 2, 3, 4:
        paint(editor, "teleport", (x, 2))
    assert editor.level.rows == ("..122", "P1..E", "#####")


def test_running_the_cell_again_brings_back_unsaved_painting(folder):
    paint(edit(SMALL), "*", (2, 1))
    assert edit("P.E\n###").level.fuel == 0
    editor = edit(SMALL)
    assert editor.level.fuel == 1 and "painting is back" in editor._easel.facts["note"]
    send(editor, "save", name="mine")
    assert [path.name for path in folder.iterdir()] == ["mine.toml"]


def test_painting_outlives_a_change_to_the_file_and_a_second_editor(folder):
    one, other = edit("mine.toml"), edit("mine.toml")
    paint(one, "*", (5, 5))
    paint(other, "*", (5, 5), (6, 5))
    (folder / "mine.toml").write_text(TYPED)
    editor = edit("mine.toml")
    assert editor.level.name == "Moon" and "under Open" in editor._easel.facts["note"]
    fuel = []
    for _, source in send(editor, "open")["dialog"]["groups"]["Never saved"]:
        send(editor, "open", source=source)
        fuel.append(editor.level.fuel)
    assert sorted(fuel) == [1, 2]


def test_a_folder_that_takes_no_backup_gives_a_warning(folder):
    (folder / "unsaved-levels").write_text("a file in the way")
    editor = edit(SMALL)
    assert "would lose your painting" in paint(editor, "*", (2, 1))["note"]
    assert editor.level.fuel == 1


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("width", "0", "from 1 to 250"),
        ("height", "999999", "from 1 to 250"),
        ("par", "-1", "whole"),
    ],
)
def test_a_bad_number_changes_nothing(field, value, reason):
    editor = edit(SMALL)
    assert reason in send(editor, "set", field=field, value=value)["note"]
    assert editor.level == Level.parse(SMALL)


def test_what_cannot_be_edited_is_refused_at_once():
    with pytest.raises(LevelError, match="No file or shipped level"):
        edit("frist-steps")
    with pytest.raises(LevelError, match="typed as text"):
        edit("P" + "." * 300 + "\n#")
    with pytest.raises(LevelError, match="made in Python"):
        edit(Level.parse("PW", tiles={"W": Tile("wind")}))
    with pytest.raises(TypeError, match="edit needs"):
        edit(3)


def test_play_from_here_leaves_the_start_where_it_was():
    editor = edit(SMALL)
    assert "empty cell" in send(editor, "play", cell=[2, 0])["note"]
    send(editor, "play", cell=[2, 2])
    assert editor._runner.state.player.position == (2.5, 2.5)
    editor._runner.receive({"type": "leave"})
    assert editor._runner is None and editor.level == Level.parse(SMALL)


def test_the_solvers_path_is_drawn_until_the_map_changes():
    editor = edit("#######\nP1#1..E\n#######")
    answer = searched(editor)
    assert answer["won"] and answer["path"].startswith("M0.50,1.50")
    assert answer["path"].count("M") == 2  # No line is drawn through the wall.
    assert float(re.findall(r"L([\d.]+)", answer["path"])[-1]) == pytest.approx(6, abs=0.01)
    send(editor, "set", field="name", value="Through")
    assert editor._easel.search == answer
    paint(editor, "#", (5, 1))
    assert editor._easel.search == {}


def test_a_search_shows_progress_and_painting_stops_it(monkeypatch):
    monkeypatch.setattr(search, "TURN", 0)
    editor = edit("P" + "." * 30 + "E\n" + "#" * 32)
    send(editor, "solve")
    news = [send(editor, "search") and editor._easel.search for _ in range(2)]
    assert "used" in news[1] and news[0] != news[1]
    paint(editor, "*", (2, 1))
    send(editor, "search")
    assert editor._easel.search == {}


def test_opening_a_blank_map_gives_one_and_keeps_the_painting():
    editor = edit()
    paint(editor, "*", (5, 5))
    assert "under Open" in send(editor, "open", source="")["note"] and editor.level.fuel == 0
    assert edit().level.fuel == 1


def never_saved(editor):
    sources = [path for _, path in send(editor, "open")["dialog"]["groups"]["Never saved"]]
    return [Level.load(source) for source in sources]


def test_each_new_file_keeps_its_own_painting():
    paint(edit("castle.toml"), "*", (5, 5))
    moon = edit("moon.toml")
    assert moon.level.fuel == 0
    send(moon, "undo")
    paint(moon, "*", (5, 5), (6, 5))
    assert [edit(name).level.fuel for name in ("castle.toml", "moon.toml", None)] == [1, 2, 0]


def test_each_cell_with_no_file_keeps_its_own_painting(monkeypatch):
    def edit_in(cell):
        monkeypatch.setattr(widget, "running_cell", lambda: cell)
        return edit()

    paint(edit_in("first"), "*", (5, 5))
    paint(edit_in("second"), "*", (7, 5), (6, 5))
    assert [edit_in(cell).level.fuel for cell in ("first", "second", "third")] == [1, 2, 0]


def test_undoing_a_painting_that_came_back_leaves_it_under_open():
    paint(edit("castle.toml"), "*", (5, 5))
    editor = edit("castle.toml")
    assert "under Open" in send(editor, "undo")["note"]
    editor = edit("castle.toml")
    assert editor.level.fuel == 0 and [level.fuel for level in never_saved(editor)] == [1]
    ((_, source),) = send(editor, "open")["dialog"]["groups"]["Never saved"]
    assert send(editor, "open", source=source)["file"] == "castle.toml: not saved"


def test_a_painting_stored_by_the_first_release_comes_back(folder):
    (folder / "unsaved-levels").mkdir()
    stored = "version = 1\nmap = '''\n.....\nP.*.E\n#####\n'''\n"
    (folder / "unsaved-levels/my-level-0249caf0da-0a1b2c.toml").write_text(stored)
    assert edit(SMALL).level.rows == (".....", "P.*.E", "#####")


def test_each_letter_is_kept_and_a_word_is_one_step_to_undo():
    editor = edit(SMALL)
    paint(editor, "*", (2, 1))
    for text in "J", "Ju", "Jum":
        send(editor, "set", field="hint", value=text)
    assert edit(SMALL).level.hint == "Jum"
    send(editor, "undo")
    assert (editor.level.hint, editor.level.fuel) == ("", 1)


def test_a_full_disk_loses_neither_the_file_nor_the_painting(folder, full_disk):
    (folder / "moon.toml").write_text(TYPED)
    editor = edit("moon.toml")
    with full_disk():
        assert "the disk is full" in paint(editor, "*", (3, 2))["note"]
        assert "moon.toml was not saved" in send(editor, "save", name="moon", replace=True)["note"]
        assert "the disk is full" in send(editor, "open", source="")["note"]
        assert "would lose your painting" in send(editor, "cancel")["note"]
    assert editor.level.fuel == 1 and (folder / "moon.toml").read_text() == TYPED
    send(editor, "open", source="")
    assert edit("moon.toml").level.fuel == 1


NEW_FIELDS = """
version = 2
map = '''
P.K.L.F.G.O.H.E
##WW//#########
'''
[tiles.W]
like = "#"
friction = 0.3
[tiles.H]
like = "O"
mass = 5
[[solid]]
polygon = [[20, 0], [30, 0], [30, 5.5]]
like = "W"
[[zone]]
circle = [20, 20, 9]
towards = [20, 20]
inverse_square = 3
"""


def test_actors_slopes_solids_and_friction_are_kept(folder):
    (folder / "new.toml").write_text(NEW_FIELDS)
    editor = edit("new")
    paint(editor, "G", (1, 1))
    send(editor, "save", name="copy")
    assert Level.load("copy") == Level.from_toml(NEW_FIELDS.replace("P.K", "PGK"))
    assert all(f'data-brush="{brush}"' in editor._easel.html for brush in [*"KLFGOWH", "slope"])


@pytest.mark.parametrize("last", [(7, 1), (7, 2), (7, 3), (3, 4), (2, 1)])
@pytest.mark.parametrize("mirrored", [False, True])
def test_the_slope_brush_builds_one_unbroken_ramp(last, mirrored):
    editor = edit("P.........\n" + "..........\n" * 5 + "##########")
    flip = (lambda x: 10 - x) if mirrored and last != (2, 1) else (lambda x: x)
    ends = [(min(flip(x), flip(x + 1)), y) for x, y in ((2, 1), last)]
    paint(editor, "slope", *ends)
    game, rise = Game(editor.level), last[1] / (last[0] - 1)
    for along in range(10 * (last[0] - 1)):
        x, y = flip(2.05 + along / 10), 1 + (0.05 + along / 10) * rise
        assert not game.solid_at(Vec(x, y + 0.03), game.start())
        assert game.solid_at(Vec(x, y - 0.03), game.start()) and game.solid_at(
            Vec(x, 1.001), game.start()
        )


@pytest.fixture
def stored(folder):
    """Two level files with a record each, and three unsaved paintings, as a release left them."""
    shutil.unpack_archive(Path(__file__).parents[1] / "samples/paintings-42979ab.zip", folder)


def test_stored_paintings_come_back_each_to_its_own_editor(stored, monkeypatch):
    castle = edit("castle.toml").level
    assert (castle.rows[0], castle.name, castle.tiles["W"].seconds) == (
        ".**...",
        'Château "2"',
        2.5,
    )
    assert edit("keys.toml").level.rows == ("...*..", "P.K.LE", "######")
    monkeypatch.setattr(widget, "running_cell", lambda: "cell-1")
    assert edit("P..E\n####").level.rows == ("P*.E", "####")


def test_stored_records_still_belong_to_their_levels(stored, folder):
    records = Progress(folder).records
    entries, _ = catalogue.yours(folder, records)
    assert [records[entry.key].seconds for entry in entries] == [3.5, 4.5]


COMMENTED = """# Made for lesson 15
Name = "Moon"  # think of a better one
par = 3
map = '''
.....
P...E
#####
'''  # the exit is too near

[physics]
gravity = 1.62  # from the textbook

# This pulls you back.
[[zone]]
box = [0, 0, 2, 2]
angle = 180.0
"""


def test_comments_stay_through_painting_a_new_cell_and_saving(folder):
    (folder / "moon.toml").write_text(COMMENTED)
    editor = edit("moon.toml")
    paint(editor, "*", (2, 1))
    for field, value in [("name", "Mars"), ("hint", "Go # on"), ("par", "")]:
        send(editor, "set", field=field, value=value)
    editor = edit("moon.toml")
    send(editor, "save", name="moon", replace=True)
    saved = (folder / "moon.toml").read_text()
    assert re.findall("# [^o].*", saved) == re.findall("# .*", COMMENTED)
    assert Level.from_toml(saved) == editor.level
    assert (editor.level.name, editor.level.fuel, editor.level.par) == ("Mars", 1, None)


def test_a_comment_added_outside_the_editor_is_not_lost_unasked(folder):
    (folder / "moon.toml").write_text(COMMENTED)
    editor = edit("moon.toml")
    (folder / "moon.toml").write_text(COMMENTED + "# One more thought\n")
    assert "changed outside" in send(editor, "save", name="moon")["dialog"]["question"]


@pytest.mark.parametrize("then", [{"type": "undo"}, {"type": "save", "name": "mine"}])
def test_changing_another_editors_painting_keeps_both(then):
    paint(edit("theirs.toml"), "*", (5, 5))
    editor = edit(SMALL)
    ((_, source),) = send(editor, "open")["dialog"]["groups"]["Never saved"]
    send(editor, "open", source=source)
    paint(editor, "*", (6, 5))
    assert sorted(level.fuel for level in never_saved(edit("third.toml"))) == [1, 2]
    editor._receive(then)
    assert edit("theirs.toml").level.fuel == 1


def test_a_painting_that_is_saved_as_it_was_is_no_longer_listed():
    paint(edit("theirs.toml"), "*", (5, 5))
    editor = edit(SMALL)
    ((_, source),) = send(editor, "open")["dialog"]["groups"]["Never saved"]
    send(editor, "open", source=source)
    send(editor, "save", name="found")
    assert never_saved(edit()) == [] and Level.load("found.toml").fuel == 1
