"""What a relay and its hosts and guests say to each other.

A host has one QUIC connection to the relay. A desktop guest puts its room's name before each packet of its own QUIC
connection to the host, and the relay passes the packet on in a datagram that it can't read. A browser's link ends
at the relay, which passes on its datagrams and its stream.
"""

import hashlib
import struct
from enum import IntEnum

from footwork.errors import Malformed
from footwork.net.transport.address import ROOM_LENGTH

PROTOCOL = "footwork-relay/1"
UDP_SIZE = 1280  # room for a guest's whole packet
GUEST_SIZE = 1200
MAX_PIECE = 1 << 14
MAX_MESSAGE = MAX_PIECE + 256
SECRET_LENGTH = 32
SILENCE = 6.0  # seconds, after which either end gives the other up
WINDOW = 1 << 17  # bytes of a browser's stream that a host may send ahead of the relay's credit

# Before each datagram or message about a guest: its number, and a number that is the same for all from one address.
GUEST = struct.Struct("<HI")
BROWSER = 0x8000  # in a guest's number
COUNT = struct.Struct("<I")

# No QUIC packet starts with this (RFC 9443). A guest's do, and then have the room. So do the relay's refusals.
MARK = b"\0"
PREFIX = len(MARK) + ROOM_LENGTH
NO_ROOM, ROOM_FULL = b"N", b"F"
REFUSALS = {
    NO_ROOM: "the relay has no room with this code, so it is mistyped or its host has gone",
    ROOM_FULL: "the relay has no place for another guest in this room",
}
FOR_GOOD = "the relay closed the room"  # how a reason starts, after which the host doesn't try again


class Say(IntEnum):
    OPEN = 0  # host: its secret
    BYE = 1  # relay: why it closes the room, as JSON. It has the number of the game's own
    OPENED = 2  # relay: as JSON, the link for browsers if it has one
    FILE = 3  # host: a path, a zero, and more of that file of its page
    PUBLISH = 4  # host: the page is whole
    JOIN = 5  # relay: a browser has come
    BYTES = 6  # either: of a browser's stream
    CREDIT = 7  # relay: so many more of those may be sent
    LEAVE = 8  # either


def room_of(secret: bytes) -> bytes:
    """So a host gets its room back from a relay that has restarted, and none of its guests can take it."""
    return hashlib.sha256(secret).digest()[:ROOM_LENGTH]


def about(say: Say, guest: bytes, content: bytes = b"") -> bytes:
    return bytes([say]) + guest + content


def split(content: bytes) -> tuple[bytes, bytes]:
    """A guest, and the rest."""
    if len(content) < GUEST.size:
        raise Malformed("a message is cut short")
    return content[: GUEST.size], content[GUEST.size :]


def is_browser(guest: bytes) -> bool:
    return bool(GUEST.unpack(guest)[0] & BROWSER)
