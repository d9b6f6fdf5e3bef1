"""Running functions on an exercise's cases, and comparing them with its reference."""

from random import Random
from typing import Any

from gravitykit.course.checking.exercise import Exercise, Function
from gravitykit.course.checking.playable import refusal
from gravitykit.course.checking.recording.recorder import Recorder
from gravitykit.course.checking.stored import Stored
from gravitykit.course.checking.trial import ENDLESS, Trial, run
from gravitykit.course.checking.values import fresh, same, show
from gravitykit.course.checking.verdict import NOT_WRITTEN
from gravitykit.safety.time_limit import work_done

RANDOM_CASES = 20
SLOWER = 20  # how many times the reference's time a student gets, on top of the patience
FIRST_GO = 0.5  # of the time allowed, so that an endless loop is not waited for twice over
LONGEST_REFERENCE = 60.0  # seconds
CURVE_POINTS = 1000


def cases_of(exercise: Exercise) -> list[tuple[Any, ...]]:
    """The arguments of each fixed case, and then of each random one."""
    cases, dice = list(exercise.cases), Random(exercise.name)
    if exercise.random_case:
        cases += [exercise.random_case(dice) for _ in range(RANDOM_CASES)]
    return [case if type(case) is tuple else (case,) for case in cases]


class Comparison:
    """An exercise's cases, with what its reference made of each."""

    def __init__(self, exercise: Exercise, patience: float) -> None:
        self.exercise, self.cases = exercise, cases_of(exercise)
        self.seconds, self.none_is_fine = LONGEST_REFERENCE, True
        started = work_done()
        # Whatever the case, a judge finds nothing wrong with a right answer.
        is_known = exercise.judge and isinstance(exercise.reference, Stored)
        self.right = [
            Trial() if is_known else self.attempt(exercise.reference, case) for case in self.cases
        ]
        self.seconds = patience + SLOWER * (work_done() - started) / len(self.cases)
        self.none_is_fine = any(trial.returned_none for trial in self.right)
        for case, trial in zip(self.cases, self.right, strict=True):
            if trial.fault or (exercise.judge and trial.value):
                reason = trial.fault.detail if trial.fault else trial.value
                raise ValueError(f"The reference of {exercise.name} fails {show(case)}: {reason}")

    def run(self, function: Function, recorder: Recorder | None = None) -> list[Trial]:
        """A trial for each case, unless going on would only keep the student waiting."""
        trials: list[Trial] = []
        started = work_done()
        for number, case in enumerate(self.cases):
            if number >= len(self.exercise.cases) and work_done() - started > self.seconds:
                break  # a slow answer is spared the random cases
            trial = self.fair_attempt(function, case, recorder)
            trials.append(trial)
            if self.agree(trial, self.right[number]):
                trial.fault = refusal(self.exercise, trial, self.right[number])
            elif trial.fault and trial.fault.name in (ENDLESS, NOT_WRITTEN):
                break
            elif self.exercise.judge and (trial.fault or isinstance(trial.value, tuple)):
                break  # a judge's cases are long, and there is no more to learn from them
        return trials

    def failures(self, trials: list[Trial]) -> list[int]:
        """The numbers of the cases that went wrong."""
        return [n for n, trial in enumerate(trials) if not self.agree(trial, self.right[n])]

    def fair_attempt(
        self, function: Function, case: tuple[Any, ...], recorder: Recorder | None
    ) -> Trial:
        """Run one case. If it is stopped, it gets a second go, with more time and no recording.

        The time may have gone on the recording, a garbage collection or a machine that stalled.
        """
        first = self.attempt(function, case, recorder, share=FIRST_GO)
        if not first.is_endless:
            return first
        second = self.attempt(function, case)
        return first if second.is_endless else second

    def attempt(
        self,
        function: Function,
        case: tuple[Any, ...],
        recorder: Recorder | None = None,
        share: float = 1,
    ) -> Trial:
        """Run one case, for at most this share of the time allowed."""
        if isinstance(function, Stored):
            return function.trial(case)
        way = self.exercise.judge or self.exercise.measure or (lambda f, *given: f(*given))
        return self.watch(function, lambda watched: way(watched, *fresh(case)), recorder, share)

    def watch(
        self, function: Function, use: Function, recorder: Recorder | None = None, share: float = 1
    ) -> Trial:
        """Run `use(function)` under this exercise's limits."""
        seconds = self.seconds * share
        return run(function, use, seconds, none_is_fine=self.none_is_fine, recorder=recorder)

    def agree(self, one: Trial, other: Trial) -> bool:
        """Did two trials end in the same way?"""
        if one.fault or other.fault:
            return bool(one.fault and other.fault and one.fault.is_like(other.fault))
        if self.exercise.judge:
            return bool((one.value or None) == (other.value or None))
        return self.close_enough(one.value, other.value)

    def close_enough(self, got: Any, expected: Any) -> bool:
        """Are two values the same, within this exercise's tolerance?"""
        return same(got, expected, self.exercise.tolerance, self.exercise.margin)

    def curve(self, function: Function) -> dict[str, Any] | None:
        """The student's curve and the right one, if the exercise has them and both can be drawn."""
        draw = self.exercise.curve
        if draw is None:
            return None

        def points(watched: Function) -> list[list[float]]:
            both = [list(map(float, values)) for values in draw(watched)]
            return [values[:: len(values) // CURVE_POINTS + 1] for values in both]

        yours, right = [
            Trial(each.curve) if isinstance(each, Stored) else self.watch(each, points)
            for each in (function, self.exercise.reference)
        ]
        if yours.fault or right.fault:
            return None
        return {"axes": list(self.exercise.axes), "yours": yours.value, "right": right.value}
