"""Which lines of a code cell are worth printing, and what its stored outputs hold."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from gravitykit.course.markers import MARKER
from gravitykit.course.notebook import Json
from gravitykit.course.statements import Statement, behind, split
from gravitykit.paper.prose import picture_in

SHORT_LISTING, LONGEST_LISTING = 7, 22  # lines
GAMES = {"play", "loop"}
LEVELS = {"Game", "Level", "Tile", "Actor", "Maze", "Chase"}  # A picture shows these better.
CHECKS = {"check", "keep", "ask", "given", "Exercise", "Question", "NAME"}
# A statement that uses one of these does something that only a computer can.
ON_SCREEN = GAMES | CHECKS | {"plt", "display", "ready", "show_source", "get_ipython", "Canvas"}
ON_SCREEN |= {"edit", "share", "track", "save_gif"}
STUB = re.compile(
    r"(?m)^ *# Replace the next line with your answer\.\n.*"
    r"|^ *# Your answer goes here\.(?:\n *pass$)?"
)
NUMBER = re.compile(r"(?m)^(\w+) = None  # Replace None with your answer(?:, in (.*))?\.$")
MAP_ROW = re.compile(r"(?m)^ *(?=\S*P)(?=\S*[.#])[^\s'\"]{4,} *$")  # the one with the player


class Output(NamedTuple):
    picture: str = ""  # a link that holds it
    text: str = ""
    is_game: bool = False


class Code:
    """All the code of a notebook, so that a cell can be judged by what it uses from the others."""

    def __init__(self, solved: list[Json], blank: list[Json]) -> None:
        self.solved, self.blank = solved, blank
        self.statements = statements_in(solved)
        handed_out = {(each.cell, each.source) for each in statements_in(blank)}
        self.secret = [e for e in self.statements if (e.cell, e.source) not in handed_out]
        self.on_screen = set(ON_SCREEN)
        for each in self.statements:  # A function that plots is itself a way to plot.
            if each.is_definition and each.reads & self.on_screen and each not in self.secret:
                self.on_screen |= each.binds

    def used_by(self, cell: int) -> list[Statement]:
        """The cell's own statements, and those above it that they cannot run without."""
        own = [each for each in self.statements if each.cell == cell]
        above = [each for each in self.statements if each.cell < cell]
        return own + behind({name for each in own for name in each.reads}, above)

    def needs_an_answer(self, cell: int) -> bool:
        return any(each in self.secret for each in self.used_by(cell))

    def is_personal(self, cell: int) -> bool:
        """Does it show something else for each student?"""
        return any("NAME" in each.reads for each in self.used_by(cell))

    def has_own_map(self, cell: int) -> bool:
        """Is this a game whose level is typed out for students to see?"""
        seen = [each for each in self.used_by(cell) if each.cell == cell]
        return not any(e in self.secret for e in seen) and any(
            MAP_ROW.search(e.source) for e in seen
        )

    def reads(self, cell: int) -> set[str]:
        return {name for each in self.statements if each.cell == cell for name in each.reads}

    def listing(self, cell: int, *, is_predicted: bool = False) -> str:
        """The student's cell, without the lines that only a computer has a use for.

        What is left of a plot is mere data, and a call may show the answer to a prediction. So
        then there is a listing only if it has a function or a loop to think about.
        """
        source, is_game = self.blank[cell]["source"], bool(self.reads(cell) & GAMES)
        on_screen = self.on_screen | LEVELS if is_game else self.on_screen

        def is_printed(each: Statement) -> bool:
            if each.is_import or each.reads & on_screen or "NAME" in each.binds:
                return bool(STUB.search(each.source))
            is_map = is_game and MAP_ROW.search(each.source) and not STUB.search(each.source)
            return not (is_map or is_predicted and each.all_are(ast.Expr))

        statements = split(source)
        kept = [each for each in statements if is_printed(each)]
        left_out = [each for each in statements if each not in kept]
        has_logic = any(each.is_definition or each.all_are(ast.For, ast.While) for each in kept)
        is_whole = kept and not is_predicted and all(each.is_import for each in left_out)
        is_to_read = is_whole or has_logic or is_game and kept
        return without(left_out, source) if is_to_read or STUB.search(source) else ""

    def is_worth_reading(self, cell: int, listing: str) -> bool:
        """Is it short, or data, or named by the text beside it? The rest is machinery."""
        lines, statements = listing.count("\n") + 1, split(listing)
        functions = {name for each in statements if each.is_definition for name in each.binds}
        beside = "\n".join(each["source"] for each in self.blank[max(0, cell - 1) : cell + 2])
        is_named = not functions or any(f"`{name}`" in beside for name in functions)
        return lines <= (LONGEST_LISTING if is_named else SHORT_LISTING)

    def solution(self, cell: int) -> str:
        """The solved cell, without its markers or its checks."""
        source = self.solved[cell]["source"]
        checks = [e for e in split(source) if e.reads & CHECKS and not e.is_definition]
        return "\n".join(x for x in without(checks, source).split("\n") if not MARKER.match(x))

    def outputs(self, cell: int) -> Iterator[Output]:
        """Pictures and printed text. A verdict, a question or the library's source is neither."""
        reads = self.reads(cell)
        for output in self.solved[cell].get("outputs", []):
            if output.get("name") == "stderr":
                continue
            data = output.get("data", {})
            text = "".join(output.get("text") or data.get("text/plain", ""))
            if "loop" in reads and data:  # Its picture is only a notice to run the cell.
                yield Output(is_game=True)
            elif picture := picture_in(data):
                yield Output(picture, is_game=text.startswith("A game."))
            elif set(data) <= {"text/plain"} and text.strip() and not reads & CHECKS:
                if re.match(r"<|Canvas\(", text) and data:  # the stand-in for a figure or a widget
                    continue
                yield Output(text=text.rstrip())


def statements_in(cells: list[Json]) -> list[Statement]:
    code = [(n, cell["source"]) for n, cell in enumerate(cells) if cell["cell_type"] == "code"]
    return [each for number, source in code for each in split(source, number)]


def without(statements: list[Statement], source: str) -> str:
    rows = {row for each in statements for row in each.rows}
    lines = [line for row, line in enumerate(source.split("\n"), start=1) if row not in rows]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
