"""Keeping something from every tick of a game, within a fixed share of its time and memory."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Generic, TypeVar

from gravitykit.game.state import TICK
from gravitykit.safety.time_limit import work_done

Item = TypeVar("Item", bound=Sized)

SHARE = 0.02  # of a game's time, for each thing that has an allowance
MOST_SAVED = 0.01  # s that an allowance can save up


class Allowance:
    """Time for a chore, earned as the game goes on. A slow chore is therefore done less often.

    It is charged the middle one of its last three times. A busy computer holds up any chore now and
    then, and paying for that would leave a gap of seconds in a rewind.
    """

    def __init__(self) -> None:
        self.seconds, self.tick = MOST_SAVED, 0
        self._times = deque([0.0] * 3, maxlen=3)  # s

    def allows(self, tick: int) -> bool:
        earned = max(0, tick - self.tick) * TICK * SHARE
        self.seconds, self.tick = min(self.seconds + earned, MOST_SAVED), tick
        return self.seconds > 0

    @contextmanager
    def spending(self) -> Iterator[None]:
        began = work_done()
        try:
            yield
        finally:
            self._times.append(work_done() - began)
            self.seconds -= sorted(self._times)[1]


class Album(Generic[Item]):
    """Items in the order of their ticks. When it is full, every second one goes."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.ticks: list[int] = []
        self.items: list[Item] = []
        self.gap = 1  # ticks from one item to the next, at the least
        self.size = 0  # bytes

    def wants(self, tick: int) -> bool:
        return not self.ticks or tick >= self.ticks[-1] + self.gap

    def add(self, tick: int, item: Item) -> None:
        """Put in the newest item, in place of any from this tick or later."""
        self.cut_after(tick - 1)
        if self.size + len(item) > self.most_bytes and len(self.ticks) > 1:
            self._drop(slice(1, None, 2))
            self.gap = max(self.gap, (tick - self.ticks[0]) // len(self.ticks))
        self.ticks.append(tick)
        self.items.append(item)
        self.size += len(item)

    def latest(self, tick: int) -> tuple[int, Item] | None:
        """The item of this tick, or else the nearest before it, with its own tick."""
        place = bisect_right(self.ticks, tick) - 1
        return (self.ticks[place], self.items[place]) if place >= 0 else None

    def beside(self, tick: int, places: int) -> int:
        """The tick of the item that is so many places later, or of the one at that end."""
        place = bisect_right(self.ticks, tick) - 1 + places
        return self.ticks[min(max(place, 0), len(self.ticks) - 1)]

    def cut_after(self, tick: int) -> None:
        if self.ticks and self.ticks[-1] > tick:
            self._drop(slice(bisect_right(self.ticks, tick), None))

    def cut_before(self, tick: int) -> None:
        if self.ticks and self.ticks[0] < tick:
            self._drop(slice(bisect_right(self.ticks, tick - 1)))

    def _drop(self, which: slice) -> None:
        self.size -= sum(map(len, self.items[which]))
        del self.ticks[which], self.items[which]
