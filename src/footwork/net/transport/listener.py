"""A server's socket: it sorts datagrams among the connections, and limits what strangers can cost."""

import socket
from dataclasses import dataclass, field
from functools import partial

from qh3._hazmat import Buffer  # what its public header parser takes
from qh3.quic import events
from qh3.quic.connection import QuicConnection
from qh3.quic.packet import QuicPacketType, pull_quic_header

from footwork.errors import NetworkError, brief
from footwork.net.protocol.messages import MAX_CLIENT_MESSAGE
from footwork.net.protocol.rate_limit import RateLimit
from footwork.net.transport.address import Address
from footwork.net.transport.identity import Identity
from footwork.net.transport.quic import UDP_SIZE, QuicLink, configuration, open_socket, read_socket, write_socket

HANDSHAKE_RATE, HANDSHAKE_BURST = 50.0, 64.0
# Datagrams a second from one connection. A player sends about 100; the rest is for acknowledging a level.
PACKET_RATE, PACKET_BURST = 1000.0, 1000.0
MAX_UNREAD = 1 << 16  # bytes of a client's stream that QUIC may hold
MAX_IDS = 32
ID_LENGTH = 8
LONG_HEADER = 0x80
ANY_HOST = ("0.0.0.0", "::")


@dataclass
class _Peer:
    link: QuicLink
    ids: set[bytes] = field(default_factory=set)
    packets: RateLimit = field(default_factory=lambda: RateLimit(PACKET_RATE, PACKET_BURST))


class Listener:
    def __init__(self, host: str, port: int, identity: Identity) -> None:
        self._options = configuration(is_client=False, max_data=MAX_UNREAD, max_stream_data=MAX_UNREAD)
        self._options.load_cert_chain(identity.certificate, identity.key)
        self._socket = _bound(host, port)
        bound_host, bound_port = self._socket.getsockname()[:2]
        name = socket.gethostname() if bound_host in ANY_HOST else host
        self.address = Address(name, bound_port, identity.fingerprint)
        self._peers: list[_Peer] = []
        self._by_id: dict[bytes, _Peer] = {}
        self._handshakes = RateLimit(HANDSHAKE_RATE, HANDSHAKE_BURST)

    def poll(self, now: float, room: int, crowded_hosts: set[str]) -> list[tuple[QuicLink, str]]:
        """Feed the connections. Returns at most `room` new ones, each with its host."""
        for peer in [peer for peer in self._peers if peer.link.ended]:
            self._peers.remove(peer)
            peer.link.release()
            for connection_id in peer.ids:
                del self._by_id[connection_id]
        arrivals: list[tuple[QuicLink, str]] = []
        for data, place in read_socket(self._socket):
            if data and data[0] < LONG_HEADER:  # nearly all are, and their id is simply what comes next
                found = self._by_id.get(data[1 : 1 + ID_LENGTH])
            else:
                welcome = len(arrivals) < room and place[0] not in crowded_hosts
                found = self._greet(data, place[0], now, arrivals, welcome)
            if found is not None and found.packets.take(now):
                found.link.feed(data, place, now)
        return arrivals

    def close(self) -> None:
        self._socket.close()

    def _greet(
        self, data: bytes, host: str, now: float, arrivals: list[tuple[QuicLink, str]], welcome: bool
    ) -> _Peer | None:
        """Whose handshake a datagram belongs to. It may begin one."""
        try:
            header = pull_quic_header(Buffer(data=data), host_cid_length=ID_LENGTH)
        except ValueError:
            return None
        found = self._by_id.get(header.destination_cid)
        opens = header.packet_type == QuicPacketType.INITIAL and header.version in self._options.supported_versions
        if found is None and opens and welcome and len(data) >= UDP_SIZE and self._handshakes.take(now):
            found = self._open(header.destination_cid)
            arrivals.append((found.link, host))
        return found

    def _open(self, first_id: bytes) -> _Peer:
        connection = QuicConnection(configuration=self._options, original_destination_connection_id=first_id)
        peer = _Peer(QuicLink(connection, partial(write_socket, self._socket), MAX_CLIENT_MESSAGE))
        peer.link.on_event = partial(self._track_ids, peer)
        self._peers.append(peer)
        self._add_id(peer, first_id)
        self._add_id(peer, connection.host_cid)
        return peer

    def _track_ids(self, peer: _Peer, event: events.QuicEvent) -> None:
        if isinstance(event, events.ConnectionIdIssued):
            self._add_id(peer, event.connection_id)
        elif isinstance(event, events.ConnectionIdRetired) and event.connection_id in peer.ids:
            peer.ids.remove(event.connection_id)
            del self._by_id[event.connection_id]

    def _add_id(self, peer: _Peer, connection_id: bytes) -> None:
        if connection_id not in self._by_id and len(peer.ids) < MAX_IDS:
            peer.ids.add(connection_id)
            self._by_id[connection_id] = peer


def _bound(host: str, port: int) -> socket.socket:
    udp: socket.socket | None = None
    try:
        udp, place = open_socket(host, port)
        udp.bind(place)
    except (OSError, UnicodeError) as error:
        if udp is not None:
            udp.close()
        why = getattr(error, "strerror", None) or error
        raise NetworkError(f"can't listen on {brief(host)}, port {port}: {why}") from None
    return udp
