"""The browser's port. Nothing here waits for a peer, so a slow or silent one delays nobody else."""

import selectors
import socket
import ssl
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from footwork.errors import NetworkError
from footwork.net.transport.address import place_of
from footwork.net.transport.link import Admit, Link, Listener
from footwork.net.transport.sockets import opened, public_name
from footwork.net.transport.web.site import Site
from footwork.net.transport.web.visit import Visit, WebLink

if TYPE_CHECKING:
    from footwork.net.transport.web.webtransport import WebTransportPort

# Connections that aren't links, in all and from one host. Windows can wait on 512 sockets, players' too.
MAX_VISITS, MAX_VISITS_FROM_HOST = 200, 48
MAX_SOCKETS = 500 if sys.platform == "win32" else 1000
ACCEPTS = 8  # in one poll, since each may cost a handshake of TLS
# In seconds.
REQUEST_TIME, LINGER = 5.0, 2.0
SEND_TIME, SEND_BYTES_A_SECOND = 20.0, 20_000  # for an answer
# In bytes, for one poll.
READ, WRITE, ALL_WRITES = 1 << 14, 1 << 18, 1 << 21
NOT_YET = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


@dataclass(eq=False)
class _Caller:
    socket: socket.socket
    host: str
    visit: Visit
    deadline: float  # while it has no link
    is_answered: bool = False


class WebPort(Listener):
    """TCP, and with `plays` UDP of the same number for WebTransport. `certificate` is a PEM file with its key."""

    def __init__(self, site: Site, host: str, port: int, certificate: Path | None = None, plays: bool = True) -> None:
        self._site, self._tls = site, certificate and _tls_context(certificate)
        self._webtransport: WebTransportPort | None = None
        self._bind(host, port, plays, 0 if port else 8)
        self.port: int = self._socket.getsockname()[1]
        place = place_of(public_name(host, self._socket), self.port)
        self.url = site.url or f"{'https' if certificate else 'http'}://{place}/"
        self.selector = selectors.DefaultSelector()  # others may add to it, to `wait` on their own sockets too
        for each in [self._socket, *([self._webtransport.socket.socket] if self._webtransport else [])]:
            self.selector.register(each, selectors.EVENT_READ)
        self._callers: dict[_Caller, None] = {}
        self._admit: Admit = lambda host: False

    def _bind(self, host: str, port: int, plays: bool, tries_left: int) -> None:
        with opened(host, port, socket.SOCK_STREAM, "serve a page on") as (self._socket, place):
            # On Windows, SO_REUSEADDR would let another program take the port. Elsewhere it allows a quick restart.
            reuse = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
            self._socket.setsockopt(socket.SOL_SOCKET, reuse, 1)
            self._socket.bind(place)
            self._socket.listen(128)
        if plays:
            from footwork.net.transport.web.webtransport import WebTransportPort

            try:
                self._webtransport = WebTransportPort(self._site, host, self._socket.getsockname()[1])
            except NetworkError:
                self._socket.close()
                if not tries_left:
                    raise
                self._bind(host, port, plays, tries_left - 1)

    def wait(self, seconds: float) -> None:
        """Until there is something to do, or for that long."""
        is_sending = any(caller.visit.waiting for caller in self._callers)
        self.selector.select(min(seconds, 0.002) if is_sending else seconds)

    def poll(self, now: float, admit: Admit) -> list[tuple[Link, str]]:
        return [*self.arrivals(now, admit)]

    def arrivals(self, now: float, admit: Admit) -> list[tuple[WebLink, str]]:
        """As `poll`. One over WebTransport comes before it has said which room it wants."""
        self._admit, found = admit, list[tuple[WebLink, str]]()
        for key, _ in self.selector.select(0):
            if key.fileobj is self._socket:
                self._accept(now)
            elif isinstance(caller := key.data, _Caller) and caller in self._callers:
                before = caller.visit.link
                self._read(caller, now)
                found += [(caller.visit.link, caller.host)] if caller.visit.link and not before else []
        return found + [*(self._webtransport.poll(now, admit) if self._webtransport else [])]

    def flush(self, now: float) -> None:
        budget = ALL_WRITES
        for caller in list(self._callers):
            visit = caller.visit
            if visit.is_over and not caller.is_answered:
                seconds = LINGER if visit.link else SEND_TIME + visit.waiting / SEND_BYTES_A_SECOND
                caller.is_answered, caller.deadline = True, now + seconds
            if visit.waiting and (budget > 0 or visit.waiting < READ):
                budget -= self._write(caller, now)
                if caller in self._callers and visit.waiting >= READ:  # the others get their turn first
                    self._callers[caller] = self._callers.pop(caller)
            if caller in self._callers and (visit.is_over or not visit.link) and now > caller.deadline:
                self._drop(caller)

    def close(self) -> None:
        for caller in list(self._callers):
            self._write(caller, 0.0)
            with suppress(OSError):  # closing with something unread would lose what was sent
                caller.socket.recv(1 << 16)
            self._drop(caller)
        self.selector.close()
        self._socket.close()
        if self._webtransport:
            self._webtransport.socket.close()

    def _accept(self, now: float) -> None:
        visitors = [caller for caller in self._callers if not caller.visit.link]
        hosts = Counter(caller.host for caller in visitors)
        for _ in range(ACCEPTS):
            try:
                tcp, (host, *_) = self._socket.accept()
            except OSError:
                return
            # Where there is no room, the one that has been silent for longest gives way.
            is_crowded = hosts[host] >= MAX_VISITS_FROM_HOST
            if is_crowded or len(visitors) >= MAX_VISITS or len(self._callers) >= MAX_SOCKETS:
                idle = [each for each in visitors if not each.visit.waiting and (each.host == host or not is_crowded)]
                if not idle:
                    tcp.close()
                    continue
                visitors.remove(oldest := min(idle, key=lambda each: each.deadline))
                hosts[oldest.host] -= 1
                self._drop(oldest)
            with suppress(OSError):  # it has gone already
                visitors.append(self._welcome(tcp, host, now))
                hosts[host] += 1

    def _welcome(self, tcp: socket.socket, host: str, now: float) -> _Caller:
        tcp.setblocking(False)
        tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._tls:
            tcp = self._tls.wrap_socket(tcp, server_side=True, do_handshake_on_connect=False)
        caller = _Caller(tcp, host, Visit(self._site, lambda: self._admit(host)), now + REQUEST_TIME)
        self._callers[caller] = None
        self.selector.register(tcp, selectors.EVENT_READ, caller)
        return caller

    def _read(self, caller: _Caller, now: float) -> None:
        try:
            data = caller.socket.recv(READ)  # a whole record of TLS, so none is left where a selector can't see it
        except NOT_YET:
            return
        except OSError:
            data = b""
        if data:
            caller.visit.feed(data, now)
        else:
            self._drop(caller)

    def _write(self, caller: _Caller, now: float) -> int:
        visit, total = caller.visit, 0
        try:
            while visit.outgoing and total < WRITE:
                piece = visit.outgoing[0]
                sent = caller.socket.send(piece[: READ if self._tls else WRITE])
                visit.outgoing[0], visit.waiting, total = piece[sent:], visit.waiting - sent, total + sent
                if sent == len(piece):
                    visit.outgoing.popleft()
            if visit.is_over and not visit.outgoing:
                caller.deadline = min(caller.deadline, now + LINGER)
                caller.socket.shutdown(socket.SHUT_WR)
        except NOT_YET:
            pass
        except OSError:
            self._drop(caller)
        return total

    def _drop(self, caller: _Caller) -> None:
        if self._callers.pop(caller, True) is None:
            caller.visit.end()
            self.selector.unregister(caller.socket)
            caller.socket.close()


def _tls_context(file: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(file, password="")
    except ssl.SSLError:
        raise NetworkError(f"{file} must have a certificate's chain and its key, as PEM with no password") from None
    except OSError as error:
        raise NetworkError(f"can't read the certificate {file}: {error.strerror}") from None
    return context
