"""Changes single settings of a profile."""

from collections.abc import Mapping
from dataclasses import fields
from math import isclose
from typing import Any

from footwork.character.profile import Profile, moveset_of
from footwork.character.settings import make_body
from footwork.profile import BUILT_IN_MOVES

# Values by "table.key".
Changes = Mapping[str, Any]


def setting(profile: Profile, label: str) -> Any:
    """Zero where the profile lacks the move."""
    table, key = label.split(".")
    return getattr(_settings(profile, table), key, 0)


def satisfies(profile: Profile, changes: Changes) -> bool:
    return all(isclose(setting(profile, label), value, rel_tol=1e-6) for label, value in changes.items())


def retuned(profile: Profile, changes: Changes) -> Profile:
    """A move that the profile lacks is added."""
    tables: dict[str, dict[str, Any]] = {}
    for label, value in changes.items():
        table, key = label.split(".")
        tables.setdefault(table, _values(_settings(profile, table)))[key] = value
    body = make_body(tables.pop("body")) if "body" in tables else profile.body
    kinds = {kind.name: kind for kind in BUILT_IN_MOVES} | {name: type(move) for name, move in profile.moves.items()}
    moves = [kinds[table](**values) for table, values in tables.items()]
    return Profile(body, profile.health, moveset_of(profile).given).with_moves(*moves)


def _settings(profile: Profile, table: str) -> Any:
    return profile.body if table == "body" else getattr(profile.moves.get(table), "settings", None)


def _values(settings: Any) -> dict[str, Any]:
    return {} if settings is None else {field.name: getattr(settings, field.name) for field in fields(settings)}
