"""The relay. It forwards only between a host and those who have its room's name, and never to an address it is told."""

import json
import secrets
import selectors
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Self

from footwork.errors import Malformed
from footwork.net.relay import wire
from footwork.net.relay.room import Room
from footwork.net.relay.wire import Say
from footwork.net.transport.address import Address
from footwork.net.transport.identity import Identity
from footwork.net.transport.link import Admission
from footwork.net.transport.quic import QuicServerLink, configuration
from footwork.net.transport.quic_listener import Sorter
from footwork.net.transport.sockets import Place, UdpSocket, public_name
from footwork.net.transport.web.port import WebPort
from footwork.net.transport.web.site import Files, Site
from footwork.net.transport.web.visit import WebLink
from footwork.rate_limit import RateLimit

MAX_ROOMS_FROM_HOST = 16
MAX_PAGE, MAX_PAGES = 48 << 20, 256 << 20  # bytes
HOST_PACKET_RATE = 30_000.0
MAX_UNREAD = 1 << 20
REFUSAL_RATE = 200.0
LEAST_REFUSED = 40  # bytes of a packet that is worth a refusal, which is smaller
# In seconds.
HELLO_TIME = 5.0
TIMERS = 0.01


@dataclass
class _Newcomer:
    link: QuicServerLink | WebLink
    host: str
    until: float


class Relay:
    def __init__(self, host: str, port: int, identity: Identity, max_rooms: int = 64, idle: float = 3600.0) -> None:
        self._socket = UdpSocket(host, port, True)
        bound = self._socket.socket
        self.address = Address(public_name(host, bound), bound.getsockname()[1], identity.fingerprint)
        limits = {"max_data": MAX_UNREAD, "max_stream_data": MAX_UNREAD}
        options = configuration(wire.PROTOCOL, wire.UDP_SIZE, is_client=False, **limits)
        options.load_cert_chain(identity.certificate, identity.key)
        self._hosts = Sorter(self, partial(QuicServerLink, options, wire.MAX_MESSAGE), HOST_PACKET_RATE)
        self._max_rooms, self._idle = max_rooms, idle
        self.rooms: dict[bytes, Room] = {}
        self._newcomers: list[_Newcomer] = []
        self._busy: set[bytes] = set()  # rooms with something for their hosts
        self._web: WebPort | None = None
        self._selector = selectors.DefaultSelector()
        self._selector.register(bound, selectors.EVENT_READ)
        self._refusals = RateLimit(REFUSAL_RATE, REFUSAL_RATE)
        # A host can tell its guests apart, but doesn't learn their addresses.
        self._tag = lru_cache(4096)(partial(_tag, secrets.token_bytes(16)))
        self._now = self._timers_at = 0.0

    def serve_pages(self, port: int, url: str | None, certificate: Path | None) -> str:
        self._web = WebPort(Site(self._files_of, True, url), self._socket.place[0], port, certificate)
        self._web.selector.register(self._socket.socket, selectors.EVENT_READ)
        return self._web.url

    def wait(self) -> None:
        """Until there is something to do."""
        seconds = TIMERS if self.rooms or self._newcomers else 0.2
        self._web.wait(seconds) if self._web else self._selector.select(seconds)

    def update(self, now: float) -> None:
        self._now, is_due = now, now >= self._timers_at
        self._timers_at = now + TIMERS if is_due else self._timers_at
        admit = Admission(each.host for each in self._newcomers)
        arrivals = [*self._hosts.poll(now, admit), *(self._web.arrivals(now, admit) if self._web else ())]
        self._newcomers += [_Newcomer(link, host, now + HELLO_TIME) for link, host in arrivals]
        self._newcomers = [each for each in self._newcomers if self._keeps_waiting(each)]
        for name, room in list(self.rooms.items()):
            if is_due or room.host.was_fed or name in self._busy or room.browsers:
                self._run(name, room, is_due)
        self._busy.clear()
        if self._web:
            self._web.flush(now)

    def close(self) -> None:
        for room in self.rooms.values():
            room.close(self._now, "the relay stopped")
        if self._web:
            self._web.close()
        self._selector.close()
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def read(self) -> Iterator[tuple[bytes, Place]]:
        """What is for its own QUIC. Guests' packets are passed on as they are found."""
        for data, place in self._socket.read():
            if data[:1] == wire.MARK:
                self.from_guest(data, place)
            else:
                yield data, place

    def write(self, data: bytes, place: Place) -> None:
        self._socket.write(data, place)

    def from_guest(self, data: bytes, place: Place) -> None:
        name = data[1 : wire.PREFIX]
        room = self.rooms.get(name)
        if not wire.PREFIX < len(data) <= wire.PREFIX + wire.GUEST_SIZE:
            return
        if room is not None and room.from_guest(data[wire.PREFIX :], place, self._tag(place[0]), self._now):
            self._busy.add(name)
        elif len(data) >= LEAST_REFUSED and self._refusals.take(self._now):
            self._socket.write(data[: wire.PREFIX] + (wire.NO_ROOM if room is None else wire.ROOM_FULL), place)

    def _files_of(self, name: str) -> Files | None:
        return next((room.files or {} for key, room in self.rooms.items() if key.hex() == name), None)

    def _keeps_waiting(self, newcomer: _Newcomer) -> bool:
        link, now = newcomer.link, self._now
        if isinstance(link, WebLink):
            room = self.rooms.get(bytes.fromhex(link.room or ""))
            if room is not None:
                room.add_browser(link, self._tag(newcomer.host), now)
                return False
        elif messages := link.receive(now)[0]:
            if refusal := self._open(link, newcomer.host, messages):
                link.close(now, refusal)
            return False
        if now > newcomer.until:
            link.close(now)
        link.flush(now)
        return not link.ended

    def _open(self, link: QuicServerLink, host: str, messages: list[bytes]) -> str:
        """Returns why not."""
        if len(messages) > 1 or messages[0][:1] != bytes([Say.OPEN]) or len(messages[0]) != 1 + wire.SECRET_LENGTH:
            return "the relay couldn't accept what this host sent"
        name = wire.room_of(messages[0][1:])
        self._close(name, "")  # it is back before it was missed
        if len(self.rooms) >= self._max_rooms:
            return f"the relay is full ({self._max_rooms} rooms)"
        if sum(room.address == host for room in self.rooms.values()) >= MAX_ROOMS_FROM_HOST:
            return f"the relay has {MAX_ROOMS_FROM_HOST} rooms from this address already"
        self.rooms[name] = Room(link, host, self._socket, self._now)
        url = f"{self._web.url}{name.hex()}/" if self._web else ""
        link.send_message(bytes([Say.OPENED]) + json.dumps({"url": url}).encode())
        self._busy.add(name)
        return ""

    def _run(self, name: bytes, room: Room, is_due: bool) -> None:
        link, now = room.host, self._now
        messages, datagrams = link.receive(now)
        try:
            for data in messages:
                held = sum(each.page_bytes for each in self.rooms.values()) if room.files is None else 0
                room.obey(data[0] if data else -1, data[1:], now, min(MAX_PAGE - room.page_bytes, MAX_PAGES - held))
        except Malformed as error:
            self._close(name, f"{wire.FOR_GOOD}: {error}")
            return
        for data in datagrams:
            room.from_host(data, now)
        room.serve_browsers(now)
        link.flush(now)
        if is_due and now > room.used_at + 1.0:
            room.forget_silent(now)
        if link.ended or now > link.heard_at + wire.SILENCE:
            self._close(name, "")
        elif now > room.used_at + self._idle + 1.0:
            self._close(name, f"{wire.FOR_GOOD}: nobody came for {self._idle / 60:g} minutes")

    def _close(self, name: bytes, why: str) -> None:
        if name in self.rooms:
            self.rooms.pop(name).close(self._now, why)


def _tag(key: bytes, host: str) -> int:
    return int.from_bytes(blake2b(host.encode(), key=key, digest_size=4).digest(), "little")
