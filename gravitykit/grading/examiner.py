"""The examiner: one plain function from a hack and a submission to a result.

It starts no thread or process, so it runs in a browser too. It does run a student's code, so give
it a Python and an empty working folder that can be thrown away. Whoever calls it keeps the time:

1. Call `examine(job, watch)`. Before each step it calls `watch({"name": ..., "seconds": ...})`.
2. If a step outlasts its seconds, eats memory or crashes, kill that Python, set
   `job["stops"][name]` to "timeout", "memory" or "crashed", and go back to 1 in a fresh one.

This always ends in a result, since the examiner passes over those steps and at last gives up.
"""

import base64
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from gravitykit.course.notebook import NotebookCell
from gravitykit.course.statements import behind
from gravitykit.grading import marks
from gravitykit.grading.hack import Hack, Test
from gravitykit.grading.handout import Json
from gravitykit.grading.own_numbers import chances_of, failure_of_given
from gravitykit.grading.plan import Look, Plan, Run
from gravitykit.grading.results import MOST_STOPS, STOPS, Result
from gravitykit.grading.session import Outcome, Session
from gravitykit.grading.stand_ins import Snapshot

READING = {"name": "reading", "seconds": 60}  # their cells, and whatever the tests import


def examine(job: Json, watch: Callable[[Json], None] = lambda step: None) -> Json:
    """Mark one submission. `job` is from `make_job`; `Result.from_json` reads what comes back."""
    stops: dict[str, str] = job["stops"]
    if stop := stops.get("reading"):
        return asdict(Result("unreadable", [f"Reading this file {STOPS[stop]}."]))
    watch(READING)
    plan = Plan(Hack(**job["hack"]), [NotebookCell(**cell) for cell in job["cells"]])
    if why := failure_of_given(plan.hack):
        return asdict(Result(notes=[why]))
    if len(stops) >= MOST_STOPS:
        why = f"Its code had to be stopped {MOST_STOPS} times, so it was not graded."
        return asdict(marks.unmarked(plan, [*stops.values()][0], why))
    # Once one test has hung the others probably will, so they are not waited for as long.
    hurry = 4 if any(name.startswith("test") for name in stops) else 1

    def may_start(step: str, patience: float) -> str:
        if step not in stops:
            share = patience / hurry if step.startswith("test") else patience
            watch({"name": step, "seconds": job["seconds"] * share})
        return stops.get(step, "")

    with desk(job["files"]):
        session = Session(plan, may_start)
        tries = first_tries(session)
        altered = altered_data(session, tries)
        look_again(session, tries)
    result = marks.result_of(plan, tries, session.left_out, altered)
    guesses = marks.guesses_in(plan, tries)
    session.own_numbers.note_in(result, guesses)
    if result.guesses and not may_start("chances", 1):
        result.chances = chances_of([*guesses.values()])
    return asdict(result)


def first_tries(session: Session) -> dict[Test, list[Outcome]]:
    """Run the notebook from the top, with each test in its place."""
    tries = {}
    for step in session.plan.in_place():
        if isinstance(step, Run):
            session.run(step)
        else:
            tries[step] = [session.test(step, f"test {step.cell + 1}")]
    return tries


def altered_data(session: Session, tries: dict[Test, list[Outcome]]) -> set[str]:
    """The teacher's variables that the student changed, where a test passes only because of it."""
    plan = session.plan
    suspects = {test: plan.altered(test) for test, (first,) in tries.items() if first.earned}
    names: set[str] = set().union(*suspects.values())
    found: set[str] = set()
    if names:
        session.start_afresh()
        for step in plan.in_place(unchanged=names):
            if isinstance(step, Run):
                session.run(step)
            elif session.test(step, f"test {step.cell + 1}, as set").earned < tries[step][0].earned:
                found |= suspects[step]
    return found


def look_again(session: Session, tries: dict[Test, list[Outcome]]) -> None:
    """Add a try at each other moment when a test that failed might pass."""
    plan = session.plan
    spoilt = session.had_errors or any(each.error for each in plan.statements)
    failed = [test for test, (first,) in tries.items() if first.earned < test.points]
    open_tests = [t for t in failed if plan.can_look_again(t) and (spoilt or plan.strays(t))]
    for order in plan.orders() if plan.cells else []:
        if not open_tests:
            return
        session.start_afresh()
        for step in plan.looks(order, list(open_tests)):
            if isinstance(step, Run):
                session.run(step, forgiving=True)
                continue
            chosen = [test for test in open_tests if is_worth_trying(test, tries, step, plan)]
            for test, outcome in look(session, chosen, step):
                tries[test].append(outcome)
                if outcome.earned >= test.points:
                    open_tests.remove(test)
            if not open_tests:
                return


def is_worth_trying(test: Test, tries: dict[Test, list[Outcome]], at: Look, plan: Plan) -> bool:
    """A test that hung gets one more try, and only if the answer changes further down."""
    if not any(marks.stop_of(outcome) for outcome in tries[test]):
        return True
    return at.is_last and any(e.cell > plan.places[test.cell] for e in behind(test.reads, plan.own))


def look(session: Session, tests: list[Test], at: Look) -> list[tuple[Test, Outcome]]:
    """Run the teacher's notebook on the answers as they stand, for the sake of these tests."""
    outcomes: list[tuple[Test, Outcome]] = []
    with session.aside():
        for step in session.plan.afresh():
            if len(outcomes) == len(tests):
                break
            if isinstance(step, Run):
                session.run(step)
            elif step in tests or any(each.binds for each in step.statements):  # others may need it
                outcome = session.test(step, f"test {step.cell + 1}, after cell {at.cell + 1}")
                outcome.cell = at.cell
                outcomes += [(step, outcome)] if step in tests else []
    return outcomes


class Nowhere(io.StringIO):
    """Takes any amount of printing."""

    def write(self, text: str) -> int:
        return len(text)

    def close(self) -> None:
        pass


@contextmanager
def desk(files: dict[str, str]) -> Iterator[None]:
    """Lay out a job's files and silence the printing. Afterwards, tidy up as far as one can."""
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(base64.b64decode(data))
    snapshot, folder = Snapshot(), os.getcwd()
    before = sys.stdout, sys.stderr, sys.path, sys.modules["__main__"]
    sys.stdout, sys.path = Nowhere(), [*sys.path, folder]
    try:
        yield
    finally:
        snapshot.restore()
        sys.stdout, sys.stderr, sys.path, sys.modules["__main__"] = before
        os.chdir(folder)
