"""Settings: frozen dataclasses in metres, seconds and degrees, checked when they are made."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, final

from footwork import arguments
from footwork.errors import FootworkError, ProfileError, brief, suggestion
from footwork.state.declared import example_of

WIDEST: Final = 1e9


def setting(default: object, low: float, high: float) -> Any:
    """A number that a profile can set from `low` to `high`."""
    return dataclasses.field(default=default, metadata={"low": low, "high": high})


def choice(default: str, *others: str) -> Any:
    return dataclasses.field(default=default, metadata={"choices": (default, *others)})


@final
@dataclass(frozen=True)
class BodySettings:
    radius: float = setting(0.35, 0.01, 100.0)
    height: float = setting(1.8, 0.02, 1000.0)
    step_height: float = setting(0.35, 0.0, 1000.0)
    max_slope: float = setting(45.0, 1.0, 85.0)
    gravity: float = setting(20.0, 0.0, 10_000.0)


@final
@dataclass(frozen=True)
class HealthSettings:
    max: float = setting(100.0, 0.01, 1e6)
    respawn_time: float = setting(1.5, 0.0, 3600.0)
    respawn: str = choice("home", "away")


def make_settings(settings_class: Any, table: str, values: Mapping[Any, Any]) -> Any:
    if not (isinstance(settings_class, type) and dataclasses.is_dataclass(settings_class)):
        raise ProfileError(f"a move's Settings must be a dataclass, not {brief(settings_class)}")
    fields = {field.name: field for field in dataclasses.fields(settings_class)}
    for key in values:
        if key not in fields:
            raise ProfileError(f"[{table}] has no setting {brief(key)}; {suggestion(key, fields)}")
    checked = {name: _checked(field, table, values.get(name, field.default)) for name, field in fields.items()}
    return settings_class(**checked)


def make_body(values: Mapping[Any, Any]) -> BodySettings:
    body: BodySettings = make_settings(BodySettings, "body", values)
    if body.height < 2.0 * body.radius:
        raise ProfileError(
            f"[body] height must be at least twice the radius ({2.0 * body.radius:g}), not {body.height:g}"
        )
    if body.step_height > body.height:
        raise ProfileError(f"[body] step_height must be at most the height ({body.height:g}), not {body.step_height:g}")
    return body


def merged(base: Mapping[Any, Any], changes: Mapping[Any, Any]) -> dict[Any, Any]:
    """A table within a table changes only the entries that it names."""
    table = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        table[key] = merged(base[key], value) if both_tables else value
    return table


def _checked(field: Any, table: str, value: object) -> object:
    what, example = f"[{table}] {field.name}", example_of(field)
    low, high = field.metadata.get("low", -WIDEST), field.metadata.get("high", WIDEST)
    try:
        if isinstance(example, bool):
            if isinstance(value, bool):
                return value
            raise FootworkError(f"{what} must be true or false, not {brief(value)}")
        if isinstance(example, int):
            return arguments.whole(value, what, int(low), int(high))
        if isinstance(example, float):
            return arguments.number(value, what, low, high)
        if isinstance(example, str):
            choices = field.metadata.get("choices")
            if choices is not None and value not in choices:
                raise FootworkError(f"{what} must be {' or '.join(map(repr, choices))}, not {brief(value)}")
            return arguments.instance(value, str, what)
    except FootworkError as error:
        raise ProfileError(str(error)) from None
    raise ProfileError(f"{what} must default to a bool, an int, a float or a str")
