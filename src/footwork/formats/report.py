"""What a reader has to say about a file, beside the level that it made of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from footwork.errors import FootworkError, LevelError, brief

Progress = Callable[[str, float], None]
NAMES_SHOWN = 5


def some_of(names: Iterable[str]) -> str:
    listed = list(dict.fromkeys(names))
    shown = ", ".join(brief(name) for name in listed[:NAMES_SHOWN])
    return shown + (f" and {len(listed) - NAMES_SHOWN:,} more" if len(listed) > NAMES_SHOWN else "")


@dataclass
class Omission:
    """One kind of thing that was left out, and everything of that kind."""

    what: str
    why: str
    lost: bool  # geometry or a mark that the file's author may count on
    names: dict[str, None] = field(default_factory=dict)  # an ordered set

    def __str__(self) -> str:
        shown = some_of(self.names)
        return f"{self.what} ({shown}): {self.why}" if shown else f"{self.what}: {self.why}"


class Report:
    def __init__(self) -> None:
        self.spawn_guessed = False
        self.hints: list[str] = []
        self.doubts: list[str] = []  # guesses that may well be wrong; loading warns of them
        self.readings: dict[str, dict[str, None]] = {}  # for each role, the names in a map that gave it
        self._omissions: dict[tuple[str, str], Omission] = {}

    def ignore(self, what: str, why: str, name: str = "") -> None:
        """Note something that collision has no use for, or that the user asked to leave out."""
        self._note(what, why, name, lost=False)

    def lose(self, what: str, why: str, name: str = "") -> None:
        """Note something that may have been meant as part of the level. Loading warns of it."""
        self._note(what, why, name, lost=True)

    @property
    def omissions(self) -> list[Omission]:
        """Losses first."""
        return sorted(self._omissions.values(), key=lambda omission: not omission.lost)

    def losses(self, most: int = 10) -> list[str]:
        lines = [f"ignored {omission}" for omission in self.omissions if omission.lost]
        if len(lines) > most:
            lines[most:] = [f"ignored {len(lines) - most:,} more kinds of thing, which `footwork check` lists"]
        return self.doubts + lines

    def _note(self, what: str, why: str, name: str, lost: bool) -> None:
        omission = self._omissions.setdefault((what, why), Omission(what, why, lost))
        if name:
            omission.names[name] = None


@contextmanager
def naming(kind: str, name: str) -> Iterator[None]:
    """Says where in a file an error is."""
    try:
        yield
    except FootworkError as error:
        raise LevelError(f"{kind} {brief(name)}: {error}") from None
