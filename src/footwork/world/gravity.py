"""Gravity fields, and which of them a body obeys.

A body remembers a tuple of fields' indices: those that it is in, the winner first. Where it has left them all and the
level has no default, the tuple is the last winner's index with its bits flipped.
"""

from typing import Final, final

from footwork.geometry.closest import between_segments
from footwork.geometry.trees.dynamic_tree import BoxSet
from footwork.geometry.trees.tree import Box
from footwork.geometry.vector import Vec, highest, is_zero, length, lowest, offset, scale, sub, unit, zero
from footwork.world.layout.part import Addition, Volume

MAX_FIELDS: Final = 4096
MAX_NESTED: Final = 16
NO_FIELD: Final = -1


@final
class GravityField(Addition):
    """It pulls along `direction`, or if that is zero toward the segment from `start` to `end`."""

    def __init__(self, start: Vec, end: Vec, direction: Vec, reach: float, box: Volume | None) -> None:
        low = offset(lowest(start, end), -reach) if box is None else box.low
        super().__init__("gravity", "", low, offset(highest(start, end), reach) if box is None else box.high)
        self.start = start
        self.end = end
        self.direction = direction
        self.reach = reach  # from the segment, where there is no box
        self.box = box
        self.priority = 0
        self.scale = 1.0
        self.index = 0

    def holds(self, point: Vec) -> bool:
        return length(self._from_core(point)) <= self.reach if self.box is None else self.box.holds(point)

    def up(self, point: Vec) -> Vec:
        """Zero at its very core."""
        return unit(self._from_core(point)) if is_zero(self.direction) else scale(self.direction, -1.0)

    def distance(self, point: Vec) -> float:
        if self.box is None:
            return length(self._from_core(point)) - self.reach
        return length(sub(point, highest(self.low, lowest(self.high, point))))

    def _from_core(self, point: Vec) -> Vec:
        return sub(point, between_segments(point, zero(), self.start, sub(self.end, self.start))[1])


@final
class Gravity:
    """All of a level's."""

    def __init__(self, default_up: Vec, has_default: bool) -> None:
        self.default_up = default_up
        self.has_default = has_default
        self.fields: list[GravityField] = []  # one that is removed keeps its place, since bodies remember indices
        self.regions = BoxSet()

    def enter(self, point: Vec, before: tuple[int, ...]) -> tuple[int, ...]:
        """What a body remembers once it has come to a point."""
        if not self.fields:
            return before
        inside = self._holding(point)
        ranked = [index for index in before if index in inside]
        for index in inside:
            if index not in ranked:  # behind its equals, which were entered first
                place = 0
                while place < len(ranked) and self.fields[ranked[place]].priority >= self.fields[index].priority:
                    place += 1
                ranked.insert(place, index)
        if ranked or self.has_default or self.regions.tree.root is None:
            return tuple(ranked[:MAX_NESTED])
        return (~(winner(before) if before and self.fields[winner(before)].present else self._nearest(point)),)

    def up(self, fields: tuple[int, ...], point: Vec) -> Vec:
        return self.fields[winner(fields)].up(point) if fields else self.default_up

    def scale(self, fields: tuple[int, ...]) -> float:
        return self.fields[winner(fields)].scale if fields else 1.0

    def _holding(self, point: Vec) -> list[int]:
        found: list[Box] = []
        self.regions.gather(point, point, found)
        return sorted([item.index for item in found if isinstance(item, GravityField) and item.holds(point)])

    def _nearest(self, point: Vec) -> int:
        return min([(field.distance(point), field.index) for field in self.fields if field.present])[1]


def winner(fields: tuple[int, ...]) -> int:
    return NO_FIELD if not fields else fields[0] if fields[0] >= 0 else ~fields[0]
