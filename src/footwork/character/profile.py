"""What a character is made from: a body's settings and its moves, checked once and shared."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final, final

from footwork.character.move import Move
from footwork.errors import ProfileError, brief, suggestion
from footwork.state.declared import Schema
from footwork.state.settings import BodySettings, HealthSettings, make_body, make_settings, merged

MAX_MOVES: Final = 64
MAX_WEAPONS: Final = 64
RESERVED_NAMES: Final = ("body", "health", "air", "dead")


@final
class Ranked:
    """A move and its place in a profile. Compiled, these are quicker to read than a move in a list."""

    def __init__(self, index: int, move: Move[Any, Any]) -> None:
        self.index = index
        self.move = move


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
        self._ranked = [Ranked(index, move) for index, move in enumerate(self._moves)]
        # Calling a method that a move has left empty would cost every character.
        self._updaters = [each for each in self._ranked if _overrides(each.move, "update")]
        self._claimers = [each for each in self._ranked if _overrides(each.move, "claims")]
        self._finishers = [each for each in self._ranked if _overrides(each.move, "finish")]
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

    def with_settings(self, **tables: object) -> "Profile":
        """A copy with some settings changed, as in `with_settings(walk={"speed": 8})`."""
        now: dict[str, Any] = {"body": asdict(self._body), "health": asdict(self._health)}
        now |= {type(move).name: move._table() for move in self._given}
        for name, table in tables.items():
            if name not in now:
                raise ProfileError(f"this profile has no table {brief(name)}; {suggestion(name, now)}")
            if not isinstance(table, Mapping) or not all(isinstance(key, str) and key != "self" for key in table):
                raise ProfileError(f"{name} must be a mapping of settings by name, not {brief(table)}")
            now[name] = merged(now[name], table)
        moves = [type(move)(**now[type(move).name]) if type(move).name in tables else move for move in self._given]
        return Profile(make_body(now["body"]), make_settings(HealthSettings, "health", now["health"]), moves)

    def _weapon_name(self, slot: int) -> str:
        return self._slots[slot] if 0 <= slot < len(self._slots) else ""

    def __repr__(self) -> str:
        return f"<Profile: {', '.join(self._names)}>"


def _rank(move: Move[Any, Any]) -> tuple[int, str]:
    return -type(move).priority, type(move).name


def _overrides(move: Move[Any, Any], method: str) -> bool:
    return getattr(type(move), method) is not getattr(Move, method) or method in getattr(move, "__dict__", ())
