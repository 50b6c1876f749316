"""A tree of boxes over anything that has bounds.

Every query reports its items in the same order, that of the leaves. So a cached answer for a larger box, once
filtered, is the answer for a smaller one, and a cache can't change a result.
"""

from math import inf
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.geometry.vector import Vec, add, highest, lowest, sub, zero

LEAF_SIZE: Final = 4
MANY: Final = 32
# Past this depth a node is split by count, which bounds the depth however the items are spread.
SPATIAL_DEPTH: Final = 48
RAY_PADDING: Final = 1e-7

# Of some items: the least and the greatest of their doubled centres, and the greatest of their sizes.
Spread = tuple[Vec, Vec, Vec]


@mypyc_attr(acyclic=True)
class Box:
    def __init__(self, low: Vec, high: Vec) -> None:
        self.low = low
        self.high = high


def overlaps(box: Box, low: Vec, high: Vec) -> bool:
    a, b = box.low, box.high
    # One branch and not six, since a processor can predict none of them.
    across = (a[0] <= high[0]) & (b[0] >= low[0]) & (a[2] <= high[2]) & (b[2] >= low[2])
    return across & (a[1] <= high[1]) & (b[1] >= low[1])


@final
@mypyc_attr(acyclic=True)
class Node(Box):
    def __init__(self, low: Vec, high: Vec, start: int, stop: int) -> None:
        super().__init__(low, high)
        self.start = start
        self.stop = stop
        self.left: Node | None = None
        self.right: Node | None = None


@final
class Tree:
    def __init__(self, items: list[Box]) -> None:
        """Takes over `items`, and reorders them."""
        self.items = items
        count = len(items)
        self.root = _build(items, 0, count, 0, _spread_of(items, 0, count)) if items else Node(zero(), zero(), 0, 0)

    def gather(self, low: Vec, high: Vec, found: list[Box]) -> None:
        """Append the items that overlap a box."""
        self.gather_in(self.root, low, high, found)

    def gather_along(self, origin: Vec, span: Vec, found: list[Box], padding: float = RAY_PADDING) -> None:
        """Append the items whose padded boxes the segment from `origin` to `origin + span` crosses."""
        self._gather_along(self.root, origin, inverses(span), padding, found)

    def gather_in(self, node: Node, low: Vec, high: Vec, found: list[Box]) -> None:
        if not overlaps(node, low, high):
            return
        left, right = node.left, node.right
        if left is not None and right is not None:
            self.gather_in(left, low, high, found)
            self.gather_in(right, low, high, found)
            return
        for index in range(node.start, node.stop):
            item = self.items[index]
            if overlaps(item, low, high):
                found.append(item)

    def _gather_along(self, node: Node, origin: Vec, inverse: Vec, padding: float, found: list[Box]) -> None:
        if not _crossed(node, origin, inverse, padding):
            return
        left, right = node.left, node.right
        if left is not None and right is not None:
            self._gather_along(left, origin, inverse, padding, found)
            self._gather_along(right, origin, inverse, padding, found)
            return
        for index in range(node.start, node.stop):
            item = self.items[index]
            if _crossed(item, origin, inverse, padding):
                found.append(item)


def is_along(item: Box, origin: Vec, inverse: Vec) -> bool:
    """Whether `Tree.gather_along` would report it, for the span that has these `inverses`."""
    return _crossed(item, origin, inverse, RAY_PADDING)


def is_within(item: Box, origin: Vec, span: Vec, padding: float) -> bool:
    return _crossed(item, origin, inverses(span), padding)


def encloses(outer_low: Vec, outer_high: Vec, low: Vec, high: Vec) -> bool:
    a, b = outer_low, outer_high
    return (
        a[0] <= low[0] and a[1] <= low[1] and a[2] <= low[2] and b[0] >= high[0] and b[1] >= high[1] and b[2] >= high[2]
    )


def inverses(span: Vec) -> Vec:
    return (_inverse(span[0]), _inverse(span[1]), _inverse(span[2]))


def _inverse(value: float) -> float:
    return 1.0 / value if abs(value) > 1e-200 else 1e200


def _crossed(box: Box, origin: Vec, inverse: Vec, padding: float) -> bool:
    low, high = box.low, box.high
    x0, x1 = (low[0] - padding - origin[0]) * inverse[0], (high[0] + padding - origin[0]) * inverse[0]
    y0, y1 = (low[1] - padding - origin[1]) * inverse[1], (high[1] + padding - origin[1]) * inverse[1]
    z0, z1 = (low[2] - padding - origin[2]) * inverse[2], (high[2] + padding - origin[2]) * inverse[2]
    enters = max(max(min(x0, x1), min(y0, y1)), max(min(z0, z1), 0.0))
    leaves = min(min(max(x0, x1), max(y0, y1)), min(max(z0, z1), 1.0))
    return enters <= leaves


def _build(items: list[Box], start: int, stop: int, depth: int, spread: Spread) -> Node:
    if stop - start <= LEAF_SIZE:
        low, high = items[start].low, items[start].high
        for index in range(start + 1, stop):
            item = items[index]
            low, high = lowest(low, item.low), highest(high, item.high)
        return Node(low, high, start, stop)
    middle, before, after = _partition(items, start, stop, spread) if depth < SPATIAL_DEPTH else (start, spread, spread)
    if not start < middle < stop:
        middle = (start + stop) // 2
        before, after = _spread_of(items, start, middle), _spread_of(items, middle, stop)
    left, right = _build(items, start, middle, depth + 1, before), _build(items, middle, stop, depth + 1, after)
    node = Node(lowest(left.low, right.low), highest(left.high, right.high), start, stop)
    node.left, node.right = left, right
    return node


def _partition(items: list[Box], start: int, stop: int, spread: Spread) -> tuple[int, Spread, Spread]:
    """Split across the middle of the axis on which the centres are most spread."""
    low, high, sizes = spread
    x, y, z = sub(high, low)
    axis = 0 if x >= y and x >= z else 1 if y >= z else 2
    # A few very long items would stretch every box below them, so they get a branch of their own.
    long = 0.25 * _on_axis((x, y, z), axis)
    if stop - start > MANY and _on_axis(sizes, axis) > long:
        parts = _bring_forward(items, start, stop, axis, long, -inf)
        if start < parts[0] < start + (stop - start) // 2:
            return parts
    return _bring_forward(items, start, stop, axis, inf, (_on_axis(low, axis) + _on_axis(high, axis)) / 2.0)


def _bring_forward(
    items: list[Box], start: int, stop: int, axis: int, long: float, cut: float
) -> tuple[int, Spread, Spread]:
    """Put first the items that are over `long`, or whose doubled centre is before `cut`. Returns where they end.

    Both sides are measured on the way, because a second pass over a large level would wait on memory.
    """
    middle, before, after = start, _no_spread(), _no_spread()
    for index in range(start, stop):
        item = items[index]
        low, high = _on_axis(item.low, axis), _on_axis(item.high, axis)
        if high - low > long or low + high < cut:
            if index != middle:
                items[index], items[middle] = items[middle], item
            middle, before = middle + 1, _widened(before, item)
        else:
            after = _widened(after, item)
    return middle, before, after


def _spread_of(items: list[Box], start: int, stop: int) -> Spread:
    spread = _no_spread()
    for index in range(start, stop):
        spread = _widened(spread, items[index])
    return spread


def _no_spread() -> Spread:
    return (inf, inf, inf), (-inf, -inf, -inf), zero()


def _widened(spread: Spread, item: Box) -> Spread:
    center = add(item.low, item.high)
    return lowest(spread[0], center), highest(spread[1], center), highest(spread[2], sub(item.high, item.low))


def _on_axis(a: Vec, axis: int) -> float:
    return a[0] if axis == 0 else a[1] if axis == 1 else a[2]
