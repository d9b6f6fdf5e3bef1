"""A stand-in for a canvas that notes what is drawn on it, so that a `draw` can be checked."""

import inspect
from functools import cache
from typing import Any, NamedTuple

from gravitykit.course.checking.values import fresh

signature_of = cache(inspect.signature)


class Call(NamedTuple):
    """One use of a canvas method."""

    name: str
    arguments: dict[str, Any]  # by ipycanvas's own parameter names, defaults filled in
    style: dict[str, Any]  # fill_style and the like, as they were set at the time


class Sketch:
    """Takes the calls that an ipycanvas Canvas takes, and refuses the others.

    >>> canvas = Sketch()
    >>> canvas.fill_style = "red"
    >>> canvas.fill_circle(10, 20, radius=5)
    >>> canvas.calls[0].arguments, canvas.calls[0].style
    ({'x': 10, 'y': 20, 'radius': 5}, {'fill_style': 'red'})
    """

    def __init__(self) -> None:
        self.width, self.height = 640, 360
        self.calls: list[Call] = []

    def __repr__(self) -> str:
        return "canvas"

    def named(self, *names: str) -> list[Call]:
        """The calls made to any of these methods, in order."""
        return [call for call in self.calls if call.name in names]

    def __getattr__(self, name: str) -> Any:
        from ipycanvas import Canvas

        method = getattr(Canvas, name)
        if not inspect.isfunction(method):
            return getattr(method, "default_value", None)

        def note(*arguments: Any, **keywords: Any) -> None:
            bound = signature_of(method).bind(self, *arguments, **keywords)
            bound.apply_defaults()
            given = {key: fresh(value) for key, value in bound.arguments.items() if key != "self"}
            style = {k: v for k, v in vars(self).items() if k not in ("calls", "width", "height")}
            self.calls.append(Call(name, given, style))

        return note
