"""The presets, and making a profile from tables of settings."""

from collections.abc import Mapping, Sequence
from typing import Any

from footwork.character.move import Move
from footwork.character.profile import Profile
from footwork.character.settings import make_body, make_settings
from footwork.errors import ProfileError, brief, suggestion
from footwork.moves import Crouch, Hook, Jump, Slide, Vault, Walk, WallRun

BUILT_IN_MOVES: list[type[Move[Any, Any]]] = [Walk, Jump, Crouch, Slide, WallRun, Vault, Hook]

PRESETS: dict[str, dict[str, dict[str, object]]] = {
    "basic": {"body": {}, "walk": {}, "jump": {}, "crouch": {}},
    "parkour": {
        "body": {},
        "walk": {"speed": 10.0, "air_control": 1.0},
        "jump": {"air_jumps": 1},
        "crouch": {},
        "slide": {},
        "wall_run": {},
        "vault": {},
        "hook": {},
    },
}


def from_tables(tables: Mapping[Any, Any], own_moves: Sequence[type[Move[Any, Any]]] = ()) -> Profile:
    known = {move.name: move for move in [*BUILT_IN_MOVES, *own_moves]}
    moves = []
    for name, table in tables.items():
        if not isinstance(table, Mapping):
            raise ProfileError(f"{brief(name)} must be a table of settings, like [walk], not {brief(table)}")
        if name in known:
            make_settings(known[name].Settings, name, table)  # names a key that couldn't be a keyword
            moves.append(known[name](**table))
        elif name != "body":
            raise ProfileError(f"there is no table {brief(name)}; {suggestion(name, ['body', *known])}")
    if not tables:
        raise ProfileError("the profile is empty; it needs a table for each move, like [walk] and [jump]")
    return Profile(make_body(tables.get("body", {})), []).with_moves(*moves)
