"""Actors, changed tiles, slopes and students' pictures, as they appear in the picture."""

import math

import numpy as np
import pytest
from PIL import Image

from gravitykit import Actor, Controls, Game, Level, Tile, Vec, save_gif
from gravitykit.game.level import BUILT_IN
from gravitykit.view import markup
from gravitykit.view.art.artist import artist_for
from gravitykit.view.art.camera import Camera
from gravitykit.view.art.pixel_maps import PictureError
from gravitykit.view.art.platformer import creatures, props, slopes
from gravitykit.view.art.platformer.posters import level_scene, tile_icon
from gravitykit.view.art.platformer.scenery import Scenery
from gravitykit.view.render.pictures import to_image
from gravitykit.view.render.scene import Options, Scene

UNIT = 20
LIME, SQUARE = (0, 255, 0), "x = lime\nxx\nxx"


def seen(level, state=None):
    """The level's pixels, edge to edge on black, with row 0 at the bottom."""
    size = level.width * UNIT, level.height * UNIT
    camera = Camera(Vec(level.width / 2, level.height / 2), UNIT, 0, *size)
    stamps, _ = Scenery(level).stamps(camera, state or Game(level).start(), 0)
    return np.asarray(to_image(Scene(tuple(stamps), "#000000", *size)))[::-1]


def lime_box(pixels):
    """The left, bottom, right and top of what is lime, in metres."""
    ys, xs = np.nonzero((pixels == LIME).all(axis=2))
    return tuple(edge / UNIT for edge in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))


def played(level, ticks, controls):
    game = Game(level)
    artist, state = artist_for(game), game.start()
    for _ in range(ticks):
        before, state = state, game.step(state, controls)
        artist.advance(before, state, 1 / 60)
        yield state, artist.scene(state, Options())


def drawn(scene, sprite):
    return [stamp for stamp in scene.stamps if stamp.sprite.draw is sprite.draw]


def test_each_built_in_piece_has_an_icon_of_its_own_in_the_palette():
    assert set(markup.TILE_GUIDE) == set(BUILT_IN) - set("23456789\\")
    icons = {to_image(tile_icon(character)).tobytes() for character in markup.TILE_GUIDE}
    assert len(icons) == len(markup.TILE_GUIDE)


@pytest.mark.parametrize("x", [6, 7, 8])  # Chunks meet between 7 and 8.
@pytest.mark.parametrize("character", ".~LK")
def test_a_changed_tile_looks_as_if_the_map_had_it(x, character):
    level = Level.parse("P...........\n############\n############")
    rows = (level.rows[0], "#" * x + character + "#" * (11 - x), level.rows[2])
    changed = Game(level).start().with_tile((x, 1), character)
    assert (seen(level, changed) == seen(Level(rows))).all()
    assert (seen(level, changed) != seen(level)).any()


def test_a_slope_with_one_cell_changed_is_gone_from_every_chunk():
    level = Level.parse("P.//////////#\n#############")
    changed = Game(level).start().with_tile((2, 1), "~")
    assert (seen(level, changed) == seen(Level.parse("P.~.........#\n#############"))).all()


@pytest.mark.parametrize("corners", ["[2, 1], [10, 1], [10, 3]", "[10, 3], [10, 1], [2, 1]"])
def test_a_polygon_fills_just_its_shape_and_looks_like_the_same_slopes(corners):
    floor = "............\n.P..........\n............\n############"
    solid = Level.from_toml(f"map = '''\n{floor}'''\n[[solid]]\npolygon = [{corners}]")
    pixels = seen(solid)
    for x in np.arange(2.525, 10, 0.5):
        top = np.nonzero(pixels[:, int(x * UNIT)].sum(axis=1) > 300)[0].max() + 1
        assert top / UNIT == pytest.approx(1 + (x - 2) / 4, abs=0.06)
    tiles = Level.parse("............\n.P....////..\n..////####..\n############")
    above_the_floor = np.abs(seen(tiles).astype(int) - pixels)[UNIT:]
    assert above_the_floor.max() < 60  # Only pebbles differ.


def test_no_snow_lies_where_a_slope_meets_rock():
    ramp = ((-0.5, 0.5), (0.5, -0.5), (0.5, 0.5))
    bare = slopes.surface(frozenset([ramp, slopes.square(0, 1), slopes.square(1, 0)]))
    assert sum(math.dist(*edge) for edge in bare) == pytest.approx(math.sqrt(2) + 6, abs=0.02)
    pixels = seen(Level.parse("P.....\n./####\n######\n######"))
    assert pixels[int(1.9 * UNIT) : int(2.1 * UNIT), int(1.9 * UNIT) : 3 * UNIT].max() < 150


@pytest.mark.parametrize("solid", [True, False])
def test_a_tiles_picture_fills_its_cell(solid):
    level = Level.parse("P.Y.\n####", tiles={"Y": Tile("door", solid=solid, image=SQUARE)})
    assert lime_box(seen(level)) == (2, 1, 3, 2)


def test_an_actors_picture_is_its_size_and_stands_where_it_does():
    for think, side in (None, 1.2), (lambda body, state, game: Controls(), 1.5):
        actor = Actor("box", think=think, radius=0.6, image=SQUARE)
        level = Level.parse(".....\n.....\nP....\n#####")
        state = Game(level).start().spawn(actor, Vec(3, 1.6))
        expected = (3 - side / 2, 1, 3 + side / 2, 1 + side)
        assert lime_box(seen(level, state)) == pytest.approx(expected, abs=0.06)


def test_the_players_picture_takes_the_astronauts_place():
    game = Game(Level.parse("P..E\n####"))
    scene = artist_for(game).scene(game.start(), Options(player=SQUARE))
    assert (np.asarray(to_image(scene)) == LIME).all(axis=2).sum() == pytest.approx(40**2, rel=0.1)
    assert not [stamp for stamp in scene.stamps if stamp.sprite.draw.__name__ == "astronaut"]


def test_a_missing_picture_is_told_before_it_comes_into_view():
    level = Level.parse("P" + "." * 200 + "Z\n" + "#" * 202, tiles={"Z": Actor("z", image="z.png")})
    with pytest.raises(PictureError, match="no picture called 'z.png'"):
        artist_for(Game(level))


def test_a_crowd_costs_one_stamp_each_of_a_few_sprites():
    level = Level.parse("P#" + "G." * 14 + "\n" + "#" * 30)
    sprites = set()
    for _, scene in played(level, 40, Controls()):
        walkers = drawn(scene, creatures.walker(1, 0))
        sprites |= {stamp.sprite for stamp in walkers}
    assert len(walkers) == 14 and len(sprites) == creatures.WALK_FRAMES


def test_a_key_is_carried_a_lock_opens_and_a_flag_goes_up():
    stills = [
        scene
        for _, scene in played(Level.parse("PK..L.F....\n###########"), 60, Controls(right=True))
    ]
    first, last = stills[0], stills[-1]
    assert drawn(first, props.key(1)) and not drawn(last, props.key(1))
    assert [drawn(it, props.flag(1, True))[0].sprite.details[0] for it in (first, last)] == [0, 1]
    assert any(
        "1" in stamp.sprite.details
        for scene in stills
        for stamp in scene.stamps
        if stamp.x < 80 and stamp.y < 20
    )


def test_a_stomp_makes_a_puff_where_the_walker_was():
    run = played(Level.parse(".P.\n...\n#G#\n###"), 60, Controls())
    scene = next(scene for state, scene in run if "stomp" in state.events)
    assert not drawn(scene, creatures.walker(1, 0))
    assert [stamp for stamp in scene.stamps if stamp.sprite.draw.__name__ == "puff"]


def test_actors_are_in_thumbnails_and_gifs(tmp_path):
    level = Level.parse("P.Z.\n####", tiles={"Z": Actor("box", image=SQUARE)})
    game = Game(level)
    with Image.open(save_gif(game, [game.start()], tmp_path / "a.gif")) as gif:
        for picture in gif.convert("RGB"), to_image(level_scene(level, 360, 136)):
            assert (np.abs(np.asarray(picture).astype(int) - LIME).max(axis=2) < 20).sum() > 500
