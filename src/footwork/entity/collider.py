"""`Collider`: a user's handle on a moving part of the level."""

from typing import final

from footwork import arguments
from footwork.argument_types import Checked, VectorLike
from footwork.errors import FootworkError, brief
from footwork.geometry.rotation import Rotation, about
from footwork.geometry.vector import Vec
from footwork.world.mover import Mover
from footwork.world.world import World


@final
class Collider:
    """A moving part of one simulation, from `Simulation.collider`."""

    def __init__(self, world: World, mover: Mover) -> None:
        self._world = world
        self._mover = mover

    @property
    def name(self) -> str:
        """As it was added."""
        return self._mover.part.name

    @property
    def position(self) -> Vec:
        """Where its pivot is."""
        return self._mover.position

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
        solid = arguments.instance(value, bool, "solid")
        if solid != self._mover.solid:
            self._mover.solid = solid
            self._world.stamp += 1
            self._world.disturbed = True

    def move_to(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Travel there during the next tick, carrying and pushing characters."""
        self._mover.next_position, self._mover.next_rotation = self._pose(position, rotation, angle)

    def teleport(
        self,
        position: VectorLike | None = None,
        *,
        rotation: VectorLike | None = None,
        angle: Checked[float | None] = None,
    ) -> None:
        """Be there now, without passing what lies between."""
        place, turn = self._pose(position, rotation, angle)
        self._mover.put(place, turn)
        self._world.stamp += 1
        self._world.disturbed = True

    def _pose(self, position: object, rotation: object, angle: object) -> tuple[Vec, Rotation]:
        mover, layout = self._mover, self._world.layout
        if not mover.part.movable:
            raise FootworkError(f"{brief(self.name)} follows its Motion; add it with movable=True to move it yourself")
        if rotation is not None and angle is not None:
            raise FootworkError("give a rotation or an angle, not both")
        place = mover.next_position if position is None else arguments.vector(position, "position", layout.planar)
        turn = mover.next_rotation if rotation is None else arguments.quaternion(rotation, "rotation")
        if angle is not None:
            turn = about((0.0, 0.0, 1.0) if layout.planar else layout.up, arguments.number(angle, "angle"))
        if layout.planar and (place[2] != 0.0 or turn[0] != 0.0 or turn[1] != 0.0):
            raise FootworkError(f"in a planar level, {brief(self.name)} must stay in the plane z = 0")
        return place, turn

    def __repr__(self) -> str:
        return f"<Collider {self.name!r} at {self.position}>"
