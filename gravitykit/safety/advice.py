"""Choosing one plain sentence for an error, from the tables of errors or from its line."""

import builtins
import inspect
import linecache
import math
import re
import traceback
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from gravitykit.folders import PACKAGE
from gravitykit.safety import typing_slips
from gravitykit.safety.common_errors import ERRORS
from gravitykit.safety.errors import suggest
from gravitykit.safety.syntax_errors import SYNTAX_ERRORS
from gravitykit.safety.watching import in_library


class Advice(NamedTuple):
    """What kind of mistake it is, in a few words, and what to do about it."""

    mistake: str
    sentence: str


IMPORTS = {
    "math": "import math",
    "random": "import random",
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
    "Vec": "from gravitykit import Vec",
}

# Each is given an unknown name, and says where to get it, or "". The course's kernels add one.
name_finders: list[Callable[[str], str]] = []


def advise(error: BaseException) -> Advice:
    """What to tell a beginner about an error. The sentence is empty if we have nothing to add."""
    sort = type(error).__name__
    line = line_of(error)
    text = f"{sort}: {str(error)[:1000]}\n{line}"
    if slip := slip_in(error, line):
        return slip
    if type(error) is NameError and error.name:
        for find in name_finders:
            if sentence := find(error.name):
                return Advice(sort, sentence)
    if sentence := hidden(error, line):
        return Advice("a variable hides a function", sentence)
    if sentence := misused(error):
        return Advice(sort, sentence)
    for pattern, mistake, sentence in [*ERRORS, *SYNTAX_ERRORS]:
        if found := re.search(pattern, text):
            exact = how_to_call(error, mistake) or not_called(error, mistake, line)
            return Advice(mistake or sort, exact or found.expand(sentence))
    if isinstance(error, NameError) and error.name:
        return Advice(sort, about_a_name(error.name, error, line))
    if isinstance(error, AttributeError) and error.name:
        if is_remembered(error.name, error.obj):
            return Advice(sort, f'That is kept in its memory: `.memory["{error.name}"]`.')
        is_for_numbers = type(error.obj).__name__ == "ndarray" or error.obj is math
        if is_for_numbers and (meant := in_a_module(error.name, error)):
            return Advice(
                sort, f"That has nothing called `{error.name}`, but `{meant}(...)` exists."
            )
        public = [name for name in dir(error.obj) if not name.startswith("_")]
        public = [name for name in public if name not in (error.name, "count", "index")]
        meant = suggest(error.name, public, most_listed=12)
        return Advice(sort, f"That has nothing called `{error.name}`. {meant}".strip())
    return Advice(sort, "")


def line_of(error: BaseException) -> str:
    """The student's line that led to an error, or else the last one."""
    if isinstance(error, SyntaxError):
        return (error.text or "").rstrip()[:1000]
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not in_library(frame.filename)] or frames
    return (theirs[-1].line or "")[:1000] if theirs else ""


def slip_in(error: BaseException, line: str) -> Advice | None:
    """A slip of typing in the line, if it is one that gives this error."""
    if isinstance(error, SyntaxError) and "never closed" in error.msg:
        sentence = typing_slips.left_open((error.text or "")[: error.offset])
        return Advice("SyntaxError", sentence) if sentence else None
    if type(error) is SyntaxError and not re.search(
        "unterminated|parenthesis|never closed|unmatched", error.msg
    ):
        sentence = typing_slips.unreadable(line)
        if error.msg.startswith("invalid syntax"):
            sentence = sentence or typing_slips.side_by_side(line)
        return Advice("SyntaxError", sentence) if sentence else None
    is_too_many = re.search(r"tuple|sequence|unpack|argument.* given|, got \d", str(error))
    if isinstance(error, TypeError | ValueError) and is_too_many:
        sentence = typing_slips.comma_in(line) or comma_further_up(error, line)
        return Advice(typing_slips.DECIMAL_COMMA.mistake, sentence) if sentence else None
    return None


def last_frame(error: BaseException) -> FrameType | None:
    """Where an error was raised."""
    return next((frame for frame, _ in reversed([*traceback.walk_tb(error.__traceback__)])), None)


def comma_further_up(error: BaseException, line: str) -> str:
    """A name in this line was set to a number with a comma in it, earlier in the same cell."""
    stack = traceback.walk_tb(error.__traceback__)
    theirs = [each for each in stack if not in_library(each[0].f_code.co_filename)]
    if not theirs or not re.search("tuple|sequence", str(error)):
        return ""
    frame, stopped_at = theirs[-1]
    values, used = {**frame.f_globals, **frame.f_locals}, re.findall(r"(?<![\w.])\w+", line)
    for number in range(stopped_at - 1, 0, -1):
        earlier = linecache.getline(frame.f_code.co_filename, number)
        found = re.match(r" *(\w+) *= *-?\d+,\d+\s*(#|$)", earlier)
        is_its_pair = found and found[1] in used and type(values.get(found[1])) is tuple
        if is_its_pair and (words := typing_slips.comma_in(earlier)):
            return f"In line {number}, {words}"
    return ""


def hidden(error: BaseException, line: str) -> str:
    """A line calls a function whose name a variable has taken."""
    frame, message = last_frame(error), str(error)
    if frame is None:
        return ""
    code, outside = frame.f_code, {**vars(builtins), **frame.f_globals}
    for name in re.findall(r"(?<![\w.])(\w+) *\(", typing_slips.QUOTED.sub("", line)):
        value = frame.f_locals.get(name, outside.get(name))
        is_the_cause = f"'{type(value).__name__}' object is not callable" in message or (
            isinstance(error, UnboundLocalError) and f"'{name}'" in message
        )
        words = (
            f"Your variable `{name}` hides the function `{name}`. Give the variable another name"
        )
        if is_the_cause and name in (*code.co_varnames, *code.co_cellvars):
            if callable(outside.get(name)):
                return f"{words}, everywhere in this function."
        elif is_the_cause and callable(vars(builtins).get(name)):
            return f"{words}, and run `del {name}` once to get the function back."
    return ""


def in_a_module(name: str, error: BaseException) -> str:
    """How to write a function of that name, from a module that the notebook has imported."""
    frame = last_frame(error)
    for short in IMPORTS:
        module = frame.f_globals.get(short) if frame else None
        if inspect.ismodule(module) and callable(vars(module).get(name)):
            return f"{short}.{name}"
    return ""


def how_to_call(error: BaseException, mistake: str) -> str:
    """What a function takes, if it was called with something else and can be found."""
    called = re.match(r"(\w+)(?:\.(\w+))?\(\) ", str(error))
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if mistake != "wrong arguments in a call" or not called or not frames:
        return ""
    function = frames[-1].f_globals.get(called[1])
    if called[2] and called[2] not in ("__new__", "__init__"):
        function = getattr(function, called[2], None)
    if not (inspect.isfunction(function) or inspect.isclass(function)):
        return ""
    try:
        names = [name for name in inspect.signature(function).parameters if name != "self"]
    except ValueError:
        return ""
    return f"That call must have this shape: `{function.__name__}({', '.join(names)})`."


def not_called(error: BaseException, mistake: str, line: str) -> str:
    """The function that a line names with no brackets after it, and what it takes."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if mistake != "method not called" or not frames:
        return ""
    known = {**frames[-1].f_globals, **frames[-1].f_locals}
    for name in re.findall(r"(?<![\w.])(\w+)\b(?! *[(=])", typing_slips.QUOTED.sub("", line)):
        if inspect.isfunction(function := known.get(name)):
            names = ", ".join(inspect.signature(function).parameters)
            return (
                f"`{name}` is a function, so it gives a value only when called: `{name}({names})`."
            )
    return ""


def misused(error: BaseException) -> str:
    """An error deep in the engine is about what the student's line handed to it."""
    frames = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    theirs = [n for n, code in enumerate(frames) if not in_library(code.co_filename)]
    called = frames[theirs[-1] + 1 :] if theirs else []
    is_about_a_kind = re.search(r"has no attribute|unpack|not subscriptable", str(error))
    if not called or not is_about_a_kind or re.search("NoneType|function|'tuple'", str(error)):
        return ""
    code = called[0]
    if not Path(code.co_filename).is_relative_to(PACKAGE) or f"{code.co_name}(" not in line_of(
        error
    ):
        return ""
    names = ", ".join(name for name in code.co_varnames[: code.co_argcount] if name != "self")
    return (
        f"`{code.co_name}({names})` could not use what this line gave it. "
        "Each argument must be the right kind of thing, and in that order."
    )


def given(error: BaseException) -> dict[str, object]:
    """The parameters of the function that raised an error, with their values."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1:]
    return {
        name: frame.f_locals.get(name)
        for frame in frames
        for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]
        if name.isidentifier()
    }


def is_remembered(name: str, state: object) -> bool:
    """Is this one of the game's states, with that name in its memory?"""
    is_ours = type(state).__module__.startswith("gravitykit.")
    return is_ours and name in getattr(state, "memory", ())


def about_a_name(name: str, error: BaseException, line: str) -> str:
    """What to do about a name that Python does not know."""
    frame, known, parameters = last_frame(error), names_in_reach(error), given(error)
    for short, module in frame.f_globals.items() if frame else []:
        full = module.__name__ if inspect.ismodule(module) else ""
        if name == full.split(".")[-1] and not short.startswith("_"):
            return f"Python knows `{name}` by the name it was imported as. Did you mean `{short}`?"
    for short, statement in IMPORTS.items():
        if statement == f"import {name} as {short}":
            return f"`{name}` has not been imported, so run `{statement}`, and call it `{short}`."
    if name in IMPORTS:
        return f"`{name}` has not been imported, so run `{IMPORTS[name]}` first."
    if name.capitalize() in ("True", "False", "None"):
        return f"Python spells it with one capital letter: `{name.capitalize()}`."
    for owner, value in parameters.items():
        if type(value).__module__.startswith("gravitykit.") and name in dir(value):
            if f"{name}(" in line:  # It may well be meant for some other value.
                return f"`{name}` goes after the value that it works on, as in `(...).{name}()`."
            return f"Python does not know `{name}` on its own. Did you mean `{owner}.{name}`?"
        if is_remembered(name, value):
            meant = f'{owner}.memory["{name}"]'
            return f"Python does not know `{name}` on its own. Did you mean `{meant}`?"
    own = list(frame.f_locals) if frame and parameters else []
    for first in (each for each in own if name.startswith(each)):
        if (rest := name.removeprefix(first)) in own or rest in ("2", "3"):
            sign = "*" if rest in own else "**"
            return f"Python reads `{name}` as one name. Did you mean `{first} {sign} {rest}`?"
    if meant := suggest(name, [each for each in known if is_a_slip(name, each)], most_listed=0):
        return f"Python does not know `{name}`. {meant}"
    if f"{name}(" in line and (meant := in_a_module(name, error)):
        return f"Python does not know `{name}` on its own. Did you mean `{meant}`?"
    if f"{name}(" in line:
        return (
            f"Python knows no function called `{name}`, so check its spelling, and run the cell "
            "that makes it. One from another lesson must be written in this notebook too."
        )
    could_be_text = re.search(rf"(return|else|[=,\[(]) *{name} *($|[]:,#]|if )", line)
    if parameters:
        return (
            f"Python does not know `{name}`. This function is given "
            f"{', '.join(f'`{each}`' for each in parameters)}. Any other name must be set before "
            f"it is used{', and text needs quotes' if could_be_text else ''}."
        )
    words = f"Python does not know `{name}`, so check its spelling, and run the cell that makes it."
    return words + (f' If it is meant as text, it needs quotes: `"{name}"`.' * bool(could_be_text))


def is_a_slip(typed: str, known: str) -> bool:
    """A notebook has so many names that one which is only rather like it would mislead.

    >>> is_a_slip("hieght", "height"), is_a_slip("replay", "play"), is_a_slip("replay", "ready")
    (True, False, False)
    """
    if abs(len(typed) - len(known)) > 1 + len(typed) // 8:
        return False
    return SequenceMatcher(None, typed.lower(), known.lower()).ratio() >= 0.75


def names_in_reach(error: BaseException) -> list[str]:
    """Every name that the line which raised `error` could have used."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1:]
    names = [name for frame in frames for name in (*frame.f_locals, *frame.f_globals)]
    names += [name for name in vars(builtins) if len(name) > 3]  # `row` is no misspelt `pow`
    return [name for name in names if not name.startswith(("_", "copyright", "credits", "license"))]
