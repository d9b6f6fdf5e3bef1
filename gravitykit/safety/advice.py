"""One plain sentence for each of the errors that beginners meet most.

Each says only what the error shows. Where it could have two causes, the sentence gives both.
"""

import builtins
import re
import traceback
from collections.abc import Callable
from typing import NamedTuple

from gravitykit.safety.errors import suggest


class Advice(NamedTuple):
    """What kind of mistake it is, in a few words, and what to do about it."""

    mistake: str
    sentence: str


IN_MATH = "sqrt|sin|cos|tan|atan|atan2|hypot|pi|radians|degrees|floor|ceil|copysign"
IMPORTS = {
    "math": "import math",
    "random": "import random",
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
    "Vec": "from gravitykit import Vec",
}

# A pattern for the error's type and message, with the line that raised it beneath them; the
# mistake's name, which is by default the error's type; and the sentence. The first match wins.
ERRORS = [
    (
        r"for \^:|ufunc 'bitwise_xor'",
        "^ for a power",
        "In Python a power is `x ** 2`, not `x ^ 2`.",
    ),
    (
        r"truth value of an array",
        "one True or False for a whole array",
        "`and`, `or` and `if` need one True or False, and an array holds many: join arrays with "
        "`(a < 0) & (b < 0)`, and choose between them with `np.where`.",
    ),
    (
        r"ufunc 'bitwise_(and|or)'|for [&|]:.*\n.*[<>]",
        "no brackets round a comparison",
        "`&` and `|` join Trues and Falses, and are worked out before `<`, so each comparison "
        "needs brackets: `(a < 0) & (b < 0)`.",
    ),
    (
        r"'(int|float|Vec|numpy.float64)' object is not callable",
        "missing *",
        "Brackets straight after a value mean a call, so either a `*` is missing, as in "
        "`a * (b + c)`, or that name holds a value and not a function.",
    ),
    (
        r"^ValueError: (math domain error|expected a nonnegative input.*)\n(?!.*(log|asin|acos))",
        "root of a negative number",
        "A negative number has no square root, so check the signs of what goes in.",
    ),
    (
        r"can't set attribute|cannot assign to field|"
        r"'(Vec|tuple)' object does not support item assignment",
        "changed part of a Vec",
        "That value cannot be changed, so make a new one, such as `Vec(7, velocity.y)` or "
        "`state.changed(...)`.",
    ),
    (
        r"'tuple' object has no attribute '(x|y|length|unit|dot)'",
        "a tuple for a Vec",
        "That is a plain tuple, so write `Vec(x, y)` for `(x, y)`, or, if a function returned two "
        "things, catch both: `first, second = ...`.",
    ),
    (
        r"'NoneType' object has no attribute 'append'.*\n *(\w+) *= *\1\.append",
        "stored what append gives",
        "`append` changes its list and gives back `None`, so put it on a line of its own, with "
        "no `=`.",
    ),
    (
        r"list\.append\(\) takes exactly one argument \([2-9]",
        "appended several values",
        "`append` adds one item, so to add a tuple takes two pairs of brackets: "
        "`places.append((x, y))`.",
    ),
    (
        r"'int' object is not iterable.*\n *for \w+ in (?!.*\b(sum|min|max|list|set|sorted)\()",
        "looped over a number",
        "A loop cannot go through a plain number: to go round `count` times, loop over "
        "`range(count)`.",
    ),
    (
        r"'NoneType'",
        "used None",
        "Something on this line is `None`, which is also what a function gives if it ends "
        "without a `return`.",
    ),
    (
        r"values to unpack|cannot unpack",
        "wrong number of values",
        "The number of names must match the number of values, so print what is being unpacked.",
    ),
    (
        r"'Controls' object has no attribute",
        "no such control",
        "The controls are `controls.left`, `.right`, `.up`, `.down`, `.jump` and `.actions`.",
    ),
    (
        r"^TypeError: .*(missing \d+ required|positional arguments? but|takes (exactly|no) |"
        r"unexpected keyword|multiple values for)",
        "wrong arguments in a call",
        "A function on this line is not given the arguments that it takes, which Shift + Tab on "
        "its name will show.",
    ),
    (
        r"^(Type|Attribute)Error: .*'(function|method|builtin_function_or_method)'",
        "method not called",
        "A function needs brackets after its name to do its work, as in `arrow.length()`.",
    ),
    (
        r"changed size during iteration",
        "changed what it was looping over",
        "You cannot add or delete while you loop over the same thing, so loop over a list of it.",
    ),
    (
        r"^TypeError: (.*(operand|not supported between|must be real number).*\bVec\b|A Vec can)",
        "treated a Vec as a number",
        "A `Vec` is not a plain number: you can add it to another `Vec`, multiply or divide it by "
        "a number, or use its `.x`, `.y` or `.length()`.",
    ),
    (
        r"^TypeError: (can only concatenate str|.*(operand|not supported between).*'str')",
        "mixed text and numbers",
        'Anything in quotes is text, even `"5"`, and text cannot be used in that way.',
    ),
    (
        r"indices must be integers|cannot be interpreted as an integer|non-int of type 'float'|"
        r"only integers, slices",
        "not a whole number",
        "A whole number is needed here, and `/` never gives one, though `int(...)` does.",
    ),
    (
        rf"^NameError: name '({IN_MATH})' is not defined",
        "",
        "That name lives in the `math` module, so put `math.` in front of it.",
    ),
    (r"^UnboundLocalError", "", "That variable is used before this function has given it a value."),
    (r"^ZeroDivisionError", "", "Something that you divide by is zero here."),
    (r"^IndexError: .*empty", "", "There is nothing left in it to take."),
    (
        r"^IndexError: .*out of (range|bounds)",
        "",
        "There is no item at that position: they run from 0 to the length minus 1.",
    ),
    (r"^KeyError", "", "That is not in the dictionary or set, so test with `in` first."),
    (r"^RecursionError", "", "A function keeps calling itself, and never stops."),
    (r"^OverflowError", "", "A number has grown too big to hold."),
    (r"^ModuleNotFoundError", "", "No module of that name is installed, so check its spelling."),
    (r"^FileNotFoundError", "", "There is no such file, so check its name and its folder."),
    (r"^KeyboardInterrupt", "", "It was stopped before it had finished."),
    (
        r"^(Indentation|Tab)Error: expected an indented",
        "",
        "After a line that ends in `:`, the next must start four spaces further in.",
    ),
    (
        r"^(Indentation|Tab)Error",
        "",
        "This line does not line up with the others in its block, so check the spaces before it.",
    ),
    (
        r"^SyntaxError: leading zeros",
        "",
        "A whole number cannot start with 0, and a decimal needs a point, not a comma: `2.05`.",
    ),
    (r"^SyntaxError: expected ':'", "", "Python expected a `:` where it points."),
    (r"^SyntaxError: .*never closed", "", "A bracket that opens on this line is never closed."),
    (r"^SyntaxError: unterminated", "", "Text that starts on this line has no closing quote."),
    (
        r"^SyntaxError: 'return' outside",
        "",
        "`return` must be inside a function, so it needs spaces before it.",
    ),
    (
        r"^SyntaxError: invalid character",
        "",
        "Python does not know that character, so type it afresh with plain `*`, `-` or quotes.",
    ),
    (
        r"^SyntaxError: invalid decimal",
        "",
        "A number runs straight into a letter, so put a `*` between them or leave out the unit.",
    ),
    (r"^SyntaxError", "", "Python cannot read this line, or the end of the line before it."),
]

# Each is given an unknown name, and says where to get it, or "". The course's kernels add one.
name_finders: list[Callable[[str], str]] = []


def advise(error: BaseException) -> Advice:
    """What to tell a beginner about an error. The sentence is empty if we have nothing to add."""
    sort = type(error).__name__
    frames = traceback.extract_tb(error.__traceback__, limit=-1)
    text = f"{sort}: {str(error)[:1000]}\n{frames[0].line if frames else ''}"
    if type(error) is NameError and error.name:
        for find in name_finders:
            if sentence := find(error.name):
                return Advice(sort, sentence)
    for pattern, mistake, sentence in ERRORS:
        if re.search(pattern, text):
            return Advice(mistake or sort, sentence)
    if isinstance(error, NameError) and error.name:
        return Advice(sort, about_a_name(error.name, names_in_reach(error)))
    if isinstance(error, AttributeError) and error.name:
        public = [name for name in dir(error.obj) if not name.startswith("_")]
        meant = suggest(error.name, set(public) - {error.name}, most_listed=0)
        return Advice(sort, f"That has nothing called `{error.name}`. {meant}".strip())
    return Advice(sort, "")


def about_a_name(name: str, known: list[str]) -> str:
    """What to do about a name that Python does not know."""
    if name in IMPORTS:
        return f"`{name}` has not been imported, so run `{IMPORTS[name]}` first."
    if meant := suggest(name, known, most_listed=0):
        return f"Python does not know `{name}`. {meant}"
    return f"Python does not know `{name}`, so check its spelling, and run the cell that makes it."


def names_in_reach(error: BaseException) -> list[str]:
    """Every name that the line which raised `error` could have used."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1:]
    names = [name for frame in frames for name in (*frame.f_locals, *frame.f_globals)]
    names += [name for name in vars(builtins) if len(name) > 3]  # `row` is no misspelt `pow`
    return [name for name in names if not name.startswith("_")]
