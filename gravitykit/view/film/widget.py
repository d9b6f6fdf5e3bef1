"""What the tracker and the ghost share: their script, sending a film, and their still picture."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import traitlets

from gravitykit.view import markup
from gravitykit.view.art.lettering import text
from gravitykit.view.art.palette import GOLD, ICE, NIGHT
from gravitykit.view.film.marks import Marks, Pixel
from gravitykit.view.film.plane import pixels_of
from gravitykit.view.live.element import Element
from gravitykit.view.live.still import LeavesStill, captioned
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import WIDTH, Scene, Sprite, Stamp

PAGE = Path(__file__).parent / "page"
SHARED = ("contents", "mp4", "webm", "film", "shelf", "drawing", "viewer", "strobe")
PIECE = 2_000_000  # bytes of a film in one message
STILL_HEIGHT = 220


def script(*names: str) -> str:
    """A widget's script is one module, so these are joined, and need no imports."""
    files = [markup.HERE / "panel.js", *(PAGE / f"{name}.js" for name in (*SHARED, *names))]
    joined = "\n".join(file.read_text("utf-8") for file in files)
    return re.sub(r"(?m)^import [^;]*;\n", "", joined)


class FilmWidget(LeavesStill, Element):  # type: ignore[misc]
    _css = markup.style_sheet("film/page/film.css")

    _html = traitlets.Unicode().tag(sync=True)
    _offered = traitlets.Dict().tag(sync=True)  # the name and size of a film that the kernel has
    _marks = traitlets.Dict().tag(sync=True)

    def __init__(self, film: Path | None, template: str, **traits: Any) -> None:
        self._film = film
        offered = {"name": film.name, "size": film.stat().st_size} if film else {}
        super().__init__(_html=markup.render(f"film/page/{template}"), _offered=offered, **traits)
        self.on_msg(lambda _, message, __: self._receive(message))

    def _receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "piece" and self._film:
            try:
                with self._film.open("rb") as file:
                    file.seek(message["at"])
                    piece = file.read(PIECE)
            except OSError:
                piece = b""  # The page says that the file has gone.
            self.send(message, [piece])


def still_of(marks: Marks, words: str, ghost: list[Pixel]) -> bytes:
    """The marks, and any ghost, without the film: that must not get into a saved notebook."""
    stamps = [Stamp(text(words, 14, bold=True, columns=36), 0.72 * WIDTH, STILL_HEIGHT / 2)]
    if marks.ball:
        ball = pixels_of(marks)
        middle = (ball.min(axis=0) + ball.max(axis=0)) / 2
        scale = (STILL_HEIGHT - 40) / max(np.ptp(ball, axis=0).max(), 1)
        dots, rings = (
            tuple(map(tuple, ((np.reshape(places, (-1, 2)) - middle) * scale).tolist()))
            for places in (ball, ghost)
        )
        sprite = Sprite(_draw_marks, STILL_HEIGHT, STILL_HEIGHT, 1, (dots, rings))
        stamps.append(Stamp(sprite, 0.24 * WIDTH, STILL_HEIGHT / 2))
    return captioned(Scene(tuple(stamps), NIGHT, height=STILL_HEIGHT))


def _draw_marks(pen: Pen, dots: tuple[Pixel, ...], rings: tuple[Pixel, ...]) -> None:
    for x, y in rings[:: 1 + len(rings) // 100]:
        if max(abs(x), abs(y)) < STILL_HEIGHT:
            pen.arc(x, y, 4.5, ICE, 1)
    for x, y in dots[:: 1 + len(dots) // 100]:
        pen.circle(x, y, 2, GOLD)
