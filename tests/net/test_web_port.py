"""The browser's port, as any program on the network can use it."""

import socket
import ssl
import struct
import threading
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from cryptography.hazmat.primitives import serialization
from match import Match
from pytest import mark
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

import footwork as fw
from footwork.cli import pages
from footwork.net.client.client import Client
from footwork.net.transport.identity import self_signed
from footwork.net.transport.page import PageLink

SITE = {"index.html": b"<p>game", "web/main.js": b"play()", "large.bin": bytes(20 << 20)}


class Piece(bytes):
    def to_bytes(self):
        return bytes(self)


class Channel:
    """What a page's JavaScript gives its Python, over a WebSocket."""

    def __init__(self, link, origin=None):
        parts = urlsplit(link)
        self.socket = socket.create_connection((parts.hostname, parts.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        origin = f"http://{parts.netloc}" if origin is None else origin
        self.protocol = ClientProtocol(parse_uri(f"ws://{parts.netloc}{parts.path}play"), origin=origin or None)
        self.protocol.send_request(self.protocol.connect())
        self.early, self.status, self.closed = [], None, False
        self.send(None)

    def take(self):
        pieces = []
        with suppress(BlockingIOError):
            while not self.closed:
                data = self.socket.recv(1 << 16)
                self.protocol.receive_data(data) if data else self.close()
        for event in self.protocol.events_received():
            self.status = getattr(event, "status_code", self.status)
            pieces += [Piece(event.data)] if isinstance(event, Frame) and event.opcode is Opcode.BINARY else []
        self.send(None)
        return pieces

    def send(self, piece):
        self.early += [piece] * (piece is not None)
        while self.early and self.protocol.state.name == "OPEN":
            self.protocol.send_binary(self.early.pop(0))
        with suppress(OSError):
            self.socket.sendall(b"".join(self.protocol.data_to_send()))

    def close(self):
        self.closed = True
        self.socket.close()


def page_client(link, password=None, name="Page"):
    return Client(lambda *_: PageLink(Channel(link)), "the match", name, password, None, None)


@pytest.fixture
def web():
    with ExitStack() as stack:

        def start(url=None, certificate=None, **options):
            match = Match(**options)
            stack.enter_context(match.server)
            match.link = pages.open_port(match.server, SITE, "127.0.0.1", 0, url, certificate)
            match.port = match.server._listeners[0].port
            match.local = f"http://127.0.0.1:{match.port}/"
            match.call = lambda: stack.enter_context(socket.create_connection(("127.0.0.1", match.port)))
            return match

        yield start


def ask(match, request):
    """The status, and all of the answer."""
    tcp, answer = match.call(), b""
    tcp.sendall(request.encode())
    tcp.setblocking(False)
    for _ in range(100):
        match.frame()
        with suppress(BlockingIOError):
            while data := tcp.recv(1 << 20):
                answer += data
            break
    return int(answer[9:12] or 0), answer


def get(match, path, host="127.0.0.1", more=""):
    return ask(match, f"GET {path} HTTP/1.1\r\nHost: {host}\r\n{more}\r\n")


def test_it_serves_the_exports_files_and_no_other(web):
    match = web()
    assert get(match, "/")[1].endswith(b"\r\n\r\n<p>game")
    assert b"text/javascript" in get(match, "/web/main.js?x=1")[1]
    assert get(match, "/large.bin")[1].endswith(SITE["large.bin"])
    for path in ["/../pyproject.toml", "/web/../index.html", "/%2e%2e/", "//etc/passwd", "/web/", "/web", "*", "/\\"]:
        assert get(match, path)[0] == 404, path
    tag = get(match, "/")[1].split(b"ETag: ")[1].split()[0].decode()
    assert get(match, "/", more=f"If-None-Match: {tag}\r\n")[0] == 304
    assert ask(match, "POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")[0] in (0, 400, 405)
    assert get(match, "/", more="X: " + "x" * 20_000 + "\r\n")[0] == 431


def test_only_its_own_page_may_play(web):
    match = web("https://Play.example.org:443/game")
    origins = ["https://play.example.org", match.local[:-1], "http://other.example", "null", "", "http://127.0.0.1:1"]
    channels = [Channel(match.local, origin) for origin in origins]
    match.run(0.1, lambda: [each.take() for each in channels])
    assert (match.link, [each.status for each in channels]) == (
        "https://Play.example.org:443/game/",
        [101, 101, *[403] * 4],
    )
    assert [get(match, "/", host)[0] for host in ("play.example.org", "localhost:1", "rebound.example")] == [
        200,
        200,
        421,
    ]
    for each in channels:
        each.close()


def test_it_has_the_servers_password_and_limits(web):
    match = web(password="secret", max_players=1)
    assert b'"password": true' in get(match, "/server.json")[1]
    first = match.seat(page_client(match.link, "secret"))
    match.until(lambda: first.game.state == "playing")
    for password, why in [("guess", "the password is wrong"), ("secret", "the server is full")]:
        match.seat(page_client(match.link, password))
        with pytest.raises(fw.NetworkError, match=why):
            match.run(1)
    match.run(3)
    silent = [Channel(match.link) for _ in range(20)]
    match.run(0.2, lambda: [each.take() for each in silent])
    assert [each.status for each in silent] == [101] * 16 + [503] * 4
    silent[0].send(b"\0" + struct.pack("<I", 5000))
    match.run(0.2, lambda: [each.take() for each in silent])
    assert [each.closed for each in silent[:2]] == [True, False]
    match.run(8, lambda: [each.take() for each in silent])
    assert (all(each.closed for each in silent), first.game.state) == (True, "playing")
    first.game.close()


def test_slow_and_silent_peers_delay_nobody_and_are_dropped(web):
    match = web()
    for _ in range(5):
        match.call().sendall(b"GET /large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n")
    deaf = match.seat(page_client(match.link))
    match.until(lambda: deaf.game.state == "playing")
    deaf.frozen, halves = True, []
    for _ in range(100):
        halves.append(match.call())
        halves[-1].sendall(b"GET / HT")
        match.frame()
    player = match.seat(page_client(match.link))
    assert match.until(lambda: player.game.state == "playing") < 0.3
    player.keys = fw.Input((1, 0))
    match.run(12)
    assert (player.game.stats.corrections, len(match.server.players), match.count("timeout")) == (0, 1, 1)
    assert len(match.server._listeners[0]._callers) <= 7
    for each in (deaf, player):
        each.game.close()


def test_with_a_certificate_it_speaks_https(web, tmp_path):
    certificate, key = self_signed(datetime.now(UTC) - timedelta(1), datetime.now(UTC) + timedelta(1))
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    chain = certificate.public_bytes(pem)
    (tmp_path / "site.pem").write_bytes(chain + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    match, answers = web(certificate=tmp_path / "site.pem"), []
    context = ssl.create_default_context(cadata=chain.decode())
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT

    def fetch():
        with context.wrap_socket(match.call(), server_hostname="footwork") as tls, tls.makefile("rb") as file:
            tls.sendall(b"GET /large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n")
            answers.append(file.read())

    match.call().sendall(b"no TLS at all")
    (thread := threading.Thread(target=fetch)).start()
    while thread.is_alive():
        match.server.update(0.0001)
    assert (match.link[:8], answers[0].endswith(b"\r\n\r\n" + SITE["large.bin"])) == ("https://", True)
    (tmp_path / "half.pem").write_bytes(chain)
    with pytest.raises(fw.NetworkError, match="must have a certificate's chain and its key"):
        web(certificate=tmp_path / "half.pem")


@mark.parametrize("url", ["example.org", "ftp://example.org", "https://", "https://a b/", "http://x:y/"])
def test_a_bad_url_is_named(web, url):
    with pytest.raises(fw.FootworkError, match="--web-url must be like"):
        web(url)
