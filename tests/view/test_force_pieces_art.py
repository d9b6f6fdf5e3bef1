"""Ropes, springs, hooks, water, fans and slippery rock: what is drawn is what the physics has."""

import math
from itertools import pairwise

import pytest
from runs import game_of

from gravitykit import Level, Vec, play
from gravitykit.game.rope import Rope
from gravitykit.view.art.artist import artist_for
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.platformer import fluids, ropes
from gravitykit.view.art.platformer.posters import level_scene
from gravitykit.view.render.pictures import to_image
from gravitykit.view.render.scene import Options


@pytest.mark.parametrize("end", [(3, -4), (3, 0), (0, -2), (0, 3), (0, 0), (-4.9, 0)])
@pytest.mark.parametrize("down", [Vec(0, -1), Vec(1, 0)])
def test_a_rope_is_drawn_as_long_as_it_is_and_sags_the_way_that_gravity_points(end, down):
    points = ropes.hanging(Rope(Vec(0, 0), 5, -1), Vec(*end), down)
    assert (points[0], points[-1]) == ((0, 0), end)
    assert sum(math.dist(*piece) for piece in pairwise(points)) == pytest.approx(5, abs=0.01)
    sag = (points[8] - Vec(*end) / 2).dot(down)
    assert sag == 0 if end == (3, -4) else sag > 0.05


def test_a_spring_keeps_its_turns_as_it_stretches():
    short, long = (ropes.coils(Rope(Vec(0, 0), 3, -1, 50), Vec(0, -y)) for y in (1, 6))
    assert len(short) == len(long) and long[-1] == (0, -6)


def test_a_tied_rope_is_in_the_picture():
    game = game_of("....\n....\n.P..\n####")
    loose, tied = game.start(), game.start().tie(Vec(3, 3))
    assert (
        len({to_image(artist_for(game).scene(s, Options())).tobytes() for s in (loose, tied)}) == 2
    )


def test_wind_is_drawn_as_far_as_it_blows_even_from_a_fan_out_of_sight():
    game = game_of("\n".join(["P.."] + ["..."] * 5 + ["..#", "...", ".=.", "...", ".AA"]))
    camera, tile_at = Camera(Vec(1, 7), 32), game.level.tile_at
    assert not camera.sees((1.5, 0.5), 0.5)
    for fan, cells in (((1, 0), 6), ((2, 0), 3)):
        stamps = fluids.wind_stamps(camera, fan, tile_at, 0)
        assert sum(stamp.sprite == fluids._draught(32) for stamp in stamps) == cells


def test_frictionless_hills_are_painted_as_ice():
    def middle_of_hill(friction):
        tiles = "".join(
            f"\ntiles.{a} = {{like = '{b}', friction = {friction}}}" for a, b in ("N#", "Y/")
        )
        level = Level.from_toml(f'map = """\nP....\n.YNY.\n#####\n"""{tiles}')
        picture, camera = to_image(level_scene(level)), Camera.fitting(level)
        return [picture.getpixel(camera.to_screen(at)) for at in ((2.5, 1.4), (1.85, 1.3))]

    assert all(green > 160 for _, green, _ in middle_of_hill(0))
    assert all(green < 130 for _, green, _ in middle_of_hill(0.6))


@pytest.mark.parametrize(
    ("picture", "keys", "event", "news"),
    [
        ("P\n.\nW\nW\n#", [], "splash", "In the water."),
        ("P\n" + ".\n" * 7 + "A", [], "gust", "In the wind of a fan."),
        ("..H\n...\nP..\n...\n...\n...\n...\n###", ["jump"], "grab", "Swinging from a hook."),
    ],
)
def test_each_piece_is_heard_and_announced(picture, keys, event, news):
    run = play(picture)._runner.run
    events = [each for _ in range(30) for each in run.tick(set(keys))]
    assert events.count(event) == 1 and run.news == news
    assert ("let-go" in run.tick(set())) == (event == "grab")
