"""A page's link. JavaScript's `Channel` carries it, over WebTransport or a WebSocket."""

from typing import Any

from footwork.codec.allowance import DEFAULT_MEGABYTES
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.link import CLOSED, ClientLink
from footwork.net.transport.stream import StreamLink

# The first byte of each piece that a channel or a WebSocket carries.
BYTES, DATAGRAM = b"\0", b"\1"
MAX_PIECE = 1 << 14  # bytes after that


class PageLink(StreamLink, ClientLink):
    def __init__(self, channel: Any) -> None:
        super().__init__((DEFAULT_MEGABYTES << 20) // 4)
        self._channel = channel

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        for piece in self._channel.take():
            data = piece.to_bytes()
            (self.take_datagram if data[:1] == DATAGRAM else self.take_bytes)(data[1:])
        # One that never opened is left to time out, so that a server that is restarting gets its time.
        self.ended = self.ended or (CLOSED if self.heard and self._channel.closed else "")
        return super().receive(now)

    def send_datagram(self, data: bytes) -> None:
        self._channel.send(DATAGRAM + data)

    def flush(self, now: float) -> None:
        while self.backlog:
            self._channel.send(BYTES + self._next_bytes(MAX_PIECE))

    def close(self, now: float, why: str = "") -> None:
        self.flush(now)
        self.abandon()

    def abandon(self) -> None:
        self._channel.close()
        self.ended = self.ended or CLOSED

    def set_conditions(self, conditions: Conditions) -> None:
        """A page has no way to ask for any."""
