"""One TCP connection, without its socket: a request for a file, or a WebSocket that becomes a link."""

import logging
from collections import deque
from collections.abc import Callable
from http import HTTPStatus

from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from footwork.net.protocol.messages import MAX_CLIENT_MESSAGE
from footwork.net.transport.link import CLOSED, MISUSED
from footwork.net.transport.page import BYTES, DATAGRAM, MAX_PIECE
from footwork.net.transport.quic_listener import PACKET_RATE
from footwork.net.transport.stream import StreamLink
from footwork.net.transport.web.site import Answer, Site
from footwork.rate_limit import RateLimit

MAX_REQUEST = 1 << 14
# Bytes that wait for the socket, past which no more of the stream joins them, and a datagram would be stale.
SEND_AHEAD, STALE = 1 << 18, 1 << 14

_LOG = logging.Logger("footwork.websockets", logging.CRITICAL)  # it would log strangers' mistakes


class WebLink(StreamLink):
    """A browser's, as a server or a relay has it."""

    def __init__(self) -> None:
        super().__init__(MAX_CLIENT_MESSAGE)
        self.room: str | None = None  # once it has said

    def lose(self) -> None:
        self.lost, self.ended = self.lost or not self.ended, self.ended or CLOSED


class Visit:
    def __init__(self, site: Site, admit: Callable[[], bool]) -> None:
        self.link: WebSocketLink | None = None
        self.outgoing: deque[bytes | memoryview] = deque()
        self.waiting = 0  # bytes of those
        self.is_over = False  # once they have gone
        self._site, self._admit = site, admit
        self._protocol = ServerProtocol(max_size=1 + MAX_PIECE, logger=_LOG)
        self._read = 0
        self._frames = RateLimit(PACKET_RATE, 2.0 * PACKET_RATE)  # after a stall, TCP brings a lot at once

    def feed(self, data: bytes, now: float) -> None:
        self._read += len(data)
        if self.is_over:
            return
        if self.link is None and self._read > MAX_REQUEST:
            self._answer(Answer(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE))
            return
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._take_request(event)
            elif isinstance(event, Frame) and self.link is not None and not self.link.ended:
                self._take_frame(self.link, event, now)
        if not self.is_over:
            self._collect()

    def send(self, piece: bytes) -> None:
        if self._protocol.state is State.OPEN and not self.is_over:
            self._protocol.send_binary(piece)
            self._collect()

    def end(self) -> None:
        if self._protocol.state is State.OPEN and not self.is_over:
            self._protocol.send_close(1000)
            self._collect()
        self.is_over = True
        if self.link is not None:
            self.link.lose()

    def _take_request(self, request: Request) -> None:
        host, origin, tag = (",".join(request.headers.get_all(name)) for name in ("Host", "Origin", "If-None-Match"))
        if request.method != "GET":
            self._answer(Answer(HTTPStatus.METHOD_NOT_ALLOWED, headers={"Allow": "GET"}))
        elif "Upgrade" not in request.headers or "Sec-WebSocket-Key" not in request.headers:
            self._answer(self._site.answer(request.path, host, tag))
        elif (room := self._site.room_to_play_in(request.path, host, origin)) is None:
            self._answer(Answer(HTTPStatus.FORBIDDEN))
        elif not self._admit():
            self._answer(Answer(HTTPStatus.SERVICE_UNAVAILABLE))
        else:
            self._protocol.send_response(self._protocol.accept(request))
            if self._protocol.state is State.OPEN:
                self.link = WebSocketLink(self, room)

    def _take_frame(self, link: "WebSocketLink", frame: Frame, now: float) -> None:
        """A browser sends a small message in one frame."""
        is_piece = frame.opcode is Opcode.BINARY and frame.fin and frame.data[:1] in (BYTES, DATAGRAM)
        if not self._frames.take(now) or not (is_piece or frame.opcode in (Opcode.PING, Opcode.PONG, Opcode.CLOSE)):
            link.ended = MISUSED
            self.end()
        elif is_piece:
            (link.take_bytes if frame.data[:1] == BYTES else link.take_datagram)(bytes(frame.data[1:]))

    def _answer(self, answer: Answer) -> None:
        self._queue(answer.head())
        self._queue(memoryview(answer.body))
        self.is_over = True

    def _collect(self) -> None:
        for data in self._protocol.data_to_send():
            self._queue(data)
            if not data:  # the protocol's sign for the end
                self.is_over = True
                self.end()
        if self.link is not None and self.waiting > 4 * SEND_AHEAD:  # it asks for pongs, and reads none
            self.link.ended, self.is_over = MISUSED, True

    def _queue(self, data: bytes | memoryview) -> None:
        if data:
            self.outgoing.append(data)
            self.waiting += len(data)


class WebSocketLink(WebLink):
    def __init__(self, visit: Visit, room: str) -> None:
        super().__init__()
        self._visit, self.room = visit, room

    def send_datagram(self, data: bytes) -> None:
        self.flush(0.0)  # so that it doesn't overtake
        if self._visit.waiting < STALE:
            self._visit.send(DATAGRAM + data)

    def flush(self, now: float) -> None:
        while self.backlog and self._visit.waiting < SEND_AHEAD and not self._visit.is_over:
            self._visit.send(BYTES + self._next_bytes(MAX_PIECE))

    def close(self, now: float, why: str = "") -> None:
        self._say_why(why)
        self.flush(now)
        self.ended = self.ended or CLOSED
        self._visit.end()
