"""A server's address, `host:port/fingerprint`: where it is, and the SHA-256 of the certificate that it must show."""

import re
from typing import NamedTuple

from footwork.errors import NetworkError, brief

DEFAULT_PORT = 47800
FORM = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<host>[\w.-]+)):(?P<port>[0-9]{1,5})/(?P<print>[0-9a-f]{64})", re.I)


class Address(NamedTuple):
    host: str
    port: int
    fingerprint: str

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def __str__(self) -> str:
        return f"{self.place}/{self.fingerprint}"


def parse_address(text: object) -> Address:
    found = FORM.fullmatch(text.strip()) if isinstance(text, str) else None
    if found is None or not 0 < int(found["port"]) < 65536:
        raise NetworkError(
            f"{brief(text)} is not a server's address; give all that the server printed: host:port/ and 64 hex digits"
        )
    return Address(found["v6"] or found["host"], int(found["port"]), found["print"].lower())
