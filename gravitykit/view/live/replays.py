"""Replaying a student's last keys beside a ghost, and looking a second ahead. Only in notebooks.

This is what `play` and `loop` have in common. play_replays.py and loop_replays.py do the rest.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial
from time import perf_counter
from typing import Any, ClassVar, NamedTuple

from gravitykit.game.state import TICK
from gravitykit.safety.time_limit import EndlessLoop, within, work_done
from gravitykit.view.live.pretending import CannotPretend, pretending
from gravitykit.view.live.run import Message, Run
from gravitykit.view.live.takes import Press, Take, leaves_luck_to_us

AHEAD = 60  # ticks
TAIL = 180  # ticks of path that are drawn while the game runs, since every picture carries them
SLICE = 0.05  # s of work, before the page's other messages get their turn
AHEAD_PATIENCE = 0.5  # s for looking ahead, which nobody asked for
INVITATION = "Play your last keys again on the code as it is now, with that run as a ghost."


class Replay(NamedTuple):
    keys: Take
    length: int  # ticks
    ghost: Take
    name: str  # of the ghost, for the legend


class Outlook(NamedTuple):
    """Where the next second would go."""

    question: tuple[Any, ...]  # all that it depends on, with the take and the tick first
    sights: list[Any]  # one for each tick, the present included
    legend: str
    trouble: str


class Replays:
    """The runner ticks and draws through this, so that it sees every key and every picture."""

    _at_place: ClassVar[dict[str, "Replays"]] = {}

    def __init__(self, run: Run) -> None:
        self.run = run
        self.kept: dict[Hashable, Take] = {}  # the last take of each kind that is worth a replay
        self.replay: Replay | None = None
        self.goal: int | None = None  # the tick to catch up to, after a slider
        self.outlook: Outlook | None = None
        self._take, self._starts = Take(None), -1

    # What differs between `play` and `loop`.

    def kind(self) -> Hashable:
        raise NotImplementedError

    def code(self) -> tuple[Any, ...]:
        """All of the student's that a tick may run."""
        raise NotImplementedError

    def advance(self, press: Press, keys: Take | None) -> tuple[str, ...]:
        """Tick the run. `keys` is the take that the press comes from, in a replay."""
        raise NotImplementedError

    def imagine(self, presses: Sequence[Press], keys: Take | None) -> Iterator[Any]:
        """How the game would look now and after each press, leaving the run as it is."""
        raise NotImplementedError

    def show(self, *, halted: bool, ahead: Sequence[Any]) -> None:
        """Draw the run, with any ghost and paths."""
        raise NotImplementedError

    def difference(self, replay: Replay) -> str:
        """How the run has differed from its ghost, in words."""
        raise NotImplementedError

    # Which take belongs to which game.

    @property
    def take(self) -> Take:
        """The one that is being made."""
        self._follow_run()
        return self._take

    def _follow_run(self) -> None:
        """Each start of the run begins another take, and ends any replay."""
        if self._starts != self.run.starts:
            self._keep()
            self._take, self._starts = Take(self.kind()), self.run.starts
            self.replay = self.goal = self.outlook = None
            vars(self).pop("_rolls", None)  # The code may have been mended.

    def _keep(self) -> None:
        if best := self._best(self._take):
            self.kept[best.kind] = best

    def _best(self, take: Take) -> Take | None:
        kept = self.kept.get(take.kind)
        return take if take.worth >= (kept.worth if kept else 1) else kept

    @property
    def last(self) -> Take | None:
        """The take that Replay would play."""
        take = self.take
        return self.replay.keys if self.replay else self._best(take)

    def move_in(self, place: str) -> None:
        """Take over from the game that was last shown in this place, which the page has named."""
        earlier = self._at_place.get(place)
        if earlier and earlier is not self:
            earlier._keep()
            self.kept, earlier.kept = earlier.kept | self.kept, {}
            earlier.forget()
        self._at_place[place] = self

    def forget(self) -> None:
        """Free the memory of a game that has left the page, since its widget lives on."""
        self._take, self.replay, self.outlook = Take(None), None, None

    # Running.

    @property
    def is_replaying(self) -> bool:
        """Are the keys a take's, and not the student's?"""
        self._follow_run()
        return bool(self.replay and self.run.ticks < self.replay.length and self.run.goes_on)

    def begin(self, name: str = "replay") -> None:
        """Start again, on the last keys."""
        if keys := self.last:
            self._begin(Replay(keys, keys.length(), keys, "before"))

    def _begin(self, replay: Replay) -> None:
        self.run.start_again()
        self.take.luck = replay.keys.luck
        self.replay = replay

    def tick(self, held: set[str]) -> tuple[str, ...]:
        take, tick = self.take, self.run.ticks
        self.goal = None  # Whoever presses Play goes on from here.
        if not self.run.goes_on:
            return self.run.tick(held)
        if not self.is_replaying:
            self.replay = None
        keys = self.replay.keys if self.replay else None
        if not keys and self.run.halted and not held and tick < len(take.presses):
            keys = take  # Step, after a rewind, goes through what happened and loses no keys.
        press = keys.presses[tick] if keys else Press(frozenset(held), self.run.pointer)
        if keys is not take:
            # First, so that the key which led to an error can be replayed on the mended code.
            take.add(tick, press, by_hand=not keys)
        self.roll(take, tick)
        return self.advance(press, keys)

    def roll(self, take: Take, tick: int) -> None:
        if self._rolls:
            take.roll(tick)

    @cached_property
    def _rolls(self) -> bool:
        return leaves_luck_to_us(*self.code())

    def physics_changed(self) -> None:
        """A slider has moved, so a replay is worked out again, as far as it had got."""
        self._follow_run()
        if replay := self.replay:
            goal = self.goal or (self.run.ticks if self.is_replaying else replay.length)
            self._begin(replay)
            self.goal = goal

    # Work for a halted game. The page asks for it when it has nothing else to say, so that
    # dragging a slider cannot pile it up.

    def has_work(self, held: set[str], *, paused: bool) -> bool:
        self._follow_run()
        if self.goal is not None:
            return True
        asked = self.outlook.question if self.outlook else None
        return paused and self.run.goes_on and asked != self._question(held)

    def work(self, held: set[str], *, paused: bool) -> None:
        if self.goal is not None:
            self._catch_up(self.goal)
        if self.goal is None and paused and self.run.goes_on:
            self._look_ahead(held)

    def _catch_up(self, goal: int) -> None:
        deadline, self.goal = perf_counter() + SLICE, None
        while self.is_replaying and self.run.ticks < goal:
            self.tick(set())
            if perf_counter() > deadline:
                self.goal = goal
                break

    def _question(self, held: set[str]) -> tuple[Any, ...]:
        return self.take, self.run.ticks, frozenset(held), *self.code()

    def _coming(self, held: set[str]) -> tuple[list[Press], Take | None, str]:
        """The presses of the next second, the take that they are from, and what to call them."""
        tick, keys = self.run.ticks, self.replay.keys if self.replay else self.take
        is_recorded = self.replay or tick < len(keys.presses)
        if self.is_replaying or (is_recorded and not held):
            last = len(keys.presses) - 1
            presses = [keys.presses[min(tick + n, last)] for n in range(AHEAD)]
            return presses, keys, "on the same keys"
        presses = [Press(frozenset(held), self.run.pointer)] * AHEAD
        return presses, None, "on the keys you hold" if held else "with no key held"

    def _look_ahead(self, held: set[str]) -> None:
        presses, keys, which = self._coming(held)
        sights: list[Any] = []
        trouble = ""
        try:
            with pretending(*self.code(), *self.belongings()):
                within(AHEAD_PATIENCE, partial(_gather, self.imagine(presses, keys), sights))
        except CannotPretend as reason:
            trouble = f"The next second is not drawn, because {reason}."
        except (Exception, EndlessLoop, SystemExit) as error:
            what = "gets stuck" if isinstance(error, EndlessLoop) else "stops with an error"
            trouble = (
                f"Your code {what} {len(sights) * TICK:.2f} s from here. Play on to see where."
            )
        ticks = len(sights) - 1
        span = "second" if ticks == AHEAD else f"{ticks * TICK:.1f} s"
        legend = f"next {span}, {which}" if ticks > 0 else ""
        self.outlook = Outlook(self._question(held), sights, legend, trouble)

    def belongings(self) -> tuple[Any, ...]:
        """What else `imagine` might change."""
        return ()

    # What is seen.

    def _outlook(self, *, paused: bool) -> Outlook | None:
        is_current = self.outlook and self.outlook.question[:2] == (self.take, self.run.ticks)
        return self.outlook if paused and is_current else None

    def draw(self, *, halted: bool, paused: bool) -> None:
        self._follow_run()
        if self.goal is None:  # Half way to the goal would only be a flicker.
            outlook = self._outlook(paused=paused)
            self.show(halted=halted, ahead=outlook.sights if outlook else ())

    def buttons(self) -> list[str]:
        return ["replay"] if self.last else []

    def facts(self, *, paused: bool) -> Message:
        """For page/instruments.js."""
        buttons, outlook = self.buttons(), self._outlook(paused=paused)
        legend = {"now": "now", "ghost": self.replay.name} if self.replay else {}
        if outlook and outlook.legend:
            legend["ahead"] = outlook.legend
        if outlook and outlook.trouble:
            words = outlook.trouble
        elif self.is_replaying:
            words = "These are your last keys. Press Restart to play for yourself."
        elif self.replay:
            words = self.difference(self.replay)
        else:
            words = self.invitation() if buttons else ""
        # The button stands out when the keys are from other code, or from before a restart.
        is_news = bool(buttons) and not self.replay and not self.take.presses
        return {"replay": {"buttons": buttons, "words": words, "legend": legend, "news": is_news}}

    def invitation(self) -> str:
        if self.last is self.take:
            return (
                "Change your code and run it again. Replay then shows what that does to this run."
            )
        return INVITATION


def _gather(sights: Iterator[Any], into: list[Any]) -> None:
    """A slow step gets a shorter look, and is stopped in between ticks."""
    deadline = work_done() + AHEAD_PATIENCE / 2
    for sight in sights:
        into.append(sight)
        if work_done() > deadline:
            break
