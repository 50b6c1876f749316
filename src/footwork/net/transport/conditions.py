"""A bad network, on purpose."""

import heapq
import random
from dataclasses import KW_ONLY, dataclass

from footwork import arguments

# Seconds by which a reordered datagram is held back, at least and at most: enough for the next one or two to pass.
HELD_BACK = (0.02, 0.06)
MAX_IN_FLIGHT = 8192


@dataclass(frozen=True)
class Conditions:
    """A bad network, on purpose. Each applies in each direction. Times are seconds, and the rest are chances from 0 to
    1.
    """

    latency: float = 0.0
    _: KW_ONLY
    jitter: float = 0.0
    loss: float = 0.0
    reorder: float = 0.0
    duplicate: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        for name in ("latency", "jitter", "loss", "reorder", "duplicate"):
            object.__setattr__(self, name, arguments.number(getattr(self, name), name, 0.0, 1.0))
        object.__setattr__(self, "seed", arguments.whole(self.seed, "seed", -(1 << 63), 1 << 64))


class Lane:
    """One direction of a link: datagrams go in, and come out when the conditions say."""

    def __init__(self, conditions: Conditions, direction: str) -> None:
        self.conditions = conditions
        self.random = random.Random(f"{conditions.seed} {direction}")
        self._flying: list[tuple[float, int, bytes]] = []
        self._count = 0

    def delay(self) -> float:
        return max(self.conditions.latency + self.conditions.jitter * self.random.uniform(-1.0, 1.0), 0.0)

    def put(self, now: float, data: bytes) -> None:
        conditions, chance = self.conditions, self.random.random
        for _ in range(2 if chance() < conditions.duplicate else 1):
            if chance() >= conditions.loss and len(self._flying) < MAX_IN_FLIGHT:
                held = self.random.uniform(*HELD_BACK) if chance() < conditions.reorder else 0.0
                self._count += 1
                heapq.heappush(self._flying, (now + self.delay() + held, self._count, data))

    def take(self, now: float) -> list[bytes]:
        due = []
        while self._flying and self._flying[0][0] <= now + 1e-9:
            due.append(heapq.heappop(self._flying)[2])
        return due
