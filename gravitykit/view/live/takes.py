"""A take is one go at a game, from its start: the keys, the luck, and how it looked."""

import random
import sys
from collections.abc import Hashable
from typing import Any, NamedTuple

from gravitykit.physics.vector import Vec
from gravitykit.view.live.album import Album
from gravitykit.view.live.fingerprints import Survey, globals_of
from gravitykit.view.live.recording import MOST_STATES, Moment

MOST_BYTES = 4_000_000  # of pictures
SHORTEST = 30  # ticks, for a take with no key in it to be worth replaying
IDLE_END = 300  # ticks that a replay goes on for after the last key


class Press(NamedTuple):
    """What the student was doing during one tick."""

    held: frozenset[str]
    pointer: Vec


class Take:
    """`presses[n]` led from tick n to tick n + 1. A ghost is made from `moments` or `pictures`."""

    def __init__(self, kind: Hashable) -> None:
        self.kind = kind  # Only a game of the same kind can replay it.
        self.presses: list[Press] = []
        self.moments: list[Moment] = []  # of `play`, one for each tick
        self.pictures: Album[bytes] = Album(MOST_BYTES)  # of `loop`: what `draw` did, compressed
        self.luck: int | None = None  # see `roll`
        self.replayed = 0  # how many of the first presses were another take's
        self.first_key: int | None = None  # the tick of the first that the student pressed

    def add(self, tick: int, press: Press, *, by_hand: bool) -> None:
        """Note the press that leads on from `tick`. After a rewind, the old future goes."""
        del self.presses[tick:], self.moments[tick + 1 :]
        self.pictures.cut_after(tick)
        if self.first_key is None or self.first_key >= tick:
            self.first_key = tick if by_hand and press.held else None
        self.replayed = min(self.replayed, tick) if by_hand else tick + 1
        is_repeat = self.presses and self.presses[-1] == press
        self.presses.append(self.presses[-1] if is_repeat else press)  # They share their memory.

    @property
    def worth(self) -> int:
        """A take gives way only to one that is worth as much, so an idle restart loses no keys."""
        if self.first_key is not None:
            return 2
        return int(len(self.presses) >= SHORTEST and not self.replayed)

    def length(self) -> int:
        """How many ticks to replay."""
        presses = self.presses[:MOST_STATES]
        if self.first_key is not None:
            for tick in reversed(range(len(presses))):
                if presses[tick].held or (tick and presses[tick] != presses[tick - 1]):
                    return min(len(presses), tick + IDLE_END)
        return len(presses)

    def roll(self, tick: int) -> None:
        """Give `random` and `numpy.random` this tick's luck, which is the same in a replay.

        Each tick has a seed of its own, so that new code which takes one more number in one tick
        still gets the old numbers in the next.
        """
        if self.luck is None:
            self.luck = random.getrandbits(32)  # So a student's own `random.seed` still decides.
        random.seed(self.luck << 32 | tick)
        if dice := sys.modules.get("numpy.random"):
            dice.seed(random.getrandbits(32))


def leaves_luck_to_us(*code: Any) -> bool:
    """Does this code use `random`, and never seed it itself?"""
    survey = Survey()
    survey.fingerprint({"code": code})
    seeds = any("seed" in globals_of(function.__code__) for function in survey.functions)
    return survey.uses_luck and not seeds
