"""Running a program as its page will, to see which game it gives and which files it opens."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from gravitykit.course.checking.readiness import stubs
from gravitykit.course.keeping.stand_ins import stand_in
from gravitykit.safety.explaining import explain
from gravitykit.view.art.own_pictures import open_frames
from gravitykit.view.live.fingerprints import Fingerprint, Survey
from gravitykit.view.live.played import Played, games_started
from gravitykit.view.live.runner import Runner
from gravitykit.view.render.pictures import png
from gravitykit.web.sharing import traces
from gravitykit.web.sharing.inside.program import FAILURES, Program, program_in
from gravitykit.web.sharing.inside.stand_ins import Absent, replaced
from gravitykit.web.sharing.luggage import Clues, code_of
from gravitykit.web.sharing.reading import ShareError

PLOTTING = re.compile(r"\bmatplotlib\b|\.plot\(")
LUCK = "the random numbers"  # the part of a fingerprint for a game that will draw some


@dataclass
class Trial:
    """A program that is being tried."""

    program: Program
    files: traces.Files
    games: list[Played]
    borrowed: set[str] = field(default_factory=set)  # what `mine` was asked for, and lacked


@dataclass
class Outcome:
    """The game that a program gave."""

    at_first: Fingerprint  # as `play` or `loop` was called
    at_last: Fingerprint  # once the program had ended
    luck: bytes  # how the random numbers stood then, if the game uses them
    clues: Clues
    borrowed: set[str]
    name: str  # the student's NAME
    title: str = ""
    picture: bytes = b""  # a PNG

    @property
    def fingerprint(self) -> Fingerprint:
        at_first = {f"{name} ": part for name, part in self.at_first.items()}
        return at_first | self.at_last | {LUCK: self.luck}


@contextmanager
def trial_in(
    folder: Path, code: str, *, seed: int = 0, home: Path | None = None
) -> Iterator[Trial]:
    """A place to run this code. `home` is the student's own folder, if this is a copy of it."""
    folder = folder.resolve()

    def borrow(name: str) -> Any:
        trial.borrowed.add(name)
        return stand_in(name)

    with (
        traces.graphs_unseen(bool(PLOTTING.search(code))),
        traces.luck_from(seed),
        traces.own_modules_afresh(folder, (home or folder).resolve()),
        replaced(vars(import_module("gravitykit.course.keeping.mine")), {"stand_in": borrow}),
        traces.files_watched(folder) as files,
        games_started() as games,
        program_in(folder) as program,
    ):
        trial = Trial(program, files, games)
        yield trial


def outcome_of(trial: Trial, game: Played) -> Outcome:
    """How things stand with a game, now that its program has ended."""
    survey = Survey()
    at_last = survey.fingerprint(game.given)
    for value in [*game.given.values(), *survey.globals.values()]:
        if isinstance(value, Absent):
            raise ShareError(f"The game cannot be shared, because {value._refusal()}")
    for function in survey.functions:
        for message in stubs(function, set()):
            if "comes first" in message:
                raise ShareError(f"{message} Then share again.")
    clues = Clues(trial.files, survey.texts, code_of(survey.functions), survey.library)
    luck = traces.luck_now() if survey.uses_luck else b""
    name = trial.program.names.get("NAME", "")
    return Outcome(game.at_first, at_last, luck, clues, trial.borrowed, str(name))


def rehearse(
    code: str, folder: Path, *, seed: int = 0, home: Path | None = None, shows: bool = False
) -> Outcome:
    """Run a program. If it `shows`, its game is also drawn and stepped. Raises ShareError."""
    with trial_in(folder, code, seed=seed, home=home) as trial:
        try:
            trial.program.run(code)
        except FAILURES as error:
            raise stopped(explain(error)) from None
        if not trial.games:
            raise ShareError(trial.program.no_game())
        outcome = outcome_of(trial, trial.games[-1])
        if shows:
            show(trial.program.runners[-1], outcome)
        return outcome


def show(runner: Runner, outcome: Outcome) -> None:
    """Start a game as a browser would, and note its title and its first picture."""
    run: Any = runner.run
    levels = [game.level for game in getattr(run, "games", ()) if hasattr(game, "level")]

    def look() -> None:
        for tile in [tile for level in levels for tile in level.tiles.values() if tile.image]:
            open_frames(tile.image)  # A friend would meet a missing one only in a later level.
        if scene := run.still():
            outcome.picture = png(scene, 0.5)

    runner.attempt(look)
    runner.receive({"type": "hello", "ratio": 1, "reducedMotion": True})
    runner.advance(1)
    if runner.console.error:
        raise stopped(runner.console.error)
    title = run.options.title.partition("\n")[0] if hasattr(run, "options") else ""
    outcome.title = title or (levels[0].name if len(levels) == 1 else "")


def stopped(reason: str) -> ShareError:
    return ShareError(f"The game does not start, so no page was written.\n{reason}")
