"""A level's fixed triangles: one tree over those that it started with, and a tree that changes for those added since.

Queries give the first kind in their tree's order and then the second by id, whatever the order of the edits was.
"""

from typing import cast, final

from footwork.geometry.trees.dynamic_tree import BoxSet
from footwork.geometry.trees.neighbourhood import Neighbourhood
from footwork.geometry.trees.tree import RAY_PADDING, Box, Tree
from footwork.geometry.triangle import Triangle, as_triangles
from footwork.geometry.vector import Vec, is_zero
from footwork.world.layout.part import Part


@final
class FixedSolids:
    def __init__(self, parts: list[Part]) -> None:
        items: list[Box] = []
        for part in parts:
            for triangle in part.triangles:
                if not is_zero(triangle.normal):
                    items.append(triangle)
        self.tree = Tree(items)
        self.added = BoxSet()
        self._first = set(parts)
        self._parts = Tree([part for part in parts])  # noqa: C416  (as a list of boxes)

    def add(self, part: Part) -> None:
        part.present = True
        if part not in self._first:
            self.added.add(part)
        else:
            for triangle in part.triangles:
                triangle.show()

    def remove(self, part: Part) -> None:
        part.present = False
        if not self.added.discard(part):
            for triangle in part.triangles:
                triangle.hide()

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append the triangles that overlap a box."""
        self.tree.gather(low, high, found)
        self._gather_added(low, high, found)

    def gather_near(self, neighbourhood: Neighbourhood, low: Vec, high: Vec) -> list[Triangle]:
        """The same, for one who keeps asking about one place."""
        found = neighbourhood.gather(self.tree, low, high)
        self._gather_added(low, high, found)
        return as_triangles(found)

    def _gather_added(self, low: Vec, high: Vec, found: list[Box]) -> None:
        if self.added.tree.root is not None:
            near: list[Box] = []
            self.added.gather(low, high, near)
            for part in _in_order(near):
                part.tree().gather(low, high, found)

    def gather_along(self, origin: Vec, span: Vec, found: list[Box], padding: float = RAY_PADDING) -> None:
        self.tree.gather_along(origin, span, found, padding)
        if self.added.tree.root is not None:
            near: list[Box] = []
            self.added.tree.gather_along(origin, span, padding, near)
            for part in _in_order(near):
                part.tree().gather_along(origin, span, found, padding)

    def parts_in(self, low: Vec, high: Vec) -> list[Part]:
        found: list[Box] = []
        self._parts.gather(low, high, found)
        self.added.gather(low, high, found)
        return [part for part in _in_order(found) if part.present]


def _in_order(found: list[Box]) -> list[Part]:
    parts = cast(list[Part], found)
    if len(parts) > 1:
        parts.sort(key=_rank)
    return parts


def _rank(part: Part) -> tuple[int, int]:
    return part.piece, part.strip
