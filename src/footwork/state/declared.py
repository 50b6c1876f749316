"""Declared state: saving, restoring, hashing and the wire format follow from the fields of one dataclass.

A field's shape is read from its default, because a compiled dataclass loses its aliased annotations.
"""

import dataclasses
import struct
from inspect import get_annotations
from typing import Any, Final, final

from footwork.arguments import number, whole
from footwork.errors import FootworkError, brief

MAX_SEQUENCE: Final = 255


def shown(default: object, precision: object = None) -> Any:
    """A field that other players see too, to within `precision`: by default exactly, or 0.01 for floats."""
    if precision is None:
        precision = 1.0 if isinstance(default, int) else 0.01
    return dataclasses.field(default=default, metadata={"precision": number(precision, "precision", 1e-9)})


def sequence(element: object, most: object, *, precision: object = None) -> Any:
    """A tuple, empty at first, of at most `most` values like `element`. With a precision, others see it too."""
    metadata = {"element": element, "most": whole(most, "most", 1, MAX_SEQUENCE)}
    if precision is not None:
        metadata["precision"] = number(precision, "precision", 1e-9)
    return dataclasses.field(default=(), metadata=metadata)


def example_of(field: Any) -> object:
    """A field's default, as a float where the annotation says so although the default was typed as `0`."""
    annotated_float = field.type is float or field.type == "float"
    return float(field.default) if annotated_float and type(field.default) is int else field.default


@final
class Field:
    def __init__(self, owner: str, field: Any) -> None:
        self.name: str = field.name
        self.label = f"{owner}.{field.name}"
        self.precision: float = field.metadata.get("precision", 0.0)  # zero where it is private
        self.most: int = field.metadata.get("most", 0)  # zero where it is no sequence
        example = field.metadata["element"] if self.most else example_of(field)
        self.default: object = () if self.most else example
        self.width = len(example) if isinstance(example, tuple) else 0
        if isinstance(example, bool):
            code, self.expected = "?", "a bool"
        elif isinstance(example, int):
            code, self.expected = "q", "an int of at most 64 bits"
        elif isinstance(example, float):
            code, self.expected = "d", "a float"
        elif isinstance(example, tuple) and example and all(type(part) in (int, float) for part in example):
            code, self.expected = "d" * self.width, f"a tuple of {self.width} floats"
        else:
            raise FootworkError(
                f"{self.label} must default to a bool, an int, a float or a tuple of floats, or be a sequence() of one"
            )
        self.code = code
        self.is_bool = code == "?"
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

    def _unpack_one(self, data: bytes, start: int) -> Any:
        values = self.layout.unpack_from(data, start)
        return values if self.width else values[0]

    def _pack_one(self, value: Any) -> bytes:
        # A list would be shared with every saved copy, and change them all.
        if isinstance(value, tuple) == (self.width > 0) and (isinstance(value, bool) or not self.is_bool):
            try:
                return self.layout.pack(*value) if self.width else self.layout.pack(value)
            except struct.error:
                pass
        raise FootworkError(f"{self.label} must hold {self.expected}, not {brief(value)}")


@final
class Stretch:
    """Fields in a row that are no sequences, which one call can pack; or else one sequence."""

    def __init__(self, fields: list[Field]) -> None:
        self.fields = fields
        self.pack_numbers: Any = struct.Struct("<" + "".join([field.code for field in fields])).pack

    def pack(self, state: object) -> bytes:
        numbers: list[object] = []
        plain = True
        for field in self.fields:
            value = getattr(state, field.name)
            if field.most:
                return field.pack(value)
            if isinstance(value, tuple):
                plain = plain and len(value) == field.width > 0
                numbers.extend(value)
            else:
                plain = plain and field.width == 0 and (isinstance(value, bool) or not field.is_bool)
                numbers.append(value)
        try:
            if plain:
                packed: bytes = self.pack_numbers(*numbers)
                return packed
        except struct.error:
            pass
        return b"".join([field.pack(getattr(state, field.name)) for field in self.fields])  # names the one at fault


@final
class Schema:
    def __init__(self, owner: str, state_class: Any) -> None:
        if not (isinstance(state_class, type) and dataclasses.is_dataclass(state_class)):
            raise FootworkError(f"{owner}'s State must be a dataclass, not {brief(state_class)}")
        declared = {field.name for field in dataclasses.fields(state_class)} | set(get_annotations(state_class))
        for name, value in vars(state_class).items():
            if name not in declared and not name.startswith("__") and isinstance(value, (int, float, tuple, list)):
                raise FootworkError(f"{owner}.{name} needs a type annotation, or it isn't a field and won't be saved")
        self.state_class: Any = state_class
        self.fields = [Field(owner, field) for field in dataclasses.fields(state_class)]
        self.shown = [field for field in self.fields if field.precision > 0.0]
        rows: list[list[Field]] = []
        for each in self.fields:
            if not rows or each.most or rows[-1][-1].most:
                rows.append([])
            rows[-1].append(each)
        self._stretches = [Stretch(row) for row in rows]

    def new(self) -> Any:
        return self.state_class()

    def save(self, state: object) -> tuple[Any, ...]:
        return tuple([getattr(state, field.name) for field in self.fields])

    def restore(self, state: object, values: tuple[Any, ...]) -> None:
        for index in range(len(self.fields)):
            setattr(state, self.fields[index].name, values[index])

    def pack(self, state: object) -> bytes:
        if len(self._stretches) == 1:
            return self._stretches[0].pack(state)
        return b"".join([stretch.pack(state) for stretch in self._stretches])

    def unpack(self, data: bytes, start: int) -> tuple[tuple[Any, ...], int]:
        """Values for `restore`, and where they end."""
        values = []
        for field in self.fields:
            value, start = field.unpack(data, start)
            values.append(value)
        return tuple(values), start
