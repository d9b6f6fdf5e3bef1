"""A student's own pictures as sprites: a PNG, a sprite sheet, or a pixel map typed as text."""

import math
import os
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from gravitykit.files.text import ReadError, read_bytes
from gravitykit.safety.errors import suggest
from gravitykit.view.art.pixel_maps import MOST_FRAMES, PictureError, read_pixel_map
from gravitykit.view.render.pen import Pen
from gravitykit.view.render.scene import Sprite

Source = str | os.PathLike[str]

FORMATS = ["PNG", "GIF", "JPEG", "WEBP", "BMP"]
ENDINGS = (".png", ".gif", ".jpg", ".jpeg", ".webp", ".bmp")
MOST_BYTES, LONGEST_SIDE = 10_000_000, 4096
KEPT_SIDE = 256  # pixels: more than a sprite is ever shown with
FRAME_RATE = 8  # frames a second
# hero_strip4.png is four frames in a row, and hero_grid3x2.png is two rows of three.
LAYOUT = re.compile(r"(?:strip(\d+)|grid(\d+)x(\d+))$", re.IGNORECASE)


@dataclass(frozen=True)
class Frame:
    """Pixels that can be compared, so that a picture which was redrawn is a new sprite."""

    size: tuple[int, int]
    rgba: bytes = field(repr=False)


class OwnPictures:
    """Opens each picture once. A game has its own, so running its cell again reads them afresh."""

    def __init__(self) -> None:
        self._opened: dict[tuple[Source, bool], tuple[Frame, ...]] = {}

    def frames(self, source: Source, *, trimmed: bool = False) -> tuple[Frame, ...]:
        """`trimmed` cuts off the empty margin that all the frames share."""
        if not isinstance(source, str | os.PathLike):
            raise PictureError(
                f"A picture is a name such as 'cat.png', or a pixel map, not {source!r:.40}."
            )
        if (source, trimmed) not in self._opened:
            images = open_frames(source)
            self._opened[source, trimmed] = tuple(map(_kept, _trim(images) if trimmed else images))
        return self._opened[source, trimmed]

    def tile(self, source: Source, unit: float, seconds: float = 0) -> Sprite:
        """The picture as it is after `seconds`, fitted to one cell."""
        return Sprite(_draw, 1, 1, unit, (_at(self.frames(source), seconds), True))

    def figure(self, source: Source, unit: float, side: float, seconds: float = 0) -> Sprite:
        """The picture after `seconds`, standing on the bottom of a square of `side` metres."""
        frame = _at(self.frames(source, trimmed=True), seconds)
        return Sprite(_draw, side, side, unit, (frame, True))

    def ball(self, source: Source, unit: float, side: float, seconds: float = 0) -> Sprite:
        """Like `figure`, but in the middle of the square."""
        frame = _at(self.frames(source, trimmed=True), seconds)
        return Sprite(_draw, side, side, unit, (frame, False))


def _at(frames: tuple[Frame, ...], seconds: float) -> Frame:
    return frames[int(seconds * FRAME_RATE) % len(frames)]


def _draw(pen: Pen, frame: Frame, standing: bool) -> None:
    image, room = Image.frombytes("RGBA", frame.size, frame.rgba), pen.image.size
    zoom = min(room) / max(image.size)
    width, height = (max(1, round(length * zoom)) for length in image.size)
    # Enlarged by a whole number first, so that pixel art keeps its hard edges.
    image = ImageOps.scale(image, math.ceil(2 * zoom), Image.Resampling.NEAREST)
    image = image.resize((width, height), Image.Resampling.BOX)
    pen.image.paste(image, ((room[0] - width) // 2, (room[1] - height) // (1 if standing else 2)))


def open_frames(source: Source) -> list[Image.Image]:
    """The frames of a picture, all of one size, or a PictureError."""
    name = os.fspath(source)
    frames = _read(name)
    if len(frames) == 1 and "\n" not in name:
        frames = _cut(frames[0], Path(name))
    while frames and not frames[-1].getbbox():  # A grid's last row is often not full.
        frames.pop()
    if not frames:
        what = "This pixel map" if "\n" in name else name
        raise PictureError(f"{what} has nothing to show: all of it is see-through.")
    return frames


def open_whole(source: Source) -> Image.Image:
    """A picture that is no sprite sheet, however wide. Of an animation, the first frame."""
    return _read(os.fspath(source))[0]


def _read(name: str) -> list[Image.Image]:
    return read_pixel_map(name) if "\n" in name else _read_file(Path(os.path.expanduser(name)))


def _read_file(path: Path) -> list[Image.Image]:
    if not os.path.isfile(path):
        other = " A picture is a file such as cat.png, or a pixel map of two or more lines."
        raise PictureError(not_found(path, "picture", ENDINGS) + ("" if path.suffix else other))
    too_big = PictureError(
        f"{path.name} is too big: the limit is {LONGEST_SIDE} by {LONGEST_SIDE} pixels in all, and "
        f"{MOST_FRAMES} frames. 64 by 64 is plenty for a figure, and 1280 by 720 for a "
        "background."
    )
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(read_bytes(path, MOST_BYTES)), formats=_formats())
        # A phone's JPEG may hold a second picture, which is no frame.
        count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
        if count > MOST_FRAMES or image.width * image.height * count > LONGEST_SIDE**2:
            raise too_big
        if count > 1:
            return [_in_colour(frame) for frame in ImageSequence.Iterator(image)]
        return [_in_colour(ImageOps.exif_transpose(image))]
    except Image.DecompressionBombError:
        raise too_big from None
    except (ReadError, PictureError) as error:
        raise PictureError(str(error)) from None
    except (OSError, SyntaxError, ValueError):  # Pillow reports a damaged file as any of these.
        raise PictureError(
            f"{path.name} is damaged, or is not a kind of picture that can be read here. "
            "Open it in a paint program, and export it as a PNG."
        ) from None


def _in_colour(image: Image.Image) -> Image.Image:
    """As RGBA. Left to itself, Pillow makes every 16-bit grey above 255 white."""
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    greys = np.asarray(image)
    coloured = Image.fromarray((greys >> 8).astype(np.uint8)).convert("RGBA")
    coloured.putalpha(Image.fromarray(greys != image.info.get("transparency", -1)))
    return coloured


def _formats() -> list[str]:
    """Those of FORMATS that this Pillow was built with."""
    return [name for name in FORMATS if name in Image.registered_extensions().values()]


def not_found(path: Path, kind: str, endings: tuple[str, ...]) -> str:
    """What to say of a missing file, given the files of its kind that are there."""
    beside: list[str] = []
    with suppress(OSError, ValueError):
        beside = sorted(it.name for it in path.parent.iterdir() if it.suffix.lower() in endings)
    advice = suggest(path.name, beside, most_listed=8) or "Put the file beside this notebook."
    return f"There is no {kind} called {str(path)!r:.80}. {advice}"


def _cut(sheet: Image.Image, path: Path) -> list[Image.Image]:
    """A sheet's frames: as its name says, or else a row of squares if it is the shape of one."""
    columns, rows = sheet.width // sheet.height if sheet.width % sheet.height == 0 else 1, 1
    if layout := LAYOUT.search(path.stem):
        columns, rows = int(layout[1] or layout[2]), int(layout[3] or 1)
    if not 0 < columns * rows <= MOST_FRAMES:
        raise PictureError(f"{path.name} has {columns * rows} frames, not 1 to {MOST_FRAMES}.")
    if sheet.width % columns or sheet.height % rows:
        raise PictureError(
            f"{path.name} is {sheet.width} by {sheet.height} pixels, which does not divide into "
            f"{columns} by {rows} equal frames. Change the numbers in its name."
        )
    width, height = sheet.width // columns, sheet.height // rows
    corners = [(x * width, y * height) for y in range(rows) for x in range(columns)]
    return [sheet.crop((x, y, x + width, y + height)) for x, y in corners]


def _trim(frames: list[Image.Image]) -> list[Image.Image]:
    lefts, tops, rights, bottoms = zip(*filter(None, (it.getbbox() for it in frames)), strict=True)
    return [it.crop((min(lefts), min(tops), max(rights), max(bottoms))) for it in frames]


def _kept(image: Image.Image) -> Frame:
    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    return Frame(image.size, image.tobytes())
