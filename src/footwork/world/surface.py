"""`Surface`: what ground is like to move on."""

from typing import Final, final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.geometry.vector import Vec

MAX_NAME: Final = 200


@final
class Surface:
    """What a solid is like to stand on. Its `name` is for your footsteps.

    `grip` multiplies acceleration and braking, and `pace` the top speed. `bounce` is the share of a landing's speed
    that it gives back. `flow` carries what stands on it, in metres a second, as a conveyor does.
    """

    def __init__(
        self,
        name: Checked[str] = "",
        *,
        grip: Checked[float] = 1.0,
        pace: Checked[float] = 1.0,
        bounce: Checked[float] = 0.0,
        flow: VectorLike = (0.0, 0.0, 0.0),
    ) -> None:
        self._name = arguments.instance(name, str, "name")
        arguments.require(len(self._name) <= MAX_NAME, name, "name", f"at most {MAX_NAME} characters")
        self._grip = arguments.number(grip, "grip", 0.0, 100.0)
        self._pace = arguments.number(pace, "pace", 0.0, 10.0)
        self._bounce = arguments.number(bounce, "bounce", 0.0, 10.0)
        self._flow = arguments.vector(flow, "flow", True)
        arguments.require(all(abs(each) <= 1000.0 for each in self._flow), flow, "flow", "at most 1,000 m/s")

    @property
    def name(self) -> str:
        """As a character's `surface` gives it."""
        return self._name

    @property
    def grip(self) -> float:
        """Under 1 it is slippery."""
        return self._grip

    @property
    def pace(self) -> float:
        """Under 1 it is slow going."""
        return self._pace

    @property
    def bounce(self) -> float:
        """At 1, a character comes back up to the height that it fell from."""
        return self._bounce

    @property
    def flow(self) -> Vec:
        """It turns with a part that turns."""
        return self._flow

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surface) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return (
            f"Surface({self._name!r}, grip={self._grip}, pace={self._pace}, bounce={self._bounce}, flow={self._flow})"
        )


PLAIN: Final = Surface()
