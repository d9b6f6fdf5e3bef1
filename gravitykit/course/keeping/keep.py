"""`keep`: check a function, and write it into my_engine.py."""

import inspect
from dataclasses import replace
from typing import Any

from gravitykit.course.checking.catalogue import find
from gravitykit.course.checking.checker import check
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.readiness import stubs
from gravitykit.course.checking.verdict import Verdict
from gravitykit.course.keeping import engine_file
from gravitykit.course.keeping.engine_file import FILE, KeepError
from gravitykit.course.keeping.gathering import Piece, gather
from gravitykit.course.keeping.merging import merge
from gravitykit.course.keeping.parts import STAGES
from gravitykit.files.locking import locked
from gravitykit.files.saving import save
from gravitykit.files.text import read_text
from gravitykit.safety.errors import suggest

EARLIER = FILE.with_name("my_engine_earlier.txt")


class Note(str):
    """What `keep` says of a function that has no check. A notebook shows it without quotes."""

    def __repr__(self) -> str:
        return str(self)


def keep(
    function: Any, exercise: str | Exercise | None = None, *, stage: str | None = None
) -> Verdict | Note:
    """Check a function and, if it is right, write it into my_engine.py beside this notebook.

    The imports, constants and helpers that it uses go with it. Keeping it again replaces
    that function alone, and the old version goes to my_engine_earlier.txt.

    exercise: which check to use, as for `check`; by default, the function's name.
    stage: the job that it does in the game, if that is not its name:
        `keep(my_brain, stage="wanderer")`.
    """
    if not callable(function):
        return check(function)
    if stage is not None and stage not in STAGES:
        raise KeepError(f"There is no stage called {stage!r}. {suggest(str(stage), STAGES)}")
    own_name = getattr(function, "__name__", "")
    name = stage or (exercise if isinstance(exercise, str) and exercise in STAGES else own_name)
    if not name.isidentifier():
        raise KeepError("keep needs a function with a name. Write it with def.")
    exercise = exercise or find(own_name) or find(name)
    if exercise is None:
        return keep_unchecked(function, name)
    verdict = check(function, exercise)
    if not verdict:
        return verdict
    return replace(verdict, hint=f"{verdict.hint} {write(function, name, exercise)}".strip())


def keep_unchecked(function: Any, name: str) -> Note:
    if unwritten := next(stubs(function, set()), None):
        return Note(f"{name} is not kept yet. {unwritten}")
    misspelt = "" if name in STAGES else suggest(name, STAGES, most_listed=0)
    return Note(f"{name} has no check. {write(function, name, None)} {misspelt}".strip())


def write(function: Any, name: str, exercise: str | Exercise | None) -> str:
    """Put a function into the file, and say so."""
    pieces = gather(function, name)
    right = {p.name for p in pieces[:-1] if p.name in STAGES and passes(p)}

    def merged(text: str) -> tuple[str, list[str]]:
        return merge(text, pieces, STAGES, lambda piece: piece.name in right)

    before = engine_file.read()
    engine_file.run(before)  # a fault that was there already is reported at its own line
    try_out(merged(before)[0], name, exercise)
    with locked(FILE, patience=30):  # read it afresh: another notebook may have had a turn since
        before = engine_file.read()
        after, replaced = merged(before)
        if replaced:
            earlier = read_text(EARLIER) if EARLIER.exists() else ""
            save(EARLIER, earlier + "".join(f"{code}\n\n\n" for code in replaced))
        if after != before:
            save(FILE, after)
    return f"Kept in {FILE}." + f" The old version is in {EARLIER}." * bool(replaced)


def passes(helper: Piece) -> bool:
    """May a helper that is named like a stage run the game?"""
    return inspect.isfunction(helper.value) and bool(check(helper.value, helper.name))


def try_out(text: str, name: str, exercise: str | Exercise | None) -> None:
    """Make sure that the function will work from the file as it did in the notebook."""
    try:
        function = engine_file.run(text)[name]
        verdict = check(function, exercise) if exercise else True
        problem = "" if verdict else str(verdict)
    except KeepError as error:
        problem = str(error).splitlines()[0]
    if problem:
        raise KeepError(
            f"{name} works here, but would not work from {FILE}, so it is not kept. "
            f"Let it use only its arguments, imports, constants and other functions.\n{problem}"
        )
