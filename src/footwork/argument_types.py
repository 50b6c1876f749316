"""The types of what users pass in, as a type checker sees them. `arguments` checks the same at run time."""

from typing import TYPE_CHECKING, Annotated, Any, Protocol, SupportsFloat, TypeVar

T = TypeVar("T")

# A parameter that its function checks itself. The build compiles it as `object`, or compiled code would refuse a wrong
# value first, with a bare TypeError.
Checked = Annotated[T, "checked"]

SettingValue = bool | int | float | str
StateValue = bool | int | float | tuple[Any, ...]

if TYPE_CHECKING:  # with defaults, so that a user can subclass a bare `Move`
    import typing_extensions

    SettingsT = typing_extensions.TypeVar("SettingsT", default=Any)
    StateT = typing_extensions.TypeVar("StateT", default=Any)
else:
    SettingsT, StateT = TypeVar("SettingsT"), TypeVar("StateT")


class VectorLike(Protocol):
    """Any sequence of numbers: a tuple, a list, an array or an engine's vector."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> SupportsFloat: ...
