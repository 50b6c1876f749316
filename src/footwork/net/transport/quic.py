"""A link over QUIC, polled from the game's loop: its datagrams, and one stream."""

import logging
import secrets
import ssl
from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from qh3.quic import events
from qh3.quic.configuration import QuicConfiguration
from qh3.quic.connection import QuicConnection, QuicConnectionError

from footwork.errors import printable
from footwork.net.protocol.messages import Kind, json_message
from footwork.net.transport.conditions import Conditions, Lane
from footwork.net.transport.link import CLOSED, MISUSED, ClientLink
from footwork.net.transport.sockets import Datagrams, Place
from footwork.net.transport.stream import StreamLink

# qh3 logs every close as a warning, with the peer's own words.
logging.getLogger("quic").addHandler(logging.NullHandler())

STREAM, CHALLENGES = 0, 1
UDP_SIZE = 1200
SEND_AHEAD = 1 << 20  # bytes handed to QUIC ahead of sending
GOODBYE = 1 << 20  # our own error code
LAST_COPIES = 3  # nobody will be here to send the closing datagram again
BAD_CERTIFICATE = 0x100 + 42
KEEP_ALIVE = 1.0  # seconds
DRAINED = 300.0  # seconds by which any close has run its course
AMPLIFICATION = 3  # times what has come from a new address, which may be sent to it until it has answered
# qh3 follows a peer to only three new addresses, so it is told of none, and the server's link follows instead.
NOWHERE = ("0.0.0.0", 1)
# What qh3 raises when a peer's bytes, or a close, have left a connection unable to go on.
QUIC_FAILURES = (QuicConnectionError, ValueError, AssertionError, IndexError, KeyError, TypeError, OverflowError)


def configuration(protocol: str = "footwork", size: int = UDP_SIZE, **options: Any) -> QuicConfiguration:
    return QuicConfiguration(
        alpn_protocols=[protocol],
        max_datagram_size=size,
        max_datagram_frame_size=size,
        probe_datagram_size=False,
        initial_rtt=0.1,
        idle_timeout=600.0,  # the protocol has its own, shorter, time-outs
        **options,
    )


def pinned(fingerprint: str, protocol: str = "footwork", size: int = UDP_SIZE) -> QuicConfiguration:
    """A client's. The fingerprint takes the place of a certificate authority."""
    return configuration(protocol, size, is_client=True, verify_mode=ssl.CERT_NONE, assert_fingerprint=fingerprint)


class QuicLink(StreamLink):
    def __init__(self, connection: QuicConnection, max_message: int) -> None:
        super().__init__(max_message)
        self.connection = connection
        self.connected = self._has_stream = False
        self._now = 0.0
        self._signs = 0  # things that only the peer could have sent
        self._sent_at = 0.0
        self.was_fed = self._may_be_closed = False  # since the last `receive`
        self._last_words: list[bytes] = []

    def feed(self, data: bytes, place: Place, now: float) -> None:
        self._now, self.was_fed, signs = now, True, self._signs
        self._guarded(self.connection.receive_datagram, data, NOWHERE, now)
        self._take_events()
        self._may_be_closed |= self._signs == signs  # a close comes alone, and gives no event at first

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        self._now = now
        if self._may_be_closed and self._has_stream:  # this fails if the other end has closed
            self._guarded(self.connection.send_stream_data, STREAM, b"")
        self.was_fed = self._may_be_closed = False
        timer = None if self.ended else self.connection.get_timer()
        if timer is not None and timer <= now:
            self._guarded(self.connection.handle_timer, now)
            self._take_events()
        messages, datagrams = super().receive(now)
        return messages + self._last_words, datagrams

    def send_datagram(self, data: bytes) -> None:
        if self.connected:
            self._sent_at = self._now
            self._guarded(self.connection.send_datagram_frame, data)

    def flush(self, now: float) -> None:
        self._now = now
        if now > self._sent_at + KEEP_ALIVE:
            self.send_datagram(b"")
        self._guarded(self._flush, now)

    def close(self, now: float, why: str = "") -> None:
        self.flush(now)
        # The reason goes in the closing frame, which no congestion holds back.
        self._guarded(self.connection.close, GOODBYE if why else 0, None, why)
        self._guarded(self._send, now, LAST_COPIES)
        self.ended = self.ended or CLOSED

    @abstractmethod
    def _transmit(self, data: bytes) -> None: ...

    def _notice(self, event: events.QuicEvent) -> None:
        """Any that isn't the same for both ends."""
        if isinstance(event, (events.StreamDataReceived, events.StreamReset, events.StopSendingReceived)):
            self.ended = MISUSED

    def _flush(self, now: float) -> None:
        if self.connected and self.backlog and self.connection.get_send_buffer_size(STREAM) < SEND_AHEAD:
            self.connection.send_stream_data(STREAM, self._next_bytes(SEND_AHEAD))
            self._has_stream = True
        self._send(now)

    def _send(self, now: float, copies: int = 1) -> None:
        for data, _ in self.connection.datagrams_to_send(now) * copies:
            self._transmit(data)

    def _guarded(self, action: Callable[..., object], *arguments: object) -> None:
        if not self.ended:
            try:
                action(*arguments)
            except QUIC_FAILURES as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        """qh3 raises on any send after a close, but says why only after seconds of draining. So its clock is put on."""
        try:
            self.connection.handle_timer(self._now + DRAINED)
            self._take_events()
        except QUIC_FAILURES:
            pass
        self.ended = self.ended or f"the connection failed: {printable(str(error))}"

    def _take_events(self) -> None:
        while not self.ended and (event := self.connection.next_event()) is not None:
            if isinstance(event, events.DatagramFrameReceived):
                self._signs, self.heard_at = self._signs + 1, self._now
                if event.data:
                    self.take_datagram(event.data)
            elif isinstance(event, events.StreamDataReceived) and event.stream_id == STREAM:
                self._signs, self.heard_at = self._signs + 1, self._now
                self._has_stream = True
                self.take_bytes(event.data)
            elif isinstance(event, events.HandshakeCompleted):
                self.connected, self.heard_at, self._sent_at = True, self._now, self._now
            elif isinstance(event, events.ConnectionTerminated):
                self._end(event)
            else:
                self._notice(event)

    def _end(self, event: events.ConnectionTerminated) -> None:
        self.ended = CLOSED
        if event.error_code == BAD_CERTIFICATE and not self.connected:
            self.ended = "its fingerprint isn't the one in the address, which is mistyped, old or for another server"
        elif event.error_code == GOODBYE and self.connected:
            self._last_words = [json_message(Kind.BYE, why=event.reason_phrase)]


class QuicServerLink(QuicLink):
    """It follows its client to any new address, and sends little there until a challenge has been answered."""

    def __init__(
        self, options: QuicConfiguration, max_message: int, socket: Datagrams, place: Place, ids: tuple[bytes, bytes]
    ) -> None:
        first, retry = ids
        made = QuicConnection(
            configuration=options, original_destination_connection_id=first, retry_source_connection_id=retry
        )
        super().__init__(made, max_message)
        self.ids = {retry, made.host_cid}
        self.id_changes = 0
        self._socket = socket
        self._place = self._proven = place
        self._challenge = self._answer = b""
        self._allowance = 0

    def feed(self, data: bytes, place: Place, now: float) -> None:
        signs = self._signs
        super().feed(data, place, now)
        if place != self._place and self._signs != signs:
            self._place, self._allowance = place, 0
            self._challenge = b"" if place == self._proven else secrets.token_bytes(8)
            if self._challenge:
                self._guarded(self.connection.send_stream_data, CHALLENGES, self._challenge)
        if self._challenge and place == self._place:
            self._allowance += AMPLIFICATION * len(data)
            if self._answer == self._challenge:
                self._proven, self._challenge = place, b""

    @property
    def is_quiet(self) -> bool:
        return not self.was_fed

    def release(self) -> None:
        """Once it has ended. In a cycle, its buffers would wait many minutes for a full collection of garbage."""
        for each in filter(None, (self.connection.tls, self.connection)):
            vars(each).clear()

    def _transmit(self, data: bytes) -> None:
        if not self._challenge or len(data) <= self._allowance:
            self._allowance -= len(data)
            self._socket.write(data, self._place)

    def _notice(self, event: events.QuicEvent) -> None:
        if isinstance(event, events.StreamDataReceived) and event.stream_id == CHALLENGES:
            self._answer = (self._answer + event.data)[-8:]
        elif isinstance(event, (events.ConnectionIdIssued, events.ConnectionIdRetired)):
            (self.ids.add if isinstance(event, events.ConnectionIdIssued) else self.ids.discard)(event.connection_id)
            self.id_changes += 1
        else:
            super()._notice(event)


class QuicClientLink(QuicLink, ClientLink):
    """The conditions apply beneath QUIC, so it meets them as it would a real network's."""

    def __init__(
        self, options: QuicConfiguration, max_message: int, socket: Datagrams, conditions: Conditions, now: float
    ) -> None:
        super().__init__(QuicConnection(configuration=options), max_message)
        self.socket = socket
        self._up, self._down = Lane(conditions, "up"), Lane(conditions, "down")
        self._now = now
        self.connection.connect(NOWHERE, now)

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        for data, _ in self.socket.read():
            self._down.put(now, data)
        for data in self._down.take(now):
            self.feed(data, NOWHERE, now)
        return super().receive(now)

    def flush(self, now: float) -> None:
        super().flush(now)
        self._send_due(now)

    def close(self, now: float, why: str = "") -> None:
        super().close(now, why)
        self._send_due(float("inf"))  # nobody will be here to send the goodbye later
        self.socket.close()

    def abandon(self) -> None:
        self.socket.close()

    def set_conditions(self, conditions: Conditions) -> None:
        self._up.conditions = self._down.conditions = conditions

    def _transmit(self, data: bytes) -> None:
        self._up.put(self._now, data)

    def _notice(self, event: events.QuicEvent) -> None:
        if isinstance(event, events.StreamDataReceived) and event.stream_id == CHALLENGES:
            self._guarded(self.connection.send_stream_data, CHALLENGES, event.data)
        else:
            super()._notice(event)

    def _send_due(self, now: float) -> None:
        for data in self._up.take(now):
            self.socket.write(data, NOWHERE)
