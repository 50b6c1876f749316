"""A link over QUIC, polled from the game's loop: its datagrams, and one stream of length-prefixed messages."""

import logging
import socket
import ssl
import struct
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from qh3.quic import events
from qh3.quic.configuration import QuicConfiguration
from qh3.quic.connection import QuicConnection, QuicConnectionError

from footwork.codec.container import MAX_BYTES as MAX_LEVEL
from footwork.errors import NetworkError, printable
from footwork.net.protocol.messages import Kind, json_message
from footwork.net.transport.address import Address
from footwork.net.transport.conditions import Conditions, Lane
from footwork.net.transport.link import ClientLink, Link

# qh3 logs every close as a warning, with the peer's own words.
logging.getLogger("quic").addHandler(logging.NullHandler())

STREAM = 0
LENGTH = struct.Struct("<I")
UDP_SIZE = 1200
# Bytes handed to QUIC ahead of sending. A level stays one shared copy until then, however many are joining.
SEND_AHEAD = 1 << 20
SOCKET_BUFFER = 1 << 22
MAX_READS = 4096  # datagrams taken from a socket in one update
GOODBYE = 1 << 20  # our own error code
LAST_COPIES = 3  # nobody will be here to send the closing datagram again
BAD_CERTIFICATE = 0x100 + 42
# What qh3 raises when a peer's bytes, or a close, have left a connection unable to go on.
QUIC_FAILURES = (QuicConnectionError, ValueError, AssertionError, IndexError, KeyError, TypeError, OverflowError)


def configuration(**options: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=["footwork"],
        max_datagram_size=UDP_SIZE,
        max_datagram_frame_size=UDP_SIZE,
        probe_datagram_size=False,
        initial_rtt=0.1,
        idle_timeout=600.0,  # the protocol has its own, shorter, time-outs
        **options,
    )


def open_socket(host: str, port: int) -> tuple[socket.socket, Any]:
    """An unbound UDP socket of the right family, and the host's address. IPv4 is preferred, as `serve` uses it."""
    family, kind, _, _, place = min(socket.getaddrinfo(host, port, type=socket.SOCK_DGRAM), key=lambda each: each[0])
    udp = socket.socket(family, kind)
    udp.setblocking(False)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SOCKET_BUFFER)
    return udp, place


def read_socket(udp: socket.socket) -> Iterator[tuple[bytes, Any]]:
    for _ in range(MAX_READS):
        try:
            yield udp.recvfrom(2048)
        except BlockingIOError:
            return
        except OSError:  # Windows reports an earlier datagram's refusal here
            continue


def write_socket(udp: socket.socket, data: bytes, place: Any) -> None:
    with suppress(OSError):  # a full buffer or a missing route is a lost datagram
        udp.sendto(data, place)


class QuicLink(Link):
    def __init__(self, connection: QuicConnection, transmit: Callable[[bytes, Any], None], max_message: int) -> None:
        super().__init__()
        self.connection = connection
        self.connected = False
        self.on_event: Callable[[events.QuicEvent], None] = lambda event: None
        self._transmit, self._max_message = transmit, max_message
        self._stream = bytearray()
        self._datagrams: list[bytes] = []
        self._outgoing: deque[bytes | memoryview] = deque()
        self._outgoing_bytes = 0
        self._last_words: list[bytes] = []

    def feed(self, data: bytes, place: Any, now: float) -> None:
        self._guarded(self.connection.receive_datagram, data, place, now)
        self._take_events()

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        timer = None if self.ended else self.connection.get_timer()
        if timer is not None and timer <= now:
            self._guarded(self.connection.handle_timer, now)
            self._take_events()
        datagrams, self._datagrams = self._datagrams, []
        return (self._whole_messages() if self._stream else []) + self._last_words, datagrams

    def send_message(self, data: bytes) -> None:
        head = LENGTH.pack(len(data))
        self._outgoing += [head + data] if len(data) < UDP_SIZE else [head, memoryview(data)]
        self._outgoing_bytes += LENGTH.size + len(data)

    def send_datagram(self, data: bytes) -> None:
        if self.connected:
            self._guarded(self.connection.send_datagram_frame, data)

    def flush(self, now: float) -> None:
        self._guarded(self._flush, now)

    def close(self, now: float, why: str = "") -> None:
        self.flush(now)
        # The reason goes in the closing frame, which no congestion holds back.
        self._guarded(self.connection.close, GOODBYE if why else 0, None, why)
        self._guarded(self._send, now, LAST_COPIES)
        self.ended = self.ended or "the connection was closed"

    def release(self) -> None:
        """Once it has ended. In a cycle, its buffers would wait many minutes for a full collection of garbage."""
        self.on_event = lambda event: None
        if (tls := self.connection._tls) is not None:  # noqa: SLF001  (qh3 has no public way)
            vars(tls).clear()

    @property
    def backlog(self) -> int:
        return self._outgoing_bytes

    def _flush(self, now: float) -> None:
        while self.connected and self._outgoing and self.connection.get_send_buffer_size(STREAM) < SEND_AHEAD:
            piece = self._outgoing.popleft()
            if len(piece) > SEND_AHEAD:
                self._outgoing.appendleft(piece[SEND_AHEAD:])
            self._outgoing_bytes -= len(piece[:SEND_AHEAD])
            self.connection.send_stream_data(STREAM, piece[:SEND_AHEAD])
        self._send(now)

    def _send(self, now: float, copies: int = 1) -> None:
        for data, place in self.connection.datagrams_to_send(now) * copies:
            self._transmit(data, place)

    def _guarded(self, action: Callable[..., object], *arguments: object) -> None:
        if not self.ended:
            try:
                action(*arguments)
            except QUIC_FAILURES as error:
                self.ended = f"the connection failed: {printable(str(error))}"

    def _take_events(self) -> None:
        while (event := self.connection.next_event()) is not None:
            if isinstance(event, events.DatagramFrameReceived):
                self._datagrams.append(event.data)
                self.heard += len(event.data)
            elif isinstance(event, events.StreamDataReceived) and event.stream_id == STREAM:
                self._stream += event.data
                self.heard += len(event.data)
            elif isinstance(event, events.HandshakeCompleted):
                self.connected = True
            elif isinstance(event, (events.StreamDataReceived, events.StreamReset, events.StopSendingReceived)):
                self.ended = "the other end misused the connection"
            else:
                self.on_event(event)
        # qh3 announces a close only after seconds of draining, and raises on any send meanwhile.
        closing = self.connection._close_event  # noqa: SLF001
        if closing is not None and not self.ended:
            self.ended = self._why(closing)
            if closing.error_code == GOODBYE and self.connected:
                self._last_words = [json_message(Kind.BYE, why=closing.reason_phrase)]

    def _why(self, event: events.ConnectionTerminated) -> str:
        if event.error_code == BAD_CERTIFICATE and not self.connected:
            return "its fingerprint isn't the one in the address, which is mistyped, old or for another server"
        return "the connection was closed"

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
            messages.append(bytes(self._stream[start - size : start]))
        del self._stream[:start]
        return messages


class QuicClientLink(QuicLink, ClientLink):
    """The conditions apply beneath QUIC, so it meets them as it would a real network's."""

    def __init__(self, address: Address, conditions: Conditions, now: float) -> None:
        try:
            self._socket, self._server = open_socket(address.host, address.port)
            self._socket.connect(self._server)
        except (OSError, UnicodeError) as error:
            raise NetworkError(f"can't reach {address.place}: {getattr(error, 'strerror', None) or error}") from None
        # The pinned fingerprint takes the place of a certificate authority.
        options = configuration(is_client=True, verify_mode=ssl.CERT_NONE, assert_fingerprint=address.fingerprint)
        super().__init__(QuicConnection(configuration=options), self._queue, MAX_LEVEL)
        self._up, self._down = Lane(conditions, "up"), Lane(conditions, "down")
        self._now = now
        self.connection.connect(self._server, now)

    def _queue(self, data: bytes, place: Any) -> None:
        self._up.put(self._now, data)

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        for data, _ in read_socket(self._socket):
            self._down.put(now, data)
        for data in self._down.take(now):
            self.feed(data, self._server, now)
        return super().receive(now)

    def flush(self, now: float) -> None:
        self._now = now
        super().flush(now)
        self._send_due(now)

    def close(self, now: float, why: str = "") -> None:
        super().close(now, why)
        self._send_due(float("inf"))  # nobody will be here to send the goodbye later
        self._socket.close()

    def abandon(self) -> None:
        self._socket.close()

    def _send_due(self, now: float) -> None:
        for data in self._up.take(now):
            with suppress(OSError):  # a refusal, a full buffer or a missing route is a lost datagram
                self._socket.send(data)

    def set_conditions(self, conditions: Conditions) -> None:
        self._up.conditions = self._down.conditions = conditions
