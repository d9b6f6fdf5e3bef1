"""When to tick and when to draw. Times are in seconds and are passed in, so nothing here waits."""

import math
import os
from collections import deque

from gravitykit.game.state import TICK

MOST_TICKS = 5  # in one frame; a game further behind than this slows down instead of leaping
SHORTEST_REST = 0.005  # after a late frame, so that key messages still get their turn

PING_EVERY = 0.25
RARE_PING_EVERY = 1.0  # An answer costs a class's server three messages.
LAG_ALLOWED = 0.08  # on top of the quickest recent round trip
SILENCE = 1.0  # with no answer for this long, nobody is there
FEWEST_PICTURES = 4  # a second
HICCUPS_APART = 4  # quick answers, after which one slow answer is a hiccup and not a pile-up
QUICK_ANSWERS = 40  # in a row, before a browser that was slow counts as quick again


class Clock:
    """Turns the time that has passed into a whole number of fixed ticks."""

    def __init__(self, now: float) -> None:
        self.next_tick = now

    def ticks_due(self, now: float, at_least: int = 1) -> int:
        """Count the ticks to run now. A timer that fires a shade early still gets its tick.

        With `at_least=2`, the tick after next is run early, so that the two share a message.
        """
        due = math.floor((now - self.next_tick) / TICK + 1.1)
        due = max(due, at_least) if due > 0 else 0
        self.next_tick += due * TICK
        return min(due, MOST_TICKS)

    def put_back(self, ticks: int) -> None:
        """Make ticks due again, because there was no time for them in this frame."""
        self.next_tick -= ticks * TICK

    def rest(self, now: float) -> float:
        """Say how long to sleep before the next frame."""
        return self.next_tick - now if now < self.next_tick else SHORTEST_REST


class Link:
    """Tells from pings whether the browser is still there, and keeping up.

    A ping waits in the same queue as the pictures. A slow answer therefore means that pictures
    are piling up, and fewer are sent until the answers are quick again.
    """

    def __init__(self) -> None:
        self.shared_server = "JUPYTERHUB_USER" in os.environ
        self.unanswered: deque[float] = deque()
        self.last_ping = -math.inf
        self.trips = deque([math.inf], maxlen=20)  # Only recent ones: a link can get slower.
        self.share = 1.0  # of the frames that are drawn
        self.credit = 0.0
        self.quick_answers = QUICK_ANSWERS  # in a row

    def ping_due(self, now: float) -> bool:
        """Say whether to send a ping now, and if so start waiting for its answer."""
        rare = self.shared_server and self.quick_answers >= QUICK_ANSWERS
        if now - self.last_ping < (RARE_PING_EVERY if rare else PING_EVERY):
            return False
        self.last_ping = now
        self.unanswered.append(now)
        return True

    def answered(self, sent: float, now: float) -> None:
        """Note the answer to the ping that left at `sent`."""
        while self.unanswered and self.unanswered[0] <= sent:
            self.unanswered.popleft()
        self.trips.append(now - sent)
        if now - sent > min(self.trips) + LAG_ALLOWED:
            if self.quick_answers < HICCUPS_APART:
                self.share = max(self.share * 0.7, FEWEST_PICTURES * TICK)
            self.quick_answers = 0
        else:
            self.quick_answers += 1
            self.share = min(self.share * 1.1, 1.0)

    @property
    def ticks_a_message(self) -> int:
        """Fewer messages spare a slow browser or a class's server, for a little more lag."""
        if self.shared_server:
            return 3
        return 2 if self.quick_answers < QUICK_ANSWERS else 1

    def waiting(self, now: float) -> float:
        """Say how long the oldest unanswered ping has been out."""
        return now - self.unanswered[0] if self.unanswered else 0.0

    def may_draw(self, now: float) -> bool:
        """Say whether to draw this frame or drop it."""
        if self.waiting(now) > min(self.trips) + LAG_ALLOWED:
            return False
        draw, self.credit = divmod(self.credit + self.share, 1)
        return draw > 0
