"""Settings: frozen dataclasses in metres, seconds and degrees, checked when they are made."""

import dataclasses
from collections.abc import Mapping
from math import inf
from typing import Any, Final

from footwork import arguments
from footwork.argument_types import Checked, T
from footwork.errors import FootworkError, ProfileError, brief, suggestion
from footwork.state.fields import MAX_TEXT, example_of
from footwork.state.schema import is_dataclass

WIDEST: Final = 1e9


def setting(default: Checked[float], low: Checked[float], high: Checked[float]) -> Any:
    """A number that can be set from `low` to `high`."""
    limits = {"low": arguments.number(low, "low", -inf, inf), "high": arguments.number(high, "high", -inf, inf)}
    return dataclasses.field(default=default, metadata=limits)


def choice(default: Checked[str], *others: Checked[str]) -> Any:
    """A str that a profile or a behaviour can set to one of these."""
    choices = tuple([arguments.instance(each, str, "a choice") for each in (default, *others)])
    return dataclasses.field(default=default, metadata={"choices": choices})


def item_name(default: Checked[str] = "") -> Any:
    """A str that must be "" or fit as the name of an item."""
    return dataclasses.field(default=arguments.instance(default, str, "default"), metadata={"item": True})


def check_item(name: object, what: str) -> str:
    fits = isinstance(name, str) and name.isprintable() and 0 < len(name.encode()) <= MAX_TEXT
    arguments.require(fits, name, what, f"a name of 1 to {MAX_TEXT} printable bytes")
    return str(name)


def make_settings(settings_class: type[T], table: str, values: Mapping[Any, Any]) -> T:
    """A dataclass of settings from a table's values, each checked. Errors name it as `[table]`."""
    kind: Any = settings_class
    arguments.require(is_dataclass(kind), kind, "Settings", "a dataclass", ProfileError)
    fields = {field.name: field for field in dataclasses.fields(kind)}
    for key in values:
        if key not in fields:
            raise ProfileError(f"[{table}] has no setting {brief(key)}; {suggestion(key, fields)}")
    checked = {name: _checked(field, table, values.get(name, field.default)) for name, field in fields.items()}
    made: T = kind(**checked)
    return made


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
            arguments.require(isinstance(value, bool), value, what, "true or false")
            return value
        if isinstance(example, int):
            return arguments.whole(value, what, int(low), int(high))
        if isinstance(example, float):
            return arguments.number(value, what, low, high)
        if isinstance(example, tuple) and len(example) == 3:
            return arguments.vector(value, what, True)
        if isinstance(example, str):
            choices = field.metadata.get("choices")
            if choices is not None:
                arguments.require(
                    isinstance(value, str) and value in choices, value, what, " or ".join(map(repr, choices))
                )
            text = arguments.instance(value, str, what)
            return check_item(text, what) if text and "item" in field.metadata else text
    except FootworkError as error:
        raise ProfileError(str(error)) from None
    raise ProfileError(f"{what} must default to a bool, an int, a float, a str or a vector")
