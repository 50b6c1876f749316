"""One thing's states from recent snapshots, and which two to draw it between."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

MAX_KEPT = 128


class InterpolationBuffer(Generic[T]):
    def __init__(self) -> None:
        self._states: deque[tuple[int, T]] = deque(maxlen=MAX_KEPT)
        self._gap = 0.0  # the ticks that it has lately gone unsent for want of room
        self._skipped = 0
        self._drawn = float("-inf")

    def add(self, tick: int, state: T) -> None:
        self._gap += 0.2 * (self._skipped - self._gap)
        self._skipped = 0
        self._states.append((tick, state))

    def hold(self, tick: int) -> None:
        self.add(tick, self.newest)

    @property
    def newest(self) -> T:
        return self._states[-1][1]

    @property
    def newest_tick(self) -> int:
        return self._states[-1][0]

    def skip(self, ticks: int) -> None:
        self._skipped = min(self._skipped + ticks, 8 * ticks)

    def around(self, tick: float) -> tuple[T, T, float, int, float]:
        """The states before and after a moment, the share of the way, the ticks between, and the moment used."""
        tick = self._drawn = max(tick - self._gap, self._drawn)
        while len(self._states) > 2 and self._states[1][0] <= tick:
            self._states.popleft()
        (start, before), (end, after) = self._states[0], self._states[min(1, len(self._states) - 1)]
        if tick >= end:
            return after, after, 1.0, 1, end
        return before, after, max(tick - start, 0.0) / max(end - start, 1), max(end - start, 1), max(tick, start)
