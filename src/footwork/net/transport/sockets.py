"""Sockets that never block."""

import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from footwork.errors import NetworkError, brief

ANY_HOST = ("0.0.0.0", "::")
# Bytes of a receive buffer. Linux cuts a request down to its limit, and macOS refuses one that is over it.
BUFFERS = (1 << 22, 1 << 20)
MAX_READS = 4096  # datagrams taken from a socket in one update
MAX_DATAGRAM = 2048
IP_PKTINFO = {"linux": 8, "darwin": 26}.get(sys.platform)  # Python names it only from 3.12
PKTINFO = struct.Struct("I4s4s")  # an interface, the address to send from, and the one that was sent to

# Whom a datagram is from. The first item is the host.
Place = tuple[Any, ...]


class Datagrams(Protocol):
    def read(self) -> Iterator[tuple[bytes, Place]]: ...

    def write(self, data: bytes, place: Place) -> None: ...

    def close(self) -> None: ...


class UdpSocket:
    """It is bound to the host and port or, without `listens`, talks only to them."""

    def __init__(self, host: str, port: int, listens: bool) -> None:
        with opened(host, port, socket.SOCK_DGRAM, "listen on" if listens else "reach") as (self.socket, self.place):
            for size in BUFFERS:
                with suppress(OSError):
                    self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, size)
                    break
            (self.socket.bind if listens else self.socket.connect)(self.place)
        self._listens = listens
        # On all its addresses, it must answer from the one that was called, or the caller's NAT drops the answer.
        self._notes_address = listens and self.place[0] in ANY_HOST and IP_PKTINFO is not None
        if self._notes_address and self.socket.family == socket.AF_INET6:
            self.socket.setsockopt(socket.IPPROTO_IPV6, getattr(socket, "IPV6_RECVPKTINFO", 61), 1)
        elif self._notes_address:
            self.socket.setsockopt(socket.IPPROTO_IP, IP_PKTINFO or 0, 1)

    def read(self) -> Iterator[tuple[bytes, Place]]:
        for _ in range(MAX_READS):
            try:
                if sys.platform != "win32" and self._notes_address:
                    data, notes, _, sender = self.socket.recvmsg(MAX_DATAGRAM, 64)
                    yield data, (*sender, *notes[:1])
                else:
                    yield self.socket.recvfrom(MAX_DATAGRAM)
            except BlockingIOError:
                return
            except OSError:  # an earlier datagram's refusal is reported here, and on Windows one that is too long
                continue

    def write(self, data: bytes, place: Place) -> None:
        try:
            if sys.platform != "win32" and self._notes_address:
                level, kind, note = place[-1]
                note = PKTINFO.pack(0, note[8:], bytes(4)) if level == socket.IPPROTO_IP else note
                self.socket.sendmsg([data], [(level, kind, note)], 0, place[:-1])
            elif self._listens:
                self.socket.sendto(data, place)
            else:
                self.socket.send(data)
        except OSError:  # a refusal, a full buffer or a missing route is a lost datagram
            pass

    def close(self) -> None:
        self.socket.close()


@contextmanager
def opened(host: str, port: int, kind: socket.SocketKind, deed: str) -> Iterator[tuple[socket.socket, Any]]:
    """A socket of the right family to set up, and the host's address. IPv4 is preferred, as `serve` uses it."""
    made: socket.socket | None = None
    try:
        family, _, _, _, place = min(socket.getaddrinfo(host, port, type=kind), key=lambda each: each[0])
        made = socket.socket(family, kind)
        made.setblocking(False)
        yield made, place
    except (OSError, UnicodeError) as error:
        if made is not None:
            made.close()
        why = getattr(error, "strerror", None) or error
        raise NetworkError(f"can't {deed} {brief(host)}, port {port}: {why}") from None


def public_name(host: str, bound: socket.socket) -> str:
    """What to tell others to call."""
    return socket.gethostname() if bound.getsockname()[0] in ANY_HOST else host
