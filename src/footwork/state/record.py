"""All the declared state of one thing. Saving, restoring, hashing, the wire and recordings go through this alone."""

import struct
from typing import Any, final

from footwork.errors import FootworkError, Malformed, brief, suggestion
from footwork.state.schema import Schema

# A tuple of field values for each schema. It never changes, so it can be kept and shared.
Values = tuple[Any, ...]


@final
class Record:
    """Instances of some dataclasses, with their schemas."""

    def __init__(self, schemas: list[Schema], states: tuple[Any, ...]) -> None:
        self.schemas = schemas
        self.states = states

    def save(self) -> Values:
        return tuple([self.schemas[index].save(self.states[index]) for index in range(len(self.states))])

    def restore(self, values: Values) -> None:
        for index in range(len(self.states)):
            self.schemas[index].restore(self.states[index], values[index])

    def pack(self) -> bytes:
        return b"".join([self.schemas[index].pack(self.states[index]) for index in range(len(self.states))])

    def words(self) -> list[int]:
        """Exactly, as 64-bit numbers. Each field starts a new one, so that those that don't change cost nothing."""
        pieces: list[bytes] = []
        for index, schema in enumerate(self.schemas):
            for field in schema.fields:
                piece = field.pack(getattr(self.states[index], field.name))
                pieces.append(piece + bytes(-len(piece) % 8))
        data = b"".join(pieces)
        return list(struct.unpack(f"<{len(data) // 8}q", data))

    def by_label(self, only_shown: bool) -> dict[str, Any]:
        """As "owner.field"."""
        values: dict[str, Any] = {}
        for index, schema in enumerate(self.schemas):
            for field in schema.shown if only_shown else schema.fields:
                values[field.label] = getattr(self.states[index], field.name)
        return values

    def quantize(self, out: list[int]) -> None:
        """Append the shown fields."""
        for index, schema in enumerate(self.schemas):
            for field in schema.shown:
                field.quantize(getattr(self.states[index], field.name), out)

    def copy_of(self, index: int) -> Any:
        schema = self.schemas[index]
        copy = schema.new()
        schema.restore(copy, schema.save(self.states[index]))
        return copy

    def change(self, index: int, changes: dict[str, Any]) -> None:
        """Set some fields of one state: all of them or, if one is refused, none."""
        schema = self.schemas[index]
        fields = {field.name: field for field in schema.fields}
        for name in changes:
            if name not in fields:
                owner = brief(schema.owner)
                raise FootworkError(f"the state of {owner} has no field {brief(name)}; {suggestion(name, fields)}")
        for name, value in {name: fields[name].checked(value) for name, value in changes.items()}.items():
            setattr(self.states[index], name, value)


def from_words(schemas: list[Schema], words: list[int]) -> Record:
    try:
        return unpacked(schemas, struct.pack(f"<{len(words)}q", *words), 8)
    except struct.error:
        raise Malformed("a state is out of range") from None


def unpacked(schemas: list[Schema], data: bytes, alignment: int = 1) -> Record:
    """A new record from what `pack` gave, to be checked before it is used."""
    states, end = tuple([schema.new() for schema in schemas]), 0
    try:
        for index, schema in enumerate(schemas):
            for field in schema.fields:
                value, end = field.unpack(data, end)
                setattr(states[index], field.name, value)
                end += -end % alignment
    except struct.error:
        end = -1
    if end != len(data):
        raise Malformed("a state doesn't fit its profile")
    return Record(schemas, states)
