"""A server's end of QUIC: it sorts datagrams among the connections, and limits what strangers can cost."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, Protocol, TypeVar

from footwork.net.protocol.messages import MAX_CLIENT_MESSAGE
from footwork.net.transport.identity import Identity
from footwork.net.transport.link import Admit, Link, Listener
from footwork.net.transport.quic import UDP_SIZE, QuicServerLink, configuration
from footwork.net.transport.retry import ID_LENGTH, Retry, read_long_header
from footwork.net.transport.sockets import Datagrams, Place
from footwork.rate_limit import RateLimit

HANDSHAKE_RATE, HANDSHAKE_BURST = 50.0, 64.0
RETRY_RATE, RETRY_BURST = 12_000.0, 400.0
# Datagrams a second from one connection. A player sends about 100; the rest is for acknowledging a level.
PACKET_RATE = 1000.0
MAX_UNREAD = 1 << 16  # bytes of a client's stream that QUIC may hold
MAX_IDS = 32
LONG_HEADER = 0x80


class Connection(Protocol):
    ended: str
    ids: set[bytes]
    id_changes: int

    def feed(self, data: bytes, place: Place, now: float) -> None: ...

    def release(self) -> None: ...


C = TypeVar("C", bound=Connection)


@dataclass
class _Peer(Generic[C]):
    link: C
    packets: RateLimit
    ids: list[bytes] = field(default_factory=list)
    id_changes: int = -1


class Sorter(Generic[C]):
    """`connect` makes a connection for a place, given the id that the caller began with and the one from its Retry."""

    def __init__(
        self,
        socket: Datagrams,
        connect: Callable[[Datagrams, Place, tuple[bytes, bytes]], C],
        packet_rate: float = PACKET_RATE,
        handshakes: tuple[float, float] = (HANDSHAKE_RATE, HANDSHAKE_BURST),
    ) -> None:
        self.socket, self._connect, self._packet_rate = socket, connect, packet_rate
        self._peers: list[_Peer[C]] = []
        self._by_id: dict[bytes, _Peer[C]] = {}
        self._retry = Retry()
        self._handshakes, self._retries = RateLimit(*handshakes), RateLimit(RETRY_RATE, RETRY_BURST)

    def poll(self, now: float, admit: Admit) -> list[tuple[C, str]]:
        for peer in [peer for peer in self._peers if peer.link.ended]:
            self._peers.remove(peer)
            self._forget_ids(peer)
            peer.link.release()
        arrivals: list[tuple[C, str]] = []
        for data, place in self.socket.read():
            if data and data[0] < LONG_HEADER:  # nearly all are, and their id is simply what comes next
                found = self._by_id.get(data[1 : 1 + ID_LENGTH])
            else:
                found = self._greet(data, place, now, arrivals, admit)
            if found is not None and not found.link.ended and found.packets.take(now):
                found.link.feed(data, place, now)
                if found.id_changes != found.link.id_changes:
                    self._learn_ids(found)
        return arrivals

    def _greet(
        self, data: bytes, place: Place, now: float, arrivals: list[tuple[C, str]], admit: Admit
    ) -> _Peer[C] | None:
        """Whose handshake a datagram belongs to. It may begin one."""
        header = read_long_header(data)
        if header is None or header.destination in self._by_id or header.token is None or len(data) < UDP_SIZE:
            return header and self._by_id.get(header.destination)
        first_id = self._retry.first_id(header, place, now) if header.token else None
        if first_id is None:
            if self._retries.take(now):
                self.socket.write(self._retry.packet(header, place, now), place)
            return None
        if self._handshakes.left(now) < 1.0 or not admit(place[0]):
            return None
        self._handshakes.spend(1.0)
        link = self._connect(self.socket, place, (first_id, header.destination))
        self._peers.append(peer := _Peer(link, RateLimit(self._packet_rate, self._packet_rate)))
        arrivals.append((link, place[0]))
        self._learn_ids(peer)
        return peer

    def _learn_ids(self, peer: _Peer[C]) -> None:
        self._forget_ids(peer)
        peer.ids = [each for each in peer.link.ids if each not in self._by_id][:MAX_IDS]
        peer.id_changes = peer.link.id_changes
        self._by_id |= dict.fromkeys(peer.ids, peer)

    def _forget_ids(self, peer: _Peer[C]) -> None:
        for each in peer.ids:
            del self._by_id[each]


class QuicListener(Listener):
    """For footwork's own clients."""

    def __init__(self, socket: Datagrams, identity: Identity) -> None:
        options = configuration(is_client=False, max_data=MAX_UNREAD, max_stream_data=MAX_UNREAD)
        options.load_cert_chain(identity.certificate, identity.key)
        self._sorter = Sorter(socket, partial(QuicServerLink, options, MAX_CLIENT_MESSAGE))

    def poll(self, now: float, admit: Admit) -> list[tuple[Link, str]]:
        return [*self._sorter.poll(now, admit)]

    def close(self) -> None:
        self._sorter.socket.close()
