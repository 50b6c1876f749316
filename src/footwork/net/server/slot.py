"""One connection on the server, from its first packet on."""

from footwork.character.character import Character
from footwork.net.protocol.messages import TEXT_BURST, TEXT_RATE, Kind, json_message
from footwork.net.server.level_feed import LevelFeed
from footwork.net.server.player import Player
from footwork.net.transport.link import Link
from footwork.rate_limit import RateLimit

# Seconds for which a refused connection is kept, so that the reason can be sent again if it is lost.
LINGER = 2.0
# A client has this many seconds to take in a level, and one more for each of these many bytes.
LOAD_TIME, LOAD_BYTES_A_SECOND = 30.0, 100_000
# Bytes of messages that may wait for a client that isn't reading them, beyond a few of the largest that it was sent.
MAX_BACKLOG, LARGE_MESSAGES = 1 << 20, 4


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
        self.is_waiting = False  # for its turn to be sent anything, on a crowded server
        self.time_left = timeout  # seconds left for its next step
        self.digest = ""  # of the level that it has, or that is on its way
        self._largest = 0
        self.sequence = 0  # of its last snapshot
        # After a blackout, all that was sent meanwhile arrives at once.
        self.texts = RateLimit(TEXT_RATE, TEXT_BURST + TEXT_RATE * timeout)

    @property
    def is_clogged(self) -> bool:
        return self.link.backlog > MAX_BACKLOG + LARGE_MESSAGES * self._largest

    def send_level(self, level: LevelFeed) -> None:
        """Unless it has it."""
        self.time_left = LOAD_TIME
        if self.digest != level.digest:
            self.digest = level.digest
            self.send_large(level.base)

    def send_large(self, data: bytes) -> None:
        self.link.send_message(data)
        self._largest = max(self._largest, len(data))
        self.time_left += len(data) / LOAD_BYTES_A_SECOND

    def dismiss(self, why: str) -> None:
        self.link.send_message(json_message(Kind.BYE, why=why))
        self.leaving, self.admitted, self.player, self.time_left = True, False, None, LINGER
