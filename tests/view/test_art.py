"""The picture: what it shows, what it costs, and that it leaves the game alone."""

import copy
from io import BytesIO
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from gravitykit.files.finding import shipped
from gravitykit.game.cells import centre_of
from gravitykit.game.controls import Controls
from gravitykit.game.level import Level
from gravitykit.game.platformer import Game
from gravitykit.game.state import TICK
from gravitykit.game.tile import Tile
from gravitykit.game.tiles import TILES
from gravitykit.physics.vector import Vec
from gravitykit.view.art.artist import artist_for
from gravitykit.view.art.camera import Camera, following
from gravitykit.view.art.platformer.posters import level_scene, tile_icon
from gravitykit.view.art.platformer.scenery import Scenery
from gravitykit.view.live.gif import save_gif
from gravitykit.view.render.pictures import png, to_image
from gravitykit.view.render.scene import HEIGHT, WIDTH, Options, Scene, Sprite, Stamp

RIGHT = Controls(right=True)
EVERYTHING = Options(arrows=True, trail=True, zones=True, turning_camera=True)
TOUR = "##########\n...*..1..E\n..........\nP*.U..1.X.\n###~B#S=##"


def run(game, ticks, controls=RIGHT):
    states = [game.start()]
    while len(states) <= ticks and states[-1].status == "playing":
        states.append(game.step(states[-1], controls))
    return states


def watch(game, states, options=None, linger=0):
    """The artist after following a run, and its last scene."""
    artist = artist_for(game)
    for before, after in pairwise(states + states[-1:] * linger):
        artist.advance(before, after, TICK)
    return artist, artist.scene(states[-1], options or Options(), states)


def named(scene, name):
    return [stamp for stamp in scene.stamps if stamp.sprite.draw.__name__ == name and stamp.visible]


def test_effects_never_change_a_state():
    game = Game(Level.parse(TOUR))
    expected = copy.deepcopy(run(game, 150))
    artist, states = artist_for(game), [game.start()]
    while len(states) < len(expected):
        states.append(game.step(states[-1], RIGHT))
        artist.advance(states[-2], states[-1], TICK)
        artist.scene(states[-1], EVERYTHING, states)
    assert states == expected


@pytest.mark.parametrize(
    ("text", "controls", "expected"),
    [
        ("P.*.E\n#####", RIGHT, ["fuel", "open", "won"]),
        ("P.X\n###", RIGHT, ["lost"]),
        ("P\n.\n.\n#", Controls(), ["land"]),
        ("P\n#", Controls(jump=True), ["jump", "land"]),
        ("P\n.\n.\n.\nB", Controls(), ["bounce"]),
        ("P\n.\nS", Controls(), ["spring"]),
        ("P^\n##", RIGHT, ["flip-up"]),
        ("P>#\n###", RIGHT, ["flip-side", "land"]),
        ("PT1.1E\n######", RIGHT, ["toggle", "teleport", "won"]),
        ("P.......\n########", RIGHT, []),
    ],
)
def test_events(text, controls, expected):
    game = Game(Level.parse(text))
    states = run(game, 55, controls)
    assert [event for a, b in pairwise(states) if a is not b for event in b.events] == expected


def test_the_camera_and_the_sprite_turn_on_the_games_lerp_angle():
    game = Game(Level.parse("P>......\n########"))  # down goes from 270° to 0°

    def angles(game):
        states = run(game, 16)
        sprite = named(watch(game, states)[1], "astronaut")[0].angle
        return watch(game, states, EVERYTHING)[0].camera_angle, sprite

    assert all(0 < angle < 90 for angle in angles(game))
    long_way = game.using(lerp_angle=lambda start, end, fraction: start + (end - start) * fraction)
    assert all(90 < angle < 360 for angle in angles(long_way))


def test_making_an_artist_runs_no_stage_and_the_overlay_runs_the_students():
    level = Level.from_toml('map = "P...."\nzone = [{box = [0, 0, 5, 1], towards = [2.5, 0.5]}]')
    asked = []

    def towards(position, centre):
        asked.append(position.x)
        return (centre - position) / (centre - position).length()

    artist = artist_for(Game(level).using(towards=towards))
    assert asked == []
    artist.scene(Game(level).start(), Options(zones=True))
    assert sorted(asked) == [0.5, 1.5, 3.5, 4.5]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.integers(1, 200),
    st.integers(1, 200),
    st.builds(Vec, st.floats(-10, 210), st.floats(-10, 210)),
    st.builds(Vec, st.floats(-10, 210), st.floats(-10, 210)),
    st.floats(0, 360),
)
def test_the_player_is_always_in_the_picture(width, height, player, focus, angle):
    level = Level(("P" + "." * (width - 1),) + ("." * width,) * (height - 1))
    camera = following(level, focus, player, angle, floored=True)
    x, y = camera.to_screen(player)
    assert 8 < x < WIDTH - 8 and 8 < y < HEIGHT - 8
    assert camera.to_world(x, y) == pytest.approx(player, abs=1e-9)


@pytest.mark.parametrize(("width", "height"), [(5, 3), (20, 11), (32, 18), (12, 18)])
def test_a_one_screen_level_is_shown_whole(width, height):
    level = Level(("P" + "." * (width - 1),) + ("." * width,) * (height - 1))
    view = following(level, level.start, level.start, 0, floored=False).bounds()
    assert view.left <= 0 and view.left + view.width >= width
    assert view.bottom <= 0 and view.bottom + view.height >= height


def test_a_million_cells_take_no_more_stamps_than_a_thousand():
    def stamps(size):
        rows = ("#..=" * (size // 4),) * (size - 2) + ("P" + "." * (size - 1), "#" * size)
        game = Game(Level(rows))
        return len(watch(game, run(game, 5))[1].stamps)

    assert stamps(1000) == stamps(32) < 50


@pytest.mark.parametrize("angle", [0, 33, 90])
@pytest.mark.parametrize("scale", [1, 1.5])
def test_no_sky_shows_between_chunks(angle, scale):
    level = Level(("#" * 40,) * 38 + ("#P" + "#" * 38, "#" * 40))
    camera = Camera(Vec(24.013, 24.49), 22, angle, 120, 120)
    stamps, _ = Scenery(level).stamps(camera, Game(level).start(), 0)
    image = to_image(Scene(tuple(stamps), "#ff0000", 120, 120), scale)
    assert np.asarray(image)[:, :, 0].max() < 70


def test_every_tile_differs_from_the_others_without_colour():
    greys = {c: np.asarray(to_image(tile_icon(c)).convert("L"), dtype=int) for c in TILES}
    for first, one in greys.items():
        for second, other in greys.items():
            assert first == second or (abs(one - other) > 60).sum() >= 8, (first, second)


@pytest.mark.parametrize("solid", [True, False])
def test_a_students_tile_is_drawn(solid):
    plain = to_image(level_scene(Level.parse("P..\n###")))
    level = Level.parse("P.W\n###", tiles={"W": Tile("风 wind", solid=solid)})
    assert (np.asarray(to_image(level_scene(level))) != np.asarray(plain)).any(axis=2).sum() > 500


def test_switches_dim_a_timer_rings_and_fuel_goes():
    game = Game(Level.parse("P*UT.v..\n########"))
    start = game.start()
    later = start.changed(powered=False, timer=2.0, collected=frozenset({(1, 1)}))
    before, after = (artist_for(game).scene(state, Options()) for state in (start, later))
    assert [s.alpha < 1 for s in named(before, "switch") + named(after, "switch")] == [0, 0, 1, 1]
    assert (len(named(before, "countdown")), len(named(after, "countdown"))) == (0, 1)
    assert len(named(before, "fuel")) - len(named(after, "fuel")) == 1


@pytest.mark.parametrize("name", shipped())
def test_a_shipped_levels_words_leave_its_hazards_and_pickups_in_sight(name):
    game = Game(Level.load(name))
    artist, state = artist_for(game), game.start()
    camera, scene = artist._camera(state, Options()), artist.scene(state, Options())
    cells = [cell for kind in ("spikes", "fuel", "switch") for cell in game.level.cells(kind)]
    for x, y in map(camera.to_screen, [game.level.start, *map(centre_of, cells)]):
        for plate in named(scene, "_draw_panel"):
            across, down = plate.sprite.pixels(1)
            assert abs(x - plate.x) > across / 2 or abs(y - plate.y) > down / 2


@pytest.mark.parametrize(
    ("text", "pads"),
    [("P...\n#S##\n####", {0}), ("P#S.\n####", {0, 270}), ("P.S.\n####", {0, 90, 270})],
)
def test_a_spring_has_a_pad_on_each_face_that_can_be_touched(text, pads):
    [spring] = named(level_scene(Level.parse(text)), "spring")
    assert {(spring.angle + face) % 360 for face in spring.sprite.details[0]} == pads


def test_with_reduced_motion_nothing_moves_but_the_game():
    game = Game(Level.parse("..*.1.1\nP.X....\n#######"))
    states, calm = run(game, 99), Options(reduced_motion=True)
    assert watch(game, states, calm, linger=3)[1] == watch(game, states, calm, linger=20)[1]
    assert watch(game, states, linger=3)[1] != watch(game, states, linger=20)[1]


def test_every_shape_and_any_words_can_be_drawn():
    level = Level.from_toml(f'''
        name = "Äußerst {"lang " * 200}"
        hint = "{"<b>word</b> " * 500}"
        map = "P........."
        planet = [{{circle = [5, -9000, 8999.5]}}]
        flip_assist = [{{box = [7, 0, 2, 1], angle = 90}}]
        zone = [
            {{circle = [5, -9000, 9002], towards = [5, -9000]}},
            {{ring = [2, 2, 0, 1], towards = [2, 2]}},
            {{sector = [4, 2, 1, 300, 30], angle = 10}},
            {{polygon = [[6, 1], [8, 3], [6, 3]], angle = 180}},
        ]
    ''')
    game = Game(level)
    scene = artist_for(game).scene(game.start(), EVERYTHING)
    assert max(stamp.sprite.pixels(1)[0] for stamp in scene.stamps) <= WIDTH
    assert to_image(scene, 0.5).size == (320, 180)


def test_a_stamp_is_stretched_then_turned_counter_clockwise():
    def right_half(pen):
        pen.box(0, -5, 5, 10, "#ffffff")

    stamp = Stamp(Sprite(right_half, 10, 10), 20, 20, angle=90, scale_x=2)
    image = to_image(Scene((stamp,), "#000000", 40, 40)).convert("L").point(lambda v: v > 127)
    assert image.getbbox() == (15, 10, 25, 20)


def test_a_stored_picture_is_small():
    game = Game(Level.parse(TOUR))
    picture = png(artist_for(game).scene(game.start(), Options()))
    assert Image.open(BytesIO(picture)).size == (WIDTH, HEIGHT)
    assert len(picture) < 35_000


def frames_of(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        seconds = []
        for number in range(gif.n_frames):
            gif.seek(number)
            seconds.append(gif.info["duration"] / 1000)
        return seconds, np.asarray(gif.convert("RGB"), dtype=int)


def test_a_gif_ends_on_the_closing_screen(tmp_path):
    game = Game(Level.parse("P.E\n###"))
    states = run(game, 99)
    _, last = frames_of(save_gif(game, iter(states), tmp_path / "won.GIF"))
    expected = np.asarray(to_image(watch(game, states, linger=117)[1]))
    assert np.abs(last - expected).mean() < 4


@pytest.mark.parametrize("rate", [10, 60, 144])
def test_a_gif_plays_in_real_time_and_keeps_the_end_of_a_long_run(tmp_path, monkeypatch, rate):
    monkeypatch.setattr("gravitykit.view.live.gif.LONGEST_GIF", 0.501)
    game = Game(Level.parse("P\n#"))
    states = [game.start()]
    for _ in range(rate):
        states.append(game.step(states[-1], dt=1 / rate))
    seconds, _ = frames_of(save_gif(game, states, tmp_path / "run.gif"))
    assert sum(seconds[:-1]) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("name", "count", "message"),
    [
        ("level.toml", 1, "end in .gif"),
        ("nowhere/run.gif", 1, "no folder"),
        ("a.gif", 0, "no states"),
    ],
)
def test_a_gif_that_cannot_be_made_says_why(tmp_path, name, count, message):
    game = Game(Level.parse("P\n#"))
    with pytest.raises(ValueError, match=message):
        save_gif(game, [game.start()] * count, tmp_path / name)
    assert not list(tmp_path.iterdir())
