"""An answer as two puzzles: shuffled, and with blanks. Each is the same every time."""

import keyword
import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

FEWEST_LINES = 3  # Fewer would be no puzzle, so each is cut into pieces.
MOST_PIECES = 9
MOST_BLANKS = 8
TEXT = r"""'[^'\n]*'|"[^"\n]*\""""
PIECE = re.compile(rf"(?:{TEXT}|\S)+")
WORD = re.compile(rf"\w?(?:{TEXT})|#.*|\d+\.?\d*(?:e-?\d+)?|\.?\w+|[-+*/%<>=!]+")
SHOWN = re.compile(r"(?<={)\w+")


class Row(NamedTuple):
    """Pieces to put in order: the parts of one line, or else whole lines."""

    pieces: list[str]
    indent: str = ""
    joint: str = "\n"

    def code(self, pieces: list[str]) -> str:
        return self.indent + self.joint.join(pieces)

    def shuffled(self) -> list[str]:
        """The pieces in a wrong order, if they have one."""
        pieces, dice = list(self.pieces), Random(self.code(self.pieces))
        while pieces == self.pieces and len(set(pieces)) > 1:
            dice.shuffle(pieces)
        return pieces


def rows_of(lines: list[str]) -> list[Row]:
    """The rows of the shuffled puzzle.

    >>> rows_of(["    return v + a * dt"])
    [Row(pieces=['return', 'v', '+', 'a', '*', 'dt'], indent='    ', joint=' ')]
    """
    if len(lines) >= FEWEST_LINES:
        return [Row(gathered(lines, "\n"))]
    return [row_of(line) for line in lines]


def row_of(line: str) -> Row:
    if re.search("#|'''|\"\"\"", line) and "\n" in line:  # Its line breaks matter.
        return Row(gathered(line.split("\n"), "\n"))
    indent = line[: len(line) - len(line.lstrip())]
    return Row(gathered(PIECE.findall(line), " "), indent, " ")


def gathered(pieces: list[str], joint: str) -> list[str]:
    """Neighbours joined, the shortest first, until there are few enough to sort."""
    pieces = list(pieces)
    while len(pieces) > MOST_PIECES:
        first = min(range(len(pieces) - 1), key=lambda n: len(pieces[n] + pieces[n + 1]))
        pieces[first : first + 2] = [joint.join(pieces[first : first + 2])]
    return pieces


def with_blanks(lines: list[str]) -> list[str]:
    """The answer in parts: what is shown, what belongs in a blank, what is shown, and so on."""
    code = "\n".join(lines)
    words = [word for word in words_in(code) if can_be_blank(word[0], code[word.end() :])]
    count = min(len(words), MOST_BLANKS, max(2, len(words) // 3))
    parts, reached = [], 0
    for word in sorted(Random(code).sample(words, count), key=lambda word: word.start()):
        parts += [code[reached : word.start()], word[0]]
        reached = word.end()
    return [*parts, code[reached:]]


def words_in(code: str) -> Iterator[re.Match[str]]:
    """Each name, number, sign and text. An f-string counts as the names that it shows."""
    for word in WORD.finditer(code):
        is_f_string = word[0].startswith(('f"', "f'"))
        yield from SHOWN.finditer(code, *word.span()) if is_f_string else [word]


def can_be_blank(word: str, rest: str) -> bool:
    """Could a student work it out? Not text, or a name that the answer made up at this place."""
    is_being_named = re.match(r"(, \w+)* ?(=(?!=)|in\b|\()", rest) and word.isidentifier()
    is_fixed = keyword.iskeyword(word) or word == "=" or re.search("['\"#]|^[.]", word)
    return not (is_being_named or is_fixed or re.match(r"\.\w+\(", rest))
