"""Following a ball through films whose physics is known."""

import math
import shutil

import numpy as np
import pytest
from films import H264, VP9, G, Shot, dropped, follower_in, frames, sinking
from playwright.sync_api import Error

from browser.conftest import go_without
from gravitykit import read_motion
from gravitykit.view.film.marks_file import as_text

UNEVEN = [n / 30 + 0.008 * math.sin(1.7 * n) + n // 8 / 30 for n in range(22)]
UPRIGHT = {"size": (360, 640), "path": dropped, "times": frames(44)}
FRAGMENTS = (*H264, "-g", "8", "-movflags", "frag_keyframe+empty_moov")
# Each film's shot, ffmpeg's flags, and how else it is saved.
FILMS = {
    "plain.mp4": (Shot(), (), {}),
    "blurred.mp4": (Shot(shutter=1 / 40), (), {}),
    "noisy.mov": (Shot(noise=14), (*H264, "-g", "6"), {}),
    "cluttered.mp4": (Shot(clutter=80), (), {}),
    "uneven.mp4": (Shot(times=UNEVEN), (), {}),
    "uneven.webm": (Shot(times=UNEVEN), VP9, {}),
    "fragments.mp4": (Shot(times=UNEVEN), FRAGMENTS, {}),
    "repeats.mkv": (Shot(repeats=(4, 17, 18, 22)), (), {}),
    "on its side.mov": (Shot(**UPRIGHT), (), {"quarter_turns": 1}),
    "upside down.mp4": (Shot(), (), {"quarter_turns": 2}),
    "slow.mp4": (Shot(times=[n / 120 for n in range(70)]), (), {"slowed": 4}),
    "tilted.mp4": (Shot(roll=12), (), {}),
    "white on a pale wall.mp4": (Shot(colour=(240, 240, 240), repeats=(4, 17)), (), {}),
    "all at once.mp4": (
        Shot(times=UNEVEN, shutter=1 / 60, noise=8, clutter=60, roll=-7, repeats=(5,)),
        (),
        {"quarter_turns": 3},
    ),
}


@pytest.fixture(scope="module")
def follow(browser):
    if not shutil.which("ffmpeg"):
        go_without("No ffmpeg, which compresses the films that these tests draw.")
    with follower_in(browser) as follow:
        yield follow


def misses(marks, shot):
    return [math.dist((mark.x, mark.y), shot.truth(mark.frame)) for mark in marks.ball]


def motion_from(marks, folder):
    (folder / "marks.csv").write_text(as_text(marks))
    return read_motion(folder / "marks.csv")


@pytest.mark.parametrize("name", FILMS)
def test_marks_are_within_a_pixel_and_g_within_a_hundredth(follow, tmp_path, name):
    shot, flags, how = FILMS[name]
    film, click = shot.save(tmp_path / name, *flags, **how), np.add(shot.truth(0), (3, -2))
    slowed = how.get("slowed", 1)
    marks, doubt = follow(film, click.tolist(), ends=shot.stick, length=1, slowed=slowed)
    assert (doubt, marks.size) == ("", shot.size)
    marked = [mark.frame for mark in marks.ball]
    # It may pass over a frame or two in which the ball is in front of its own colour.
    left_out = set(range(len(shot.times))) - set(marked)
    assert left_out >= set(shot.repeats) and len(left_out) <= len(shot.repeats) + 2 * (
        shot.clutter > 0 or flags is VP9
    )
    motion = motion_from(marks, tmp_path)
    fall = motion.one_fall()
    # From y alone, so that the tracker itself must have found which way is down.
    gravity = -2 * np.polyfit(fall.t, fall.y, 2)[0]
    print(f"{name}: worst mark {max(misses(marks, shot)):.2f} px, g {gravity / G - 1:+.2%}")
    assert max(misses(marks, shot)) < 1
    assert motion.t == pytest.approx(np.take(shot.times, marked), abs=6e-4)  # WebM has whole ms.
    assert gravity == pytest.approx(G, rel=0.01)


@pytest.mark.parametrize(
    ("shot", "words", "seen"),
    [
        (Shot(post=1.6), "hidden|cannot be seen", 16),
        (Shot(times=frames(36)), "the picture", 28),
    ],
    ids=["behind a post", "out of the picture"],
)
def test_it_stops_rather_than_put_a_mark_in_the_wrong_place(follow, tmp_path, shot, words, seen):
    marks, doubt = follow(shot.save(tmp_path / "film.mp4"), shot.truth(0))
    assert any(word in doubt for word in words.split("|"))
    assert len(marks.ball) >= seen and max(misses(marks, shot)) < 1


def test_a_faint_streak_is_marked_near_its_middle(follow, tmp_path):
    """Compression leaves so little of it that a mark or two may be just over a pixel out."""
    shot = Shot(size=(1280, 720), colour=(240, 240, 240), shutter=1 / 35)
    marks, doubt = follow(shot.save(tmp_path / "film.mp4"), shot.truth(0))
    out_by = sorted(misses(marks, shot))
    assert (doubt, len(out_by)) == ("", 25) and out_by[-3] < 1 and out_by[-1] < 1.5


def test_a_faint_thing_that_is_not_round_keeps_one_kind_of_centre(follow, tmp_path):
    shot = Shot(sinking, frames(20), radius=0.06, colour=(245, 245, 240), is_filter=True)
    shot.room = Shot().room  # with no dark cloth behind the filter
    marks, doubt = follow(shot.save(tmp_path / "film.mp4"), shot.truth(0))
    offsets = [np.subtract((mark.x, mark.y), shot.truth(mark.frame)) for mark in marks.ball]
    assert (doubt, len(offsets)) == ("", 20) and np.ptp(offsets, axis=0).max() < 1


def test_a_film_that_cannot_be_played_says_what_to_do(follow, tmp_path):
    shot = Shot(times=frames(3), size=(64, 64))
    whole = shot.save(tmp_path / "whole.mp4").read_bytes()
    (tmp_path / "half.mp4").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.mp4").write_bytes(b"")
    shot.save(tmp_path / "old.avi", "-c:v", "mjpeg")
    shot.save(tmp_path / "old.mov", "-c:v", "mjpeg")
    for name, words in {
        "half.mp4": "damaged.*Copy it from the camera again",
        "empty.mp4": "not an MP4",
        "old.avi": "not an MP4.*convert it",
        "old.mov": "cannot play its format.*convert it",
    }.items():
        with pytest.raises(Error, match=words):
            follow(tmp_path / name, (0, 0))
