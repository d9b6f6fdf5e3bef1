"""The whole game's pages, pressed without a browser."""

import json

import pytest
from bs4 import BeautifulSoup

from gravitykit import Level, play
from gravitykit.view.menus import catalogue
from gravitykit.view.menus.progress import FILE, Progress, Record

SHORT = "par = 0\nhint = 'Go right.'\nmap = '''\nP.*.E\n#####'''"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.toml").write_text(SHORT)
    (tmp_path / "b.toml").write_text("hint = 'Jump.'\nmap = '''\nP.X.E\n#####'''")
    return tmp_path


def page(game):
    soup = BeautifulSoup(game._page.html, "html.parser")
    for letters in soup("svg"):
        letters.replace_with(letters["aria-label"])
    return soup


def words(game):
    return " ".join(page(game).get_text(" ").split())


def press(game, *labels):
    for label in labels:
        (button, *_) = (
            each
            for each in page(game)("button")
            if label in [*each.stripped_strings, each.get("aria-label")]
        )
        game._act(*button["data-action"].split(" ", 2))
    return game


def start(level="a", **options):
    game = play(**options)
    game._act("show", "yours")
    return press(game, level)


def run_right(game, ticks=200):
    for _ in range(ticks):
        game._runner.held.report(["right"])
        game._runner.advance(1)


@pytest.mark.slow
def test_every_page_is_reached_from_the_splash_and_leads_home():
    game = press(play(), "Click to start")
    assert "Hardly any grip" in words(press(game, "Rules"))
    assert "Turning camera Off" in words(press(game, "Home", "Settings"))
    press(game, "Home", "Levels")
    assert len(page(game).select(".card img")) == len(catalogue.shipped())
    assert "Echo hall Not won yet" in words(press(game, "Mazes"))
    assert press(game, "Echo hall")._runner.state.crystals


def test_a_win_is_recorded_and_leads_to_the_next_level():
    game = start()
    run_right(game)
    seconds = game._runner.state.time
    assert "Within par First win Next level" in words(game)
    run_right(press(game, "Next level"))
    assert words(game) == "Hint: Jump. Again Levels"

    later = play()
    later._act("show", "yours")
    assert f"a {seconds:.2f} s 0 / par 0" in words(later) and "1 of 2 won" in words(later)
    assert len(page(later).select(".star")) == 1


def test_a_slower_win_keeps_the_record():
    game = start()
    run_right(game)
    first = game._runner.state.time
    press(game, "Again")._runner.held.report([])
    for _ in range(30):
        game._runner.advance(1)
    assert game._page.html == ""
    run_right(game)
    assert f"Best time {first:.2f} s" in words(game)


def test_continue_goes_to_the_first_level_not_yet_won(folder):
    first, second, *_ = catalogue.levels()
    Progress(folder).add(first.key, Record(9, 0))
    assert press(play(), "Click to start", "Continue")._runner.run.game.level == second.map


def rewind(runner):
    runner.receive({"type": "rewind", "fraction": 0.5})


def change_physics_for_a_moment(runner):
    runner.receive({"type": "preset", "name": "Moon"})
    runner.advance(1)
    runner.receive({"type": "preset", "name": "Reset"})


@pytest.mark.parametrize("help", [rewind, change_physics_for_a_moment])
def test_a_helped_run_sets_no_record_but_the_next_one_does(folder, help):
    game = start()
    run_right(game, 10)
    help(game._runner)
    run_right(game)
    assert "No record" in words(game) and Progress(folder).records == {}
    run_right(press(game, "Again"))
    assert len(Progress(folder).records) == 1


def test_a_changed_level_file_starts_with_no_record(folder):
    game = start()
    run_right(game)
    (folder / "a.toml").write_text(SHORT.replace("P.*", "P*."))
    assert "0 of 2 won" in words(press(game, "Levels"))


def test_the_menu_key_pauses_and_shows_the_hint():
    game = start()
    game._runner.receive({"type": game._runner.facts()["bindings"]["m"]})
    assert game._runner.paused and "Hint: Go right." in words(game)
    assert not press(game, "Resume")._runner.paused and game._page.html == ""


def test_settings_reach_the_game_after_a_restart():
    game = press(play(), "Click to start", "Settings", "Sound", "Turning camera")
    game._act("bind", "jump", "Z")
    runner = start()._runner
    assert runner.run.switches["sound"] and runner.run.options.turning_camera
    assert runner.facts()["bindings"]["z"] == "jump" and "space" not in runner.facts()["bindings"]
    press(game, "Usual keys")
    assert start()._runner.facts()["bindings"]["space"] == "jump"


@pytest.mark.parametrize(
    ("key", "reason"), [("r", "restart key"), (" ", "only key for jump"), ("F5", "Choose a letter")]
)
def test_a_key_that_is_needed_elsewhere_is_refused(folder, key, reason):
    game = play()
    game._act("bind", "left", key)
    assert reason in words(game) and not (folder / FILE).exists()


def test_options_win_over_saved_settings_without_changing_them(folder):
    Progress(folder).choose("sound", True)
    runner = start(
        sound=False, keys={"jump": "x"}, trail=True, graphs=True, turning_camera=True
    )._runner
    assert not runner.run.switches["sound"] and runner.facts()["bindings"]["x"] == "jump"
    assert (
        runner.run.options.trail
        and runner.run.options.turning_camera
        and runner.run.switches["graphs"]
    )
    assert Progress(folder).settings == {"sound": True, "turning_camera": False, "keys": {}}
    with pytest.raises(ValueError, match="not a control"):
        play(keys={"leap": "x"})


def test_trouble_with_files_is_told(folder):
    (folder / FILE).write_text("{")
    (folder / "c.toml").write_text("map = 'E'")
    game = press(play(), "Click to start")
    assert "kept as gravitykit-progress-damaged-1.json" in words(game)
    assert "c.toml: The map has no start" in words(press(game, "Levels", "Yours"))


def test_a_friends_words_stay_text(folder):
    text = '"><img src=x onerror=alert(1)>{{ 7 * 7 }}'
    (folder / "a.toml").write_text(
        f"name = {json.dumps(text)}\nhint = {json.dumps(text)}\nmap = 'P'"
    )
    game = start(text)
    assert game._runner.run.game.level == Level.load("a.toml")
    game._runner.receive({"type": "leave"})
    assert words(game).count(text) == 2 and not page(game)("img")


def test_a_saved_notebook_keeps_a_picture():
    assert play()._repr_mimebundle_()["image/png"].startswith(b"\x89PNG")


def test_rebinding_one_control_never_saves_the_keys_given_to_play(folder):
    Progress(folder).choose("keys", {"jump": ["x"]})
    game = play(keys={"jump": "z"})
    game._act("bind", "left", "q")
    assert Progress(folder).settings["keys"] == {"jump": ["x"], "left": ["q"]}
    assert game._settings["keys"] == {"jump": ["z"], "left": ["q"]}
    game._act("bind", "right", "x")
    assert "for this game only" in words(game) and game._settings["keys"]["right"] == ["x"]
    assert Progress(folder).settings["keys"] == {"jump": ["x"], "left": ["q"]}


def test_the_pages_show_with_every_level_won_and_with_none_of_your_own(folder, monkeypatch):
    only = catalogue.Entry("levels/only", "Only", "", 0, Level.from_toml(SHORT))
    monkeypatch.setattr(catalogue, "levels", lambda: [only])
    for file in folder.glob("*.toml"):
        file.unlink()
    game = press(play(), "Click to start", "Play")
    run_right(game)
    assert "All levels won!" in words(game)
    assert "1 of 1 won" in words(press(game, "Levels"))
    assert "appear here" in words(press(game, "Yours"))
    assert "1 of 1 levels won" in words(press(game, "Home"))
