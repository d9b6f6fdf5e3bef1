"""A page has no Jupyter. These take the place of what a program may want from a notebook."""

import builtins
import sys
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import gravitykit
from gravitykit.safety.errors import PlainError
from gravitykit.view.render import recorded_canvas

FOR_THE_AUTHOR = ["ask", "Question", "Choice", "check", "keep", "save_gif", "share", "show_source"]
JUPYTER = ["IPython", "IPython.display", "ipycanvas", "ipywidgets"]
ONLY_THESE = "Of Jupyter, a page has only Canvas, Path2D, hold_canvas, Image and display."
SAVE_THE_LEVEL = 'Save the level, and open it with Level.load("its-name.toml").'
OPEN_THE_MARKS = 'Open the saved marks with read_motion("its-name-marks.csv").'


class NeedsANotebook(PlainError, RuntimeError):
    """A program has asked for something that a page cannot give."""


@dataclass(eq=False)
class Image:
    """A picture for `canvas.draw_image`, as ipywidgets has."""

    value: bytes = b""
    format: str = "png"
    width: Any = None
    height: Any = None

    @classmethod
    def from_file(cls, filename: str, **options: Any) -> "Image":
        return cls(Path(filename).read_bytes(), **options)


class Nothing:
    """Does nothing, whatever is asked of it. It is true, for a game under `if check(step):`."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *arguments: Any, **keywords: Any) -> "Nothing":
        return self

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class Absent(Nothing):
    """A widget. It can be made and shown, but a game cannot use it."""

    def __init__(self, name: str, advice: str = ONLY_THESE) -> None:
        super().__init__(name)
        self._advice = advice

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(name) if name.startswith("__") else self._refusal()

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self).update({name: value} if name.startswith("_") else {})

    def _refusal(self) -> NeedsANotebook:
        return NeedsANotebook(f"{self.__name__} works only in a notebook. {self._advice}")


def no_input(prompt: object = "") -> NoReturn:
    raise NeedsANotebook("A page has nowhere to type an answer to input. Do without it.")


def module(name: str, **contents: Any) -> ModuleType:
    """A module in which all else is absent."""

    def absent(part: str) -> Absent:
        if part.startswith("__"):
            raise AttributeError(part)
        return Absent(f"{name}.{part}")

    made = ModuleType(name)
    vars(made).update(contents, __getattr__=absent)
    return made


@contextmanager
def replaced(names: MutableMapping[str, Any], others: dict[str, Any]) -> Iterator[None]:
    """Give some names other meanings for a while."""
    before = {name: names[name] for name in others if name in names}
    names.update(others)
    try:
        yield
    finally:
        for name in others:
            names.pop(name, None)
        names.update(before)


@contextmanager
def installed() -> Iterator[None]:
    """In here, `import ipycanvas`, `check` and the like find the stand-ins."""
    showing = {name: Nothing(name) for name in ("display", "clear_output")}
    drawing = {name: getattr(recorded_canvas, name) for name in ("Canvas", "Path2D", "hold_canvas")}
    display = module("IPython.display", **showing)
    modules = [
        module("IPython", display=display, get_ipython=lambda: None),
        display,
        module("ipycanvas", **drawing),
        module("ipywidgets", Image=Image),
    ]
    tools = {name: Nothing(name) for name in FOR_THE_AUTHOR}
    tools["edit"] = Absent("edit", SAVE_THE_LEVEL)
    tools["track"] = Absent("track", OPEN_THE_MARKS)
    built_in = {"display": showing["display"], "get_ipython": Nothing("get_ipython")}
    with (
        replaced(sys.modules, {each.__name__: each for each in modules}),
        replaced(vars(gravitykit), tools),
        replaced(vars(builtins), built_in | {"input": no_input}),
    ):
        yield
