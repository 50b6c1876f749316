"""A piece of a map, with what it was taken for and why."""

from dataclasses import dataclass

from footwork.formats.maps.plan import Label, Piece
from footwork.formats.marks.parsing import ROLES, Marks
from footwork.formats.roles.words import Meaning

STATED = ("mark", "role")  # the grounds that leave no doubt


@dataclass(eq=False)
class Reading:
    """Its roles are among the flags of `marks`, whether or not a mark gave them."""

    piece: Piece
    marks: Marks
    ground: str = ""  # why: "mark", "role", "option", "name", "property", "outline", "guess" and so on
    source: Label | None = None
    word: str = ""  # the name or property that decided
    meaning: Meaning | None = None  # of that word
    guessed_motion: str = ""  # as the marks of a role

    @property
    def roles(self) -> set[str]:
        return self.marks.flags & ROLES

    @property
    def layer(self) -> Label:
        return self.piece.label.nearest("layer")

    @property
    def family(self) -> str:
        return self.meaning.family if self.meaning else ""

    def take(self, role: str, ground: str, source: Label, word: str, meaning: Meaning | None = None) -> None:
        self.marks.flags = (self.marks.flags - ROLES) | {role}
        self.ground, self.source, self.word, self.meaning = ground, source, word, meaning
