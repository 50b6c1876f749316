"""A file's JSON, with every value checked as it is taken."""

import json
import sys
from typing import Any

from footwork import arguments
from footwork.errors import LevelError, brief


class Entry:
    """A JSON object that knows where it is in the file, so that an error can say."""

    def __init__(self, values: Any, where: str) -> None:
        arguments.require(isinstance(values, dict), values, where or "the file", "a JSON object", LevelError)
        self.values: dict[str, Any] = values
        self.where = where

    def __contains__(self, key: str) -> bool:
        return key in self.values

    @property
    def name(self) -> str:
        return self.text("name", "") or self.where

    def wrong(self, key: str, expected: str) -> LevelError:
        found = f"not {brief(self.values[key])}" if key in self else "but is missing"
        return LevelError(f"{self._path(key)} must be {expected}, {found}")

    def require(self, ok: object, key: str, expected: str) -> None:
        if not ok:
            raise self.wrong(key, expected)

    def child(self, key: str) -> "Entry":
        """An empty entry where the key is absent."""
        return Entry(self.values.get(key, {}), self._path(key))

    def children(self, key: str) -> list["Entry"]:
        return [Entry(values, f"{self._path(key)}[{index}]") for index, values in enumerate(self.array(key))]

    def extension(self, name: str) -> "Entry | None":
        extensions = self.child("extensions")
        return extensions.child(name) if name in extensions else None

    def array(self, key: str) -> list[Any]:
        value = self.values.get(key, [])
        if not isinstance(value, list):
            raise self.wrong(key, "an array")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "a string")
        return value

    def whole(self, key: str, default: int | None = None) -> int:
        value: Any = self.values.get(key, default)
        if not _is_whole(value, 2**53):
            raise self.wrong(key, "a whole number, 0 or more")
        return int(value)

    def number(self, key: str, default: float | None = None, low: float = -1e9, high: float = 1e9) -> float:
        value: Any = self.values.get(key, default)
        if type(value) not in (int, float) or not low <= value <= high:
            raise self.wrong(key, f"a number from {low:g} to {high:g}")
        return float(value)

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if value not in (True, False):
            raise self.wrong(key, "true or false")
        return bool(value)

    def numbers(self, key: str, default: list[float]) -> list[float]:
        """As many numbers as the default has."""
        if key not in self:
            return default
        value = self.array(key)
        finite = all(type(part) in (int, float) and abs(part) <= sys.float_info.max for part in value)
        if len(value) != len(default) or not finite:
            raise self.wrong(key, f"{len(default)} finite numbers")
        return [float(part) for part in value]

    def pick(self, key: str, among: list["Entry"]) -> "Entry":
        """The entry whose index is under the key."""
        value: Any = self.values.get(key)
        if not _is_whole(value, len(among)):
            raise self.wrong(key, f"an index below {len(among)}")
        return among[int(value)]

    def pick_all(self, key: str, among: list["Entry"]) -> list["Entry"]:
        for value in self.array(key):
            if not _is_whole(value, len(among)):
                raise LevelError(f"{self._path(key)} must hold indices below {len(among)}, not {brief(value)}")
        return [among[int(value)] for value in self.array(key)]

    def _path(self, key: str) -> str:
        return f"{self.where}.{key}" if self.where else key


def _is_whole(value: Any, stop: int) -> bool:
    # The specification lets an integer be written as 1.0.
    return type(value) in (int, float) and 0 <= value < stop and value == int(value)


def parse_json(text: bytes, kind: str, *, keep_nulls: bool = True) -> Entry:
    try:
        return Entry(json.loads(text, object_hook=None if keep_nulls else _without_nulls), "")
    except RecursionError:
        raise LevelError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise LevelError(f"it is cut short, damaged or not {kind}: {error}") from None


def _without_nulls(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
