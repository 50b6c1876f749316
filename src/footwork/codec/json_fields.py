"""JSON from a peer or a file, read without trusting its shape."""

import json
from typing import Any, TypeVar

from footwork.errors import Malformed

T = TypeVar("T")

MAX_JSON = 1 << 24


def read_json(content: bytes) -> Any:
    if len(content) > MAX_JSON:
        raise Malformed("a message is too long")
    try:
        return json.loads(content.decode())
    except (ValueError, RecursionError):
        raise Malformed("a message isn't JSON") from None


def get(fields: Any, key: str, kind: type[T]) -> T:
    value = fields.get(key) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise Malformed(f"a message has no proper {key}")
    return value


def get_whole(fields: Any, key: str, low: int, high: int) -> int:
    value = get(fields, key, int)
    if not low <= value <= high:
        raise Malformed(f"a message's {key} is out of range")
    return value
