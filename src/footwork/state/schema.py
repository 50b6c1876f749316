"""The fields of one dataclass of declared state."""

import dataclasses
import struct
from inspect import get_annotations
from typing import Any, Final, final

from footwork.arguments import require
from footwork.errors import FootworkError
from footwork.state.fields import Field


@final
@dataclasses.dataclass(frozen=True)
class Nothing:
    """The settings or the state of a move or a behaviour that has none."""


NOTHING: Final = Nothing()


def is_dataclass(kind: object) -> bool:
    return isinstance(kind, type) and dataclasses.is_dataclass(kind)


@final
class FieldRun:
    """Fields in a row that one call can pack; or else one sequence, or one str."""

    def __init__(self, fields: list[Field]) -> None:
        self.fields = fields
        self.pack_numbers: Any = struct.Struct("<" + "".join([field.code for field in fields])).pack

    def pack(self, state: object) -> bytes:
        numbers: list[object] = []
        plain = True
        for field in self.fields:
            value = getattr(state, field.name)
            if field.most or field.is_text:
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
        require(is_dataclass(state_class), state_class, f"{owner}'s State", "a dataclass")
        declared = {field.name for field in dataclasses.fields(state_class)} | set(get_annotations(state_class))
        for name, value in vars(state_class).items():
            if name not in declared and not name.startswith("__") and isinstance(value, (int, float, tuple, list)):
                raise FootworkError(f"{owner}.{name} needs a type annotation, or it isn't a field and won't be saved")
        self.owner = owner
        self.state_class: Any = state_class
        self.fields = [Field(owner, field) for field in dataclasses.fields(state_class)]
        self.shown = [field for field in self.fields if field.precision > 0.0]
        self.kept = [field for field in self.fields if field.keep]
        rows: list[list[Field]] = []
        for each in self.fields:
            if not rows or each.most or each.is_text or rows[-1][-1].most or rows[-1][-1].is_text:
                rows.append([])
            rows[-1].append(each)
        self._runs = [FieldRun(row) for row in rows]

    def new(self) -> Any:
        return NOTHING if self.state_class is Nothing else self.state_class()

    def renewed(self, state: object) -> Any:
        """A new one that has the kept fields of an old."""
        new = self.new()
        for field in self.kept:
            setattr(new, field.name, getattr(state, field.name))
        return new

    def save(self, state: object) -> tuple[Any, ...]:
        return tuple([getattr(state, field.name) for field in self.fields])

    def restore(self, state: object, values: tuple[Any, ...]) -> None:
        for index in range(len(self.fields)):
            setattr(state, self.fields[index].name, values[index])

    def pack(self, state: object) -> bytes:
        if len(self._runs) == 1:
            return self._runs[0].pack(state)
        return b"".join([run.pack(state) for run in self._runs])

    def form(self) -> str:
        """Equal for two schemas whose bytes mean the same."""
        return " ".join([f"{each.name}:{each.code}:{each.most}:{each.precision}" for each in self.fields])
