"""A level that is still being painted, and the changes that can be made to it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cached_property
from itertools import product

from gravitykit.files.maps import find
from gravitykit.game.cells import Cell, cell_of
from gravitykit.game.level import Level
from gravitykit.game.terrain.slides import Slide
from gravitykit.safety.errors import LevelError

LONGEST_SIDE, MOST_CELLS = 250, 12_000
TELEPORTS = "123456789"
NEXT_TELEPORT = "teleport"  # the brush that finishes a pair, or else begins a new one
RAMP = "slope"  # the brush that builds a slope from the first cell to the last, on rock


def check_size(width: int, height: int) -> None:
    if not (0 < min(width, height) <= max(width, height) <= LONGEST_SIDE) or (
        width * height > MOST_CELLS
    ):
        raise LevelError(
            f"The editor takes from 1 to {LONGEST_SIDE} cells a side and {MOST_CELLS:,} in all, "
            f"not {width} by {height}. A bigger level can be typed as text."
        )


class Draft(Level):
    """Like a Level, but it may be half made: a teleport can wait for its twin.

    It always has exactly one start. Cells are (x, y) from the bottom left.
    """

    def __post_init__(self) -> None:
        check_size(self.width, self.height)

    @classmethod
    def of(cls, level: Level) -> Draft:
        return cls(**{field.name: getattr(level, field.name) for field in fields(Level)})

    def finished(self) -> Level:
        """The Level itself, or a LevelError that says what is still missing."""
        return Level(**{field.name: getattr(self, field.name) for field in fields(Level)})

    @cached_property
    def problem(self) -> str:
        """Why this cannot be played yet, or "" if it can."""
        try:
            self.finished()
        except LevelError as error:
            return str(error)
        return ""

    @cached_property
    def slides(self) -> tuple[Slide, ...]:
        try:
            return super().slides
        except LevelError:  # There are too many to draw, and `problem` says so.
            return ()

    def painted(self, cells: Iterable[Cell], brush: str) -> Draft:
        """A copy with a character in these cells. Painting the start moves it; nothing covers it.

        >>> Draft.parse("P..\\n###").painted([(0, 1), (1, 1), (9, 9)], "*").rows
        ('P*.', '###')
        """
        cells, start = list(cells), cell_of(self.start)
        if brush == RAMP:
            return self._with_ramp(cells[0], cells[-1]) if cells else self
        cells = [cell for cell in cells if self.contains(cell) and cell != start]
        if not cells:
            return self
        brush = self._next_teleport() if brush == NEXT_TELEPORT else brush
        if brush == "P" or self.legend[brush].name == "teleport":
            cells = cells[-1:]
        changes = dict.fromkeys(cells, brush) | ({start: "."} if brush == "P" else {})
        grid = [list(row) for row in self.rows]
        for (x, y), character in changes.items():
            grid[-1 - y][x] = character
        return replace(self, rows=tuple(map("".join, grid)))

    def _with_ramp(self, first: Cell, last: Cell) -> Draft:
        """A slope across the box between two cells. Along one row, it rises the way it was dragged.

        >>> Draft.parse("P....\\n.....").painted([(1, 0), (4, 1)], RAMP).rows
        ('P..//', './/##')
        """
        (foot_x, foot_y), (top_x, top_y) = (first, last) if first[1] <= last[1] else (last, first)
        way = 1 if top_x >= foot_x else -1
        xs, ys = range(foot_x, top_x + way, way), range(foot_y, top_y + 1)
        steps = min(len(xs), len(ys))  # Each is one run of a row, or one stack in a column.
        slope: list[Cell] = []
        rock: list[Cell] = []
        for step in range(steps):
            across = xs[step * len(xs) // steps : (step + 1) * len(xs) // steps]
            low, high = step * len(ys) // steps, (step + 1) * len(ys) // steps
            slope += product(across, ys[low:high])
            rock += (at for at in product(across, ys[:low]) if not self._is_block(at))
        character = "\\" if way < 0 and "\\" not in self.tiles else "/"
        return self.painted(rock, "#").painted(slope, character)

    def _is_block(self, cell: Cell) -> bool:
        return self.tile_at(cell).solid and cell not in self.slopes

    def _next_teleport(self) -> str:
        digits = [digit for digit in TELEPORTS if self.legend[digit].name == "teleport"]
        for wanted in (1, 0):
            for digit in digits:
                if sum(row.count(digit) for row in self.rows) == wanted:
                    return digit
        raise LevelError("Every pair of teleports is in use. Rub one out first.")

    def resized(self, width: int, height: int) -> Draft:
        """Grow or cut at the right and the top, so that planets and zones stay where they are.

        >>> Draft.parse("..P\\n###").resized(2, 3).rows
        ('..', '.P', '##')
        """
        check_size(width, height)
        rows = [row.ljust(width, ".")[:width] for row in ("",) * height + self.rows][-height:]
        if next(find(rows, "P"), None) is None:
            x, y = min(int(self.start.x), width - 1), min(int(self.start.y), height - 1)
            rows[-1 - y] = f"{rows[-1 - y][:x]}P{rows[-1 - y][x + 1 :]}"
        return replace(self, rows=tuple(rows))


BLANK = Draft(("." * 28,) * 11 + ("..P" + "." * 22 + "E..",) + ("#" * 28,) * 2)
