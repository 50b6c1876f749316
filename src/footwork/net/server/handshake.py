"""Letting a client in: its version, password and name, a free place, and then the level."""

import hashlib
import hmac

from footwork.character.profile import Profile
from footwork.codec.json_fields import get, read_json
from footwork.codec.level import encode_level
from footwork.codec.profile import encode_profile
from footwork.errors import FootworkError, Malformed, brief
from footwork.net.protocol.messages import (
    TICKET_LENGTH,
    VERSION,
    Kind,
    MatchSettings,
    checked_name,
    json_message,
    message,
)
from footwork.net.server.slot import PlayerSlot
from footwork.world.level import Level, layout_of

# A client has this many seconds to take in the level, and one more for each of these many bytes.
LOAD_TIME, LOAD_BYTES_A_SECOND = 30.0, 100_000


class Handshake:
    def __init__(
        self, level: Level, profile: Profile, settings: MatchSettings, password: str, max_players: int
    ) -> None:
        self._level, self._profile, self._settings = level, profile, settings
        self._password, self._max_players = password, max_players
        self._revision = -1
        self.digest = ""
        self.level_message = b""
        self.refresh()

    def refresh(self) -> bool:
        """Returns whether something has been added to the level, so that everyone needs it again."""
        if self._revision == layout_of(self._level).revision:
            return False
        self._revision = layout_of(self._level).revision
        self.level_message = message(Kind.LEVEL, encode_level(self._level))
        self.digest = hashlib.sha256(self.level_message).hexdigest()
        return True

    def greet(self, slot: PlayerSlot, content: bytes, slots: list[PlayerSlot]) -> None:
        hello = read_json(content)
        refusal = self._refusal(slot, hello, slots)
        if refusal:
            slot.dismiss(refusal)
            return
        for other in slots:
            if other.admitted and other.ticket == slot.ticket:  # it is back before it was missed
                slot.character, slot.inherited, other.character = other.character, True, None
                other.dismiss("this player has joined again from elsewhere")
        slot.admitted = True
        self.offer(slot, get(hello, "level", str))

    def offer(self, slot: PlayerSlot, held_digest: str) -> None:
        settings, sends = self._settings, held_digest != self.digest
        slot.link.send_message(
            json_message(
                Kind.WELCOME,
                tick_rate=settings.tick_rate,
                snapshot_ticks=settings.snapshot_ticks,
                timeout=settings.timeout,
                collide=settings.collide,
                rewind=settings.rewind,
                profile=encode_profile(self._profile),
                level=self.digest,
                level_follows=sends,
            )
        )
        if sends:
            slot.link.send_message(self.level_message)
        if slot.player is not None:
            slot.sequence, slot.player = slot.player.snapshots.sequence, None
        slot.time_left = LOAD_TIME + len(self.level_message) / LOAD_BYTES_A_SECOND

    def _refusal(self, slot: PlayerSlot, hello: object, slots: list[PlayerSlot]) -> str:
        version = get(hello, "version", str)
        if version != VERSION:
            return f"the server runs footwork version {VERSION}, and this game runs {brief(version)}"
        password = get(hello, "password", str).encode(errors="replace")
        if self._password and not hmac.compare_digest(password, self._password.encode()):
            return "the password is wrong" if password else "the server needs a password"
        try:
            slot.name = checked_name(get(hello, "name", str))
        except FootworkError as error:
            return str(error)
        slot.ticket = get(hello, "ticket", str)
        if len(slot.ticket) != TICKET_LENGTH:
            raise Malformed("its ticket has the wrong length")
        if sum(other.admitted and other.ticket != slot.ticket for other in slots) >= self._max_players:
            return f"the server is full ({self._max_players} playing)"
        return ""
