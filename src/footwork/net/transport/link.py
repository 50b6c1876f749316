"""The transport interface. A link has datagrams that may be lost, and messages that arrive whole and in order."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from footwork.net.protocol.messages import Kind, json_message
from footwork.net.transport.conditions import Conditions

MAX_PENDING, MAX_PENDING_FROM_HOST = 64, 16
CLOSED = "the connection was closed"
MISUSED = "the other end misused the connection"

# Whether one more connection is let in from a host. If so, it has been counted.
Admit = Callable[[str], bool]


class Admission:
    """An `Admit` that limits the connections which have yet to say who they are, given the hosts of those that wait."""

    def __init__(self, hosts: Iterable[str]) -> None:
        self._hosts = hosts

    @cached_property
    def _pending(self) -> Counter[str]:
        """Counted only once somebody calls, which on most ticks nobody does."""
        return Counter(self._hosts)

    def __call__(self, host: str) -> bool:
        has_room = self._pending.total() < MAX_PENDING and self._pending[host] < MAX_PENDING_FROM_HOST
        self._pending[host] += has_room
        return has_room


class Link(ABC):
    def __init__(self) -> None:
        self.ended = ""  # why, once it has
        self.lost = False  # it ended with no goodbye, as when a tab is reloaded
        self.heard_at = 0.0  # when QUIC last had a sign of life
        self.heard = 0  # bytes of payload that have come, those of an unfinished message too

    @abstractmethod
    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        """The messages and the datagrams that have come."""

    @abstractmethod
    def send_message(self, data: bytes) -> None: ...

    @abstractmethod
    def send_datagram(self, data: bytes) -> None: ...

    @abstractmethod
    def flush(self, now: float) -> None: ...

    @abstractmethod
    def close(self, now: float, why: str = "") -> None:
        """With a reason, the other end gets it as a last BYE."""

    @property
    @abstractmethod
    def backlog(self) -> int:
        """Bytes of messages that are waiting to go."""

    @property
    def is_quiet(self) -> bool:
        """True only if nothing has come since the last `receive`."""
        return False

    def _say_why(self, why: str) -> None:
        """For a `close` whose transport carries no reason of its own."""
        if why:
            self.send_message(json_message(Kind.BYE, why=why))


class ClientLink(Link):
    @abstractmethod
    def set_conditions(self, conditions: Conditions) -> None: ...

    def abandon(self) -> None:
        """Give up with no goodbye, so that the server keeps the player's place."""


class Listener(ABC):
    """Where a server's links come from."""

    @abstractmethod
    def poll(self, now: float, admit: Admit) -> list[tuple[Link, str]]:
        """Feed its links. Returns the new ones, each with its host."""

    def flush(self, now: float) -> None:  # noqa: B027
        """After its links have been flushed."""

    @abstractmethod
    def close(self) -> None: ...
