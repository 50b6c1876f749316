"""The types of what users pass in, as a type checker sees them. `arguments` checks the same at run time."""

from typing import Annotated, Protocol, SupportsFloat, TypeVar

T = TypeVar("T")

# A parameter that its function checks itself. The build compiles it as `object`, or compiled code would refuse a wrong
# value first, with a bare TypeError.
Checked = Annotated[T, "checked"]


class VectorLike(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> SupportsFloat: ...
