"""What the tries at each test come to: the marks, the reasons for them, and any doubt."""

from dataclasses import replace

from gravitykit.course.checking.verdict import NOT_WRITTEN, Verdict
from gravitykit.course.notebook import title_of
from gravitykit.course.statements import behind, written
from gravitykit.grading.hack import Test
from gravitykit.grading.own_numbers import Guess
from gravitykit.grading.plan import Plan
from gravitykit.grading.results import (
    NO_ANSWER,
    STOPS,
    UNATTEMPTED,
    Mark,
    Result,
)
from gravitykit.grading.session import Outcome
from gravitykit.safety.errors import nearest

LONGEST_SHOWN = 10_000  # characters of code

Tries = dict[Test, list[Outcome]]


def unmarked(plan: Plan, status: str, *notes: str) -> Result:
    """All that can be told without running anything."""
    hack = plan.hack
    spoilt = [each for name in hack.wanted for each in plan.definitions(name) if each.error]
    code = sorted(behind(hack.wanted, plan.own) + spoilt, key=lambda each: (each.cell, each.line))
    return Result(
        status,
        list(notes),
        code=shortened("\n\n".join(dict.fromkeys(each.source for each in code))),
    )


def result_of(
    plan: Plan, tries: Tries, left_out: dict[tuple[int, int], str], altered: set[str]
) -> Result:
    """Each test's best try counts."""
    result = unmarked(plan, "graded")
    best = {test: best_try(test, tries[test], plan) for test in plan.hack.tests}
    result.marks = [
        Mark(test.title, test.points, outcome.earned, explain(outcome, test, plan))
        for test, outcome in best.items()
    ]
    if result.problems and (title := other_title(plan)):
        why = f"This is “{title}”, not “{plan.hack.title}”. Ask for the right file."
        return replace(result, status="wrong file", notes=[why], marks=[], code="")

    # One picture is shown, so no more are kept. The last is the curve, if there is one.
    verdicts = [*result.problems, *(mark.verdict for mark in result.marks)]
    drawn = (v.pictures[-1] | {"mistake": v.mistake} for v in verdicts if v.pictures)
    result.curve = next(drawn, None)
    plain = [replace(mark.verdict, pictures=[], working={}) for mark in result.marks]
    result.marks = [replace(m, verdict=v) for m, v in zip(result.marks, plain, strict=True)]

    result.notes = [f"Mistake: {verdict.mistake}." for verdict in result.problems]
    for (cell, line), stop in left_out.items():
        result.notes.append(f"Cell {cell + 1}, line {line} {STOPS[stop]} and was left out.")
    result.notes += which_answer(plan, tries, best)
    result.doubt = lost_tick(plan, result)

    stops = [*filter(None, map(stop_of, best.values())), *left_out.values()]
    if altered:
        result.status = "altered test"
        names = ", ".join(sorted(altered))
        result.notes.append(f"A test passes only because their code changes {names}.")
    elif stops:
        result.status = stops[0]
    elif result.problems and has_no_answer(plan, result):
        result.status = NO_ANSWER
    return result


def best_try(test: Test, outcomes: list[Outcome], plan: Plan) -> Outcome:
    """The most points. Among equals, the first in which there was an answer to judge."""

    def worth(outcome: Outcome) -> tuple[float, bool, bool]:
        mistake = explain(outcome, test, plan).mistake
        return outcome.earned, mistake not in UNATTEMPTED, mistake != "NameError"

    return max(outcomes, key=worth)


def guesses_in(plan: Plan, tries: Tries) -> dict[str, Guess]:
    """The numbers that were marked, each with a label that is the same for every student."""
    return {
        f"{name} in cell {test.cell + 1}": guess
        for test in plan.hack.tests
        for name, guess in best_try(test, tries[test], plan).guesses.items()
    }


def stop_of(outcome: Outcome) -> str:
    """Why a test was stopped, by us or by `check`, if it was."""
    endless = outcome.verdict is not None and outcome.verdict.mistake == "endless loop"
    return outcome.stopped or ("timeout" if endless else "")


def explain(outcome: Outcome, test: Test, plan: Plan) -> Verdict:
    """The verdict of `check`, or one like it for a test that ended in another way."""
    verdict, kind, error = outcome.verdict, outcome.kind, outcome.error
    if stop := outcome.stopped:
        hint = f"Your code {STOPS[stop]}, so it was stopped. Does every loop come to an end?"
        return Verdict("", False, "endless loop" if stop == "timeout" else STOPS[stop], hint)
    if not outcome.earned and (missing := missing_answer(error, test, plan)) is not None:
        return missing
    if verdict is not None and not (verdict.passed and kind):
        return verdict
    if not kind:
        return Verdict("", True, f"part of “{test.title}”")
    if kind == "NotImplementedError":
        return Verdict("", False, NOT_WRITTEN, "This part is still as it was handed out.")
    if kind == "AssertionError":
        return Verdict("", False, f"fails “{test.title}”", "", [("Failed", error)])
    return Verdict("", False, kind, "", [("Stopped", error)])


def missing_answer(error: str, test: Test, plan: Plan) -> Verdict | None:
    """Why a name that the test needs is not there, if one is not."""
    theirs = written(plan.own)
    for name in plan.hack.wanted:
        spoilt = [each for each in plan.definitions(name) if each.error]
        absent = f"name '{name}' is not defined" in error
        if spoilt and (absent or name in test.reads - theirs):
            hint = f"Python could not read `{name}`. Run its cell, and mend the line that it marks."
            return Verdict(name, False, "syntax error", hint, [("Stopped", spoilt[-1].error)])
        if absent:
            if near := nearest(name, sorted(theirs - plan.hack.answers)):
                hint = f"The tests look for `{name}`, but yours is called `{near}`."
                return Verdict(name, False, "misspelt name", hint)
            hint = f"Nothing here sets `{name}`. Is this the right file, and does that cell run?"
            return Verdict(name, False, NO_ANSWER, hint)
    return None


def is_handout(plan: Plan) -> bool:
    """Did this file begin as this hack's handout? It has the title, or most of the cells."""
    sources = {cell.source.strip() for cell in plan.cells}
    kept = sum(cell.source.strip() in sources for cell in plan.hack.blank)
    return title_of(plan.cells) == plan.hack.title or 2 * kept > len(plan.hack.blank)


def sets_an_answer(plan: Plan) -> bool:
    return any(plan.definitions(name) for name in plan.hack.wanted)


def other_title(plan: Plan) -> str:
    """The title of the file, if it is some other hack or lesson."""
    title = title_of(plan.cells)
    if title_of(plan.hack.blank) not in ("", title) and not sets_an_answer(plan):
        return "" if any(test.cell in plan.twins for test in plan.hack.tests) else title
    # A variant may keep the original's names. nbgrader's id tells a handout from a blank page.
    is_a_handout = any(len(cell.labels) > 1 for cell in plan.cells)
    return title if is_a_handout and not is_handout(plan) else ""


def has_no_answer(plan: Plan, result: Result) -> bool:
    """A misspelt name in the handout is a mistake. In any other file it may be the wrong file."""
    nothing = {mark.verdict.mistake for mark in result.marks} == {NO_ANSWER}
    return nothing or not (sets_an_answer(plan) or is_handout(plan))


def which_answer(plan: Plan, tries: Tries, best: dict[Test, Outcome]) -> list[str]:
    """Notes on which version of an answer was counted, if there are several."""
    later = {
        outcome.cell
        for test, outcome in best.items()
        if outcome.cell is not None
        and outcome.earned > tries[test][0].earned
        and any(each.cell > plan.places[test.cell] for each in behind(test.reads, plan.own))
    }
    if later:
        return [f"The answer further down, as it stood after cell {max(later) + 1}, was counted."]
    notes = []
    for name in plan.hack.wanted:
        versions = {each.source for each in plan.definitions(name) if each.is_definition}
        if len(versions) > max(1, sum(name in each.binds for each in plan.hack.solved)):
            notes.append(f"{name} is written {len(versions)} ways; the one checked was counted.")
    return notes


def lost_tick(plan: Plan, result: Result) -> str:
    """Saved outputs earn nothing, but they can show that right code was changed after its check."""
    for test, mark in zip(plan.hack.tests, result.marks, strict=True):
        shown = plan.cells[plan.twins[test.cell]].verdicts if test.cell in plan.twins else []
        if shown and all(each["mark"] == "✓" for each in shown) and not mark.passed:
            return (
                f"Its saved output shows a ✓ for {shown[0]['name']} that its code does not earn. "
                "Was the code changed after the check?"
            )
    return ""


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "\n… (the rest is cut)"
