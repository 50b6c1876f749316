"""One host on a relay, with its guests and its page."""

import re
from dataclasses import dataclass, field

from footwork.errors import Malformed
from footwork.net.relay import wire
from footwork.net.relay.wire import Say, about
from footwork.net.transport.quic import QuicServerLink
from footwork.net.transport.quic_listener import PACKET_RATE
from footwork.net.transport.sockets import Datagrams, Place
from footwork.net.transport.web.site import File, tagged
from footwork.net.transport.web.visit import WebLink
from footwork.rate_limit import RateLimit

MAX_GUESTS, MAX_GUESTS_FROM_HOST = 300, 64
GUEST_SILENCE = 30.0  # seconds
# Bytes a second: through a room, both ways together, and of one browser's stream toward the host.
ROOM_RATE, ROOM_BURST = 6e6, 2e6
STREAM_RATE, STREAM_BURST = 32e3, 256e3
MAX_BACKLOG = 1 << 20  # bytes that wait for the host
MAX_FILES = 1000
PATH = re.compile(rb"[\w-][\w./-]{0,120}")


@dataclass(eq=False)
class Guest:
    header: bytes
    heard_at: float
    place: Place = ()  # of one on the desktop
    link: WebLink | None = None  # of a browser
    owed: int = 0  # credit
    packets: RateLimit = field(default_factory=lambda: RateLimit(PACKET_RATE, PACKET_RATE))
    stream: RateLimit = field(default_factory=lambda: RateLimit(STREAM_RATE, STREAM_BURST))


class Room:
    def __init__(self, host: QuicServerLink, address: str, socket: Datagrams, now: float) -> None:
        self.host, self.address, self._socket = host, address, socket
        self.used_at = now  # when it last had a guest
        self.files: dict[str, File] | None = None
        self.page_bytes = 0
        self._uploads: dict[str, bytearray] = {}
        self._guests: dict[bytes, Guest] = {}  # by header
        self._by_place: dict[Place, Guest] = {}
        self.browsers: list[Guest] = []
        self._count = 0
        self._bytes = RateLimit(ROOM_RATE, ROOM_BURST)

    @property
    def guests(self) -> int:
        return len(self._guests)

    def from_guest(self, data: bytes, place: Place, tag: int, now: float) -> bool:
        """Returns whether there was a place for it."""
        guest = self._by_place.get(place) or self._add(tag, now, place=place)
        if guest is not None and guest.packets.take(now) and self._affords(len(data), now):
            guest.heard_at = now
            self.host.send_datagram(guest.header + data)
        return guest is not None

    def from_host(self, data: bytes, now: float) -> None:
        """It can name only a guest who has come to this room."""
        guest = self._guests.get(data[: wire.GUEST.size])
        if guest is not None and self._affords(len(data), now):
            if guest.link is None:
                self._socket.write(data[wire.GUEST.size :], guest.place)
            else:
                guest.link.send_datagram(data[wire.GUEST.size :])

    def obey(self, say: int, content: bytes, now: float, page_room: int) -> None:
        """`page_room` is the bytes that its page may still grow by."""
        self._bytes.spend(len(content))
        if say == Say.FILE and self.files is None:
            self._upload(*content.partition(b"\0")[::2], page_room)
        elif say == Say.PUBLISH and self.files is None:
            self.files, self._uploads = {name: tagged(bytes(data)) for name, data in self._uploads.items()}, {}
        elif say in (Say.BYTES, Say.LEAVE):
            header, content = wire.split(content)
            guest = self._guests.get(header)
            if guest is None or guest.link is None:
                return
            guest.owed += len(content)
            if guest.owed > wire.WINDOW:
                raise Malformed("it sent more than it had credit for")
            guest.link.send_bytes(content)
            if say == Say.LEAVE:
                self._remove(guest, now)
        else:
            raise Malformed("a message came out of turn")

    def add_browser(self, link: WebLink, tag: int, now: float) -> None:
        guest = self._add(tag, now, link=link)
        if guest is None:
            link.close(now, wire.REFUSALS[wire.ROOM_FULL])
        else:
            self.host.send_message(about(Say.JOIN, guest.header))

    def serve_browsers(self, now: float) -> None:
        for guest in list(self.browsers):
            link = guest.link
            assert link is not None
            stream, datagrams = link.receive_bytes()
            guest.heard_at = now if stream or datagrams else guest.heard_at
            for data in datagrams:
                if len(data) <= wire.GUEST_SIZE and self._affords(len(data), now):
                    self.host.send_datagram(guest.header + data)
            if len(stream) > guest.stream.left(now) or self.host.backlog > MAX_BACKLOG:
                link.close(now)
            guest.stream.spend(len(stream))
            for start in range(0, 0 if link.ended and not link.lost else len(stream), wire.MAX_PIECE):
                self.host.send_message(about(Say.BYTES, guest.header, stream[start : start + wire.MAX_PIECE]))
            link.flush(now)
            if guest.owed >= wire.WINDOW // 4 and not link.backlog and self._bytes.left(now) > 0.0:
                self.host.send_message(about(Say.CREDIT, guest.header, wire.COUNT.pack(guest.owed)))
                guest.owed, guest.heard_at = 0, now
            if link.ended:
                self._remove(guest, now)

    def forget_silent(self, now: float) -> None:
        for guest in [each for each in self._guests.values() if now > each.heard_at + GUEST_SILENCE]:
            self._remove(guest, now)
        self.used_at = now if self._guests else self.used_at

    def close(self, now: float, why: str) -> None:
        """The browsers aren't told why, so they try again, as the host may."""
        for guest in list(self.browsers):
            self._remove(guest, now)
        self.host.close(now, why)

    def _affords(self, size: int, now: float) -> bool:
        if self._bytes.left(now) < size:
            return False
        self._bytes.spend(size)
        return True

    def _add(self, tag: int, now: float, place: Place = (), link: WebLink | None = None) -> Guest | None:
        alike = sum(wire.GUEST.unpack(header)[1] == tag for header in self._guests)
        if len(self._guests) >= MAX_GUESTS or alike >= MAX_GUESTS_FROM_HOST:
            return None
        header = b""
        while not header or header in self._guests:
            self._count = (self._count + 1) % wire.BROWSER
            header = wire.GUEST.pack(self._count | (wire.BROWSER if link else 0), tag)
        self._guests[header] = guest = Guest(header, now, place, link)
        if link is None:
            self._by_place[place] = guest
        else:
            self.browsers.append(guest)
        return guest

    def _remove(self, guest: Guest, now: float) -> None:
        del self._guests[guest.header]
        if guest.link is None:
            del self._by_place[guest.place]
        else:
            self.browsers.remove(guest)
            guest.link.close(now)
            self.host.send_message(about(Say.LEAVE, guest.header))

    def _upload(self, path: bytes, piece: bytes, page_room: int) -> None:
        if not PATH.fullmatch(path) or len(self._uploads) >= MAX_FILES:
            raise Malformed("its page has a bad path, or too many")
        if len(piece) > page_room:
            raise Malformed("its page is too large for this relay")
        self._uploads.setdefault(path.decode(), bytearray()).extend(piece)
        self.page_bytes += len(piece)
