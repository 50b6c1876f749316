"""A profile as data. Code never travels: a client uses its own moves, with the server's settings."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from footwork.character.move import Move
from footwork.character.moveset import MAX_MOVES
from footwork.character.profile import Profile, moveset_of
from footwork.character.settings import HealthSettings, make_body
from footwork.codec.json_fields import get
from footwork.errors import Malformed, NetworkError, ProfileError, brief
from footwork.profile import BUILT_IN_MOVES, class_label, make_move
from footwork.state.schema import Schema
from footwork.state.settings import make_settings


def encode_profile(profile: Profile) -> dict[str, object]:
    moves = {
        move.name: {"class": class_label(type(move)), "form": _form(type(move)), "settings": move.settings_table()}
        for move in moveset_of(profile).given
    }
    return {"body": asdict(profile.body), "health": asdict(profile.health), "moves": moves}


def decode_profile(data: Any, own: Sequence[type[Move[Any, Any]]], stored: bool = False) -> Profile:
    """`own` are the moves that aren't built in. Where state is `stored` by name, a move's may have other fields."""
    classes = [*own, *BUILT_IN_MOVES]
    entries = get(data, "moves", dict)
    if len(entries) > MAX_MOVES:
        raise Malformed("a profile has too many moves")
    try:
        moves = [_decode_move(name, entry, classes, stored) for name, entry in entries.items()]
        health = make_settings(HealthSettings, "health", get(data, "health", dict))
        return Profile(make_body(get(data, "body", dict)), health, moves)
    except ProfileError as error:
        whose = "its" if stored else "the server's"
        raise NetworkError(f"{whose} profile doesn't fit this game's moves: {error}") from None


def _decode_move(name: str, entry: Any, classes: list[type[Move[Any, Any]]], stored: bool) -> Move[Any, Any]:
    class_name, settings = get(entry, "class", str), get(entry, "settings", dict)
    for kind in classes:
        if (kind.name, class_label(kind)) == (name, class_name):
            if not stored and _form(kind) != get(entry, "form", str):
                raise NetworkError(f"the move {brief(name)} has another state or priority on the server than here")
            return make_move(kind, settings)
    if stored:
        raise NetworkError(f"it uses the move {brief(name)} (class {brief(class_name)}); give that in moves=")
    raise NetworkError(
        f"the server uses the move {brief(name)} (class {brief(class_name)}), which this game lacks; "
        "give connect() a profile= that has it"
    )


def _form(kind: type[Move[Any, Any]]) -> str:
    return f"{kind.priority} {Schema(kind.name, kind.State).form()}".rstrip()
