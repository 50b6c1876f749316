"""The types of what users pass in, as a type checker sees them. `arguments` checks the same at run time."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Any, Protocol, SupportsFloat, TypeAlias, TypeVar

T = TypeVar("T")

# A parameter that its function checks itself. The build compiles it as `object`, or compiled code would refuse a wrong
# value first, with a bare TypeError.
Checked = Annotated[T, "checked"]

StateValue = bool | int | float | str | tuple[Any, ...]

if TYPE_CHECKING:
    import numpy
    import numpy.typing
    import typing_extensions

    ArrayLike: TypeAlias = numpy.typing.ArrayLike
    Distances: TypeAlias = numpy.typing.NDArray[numpy.float64]
    # With defaults, so that a user can subclass a bare `Move`.
    SettingsT = typing_extensions.TypeVar("SettingsT", default=Any)
    StateT = typing_extensions.TypeVar("StateT", default=Any)
else:
    SettingsT, StateT = TypeVar("SettingsT"), TypeVar("StateT")


class VectorLike(Protocol):
    """Any sequence of numbers: a tuple, a list, an array or an engine's vector."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> SupportsFloat: ...


class Ignorable(Protocol):
    """A character, an entity or a collider, or a character's or an entity's pose."""

    @property
    def name(self) -> str: ...

    @property
    def position(self) -> tuple[float, float, float]: ...


SettingValue = bool | int | float | str | VectorLike
BoxLike = Checked[Collection[VectorLike]]  # two opposite corners
BallLike = Checked[tuple[VectorLike, float]]  # a center and a radius
MeshLike = Checked[tuple[Collection[VectorLike], Collection[VectorLike]]]  # vertices and faces
