"""One connection on the server, from its first packet on."""

from footwork.character.character import Character
from footwork.net.budget import Budget
from footwork.net.link import Link
from footwork.net.messages import TEXT_BURST, TEXT_RATE, Kind, json_message
from footwork.net.playing import Playing

# Seconds for which a refused connection is kept, so that the reason can be sent again if it is lost.
LINGER = 2.0


class Seat:
    def __init__(self, link: Link, host: str, timeout: float) -> None:
        self.link, self.host = link, host
        self.name = ""
        self.ticket = ""  # a secret of the client's, by which it is known when it rejoins
        self.admitted = False
        self.character: Character | None = None
        self.playing: Playing | None = None  # none while it is loading the level
        self.inherited = False  # its character came from an earlier connection that was still open
        self.leaving = False
        self.patience = timeout  # seconds left for its next step
        self.sequence = 0  # of its last snapshot
        # After a blackout, all that was sent meanwhile arrives at once.
        self.texts = Budget(TEXT_RATE, TEXT_BURST + TEXT_RATE * timeout)

    def dismiss(self, why: str) -> None:
        self.link.send_message(json_message(Kind.BYE, why=why))
        self.leaving, self.admitted, self.playing, self.patience = True, False, None, LINGER
