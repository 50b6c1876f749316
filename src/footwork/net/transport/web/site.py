"""What a port serves, and to whom."""

import ipaddress
import json
import socket
import zlib
from collections.abc import Callable, Mapping
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from footwork.errors import FootworkError, brief

PLAY, NEWS = "play", "server.json"
LOCKED = "password-needed"  # an empty file, in the page of a server that has one
# Python's own table is read from the system, and on Windows is often wrong for scripts.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm"}
# A room's name is a secret, and is in the page's address.
ALWAYS = {"Connection": "close", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class File(NamedTuple):
    content: bytes
    tag: str


Files = Mapping[str, File]  # by path. They are in memory, so no other file can be asked for


def tagged(content: bytes) -> File:
    return File(content, f'"{zlib.crc32(content):x}-{len(content):x}"')


class Answer(NamedTuple):
    status: HTTPStatus
    body: bytes = b""
    headers: Mapping[str, str] = {"Content-Type": "text/plain; charset=utf-8"}

    def head(self) -> bytes:
        headers = {**self.headers, **ALWAYS, "Content-Length": len(self.body)}
        lines = [f"HTTP/1.1 {self.status.value} {self.status.phrase}", *map("{0[0]}: {0[1]}".format, headers.items())]
        return "\r\n".join([*lines, "", ""]).encode()


class Site:
    """`files_of` gives a room's, or None. With `has_rooms` a path starts with a room's name; otherwise that is ""."""

    def __init__(self, files_of: Callable[[str], Files | None], has_rooms: bool, url: str | None) -> None:
        self._files_of, self._has_rooms = files_of, has_rooms
        self.url = url and checked_url(url)
        self._origin = url and _origin_of(url)
        self._names = {"localhost", socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}
        self.news: dict[str, object] = {}  # for a page, on how to connect

    def answer(self, target: str, host: str, tag: str) -> Answer:
        """To a GET. `tag` is that of the copy which the browser has."""
        if not self._is_ours(host):
            return Answer(HTTPStatus.MISDIRECTED_REQUEST, b"To be reached by this name, the server needs --web-url.\n")
        room, name = self._split(target)
        files = self._files_of(room)
        if files is None:
            return Answer(HTTPStatus.NOT_FOUND, b"No game has this link. It is mistyped, or its host has gone.\n")
        if not files:
            again = {"Content-Type": "text/plain", "Refresh": "1"}
            return Answer(HTTPStatus.SERVICE_UNAVAILABLE, b"The host has yet to send the game's page.\n", again)
        if name is None:
            return Answer(HTTPStatus.PERMANENT_REDIRECT, headers={"Location": f"{room}/"})
        name = name or "index.html"
        news = self.news | {"room": room, "password": LOCKED in files}
        file = tagged(json.dumps(news).encode()) if name == NEWS else files.get(name)
        if file is None:
            return Answer(HTTPStatus.NOT_FOUND, b"There is no such file.\n")
        kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
        headers = {"Content-Type": kind, "ETag": file.tag, "Cache-Control": "no-cache"}
        return (
            Answer(HTTPStatus.NOT_MODIFIED, b"", headers)
            if tag == file.tag
            else Answer(HTTPStatus.OK, file[0], headers)
        )

    def room_to_play_in(self, target: str, host: str, origin: str) -> str | None:
        """None unless the page that asks is this site's own. Any other could reach a LAN through its visitor."""
        room, name = self._split(target)
        is_own = origin == self._origin or (self._is_ours(host) and origin in (f"http://{host}", f"https://{host}"))
        return room if is_own and name == PLAY and self._files_of(room) is not None else None

    def _split(self, target: str) -> tuple[str, str | None]:
        path = target.partition("?")[0].removeprefix("/")
        room, slash, name = path.partition("/") if self._has_rooms else ("", "/", path)
        return room, name if slash else None

    def _is_ours(self, host: str) -> bool:
        """A stranger's name that is made to point here would pass as one origin, so only known names count."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in (*self._names, urlsplit(self.url or "").hostname) or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        fits = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        fits = False
    if not fits or not (url.isascii() and url.isprintable()) or set(url) & set("?#@ "):
        raise FootworkError(f"--web-url must be like https://play.example.org/, and {brief(url)} isn't")
    return url if url.endswith("/") else f"{url}/"


def _origin_of(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80")
