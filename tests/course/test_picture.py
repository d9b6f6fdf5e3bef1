"""A Picture of the student's answer, laid over one of the right answer."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup

from gravitykit import Exercise, Mistake, Picture, check
from gravitykit.course.checking.pictures.frame import Frame
from gravitykit.course.checking.pictures.overlay import in_words, overlay
from gravitykit.course.checking.pictures.svg import STYLE, image_tag, svg

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [each.text for each in ElementTree.fromstring(svg(picture)).iter(f"{SVG}text")]


def doubling(picture=lambda answer, x: Picture().point((x, answer)), **more):
    return Exercise("doubling", lambda x: 2 * x, [1, 3], picture=picture, **more)


def test_the_case_that_failed_is_the_one_drawn():
    (picture,) = check(lambda x: x + 1, doubling()).pictures
    assert in_words(picture).endswith("Yours: at (3, 4) m. Right: at (3, 6) m.")


def test_drawing_runs_no_more_of_the_students_code():
    calls = []
    for exercise in [doubling(), doubling(None)]:
        calls.append([])
        check(lambda x: calls[-1].append(x) or x + 1, exercise)
    assert calls[0] == calls[1]


def test_a_difference_too_small_to_see_is_not_drawn():
    scene = Picture().box((0, 0), 10)
    assert overlay(scene.point((1, 1.001)), scene.point((1, 1))) is None


def test_a_broken_picture_warns_its_author_and_keeps_the_hint():
    with pytest.warns(UserWarning, match="The picture of doubling cannot be drawn"):
        verdict = check(lambda x: -2 * x, doubling(lambda answer, x: Picture().point(answer)))
    assert "sign" in verdict.mistake and not verdict.pictures


def test_a_judge_may_choose_what_is_drawn():
    wrong = Mistake("wrong", abs, "Look.")

    def judge(function, x):
        return None if function(x) == 2 * x else ("No.", wrong, 7, 8)

    (picture,) = check(lambda x: 0, doubling(judge=judge)).pictures
    assert in_words(picture).endswith("Yours: at (1, 7) m. Right: at (1, 8) m.")


def test_only_the_cells_that_differ_stand_out():
    picture = overlay(Picture().tiles(["##.#"]), Picture().tiles(["###."]))
    assert in_words(picture).endswith(
        "It shows: # in (0, 0), (1, 0). Yours: # in (3, 0). Right: # in (2, 0)."
    )


def test_a_plane_has_one_scale_and_y_goes_up_unless_it_is_a_canvas():
    for down, sign in [(False, -1), (True, 1)]:
        scene = Picture(down=down).box((0, 0), (8, 1))
        frame = Frame(*overlay(scene.point((1, 0)), scene)["frame"])
        across, up = frame.pixel((1, 1)) - frame.pixel((0, 0))
        assert up == pytest.approx(sign * across, rel=0.01) and across > 0


def test_a_wild_answer_does_not_squash_the_right_one():
    picture = overlay(Picture().arrow((1e9, 0)), Picture().arrow((2, 1)))
    frame = Frame(*picture["frame"])
    assert (frame.pixel((2, 1)) - frame.pixel((0, 0))).length() > 80
    assert "yours: it goes off the picture" in texts(picture)


def test_a_students_text_stays_text():
    text = '"><script>&\0'
    picture = overlay(Picture().point((0, 0), text).note(text), Picture().point((1, 1)))
    (image,) = BeautifulSoup(image_tag(picture), "html.parser").find_all()
    assert text[:-1] in image["alt"] and text[:-1] in texts(picture)
    assert base64.b64decode(image["src"].partition(",")[2]).decode() == svg(picture)


def linear(colour):
    digits = colour if len(colour) == 6 else "".join(2 * digit for digit in colour)
    parts = np.array(list(bytes.fromhex(digits))) / 255
    return np.where(parts <= 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("theme", re.findall(r"svg\{(--paper.*?)\}", STYLE), ids=["light", "dark"])
def test_every_colour_can_be_read_and_none_is_needed(theme):
    """WCAG 2 gives the formula for contrast, and asks for 4.5 to 1 for text."""
    colours = dict(re.findall(r"--(\w+):#(\w+)", theme))
    light = {name: linear(c) @ [0.2126, 0.7152, 0.0722] + 0.05 for name, c in colours.items()}
    for name in ("ink", "both", "yours", "right"):
        assert max(light[name] / light["paper"], light["paper"] / light[name]) >= 4.5
    assert re.findall(r"\.(\w+)\{[^}]*dasharray:\d", STYLE) == ["right"]
