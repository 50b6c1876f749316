"""A link between a server and a client in one process, on the server's time."""

from collections import deque
from collections.abc import Callable

from footwork.net.transport.conditions import Conditions, Lane
from footwork.net.transport.link import CLOSED, ClientLink

# Seconds before a lost message is sent again, beyond the round trip.
RETRY = 0.03


class _Direction:
    def __init__(self, conditions: Conditions, name: str) -> None:
        self.lane = Lane(conditions, name)
        self.messages: deque[tuple[float, bytes | None]] = deque()  # None is the end of the link
        self.backlog = 0
        self._retry_at = 0.0

    def put(self, now: float, data: bytes | None) -> None:
        self.messages.append((now + self.lane.delay(), data))
        self.backlog += len(data or b"")

    def take(self, now: float) -> list[bytes | None]:
        """As on a real stream, a loss holds up all that is behind it."""
        due: list[bytes | None] = []
        if self.messages and max(self.messages[0][0], self._retry_at) <= now + 1e-9:
            if self.lane.random.random() < self.lane.conditions.loss:
                self._retry_at = now + 2.0 * self.lane.conditions.latency + RETRY
                return due
            while self.messages and self.messages[0][0] <= now + 1e-9:
                due.append(self.messages.popleft()[1])
                self.backlog -= len(due[-1] or b"")
        return due


class MemoryLink(ClientLink):
    def __init__(self, clock: Callable[[], float], outward: _Direction, inward: _Direction) -> None:
        super().__init__()
        self._clock, self._outward, self._inward = clock, outward, inward

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        due, datagrams = self._inward.take(self._clock()), self._inward.lane.take(self._clock())
        messages = [data for data in due if data is not None]
        if len(messages) < len(due):
            self.ended = CLOSED
        self.heard += sum(map(len, messages)) + sum(map(len, datagrams))
        return messages, datagrams

    def send_message(self, data: bytes) -> None:
        self._outward.put(self._clock(), data)

    def send_datagram(self, data: bytes) -> None:
        self._outward.lane.put(self._clock(), data)

    def flush(self, now: float) -> None:
        """Everything has gone already."""

    def close(self, now: float, why: str = "") -> None:
        self._say_why(why)
        self._outward.put(self._clock(), None)
        self.ended = self.ended or CLOSED

    @property
    def backlog(self) -> int:
        return self._outward.backlog

    def set_conditions(self, conditions: Conditions) -> None:
        self._outward.lane.conditions = self._inward.lane.conditions = conditions


def memory_pair(clock: Callable[[], float], conditions: Conditions) -> tuple[MemoryLink, MemoryLink]:
    """The client's end and the server's."""
    up, down = _Direction(conditions, "up"), _Direction(conditions, "down")
    return MemoryLink(clock, up, down), MemoryLink(clock, down, up)
