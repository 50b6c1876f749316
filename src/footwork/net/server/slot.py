"""One connection on the server, from its first packet on."""

from footwork.character.character import Character
from footwork.net.protocol.messages import TEXT_BURST, TEXT_RATE, Kind, json_message
from footwork.net.protocol.rate_limit import RateLimit
from footwork.net.server.player import Player
from footwork.net.transport.link import Link

# Seconds for which a refused connection is kept, so that the reason can be sent again if it is lost.
LINGER = 2.0


class PlayerSlot:
    def __init__(self, link: Link, host: str, timeout: float) -> None:
        self.link, self.host = link, host
        self.name = ""
        self.ticket = ""  # a secret of the client's, by which it is known when it rejoins
        self.admitted = False
        self.character: Character | None = None
        self.player: Player | None = None  # none while it is loading the level
        self.inherited = False  # its character came from an earlier connection that was still open
        self.leaving = False
        self.time_left = timeout  # seconds left for its next step
        self.baseline_size = 0  # of the entities that it was sent as it joined
        self.sequence = 0  # of its last snapshot
        # After a blackout, all that was sent meanwhile arrives at once.
        self.texts = RateLimit(TEXT_RATE, TEXT_BURST + TEXT_RATE * timeout)

    def dismiss(self, why: str) -> None:
        self.link.send_message(json_message(Kind.BYE, why=why))
        self.leaving, self.admitted, self.player, self.time_left = True, False, None, LINGER
