"""Refuses an assignment to a `Local`, `Server` or `Client` that looks as if it would change the game, and wouldn't.

Any other name is the user's to hang their own values on.
"""

import warnings
from typing import TYPE_CHECKING, Any, ClassVar

from footwork.errors import FootworkError


class NotSettable(FootworkError, AttributeError):
    """Python raises an AttributeError for a read-only property, and programs may catch that."""


class _Guarded:
    _advice: ClassVar[dict[str, str]] = {}
    # Options that came after a release, so that a program may have a value of its own by that name.
    _later: ClassVar[tuple[str, ...]] = ()

    if not TYPE_CHECKING:  # a type checker takes `__setattr__` to mean that any name can be set

        def __setattr__(self, name: str, value: object) -> None:
            if name[:1] != "_" and _misleads(self, name, value, self._advice):
                advice = self._advice.get(name, "give a value of your own another name")
                raise NotSettable(f"{type(self).__name__}.{name} can't be set; {advice}")
            if name in self._later:
                warnings.warn(f"setting {name} changes nothing; pass it to {type(self).__name__}(...)", stacklevel=2)
            super().__setattr__(name, value)


def _misleads(game: Any, name: str, value: object, advice: dict[str, str]) -> bool:
    kind = type(game)
    if hasattr(kind, name):
        member = getattr(kind, name)
        return isinstance(member, property) and member.fset is None
    # A subclass chooses its own names, and keeping the level that a server runs on it is harmless.
    is_footworks = kind.__module__.startswith("footwork.")
    return is_footworks and name in advice and not (name == "level" and value is game.simulation.level)


def _options(maker: str, *names: str) -> dict[str, str]:
    return {name: f"close it and pass {name} to a new {maker}" for name in names}


class LocalAttributes(_Guarded):
    _advice: ClassVar[dict[str, str]] = _options("Local(...)", "tick_rate", "collide") | {
        "level": "call change_level(level)",
        "profile": "set its character.profile",
        "player": "that is a pose to draw, so change its character, as with character.teleport(...)",
        "state": "call close() to end the game, or give a value of your own another name",
    }


class ServerAttributes(_Guarded):
    _later = ("view_distance", "line_of_sight")
    _advice: ClassVar[dict[str, str]] = (
        _options("Server(...)", "tick_rate", "snapshot_rate", "collide", "rewind")
        | _options("Server(...)", "max_players", "password", "timeout")
        | {
            "profile": "set the profile of each of its players, or pass profile to a new Server(...)",
            "level": "call change_level(level)",
            "players": "they join by connecting, and kick() removes one",
        }
    )


class ClientAttributes(_Guarded):
    _advice: ClassVar[dict[str, str]] = _options("connect(...)", "password") | {
        "level": "the server chooses it, so connect to one that runs the level",
        "tick_rate": "pass tick_rate to the Server(...)",
        "collide": "pass collide to the Server(...)",
        "on_damage": "the server decides damage, so set its on_damage",
        "on_tick": "a client replays its ticks, so set the server's on_tick, or write a behaviour",
        "profile": "set the profile of this player's character on the server",
        "player": "that is a pose to draw, so change this player's character on the server",
        "state": "call close() to leave, or give a value of your own another name",
    }
