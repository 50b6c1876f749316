"""What travels on the reliable stream: a kind in one byte, then its content."""

import json
from dataclasses import dataclass
from enum import IntEnum
from importlib.metadata import version

from footwork import arguments
from footwork.errors import FootworkError, Malformed

# Both ends must run the same physics, so the whole version counts. The number after it is the wire format's.
VERSION = f"{version('footwork')}/2"
TICKET_LENGTH = 32
MAX_NAME = 32
MAX_PASSWORD = 128
MAX_TEXT = 1000  # bytes of UTF-8
MAX_CLIENT_MESSAGE = 4096
# Messages a second that a player may send, and at once.
TEXT_RATE = 20.0
TEXT_BURST = 40.0
# A client makes these itself: its own contacts, everyone's shots from their counters, and the news of a level.
UNSHARED_EVENTS = ("contact", "shot", "level")
# Only the character that they happen to is told of these.
OWN_EVENTS = ("hit", "damage")
# A client is told of these even when it isn't shown their character.
PUBLIC_EVENTS = ("death", "goal")


class Kind(IntEnum):
    """HELLO and BYE must keep their numbers and forms, so that any two versions can say that they differ."""

    HELLO = 0  # client: who it is
    BYE = 1  # either: why it is going
    WELCOME = 2  # server: its settings
    LEVEL = 3  # server
    READY = 4  # client: it has built the level
    ROSTER = 5  # server: who is playing, and which of them the client is; again after a restart
    MEMBER = 6  # server: one has joined, or has another profile
    GONE = 7  # server
    EVENTS = 8  # server
    STATE = 9  # server: a state too large for a snapshot
    TEXT = 10  # either: the game's own
    ENTITIES = 12  # server: how those added in play start
    EDITS = 13  # server: what has changed in the level
    BASELINE = 14  # server: all of the level's edits, and how all the entities are; a roster follows
    ITEMS = 15  # server: those of each character whose items have changed


@dataclass(frozen=True)
class MatchSettings:
    """What a client must know of the server's settings."""

    tick_rate: int
    snapshot_ticks: int
    timeout: float
    collide: bool
    rewind: float


def message(kind: Kind, content: bytes) -> bytes:
    return bytes([kind]) + content


def json_message(kind: Kind, **fields: object) -> bytes:
    return message(kind, json.dumps(fields, separators=(",", ":")).encode())


def checked_name(name: object) -> str:
    fits = isinstance(name, str) and len(name) <= MAX_NAME and name.isprintable()
    arguments.require(fits, name, "a player's name", f"up to {MAX_NAME} printable characters")
    return str(name)


def checked_password(password: object) -> str:
    if password is None:
        return ""
    if not (isinstance(password, str) and len(password) <= MAX_PASSWORD and password.isprintable()):
        raise FootworkError(f"a password must be up to {MAX_PASSWORD} printable characters")
    return password


def text_message(text: object) -> bytes:
    arguments.require(isinstance(text, str), text, "a message", "a str")
    content = str(text).encode(errors="replace")
    if len(content) > MAX_TEXT:
        raise FootworkError(f"a message can be at most {MAX_TEXT:,} bytes of UTF-8, and this is {len(content):,}")
    return message(Kind.TEXT, content)


def read_text(content: bytes) -> str:
    if len(content) > MAX_TEXT:
        raise Malformed("a message is too long")
    return content.decode(errors="replace")
