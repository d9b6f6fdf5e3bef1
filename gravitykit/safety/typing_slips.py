"""Slips of typing: maths as it is written on paper, which Python reads as something else."""

import re
from typing import NamedTuple


class Slip(NamedTuple):
    """Its name, for a teacher's summary, and the rule that the student needs."""

    mistake: str
    sentence: str


DECIMAL_COMMA = Slip(
    "decimal comma", "In Python a decimal needs a point. A comma makes two separate values."
)
THOUSANDS_COMMA = Slip(
    "comma in a big number",
    "In Python a big number has no commas in it. A comma makes two separate values.",
)
CARET = Slip("^ for a power", "In Python a power is `x ** 2`, not `x ^ 2`.")
ONE_STAR = Slip("* for a power", "One `*` multiplies. A power takes two together: `x ** 2`.")
BRACKETS = Slip(
    "brackets",
    "Look at your brackets. Python works out what is in brackets first, then `**`, then `*`, `/` "
    "and `%` from left to right, and then `+` and `-`.",
)

# Characters from a word processor or a textbook, and what Python has in their place.
STAND_INS = {
    **dict.fromkeys("×·⋅∙", "*"),
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    **{"÷": "/", "²": "**2", "³": "**3", "½": "0.5", "¼": "0.25", "√": "math.sqrt(...)"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "π": "math.pi"},
}
QUOTED = re.compile(r"""'[^']*'|"[^"]*"|#.*""")
WORD = r"(?!(?:and|or|not|in|is|if|else|for)\b)"
KEYWORDS = "and|or|not|in|is|if|elif|else|for|while|return|def|lambda|import|from|as|del|raise"
# A pattern for a line that Python cannot read, and what to say. The first match wins.
UNREADABLE = [
    (r"\belse +if\b|\belseif\b|\belsif\b", "In Python, “else if” is one word: `elif`."),
    (r"^else +[^: ]", "`else` takes no test. Write `else:` alone, or `elif` and a test."),
    (r"^elif *:", "`elif` needs a test. For all the other cases, write `else:`."),
    (
        r"^(Return|If|Elif|Else|For|While|Def|RETURN|IF|ELSE)\b",
        r"Python's own words are in small letters, so `\1` must be too.",
    ),
    (r"=([<>])", r"The `=` comes second: write `\1=`."),
    (r"<>|=!|=/=", "“Is not equal to” is written `!=`."),
    (r"([<>=!]) +=", r"`\1=` is one sign, with no space inside it."),
    (r"&&|\|\||!(?!=)", "Python uses the words `and`, `or` and `not` for `&&`, `||` and `!`."),
    (r"(\w+)(\+|-)\2 *$", r"Python has no `\2\2`. Write `\1 \2= 1`."),
    (r"\* +\*", ONE_STAR.sentence),
    (r"[\w)] +[xX] +" + WORD + r"[\w(]", "In Python, “times” is `*`, not `x`."),
    (
        r'\{(?:(?:[^{}()]|\([^()]*\))*?,)? *(?:""|\w+) *=(?!=)|^"" *=(?!=).*[,}]$',
        'In a dictionary, a `:` goes between each key and its value, not `=`: `{"key": value}`.',
    ),
    (r"^return *=", "`return` takes no `=`. Put the value straight after it."),
    (
        r"^(?:return|if|elif|while)\b(?:[^()]|\([^()]*\))*?(?<![=<>!+*/-])=(?!=)",
        "One `=` gives a name a value. To ask whether two things are equal, write `==`. "
        "To set a name, use a line of its own.",
    ),
    (
        r"(?:\breturn|=) *(pass|break|class|from|in|is)\b *$",
        r'`\1` is a word that Python keeps for itself. For text, put it in quotes: `"\1"`.',
    ),
    (
        r"\b(?:and|or) *([<>]=?|[=!]=)",
        r"`\1` has nothing on its left. Each side of `and` or `or` needs a whole comparison.",
    ),
    (
        r"\b((?:math\.|np\.)?(?:sqrt|sin|cos|tan|radians|abs|len|print|range)) +" + WORD + r"\w",
        r"A function needs brackets round what it is given: `\1(...)`.",
    ),
    (r"\d *% *(?:$|[)*,])", "In Python `%` gives a remainder. Write 80% as `0.8`."),
    (r"\|[^|]+\|", "For the size of a number, write `abs(x)`, not `|x|`."),
    (r"\\ *[\w(]|^(?!.*lambda)(?:return |\w+ *= )[^][{}]*: *[\w(]", "To divide, use `/`."),
    (r'[(,] *"" *=(?!=)', "The name before `=` in a call has no quotes: `remember(keys=1)`."),
    (r"([-+*/%]) *$", r"The line ends in `\1`, with nothing after it."),
    (r"^(?:if|elif|while|for)\b.* (then|do) *:?$", r"Python has no `\1`. End the line with `:`."),
]
SIDE_BY_SIDE = re.compile(rf"(?<![\w.])(?!(?:{KEYWORDS})\b)([\w.]+) +{WORD}(\w[\w.]*)")

AFTER_A_BRACKET = re.compile(rf"(\)) *{WORD}(\w[\w.]*)")


def unreadable(line: str) -> str:
    """What is mistyped in a line that Python could not read, or "" if that is not plain to see.

    >>> unreadable("if speed => 3:")
    'The `=` comes second: write `>=`.'
    """
    code = QUOTED.sub(lambda text: "" if text[0][0] == "#" else '""', line).strip()
    for character in code:
        if character in STAND_INS:
            return f"Python does not know `{character}`. Type `{STAND_INS[character]}` for it."
    for pattern, sentence in UNREADABLE:
        if found := re.search(pattern, code):
            return found.expand(sentence)
    return ""


def left_open(start: str) -> str:
    """About a bracket that is never closed, given its line as far as that bracket.

    >>> left_open("return math.sqrt(")
    'The bracket `math.sqrt(` is never closed, so it needs a `)`.'
    """
    if not (found := re.search(r"[\w.]*([([{])$", start)):
        return ""
    closing = {"(": ")", "[": "]", "{": "}"}[found[1]]
    return f"The bracket `{found[0]}` is never closed, so it needs a `{closing}`."


def side_by_side(line: str) -> str:
    """Two values with no sign between them, as in `2 a`."""
    found = SIDE_BY_SIDE.search(code := QUOTED.sub('""', line)) or AFTER_A_BRACKET.search(code)
    return (
        f"Nothing joins `{found[1]}` to `{found[2]}`. Put a sign such as `*` or a comma "
        "between them, or `_` if they are one name. Leave out any units."
        if found
        else ""
    )


def comma_in(line: str) -> str:
    """The end of a sentence about a comma that may be meant as part of a number.

    >>> comma_in("return 0,5 * a")
    'Python reads `0,5` as two values. If you mean one number, write `0.5`.'
    >>> comma_in("return Vec(0,5), cells[1,2]")
    ''
    """
    code = re.sub(
        r"(?:(?:Vec|min|max|range)\(|[\w\]]\[) *-?\d+,\d+ *[)\]]", "", QUOTED.sub("", line)
    )
    found = re.search(r"(?<![\w.,])(\d+),(\d+)(?![\w.])", code)
    if not found or found[2] == "0":
        return ""
    number = f"`{found[1]}.{found[2]}`"
    if len(found[2]) == 3 and found[1] != "0":
        number += f" or `{found[1]}{found[2]}`"
    return f"Python reads `{found[0]}` as two values. If you mean one number, write {number}."
