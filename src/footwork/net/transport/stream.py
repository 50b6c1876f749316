"""Messages, as length-prefixed pieces of the reliable bytes that a transport carries beside its datagrams."""

import struct
from collections import deque

from footwork.net.transport.link import Link

LENGTH = struct.Struct("<I")
SMALL = 1200  # bytes. A larger message isn't copied, so a level stays one shared copy however many are joining


class StreamLink(Link):
    def __init__(self, max_message: int) -> None:
        super().__init__()
        self._max_message = max_message
        self._stream = bytearray()
        self._datagrams: list[bytes] = []
        self._outgoing: deque[bytes | memoryview] = deque()
        self._outgoing_bytes = 0

    def take_bytes(self, data: bytes) -> None:
        self._stream += data
        self.heard += len(data)

    def take_datagram(self, data: bytes) -> None:
        self._datagrams.append(data)
        self.heard += len(data)

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        datagrams, self._datagrams = self._datagrams, []
        return self._whole_messages() if self._stream else [], datagrams

    def receive_bytes(self) -> tuple[bytes, list[bytes]]:
        """In place of `receive`, for a relay, which passes the stream on as it is."""
        stream, datagrams, self._stream, self._datagrams = bytes(self._stream), self._datagrams, bytearray(), []
        return stream, datagrams

    def send_message(self, data: bytes) -> None:
        head = LENGTH.pack(len(data))
        for piece in [head + data] if len(data) < SMALL else [head, data]:
            self.send_bytes(piece)

    def send_bytes(self, data: bytes) -> None:
        self._outgoing.append(data if len(data) < SMALL else memoryview(data))
        self._outgoing_bytes += len(data)

    @property
    def backlog(self) -> int:
        return self._outgoing_bytes

    def _next_bytes(self, most: int) -> bytes:
        """Of those that wait to be sent."""
        pieces = []
        while self._outgoing and most > 0:
            piece = self._outgoing.popleft()
            if len(piece) > most:
                self._outgoing.appendleft(piece[most:])
            pieces.append(piece[:most])
            most -= len(pieces[-1])
        data = b"".join(pieces)
        self._outgoing_bytes -= len(data)
        return data

    def _whole_messages(self) -> list[bytes]:
        messages, start = [], 0
        while len(self._stream) >= start + LENGTH.size:
            size = LENGTH.unpack_from(self._stream, start)[0]
            if size > self._max_message:
                self.ended = "a message was too long"
                break
            if len(self._stream) < start + LENGTH.size + size:
                break
            start += LENGTH.size + size
            messages.append(bytes(memoryview(self._stream)[start - size : start]))
        del self._stream[:start]
        return messages
