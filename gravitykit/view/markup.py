"""The game's art as parts of a web page, for the menus and the editor."""

import base64
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import features

from gravitykit.game.level import BUILT_IN
from gravitykit.view.art import lettering, palette
from gravitykit.view.art.platformer.posters import tile_icon
from gravitykit.view.render.pictures import to_image
from gravitykit.view.render.scene import Scene

HERE = Path(__file__).parent
# Each built-in tile's name, and what it does. One teleport stands for all nine.
TILE_GUIDE = {
    "#": ("Rock", "Solid ground"),
    ".": ("Rubber", "Rubs out"),
    "P": ("Start", "Where you begin"),
    "*": ("Fuel", "Collect it all"),
    "E": ("Ship", "Opens when it has all the fuel"),
    "X": ("Spikes", "One touch loses"),
    "/": ("Slope", "Drag from its foot to its top"),
    "~": ("Ice", "Hardly any grip"),
    "=": ("Ledge", "Jump up through it"),
    "B": ("Bounce block", "Gives back half your fall"),
    "S": ("Spring", "Launches you"),
    "-": ("Slide", "Carries you along"),
    "|": ("Lift", "Carries you up and down"),
    "^": ("Switch", "Gravity follows the arrow"),
    "v": ("Down switch", "Gravity points down"),
    "R": ("Turn switch", "Turns gravity by a quarter"),
    "<": ("Left switch", "Gravity points left"),
    ">": ("Right switch", "Gravity points right"),
    "T": ("Power", "Turns all switches off or on"),
    "U": ("Timed switch", "Gravity points up for 3 s"),
    "D": ("Timed down switch", "Gravity points down for 3 s"),
    "1": ("Teleport", "Leads to its twin"),
    "K": ("Key", "Opens one lock"),
    "L": ("Lock", "Solid until you bring a key"),
    "F": ("Flag", "Losing comes back here"),
    "G": ("Walker", "Land on it, or keep away"),
    "O": ("Boulder", "Push it, or stand on it"),
    "H": ("Hook", "Hold jump below it to swing"),
    "W": ("Water", "You float in it"),
    "A": ("Fan", "Its wind lifts you"),
}


def image_url(scene: Scene, scale: float = 2) -> str:
    """The scene as an address that holds the picture itself."""
    file, image = BytesIO(), to_image(scene, scale)
    kind = "jpeg" if features.check_codec("jpg") else "png"  # A browser's Pillow may have no JPEG.
    image.save(file, kind, quality=92, subsampling=0, compress_level=1)
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"


@cache
def icon_url(character: str) -> str:
    """The picture of a built-in tile."""
    return image_url(tile_icon(character if character in BUILT_IN else "."))


def capitals(words: str) -> Markup:
    """The words in the game's own letters, as tall as the text round them and in its colour."""
    if not set(words.upper()) <= lettering.STROKES.keys():
        return Markup.escape(words)
    strokes, width = lettering._layout(words.upper())
    # Each stroke names its first point twice, so that one of a single point draws a dot.
    path = "".join("M" + " ".join(f"{x:.1f},{y:g}" for x, y in (s[0], *s)) for s in strokes)
    return Markup(
        '<svg class="gravitykit-capitals" role="img" aria-label="{}" viewBox="{:.1f} -4 {:.1f} 8">'
        '<path d="{}"/></svg>'
    ).format(words, -width / 2 - 1, width + 2, path)


def style_sheet(name: str) -> str:
    """A style sheet, after the game's colours and the rules that menus and editor share."""
    colours = (
        f"--{key.lower()}: {value};" for key, value in vars(palette).items() if key.isupper()
    )
    sheets = ((HERE / each).read_text("utf-8") for each in ("panel.css", name))
    return "\n".join([f".gravitykit-panel {{ {' '.join(colours)} }}", *sheets])


def script(name: str) -> str:
    """A script, after the functions that menus and editor share."""
    shared = ("live/page/feedback.js", "live/page/devices.js", "panel.js")
    return "\n".join((HERE / each).read_text("utf-8") for each in (*shared, name))


_templates = Environment(loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined)
_templates.globals |= {"capitals": capitals, "icon_url": icon_url, "guide": TILE_GUIDE}


def render(name: str, **values: Any) -> str:
    """Fill in a template. Whatever a person has typed stays text."""
    return _templates.get_template(name).render(values)
