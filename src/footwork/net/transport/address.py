"""A server's address, `host:port/fingerprint`: where it is, and the SHA-256 of the certificate that it must show.

A code is the address of a server behind a relay: the relay's `host:port`, then `/room/fingerprint`.
"""

import re
from typing import NamedTuple

from footwork.errors import NetworkError, brief

DEFAULT_PORT, RELAY_PORT = 47800, 47900
ROOM_LENGTH = 10  # bytes
FORM = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})"
    rf"/(?:(?P<room>[0-9a-f]{{{2 * ROOM_LENGTH}}})/)?(?P<print>[0-9a-f]{{64}})",
    re.I,
)


class Address(NamedTuple):
    host: str
    port: int
    fingerprint: str
    room: str = ""

    @property
    def place(self) -> str:
        return place_of(self.host, self.port)

    def __str__(self) -> str:
        return "/".join(filter(None, (self.place, self.room, self.fingerprint)))


def place_of(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parse_address(text: object, whose: str = "server") -> Address:
    found = FORM.fullmatch(text.strip()) if isinstance(text, str) else None
    if found is None or not 0 < int(found["port"]) < 65536:
        raise NetworkError(
            f"{brief(text)} is not a {whose}'s address; give all that the {whose} printed: host:port/ and 64 hex digits"
        )
    room = (found["room"] or "").lower()
    return Address(found["v6"] or found["host"], int(found["port"]), found["print"].lower(), room)
