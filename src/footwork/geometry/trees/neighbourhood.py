"""The few branches of a tree that are near one place, so that a query there costs no more in a large level."""

from typing import Final, final

from footwork.geometry.trees.tree import Box, Node, Tree, encloses, overlaps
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

    def gather(self, tree: Tree, low: Vec, high: Vec) -> list[Box]:
        self._cover(tree, low, high)
        found: list[Box] = []
        for branch in self._branches:
            tree.gather_in(branch, low, high, found)
        return found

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
