"""Which of a notebook's code to share, with the proof that it gives the game on screen."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gravitykit.course.notebook import cells_of, read_notebook
from gravitykit.course.statements import split
from gravitykit.view.live.fingerprints import differences
from gravitykit.view.live.played import Played
from gravitykit.web.sharing.on_screen import cells_run, game_on_screen
from gravitykit.web.sharing.reading import ShareError, mistake_in
from gravitykit.web.sharing.rehearsal import Outcome, rehearse, stopped
from gravitykit.web.sharing.trimming import Trimmed, trim

OTHER_SEEDS = range(1, 9)  # to find what a program leaves to luck
SAME = "It starts, and it is the same game as the one on screen."
AS_RUN = (
    "The saved notebook gives another game, so the page is made from the cells as you ran them."
)


class Chosen(NamedTuple):
    """A program that starts a game."""

    code: str
    outcome: Outcome
    notes: list[str]  # for the student


def from_notebook(path: Path) -> Chosen:
    """The game on screen or, if there is none, the last one in the saved notebook."""
    saved = [cell.source.rstrip() for cell in cells_of(read_notebook(path)) if cell.is_code]
    run = cells_run(path, saved)
    if run:
        # Most of a notebook's time goes on the solver. The screen can show that it made no
        # difference, except to the random numbers, which have moved on there since.
        with suppress(ShareError):
            chosen = from_cells(path, saved, run, solves=False)
            if SAME in chosen.notes and not chosen.outcome.luck:
                return chosen
    return from_cells(path, saved, run, solves=True)


def from_cells(path: Path, saved: list[str], run: list[str], *, solves: bool) -> Chosen:
    """The game from the cells as they were saved or, failing that, as they were run."""
    folder = path.parent
    mistake = first_mistake(saved, path.name)
    trimmed = Trimmed(-1) if mistake else trim(saved, folder, solves=solves)
    screen = game_on_screen(run, saved, trimmed.cell)
    if screen is None:
        if mistake or trimmed.problem:
            raise mistake or stopped(trimmed.problem)
        chosen = shortest(trimmed, path)
        unseen = "It starts. Its cell has not been run here, so it is the game as it was saved."
        return chosen._replace(notes=[*chosen.notes, *[unseen] * bool(run)])

    if trimmed.outcome:
        # Playing may have changed the game's globals. So may a cell that has not been saved.
        is_saved = set(run[screen.cell : -1]) <= set(saved)
        began_alike = trimmed.outcome.at_first == screen.at_first
        if trimmed.outcome.at_last == screen.now() or (began_alike and is_saved):
            with suppress(ShareError):
                chosen = shortest(trimmed, path)
                return chosen._replace(notes=[*chosen.notes, SAME])
    as_run = trim(run, folder, solves=solves, last_cell=screen.cell - 1)
    chosen = shortest(as_run, path)
    notes = [*chosen.notes, *[AS_RUN] * (as_run.needed != trimmed.needed)]
    return chosen._replace(notes=[*notes, compared(chosen, screen, folder)])


def first_mistake(cells: list[str], file: str) -> ShareError | None:
    for number, cell in enumerate(cells, 1):
        for statement in split(cell):
            if statement.error:
                line = statement.source.partition("\n")[0]
                return mistake_in(f"Code cell {number} of {file}", statement.error, line)
    return None


def shortest(trimmed: Trimmed, path: Path) -> Chosen:
    """The trimmed notebook, if it gives the very same game as the whole one. Or else the whole."""
    if trimmed.outcome is None:
        advice = "Import play or loop from gravitykit, call it, and save."
        raise (
            stopped(trimmed.problem)
            if trimmed.problem
            else ShareError(f"{path.name} has no game in it. {advice}")
        )
    with suppress(ShareError):
        outcome = rehearse(trimmed.needed, path.parent, shows=True)
        if is_alike(outcome, trimmed.outcome, trimmed.needed, path.parent):
            return Chosen(trimmed.needed, outcome, [])
    note = "All the notebook's code is in the page, because the game changes if any is left out."
    return Chosen(trimmed.whole, rehearse(trimmed.whole, path.parent, shows=True), [note])


def is_alike(outcome: Outcome, other: Outcome, code: str, folder: Path) -> bool:
    """Are two games the same, but for what this code never gives twice, such as the time of day?"""
    differing = differences(outcome.fingerprint, other.fingerprint)
    return not differing or differing <= differences(
        outcome.fingerprint, rehearse(code, folder).fingerprint
    )


def compared(chosen: Chosen, screen: Played, folder: Path) -> str:
    """Say that a program gives the game on screen, or that only luck differs. Otherwise raise."""
    outcome = chosen.outcome
    differing = min(
        differences(outcome.at_first, screen.at_first),
        differences(outcome.at_last, screen.now()),
        key=len,
    )
    unexplained = set(differing)
    for seed in OTHER_SEEDS:
        if unexplained:
            other = rehearse(chosen.code, folder, seed=seed)
            unexplained -= differences(outcome.at_first, other.at_first)
            unexplained -= differences(outcome.at_last, other.at_last)
    if unexplained:
        raise ShareError(
            "The page would not be the game on screen, so it was not written. When your cells are "
            f"run again, this comes out differently: {listed(unexplained)}.\n"
            "Has a file changed since, or does it depend on a check or on playing an earlier game? "
            "Restart the kernel, run all the cells, and share again."
        )
    if not differing:
        return SAME
    return (
        f"It starts, but this is left to chance, so each visit differs: {listed(differing)}. "
        "To send one particular game, put `random.seed(1)` above the lines that make it."
    )


def listed(parts: Iterable[str]) -> str:
    """The parts of a fingerprint in words.

    >>> listed(["hud=", "SPEED", "SPEED "])
    'SPEED, the hud'
    """
    names = {f"the {it.rstrip('= ')}" if "=" in it else it.strip() for it in parts}
    return ", ".join(sorted(names)[:6])
