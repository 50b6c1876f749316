"""The memory that a server's level may take on a client, estimated before it is spent."""

from footwork.errors import NetworkError
from footwork.geometry.shapes.tiles import Runs

DEFAULT_MEGABYTES = 512
# In bytes, as measured on the compiled core.
BASE = 80 << 20  # Python, the libraries, and play
TRIANGLE, CORNER, CELL = 260, 1000, 3500  # the last two are of tiles: on their outline, and changed
PIECE, ENTITY, OBJECT = 700, 6000, 900
JSON_MARKS = {b"{": 200, b"[": 90, b",": 40, b":": 60}


class Allowance:
    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self._pieces: dict[int, int] = {}  # what each costs
        self._held = self._passing = 0

    def spend(self, size: int) -> None:
        """Until `settle`."""
        self._passing += size
        if BASE + self._held + self._passing > self.megabytes << 20:
            raise NetworkError(
                f"its level would take over {self.megabytes} MB here; "
                "if you trust the server, give more to connect() as memory=, or to join as --memory"
            )

    def spend_on_json(self, text: bytes) -> None:
        """As text it may take 4 bytes a letter, and again in its strings."""
        letters = len(text) * (2 if text.isascii() and b"\\u" not in text else 8)
        self.spend(letters + sum(cost * text.count(mark) for mark, cost in JSON_MARKS.items()))

    def spend_on_tiles(self, runs: Runs) -> None:
        rows = {*runs, *[y + 1 for y in runs]}
        self.spend(CORNER * sum(len({*runs.get(y, ())} ^ {*runs.get(y - 1, ())}) for y in rows))

    @property
    def spent(self) -> int:
        return self._passing

    def hold(self, piece: int, size: int) -> None:
        """That much of what has been spent stays with a piece of the level, in place of what it had."""
        self._held, self._passing = self._held + size - self._pieces.pop(piece, 0), self._passing - size
        self._pieces |= {piece: size} if size else {}

    def settle(self) -> None:
        """A message has been dealt with."""
        self._passing = 0


def unlimited() -> Allowance:
    """For a file, which the user chose to open."""
    return Allowance(1 << 40)
