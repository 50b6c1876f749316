"""Holds the bots' searching and exploring to a share of real time.

Their work is counted in ticks. If that outlasts a tick, each frame has more ticks to catch up than the last.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from footwork.rate_limit import RateLimit

SHARE = 0.3
# In seconds of thinking.
MOST_CREDIT = 0.01  # for a frame of several ticks
MOST_DEBT = 0.3  # since the machine may have been asleep


class Throttle:
    """One that isn't `live` is always open, so that a game with no clock plays the same on every run."""

    def __init__(self, live: bool) -> None:
        self.live = live
        self._tick, self._is_open = -1, True
        self._seconds = RateLimit(SHARE, MOST_CREDIT, MOST_DEBT)

    @contextmanager
    def turn(self, tick: int) -> Iterator[bool]:
        """Times one bot's choice, and yields whether it may think. All get the same answer in one tick."""
        start = perf_counter()
        if tick != self._tick:
            self._tick, self._is_open = tick, not self.live or self._seconds.left(start) > 0.0
        yield self._is_open
        if self._is_open:
            self._seconds.spend(perf_counter() - start)
