"""A host's end: a listener whose links all come through one connection, which it makes to the relay."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping

from footwork.codec.json_fields import get, read_json
from footwork.errors import Malformed, NetworkError, printable
from footwork.net.protocol.messages import MAX_CLIENT_MESSAGE
from footwork.net.relay import wire
from footwork.net.relay.wire import Say, about
from footwork.net.transport.address import Address
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.identity import Identity
from footwork.net.transport.link import CLOSED, Admit, ClientLink, Link, Listener
from footwork.net.transport.quic import QuicClientLink, pinned
from footwork.net.transport.quic_listener import QuicListener
from footwork.net.transport.sockets import MAX_READS, Place, UdpSocket
from footwork.net.transport.stream import StreamLink

# In seconds.
DIAL_TIME = 5.0
REDIAL = 1.0
SILENCE = 3.0  # a relay speaks every second, and its guests wait for only ten
MAX_REASON = 300


def dial_relay(relay: Address) -> Callable[[float], ClientLink]:
    """Its name is looked up once, since that blocks."""
    probe = UdpSocket(relay.host, relay.port, False)
    probe.close()
    options, host = pinned(relay.fingerprint, wire.PROTOCOL, wire.UDP_SIZE), probe.place[0]
    return lambda now: QuicClientLink(options, wire.MAX_MESSAGE, UdpSocket(host, relay.port, False), Conditions(), now)


class RelayedLink(StreamLink):
    """A browser's."""

    def __init__(self, relay: Link, guest: bytes) -> None:
        super().__init__(MAX_CLIENT_MESSAGE)
        self._relay, self._guest = relay, guest
        self.credit = wire.WINDOW

    def send_datagram(self, data: bytes) -> None:
        if not self.ended:
            self._relay.send_datagram(self._guest + data)

    def flush(self, now: float) -> None:
        while self.backlog and self.credit > 0 and not self.ended:
            data = self._next_bytes(min(self.credit, wire.MAX_PIECE))
            self.credit -= len(data)
            self._relay.send_message(about(Say.BYTES, self._guest, data))

    def close(self, now: float, why: str = "") -> None:
        self._say_why(why)
        self.flush(now)
        self._relay.send_message(about(Say.LEAVE, self._guest))
        self.ended = self.ended or CLOSED


class RelayListener(Listener):
    """It keeps the real time, whatever its server's clock does. It is also the socket of its desktop guests' QUIC."""

    def __init__(
        self, dial: Callable[[float], ClientLink], identity: Identity, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self._dial, self._clock, self._secret = dial, clock, secrets.token_bytes(wire.SECRET_LENGTH)
        self.room = wire.room_of(self._secret).hex()
        self.state = "joining"  # then "open", and "joining" again while the relay is away; or "closed: " and why
        self.url = ""  # for browsers
        self._problem = ""
        self._page: Mapping[str, bytes] = {}
        self._quic = QuicListener(self, identity)
        self._packets: deque[tuple[bytes, Place]] = deque(maxlen=MAX_READS)
        self._browsers: dict[bytes, RelayedLink] = {}
        self._link = self._open()

    def wait_until_open(self, place: str) -> None:
        end = self._clock() + DIAL_TIME
        while self.state == "joining" and not self._problem and self._clock() < end:
            self._take_in(lambda host: False, DIAL_TIME)
            self.flush(0.0)
            time.sleep(0.002)
        if self.state != "open":
            why = self._problem or "no relay answers there (timed out)"
            self.close()
            raise NetworkError(f"can't use the relay at {place}: {why}")

    def publish(self, page: Mapping[str, bytes]) -> None:
        """Have the relay serve these files to browsers."""
        self._page = page
        if not (page and self.state == "open" and self.url):
            return
        for name, content in page.items():
            for start in range(0, len(content) or 1, wire.MAX_PIECE):
                piece = content[start : start + wire.MAX_PIECE]
                self._link.send_message(about(Say.FILE, name.encode() + b"\0", piece))
        self._link.send_message(bytes([Say.PUBLISH]))

    def poll(self, now: float, admit: Admit) -> list[tuple[Link, str]]:
        return self._take_in(admit, SILENCE) + self._quic.poll(now, admit)

    def flush(self, now: float) -> None:
        self._link.flush(self._clock())

    def close(self) -> None:
        self._link.close(self._clock())
        self.state = self.state if self.state.startswith("closed") else "closed: the server stopped"

    def read(self) -> Iterator[tuple[bytes, Place]]:
        while self._packets:
            yield self._packets.popleft()

    def write(self, data: bytes, place: Place) -> None:
        if self.state == "open":
            self._link.send_datagram(place[1] + data)

    def _open(self) -> ClientLink:
        self._dialled_at = self._heard_at = self._clock()
        link = self._dial(self._clock())
        link.send_message(bytes([Say.OPEN]) + self._secret)
        return link

    def _take_in(self, admit: Admit, silence: float) -> list[tuple[Link, str]]:
        if self.state.startswith("closed"):
            return []
        link, now, arrivals = self._link, self._clock(), list[tuple[Link, str]]()
        messages, datagrams = link.receive(now)
        try:
            for data in messages:
                self._obey(data[0] if data else -1, data[1:], admit, arrivals)
            for guest, data in map(wire.split, datagrams):
                if guest in self._browsers:
                    self._browsers[guest].take_datagram(data)
                elif not wire.is_browser(guest):
                    self._packets.append((data, (_host_of(guest), guest)))
        except Malformed as error:
            link.ended = f"it sent what makes no sense: {error}"
        self._heard_at = max(self._heard_at, link.heard_at)
        self._problem = self._problem or link.ended
        if (link.ended and now > self._dialled_at + REDIAL) or now > self._heard_at + silence:
            self._redial()
        self._browsers = {guest: each for guest, each in self._browsers.items() if not each.ended}
        return arrivals

    def _redial(self) -> None:
        for browser in self._browsers.values():
            browser.ended, browser.lost = CLOSED, True
        self._link.abandon()
        if not self.state.startswith("closed"):
            self.state = "joining"
            try:
                self._link = self._open()
            except NetworkError:  # it has no network just now
                self._link.ended = CLOSED

    def _obey(self, say: int, content: bytes, admit: Admit, arrivals: list[tuple[Link, str]]) -> None:
        if say == Say.BYE:
            self._problem = printable(get(read_json(content), "why", str)[:MAX_REASON])
            if self._problem.startswith(wire.FOR_GOOD):
                self.state = f"closed: {self._problem}"
            self._link.ended = self._problem
        elif say == Say.OPENED and self.state == "joining":
            self.state, self.url = "open", printable(get(read_json(content), "url", str)[:MAX_REASON])
            self.publish(self._page)
        else:
            guest, content = wire.split(content)
            browser = self._browsers.get(guest)
            if say == Say.JOIN and browser is None and admit(_host_of(guest)):
                self._browsers[guest] = RelayedLink(self._link, guest)
                arrivals.append((self._browsers[guest], _host_of(guest)))
            elif say == Say.JOIN:
                self._link.send_message(about(Say.LEAVE, guest))
            elif say == Say.BYTES and browser is not None:
                browser.take_bytes(content)
            elif say == Say.CREDIT and browser is not None:
                browser.credit = min(browser.credit + int.from_bytes(content[:4], "little"), wire.WINDOW)
            elif say == Say.LEAVE and browser is not None:
                browser.ended, browser.lost = CLOSED, True


def _host_of(guest: bytes) -> str:
    return f"relayed {wire.GUEST.unpack(guest)[1]:x}"
