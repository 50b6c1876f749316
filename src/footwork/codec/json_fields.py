"""JSON from a peer or a file, read without trusting its shape."""

import json
import zlib
from typing import Any, TypeVar

from footwork import arguments
from footwork.errors import Malformed
from footwork.geometry.vector import Vec

T = TypeVar("T")

MAX_JSON = 1 << 24
MAX_INFLATED = 64 << 20
FAR = 1e15
MAX_COUNT = 1 << 62


def deflate_json(fields: object) -> bytes:
    return zlib.compress(json.dumps(fields, separators=(",", ":")).encode())


def inflate(content: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(content, MAX_INFLATED + 1)
    except zlib.error:
        raise Malformed("a message can't be unpacked") from None


def inflate_json(content: bytes) -> Any:
    return read_json(inflate(content), MAX_INFLATED)


def read_json(content: bytes, most: int = MAX_JSON) -> Any:
    if len(content) > most:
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


def point(value: object, most: float = FAR) -> Vec:
    x, y, z = arguments.numbers(value, "a point", 3, most)
    return (x, y, z)
