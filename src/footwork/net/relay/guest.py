"""A desktop guest's link, through a relay."""

from collections.abc import Iterator

from footwork.net.relay.wire import MARK, REFUSALS
from footwork.net.transport.address import Address
from footwork.net.transport.conditions import Conditions
from footwork.net.transport.quic import QuicClientLink, pinned
from footwork.net.transport.sockets import Place, UdpSocket

PATIENCE = 2.5  # seconds of refusals, in which the host may come back to a relay that has restarted


class RoomSocket:
    def __init__(self, code: Address) -> None:
        self._socket, self._prefix = UdpSocket(code.host, code.port, False), MARK + bytes.fromhex(code.room)
        self.refusal = ""  # in the last datagram

    def read(self) -> Iterator[tuple[bytes, Place]]:
        for data, place in self._socket.read():
            self.refusal = REFUSALS.get(data.removeprefix(self._prefix), "") if data.startswith(self._prefix) else ""
            if not self.refusal:
                yield data, place

    def write(self, data: bytes, place: Place) -> None:
        self._socket.write(self._prefix + data, place)

    def close(self) -> None:
        self._socket.close()


class GuestLink(QuicClientLink):
    def __init__(self, code: Address, max_message: int, conditions: Conditions, now: float) -> None:
        self._room, self._began = RoomSocket(code), now
        super().__init__(pinned(code.fingerprint), max_message, self._room, conditions, now)

    def receive(self, now: float) -> tuple[list[bytes], list[bytes]]:
        if not self.connected and now > self._began + PATIENCE:
            self.ended = self.ended or self._room.refusal
        return super().receive(now)
