"""A tree of boxes over things that move, come and go. Each has some room to move in before the tree must change."""

from typing import Final, final

from footwork.geometry.trees.tree import Box, encloses, is_within, overlaps
from footwork.geometry.vector import Vec, highest, lowest, offset, sub, zero

MARGIN: Final = 0.25  # metres


@final
class Branch(Box):
    def __init__(self, item: Box | None) -> None:
        super().__init__(zero(), zero())
        self.item = item  # of a leaf
        self.parent: Branch | None = None
        self.children: list[Branch] = []
        self.height = 0

    def adopt(self, first: "Branch", second: "Branch") -> None:
        self.children, first.parent, second.parent = [first, second], self, self
        self.low, self.high = lowest(first.low, second.low), highest(first.high, second.high)
        self.height = 1 + max(first.height, second.height)


@final
class DynamicTree:
    """The order of a query's results depends on the tree's history, so callers must sort them."""

    def __init__(self) -> None:
        self.root: Branch | None = None
        self.edits = 0  # changes with the tree's own boxes
        self.moves = 0  # changes whenever an item does

    def insert(self, leaf: Branch) -> None:
        item, sibling = leaf.item, self.root
        if item is not None:
            leaf.low, leaf.high = offset(item.low, -MARGIN), offset(item.high, MARGIN)
        self.edits, self.moves = self.edits + 1, self.moves + 1
        if sibling is None:
            self.root, leaf.parent = leaf, None
            return
        while sibling.children:
            first, second = sibling.children
            sibling = first if _growth(first, leaf) <= _growth(second, leaf) else second
        fork, above = Branch(None), sibling.parent
        fork.adopt(sibling, leaf)
        self._replace(above, sibling, fork)

    def remove(self, leaf: Branch) -> None:
        fork, leaf.parent = leaf.parent, None
        self.edits, self.moves = self.edits + 1, self.moves + 1
        if fork is None:
            self.root = None
        else:
            self._replace(fork.parent, fork, fork.children[1 if fork.children[0] is leaf else 0])
            fork.children = []

    def update(self, leaf: Branch, low: Vec, high: Vec) -> None:
        """Its item now has these bounds."""
        self.moves += 1
        if not encloses(leaf.low, leaf.high, low, high) or not encloses(
            offset(low, -4.0 * MARGIN), offset(high, 4.0 * MARGIN), leaf.low, leaf.high
        ):
            self.remove(leaf)
            self.insert(leaf)

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append the items that overlap a box, and any others that could before `edits` changes."""
        if self.root is not None:
            _gather(self.root, low, high, found)

    def gather_along(self, origin: Vec, span: Vec, padding: float, found: list[Box]) -> None:
        if self.root is not None:
            _gather_along(self.root, origin, span, padding, found)

    def _replace(self, parent: Branch | None, old: Branch, new: Branch) -> None:
        new.parent = parent
        if parent is None:
            self.root = new
        else:
            parent.children[0 if parent.children[0] is old else 1] = new
        while parent is not None:
            _balance(parent)
            parent = parent.parent


@final
class BoxSet:
    """Things that come and go, and never move."""

    def __init__(self) -> None:
        self.tree = DynamicTree()
        self._leaves: dict[Box, Branch] = {}

    def add(self, item: Box) -> None:
        self._leaves[item] = Branch(item)
        self.tree.insert(self._leaves[item])

    def discard(self, item: Box) -> bool:
        """Returns whether it was there."""
        leaf = self._leaves.pop(item, None)
        if leaf is not None:
            self.tree.remove(leaf)
        return leaf is not None

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append those that overlap a box, in no fixed order."""
        near: list[Box] = []
        self.tree.gather(low, high, near)
        for item in near:
            if overlaps(item, low, high):
                found.append(item)


def _balance(branch: Branch) -> None:
    """Things added in a row would otherwise make a chain."""
    first, second = branch.children
    tall, short = (first, second) if first.height >= second.height else (second, first)
    if tall.height - short.height <= 1:
        branch.adopt(first, second)
        return
    deep, other = tall.children
    if other.height > deep.height or (other.height == deep.height and _growth(deep, short) < _growth(other, short)):
        deep, other = other, deep
    tall.adopt(other, short)
    branch.adopt(tall, deep)


def _growth(branch: Branch, leaf: Branch) -> float:
    """Mostly by how much its box would grow; among equals, the smaller."""
    x, y, z = sub(highest(branch.high, leaf.high), lowest(branch.low, leaf.low))
    width, height, depth = sub(branch.high, branch.low)
    return x + y + z - 0.9 * (width + height + depth)


def _gather(branch: Branch, low: Vec, high: Vec, found: list[Box]) -> None:
    if overlaps(branch, low, high):
        if branch.item is not None:
            found.append(branch.item)
        for child in branch.children:
            _gather(child, low, high, found)


def _gather_along(branch: Branch, origin: Vec, span: Vec, padding: float, found: list[Box]) -> None:
    if is_within(branch, origin, span, padding):
        if branch.item is not None:
            found.append(branch.item)
        for child in branch.children:
            _gather_along(child, origin, span, padding, found)
