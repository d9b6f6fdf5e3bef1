"""Choosing what a verdict shows of a student's working, and which remark goes with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from gravitykit.course.checking.comparison import Comparison
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.general_hints import parameters
from gravitykit.course.checking.readiness import instructions
from gravitykit.course.checking.recording.recorder import Steps
from gravitykit.course.checking.recording.rewriting import Line
from gravitykit.course.checking.stored import Stored
from gravitykit.course.checking.trial import ENDLESS, UNUSABLE, Trial
from gravitykit.course.checking.values import fresh
from gravitykit.course.checking.working import remarks
from gravitykit.course.checking.working.blame import Case, blame, wrong_turn
from gravitykit.course.checking.working.changes import Change
from gravitykit.course.checking.working.line_slips import parameters_of
from gravitykit.course.checking.working.margin import cut, is_container, margin
from gravitykit.course.checking.working.proportion import always_off_by, out_of_proportion
from gravitykit.course.checking.working.remarks import Remark

Working = dict[str, Any]

# The sentence for each of these errors is all that it takes. Any other may come of a wrong method.
OF_TYPING = {"missing *", "called a value", "print for return", "asked for input", "decimal comma"}
OF_TYPING |= {"^ for a power", "round brackets for square", "square brackets for round"}
OF_TYPING |= {"a variable hides a function"}
NAMES_THE_FIX = re.compile(
    r"^Python .*Did you mean [^[]*$|not been imported|`math\.` in front|one capital letter"
)
# A hint that ends by saying what to type, as in "Convert with `math.radians` first."
SAYS_WHAT_TO_TYPE = re.compile(
    r"[.:!] (?i:use|put|convert|divide by)\b[^.`]*`[^`]*[.(][^`]*`[^.]*\.$"
)
ABOUT_AN_OLD_VALUE = "before any change"  # in a hint


def working_of(comparison: Comparison, trial: Trial, remark: Remark | None) -> Working:
    """One call from the case that failed, as plain data. It is empty if none was recorded."""
    astray = first_astray(comparison, trial)
    number = trial.count if astray is None else astray + 1
    if not (steps := trial.recorded.get(number)):
        return {"remark": remark.sentence} if remark else {}
    exercise = comparison.exercise
    is_told = bool(trial.fault) or not (exercise.judge or exercise.measure)  # under "Tried"
    short, full = margin(steps, with_heading=not is_told)
    title = "Your working"
    if trial.count > 1:
        title += f", in call {number} of this case's {trial.count}"
        if astray is None and not trial.fault:  # An earlier call may be the one that went wrong.
            short, full = [], full or short
    if remark and remark.line:
        for row in [*short, *full]:
            if (row["number"], row["code"]) == (remark.line.number, cut(remark.line.code)):
                row["mark"] = span_of(remark, row["code"])
    return {
        "title": title,
        "short": short,
        "full": full,
        "remark": remark.sentence if remark else "",
    }


def method_of(
    exercise: Exercise, trial: Trial, mistake: str, hint: str, remark: Remark | None
) -> str:
    """A hint says what is wrong. Unless the fix is plain already, a lesson also says what to do."""
    if is_known(exercise, mistake):
        is_plain = bool(SAYS_WHAT_TO_TYPE.search(hint))
    else:
        is_plain = bool(trial.fault and (mistake in OF_TYPING or NAMES_THE_FIX.search(hint)))
    is_said = any(
        advice and advice in hint and advice in exercise.hint
        for advice in [exercise.hint, *dict(exercise.parts).values()]
    )
    is_needless = is_plain or is_said or (remark and remark.is_the_fix)
    return "" if is_needless or isinstance(exercise.reference, Stored) else exercise.hint


def first_astray(comparison: Comparison, trial: Trial) -> int | None:
    """Of the many calls that a measure made, the first that a right answer would not match."""
    exercise = comparison.exercise
    if trial.count < 2 or trial.fault or exercise.judge or isinstance(exercise.reference, Stored):
        return None
    with suppress(Exception):  # Their results may have led to arguments that make no sense.
        for number, (given, result) in enumerate(trial.calls):
            if not comparison.close_enough(result, exercise.reference(*fresh(given))):
                return number
    return None


def span_of(remark: Remark, code: str) -> list[int]:
    """Where a remark's term starts and ends in a line of code, if that is beyond doubt."""
    pattern = rf"(?<![\w.]){re.escape(remark.term)}(?![\w.])"
    places = [found.span() for found in re.finditer(pattern, code)]
    if code.count(remark.term) == 1:
        places = [(code.index(remark.term), code.index(remark.term) + len(remark.term))]
    return list(places[0]) if remark.term and len(places) == 1 else []


def remark_on(
    comparison: Comparison, trials: list[Trial], failed: list[int], mistake: str
) -> Remark | None:
    """The most telling thing that is true of this working, beside the hint for `mistake`."""
    return next(all_remarks(comparison, trials, failed, mistake), None)


def is_known(exercise: Exercise, mistake: str) -> bool:
    return any(mistake == known.name for known in exercise.mistakes)


def all_remarks(
    comparison: Comparison, trials: list[Trial], failed: list[int], mistake: str
) -> Iterator[Remark]:
    shown = trials[failed[0]]
    if not shown.recorded:
        return
    steps: Steps = shown.steps or [*shown.recorded.values()][-1]
    has_raised = bool(shown.fault and shown.inside)
    culprit = one_term(comparison, trials, failed)
    if culprit and culprit.slip:
        yield culprit
    yield from remarks.slips_in(steps)
    if mistake == ENDLESS:
        yield from remarks.stuck_in(steps)
    if mistake in ("wrong kind of result", "several values for one number", UNUSABLE):
        yield from remarks.comma_in(steps)
    if is_known(comparison.exercise, mistake):
        hints = [known.hint for known in comparison.exercise.mistakes if known.name == mistake]
        if ABOUT_AN_OLD_VALUE in hints[0]:
            yield from remarks.replaced(steps)
        return  # Its own hint says more, and another way to mend it would only confuse.
    if culprit:
        yield culprit
    if mistake == "ZeroDivisionError":
        yield from remarks.divided_by_zero(shown.steps)
    if mistake == "no return" and shown.steps:
        yield from remarks.fell_off(steps)
    expected = comparison.right[failed[0]].last_result
    if is_container(expected) and not (comparison.exercise.judge or has_raised):
        yield from remarks.left_early(steps)
    if not has_raised:
        yield from remarks.unused(steps, needed_by(comparison.exercise))
    if is_all_recorded(comparison, trials):
        wrong = [trials[number].steps for number in failed]
        passed = [trial.steps for number, trial in enumerate(trials) if number not in failed]
        if found := wrong_turn(wrong, passed):
            yield about_a_test(comparison, *found)
        if not shown.fault:
            yield from remarks.never_varies([*wrong, *passed])
        yield from remarks.only_when(wrong, passed)
        if not shown.fault:
            yield from about_proportion(comparison, trials)
    if not shown.fault:
        yield from remarks.replaced(steps)


def about_proportion(comparison: Comparison, trials: list[Trial]) -> Iterator[Remark]:
    exercise = comparison.exercise
    if not (exercise.judge or exercise.measure or isinstance(exercise.reference, Stored)):
        yours, right = ([trial.value for trial in each] for each in (trials, comparison.right))
        names = parameters_of(trials[0].steps[0].line)
        sentence = out_of_proportion(names, comparison.cases, yours, right)
        if sentence := sentence or always_off_by(yours, right):
            yield Remark(sentence)


def about_a_test(comparison: Comparison, line: Line, change: Change) -> Remark:
    if isinstance(comparison.exercise.reference, Stored):
        sentence = f"Look at `{change.term}`, in line {line.number}. With a small change there, "
    else:
        sentence = f"In line {line.number}, if `{change.term}` {change.words}, "
    sentence += "your code would take another branch in every case that fails, and in no other."
    return Remark(sentence, line, change.term)


def is_all_recorded(comparison: Comparison, trials: list[Trial]) -> bool:
    return len(trials) == len(comparison.cases) and all(t.count == 1 and t.steps for t in trials)


def one_term(comparison: Comparison, trials: list[Trial], failed: list[int]) -> Remark | None:
    """Point at a term, if a small change to it gives the right answer's result in every case."""
    exercise, right = comparison.exercise, comparison.right
    is_hack = isinstance(exercise.reference, Stored)
    if exercise.judge or (is_hack and exercise.measure) or not is_all_recorded(comparison, trials):
        return None
    shown = trials[failed[0]]
    if not shown.inside and comparison.close_enough(
        shown.last_result, right[failed[0]].last_result
    ):
        return None  # The value is right, and something else is not.
    order = sorted(range(len(trials)), key=lambda number: number not in failed)
    cases = [Case(trials[number].steps, right[number].last_result) for number in order]
    if (found := blame(cases, comparison.close_enough)) is None:
        return None
    line, change = found
    start = f"In line {line.number}, if `{change.term}`"
    if is_hack:  # It is marked, so it says where, and not what to put.
        sentence = f"{start} had one small change, every case tried would be right."
    else:
        sentence = f"{start} {change.words}, every case tried would be right."
    return Remark(sentence, line, change.term, change.slip, is_the_fix=True)


def needed_by(exercise: Exercise) -> list[int]:
    """The places of the parameters that the right answer uses, where there is only one."""
    code = getattr(exercise.reference, "__code__", None)
    if exercise.judge or code is None:
        return []
    # A newer Python may load two names in one step.
    loads = [
        step.argval for step in instructions(code) if re.search("LOAD_(FAST|DEREF)", step.opname)
    ]
    used = {name for each in loads for name in (each if isinstance(each, tuple) else [each])}
    return [n for n, name in enumerate(parameters(exercise.reference)) if name in used]
