"""A limit on a rate."""

from typing import final


@final
class RateLimit:
    """Fills at `rate` a second, up to `burst`. The most that can be owed is `debt`, or else a burst."""

    def __init__(self, rate: float, burst: float, debt: float | None = None) -> None:
        self._rate, self._burst = rate, burst
        self._debt = burst if debt is None else debt
        self._left, self._time = burst, 0.0

    def left(self, now: float) -> float:
        self._left = min(self._left + max(now - self._time, 0.0) * self._rate, self._burst)
        self._time = now
        return self._left

    def take(self, now: float) -> bool:
        """One, if there is one."""
        if self.left(now) < 1.0:
            return False
        self._left -= 1.0
        return True

    def spend(self, amount: float) -> None:
        """Whether or not there is that much."""
        self._left = max(self._left - amount, -self._debt)
