"""A loop's rewind and its table, with no browser."""

import threading
from dataclasses import dataclass

import numpy as np
import pytest
from ipycanvas import Canvas
from view.page import facts, shown, tell, tick

from gravitykit import Game, Level, Vec, loop
from gravitykit.view.live import album
from gravitykit.view.live.album import Album, Allowance
from gravitykit.view.live.state_table import rows


@pytest.fixture(autouse=True)
def copies_take_no_time(monkeypatch):
    monkeypatch.setattr(album, "work_done", lambda: 0.0)


def nothing(canvas, state):
    pass


def table(game):
    tell(game, "switch", name="state", on=True)
    return facts(game)["table"]


def changed(lines):
    return [(row.name, row.was, row.value) for row in lines if row.changed]


def test_rewind_brings_back_a_state_that_was_changed_in_place():
    class Ball:  # Pickle could not find this by its name.
        def __init__(self):
            self.path, self.sprite, self.rule = [], Canvas(), lambda n: n

    def step(ball, controls, dt):
        ball.path.append(len(ball.path) + 100 * controls.right)

    game = loop(Ball(), step, nothing)
    sprite = game.state.sprite
    tick(game, 10)
    for fraction, length in [(0.3, 3), (1, 10), (0, 0), (0.5, 5)]:
        tell(game, "rewind", fraction=fraction)
        assert game.state.path == list(range(length))
    assert type(game.state) is Ball and game.state.sprite is sprite
    tick(game, 1, ["right"])
    tell(game, "rewind", fraction=0)
    tell(game, "rewind", fraction=1)
    assert game.state.path == [0, 1, 2, 3, 4, 105]


def test_a_loop_that_runs_the_librarys_game_rewinds():
    engine = Game(Level.parse("P...G...\n########"))
    game = loop((engine, engine.start()), lambda s, keys, dt: (s[0], s[0].step(s[1])), nothing)
    tick(game, 4)
    tell(game, "rewind", fraction=0.25)
    assert game.state[1] == engine.step(engine.start())
    assert changed(table(game)["rows"])


def test_the_table_has_the_students_names_and_marks_what_the_last_tick_changed():
    def step(state, controls, dt):
        position, lives, tiles = state
        del tiles[min(tiles)]
        return position + Vec(0.5, 0), lives, tiles

    game = loop((Vec(0.0, 1.0), 3, {(x, 0): "*" for x in range(20)}), step, nothing)
    assert changed(table(game)["rows"]) == []
    tick(game, 4)
    tell(game, "rewind", fraction=0.5)
    assert table(game)["caption"] == "At 0.03 s. ● changed in the last tick."
    assert changed(table(game)["rows"]) == [
        ("position", "Vec(0.5, 1.0)", "Vec(1.0, 1.0)"),
        ("tiles", "dict of 19", "dict of 18"),
        ("[(1, 0)]", "'*'", "not there"),
    ]


@dataclass
class Coin:
    x: float


class Slotted:
    __slots__ = ("hits",)

    def __init__(self, hits):
        self.hits = hits


def ring(last):
    ring = [[], last]
    ring[0].append(ring)
    return {"ring": ring}


@pytest.mark.parametrize(
    "make, names",
    [
        (lambda n: n, ["state"]),
        (lambda n: {"nan": float("nan"), "tiny": 1 + n * 1e-9}, ["tiny"]),
        (lambda n: [np.array([0.0] * 500 + [n]), np.array([np.nan])], ["state[0]", "[500]"]),
        (lambda n: {"coins": [Coin(0)] * 99 + [Coin(n)]}, ["coins", "[99]", "x"]),
        (
            lambda n: {"a": Slotted(n), "b": Slotted(0), "c": np.random.default_rng(1)},
            ["a", "hits"],
        ),
        (lambda n: {"seen": set(range(20 + n))}, ["seen", "member"]),
        (lambda n: {"n": n, **ring(0)}, ["n"]),
        (lambda n: [0] * 1000 + [n], ["state", "[1000]"]),
    ],
)
def test_a_change_is_found_however_deep_it_is(make, names):
    assert changed(rows(make(1), make(1))) == []
    found = changed(rows(make(2), make(1)))
    assert [name for name, _, _ in found] == names
    assert found[-1][1] != found[-1][2]


@pytest.mark.parametrize(
    "part, words",
    [
        (lambda: [0, (n for n in range(9))], "state['odd'][1], which is of type generator"),
        (threading.Lock, "state['odd'], which is of type lock"),
        (lambda: np.zeros(300_000), "the state takes 2.4 MB"),
    ],
)
def test_a_state_that_cannot_be_copied_plays_on_and_is_told_why(part, words):
    game = loop({"n": 0, "odd": part()}, lambda state, *_: state | {"n": state["n"] + 1}, nothing)
    assert words in table(game)["trouble"]
    tick(game, 3)
    tell(game, "rewind", fraction=0)
    assert (game.state["n"], shown(game), facts(game)["graphs"]["noRewind"]) == (3, "", True)


def test_a_step_that_changes_a_global_is_told_that_rewind_leaves_it():
    def step(state, controls, dt):
        global best
        best = state

    shown_now = table(loop([], step, nothing))
    assert shown_now["trouble"].endswith("outside the state: best.") and shown_now["rows"]


def test_a_slow_chore_gets_its_share_of_the_time_and_no_more(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(album, "work_done", lambda: clock[0])
    allowance = Allowance()
    for n in range(6000):
        if allowance.allows(n):
            with allowance.spending():
                clock[0] += 0.01
    assert clock[0] == pytest.approx(100 * album.SHARE, abs=0.03)


def test_one_hold_up_on_a_busy_computer_leaves_no_gap(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(album, "work_done", lambda: clock[0])
    allowance = Allowance()
    for n in range(100):
        assert allowance.allows(n)
        with allowance.spending():
            clock[0] += 0.0001 if n % 10 else 0.05


@pytest.mark.parametrize("gap", [1, 7])
def test_an_arrow_key_on_rewind_moves_by_one_copy_and_stops_at_the_ends(gap):
    game = loop(0, lambda n, controls, dt: n + 1, nothing)
    game._runner.run.history.album.gap = gap
    table(game)
    tick(game, 21)
    for nudge, expected in [(1, 21), (-1, 21 - gap), (-1, 21 - 2 * gap), (1, 21 - gap), (-99, 0)]:
        tell(game, "rewind", nudge=nudge)
        assert (game.state, facts(game)["graphs"]["at"]) == (expected, expected / 21)


def test_a_full_album_thins_out_evenly():
    kept = Album(8_000_000)
    for n in range(7200):
        if kept.wants(n):
            kept.add(n, bytes(100_000))
    assert kept.size == 100_000 * len(kept.ticks) <= 8_000_000
    assert kept.ticks[0] == 0 and max(np.diff([*kept.ticks, 7200])) <= 2 * 7200 / 40
