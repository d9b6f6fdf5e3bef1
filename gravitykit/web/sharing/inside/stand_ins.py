"""A page has no Jupyter. These take the place of the parts of it that a game's code may mention."""

import builtins
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import gravitykit
from gravitykit.view.render import recorded_canvas

FOR_THE_AUTHOR = ["ask", "check", "keep", "save_gif", "share", "show_source"]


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


def pass_over(*arguments: Any, **keywords: Any) -> bool:
    """Do nothing, and give true, for a game that waits on `if check(step):`."""
    return True


def install() -> None:
    """Make `import ipycanvas` and the like find the stand-ins."""
    display = module("IPython.display", display=pass_over, clear_output=pass_over)
    module("IPython", display=display, get_ipython=lambda: None)
    module("ipywidgets", Image=Image)
    sys.modules["ipycanvas"] = recorded_canvas
    vars(builtins)["display"] = pass_over
    vars(gravitykit).update(dict.fromkeys(FOR_THE_AUTHOR, pass_over))


def module(name: str, **contents: Any) -> ModuleType:
    made = sys.modules[name] = ModuleType(name)
    vars(made).update(contents)
    return made
