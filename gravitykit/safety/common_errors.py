"""The errors that beginners meet most while their code runs, and what to say of each.

A sentence says only what the error shows. Where it could have two causes, it gives both.
"""

from gravitykit.safety import typing_slips

IN_MATH = "sqrt|sin|cos|tan|atan|atan2|hypot|pi|radians|degrees|floor|ceil|copysign"

# A pattern for the error's type and message, with the line that raised it beneath them; the
# mistake's name, which is by default the error's type; and the sentence, in which \1 is the
# pattern's first group. The first match wins.
ERRORS = [
    (r"for \^=?:|ufunc 'bitwise_xor'", *typing_slips.CARET),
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
        r"'tuple' object is not callable\n.*\) *\(",
        "missing comma",
        "Two tuples side by side need a comma between them: `(0, 1), (4, 3)`. If you mean to "
        "multiply, it needs a `*`, and a decimal needs a point.",
    ),
    (
        r"'(?:int|float|tuple|Vec)' object is not callable\n.*?"
        r"([\w.]*\.(?:pi|shape|x|y))\(\)",
        "called a value",
        r"`\1` is a value, and not a function, so leave out the `()` after it.",
    ),
    (
        r"object is not callable\n.*?((?<![\w.])[\d.]*\d|\)) *\(",
        "missing *",
        r"A `*` is missing between `\1` and `(`. Python never multiplies without one.",
    ),
    (
        r"'(list|dict|tuple|str|numpy.ndarray|Memory)' object is not callable",
        "round brackets for square",
        "Round brackets call a function. To pick out an item, use square ones: `items[0]`.",
    ),
    (
        r"'(function|method|builtin_function_or_method|type)' object is not subscriptable|"
        r"type '\w+' is not subscriptable",
        "square brackets for round",
        "Square brackets pick out an item. To call a function, use round ones: `abs(x)`.",
    ),
    (
        r"'bool' object is not callable",
        "called a value",
        "That is already `True` or `False`, and not a function, so leave out the `()` after it.",
    ),
    (
        r"'(int|float|Vec|numpy.float64)' object is not callable",
        "missing *",
        "Brackets straight after a value mean a call, so either a `*` is missing, as in "
        "`a * (b + c)`, or that name holds a value, which needs no brackets.",
    ),
    (
        r"^ValueError: (math domain error|expected a nonnegative input.*)\n(?!.*(log|asin|acos))",
        "root of a negative number",
        "A negative number has no square root, so check the signs of what goes in.",
    ),
    (
        r"(can't set attribute|cannot assign to field|not support item assignment).*\n *state\.",
        "changed part of a Vec",
        "A state cannot be changed. Its methods, such as `state.changed(...)`, each make a new "
        "one for you to return.",
    ),
    (
        r"can't set attribute|cannot assign to field|"
        r"'(Vec|tuple)' object does not support item assignment",
        "changed part of a Vec",
        "That value cannot be changed, so make a new one. For a Vec, that looks like "
        "`velocity = Vec(7, velocity.y)`.",
    ),
    (
        r"'tuple' object has no attribute '(x|y|length|unit|dot)'",
        "a tuple for a Vec",
        "That is a plain tuple. Its items are `[0]`, `[1]` and so on, or you can share them out: "
        "`first, second = ...`. For `.x` or `.length()`, it must be made with `Vec(x, y)`.",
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
        r"'int' object is not iterable.*\n *for \w+ in "
        r"(?!.*\b(?:sum|min|max|list|set|sorted)\()(.+?) *: *(#.*)?$",
        "looped over a number",
        r"A loop cannot go through a plain number: to go round that many times, loop over "
        r"`range(\1)`.",
    ),
    (
        r"'NoneType'",
        "used None",
        "Something on this line is `None`, which is also what a function gives if it ends "
        "without a `return`.",
    ),
    (
        r"(values to unpack|cannot unpack).*\n *for .*,.* in \w+ *:",
        "wrong number of values",
        "Each item must have as many parts as there are names after `for`. To number the items "
        "of a list or a text, use `enumerate(...)`. If it is a dictionary, use its `.items()`.",
    ),
    (
        r"values to unpack|cannot unpack",
        "wrong number of values",
        "There must be as many names on the left as there are values to share out among them.",
    ),
    (
        r"set\.add\(\) takes exactly one argument \([2-9]",
        "added several values",
        "`add` adds one item, so to add a tuple takes two pairs of brackets: `cells.add((x, y))`.",
    ),
    (
        r"atan2 expected 2 arguments",
        "wrong arguments in a call",
        "`math.atan2` takes two numbers, with a comma between them: `math.atan2(y, x)`.",
    ),
    (
        r"'set' object has no attribute '(append|push)'",
        "",
        "That is a set, which has `add` where a list has `append`.",
    ),
    (
        r"'list' object has no attribute '(add|push)'",
        "",
        "That is a list, which has `append` where a set has `add`.",
    ),
    (
        r"'dict' object has no attribute '(append|add)'",
        "",
        "That is a dictionary, as `{}` always is. For `add`, start from `set()`, and for `append`, "
        "from `[]`. If you do want a dictionary, add to it with `things[key] = value`.",
    ),
    (
        r"'str' object has no attribute 'reverse",
        "",
        "Text cannot be changed, but `text[::-1]` makes a backwards copy of it.",
    ),
    (
        r"only integer scalar arrays can be converted",
        "an array for one number",
        "One whole number is needed here, and this is an array. A loop over a matrix gives whole "
        "rows, so it takes a second loop to reach each cell.",
    ),
    (
        r"'(?:int|float|numpy.float64)' object (?:has no attribute '|is not subscriptable|"
        r"does not support item)|type '(int|float)' has no len",
        "treated a number as something more",
        "That is one plain number, so it has no parts, such as `.x` or `[0]`, and no length.",
    ),
    (
        r"'(int|float)' object is not iterable\n *(\w+) *\+= *(?!.*\b(sum|min|max)\()",
        "",
        r"`+=` can join only another list to a list. For one item, use `\2.append(...)`.",
    ),
    (
        r"list assignment index out of range",
        "",
        "The list has no item there yet to replace. To make a list longer, use `append`.",
    ),
    (
        r"module 'math' has no attribute '(?i:sq|root)",
        "",
        "The square root is `math.sqrt(x)`, and the square is `x ** 2`.",
    ),
    (
        r"'(int|float|numpy.float64)' object is not iterable",
        "",
        "One number stands where several are needed. To count up to a number, use `range(...)`.",
    ),
    (
        r"arrays can be converted to Python scalars",
        "an array for one number",
        "That function takes one number, and was given a whole array. If you want one number, "
        "take the array's `.mean()` or `.sum()` first. For them all, use `np.` for `math.`.",
    ),
    (
        r"could not be broadcast together",
        "arrays of different lengths",
        "Arrays are worked out item by item, so these two must be of the same length.",
    ),
    (
        r"unhashable type: '(list|numpy.ndarray)'",
        "",
        "A set or a dictionary's key cannot hold a list. If that list is one pair, use a tuple: "
        "`(x, y)`. If it holds several items, loop over it and take one at a time.",
    ),
    (
        r"'str' object does not support item assignment",
        "",
        "Text cannot be changed, so make new text, with `replace` or by joining pieces with `+`.",
    ),
    (
        r"'Controls' object (has no attribute|is not subscriptable)",
        "no such control",
        "The controls are `controls.left`, `.right`, `.up`, `.down`, `.jump` and `.actions`.",
    ),
    (
        r"^TypeError: .*(missing \d+ required|positional arguments? but|takes (exactly|no) |"
        r"expected.* arguments?, got|"
        r"unexpected keyword|multiple values for)",
        "wrong arguments in a call",
        "A function on this line is not given the arguments that it takes, which Shift + Tab on "
        "its name will show.",
    ),
    (
        r"^(Type|Attribute)Error: .*'(function|method|builtin_function_or_method)'",
        "method not called",
        "A function needs brackets after its name to do its work, with whatever it takes "
        "inside them.",
    ),
    (
        r"changed size during iteration",
        "changed what it was looping over",
        "You cannot add or delete while you loop over the same thing, so loop over a list of it.",
    ),
    (
        r"not by another Vec|for \*\* or pow\(\): 'Vec'",
        "treated a Vec as a number",
        "A `Vec` cannot be squared, or multiplied by another. Work with its `.length()`, or its "
        "`.x` and `.y`, which are plain numbers.",
    ),
    (
        r"added to another Vec, but not to 0\.\n.*(\bsum\(|\+=)",
        "treated a Vec as a number",
        "A total of Vecs must start from `Vec(0, 0)`, not from 0. With `sum`, that is "
        "`sum(arrows, Vec(0, 0))`.",
    ),
    (
        r"^TypeError: (.*(operand|not supported between|must be real number).*\bVec\b|A Vec can|"
        r"Only another Vec)",
        "treated a Vec as a number",
        "A `Vec` is not a plain number: you can add it to another `Vec`, multiply or divide it by "
        "a number, or use its `.x`, `.y` or `.length()`.",
    ),
    (
        r"'(list_reverseiterator|reversed)'|not \"reversed\"",
        "",
        "`reversed(...)` is only for looping over. For text or a list backwards, use `[::-1]`.",
    ),
    (
        r"can only concatenate str \(not \"(int|float)|for \+=?: '(int|float)' and 'str'",
        "mixed text and numbers",
        'Anything in quotes is text, even `"5"`, and `+` cannot join text to a number. '
        "`str(number)` makes text of a number.",
    ),
    (
        r"^TypeError: (can only concatenate str|.*(operand|not supported between).*'str')",
        "mixed text and numbers",
        'Anything in quotes is text, even `"5"`, and text cannot be used in that way. '
        "A number has no quotes.",
    ),
    (
        r"^TypeError: (can't multiply sequence by non-int|can only concatenate (tuple|list)|"
        r".*(operand|not supported between|must be real number).*\b(tuple|list|set|dict)\b)",
        "several values for one number",
        "Something on this line is not one number, but a tuple, a list, text or the like. "
        "A comma makes a tuple, and square brackets make a list.",
    ),
    (
        r"list indices must be integers or slices, not tuple",
        "",
        "That is a list, which takes only one number in its square brackets. To use a pair as a "
        "key, start from a dictionary, `{}`. For a list of lists, use two pairs of brackets.",
    ),
    (
        r"indices must be integers.*, not '?(str|tuple|list|Vec)",
        "",
        "Square brackets need a position, such as 0, and were given something else. An "
        "item that you already have needs no looking up.",
    ),
    (
        r"'(list|tuple|str|numpy.ndarray)' object cannot be interpreted as an integer",
        "",
        "One whole number is needed here. For how many items there are, use `len(...)`.",
    ),
    (
        r"indices must be integers|cannot be interpreted as an integer|"
        r"only integers, slices",
        "not a whole number",
        "A whole number is needed here, and `/` never gives one, though `int(...)` does.",
    ),
    (
        rf"^NameError: name '({IN_MATH})' is not defined",
        "",
        "That name lives in the `math` module, so put `math.` in front of it.",
    ),
    (
        r"^UnboundLocalError.*?'(\w+)'",
        "",
        r"`\1` is used before this function has given it a value. Set it further up, on a line "
        "that runs in every case.",
    ),
    (r"^ZeroDivisionError", "", "Something that you divide by is zero here."),
    (
        r"^IndexError: .*out of (?:range|bounds).*\n.*\[(\w+ *\+ *1)\]",
        "",
        r"There is no item at that position: they run from 0 to the length minus 1. If `\1` has "
        "gone past the end, make the loop go round one time fewer.",
    ),
    (r"^IndexError: .*empty", "", "There is nothing left in it to take."),
    (
        r"^IndexError: .*out of (range|bounds)",
        "",
        "There is no item at that position: they run from 0 to the length minus 1.",
    ),
    (
        r"^KeyError.*\n.*\w\[[^]]*\]\[",
        "",
        "That key is not there. If the keys are pairs, both parts go in one pair of brackets: "
        "`tiles[x, y]`.",
    ),
    (
        r"^KeyError.*\n.*\.remove\(",
        "",
        "`remove` fails if the item is not in the set, and `discard` does not.",
    ),
    (
        r"^KeyError",
        "",
        "That key is not there. A key must be stored before it is read, and match "
        "exactly. You can test with `in` first.",
    ),
    (r"^RecursionError", "", "A function keeps calling itself, and never stops."),
    (r"^OverflowError", "", "A number has grown too big to hold."),
    (r"^ModuleNotFoundError", "", "No module of that name is installed, so check its spelling."),
    (r"^FileNotFoundError", "", "There is no such file, so check its name and its folder."),
    (r"^KeyboardInterrupt", "", "It was stopped before it had finished."),
]
