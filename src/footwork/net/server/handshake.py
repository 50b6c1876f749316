"""Letting a client in: its version, password and name, a free place, and then the level."""

import hmac

from footwork.character.profile import Profile
from footwork.codec.json_fields import get, read_json
from footwork.codec.profile import encode_profile
from footwork.errors import FootworkError, Malformed, brief
from footwork.net.protocol.messages import (
    TICKET_LENGTH,
    VERSION,
    Kind,
    MatchSettings,
    checked_name,
    json_message,
)
from footwork.net.server.level_feed import LevelFeed
from footwork.net.server.slot import PlayerSlot


class Handshake:
    def __init__(self, profile: Profile, settings: MatchSettings, password: str, max_players: int) -> None:
        self.profile, self._settings = profile, settings
        self._password, self._max_players = password, max_players

    def greet(self, slot: PlayerSlot, content: bytes, slots: list[PlayerSlot], level: LevelFeed) -> None:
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
        slot.digest = get(hello, "level", str)
        self.offer(slot, level)

    def offer(self, slot: PlayerSlot, level: LevelFeed) -> None:
        settings = self._settings
        slot.link.send_message(
            json_message(
                Kind.WELCOME,
                tick_rate=settings.tick_rate,
                snapshot_ticks=settings.snapshot_ticks,
                timeout=settings.timeout,
                collide=settings.collide,
                rewind=settings.rewind,
                profile=encode_profile(self.profile),
                level=level.digest,
                level_follows=slot.digest != level.digest,
            )
        )
        slot.send_level(level)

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
