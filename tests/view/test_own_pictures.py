"""A student's own pictures: files, sheets and pixel maps."""

import pytest
from PIL import Image

from gravitykit.view.art.own_pictures import OwnPictures, open_frames
from gravitykit.view.art.pixel_maps import PictureError
from gravitykit.view.render.pen import painted

RED, LIME, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def sheet(name, rows, frame=(8, 8)):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([colour for row in rows for colour in row])
    size = image.width * frame[0], image.height * frame[1]
    image.resize(size, Image.Resampling.NEAREST).save(name)
    return name


def corners(source):
    return [frame.getpixel((0, 0)) for frame in open_frames(source)]


def test_a_sheet_is_cut_by_its_shape_or_its_name():
    assert corners(sheet("a.png", [[RED, LIME, BLUE]])) == [RED, LIME, BLUE]
    assert corners(sheet("a_strip2.png", [[RED, LIME]], (5, 9))) == [RED, LIME]
    assert corners(sheet("a_grid2x2.png", [[RED, LIME], [BLUE, CLEAR]])) == [RED, LIME, BLUE]
    assert corners(sheet("car_strip1.png", [[RED, LIME]])) == [RED]


def test_an_animated_gif_plays_its_frames_in_turn():
    first, second = (Image.new("RGB", (6, 6), colour[:3]) for colour in (RED, BLUE))
    first.save("a.gif", save_all=True, append_images=[second])
    shown = [painted(OwnPictures().tile("a.gif", 20, t), 1).getpixel((9, 9)) for t in (0, 0.2, 0.3)]
    assert shown == [RED, BLUE, RED]


@pytest.mark.parametrize(
    "text",
    [
        "\n    .r\n    bw\n    ",
        ".r\n    bw",
        " R\r\nB#\r\n",
        ".🟥\n🟦⬜\ufe0f",
        "\n\t.r  \n\tbw\n\n",
    ],
)
def test_a_pixel_map_reads_the_same_however_it_is_typed(text):
    assert open_frames(text) == open_frames(".r\nbw")


def test_any_character_shows_and_may_be_given_a_colour():
    assert corners("x = red\nZ = #0000ff\nx\n\nZ") == [RED, BLUE]
    first, second = corners("X\n\n@")
    assert first != second and first[3] == second[3] == 255


def test_a_figure_loses_its_margin_keeps_its_shape_and_stands_on_the_ground():
    image = painted(OwnPictures().figure("x = red\n....\n.xx.\n....", 20, 1), 1)
    assert image.getbbox() == (0, 10, 20, 20) and image.getpixel((0, 10)) == RED


def test_a_picture_that_is_redrawn_shows_in_the_next_game():
    for colour in RED, BLUE:
        sprite = OwnPictures().tile(sheet("a.png", [[colour]]), 20)
        assert painted(sprite, 1).getpixel((9, 9)) == colour


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Cat.PNG ", "no picture called 'Cat.PNG '. Did you mean 'cat.png'"),
        ("🐱", "or a pixel map of two or more lines"),
        ("huge.png", "huge.png is too big: the limit is 4096 by 4096"),
        ("cut.png", "cut.png is damaged"),
        ("words.png", "export it as a PNG"),
        ("cat_strip3.png", "does not divide into 3 by 1"),
        ("cat_strip0.png", "has 0 frames"),
        ("r" * 65 + "\nr", "65 by 2 .* the limit is 64 by 64"),
        ("..\n..", "see-through"),
        ("\n\n", "is empty"),
        ("x = purpel\nxx", "Did you mean 'purple'"),
        (3, "not 3"),
    ],
)
def test_a_picture_that_cannot_be_shown_says_why(folder, source, message):
    for name in "cat.png", "cat_strip3.png", "cat_strip0.png":
        sheet(name, [[RED]])
    Image.new("1", (5000, 5000) if source == "huge.png" else (1, 1)).save("huge.png")
    (folder / "cut.png").write_bytes((folder / "cat.png").read_bytes()[:45])
    (folder / "words.png").write_text("<svg/>")
    with pytest.raises(PictureError, match=message):
        OwnPictures().frames(source)


def test_sixteen_bit_greys_look_as_they_do_in_eight():
    image = Image.new("I;16", (3, 2))
    image.putdata([0, 0x4040, 0xFFFF] * 2)
    image.save("grey.png")
    image.save("clear.png", transparency=0x4040)
    rows = [
        [open_frames(n)[0].getpixel((x, 0)) for x in range(3)] for n in ("grey.png", "clear.png")
    ]
    assert rows[0] == [(0, 0, 0, 255), (64, 64, 64, 255), (255, 255, 255, 255)]
    assert [pixel[3] for pixel in rows[1]] == [255, 0, 255]
