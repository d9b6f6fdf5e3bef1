"""Reading a teacher's own lesson before a class does.

The student's copy is run twice, with each cell as a test: once solved, and once untouched.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gravitykit.course.carried import own_exercise
from gravitykit.course.checking.checker import check
from gravitykit.course.checking.verdict import NOT_WRITTEN, Verdict
from gravitykit.course.copies import lesson_copy, student_copy
from gravitykit.course.ladder.answer import checks_in
from gravitykit.course.markers import MARKER, solution_lines
from gravitykit.course.notebook import cell_of, cells_of, read_notebook, title_of
from gravitykit.course.own_lesson import Taken, refuse_broken_questions, take_out
from gravitykit.course.statements import split
from gravitykit.grading.class_folder import files_used
from gravitykit.grading.hack import Hack
from gravitykit.grading.handout import Json, code_cell, give_role
from gravitykit.grading.lessons import Lesson, lesson_of
from gravitykit.grading.pool import examine_all
from gravitykit.grading.proofreading import WINS
from gravitykit.grading.results import Result, make_job
from gravitykit.grading.stand_ins import value_of

SECONDS = 60  # for one cell
RUN = "from gravitykit.grading.lesson_proofs import run_cell\nrun_cell({!r}, globals())"
HINTS = "from gravitykit.grading.lesson_proofs import try_hints\ntry_hints({!r})"


def proofread(path: Path) -> list[str]:
    """All that looks wrong in a solved lesson. Raises ValueError for what is wrong."""
    solved = read_notebook(path)
    try:
        copy, taken = lesson_copy(solved, path.stem), take_out(solved, path.stem)
        refuse_broken_questions([e for n, code in code_of(solved).items() for e in split(code, n)])
        refuse_hidden_tests(solved)
        lesson = lesson_of(copy)
        files = {name: (path.parent / name).read_bytes() for name in files_used(copy, path.parent)}
        answered, untouched = try_out(taken, lesson.files | files)
        found = [*faults_when_solved(answered, lesson), *faults_when_untouched(untouched, lesson)]
    except ValueError as error:
        raise ValueError(f"{path.name} cannot be handed out yet. {error}") from None
    if not title_of(cells_of(solved)):
        found.append("It has no title. Start it with a text cell such as `# Springs`.")
    return found + list(unmatched(taken, lesson))


def code_of(notebook: Json) -> dict[int, str]:
    """The cells of code, by their number from 0, but for any that is meant to fail."""
    return {
        number: cell["source"]
        for number, cell in enumerate(notebook["cells"])
        if cell["cell_type"] == "code"
        and "raises-exception" not in cell["metadata"].get("tags", [])
    }


def refuse_hidden_tests(solved: Json) -> None:
    for number, code in code_of(solved).items():
        if any(MARKER.match(line) and "HIDDEN" in line for line in code.upper().splitlines()):
            raise ValueError(
                f"Cell {number + 1} has hidden tests, which nobody would ever run. Delete the "
                "two markers: a lesson hides each Exercise by itself."
            )


def try_out(taken: Taken, files: dict[str, bytes]) -> tuple[dict[str, Verdict], dict[str, Verdict]]:
    """How each cell went, by its title: with the answers, and then without them."""
    blank = {f"cell {n + 1}": code for n, code in code_of(student_copy(taken.notebook)).items()}
    solved = {f"cell {n + 1}": with_solver(code) for n, code in code_of(taken.notebook).items()}
    solved |= {name: HINTS.format(name) for name in taken.exercises}
    jobs = {"solved": job_for(solved, files), "blank": job_for(blank, files)}
    results: dict[str, Json] = {}
    examine_all(jobs.items(), results.__setitem__, False)  # the teacher's code, and no student's
    return verdicts_in(results["solved"]), verdicts_in(results["blank"])


def with_solver(code: str) -> str:
    played = re.sub(r"(?<![\w.])play\(", "is_won(", code)
    return code if played == code else WINS + played


def job_for(code: dict[str, str], files: dict[str, bytes]) -> Json:
    """A job in which each piece of code is a test. The examiner wants some answer to look for."""
    cells = [code_cell("### BEGIN SOLUTION\ndef _answer(): return 0\n### END SOLUTION")]
    give_role(cells[0], "answer", solution=True, points=None)
    for title, source in ({"start": ""} | code).items():
        cells.append(code_cell(f"# {title}\n{RUN.format(source)}"))
        give_role(cells[-1], title, solution=False, points=1)
    hack = Hack("lesson", {"cells": cells, "metadata": {}})
    return make_job(hack, [cell_of(cell) for cell in hack.cells], files, SECONDS)


def verdicts_in(examined: Json) -> dict[str, Verdict]:
    result = Result.from_json(examined)
    if not result.marks:
        raise ValueError(f"It could not be run. {' '.join(result.notes)}")
    return {mark.title: mark.verdict for mark in result.marks}


def run_cell(source: str, variables: dict[str, Any]) -> Verdict | None:
    """Run a cell as a notebook would. Return the first check in it that fails."""
    values = [value_of(each.source, "<cell>", variables) for each in split(source)]
    return next((value for value in values if isinstance(value, Verdict) and not value), None)


def try_hints(full_name: str) -> None:
    """Each Mistake must be wrong on some case, and must get its own hint."""
    exercise = own_exercise(full_name)
    for mistake in exercise.mistakes:
        verdict = check(mistake.function, exercise)
        start = f"The mistake {mistake.name!r} of {exercise.name}"
        assert not verdict, f"{start} would get a ✓. Add a case on which it is wrong."
        assert verdict.mistake == mistake.name, f"{start} would be taken for {verdict.mistake!r}."


def reason(verdict: Verdict) -> str:
    """Why a cell failed."""
    if verdict.exercise:
        return str(verdict)
    return " ".join(text for _, text in verdict.evidence) or verdict.hint


def faults_when_solved(verdicts: dict[str, Verdict], lesson: Lesson) -> Iterator[str]:
    """A check of something that is no exercise may be there to be seen failing."""
    for title, verdict in verdicts.items():
        if verdict or (verdict.exercise and verdict.exercise not in lesson.checks):
            continue
        if reason(verdict) == "no win":
            yield f"Try the game in {title} with your own answers. The solver found no way to win."
        elif reason(verdict).startswith("The mistake "):
            yield reason(verdict)
        else:
            raise ValueError(f"With your own answers, {title} fails.\n{reason(verdict)}")


def faults_when_untouched(verdicts: dict[str, Verdict], lesson: Lesson) -> Iterator[str]:
    for title, verdict in verdicts.items():
        if verdict and verdict.exercise in lesson.checks:
            yield f"In {title}, {verdict.exercise} gets a ✓ with nothing written."
        elif not verdict and not verdict.exercise:
            why = "it uses an answer" if verdict.mistake == NOT_WRITTEN else reason(verdict)
            yield (
                f"In a student's untouched copy, Run All stops at {title}: {why.rstrip('.')}. "
                "Put the lines that need an answer under `if ready(its_name):`."
            )


def unmatched(taken: Taken, lesson: Lesson) -> Iterator[str]:
    """Checks of functions whose answer is not hidden, or that nothing uses."""
    code = code_of(taken.notebook).values()
    for name, line in checks_in([*code]).items():
        if name not in lesson.checks and any(repr(own) in line for own in taken.exercises):
            is_meant = any(line.partition(",")[2] in each for each in lesson.checks.values())
            if not is_meant:  # such as a wrong version, which is there to be seen failing
                yield f"Students are given {name} whole. Put its answer between SOLUTION markers."
    if not lesson.checks and any(map(solution_lines, code)):
        yield "No answer is checked, so there are no ticks. Add `check(its_name, Exercise(...))`."
