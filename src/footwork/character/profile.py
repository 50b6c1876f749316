"""What a character is made from: a body's settings and its moves, checked once and shared."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Final, final

from footwork.argument_types import Checked
from footwork.arguments import require
from footwork.character.move import Move
from footwork.character.moveset import Moveset
from footwork.character.settings import BodySettings, HealthSettings, make_body
from footwork.errors import ProfileError, brief, suggestion
from footwork.state.settings import make_settings, merged

RESERVED_NAMES: Final = ("body", "health", "air", "dead")


@final
class Profile:
    """A character's body, health and moves, from `load_profile`. It never changes, so many characters can share one."""

    def __init__(self, body: BodySettings, health: HealthSettings, moves: list[Move[Any, Any]]) -> None:
        self._body = body
        self._health = health
        self._moveset = Moveset(moves)

    @property
    def body(self) -> BodySettings:
        """The `[body]` table."""
        return self._body

    @property
    def health(self) -> HealthSettings:
        """The `[health]` table."""
        return self._health

    @property
    def weapons(self) -> dict[str, Any]:
        """Each weapon's settings by name, in order of slot."""
        return dict(self._moveset.weapons)

    @property
    def moves(self) -> dict[str, Move[Any, Any]]:
        """By name, in order of priority."""
        return {type(each.move).name: each.move for each in self._moveset.ranked}

    def with_moves(self, *moves: Checked[Move[Any, Any]]) -> "Profile":
        """A copy that has these moves too. Each takes the place of any with its name."""
        by_name = {type(each).name: each for each in self._moveset.given}
        for move in moves:
            require(isinstance(move, Move), move, "moves", "instances of a Move subclass, like Dash()", ProfileError)
            name = type(move).name
            if not name.isidentifier() or name in RESERVED_NAMES:
                taken = ", ".join(RESERVED_NAMES)
                raise ProfileError(f"{type(move).__name__}.name must be one word, and none of {taken}: {brief(name)}")
            by_name[name] = move
        return Profile(self._body, self._health, list(by_name.values()))

    def with_settings(self, **tables: Mapping[str, Any]) -> "Profile":
        """A copy with some settings changed, as in `with_settings(walk={"speed": 8})`."""
        given = self._moveset.given
        now: dict[str, Any] = {"body": asdict(self._body), "health": asdict(self._health)}
        now |= {type(move).name: move.settings_table() for move in given}
        for name, table in tables.items():
            if name not in now:
                raise ProfileError(f"this profile has no table {brief(name)}; {suggestion(name, now)}")
            named = isinstance(table, Mapping) and all(isinstance(key, str) and key != "self" for key in table)
            require(named, table, name, "a mapping of settings by name", ProfileError)
            now[name] = merged(now[name], table)
        moves = [type(move)(**now[type(move).name]) if type(move).name in tables else move for move in given]
        return Profile(make_body(now["body"]), make_settings(HealthSettings, "health", now["health"]), moves)

    def __repr__(self) -> str:
        return f"<Profile: {', '.join(self._moveset.names)}>"


def moveset_of(profile: Profile) -> Moveset:
    return profile._moveset  # noqa: SLF001
