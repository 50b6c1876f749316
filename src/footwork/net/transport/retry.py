"""QUIC's Retry (RFC 9000, 8.1.2): a caller must show that it gets packets at its address before it costs any state."""

import hmac
import secrets
import struct
from typing import NamedTuple

from qh3.quic.packet import encode_quic_retry

from footwork.net.transport.sockets import Place

ID_LENGTH = 8
LONGEST_ID = 20
INITIAL_TYPES = {0x00000001: 0, 0x6B3343CF: 1}  # by version (RFC 9000 and 9369)
LIFETIME = 10.0  # seconds
EXPIRY = struct.Struct("<d")
MAC_LENGTH = 16


class LongHeader(NamedTuple):
    version: int
    destination: bytes
    source: bytes
    token: bytes | None  # of an Initial packet


def read_long_header(data: bytes) -> LongHeader | None:
    """None if it is cut short, or of no version that we speak."""
    version, at, ids = int.from_bytes(data[1:5], "big"), 5, []
    for _ in range(2):
        if at >= len(data) or data[at] > LONGEST_ID:
            return None
        ids.append(data[at + 1 : at + 1 + data[at]])
        at += 1 + data[at]
    if version not in INITIAL_TYPES or at >= len(data):
        return None
    if (data[0] >> 4) & 3 != INITIAL_TYPES[version]:
        return LongHeader(version, ids[0], ids[1], None)
    width = 1 << (data[at] >> 6)
    size = int.from_bytes(data[at : at + width], "big") & ((1 << (8 * width - 2)) - 1)
    return LongHeader(version, ids[0], ids[1], data[at + width : at + width + size])


class Retry:
    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def packet(self, header: LongHeader, place: Place, now: float) -> bytes:
        retry_id, content = secrets.token_bytes(ID_LENGTH), EXPIRY.pack(now + LIFETIME) + header.destination
        token = self._mac(content, retry_id, place) + content
        return encode_quic_retry(header.version, retry_id, header.source, header.destination, token)

    def first_id(self, header: LongHeader, place: Place, now: float) -> bytes | None:
        """The id that the caller began with, if its token is good."""
        mac, content = (header.token or b"")[:MAC_LENGTH], (header.token or b"")[MAC_LENGTH:]
        is_ours = hmac.compare_digest(mac, self._mac(content, header.destination, place))
        return content[EXPIRY.size :] if is_ours and now < EXPIRY.unpack_from(content)[0] else None

    def _mac(self, content: bytes, retry_id: bytes, place: Place) -> bytes:
        """A NAT may change the port between the two packets, so only the host counts."""
        return hmac.digest(self._key, repr((content, retry_id, place[0])).encode(), "sha256")[:MAC_LENGTH]
