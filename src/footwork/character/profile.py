"""What a character is made from: a body's settings and its moves, checked once and shared."""

from typing import Any, Final, final

from footwork.character.declared import Schema
from footwork.character.move import Move
from footwork.character.settings import BodySettings, HealthSettings
from footwork.errors import ProfileError, brief

MAX_MOVES: Final = 64
MAX_WEAPONS: Final = 64
RESERVED_NAMES: Final = ("body", "health", "air", "dead")


@final
class Profile:
    def __init__(self, body: BodySettings, health: HealthSettings, moves: list[Move[Any, Any]]) -> None:
        if len(moves) > MAX_MOVES:
            raise ProfileError(f"a profile can have at most {MAX_MOVES} moves, not {len(moves)}")
        self._body = body
        self._health = health
        self._given = moves  # in the order that gives the weapons their slots
        # By name within a priority, so that the order of a file's tables changes nothing.
        self._moves = sorted(moves, key=_rank)
        self._names = [type(move).name for move in self._moves]
        self._schemas = [Schema(type(move).name, type(move).State) for move in self._moves]
        # Few moves have anything to do after the motor, and calling the rest would cost every character.
        self._finishers = [index for index, move in enumerate(self._moves) if type(move).finish is not Move.finish]
        self._weapons: dict[str, Any] = {}
        for move in moves:
            for name, weapon in move.weapons().items():
                if name in self._weapons:
                    raise ProfileError(f"two weapons are named {brief(name)}")
                self._weapons[name] = weapon
        if len(self._weapons) > MAX_WEAPONS:
            raise ProfileError(f"a profile can have at most {MAX_WEAPONS} weapons, not {len(self._weapons)}")
        self._slots = list(self._weapons)
        self._armed = bool(self._slots)

    @property
    def body(self) -> BodySettings:
        return self._body

    @property
    def health(self) -> HealthSettings:
        return self._health

    @property
    def weapons(self) -> dict[str, Any]:
        """In order of slot."""
        return dict(self._weapons)

    @property
    def moves(self) -> dict[str, Move[Any, Any]]:
        return dict(zip(self._names, self._moves, strict=True))

    def with_moves(self, *moves: object) -> "Profile":
        """A copy that has these moves too. Each takes the place of any with its name."""
        by_name = {type(each).name: each for each in self._given}
        for move in moves:
            if not isinstance(move, Move):
                raise ProfileError(f"with_moves takes instances of a Move subclass, like Dash(), not {brief(move)}")
            name = type(move).name
            if not name.isidentifier() or name in RESERVED_NAMES:
                taken = ", ".join(RESERVED_NAMES)
                raise ProfileError(f"{type(move).__name__}.name must be one word, and none of {taken}: {brief(name)}")
            by_name[name] = move
        return Profile(self._body, self._health, list(by_name.values()))

    def _weapon_name(self, slot: int) -> str:
        return self._slots[slot] if 0 <= slot < len(self._slots) else ""

    def __repr__(self) -> str:
        return f"<Profile: {', '.join(self._names)}>"


def _rank(move: Move[Any, Any]) -> tuple[int, str]:
    return -type(move).priority, type(move).name
