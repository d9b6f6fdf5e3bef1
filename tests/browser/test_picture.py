"""The page's painter, with no Jupyter: it shows what a saved PNG does, and what ipycanvas does."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from gravitykit import Controls, Game, Level
from gravitykit.view.art.artist import artist_for
from gravitykit.view.live import page
from gravitykit.view.render import screen as screens
from gravitykit.view.render.pictures import to_image
from gravitykit.view.render.scene import Options

MAP = """
    ######################
    #....XX....*.........#
    #..==....1...--...R..#
    #..........U.....T...#
    #P.<.*..1..BB......E.#
    ######~~~XX###S#######
"""
MOUNT = "window.said = []; window.receive = mountGame(document.body, {send: (m) => said.push(m)});"
DELIVER = """async ([message, pngs]) => {
    receive(message, pngs.map((png) => Uint8Array.from(atob(png), (c) => c.charCodeAt(0))));
    await receive.painter.ready;
    while (receive.painter.pacer.waiting.length) await new Promise(requestAnimationFrame);
    for (let n = 0; n < 5; n++) await new Promise(requestAnimationFrame);  // on its way to the page
    return [document.querySelector("canvas").toDataURL(), said.filter((m) => m.type === "error")];
}"""


def image_of(url):
    return Image.open(BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")


@pytest.fixture
def paint(browser):
    """Deliver what a screen has waiting, and return the canvas."""

    def paint(screen):
        message, pngs = screen.take()
        url, errors = tab.evaluate(DELIVER, [message, [base64.b64encode(p).decode() for p in pngs]])
        assert errors == []
        return image_of(url).convert("RGB")

    with browser.new_page() as tab:
        tab.add_script_tag(content=page.script() + MOUNT, type="module")
        tab.wait_for_function("window.receive !== undefined")
        yield paint


def differences(one, other):
    return np.abs(np.asarray(one, dtype=int) - np.asarray(other, dtype=int)).max(axis=2)


@pytest.mark.parametrize("ratio", [1, 2])
def test_the_canvas_matches_the_png(paint, ratio, monkeypatch):
    monkeypatch.setattr(screens, "MOST_SPRITES", 0)  # Each is forgotten as soon as it is unused.
    game, screen = Game(Level.parse(MAP)), screens.Screen()
    artist, state = artist_for(game), game.start()
    screen.start_afresh(ratio)
    for ticks, options in [
        (1, Options()),
        (27, Options(turning_camera=True, arrows=True, zones=True)),
    ]:
        for _ in range(ticks):
            before, state = state, game.step(state, Controls(right=True))
            artist.advance(before, state, 1 / 60)
            screen.show(scene := artist.scene(state, options))
        difference = differences(paint(screen).reduce(ratio), to_image(scene, ratio).reduce(ratio))
        # The two blur the edges of turned sprites a little differently. One missing fuel cell
        # would be more pixels than this.
        assert (difference > 64).sum() < 100 and difference.mean() < 1.5
    assert artist.camera_angle % 90 > 1


EVERY_KIND_OF_CALL = """
import numpy as np
sprite = Canvas(width=20, height=20)
sprite.fill_style = "red"
sprite.fill_circle(10, 10, 9)
STOPS = [(0, 'red'), (1, 'blue')]
def draw(canvas, state):
    canvas.fill_rect(5, 5, 20)
    canvas.stroke_rect(x=30.5, y=5.5, width=20, height=10)
    canvas.fill_style, canvas.stroke_style, canvas.line_width = "#0072b2", "green", 3
    canvas.fill_rects(np.arange(60, 200, 20), 5, [5, 6, 7, 8, 9, 10, 11])
    canvas.fill_styled_rects([5, 35], [40, 40], 20, 20, [[255, 0, 0], [0, 200, 0]], [1, 0.5])
    canvas.fill_circles([80, 110], 50, np.array([8.0, 12.0]))
    canvas.stroke_styled_circles([140, 170], [50, 50], 10, np.array([[9, 9, 200], [200, 9, 9]]))
    canvas.fill_rects(np.arange(400, 600, 2.0), 5 + np.arange(100) % 7, 1, 9)
    canvas.fill_arc(220, 50, 20, 0, 2)
    canvas.stroke_arc(270, 50, 20, 0, 2, True)
    canvas.fill_arcs([320, 370], [50, 50], 20, 0, [1, 4])
    canvas.fill_polygon([(5, 90), (50, 90), (30, 130)])
    canvas.stroke_polygon(np.array([(65, 90), (110, 90), (90, 130)]))
    canvas.stroke_lines([(120, 90), (150, 130), (180, 90)])
    canvas.stroke_line(190, 90, 220, 130)
    triangles = np.array([[(230, 90), (260, 90), (245, 130)], [(270, 90), (300, 90), (285, 130)]])
    canvas.fill_styled_polygons(triangles, np.array([[200, 0, 200], [0, 0, 0]]))
    canvas.stroke_line_segments((triangles + [90, 0]).reshape(-1, 2), [2, 4])
    canvas.font, canvas.text_align = "20px sans-serif", "center"
    canvas.fill_text("Score 3", 80, 170)
    canvas.fill_style = canvas.create_linear_gradient(200, 0, 300, 0, [(0, "red"), (1, "blue")])
    canvas.fill_rect(200, 150, 100, 40)
    canvas.fill_style = sprite.create_radial_gradient(520, 70, 0, 520, 70, 30, STOPS)
    canvas.fill_rect(490, 40, 60)
    canvas.clear_rect(240, 160, 20)
    canvas.draw_image(sprite, 5, 200)
    canvas.draw_image(sprite, 40, 200, 40, 30)
    canvas.put_image_data(np.full((20, 30, 4), (200, 100, 0, 255)), 100, 200)
    canvas.save()
    canvas.translate(400, 250)
    canvas.rotate(0.5)
    canvas.scale(2)
    canvas.set_line_dash([4, 2])
    canvas.begin_path()
    canvas.ellipse(0, 0, 30, 15, 0, 0, 5)
    canvas.quadratic_curve_to(40, -40, 60, 0)
    canvas.stroke()
    canvas.restore()
    canvas.set_transform(1, 0, 0.5, 1, 0, 0)
    canvas.fill(Path2D("M10 280 h 50 v 40 Z"))
"""


def test_a_recorded_canvas_draws_what_ipycanvas_does(paint, notebook, start):
    notebook.run(
        f"from ipycanvas import *\n{EVERY_KIND_OF_CALL}\n"
        "real = Canvas(width=640, height=360)\nwith hold_canvas(): draw(real, None)\nreal"
    )

    def shown(canvas):
        image = image_of(canvas.evaluate("(canvas) => canvas.toDataURL()"))
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")

    canvas = notebook.page.locator(".jp-OutputArea canvas")
    notebook.wait_until(lambda: shown(canvas).getpixel((200, 290)) != (255, 255, 255))  # the last
    real = shown(canvas)

    # A loop takes ipycanvas's own sprites, paths and gradients, and follows a sprite that changes.
    start("loop(0, lambda *_: 0, draw)")
    notebook.wait_until(lambda: (differences(shown(canvas), real) > 100).sum() < 20)
    notebook.ask("sprite.clear()")
    notebook.wait_until(lambda: shown(canvas).getpixel((15, 210)) == (255, 255, 255))
    notebook.run(cell=1)  # Put back the `draw` of the other tests.

    names = {}
    exec("from gravitykit.view.render.recorded_canvas import *\n" + EVERY_KIND_OF_CALL, names)
    canvas, screen = names["Canvas"](640, 360), screens.Screen()
    names["draw"](canvas, None)
    screen.show(None, canvas)
    assert (np.asarray(real) < 200).sum() > 20_000
    assert (differences(paint(screen), real) > 100).sum() < 20
