"""A game with a title, a background, music and sounds of its own; and the example that has all."""

import base64
import re
import runpy
import wave
from pathlib import Path

import pytest
from PIL import Image
from view.page import facts, shown, tell, tick

from gravitykit import Game, Level, Maze, Vec, loop, play, save_gif
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.own_background import Background
from gravitykit.view.live.hosts import without_widgets
from gravitykit.view.live.notes import read_notes
from gravitykit.view.render.pictures import to_image
from gravitykit.view.render.scene import Scene

EXAMPLE = Path(__file__).parents[2] / "examples/disco_dragon.py"
SHORT = "P..E\n####"
RED, LIME, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
COLOURS = "r = red\ng = lime\nb = blue\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with wave.open("zap.wav", "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(256)))
    return tmp_path


def words_in(run):
    stamps = run._runner.run.still().stamps
    return " ".join(str(stamp.sprite.details[0]) for stamp in stamps if stamp.sprite.details)


def greet(run, touch=False):
    run._runner.send = lambda message, buffers: None
    tell(run, "hello", ratio=1, reducedMotion=False, touch=touch)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "click"},
        {"type": "pause"},
        {"type": "restart"},
        {"type": "input", "focused": True, "held": ["jump"]},
    ],
)
def test_a_title_holds_the_clock_until_it_is_answered(message, monkeypatch):
    run = play(SHORT, title="Moon cat\nFind the fish.")
    monkeypatch.setattr(run._runner, "_settle", lambda: None)  # There is no event loop here.
    tell(run, "input", focused=True, held=[])  # as by Tab
    assert not facts(run)["running"] and not facts(run)["banner"]
    assert "MOON CAT" in words_in(run) and "Find the fish." in words_in(run)
    assert facts(run)["news"].startswith("Moon cat")
    tell(run, **message)
    assert facts(run)["running"] and run.state.time == 0
    assert "MOON CAT" not in words_in(run) and not facts(run)["news"]


@pytest.mark.parametrize("title", ["W" * 200, "Кот на Луне", "a\n" + "long words " * 99, "<b>🐱"])
def test_any_title_fits_the_picture(title):
    plain = play(SHORT)._runner.run.still().stamps
    for stamp in play(SHORT, title=title)._runner.run.still().stamps[len(plain) :]:
        assert stamp.sprite.pixels(1)[0] <= 640


def behind(background, x=320, y=180, level_height=18):
    """The picture from a camera at (x, y) pixels, with 20 to a metre."""
    stamps = background(Camera(Vec(x, y) / 20, 20), level_height)
    return to_image(Scene(tuple(stamps), "#000000"))


def first_column(image, row, colour):
    return next(x for x in range(640) if image.getpixel((x, row)) == colour)


def test_a_near_layer_slides_five_times_as_far_as_a_far_one():
    background = Background([COLOURS + "rrg.\nrrrr", COLOURS + "....\n..b."])  # 180 px to a letter
    for moved in 0, 200:
        image = behind(background, 320 + moved)
        assert first_column(image, 90, LIME) == pytest.approx(360 - moved * 0.1, abs=1)
        assert first_column(image, 270, BLUE) == pytest.approx(360 - moved * 0.5, abs=1)


@pytest.mark.parametrize("size", [(1, 64), (123, 77), (4096, 40), (1500, 2000)])
def test_a_background_of_any_shape_leaves_no_gap_wherever_the_camera_goes(size):
    Image.new("RGB", size, "red").save("sky.png")
    background = Background(Path("sky.png"))
    for x, y, height in (320, 180, 18), (-900, -900, 90), (7777, 1234, 90), (99999, 9999, 90):
        assert behind(background, x, y, height).getcolors() == [(640 * 360, RED)]


def test_a_background_repeats_in_a_mirror_and_sinks_as_the_camera_climbs():
    image = behind(Background(COLOURS + "rg\nrg"))
    assert [image.getpixel((x, 9)) for x in (90, 270, 450, 630)] == [RED, LIME, LIME, RED]
    tower = Background(COLOURS + "r\nb")
    low, high = (behind(tower, y=y, level_height=68) for y in (180, 1180))
    horizons = [[it.getpixel((9, y)) for y in range(360)].index(BLUE) for it in (low, high)]
    assert horizons[1] - horizons[0] == 1000 * 0.1


def test_the_background_is_in_a_maze_and_in_a_gif_that_opens_on_the_title():
    still = play(Maze.parse("P1E"), background="red")._runner.run.still()
    assert to_image(still).getpixel((5, 355)) == RED
    game = Game(Level.parse(SHORT))
    with Image.open(save_gif(game, [game.start()], "a.gif", title="Hi", background="red")) as gif:
        assert gif.convert("RGB").getpixel((5, 60))[0] < 200  # veiled
        gif.seek(gif.n_frames - 1)
        assert gif.convert("RGB").getpixel((5, 60)) == pytest.approx(RED, abs=8)


def test_notes_have_the_pitches_of_a_piano_and_last_a_beat_each():
    tune, speed = read_notes("A4 C - . - triangle speed=2 Bb3 F#5", 4)
    assert speed == 2 and tune["seconds"] == 2.25
    assert tune["notes"] == [
        ["square", 440, 0, 0.25],
        ["square", 261.63, 0.25, 0.75],
        ["triangle", 233.08, 1.25, 1.75],
        ["triangle", 739.99, 1.75, 2.25],
    ]


@pytest.mark.parametrize(
    "typed", ["c4, e♭4 - -, . g", "\n  C Eb-- |\r\n\t. G4\n", "Speed = 4 C D♯ - - . G"]
)
def test_notes_read_the_same_however_they_are_typed(typed):
    assert read_notes(typed, 4) == read_notes("C Eb - - . G", 4)


def test_the_page_is_sent_the_sounds_only_while_sound_is_on():
    run = play(SHORT, music=["speed=2 A", "x ."], sounds={"zap": "zap.wav", "jump": None})
    track = facts(run)["soundtrack"]
    assert [voice["seconds"] for voice in track["music"]] == [0.5, 1]
    assert base64.b64decode(track["events"]["zap"][0]["base64"]) == Path("zap.wav").read_bytes()
    assert track["events"]["jump"] == []
    tell(run, "unplayable", file="zap.wav")
    assert "zap.wav is damaged" in shown(run) and not facts(run)["error"]
    assert facts(play(SHORT, music="A", sound=False))["soundtrack"] is None


def test_a_rewind_takes_back_the_music_and_what_a_screen_reader_was_told():
    tick(run := play(SHORT, music="C E G"), 60, ["right"])
    assert facts(run)["news"].startswith("You won") and facts(run)["cue"] is None
    tell(run, "rewind", fraction=0.5)
    assert facts(run)["news"] == "" and not facts(run)["finished"]
    assert facts(run)["cue"]["seconds"] == run.state.time > 0
    tell(run, "rewind", fraction=1)
    assert facts(run)["news"].startswith("You won")
    cues = [tell(run, "restart") or facts(run)["cue"] for _ in range(2)]
    assert cues[0] != cues[1] and cues[0]["seconds"] == cues[1]["seconds"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"music": "Zap.WAV "}, "The music .* no sound called .* Did you mean 'zap.wav'"),
        ({"music": "tune"}, "'tune' is not a note.* like 'zap.wav'"),
        ({"music": "C E H"}, "'H' is not a note"),
        ({"music": "CEG"}, "Put spaces between notes"),
        ({"music": ""}, "no notes"),
        ({"music": "speed=0 C"}, "is no speed"),
        ({"music": "C " * 100_000}, "over 180 s long"),
        ({"music": list("CDEFGABCD")}, "go in one string"),
        ({"music": 440}, "not 440"),
        ({"music": "tune.mid"}, "tune.mid .* export it as an MP3 or a WAV"),
        ({"music": "page.mp3"}, "page.mp3 is damaged"),
        ({"sounds": {"zap": "huge.wav"}}, "for 'zap' .* huge.wav is too big"),
        ({"sounds": "zap.wav"}, "must give each event its sound"),
        ({"background": "sky.png"}, "no picture called 'sky.png'"),
        ({"background": "zap.wav"}, "export it as a PNG"),
        ({"background": ["red"] * 6}, "1 to 5 layers"),
        ({"background": (0, 0, 255)}, "a colour such as 'navy'"),
        ({"title": 3}, "must be words"),
    ],
)
def test_what_cannot_be_shown_or_played_is_refused_at_once(folder, options, message):
    (folder / "tune.mid").write_bytes(b"MThd\0\0\0\6")
    (folder / "page.mp3").write_text("<!doctype html>")
    with (folder / "huge.wav").open("wb") as file:
        file.truncate(10_000_001)
    with pytest.raises((ValueError, TypeError), match=message):
        play(SHORT, **options)


@pytest.mark.parametrize("touch", [False, True])
def test_a_phone_is_asked_for_no_key(touch):
    greet(titled := play(SHORT, title="Hi"), touch)
    greet(looped := loop(0, max, lambda *_: None), touch)
    greet(run := play("P.X\n###"), touch)
    tick(run, 120, ["right"])
    for words in words_in(titled), facts(looped)["banner"], words_in(run):
        assert ("Tap" in words, "press" in words.lower()) == (touch, not touch)


@pytest.mark.parametrize("row", range(11))
def test_the_banner_is_never_over_the_player(row):
    rows = ["...."] * 12
    rows[row] = ".P.E"
    greet(run := play("\n".join(rows)))
    _, y = run._runner.run.still().to_pixels(run.state.player.position)
    assert abs(facts(run)["bannerTop"] * 360 + 17 - y) > 60  # It is 34 pixels high.


def test_the_example_is_about_eighty_lines_of_public_names():
    code = EXAMPLE.read_text("utf-8")
    assert len([line for line in code.splitlines() if line.strip()]) < 90
    assert not re.search(r"\._|gravitykit\.\w", code)


def keys_for(state, game):
    """Play as a friend might: keep zapping, jump at gaps and flames, and go for the dragon."""
    (x, y), held = state.player.position, {"action zap"}
    names = {body.name: body.position for body in state.bodies}
    if "dragon" in names:
        return held | ({"right"} if x < 9.5 else {"jump"} if state.time % 0.8 < 0.5 else set())
    in_the_way = game.solid_at((x + 1.2, y), state) or not game.solid_at((x + 0.3, y - 1), state)
    rising = state.player.velocity.y > 0
    return held | {"right"} | ({"jump"} if (state.grounded and in_the_way) or rising else set())


@pytest.mark.slow
def test_the_example_is_won_and_rewound():
    with without_widgets() as runners:
        runpy.run_path(str(EXAMPLE))
    run, events = runners[-1].run, set()
    for _ in range(60 * 60):
        events.update(run.tick(keys_for(run.state, run.game)))
        if run.ended:
            break
    assert run.facts()["finished"]["fair"] and run.state.memory["boss"] == 0
    assert {"zap", "hit", "roar", "won"} <= events & run.soundtrack["events"].keys()
    assert run.state.time > 7  # Even from close up, the dragon takes one hit at a time.
    run.rewind(0)
    assert run.state.memory["boss"] == 10 and [it.name for it in run.state.bodies] == ["dragon"]
