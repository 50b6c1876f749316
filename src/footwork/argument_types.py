"""The types of what users pass in, as a type checker sees them. `arguments` checks the same at run time."""

from typing import Annotated, TypeVar

T = TypeVar("T")

# A parameter that its function checks itself. The build compiles it as `object`, or compiled code would refuse a wrong
# value first, with a bare TypeError.
Checked = Annotated[T, "checked"]
