"""The few branches of a tree that are near one place, so that a query there costs no more in a large level."""

from typing import Final, final

from mypy_extensions import i64

from footwork.geometry.trees.tree import Node, Tree, encloses, overlaps
from footwork.geometry.triangle import Triangle, as_triangle
from footwork.geometry.vector import Vec, offset, zero

# Metres round a query that the branches are chosen for.
MARGIN: Final = 3.0
MAX_BRANCHES: Final = 6


@final
class Neighbourhood:
    """It gives the same answers as the tree, in the same order."""

    def __init__(self) -> None:
        self._tree: Tree | None = None
        self._branches: list[Node] = []
        self._low = zero()
        self._high = zero()

    def gather(self, tree: Tree, low: Vec, high: Vec, near: list[Triangle]) -> i64:
        """Write the tree's triangles over the start of `near`. Returns how many."""
        self._cover(tree, low, high)
        count: i64 = 0
        for branch in self._branches:
            if overlaps(branch, low, high):
                count = _gather(tree, branch, low, high, near, count)
        return count

    def _cover(self, tree: Tree, low: Vec, high: Vec) -> None:
        if tree is self._tree and encloses(self._low, self._high, low, high):
            return
        self._tree, self._low, self._high = tree, offset(low, -MARGIN), offset(high, MARGIN)
        self._branches.clear()
        self._descend(tree.root, MAX_BRANCHES)

    def _descend(self, node: Node, room: int) -> int:
        """Adds at most `room` branches that hold all of a node that is near. Returns how many."""
        left, right = node.left, node.right
        if not overlaps(node, self._low, self._high):
            return 0
        if left is not None and right is not None:
            if not overlaps(left, self._low, self._high):
                return self._descend(right, room)
            if not overlaps(right, self._low, self._high):
                return self._descend(left, room)
            if room > 1:
                used = self._descend(left, room // 2)
                return used + self._descend(right, room - used)
        self._branches.append(node)
        return 1


def _gather(tree: Tree, node: Node, low: Vec, high: Vec, near: list[Triangle], count: i64) -> i64:
    left, right = node.left, node.right
    if left is not None and right is not None:
        if overlaps(left, low, high):
            count = _gather(tree, left, low, high, near, count)
        return _gather(tree, right, low, high, near, count) if overlaps(right, low, high) else count
    for index in range(i64(node.start), i64(node.stop)):
        triangle = as_triangle(tree.items[index])
        if overlaps(triangle, low, high):
            count = keep(triangle, near, count)
    return count


def keep(triangle: Triangle, near: list[Triangle], count: i64) -> i64:
    """Write it after the first `count` of a list that grows but never shrinks. Returns the new count."""
    if count < len(near):
        near[count] = triangle
    else:
        near.append(triangle)
    return count + 1
