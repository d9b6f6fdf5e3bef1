"""A student's own background: layers that slide by more quickly the nearer they are."""

import math
import os
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image, ImageColor, ImageOps

from gravitykit.view.art.camera import Camera
from gravitykit.view.art.own_pictures import Frame, Source, open_whole
from gravitykit.view.art.pixel_maps import PictureError
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import HEIGHT, WIDTH, Sprite, Stamp

MOST_LAYERS = 5
FARTHEST, NEAREST = 0.1, 0.5  # the share of the camera's movement that a layer makes
STRIP = 160  # pixels. A layer is painted in strips, so that no frame waits for a whole photograph.
NARROWEST = 40  # pixels
KEPT_HEIGHT = 3 * HEIGHT  # pixels: the most that a layer is ever shown with
PIXEL_ART = HEIGHT / 2  # A picture that is no taller than this keeps its hard edges.


class Background:
    """Give it one layer, or a list from far to near: each a file, a pixel map or a colour."""

    def __init__(self, layers: Source | Sequence[Source]) -> None:
        sources = layers if isinstance(layers, list | tuple) else [layers]
        if not 1 <= len(sources) <= MOST_LAYERS:
            raise PictureError(f"A background has 1 to {MOST_LAYERS} layers, not {len(sources)}.")
        self._layers = [_opened(source) for source in sources]

    def __call__(self, camera: Camera | None, level_height: float, nudge: float = 0) -> list[Stamp]:
        """What is behind a level of this height (m). With no camera, it stays still.

        `nudge` is so many more pixels that the camera is taken to have moved right.
        """
        across = below = spare = 0.0
        if camera:
            across = max(0, camera.centre.x * camera.unit - WIDTH / 2) + max(0, nudge)
            spare = max(0, level_height * camera.unit - HEIGHT)  # how far the camera can climb
            below = min(max(0, camera.centre.y * camera.unit - HEIGHT / 2), spare)
        stamps = []
        for number, layer in enumerate(self._layers):
            share = FARTHEST + (NEAREST - FARTHEST) * number / max(1, len(self._layers) - 1)
            # In a tall level a layer is enlarged, so that it can sink and show no edge.
            extra = min(share * spare, HEIGHT / 2) // 2 * 2
            sunk = extra * below / spare if spare else 0
            stamps += _repeated(layer, HEIGHT + extra, round(across * share), sunk - extra / 2)
        return stamps


def _opened(source: object) -> Frame:
    if not isinstance(source, str | os.PathLike):
        raise PictureError(
            "A background is a name such as 'sky.png', a pixel map, a colour such as 'navy', "
            f"or a list of them. It cannot be {source!r:.40}."
        )
    with suppress(ValueError):  # It is no colour.
        return Frame((1, 1), Image.new("RGBA", (1, 1), ImageColor.getrgb(str(source))).tobytes())
    image = open_whole(source)
    image.thumbnail((image.width, KEPT_HEIGHT))
    return Frame(image.size, image.tobytes())


def _repeated(layer: Frame, height: float, moved: int, sunk: float) -> list[Stamp]:
    """A layer that has moved some pixels left. Every other copy is mirrored, to leave no seam."""
    whole = max(NARROWEST, height * layer.size[0] / layer.size[1])
    count = math.ceil(whole / STRIP)
    width = math.ceil(whole / count / 2) * 2  # even, to meet on screens of 1.5 pixels to a pixel
    stamps = []
    for place in range(moved // width, math.ceil((moved + WIDTH) / width)):
        strip = Sprite(_draw_strip, width, height, 1, (layer, place % (2 * count), count))
        stamps.append(Stamp(strip, (place + 0.5) * width - moved, HEIGHT / 2 + sunk))
    return stamps


def _draw_strip(pen: Pen, layer: Frame, number: int, count: int) -> None:
    """One of a picture's `count` strips, or from there on one of its mirror image's."""
    image = Image.frombuffer("RGBA", layer.size, layer.rgba)
    place = min(number, 2 * count - 1 - number)
    box = image.width * place / count, 0, image.width * (place + 1) / count, image.height
    method = Image.Resampling.NEAREST if image.height <= PIXEL_ART else Image.Resampling.BICUBIC
    strip = image.resize(pen.image.size, method, box)
    pen.image.paste(strip if number < count else ImageOps.mirror(strip))
