"""A second tree over the same triangles, for casting rays by the thousand. It finds how far, and not which.

The first tree's order decides ties, so it can't change. This one is split where a ray is least likely to meet both
sides. A node holds the boxes of its four children, so a ray waits for half as many nodes and for few triangles.
"""

from math import inf, sqrt
from typing import Final, final

from mypy_extensions import mypyc_attr

from footwork.geometry.clearance import DOUBT
from footwork.geometry.trees.tree import SPATIAL_DEPTH
from footwork.geometry.triangle import END, Triangle
from footwork.geometry.vector import Vec, add, dot, highest, lerp, lowest, offset, scale, sub, zero

BINS: Final = 32
# Most rays run about level, so the top and bottom of a box count for this much less than its sides.
LEVEL_BIAS: Final = 0.6

# A box as its center, and half its size.
Extent = tuple[Vec, Vec]


@final
@mypyc_attr(acyclic=True)
class Quad:
    def __init__(self, groups: "list[Group]", depth: int) -> None:
        self.box0, self.box1 = _extent(groups, 0), _extent(groups, 1)
        self.box2, self.box3 = _extent(groups, 2), _extent(groups, 3)
        self.child0, self.child1 = _child(groups, 0, depth), _child(groups, 1, depth)
        self.child2, self.child3 = _child(groups, 2, depth), _child(groups, 3, depth)


@final
@mypyc_attr(acyclic=True)
class Pair:
    """Two triangles mostly make one face, and testing a box for each would rule out neither."""

    def __init__(self, first: Triangle, second: Triangle) -> None:
        self.first = first
        self.second = second


Child = Quad | Pair | Triangle


def ray_tree(triangles: list[Triangle], up: Vec) -> Quad:
    """Its root."""
    everything = Group(offset(scale((abs(up[0]), abs(up[1]), abs(up[2])), -LEVEL_BIAS), 1.0))
    for triangle in triangles:
        everything.add(Item(triangle))
    return Quad(_quarters(everything, 0), 0)


@final
@mypyc_attr(acyclic=True)
class Item:
    def __init__(self, triangle: Triangle) -> None:
        self.triangle = triangle
        # Its own bounds are elsewhere while an edit has hidden it.
        self.low = lowest(triangle.a, lowest(triangle.b, triangle.c))
        self.high = highest(triangle.a, highest(triangle.b, triangle.c))


@final
@mypyc_attr(acyclic=True)
class Group:
    def __init__(self, weights: Vec) -> None:
        self.weights = weights  # of the faces across each axis
        self.items: list[Item] = []
        self.low: Vec = (inf, inf, inf)
        self.high: Vec = (-inf, -inf, -inf)

    def add(self, item: Item) -> None:
        self.items.append(item)
        self.low, self.high = lowest(self.low, item.low), highest(self.high, item.high)

    def join(self, other: "Group") -> None:
        self.items += other.items
        self.low, self.high = lowest(self.low, other.low), highest(self.high, other.high)


def _extent(groups: list[Group], index: int) -> Extent:
    if index >= len(groups) or not groups[index].items:
        return zero(), (-1.0, -1.0, -1.0)  # which every ray leaves before it enters
    low, high = groups[index].low, groups[index].high
    return lerp(low, high, 0.5), offset(scale(sub(high, low), 0.5), DOUBT)


def _child(groups: list[Group], index: int, depth: int) -> Child:
    if index >= len(groups) or not groups[index].items:
        return END
    group = groups[index]
    if len(group.items) == 2:
        return Pair(group.items[0].triangle, group.items[1].triangle)
    return group.items[0].triangle if len(group.items) == 1 else Quad(_quarters(group, depth + 1), depth + 1)


def _quarters(whole: Group, depth: int) -> list[Group]:
    groups = [whole]
    while len(groups) < 4:
        areas = [_area(each.low, each.high, whole.weights) if len(each.items) > 2 else -1.0 for each in groups]
        if max(areas) < 0.0:
            break
        groups += _halves(groups.pop(areas.index(max(areas))), depth)
    return groups


def _halves(whole: Group, depth: int) -> list[Group]:
    """By the surface area heuristic, among a few cuts across each axis; or else by count."""
    best: list[Group] = []
    least, cut = inf, 0
    for axis in [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)] * (depth < SPATIAL_DEPTH):
        bins = _binned(whole, axis)
        for index in range(1, len(bins)):
            cost = _joint_cost(bins, 0, index) + _joint_cost(bins, index, len(bins))
            if cost < least:
                best, least, cut = bins, cost, index
    halves = [Group(whole.weights), Group(whole.weights)]
    for index, each in enumerate(best):
        halves[index >= cut].join(each)
    for index in range(0 if best else len(whole.items)):
        halves[2 * index >= len(whole.items)].add(whole.items[index])
    return halves


def _binned(whole: Group, axis: Vec) -> list[Group]:
    """By their centers. Empty bins are left out."""
    low, high = inf, -inf
    for item in whole.items:
        place = dot(add(item.low, item.high), axis)
        low, high = min(low, place), max(high, place)
    if high - low < DOUBT:
        return []
    count = min(BINS, 3 * len(whole.items))
    bins, width = [Group(whole.weights) for _ in range(count)], (high - low) / (float(count) - 1e-9)
    for item in whole.items:
        bins[int((dot(add(item.low, item.high), axis) - low) / width)].add(item)
    return [each for each in bins if each.items]


def _joint_cost(bins: list[Group], start: int, stop: int) -> float:
    low, high, count = bins[start].low, bins[start].high, 0
    for index in range(start, stop):
        low, high, count = lowest(low, bins[index].low), highest(high, bins[index].high), count + len(bins[index].items)
    root = sqrt(float(count))  # a ray that enters doesn't try them all, so the cost goes as the count to the 3/4
    return _area(low, high, bins[start].weights) * root * sqrt(root)


def _area(low: Vec, high: Vec, weights: Vec) -> float:
    x, y, z = sub(high, low)
    return dot((y * z, z * x, x * y), weights)
