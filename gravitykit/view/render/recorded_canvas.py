"""A canvas with ipycanvas's methods that only writes its calls down, for a browser to repeat.

It needs no Jupyter. `loop` and `play(draw=...)` draw on one, and in a shared page this module
stands in for ipycanvas. live/page/calls.js is the other half.
"""

import base64
import itertools
import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from gravitykit.safety.errors import suggest

Call = tuple[Any, ...]  # the name of a method, and its arguments

# The parameters of each method, which are ipycanvas's. "=" marks one that may be left out.
ARC = "x y radius start_angle end_angle"
SHAPES = {  # each of these comes as fill_... and as stroke_...
    "rect": "x y width height=",
    "rects": "x y width height=",
    "styled_rects": "x y width height color alpha=",
    "circle": "x y radius",
    "circles": "x y radius",
    "styled_circles": "x y radius color alpha=",
    "arc": f"{ARC} anticlockwise=",
    "arcs": f"{ARC} anticlockwise=",
    "styled_arcs": f"{ARC} color alpha= anticlockwise=",
    "polygon": "points",
    "polygons": "points points_per_polygon=",
    "styled_polygons": "points color alpha= points_per_polygon=",
    "text": "text x y max_width=",
}
METHODS = {
    **{f"{how}_{shape}": names for shape, names in SHAPES.items() for how in ("fill", "stroke")},
    **dict.fromkeys(["begin_path", "close_path", "clip", "save", "restore"], ""),
    **dict.fromkeys(["reset_transform", "clear", "flush"], ""),
    **dict.fromkeys(["move_to", "line_to", "translate"], "x y"),
    **dict.fromkeys(["transform", "set_transform"], "a b c d e f"),
    "clear_rect": "x y width height=",
    "stroke_line": "x1 y1 x2 y2",
    "stroke_lines": "points",
    "stroke_line_segments": "points points_per_line_segment=",
    "stroke_styled_line_segments": "points color alpha= points_per_line_segment=",
    "stroke": "path2d=",
    "fill": "rule_or_path=",
    "rect": "x y width height",
    "arc": f"{ARC} anticlockwise=",
    "ellipse": "x y radius_x radius_y rotation start_angle end_angle anticlockwise=",
    "arc_to": "x1 y1 x2 y2 radius",
    "quadratic_curve_to": "cp1x cp1y x y",
    "bezier_curve_to": "cp1x cp1y cp2x cp2y x y",
    "draw_image": "image x= y= width= height=",
    "sleep": "time",
    "rotate": "angle",
    "scale": "x y=",
}
STYLES = {  # and their values to begin with
    "fill_style": "black",
    "stroke_style": "black",
    "global_alpha": 1.0,
    "font": "12px serif",
    "text_align": "start",
    "text_baseline": "alphabetic",
    "direction": "inherit",
    "global_composite_operation": "source-over",
    "line_width": 1.0,
    "line_cap": "butt",
    "line_join": "miter",
    "miter_limit": 10.0,
    "line_dash_offset": 0.0,
    "shadow_offset_x": 0.0,
    "shadow_offset_y": 0.0,
    "shadow_blur": 0.0,
    "shadow_color": "rgba(0, 0, 0, 0)",
    "filter": "none",
    "image_smoothing_enabled": True,
}
MANY = 64  # An array of more numbers is sent as bytes, which are far quicker to write and to read.
_numbers = itertools.count()


class File(NamedTuple):
    """The picture in an Image widget."""

    content: bytes
    format: str  # such as "png"; or "url", if the content is the picture's address

    def address(self) -> str:
        if self.format == "url":
            return self.content.decode()
        return f"data:image/{self.format};base64,{_in_base64(self.content)}"


class Made:
    """A gradient, pattern, path, image or array, which the browser makes when it is used."""

    def __init__(self, *recipe: Any) -> None:
        self.recipe = recipe


def Path2D(value: str) -> Made:
    return Made("path", value)


def hold_canvas(canvas: object = None) -> AbstractContextManager[None]:
    """Calls are always held, until a picture is sent."""
    return nullcontext()


class Canvas:
    """Has ipycanvas's drawing methods and styles, such as `fill_rect` and `fill_style`."""

    def __init__(self, width: int = 700, height: int = 500, **_: Any) -> None:
        self.width, self.height, self.number = int(width), int(height), next(_numbers)
        self.calls: list[Call] = []
        self._dash: list[float] = []

    def take_calls(self) -> list[Call]:
        calls, self.calls = self.calls, []
        return calls

    def __setattr__(self, name: str, value: Any) -> None:
        if name in STYLES:
            self.calls.append(("set", name, value))
        super().__setattr__(name, value)

    def __getattr__(self, name: str) -> Any:
        if name in STYLES:
            return STYLES[name]
        raise AttributeError(
            f"The canvas has no {name!r}. {suggest(name, [*dir(Canvas), *STYLES])}"
        )

    def __deepcopy__(self, _: object) -> "Canvas":
        """A sprite in a loop's state is shared by the copies, as ipycanvas's are."""
        return self

    def set_line_dash(self, segments: Any) -> None:
        self._dash = [*segments] * (1 + len(segments) % 2)
        self.calls.append(("set_line_dash", self._dash))

    def get_line_dash(self) -> list[float]:
        return [*self._dash]

    def create_image_data(self, width: int, height: int) -> Any:
        return np.zeros((width, height, 4), dtype=int)

    def put_image_data(self, image_data: Any, x: float = 0, y: float = 0) -> None:
        image = Image.fromarray(np.asarray(image_data).astype(np.uint8)).convert("RGBA")
        pixels = Made("pixels", image.width, _in_base64(image.tobytes()))
        self.calls.append(("draw_image", pixels, x, y))

    def create_linear_gradient(
        self, x0: float, y0: float, x1: float, y1: float, color_stops: Any
    ) -> Made:
        return Made("linear", x0, y0, x1, y1, color_stops)

    def create_radial_gradient(
        self, x0: float, y0: float, r0: float, x1: float, y1: float, r1: float, color_stops: Any
    ) -> Made:
        return Made("radial", x0, y0, r0, x1, y1, r1, color_stops)

    def create_pattern(self, image: Any, repetition: str = "repeat") -> Made:
        return Made("pattern", image, repetition)


def _recorder(name: str, parameters: list[str]) -> Callable[..., None]:
    kind, needed = Parameter.POSITIONAL_OR_KEYWORD, sum("=" not in each for each in parameters)
    signature = Signature(
        [
            Parameter(each.rstrip("="), kind, default=None if "=" in each else Parameter.empty)
            for each in parameters
        ]
    )

    def record(self: Canvas, *arguments: Any, **named: Any) -> None:
        if named or not needed <= len(arguments) <= len(parameters):
            try:
                bound = signature.bind(*arguments, **named)
            except TypeError as error:
                raise TypeError(f"canvas.{name}{signature}: {error}") from None
            bound.apply_defaults()
            arguments = bound.args
        copies = (_copied(it) if isinstance(it, list | np.ndarray) else it for it in arguments)
        self.calls.append((name, *copies))

    return record


for _name, _parameters in METHODS.items():
    setattr(Canvas, _name, _recorder(_name, _parameters.split()))


def _in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _copied(argument: Any) -> Any:
    """A copy of a list or an array, which may be changed before the picture is sent."""
    is_long = isinstance(argument, np.ndarray) and argument.ndim == 1 and len(argument) > MANY
    if is_long and argument.dtype.kind in "iuf" and np.isfinite(argument).all():
        return Made("numbers", _in_base64(argument.astype("<f8").tobytes()))
    return argument.copy()


def _recipe_of(widget: Any) -> tuple[Any, ...] | None:
    """How to make one of ipycanvas's own paths, gradients and patterns."""
    match type(widget).__name__:
        case "Path2D":
            return "path", widget.value
        case "Pattern":
            return "pattern", widget.image, widget.repetition
        case "LinearGradient":
            return "linear", widget.x0, widget.y0, widget.x1, widget.y1, widget.color_stops
        case "RadialGradient":
            circles = widget.x0, widget.y0, widget.r0, widget.x1, widget.y1, widget.r1
            return "radial", *circles, widget.color_stops
    return None


def as_json(calls: list[Call], name_of: Callable[[Canvas | File], object] = id) -> str:
    """Encode a canvas's calls, or say what cannot be drawn in words that a student can act on.

    `name_of` is asked about each canvas, and each picture's file, that the calls copy from.
    """

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if isinstance(value, Made):
            return {"made": value.recipe}
        if isinstance(value, Canvas):
            return {"canvas": name_of(value)}
        if isinstance(file := getattr(value, "value", None), bytes | memoryview):  # an Image widget
            return {"canvas": name_of(File(bytes(file), value.format))}
        if recipe := _recipe_of(value):
            return {"made": recipe}
        if hasattr(value, "model_id"):  # a real ipycanvas
            return {"widget": value.model_id}
        raise TypeError(f"The canvas takes numbers and text, but it was given {value!r:.60}.")

    try:
        return json.dumps(calls, allow_nan=False, separators=(",", ":"), default=plain)
    except ValueError:
        raise ValueError("The canvas was given nan or inf, which cannot be drawn.") from None
