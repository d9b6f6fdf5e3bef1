"""`track` without its browser: marks come as the page would send them."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from films import SAMPLE_SHOTS, G, Shot, dropped, frames

from gravitykit import Game, Level, StageError, Vec, read_motion, track
from gravitykit.view.film import source
from gravitykit.view.film.marks import Mark, Marks
from gravitykit.view.film.marks_file import read_marks


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marks_of(shot, played=1, **settings):
    """Perfect marks, on a film that plays that many times too slowly."""
    ball = [Mark(n, 2 + t * played, *shot.truth(n), False) for n, t in enumerate(shot.times)]
    usual = {"film": "a.mp4", "fingerprint": "id-a", "ends": shot.stick, "length": 1}
    return Marks(ball=tuple(ball), last=len(ball) - 1, **usual | settings)


def tracked(marks, name="ours", kind="marks"):
    tracker = track(name)
    tracker._receive({"type": kind, "marks": marks.for_page()})
    return tracker


def acceleration(t, values):
    return 2 * np.polyfit(t, values, 2)[0]


def cameras():
    yield Shot(), {}
    yield Shot(roll=-20), {}
    for roll in (8, 90, -135):
        shot = Shot(roll=roll)
        yield shot, {"camera": "turned", "plumb": shot.stick[::-1]}
    shot = Shot(lean=0.2, roll=10)
    corners = [shot.pixel(x, y) for x in (2, 1.2) for y in (0, 1.9)]  # in no useful order
    yield shot, {"camera": "leaning", "corners": corners, "length": 1.9, "width": 0.8}


@pytest.mark.parametrize(("shot", "settings"), list(cameras()))
def test_however_the_camera_stood_y_is_up_in_metres(shot, settings):
    motion = tracked(marks_of(shot, **settings)).motion
    assert acceleration(motion.t, motion.y) == pytest.approx(-G, rel=1e-3)
    assert motion.x == pytest.approx(2.4 * motion.t, abs=1e-3)
    assert (motion.t[0], motion.y.min()) == (0, 0)


def test_slow_motion_and_a_wrong_scale_are_pointed_out():
    assert "8 times slower" in tracked(marks_of(Shot(), 8))._facts["doubts"][0]
    assert "scale may be wrong" in tracked(marks_of(Shot(), length=1.4))._facts["doubts"][0]
    assert "type its length in metres" in tracked(marks_of(Shot(), length=100))._facts["doubts"][0]
    facts = tracked(marks_of(Shot(), 8, slowed=8))._facts
    assert "g = 9.81" in facts["result"] and not facts["doubts"]


def test_the_fit_of_a_film_sends_a_wrong_unit_back_to_the_tracker():
    fit = tracked(marks_of(Shot(), length=100)).motion.fit()
    assert "the tracker's known length in metres" in fit.doubts[0]


def test_a_film_with_few_frames_and_unsteady_times_is_not_passed_as_good():
    marks = marks_of(Shot(dropped, [0.2, 0.233, 0.267, 0.3, 0.367, 0.6]))
    late = [0, 0.008, -0.006, 0.012, -0.01, 0]  # s, as from a busy computer's camera
    ball = [it._replace(time=it.time + by) for it, by in zip(marks.ball, late, strict=True)]
    assert not tracked(marks)._facts["doubts"]
    assert "That ± is wide" in tracked(replace(marks, ball=tuple(ball)))._facts["doubts"][0]


def test_the_ghosts_strobe_picture_gives_g_and_any_doubt():
    words = tracked(marks_of(Shot())).ghost()._race["caption"]
    assert "g = 9.81" in words and "misses the ball" in words and "doubt" not in words
    ghost = tracked(marks_of(Shot(), 8)).ghost()
    assert "(In doubt.)" in ghost._race["caption"] and repr(ghost).endswith(" m.")


def test_a_film_on_its_side_is_pointed_out():
    shot = Shot(dropped, frames(20), roll=90)
    assert "which way is down" in tracked(marks_of(shot))._facts["doubts"][0]


@pytest.mark.parametrize(
    ("missing", "words"),
    [
        ({"ball": ()}, "click the ball"),
        ({"length": 0}, "type how long"),
        ({"ends": ((5, 5), (5, 5))}, "both ends"),
        ({"camera": "turned"}, "upright"),
        ({"camera": "leaning", "width": 1, "corners": [(0, 0), (9, 0), (4, 1), (4, 9)]}, "again"),
    ],
)
def test_before_it_is_marked_it_says_what_to_do(missing, words):
    with pytest.raises(ValueError, match="choose or record"):
        track().motion  # noqa: B018
    tracker = tracked(replace(marks_of(Shot()), **missing))
    assert not tracker.marked
    with pytest.raises(ValueError, match=words):
        tracker.motion  # noqa: B018


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: text.replace(",", ";").replace(".", ",").replace("\n", ";;\r\n"),
        lambda text: "\ufeffOur drop\n\n" + text.upper(),
    ],
)
def test_a_reopened_lesson_has_its_marks(resave):
    first = tracked(marks_of(Shot(roll=5), 4, slowed=4, film='=1+1, "ours".mov'))
    before, path = first.motion, Path("ours-marks.csv")
    assert first.file == path and ",=" not in path.read_text() and '"=' not in path.read_text()
    if resave("x") == "x":
        assert read_marks(path).film == '=1+1, "ours".mov'
    path.write_text(resave(path.read_text().replace('=1+1, ""ours""', "ours")), "utf-8")
    again = track("ours")
    assert again.motion.y == pytest.approx(before.y) and again.ghost().miss < 1e-3
    assert read_motion(path).t == pytest.approx(frames(25), abs=1e-6)


def test_another_film_never_costs_the_marks_of_the_last():
    throw = marks_of(Shot())
    drop = marks_of(Shot(dropped, frames(20)), film="b.mp4", fingerprint="id-b")
    tracked(throw)
    assert not tracked(replace(drop, ball=()), kind="opened").marked
    tracked(drop)
    assert len(tracked(replace(throw, ball=()), kind="opened").motion.t) == 25
    assert sorted(len(read_motion(path).t) for path in Path().glob("*.csv")) == [20, 25]


def test_a_file_of_the_same_name_is_not_written_over():
    tracker = track("ours")
    Path("ours-marks.csv").write_text("name,mark\nMade-up Zoë,7\n", "utf-8")
    tracker._receive({"type": "marks", "marks": marks_of(Shot()).for_page()})
    assert "Rename it" in tracker._facts["doubts"][0] and not tracker.marked
    assert "Zoë" in Path("ours-marks.csv").read_text("utf-8")


def test_names(monkeypatch):
    Path("My Drop.MOV").write_bytes(b"12345")
    assert track("my drop.mov")._offered == {"name": "My Drop.MOV", "size": 5}
    assert track("sample-drop").marked and list(Path().iterdir()) == [Path("My Drop.MOV")]
    for name, words in [("My Drip.mov", "Did you mean 'My Drop.MOV'"), (3, "quotes"), (".", "")]:
        with pytest.raises(ValueError, match=words or "quotes"):
            track(name)
    monkeypatch.setattr(source, "MOST_BYTES", 4)
    with pytest.raises(ValueError, match="Trim it"):
        track("My Drop.MOV")


def test_the_samples_marks_are_true_to_the_films():
    marks = read_marks(track("sample-drop.mp4").file)
    truth = SAMPLE_SHOTS["sample-drop.mp4"].truth
    assert max(math.dist((mark.x, mark.y), truth(mark.frame)) for mark in marks.ball) < 1
    bounce = track("sample-drop.mp4").motion.fit("bounce")
    assert (bounce.gravity, bounce.restitution) == pytest.approx((G, 0.75), rel=0.01)
    sinking = track("sample-filter.mp4").motion.fit("drag")
    assert sinking.terminal_velocity == pytest.approx(1.1, rel=0.01)


def test_the_students_own_move_is_what_runs():
    def euler(position, velocity, acceleration, dt):
        return position + velocity * dt, velocity + acceleration * dt

    tracker = tracked(marks_of(Shot(roll=9)))
    ghost = tracker.ghost(move=euler)
    # Each step leaves out ½·g·dt², so the ghost stays ½·g·dt·t too high.
    assert ghost.residuals == pytest.approx(-G / 60 * ghost.t, abs=1e-3)
    assert tracker.ghost().miss < 1e-3 < tracker.ghost(Game(Level.parse("P.E\n###"))).miss
    steps = tracker.ghost(tracker.motion.fit())._race["steps"]
    assert (steps[9]["x"], steps[9]["y"]) == pytest.approx(Shot(roll=9).truth(9), abs=0.05)
    with pytest.raises(StageError):
        tracker.ghost(move=lambda position, velocity, acceleration, dt: None)


def test_a_stand_in_is_not_called_the_students_own():
    tracker = tracked(marks_of(Shot()))
    assert repr(tracker.ghost(move=Game.stages.move)).startswith("The library's engine")
    assert repr(tracker.ghost(move=lambda *given: Game.stages.move(*given))).startswith("Your")


def test_their_forces_and_their_bounce():
    heights = []

    def drag(body, state, game):
        heights.append(body.position.y)
        return {"drag": Vec(0, body.mass * G * (body.velocity.y / 1.1) ** 2)}

    tracker = track("sample-filter.mp4")
    assert tracker.ghost(forces=drag, mass=0.001).miss < 0.003 and tracker.ghost().miss > 1
    assert heights[0] == pytest.approx(tracker.motion.y[0], abs=0.01)
    tracker = tracked(marks_of(Shot(dropped, frames(45))))
    assert tracker.ghost(restitution=0.75).miss < 0.003
    assert tracker.ghost(restitution=0.75, bounce=lambda speed, e: speed * e**2).miss > 0.05
    assert (
        tracker.ghost(start=0.8).t[0] == pytest.approx(0.8)
        and tracker.ghost(start=0.8).miss < 0.003
    )


def test_a_fit_of_other_marks_is_refused():
    fit = tracked(marks_of(Shot())).motion.fit()
    with pytest.raises(ValueError, match="makes the fit again"):
        tracked(marks_of(Shot(), length=1.1)).ghost(fit)
