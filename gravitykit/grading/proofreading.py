"""Reading a teacher's own hack before a class does: do its title, points, ✓ and game agree?"""

import copy
import re

from gravitykit.course.notebook import NotebookCell, cell_of
from gravitykit.course.own_lesson import refuse_broken_questions
from gravitykit.course.statements import split
from gravitykit.grading.hack import Hack, shipped
from gravitykit.grading.handout import POINTS, Json, code_cell, give_role
from gravitykit.grading.names import name_words
from gravitykit.grading.results import Result, make_job

STATED = re.compile(r"([\d.]+) points? from tests(?:, ([\d.]+) from)?")
# Stands in for `play` while the solver tries each game.
WINS = """
def is_won(game=None, *others, **keywords):
    from gravitykit import Game, solve
    if isinstance(game, Game) and game.level.cells("exit"):
        assert solve(game, budget=30_000, progress=False), "no win"
"""


def refuse_disagreement(hack: Hack) -> None:
    """Raise ValueError if students would be told other points than they can get."""
    problems = []
    for test in hack.tests:
        stated = POINTS.search(hack.blank[test.cell].source.partition("\n")[0])
        if stated and float(stated[1]) != test.points:
            problems.append(
                f"Cell {test.cell + 1} says {stated[1]} points, but its nbgrader metadata gives "
                f"{test.points:g}."
            )
    for number, cell in enumerate(hack.blank, start=1):
        for tests, written in STATED.findall(cell.source):
            if float(tests) != hack.out_of:
                problems.append(
                    f"Cell {number} says {tests} points from tests, which give {hack.out_of:g}."
                )
            if written and float(written) != hack.written_out_of:
                problems.append(
                    f"Cell {number} says {written} for writing, not {hack.written_out_of:g}."
                )
    if problems:
        raise ValueError(f"The points in {hack.name} disagree. {' '.join(problems)}")


def own_answer_job(hack: Hack, seconds: float) -> Json:
    return make_job(hack, [cell_of(cell) for cell in hack.cells], {}, seconds)


def refuse_failing(hack: Hack, examined: Json) -> None:
    """Raise ValueError if the hack's own answer fails its tests: its marks would mean nothing."""
    result = Result.from_json(examined)
    if not result.marks:
        raise ValueError(f"{hack.name} could not be run. {' '.join(result.notes)}")
    for test, mark in zip(hack.tests, result.marks, strict=True):
        if not mark.passed:
            raise ValueError(
                f"The answer in {hack.name} fails its own test {test.title!r} "
                f"(cell {test.cell + 1}), so it cannot be used yet.\n"
                + "\n".join([*(": ".join(row) for row in mark.verdict.evidence), *result.notes])
            )


def jobs(hack: Hack) -> dict[str, Json]:
    """What to examine: the teacher's answer, a blank handout, and the game with that answer."""
    found = {"answer": own_answer_job(hack, 60), "blank": make_job(hack, hack.blank, {}, 60)}
    games = [each for each in hack.given if re.search(r"\bplay\(", each.source)]
    if games:
        found["game"] = own_answer_job(with_games_as_tests(hack, {each.cell for each in games}), 60)
    return found


def with_games_as_tests(hack: Hack, numbers: set[int]) -> Hack:
    cells = copy.deepcopy(hack.cells)
    for number in numbers:
        cells[number] = code_cell(WINS + re.sub(r"\bplay\(", "is_won(", cells[number]["source"]))
        give_role(cells[number], f"game-{number + 1}", solution=False, points=1)
    return Hack(hack.name, hack.notebook | {"cells": cells}, hack.path)


def warnings(hack: Hack, examined: dict[str, Json]) -> list[str]:
    """All that looks wrong, given the results of `jobs`. Raises ValueError for what is wrong."""
    refuse_broken_questions(hack.given + hack.testing + hack.solved)
    refuse_failing(hack, examined["answer"])
    found = [*leaks(hack), *false_ticks(hack), *leftovers(hack)]
    for mark in Result.from_json(examined["blank"]).marks:
        if mark.earned:
            found.append(f"A blank handout earns {mark.earned:g} for the test {mark.title!r}.")
    for mark in Result.from_json(examined["game"]).marks if "game" in examined else []:
        if mark.title.startswith("game-") and not mark.passed:
            why = " ".join(text for _, text in mark.verdict.evidence) or mark.verdict.hint
            why = "The solver found no way to win it." if why == "no win" else why
            found.append(f"Try the game in cell {mark.title[5:]} with your own answer. {why}")
    return found


def leaks(hack: Hack) -> list[str]:
    """An Exercise holds a right answer, unless that is a function which students are given."""
    given = {name for each in hack.given if each.is_definition for name in each.binds}
    return [
        f"Cell {number} shows students an Exercise, and with it its right answer. "
        "Move it between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS."
        for number, cell in enumerate(hack.blank, start=1)
        if cell.is_code and {*re.findall(r"\bExercise\([^,]*,\s*(\w*)", cell.source)} - given
    ]


def false_ticks(hack: Hack) -> list[str]:
    """A ✓ must be there to see if one is promised, and must mean the points of its cell."""
    found = []
    for test in hack.tests:
        shown = [each for each in split(hack.blank[test.cell].source) if each.is_check]
        checks = [each for each in test.statements if each.is_check or "assert" in each.source]
        asked = {same_check(each.source) for each in checks}
        if shown and asked - {
            same_check(each.source) for each in split(hack.blank[test.cell].source)
        }:
            found.append(
                f"Cell {test.cell + 1} can show a ✓ and still lose its points, on hidden cases. "
                "Give those a cell of their own."
            )
    promised = any("✓" in cell.source for cell in hack.blank if not cell.is_code)
    if promised and not any(shows_a_tick(cell) for cell in hack.blank):
        found.append(
            "The text tells students to look for a ✓, but no cell that they see shows one."
        )
    return found


def shows_a_tick(cell: NotebookCell) -> bool:
    return cell.is_code and bool(re.search(r"(?m)^check\(|^[^#]*✓", cell.source))


def same_check(source: str) -> str:
    """One spelling for checks that try the same cases.

    >>> same_check('assert check(my_hack, "my-hack")')
    'check(my_hack)'
    """
    plain = source.removeprefix("assert ")
    if number := re.search(r"""\.answer\(\s*["'](\w+)""", plain):  # sealed or not
        return f"check({number[1]})"
    named = re.fullmatch(r'check\((\w+), "([\w-]+)"\)', plain)
    return f"check({named[1]})" if named and named[1] == named[2].replace("-", "_") else plain


def leftovers(hack: Hack) -> list[str]:
    """Words of the shipped hack that this one was made from, if its answer has since changed."""
    original = made_from(hack)
    if not original or [e.source for e in original.solved] == [e.source for e in hack.solved]:
        return []
    if hack.title == original.title:
        return [f"The answer has changed, but the title is still “{hack.title}”."]
    gone = {*name_words(original.name)} & {*name_words(original.title)} - {"bounce"}
    found = []
    for word in sorted(gone - {*name_words(hack.title)}):
        texts = enumerate(hack.cells, start=1)
        if cells := [str(n) for n, cell in texts if word in name_words(cell["source"])]:
            found.append(
                f"The title no longer says “{word}”, but cell {', '.join(cells)} still does."
            )
    return found


def made_from(hack: Hack) -> Hack | None:
    """The shipped hack that has most of this one's cells, going by their ids."""
    ids = {cell["id"] for cell in hack.cells if "id" in cell}
    for name, path in shipped().items():
        text = path.read_text("utf-8")
        if 2 * sum(f'"id": "{each}"' in text for each in ids) > len(hack.cells):
            return Hack(name)
    return None
