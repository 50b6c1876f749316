"""What a character is made from: a body's settings and its moves, checked once and shared."""

from typing import Any, Final, final

from footwork.character.declared import Schema
from footwork.character.move import Move
from footwork.character.settings import BodySettings
from footwork.errors import ProfileError, brief

MAX_MOVES: Final = 64


@final
class Profile:
    def __init__(self, body: BodySettings, moves: list[Move[Any, Any]]) -> None:
        if len(moves) > MAX_MOVES:
            raise ProfileError(f"a profile can have at most {MAX_MOVES} moves, not {len(moves)}")
        self._body = body
        # By name within a priority, so that the order of a file's tables changes nothing.
        self._moves = sorted(moves, key=_rank)
        self._names = [type(move).name for move in self._moves]
        self._schemas = [Schema(type(move).name, type(move).State) for move in self._moves]

    @property
    def body(self) -> BodySettings:
        return self._body

    @property
    def moves(self) -> dict[str, Move[Any, Any]]:
        return dict(zip(self._names, self._moves, strict=True))

    def with_moves(self, *moves: object) -> "Profile":
        """A copy that has these moves too. Each takes the place of any with its name."""
        by_name = self.moves
        for move in moves:
            if not isinstance(move, Move):
                raise ProfileError(f"with_moves takes instances of a Move subclass, like Dash(), not {brief(move)}")
            name = type(move).name
            if not name.isidentifier() or name in ("body", "air"):
                raise ProfileError(f"{type(move).__name__}.name must be one word, not 'body' or 'air': {brief(name)}")
            by_name[name] = move
        return Profile(self._body, list(by_name.values()))

    def __repr__(self) -> str:
        return f"<Profile: {', '.join(self._names)}>"


def _rank(move: Move[Any, Any]) -> tuple[int, str]:
    return -type(move).priority, type(move).name
