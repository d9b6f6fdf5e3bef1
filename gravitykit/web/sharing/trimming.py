"""Leaving out of a notebook what cannot affect its last game.

The notebook is run from top to bottom, and we watch what each statement changes. A statement stays
if it changes something that the game uses, or that another statement which stays uses.
"""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import gravitykit
from gravitykit.course.names import DEFINITIONS, IMPORTS, names_in
from gravitykit.course.statements import split
from gravitykit.safety.explaining import explain
from gravitykit.view.live.fingerprints import ANY_NAME, LOOKS_UP_BY_TEXT, Survey
from gravitykit.view.live.played import Played
from gravitykit.web.sharing.inside.program import FAILURES
from gravitykit.web.sharing.inside.stand_ins import NeedsANotebook, replaced
from gravitykit.web.sharing.reading import source_of, without_comments
from gravitykit.web.sharing.rehearsal import LUCK, Outcome, Trial, outcome_of, trial_in
from gravitykit.web.sharing.traces import luck_now

TIMED = re.compile(r"(?m)^(\s*)%time ")
ALWAYS = "from __future__ import"


@dataclass(eq=False)
class Effect:
    """What one statement did. What it uses and changes are globals, files, or LUCK."""

    cell: int  # counted from 0
    source: str
    uses: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    replaces: set[str] = field(default_factory=set)  # whatever their values were before
    problem: str = ""  # why it did not run to its end
    is_for_a_game: bool = False  # It started one, or failed to.
    game: Played | None = None


@dataclass
class Trimmed:
    """A notebook's last game."""

    cell: int  # that it is in, or -1 if there is none
    needed: str = ""  # the statements that can affect it
    whole: str = ""  # all the statements that ran
    problem: str = ""  # the first failure that may have affected it
    outcome: Outcome | None = None  # of the whole notebook, if the game started


def trim(cells: list[str], folder: Path, *, solves: bool, last_cell: int | None = None) -> Trimmed:
    """Run some cells, and find what the last game needs. It is in `last_cell`, if that is given.

    Unless it `solves`, a statement that calls the solver is passed over.
    """
    solver = replaced(vars(gravitykit), {} if solves else {"solve": not_solved})
    with solver, trial_in(folder, "\n".join(cells)) as trial:
        watcher = Watcher(trial)
        for number, cell in enumerate(cells):
            watcher.run_cell(number, cell)
        effects = watcher.effects
        games = [it for it in effects if it.is_for_a_game and last_cell in (None, it.cell)]
        if not games:
            return Trimmed(-1)
        last, outcome = games[-1], None
        game_uses = set(last.uses)
        if last.game:
            outcome = outcome_of(trial, last.game)
            game_uses = {*outcome.at_last, *map(as_file, outcome.clues.words())}
            game_uses |= {LUCK} if outcome.luck else set()
    # A game that started later would take the place of this one.
    effects = [it for it in effects if not (it.game and it.cell > last.cell)]
    needed = leading_to(last, game_uses, effects)
    problem = next((it.problem for it in needed if it.problem), "")
    return Trimmed(last.cell, joined(needed), joined(effects), problem, outcome)


def not_solved(*arguments: object, **options: object) -> NoReturn:
    raise NeedsANotebook("The solver was passed over.")


def leading_to(game: Effect, game_uses: set[str], effects: list[Effect]) -> list[Effect]:
    """Walk back from the end, keeping each statement that changes something that is needed."""
    kept, needed = list[Effect](), set(game_uses)
    for effect in reversed(effects):
        matters = effect.changes & needed or ANY_NAME in needed or effect.source.startswith(ALWAYS)
        if effect is game or matters:
            kept.insert(0, effect)
            if not effect.problem or effect is game:
                needed = needed - effect.replaces | effect.uses
    return kept


def joined(effects: list[Effect]) -> str:
    return "".join(f"{effect.source}\n" for effect in effects if not effect.problem)


def as_file(name: str) -> str:
    return f"the file {name}"


class Watcher:
    """Runs statements, and lists their effects."""

    def __init__(self, trial: Trial) -> None:
        self.trial, self.names = trial, trial.program.names
        self.effects: list[Effect] = []
        self.surveys: dict[str, tuple[bytes, Survey]] = {}  # of each global, as it is now
        self.stopped_by = ""  # As in a notebook, an error skips the rest of its cell.

    def run_cell(self, cell: int, source: str) -> None:
        statements, self.stopped_by = split(TIMED.sub(r"\1", source)), ""
        if not any(statement.error for statement in statements):
            for statement in statements:
                code = without_comments(statement.source)
                self.run_all(cell, ast.parse(code).body, code)

    def run_all(self, cell: int, statements: list[ast.stmt], code: str, skip: str = "") -> None:
        """`skip` is a reason not to run them."""
        for statement in statements:
            match statement:
                case ast.If(ast.Call(ast.Name("ready")) as test, body, otherwise):
                    unready = skip or self.why_not(test)  # The page need not ask again.
                    self.run_all(cell, body, code, unready)
                    self.run_all(cell, otherwise if unready else [], code, skip)
                case ast.Import(names):  # One at a time, so that a page loads no more than it uses.
                    for each in (ast.Import([name]) for name in names):
                        self.run(cell, each, ast.unparse(each), skip)
                case _:
                    self.run(cell, statement, source_of(statement, code), skip)

    def why_not(self, test: ast.expr) -> str:
        """What `ready` says, if it is false."""
        program = self.trial.program
        start = program.printed.tell()
        try:
            program.run(f"__ready = {ast.unparse(test)}")
        except FAILURES as error:
            return explain(error)
        said = program.printed.getvalue()[start:].partition("\n")[0]
        return "" if self.names.pop("__ready") else said or f"{ast.unparse(test)} is false."

    def run(self, cell: int, statement: ast.stmt, source: str, skip: str) -> None:
        trial, names = self.trial, names_in(statement)
        effect = Effect(cell, source, problem=skip or self.stopped_by)
        is_plain = isinstance(statement, ast.FunctionDef) and not statement.decorator_list
        effect.uses = self.reach(names.reads if is_plain else names.uses)
        effect.changes = names.defines | names.changes
        luck, games, files = luck_now(), len(trial.games), len(trial.files.log)
        if not effect.problem:
            try:
                trial.program.run(source, f"statement {len(self.effects)}")
            except FAILURES as error:
                effect.problem = f"Code cell {cell + 1} stops with an error. {explain(error)}"
                self.stopped_by = "" if isinstance(error, NeedsANotebook) else effect.problem
            effect.changes |= self.changed_by(effect)
        if luck_now() != luck:  # With other luck, it might have changed anything that it can reach.
            effect.changes |= {LUCK, *self.changeable(effect.uses)}
            effect.uses.add(LUCK)
        for name, is_written in trial.files.log[files:]:
            (effect.changes if is_written else effect.uses).add(as_file(name))
        if isinstance(statement, (ast.Assign, *DEFINITIONS, *IMPORTS)):
            effect.replaces = names.defines
        effect.game = trial.games[-1] if len(trial.games) > games else None
        failed = bool(effect.problem) and not isinstance(statement, DEFINITIONS)
        effect.is_for_a_game = bool(effect.game) or (failed and self.names_a_game(effect))
        self.effects.append(effect)

    def reach(self, names: set[str]) -> set[str]:
        """These globals, and those that the functions in them use."""
        found = set(names) | ({ANY_NAME} if names & LOOKS_UP_BY_TEXT else set())
        waiting = list(found)
        for name in waiting:
            more = self.surveys[name][1].globals.keys() - found if name in self.surveys else set()
            found |= more
            waiting += more
        return found

    def changeable(self, names: set[str]) -> set[str]:
        fixed = (int, float, str, ModuleType)
        values = {name: self.names[name] for name in names if name in self.names}
        return {name for name, it in values.items() if not (callable(it) or isinstance(it, fixed))}

    def changed_by(self, effect: Effect) -> set[str]:
        """The globals that a statement has just changed. What cannot be seen into may have been."""
        before, self.surveys = self.surveys, {}
        for name, value in list(self.names.items()):
            if not name.startswith("__"):
                survey = Survey()
                self.surveys[name] = survey.hash(value), survey
        unseen = {it for name in effect.uses & before.keys() for it in before[name][1].unseen}
        return (before.keys() ^ self.surveys.keys()) | {
            name
            for name in before.keys() & self.surveys.keys()
            if before[name][0] != self.surveys[name][0] or before[name][1].unseen & unseen
        }

    def names_a_game(self, effect: Effect) -> bool:
        values = [self.names.get(name) for name in effect.uses]
        is_named = any(it is gravitykit.play or it is gravitykit.loop for it in values)
        return is_named or bool(re.search(r"\b(play|loop)\(", effect.source))
