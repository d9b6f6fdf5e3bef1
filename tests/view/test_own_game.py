"""A student's own game in `play`: levels in a row, stages, actions, a hud and an overlay."""

import inspect
import json
import linecache
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from view.page import facts, shown, tell, tick

import gravitykit
from gravitykit import Chase, Game, Level, Maze, loop, move, play, save_gif
from gravitykit.view.live.hosts import without_widgets

SHORT = Level.parse("P*.E\n####")
ROOM = Level.parse("P" + "." * 40 + "\n" + "#" * 41)


def count_fuel(state, controls, game):
    return state.remember(score=state.memory["score"] + ("fuel" in state.events))


def listen(run):
    """Say hello as a page does, and return the list that the runner's messages go to."""
    heard = []
    run._runner.send = lambda message, buffers: heard.append(json.loads(json.dumps(message)))
    tell(run, "hello", ratio=1, reducedMotion=False)
    return heard


def play_until(run, done, held=("right",)):
    for _ in range(2000):
        if done():
            return
        tick(run, held=held)
    raise AssertionError(shown(run) or "It never happened.")


def test_levels_are_played_in_order_and_hand_their_memory_on():
    first = Game(SHORT, memory={"score": 0}).using(rule=count_fuel)
    last = Game(SHORT, memory={"score": 0, "lives": 3}).using(rule=count_fuel)
    run = play([first, Maze.parse("P1E"), last])
    play_until(run, lambda: facts(run)["level"]["number"] == 2)
    assert dict(run.state.memory) == {"score": 1, "lives": 3} and not facts(run)["finished"]

    play_until(run, lambda: run.state.memory["score"] == 2)
    tell(run, "restart")  # This level again, with what it was handed.
    assert facts(run)["level"]["number"] == 2 and run.state.memory["score"] == 1

    play_until(run, lambda: facts(run)["finished"])
    assert facts(run)["finished"]["fair"]
    assert facts(run)["finished"]["seconds"] > 2 * run.state.time
    tell(run, "restart")  # The whole game again.
    assert facts(run)["level"]["number"] == 0 and dict(run.state.memory) == {"score": 0}


def test_losing_stays_on_the_level_and_skipping_one_is_not_fair():
    run = play([SHORT, "P.X\n###", SHORT])
    play_until(run, lambda: run._runner.run.over)
    tell(run, "restart")
    assert facts(run)["level"]["number"] == 1
    tell(run, "level", number=2)
    play_until(run, lambda: facts(run)["finished"])
    assert not facts(run)["finished"]["fair"]


def test_an_action_has_a_key_that_can_be_changed_and_reaches_the_rule():
    def note(state, controls, game):
        return state.remember(held=sorted(controls.actions), right=controls.right)

    game = Game(ROOM, actions={"dash": "Shift", "pause": "r"}).using(rule=note)
    run = play([game, SHORT], keys={"dash": "x"})
    bound = facts(run)["bindings"]
    assert "shift" not in bound and bound["p"] == "pause"
    tick(run, held=[bound["x"], bound["r"], "right"])
    assert dict(run.state.memory) == {"held": ("dash", "pause"), "right": True}
    with pytest.raises(ValueError, match="no key 'control'"):
        play([SHORT, Game(SHORT, actions={"dash": "control"})])


def test_a_loop_has_actions_and_the_pointer():
    run = loop(None, lambda _, controls, dt: controls, lambda *_: None, actions={"fire": "X"})
    tick(run, held=[facts(run)["bindings"]["x"]])
    assert facts(run)["actions"] == ["fire"] and run.state.actions == {"fire"}
    assert run.state.pointer == (320, 180) and not run.state.click
    tell(run, "input", focused=False, held=["click"], pointer=[12, 300])
    tick(run)  # It was let go before this tick, and still counts once.
    assert run.state.pointer.y == 300 and run.state.click and not run.state.actions
    tick(run)
    assert run.state.pointer == (12, 300) and not run.state.click
    with pytest.raises(ValueError, match="each name its key"):
        loop(0, max, max, actions=["fire"])


def test_each_kind_of_game_takes_the_stages_that_are_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    used = set()

    def noting(name, function):
        return lambda *arguments: used.add(name) or function(*arguments)

    maze = Chase(Maze.load("first-frost"))
    stages = {"move": noting("move", move), "wall_shape": noting("wall", maze.stages.wall_shape)}
    tick(run := play(ROOM, stages=stages), held=["jump"])
    assert used == {"move"} and facts(run)["engine"]["yours"] == ["move"]
    assert "bounce" in facts(run)["engine"]["ours"]
    assert facts(play(maze, stages=stages))["engine"]["yours"] == ["wall_shape"] and "wall" in used

    whole = play(stages=stages)
    whole._act("play", "levels", "levels/first-steps")
    assert whole._runner.facts()["engine"]["yours"] == ["move"]

    used.clear()
    tick(play(Game(ROOM).using(move=noting("today's", move)), stages=stages), held=["jump"])
    assert used == {"today's"}
    assert facts(play(Game(ROOM).using(rule=count_fuel)))["engine"] is None
    with pytest.raises(RuntimeError, match="Did you mean 'move'"):
        play(ROOM, stages={"mvoe": move})


def test_the_hud_is_in_the_picture_and_in_gifs(tmp_path):
    game = Game(ROOM)
    plain, with_hud = (
        Image.open(save_gif(game, [game.start()], tmp_path / f"{n}.gif", hud=hud)).convert("L")
        for n, hud in enumerate([lambda state: None, lambda state: f"Time {state.time}"])
    )
    changed = ImageChops.difference(plain, with_hud).point(lambda shade: shade > 100 and 255)
    left, top, right, bottom = changed.getbbox()
    assert left < right < 120 and 25 < top < bottom < 50
    pictures = (play(ROOM, hud=lambda state, n=n: n)._repr_mimebundle_() for n in (1, 2))
    assert len({bundle["image/png"] for bundle in pictures}) == 2


def test_an_overlay_draws_at_a_place_in_the_level_and_a_gif_says_that_it_is_left_out(tmp_path):
    def overlay(canvas, state):
        for x in (0, 4):
            canvas.fill_circle(*canvas.to_pixels((x, 1)), radius=5)

    run = play(SHORT, draw=overlay)
    calls = json.loads(listen(run)[0]["pictures"][0]["calls"])
    assert [call[:2] for call in calls] == [["fill_circle", 240], ["fill_circle", 400]]
    run._runner.attempt(lambda: run.save_gif(tmp_path / "run.gif"))
    assert "leaves out what `draw` adds" in shown(run)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"hud": lambda state: state.scor}, "scor"),
        ({"draw": lambda canvas, state: canvas.fill_circel(1, 2, 3)}, "'fill_circle'"),
        ({"draw": lambda canvas, state: canvas.fill_rect(1, 2)}, "missing a required argument"),
        ({"draw": lambda canvas, state: canvas.fill_rect(1, 2, float("nan"))}, "nan or inf"),
    ],
)
def test_a_slip_in_a_hud_or_an_overlay_is_shown_under_the_game(options, words):
    listen(run := play(SHORT, **options))
    assert words in shown(run)


@pytest.mark.parametrize("options", [{"hud": "Score"}, {"hud": lambda: 1}, {"draw": lambda c: 1}])
def test_a_hud_or_an_overlay_that_cannot_be_called_is_refused_at_once(options):
    with pytest.raises(TypeError, match="must be a function that takes"):
        play(SHORT, **options)


def test_only_what_changed_is_sent():
    heard = listen(run := play(ROOM))
    first = heard[0]
    tick(run, 60)
    for _ in range(2):
        run._runner.advance(1)
        run._runner.refresh()
    stamps = heard[-1]["pictures"][0]["stamps"]
    assert len(first["sprites"]) > 5 and heard[-1].keys() == {"pictures"}
    assert sum(isinstance(stamp, int) for stamp in stamps) > len(stamps) / 2


def test_the_live_region_says_what_happens():
    run, said = play("#######\n#...*E#\n#P*^..#\n#######"), {}
    play_until(run, lambda: said.setdefault(facts(run)["news"]) or run.state.status == "won")
    words = " ".join(said)
    for expected in ("Fuel 1 of 2.", "Gravity points up.", "The ship is open.", "You won in"):
        assert expected in words
    tick(run := play("P.X\n###"), 60, ["right"])
    assert facts(run)["news"].startswith("You lost")


class Cells:
    """Runs code as a notebook does: in one namespace, with each run's source kept."""

    def __init__(self):
        self.names = {"over": lambda thing: Level.parse("P\nW\n#", tiles={"W": thing})}
        self.run("from gravitykit import *")

    def run(self, source):
        file = f"<cell {len(linecache.cache)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        exec(compile(source, file, "exec"), self.names)


@pytest.mark.parametrize(
    ("head", "body", "game"),
    [
        ("bounce(speed, e)", "-speed * e", "play(Game(Level.parse('P\\nB')).using(bounce=bounce))"),
        ("rule(state, keys, game)", "state", "play(Game(Level.parse('P\\n#')).using(rule=rule))"),
        ("wind(state, tile, game)", "state", "play(over(Tile('wind', enter=wind)))"),
        ("brain(body, state, game)", "Controls()", "play(over(Actor('slime', think=brain)))"),
        ("line(state)", "'Hello'", "play('P\\n#', hud=line)"),
        ("step(state, keys, dt)", "state", "loop(0, step, lambda canvas, state: None)"),
        ("draw(canvas, state)", "None", "loop(0, lambda *_: 0, draw)"),
    ],
)  # fmt: skip
def test_restart_runs_the_mended_function(head, body, game):
    cells = Cells()
    cells.run(f"def {head}:\n    return misspelt")
    cells.run(f"run = {game}")
    listen(run := cells.names["run"])
    tick(run, 30)
    assert "misspelt" in shown(run)
    cells.run(f"# All new, and nothing like it was.\ndef {head}:\n    print(7)\n    return {body}")
    tell(run, "restart")
    tick(run, 30)
    assert set(shown(run).split()) == {"7"}


def test_restart_takes_up_an_edit_but_not_the_next_games_function_of_the_same_name():
    cells, step = Cells(), "def step(height, controls, dt):\n    return height + {}"
    cells.run(step.format(1))
    run = loop(0, cells.names["step"], lambda canvas, state: None)
    for source in (step.format(10), "def step(ship, keys, dt):\n    ship['x'] += dt"):
        cells.run(source)
        tell(run, "restart")
        tick(run)
        assert run.state == 10


@pytest.mark.slow
def test_with_no_widgets_a_game_needs_nothing_of_jupyter():
    code = """if True:
        import sys
        from gravitykit import loop, play
        from gravitykit.view.live.hosts import without_widgets
        with without_widgets() as runners:
            play("first-steps", hud=str, draw=lambda canvas, state: canvas.fill_rect(0, 0, 9))
            loop(0, max, lambda canvas, state: canvas.fill_rect(0, 0, 9))
        for runner in runners:
            runner.send = lambda message, buffers: print(len(message["pictures"]))
            runner.receive({"type": "hello", "ratio": 1, "reducedMotion": False})
        print(*sys.modules)"""
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert words[:2] == ["1", "1"]
    assert not {"ipywidgets", "ipycanvas", "traitlets", "IPython", "matplotlib"} & set(words)


def test_with_no_widgets_the_whole_game_is_its_levels_in_a_row():
    with without_widgets() as runners:
        assert [play()] == runners
    assert runners[0].facts()["level"]["count"] >= 16


@pytest.mark.parametrize("name", ["play", "loop", "save_gif", "solve", "Tween"])
def test_shift_tab_shows_only_names_and_defaults(name):
    assert not set(str(inspect.signature(getattr(gravitykit, name)))) & set("<:[")


def test_a_full_disk_leaves_the_old_gif_whole(tmp_path, full_disk):
    game = Game(SHORT)
    old = save_gif(game, [game.start()], tmp_path / "run.gif").read_bytes()
    with full_disk(), pytest.raises(OSError, match="run.gif was not saved"):
        save_gif(game, [game.start()] * 2, tmp_path / "run.gif", arrows=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]
