"""A level's fixed triangles: one tree over those that it started with, and a tree that changes for those added since.

Queries give the first kind in their tree's order and then the second by id, whatever the order of the edits was.
"""

from typing import cast, final

from mypy_extensions import i64

from footwork.geometry.trees.dynamic_tree import BoxSet
from footwork.geometry.trees.fan import Fan, descend
from footwork.geometry.trees.neighbourhood import Neighbourhood, keep
from footwork.geometry.trees.ray import Ray
from footwork.geometry.trees.ray_tree import Quad, ray_tree
from footwork.geometry.trees.tree import RAY_PADDING, Box, Tree
from footwork.geometry.triangle import END, Triangle, as_triangles
from footwork.geometry.vector import Vec, is_zero
from footwork.world.layout.part import Part


@final
class FixedSolids:
    def __init__(self, parts: list[Part], up: Vec) -> None:
        items: list[Box] = []
        for part in parts:
            for triangle in part.triangles:
                if not is_zero(triangle.normal):
                    items.append(triangle)
        self.tree = Tree(items)
        self.added = BoxSet()
        self._up = up
        self._ray_tree: Quad | None = None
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

    def gather_near(self, neighbourhood: Neighbourhood, low: Vec, high: Vec, near: list[Triangle]) -> i64:
        """The same, for one who keeps asking about one place. It writes them over `near`, then END, and counts them."""
        count = neighbourhood.gather(self.tree, low, high, near)
        if self.added.tree.root is not None:
            found: list[Box] = []
            self._gather_added(low, high, found)
            for triangle in as_triangles(found):
                count = keep(triangle, near, count)
        keep(END, near, count)
        return count

    def _gather_added(self, low: Vec, high: Vec, found: list[Box]) -> None:
        if self.added.tree.root is not None:
            near: list[Box] = []
            self.added.gather(low, high, near)
            for part in _in_order(near):
                part.tree().gather(low, high, found)

    def gather_along(self, origin: Vec, span: Vec, found: list[Box], padding: float = RAY_PADDING) -> None:
        self.tree.gather_along(origin, span, found, padding)
        self._gather_added_along(origin, span, found, padding)

    def _gather_added_along(self, origin: Vec, span: Vec, found: list[Box], padding: float) -> None:
        if self.added.tree.root is not None:
            near: list[Box] = []
            self.added.tree.gather_along(origin, span, padding, near)
            for part in _in_order(near):
                part.tree().gather_along(origin, span, found, padding)

    def trace(self, ray: Ray) -> None:
        """For one of many rays, whose distance is all that matters."""
        descend(self._ray_root(), ray)
        self._trace_added(ray)

    def trace_fan(self, fan: Fan) -> None:
        fan.descend(self._ray_root())
        for index in range(0 if self.added.tree.root is None else fan.count):
            self._trace_added(fan.rays[index])

    def _ray_root(self) -> Quad:
        if self._ray_tree is None:
            self._ray_tree = ray_tree(as_triangles(self.tree.items), self._up)
        return self._ray_tree

    def _trace_added(self, ray: Ray) -> None:
        if self.added.tree.root is not None:
            found: list[Box] = []
            self._gather_added_along(ray.origin, ray.span, found, RAY_PADDING)
            ray.among(as_triangles(found))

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
