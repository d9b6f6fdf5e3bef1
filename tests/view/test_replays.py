"""Replays, ghosts and the next second, with no browser: the tests send the page's messages."""

import json
import math
import random
import threading
from types import SimpleNamespace

import pytest
from ipycanvas import Canvas
from view.page import facts, shown, tell

from gravitykit import Chase, Game, Level, Maze, Vec, loop, play
from gravitykit.course.carried import KEY, Carried, packed
from gravitykit.course.kernel.cells import Session
from gravitykit.school.kernel import is_lesson
from gravitykit.view.live import replays, right_physics
from gravitykit.view.live.hosts import without_widgets
from gravitykit.view.render import recorded_canvas
from gravitykit.view.render.movers import Tracks

FLAT = Level.parse(".\n" * 8 + "P" + "." * 30 + "\n" + "#" * 31)


@pytest.fixture(autouse=True)
def new_notebook(monkeypatch):
    monkeypatch.setattr(replays.Replays, "_at_place", {})
    monkeypatch.setattr(right_physics, "IS_LESSON", [])


class Page:
    """A game in a cell, which answers the runner's offers of work as the browser does."""

    def __init__(self, game, place="cell 1"):
        self.game, self.messages = game, []
        game._runner.send = lambda message, buffers: self.messages.append(message)
        self.tell("hello", ratio=1, reducedMotion=True)
        self.tell("place", name=place)

    def tell(self, type, **details):
        done = len(self.messages)
        tell(self.game, type, **details)
        while offers := [it["work"] for it in self.messages[done:] if "work" in it]:
            done = len(self.messages)
            tell(self.game, "work", number=offers[-1])

    def hold(self, ticks, *keys, draw=False):
        tell(self.game, "input", focused=False, held=keys)
        self.game._runner.held.tapped.clear()
        for _ in range(ticks):
            self.game._runner.advance(1, draw=draw)
        return self

    def jump(self):
        return self.hold(20).hold(60, "right", "jump").hold(10)

    def replay(self, name="replay", draw=False):
        self.tell("replay", name=name)
        while not self.game._runner.paused and not shown(self.game):
            self.game._runner.advance(3, draw=draw)
        self.tell("input", focused=True, held=[]) if self.game._runner.paused else None
        self.tell("input", focused=False, held=[])
        return self

    def pause(self):
        self.game._runner.paused = True
        self.tell("place", name="cell 1")  # Any message makes the runner look round.
        return self

    @property
    def bar(self):
        return facts(self.game)["replay"]

    @property
    def picture(self):
        return [picture for it in self.messages for picture in it.get("pictures", ())][-1]

    def drawn(self, call):
        return [it[1:] for it in json.loads(self.picture.get("paths", "[]")) if it[0] == call]


def slide(speed):
    return lambda x, controls, dt: x + speed * controls.right * dt


def ball(canvas, x):
    canvas.fill_rect(0, 0, 640, 360)
    canvas.fill_circle(x, 100, 10)


def test_an_edited_game_replays_the_keys_and_says_how_the_jump_changed():
    first = Page(play(Game(FLAT, jump_height=2)))
    assert first.bar["buttons"] == []
    first.jump()
    second = Page(play(Game(FLAT, jump_height=3)))
    assert second.bar["buttons"] == ["replay"] and second.bar["news"]
    second.replay()
    assert second.game.state.time == pytest.approx(90 / 60)
    assert second.bar["words"] == (
        "The paths part at 0.35 s. You rise 3.00 m now, and 2.00 m before."
    )
    [now], _, [before], _ = second.drawn("stroke_line_segments")
    rises = [now[0][-1][1] - min(y for _, y in line) for line in (now[0], before[0])]
    assert rises[0] / rises[1] == pytest.approx(3 / 2, rel=0.01)


@pytest.mark.parametrize("game", [Game(Level.load("knock-on")), Chase(Maze.load("first-frost"))])
def test_the_same_code_gives_the_same_run(game):
    first = Page(play(game)).jump()
    second = Page(play(game)).replay()
    assert second.game.state == first.game.state
    assert second.bar["words"] == "The two runs take the same path."


def test_a_held_key_keeps_its_way_on_the_screen_when_a_flip_is_edited_out():
    rows = "#" * 30 + "\n" + "." * 30 + "\n.P.{}" + "." * 26 + "\n" + "#" * 30
    flipped = Page(play(rows.format("U"))).hold(90, "right")
    assert flipped.game.state.down.y > 0
    assert Page(play(rows.format("."))).replay().game.state.player.velocity.x == pytest.approx(7)


def test_each_place_has_its_own_keys_and_another_kind_of_game_gets_none():
    Page(loop(0, slide(60), ball), "a 1").hold(40, "right")
    Page(loop(0, slide(60), ball), "a 2").hold(50, "right")
    assert Page(loop(0, slide(60), ball), "b 1").bar["buttons"] == []
    assert Page(play(FLAT), "a 1").bar["buttons"] == []
    assert Page(loop(0, slide(120), ball), "a 1").replay().game.state == pytest.approx(80)
    assert Page(loop(0, slide(120), ball), "a 2").replay().game.state == pytest.approx(100)


def test_keys_outlive_an_idle_restart_a_replay_that_fails_and_a_cell_that_is_only_run():
    first = Page(loop(0, slide(60), ball)).hold(40, "right")
    first.tell("restart")
    first.hold(100)
    broken = Page(loop(0, lambda x, controls, dt: x + 1 if x < 5 else 1 / 0, ball)).replay()
    assert "ZeroDivisionError" in shown(broken.game)
    Page(loop(0, slide(1), ball))
    assert Page(loop(0, slide(60), ball)).replay().game.state == pytest.approx(40)


def test_after_a_rewind_the_replay_is_of_the_run_as_it_ended_up():
    page = Page(loop(0, slide(60), ball)).hold(100, "right")
    page.tell("rewind", fraction=0.25)
    page.tell("click")
    page.hold(10).hold(5, "right")
    assert Page(loop(0, slide(60), ball)).replay().game.state == pytest.approx(30)


@pytest.mark.parametrize("start", [lambda: loop(0, slide(60), ball), lambda: play(FLAT)])
def test_step_after_a_rewind_goes_through_what_happened_and_keeps_the_keys(start):
    page, states = Page(start()), []
    for keys in [["right"]] * 10 + [["right", "jump"]] * 10 + [[]] * 5 + [["right"]] * 5:
        states.append(page.hold(1, *keys).game.state)
    page.hold(0)
    page.tell("rewind", fraction=0)
    for state in states[:22]:
        page.tell("step")
        assert page.game.state == state
    assert Page(start()).replay().game.state == states[-1]


def test_step_with_a_key_held_and_play_both_leave_the_old_keys():
    page = Page(loop(0, slide(60), ball)).hold(40, "right").hold(0, "left")
    page.tell("rewind", fraction=0.5)
    page.tell("step")
    page.hold(0).tell("step")
    assert page.game.state == pytest.approx(20)
    page.tell("rewind", fraction=0)
    page.tell("click")
    assert page.hold(5).game.state == 0


def test_an_arrow_key_on_rewind_moves_a_game_by_one_tick():
    page = Page(play(FLAT, graphs=True)).hold(10)
    for nudge, ticks in [(1, 10), (-1, 9), (-1, 8), (1, 9), (-99, 0)]:
        page.tell("rewind", nudge=nudge)
        assert page.game.state.time == pytest.approx(ticks / 60)
        assert facts(page.game)["graphs"]["at"] == ticks / 10


@pytest.mark.parametrize("height, is_out_of_sight", [(3, False), (40, True)])
def test_an_arrowhead_points_to_a_ghost_that_is_out_of_the_picture(height, is_out_of_sight):
    Page(play(Game(FLAT))).jump()
    page = Page(play(Game(FLAT, jump_height=height))).replay()
    assert len(page.drawn("fill_polygon")) == is_out_of_sight
    for (tip, *base), *_ in page.drawn("fill_polygon"):
        assert 180 < max(y for _, y in base) < tip[1] < 360  # It is below, and y goes down.


def test_a_slider_works_a_replay_out_again():
    page = Page(play(Game(FLAT, jump_height=2), sliders=True)).jump().replay()
    page.tell("slide", name="jump_height", value=1)
    assert page.game.state.time == pytest.approx(90 / 60)
    assert page.bar["words"].endswith("You rise 1.00 m now, and 2.00 m before.")


def test_a_replay_has_the_same_luck_and_a_restart_has_new_luck():
    def step(numbers, controls, dt):
        numbers.append(random.random())

    first = Page(loop([], step, lambda *_: random.random())).hold(40, "right", draw=True)
    second = Page(loop([], step, lambda *_: None)).replay()
    assert second.game.state == first.game.state and len({*first.game.state}) == 40
    second.tell("restart")
    assert second.hold(40).game.state != first.game.state


def test_a_step_that_seeds_for_itself_keeps_its_numbers():
    def step(numbers, controls, dt):
        if not numbers:
            random.seed(5)
        numbers.append(random.random())

    dice = random.Random(5)
    assert Page(loop([], step, lambda *_: None)).hold(3).game.state == [
        dice.random() for _ in range(3)
    ]


def test_a_loops_ghost_is_its_old_picture_even_if_the_state_cannot_be_copied():
    def game(speed):
        def step(state, controls, dt):
            state["x"] += speed * controls.right * dt

        state = {"x": 0, "lock": threading.Lock()}
        return loop(state, step, lambda canvas, state: ball(canvas, round(state["x"])))

    Page(game(60)).hold(60, "right", draw=True)
    page = Page(game(120)).replay(draw=True)
    assert json.loads(page.picture["ghost"])[-1] == ["fill_circle", 60, 100, 10]
    assert json.loads(page.picture["calls"])[-1] == ["fill_circle", 120, 100, 10]
    [[now]], _, [[before]], _ = page.drawn("stroke_line_segments")
    assert (now[0], now[-1], before[-1]) == ([0, 100], [120, 100], [60, 100])
    assert page.bar["words"] == "The two runs first look different at 0.02 s."


def test_paused_it_draws_the_next_second_for_the_keys_that_are_held():
    page = Page(loop(0, slide(150), ball)).hold(5).pause()
    assert page.drawn("fill_circles") == []
    page.tell("input", focused=False, held=["right"])
    xs, ys, _ = page.drawn("fill_circles")[0]
    assert xs == list(range(10, 151, 10)) and {*ys} == {100}
    assert page.bar["legend"] == {"ahead": "next second, on the keys you hold"}
    assert page.game.state == 0


def test_the_next_second_of_a_fall_is_a_parabola():
    game = Game(Level.parse("P\n" + ".\n" * 15 + "#"), gravity=10)
    _, ys, _ = Page(play(game)).pause().drawn("fill_circles")[0]
    metre = (ys[-1] - ys[0]) / (5 - 5 * (4 / 60) ** 2)
    falls = [5 * (4 * n / 60) ** 2 for n in range(1, 16)]
    assert [(y - ys[0]) / metre + falls[0] for y in ys] == pytest.approx(falls, abs=0.01)


UNTIDY = """
import random, numpy as np
score, trail, grid, dice = 0, [], np.zeros(2), np.random.default_rng(1)
class Coin:
    count = 0
def counter():
    n = 0
    def count():
        nonlocal n
        n += 1
        return n
    return count
count = counter()
def step(state, controls, dt, seen=[]):
    global score, late
    score += 1
    late = True
    trail.append(dice.random() + random.random())
    grid[0] += 1
    Coin.count += count()
    seen.append(1)
    state["x"] += 1
    sprite.fill_rect(0, 0, 1)
    print("tick")
"""


def test_looking_ahead_leaves_no_trace_of_a_step_that_changes_everything(monkeypatch):
    names = {"__name__": "__main__", "sprite": Canvas()}
    exec(UNTIDY, names)
    sent = []
    monkeypatch.setattr(names["sprite"]._canvas_manager, "send", lambda *a, **k: sent.append(a))
    page = Page(loop({"x": 0}, names["step"], lambda canvas, state: ball(canvas, state["x"])))
    luck = random.getstate(), names["dice"].bit_generator.state
    assert page.pause().drawn("fill_circles")[0][0][-1] == 60
    assert (names["score"], names["trail"], names["Coin"].count, names["grid"][0]) == (0, [], 0, 0)
    assert names["count"]() == 1 and "late" not in names and names["step"].__defaults__ == ([],)
    assert (random.getstate(), names["dice"].bit_generator.state) == luck
    assert (page.game.state, shown(page.game), sent) == ({"x": 0}, "", [])


def test_a_step_that_saves_a_file_is_not_run_ahead(tmp_path):
    def step(x, controls, dt):
        with open(tmp_path / "best.txt", "w") as file:
            file.write(str(x))
        return x + 1

    assert "uses open" in Page(loop(0, step, ball)).pause().bar["words"]
    assert not (tmp_path / "best.txt").exists()


def fails_soon(x, controls, dt):
    return x + 1 if x < 29 else 1 / 0


def sticks_soon(x, controls, dt):
    while x == 29:
        pass
    return x + 1


@pytest.mark.parametrize("step, words", [(fails_soon, "an error"), (sticks_soon, "gets stuck")])
def test_trouble_ahead_is_foretold_and_stops_nothing(step, words):
    page = Page(loop(0, step, ball)).pause()
    assert f"{words} 0.50 s from here" in page.bar["words"]
    assert shown(page.game) == "" and page.drawn("fill_circles")[0][0][-1] == 28


def weak_legs(gravity, height):
    return math.sqrt(gravity * height)


def other_rounding(position, velocity, acceleration, dt):
    after = velocity + acceleration * dt
    return position + (velocity + after) * dt / 2, after


def test_a_lesson_shows_the_right_physics_for_a_wrong_stage():
    right_physics.IS_LESSON.append(lambda: True)
    page = Page(play(Game(FLAT, jump_height=2).using(jump_speed=weak_legs))).jump().pause()
    assert page.bar["buttons"] == ["replay", "right"]
    page.replay("right")
    assert page.bar["words"].endswith("You rise 1.00 m now, and 2.00 m on the right physics.")
    right = Page(play(Game(FLAT).using(move=other_rounding)), "cell 2").jump().pause()
    assert right.bar["buttons"] == ["replay"]


@pytest.mark.parametrize("answers", [[], [lambda: False]])
def test_nowhere_else_has_the_right_physics_even_if_the_page_asks(answers):
    right_physics.IS_LESSON += answers
    page = Page(play(Game(FLAT).using(jump_speed=weak_legs))).jump().pause()
    assert page.bar["buttons"] == ["replay"]
    assert page.replay("right").bar["words"] == "The two runs take the same path."


def test_only_a_students_copy_of_a_lesson_is_a_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    carried = {KEY: packed(Carried("01-falling", {}, {}, {}))}
    for name, metadata in {"01-falling": carried, "02-a-hack": {}}.items():
        cells = [{"cell_type": "code", "source": f"play({name!r})"}]
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({"cells": cells, "metadata": metadata}))
    for name, expected in {"01-falling": True, "02-a-hack": False}.items():
        monkeypatch.setenv("JPY_SESSION_NAME", f"{name}.ipynb")
        session = Session(str)
        session.note(SimpleNamespace(raw_cell=f"play({name!r})", cell_id=None))
        assert is_lesson(session) is expected


def test_a_shared_page_records_nothing():
    with without_widgets() as runners:
        loop(0, slide(1), ball)
    assert runners[0].replays is None and runners[0].run.history is None


def tracked(draw, ticks=(0, 3, 6)):
    tracks = Tracks()
    for n in ticks:
        draw(canvas := recorded_canvas.Canvas(), n)
        tracks.add(n, calls := recorded_canvas.as_json(canvas.calls))
    return tracks.lines(0, 99, tracks.camera_in(calls))


def test_a_face_and_its_eyes_have_one_path_through_any_transform():
    def draw(canvas, n):
        canvas.fill_text(f"score {n}", 10, 20)
        canvas.translate(100 + 5 * n, 50)
        canvas.rotate(math.pi / 2)
        canvas.scale(2)
        canvas.fill_circle(10, 0, 8)
        canvas.fill_circles([7, 13], [2, 2], 1)

    assert tracked(draw) == [[(100, 70), (115, 70), (130, 70)]]


def test_scenery_that_scrolls_has_no_paths_and_the_heros_scrolls_with_it():
    def draw(canvas, n):
        canvas.translate(-4 * n, 0)
        for column in range(n // 3, 16 + n // 3):
            canvas.fill_rect(40 * column, 320, 40)
        canvas.fill_circle(*Vec(320 + 4 * n, 300), 16)

    assert tracked(draw) == [[(296, 300), (308, 300), (320, 300)]]


def test_a_ghost_that_has_scrolled_further_is_seen_by_the_new_runs_camera():
    def draw(canvas, x):
        canvas.translate(-x, 0)
        canvas.fill_rects(list(range(0, 640, 40)), 320, 40)
        canvas.fill_circle(320 + x, 300, 16)

    Page(loop(0, slide(120), draw)).hold(30, "right", draw=True)
    ghost = json.loads(Page(loop(0, slide(60), draw)).replay(draw=True).picture["ghost"])
    assert (ghost[0], ghost[-1]) == (["translate", -30, 0], ["fill_circle", 380, 300, 16])


def test_dropped_pictures_leave_a_gap_in_a_path():
    assert tracked(ball, ticks=(0, 3, 30, 33)) == [[(0, 100), (3, 100)], [(30, 100), (33, 100)]]
