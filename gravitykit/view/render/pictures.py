"""Turns scenes into PNG pictures and GIFs."""

import math
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from gravitykit.view.render.pen import painted
from gravitykit.view.render.scene import Scene, Stamp

FRAME_SECONDS = 0.05  # GIFs count in hundredths of a second; this is exactly three ticks
UNCHANGED = 255  # the colour number of a GIF's see-through pixels


def to_image(scene: Scene, scale: float = 1) -> Image.Image:
    """The scene as an RGB image, with `scale` real pixels to each of its own."""
    size = round(scene.width * scale), round(scene.height * scale)
    if scale < 1:  # tiles would not be whole pixels, and gaps would open between them
        return to_image(scene).resize(size, Image.Resampling.LANCZOS)
    picture = Image.new("RGB", size, scene.background)
    for stamp in scene.stamps:
        if not stamp.visible:
            continue
        image = painted(stamp.sprite, scale)
        if stamp.plain:
            corner = stamp.corner(scale, *image.size)
        else:
            image, corner = _transformed(image, stamp, scale, size)
        mask = image.getchannel("A")
        if stamp.alpha < 1:
            mask = Image.blend(Image.new("L", mask.size), mask, stamp.alpha)
        picture.paste(image, corner, mask)
    return picture


def _transformed(
    image: Image.Image, stamp: Stamp, scale: float, size: tuple[int, int]
) -> tuple[Image.Image, tuple[int, int]]:
    """The part of a turned or stretched sprite that is in the picture, and its top left."""
    image = ImageOps.expand(image, 1)  # an empty border, for the edge to blur into
    a, b, c, d, e, f = stamp.matrix(scale, *image.size)
    corners = [(u, v) for u in (0, image.width) for v in (0, image.height)]
    xs, ys = [a * u + c * v + e for u, v in corners], [b * u + d * v + f for u, v in corners]
    left, top = max(0, math.floor(min(xs))), max(0, math.floor(min(ys)))
    width = max(1, min(size[0], math.ceil(max(xs))) - left)
    height = max(1, min(size[1], math.ceil(max(ys))) - top)
    # Pillow wants the inverse: for each pixel of the picture, where to look in the sprite.
    x, y, area = left - e, top - f, a * d - b * c
    inverse = [number / area for number in (d, -c, d * x - c * y, -b, a, a * y - b * x)]
    image = image.transform(
        (width, height), Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR
    )
    return image, (left, top)


def png(scene: Scene, scale: float = 1) -> bytes:
    """The scene as a PNG file, with few enough colours to store in a notebook."""
    image = to_image(scene, scale)
    return as_png(image.quantize(palette=_palette(image, 64, 48), dither=Image.Dither.NONE))


def as_png(image: Image.Image, effort: int = 6) -> bytes:
    """The image as a PNG file. An `effort` of 1 is the quickest, and 9 the smallest."""
    file = BytesIO()
    file.name = "picture.png"  # Given a format instead, Pillow first loads four others.
    image.save(file, compress_level=effort)
    return file.getvalue()


def _palette(image: Image.Image, distinct: int, common: int) -> Image.Image:
    """One method keeps small bright things their colour, and the other keeps the sky smooth."""
    sample = image.resize((image.width // 3 + 1, image.height // 3 + 1), Image.Resampling.NEAREST)
    palette = Image.new("P", (1, 1))
    palette.putpalette(
        (image.quantize(distinct, Image.Quantize.FASTOCTREE).getpalette() or [])[: distinct * 3]
        + (sample.quantize(common, Image.Quantize.MEDIANCUT).getpalette() or [])[: common * 3]
    )
    return palette


def gif(scenes: list[Scene]) -> bytes:
    """The scenes as a looping GIF file, FRAME_SECONDS apart, which rests on the last."""
    from PIL import GifImagePlugin  # Only now: a first game on the site would wait for it.

    # Written a frame at a time: Image.save would hold every frame in memory at once.
    samples = [*scenes[:: len(scenes) // 8 + 1], scenes[-1]]
    palette = _palette(
        Image.fromarray(np.vstack([np.asarray(to_image(s)) for s in samples])), 128, 127
    )
    file, previous = BytesIO(), None
    for number, scene in enumerate(scenes, 1):
        frame = to_image(scene).quantize(palette=palette, dither=Image.Dither.NONE)
        pixels = np.asarray(frame)
        if previous is None:
            frame.putpalette([*(palette.getpalette() or []), *[0] * 768][:768])
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
        else:  # long runs of one colour pack tightly
            frame = Image.fromarray(np.where(pixels == previous, np.uint8(UNCHANGED), pixels))
        milliseconds = 1500 if number == len(scenes) else FRAME_SECONDS * 1000
        file.writelines(
            GifImagePlugin.getdata(frame, duration=milliseconds, transparency=UNCHANGED, disposal=1)
        )
        previous = pixels
    return file.getvalue() + b";"
