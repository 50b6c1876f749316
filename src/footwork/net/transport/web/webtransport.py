"""WebTransport, which gives a browser real datagrams. It needs aioquic, since qh3 can't shake hands with Chromium."""

import logging
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta

from aioquic.h3 import events as h3_events
from aioquic.h3.connection import H3_ALPN, H3Connection
from aioquic.h3.exceptions import H3Error
from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet_builder import QuicSentPacket
from cryptography.hazmat.primitives import hashes

from footwork.net.transport.identity import self_signed
from footwork.net.transport.link import CLOSED, MISUSED, Admit
from footwork.net.transport.quic_listener import MAX_UNREAD, Sorter
from footwork.net.transport.sockets import Datagrams, Place, UdpSocket
from footwork.net.transport.web.site import Site
from footwork.net.transport.web.visit import WebLink

logging.getLogger("quic").addHandler(logging.NullHandler())

# A browser takes a certificate by its hash only if it lasts for under 14 days.
LIFETIME, RENEWAL = timedelta(days=12), timedelta(days=5)
UDP_SIZE = 1250
LEAST_WINDOW = 1 << 15  # bytes in flight, which are more than a second of snapshots
SEND_AHEAD = 1 << 17
MAX_OTHER = 1 << 16  # bytes on HTTP's own streams
HANDSHAKES = (10.0, 16.0)  # a second and at once, since each takes milliseconds
FAILURES = (H3Error, ValueError, AssertionError, IndexError, KeyError, RuntimeError)


class FlooredReno(RenoCongestionControl):
    """aioquic holds datagrams back for congestion, and a snapshot that waits is of no use."""

    def on_packets_lost(self, *, now: float, packets: Iterable[QuicSentPacket]) -> None:
        super().on_packets_lost(now=now, packets=packets)
        self.congestion_window = max(self.congestion_window, LEAST_WINDOW)

    def on_persistent_congestion(self) -> None:
        super().on_persistent_congestion()
        self.congestion_window = LEAST_WINDOW


register_congestion_control("footwork", FlooredReno)


class WebTransportLink(WebLink):
    def __init__(self, quic: QuicConnection, site: Site, socket: Datagrams, place: Place, retry_id: bytes) -> None:
        super().__init__()
        self.ids, self.id_changes = {retry_id, quic.host_cid}, 0
        self._quic, self._site, self._socket, self._place = quic, site, socket, place
        self._http: H3Connection | None = None
        self._session = self._stream_id = -1
        self._unsent = self._other = 0  # bytes: about how many QUIC holds, and those that have come on other streams

    def feed(self, data: bytes, place: Place, now: float) -> None:
        self._guarded(self._quic.receive_datagram, data, place[:2], now)
        self._guarded(self._take_events)

    def send_datagram(self, data: bytes) -> None:
        if self._http is not None and self._session >= 0 and self._unsent < SEND_AHEAD:
            self._unsent += len(data)
            self._guarded(self._http.send_datagram, self._session, data)

    def flush(self, now: float) -> None:
        self._guarded(self._flush, now)

    def close(self, now: float, why: str = "") -> None:
        """A browser drops what it hasn't read when a connection closes, so only the stream is ended."""
        self._say_why(why)
        self.flush(now)
        if self._stream_id < 0:
            self._guarded(self._quic.close)
        else:
            self._guarded(self._quic.send_stream_data, self._stream_id, b"", True)
        self._guarded(self._send, now)
        self.ended = self.ended or CLOSED

    def release(self) -> None:
        """In a cycle, its buffers would wait for a full collection of garbage."""
        vars(self._quic).clear()

    def _flush(self, now: float) -> None:
        timer = self._quic.get_timer()
        if timer is not None and timer <= now:
            self._quic.handle_timer(now)
            self._take_events()
        if self.backlog and self._stream_id >= 0 and self._unsent < SEND_AHEAD:
            data = self._next_bytes(SEND_AHEAD - self._unsent)
            self._unsent += len(data)
            self._quic.send_stream_data(self._stream_id, data)
        self._send(now)

    def _send(self, now: float) -> None:
        for data, to in self._quic.datagrams_to_send(now):
            self._unsent = max(self._unsent - len(data), 0)
            self._socket.write(data, (*to, *self._place[2:]))

    def _guarded(self, action: Callable[..., object], *arguments: object) -> None:
        if not self.ended:
            try:
                action(*arguments)
            except FAILURES:
                self.lose()

    def _take_events(self) -> None:
        while (event := self._quic.next_event()) is not None:
            if isinstance(event, events.ProtocolNegotiated):
                self._http = H3Connection(self._quic, enable_webtransport=True)
            elif isinstance(event, (events.ConnectionIdIssued, events.ConnectionIdRetired)):
                (self.ids.add if isinstance(event, events.ConnectionIdIssued) else self.ids.discard)(
                    event.connection_id
                )
                self.id_changes += 1
            elif isinstance(event, events.StreamDataReceived) and event.stream_id != self._stream_id:
                self._other += len(event.data) + 1
            if self._other > MAX_OTHER:
                self.ended = MISUSED
            for each in self._http.handle_event(event) if self._http and not self.ended else ():
                self._take_http(each)
        if self._quic.is_closing():
            self.lose()

    def _take_http(self, event: h3_events.H3Event) -> None:
        if isinstance(event, h3_events.DatagramReceived) and event.stream_id == self._session:
            self.take_datagram(event.data)
        elif isinstance(event, h3_events.WebTransportStreamDataReceived) and event.session_id == self._session:
            self._stream_id = event.stream_id if self._stream_id < 0 else self._stream_id
            if event.stream_id == self._stream_id:
                self.take_bytes(event.data)
        elif isinstance(event, h3_events.HeadersReceived) and self._http is not None:
            self._take_request(self._http, event)
        elif isinstance(event, (h3_events.DataReceived, h3_events.ResetReceived)) and event.stream_id == self._session:
            has_ended = isinstance(event, h3_events.ResetReceived) or event.stream_ended
            if has_ended:
                self.lose()

    def _take_request(self, http: H3Connection, request: h3_events.HeadersReceived) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in request.headers}
        room = self._site.room_to_play_in(*[headers.get(name, "") for name in (":path", ":authority", "origin")])
        fits = (headers.get(":method"), headers.get(":protocol")) == ("CONNECT", "webtransport")
        if fits and room is not None and self._session < 0:
            self._session, self.room = request.stream_id, room
            http.send_headers(request.stream_id, [(b":status", b"200"), (b"sec-webtransport-http3-draft", b"draft02")])
        else:
            http.send_headers(request.stream_id, [(b":status", b"403")], end_stream=True)


class WebTransportPort:
    def __init__(self, site: Site, host: str, port: int) -> None:
        self._site, self.socket = site, UdpSocket(host, port, True)
        self._sorter = Sorter(self.socket, self._connect, handshakes=HANDSHAKES)
        self._renew()

    def poll(self, now: float, admit: Admit) -> list[tuple[WebTransportLink, str]]:
        if datetime.now(UTC) > self._renewed + RENEWAL:
            self._renew()
        return self._sorter.poll(now, admit)

    def _renew(self) -> None:
        self._renewed = datetime.now(UTC)
        start = self._renewed - timedelta(days=1)  # for a browser whose clock is behind
        certificate, key = self_signed(start, start + LIFETIME)
        self._site.news["certificate"] = certificate.fingerprint(hashes.SHA256()).hex()
        self._options = QuicConfiguration(
            alpn_protocols=H3_ALPN,
            is_client=False,
            certificate=certificate,
            private_key=key,
            congestion_control_algorithm="footwork",
            max_data=MAX_UNREAD,
            max_stream_data=MAX_UNREAD,
            max_datagram_size=UDP_SIZE,
            max_datagram_frame_size=UDP_SIZE,
        )

    def _connect(self, socket: Datagrams, place: Place, ids: tuple[bytes, bytes]) -> WebTransportLink:
        quic = QuicConnection(
            configuration=self._options, original_destination_connection_id=ids[0], retry_source_connection_id=ids[1]
        )
        return WebTransportLink(quic, self._site, socket, place, ids[1])
