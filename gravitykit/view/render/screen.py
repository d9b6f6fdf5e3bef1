"""Turns scenes into messages for the browser's painter, live/page/painter.js.

Each sprite is sent once, and the browser keeps it. A picture is then a short list of "copy that
sprite to here", in which whatever has not moved is only its place in the picture before.
Without a graphics card, a turned or stretched pixel costs a browser about thirty times as much
as a copied one. So sprites are trimmed, and large ones are sent ready turned where that is exact.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from gravitykit.view.render.pen import painted
from gravitykit.view.render.pictures import as_png
from gravitykit.view.render.recorded_canvas import Canvas, File, as_json
from gravitykit.view.render.scene import Scene, Sprite, Stamp

MOST_PIXEL_RATIO = 2  # denser looks no sharper, and slows a browser that has no graphics card
MOST_SPRITES, MOST_PIXELS = 600, 16_000_000  # past either, the longest unused are forgotten
LARGE = 120  # pixels across
PARTS = 10_000  # A matrix is sent as whole numbers of these parts, which are quicker to write.

Row = tuple[float, ...]  # a sprite's number; its corner or its matrix; and its alpha, if not 1


class Packed(NamedTuple):
    """A painted sprite without its empty margins."""

    png: bytes
    pixels: int
    corner: tuple[int, int]  # of this part, in the whole
    whole: tuple[int, int]  # width and height


@dataclass(slots=True)
class Kept:
    """A sprite that the browser has."""

    number: int
    packed: Packed
    last_used: int = 0  # in which picture


class Screen:
    """What one game's canvas has been sent, and what is waiting to go."""

    def __init__(self) -> None:
        self._count = 0  # Numbers are never used twice, so a late picture cannot show a wrong one.
        self._waiting: dict[str, Any] = {}
        self.start_afresh(1)

    def start_afresh(self, pixel_ratio: float) -> None:
        """Begin again with a browser that has nothing, and that many real pixels to a pixel."""
        # Whole halves keep the edges of tiles on whole pixels.
        self.ratio = min(MOST_PIXEL_RATIO, max(1, math.ceil(pixel_ratio * 2 - 0.2) / 2))
        self._kept: dict[tuple[Sprite, int], Kept] = {}
        self._pictures = 0
        self._pixels = 0
        self._files: set[str] = set()
        self._last: tuple[list[Row], str, dict[str, Any]] = [], "", {}
        self._waiting = {"afresh": self.ratio, "canvases": self._waiting.get("canvases", [])}
        self._buffers: list[bytes] = []
        self._coming: Stamp | None = None

    def take(self) -> tuple[dict[str, Any], list[bytes]]:
        """The message that brings the browser up to date, and the PNGs of its new sprites."""
        taken = self._waiting, self._buffers
        self._waiting, self._buffers = {}, []
        return taken

    def show(
        self,
        scene: Scene | None,
        canvas: Canvas | str | None = None,
        ghost: str = "",
        paths: str = "",
    ) -> None:
        """Add a picture: a scene, and on top of it what has been drawn on a canvas.

        Over that go the calls of a `ghost`, faintly, and then those of `paths`. Text is `encoded`.
        """
        self._pictures += 1
        painted_before = len(self._buffers)
        calls = self.encoded(canvas) if isinstance(canvas, Canvas) else canvas
        layers = {"calls": calls, "ghost": ghost, "paths": paths}
        layers = {name: layer for name, layer in layers.items() if layer}
        rows = [self._row(stamp) for stamp in scene.stamps if stamp.visible] if scene else []
        # Only in a frame that had nothing else to paint.
        self._coming = scene.coming if scene and len(self._buffers) == painted_before else None
        background = scene.background if scene else "#ffffff"
        if (rows, background, layers) == self._last and not self._waiting.get("canvases"):
            return
        places = {row: place for place, row in enumerate(self._last[0])}
        picture: dict[str, Any] = {"stamps": [places.get(row, row) for row in rows]}
        if background != self._last[1]:
            picture["background"] = background
        picture |= layers
        self._last = rows, background, layers
        self._add("pictures", picture)
        if len(self._kept) > MOST_SPRITES or self._pixels > MOST_PIXELS:
            picture["forget"] = self._forget_some()

    def paint_ahead(self) -> None:
        """Get ready what the last scene said was coming. It goes with the next message."""
        if self._coming:
            self._row(self._coming)
        self._coming = None

    def _forget_some(self) -> list[int]:
        """Drop the older half of the sprites that this picture does not use."""
        unused = [key for key, kept in self._kept.items() if kept.last_used < self._pictures]
        unused.sort(key=lambda key: self._kept[key].last_used)
        dropped = [self._kept.pop(key) for key in unused[: (len(unused) + 1) // 2]]
        self._pixels -= sum(kept.packed.pixels for kept in dropped)
        return [kept.number for kept in dropped]

    def _add(self, kind: str, item: object) -> None:
        self._waiting.setdefault(kind, []).append(item)

    def encoded(self, canvas: Canvas) -> str:
        """Take a canvas's calls as text. What they copy from goes with the next message."""
        return as_json(canvas.take_calls(), self._send_ahead)

    def _send_ahead(self, source: Canvas | File) -> int | str:
        """Send a canvas or a picture's file that is being copied from, and return its name."""
        if isinstance(source, Canvas):
            if source.calls:
                calls = self.encoded(source)
                self._add("canvases", [source.number, source.width, source.height, calls])
            return source.number
        name = f"file {hash(source)}"
        if name not in self._files:
            self._files.add(name)
            self._add("files", [name, source.address()])
        return name

    def _row(self, stamp: Stamp) -> Row:
        turn = _ready_turn(stamp) if stamp.angle else 0
        kept = self._kept.get((stamp.sprite, turn)) or self._send(stamp.sprite, turn)
        kept.last_used, number = self._pictures, kept.number
        _, _, (left, top), (across, down) = kept.packed
        if turn or stamp.plain:
            x, y = stamp.corner(self.ratio, across, down)
            row: Row = number, x + left, y + top
        else:
            a, b, c, d, e, f = stamp.matrix(self.ratio, across, down)
            e, f = e + a * left + c * top, f + b * left + d * top
            row = number, *[round(n * PARTS) for n in (a, b, c, d, e, f)]
        return row if stamp.alpha >= 1 else (*row, round(stamp.alpha, 2))

    def _send(self, sprite: Sprite, turn: int) -> Kept:
        packed = _packed(sprite, self.ratio, turn)
        self._count += 1
        self._pixels += packed.pixels
        self._add("sprites", self._count)
        self._buffers.append(packed.png)
        self._kept[sprite, turn] = Kept(self._count, packed)
        return self._kept[sprite, turn]


def _ready_turn(stamp: Stamp) -> int:
    """The degrees by which a stamp's sprite is best sent already turned."""
    if stamp.angle % 90 or stamp.scale_x != 1 or stamp.scale_y != 1:
        return 0
    return int(stamp.angle) if stamp.sprite.width * stamp.sprite.unit >= LARGE else 0


@lru_cache(maxsize=200)
def _packed(sprite: Sprite, scale: float, angle: int) -> Packed:
    image = painted(sprite, scale).rotate(angle, expand=True)
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    left, top = max(0, left - 1), max(0, top - 1)  # an empty pixel keeps a turned edge smooth
    part = image.crop((left, top, right, bottom))
    if part.getchannel("A").getextrema()[0] == 255:
        part = part.convert("RGB")  # A browser copies these, and has to blend the others.
    return Packed(as_png(part, effort=1), part.width * part.height, (left, top), image.size)
