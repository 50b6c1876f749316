"""What a reader has to say about a file, beside the level that it made of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from footwork.errors import FootworkError, LevelError, brief

Progress = Callable[[str, float], None]
NAMES_SHOWN = 5
GUESSES_SHOWN = 12
LOSSES_SHOWN = 10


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


@dataclass(frozen=True)
class Guess:
    """A reading that the file leaves open, as the entry of `roles=` that would confirm it."""

    pattern: str
    role: str
    why: str


class Report:
    def __init__(self) -> None:
        self.spawn_guessed = False
        self.hints: list[str] = []
        self._guesses: dict[str, Guess] = {}
        self.doubts: dict[str, str] = {}  # what else may well be wrong, by what it is about
        self.likely_scale: float | None = None
        self.readings: dict[str, dict[str, None]] = {}  # for each role, the names in a map that gave it
        self._omissions: dict[tuple[str, str], Omission] = {}

    def ignore(self, what: str, why: str, name: str = "") -> None:
        """Note something that collision has no use for, or that the user asked to leave out."""
        self._note(what, why, name, lost=False)

    def lose(self, what: str, why: str, name: str = "") -> None:
        """Note something that may have been meant as part of the level. Loading warns of it."""
        self._note(what, why, name, lost=True)

    def doubt(self, text: str, about: str = "") -> None:
        """Loading warns of the first that is `about` each thing."""
        self.doubts.setdefault(about or text, text)

    def guess(self, guess: Guess) -> None:
        self._guesses.setdefault(guess.pattern.casefold(), guess)

    @property
    def guesses(self) -> list[Guess]:
        return list(self._guesses.values())

    @property
    def omissions(self) -> list[Omission]:
        """Losses first."""
        return sorted(self._omissions.values(), key=lambda omission: not omission.lost)

    def warning(self) -> str:
        """All that the user should hear of, in one line. It is empty if there is nothing."""
        lines = [*self.doubts.values(), *(f"ignored {omission}" for omission in self.omissions if omission.lost)]
        if len(lines) > LOSSES_SHOWN:
            lines[LOSSES_SHOWN:] = [f"{len(lines) - LOSSES_SHOWN:,} more problems, which `footwork check` lists"]
        if self.guesses:
            table = ", ".join(f"{brief(each.pattern)}: {brief(each.role)}" for each in self.guesses[:GUESSES_SHOWN])
            more = f" and {len(self.guesses) - GUESSES_SHOWN:,} more" * (len(self.guesses) > GUESSES_SHOWN)
            lines.append(
                f"guessed roles={{{table}}}{more}, where 'decor' is left out; to settle them, pass that with any"
                " corrections (solid, one_way, hazard, ...), or run `footwork check --draft`"
            )
        return ". Also: ".join(lines)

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
