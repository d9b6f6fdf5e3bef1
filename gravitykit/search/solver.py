"""The solver: the ghosts' search again, where a place is a whole state and a move is some keys."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from gravitykit.files.maps import place
from gravitykit.game.controls import Controls
from gravitykit.game.platformer import Game
from gravitykit.game.stages import Stages, no_rule
from gravitykit.game.state import State
from gravitykit.safety.errors import LevelError
from gravitykit.search.guessing import MOST_FUEL, exits_of, heuristic, nearest_cell
from gravitykit.search.outside_state import OutsideState
from gravitykit.search.search import Trail, explore, retrace
from gravitykit.search.situations import Gist, coarse_key, progress, situation, timing

BUDGET = 120_000  # steps of the game
HOLD = 12  # ticks: the keys change no faster than a person's fingers could
LONGEST_HOLD = 96  # ticks
MOST_VALUES = 10  # that a name in memory takes before it is thought to be a score or a timer
BOREDOM = 12  # metres of detour that are as unwelcome as one more visit to the same place
RUNS = [Controls(right=True), Controls(left=True), Controls()]
JUMPS = [run.changed(jump=True) for run in RUNS]


class Move(NamedTuple):
    state: State  # where it ends
    controls: tuple[Controls, ...] = ()  # one for each tick


@dataclass(frozen=True, repr=False)
class Solution:
    """A win, or else the try that came closest. `controls` has one entry for each 1/60 s tick."""

    game: Game
    controls: tuple[Controls, ...]
    states: tuple[State, ...]
    steps: int  # of the game, that the search took
    _repeats: bool = field(default=True, kw_only=True)  # the same keys gave the same states
    _globals: tuple[str, ...] = field(default=(), kw_only=True)  # those that the rules changed

    @property
    def won(self) -> bool:
        return self._repeats and self.states[-1].status == "won"

    def __bool__(self) -> bool:
        return self.won

    def __repr__(self) -> str:
        if self._repeats and not self._globals:
            return self._outcome()
        names = ", ".join(self._globals)
        cause = f"changes the global {names}" if names else "must be using a global, or luck"
        doubt = "No proof: the same keys did something else when they were replayed."
        return (
            f"{self._outcome() if self._repeats else doubt} A rule {cause}, which rewinding cannot "
            "undo. Keep what the game needs in the state, with state.remember(...)."
        )

    def _outcome(self) -> str:
        last, level = self.states[-1], self.game.level
        if self.won:
            return f"Won in {last.time:.1f} s, with {last.moves} move{'s' * (last.moves != 1)}."
        if not can_be_won(self.game):
            return "No win found: the level has no exit. Put an E on the map."
        x, y = nearest_cell(level, last)
        return (
            f"No win found in {self.steps:,} steps, though there may be one. The closest try had "
            f"{last.fuel} of {level.fuel} fuel, at {place(level.height - 1 - y, x).lower()}."
        )


def own_functions(game: Game) -> list[object]:
    """The stages, rules and brains that a student has given a game."""
    parts = ("enter", "touch", "think", "rule", "forces")
    rules = [getattr(tile, part, None) for tile in game.level.tiles.values() for part in parts]
    return [each for each in (*game.stages, *rules) if each and each not in Stages()]


def can_be_won(game: Game) -> bool:
    """With no exit, only a rule of a student's could win."""
    rules = [
        each for each in own_functions(game) if each is game.stages.rule or each not in game.stages
    ]
    return bool(exits_of(game.level) or rules)


def hold(game: Game, start: State, controls: Controls, gist: Gist) -> Move:
    """Hold some keys until they have made a difference, which on ice can take a while."""
    state, ticks, key = start, 0, coarse_key(game.level, start, gist)
    while ticks < LONGEST_HOLD and state.status == "playing":
        state, ticks = game.step(state, controls), ticks + 1
        if state.memory:
            gist.notice(state.memory)
        if ticks % HOLD == 0:
            is_busy = state.timer or game.level.slides or state.bodies != start.bodies
            if (state.player == start.player and not is_busy) or coarse_key(
                game.level, state, gist
            ) != key:
                break
    return Move(state, (controls,) * ticks)


def choices(game: Game, state: State) -> list[Controls]:
    """The keys worth trying. Jump does nothing in mid-air, unless a rule gives it a meaning."""
    is_late = not state.legs.jump_held and state.time <= state.legs.coyote_until
    has_rule = game.stages.rule is not no_rule or any(tile.rule for tile in game._terrain.used)
    may_jump = is_late or state.grounded or state.legs.boost or has_rule
    plain = JUMPS + RUNS if may_jump else RUNS
    # An action goes with the jump key as it is: letting go would cut a jump short.
    along = JUMPS if state.legs.boost else RUNS
    return plain + [keys.changed(actions=[name]) for name in game.actions for keys in along]


def search_for_win(
    game: Game, budget: int = BUDGET, report: Callable[[float], object] = lambda fraction: None
) -> Solution:
    """Search over the real `step`, for about `budget` steps, reporting the fraction used."""
    search = searching(game, budget)
    while not isinstance(news := next(search), Solution):
        report(news)
    return news


def searching(game: Game, budget: int = BUDGET) -> Iterator[float | Solution]:
    """The search a little at a time: it yields the fraction used, and at last the Solution."""
    level, outside = game.level, OutsideState(own_functions(game))
    if level.fuel > MOST_FUEL:
        raise LevelError(f"The solver takes at most {MOST_FUEL} fuel, not {level.fuel:,}.")
    search = Search(game)
    closest, least, may_win = None, (math.inf, math.inf), can_be_won(game)
    for trail in search.trails():
        state = trail[0].state
        if (left := (-state.fuel, search.guess(state))) < least or state.status == "won":
            closest, least = trail, left
        if state.status == "won" or search.steps >= budget or not may_win:
            break
        yield search.steps / budget
    yield replayed(game, retrace(closest), search.steps, outside)


class Search:
    """What one search remembers: where it has been, and how many steps that took."""

    def __init__(self, game: Game) -> None:
        self.game, self.guess, self.steps = game, heuristic(game.level), 0
        self.gist, self.visits = Gist(MOST_VALUES), Counter[Hashable]()

    def trails(self) -> Iterator[Trail[Move]]:
        yield from explore(Move(self.game.start()), self.neighbours, self.key, self.promise)
        if self.gist.restless:  # perhaps that score or timer does matter
            self.gist, self.visits = Gist(math.inf), Counter()
            yield from self.trails()

    def neighbours(self, move: Move) -> Iterator[Move]:
        for controls in choices(self.game, move.state):
            after = hold(self.game, move.state, controls, self.gist)
            self.steps += len(after.controls)
            if after.state.status != "lost":
                yield after

    def key(self, move: Move) -> Hashable:
        return move.state.status, coarse_key(self.game.level, move.state, self.gist)

    def promise(self, move: Move) -> float:
        """Head for the goal, but tire of familiar places, since a puzzle's way leads round."""
        state, (vx, vy), visits = move.state, move.state.player.velocity, self.visits
        place = situation(state)
        here = place, progress(state, self.gist)
        waiting = (
            timing(self.game.level, state) if state.grounded else None
        )  # nobody waits in mid-air
        visit = here, round(vx / 8), round(vy / 8), waiting
        visits.update([place, here, visit])
        # A new cell is better than a new way through an old one, and ground opens new ways.
        boredom = visits[visit] + min(visits[here], 2) - state.grounded
        # The same cell with another score is a little familiar too.
        familiar = math.log2(1 + visits[place] - visits[here]) / 2
        cost = self.guess(state) + BOREDOM * (boredom + familiar) + state.time + 3 * state.moves
        return cost if state.status == "playing" else -math.inf


def replayed(game: Game, moves: list[Move], steps: int, outside: OutsideState) -> Solution:
    """Play the keys again from the start. A win is a proof only if they do the same again."""
    controls = tuple(keys for move in moves for keys in move.controls)

    def play_back() -> tuple[State, ...]:
        return tuple(accumulate(controls, game.step, initial=game.start()))

    changed, states = outside.changed(), play_back()
    repeats = states[-1] == moves[-1].state
    if changed:
        with outside.as_at_first():
            repeats &= play_back() == states
    return Solution(game, controls, states, steps, _repeats=repeats, _globals=tuple(changed))
