"""One thing's states from recent snapshots, and which two to draw it between."""

from math import inf
from typing import Final, Generic, TypeVar, final

from footwork.geometry.vector import clamp

T = TypeVar("T")

MAX_KEPT: Final = 128
# One that is sent less often is drawn further back. It changes over by running at these shares of its true speed.
SLOWEST: Final = 0.5
FASTEST: Final = 1.5


@final
class InterpolationBuffer(Generic[T]):
    def __init__(self, tick: int, state: T) -> None:
        self._ticks = [tick]
        self._states = [state]
        self._gap = 0.0  # the ticks that it has lately gone unsent, though snapshots came
        self._delay = 0.0  # which follows that
        self._asked = self._drawn = -inf

    def add(self, tick: int, state: T, skipped: int = 0) -> None:
        self._gap = max(float(skipped), self._gap + 0.2 * (float(skipped) - self._gap))
        if skipped and self._drawn >= self.newest_tick:  # it has been waiting, and goes on from there
            self._delay = clamp(self._asked - self._drawn, self._delay, max(self._delay, self._gap))
        self._ticks.append(tick)
        self._states.append(state)
        if len(self._ticks) > MAX_KEPT:
            del self._ticks[0], self._states[0]

    @property
    def newest(self) -> T:
        return self._states[-1]

    @property
    def newest_tick(self) -> int:
        return self._ticks[-1]

    def around(self, tick: float) -> tuple[T, T, float, int, float]:
        """The states before and after a moment, the share of the way, the ticks between, and the moment used."""
        passed, self._asked = clamp(tick - self._asked, 0.0, 1e9), tick
        self._delay += clamp(self._gap - self._delay, (1.0 - FASTEST) * passed, (1.0 - SLOWEST) * passed)
        tick = self._drawn = min(max(tick - self._delay, self._drawn), float(self._ticks[-1]))
        while len(self._ticks) > 2 and self._ticks[1] <= tick:
            del self._ticks[0], self._states[0]
        later = min(1, len(self._ticks) - 1)
        start, end = self._ticks[0], self._ticks[later]
        if tick >= end:
            return self._states[later], self._states[later], 1.0, 1, float(end)
        ticks = max(end - start, 1)
        return self._states[0], self._states[later], max(tick - start, 0.0) / ticks, ticks, max(tick, float(start))
