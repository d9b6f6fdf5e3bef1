"""`keep`: check a function, and write it into my_engine.py."""

import dataclasses
import inspect
from typing import Any

from gravitykit.course.checking.catalogue import find
from gravitykit.course.checking.checker import check
from gravitykit.course.checking.exercise import Exercise
from gravitykit.course.checking.readiness import stubs
from gravitykit.course.checking.verdict import Verdict
from gravitykit.course.keeping import edits, engine_file
from gravitykit.course.keeping.engine_file import FILE, KeepError
from gravitykit.course.keeping.gathering import Piece, check_values, gather
from gravitykit.course.keeping.merging import merge
from gravitykit.course.keeping.parts import STAGES
from gravitykit.course.keeping.syntax import renamed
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
    function: Any,
    exercise: str | Exercise | None = None,
    *,
    stage: str | None = None,
    replace: bool = False,
) -> Verdict | Note:
    """Check a function and, if it is right, write it into my_engine.py beside this notebook.

    The imports, constants and helpers that it uses go with it. Keeping it again replaces
    that function alone, and the old version goes to my_engine_earlier.txt.

    exercise: which check to use, as for `check`; by default, the function's name.
    stage: the job that it does in the game, if that is not its name:
        `keep(my_brain, stage="wanderer")`.
    replace: True says that this version may replace one that you have edited in my_engine.py.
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
        return keep_unchecked(function, name, replace)
    verdict = check(function, exercise)
    if not verdict:
        return verdict
    said = write(function, name, exercise, replace)
    return dataclasses.replace(verdict, hint=f"{verdict.hint} {said}".strip())


def keep_unchecked(function: Any, name: str, replace: bool) -> Note:
    if unwritten := next(stubs(function, set()), None):
        return Note(f"{name} is not kept yet. {unwritten}")
    misspelt = "" if name in STAGES else suggest(name, STAGES, most_listed=0)
    return Note(f"{name} has no check. {write(function, name, None, replace)} {misspelt}".strip())


def write(function: Any, name: str, exercise: str | Exercise | None, replace: bool) -> str:
    """Put a function into the file, and say so."""
    pieces = gather(function, name)
    right = {p.name for p in pieces[:-1] if p.name in STAGES and passes(p)}
    with locked(FILE, patience=30):
        before = engine_file.read()
        engine_file.run(before)  # a fault that was there already is reported at its own line
        after, replaced, names = merge(before, pieces, STAGES, lambda piece: piece.name in right)
        if not replace and (edited := edits.lost(name, before, after, replaced)):
            print(  # What is returned shows only if `keep` is on the last line of its cell.
                f"{name} is not kept: {FILE} has another version of {edited}, which may be your "
                "own edit, so that one stays."
            )
            return "To keep this one instead, add `, replace=True` inside the brackets of `keep`."
        engine_file.check_size(after)
        try_out(after, pieces, names, exercise)
        if replaced:
            earlier = read_text(EARLIER) if EARLIER.exists() else ""
            save(EARLIER, earlier + "".join(f"{code}\n\n\n" for code in replaced))
        if after != before:
            save(FILE, after)
        edits.note_written(renamed(piece.code, names) for piece in pieces)
    return f"Kept in {FILE}." + f" The old version is in {EARLIER}." * bool(replaced)


def passes(helper: Piece) -> bool:
    """May a helper that is named like a stage run the game?"""
    return inspect.isfunction(helper.value) and bool(check(helper.value, helper.name))


def try_out(
    text: str, pieces: list[Piece], new_names: dict[str, str], exercise: str | Exercise | None
) -> None:
    """Make sure that the function will work from the file as it did in the notebook."""
    name = pieces[-1].name
    try:
        defined = engine_file.run(text)
        for piece in pieces:
            check_values(piece, defined[new_names.get(piece.name, piece.name)])
        verdict = check(defined[name], exercise) if exercise else True
        problem = "" if verdict else str(verdict)
    except KeepError as error:
        problem = str(error).splitlines()[0]
    if problem:
        raise KeepError(
            f"{name} works here, but would not work from {FILE}, so it is not kept. "
            f"Let it use only its arguments, imports, constants and other functions.\n{problem}"
        )
