"""One field of declared state: how it is declared, packed exactly, and shown to other players.

A field's shape is read from its default, because a compiled dataclass loses its aliased annotations.
"""

import dataclasses
import struct
from collections.abc import Iterator
from math import floor
from typing import Any, Final, final

from footwork.argument_types import Checked, StateValue
from footwork.arguments import instance, number, whole
from footwork.errors import FootworkError, Malformed, brief

MAX_STEPS: Final = 1 << 36
MAX_SEQUENCE: Final = 255
MAX_TEXT: Final = 32  # bytes of UTF-8
TEXT_STEPS: Final = struct.Struct("<8I")


def shown(default: Checked[StateValue], precision: Checked[float | None] = None, *, keep: Checked[bool] = False) -> Any:
    """A field that other players see too, to within `precision`: by default exactly, or 0.01 for floats.

    With `keep`, it outlasts its character's respawns and teleports.
    """
    if precision is None:
        precision = 1.0 if isinstance(default, int) else 0.01
    metadata = {"precision": number(precision, "precision", 1e-9), "keep": instance(keep, bool, "keep")}
    return dataclasses.field(default=default, metadata=metadata)


def kept(default: Checked[StateValue]) -> Any:
    """A field that outlasts its character's respawns and teleports, and that other players don't see."""
    return dataclasses.field(default=default, metadata={"keep": True})


def sequence(
    element: Checked[StateValue],
    most: Checked[int],
    *,
    precision: Checked[float | None] = None,
    keep: Checked[bool] = False,
) -> Any:
    """A tuple, empty at first, of at most `most` values like `element`. With a precision, others see it too."""
    metadata = {"element": element, "most": whole(most, "most", 1, MAX_SEQUENCE), "keep": instance(keep, bool, "keep")}
    if precision is not None:
        metadata["precision"] = number(precision, "precision", 1e-9)
    return dataclasses.field(default=(), metadata=metadata)


def example_of(field: Any) -> object:
    """A field's default, as a float where the annotation says so although the default was typed as `0`."""
    annotated_float = field.type is float or field.type == "float"
    return float(field.default) if annotated_float and type(field.default) is int else field.default


def quantized(value: float) -> int:
    """The nearest whole number that a snapshot can carry. Zero for what isn't a number."""
    return floor(max(-float(MAX_STEPS), min(float(MAX_STEPS), value)) + 0.5) if abs(value) < 1e300 else 0


@final
class Field:
    def __init__(self, owner: str, field: Any) -> None:
        self.name: str = field.name
        self.label = f"{owner}.{field.name}"
        self.precision: float = field.metadata.get("precision", 0.0)  # zero where it is private
        self.most: int = field.metadata.get("most", 0)  # zero where it is no sequence
        self.keep: bool = field.metadata.get("keep", False)
        example = field.metadata["element"] if self.most else example_of(field)
        self.default: object = () if self.most else example
        self.width = len(example) if isinstance(example, tuple) else 0
        if isinstance(example, bool):
            code, self.expected = "?", "a bool"
        elif isinstance(example, int):
            code, self.expected = "q", "an int of at most 64 bits"
        elif isinstance(example, float):
            code, self.expected = "d", "a float"
        elif isinstance(example, str):
            code, self.expected = f"{MAX_TEXT}s", f"a printable str of at most {MAX_TEXT} bytes"
        elif isinstance(example, tuple) and example and all(type(part) in (int, float) for part in example):
            code, self.expected = "d" * self.width, f"a tuple of {self.width} floats"
        else:
            raise FootworkError(
                f"{self.label} must default to a bool, an int, a float, a str or a tuple of floats, or be a sequence()"
            )
        self.code = code
        self.is_bool = code == "?"
        self.is_text = isinstance(example, str)
        self.layout = struct.Struct("<" + code)

    def pack(self, value: Any) -> bytes:
        if not self.most:
            return self._pack_one(value)
        if not isinstance(value, tuple) or len(value) > self.most:
            raise FootworkError(f"{self.label} must be a tuple of at most {self.most} values, not {brief(value)}")
        return bytes([len(value)]) + b"".join([self._pack_one(element) for element in value]) if value else b"\0"

    def unpack(self, data: bytes, start: int) -> tuple[Any, int]:
        """The value at `start`, and where the next begins. Raises `struct.error` for bytes that `pack` can't give."""
        if not self.most:
            return self._unpack_one(data, start), start + self.layout.size
        count, size = struct.unpack_from("B", data, start)[0], self.layout.size
        if count > self.most:
            raise struct.error("a sequence is too long")
        return tuple([self._unpack_one(data, start + 1 + i * size) for i in range(count)]), start + 1 + count * size

    def checked(self, value: Any) -> Any:
        """A value from outside, as a client would be sent it."""
        return self.unpack(self.pack(value), 0)[0]

    def most_numbers(self) -> int:
        return (MAX_TEXT // 4 if self.is_text else max(self.width, 1)) * max(self.most, 1) + (1 if self.most else 0)

    def most_words(self) -> int:
        return (self.layout.size * max(self.most, 1) + (8 if self.most else 7)) // 8

    def quantize(self, value: Any, out: list[int]) -> None:
        """Append it as whole steps of its precision."""
        is_plain = not self.is_text and self.most == 0 == self.width and type(value) is type(self.default)
        if is_plain:
            out.append(quantized(float(value) / self.precision))
            return
        self.pack(value)  # names a value of the wrong shape
        if self.most:
            out.append(len(value))
        for element in value if self.most else (value,):
            if self.is_text:
                out.extend(TEXT_STEPS.unpack(self._pack_one(element)))
                continue
            for part in element if self.width else (element,):
                out.append(quantized(float(part) / self.precision))

    def dequantize(self, steps: Iterator[int]) -> Any:
        if not self.most:
            return self._dequantize_one(steps)
        count = _next(steps)
        if not 0 <= count <= self.most:
            raise Malformed("a sequence is too long")
        return tuple([self._dequantize_one(steps) for _ in range(count)])

    def _dequantize_one(self, steps: Iterator[int]) -> Any:
        if self.is_text:
            return self._unpack_one(TEXT_STEPS.pack(*[_next(steps) & 0xFFFFFFFF for _ in range(MAX_TEXT // 4)]), 0)
        if self.width:
            return tuple([_next(steps) * self.precision for _ in range(self.width)])
        value = _next(steps) * self.precision
        return value != 0.0 if self.is_bool else round(value) if self.code == "q" else value

    def _unpack_one(self, data: bytes, start: int) -> Any:
        values = self.layout.unpack_from(data, start)
        if self.is_text:
            return values[0].rstrip(b"\0").decode(errors="ignore")
        return values if self.width else values[0]

    def _pack_one(self, value: Any) -> bytes:
        if self.is_text:
            if isinstance(value, str) and value.isprintable() and len(value.encode()) <= MAX_TEXT:
                return self.layout.pack(value.encode())
        # A list would be shared with every saved copy, and change them all.
        elif isinstance(value, tuple) == (self.width > 0) and (isinstance(value, bool) or not self.is_bool):
            try:
                return self.layout.pack(*value) if self.width else self.layout.pack(value)
            except (struct.error, TypeError):
                pass
        raise FootworkError(f"{self.label} must hold {self.expected}, not {brief(value)}")


def _next(steps: Iterator[int]) -> int:
    value = next(steps, None)
    if value is None:
        raise Malformed("a record has too few values")
    return value
