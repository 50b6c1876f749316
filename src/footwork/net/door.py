"""Letting a client in: its version, password and name, a free place, and then the level."""

import hashlib
import hmac
from dataclasses import dataclass

from footwork.character.profile import Profile
from footwork.errors import FootworkError, brief
from footwork.net.level_data import encode_level
from footwork.net.messages import VERSION, Kind, checked_name, get, json_message, message, read_json
from footwork.net.profile_data import encode_profile
from footwork.net.seat import Seat
from footwork.net.wire import Malformed
from footwork.world.level import Level

# A client has this many seconds to take in the level, and one more for each of these many bytes.
LOAD_TIME, LOAD_BYTES_A_SECOND = 30.0, 100_000
TICKET_LENGTH = 32


@dataclass(frozen=True)
class Terms:
    """What a client must know of the server's settings."""

    tick_rate: int
    snapshot_ticks: int
    timeout: float
    collide: bool


class Door:
    def __init__(self, level: Level, profile: Profile, terms: Terms, password: str, max_players: int) -> None:
        self._level, self._profile, self._terms = level, profile, terms
        self._password, self._max_players = password, max_players
        self._revision = -1
        self.digest = ""
        self.level_message = b""
        self.refresh()

    def refresh(self) -> bool:
        """Returns whether something has been added to the level, so that everyone needs it again."""
        if self._revision == self._level._layout.revision:
            return False
        self._revision = self._level._layout.revision
        self.level_message = message(Kind.LEVEL, encode_level(self._level))
        self.digest = hashlib.sha256(self.level_message).hexdigest()
        return True

    def greet(self, seat: Seat, content: bytes, seats: list[Seat]) -> None:
        hello = read_json(content)
        refusal = self._refusal(seat, hello, seats)
        if refusal:
            seat.dismiss(refusal)
            return
        for other in seats:
            if other.admitted and other.ticket == seat.ticket:  # it is back before it was missed
                seat.character, seat.inherited, other.character = other.character, True, None
                other.dismiss("this player has joined again from elsewhere")
        seat.admitted = True
        self.offer(seat, get(hello, "level", str))

    def offer(self, seat: Seat, held_digest: str) -> None:
        terms, sends = self._terms, held_digest != self.digest
        seat.link.send_message(
            json_message(
                Kind.WELCOME,
                tick_rate=terms.tick_rate,
                snapshot_ticks=terms.snapshot_ticks,
                timeout=terms.timeout,
                collide=terms.collide,
                profile=encode_profile(self._profile),
                level=self.digest,
                level_follows=sends,
            )
        )
        if sends:
            seat.link.send_message(self.level_message)
        if seat.playing is not None:
            seat.sequence, seat.playing = seat.playing.feed.sequence, None
        seat.patience = LOAD_TIME + len(self.level_message) / LOAD_BYTES_A_SECOND

    def _refusal(self, seat: Seat, hello: object, seats: list[Seat]) -> str:
        version = get(hello, "version", str)
        if version != VERSION:
            return f"the server runs footwork version {VERSION}, and this game runs {brief(version)}"
        password = get(hello, "password", str).encode(errors="replace")
        if self._password and not hmac.compare_digest(password, self._password.encode()):
            return "the password is wrong" if password else "the server needs a password"
        try:
            seat.name = checked_name(get(hello, "name", str))
        except FootworkError as error:
            return str(error)
        seat.ticket = get(hello, "ticket", str)
        if len(seat.ticket) != TICKET_LENGTH:
            raise Malformed("its ticket has the wrong length")
        if sum(other.admitted and other.ticket != seat.ticket for other in seats) >= self._max_players:
            return f"the server is full ({self._max_players} playing)"
        return ""
