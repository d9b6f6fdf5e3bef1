"""The order in which a student's code and the teacher's tests are run.

First the notebook runs as nbgrader runs it: from the top, each test where the student's own check
stood, and an error ends its cell. A test that fails there gets more looks, with every statement on
its own: wherever else the student checked, after each change further down, and at the end.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import groupby
from typing import NamedTuple

from gravitykit.course.notebook import MOST_CODE, NotebookCell
from gravitykit.course.statements import Statement, behind, split, written
from gravitykit.grading.hack import Hack, Test
from gravitykit.grading.handout import role

MOST_LOOKS = 10  # in one run through a notebook


class Run(NamedTuple):
    """Statements to run until one of them fails."""

    statements: list[Statement]
    is_students: bool


class Look(NamedTuple):
    """A moment at which to try the tests again: after this cell of the student's."""

    cell: int
    is_last: bool = False


class Plan:
    """One student's cells, laid against the hack's."""

    def __init__(self, hack: Hack, cells: list[NotebookCell]) -> None:
        self.hack, self.cells = hack, cells
        self.statements = statements_of(cells, hack)
        self.by_cell = {n: [*found] for n, found in groupby(self.statements, lambda e: e.cell)}
        self.handed_out = {each.source for each in hack.given + hack.testing}
        for test in hack.tests if hack.setting else []:  # which are handed out sealed
            self.handed_out |= {each.source for each in split(hack.blank[test.cell].source)}
        self.own = [each for each in self.statements if each.source not in self.handed_out]
        self.twins = twins(hack, cells)
        self.places = self._places()

    def _places(self) -> dict[int, int]:
        """For each code cell of the hack, the student's cell that it is, or that it follows."""
        places, reached = {}, -1
        for number, cell in enumerate(self.hack.blank):
            if cell.is_code:
                places[number] = self.twins.get(number, max(reached, self._answered_in(number)))
                reached = max(reached, places[number])
        return places

    def _answered_in(self, number: int) -> int:
        """The student's cell that sets what this cell of the hack sets, or -1."""
        found = [-1]
        for solution in (each for each in self.hack.solved if each.cell == number):
            for name in solution.binds & self.hack.answers:
                theirs = [each for each in self.own if name in each.binds]
                if solution.is_definition:  # not `f = f(3)`
                    theirs = [each for each in theirs if each.is_definition] or theirs
                cells = sorted({each.cell for each in theirs})
                turns = sorted({each.cell for each in self.hack.solved if name in each.binds})
                # One name may stand for several answers in turn.
                found += cells if number == turns[-1] else cells[: turns.index(number) + 1]
        return max(found)

    def in_place(self, unchanged: Set[str] = frozenset()) -> list[Run | Test]:
        """The student's notebook with the teacher's tests in it, as far as the last test.

        The names in `unchanged` are set and changed only as the teacher's notebook does it.
        """
        left_out = {each.cell for each in self.statements if each.error}
        left_out |= {twin for number, twin in self.twins.items() if is_locked(self.hack, number)}
        steps: dict[int, list[Run | Test]] = defaultdict(list)
        for number, statements in self.by_cell.items():
            if self.cells[number].is_code and number not in left_out:
                kept = [each for each in statements if not each.binds & unchanged]
                steps[number].append(Run(kept, True))
        tests = {test.cell: test for test in self.hack.tests}
        for number, place in self.places.items():
            given = [each for each in self.hack.given if each.cell == number]
            missing = self._missing(number, given)
            added = [each for each in given if each in missing or each.binds & unchanged]
            steps[place].append(tests.get(number) or Run(added, False))
        ordered = [step for place in sorted(steps) for step in steps[place]]
        while not isinstance(ordered[-1], Test):
            ordered.pop()
        return ordered

    def _missing(self, number: int, given: list[Statement]) -> list[Statement]:
        """What the teacher's cell holds that the student's notebook should, but does not."""
        if number not in self.twins:
            present = {each.source for each in self.statements}
            edited = {name for each in self.own for name in each.binds}
            return [each for each in given if not (each.source in present or each.binds & edited)]
        if is_locked(self.hack, number):
            return given
        return [each for each in given if each.source not in self.hack.blank[number].source]

    def orders(self) -> list[list[int]]:
        """The cells from the top, and then in the order of their last run, if that differs."""
        run = [number for number, cell in enumerate(self.cells) if cell.ran is not None]
        as_run = sorted(run, key=lambda number: self.cells[number].ran or 0)
        return [list(range(len(self.cells))), *([as_run] if as_run != run else [])]

    def looks(self, order: list[int], tests: list[Test]) -> Iterator[Run | Look]:
        """The cells in this order, a statement at a time, and the moments to try these tests."""
        first = min(each.cell for each in self.hack.solved)
        yield from (Run([each], False) for each in self.hack.given if each.cell < first)
        names = {name for test in tests for name in test.reads & self.hack.answers}
        changes = behind(names, self.own)
        home = min(self.places[test.cell] for test in tests)
        checked = {self.twins.get(test.cell) for test in tests}
        moments = [each for each in self.statements if each.is_check and each.reads & names]
        moments += {each.cell: each for each in changes if each.cell >= home}.values()
        tests_own = {each.source for each in self.hack.testing}
        steps: list[Run | Look] = []
        for number in order:
            for each in self.by_cell.get(number, []):
                steps += [] if each.error or each.source in tests_own else [Run([each], True)]
                steps += [Look(number)] if each in moments else []
            steps += [Look(number)] if number in checked else []
        # A look is worth taking only if their own code has run since the one before.
        left, is_new = MOST_LOOKS, False
        for step in steps:
            if isinstance(step, Run):
                (each,) = step.statements
                is_new |= not (each.source in self.handed_out or each.is_for_show)
                yield step
            elif is_new and left:
                left, is_new = left - 1, False
                yield step
        yield Look(order[-1], is_last=True)

    def afresh(self) -> list[Run | Test]:
        """The teacher's notebook from the top, but for what would undo the student's answer."""
        theirs = {name for each in self.own for name in each.binds}
        theirs &= self.answer_uses() | self.hack.personal
        last = self.hack.tests[-1].cell
        steps: list[tuple[int, Run | Test]] = [(test.cell, test) for test in self.hack.tests]
        for each in self.hack.given:
            if each.cell < last and not each.binds & (self.hack.answers | theirs):
                steps.append((each.cell, Run([each], False)))
        return [step for _, step in sorted(steps, key=lambda pair: pair[0])]

    def answer_uses(self) -> set[str]:
        """The global names that the student's answers look up when a test calls them."""
        uses = {name for each in behind(self.hack.wanted, self.own) for name in each.reads_later}
        return uses - {"check"}

    def can_look_again(self, test: Test) -> bool:
        """Not if the hack goes on to give one of this test's names another answer."""
        later = [each for each in self.hack.solved + self.hack.given if each.cell > test.cell]
        return not any(each.binds & test.reads & self.hack.answers for each in later)

    def strays(self, test: Test) -> bool:
        """Have they done more than fill in the answer cells above this test, in order?"""
        above = {self.twins.get(each.cell) for each in self.hack.solved if each.cell < test.cell}
        above = {cell for cell in above if cell is not None and cell < self.places[test.cell]}
        others = [each for each in self.own if each.cell not in above]
        others = [each for each in others if not (each.binds and each.binds <= self.hack.personal)]
        return bool(others or self.altered(test)) or len(self.orders()) > 1

    def altered(self, test: Test) -> set[str]:
        """The teacher's own data that this test reads and that the student has changed above it."""
        data = written([each for each in self.hack.given if not each.is_definition])
        data -= self.hack.personal
        above = [each for each in self.own if each.cell <= self.places[test.cell]]
        return (written(above) & data & test.reads) - self.hack.answers - self.answer_uses()

    def definitions(self, name: str) -> list[Statement]:
        """Each place where `name` is set, or where a syntax error spoilt its `def`."""
        spoilt = re.compile(rf"\s*(def +)?{name}\b *(\(.*:|=)|\s*def +{name}\b")
        return [e for e in self.own if name in e.binds or (e.error and spoilt.match(e.source))]


def is_locked(hack: Hack, number: int) -> bool:
    """Is this a cell that the student's changes to do not count, such as a test?"""
    flags = role(hack.cells[number])
    return bool(flags.get("locked") or flags.get("grade")) and not flags.get("solution")


def twins(hack: Hack, cells: list[NotebookCell]) -> dict[int, int]:
    """Which of the student's cells each code cell of the handout became, where that can be told."""
    labelled = {label: number for number, cell in enumerate(cells) for label in cell.labels}
    found: dict[int, int] = {}
    for number, ours in enumerate(hack.blank):
        # As in nbgrader, the last copy of a cell is the one that counts.
        places = sorted((labelled[each] for each in ours.labels if each in labelled), reverse=True)
        start = max(found.values(), default=-1) + 1
        if ours.source.strip() and not role(hack.cells[number]).get("solution"):
            places += [n for n in range(start, len(cells)) if cells[n].source == ours.source]
        if ours.is_code and places:
            found[number] = places[0]
    return found


def statements_of(cells: list[NotebookCell], hack: Hack) -> list[Statement]:
    """The code to run: with an answer that was turned into text, and without leftover stubs."""
    code = [each for n, cell in enumerate(cells) if cell.is_code for each in split(cell.source, n)]
    missing = set(hack.wanted) - written(code)
    handed_out = {cell.source for cell in hack.blank}
    for number, cell in enumerate(cells):
        if missing and not cell.is_code and cell.source not in handed_out:
            source = re.sub(r"(?m)^```.*", "", cell.source[:MOST_CODE])
            if any(re.search(rf"(?m)^(def +)?{name} *[(=]", source) for name in missing):
                code += [each for each in split(source, number) if not each.error]
    done = written(code) & hack.answers
    kept = [each for each in code if not (each.is_stub and each.binds <= done)]
    return sorted(kept, key=lambda each: each.cell)
