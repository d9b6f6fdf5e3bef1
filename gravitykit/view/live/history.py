"""The states that a loop went through, for its rewind and its table.

They are copies, so going back runs none of the student's code. A state that is slow to copy, or
large, is copied less often.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gravitykit.game.state import TICK
from gravitykit.safety.time_limit import EndlessLoop, within
from gravitykit.view.live import state_table
from gravitykit.view.live.album import Album, Allowance
from gravitykit.view.live.copying import Snapshot
from gravitykit.view.live.recording import MOST_STATES
from gravitykit.view.live.run import PATIENCE, Message

MOST_BYTES = 8_000_000  # of copies
LARGEST = 2_000_000  # bytes in one state
LARGE = 150_000  # Comparing two such states would make a running game stutter.


class History:
    def __init__(self) -> None:
        self.album: Album[Snapshot] = Album(MOST_BYTES)
        self.newest = 0  # the tick that the game has reached, which a rewind leaves behind
        self.before: tuple[int, Snapshot] | None = None  # the last copy before what is showing
        self.trouble = ""  # why there are no copies
        self._copying, self._tabling = Allowance(), Allowance()
        self._table: Message = {}
        self._table_of: tuple[Any, ...] = ()

    def note(self, tick: int, state: Any, *, watched: bool, halted: bool) -> None:
        """Call this before the step from `tick`. `watched` is whether the table is open."""
        self.newest = tick + 1
        self.album.cut_after(tick)
        is_wanted = self.album.wants(tick)
        is_due = halted or (self._copying.allows(tick) and (is_wanted or watched))
        if self.trouble or not is_due:
            return
        with self._copying.spending():
            if snapshot := self._copy(state):
                self.before = tick, snapshot
                if is_wanted:
                    self.album.add(tick, snapshot)
                    self.album.cut_before(tick - MOST_STATES)

    def fraction(self, tick: int) -> float:
        """How far a tick is on the way from the oldest copy to the newest tick."""
        oldest = self.album.ticks[0] if self.album.ticks else 0
        return (tick - oldest) / (self.newest - oldest) if tick < self.newest else 1.0

    def rewind(self, fraction: float, nudge: int, tick: int, state: Any) -> tuple[int, Any]:
        """The tick and the state at that fraction, or so many copies on from there."""
        is_unsaved = tick == self.newest and tick not in self.album.ticks[-1:]
        if is_unsaved and (snapshot := self._copy(state)):
            self.album.add(tick, snapshot)
        if not self.album.ticks:
            return tick, state
        oldest = self.album.ticks[0]
        wanted = oldest + round(fraction * (self.newest - oldest))
        found = self.album.latest(self.album.beside(wanted, nudge))
        if found is None or found[0] == tick:
            return tick, state
        if not (copies := self._tried(lambda: [found[1].state()], state)):
            return tick, state
        self.before = self.album.latest(found[0] - 1)
        return found[0], copies[0]

    def table(self, tick: int, state: Any, names: Sequence[str], *, halted: bool) -> Message:
        """The rows and their caption, or else why there are none."""
        if halted and not self.before:
            self._copy(state)  # Say at once if it cannot be done.
        table_of = tick, halted, id(state), self.before
        is_due = halted or self._tabling.allows(tick) or not self._table
        if is_due and not self.trouble and table_of != self._table_of:
            with self._tabling.spending():
                self._table = self._tried(partial(self._tabled, tick, state, names, halted), state)
            self._table_of = table_of
        return {"trouble": self.trouble} if self.trouble else self._table

    def _tabled(self, tick: int, state: Any, names: Sequence[str], halted: bool) -> Message:
        caption, before = f"At {tick * TICK:.2f} s.", state
        if self.before and len(self.before[1]) > LARGE and not halted:
            caption += " Pause to see what changes."
        elif self.before and (ticks := tick - self.before[0]) > 0:
            caption += f" ● changed in the last {'tick' if ticks == 1 else f'{ticks} ticks'}."
            before = self.before[1].state()
        return {"caption": caption, "rows": state_table.rows(state, before, names)}

    def _copy(self, state: Any) -> Snapshot | None:
        snapshot: Snapshot | None = self._tried(partial(Snapshot, state), state)
        if snapshot and len(snapshot) > LARGEST:
            self._give_up(
                f"the state takes {len(snapshot) / 1e6:.1f} MB, and the most is "
                f"{LARGEST / 1e6:g} MB. Keep what never changes outside it."
            )
        return None if self.trouble else snapshot

    def _tried(self, work: Callable[[], Any], state: Any) -> Any:
        try:
            return within(PATIENCE, work)
        except (Exception, EndlessLoop) as error:  # A student's class may object in any way.
            self._give_up(why_not(state, error))
            return None

    def _give_up(self, reason: str) -> None:
        self.trouble = f"The game plays on, but with no rewind and no table, because {reason}"
        self.album, self.before = Album(0), None


def why_not(state: Any, error: BaseException) -> str:
    """Name the part of a state that cannot be copied."""
    if isinstance(error, RecursionError | EndlessLoop):
        return "copying the state went on and on. Its parts may be nested too deeply."
    name = "state"
    for _ in range(state_table.DEEPEST + 2):
        parts = state_table.parts_of(state) or {}
        keys = [key for key in parts if parts[key] is not state and not _can_copy(parts[key])]
        if not keys:
            break
        is_attribute = isinstance(keys[0], str) and not isinstance(state, dict)
        name += f".{keys[0]}" if is_attribute else f"[{state_table.in_words(keys[0])}]"
        state = parts[keys[0]]
    return (
        f"Python cannot copy {name}, which is of type {type(state).__name__}. "
        "Numbers, text, lists, dictionaries and your own objects can all be copied."
    )


def _can_copy(part: Any) -> bool:
    try:
        within(PATIENCE, lambda: Snapshot(part).state())
    except (Exception, EndlessLoop):
        return False
    return True
