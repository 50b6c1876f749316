"""A part that moves, as one simulation has it: a platform, or a collider that the user places."""

from dataclasses import dataclass
from typing import Final, final

from footwork.geometry.mesh import box_corners
from footwork.geometry.rotation import Rotation, inverse, rotate, unturned
from footwork.geometry.tree import RAY_PADDING, Box, Tree
from footwork.geometry.triangle import Triangle, as_triangle
from footwork.geometry.vector import Vec, add, highest, is_zero, length, lowest, offset, sub
from footwork.state.record import Record, Values
from footwork.state.schema import Schema
from footwork.world.part import Part


@final
@dataclass
class MoverState:
    solid: bool = True
    position: Vec = (0.0, 0.0, 0.0)
    rotation: Rotation = (0.0, 0.0, 0.0, 1.0)
    next_position: Vec = (0.0, 0.0, 0.0)  # where the user has asked for it to be after the next tick
    next_rotation: Rotation = (0.0, 0.0, 0.0, 1.0)


MOVER_SCHEMAS: Final = [Schema("mover", MoverState)]


@final
class Mover(Box):
    """Its bounds hold the part both where it is and where it was a tick ago."""

    def __init__(self, part: Part, index: int) -> None:
        super().__init__(part.low, part.high)
        self.part = part
        self.index = index
        self.tree = Tree([triangle for triangle in part.triangles if not is_zero(triangle.normal)])
        self.position = part.pivot
        self.rotation = unturned()
        self.last_position = part.pivot
        self.last_rotation = unturned()
        self.next_position = part.pivot
        self.next_rotation = unturned()
        self.solid = True
        self.moved = False
        self.record = Record(MOVER_SCHEMAS, (self,))  # it has the fields itself, which are quicker to read
        self._corners = box_corners(part.low, part.high)

    def advance(self, position: Vec, rotation: Rotation) -> None:
        self.last_position, self.last_rotation = self.position, self.rotation
        self.position, self.rotation = position, rotation
        self.moved = position != self.last_position or rotation != self.last_rotation
        low = high = self.to_world(self._corners[0])
        for corner in self._corners:
            now = self.to_world(corner)
            before = add(self.last_position, rotate(self.last_rotation, sub(corner, self.part.pivot)))
            low, high = lowest(low, lowest(now, before)), highest(high, highest(now, before))
        self.low, self.high = low, high

    def put(self, position: Vec, rotation: Rotation) -> None:
        """Be there, without having travelled."""
        self.position, self.rotation = position, rotation
        self.next_position, self.next_rotation = position, rotation
        self.advance(position, rotation)

    def restore(self, values: Values) -> None:
        self.record.restore(values)
        self.advance(self.position, self.rotation)  # so that it hasn't travelled

    def to_world(self, point: Vec) -> Vec:
        return add(self.position, rotate(self.rotation, sub(point, self.part.pivot)))

    def to_part(self, point: Vec) -> Vec:
        return add(self.part.pivot, rotate(inverse(self.rotation), sub(point, self.position)))

    def turned(self, direction: Vec) -> Vec:
        """What this tick's turn makes of a direction."""
        if self.rotation == self.last_rotation:
            return direction
        return rotate(self.rotation, rotate(inverse(self.last_rotation), direction))

    def shift(self, point: Vec) -> Vec:
        """How far this tick carries a point that is fixed to the part."""
        arm = sub(point, self.last_position)
        return add(sub(self.position, self.last_position), sub(self.turned(arm), arm))

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append the triangles that may overlap a box, as they stand now."""
        reach = 0.5 * length(sub(high, low))
        center = self.to_part((0.5 * (low[0] + high[0]), 0.5 * (low[1] + high[1]), 0.5 * (low[2] + high[2])))
        start = len(found)
        self.tree.gather(offset(center, -reach), offset(center, reach), found)
        self._place(found, start)

    def gather_along(self, origin: Vec, span: Vec, found: list[Box], padding: float = RAY_PADDING) -> None:
        start = len(found)
        self.tree.gather_along(self.to_part(origin), rotate(inverse(self.rotation), span), found, padding)
        self._place(found, start)

    def _place(self, found: list[Box], start: int) -> None:
        for index in range(start, len(found)):
            built = as_triangle(found[index])
            placed = Triangle(self.to_world(built.a), self.to_world(built.b), self.to_world(built.c))
            placed.normal = rotate(self.rotation, built.normal)
            placed.mover, placed.one_way, placed.closed = self.index, built.one_way, built.closed
            found[index] = placed
