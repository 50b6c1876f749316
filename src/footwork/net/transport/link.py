"""A connection as the protocol sees it: datagrams that may be lost, and messages that arrive whole and in order."""

from abc import ABC, abstractmethod

from footwork.net.transport.conditions import Conditions


class Link(ABC):
    def __init__(self) -> None:
        self.ended = ""  # why, once it has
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


class ClientLink(Link):
    @abstractmethod
    def set_conditions(self, conditions: Conditions) -> None: ...

    def abandon(self) -> None:
        """Give up with no goodbye, so that the server keeps the player's place."""
