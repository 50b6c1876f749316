"""`Collider`: a user's handle on a moving part of the level."""

from typing import final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.entity.node import Node
from footwork.geometry.rotation import Rotation
from footwork.geometry.vector import Vec


@final
class Collider:
    """A moving part of one simulation, from `Simulation.collider`."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._mover = node.mover

    @property
    def part(self) -> int:
        """As a hit on it gives."""
        return self._node.id

    @property
    def name(self) -> str:
        """As it was added."""
        return self._mover.part.name

    @property
    def position(self) -> Vec:
        """Where its pivot is."""
        return self._node.position()

    @property
    def rotation(self) -> Rotation:
        """A quaternion (x, y, z, w), from how it was added."""
        return self._mover.rotation

    @property
    def solid(self) -> bool:
        """Set it to switch the collider off and on."""
        return self._mover.solid

    @solid.setter
    def solid(self, value: Checked[bool]) -> None:
        self._node.set_solid(arguments.instance(value, bool, "solid"))

    def move_to(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Travel there during the next tick, carrying and pushing characters."""
        self._node.move_to(position, rotation, angle)

    def teleport(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Be there now, without passing what lies between."""
        self._node.teleport(position, rotation, angle)

    def __repr__(self) -> str:
        return f"<Collider {self.name!r} at {self.position}>"
