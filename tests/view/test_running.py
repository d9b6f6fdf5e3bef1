"""`play` and `loop` with no browser: the tests send the messages that it would."""

import asyncio
import inspect
import math
from io import BytesIO
from types import SimpleNamespace

import ipywidgets
import numpy as np
import pytest
from ipycanvas import Canvas
from PIL import Image
from view.page import facts, shown, tell, tick

from gravitykit import Chase, Game, Level, Maze, Tile, loop, play
from gravitykit.view.live import runner
from gravitykit.view.live.graphs import graphs
from gravitykit.view.live.recording import MOST_STATES, Moment, Recording
from gravitykit.view.render import recorded_canvas

FLOOR = "P.........E\n###########"
TALL = Level.parse(".\n" * 60 + "P\n#")


def nothing(canvas, state):
    pass


def unwritten(*_):
    raise NotImplementedError("Write move in exercise 1 first.")


def test_play_takes_a_game_a_level_a_map_a_file_or_a_maze(tmp_path):
    (tmp_path / "mine.txt").write_text(FLOOR)
    level = Level.parse(FLOOR)
    for thing in (Game(level), level, FLOOR, tmp_path / "mine.txt", str(tmp_path / "mine.txt")):
        assert play(thing).state == Game(level).start()
    maze = Maze.load("first-frost")
    for thing in (Chase(maze), maze, "first-frost"):
        assert play(thing).state == Chase(maze).start()
    with pytest.raises(TypeError, match="use loop"):
        play(nothing)


@pytest.mark.parametrize("make", [lambda: play(FLOOR), lambda: loop(0, max, nothing)])
def test_a_saved_notebook_has_a_picture(make):
    bundle = make()._repr_mimebundle_()
    assert Image.open(BytesIO(bundle["image/png"])).width == 640
    assert bundle["text/plain"] == "A game. Run this cell in Jupyter to play it."


@pytest.mark.parametrize(
    "make",
    [
        lambda: loop(0, max, unwritten),
        lambda: loop(0, unwritten, nothing),
        lambda: play(Game(TALL).using(move=unwritten), graphs=True),
        lambda: play(
            Chase(Maze.load("first-frost")).using(wall_shape=unwritten), graphs=True, sliders=True
        ),
    ],
)
def test_an_unwritten_exercise_shows_only_its_message(make):
    run = make()
    run._repr_mimebundle_()
    tick(run)
    assert shown(run) == "Write move in exercise 1 first."


def test_restart_undoes_changes_made_in_place_even_beside_a_sprite():
    def step(state, controls, dt):
        state["ball"].path.append(dt)

    sprite = Canvas()
    run = loop({"ball": SimpleNamespace(path=[], sprite=sprite)}, step, nothing)
    for _ in range(2):
        tick(run, 3)
        assert run.state["ball"] == SimpleNamespace(path=[1 / 60] * 3, sprite=sprite)
        tell(run, "restart")


@pytest.mark.parametrize("state", [1.0, (1, 2), np.float32(1), {"y": 1}, [1, 2]])
def test_a_forgotten_return_is_named(state):
    run = loop(state, lambda *_: None, nothing)
    tick(run)
    assert ("`return`" in shown(run)) == (not isinstance(state, dict | list))


def test_a_loops_state_can_be_set_from_another_cell():
    run = loop(0, lambda n, *_: n + 1, nothing)
    run.state = 10
    tick(run)
    assert run.state == 11


@pytest.mark.parametrize("kind", [dict, SimpleNamespace])
def test_a_loops_state_gives_it_sounds_and_a_winning_time(kind):
    script = iter([[], ["jump"], ["jump"], ["jump", "land", 3], None] + [[]] * 99)
    count = iter(range(1, 999))

    def step(state, controls, dt):
        return kind(events=next(script), status="won" if next(count) >= 30 else "playing")

    game = loop(kind(), step, nothing)
    assert [each["name"] for each in facts(game)["switches"]] == ["state"]
    assert [game._runner.run.tick(set()) for _ in range(5)] == [(), ("jump",), (), ("land",), ()]
    tell(game, "switch", name="sound", on=True)
    switches = {each["name"]: each["on"] for each in facts(game)["switches"]}
    assert switches == {"state": False, "sound": True}
    assert facts(game)["finished"] is None
    tick(game, 50)
    assert facts(game)["finished"] == {"seconds": pytest.approx(0.5), "fair": True}
    tell(game, "restart")
    assert facts(game)["finished"] is None


def test_prints_are_bounded():
    run = loop(0, lambda n, *_: print(n, "x" * 50) or n + 1, nothing)
    tick(run, 1000)
    assert [int(line.split()[0]) for line in shown(run).splitlines()] == list(range(992, 1000))


@pytest.mark.parametrize(("bad", "words"), [(math.nan, "nan or inf"), ({3}, "was given {3}")])
def test_a_value_that_cannot_be_drawn_spoils_only_its_own_frame(bad, words):
    def draw(canvas, x):
        canvas.fill_rect(x, 0, 1, 1)

    assert words in shown(loop(bad, max, draw))
    for number in (1.0, np.float32(1), np.int64(1)):
        assert shown(loop(number, max, draw)) == ""


def test_a_loop_takes_all_that_draws_on_an_ipycanvas():
    names = {name for name, member in vars(Canvas).items() if inspect.isfunction(member)}
    missing = names - set(dir(recorded_canvas.Canvas))
    assert {name for name in missing if not name.startswith(("_", "on_"))} == set()

    def draw(canvas, state):
        canvas.fill_style = Canvas().create_pattern(
            ipywidgets.Image(value=b"cat.png", format="url")
        )

    run = loop(0, max, draw)
    run._runner.run.screen.start_afresh(1)
    run._runner.run.draw()
    message, _ = run._runner.run.screen.take()
    assert message["files"][0][1] == "cat.png" and "pattern" in message["pictures"][0]["calls"]


def test_the_clock_stops_and_lets_go_of_keys_when_the_browser_falls_silent(monkeypatch):
    monkeypatch.setattr(runner, "SILENCE", 0.05)
    run = loop(0, lambda n, controls, dt: n + controls.right, nothing)

    async def hold_right():
        tell(run, "input", focused=True, held=["right"])
        await run._runner.task
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(hold_right())
    assert run.state > 0 and run._runner.held.take() == set()


@pytest.mark.parametrize(("seconds", "done"), [(0.001, 5), (0.01, 2), (0.03, 1)])
def test_a_slow_step_is_drawn_without_waiting_to_catch_up(monkeypatch, seconds, done):
    drawn = []
    run = loop(0, lambda ticks, *_: ticks + 1, lambda canvas, ticks: drawn.append(ticks))
    monkeypatch.setattr(runner, "perf_counter", lambda: run.state * seconds)
    tell(run, "hello", ratio=1, reducedMotion=False)
    assert run._runner.advance(5) == 5 - done
    assert drawn[-1] == done


def test_the_end_is_reported_once_and_then_the_clock_can_stop():
    run, news = play(FLOOR), []
    run._runner.tell = news.append
    tick(run, 300, ["right"])
    assert news == ["ended", "over"] and run.state.status == "won"


def test_the_trace_of_a_fall_is_the_textbook_one():
    run = play(Game(Level.parse("P\n" + ".\n" * 20 + "#"), gravity=10))
    tick(run, 60)
    t = np.arange(61) / 60
    assert run.trace.t == pytest.approx(t)
    assert run.trace.y == pytest.approx(21.5 - 5 * t**2)
    assert run.trace.vy == pytest.approx(-10 * t)


def test_playing_on_from_a_rewind_replaces_the_future():
    run = play(FLOOR, graphs=True)
    tick(run, 300, ["right"])
    tell(run, "rewind", fraction=0)
    assert run.state.time == 0 and run.trace.x.max() > 9
    tell(run, "click")
    tick(run, 10)
    assert list(run.trace.x) == [0.5] * 11
    assert facts(run)["graphs"]["at"] == 1


def test_a_long_recording_is_bounded_and_graphed_at_any_cursor():
    game = Game(TALL)
    first = game.start()
    recording = Recording(Moment(first, game))
    for n in range(1, MOST_STATES + 100):
        recording.add(Moment(first._replace(time=n / 60), game))
    assert len(recording.moments) == MOST_STATES
    for recording.cursor in (0, 1, 599, 600, 601, MOST_STATES - 601, MOST_STATES - 1):
        assert f"Time {(recording.cursor + 100) / 60:.2f} s" in graphs(recording)


def test_a_moon_jump_is_six_times_an_earth_jump():
    heights = {}
    for place in ("Earth", "Moon"):
        run = play(TALL, sliders=True)
        tell(run, "preset", name=place)
        tick(run, 30)
        tick(run, 450, ["jump"])
        heights[place] = run.trace.y.max() - 1.4
    assert heights["Moon"] / heights["Earth"] == pytest.approx(9.81 / 1.62, rel=1e-3)


def test_sliders_reach_their_ends_on_any_game_and_reset():
    for gravity, height in [(0, 0), (30, 2.2), (10_000, 1000)]:
        game = Game(TALL, gravity=gravity, jump_height=height, terminal_velocity=None)
        run = play(game, sliders=True)
        for dial in facts(run)["sliders"]["dials"]:
            for end in (dial["values"][0], dial["values"][-1]):
                tell(run, "slide", name=dial["name"], value=end)
                assert getattr(run._runner.run.game, dial["name"]) == end
        tell(run, "preset", name="Reset")
        assert run._runner.run.game is game and shown(run) == ""


def test_the_restitution_slider_is_the_rubbers_where_there_is_any():
    rubber = Tile("bounce block", solid=True, restitution=0.5**0.5)
    level = Level.parse("P\n.\n.\n.\n.\nW", tiles={"W": rubber})
    run = play(Game(level, gravity=10, terminal_velocity=None), sliders=True)
    dial = facts(run)["sliders"]["dials"][-1]
    assert dial["words"][dial["at"]].strip() == "0.71"
    tell(run, "slide", name="restitution", value=0.9)
    tick(run, 130)
    drop, rebound = run.trace.y[0] - 1.4, run.trace.y[60:].max() - 1.4
    assert rebound / drop == pytest.approx(0.9**2, abs=1e-3)


def test_the_gravity_arrow_follows_the_slider():
    def scene(run):
        return run._runner.run.still()

    run = play(TALL, sliders=True, arrows=True)
    tell(run, "preset", name="Moon")
    assert scene(run) == scene(play(run._runner.run.game, arrows=True))
    assert scene(run) != scene(play(TALL, arrows=True))


def test_a_mazes_slider_is_the_corner_threshold():
    run = play("first-frost", sliders=True)
    tell(run, "slide", name=facts(run)["sliders"]["dials"][0]["name"], value=0)
    assert run._runner.run.game.threshold == 0


def test_a_gif_never_replaces_a_file(tmp_path):
    (tmp_path / "run.gif").write_text("mine")
    assert play(FLOOR).save_gif(tmp_path / "run") == tmp_path / "run-2.gif"
    assert (tmp_path / "run.gif").read_text() == "mine"
